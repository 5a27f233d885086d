"""The teacher's end of a class: starting it, its room, and how each pupil stands. Read `room.py` first."""
