"""The room: who is where, who is stuck, and the pace. Read `page.py` first."""
