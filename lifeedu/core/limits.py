"""The main limits on what a user may ask for. Each is checked before the memory for it is allocated."""

import numpy as np

from lifeedu.core.box import Box
from lifeedu.core.errors import LifeError

MB = 2**20

FILE_BYTES = 64 * MB
UNPACKED_BYTES = 256 * MB
LISTED_CELLS = 50_000_000
BOARD_SIDE = 65_536
COORDINATE = 2**61
BROWSER_SIDE = 9000  # A board in a browser has at most this square's area. The library's largest fits.
HISTORY_BYTES = 256 * MB
HASHLIFE_BYTES = 1024 * MB
MACHINE_BYTES = 256 * MB  # HashLife's share, under the glider computer.
WINDOW_CELLS = 16_384**2  # What can be edited at once on the infinite plane.
TYPED_GENERATION = 10**30
LESSON_BYTES = 1 * MB
LESSON_STEPS = 200
PICTURE_BYTES = 16 * MB
PICTURE_PIXELS = 50_000_000
STEP_PICTURES = 4
WRITING_LENGTH = 2000  # Characters in a written answer.
ASSIGNMENT_BYTES = 4 * MB
ATTACHMENTS = 10
ATTACHED_LENGTH = 1_000_000  # Characters in the text of one attachment.
HANDIN_BYTES = 32 * MB
HANDINS = 5000  # Files in one folder or zip, with those in any zips inside it.
CLASS_BYTES = 4096 * MB  # What all the zips of one class's hand-ins unpack to.
GRADEBOOK_BYTES = 16 * MB
REGISTER_BYTES = 2 * MB
WORKBOOK_BYTES = 16 * MB  # An xlsx register, once it is unpacked.
MARKING_SECONDS = 10  # For one hand-in.
CLASSES = 200  # On one hub.
SEATS = 300  # In one live class.
SEAT_BYTES = 4 * MB  # One pupil's work on a hub.
AGENDA_BYTES = 1 * MB
SENT_ENTRY_BYTES = 256 * 1024
SENT_BYTES_A_SECOND = 128 * 1024  # From one seat's devices. One that sends faster has to wait.
MESSAGES_A_SECOND = 20
SENT_PIECES = 3  # That one pupil has sent to a class's gallery, and not taken back.
SENT_RUNS = 4000  # In a chart that is sent there.
JUDGING_SECONDS = 5  # Of a live class's time, for one pupil in one minute.
NAMES = 1000
NAME_LENGTH = 100
EXPRESSION_LENGTH = 4000
CIRCUIT_INPUTS = 10
CIRCUIT_OUTPUTS = 12
CIRCUIT_GATES = 48  # Counted once the circuit is simplified. A `not` does not count.
DRAWING_GATES = 300  # In all the blocks of a drawing in the workshop.
DRAWING_REGISTERS = 32  # Bits.
PROGRAM_LENGTH = 20_000  # Characters.
CODE_LENGTH = 50_000
LINK_LENGTH = 8000  # Characters after the #. RFC 9110 asks all software to take addresses about so long.
LINK_BYTES = 256 * 1024  # What a link unpacks to.
LINK_BOARD_SIDE = 9000  # A link's board has at most this square's area. The library's largest fits.
LINK_BOARD_SIDE_WITH_STATES = 4096  # With more than two.
LINK_CELLS = 250_000  # Live ones, on a bounded board.
EXPERIMENT_VALUES = 1000
EXPERIMENT_REPEATS = 10_000
EXPERIMENT_RUNS = 100_000
EXPERIMENT_CELLS = 4096**2  # On one board.
EXPERIMENT_UPDATES = 2 * 10**12  # Seconds for Life on two cores, and minutes for an epidemic.

# The teaching engines spend a byte or more on each cell.
PLAIN_ENGINE_CELLS = 16_384**2
PYTHON_ENGINE_CELLS = 4096**2  # One generation of so many takes it many seconds.

# With no board size and any engine but HashLife, the board grows with the pattern.
UNBOUNDED_GENERATIONS = 100_000


def check_listed_cells(count: float | np.integer) -> None:
    if count > LISTED_CELLS:
        raise LifeError(f"the pattern has {int(count):,} live cells", f"the limit is {LISTED_CELLS:,}")


def check_board_size(width: int, height: int) -> None:
    if not (1 <= width <= BOARD_SIDE and 1 <= height <= BOARD_SIDE):
        raise LifeError(f"a board cannot be {width}×{height}: each side must be from 1 to {BOARD_SIDE:,}")


def check_window(box: Box) -> None:
    if box.area > WINDOW_CELLS:
        raise LifeError(
            f"{box.width:,}×{box.height:,} cells are too many to edit at once", "the limit is 16,384×16,384"
        )


def check_within_reach(box: Box) -> None:
    for edge in (box.x, box.y, box.right - 1, box.bottom - 1):
        check_coordinate(edge)


def check_coordinate(value: float) -> None:
    if abs(value) > COORDINATE:
        raise LifeError("the pattern reaches too far: cells must lie within 2^61 of the origin")
