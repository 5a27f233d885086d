"""Steps on fresh boards, for a second go after a miss and for a unit's review."""

from dataclasses import replace

from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.course.lesson import Step
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice import chaos, machines, models, rules, speed, tapes, worlds, zoo
from lifeedu.school.practice.exercise import Maker
from lifeedu.school.reading.sections import Section
from lifeedu.school.reading.steps import read_step

TOPICS: dict[str, Maker] = (
    rules.TOPICS
    | zoo.TOPICS
    | worlds.TOPICS
    | chaos.TOPICS
    | machines.TOPICS
    | tapes.TOPICS
    | speed.TOPICS
    | models.TOPICS
)


def validate_topic(topic: str) -> None:
    if topic not in TOPICS:
        raise LifeError(f"there is no topic {quoted(topic)}; choose from {', '.join(TOPICS)}")


def fresh_step(topic: str, seed: int) -> Step:
    validate_topic(topic)
    title, text, tables, explanation = TOPICS[topic](Dice(f"{topic}/{seed}"))
    return replace(read_step(Section(title, 1, text, explanation), tables), id=topic, practice=topic)
