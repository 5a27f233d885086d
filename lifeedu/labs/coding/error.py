"""Code that gave no answer. The child process uses this too, so it imports nothing slow."""


class CodeError(Exception):
    """The reason why a pupil's code gave no answer.

    `message` is whole sentences, and `line` is a line of the pupil's own, if it is known.
    """

    def __init__(self, line: int | None, message: str, case: int | None = None) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)
        self.line = line
        self.message = message
        self.case = case  # Which of several calls it happened in.
