"""The workshop's programming puzzles: their cases, their pars and their bests."""

import math
import random

import pytest

from lifeedu.labs.computer import emulator
from lifeedu.labs.computer.assembler import assemble
from lifeedu.school.course.files import bundled_files
from lifeedu.school.progress import campaign, workshop
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.tasks.programming import ProgramAnswer
from lifeedu.storage.journal import Journal

STOPS = {stop.step.id: stop for stop in workshop.stops() if isinstance(stop, workshop.ProgramStop)}
PRIMES = [n for n in range(2, 152) if all(n % d for d in range(2, n))]
ANY = -999, 999


def rabbits(a, b, top):
    return [a, *rabbits(b, a + b, top)] if a <= top else []


# What each asks for, and the ranges of its inputs. A list's numbers share one range, and it ends with 0.
PYTHON = {
    "echo": (lambda a: [a], ANY),
    "add-two": (lambda a, b: [a + b], (-499, 499), (-499, 499)),
    "backwards": (lambda a, b, c: [c, b, a], ANY, ANY, ANY),
    "change": (lambda a, b: [a - b], (0, 999), (0, 999)),
    "times-ten": (lambda a: [10 * a], (-99, 99)),
    "password": (lambda a, b: [int(a == b)], (0, 999), (0, 999)),
    "distance": (lambda a: [abs(a)], ANY),
    "maximum": (lambda a, b: [max(a, b)], (-499, 499), (-499, 499)),
    "lift-off": (lambda n: range(n, -1, -1), (0, 30)),
    "total": (lambda *all: [sum(all)], (1, 99)),
    "alphabet": (lambda n: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:n], (1, 26)),
    "record": (lambda *all: [max(all)], (1, 999)),
    "multiply": (lambda a, b: [a * b], (0, 30), (0, 30)),
    "divide": (divmod, (0, 200), (1, 200)),
    "rabbits": (rabbits, (1, 9), (1, 9), (10, 300)),
    "in-binary": (lambda n: [n >> bit & 1 for bit in range(5, -1, -1)], (0, 63)),
    "common-factor": (lambda a, b: [math.gcd(a, b)], (1, 200), (1, 200)),
    "primes": (lambda n: [min(prime for prime in PRIMES if prime > n)], (1, 150)),
}
LISTS = "total", "record"


def judge(stop, text):
    return stop.level.judge(ProgramAnswer(text=text), stop.step.scene.world)


def hand_in(progress, stop, text):
    scribe, answer = progress.at(stop.lesson, stop.step), ProgramAnswer(text=text)
    scribe.judged(scribe.tried(answer), answer, judge(stop, text))


def showing(case):
    shown = (
        f"LDA #{ord(each)}\nOTC" if isinstance(each, str) else f"LDA #{each}\nOUT" for each in case.output
    )
    return "\n".join([*shown, "HLT"])


def test_no_level_shares_its_id():
    ids = [stop.step.id for stop in workshop.stops()] + list(bundled_files())
    assert {id for id in ids if ids.count(id) > 1}.isdisjoint(STOPS)
    assert list(STOPS) == list(PYTHON)


@pytest.mark.parametrize("id", STOPS)
def test_the_cases_agree_with_python_and_reach_the_edges_of_the_stated_range(id):
    (wanted, *ranges), stop = PYTHON[id], STOPS[id]
    for case in stop.level.cases:
        assert case.output == tuple(wanted(*case.given))
    given = {number for case in stop.level.cases for number in case.given}
    for edge in (edge for both in ranges for edge in both):
        assert edge in given and str(edge).replace("-", "−") in stop.step.text


@pytest.mark.parametrize("id", STOPS)
def test_the_kept_solutions_reach_the_pars_and_are_right_beyond_the_cases(id):
    (wanted, *ranges), stop = PYTHON[id], STOPS[id]
    dice = random.Random(id)
    texts = stop.level.text, stop.level.quickest or stop.level.text
    for kind, text in enumerate(texts):
        assert judge(stop, text).right
        assert stop.scores(ProgramAnswer(text=text))[kind] == stop.score_kinds[kind].par
        for _ in range(6):
            given = [dice.randint(*both) for both in ranges * (5 if id in LISTS else 1)] + [0] * (id in LISTS)
            run = emulator.run(assemble(text), given, 30_000)
            assert (run.ending, run.output) == ("halted", tuple(wanted(*given)))


