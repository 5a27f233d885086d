from lifeedu.school.course import glossary
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.scenes.layout import PlacedPattern

LESSON = """# Mine

## A glider

What does a quadtree do with a soup? Is it a torus?

```toml
[board]
pattern = "glider"

[number]
answer = 4
```

It is a **torus**, and no cylinder.
"""


def names(terms):
    return [term.name for term in terms]


def test_a_text_uses_whole_words_in_any_form_and_the_longest_name_wins():
    text = "**Gliders** are born by a Block\nlayer on a Mobius strip: an excellent glider, [begun](gun)."
    assert names(glossary.terms_in(text)) == ["glider", "birth", "block layer", "Möbius strip"]


def test_a_steps_words_keep_its_answer_back_until_it_is_out(tmp_path):
    (path := tmp_path / "mine.md").write_text(LESSON)
    (step,) = read_lesson(path).steps
    assert names(glossary.terms_for(step, is_answered=False)) == ["glider", "soup"]
    assert {"torus", "cylinder", "quadtree"} < set(names(glossary.terms_for(step, is_answered=True)))


def test_a_search_puts_names_before_meanings():
    found = names(glossary.search(" GLIDER", glossary.terms()))
    assert found[:2] == ["glider", "gun"] and "eater" in found and "torus" not in found


def test_each_term_is_one_sentence_is_found_by_its_own_spellings_and_has_a_real_picture():
    for term in glossary.terms():
        assert term.meaning.endswith(".") and ". " not in term.meaning
        for spelling in (term.name, *term.forms):
            assert glossary.terms_in(spelling) == [term]
        assert not term.picture or len(PlacedPattern(pattern=term.picture).source.cells)
