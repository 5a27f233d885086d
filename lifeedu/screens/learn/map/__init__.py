"""The course map, and what is done from it."""
