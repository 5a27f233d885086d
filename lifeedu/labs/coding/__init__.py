"""The code lab: running a pupil's Python or shader in a child process, and checking what it gives."""
