"""The files that the docs name are there."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]
FOLDERS = "lifeedu", "tests", "bundles", "benchmarks", "docs", "lessons", "patterns"


@pytest.fixture(scope="module")
def paths():
    found = (path for folder in FOLDERS for path in (PROJECT / folder).rglob("*"))
    return [path.as_posix() for path in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_source_file_and_link_exists(page, paths):
    text = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    named = re.findall(r"`((?:\w+/)+\w+\.(?:py|js|frag|glsl)|(?:\w+/){2,})`", text)
    assert [name for name in named if not any(path.endswith("/" + name.rstrip("/")) for path in paths)] == []
    linked = re.findall(r"\]\(([\w./-]+\.(?:md|png|gif|toml|py))[#)]", re.sub("`.*?`", "", text))
    assert [link for link in linked if not (page.parent / link).exists()] == []
