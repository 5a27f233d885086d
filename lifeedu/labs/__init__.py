"""What can be built from Life?

Each folder holds the model of one lab. The screens that show them are elsewhere.

- `circuits`: logic gates, in which a stream of gliders is a 1.
- `workshop`: puzzles in which a pupil builds gates from guns, and circuits from gates.
- `computer`: a Little Man Computer that is one large circuit.
- `assembly`: how a program is written, for that computer and for the workshop's processor.
- `coding`: a pupil's own Life engine, which is run, checked and timed.
- `experiments`: many runs that differ in one thing, and a chart of what they did.

Read `circuits/streams.py` first: the first three labs all stand on it.
"""
