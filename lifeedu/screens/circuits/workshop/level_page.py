"""One level of the workshop: its brief, its bench, its table and the verdict."""

from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from lifeedu.core.errors import LifeError
from lifeedu.core.pattern import Pattern
from lifeedu.core.work import Work
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.labs.workshop.processor_puzzle import ProcessorPuzzle, is_a_working_processor
from lifeedu.labs.workshop.puzzle import Fault, LevelTrial
from lifeedu.school.progress import workshop
from lifeedu.school.progress.workshop import BenchStop, Stop
from lifeedu.school.tasks.base import Feedback
from lifeedu.school.tasks.levels import DesignAnswer, Gliders
from lifeedu.school.writing import prose
from lifeedu.screens.circuits.exporting import Export
from lifeedu.screens.circuits.workshop.bench import LevelBench
from lifeedu.screens.circuits.workshop.bench_picture import BenchPicture
from lifeedu.screens.circuits.workshop.lock_words import lock_in_words
from lifeedu.screens.circuits.workshop.show_off_button import offer_to_show_off
from lifeedu.screens.frame import actions
from lifeedu.screens.frame.actions import Action, Commands
from lifeedu.screens.frame.lost_mark import MarkWarning
from lifeedu.screens.frame.shell import Shell
from lifeedu.screens.frame.versions import OTHER_VERSION, swap_versions
from lifeedu.screens.panels.text import prose_height, write_prose
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.scrolling import Scroller
from lifeedu.ui.theme import CONTROL, ROW, SMALL, Colour, Style
from lifeedu.ui.widgets import button, panel, write

TEST = Action("test", "Test", "tick", "Run every row of the table", ("return",))
HINT = Action("hint", "Hint", "help", "A hint", ("h",))

_RULES = "To pass, no gliders may leave the board, and nothing may be broken."
_ABOUT_THE_TABLE = "For the program in the block now:"
_BY_LOGIC = " That test was by logic. Now press **Run it in gliders**."
_RUNS_ANOTHER = "**Your wiring is right**, and it runs this program too."
_BRIEF = Style(30)
_REPLY = Style(26)
_SIDE_SHARE = 0.29
_NARROWEST_SIDE = 380
_WIDEST_SIDE = 520
_TABLE_SHARE = 0.56  # Of the width, where it stands beside the reply.
_WIDEST_TABLE = 0.66
_REPLY_SHARE = 0.3  # Of the height, under a program.
_PADDING = 16
_BAR_ROOM = 20  # What the bar beside a reply takes from its width.


class _Test(NamedTuple):
    """A design that is in the journal, and is being run."""

    try_id: str
    answer: DesignAnswer


