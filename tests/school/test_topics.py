"""The table of topics, and the promise that a seed always deals the same problem."""

from hashlib import sha256
from pathlib import Path

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.school import practice
from lifeedu.school.judging.dice import Dice
from lifeedu.school.reading.lessons import read_lesson

SEEDS = range(3)
# Journals and printed sheets rely on these. Add a new topic's fingerprint, but never change an old one.
ON_SCREEN = {
    "neighbours": "d66b5c5f", "around": "04902911", "fate": "d6b38027",
    "births": "fae0b84e", "deaths": "bdf48e92", "colours": "d2e508fd",
    "next-population": "869352ea", "paint": "78a66c2f", "still-life": "94aec2db",
    "period": "a1b87462", "two-clocks": "6b1aba40", "ship-period": "fe723ae2",
    "glider-ahead": "80be88c5", "distance": "756f6691", "ship-speed": "5f3399b5",
    "settling": "60c119ec", "gun-count": "42ee64b4", "torus-neighbours": "330c075d",
    "mobius-neighbours": "de8995b6", "torus-lap": "769d889d", "mobius-lap": "58df4ed6",
    "rule-fate": "3e001afe", "rule-choice": "738e8b6f", "rule-births": "717d1d05",
    "rule-deaths": "660ecb00", "damage": "26eed63d", "light-cone": "77a177de",
    "parent": "be6a7b7e", "gate-output": "49018591", "lock": "611e0873",
    "program": "0645e06c", "halving": "e818d2ab", "binary": "b8367b6b",
    "tape-read": "107cf280", "leaps": "bcebae92", "squares": "56f2997f",
    "bits": "fd60cf8f", "fair-race": "7151c35c", "next-row": "a316e2ca",
    "fire-reach": "92b8dcd8", "at-risk": "71b2e0e7", "mean-population": "ef4d949c",
    "read-a-chart": "30cf3b47",
}  # fmt: skip
ON_PAPER = {
    "neighbours": "26251982", "fates": "83b8dbcf", "next": "02135c68",
    "next-two": "b7c6260f", "still-lifes": "b97b15cf", "oscillator": "06ed6c20",
    "glider": "7e263f36", "torus-neighbours": "cb982485", "torus": "9c35db3d",
    "mobius-neighbours": "d9cdc3d2", "mobius": "3a6ea566", "twins": "697b3c5f",
    "parents": "b743d4f6", "other-rule": "65db5a84", "gun": "3adecb94",
    "truth-table": "bccdaad5", "binary-sums": "1f75a5e8", "speed": "e8d19ce8",
    "leaps": "695d20b1", "tape": "e0cc0f5c",
}  # fmt: skip


def fingerprint(facts):
    return sha256(repr(facts).encode()).hexdigest()[:8]


def screen_fingerprint(topic):
    return fingerprint([practice.fresh_step(topic, seed).digest for seed in SEEDS])


def paper_fingerprint(deal):
    """All are dealt from one set of dice, as a worksheet's are, so that an extra throw shows too."""
    dice = Dice("Ada")
    facts = []
    for problem in (deal(dice) for _ in SEEDS):
        facts += [(sorted(figure.alive), figure.letters) for figure in problem.figures]
        facts.append(problem.blanks)
    return fingerprint(facts)


def lesson_with(folder: Path, cover="", step=""):
    path = folder / "own.md"
    path.write_text(f"# Own\n\n```toml\n{cover}\n```\n\n## Try\n\n```toml\n{step}\n```\n", encoding="utf-8")
    return read_lesson(path)


def test_a_seed_deals_the_step_that_it_always_did():
    assert {topic: screen_fingerprint(topic) for topic in practice.TOPICS} == ON_SCREEN


def test_a_name_is_dealt_the_paper_problem_that_it_always_was():
    assert {topic: paper_fingerprint(deal) for topic, deal in practice.PAPER_TOPICS.items()} == ON_PAPER


@pytest.mark.parametrize("topic", practice.TOPICS)
def test_a_dealt_step_passes_the_checks_that_a_written_one_must(topic):
    for seed in SEEDS:
        step = practice.fresh_step(topic, seed)
        step.scene.validate_fields()
        step.task.validate_on(step.scene.world)
        for table in (step.scene, step.then):
            assert all(step.scene.world.box.has(*cell) for cell in getattr(table, "highlight", ()))
            if "controls" in table.model_fields_set:
                assert set(table.controls) <= set(step.scene.CONTROLS)


def test_a_lesson_may_use_one_topic_both_on_the_screen_and_on_paper(tmp_path):
    lesson = lesson_with(tmp_path, 'worksheet = ["leaps"]', 'practice = "leaps"')
    assert lesson.cover.worksheet == ("leaps",)
    assert lesson.steps[0].practice == "leaps"


@pytest.mark.parametrize("topic", ["births", "no-such-topic"])
def test_a_worksheet_takes_only_topics_for_paper(tmp_path, topic):
    with pytest.raises(LifeError, match=rf"own.md:4: .*worksheet\[2\]: choose from neighbours, .*'{topic}'"):
        lesson_with(tmp_path, cover=f'worksheet = ["next", "{topic}"]')


def test_practice_takes_only_topics_for_the_screen(tmp_path):
    with pytest.raises(LifeError, match="there is no topic 'next-two'"):
        lesson_with(tmp_path, step='practice = "next-two"')
