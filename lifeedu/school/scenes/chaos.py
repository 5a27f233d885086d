"""The scenes about chaos, and about a board's possible pasts."""

from typing import Annotated

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.school.judging.world import World
from lifeedu.school.measures.chaos import require_few_cells
from lifeedu.school.scenes.base import Control, Scene
from lifeedu.school.scenes.boards import LiveScene
from lifeedu.school.scenes.layout import BoardLayout
from lifeedu.school.writing.fields import Count, Place, within


class TwinsScene(LiveScene, BoardLayout):
    """This scene shows a board beside a twin in which one cell is flipped.

    Its `draw` control lets a click choose the flipped cell, in a step that asks nothing.
    """

    SHOW = "twins"
    IS_WIDE = True
    CONTROLS = ("play", "step", "speed", "draw")

    controls: tuple[Control, ...] = ("play", "step", "speed", "draw")
    flip: Place | None = None
    cone: bool = True
    edge_arrows: bool = True  # A class that has not met joined edges is better off without them.

    def make_world(self) -> World:
        return self.laid_out()

    def validate_fields(self) -> None:
        if self.flip and not self.world.box.has(*self.flip):
            raise LifeError(f"{list(self.flip)} is off the board", place="board.flip")


class SensitivityScene(Scene, BoardLayout):
    SHOW = "sensitivity"

    run: Count = 200
    margin: Annotated[int, Field(ge=0, le=16)] = 3  # Dead cells round the pattern, which are flipped too.

    def make_world(self) -> World:
        return self.laid_out()


class SoupsScene(Scene):
    SHOW = "soups"


class ParentsScene(Scene, BoardLayout):
    """A search through every filling of a tiny board, for those that turn into this one."""

    SHOW = "parents"

    def make_world(self) -> World:
        return self.laid_out()

    def validate_fields(self) -> None:
        with within("board.size"):
            require_few_cells(self.world)
