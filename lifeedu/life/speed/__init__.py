"""Measuring the engines, and racing them.

Speed is counted in *cell updates* a second: the board's area, times the generations, over the time.

- `ladder`: the engines as *rungs*, each with the idea that makes it faster than those below.
- `benchmark` times one engine, and checks that its cells were right.
- `race`: engines take turns on the same soups, while a pupil watches.
- `fastest`: the timings from which `auto` chooses.

Read `ladder.py` first, then `benchmark.py`.
"""
