"""Sharing work by a link, and looking at the work in one.

A *link* holds one piece of work (`storage/links.py`). `dialog.py` makes one from what is on screen. Work that
comes from a link is shown on a screen of its own, in `screen.py`, so it never touches the user's own work.
An *exhibit* is the part of that screen which shows a drawing, a program or some code. In a live class,
Share first offers to send the work to the class's gallery (`to_class.py`).

A pass is shown off (`showing_off.py`) by a film of its machine's *performance*, or by a link that opens as a
*rivalry*: the level, with a score to beat.

Read `screen.py` first.
"""
