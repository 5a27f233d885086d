"""Boolean logic as Life patterns, in which a 1 is a stream of gliders.

An *expression* is parsed into a *network* of gates. The compiler lays that out as a *crossbar* of *streams*,
whose rows and columns shoot each other down. The result is a *circuit*: guns, eaters and reflectors, with
switches and probes. A *machine* runs it, and reads its outputs from the cells. A large one is run a *lap*
at a time, and only one beat of each lap does its work (`lapping.py`, `pulsed.py`).

Read `streams.py` first, then `logic.py` and `crossbar.py`. See also docs/circuits.md.
"""
