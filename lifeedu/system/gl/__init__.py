"""Thin wrappers for OpenGL 3.3. Import them only once the platform has made a context.

The `Device` is the graphics card. It compiles each `ShaderProgram`, which reads from a `Texture` and draws
into another, or into the window. Read `device.py` first.
"""
