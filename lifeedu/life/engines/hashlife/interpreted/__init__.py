"""HashLife in plain Python, for where Numba does not work. It is easier to read than the compiled one.

A `Square` is a part of the plane. A `Universe` makes each square only once, and remembers its future.
`engine` wraps a universe so that a board can use it.

Read `universe.py` first.
"""
