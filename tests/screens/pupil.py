"""Answering a lesson's step by mouse and keys."""

import pygame

from lifeedu.core.rule import Rule, Wolfram
from lifeedu.labs.circuits.tape import tape
from lifeedu.school.course.releases import FIRST
from tests.promises.released_lessons import released_files
from tests.screens.builder import lay_out, wire_up


def open_lesson(user, id, step=1):
    user.click("Learn")
    if user.shell.showing != "learn":
        user.click("Learn")
    user.click(f"Lesson {id}", *(("steps", f"menu/{step - 1}") if user.ui.is_handheld else [f"Step {step}"]))
    return user.screen


def open_released(user, id, step=1):
    """As release 1 had it, so that a test of the player outlives any rewriting of the course."""
    user.drop(released_files(FIRST)[id])
    user.click(f"Step {step}")
    return user.screen


def click_cells(user, cells):
    turn = user.screen.turn
    view = turn.view.second.view if hasattr(turn.view, "second") else turn.stage.live.view
    left, top = turn.attempt.world.corner
    user.click(*((view, (x + left, y + top)) for x, y in sorted(cells)))


def put_code(user, text):
    user.click("Code editor")
    user.press("ctrl+a")
    user.send(pygame.TEXTINPUT, text=text)
    user.wait(0)


def run_the_experiment(user):
    turn = user.screen.turn
    for field, number in zip(
        ("from", "to", "step"), turn.attempt.step.scene.close_up.split(":"), strict=False
    ):
        if number:
            user.type(f"range/{field}", f"{100 * float(number):.0f}")
    user.click("Start")
    turn.stage.hurry()
    user.wait_until(lambda: not turn.stage.running)
    user.wait(0)


def show_me(user):
    """The first press only warns that the mark will be lost."""
    user.click("show-me")
    assert "earns no mark" in user.text
    user.click("show-me")


def give(user, answer):
    """And wait for the verdict."""
    submit(user, answer)
    watch_to_the_end(user)


def submit(user, answer):
    attempt = user.screen.turn.attempt
    task, before = attempt.task, attempt.answer
    match task.NAME:
        case "choose":
            return user.click(f"option/{answer.option}")
        case "number":
            if attempt.lack:
                run_the_experiment(user)
            return user.type("Answer", str(answer.number))
        case "expression":
            return user.type("Answer", answer.text)
        case "programming" | "puzzle":
            user.click("Program")
            user.press("ctrl+a")
            user.send(pygame.TEXTINPUT, text=answer.text)
        case "coding":
            put_code(user, answer.text)
        case "switches":
            user.click(*(f"Switch {name}" for name in answer.on ^ before.on))
        case "write":
            slots = [tape().slot(n) for n, bit in enumerate(answer.bits) if bit != before.bits[n]]
            click_cells(user, [(slot.x + 4, slot.y + 4) for slot in slots])
        case "colour":
            click_cells(user, [cell for cell, fate in answer.colours for _ in range(fate + 1)])
        case "change-rule":
            old, new = Rule.parse(before.rule), Rule.parse(answer.rule)
            if isinstance(old, Wolfram):
                user.click(*(f"triple/{n:03b}" for n in range(8) if (old.number ^ new.number) >> n & 1))
            else:
                user.click(*(f"birth {n}" for n in old.birth ^ new.birth))
                user.click(*(f"survival {n}" for n in old.survival ^ new.survival))
        case "gliders":
            lay_out(user, user.screen.turn.stage.bench, answer.design)
        case "wiring":
            wire_up(user, user.screen.turn.stage.bench, answer.design)
        case "place":
            part, shape = answer.cells - attempt.world.alive, task.stamp.clipping
            left, top = (min(axis) for axis in zip(*part, strict=True))
            click_cells(user, [(left + shape.width // 2, top + shape.height // 2)])
        case _:
            click_cells(user, answer.cells ^ before.cells)
    return user.click("Lead")


def watch_to_the_end(user):
    turn = user.screen.turn

    def has_ended():
        turn.stage.hurry()
        return not (turn.stage.running or turn.attempt.is_waiting or turn.view.is_busy)

    user.wait_until(has_ended)
    user.wait(0)
