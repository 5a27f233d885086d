"""A pupil's shader, made ready for the driver; and the driver's complaints, made ready for the pupil.

An endless loop would hang the graphics card, so every loop is given a second condition that counts its turns.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lifeedu.labs.coding.error import CodeError

MOST_TURNS = 2000  # Of all its loops together, for one pixel.
STUCK = 55, 165  # The red and the alpha of a pixel that ran out of turns. Its green and blue give the line.

EDGES = "rgba_edges.glsl"  # The one file that it may include.

_LONGEST_DETAIL = 160
_COUNTER = f"""
#define RIM 0
#define main lifeedu_main
int lifeedu_turns = 0, lifeedu_stuck = 0;
bool lifeedu_goes_on(int line) {{
    if (++lifeedu_turns > {MOST_TURNS} && lifeedu_stuck == 0) lifeedu_stuck = line;
    return lifeedu_stuck == 0;
}}"""
_REAL_MAIN = f"""#undef main
void main() {{
    lifeedu_main();
    if (lifeedu_stuck != 0)
        OUT = vec4({STUCK[0]}, lifeedu_stuck % 256, lifeedu_stuck / 256, {STUCK[1]}) / 255.0;
}}"""
# Mesa writes "0:12(5): error: …", NVIDIA "0(12) : error C1008: …", and the others "ERROR: 0:12: …".
_COMPLAINT = re.compile(
    r"(?:\d+:(\d+)\(\d+\): (?:preprocessor )?error|\d+\((\d+)\) : error \w+|ERROR: \d+:(\d+)): *(.*)"
)
_FROM_PYTHON = {  # Each is looked for in the line that the driver complains of.
    r"\b(and|or|not)\b": "A shader writes && for and, || for or, and ! for not.",
    r"\b(True|False)\b": "A shader writes true and false in small letters.",
    r"\belif\b": "A shader writes else if, in full.",
    r"\bprint\w*\b": "A shader cannot print. All that it can show is its pixel.",
    r"(\|\||&&)\s*\d+\s*[;)|&]": "Write each comparison out in full, as in: n == 2 || n == 3",
    r"[<>]=?\s*\w+\s*[<>]": "Compare two things at a time, as in: n >= 1 && n <= 5",
}
_ADVICE = {
    r"[`'\"](\w+)['\"].*undeclared|undefined variable \"(\w+)\"": (
        r"The name \1\2 is not known. Check its spelling, or declare it first, as in: int \1\2 = 0;"
    ),
    r"unexpected (end of file|\$end)|premature EOF": "The shader ends too soon. Is a } missing?",
    r"syntax error": (
        "The compiler is lost here. Look for a missing ; or bracket, here or on the line before."
    ),
    r"no (?:function with name|matching function for call to) [`'](\w+)": (
        r"There is no function \1 that takes these values."
    ),
    r"must be scalar boolean|boolean expression expected": (
        "This needs true or false. To compare, write ==, not =."
    ),
}


class Prepared(NamedTuple):
    """A shader as the driver gets it, and the way back from its lines to the pupil's."""

    source: str
    lines: list[int | None]  # For each line of the source, the pupil's line that it came from.
    own_lines: list[str]  # Without their comments.

    def error_from(self, log: str) -> CodeError:
        """Turn the first complaint in the driver's log into advice about a line of the pupil's."""
        complaint = _COMPLAINT.search(log)
        if complaint is None:
            return CodeError(None, f"The compiler says: {' '.join(log.split())[:_LONGEST_DETAIL]}")
        *places, detail = complaint.groups()
        before = self.lines[: int(next(filter(None, places)))]
        line = next(filter(None, reversed(before)), None)
        for pattern, advice in _FROM_PYTHON.items():
            if line and re.search(pattern, self.own_lines[line - 1]):
                return CodeError(line, advice)
        for pattern, advice in _ADVICE.items():
            if match := re.search(pattern, detail):
                return CodeError(line, match.expand(advice))
        return CodeError(line, f"The compiler says: {detail.strip().rstrip('.')[:_LONGEST_DETAIL]}.")


