"""Answering a lesson's step by mouse and keys."""

from lifeedu.circuits.tape import tape
from lifeedu.core.rule import Rule
from lifeedu.course import prose


def open_lesson(user, id, step=1):
    user.click("Learn")
    if user.shell.showing != "learn":
        user.click("Learn")
    user.click(f"Lesson {id}", f"Step {step}")
    return user.screen


def click_cells(user, cells):
    turn = user.screen.turn
    view = turn.stage.other if turn.attempt.step.kind == "paint" else turn.stage.view
    left, top = turn.attempt.world.corner
    user.click(*((view, (x + left, y + top)) for x, y in sorted(cells)))


def give(user, answer):
    attempt = user.screen.turn.attempt
    task, kind = attempt.task, attempt.step.kind
    if kind == "choose":
        user.click(f"Option {1 + [prose.plain(option.text) for option in task.options].index(answer.text)}")
        return
    if user.ui.find("Answer"):
        user.type("Answer", answer.text)
        return
    if kind == "switches":
        user.click(*(f"Switch {name}" for name in {*answer.text.split()} ^ {*attempt.answer.text.split()}))
    elif kind == "write":
        slots = (
            tape().slot(n)
            for n, (old, new) in enumerate(zip(attempt.answer.text, answer.text, strict=True))
            if old != new
        )
        click_cells(user, [(slot.x + 4, slot.y + 4) for slot in slots])
    elif kind == "colour":
        click_cells(user, [cell for cell, fate in answer.colours for _ in range(fate + 1)])
    elif answer.text:
        old, new = Rule.parse(attempt.answer.text), Rule.parse(answer.text)
        user.click(*(f"birth {n}" for n in old.birth ^ new.birth))
        user.click(*(f"survival {n}" for n in old.survival ^ new.survival))
    elif getattr(task, "stamp", None):
        (x, y), shape = task.stamp.at, task.stamp.clipping
        click_cells(user, [(x + shape.width // 2, y + shape.height // 2)])
    else:
        click_cells(user, answer.cells ^ attempt.answer.cells)
    user.click("Lead")


def watch_to_the_end(user):
    turn = user.screen.turn
    turn.stage.hurry()
    user.wait_until(lambda: not turn.stage.running)
    user.wait(0)
