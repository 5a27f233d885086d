"""Turning a user's file into text, whichever way their editor or spreadsheet saved it."""

from typing import NamedTuple

_UNICODE = "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"
# A short file gives chardet little to go on, so each further code page costs Western names: with the Baltic,
# Japanese or Mac ones on this list, it misreads "Zoë" or "Één".
_CODE_PAGES = (*(f"cp{number}" for number in (*range(1250, 1257), 874, 949)), "gb18030", "big5")


class Decoded(NamedTuple):
    """The text of a file, and how sure we are of it."""

    text: str
    guessed_code_page: str  # It is empty for Unicode, which needs no guessing.
    looks_binary: bool


def decoded(data: bytes) -> Decoded:
    r"""Turn bytes into text. This is the only place that does so for a file which a user may have saved.

    >>> decoded(b"#C Conway\x92s \x93glider\x94")
    Decoded(text='#C Conway’s “glider”', guessed_code_page='cp1252', looks_binary=False)
    """
    import chardet  # It is slow to load.

    # It must read them all: a letter of UTF-8 that is cut in two would pass for a code page's.
    found = chardet.detect(
        data, max_bytes=max(len(data), 1), include_encodings=_UNICODE + _CODE_PAGES, compat_names=False
    )["encoding"]
    encoding = found or "utf-8"
    return Decoded(data.decode(encoding, "replace"), "" if encoding in _UNICODE else encoding, found is None)
