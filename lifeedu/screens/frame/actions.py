"""The `Action` class, and the actions that screens share. A screen may define more of its own.

Shortcuts, tooltips and the keys in the help overlay are all made from actions.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lifeedu import system
from lifeedu.ui.area import Where
from lifeedu.ui.events import Command, Key
from lifeedu.ui.frame import Ui
from lifeedu.ui.widgets import Kind, button

_PLUS_AFTER_A_MODIFIER = re.compile(r"(?<=[a-z])\+")
_KEY_NAMES = {"left": "←", "right": "→", "return": "Enter", "escape": "Esc", "-": "−", "[-]": "−", "[+]": "+"}


@dataclass(frozen=True)
class Action:
    """Something that the user can ask for: its label, its icon, its help and its keys.

    A screen's `commands` say what it does there. A key is a chord such as "ctrl+z", or a character such as
    "?". The shortcut that is shown is the first key that the platform has not taken for itself.
    """

    id: str
    label: str
    icon: str
    help: str
    keys: tuple[str, ...] = ()

    @property
    def shortcut(self) -> str:
        usable = (key for key in self.keys if key not in system.current().taken_keys)
        parts = _PLUS_AFTER_A_MODIFIER.split(next(usable, ""))
        return " ".join(_KEY_NAMES.get(part, part.title()) for part in parts)

    @property
    def tip(self) -> str:
        return f"{self.help}  ({self.shortcut})" if self.shortcut else self.help

    def answers(self, key: Key) -> bool:
        """Say whether a key press asks for this action.

        A sign such as "?" is matched by the character typed, wherever the keyboard has it. Windows reports
        AltGr as Ctrl and Alt, so that pair does not count as Ctrl.
        """
        if key.chord in self.keys:
            return True
        is_control = "ctrl+" in key.chord and "alt+" not in key.chord
        typed = f"ctrl+{key.character}" if is_control else key.character
        return not key.character.isalnum() and typed in self.keys


# The function for each action that a screen offers. None means that the action is disabled just now.
Commands = Mapping[Action, Command | None]

PLAY = Action("play", "Play", "play", "Play or pause", ("space",))
STEP = Action("step", "Step", "step", "One generation on", ("right",))
STEP_BACK = Action("step-back", "Step back", "step-back", "One generation back", ("left",))
RESET = Action("reset", "Reset", "reset", "Back to the start", ("home",))
GO_TO = Action("go-to", "Go to", "skip", "Go to a generation", ("j",))
FASTER = Action("faster", "Faster", "", "Faster", ("+", "="))
SLOWER = Action("slower", "Slower", "", "Slower", ("-",))
FIT = Action("fit", "Fit", "fit", "Fit the view to the cells or the board", ("f",))
ZOOM_IN = Action("zoom-in", "Zoom in", "plus", "Zoom in", ("]",))
ZOOM_OUT = Action("zoom-out", "Zoom out", "minus", "Zoom out", ("[",))
GRID = Action("grid", "Grid", "grid", "Grid lines", ("g",))

LIBRARY = Action("library", "Patterns", "shapes", "The pattern library", ("p",))
SOUP = Action("soup", "Soup", "dice", "Random soup", ("n",))
CLEAR = Action("clear", "Clear", "bin", "Clear the board", ("ctrl+n",))
OPEN = Action("open", "Open", "folder", "Open a file", ("ctrl+o",))
SAVE = Action("save", "Save", "save", "Save a pattern or a picture", ("ctrl+s",))
UNDO = Action("undo", "Undo", "undo", "Undo", ("ctrl+z",))
REDO = Action("redo", "Redo", "redo", "Redo", ("ctrl+shift+z", "ctrl+y"))
DRAW = Action("draw", "Draw", "pencil", "Draw cells", ("d",))
SELECT = Action("select", "Select", "select", "Select and move cells", ("s",))
LOCK = Action("lock", "Lock", "lock", "Lock: dragging pans, and nothing edits", ("l",))
IDENTIFY = Action("identify", "Identify", "search", "What is this pattern?", ("i",))

SELECT_ALL = Action("select-all", "Select all", "", "Select all", ("ctrl+a",))
COPY = Action("copy", "Copy", "copy", "Copy as RLE", ("ctrl+c",))
CUT = Action("cut", "Cut", "cut", "Cut", ("ctrl+x",))
PASTE = Action("paste", "Paste", "paste", "Paste a pattern", ("ctrl+v",))
ROTATE = Action("rotate", "Rotate", "rotate", "Turn a quarter clockwise", ("r",))
FLIP_ACROSS = Action("flip-across", "Flip left to right", "flip-across", "Flip left to right", ("x",))
FLIP_DOWN = Action("flip-down", "Flip top to bottom", "flip-down", "Flip top to bottom", ("y",))
FILL = Action("fill", "Fill", "dice", "Fill the selection at random", ("shift+n",))
DELETE = Action("delete", "Delete", "bin", "Clear the selection", ("delete", "backspace"))
DONE = Action("done", "Done", "close", "Close, or let go", ("escape",))

TAMPER = Action("tamper", "Tamper", "pencil", "Flip one cell on one side", ("t",))
FLIP = Action("flip", "Flip a cell", "pencil", "Flip one cell in the twin", ("t",))
RUN = Action("run", "Start", "play", "Start or cancel", ("space",))
EXPORT = Action("export", "Save CSV", "save", "Save the results for a spreadsheet", ("ctrl+s",))
CIRCUITS = Action("circuits", "Circuits", "shapes", "Choose a ready-made circuit", ("p",))
SKIP = Action("skip", "Skip to the answer", "skip", "Run flat out until the outputs are valid", ("end",))
FOLD = Action("fold", "Fold", "fold", "Unfold the shape, or fold it up", ("u",))
SPIN = Action("spin", "Spin", "rotate", "Turn the shape slowly", ("r",))
FOLLOW = Action("follow", "Follow", "glider", "Follow a glider round", ("c",))
SAVE_VIEW = Action("save-view", "Save", "save", "Save the view as PNG or GIF", ("ctrl+s",))

NEXT = Action("next", "Next", "right", "Run, give the answer, then go on", ("page down",))
PREVIOUS = Action("previous", "Previous", "left", "Hide the answer, then go back", ("page up",))
CHECK = Action("check", "Check", "tick", "Check your answer", ("return",))
SLOW = Action("slow", "Slow motion", "hourglass", "One generation, slowly", ("m",))
NOTES = Action("notes", "Presenter", "notes", "Notes and answers, in a second window", ("n",))
WORDS = Action("words", "Words", "book", "What the words mean", ("w",))
BOARD_ONLY = Action("board-only", "Board only", "fit", "Give the board the whole screen", ("v",))
HANDS = Action("hands", "Hands", "", "Take back a hand; a choice’s digit counts one", ("backspace",))
TO_EXPLORE = Action("to-explore", "Open in Explore", "pencil", "Open this board in Explore", ("e",))
OPEN_LESSON = Action(
    "open-lesson", "Open", "folder", "Open an assignment, a hand-in or a lesson", ("ctrl+o",)
)
ATTACH = Action("attach", "Attach", "clip", "Attach this to your hand-in", ("ctrl+k",))
SHARE = Action("share", "Share", "share", "Share this as a link", ("ctrl+u",))
MY_CLASS = Action("my-class", "Your class", "people", "Your name in the class, and the way out")
ADD_STEP = Action("add-as-step", "Add as a step", "plus", "Add this board to your lesson", ("ctrl+l",))

PROJECTOR = Action("projector", "Projector", "projector", "Projector mode", ("ctrl+p", "f8"))
BLANK = Action("blank", "Blank", "", "Blank the screen", ("b", "."))
THEME = Action("theme", "Theme", "contrast", "Dark or light", ("ctrl+t",))
FULL_SCREEN = Action("full-screen", "Full screen", "expand", "Full screen", ("f11", "f5", "shift+f5"))
LARGER = Action("larger", "Larger", "plus", "Larger text", ("ctrl++", "ctrl+=", "ctrl+shift+=", "ctrl+[+]"))
# A French keyboard has − on the 6 key.
SMALLER = Action("smaller", "Smaller", "minus", "Smaller text", ("ctrl+-", "ctrl+[-]", "ctrl+6"))
HELP = Action("help", "Help", "help", "Help", ("?", "f1"))
QUIT = Action("quit", "Quit", "", "Quit", ("ctrl+q",))


def action_button(
    ui: Ui, where: Where, action: Action, commands: Commands, labelled: bool = False, kind: Kind = "plain"
) -> None:
    button(
        ui,
        where,
        action.label if labelled else "",
        commands[action],
        icon=action.icon,
        kind=kind,
        tip=action.tip,
        id=action.id,
        name=action.label,
        fades=True,
    )
