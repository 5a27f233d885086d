"""Parts that several screens show.

- A stage is something to look at and work with, which a screen or a lesson can show (`stage.py`).
- The transport is the row of controls that play and step a board (`transport.py`).
- The readings are a board's counters, its plot and its legend (`readings.py`).
- A survey is a long measurement that fills in as it goes (`survey.py`).
- A sign says how a step went (`badges.py`).
- The bench runs an experiment and draws its chart (`bench.py`, `chart.py`).

The other files each hold a control, a dialog or a way to draw or save. Read `stage.py` first.
"""
