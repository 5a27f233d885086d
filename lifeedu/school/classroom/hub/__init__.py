"""The hub: a small web server that keeps each class's work, and passes messages between its devices.

- `server`: the hub itself, at its `listeners`. It serves `site_files`, with its own `page`. `peers` says who
  is asking.
- `connection`: one WebSocket, which may send only as fast as its `allowance`.
- `switchboard`: which class a teacher's key or a pupil's code leads to. Codes are tried at a `turnstile`.
- `meeting`: one class while it is open. Its `audience` is who is connected, `admissions` seats them, and its
  `clerk` saves what they send.
- `shelf`: the classes on disk, each with a file of `seat_work` for each pupil, in the hub's one `folder`.

All but the disk's work is done on one thread, so nothing changes between two lines unless one has an `await`.
It needs aiohttp, so a browser never imports it. Read `meeting.py` first.
"""
