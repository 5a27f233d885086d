"""The unit plan of the docs, as a page to print."""

import re

from lifeedu.core.files import bundled
from lifeedu.school.printing.pages import page
from lifeedu.school.writing.prose import MARKDOWN


def unit_plan() -> bytes:
    text = (bundled("docs") / "unit-plan.md").read_text("utf-8")
    without_links = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text)  # They lead to other pages of the docs.
    return page("plan.html", body=MARKDOWN.render(without_links))
