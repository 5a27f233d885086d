"""The engines that run as OpenGL shaders. Import these only once a context exists."""
