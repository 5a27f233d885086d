"""The roll call decides whose each file is. A doubt goes to the teacher, and is never guessed at.

A mark under the wrong name would be the worst result.

There are three steps. Each file *claims* a name, from what is inside it and from who sent it. Files are then
grouped into *people*: one journal is one person, whatever it is called. Last, each person takes one of the
register's *rows*, of which two may have the same name.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from lifeedu.school.homework.handin import FORMAT
from lifeedu.school.homework.names import agrees, is_near, matches
from lifeedu.school.marking.classes import NOBODY
from lifeedu.school.marking.papers import Attribution, Paper
from lifeedu.school.marking.senders import sender_of

_MOST_CANDIDATES = 4


class _Ground(IntEnum):
    """What a claim rests on, from the weakest to the strongest."""

    DOUBT = 0
    SENDER_ALONE = 1  # The name inside is some other.
    LOOSE_NAME = 2
    EXACT_NAME = 3
    SENDER = 4
    TEACHER = 5


@dataclass(eq=False)
class _Claim:
    """A file's claim to a name."""

    paper: Paper
    cover: Attribution
    name: str
    ground: _Ground


Person = list[_Claim]  # The file that counts comes first.


def call_the_roll(papers: list[Paper], register: Sequence[str], choices: Mapping[str, str]) -> list[Paper]:
    """Give each paper its name and its remarks. Return a paper for each pupil who sent nothing."""
    claims = [_claim(paper, paper.cover, register, choices) for paper in papers if paper.cover]
    _note_twins(claims)
    _question_shared_work(claims, register)
    rows = Counter(register)
    by_name: dict[str, list[Person]] = defaultdict(list)
    for person in _people(claims):
        by_name[person[0].name if register else person[0].name.casefold()].append(person)
    for name, people in by_name.items():
        _share_out(people, rows[name], bool(register))
        rows[name] -= len([person for person in people if _has_a_row(person[0], register)])
    leads = {paper.file: paper.candidates or () for paper in papers if paper.cover}
    for paper in papers:
        if not paper.cover and (sender := sender_of(paper.file, register)):
            leads[paper.file] = matches(sender.name, register)
    return [_absent(name, register, leads) for name in rows.elements()]


# What each file claims.


def _claim(paper: Paper, cover: Attribution, register: Sequence[str], choices: Mapping[str, str]) -> _Claim:
    if cover.key in choices:
        name = choices[cover.key]
        paper.is_settled = True
        paper.remarks.append(
            "you said that it is by nobody in this class" if name == NOBODY else "you said whose it is"
        )
        return _Claim(paper, cover, name or _not_a_pupil(cover.name, register), _Ground.TEACHER)
    if earlier := [name for name in cover.earlier_names if not matches(name, [cover.name])]:
        paper.remarks.append(
            f"this work was under the name {' and '.join(earlier[-_MOST_CANDIDATES:])} before"
        )
    if register:
        return _claim_on_register(paper, cover, register)
    sender = cover.sender
    if sender and not agrees(sender.name, cover.name):
        paper.remarks.append(f"it was sent by {sender.name}, but the name inside is {cover.name}")
    if sender and not sender.is_run_together:
        ground = _Ground.SENDER if agrees(sender.name, cover.name) else _Ground.SENDER_ALONE
        return _Claim(paper, cover, sender.name, ground)
    return _Claim(paper, cover, cover.name, _Ground.EXACT_NAME)


def _claim_on_register(paper: Paper, cover: Attribution, register: Sequence[str]) -> _Claim:
    sender = cover.sender
    inside = matches(cover.name, register)
    sent_by = matches(sender.name, register) if sender else []
    before = [name for earlier in cover.earlier_names for name in matches(earlier, register)]
    fitting = [name for name in sent_by if name in inside] if inside and sent_by else inside or sent_by
    if sender and inside and not fitting:
        why = f"it was sent by {' or '.join(sent_by)}, but the name inside is {cover.name}"
    elif sender and inside and not sent_by and not agrees(sender.name, cover.name):
        why = f"it was sent by {sender.name}, but the name inside is {cover.name}"
    elif len(fitting) > 1:
        why = f"the name fits {' and '.join(fitting)}"
    elif not fitting:
        names = [cover.name, sender.name] if sender else [cover.name]
        near = [pupil for pupil in dict.fromkeys(register) if any(is_near(name, pupil) for name in names)]
        why = f"not on the register{f'; is it {near[0]}?' if len(near) == 1 else ''}"
        return _doubt(paper, cover, why, [*before, *near], register)
    elif before and before[-1] != fitting[0]:
        why = f"it may be the work of {before[-1]}"
    elif not agrees(cover.name, fitting[0]):
        why = f"it was sent by {fitting[0]}, but the name inside is {cover.name}"
        inside = [pupil for pupil in register if is_near(cover.name, pupil)]
        if not inside or fitting[0] in inside:  # It is a nickname, and points to nobody else.
            paper.remarks.append(why)
            return _Claim(paper, cover, fitting[0], _Ground.SENDER_ALONE)
    else:
        exactness = _Ground.EXACT_NAME if cover.name == fitting[0] else _Ground.LOOSE_NAME
        return _Claim(paper, cover, fitting[0], _Ground.SENDER if sent_by else exactness)
    return _doubt(paper, cover, why, [*sent_by, *inside, *before], register)


