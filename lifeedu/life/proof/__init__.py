"""The proof that every engine gives the same cells.

A *check* runs an engine, and compares its cells with an answer from elsewhere. That answer often comes from a
*witness*, which is a second engine.

- `checks`: the five checks that `lifeedu verify` runs.
- `golly`: Golly's own program, as a judge that shares no code with ours.
- `sabotage`: engines that are broken on purpose, which the checks must catch.

Read `checks.py` first.
"""
