"""A pupil's progress is worked out from their *journal*, which has an entry for everything that they did.

An *attempt* is a visit to one step, and a *try* is one answer given there. The *scribe* writes these down as
entries. A *record* is what the entries say about one step: its tries, its hints, and whether it is done.
"""
