"""Boards as pixels, with numpy: the colours that every view shares, and PNG and GIF files."""
