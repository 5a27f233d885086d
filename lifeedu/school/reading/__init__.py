"""Reading a lesson's file."""
