"""The task in docs/extending.md, with one view, is all that a new kind of step takes."""

import re
import textwrap
from functools import partial
from pathlib import Path

import pytest

from lifeedu.core.work import finish
from lifeedu.school.authoring.checking import check
from lifeedu.school.marking.answers import drawn
from lifeedu.school.marking.papers import Judged
from lifeedu.school.printing.script import script
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.tasks import TASKS, base
from lifeedu.screens.learn.views import VIEWS
from lifeedu.screens.learn.views.base import PanelBlock, TaskView
from lifeedu.ui.widgets import button

GUIDE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
LESSON = '# Mine\n## Is it still?\n```toml\nboard.pattern = "block"\n[is-still]\n```'


def example():
    """Run the guide's code, and give the names that it defines."""
    names = dict(vars(base))
    exec(textwrap.dedent(re.search(r"^ +class YesOrNo.*?(?=```)", GUIDE, re.DOTALL | re.MULTILINE)[0]), names)
    return names


def test_a_new_task_is_one_model_and_one_view(user, tmp_path, monkeypatch):
    names = example()

    class View(TaskView):
        def block(self, ui, style, width):
            def draw(area):
                for said, place in zip((True, False), area.columns(2), strict=True):
                    say = partial(self.attempt.change, names["YesOrNo"](said=said))
                    button(ui, place, str(said), say, id=str(said))

            return PanelBlock(56, draw)

    monkeypatch.setitem(TASKS, "is-still", names["IsStill"])
    monkeypatch.setitem(VIEWS, names["IsStill"], View)
    (tmp_path / "mine.md").write_text(LESSON)
    user.drop(tmp_path / "mine.md")
    user.click("False", "Check")
    user.wait_until(lambda: "Look for births" in user.text)
    user.click("True", "Check")
    user.wait_until(lambda: "Yes!" in user.text)
    record = user.shell.progress.of(user.screen.lesson, user.screen.lesson.steps[0])
    assert record.tries == [{"said": False}, {"said": True}]


def test_a_new_task_is_checked_printed_and_reported_in_its_own_words(tmp_path, monkeypatch):
    names = example()
    monkeypatch.setitem(TASKS, "is-still", names["IsStill"])
    (tmp_path / "mine.md").write_text(LESSON)
    lesson = read_lesson(tmp_path / "mine.md")
    step, wrong = lesson.steps[0], names["YesOrNo"](said=False)
    assert check(lesson).faults == []
    assert re.search(rb"It is <\w+>still<", finish(script(lesson)))
    assert drawn(Judged(step, wrong, step.task.judge(wrong, step.scene.world))).given == "said no"


@pytest.mark.parametrize("method", ["solution_in_words", "answer_in_words"])
def test_a_new_task_cannot_forget_to_word_its_answers(method):
    assert method in base.Task.__abstractmethods__
