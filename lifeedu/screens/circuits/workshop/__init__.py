"""The workshop: its map of levels, and the bench on which each is built and tested.

- A design is what the pupil builds: pieces, each in a slot. An editor changes it (`editor.py`).
- On a pegboard, the pieces are guns, eaters and reflectors (`peg_editor.py` and the other `peg_` files).
- On a sheet, they are blocks with wires between their pins (`wiring_editor.py`, `wire_hand.py`).
  Blocks can be grouped, copied, labelled and set (`block_editor.py`, `groups.py`, `sheet_tools.py`).
- A plan says where a drawing's parts go (`sheet_plan.py`; for a large one, `roomy_plan.py` and `tracks.py`).
  The sheet draws them (`sheet.py`, `block_faces.py`), and its window pans and zooms (`sheet_window.py`).
- The bench holds an editor, runs the design's gliders and tests them (`bench.py`, `paced_test.py`).
- Its picture shares out the room, for editing or for a class to watch (`bench_picture.py`, `glider_view.py`).
- A drawing can also be ticked by logic, and a large one is built only when asked (`drawing_run.py`,
  `large_run.py`, `run_picture.py`). A processor has its program beside it (`program_panel.py`).
- A level's page adds the brief, the hints and the verdict (`level_page.py`).

Read `editor.py` first, and then `bench.py`.
"""
