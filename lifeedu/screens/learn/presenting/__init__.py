"""The presenter's window, which shows a teacher the notes and answers while the class sees the lesson.

The *presenter* (`presenter.py`) opens and closes it. The *console* (`console.py`) is the open window. The
*cues* (`cues.py`) are what it says, and `presenter_page.py` lays them out. A *script* (`scripts.py`) has the
notes and answers on paper. In a live class, a *pane* (`class_pane.py`) shows the room in turn with the notes.

Read `presenter.py` first.
"""
