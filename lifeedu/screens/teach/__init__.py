"""What only a teacher uses.

- *Writing* a lesson: `editor.py` shows a `draft.py` beside a `preview.py` of one step.
- *Setting* work: `setting.py` saves the chosen lessons as an *assignment*, which is a file for pupils.
- *Marking* the *hand-ins* that come back: `marking.py` asks what to mark, and `marked.py` shows the results.
- *Printing* worksheets and the unit plan: `printing.py`.

A *register* (`registers.py`) is a class's list of names. Read `menu.py` first: it leads to all of these.
"""
