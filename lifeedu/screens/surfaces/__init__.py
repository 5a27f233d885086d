"""Life on shapes in space, such as a torus or a Möbius strip.

A shape is a flat board whose edges are joined, and to fold it is to bring those edges together. The screen
shows the shape beside the flat board. It is all in `screen.py`.
"""
