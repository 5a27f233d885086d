"""How is Life run, read and drawn? Nothing here needs a window.

An *engine* holds cells and works out their next generation. A *board* is an engine with a history. A
*pattern* is a set of cells that never changes, such as a file holds.

- `engines`: ways to work out the next generation, from plain Python to the graphics card.
- `shaders`: the programs that the graphics card runs, in GLSL.
- `proof`: the checks that every engine gives the same cells.
- `simulation`: boards that can be played, edited and rewound.
- `formats`: reading and writing pattern files.
- `library`: the bundled patterns.
- `pictures`: cells as pixels.
- `speed`: timing the engines, and racing them.
- `api`: `load`, `run` and `Pattern`, for your own Python programs.

Read these three first, in this order:

- `shaders/rgba_step.frag` is Life as a shader: the graphics card runs it for every cell at once.
- `engines/cpu_reference.py` is the same rule as Python loops, which Numba compiles for the processor.
- `proof/checks.py` shows that the two agree, cell for cell. `lifeedu verify` runs it.
"""
