"""The code lab: an editor beside a live board."""
