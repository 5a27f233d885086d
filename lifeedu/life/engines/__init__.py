"""The engines, which work out the next generation. All of them give the same cells.

From the plainest to the cleverest:

- `python_loops`, `array_shifts` (numpy) and `cpu_reference` (Numba) keep a byte for each cell, in `plain`.
- `big_integer` steps the whole board as one Python integer.
- `cpu` and `gpu` keep a bit for each cell, as `packing` describes.
- `hashlife` remembers the future of every square that it meets, and holds the infinite plane.

`protocol` says what every engine can do, and `table` lists them. `catalogue` makes one by name, and
`choosing` decides which suits a job.

Read `cpu_reference.py` first, then `protocol.py`.
"""
