"""Someone at the site in Chromium, who acts only through the browser's own input."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

SCRIPTS = Path(__file__).with_name("scripts.py")
SUB_PATH = "/a school/life/"
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
CHROMEBOOK = {"viewport": {"width": 1366, "height": 650}}


def find_chromium():
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *options):
    """With no graphics card, Chromium has WebGL only if it is asked to."""
    arguments = ["--enable-unsafe-swiftshader", *options]
    return playwright.chromium.launch(executable_path=find_chromium(), args=arguments)


class _PlainHost(SimpleHTTPRequestHandler):
    """It serves the site from a sub-path, and knows no type for WebAssembly."""

    extensions_map = {".js": "text/javascript", ".wasm": "application/octet-stream"}  # noqa: RUF012

    def translate_path(self, path):
        inside = path.replace("%20", " ").removeprefix(SUB_PATH)
        return super().translate_path(inside if inside != path else "/nowhere")

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=site)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}".replace(" ", "%20")
        finally:
            server.shutdown()


class Visitor:
    def __init__(self, context, address, is_touching=False):
        self.context, self.address, self.is_touching = context, address, is_touching
        self.errors, self.requests = [], []
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        context.on("request", lambda request: self.requests.append(request.url))

    def _hear(self, message):
        if message.type == "error" or "GL_INVALID" in message.text or "INVALID_" in message.text:
            self.errors.append(message.text)

    def visit(self, query=""):
        self.page.goto(self.address + query)
        self.wait_for_the_app()

    def reload(self):
        self.page.reload()
        self.wait_for_the_app()

    def wait_for_the_app(self):
        self.page.wait_for_selector("#loading progress", state="hidden")
        assert self.page.locator("#loading").is_hidden(), self.errors

    def python(self, code):
        """For looking, with the running app as `app`. It gives the last expression."""
        return self.page.evaluate(
            """code => {
                lifeedu.python.globals.set("app", lifeedu.app);
                const result = lifeedu.python.runPython(code);
                return result?.toJs?.({ dict_converter: Object.fromEntries }) ?? result;
            }""",
            code,
        )

    def watch(self, script):
        """Run one of scripts.py, with the page live. Give its result, its seconds and its longest frame."""
        self.python(f"{SCRIPTS.read_text('utf-8')}\nwatched = Watched(app, {script})\nNone")
        self.page.wait_for_function(
            "lifeedu.python.runPython('bool(watched.result)')", polling=100, timeout=300_000
        )
        result = self.python("watched.result")
        assert not str(result[0]).startswith("FAILED"), (script, result[0])
        return result

    @property
    def text(self):
        """As a screen reader gets it."""
        return "\n".join(self.page.locator("#mirror > *").all_text_contents())

    def read(self, words):
        """Wait for them."""
        self.page.locator("#mirror > *", has_text=words).first.wait_for(state="attached")

    def hear(self, words):
        """Wait until a screen reader announces them."""
        self.page.locator("#news", has_text=words).wait_for(state="attached")

    def photograph(self, folder):
        self.page.screenshot(path=folder / "page.png")
        return folder / "page.png"

    def control(self, id):
        return self.page.locator(f'#mirror [data-id="{id}"]')

    def middle_of(self, target):
        """A control, or a cell of a lesson's board."""
        if isinstance(target, str):
            box = self.control(target).bounding_box()
            return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self.python(f"""
from lifeedu.core.box import Box
live, scale = app.screens.lesson.turn.stage.live, app.shell.ui.canvas.scale / app.shell.window.density
cell = Box(*{target}, 1, 1).moved(*live.board.topology.box[:2])
[along * scale for along in live.view.area_of(cell).centre]
""")

    def click(self, *targets):
        for target in targets:
            press = self.page.touchscreen.tap if self.is_touching else self.page.mouse.click
            press(*self.middle_of(target))
            self.page.wait_for_timeout(450)  # Or the next would be a double click.

    def slide(self, *fingers):
        """Each finger goes from one place to another, all at once."""
        touches = self.context.new_cdp_session(self.page)
        for step in range(6):
            points = [
                {"id": id, "x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
                for id, ((x, y), (to_x, to_y)) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.page.wait_for_timeout(40)
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.page.wait_for_timeout(100)

    def download(self, target, folder):
        with self.page.expect_download() as coming:
            self.click(target)
        path = folder / coming.value.suggested_filename
        coming.value.save_as(path)
        return path

    def pick(self, target, path):
        with self.page.expect_file_chooser() as picker:
            self.click(target)
        picker.value.set_files(path)

    def drop(self, path):
        self.page.evaluate(
            """([name, bytes]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            [path.name, list(path.read_bytes())],
        )
