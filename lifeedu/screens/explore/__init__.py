"""Explore: one board, and everything that can be done to it.

- The workbench holds the board, its engine, its player and its view (`workbench.py`).
- The screen lays them out, and turns buttons and keys into commands (`screen.py`).
- A drawer opens in the side panel, for the board, rule or soup (`drawers.py`) or Identify (`findings.py`).
- The selection is the tool that moves, copies and stamps cells (`selection.py`).
- Patterns come from the library (`browser.py`) or from files (`files.py`).

Read `workbench.py` first: most of the other files act through it.
"""
