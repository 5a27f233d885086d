"""Numbers as people type them: in an answer, in a field, or on the command line."""

import re

_MOST_DIGITS = 4000  # Python refuses to print a number that is much longer.
_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
NUMBER_NAMES = {name: number for number, name in enumerate(_WORDS.split())} | {"zero": 0, "none": 0}


def typed_number(text: str) -> int | None:
    """Read a whole number. Give None if the text is anything else, such as two numbers or a fraction.

    >>> [typed_number(text) for text in ("1103", "1,103", "1 103", "three", "2^10", "1.5e3")]
    [1103, 1103, 1103, 3, 1024, 1500]
    >>> [typed_number(text) for text in ("2 3", "2.5")]
    [None, None]
    """
    words = text.strip().rstrip(".").lower()
    if re.fullmatch(r"[0-9]{1,300}|[0-9]{1,3}([,.\s_'’][0-9]{3}){1,99}", words):
        return int(re.sub(r"\D", "", words))
    if power := re.fullmatch(r"([0-9]{1,40}) *(?:\^|\*\*) *([0-9]{1,3})", words):
        is_printable = len(power[1]) * int(power[2]) <= _MOST_DIGITS
        return int(int(power[1]) ** int(power[2])) if is_printable else None
    if scaled := re.fullmatch(r"([0-9]{1,40})(?:\.([0-9]{1,40}))?e\+?([0-9]{1,3})", words):
        whole, decimals, zeros = scaled[1], scaled[2] or "", int(scaled[3])
        return int(whole + decimals.ljust(zeros, "0")) if len(decimals) <= zeros else None
    return NUMBER_NAMES.get(words)
