"""The wall: a page of tiles, on which the teacher looks at pieces, and picks or hides them."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from lifeedu.core.words import counted
from lifeedu.school.classroom.activities.gallery import ClassGallery, Piece
from lifeedu.school.course.lesson import Step
from lifeedu.screens.classroom.activities.gallery.easel import Easel, tiles_in
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands, action_button
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.picker import pick_one
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CARD_RADIUS, CONTROL, ROW, SMALL, series_colour
from lifeedu.ui.widgets import Kind, button, card

TURN = Action("gallery/turn", "Turn over", "eye", "Turn the tiles face up, or face down", ("t",))
EARLIER = Action("gallery/earlier", "Earlier tiles", "left", "The page before", ("left",))
LATER = Action("gallery/later", "More tiles", "right", "The next page", ("right",))
CLEAR = Action("gallery/clear", "Clear the picks", "close", "Pick afresh")
MAKING_TIME = Action(
    "gallery/making",
    "Making time",
    "unlock",
    "Let pupils leave the lesson to make things, or bring them back",
)
EVERYTHING, SENT_IN, PICKED, HIDDEN = "Everything", "Sent in", "Picked", "Hidden"

Filter = str | Step

_HOW_TO_SEND = "To send your work, press Share, then Send to the class."
_HELD = "Pupils can send more once you press Making time."
_LEAST_TILE = 260, 200
_MOST_ACROSS, _MOST_DOWN = 5, 3
_FEWEST_PLACES = 4  # So that the first pieces to arrive do not move for the next.
_TILE_SHAPE = 1.2
_GAP = 12
_FILTER_WIDTH = 400
_TURN_WIDTH = 260  # Room is kept for its longest label, so that it stays put.
_CAPTION = 44
_BADGE = 18  # Its radius.


class Wall:
    """The tiles, and the controls round them.

    The class may be watching, so a tile lies face down until the teacher turns it over or has picked it.
    Turning shows only what is there by then: whatever arrives later lies face down too.
    """

    def __init__(
        self, shell: Shell, gallery: ClassGallery, easel: Easel, project: Callable[[], None]
    ) -> None:
        self._shell = shell
        self._gallery = gallery
        self._easel = easel
        self._project = project
        self.filter: Filter = EVERYTHING
        self.page = 0
        self._a_page = _MOST_ACROSS * _MOST_DOWN  # How many tiles a page holds.
        self._turned: set[Piece] = set()
        self._listed_for: object = None
        self._listed: list[Piece] = []
        self._filters: dict[Filter, str] = {}
        self._picks: dict[Piece, int] = {}  # Each with its number.

    def cover(self) -> None:
        self._turned.clear()

    def commands(self) -> Commands:
        self._list()
        can_turn = any(piece not in self._picks for piece in self._listed)
        return {
            actions.NEXT: self._project if self._picks else None,
            TURN: (self._turn_up if self._face_down else self.cover) if can_turn else None,
            EARLIER: partial(self._leaf, -1) if self.page else None,
            LATER: partial(self._leaf, +1) if self.page < self._pages - 1 else None,
            CLEAR: self._gallery.clear_picks if self._picks else None,
        }

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=_GAP)
        top, bottom = Space(space.top(ROW)), Space(space.bottom(ROW))
        room = space.rest
        across = max(min(int(room.width // _LEAST_TILE[0]), _MOST_ACROSS), 1)
        self._a_page = across * max(min(int(room.height // _LEAST_TILE[1]), _MOST_DOWN), 1)
        commands = self.commands()
        self._draw_top(ui, top, commands)
        places = min(max(len(self._listed), _FEWEST_PLACES), self._a_page)
        shown = self._listed[self.page * self._a_page :]
        for piece, tile in zip(shown, tiles_in(room, places, _TILE_SHAPE, _GAP), strict=False):
            self._draw_tile(ui, piece, tile)
        if not shown:
            ui.canvas.text("There is nothing here.", room, CONTROL, ui.theme.muted, "centre")
        self._draw_bottom(ui, bottom, commands)

    @property
    def _pages(self) -> int:
        return max(-(-len(self._listed) // self._a_page), 1)

    @property
    def _face_down(self) -> list[Piece]:
        return [piece for piece in self._listed if not self._is_face_up(piece)]

    def _is_face_up(self, piece: Piece) -> bool:
        return piece in self._turned or piece in self._picks

    def _list(self) -> None:
        gallery = self._gallery
        if self._listed_for != (gallery.revision, self.filter):
            self._listed_for = gallery.revision, self.filter
            self._picks = {piece: number for number, piece in enumerate(gallery.picks, 1)}
            counts: Counter[Filter] = Counter({EVERYTHING: len(gallery.pieces), SENT_IN: 0})
            counts.update(piece.step or SENT_IN for piece in gallery.pieces)
            counts.update({self.filter: 0, PICKED: len(gallery.picks), HIDDEN: len(gallery.hidden)})
            self._filters = {
                each: f"{each.title if isinstance(each, Step) else each} ({count:,})"
                for each, count in counts.items()
            }
            lists: dict[Filter, list[Piece]] = {
                EVERYTHING: gallery.pieces,
                PICKED: gallery.picks,
                HIDDEN: gallery.hidden,
            }
            others = [piece for piece in gallery.pieces if (piece.step or SENT_IN) == self.filter]
            self._listed = lists.get(self.filter, others)
        self.page = min(self.page, self._pages - 1)

    def _draw_top(self, ui: Ui, row: Space, commands: Commands) -> None:
        label = f"Project {counted(len(self._picks), 'pick')}" if self._picks else "Project"
        project, tip = commands[actions.NEXT], "Show your picks, large  (Page Down)"
        button(ui, row.right, label, project, icon="projector", kind="primary", tip=tip, id="gallery/project")
        if self._picks:
            action_button(ui, row.right, CLEAR, commands)
        if (gallery := self._gallery).is_making_time or gallery.needs_making_time:
            kind: Kind = "chosen" if gallery.is_making_time else "plain"
            making, toggle = MAKING_TIME, gallery.toggle_making_time
            button(
                ui, row.right, making.label, toggle, icon=making.icon, kind=kind, tip=making.tip, id=making.id
            )
        place = row.left(min(_FILTER_WIDTH, row.rest.width - _TURN_WIDTH))
        pick_one(
            self._shell, place, "Which pieces?", self._filters, self.filter, self._show, "gallery/filter"
        )
        hidden = len(self._face_down)
        label, icon = (f"Turn over {hidden:,}", "eye") if hidden else ("Face down", "eye-shut")
        button(ui, row.left, label, commands[TURN], icon=icon, tip=TURN.tip, id=TURN.id, once=True)

    def _draw_bottom(self, ui: Ui, row: Space, commands: Commands) -> None:
        if self._pages > 1:
            later = row.right(ROW)
            words = f"{self.page + 1} of {self._pages}"
            place = row.right(ui.canvas.width_of(words, CONTROL) + 2 * _GAP)
            action_button(ui, row.right(ROW), EARLIER, commands)
            ui.canvas.text(words, place, CONTROL, ui.theme.text, "centre")
            action_button(ui, later, LATER, commands)
        if self.filter == HIDDEN:
            words = "These stay off the wall until you put them back."
        elif self._turned:
            words = "Click a tile to pick it. Unless the projector is frozen, the class sees these too."
        else:
            words = "Teacher: to look first, freeze the projector with its remote, and turn the tiles over."
        above, below = row.rest.rows(2, gap=0)
        sending = _HELD if self._gallery.needs_making_time else _HOW_TO_SEND
        clicker = "Page Down projects your picks." if self._picks else "To project, pick a tile first."
        ui.canvas.text(f"{sending} {clicker}", above, SMALL.bold, ui.theme.text, may_cut=True)
        ui.canvas.text(words, below, SMALL, ui.theme.second if self._turned else ui.theme.muted, may_cut=True)

    def _draw_tile(self, ui: Ui, piece: Piece, area: Area) -> None:
        number = self._picks.get(piece)
        is_face_up, is_hidden = self._is_face_up(piece), self.filter == HIDDEN
        display = self._easel.display_of(piece) if is_face_up else None
        title = piece.step.title if piece.step else display.title if display else SENT_IN
        if not is_face_up:
            verb, press = "Turn over", partial(self._turned.add, piece)
        elif is_hidden:
            verb, press = "Turn face down", partial(self._turned.discard, piece)
        else:
            verb, press = "Unpick" if number else "Pick", partial(self._pick, piece, not number)
        inside = card(ui, area, f"piece/{piece.id}", press, bool(number), 8, label=f"{verb}: {title}")
        caption = Space(inside.bottom(_CAPTION, gap=4))
        if is_face_up:
            controls = len(ui.controls)
            self._easel.draw(ui, piece, inside.rest)
            del ui.controls[controls:]  # A click anywhere on the picture picks it.
        else:
            _draw_back(ui, inside.rest, piece)
        if number:
            badge = caption.left(2 * _BADGE, gap=2).centre
            ui.canvas.dot(badge, _BADGE, ui.theme.accent)
            ui.canvas.text(
                str(number), Area(*badge, 0, 0).inset(-_BADGE), SMALL.bold, ui.theme.on_accent, "centre"
            )
        if is_face_up or is_hidden:
            name, icon = ("Put back", "undo") if is_hidden else ("Hide", "eye-shut")
            hide, id = partial(self._hide, piece, not is_hidden), f"hide/{piece.id}"
            button(
                ui, caption.right(ROW, gap=0), "", hide, icon=icon, kind="quiet", tip=name, name=name, id=id
            )
        place, note = caption.rest.inset(6, 0), display.note if display else ""
        if note and isinstance(self.filter, Step):
            title = note
        elif note and ui.canvas.width_of(f"{title} · {note}", SMALL.bold) <= place.width:
            title = f"{title} · {note}"
        ui.canvas.text(title, place, SMALL.bold, ui.theme.text, may_cut=True)

    def _show(self, filter: Filter) -> None:
        self.filter = filter
        self.page = 0

    def _leaf(self, pages: int) -> None:
        self.page += pages

    def _turn_up(self) -> None:
        self._turned.update(self._listed)

    def _pick(self, piece: Piece, is_picked: bool) -> None:
        self._turned.add(piece)
        self._gallery.set_picked(piece, is_picked)

    def _hide(self, piece: Piece, is_hidden: bool) -> None:
        self._turned.discard(piece)
        self._gallery.set_hidden(piece, is_hidden)


def _draw_back(ui: Ui, area: Area, piece: Piece) -> None:
    """Draw the back of a tile, whose colour is by chance, and says nothing of the piece."""
    colour = series_colour(ui.theme, int(piece.id, 16))
    ui.canvas.box(area, ui.theme.control)
    ui.canvas.outline(area.inset(10), colour, 2, CARD_RADIUS / 2)
    ui.canvas.icon("glider", area, colour, min(area.width, area.height) * 0.45)