def _doubt(
    paper: Paper, cover: Attribution, why: str, candidates: list[str], register: Sequence[str]
) -> _Claim:
    paper.remarks.append(why)
    paper.candidates = list(dict.fromkeys(candidates))[:_MOST_CANDIDATES]
    return _Claim(paper, cover, _not_a_pupil(cover.name, register), _Ground.DOUBT)


def _not_a_pupil(name: str, register: Sequence[str]) -> str:
    """Give a name for a doubtful row, with "Unsure:" before it if it could be taken for a pupil's."""
    return f"Unsure: {name}" if matches(name, register) else name


def _note_twins(claims: list[_Claim]) -> None:
    """Point out a file that is another with only its name changed."""
    first_saved: dict[object, _Claim] = {}
    for claim in sorted(claims, key=lambda claim: len(claim.paper.file)):
        twin = first_saved.setdefault((claim.cover.saved, claim.cover.digest), claim)
        if twin.cover.name != claim.cover.name and claim.cover.clocks:
            claim.paper.remarks.append(f"the same answers, saved at the same instant, as {twin.paper.file}")


def _question_shared_work(claims: list[_Claim], register: Sequence[str]) -> None:
    """Deal with work that two people have both sent.

    With a register, each copy is put in doubt, unless its sender alone is plainly the owner or the teacher
    has said whose it is. With no register, each copy only gets a remark.
    """
    sent = [claim for claim in claims if claim.cover.sender and claim.ground is not _Ground.DOUBT]
    rivals = {claim: [other for other in sent if _is_same_work_from_another(claim, other)] for claim in sent}
    owners = [
        claim
        for claim in sent
        if claim.ground is _Ground.TEACHER or matches(claim.cover.name, register) == [claim.name]
    ]
    for claim, others in rivals.items():
        if not others or claim.ground is _Ground.TEACHER:
            continue
        why = f"the same work was also sent as {others[0].paper.file}"
        if not register or (claim in owners and set(others).isdisjoint(owners)):
            claim.paper.remarks.append(why)
        else:
            claim.name = _doubt(claim.paper, claim.cover, why, [claim.name], register).name
            claim.ground = _Ground.DOUBT


def _is_same_work_from_another(claim: _Claim, other: _Claim) -> bool:
    mine, theirs = claim.cover, other.cover
    is_a_copy = (mine.digest, mine.saved) == (theirs.digest, theirs.saved)
    return _have_two_senders(mine, theirs) and (is_a_copy or not mine.writers.isdisjoint(theirs.writers))


def _have_two_senders(first: Attribution, second: Attribution) -> bool:
    return bool(first.sender and second.sender and first.sender.id != second.sender.id)


# Which files are one person's.


def _people(claims: list[_Claim]) -> list[Person]:
    people: list[Person] = []
    for claim in sorted(claims, key=_seniority, reverse=True):
        person = next((each for each in people if any(_is_same_person(claim, other) for other in each)), None)
        if person is None:
            people.append([claim])
        else:
            person.append(claim)
    return people


def _seniority(claim: _Claim) -> tuple[object, ...]:
    """Rank a person's files, so that the highest is the one that counts.

    A computer's clock may be wrong, so the journal's own order matters more than the time of saving.
    """
    cover = claim.cover
    order = max(cover.clocks.values(), default=0) if cover.format == FORMAT else -1
    return claim.ground is not _Ground.DOUBT, order, cover.saved, -len(claim.paper.file)


