"""The page of a programming puzzle, and the campaign's map."""

import pygame

from lifeedu.core.work import finish
from lifeedu.school.marking.gradebook import gradebook_table
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.progress import workshop
from tests.school.work import marked
from tests.screens.builder import open_level
from tests.screens.pupil import give

STOPS = {stop.step.id: stop for stop in workshop.stops()}


def write(user, text):
    user.click("Program")
    user.press("ctrl+a")
    user.send(pygame.TEXTINPUT, text=text)
    user.wait(0)


def words(user):
    return " ".join(user.text.split())


def test_a_failure_names_a_hidden_case_and_one_press_runs_it_and_gliders_run_a_pass(user):
    page = open_level(user, "echo")
    write(user, "INP\nBRZ end\nOUT\nend HLT")
    user.click("Test")
    assert "Given 0, it shows nothing. It should show 0." in words(user)
    user.click("run-case")
    user.wait_until(lambda: "Halted after 3 instructions, 1 output short." in words(user))
    user.click("step-back")
    assert "2 instructions done." in words(user) and page.gliders is None
    write(user, "INP\nOUT\nHLT")
    user.click("Test")
    assert "Passed, with 2 lines and 24 instructions. That meets both targets." in words(user)
    user.wait_until(lambda: page.gliders.session and page.gliders.session.computer.is_halted)
    assert list(page.gliders.session.output) == [7]
    user.click("Next")
    assert user.screen.page.stop is not page.stop and user.screen.page.stop == STOPS["add-two"]


def test_the_verdict_does_not_wait_for_the_machine(user):
    user.click("Circuits", "Workshop")
    user.screen.enter(STOPS["primes"])
    page = user.screen.page
    page.editor.replace(page.stop.level.text)
    page.test()
    assert page.has_passed and page.gliders.session is None
    user.wait_until(lambda: page.gliders.has_run)
    assert page.gliders.session.player.speed in page.gliders.session.speeds


def test_a_draft_is_kept_and_a_shown_solution_neither_replaces_it_nor_scores(user, tmp_path):
    open_level(user, "echo")
    write(user, "INP\nADD #1")
    user.click("Hint", "Hint", "show-me", "show-me", "Test")
    assert "only a score that beats 2 lines or 24 instructions sets a personal best" in words(user)
    assert STOPS["echo"].bests(user.shell.progress) == (None, None)
    assert open_level(user, "echo").editor.text == "INP\nADD #1"
    open_level(user, "lift-off")
    write(user, STOPS["lift-off"].level.text)
    user.click("Test")
    (tmp_path / "class").mkdir()
    user.click("Learn", "Hand in")
    user.type("Your name", "Pupil A")
    user.type("File name", str(tmp_path / "class" / "mine"))
    marks = finish(mark_folder(tmp_path / "class"))
    outcomes = marks.papers[0].found.outcomes
    assert {id: each.is_right for (_, id), each in outcomes.items()} == {"echo": False, "lift-off": True}
    headings, (row,) = gradebook_table(marks)
    scores = {heading: cell for heading, cell in zip(headings, row, strict=True) if "fewest" in heading}
    assert scores == {"Lift-off, fewest lines": 4, "Lift-off, fewest instructions": 224}
    assert (
        marked(tmp_path / "class", "--lessons", "primes,lift-off")["Pupil A"]["Lift-off, fewest lines"] == "4"
    )


def test_a_puzzle_that_is_passed_in_a_lesson_counts_in_the_workshop(user, tmp_path):
    stop = STOPS["echo"]
    (path := tmp_path / "mine.md").write_text('# Mine\n## Echo\nShow it.\n```toml\nlevel = "echo"\n```\n')
    user.drop(path)
    assert "Given 42, it should show 42." in words(user) and "Given 0" not in user.text
    give(user, stop.level.solution(stop.step.scene.world))
    assert stop.stars(user.shell.progress) == 2


def test_the_map_opens_at_the_next_level_and_it_and_a_puzzle_fit_the_window(any_size):
    user = any_size
    for stop in STOPS.values():
        if not stop.is_optional and stop.step.id != "divide":
            user.shell.progress.at(stop.lesson, stop.step).finished()
    user.click("Circuits", "Workshop")
    card = user.find("level/divide")
    assert card.reachable.height > 0.99 * card.area.height and user.layout_faults() == []
    user.click("next-to-do", "Hint")
    assert user.screen.page.stop == STOPS["divide"] and user.layout_faults() == []


def test_a_chapters_tab_lights_when_it_is_clicked_and_its_heading_goes_to_the_top(user):
    user.click("Circuits", "Workshop")
    level_map = user.screen._map
    for number in (5, 4, 1):
        user.click(f"chapter/{number}")
        user.wait(0)
        chapter = level_map._chapter_in_view
        assert chapter is level_map._chapters[number - 1]
        assert abs(level_map._scroller.offset - level_map._places[chapter.lesson.id][0]) < 1


def test_the_examples_are_written_whole(user):
    open_level(user, "backwards")
    assert "50, 7, 12" in user.text and user.layout_faults() == []
