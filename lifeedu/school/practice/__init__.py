"""This package makes up questions, for a second go after a miss, for a unit's review and for worksheets.

A *topic* is a kind of question, such as "neighbours". `topics.py` has the table of them all.
To *deal* is to make one *problem* of a topic, for the screen or for paper, by throwing `Dice`.
The dice start from a *seed*, so the same seed always deals the same problem:

    >>> step = fresh_step("program", seed=1)
    >>> step.text, step.task.answer
    ('We give this program 8. What does it show?', 21)
    >>> PAPER_TOPICS["leaps"](Dice("Ada")).blanks
    {'Leaps': '512 + 128 + 32 + 2'}

A pupil's journal keeps only the topic and the seed, and marking deals the step again. A teacher may print a
worksheet's key weeks after the sheet. So a released topic must go on throwing its dice in the same order.
"""

from lifeedu.core.errors import LifeError, quoted
from lifeedu.school.course.lesson import Step
from lifeedu.school.judging.dice import Dice
from lifeedu.school.practice.topics import TABLE

TOPICS = {name: topic.screen for name, topic in TABLE.items() if topic.screen}
PAPER_TOPICS = {name: topic.paper for name, topic in TABLE.items() if topic.paper}


def validate_topic(topic: str) -> None:
    """Raise an error that lists the choices, unless this topic can be dealt for the screen."""
    if topic not in TOPICS:
        raise LifeError(f"there is no topic {quoted(topic)}", f"choose from {', '.join(TOPICS)}")


def fresh_step(topic: str, seed: int) -> Step:
    """Deal a problem for the screen, as a step that a lesson can show."""
    validate_topic(topic)
    problem = TOPICS[topic](Dice(f"{topic}/{seed}"))
    return Step(
        id=topic,
        title=problem.title,
        text=problem.text,
        explanation=problem.explanation,
        notes="",
        scene=problem.scene,
        then=problem.then,
        task=problem.task,
        practice=topic,
    )
