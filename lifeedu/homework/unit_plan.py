"""The unit plan of the docs, as a page to print."""

import re

from lifeedu.core.files import bundled
from lifeedu.course.prose import MARKDOWN
from lifeedu.homework.pages import page


def unit_plan() -> bytes:
    text = (bundled("docs") / "unit-plan.md").read_text("utf-8")
    without_links = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text)  # They lead to other pages of the docs.
    return page("plan.html", body=MARKDOWN.render(without_links))
