"""Two engines in lockstep: the GPU and the CPU step the same pattern, and their cells are compared.

To tamper is to flip a cell on the right board only, and to mend is to copy the left board over it. It is all
in `screen.py`.
"""
