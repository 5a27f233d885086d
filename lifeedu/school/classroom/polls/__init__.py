"""The projector's question, asked of the whole class. Read `pollster.py` first, and then `voter.py`."""
