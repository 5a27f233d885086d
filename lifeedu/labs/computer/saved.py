"""The Computer screen's programs, as they are in a journal: a text for each one that has been changed."""

from lifeedu.labs.computer import programs
from lifeedu.storage.drafts import value_of, versions_of
from lifeedu.storage.journal import Journal, Subject

PROGRAM = "program"  # The first word of a subject. The second is one of the names in TITLES.
OWN, OPENED = "own", "opened"
TITLES = {OWN: "Your own program", OPENED: "From a file", **programs.READY_MADE}
_FIRST_TEXT = "// Change this, and run it.\nLDA #2\nADD #3\nOUT\nHLT\n"


def program_subject(name: str) -> Subject:
    return PROGRAM, name


def as_it_came(name: str) -> str:
    return programs.ready_made(name) if name in programs.READY_MADE else _FIRST_TEXT


def own_programs(journal: Journal) -> list[tuple[str, str]]:
    """The title and the text of every version of a program that the pupil has changed."""
    found = []
    for name, title in TITLES.items():
        texts = map(value_of, reversed(versions_of(journal, program_subject(name))))
        changed = (text for text in texts if isinstance(text, str) and text != as_it_came(name))
        found += [
            (title + (", another version" if number else ""), text) for number, text in enumerate(changed)
        ]
    return found
