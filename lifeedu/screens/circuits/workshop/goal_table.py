"""A level's table: what is wanted in each row, beside what the cells gave."""

from collections.abc import Callable

from lifeedu.labs.workshop.puzzle import LevelGoal, LevelTrial, Trouble
from lifeedu.screens.circuits.bit_table import LINE, SCROLL_BAR, UNSEEN, BitTable, TableCell
from lifeedu.screens.circuits.wires import signal_colour
from lifeedu.ui.area import Area, Space
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL, Style

_COLUMN, _LETTER = 56, 18  # The width that a column needs at the usual size: at least, and for each letter.
_NARROWEST_COLUMN = 34
_LARGEST_SCALE = 1.8


def _least_column(ui: Ui, heading: str) -> float:
    return max(ui.canvas.width_of(heading, SMALL.bold) + 6, _NARROWEST_COLUMN)


class GoalTable:
    def __init__(self, goal: LevelGoal) -> None:
        self.goal = goal
        self._column = max(_COLUMN, *(_LETTER * len(name) for name in (*goal.inputs, *goal.outputs)))
        self._table = BitTable(len(goal.settings), self._entries, self._column)
        self._trial: LevelTrial | None = None
        self._is_timed = False
        self.is_own_work = True  # Or else the design is a solution that was shown.

    def follow(self, goal: LevelGoal) -> None:
        """Take up other rows for the same switches and lamps, as when a processor's program is changed."""
        if goal != self.goal:
            self.goal = goal
            self._table = BitTable(len(goal.settings), self._entries, self._column)

    def height(self, ui: Ui, scale: float = 1) -> float:
        return len(self.goal.settings) * ui.target(LINE * scale) + (LINE + SMALL.line) * scale + 4

    def least_width(self, ui: Ui) -> float:
        """Work out the width at which no heading is cut."""
        goal = self.goal
        names = *[""] * (1 + goal.is_timed), *goal.inputs, *goal.outputs * (2 if goal.wanted else 1)
        return sum(_least_column(ui, name) for name in names) + SCROLL_BAR

    def scale_for(self, ui: Ui, width: float, height: float) -> float:
        """Work out how many times its usual size the table can be drawn in some room. It is in tenths."""
        goal = self.goal
        columns = goal.is_timed + len(goal.inputs) + len(goal.outputs) * (2 if goal.wanted else 1) + 1
        scale = min((width - SCROLL_BAR) / columns / self._column, height / self.height(ui), _LARGEST_SCALE)
        return max(1, int(scale * 10) / 10)

    def draw(
        self,
        ui: Ui,
        area: Area,
        trial: LevelTrial | None,
        is_timed: bool,
        chosen: int | None,
        choose: Callable[[int], object] | None,
        scale: float = 1,
    ) -> None:
        goal = self.goal
        theme = ui.theme
        self._trial = trial
        self._is_timed = is_timed
        inputs = [TableCell(name, signal_colour(ui, n)) for n, name in enumerate(goal.inputs)]
        outputs = [TableCell(name, theme.text) for name in goal.outputs]
        whose = "yours" if self.is_own_work else "shown"
        whose = "by logic" if trial and trial.is_by_logic else whose
        groups = {
            "tick": [TableCell("", theme.muted)] if is_timed else [],
            "": inputs,
            "want": outputs if goal.wanted else [],
            whose: [*outputs, TableCell("", theme.muted)],
        }
        headings = [heading for group in groups.values() for heading in group]
        space = Space(area, gap=0)
        titles = Space(space.top(SMALL.line * scale), gap=0)
        room = area.width - SCROLL_BAR
        widths = [_least_column(ui, heading.text) for heading in headings]
        if max(widths) * len(widths) <= room:
            widths = [room / len(widths)] * len(widths)
        widths = [width * room / sum(widths) for width in widths]
        unused = iter(widths)
        for title, group in groups.items():
            over = titles.left(sum(next(unused) for _ in group))
            if title == "want" and group:
                ui.canvas.box(
                    over._replace(height=min(self.height(ui, scale), area.height)), theme.control, 8
                )
            if title == whose:
                over = over._replace(width=over.width - widths[-1])
            if group:
                style = Style(SMALL.size * scale)
                ui.canvas.text(title, over.inset(-8, 0), style, theme.muted, "centre", may_cut=True)
        self._table.draw(ui, space.rest, headings, chosen, choose, scale, widths)

    def _entries(self, ui: Ui, row: int) -> list[TableCell]:
        goal = self.goal
        theme = ui.theme
        trial = self._trial
        wanted = goal.wanted[row] if goal.wanted else {}
        seen = trial.seen.get(row, {}) if trial else {}
        entries = [TableCell(str(row + 1), theme.muted)] if self._is_timed else []
        entries += [
            TableCell(str(bit), signal_colour(ui, n)) for n, bit in enumerate(goal.settings[row].values())
        ]
        entries += [TableCell(str(bit), theme.text) for bit in wanted.values()]
        for name in goal.outputs:
            if name in seen and wanted:
                entries.append(
                    TableCell(str(seen[name]), theme.good if seen[name] == wanted[name] else theme.bad)
                )
            else:
                entries.append(TableCell(str(seen.get(name, UNSEEN)), theme.text))
        if trial and row in trial.faults:
            is_stray = trial.faults[row].trouble is Trouble.STRAY_GLIDERS
            return [*entries, TableCell("", theme.bad, "ne" if is_stray else "close")]
        return [*entries, TableCell("", theme.good, "tick" if seen and wanted else "")]
