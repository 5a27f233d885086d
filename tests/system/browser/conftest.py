import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import missing
from tests.system.browser.visitor import CHROMEBOOK, Visitor, find_chromium, hosting, launch

BUILDER = Path(__file__).parents[3] / "bundles" / "web.py"


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The first worker to need it builds it, and any other waits."""
    if not find_chromium():
        missing("Chromium")
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "site"
    outcome = folder.with_suffix(".txt")
    try:
        folder.mkdir()
    except FileExistsError:
        while not outcome.exists():
            time.sleep(0.2)
    else:
        built = subprocess.run([sys.executable, BUILDER, "-o", folder], capture_output=True, text=True)
        draft = outcome.with_suffix(".draft")
        draft.write_text(built.stderr if built.returncode else "")
        draft.rename(outcome)
    assert outcome.read_text() == ""
    return folder


@pytest.fixture
def arrive(site):
    """Each call is another device. Whatever the test does, no page may have an error or ask another host."""
    visitors = []
    with hosting(site) as address, sync_playwright() as playwright, launch(playwright) as browser:

        def arrive(query="", device=CHROMEBOOK, script=""):
            context = browser.new_context(**device)
            context.add_init_script(script)
            visitors.append(visitor := Visitor(context, address, device.get("has_touch", False)))
            visitor.visit(query)
            return visitor

        yield arrive
        for visitor in visitors:
            assert visitor.errors == []
            assert visitor.python("(app.shell.store.folder.path / 'errors.log').exists()") is False
            assert [url for url in visitor.requests if not url.startswith((address, "blob:"))] == []
