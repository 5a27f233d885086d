"""Small immediate-mode widgets: a screen draws all of its widgets afresh in every frame.

A widget draws on the `Canvas` and adds a `Control` to the `Ui`, which sends it input until the next frame.
To lay out a screen, cut each `Area` from a `Space`. A `Theme` gives the colours. Only `display`, which draws
boards, knows about Life, and nothing here knows which platform it is drawn on.

Read `area.py` first, then `button` in `widgets.py`, and then `frame.py`.
"""
