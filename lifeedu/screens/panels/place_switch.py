"""The switch between the screens that share a tab."""

from lifeedu.screens.frame.places import Place
from lifeedu.screens.frame.shell import Shell
from lifeedu.ui.area import Space
from lifeedu.ui.widgets import segments

_COMPARING = {Place.COMPARE: "Lockstep", Place.RACE: "Race", Place.LADDER: "Ladder", Place.SWEEP: "Sweep"}
_LAB = {Place.CHAOS: "Chaos", Place.EXPERIMENT: "Experiment", Place.TWO_RULES: "Two rules"}
_CIRCUITS = {Place.CIRCUITS: "Gates", Place.WORKSHOP: "Workshop", Place.COMPUTER: "Computer"}


def compare_switch(shell: Shell, row: Space) -> None:
    segments(shell.ui, row.left, _COMPARING, shell.showing, shell.go, id="compare")


def lab_switch(shell: Shell, row: Space) -> None:
    segments(shell.ui, row.left, _LAB, shell.showing, shell.go, id="lab")


def circuits_switch(shell: Shell, row: Space) -> None:
    segments(shell.ui, row.left, _CIRCUITS, shell.showing, shell.go, id="circuits")
