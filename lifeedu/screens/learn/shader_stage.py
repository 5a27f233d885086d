"""The real text of the `gpu-rgba` shader, with the texture that it reads and the one that it writes."""

import re
from functools import cache

from lifeedu.core.box import Box
from lifeedu.core.files import bundled
from lifeedu.course.world import World, cells_in
from lifeedu.screens.learn.answering import on_lesson_board
from lifeedu.screens.learn.marks import Marks
from lifeedu.screens.learn.paired_stages import PairedStage
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import Style, series_colour
from lifeedu.ui.type import Span
from lifeedu.ui.widgets import panel

# Each sign is a token of its own, or the font would join <= into one.
_TOKENS = re.compile(r"(//.*)|\b(if|else|for|return|void|int|bool|ivec2)\b|\b([A-Z]{2,}|\d+)\b|\w+| +|.")


@cache
def shader_lines() -> list[str]:
    text = (bundled("shaders") / "rgba_step.frag").read_text("utf-8")
    return [line for line in text[text.index("void main()") :].splitlines() if line]


class ShaderStage(PairedStage):
    def engine_name(self) -> str:
        return "gpu-rgba" if self.shell.engines.exists("gpu-rgba") else "numpy"

    def draw_boards(self, ui: Ui, area: Area) -> None:
        attempt, space, lines = self.attempt, Space(area, gap=8), shader_lines()
        is_wide = area.width > 1.8 * area.height
        code = (
            space.right(area.width * 0.56)
            if is_wide
            else space.bottom(min(area.height * 0.6, len(lines) * 32))
        )
        read, written = ("AB", "BA")[self.board.generation % 2]
        first, second = self.halves(ui, space.rest, (f"board: reads {read}", f"next: writes {written}"))
        now = World.of(self.board.pattern())
        self.show_on_other(frozenset() if attempt.is_open else now.after(1).alive)
        with self.showing(ui, first, None) as marks:
            pointed = self.view.pointed and on_lesson_board(attempt, self.view.pointed)
            pixel = (
                pointed if pointed and now.box.has(*pointed) else min(attempt.scene.highlight, default=None)
            )
            for number, cell in enumerate(cells_in(Box(*pixel, 1, 1).grown(1)) if pixel else (), 1):
                place = marks.area(Box(*cell, 1, 1))
                ui.canvas.dot(place.centre, min(place.width * 0.3, 18), ui.theme.second)
                ui.canvas.text(str(number), place, Style(20, "bold"), ui.theme.panel, "centre")
        with self.other.showing(ui, second, self.look(ui), explains=False):
            if pixel:
                Marks(ui, self.other, now).outline(Box(*pixel, 1, 1), ui.theme.second, 5)
        self._code(ui, panel(ui, code, padding=10).rest, lines)

    def _code(self, ui: Ui, area: Area, lines: list[str]) -> None:
        size = min(26, area.width / (max(map(len, lines)) + 1) / 0.62, area.height / len(lines) / 1.2)
        style, theme = Style(int(size), "mono"), ui.theme
        inks = (theme.muted, theme.accent, series_colour(theme, 0))
        for line, row in zip(lines, area.rows(len(lines), 0), strict=True):
            if any(words in line for words in self.attempt.scene.code):
                ui.canvas.box(row.inset(-4, 0), theme.accent_wash, 4)
            spans = (
                Span(token[0], None, inks[token.lastindex - 1] if token.lastindex else None)
                for token in _TOKENS.finditer(line)
            )
            ui.canvas.spans(tuple(spans), row, style, theme.text)
