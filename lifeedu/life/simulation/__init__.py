"""Boards in time: stepping at a pace, history, lockstep, analysis, proof and measurement."""
