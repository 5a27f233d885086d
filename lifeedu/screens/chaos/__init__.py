"""The chaos lab: what becomes of the flip of a single cell?

Twins are two boards that are the same but for a flip. The damage is the number of cells in which they differ,
and it heals if it falls to 0. There are three experiments:

- `twins.py` runs one pair side by side, and `comparison.py` draws how they differ.
- `sensitivity.py` flips each cell of a pattern in turn, and maps the damage.
- `soups.py` makes one flip in each of many soups.

Read `twins.py` first. `screen.py` switches between the three.
"""
