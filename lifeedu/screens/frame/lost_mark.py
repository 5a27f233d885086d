"""The warning that comes before a shown answer costs a pupil their mark."""

from lifeedu.screens.frame.shell import Shell


class MarkWarning:
    """Holds back the first press of a control that would show an answer. Each question has its own."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._warned_of = ""

    def holds_back(self, control: str) -> bool:
        """Warn that a control would cost the mark, and return True so that the caller ignores this press.

        Return False at its second press in a row, or if it is a teacher or a class that is working.
        """
        shell = self._shell
        is_a_class = (shell.settings.is_teacher or shell.projector.on) and not shell.store.journal.name
        if control == self._warned_of:
            shell.notices.toasts.clear()
        if is_a_class or shell.room or control == self._warned_of:
            return False
        self._warned_of = control
        shell.say(f"If you see the answer, this step earns no mark. To see it, press {control} again.", True)
        return True
