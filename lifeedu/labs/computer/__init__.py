"""A Little Man Computer made of gliders, and Life inside Life.

The *assembler* turns a program's text into *instructions*. The computer is one circuit, in which each 1 of
the program is an eater. Its registers are gliders that fly round loops, and one *lap* of those carries out
one instruction. The *emulator* does the same in plain Python.

Read `language.py` first, then `emulator.py`, and then `design.py`. For the assembler, read `assembler.py`
and `labs/assembly`. See also docs/computer.md.
"""
