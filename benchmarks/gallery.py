"""How the teacher's frames keep up with a gallery of 300 pupils, who have each sent three pieces.

The pieces are put straight into the teacher's copies of the journals, so the network is not measured.
Run it from the project's folder: `python -m benchmarks.gallery`.
"""

import resource
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import numpy as np

from lifeedu.core import limits
from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import Rule
from lifeedu.core.soup import soup
from lifeedu.core.topology import Topology
from lifeedu.school.classroom.activities.sending import HOOKS, Sent
from lifeedu.school.classroom.protocol.contributions import contribute
from lifeedu.school.classroom.teacher.room import Member
from tests.school.classroom import pieces
from tests.school.classroom.rig import Rig
from tests.screens.user import User

SIZE = 1920, 1080
FRAMES = 60  # On each page and slide.


def usual():
    torus = Topology(96, 64, "torus")
    soups = [Pattern(soup(torus.box, 0.35, seed).cells(), topology=torus) for seed in range(3)]
    return [
        *map(pieces.board, [*soups, Pattern(pieces.GLIDER)]),
        pieces.circuit("a xor b and not c"),
        pieces.drawing("and"),
        pieces.drawing("full-adder"),
        pieces.chart(),
        pieces.code("def step(board):\n    return board\n" * 20),
    ]


def costly():
    def tiled(side, rule):
        tile = soup(Topology(16, 16).box, 0.35, 1).cells() + 8
        corners = np.mgrid[0:side:16, 0:side:16].reshape(2, -1).T - side // 2
        cells = (corners[:, None] + tile).reshape(-1, 2)
        return pieces.board(
            Pattern(cells, Rule.parse(rule), topology=Topology(side, side, "torus")), speed=1e9
        )

    corners = np.concatenate([pieces.GLIDER - 355, pieces.GLIDER + 355])
    chain = " xor ".join(f"({'abcdefghij'[n % 10]} and {'abcdefghij'[(3 * n + 1) % 10]})" for n in range(14))
    return [
        tiled(480, "B3/S23"),
        tiled(256, "B2/S345/C6"),
        tiled(256, "epidemic"),
        pieces.board(Pattern(corners, Rule.parse("B2-a3i/S12k4q"), topology=Topology(720, 720)), speed=1e9),
        pieces.board(
            Pattern(pieces.GLIDER, topology=Topology(9000, 9000)),
            cells="$".join(["5000o"] * 50) + "!",
            at=(-2500, 0),
        ),
        pieces.vast_board(),
        pieces.circuit(chain),
        pieces.chart(tuple(n / 1000 for n in range(1000)), 4),
        pieces.code("'(a)\\" * 23 + "\n" + ("x=[1,2]+" * 15 + "\n") * 400),
        Sent(link="share-1-damaged"),
    ]


def measure(name, works, folder):
    with closing(Rig(folder)) as rig, closing(User(SIZE, has_opengl=False, home=folder / "home")) as user:
        rig.teach_in(user)
        for number in range(limits.SEATS):
            member = rig.room.members[f"{number:03}"] = Member(f"{number:03}")
            for index, hook in enumerate(HOOKS):
                contribute(member.journal, rig.room.class_id, hook, works[(3 * number + index) % len(works)])
        rig.room.revision += 1
        user.screen.show_page("gallery")
        page = user.screen.page

        def report(doing, keys):
            times = []
            for key in keys:
                user.hit(key)
                for _ in range(FRAMES):
                    user.hit("x")  # Any key has the frame drawn.
                    began = perf_counter(), process_time()
                    user.app.frame(1 / 30)
                    times.append((perf_counter() - began[0], process_time() - began[1]))
            wall, cpu = 1000 * np.percentile(times, (50, 95, 100), axis=0).T
            print(f"{name}, {doing}: median, 95th and worst frame {wall.round()} ms; of CPU {cpu.round()} ms")

        report("face down", ["x"])
        report("the wall", ["t", "right", "right"])
        for piece in page.gallery.pieces[: len(works)]:
            page.gallery.set_picked(piece, True)
        report("one at a time", ["page down"] * len(works))
        report("side by side", ["s", "page up"])
        print(f"{name}: {len(page.gallery.pieces)} pieces, peak memory {peak_megabytes()} MB")


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


if __name__ == "__main__":
    for name, make in {"usual": usual, "costly": costly}.items():
        with TemporaryDirectory() as folder:
            measure(name, make(), Path(folder))
