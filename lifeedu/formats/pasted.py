"""Undo what forums, chats, mail and word processors do to a pattern's text."""

import html
import re
import unicodedata

_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre)(?:=[^\]\n]{0,80})?\]|</?(?:pre|code|tt|span|div|p)\b[^>\n]{0,200}>"
    r"|^[ \t]*(?:```|~~~)\w*[ \t]*$|`+|^[ \t]*(?:Code: )?Select all\b",
    re.IGNORECASE | re.MULTILINE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad")) | {0x2212: "-"}


def is_comment(line: str) -> bool:
    return line[:1] in ("#", "!")


def clean_lines(text: str) -> list[str]:
    """The text's lines without quoting or markup. Tabs stay: in a spreadsheet they mark empty cells."""
    if "<" in text:
        text = re.sub(r"<br\s*/?>\r?\n?", "\n", text, flags=re.IGNORECASE)
    # A file copied between systems twice ends its lines with CR CR LF.
    return [_clean(line) for line in text.replace("\r\r\n", "\n").rstrip("\x1a").splitlines()]


def _clean(line: str) -> str:
    line = line.replace("\u00a0", " ").strip(" ")
    if not is_comment(line) and not (line.isascii() and re.search(r"[&`~<>\[]|ect all", line) is None):
        line = unicodedata.normalize("NFKC", html.unescape(line).translate(_INVISIBLE))
        line = re.sub(r"^(?:[ \t]*>)+", "", _MARKUP.sub("", line)).strip(" ")
    return line.strip() if is_comment(line.lstrip()) else line
