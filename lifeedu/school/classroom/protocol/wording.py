"""The plain words for each thing that can go wrong between a device and the hub."""

from lifeedu import __version__
from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.school.classroom.protocol.messages import Reason, Refusal

_WORDS = {
    Reason.WRONG_CODE: ("no class has that code", "check it against the projector"),
    Reason.DOOR_CLOSED: ("the class is closed to new pupils", "ask your teacher to open the door"),
    Reason.FULL: (f"the class is full: it has {limits.SEATS} pupils", "tell your teacher"),
    Reason.NAME_IN_USE: ("that name belongs to someone else in the class", "add a letter of your surname"),
    Reason.NOT_LET_IN: ("your teacher has not let you in", "ask them which name to use"),
    Reason.BAD_NAME: (f"a name has from 1 to {limits.NAME_LENGTH} letters", ""),
    Reason.REMOVED: ("your teacher has removed you from the class", "your work is still on this device"),
    Reason.ENDED: ("the class has ended", ""),
    Reason.NOT_PRIVATE: (
        "a teacher’s key goes only to this computer, or to an address that starts with https://",
        "ask your technician for that address",
    ),
    Reason.NO_MORE_CLASSES: ("this hub takes no more classes", "delete an old one, or ask your technician"),
    Reason.TAKEN_OVER: ("the class has been opened in another window", ""),
    Reason.NOT_UNDERSTOOD: ("the hub did not understand this device", "join again"),
    Reason.NO_DISK: (
        "the hub cannot read or save the class",
        "see whether its disk is full, or ask your technician",
    ),
    Reason.NOT_DELETED: (
        "the class has ended, but its work could not be deleted",
        "open the class and delete it again",
    ),
}

TOO_MUCH_WORK = LifeError(
    "some of your work is too large for the class", "it is safe on this device, so hand it in as a file"
)
NOT_SAVED_FOR_PUPIL = LifeError(
    "the class cannot save your work just now", "it is safe on this device, and lifeedu will try again"
)
NOT_SAVED_FOR_TEACHER = LifeError(
    "the hub cannot save just now, so new work waits on pupils’ devices", "see whether its disk is full"
)
UNREADABLE_LESSONS = LifeError("the class’s lessons cannot be read", "they must be set again")


def error_for(refusal: Refusal) -> LifeError:
    if refusal.reason is Reason.OTHER_VERSION:
        return LifeError(
            f"the class uses lifeedu {refusal.version}, and this is lifeedu {__version__}",
            "open the class’s address in a browser, or reload the page",
        )
    return LifeError(*_WORDS[refusal.reason])