class LevelPage:
    """The page of one level: a `LevelBench`, with the brief, the hints and the verdict round it.

    It saves the design as it changes, and records each try, hint and shown solution in the pupil's progress.
    A try is judged even if the pupil leaves before its test is over.
    """

    def __init__(
        self, shell: Shell, stop: BenchStop, go_on: Callable[[], object], enter: Callable[[Stop], object]
    ) -> None:
        self._shell = shell
        self.stop = stop
        self._go_on = go_on
        self._enter = enter
        self._lock = workshop.lock_on(stop, shell.progress)
        self._scribe = shell.progress.at(stop.lesson, stop.step)
        self._test_under_way: _Test | None = None
        self.bench = LevelBench(shell, stop.level.puzzle, stop.saved_design(shell.progress))
        self._picture = BenchPicture(self.bench)
        self.bench.on_change = self._save
        self.bench.on_result = self._conclude
        self._verdict = ""
        self._is_trying_another_program = False  # On a processor that has already passed.
        self._hint = ""
        self._hints_given = 0
        self._has_shown = False
        self._warning = MarkWarning(shell)
        self._scroller = Scroller("reply")

    def commands(self) -> Commands:
        return {
            **self.bench.commands(),
            TEST: None if self.bench.running or self._is_barred else self.test,
            HINT: self._give_hint if self.stop.level.hints else None,
            actions.SAVE: partial(export_design, self._shell, self.stop, self.bench),
            **({OTHER_VERSION: self._swap_versions} if self._scribe.draft.has_other_version else {}),
        }

    def catch_up(self) -> None:
        """Show another window's changes to the design, unless a test or a wire is under way here."""
        if not (self.bench.running or self.bench.editor.is_busy) and self._scribe.draft.catch_up():
            self._show_saved_design()

    def close(self) -> None:
        self._judge_unfinished_test()
        self.bench.close()

    def draw(self, ui: Ui, area: Area) -> None:
        space = Space(area, gap=12)
        text = self.stop.step.text
        to_earn = workshop.still_to_earn(self.stop, self._shell.progress)
        self.bench.locked_kinds = {
            kind: f"Earn this block first, in the level “{other.step.title}”."
            for kind, other in to_earn.items()
        }
        brief = _REPLY if ui.is_handheld else _BRIEF
        heading = space.top(prose_height(ui, text, brief, area.width))
        ui.land("brief", heading)
        write_prose(ui, Space(heading), text, brief)
        least = max(_NARROWEST_SIDE, self.bench.table.least_width(ui) + 2 * _PADDING)
        width = min(max(area.width * _SIDE_SHARE, least), _WIDEST_SIDE)
        run, program = self.bench.drawing_run, self.bench.program
        if ui.is_handheld and ((run and (run.large or run.job)) or (program and program.is_open)):
            self._picture.draw_for_editing(ui, space.rest)  # On a phone, either needs all the room.
            return
        side = ui.side(space, width, area.height * _SIDE_SHARE)
        self._picture.draw_for_editing(ui, space.rest, has_program=ui.is_upright)
        self._draw_side(ui, panel(ui, side, padding=_PADDING))

    @property
    def _is_barred(self) -> bool:
        return self._lock is not None and self._lock.bars_testing

    @property
    def _has_passed(self) -> bool:
        bench = self.bench
        return bench.trial is not None and not (bench.running or bench.fault or self.stop.level.is_sandbox)

    def _draw_side(self, ui: Ui, space: Space) -> None:
        commands = self.commands()
        lead = space.bottom(ROW)
        helps = None
        if self._has_passed:
            lead = offer_to_show_off(
                self._shell, space, lead, self.stop, self.stop.answer(self.bench.editor.design)
            )
        elif self.stop.level.hints:
            helps, lead = lead.columns(2) if ui.is_upright else (space.bottom(ROW, gap=12), lead)
        across = max(space.rest.width * _TABLE_SHARE, self.bench.table.least_width(ui))
        beside = space.left(min(across, space.rest.width * _WIDEST_TABLE)) if ui.is_upright else None
        words, colour = self._reply(ui)
        ui.announce("Testing…" if self.bench.running else prose.plain(words))
        needed = prose_height(ui, words, ui.for_reading(_REPLY), space.rest.width - _BAR_ROOM)
        if (program := self.bench.program) and program.is_open and not beside:  # It takes the table's place.
            spared = min(needed + 14, space.rest.height * _REPLY_SHARE) if words else 0
            program.draw(ui, space.top(space.rest.height - spared, gap=12))
        else:
            if isinstance(self.bench.puzzle, ProcessorPuzzle):
                above = Space(beside) if beside else space
                write(ui, above, _ABOUT_THE_TABLE, SMALL, ui.theme.muted, gap=4)
                beside = beside and above.rest
            most = space.rest.height - min(needed + 12, space.rest.height / 2)
            self.bench.draw_table(ui, beside or space.top(min(self.bench.table.height(ui), most), gap=12))
        if words:
            with self._scroller.column(ui, space.rest) as column:
                reply = Space(column.top(needed))
                ui.canvas.box(reply.left(6, gap=_BAR_ROOM - 6), colour, 3)
                write_prose(ui, reply, words, ui.for_reading(_REPLY))
        if helps:
            hint, show = helps.columns(2)
            button(ui, hint, "Hint", commands[HINT], tip=HINT.tip, id="Hint", once=True)
            is_due = self._hints_given >= len(self.stop.level.hints)
            tip = "Put a solution on the bench" if is_due else "Try the hints first"
            if self._lock:
                is_due = False
                tip = "Earn its blocks first"
            button(ui, show, "Show me", self._show if is_due else None, tip=tip, id="show-me", once=True)
        if self._has_passed:
            button(ui, lead, "Next level", self._go_on, icon="right", kind="primary", id="Next", once=True)
        elif self._lock and (self._is_barred or not self.bench.editor.design.pieces):
            go = partial(self._enter, self._lock.way[0])
            button(ui, lead, "Go there", go, icon="right", kind="primary", id="go-there", once=True)
        else:
            label = "Testing…" if self.bench.running else "Test"
            button(ui, lead, label, commands[TEST], kind="primary", id="Test", style=CONTROL)

    def _reply(self, ui: Ui) -> tuple[str, Colour]:
        bench = self.bench
        if self._hint:
            return self._hint, ui.theme.second
        program = bench.program if bench.program and bench.program.is_open else None
        if bench.fault and not (program and program.block and program.block.error):  # That has its own place.
            return prose.escaped(bench.fault.words), ui.theme.bad
        if bench.trial and not (bench.running or bench.fault):
            run = bench.drawing_run
            verdict = (
                self._verdict.replace(_BY_LOGIC, "") if run and (run.large or run.job) else self._verdict
            )
            return verdict.partition("\n\n")[0] if program else verdict, ui.theme.good
        if self._lock:
            return lock_in_words(self._lock), ui.theme.second
        if isinstance(self.stop.level, Gliders) and not self.stop.level.is_sandbox:
            return _RULES, ui.theme.line
        return "", ui.theme.text

    def test(self) -> None:
        self._hint = ""
        self._judge_unfinished_test()
        answer = self.stop.answer(self.bench.editor.design)
        level, world = self.stop.level, self.stop.step.scene.world
        self._is_trying_another_program = (
            self.stop.is_done(self._shell.progress)
            and is_a_working_processor(self.bench.puzzle, answer.design)
            and not level.judge(answer, world).right
        )
        if not (level.is_sandbox or self._is_trying_another_program or level.objection(answer, world)):
            self._test_under_way = _Test(self._scribe.tried(answer), answer)
        self.bench.run()

    def _judge_unfinished_test(self) -> None:
        """Give a verdict on a design whose run the pupil did not wait for."""
        test, self._test_under_way = self._test_under_way, None
        if test:
            self._scribe.judged(*test, self.stop.level.judge(test.answer, self.stop.step.scene.world))

    def _swap_versions(self) -> None:
        swap_versions(self._shell, self._scribe.draft)
        self._show_saved_design()

    def _show_saved_design(self) -> None:
        editor: Any = self.bench.editor
        with suppress(LifeError):  # The journal has been edited by hand.
            saved = self.stop.level.read_answer(self._scribe.draft.value, self.stop.step.scene.world)
            editor.let_go()
            editor.change(saved.design)

    def _give_hint(self) -> None:
        hints = self.stop.level.hints
        number = self._hints_given % len(hints)
        self._hints_given += 1
        label = f"Hint {number + 1} of {len(hints)}" if len(hints) > 1 else "Hint"
        self._hint = f"**{label}:** {hints[number]}"
        self._scribe.hinted(number + 1)

    def _show(self) -> None:
        is_at_stake = not (self._scribe.record.done or self._scribe.record.shown_id)
        if is_at_stake and self._warning.holds_back("Show me"):
            return
        self.bench.editor.let_go()
        editor: Any = self.bench.editor
        self.bench.follow_editor()
        self._has_shown = True
        editor.change(self.stop.level.model)
        self._hint = "Here is one way. Test it, or **undo** to get your own back."
        self._scribe.shown()

    def _save(self, design: Any) -> None:
        """Save the pupil's own design. A solution that was only shown must not take its place."""
        self.bench.table.is_own_work = not (self._has_shown and design == self.stop.level.model)
        if self.bench.table.is_own_work:
            self._scribe.drafted(self.stop.answer(design))

    def _conclude(self, fault: Fault | None) -> None:
        progress = self._shell.progress
        test, self._test_under_way = self._test_under_way, None
        self._hint = ""
        self._verdict = "Every row has been run, and the table shows what the lamps did."
        if self._is_trying_another_program:
            self.bench.fault = None
            self._verdict = _RUNS_ANOTHER + _BY_LOGIC
        elif test and fault is None:
            if self.bench.program:
                self.bench.program.is_open = False  # The praise needs its room.
            was_done = self.stop.is_done(progress)
            best = self.stop.best(progress)
            self._scribe.judged(*test, Feedback())
            self._verdict = self._praise(len(test.answer.design.pieces), was_done, best)

    def _praise(self, score: int, was_done: bool, best: int | None) -> str:
        step, level = self.stop.step, self.stop.level
        if self._shell.progress.is_copied(step, score):
            against_par = self.stop.what_sets_a_best(self._shell.progress)
        elif score > level.par:
            against_par = f"The target is {level.par}. Can you use fewer?"
        else:
            against_par = "That is better than the target!" if score < level.par else "That is the target."
        sentences = [f"**Passed, with {level.in_words(score)}.** {against_par}"]
        if best is not None and score == self.stop.best(self._shell.progress) != best:
            sentences.append("It is a personal best.")
        if self.bench.trial and self.bench.trial.is_by_logic:
            sentences.append(_BY_LOGIC.lstrip())
        sentences.append(f"\n\n{step.explanation.strip()}")
        if step.id in BLOCKS and not was_done:
            sentences.append(f"You have earned the **{BLOCKS[step.id].label}** block.")
        return " ".join(sentences)


