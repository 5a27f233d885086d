"""The live class: one teacher and their pupils, joined through a hub.

The *hub* is a small web server. It serves the browser edition, keeps each class's work on disk, and passes
*messages* between its clients. It knows nothing of lessons, and judges nothing.

Each pupil has a *seat* in the class, which holds the part of their journal that they have sent. Their app's
end is a `Membership`. The teacher's end is a `Room`, which has a copy of every seat, and judges the answers
again. Both reach the hub through a `HubLine`, which connects again whenever it is cut.

The teacher says what the class is doing with an *agenda*. It may name a *poll*, or an *activity* such as a
contest. A pupil takes part by adding a *contribution* to their journal, so it travels as safely as an answer.

- `protocol`: the messages and the agenda.
- `hub`, `pupil` and `teacher`: the three ends.
- `polls` and `activities`: what a class does together.
- `site.py` and `site_builder`: finding or building the browser edition.

Read `protocol/messages.py` first.
"""
