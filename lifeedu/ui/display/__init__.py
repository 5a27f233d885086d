"""The window, and boards drawn in it."""
