"""Logic circuits, running as Life.

A circuit is a layout of guns and eaters, and a machine is a circuit that is running. Switches are its inputs,
lamps are its outputs, and a wire is the path of a stream of gliders.

- `stage.py` shows a machine, with its switches and lamps (`console.py`), labels (`overlay.py`), diagram
  (`schematic.py`) and table (`truth_table.py`).
- `screen.py` lets the user choose a circuit, or type one.
- `workshop` holds the puzzles, and `computer` holds the glider computer.

Read `stage.py` first.
"""
