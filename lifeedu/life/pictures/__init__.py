"""Boards as pixels, with numpy: the colours that every view shares, and PNG and GIF files.

An engine gives a *code* for each cell. A *sprite* is the small picture for one code.

- `look` chooses the colours, `sprites` draws the sprites, and `painting` lays them side by side.
- `export` makes PNG and GIF pictures, and `saving` writes a pattern as a picture or as text.
- `surfaces` folds a board into a torus or another shape, with the help of `rotations`.

Read `painting.py` first, then `sprites.py`.
"""
