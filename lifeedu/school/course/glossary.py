"""The words of the course, what they mean, and which of them a text uses."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache

from lifeedu.core.files import bundled
from lifeedu.school.course.lesson import Step
from lifeedu.school.writing import prose
from lifeedu.school.writing.fields import Table


class Term(Table):
    """A term is one entry of the glossary: a word, and what it means."""

    name: str
    meaning: str
    forms: tuple[str, ...] = ()  # Other spellings.
    picture: str = ""  # A pattern, written as in a lesson.


@cache
def terms() -> tuple[Term, ...]:
    """Read the glossary's terms, in alphabetical order."""
    tables = tomllib.loads((bundled("lessons") / "glossary.toml").read_text("utf-8"))
    return tuple(Term(name=name, **tables[name]) for name in sorted(tables, key=_folded))


def terms_in(markdown: str) -> list[Term]:
    """List the terms that a text uses, in order of first use.

    The longest name wins, so “block layer” does not count as a use of “block”.
    """
    spellings = _any_spelling().findall(_folded(prose.plain(markdown)))
    return list(dict.fromkeys(_by_spelling()[spelling] for spelling in spellings))


def terms_for(step: Step, is_answered: bool) -> list[Term]:
    """List the terms that a step uses. Until it is answered, leave out any that give the answer away."""
    asked = f"{prose.escaped(step.title)}\n\n{step.text}"
    if is_answered:
        return terms_in(f"{step.explanation}\n\n{asked}")
    return [term for term in terms_in(asked) if not _gives_away(term, step)]


def search(typed: str, among: Iterable[Term]) -> list[Term]:
    """Find the terms that fit what was typed: first those whose names match, then those whose meanings do."""
    wanted = _folded(typed.strip())
    named, mentioned = [], []
    for term in among:
        if any(wanted in _folded(f"{spelling}s") for spelling in (term.name, *term.forms)):
            named.append(term)
        elif wanted in _folded(term.meaning):
            mentioned.append(term)
    return sorted(named, key=lambda term: not _folded(term.name).startswith(wanted)) + mentioned


def _gives_away(term: Term, step: Step) -> bool:
    """Tell whether a term would give a step's answer away.

    It would if the step teaches the term, and so has it in bold, or if the term's meaning holds the answer.
    """
    task = step.task
    if task is None or task.is_poll:
        return False
    runs = *prose.runs(step.text), *prose.runs(step.explanation)
    if any(term in terms_in(run.text) for run in runs if run.face == "bold"):
        return True
    return task.is_given_away_by(term.meaning, _folded)


def _folded(text: str) -> str:
    """Take the capitals and accents out of a text, so that a search ignores them."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _by_spelling() -> dict[str, Term]:
    return {_folded(spelling): term for term in terms() for spelling in (term.name, *term.forms)}


@cache
def _any_spelling() -> re.Pattern[str]:
    longest_first = sorted(_by_spelling(), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})(?:e?s)?\b")
