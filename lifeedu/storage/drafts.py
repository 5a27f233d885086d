"""Work that is edited, kept in a journal as versions.

If two versions were edited from the same one, as in two windows, both are kept:

    >>> journal = Journal()
    >>> here, there = Draft(journal, ("code",)), Draft(journal, ("code",))
    >>> here.save("print(1)"), there.save("print(2)")
    (None, None)
    >>> here.value, here.has_other_version
    ('print(1)', True)
    >>> _ = here.take_other_version()
    >>> here.value
    'print(2)'
"""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from lifeedu.core.errors import LifeError
from lifeedu.storage.journal import VERSION, Entry, Journal, Subject, branch_of, clocks_in, cover

Model = TypeVar("Model", bound=BaseModel)

_BRANCH_BYTES = 5


class Draft:
    """One editor's hold on a piece of work. What it saves replaces only the version that it was showing.

    `versions` gives the versions to choose from, where those are not simply all that have the subject.
    """

    def __init__(
        self, journal: Journal, subject: Subject, versions: Callable[[], Sequence[Entry]] | None = None
    ) -> None:
        self._journal = journal
        self._subject = subject
        self._versions = versions or (lambda: versions_of(journal, subject))
        self._base = next(reversed(self._versions()), None)

    @property
    def value(self) -> Any:
        """The work as it was last saved or taken up, as JSON. It is None if there is none."""
        return value_of(self._base) if self._base else None

    @property
    def has_other_version(self) -> bool:
        return bool(self._others()) and not self.is_behind

    @property
    def is_behind(self) -> bool:
        """Whether another editor has carried on from the version that this one is showing."""
        versions = self._versions()
        return bool(versions) and self._base not in versions

    def save(self, value: object) -> None:
        if value != self.value:
            self._write(value)

    def start_anew(self) -> None:
        """Let go of the version that is showing, so that the next save leaves it in place."""
        self._base = None

    def catch_up(self) -> bool:
        """Take up what another editor has made of this version. Return whether there was anything."""
        if not self.is_behind:
            return False
        self._base = self._versions()[-1]
        return True

    def take_other_version(self) -> Entry:
        """Put this version aside, and take up the one that has waited longest, which is returned."""
        other = self._base = self._others()[0]
        self._write(self.value)  # Now it is the latest, so it is the one that opens next time.
        return other

    def _others(self) -> list[Entry]:
        return [each for each in self._versions() if value_of(each) not in (self.value, None)]

    def _write(self, value: object) -> None:
        twins = [each for each in self._versions() if value_of(each) in (self.value, value)]
        self._base = _add_version(self._journal, self._subject, value, [*filter(None, [self._base]), *twins])


def value_of(version: Entry) -> Any:
    return version.details.get("value")


def versions_of(journal: Journal, subject: Subject) -> list[Entry]:
    """The versions that nothing has replaced, the latest last."""
    return [entry for entry in journal.about(subject) if entry.kind == VERSION]


def put(journal: Journal, subject: Subject, value: object) -> None:
    """Replace every version of something that is never edited in two ways at once. None removes it."""
    _add_version(journal, subject, value, versions_of(journal, subject))


def latest_of_each(journal: Journal, subjects: Iterable[Subject]) -> list[Entry]:
    """The latest version of each subject that has not been removed, in the order in which they were saved."""
    latest = (version for subject in subjects for version in versions_of(journal, subject)[-1:])
    return sorted(version for version in latest if value_of(version) is not None)


def read_each(kind: type[Model], versions: Iterable[Entry]) -> Iterator[tuple[Subject, Model]]:
    """Check each version's value against a model. One that does not fit stays in the journal, unused."""
    for version in versions:
        with suppress(ValidationError, LifeError):
            yield version.subject, kind.model_validate(value_of(version))


def _add_version(journal: Journal, subject: Subject, value: object, replaced: list[Entry]) -> Entry:
    """Record a version that replaces some others, and all that they had replaced."""
    clocks: dict[str, int] = {}
    for version in replaced:
        cover(clocks, clocks_in(version.details.get("replaces")))  # Those may arrive again, in a hand-in.
        cover(clocks, {branch_of(version): version.clock})
    # A branch must never fork, so only its writer goes on with it, and only from its latest version.
    tips = (each for each in replaced if each.writer == journal.writer and each in journal.about(subject))
    branch = next(map(branch_of, tips), None) or secrets.token_hex(_BRANCH_BYTES)
    return journal.record(VERSION, subject, value=value, replaces=clocks, branch=branch)
