"""The window, and boards drawn in it.

A `BoardView` shows a board flat. Its `Camera` says which cells are in view, a *painter* draws them, and a
`Tool` says what a click does. A `SurfaceView` shows a board on a shape in space, seen from an `Orbit`.

Read `board_view.py` first.
"""
