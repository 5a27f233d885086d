"""Opening the app's windows."""

from lifeedu import system
from lifeedu.system.drawing import Size
from lifeedu.system.interface import Window
from lifeedu.ui.icons import icon_called
from lifeedu.ui.theme import DARK


def open_window(size: Size | None = None, hidden: bool = False) -> Window:
    return system.current().open_window("lifeedu", icon_called("glider"), DARK.accent, size, hidden)


def open_second_window(title: str, main: Window) -> Window:
    """Open a window with no OpenGL, on another display than the main window's if there is one."""
    machine = system.current()
    display = next((each for each in range(machine.display_count()) if each != main.display), 0)
    return machine.open_window(
        title, icon_called("notes"), DARK.accent, size=None, hidden=False, opengl=False, display=display
    )
