"""The catalogue of patterns, and naming the objects on a board from it."""
