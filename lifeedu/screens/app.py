"""The main loop. Each frame handles input, lets time pass, and draws if something has changed."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter

from lifeedu import system
from lifeedu.core.arrays import Pixels
from lifeedu.core.errors import GraphicsLost, LifeError, sentence
from lifeedu.labs.coding.language import language_of
from lifeedu.life.engines.table import AUTO
from lifeedu.life.formats.writing import text_format
from lifeedu.screens.address import follow
from lifeedu.screens.directory import Screens
from lifeedu.screens.frame import actions, chrome
from lifeedu.screens.frame.app_commands import app_commands, layout_scale
from lifeedu.screens.frame.asking import ask_for, hand_over_downloads
from lifeedu.screens.frame.class_button import LOST, draw_lost_line, offer_to_carry_on
from lifeedu.screens.frame.crash_recovery import recover
from lifeedu.screens.frame.overflow import Overflow
from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.pointer import route_pointer
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.unsaved import NO_FOLDER, ClosingUnsaved, draw_strip
from lifeedu.screens.frame.who import ask_who_if_due, once_it_is_known_who
from lifeedu.screens.learn.map.course_map import FOR_LEARNING
from lifeedu.screens.sharing.dialog import Sharing
from lifeedu.storage.links import find_fragment
from lifeedu.storage.pupils import Pupil
from lifeedu.system import events
from lifeedu.system.events import Event, Key
from lifeedu.system.interface import SMALLEST_WINDOW, Window
from lifeedu.ui.area import Space
from lifeedu.ui.description import describe
from lifeedu.ui.held_key import HeldKey
from lifeedu.ui.theme import DARK, LIGHT, ROW, SMALL

_FRAME_RATE = 60
IDLE_RATE = 20
_IDLE_AFTER = 1.5  # Seconds with nothing to draw.
_MOST_FAILURES = 3
_LONGEST_TICK = 0.25  # After a stall, time does not race to catch up.
_TINY_SCALE = 0.6
_BLACK = 0, 0, 0
# The events that can change which controls there are.
_ACTS = (
    events.PointerPressed,
    events.PointerReleased,
    Key,
    events.Typed,
    events.Edited,
    events.Activated,
    events.FileChosen,
    events.FileDropped,
    events.TextDropped,
    events.Address,
    events.Dismissed,
)


class App:
    """The running app: it joins a window to the shell and the screens, and drives them a frame at a time.

    A key goes first to the controls, and then to the commands of the app and of the dialog or screen. A
    `LifeError` becomes a message. After any other error the app tries to save the work and goes back to the
    first screen; it gives up only after three in a row. It asks before closing if the store cannot save.
    """

    def __init__(self, window: Window, engine: str = AUTO, home: Path | None = None) -> None:
        self.shell: Shell = Shell(
            window,
            screen_at=lambda place: self.screens.at(place),
            ask=lambda request: ask_for(self.shell, request),
            engine=engine,
            home=home,
        )
        self.screens = Screens(self.shell, self.photograph)
        self._held_key = HeldKey(window.is_last_key_held)
        self._overflow = Overflow()
        self._stale = True
        self._was_shortcut = False
        self._last_drawn = perf_counter()
        self._failures = 0  # Errors since a frame was last drawn.

    def run(self) -> None:
        system.current().loop(self.turn)

    def frame(self, seconds: float) -> bool:
        """Handle the input, let time pass, and draw if need be. Return whether either window was drawn."""
        needs_layout = self._was_shortcut = False
        happened = self.shell.window.events()
        for event in happened:
            if isinstance(event, Key):
                self._held_key.press(event)
        with self.shell.reporting():
            happened += self.screens.presenter.events()
        for event in (*happened, *self._held_key.tick(seconds)):
            if needs_layout:
                self._lay_out()  # The last act may have closed what this event would land on.
            with self.shell.reporting():
                self._handle(event)
            self._stale = True
            needs_layout = isinstance(event, _ACTS)
        with self.shell.reporting():
            self._tick(min(seconds, _LONGEST_TICK))
        self._stale |= ask_who_if_due(self.shell) | self._ask_before_closing()
        has_drawn = self._stale and self.shell.is_in_view
        if has_drawn:
            self._lay_out()
            self.shell.window.present()
        return self.screens.presenter.draw() or has_drawn

    def photograph(self) -> Pixels:
        self._lay_out()
        return self.shell.window.photograph()

    def close(self) -> None:
        self.shell.close()
        self.screens.close()
        self.shell.store.flush()
        self.shell.window.close()

    def close_without_graphics(self) -> None:
        """Save and close after `GraphicsLost`. Whatever still needs the graphics card is passed over."""
        for step in (self.screens.rescue_board, self.screens.save_everything, self.close):
            with suppress(GraphicsLost):
                step()
        self.shell.store.flush()

    def turn(self, seconds: float) -> int | None:
        """Run one frame, and recover from any error. Return the frame rate to go on at, or None to stop."""
        try:
            if self.frame(seconds):
                self._last_drawn = perf_counter()
                self._failures = 0
        except Exception as error:
            message = recover(self.shell, error, self.screens.save_everything)
            self._failures += 1
            self._stale = True
            if self._failures == _MOST_FAILURES:
                raise LifeError(message) from error
            self.shell.say(message, is_error=True)
        if not self.shell.running:
            return None
        return IDLE_RATE if perf_counter() - self._last_drawn > _IDLE_AFTER else _FRAME_RATE

    def _ask_before_closing(self) -> bool:
        """Keep the window open if closing would lose work, unless the user has just been told so."""
        shell = self.shell
        if shell.running or isinstance(shell.dialog, ClosingUnsaved):
            return False
        if shell.room and self.screens.teaching.ask_before_closing():
            return True
        is_saved = self.screens.save_everything()
        if why := self.screens.why_lesson_is_unsaved():
            words = f"{sentence(why)} What you have typed in the lesson will be lost if you close now."
            question = ClosingUnsaved(shell, words, "Save it elsewhere…", self._rescue_lesson)
        elif not is_saved:
            question = ClosingUnsaved(shell, NO_FOLDER, "Hand in…", lambda: self.screens.course_map.hand_in())
        else:
            return False
        shell.running = True
        shell.show_dialog(question)
        return True

    def _rescue_lesson(self) -> None:
        self.shell.show_dialog(None)
        self.shell.go(Place.EDITOR)
        self.screens.editor.save_elsewhere()

    def _tick(self, seconds: float) -> None:
        shell = self.shell
        was_stale = self._stale
        self._stale = True  # If an error cuts this short, its message must be drawn.
        self.screens.autosave(seconds)
        changes = [
            self.screens.follow_the_class(),
            self.screens.keep_the_lesson_in_step(),
            shell.go_on_saving(seconds),
            self.screens.catch_up(),
            shell.notices.tick(seconds),
            shell.projector.tick(seconds),
            not shell.projector.blank and (shell.curtain or shell.dialog or shell.screen).tick(seconds),
            shell.work(seconds),
            hand_over_downloads(shell),
        ]
        self._stale = was_stale or any(changes)

    def _lay_out(self) -> None:
        shell, ui = self.shell, self.shell.ui
        width, height = size = shell.window.size
        theme = DARK if shell.settings.theme == "dark" else LIGHT
        shell.window.underlays.clear()
        # Some window managers take no notice of the smallest size.
        is_tiny = width < SMALLEST_WINDOW[0] / 2 or height < SMALLEST_WINDOW[1] / 2
        scale = _TINY_SCALE if is_tiny else layout_scale(shell)
        ui.enlargement = shell.enlargement
        ui.is_upright, ui.is_sideways = shell.is_upright, shell.is_sideways
        ui.is_resting = shell.projector.is_resting and not (ui.focused or ui.is_pressed or shell.dialog)
        ui.begin(size, scale, theme)
        if shell.projector.blank or is_tiny:
            ui.canvas.box(ui.canvas.area, _BLACK, radius=0)
            if is_tiny:
                ui.canvas.text("Enlarge this window", ui.canvas.area, SMALL, DARK.text, "centre")
            self._stale = False
            return
        if shell.curtain:
            shell.curtain.draw(ui, ui.canvas.area)
        else:
            self._draw_screen()
        ui.end()
        field = ui.text_field
        shell.window.expect_text(ui.canvas.rect(field.area) if field else None)
        shell.window.describe(partial(describe, ui))
        self._stale = ui.stale

    def _draw_screen(self) -> None:
        shell, ui = self.shell, self.shell.ui
        space = Space(ui.canvas.area.inset(16, 12), gap=12)
        cut = space.left if ui.is_sideways else space.top
        bar = cut(ROW) if shell.screen.has_top_bar else None
        ui.land("screen", space.rest._replace(height=0), chrome.name_of_tab(shell) or "Home")
        draw_strip(shell, space)
        if shell.showing in (Place.HOME, Place.LEARN) and (title := self.screens.unended_class()):
            offer_to_carry_on(shell, space, title, lambda: self.screens.teaching.carry_on())
        self._overflow.draw(ui, shell.screen, space.rest)
        if bar:  # Last, so that the Tab key starts in the screen itself.
            (chrome.side_bar if ui.is_sideways else chrome.top_bar)(shell, bar, app_commands(shell))
        if shell.room and shell.showing is not Place.CLASS:
            self.screens.teaching.draw_call(ui)
        if shell.has_lost_class:
            draw_lost_line(ui, LOST, ui.theme.helped)
        if shell.dialog:
            shell.dialog.draw(ui, ui.canvas.area)
        if shell.job:
            chrome.job_card(shell, shell.job)
        shell.notices.draw(ui)
        shell.projector.draw_pointer(ui)

    def _handle(self, event: Event) -> None:
        shell, ui = self.shell, self.shell.ui
        match event:
            case events.Closed():
                shell.quit()
            case events.Visibility(is_shown):
                shell.is_in_view = is_shown
                if not is_shown:  # A browser's tab may never be shown again.
                    self.screens.save_everything()
                elif isinstance(shell.store.worker, Pupil):  # In another, they may have joined a class.
                    shell.store.worker.desk_file.catch_up()
            case events.Edited(text, anchor, caret) if ui.text_field and ui.text_field.buffer:
                ui.text_field.buffer.become(text, anchor, caret)
            case events.FileChosen(request, path):
                request.choose(path)
            case events.Refused(reason):
                raise LifeError(reason)
            case events.Notice(words):
                shell.say(words)
            case events.Composing(text):
                ui.composing = text
            case Key() | events.PointerPressed() if shell.projector.blank:
                shell.projector.toggle_blank()
            case Key() if shell.curtain:
                ui.key(event)
            case events.FileDropped() | events.TextDropped() | events.Dismissed() if shell.curtain:
                pass
            case Key() | events.PointerPressed() | events.WheelTurned() | events.Activated() if (
                shell.showing is Place.DEMO
            ):
                self.screens.demo.hand_over()
            case Key():
                self._key(event)
            case events.Typed(text) if not self._was_shortcut:  # A shortcut may have opened a field.
                ui.type(text)
            case events.FileDropped(path):
                self._open(path)
            case events.Address():
                follow(event, shell, self.screens)
            case events.NotCopied() if isinstance(shell.dialog, Sharing):
                shell.dialog.copying_failed()
            case events.NotCopied():
                raise LifeError(
                    "this browser did not let lifeedu copy, so that can be pasted only in this tab"
                )
            case events.TextDropped(text) if fragment := find_fragment(text):
                self.screens.open_link(fragment)
            case events.Dismissed():
                shell.show_dialog(None)
            case events.TextDropped(text):
                shell.go(Place.EXPLORE)
                self.screens.explore.files.open_text(text)
            case _:
                if isinstance(event, events.PointerMoved | events.PointerPressed):
                    shell.projector.wake()
                route_pointer(ui, event)

    def _open(self, path: Path) -> None:
        shell, screens = self.shell, self.screens
        if path.suffix.lower() in FOR_LEARNING:
            screens.course_map.open_file(path)
        elif language_of(path):
            once_it_is_known_who(shell, partial(self._open_code, path))
        elif shell.showing is Place.COMPUTER and not text_format(path):
            screens.computer.open(path)
        else:
            shell.go(Place.EXPLORE)
            screens.explore.files.open(path)

    def _open_code(self, path: Path) -> None:
        self.screens.code.open(path)
        self.shell.go(Place.CODE)

    def _link_on_clipboard(self) -> str:
        """Give the fragment of a link that was copied, unless opening it would close a half-filled dialog."""
        if self.shell.dialog is None or isinstance(self.shell.dialog, Sharing):
            with suppress(LifeError):
                return find_fragment(system.current().read_clipboard() or "")
        return ""

    def _key(self, key: Key) -> None:
        shell = self.shell
        self._was_shortcut = False
        if actions.NEXT.answers(key) or actions.PREVIOUS.answers(key):
            shell.ui.point(None)  # A mouse that a presenter has put down must not point at things.
        if shell.ui.key(key):
            return
        if actions.PASTE.answers(key) and (fragment := self._link_on_clipboard()):
            self.screens.open_link(fragment)
            return
        if key.chord == "escape" and shell.job:
            shell.cancel_job()
            return
        if key.chord == "escape" and shell.dialog:
            shell.show_dialog(None)
            return
        if key.chord == "escape" and shell.ui.focused:
            shell.ui.move_focus(None)
            return
        for action, command in {**app_commands(shell), **(shell.dialog or shell.screen).commands()}.items():
            if command and action.answers(key):
                self._was_shortcut = True
                command()
                return
        if actions.PASTE.answers(key) and any(control.on_pinch for control in shell.ui.controls):
            shell.say("You cannot paste on this board. To paste a pattern, go to Explore.")
