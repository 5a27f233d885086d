"""A pupil's end of a class. Read `membership.py` first."""
