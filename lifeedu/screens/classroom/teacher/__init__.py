"""The teacher's side of a live class. Read `teaching.py` first."""