@pytest.mark.parametrize("id", STOPS)
def test_a_program_that_prints_or_looks_up_the_examples_fails(id):
    stop = STOPS[id]
    examples = stop.level.shown_cases
    assert 2 <= len(examples) <= 3
    for case in examples:
        assert not judge(stop, showing(case)).right
    tests = (f"LDA x\nSUB #{case.given[0]}\nBRZ case{n}" for n, case in enumerate(examples))
    answers = (f"case{n} {showing(case)}" for n, case in enumerate(examples))
    table = "\n".join(["INP\nSTA x", *tests, *answers, "x DAT"])
    assert all(case.is_met_by(emulator.run(assemble(table), case.given)) for case in examples)
    assert judge(stop, table).words.startswith("Given ")


def test_the_longest_table_of_primes_that_fits_is_right_only_for_small_numbers():
    stop = STOPS["primes"]
    table = stop.level.fails[-1]
    assert len(assemble(table).instructions) == 64
    assert [emulator.run(assemble(table), [n]).output for n in (1, 7, 90)] == [(2,), (11,), (97,)]
    assert judge(stop, table).words.startswith("Given 120,")


def test_a_right_program_passes_though_it_is_far_slower_than_par():
    stop = STOPS["primes"]
    text = stop.level.text.replace("BRP take", "ADD #0\nADD #0\nADD #0\nBRP take")
    assert max(run.instructions for run in stop.level.runs(ProgramAnswer(text=text))) > 5000
    assert judge(stop, text).right


def test_each_score_has_its_own_best_and_its_own_star():
    progress, stop = Progress(Journal()), STOPS["multiply"]
    lines, work = (kind.par for kind in stop.score_kinds)
    hand_in(progress, stop, stop.level.fails[0])
    assert stop.bests(progress) == (None, None) and not stop.is_done(progress)
    hand_in(progress, stop, stop.level.text)
    assert stop.bests(progress)[1] > work and stop.stars(progress) == 1
    hand_in(progress, stop, stop.level.quickest)
    assert stop.bests(progress) == (lines, work) and stop.stars(progress) == 2


def test_a_solution_that_was_shown_must_be_beaten_to_set_a_best():
    progress, stop = Progress(Journal()), STOPS["multiply"]
    progress.at(stop.lesson, stop.step).shown()
    hand_in(progress, stop, stop.level.text + " // Mine")
    hand_in(progress, stop, stop.level.text.replace("OUT", "ADD #0\nOUT"))
    assert stop.is_done(progress) and stop.bests(progress) == (None, None)
    hand_in(progress, stop, stop.level.quickest)
    assert stop.bests(progress) == (None, stop.score_kinds[1].par)


def test_only_a_level_that_was_shown_before_it_was_passed_counts_as_shown():
    progress, shown, earned = Progress(Journal()), STOPS["echo"], STOPS["add-two"]
    hand_in(progress, earned, earned.level.text)
    for stop in (shown, earned):
        progress.at(stop.lesson, stop.step).shown()
        hand_in(progress, stop, stop.level.text + " // Again")
    assert [each.was_only_shown for each in campaign.chapters(progress)[-1].road[:3]] == [True, False, False]


def test_next_level_leads_past_every_optional_level_to_the_summit_and_on():
    progress = Progress(Journal())
    assert not any(workshop.level_to_do_first(stop, progress) for stop in STOPS.values())
    distance, road = campaign.levels_to_the_summit(progress), []
    stop = campaign.next_to_do(progress)
    while stop:
        assert not (stop.is_optional or workshop.level_to_do_first(stop, progress))
        road.append(stop.step.id)
        progress.at(stop.lesson, stop.step).finished()
        stop = campaign.next_after(stop, progress)
        assert stop == campaign.next_to_do(progress)
    assert road.index(campaign.SUMMIT) + 1 == distance and road[-1] == "primes"
