"""The workshop’s puzzles: gates from guns, and circuits from gates. Nothing here draws.

A *puzzle* has a *goal*, which is a table of switches and lamps. A pupil's answer is a *design*: either a
*layout* of parts on a pegboard, or a *drawing* of blocks and wires. A *trial* runs each row of the table in
real cells, and a *fault* says what went wrong. A large drawing, such as the pupil's *processor*, is tried
by logic.

Read `puzzle.py` first.
"""
