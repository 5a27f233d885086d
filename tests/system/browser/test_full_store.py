"""The page's storage by itself, with no Python to load: when it is full, it loses nothing that it had."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import lifeedu
from tests.helpers import missing
from tests.system.browser.test_tabs import FILL_LOCAL_STORAGE, FILL_THE_DATABASE
from tests.system.browser.visitor import find_chromium, hosting, launch

PAGE = Path(lifeedu.__file__).parent / "system" / "browser" / "page"
LOAD = """async () => {
    window.storage = await import("./storage.js");
    await storage.load();
    const files = {};
    storage.watch((name, text) => (files[name] = text));
    return files;
}"""


@pytest.fixture
def page():
    """It shows the script as text, so that it has the script's address and starts no app."""
    if not find_chromium():
        missing("Chromium")
    with hosting(PAGE) as address, sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page()
        page.set_default_timeout(10_000)
        page.goto(f"{address}storage.js")
        yield page


def files_after_reloading(page):
    page.reload()
    return page.evaluate(LOAD)


def test_full_stores_keep_the_work_that_each_has_and_own_up_to_the_rest(page):
    page.evaluate(LOAD)
    page.evaluate("storage.persist('journal', 'first answer')")
    page.wait_for_function("localStorage.length === 0")  # The database has it now.
    page.evaluate(FILL_THE_DATABASE)
    page.evaluate("storage.persist('journal', ', second answer', 12)")
    page.evaluate(FILL_LOCAL_STORAGE)
    page.evaluate("storage.persist('board', 'x'.repeat(1000))")
    page.wait_for_function("storage.trouble() === 'its storage is full'")
    assert files_after_reloading(page) == {"journal": "first answer, second answer"}
