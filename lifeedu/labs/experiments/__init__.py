"""Experiments: vary something, repeat, measure, and chart.

A *setup* is a rule, a board, a soup and a number of generations. A *plan* varies one part of it, and tries
each value several times. Each try is a *run*, which gives a *reading* for each *measure*. The *results*
gather those, and a *chart* shows one measure of them.

Read `plan.py` first.
"""
