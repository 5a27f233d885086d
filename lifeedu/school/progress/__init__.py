"""How far a pupil has come."""
