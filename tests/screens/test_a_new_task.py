"""The task in docs/extending.md, with one view, is all that a new kind of step takes."""

import re
import textwrap
from functools import partial
from pathlib import Path

from lifeedu.school.tasks import TASKS, base
from lifeedu.screens.learn.views import VIEWS
from lifeedu.screens.learn.views.base import PanelBlock, TaskView
from lifeedu.ui.widgets import button

GUIDE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
LESSON = '# Mine\n## Is it still?\n```toml\nboard.pattern = "block"\n[is-still]\n```'


def test_a_new_task_is_one_model_and_one_view(user, tmp_path, monkeypatch):
    names = dict(vars(base))
    exec(textwrap.dedent(re.search(r"^ +class YesOrNo.*?(?=```)", GUIDE, re.DOTALL | re.MULTILINE)[0]), names)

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
