"""Ticking a drawing by logic, and running a large one in gliders, up to a processor and its program."""

import re

import pytest

from lifeedu.labs.workshop.processor_puzzle import program_block, with_program
from lifeedu.life.formats.reading import read_file
from lifeedu.life.proof import golly
from lifeedu.school.progress.rivals import rival_in
from lifeedu.screens.circuits.workshop.level_page import TEST
from lifeedu.storage.shared_work import SharedPass
from tests.helpers import as_set
from tests.screens.builder import open_level, press_test
from tests.screens.test_workshop import STOPS, earn, save_as, words

COUNTDOWN = list(range(9, 0, -1))


def solved(user, id):
    user.shell.engines.wait_for("hashlife")
    page = open_level(user, id)
    page.bench.editor.change(page.stop.level.model)
    user.wait(0)
    return page.bench


def lamps(bench):
    return {name: bench.readout.lamps[name] for name in bench.table.goal.outputs}


@pytest.mark.parametrize("id", ["counter", "ram"])
def test_ticks_follow_the_table_forwards_and_back(user, id):
    bench = solved(user, id)
    goal = bench.table.goal
    user.click("first-tick")
    for row in range(6):
        assert (bench.readout.setting, lamps(bench)) == (goal.settings[row], goal.wanted[row])
        assert f"Tick {row + 1}, by logic" in user.text
        user.press("t")
    user.click("tick-back", "tick-back")
    assert lamps(bench) == goal.wanted[4] and "Tick 5, by logic" in user.text
    user.click("Row 7")
    assert lamps(bench) == goal.wanted[7] and "Tick 8, by logic" in user.text
    user.click("play-ticks")
    user.wait_until(lambda: "Tick 10, by logic" in user.text)
    assert lamps(bench) == goal.wanted[9]


def test_a_wide_switch_takes_any_number_and_live_gliders_answer(user):
    bench = solved(user, "wide-wires")
    goal = bench.table.goal
    name = next(name for name in goal.inputs if name in goal.wide)
    before = bench.readout.setting[name]
    user.click(f"Switch {name} up", f"Switch {name} up", f"Switch {name} down")
    user.ui.move_focus(f"Switch {name} up")
    user.press("up", "up")
    assert bench.readout.setting[name] == (before + 3) % 16
    by_logic = bench.drawing_run.logic.carried(bench.readout.setting, {})
    wanted = {lamp: by_logic[bench.editor.design.wires[lamp]] for lamp in goal.outputs}
    user.wait_until(lambda: lamps(bench) == wanted)
    assert "logic" not in user.text


def test_a_large_drawing_takes_its_switches_in_gliders_that_are_built_on_request(user):
    bench = solved(user, "4-bit-adder")
    run = bench.drawing_run
    assert bench.live is None and run.large is None and "By logic" in user.text
    user.click("in-gliders")
    user.wait_until(lambda: run.large)
    user.click("Switch a up", "Switch b down")
    a, b = (bench.readout.setting[name] for name in "ab")
    user.wait_until(lambda: run.shown.setting == bench.readout.setting and run.history)
    assert (a + b) % 16 == bench.readout.lamps[bench.table.goal.outputs[0]]
    assert "read from the cells" in user.text and user.layout_faults() == []


def test_a_program_with_a_mistake_is_marked_and_saved_and_undone_in_one_step(user):
    bench = solved(user, "own-computer")
    stop, model = STOPS["own-computer"], bench.editor.design
    user.click("program")
    for text in ("LDA #3\nOUT", "LDA #3\nJUMP 4\nOUT"):
        bench.program.code.replace(text)
        user.wait(0)
    assert "Line 1:" in words(user) and user.layout_faults() == []
    user.click("in-gliders")
    assert bench.drawing_run.job is None and bench.drawing_run.large is None
    user.click("levels")
    assert program_block(stop.saved_design(user.shell.progress)).text == "LDA #3\nJUMP 4\nOUT"
    bench = open_level(user, "own-computer").bench
    user.click("undo")
    assert bench.editor.design == model and bench.program.code.text == program_block(model).text


