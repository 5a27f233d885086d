"""Programming the glider computer, and watching it.

- The source is a program's text in its editor (`source.py`).
- A session runs the program on the computer (`session.py`). In one lap, a wave of gliders goes once round the
  machine and carries out one instruction. A leg is the stretch of a lap that lies in one part (`legs.py`).
- The diagram shows the machine's parts and their values (`diagram.py`), lit by the flow of the instruction
  that is under way (`flow.py`). The close-up shows the cells of the part that is at work (`close_up.py`).
- The map names the machine's regions over its cells (`machine_map.py`), from a fixed plan (`plan.py`).
- The stage puts these together (`stage.py`), in rooms that `rooms.py` shares out, over a line that says how
  the machine stands (`status.py`). `screen.py` opens and saves programs.
- A run stops at the source's breakpoints, and can be stepped back (`debugging.py`). `emulator_stage.py` has
  the same controls over the emulator (`emulated_run.py`), with its values in `watches.py`.

Read `stage.py` first.
"""
