"""The stage of a step that has no board."""

from lifeedu.school.scenes.base import TextScene
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.screens.panels.stage import Stage
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui


class EmptyStage(Stage):
    def __init__(self, scene: TextScene, task_view: AnyView) -> None:
        pass

    def tick(self, seconds: float) -> bool:
        return False

    def draw(self, ui: Ui, area: Area) -> None:
        """Draw nothing, since the page gives this room to the text."""

    def run(self) -> None:
        pass

    @property
    def running(self) -> bool:
        return False

    def close(self) -> None:
        pass
