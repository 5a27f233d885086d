"""The surveys that lessons borrow from the chaos lab. Only the lesson starts them, so its words stay true."""

from lifeedu.life.library.catalogue import Arrangement
from lifeedu.school.scenes.chaos import SensitivityScene, SoupsScene
from lifeedu.screens.chaos.sensitivity import SensitivityStage
from lifeedu.screens.chaos.soups import SoupsStage
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage


def sensitivity(scene: SensitivityScene, task_view: AnyView) -> Stage:
    start = Arrangement(scene.world.pattern, scene.world.topology.box)
    return SensitivityStage(task_view.shell, start, scene.run, scene.margin, can_choose=False)


def soups(scene: SoupsScene, task_view: AnyView) -> Stage:
    return SoupsStage(task_view.shell, can_choose=False)
