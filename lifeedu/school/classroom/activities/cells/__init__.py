"""The class as a board: a game in which each pupil works out what one cell does next.

A *round* makes one generation. Each pupil is dealt a *hand* of cells, and answers for each. A wrong answer is
a *slip*, and stays on the class's board. The *true board* has the same start, and no slips. The cells in
which the two differ are the *damage*. The app stands in for every cell that gets no answer.

`game.py` has all that is told to the pupils, so read it first. The teacher's app changes it with a
`Conductor`. `dealing.py` chooses the board and the hands.
"""
