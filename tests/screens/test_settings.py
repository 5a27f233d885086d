"""Settings, and what its palette and text size do to the other screens."""

import pytest

from lifeedu.core.fate import Fate
from lifeedu.life.pictures.look import Look
from lifeedu.screens.learn.lesson.colour_blind import with_true_colours
from lifeedu.ui.theme import READING
from tests.screens.pupil import open_released

LONG_LESSON = """# Long

## A long question

{words}

```toml
id = "long"

[board]
pattern = "..... .OOO. ....."
palette = "counts"

[choose]
options = [{{ text = "Yes", right = true }}, {{ text = "No", reply = "Think again. {words}" }}]
```
""".format(words="Here are some words to read. " * 8)


def choose(user, *labels):
    user.press("f2")
    user.click(*labels, "Close")


def shows(user, colour):
    return (user.app.photograph() == colour).all(axis=2).any()


def area_of(user, start):
    """The part that can be seen of the text that starts so."""
    return next((area for text, area in user.ui.canvas.texts if text.startswith(start)), None)


@pytest.fixture
def long_lesson(tmp_path):
    path = tmp_path / "long.md"
    path.write_text(LONG_LESSON)
    return path


def test_choices_take_effect_at_once_and_are_kept(open_app):
    user = open_app()
    yellow = Look("safe").colour(Fate.SURVIVES_EVEN)
    user.click("Settings")
    assert not shows(user, yellow)
    user.click("Colour-blind", "Light", "Grid lines", "175%")
    assert shows(user, yellow)
    settings = open_app().shell.settings
    assert (settings.look, settings.text_size) == (Look("safe", dark=False, grid=False), 1.75)


@pytest.mark.parametrize("key", ["f8", "v"], ids=["projector", "board only"])
def test_a_lesson_with_no_top_bar_has_a_button_for_it(user, key):
    open_released(user, "colours")
    user.press(key)
    assert not user.find("Explore")
    user.click("Settings")
    assert "Text size" in user.text


def test_a_step_that_names_its_palette_is_shown_and_told_in_the_colour_blind_one(user):
    choose(user, "Colour-blind")
    open_released(user, "colours")
    assert "2: yellow" in user.text
    assert "orange" not in user.text
    user.click("Step 2")
    assert shows(user, Look("safe").colour(Fate.SURVIVES_EVEN))
    assert not shows(user, Look("fates").colour(Fate.SURVIVES_EVEN))


def test_counts_on_cells_keep_the_colour_blind_colours(user, long_lesson):
    choose(user, "Colour-blind")
    user.drop(long_lesson)
    assert shows(user, Look("safe").colour(Fate.SURVIVES_EVEN))


def test_only_bold_colours_are_renamed_and_the_grammar_holds():
    text = "**Red** or an **orange** cell, but not the red line"
    assert with_true_colours(text, Look("safe")) == "**Rust red** or a **yellow** cell, but not the red line"
    assert with_true_colours(text, Look()) == text


@pytest.mark.parametrize("keys", [[], ["f8"]], ids=["desk", "projector"])
def test_a_lesson_is_really_twice_as_large_and_scrolls(user, long_lesson, keys, monkeypatch):
    usual = READING.size * user.ui.canvas.scale
    choose(user, "200%")
    user.drop(long_lesson)
    user.press(*keys)
    sizes = {}
    sheet = user.shell.window.sheet
    monkeypatch.setattr(sheet, "text", lambda text, x, y, font, colour: sizes.update({text: font[1]}))
    user.point("Text")
    assert next(size for text, size in sizes.items() if text.startswith("Here")) == pytest.approx(
        2 * usual, abs=1
    )
    assert not area_of(user, "Yes")
    user.press(*["down"] * 20)
    assert area_of(user, "Yes")


def test_a_long_reply_comes_into_view_at_its_beginning(user, long_lesson):
    choose(user, "200%")
    user.drop(long_lesson)
    user.click("No")
    user.wait(0)
    assert area_of(user, "Think again").y == pytest.approx(user.find("Text").area.y, abs=1)
    assert user.layout_faults() == []


def test_with_motion_off_the_first_screen_is_still_until_it_is_played(user):
    choose(user, "Motion")
    generation = user.screen.board.generation
    user.wait(1)
    assert user.screen.board.generation == generation
    user.press("space")
    user.wait(1)
    assert user.screen.board.generation > generation
