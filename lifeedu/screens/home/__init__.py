"""The first screen: a running glider gun, and a card for each way into the app.

It is all in `screen.py`, which is short enough to be a good first screen to read.
"""
