"""A pupil's side of a live class. Read `attending.py` first."""
