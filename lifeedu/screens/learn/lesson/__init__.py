"""The lesson player.

The *player* (`player.py`) moves from step to step. A *turn* (`turn.py`) is one step as it is being taken. The
*page* (`page.py`) lays a turn out, with its text in the *panel* (`panel.py`). The *tour* (`tour.py`) plays a
lesson with nobody at the keys. The *clicker* (`clicker.py`) presents one with two buttons. In a live class, a
*steering* (`steering.py`) has the player lead the class, or follow it.

Read `turn.py` first, and then `player.py`.
"""
