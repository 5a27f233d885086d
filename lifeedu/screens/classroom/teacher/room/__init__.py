"""The room: who is where, who is stuck, and the pace.

A `RoomView` (`view.py`) shows the *grid* of pupils against steps, or one pupil's work in its place. The main
window has it in a `RoomPage`, and the presenter's window in a `RoomPane`.
`school/classroom/teacher/overview.py` works out all that it shows.

Read `page.py` first.
"""
