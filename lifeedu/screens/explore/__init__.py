"""The workbench: one board, and everything that can be done to it."""
