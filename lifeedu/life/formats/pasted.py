"""Undo what forums, chats, mail and word processors do to a pattern's text."""

import html
import re
import string
import unicodedata

_MARKUP = re.compile(
    r"\[/?(?:code|quote|pre)(?:=[^\]\n]{0,80})?\]|</?(?:pre|code|tt|span|div|p)\b[^>\n]{0,200}>"
    r"|^[ \t]*(?:```|~~~)\w*[ \t]*$|`+|^[ \t]*(?:Code: )?Select all\b",
    re.IGNORECASE | re.MULTILINE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\ufe0e\ufe0f"))
_REPLACEMENTS = _INVISIBLE | {ord("\N{MINUS SIGN}"): "-"}
_SIGN_OF_MARKUP = re.compile(r"[&`~<>\[]|ect all")
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*>)+")
_END_OF_FILE = "\x1a"  # As DOS marked it.
BLANK = string.whitespace + _END_OF_FILE


def is_comment(line: str) -> bool:
    return line[:1] in ("#", "!")


def clean_lines(text: str) -> list[str]:
    """Split text into lines, without quoting or markup. Tabs and indents stay: they may be dead cells."""
    if "<" in text:
        text = re.sub(r"<br\s*/?>\r?\n?", "\n", text, flags=re.IGNORECASE)
    # A file copied between systems twice ends its lines with CR CR LF.
    return [_clean(line) for line in text.replace("\r\r\n", "\n").rstrip(_END_OF_FILE).splitlines()]


def _clean(line: str) -> str:
    line = line.replace("\N{NO-BREAK SPACE}", " ").rstrip(" ")
    if not is_comment(line.lstrip(" ")) and (not line.isascii() or _SIGN_OF_MARKUP.search(line)):
        line = unicodedata.normalize("NFKC", html.unescape(line).translate(_REPLACEMENTS))
        line = _QUOTE_MARKS.sub("", _MARKUP.sub("", line)).rstrip(" ")
    return line


def without_indent(line: str) -> str:
    return line.strip() if is_comment(line.lstrip()) else line.lstrip(" ")
