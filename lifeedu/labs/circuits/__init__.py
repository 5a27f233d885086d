"""Boolean logic as Life patterns, in which a 1 is a stream of gliders. See docs/circuits.md."""
