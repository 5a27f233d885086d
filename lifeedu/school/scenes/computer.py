"""The scenes that show the glider computer, and Life inside Life."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from lifeedu.core.errors import LifeError
from lifeedu.labs.assembly.operations import LARGEST
from lifeedu.labs.computer.assembler import assemble
from lifeedu.school.judging.world import World
from lifeedu.school.scenes.base import Control, Scene
from lifeedu.school.writing.fields import within

Value = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Values = Annotated[tuple[Value, ...], Field(max_length=256)]


class ComputerScene(Scene):
    SHOW = "program"
    CONTROLS = ("play",)
    IS_WIDE = True

    program: str
    given: Annotated[tuple[Values, ...], Field(min_length=1, max_length=4)] = ((),)  # For INP, in each run.
    dive: bool = False  # Its run flies down to one glider, in place of running the program.
    zoom_out: bool = False  # It starts at one gate, and its run flies out to the whole machine first.
    controls: tuple[Control, ...] = ()
    play: bool = False

    def make_world(self) -> World:
        return replace(super().make_world(), program=self.program, given=self.given)

    def validate_fields(self) -> None:
        with within("board.program"):
            assemble(self.program)
        if self.dive and self.zoom_out:
            raise LifeError(
                "a run cannot both dive and zoom out", "remove one of them", place="board.zoom_out"
            )
        if any(run.ending == "wants input" for run in self.world.runs()) and self.given != ((),):
            raise LifeError("a run has too few numbers for the program’s INP", place="board.given")


class LifeInLifeScene(Scene):
    SHOW = "life-in-life"
