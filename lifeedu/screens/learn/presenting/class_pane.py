"""What the presenter's window needs in order to show a live class. The classroom's screens supply it."""

from typing import Protocol

from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui


class ClassPane(Protocol):
    """A class's pane is the part of the presenter's window that shows the pupils, and sets their pace."""

    def tick(self) -> bool:
        """Return whether it needs drawing again."""

    def draw_heading(self, ui: Ui, row: Space, below: Space) -> None:
        """Draw what stays in view above both tabs: in the rest of their row, and at the top of `below`."""

    def draw(self, ui: Ui, area: Area) -> None:
        """Draw its own tab."""

    def close(self) -> None:
        """Release what it holds."""
