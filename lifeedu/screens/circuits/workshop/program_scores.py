"""What a programming puzzle's page says of its examples and its two scores."""

from lifeedu.school.progress.scribe import Progress
from lifeedu.school.progress.workshop import ProgramStop
from lifeedu.school.tasks.program_puzzle import ProgramPuzzle
from lifeedu.ui.area import Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, SMALL
from lifeedu.ui.widgets import write

_NAMES = "Lines", "Instructions carried out"
_HOW_COUNTED = "DAT and HLT lines are free. Instructions are counted over all the cases."
_STAR = 32


def examples_in_words(puzzle: ProgramPuzzle) -> str:
    hidden = len(puzzle.cases) - puzzle.examples
    return "\n".join([*(case.in_words for case in puzzle.shown_cases), f"Hidden cases: {hidden}."])


def praise(
    stop: ProgramStop, progress: Progress, scores: tuple[int, ...], bests_before: tuple[int | None, ...]
) -> str:
    """Word a pass that has just been recorded, in Markdown."""
    kinds = stop.score_kinds
    counts = " and ".join(kind.in_words(score) for kind, score in zip(kinds, scores, strict=True))
    over = [f"{kind.counts}s" for kind, score in zip(kinds, scores, strict=True) if score > kind.par]
    if any(progress.is_copied(stop.step, score, kind) for kind, score in enumerate(scores)):
        remark = "You had seen a solution, so its scores set no personal best."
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
        ui.canvas.text(words, bottom, CONTROL, theme.muted, may_cut=True)
    write(ui, column, _HOW_COUNTED, SMALL, theme.muted)
