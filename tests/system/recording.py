"""A platform with no pygame in it. Its sheet is a list of what was drawn, and its events a list too."""

from lifeedu.core.errors import NoOpenGLError
from lifeedu.system.abilities import NO_ABILITIES
from lifeedu.system.desktop.pictures import PillowPictures


class RecordingSheet:
    def __init__(self):
        self.calls = []

    def begin(self, size, colour):
        self.calls = []

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))

    @property
    def words(self):
        return [call[1] for call in self.calls if call[0] == "text"]


class RecordingWindow:
    device = None
    no_opengl = "it only records"
    fullscreen = False
    density = 1

    def __init__(self, size):
        self.size = size
        self.sheet = RecordingSheet()
        self.underlays = []
        self.waiting = []

    def events(self):
        happened = self.waiting
        self.waiting = []
        return happened

    def is_last_key_held(self):
        return False

    def expect_text(self, field):
        pass

    def describe(self, parts):
        self.parts = parts

    def present(self):
        pass

    def close(self):
        pass


class RecordingPlatform:
    abilities = NO_ABILITIES
    downloads = None
    workers = None
    taken_keys = ()
    site = "https://school.example/life/"
    hub = ""
    pictures = PillowPictures()

    def __init__(self):
        self.clipboard = ""
        self.file_requests = []
        self.file_picker = self.file_requests.append

    def open_window(self, title, icon, colour, size, hidden):
        return RecordingWindow(size)

    def gl_device(self):
        raise NoOpenGLError(RecordingWindow.no_opengl)

    def text_width(self, text, font):
        _face, size = font
        return len(text) * size // 2

    def start_in_background(self, task):
        task()

    def persist(self, path, data, start=None):
        pass

    def storage_trouble(self):
        return ""

    def deliver_downloads(self):
        return True

    def read_clipboard(self):
        return self.clipboard

    def write_clipboard(self, text):
        self.clipboard = text
