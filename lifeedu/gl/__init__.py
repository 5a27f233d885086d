"""Thin wrappers for OpenGL 3.3. Only `context` may be imported before a context exists."""
