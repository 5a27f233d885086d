"""A breakpoint follows its line through edits."""

import pytest

from lifeedu.ui.code_editor import CodeEditor


def editor_of(marked):
    """A * marks each line that has a breakpoint, and [ and ] the selection."""
    text = marked.replace("*", "")
    editor = CodeEditor("Program", text.replace("[", "").replace("]", ""), lambda text, theme: [], 1000)
    editor.select(text.index("["), text.index("]") - 1)
    for line, words in enumerate(marked.split("\n"), 1):
        if "*" in words:
            editor.breakpoints.toggle(line)
    return editor


def marked_text(editor):
    lines = enumerate(editor.text.split("\n"), 1)
    return "\n".join("*" * (line in editor.breakpoints.lines) + words for line, words in lines)


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("INP[]\n*OUT", "\n", "INP\n\n*OUT"),
        ("INP\n*[]OUT", "\n", "INP\n\n*OUT"),
        ("INP\n*OUT[]", "\n", "INP\n*OUT\n"),
        ("OUT\n*[]OUT\nOUT", "OUT\n", "OUT\nOUT\n*OUT\nOUT"),
        ("OUT\n*OUT[]\nOUT", "\nOUT", "OUT\n*OUT\nOUT\nOUT"),
        ("[OUT\n]*OUT\nOUT", "", "*OUT\nOUT"),
        ("INP\n*[OUT\n]HLT", "", "INP\nHLT"),
        ("INP\n*[ADD x]\nHLT", "S", "INP\n*S\nHLT"),
        ("*LDA x []// Why", "\n", "*LDA x \n// Why"),
        ("again[\n]* OUT", "", "*again OUT"),
        ("[INP\n*ADD x\nOUT\n*HLT]", "// New\nINP\nINP\n  ADD x\nHLT", "// New\nINP\nINP\n*  ADD x\n*HLT"),
        ("[INP\n*OUT\nHLT]", "L", "L"),
    ],
)
def test_a_breakpoint_follows_an_edit_and_its_undoing(before, typed, after):
    editor = editor_of(before)
    at_first = marked_text(editor)
    editor.insert(typed)
    assert marked_text(editor) == after
    editor.undo()
    assert marked_text(editor) == at_first
