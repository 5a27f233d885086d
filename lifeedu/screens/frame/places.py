"""Where a user can go, and the tabs that lead there."""

from enum import StrEnum


class Place(StrEnum):
    """The name of a screen. The values are the names that the command line and a page's address take."""

    HOME = "home"
    LEARN = "learn"
    LESSON = "lesson"
    EDITOR = "editor"
    DEMO = "demo"
    EXPLORE = "explore"
    COMPARE = "compare"
    RACE = "race"
    LADDER = "ladder"
    SWEEP = "sweep"
    CHAOS = "chaos"
    EXPERIMENT = "experiment"
    TWO_RULES = "two-rules"
    CIRCUITS = "circuits"
    WORKSHOP = "workshop"
    COMPUTER = "computer"
    CODE = "code"
    SURFACES = "surfaces"
    LINK = "link"
    CLASS = "class"  # The teacher's side of a live class.
    JOIN = "join"  # A pupil's side.


# Each tab's label, and its places. A click opens the one last seen, and a second click the first.
TABS = {
    "Learn": (Place.LEARN, Place.LESSON, Place.EDITOR, Place.CLASS, Place.JOIN),
    "Explore": (Place.EXPLORE,),
    "Compare": (Place.COMPARE, Place.RACE, Place.LADDER, Place.SWEEP),
    "Lab": (Place.CHAOS, Place.EXPERIMENT, Place.TWO_RULES),
    "Circuits": (Place.CIRCUITS, Place.WORKSHOP, Place.COMPUTER),
    "Code": (Place.CODE,),
    "Surfaces": (Place.SURFACES,),
}
ABOUT_TABS = {
    "Learn": "The lessons, and your set work",
    "Explore": "Draw cells, and try famous patterns",
    "Compare": "The graphics card against the processor",
    "Lab": "Chaos, and experiments",
    "Circuits": "Logic gates, and the workshop",
    "Code": "Write Life yourself",
    "Surfaces": "Life on a torus, and other shapes",
}
