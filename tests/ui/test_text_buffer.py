"""Editing text."""

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.ui.text_area import TextArea


def test_a_touch_keyboard_s_letter_past_the_limit_leaves_nothing_selected_for_the_next_to_replace():
    text = TextArea("a", "hello", 5, "")
    text.select(5, 5)
    with pytest.raises(LifeError, match="limit"):
        text.become("hello!", 6, 6)
    assert (text.text, text.selection) == ("hello", (5, 5))
