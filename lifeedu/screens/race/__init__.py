"""The speed lab: a race, a ladder of engines, and a sweep of board sizes."""
