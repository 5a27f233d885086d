"""The screens of a live class. `school/classroom` has the class itself, and explains its words.

- `teacher`: starting a class, joining it, the room, and the end.
- `pupil`: joining a class, and going where its agenda says.
- `activities`: the gallery, a contest, an experiment together, and the class as a board.

A lesson that the class follows is played by the usual lesson player, in `screens/learn/`.
"""
