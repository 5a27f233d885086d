"""A pupil's screen for a live class. It looks after their membership, from joining to leaving."""

from collections.abc import Callable

from lifeedu.core.errors import sentence
from lifeedu.school.authoring.drafting import Shown
from lifeedu.school.classroom.protocol.agenda import Pacing, Spot
from lifeedu.school.classroom.protocol.messages import Reason, Refusal
from lifeedu.school.classroom.pupil import tickets
from lifeedu.school.classroom.pupil.membership import Attendance, Membership
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.screens.classroom.pupil.form import JoiningForm, ticket_back_in
from lifeedu.screens.classroom.pupil.guide import Guide
from lifeedu.screens.classroom.pupil.leaving import Departure
from lifeedu.screens.classroom.pupil.naming import known_pupil
from lifeedu.screens.classroom.pupil.pages import Lobby, LookUp
from lifeedu.screens.classroom.pupil.silence import Silence
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.class_button import can_join
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.frame.unsaved import ClosingUnsaved
from lifeedu.screens.learn.lesson.player import LessonPlayer
from lifeedu.screens.learn.map.course_map import CourseMap
from lifeedu.screens.learn.map.route import Route
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.pupils import Pupil, Stay, Ticket
from lifeedu.ui.area import Area
from lifeedu.ui.frame import Ui

_WORTH_A_RELOAD = Reason.OTHER_VERSION, Reason.TAKEN_OVER


