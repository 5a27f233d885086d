"""One programming puzzle of the workshop: its brief, its editor, its scores and the gliders' run."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lifeedu.core.errors import LifeError
from lifeedu.school.progress.workshop import ProgramStop
from lifeedu.school.tasks.programming import ProgramAnswer, ProgramCase
from lifeedu.school.writing import prose
from lifeedu.screens.circuits.computer.emulator_stage import EmulatorStage
from lifeedu.screens.circuits.computer.source import Source
from lifeedu.screens.circuits.computer.stage import ComputerStage
from lifeedu.screens.circuits.workshop.level_page import HINT
from lifeedu.screens.circuits.workshop.program_scores import draw_examples, draw_scores, praise
from lifeedu.screens.circuits.workshop.show_off_button import offer_to_show_off
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.lost_mark import MarkWarning
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.versions import OTHER_VERSION, swap_versions
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.storage.autosave import Autosave
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, Colour, Style
from lifeedu.ui.widgets import button, panel

TEST_PROGRAM = Action("test", "Test", "tick", "Try the program on every case", ("return",))

_BRIEF, _REPLY = Style(30), Style(26)
_SIDE_SHARE, _UPRIGHT_SIDE_SHARE = 0.27, 0.33
_NARROWEST_SIDE, _WIDEST_SIDE = 380, 520
_BAR_ROOM = 20  # What the bar beside a reply takes from its width.
_RUN_SECONDS = 12  # A long case is hurried, to be over within about this time.


class ProgramPage:
    """The page of one puzzle: its editor, with the brief, the examples and the verdict round it.

    The emulator runs and judges a program at once. Only when it has passed is the glider computer built, to
    run it. Each try, hint and shown solution is recorded in the pupil's progress.
    """

    def __init__(self, shell: Shell, stop: ProgramStop, go_on: Callable[[], object]) -> None:
        self._shell = shell
        self.stop = stop
        self._go_on = go_on
        self._scribe = shell.progress.at(stop.lesson, stop.step)
        self._source = Source(stop.saved_answer(shell.progress).text)
        self.editor = self._source.editor
        self.emulator = EmulatorStage(shell, self._source)
        self._use_case(stop.level.cases[0])
        self.gliders: ComputerStage | None = None
        self._is_reward_due = False  # The gliders' run waits for their machine to be built.
        self._saved = self.editor.text
        self.autosave = Autosave(self._is_unsaved, self._save)
        self._tested = ""  # The program that the verdict is about.
        self._verdict = ""
        self._scores: tuple[int, ...] = ()  # If it passed.
        self._failed_case: ProgramCase | None = None
        self._hint = ""
        self._hints_given = 0
        self._has_shown = False
        self._warning = MarkWarning(shell)
        self._scroller = Scroller("reply")

    @property
    def answer(self) -> ProgramAnswer:
        return ProgramAnswer(text=self.editor.text)

    @property
    def has_passed(self) -> bool:
        """Whether the program that is in the editor has passed its test."""
        return bool(self._scores) and self._tested == self.editor.text

    @property
    def _stage(self) -> ComputerStage | EmulatorStage:
        return self.gliders if self.gliders and self.has_passed else self.emulator

    def commands(self) -> Commands:
        return {
            **self._stage.commands(),
            TEST_PROGRAM: self.test,
            HINT: self._give_hint if self.stop.level.hints else None,
            **({OTHER_VERSION: self._swap_versions} if self._scribe.draft.has_other_version else {}),
        }

    def test(self) -> None:
        """Judge the program on every case. If it passes, the gliders run its first example."""
        self.autosave.save_now()
        puzzle, world, answer = self.stop.level, self.stop.step.scene.world, self.answer
        self._tested, self._hint, self._scores, self._failed_case = answer.text, "", (), None
        self._scroller.offset = 0
        self._verdict = puzzle.objection(answer, world)
        if self._verdict:
            self._source.point_out_mistake(self._shell.ui)
            return
        bests_before = self.stop.bests(self._shell.progress)
        feedback = puzzle.judge(answer, world)
        self._scribe.judged(self._scribe.tried(answer), answer, feedback)
        if not feedback.right and (failure := puzzle.first_failure(answer)):
            self._verdict, self._failed_case = feedback.words, failure[0]
            self._use_case(failure[0])
        else:
            self._scores = puzzle.scores(answer)
            self._verdict = praise(self.stop, self._shell.progress, self._scores, bests_before)
            self._is_reward_due = True
            if self.gliders is None:
                self.gliders = ComputerStage(self._shell, answer.text)
                self.gliders.source, self.gliders.is_alone = self._source, False

    def tick(self, seconds: float) -> bool:
        changed = self._stage.tick(seconds)
        if self._is_reward_due and self.has_passed and self.gliders and self.gliders.session:
            self._is_reward_due = False
            self._run_in_gliders(self.gliders)
            return True
        return changed

    def catch_up(self) -> None:
        """Show another window's changes to the program, unless there are unsaved ones here."""
        if not self._is_unsaved() and self._scribe.draft.catch_up():
            self._show_saved_program()

    def close(self) -> None:
        self.autosave.save_now()
        if self.gliders:
            self.gliders.close()

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        text = self.stop.step.text
        brief = CONTROL if ui.is_handheld else _BRIEF
        heading = space.top(prose_height(ui, text, brief, area.width))
        ui.land("brief", heading)
        write_prose(ui, Space(heading), text, brief)
        width = min(max(area.width * _SIDE_SHARE, _NARROWEST_SIDE), _WIDEST_SIDE)
        side = ui.side(space, width, area.height * _UPRIGHT_SIDE_SHARE)
        self._stage.draw(ui, space.rest)
        self._draw_side(ui, panel(ui, side, padding=16))

    def _draw_side(self, ui: Ui, space: Space) -> None:
        self._draw_buttons(ui, space)
        words, colour = self._reply(ui)
        ui.announce(prose.plain(words))
        style = ui.for_reading(CONTROL if ui.is_handheld else _REPLY)
        with self._scroller.column(ui, space.rest) as column:
            if words:
                reply = Space(column.top(prose_height(ui, words, style, column.rest.width - _BAR_ROOM)))
                ui.canvas.box(reply.left(6, gap=_BAR_ROOM - 6), colour, 3)
                write_prose(ui, reply, words, style)
            if self._failed_case and not self._hint:
                run = partial(self._run_case, self._failed_case)
                button(ui, column.top(ROW), "Run this case", run, icon="play", id="run-case")
            if not self.has_passed:
                draw_examples(ui, column, self.stop.level)
            draw_scores(ui, column, self.stop, self._shell.progress)

    def _draw_buttons(self, ui: Ui, space: Space) -> None:
        lead = space.bottom(ROW)
        if self.has_passed:
            lead = offer_to_show_off(self._shell, space, lead, self.stop, self.answer)
            button(ui, lead, "Next level", self._go_on, icon="right", kind="primary", id="Next", once=True)
            return
        if ui.is_upright:
            hint, show, lead = lead.columns(3)
        else:
            hint, show = space.bottom(ROW, gap=12).columns(2)
        is_due = self._hints_given >= len(self.stop.level.hints)
        tip = "Put a solution in the editor" if is_due else "Try the hints first"
        button(ui, hint, "Hint", self.commands()[HINT], tip=HINT.tip, id="Hint", once=True)
        button(ui, show, "Show me", self._show if is_due else None, tip=tip, id="show-me", once=True)
        button(ui, lead, "Test", self.test, kind="primary", id="Test")

    def _reply(self, ui: Ui) -> tuple[str, Colour]:
        """Choose what to say. A failure stays in view while it is being mended, but praise does not."""
        if self._hint:
            return self._hint, ui.theme.second
        if self._scores:
            return self._verdict if self.has_passed else "", ui.theme.good
        if self._tested == self.editor.text:
            return self._verdict, ui.theme.bad
        return f"**The last test:** {self._verdict}" if self._failed_case else "", ui.theme.line

    def _use_case(self, case: ProgramCase) -> None:
        self.emulator.use_case(case.given, case.output)

    def _run_case(self, case: ProgramCase) -> None:
        self._use_case(case)
        if self.emulator.restart():
            self.emulator.run.run()

    def _run_in_gliders(self, stage: ComputerStage) -> None:
        """Run the first example."""
        session, given = stage.session, self.stop.level.cases[0].given
        if session and stage.restart(given):
            instructions = next(self.stop.level.runs(self.answer)).instructions
            session.show_diagram()
            least = max(instructions // _RUN_SECONDS, 1) * session.computer.lap
            session.player.speed = min(speed for speed in session.speeds if speed >= least)
            session.run()

    def _give_hint(self) -> None:
        hints = self.stop.level.hints
        number = self._hints_given % len(hints)
        self._hints_given += 1
        self._hint = f"**Hint {number + 1} of {len(hints)}:** {hints[number]}"
        self._scroller.offset = 0
        self._scribe.hinted(number + 1)

    def _show(self) -> None:
        is_at_stake = not (self._scribe.record.done or self._scribe.record.shown_id)
        if is_at_stake and self._warning.holds_back("Show me"):
            return
        self.autosave.save_now()
        self._has_shown = True
        self.editor.replace(self.stop.level.text)
        self._hint = "Here is one way. Test it, or **undo** to get your own back."
        self._scribe.shown()

    def _is_unsaved(self) -> bool:
        """Tell whether there is new work to save. A solution that was only shown must not replace it."""
        is_shown = self._has_shown and self.editor.text == self.stop.level.text
        return self.editor.text != self._saved and not is_shown

    def _save(self) -> None:
        self._saved = self.editor.text
        self._scribe.drafted(self.answer)

    def _swap_versions(self) -> None:
        self.autosave.save_now()
        swap_versions(self._shell, self._scribe.draft)
        self._show_saved_program()

    def _show_saved_program(self) -> None:
        with suppress(LifeError):  # The journal has been edited by hand.
            saved = self.stop.level.read_answer(self._scribe.draft.value, self.stop.step.scene.world)
            self.editor.replace(saved.text)
            self._saved = self.editor.text
