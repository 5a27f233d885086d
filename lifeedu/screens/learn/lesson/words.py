"""The glossary, over a lesson or the map."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lifeedu.school.course import glossary
from lifeedu.school.course.glossary import Term
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.learn.map.thumbnails import draw_thumbnail
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING, Style
from lifeedu.ui.widgets import write

_MEANING = Style(28)
_PICTURE = 104  # Its side.
_GAP = 20
_SCROLL_STEP = 90
_UP = Action("scroll-up", "Up", "", "Scroll up", ("up",))
_DOWN = Action("scroll-down", "Down", "", "Scroll down", ("down",))


class Words(Dialog):
    def __init__(self, shell: Shell, in_this_step: Sequence[Term] = ()) -> None:
        self._shell = shell
        self._in_this_step = in_this_step
        self._search = Field("words/search", label="Find a word", hint="Find a word", takes_focus=True)
        self._scroller = Scroller("words/list")
        self._searched_for = ""

    def commands(self) -> Commands:
        """Give the keys that scroll and close it. A clicker has no Esc, so its buttons close it too."""
        close = partial(self._shell.show_dialog, None)
        return {
            **dict.fromkeys((actions.WORDS, actions.NEXT, actions.PREVIOUS), close),
            _UP: partial(self._scroll, -_SCROLL_STEP),
            _DOWN: partial(self._scroll, _SCROLL_STEP),
        }

    def draw(self, ui: Ui, area: Area) -> None:
        space = dialog_frame(self._shell, "Words", 1100, 960)
        self._search.draw(ui, space.top(ROW, gap=16))
        if self._search.text != self._searched_for:
            self._searched_for = self._search.text
            self._scroller.offset = 0
        with self._scroller.column(ui, space.rest) as column:
            for heading, terms in self._sections().items():
                write(ui, column, heading, CONTROL.bold, ui.theme.muted, gap=12)
                for term in terms:
                    self._entry(ui, column, term)

    def _sections(self) -> dict[str, Sequence[Term]]:
        if self._searched_for.strip():
            found = glossary.search(self._searched_for, glossary.terms())
            return {"Found" if found else "No word here matches that.": found}
        if self._in_this_step:
            return {"In this step": self._in_this_step, "All words": glossary.terms()}
        return {"All words": glossary.terms()}

    def _entry(self, ui: Ui, column: Space, term: Term) -> None:
        canvas = ui.canvas
        width = column.rest.width - _PICTURE - _GAP
        name, meaning = ui.for_reading(SUBHEADING), ui.for_reading(_MEANING)
        height = name.line + canvas.height_of(term.meaning, meaning, width)
        row = Space(column.top(max(height, _PICTURE) if term.picture else height, _GAP), _GAP)
        if not row.rest.meets(canvas.visible):
            return
        picture = Space(row.right(_PICTURE)).top(_PICTURE)
        if term.picture:
            draw_thumbnail(ui, picture, term.picture, replace(self._shell.look, palette="plain"))
        canvas.text(term.name, row.top(name.line, gap=0), name, ui.theme.accent)
        canvas.paragraph(term.meaning, row.rest, meaning, ui.theme.text)

    def _scroll(self, distance: float) -> None:
        self._scroller.offset += distance