def _is_same_person(claim: _Claim, other: _Claim) -> bool:
    mine, theirs = claim.cover, other.cover
    if _have_two_senders(mine, theirs):
        return False
    has_one_name = claim.name.casefold() == other.name.casefold()
    if not mine.writers.isdisjoint(theirs.writers):
        # A doubt that names other pupils is for the teacher, and the teacher's word stands.
        is_contested = set(claim.paper.candidates or ()) - {other.name}
        return has_one_name or not (is_contested or claim.paper.is_settled or other.paper.is_settled)
    if not has_one_name:
        return False
    if mine.sender and theirs.sender:  # One sender's work is joined, unless some of it may be a friend's.
        return mine.name == theirs.name or _Ground.SENDER_ALONE not in (claim.ground, other.ground)
    # An earlier format has no writers. A pupil's later hand-in still has all the tries of their earlier one.
    return not mine.writers and bool(mine.clocks) and mine.clocks.keys() <= theirs.clocks.keys()


# Which people get the register's rows.


def _share_out(people: list[Person], rows: int, has_register: bool) -> None:
    """Name the people who claim one name. Where there are more of them than rows, the best claims win."""
    people.sort(key=_strength, reverse=True)
    for person in people[max(rows, 1) :]:
        first = people[0][0]
        lead = person[0]
        is_settled = any(claim.ground is _Ground.TEACHER for claim in people[0])
        is_confirmed = is_settled and rows == 1 and lead.ground >= _Ground.EXACT_NAME
        # With no journal to go by, a second file under the very same name is taken for a second go.
        is_second_go = not (lead.cover.writers or lead.cover.sender) and (
            lead.cover.name.casefold() == first.cover.name.casefold()
        )
        if is_confirmed or is_second_go:
            people[0] = sorted(people[0] + person, key=_seniority, reverse=True)
            people.remove(person)
        elif rows:
            why = f"{first.paper.file} is other work under the name {first.name}"
            lead.name = _doubt(lead.paper, lead.cover, why, [first.name], [first.name]).name
            lead.ground = _Ground.DOUBT
    for person in people:
        _name_the_files(person)
        if rows > 1 and person[0].ground is not _Ground.DOUBT:
            person[0].paper.remarks.append(f"{rows} pupils on the register have this name")
        elif len(people) > 1 and not has_register:
            person[0].paper.remarks.append("another pupil, or work from another computer, has this name")


def _strength(person: Person) -> tuple[object, ...]:
    has_answers = any(claim.paper.found.outcomes for claim in person)
    return max(claim.ground for claim in person), has_answers, person[0].cover.saved


def _name_the_files(person: Person) -> None:
    lead, *others = person
    lead.paper.name = lead.name
    lead.paper.counts = True
    for other in others:
        paper = other.paper
        cover = other.cover
        is_renamed = other.name.casefold() != lead.name.casefold() and other.ground is not _Ground.DOUBT
        paper.name = other.name if is_renamed else lead.name
        paper.candidates = None
        if is_renamed:
            paper.remarks.append(f"duplicate: the same pupil’s work is in {lead.paper.file}, as {lead.name}")
        elif (cover.digest, cover.saved) == (lead.cover.digest, lead.cover.saved):
            paper.is_copy = True
            paper.remarks = [f"duplicate: a copy of {lead.paper.file}"]
        elif lead.cover.writers and (cover.writers or other.ground is _Ground.TEACHER):
            paper.is_copy = True
            paper.remarks = [f"duplicate: its work is marked with {lead.paper.file}"]
            if not matches(cover.name, [lead.cover.name, *lead.cover.earlier_names]):
                lead.paper.remarks.append(f"it includes {paper.file}, in which the name is {cover.name}")
            if not lead.cover.includes(cover):
                lead.paper.other_parts.append(paper)
        else:
            paper.remarks.append(f"duplicate: this name is also on {lead.paper.file}")


def _has_a_row(claim: _Claim, register: Sequence[str]) -> bool:
    return claim.ground is not _Ground.DOUBT and claim.name in register


def _absent(name: str, register: Sequence[str], leads: Mapping[str, Sequence[str]]) -> Paper:
    namesakes = register.count(name)
    first = "nothing handed in" + (f" by one of the {namesakes} pupils of this name" if namesakes > 1 else "")
    return Paper(
        "", name, remarks=[first, *(f"but see {file}" for file, names in leads.items() if name in names)]
    )
