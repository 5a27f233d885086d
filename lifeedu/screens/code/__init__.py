"""The code lab, where a pupil writes Life in Python or as a shader, and runs it beside the real thing.

- A lab is some code in its editor, and all that comes of running it (`lab.py`).
- A duel is the pupil's board stepped beside a correct one (`duel_view.py` draws it).
- A report is the verdict on the code (`result.py` draws it).
- A tab is a lab whose text is saved in the journal as a page, and may be linked to a file (`tab.py`).

Read `lab.py` first, and then `screen.py`, which holds the tabs.
"""
