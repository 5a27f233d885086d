"""What surrounds and serves every screen.

- The *shell* (`shell.py`) is what every screen is given: the window, the settings and navigation.
- An *action* (`actions.py`) is a button or a key. A *command* is the function that it calls just now.
- A *dialog* (`dialog.py`) is a card that lies over a screen.
- A *job* (`job.py`) is long work that is done between frames.
- The *store* (`store.py`) holds what is saved, and the *worker* (`who.py`) is whoever is using the app.
- The *chrome* (`chrome.py`) is the top bar, and the card that shows a job's progress.

Read `shell.py` first.
"""
