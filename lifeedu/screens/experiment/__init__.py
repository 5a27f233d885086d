"""The lab's two screens for experiments on rules and soups.

- Experiment makes many runs that differ in one thing (`screen.py`). Its form edits the plan (`form.py`), and
  the bench in `panels/bench.py` runs the plan and draws the chart.
- Two rules runs one soup under two rules, side by side (`two_rules.py`).

Read `screen.py` first.
"""
