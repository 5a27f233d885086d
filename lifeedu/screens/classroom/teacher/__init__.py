"""The teacher's side of a live class. Read `teaching.py` first.

- `timetable`: the teacher's classes, and starting, ending, marking and deleting one.
- `starting`: the page that chooses a class, and where it meets.
- `tabs`: the row over a running class's pages.
- `invitation`, with `name_wall`, `qr_code` and `technician`: the page from which pupils join.
- `knocks`: letting a device take up a name that is in use.
- `room/`: who is where, and the pace.
- `ending`: the last tab, the page after it, and the question before the app closes.
"""
