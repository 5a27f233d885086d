"""The scenes that show one live board."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.core.rule import LIFE
from lifeedu.core.topology import Topology
from lifeedu.labs.circuits.tape import BITS, tape
from lifeedu.life.pictures.surfaces import SHAPES
from lifeedu.school.judging.world import World, as_set
from lifeedu.school.scenes.base import Annotations, BoardControl, Scene, Speed, Then
from lifeedu.school.scenes.layout import BoardLayout
from lifeedu.school.writing.fields import Count, Share

_LONGEST_CLOSE_UP = 32  # Cells a side, where each is looked at in turn.

TapeBits = Annotated[str, Field(pattern=f"^[01]{{{BITS}}}$")]


class LiveScene(Scene, Annotations):
    """A live scene has cells that can be played, stepped and clicked. `run` counts generations."""

    CONTROLS = get_args(BoardControl)
    TAKES_CLICKS = True

    speed: Speed = 4
    play: bool = False
    run: Count = 0
    slow: bool = False
    ghost: bool = False  # The first generation stays faintly in view.

    def has_run(self, then: Then) -> bool:
        return self.run > 0


class BoardScene(LiveScene, BoardLayout):
    SHOW = "board"

    def make_world(self) -> World:
        return self.laid_out()


class PlaneScene(LiveScene, BoardLayout):
    """This scene shows the infinite plane. Its cells are laid out on a board, whose edges then go."""

    SHOW = "infinite"
    CONTROLS = (*LiveScene.CONTROLS, "go-to")

    infinite: bool

    def make_world(self) -> World:
        return self.laid_out().on_plane()

    def validate_fields(self) -> None:
        if why := self.world.rule.why_not_infinite():
            raise LifeError(f"{why}", place="board.infinite")


class SurfaceScene(LiveScene, BoardLayout):
    """This scene shows a board with the shape that it folds into, such as a torus."""

    SHOW = "surface"
    CONTROLS = (*LiveScene.CONTROLS, "fold")

    surface: Literal["cylinder", "torus", "mobius", "klein", "knot"]
    fold: Share = 1
    spin: bool = False
    follow: bool = False
    seam_in_front: bool = False

    def make_world(self) -> World:
        return self.laid_out(SHAPES[self.surface].topology.reshaped(self.size))

    def has_run(self, then: Then) -> bool:
        return self.run > 0 or self.after(then).fold != self.fold


class TapeScene(LiveScene):
    """A loop of gliders that holds some bits."""

    SHOW = "tape"

    tape: TapeBits

    def make_world(self) -> World:
        return World(as_set(tape().holding(self.tape)), Topology(*tape().size), LIFE)


class _CloseUp(LiveScene, BoardLayout):
    IS_WIDE = True

    def make_world(self) -> World:
        return self.laid_out()

    def validate_fields(self) -> None:
        if self.world.box.area > _LONGEST_CLOSE_UP**2:
            most = f"{_LONGEST_CLOSE_UP}×{_LONGEST_CLOSE_UP}"
            raise LifeError(f'with show = "{self.SHOW}", a board is at most {most}', place="board.size")


class InPlaceScene(_CloseUp):
    """This scene shows the true board beside one that is updated in place. `speed` is in cells a second."""

    SHOW = "in-place"


class ShaderScene(_CloseUp):
    """This scene shows the text of a real shader, beside the board that it reads."""

    SHOW = "shader"
    TAKES_CLICKS = False

    code: tuple[str, ...] = ()  # The shader's lines that hold these words are lit.
