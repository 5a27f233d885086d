"""A teacher's first lesson: its mistakes, its templates, and boards that become steps."""

import re
from pathlib import Path

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.rule import Rule
from lifeedu.core.topology import Topology
from lifeedu.life.library import catalogue
from lifeedu.life.library.catalogue import Arrangement
from lifeedu.school.authoring import checking, drafting
from lifeedu.school.authoring.drafting import TypedWork
from lifeedu.school.judging.world import World
from lifeedu.school.reading import illustrations
from lifeedu.school.reading.lessons import lesson_from, read_draft
from lifeedu.school.writing import prose

PATH = Path("mine.md")
# After each ← stands what the message about that line must hold.
FIRST_TRY = """# Mine
```toml
minutes: 10 ← write minutes = 10
```
##\xa0One
```toml
[board]
pattern = glider ← write pattern = "glider"
size = 40x40 ← write size = [40, 40]
sped = 2 ← did you mean speed?
start = ten ← write start = 10
run = -1 ← greater than or equal to 0
[choose]
options = [
  { text = “Yes”, right = true }, ← straight quotation marks
  { text = "No", right = False }, ← right = false
  { text = 5 }, ← text = "5"
]
```
## Two
```toml
[board]
pattern = "glidder" ← glider
[number] ← answer = 5
hints = "Count" ← hints = [
```
## Three ← [board]
```toml
[paint]
```
## Four
```toml
[board]
pattern = "block
[board] ← each table once
```
"""


def read(text):
    return lesson_from(text, PATH, illustrations.beside(PATH))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_every_mistake_is_found_at_once_at_its_line_with_its_mend(ending):
    lines = [line.partition(" ← ") for line in FIRST_TRY.replace('"block', '"block ← "block"').split("\n")]
    _, mistakes = read_draft(ending.join(line for line, _, _ in lines), PATH, illustrations.beside(PATH))
    wanted = {number: mend for number, (_, _, mend) in enumerate(lines, 1) if mend}
    assert [mistake.line for mistake in mistakes] == list(wanted)
    for mistake in mistakes:
        assert wanted[mistake.line] in mistake.words


def test_a_heading_with_no_space_and_toml_with_no_fence_are_faults():
    lesson = read("# A\n## B\nWords.\n##Sums\nWhat is 2+2?\n[number]\nanswer = 4")
    first, second = map(str, checking.check(lesson).faults)
    assert first.startswith("mine.md:4: ") and "write ## Sums" in first
    assert second.startswith("mine.md:6: ") and "```toml" in second


def test_the_template_and_every_sample_step_agree_with_simulation():
    text = drafting.new_lesson("Mine")
    for title, body in 2 * list(drafting.sample_steps().items()):
        text += "\n" + drafting.step_text(title, body, text)
    findings = checking.check(read(text))
    assert (findings.faults, findings.unchecked) == ([], [])


def soup(rule, edges="torus"):
    topology = Topology(40, 31, edges)
    text = (
        f'# A\n## B\n```toml\n[board]\nrule = "{rule}"\nsoup = 0.4\nsize = [40, 31]\nedges = "{edges}"\n```'
    )
    return Arrangement(read(text).steps[0].scene.world.pattern, topology.box)


@pytest.mark.parametrize(
    "board",
    [
        "glider",
        "gosper-glider-gun",
        ("B36/S23", "klein"),
        ("345/2/4",),
        ("B3/S2-i34q",),
        ("forest-fire", "dead"),
    ],
    ids=str,
)
def test_a_board_becomes_a_step_with_the_same_cells_rule_and_edges(board):
    shown = catalogue.load_arranged(board).bounded() if isinstance(board, str) else soup(*board)
    (step,) = read("# A\n" + drafting.step_text(*drafting.step_showing(shown), "")).steps
    made, wanted = step.scene.world, World.of(shown.pattern)
    assert (made.alive, made.fixed, made.topology) == (wanted.alive, wanted.fixed, wanted.topology)
    assert made.rule == Rule.parse(str(wanted.rule)).seeded(1)
    assert not list(checking.step_faults(step))


@pytest.mark.parametrize(
    "work",
    [
        TypedWork("circuit", "a and not b"),
        TypedWork("program", "OUT\nHLT"),
        TypedWork("python", "'''\n```\n## é\n'''"),
    ],
)
def test_typed_work_becomes_a_step(work):
    (step,) = read("# A\n" + drafting.step_text(*drafting.step_showing(work), "")).steps
    assert getattr(step.scene, work.field).strip() == work.text


@pytest.mark.parametrize("name", ["lost.png", "../up.png", "https://example.org/a.png", "/etc/passwd"])
def test_a_picture_that_cannot_be_shown_is_a_fault_but_the_lesson_opens(name):
    (fault,) = map(str, checking.check(read(f"# A\n## B\n![x]({name})")).faults)
    assert re.match(r"mine.md:2: step 1 \(B\): picture .*folder", fault)


def test_only_a_web_page_is_a_link():
    runs = prose.runs("[a](https://example.org) [b](www.example.org) [c](file:///x) [d](smb://x) [5](given)")
    assert [run.address for run in runs if run.address] == ["https://example.org", "https://www.example.org"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("speed = 2,5", "write speed = 2.5"),
        (r'pattern = "C:\Users\x.rle"', "write /"),
        (r'pattern = "a\x.rle"', "write /"),
    ],
)
def test_a_decimal_comma_and_a_windows_path_get_their_own_advice(line, advice):
    with pytest.raises(LifeError, match=f"mine.md:5: .*{advice}"):
        read(f"# A\n## B\n```toml\n[board]\n{line}\n```")
