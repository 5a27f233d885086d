"""What a step says back: a hint, a verdict, a score, or its closing words."""

from lifeedu.core.words import counted
from lifeedu.school.classroom.protocol.agenda import Pacing
from lifeedu.school.tasks.open_ended import Challenge
from lifeedu.school.tasks.questions import Choose
from lifeedu.school.writing import prose
from lifeedu.screens.learn.views.base import AnyView
from lifeedu.ui.theme import Colour, Theme

Reply = tuple[str, Colour]  # Its Markdown, and the colour of the bar beside it.


def reply_to(view: AnyView, theme: Theme, is_explaining: bool) -> Reply:
    """Word the reply to an attempt as it stands. While a run is explaining it, the closing words wait."""
    attempt, feedback, task = view.attempt, view.attempt.feedback, view.attempt.task
    explanation = "" if is_explaining else attempt.step.explanation.strip()
    if attempt.nudge:
        return attempt.nudge, theme.second
    if attempt.hint:
        count = len(task.hints) if task else 0
        label = f"Hint {attempt.hint_number} of {count}" if count > 1 else "Hint"
        return f"**{label}:** {attempt.hint}", theme.second
    if view.counted_choice:
        return "Type how many hands are up. Then press Enter.", theme.second
    if attempt.vote and attempt.is_held:
        return _held_in_words(view), theme.second
    if feedback is None and attempt.is_open and _is_beside_another_board(view):
        return "This board is your own. The projector has a different one.", theme.second
    if feedback is None or task is None:
        return (
            explanation if attempt.revealed else _best_in_words(attempt.step.challenge, attempt.best)
        ), theme.accent
    if (challenge := attempt.step.challenge) and feedback.score is not None:
        words = _score_in_words(challenge, feedback.score, attempt.best_before, attempt.NEW_BEST)
        if challenge.is_met_by(feedback.score):
            return " ".join(filter(None, (words, task.praise, explanation))), theme.good
        return words, theme.accent
    if isinstance(task, Choose) and task.poll and (words := task.against(attempt.answer, view.measured())):
        return f"{words}\n\n{explanation}", theme.accent
    if task.is_prediction and not feedback.right:
        guess = prose.escaped(view.guess())
        return f"**Surprise!** You guessed “{guess}”. {feedback.words}\n\n{explanation}", theme.accent
    if attempt.has_missed:
        own = f"You answered “{prose.escaped(view.guess())}”. " if view.guess() else ""
        return f"**Not this time.** {own}{feedback.words}\n\n{explanation}", theme.bad
    if not feedback.right:
        return feedback.words, theme.bad
    is_unmarked = attempt.scribe and attempt.scribe.record.has_lost_its_mark and not attempt.step.practice
    caveat = (
        "You were shown this before, so it earns no mark."
        if is_unmarked and not view.shell.projector.on
        else ""
    )
    words = " ".join(filter(None, (task.cheer, caveat, feedback.words, task.praise, explanation)))
    return words, theme.good if task.cheer else theme.accent


def _is_beside_another_board(view: AnyView) -> bool:
    """Say whether the pupil is following a review, in which everyone is dealt a board."""
    membership, scribe = view.shell.membership, view.attempt.scribe
    if membership is None or scribe is None or not scribe.is_at_a_review:
        return False
    return membership.agenda.working_pace is Pacing.FOLLOW


def _held_in_words(view: AnyView) -> str:
    """Say where a pupil's answer in a poll has got to, and nothing of how good it is."""
    attempt = view.attempt
    thing = "guess" if attempt.is_prediction else "answer"
    if attempt.sent is None:
        return "It is too late to answer. Look at the projector." if attempt.is_closed else ""
    if attempt.sent != view.on_screen:
        return f"You have changed your {thing}. Press Send."
    if (membership := view.shell.membership) and not membership.line.is_up:
        return f"**Your {thing} is saved here.** It will be sent when the class can be reached."
    return f"**Your {thing} is in.** Look at the projector."


def _score_in_words(challenge: Challenge, score: int, best_before: int | None, new_best: str) -> str:
    words = counted(score, challenge.counts)
    if not challenge.beats(score, best_before):
        return f"**{words}.** {_best_in_words(challenge, best_before)}"
    if challenge.is_met_by(score):
        return f"**{words}: {new_best}!**"
    return f"**{words}.** {challenge.target_in_words}"


def _best_in_words(challenge: Challenge | None, best: int | None) -> str:
    if challenge is None or best is None:
        return ""
    words = f"Your best is {counted(best, challenge.counts)}."
    return words if challenge.is_met_by(best) else f"{words} {challenge.target_in_words}"
