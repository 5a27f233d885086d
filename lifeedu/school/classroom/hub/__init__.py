"""The hub: a small web server that keeps each class's work, and passes messages between its devices.

- `server`: listening, and the site's files.
- `connection`: one WebSocket, with its limits.
- `switchboard`: which class a teacher's key or a pupil's code leads to.
- `meeting`: one class while it is open.
- `shelf`: the classes on disk.

It needs aiohttp, so a browser never imports it. Read `meeting.py` first.
"""
