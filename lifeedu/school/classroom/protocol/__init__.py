"""What the hub and its clients say to each other, and how it gets there. Read `messages.py` first."""
