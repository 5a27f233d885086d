"""Share, for a pupil in a live class: it sends the work on screen to the gallery, or takes some back."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from lifeedu.core.errors import LifeError, sentence
from lifeedu.school.classroom.activities import sending
from lifeedu.school.classroom.activities.sending import HOOKS, Sent, SentChart
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.screens.frame.dialog import Dialog, dialog_frame
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.panels.bench import ExperimentBench
from lifeedu.storage import links
from lifeedu.storage.shared_work import SharedWork, TooLargeForLinkError
from lifeedu.ui.area import GAP, Area, Space
from lifeedu.ui.events import Command
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, Colour
from lifeedu.ui.widgets import button, write

_WIDTH, _HEIGHT = 760, 440  # With nothing sent.
_UPRIGHT_HEIGHT = 500
_SEND_HEIGHT = 72
_PROMISE = "Your teacher may show it to everyone, with your name."


class SendingToClass(Dialog):
    """Offers to send the work on screen, says whether it has arrived, and lists what has been sent."""

    def __init__(
        self,
        shell: Shell,
        membership: Membership,
        work: ExperimentBench | Callable[[], SharedWork],
        show_link: Command,
    ) -> None:
        self._shell = shell
        self._membership = membership
        self._show_link = None if isinstance(work, ExperimentBench) else show_link
        self._work: Sent | None = None
        self._why_not = ""
        try:
            if isinstance(work, ExperimentBench):
                self._work = Sent(chart=SentChart.of(work.shown, work.measure))
            else:
                self._work = Sent(link=links.fragment_of(work()))
        except TooLargeForLinkError:
            self._why_not = "This is too large to send. Try a smaller part of it."
        except LifeError as error:
            self._why_not = sentence(error)
        self._has_taken_back = False
        self._scroller = Scroller("sending")
        self._labels: dict[str, str] = {}  # Of what has been sent, by its hook.
        self._is_sent = False
        self.catch_up()

    def catch_up(self) -> None:
        self._labels = {}
        self._is_sent = False
        for hook, (entry, sent) in sending.sent_by(self._membership).items():
            self._is_sent |= sent == self._work
            when = f", at {datetime.fromtimestamp(entry.time):%H:%M}" if 0 < entry.time < 2**32 else ""
            self._labels[hook] = f"{sent.noun}: this one" if sent == self._work else sent.noun + when

    def draw(self, ui: Ui, area: Area) -> None:
        height = (_UPRIGHT_HEIGHT if ui.is_upright else _HEIGHT) + len(self._labels) * (ROW + GAP)
        frame = dialog_frame(self._shell, "Share", _WIDTH, height)
        if self._show_link:
            row = Space(frame.bottom(ROW))
            button(ui, row.left, "Share as a link…", self._show_link, icon="share", id="as-a-link")
        with self._scroller.column(ui, frame.rest) as column:
            can_send = self._work and not self._is_sent and len(self._labels) < len(HOOKS) and self._is_in
            label, icon = ("Sent", "tick") if self._is_sent else ("Send to the class", "projector")
            send = self._send if can_send else None
            place = column.top(_SEND_HEIGHT, gap=12)
            button(ui, place, label, send, icon=icon, kind="primary", id="send-to-class")
            words, colour = self._news(ui)
            write(ui, column, words, CONTROL.bold, colour, gap=4)
            ui.announce(words)
            write(ui, column, _PROMISE, SMALL, ui.theme.muted, gap=16)
            for hook, words in self._labels.items():
                row = Space(column.top(ROW))
                take_back = partial(self._take_back, hook) if self._is_in else None
                button(ui, row.right, "Take back", take_back, icon="undo", id=f"take-back/{hook}", once=True)
                ui.canvas.text(words, row.rest, CONTROL, ui.theme.text, may_cut=True)

    @property
    def _is_in(self) -> bool:
        return self._membership.attendance is not Attendance.OUT

    def _news(self, ui: Ui) -> tuple[str, Colour]:
        membership, theme = self._membership, ui.theme
        if not self._is_in:
            return "You are no longer in the class.", theme.second
        if (self._is_sent or self._has_taken_back) and not membership.is_all_sent:
            is_cut_off = membership.attendance is not Attendance.IN
            return "Waiting for the connection to come back…" if is_cut_off else "On its way…", theme.second
        if self._has_taken_back:
            return "It is out of the gallery.", theme.good
        if self._is_sent:
            return "It has arrived in the class’s gallery.", theme.good
        if self._why_not:
            return self._why_not, theme.bad
        if len(self._labels) == len(HOOKS):
            return f"You have sent {len(HOOKS)} things. Take one back first.", theme.second
        return "It goes into the class’s gallery, as it is now.", theme.text

    def _send(self) -> None:
        if self._work:
            sending.send(self._membership, self._work)
        self._has_taken_back = False
        self.catch_up()

    def _take_back(self, hook: str) -> None:
        sending.take_back(self._membership, hook)
        self._has_taken_back = True
        self.catch_up()
