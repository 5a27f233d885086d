"""Where the code's `print` goes."""

import io
import traceback

from lifeedu.labs.coding.child import confinement
from lifeedu.labs.coding.child.plain_words import looping_line, own_lines
from lifeedu.labs.coding.child.serving import Channel
from lifeedu.labs.coding.error import CodeError

_MOST_SHOWN = 4000  # Characters, in one call.
_FLOOD = 1_000_000


class Printout(io.TextIOBase):
    def __init__(self, line: Channel) -> None:
        self._line = line
        self.code = ""
        self.begin(is_shown=False)

    def begin(self, is_shown: bool) -> None:
        """Get ready for one call. If its printing is shown, that is sent at once, since it may never end."""
        self._is_shown = is_shown
        self._length = 0

    def write(self, text: str) -> int:
        room = _MOST_SHOWN - self._length
        self._length += len(text)
        if self._is_shown and room >= 0:
            self._line.send(printed=text if len(text) <= room else f"{text[:room]}…\n")
        if self._length > _FLOOD:  # An exception would not stop code that catches it.
            words = (
                "It printed over a million characters, so it was stopped. Is print inside an endless loop?"
            )
            line = looping_line(self.code, own_lines(traceback.extract_stack()))
            self._line.send_error(CodeError(line, words))
            confinement.end()
        return len(text)
