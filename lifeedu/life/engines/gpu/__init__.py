"""The engines that run as OpenGL shaders. Import these only once a context exists.

The cells live in a *texture*, which is a picture on the graphics card, made of *texels*. In each *pass*, a
shader reads one texture and writes the next. The shaders themselves are in `life/shaders`.

- `rgba`: a pixel for each cell.
- `packed`: 128 cells in each texel. `any_rule` does the same for rules outside Life's family.
- `compute`: a compute shader, which takes many generations in one pass.
- `board`: the reading, writing and counting that they all share.

Read `rgba.py` first, beside `shaders/rgba_step.frag`.
"""
