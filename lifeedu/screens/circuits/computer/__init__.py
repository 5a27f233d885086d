"""Programming the glider computer, and watching it.

- The source is a program's text in its editor (`source.py`).
- A session runs the program on the computer (`session.py`). In one lap, the gliders go once round the machine
  and carry out one instruction.
- The map names the machine's regions over its cells (`machine_map.py`), from a fixed plan (`plan.py`).
- The stage puts these together with the registers (`stage.py`), and `screen.py` opens and saves programs.

Read `stage.py` first.
"""