class Attending(Screen):
    """A pupil's screen. It shows the joining form, then the lobby or an activity's page, and then a farewell.

    `follow` is called in every frame, on any screen. `step_in_view` gives the step or level that is showing.
    """

    def __init__(
        self,
        shell: Shell,
        route: Route,
        course_map: CourseMap,
        player: LessonPlayer,
        step_in_view: Callable[[], tuple[Lesson, Step] | None],
    ) -> None:
        self._shell = shell
        self._route = route
        self._map = course_map
        self._player = player
        self._step_in_view = step_in_view
        self.form = JoiningForm(shell, self._join, self._cancel)
        self.linked_code = ""  # From the page's address, until it has been used.
        self._pupil: Pupil | None = None  # Whose membership it is.
        self._tried: tuple[Pupil, Stay | None] | None = None  # The last stay that was looked at.
        self._guide: Guide | None = None  # From when they have a seat.
        self._lobby: Screen = self.form
        self._departure: Departure | None = None
        self._look_up = LookUp(shell, self._leave)
        self._focus: str | None = None  # From before the pause.
        self._silence = Silence()

    @property
    def page(self) -> Screen | None:
        """The page of the class's activity, if it has one."""
        return self._guide.page if self._guide else None

    @property
    def is_holding(self) -> bool:
        """Whether the class keeps the pupil from going where they like."""
        return self._shell.curtain is not None or (self._guide is not None and self._guide.is_holding)

    def open_link(self, code: str) -> None:
        """Start from the code in the page's address."""
        if not self._shell.membership:
            self.linked_code = code
            self.form.take_code(code)
        self._shell.go(Place.JOIN)

    def follow(self) -> bool:
        """Give the class its turn. Return whether anything has changed."""
        shell = self._shell
        has_changed = self._departure is not None and self._departure.tick()
        if shell.membership and (shell.room or shell.membership.journal is not shell.store.journal):
            self._part(shell.membership, None)
            why = "You are teaching a class" if shell.room else "Someone else is working now"
            shell.say(f"{why}, so this device has left the class.")
            has_changed = True
        if not shell.membership:
            has_changed |= self._go_back_in()
        return (shell.membership is not None and self._attend(shell.membership)) or has_changed

    @property
    def has_top_bar(self) -> bool:
        return self._shown.has_top_bar

    @property
    def least_height(self) -> float:
        return self._shown.least_height

    @property
    def gestures(self) -> tuple[tuple[str, str], ...]:
        return self._shown.gestures

    def commands(self) -> Commands:
        return {**self._shown.commands(), **({actions.MY_CLASS: self._toggle_lobby} if self.page else {})}

    def tick(self, seconds: float) -> bool:
        return self._shown.tick(seconds)

    def draw(self, ui: Ui, area: Area) -> None:
        self._shown.draw(ui, area)

    def autosaves(self) -> list[Autosave]:
        return self.page.autosaves() if self.page else []

    def catch_up(self) -> None:
        if self.page:
            self.page.catch_up()

    def shown_work(self) -> Shown:
        return self._shown.shown_work()

    def close(self) -> None:
        """Hang up, and keep the ticket in use, so that the next start leads back in."""
        if self._guide:
            self._guide.close()
        if self._departure:
            self._departure.close()
        if self._shell.membership:
            self._shell.membership.leave()

    @property
    def _shown(self) -> Screen:
        if guide := self._guide:
            return guide.page if guide.page and not guide.shows_lobby else self._lobby
        return (self._departure and self._departure.farewell) or self.form

    def _toggle_lobby(self) -> None:
        if self._guide:
            self._guide.shows_lobby = not self._guide.shows_lobby

    # Coming in.

    def _go_back_in(self) -> bool:
        """Join the class that the pupil has not left, once it is known who they are. It is tried once."""
        pupil = known_pupil(self._shell)
        if pupil is None or (pupil, pupil.desk.stay) == self._tried or self._shell.room or not can_join():
            return False
        self._tried = pupil, pupil.desk.stay
        if tickets.ticket_in_use(pupil) is None:
            pupil.change_desk(stay=None)
        elif (ticket := ticket_back_in(pupil)) and self.linked_code in ("", ticket.code):
            self.form.show(ticket)
            self._join(ticket)
            self._silence = Silence(is_back=True)
        return True

    def _join(self, ticket: Ticket) -> None:
        shell = self._shell
        if self._departure:
            self._departure.close()
        self._departure = None
        self._pupil = pupil = known_pupil(shell)
        self._tried = (pupil, pupil.desk.stay) if pupil else None
        self._silence = Silence()
        shell.membership = Membership(ticket, shell.store.journal)

    def _take_seat(self, membership: Membership) -> Guide:
        guide = Guide(self._shell, membership, self._route, self._map, self._player, self._silence.is_back)
        self._lobby = Lobby(self._shell, membership, guide, self._map, self._ask_to_leave)
        membership.on_last_call = self._shell.save_typing
        self.linked_code = ""
        self.form.naming.newcomer = None
        return guide

    # In the class.

    def _attend(self, membership: Membership) -> bool:
        shell = self._shell
        has_changed = membership.tick()
        shell.store.has_news |= membership.has_news
        membership.has_news = False
        while membership.troubles and not shell.curtain:
            shell.say(sentence(membership.troubles.pop(0)), is_error=True)
            has_changed = True
        self._silence.measure(membership)
        if membership.attendance is Attendance.OUT or self._silence.is_too_long:
            self._be_out(membership)
            return True
        has_changed |= shell.has_lost_class != self._silence.is_worth_telling
        shell.has_lost_class = self._silence.is_worth_telling
        if membership.seated:
            self._guide = self._guide or self._take_seat(membership)
            is_paused = membership.agenda.pacing is Pacing.PAUSE
            has_changed |= self._draw_curtain(is_paused and not isinstance(shell.dialog, ClosingUnsaved))
            has_changed |= self._guide.tick()
            membership.look_at(self._spot(membership), shell.is_in_view)
        return has_changed

    def _draw_curtain(self, is_wanted: bool) -> bool:
        shell = self._shell
        if is_wanted == (shell.curtain is not None):
            return False
        if is_wanted:
            shell.ui.release(None, None)
            shell.save_typing()
            self._focus = shell.ui.focus
        else:
            shell.ui.move_focus(self._focus)
        shell.curtain = self._look_up if is_wanted else None
        return True

    def _spot(self, membership: Membership) -> Spot | None:
        """Find the step that is showing. One that the class has not set is none of the teacher's business."""
        if in_view := self._step_in_view():
            lesson, step = in_view
            steps = (one.id for each in membership.lessons if each.id == lesson.id for one in each.steps)
            return Spot(lesson=lesson.id, step=step.id) if step.id in steps else None
        return None

    # Going out.

    def _be_out(self, membership: Membership) -> None:
        """Say why the hub has refused the pupil, or that it has been silent for too long."""
        refusal = membership.refusal
        if self._silence.is_back and refusal and refusal.reason is Reason.WRONG_CODE:
            refusal = Refusal(reason=Reason.ENDED)
        self._part(membership, refusal)
        if refusal and refusal.reason is Reason.ENDED:
            self.form.forget_code()
        if membership.seated and self._departure:
            self._departure.explain(refusal)
            return
        if refusal:
            self.form.show_refusal(refusal)
        else:
            self.form.show_silence(membership.ticket.address)
        if self._shell.showing is not Place.JOIN:
            self._shell.say(f"{self.form.trouble} Your work is still on this device.")

    def _ask_to_leave(self) -> None:
        words = "Your work stays on this device. To come back, you need the class’s code."
        self._shell.show_dialog(Confirm(self._shell, "Leave the class?", words, "Leave", self._leave))

    def _leave(self) -> None:
        if membership := self._shell.membership:
            self._part(membership, None)
        if self._departure:
            self._departure.show("You have left the class")

    def _cancel(self) -> None:
        if membership := self._shell.membership:
            self._part(membership, None)

    def _part(self, membership: Membership, refusal: Refusal | None) -> None:
        shell = self._shell
        shell.save_typing()
        membership.say_goodbye()
        self._draw_curtain(False)
        if self._guide:
            self._guide.close()
        self._guide = shell.membership = None
        shell.last_membership = membership
        shell.has_lost_class = False
        if self._pupil and not (refusal and refusal.reason in _WORTH_A_RELOAD):
            tickets.put_away(self._pupil, membership.ticket)
        self._departure = Departure(shell, membership, self._map)