def prepare(code: str, edges: str) -> Prepared:
    """Check a shader, and make its loops count their turns. `edges` is the text that it may include."""
    code = re.sub(
        r"//[^\n]*|/\*.*?\*/", lambda comment: " " + "\n" * comment[0].count("\n"), code, flags=re.DOTALL
    )
    if odd := re.search(r"[^\t\n -~]|\\|##|# *line\b|lifeedu_", code):  # The last four could hide a loop.
        raise CodeError(_line_at(code, odd.start()), f"A shader here cannot hold {odd[0]!r}. Take it out.")
    _check_brackets(code)
    output = re.search(r"^[^\n(]*?(?:\([^)]*\))?\s*\bout\s+(?:\w+\s+)?vec4\s+(\w+)\s*;", code, re.MULTILINE)
    if output is None:
        raise CodeError(None, "The shader needs a pixel to write to. Above main, put: out vec4 next;")
    if not re.search(r"\bvoid\s+main\b", code):
        raise CodeError(None, "The shader needs a function that starts: void main() {")
    version = re.search(r"^[ \t]*#[ \t]*version.*", code, re.MULTILINE)
    pieces: list[tuple[str, int | None]] = [
        ((version[0] if version else "#version 330 core") + _COUNTER, None)
    ]
    for number, text in enumerate(_with_counted_loops(code).split("\n"), 1):
        if re.match(r"\s*#\s*include", text):
            if f'"{EDGES}"' not in text:
                raise CodeError(number, f"The only file that can be included is {EDGES}.")
            text = edges
        pieces.append(("" if version and text == version[0] else text, number))
    pieces.append((_REAL_MAIN.replace("OUT", output[1]), None))
    lines = [number for text, number in pieces for _ in text.split("\n")]
    return Prepared("\n".join(text for text, _ in pieces), lines, code.split("\n"))


def _line_at(code: str, index: int) -> int:
    return code.count("\n", 0, index) + 1


def _check_brackets(code: str) -> None:
    opened: list[re.Match[str]] = []
    for bracket in re.finditer(r"[(){}\[\]]", code):
        if bracket[0] in "({[":
            opened.append(bracket)
        elif not opened:
            words = f"This {bracket[0]} closes a bracket that was never opened."
            raise CodeError(_line_at(code, bracket.start()), words)
        elif opened[-1][0] + bracket[0] in ("()", "{}", "[]"):
            opened.pop()
        elif opened[-1][0] == "{":
            raise CodeError(_line_at(code, bracket.start()), f"There is one {bracket[0]} too many here.")
        else:
            break
    if opened:
        raise CodeError(
            _line_at(code, opened[-1].start()), f"A {opened[-1][0]} is opened here, and never closed."
        )


def _with_counted_loops(code: str) -> str:
    for start, end, line in sorted(_conditions(code), reverse=True):
        condition = code[start:end] if code[start:end].strip() else f"true{code[start:end]}"
        code = f"{code[:start]}({condition}) && lifeedu_goes_on({line}){code[end:]}"
    return code


def _conditions(code: str) -> Iterator[tuple[int, int, int]]:
    """Where each loop's condition starts and ends, and its line."""
    for loop in re.finditer(r"\b(for|while)\b\s*(\(?)", code):
        line = _line_at(code, loop.start())
        marks = [loop.end() - 1]  # The opening bracket, each semicolon, and the closing bracket.
        depth = 1
        for sign in re.compile(r"[();]").finditer(code, loop.end()):
            depth += {"(": 1, ")": -1, ";": 0}[sign[0]]
            if depth == 0 or sign[0] == ";":
                marks.append(sign.start())
            if depth == 0:
                break
        if loop[1] == "for" and loop[2] and len(marks) == 4:
            yield marks[1] + 1, marks[2], line
        elif loop[1] == "while" and loop[2] and len(marks) == 2:
            yield marks[0] + 1, marks[1], line
        else:
            model = "for (int i = 0; i < 3; i++)" if loop[1] == "for" else "while (i < 3)"
            raise CodeError(line, f"A loop is written like this: {model}")
