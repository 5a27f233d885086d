"""A simulated class that votes, and a walk through a polled step by clicker."""

import random

from lifeedu.core.fate import Fate
from lifeedu.school.classroom.polls.votes import Vote
from lifeedu.school.classroom.protocol.contributions import contribute
from lifeedu.school.classroom.teacher.room import Member
from lifeedu.screens.frame.places import Place
from lifeedu.screens.panels.stage import Moment
from tests.screens.pupil import watch_to_the_end


def project(user, lesson, index):
    user.shell.go(Place.LESSON)
    user.screen.start(lesson, index)
    user.wait(0)
    return user.screen


def seat_a_crowd(room, size):
    """Members who have no connection, so that a large class costs nothing."""
    for number in range(size):
        member = room.members[f"seat{number}"] = Member(f"seat{number}")
        member.name, member.is_here = f"Pupil {number}", True
    room.revision += 1


def likely_answer(step, dice, skill):
    task, world = step.task, step.scene.world
    stored = task.solution(world).model_dump(mode="json")
    if dice.random() < skill:
        return stored
    if task.choices:
        return {"option": dice.choice(list(task.choices))}
    if "number" in stored:
        return {"number": round(stored["number"] * dice.lognormvariate(0, 0.5)) + dice.randrange(3)}
    if "colours" in stored:
        fates = Fate.LONELY, Fate.SURVIVES_EVEN, Fate.SURVIVES_ODD, Fate.CROWDED
        return {"colours": [[cell, dice.choice([fate, *fates])] for cell, fate in stored["colours"]]}
    near = [[x + dice.randint(-1, 1), y + dice.randint(-1, 1)] for x, y in stored["cells"][:2]]
    kept = [cell for cell in stored["cells"] if dice.random() < 0.7]
    return {"cells": kept + [cell for cell in near if world.box.has(*cell)]}


def likely_sketch(dice):
    middle, steepness = dice.uniform(0.45, 0.7), dice.uniform(5, 40)
    return tuple((x / 60, 1 / (1 + 2 ** (steepness * (middle - x / 60)))) for x in range(61))


def crowd_votes(room, step, skill):
    dice = random.Random(f"{step.id}{skill}")
    for member in list(room.members.values())[2:]:
        vote = Vote(answer=likely_answer(step, dice, skill), sketch=likely_sketch(dice))
        contribute(member.journal, room.class_id, room.agenda.poll.id, vote)
    room.revision += 1


def press_until(user, happened):
    """Press Page Down, which first scrolls any words that are out of sight."""
    for _ in range(5):
        if not happened():
            user.press("page down")
    assert happened(), user.text


def phases_of_a_poll(user, asks_again):
    """Take the projected step through its poll, and stop at each thing that the class sees."""
    room, player = user.shell.room, user.screen
    user.wait_until(lambda: not player.turn.stage.is_loading)
    crowd_votes(room, player.step, 0.3)
    user.wait(0)
    yield "asking"
    press_until(user, lambda: player.turn.view.tally)
    if asks_again:
        user.press("page up")
        crowd_votes(room, player.step, 0.7)
        press_until(user, lambda: player.turn.view.tally)
    yield "bars"
    press_until(user, lambda: room.agenda.is_revealed)
    user.wait(1, frame=0.5)
    if player.turn.moment is Moment.RUNNING:
        yield "running"
    watch_to_the_end(user)
    user.wait_until(lambda: not room.verdicts.is_busy, frame=0)
    user.wait(0)
    yield "answer"
