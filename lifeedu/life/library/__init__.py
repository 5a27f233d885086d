"""The library of patterns, and naming the objects on a board from it.

- `catalogue`: the bundled patterns. An *entry* is one of them, and an *arrangement* puts it on a board.
- `census`: which of the library's small objects lie among a board's cells.
- `folders`: the pattern files in a user's own folder, or in Golly's.

Read `catalogue.py` first.
"""
