"""Whose work is whose: copies, second tries, and the pupils of a register."""

import difflib
from collections import Counter
from collections.abc import Sequence

from lifeedu.homework.names import name_key
from lifeedu.homework.papers import Paper

_ALIKE = 0.8  # How much of a name must match for it to pass for a slip.


def note_duplicates(papers: list[Paper]) -> None:
    """Of one name's files, the latest counts. The others keep their marks: two pupils may share a name."""
    by_name: dict[str, Paper] = {}
    by_moment: dict[object, Paper] = {}
    readable = [(paper.handin, paper) for paper in papers if paper.handin]
    for handin, paper in sorted(readable, key=lambda pair: (pair[0].saved, -len(pair[1].file)), reverse=True):
        latest = by_name.setdefault(name_key(paper.name), paper)
        twin = by_moment.setdefault(handin.saved, paper)
        paper.counts = latest is paper
        if not paper.counts:
            paper.is_copy = is_copy = latest.digest == paper.digest and latest is twin
            paper.notes.append(
                f"duplicate: {'a copy of' if is_copy else 'this name is also on'} {latest.file}"
            )
        elif twin is not paper and twin.digest == paper.digest:
            paper.notes.append(f"the same answers, saved at the same instant, as {twin.file}")


def call_the_roll(papers: list[Paper], register: Sequence[str]) -> list[Paper]:
    """Returns a paper for each pupil who sent nothing. A near name is pointed out, and never taken."""
    sent = Counter(name_key(paper.name) for paper in papers if paper.handin)
    missing = []
    for name in register:
        sent[name_key(name)] -= 1
        if sent[name_key(name)] < 0:
            missing.append(Paper("", name, notes=["nothing handed in"]))
    known = {name_key(name): name for name in register}
    for paper in (paper for paper in papers if paper.handin):
        if name_key(paper.name) in known:
            paper.name = known[name_key(paper.name)]
        else:
            likely = [absent for absent in missing if _may_be(paper.name, absent.name)]
            paper.notes.append(
                f"not on the register{f'; is it {likely[0].name}?' if len(likely) == 1 else ''}"
            )
            if len(likely) == 1:
                likely[0].notes.append(f"but see {paper.file}")
    return missing


def _may_be(typed: str, name: str) -> bool:
    first, second = name_key(typed), name_key(name)
    words, others = set(first.split()), set(second.split())
    return words <= others or others <= words or bool(difflib.get_close_matches(first, [second], 1, _ALIKE))
