"""Errors that a user can cause. Each message is one line: the cause, then the way out."""


class LifeError(Exception):
    """The base of every error that a user can cause."""


class NoOpenGLError(LifeError):
    """This machine offers no usable OpenGL 3.3."""


class RefusedShaderError(NoOpenGLError):
    """The graphics driver will not compile one of our shaders. The others may work."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log  # All that the driver said.


def quoted(text: str, most: int = 40) -> str:
    """A user's text, made short and printable enough for a one-line message."""
    return repr(text if len(text) <= most else text[:most] + "…")


def sentence(message: str) -> str:
    """A message as the window shows it. A file's name keeps its own case."""
    starts_with_file = "." in message.split()[0]
    if not starts_with_file:
        message = message[0].upper() + message[1:]
    return message if message.endswith("?") else message + "."
