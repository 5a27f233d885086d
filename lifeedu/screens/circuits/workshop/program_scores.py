"""What a programming puzzle's page says of its examples and its two scores."""

from lifeedu.core.words import counted
from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.workshop import ProgramStop
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle
from lifeedu.school.tasks.programming import listed
from lifeedu.ui.area import Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import write

_NAMES = "Lines", "Instructions carried out"
_HOW_COUNTED = "DAT and HLT lines are free. Instructions are counted over all the cases."
_HEADINGS = "Given", "It should show"
_MOST_LISTED = 8
_STAR = 32


def draw_examples(ui: Ui, column: Space, puzzle: ProgramPuzzle) -> None:
    """Write a table of the examples, and say how many cases are hidden."""
    rows = [
        (listed(case.given, _MOST_LISTED), listed(case.output, _MOST_LISTED)) for case in puzzle.shown_cases
    ]
    # Digits and commas can be narrower in bold, so both weights are measured.
    styles = CONTROL, CONTROL.bold
    width = max(ui.canvas.width_of(given, style) for given, _ in (_HEADINGS, *rows) for style in styles)
    for row in (_HEADINGS, *rows):
        style, colour = (CONTROL.bold, ui.theme.text) if row is _HEADINGS else (CONTROL, ui.theme.second)
        cells = Space(column.top(CONTROL.line, gap=2), gap=32)
        ui.canvas.text(row[0], cells.left(width), style, colour)
        ui.canvas.text(row[1], cells.rest, style, colour, may_cut=True)
    hidden = counted(len(puzzle.cases) - puzzle.examples, "hidden case")
    write(ui, column, f"Test also tries {hidden}.", SMALL, ui.theme.muted, gap=20)


def praise(
    stop: ProgramStop, progress: Progress, scores: tuple[int, ...], bests_before: tuple[int | None, ...]
) -> str:
    """Word a pass that has just been recorded, in Markdown."""
    kinds = stop.score_kinds
    counts = " and ".join(kind.in_words(score) for kind, score in zip(kinds, scores, strict=True))
    over = [f"{kind.counts}s" for kind, score in zip(kinds, scores, strict=True) if score > kind.par]
    if any(progress.is_copied(stop.step, score, kind) for kind, score in enumerate(scores)):
        remark = stop.what_sets_a_best(progress)
    elif over:
        remark = f"Can you use fewer {', or fewer '.join(over)}?"
    else:
        remark = "That meets both targets."
    if None not in bests_before and stop.bests(progress) != bests_before:
        remark += " It is a personal best."
    return f"**Passed, with {counts}.** {remark}\n\n{stop.step.explanation.strip()}"


def draw_scores(ui: Ui, column: Space, stop: ProgramStop, progress: Progress) -> None:
    """Write each score's target and the pupil's best, with a star that lights once the target is met."""
    theme = ui.theme
    for name, kind, best in zip(_NAMES, stop.score_kinds, stop.bests(progress), strict=True):
        row = Space(column.top(2 * CONTROL.line), gap=12)
        is_met = best is not None and best <= kind.par
        ui.canvas.icon("star", row.left(_STAR), theme.good if is_met else theme.line)
        top, bottom = row.rest.rows(2, 0)
        ui.canvas.text(name, top, CONTROL.bold, theme.text, may_cut=True)
        words = f"Target {kind.par:,}" + ("" if best is None else f". Your best: {best:,}")
        ui.canvas.text(words, bottom, SMALL, theme.muted, may_cut=True)
    write(ui, column, _HOW_COUNTED, SMALL, theme.muted)
