"""The chaos lab: what becomes of the flip of a single cell."""