def export_design(shell: Shell, stop: BenchStop, bench: LevelBench) -> None:
    """Ask where to save the design that is on a bench: as a pattern, a diagram or a table."""
    if bench.point_out_mistake() and bench.fault:
        raise LifeError(f"there is nothing to save yet. {bench.fault.words.removesuffix('.')}")
    pattern, table = partial(_pattern, stop, bench), partial(_table, stop, bench)
    Export(shell, stop.step.title, pattern, bench.editor.draw_for_print, table).ask()


def _pattern(stop: BenchStop, bench: LevelBench) -> Work[Pattern]:
    if bench.drawing_run and bench.drawing_run.is_large:
        return replace((yield from bench.drawing_run.pattern()), name=stop.step.title)
    arrangement = bench.arrangement()
    assert arrangement is not None
    return replace(arrangement.pattern, name=stop.step.title)


def _table(stop: BenchStop, bench: LevelBench) -> Work[list[Mapping[str, int | str]]]:
    goal = bench.table.goal
    with closing(LevelTrial(bench.engine_for_circuit)) as trial:
        yield from bench.test(trial)
    rows: list[Mapping[str, int | str]] = []
    for row, setting in enumerate(goal.settings):
        tick = {"tick": row + 1} if bench.is_timed else {}
        rows.append({**tick, **setting, **{name: trial.seen[row].get(name, "") for name in goal.outputs}})
    return rows
