"""A friend's pass, from a link: the score to beat, above the user's own bench."""

from typing import Any

from lifeedu.school.authoring.drafting import Shown
from lifeedu.school.progress.attempt import Attempt
from lifeedu.school.progress.rivals import as_challenge, rival_in
from lifeedu.school.progress.workshop import BenchStop
from lifeedu.screens.frame.actions import Commands
from lifeedu.screens.frame.questions import Confirm
from lifeedu.screens.frame.shell import Screen, Shell
from lifeedu.screens.learn.lesson.challenge_page import ChallengePage
from lifeedu.screens.sharing.exhibits import DrawingExhibit, Exhibit, ProgramExhibit
from lifeedu.storage.autosave import Autosave
from lifeedu.storage.shared_work import SharedDrawing, SharedPass
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import CONTROL, ROW, SUBHEADING
from lifeedu.ui.widgets import button


class _RivalAttempt(Attempt):
    NEW_BEST = "a pass"  # The heading says how good it is.


class Rivalry(Screen):
    """The level of a link, with the user's own work on it, and every block open.

    A try counts as it would in the workshop. The friend's answer stays hidden unless the user asks to see it.
    """

    def __init__(self, shell: Shell, work: SharedPass) -> None:
        self._shell = shell
        self.work = work
        self._rival = rival_in(work)
        stop = self._rival.stop
        self._scribe = shell.progress.at(stop.lesson, stop.step)
        attempt = _RivalAttempt(as_challenge(stop.step, stop.score_kinds[0].counts), self._scribe)
        attempt.take_up(stop.saved_answer(shell.progress).model_dump(mode="json"))
        self.page = ChallengePage(shell, attempt)
        self._theirs: Exhibit | None = None  # While it is being looked at.
        self._scored: tuple[Any, tuple[int, ...]] = None, ()

    def commands(self) -> Commands:
        return (self._theirs or self.page).commands()

    def tick(self, seconds: float) -> bool:
        return (self._theirs or self.page.turn).tick(seconds)

    @property
    def least_height(self) -> float:
        height = self.page.turn.stage.least_height
        return height and height + ROW  # The heading's row is above it.

    def draw_heading(self, ui: Ui, row: Space, space: Space) -> None:
        """Draw the question or its outcome in a row. In an upright window it takes more of the space."""
        if self._theirs:
            button(ui, row.right, "Back to mine", self._put_theirs_away, id="rival/mine")
        else:
            button(ui, row.right, "See theirs", self._ask_to_see, id="rival/see")
        words, has_won = self._headline()
        ui.announce(words)
        width = space.rest.width if ui.is_upright else row.rest.width
        style = SUBHEADING if ui.canvas.width_of(words, SUBHEADING) <= width else CONTROL.bold
        height = ui.canvas.height_of(words, style, width)
        place = space.top(height) if ui.is_upright or height > ROW + 8 else row.rest.middle(height=height)
        ui.canvas.paragraph(words, place, style, ui.theme.good if has_won else ui.theme.second, "centre")

    def draw(self, ui: Ui, area: Area) -> None:
        (self._theirs or self.page).draw(ui, area)

    def autosaves(self) -> list[Autosave]:
        return [self.page.autosave]

    def shown_work(self) -> Shown:
        return self._theirs.shown_work() if self._theirs else None

    def close(self) -> None:
        self._put_theirs_away()
        self.page.turn.close()

    def _headline(self) -> tuple[str, bool]:
        """Word the score to beat, or how the answer that has just passed compares. Say if it has won."""
        stop, _, scores = self._rival
        theirs = [kind.in_words(score) for kind, score in zip(stop.score_kinds, scores, strict=True)]
        attempt = self.page.turn.attempt
        if self._theirs:
            return f"Their answer: {' and '.join(theirs)}", False
        if not (attempt.feedback and attempt.feedback.right):
            return f"Can you beat {' or '.join(theirs)}?", False
        if self._scored[0] is not attempt.answer:
            self._scored = attempt.answer, stop.scores(attempt.answer)
        own = self._scored[1]
        pairs = list(zip(stop.score_kinds, own, scores, strict=True))
        won = [(kind, mine, their) for kind, mine, their in pairs if mine < their]
        if own == scores:
            return "A draw! Can you do better?", False
        words = ", and ".join(
            f"{kind.in_words(mine)} against {their:,}" for kind, mine, their in won or pairs
        )
        return f"{'You beat it!' if won else 'Not yet:'} {words}.", bool(won)

    def _ask_to_see(self) -> None:
        words = "Only a score that beats it will then set a personal best."
        if not self._rival.stop.is_done(self._shell.progress):
            words = f"It counts as being shown a solution, so this level will earn you no mark. {words}"
        self._shell.show_dialog(Confirm(self._shell, "See their answer?", words, "Show it", self._see))

    def _see(self) -> None:
        stop, answer, scores = self._rival
        self.page.autosave.save_now()
        self._scribe.saw_a_rival(scores)
        if isinstance(stop, BenchStop):
            drawing = SharedDrawing(
                kind="drawing", level=stop.step.id, design=stop.design_as_json(answer.design)
            )
            self._theirs = DrawingExhibit(self._shell, drawing)
        else:
            self._theirs = ProgramExhibit(self._shell, answer.text)

    def _put_theirs_away(self) -> None:
        if self._theirs:
            self._theirs.close()
        self._theirs = None
