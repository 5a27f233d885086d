"""A pupil's side of a live class. Read `attending.py` first.

`form` asks for the code and a name, and `naming` finds whose journal that name means. Once they are in, the
`guide` takes them where the agenda says. `pages` has what they see when it names no lesson or activity.
`silence` says when a hub that does not answer is given up, and `leaving` sees the pupil out.
"""