def test_the_processor_cannot_be_tested_until_what_it_starts_with_is_earned(user):
    earn(user, *(id for id in STOPS if id not in ("alu", "branch-if-zero", "own-computer")))
    page = open_level(user, "own-computer")
    assert "needs the ALU block" in words(user) and "2 more levels" in words(user)
    assert not user.ui.find("Test") and page.commands()[TEST] is None
    user.click("go-there")
    assert user.screen.page.stop == STOPS["alu"]


def test_a_processor_that_has_passed_can_be_shown_off_with_another_program(user):
    earn(user, *(id for id in STOPS if id != "own-computer"))
    bench, stop = solved(user, "own-computer"), STOPS["own-computer"]
    another = with_program(stop.level.model, "LDA #6\nOUT")
    for design, reply in ((another, "should output 9"), (stop.level.model, "Passed"), (another, "is right")):
        bench.editor.change(design)
        user.wait(0)
        assert reply in press_test(user) and user.layout_faults() == []
        assert ("Show it off" in user.text) == stop.is_done(user.shell.progress)
    sent = SharedPass(kind="pass", level="own-computer", answer=stop.answer(another).model_dump(mode="json"))
    assert rival_in(sent).scores == (stop.level.par,)


def test_a_branch_goes_to_the_number_in_the_margin(user):
    bench = solved(user, "own-computer")
    bench.editor.change(with_program(bench.editor.design, "x DAT\n\nBRA 2\nOUT\nHLT"))
    user.click("program", "tick")
    assert bench.program.word.line == 5 and lamps(bench)["line"] == 2
    assert bench.program.code.numbering(bench.program.code.text) == {3: 0, 4: 1, 5: 2}


def test_learn_leads_to_the_workshop(any_size):
    any_size.click("Learn", "to-workshop")
    assert any_size.ui.find("level/stop")


def test_the_line_is_lit_and_the_outputs_listed_as_it_ticks(user):
    bench = solved(user, "own-computer")
    bench.editor.change(with_program(bench.editor.design, "LDA #6\n\nOUT\nADD #5\nOUT"))
    user.click("program")
    lines = []
    for _ in range(4):
        lines.append(bench.program.word.line)
        user.click("tick")
    assert lines == [1, 3, 4, 5] and "Output: 6 11 (halted)" in words(user)


@pytest.mark.slow
def test_the_processor_runs_its_program_in_gliders_and_in_golly(bgolly, user, tmp_path):
    earn(user, *(id for id in STOPS if id != "own-computer"))
    bench = solved(user, "own-computer")
    run = bench.drawing_run
    assert "by logic" in press_test(user)
    user.click("in-gliders")
    user.wait_until(lambda: run.large)
    user.click("flat-out")
    user.wait_until(lambda: "(halted)" in user.text)
    assert bench.program.outputs == COUNTDOWN and user.layout_faults() == []
    assert not run.large.player.playing and "Now press" not in words(user)
    assert {"Program", "ALU", "accumulator"} <= set(user.text.split("\n"))
    user.click("first-tick", "dive")
    user.wait_until(lambda: run.large.player.playing)
    assert run.large.view.camera.framing.width < 100 and bench.program.outputs in ([], [9])

    path = save_as(user, tmp_path / "mine.mc")
    comments = " ".join(read_file(path).comments)
    lap = int(re.search(r"A tick is (\d+)", comments)[1])
    places = {
        name: (int(x), int(y)) for name, x, y in re.findall(r"lamp (\S+) .*?\((-?\d+), (-?\d+)\)", comments)
    }
    later = golly.run_file(path, 10 * lap).tree.cells()  # The tenth tick is the third OUT.
    alive = as_set(later[abs(later[:, 0]) < 9])
    assert places["show"] in alive
    assert sum((places[f"acc/{bit}"] in alive) << bit for bit in range(4)) == COUNTDOWN[2]
