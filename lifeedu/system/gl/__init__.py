"""Thin wrappers for OpenGL 3.3. Import them only once the platform has made a context."""
