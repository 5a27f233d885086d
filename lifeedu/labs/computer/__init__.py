"""An 8-bit computer made of gliders, and Life inside Life. See docs/computer.md."""
