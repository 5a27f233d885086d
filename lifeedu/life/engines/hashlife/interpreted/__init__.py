"""HashLife in plain Python, for where Numba does not work. Read this one first."""
