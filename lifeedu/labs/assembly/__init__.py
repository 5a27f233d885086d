"""How a Little Man Computer program is written. The computer and the workshop’s processor both read it."""
