"""The button that brings back the other version of some work that was edited in two places at once."""

from datetime import datetime

from lifeedu.screens.frame.actions import Action
from lifeedu.screens.frame.shell import Shell
from lifeedu.storage.drafts import Draft

OTHER_VERSION = Action(
    "other-version",
    "Other version",
    "copy",
    "This was also changed in another window, or on another computer",
)


def swap_versions(shell: Shell, draft: Draft) -> None:
    """Take up the other version, and say which it is. The caller then shows the draft's value."""
    version = draft.take_other_version()
    words = "This is the other version"
    if 0 < version.time < 2**32:
        saved = datetime.fromtimestamp(version.time)
        words += f", from {saved.day} {saved:%B} at {saved:%H:%M}"
    shell.say(f"{words}. Both are kept: press again to go back.")
