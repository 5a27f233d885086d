"""The app's screens, and the parts that they share.

A *screen* fills the window below the top bar, and a *dialog* lies over one. Each screen has a `Place`, which
is its name. The `Shell` is what they all share: the window, the settings, messages and saved work.

- `app.py`: the main loop.
- `directory.py`: makes each screen when it is first visited.
- `address.py`: turns a web page's address into a screen, and back.
- `frame`: the shell, the top bar and the common dialogs.
- `panels`: parts that several screens draw.
- `learn` and `teach`: the course, and the teacher's tools.
- `classroom`: the live class, for its teacher and for its pupils.
- `sharing`: making a link, and showing the work in one.
- Each other folder holds one screen, or a family of them.

Read `frame/shell.py` first, and then `app.py`.

A new screen goes in a folder of its own here, with a `Place` in `frame/places.py`, and is made in
`directory.py`. docs/extending.md has every step.
"""
