"""How is Life run, read and drawn? Nothing here needs a window."""
