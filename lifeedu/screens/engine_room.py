"""Which engines the window can use right now. Numba takes seconds to compile, and nothing waits for it."""

import sys
from concurrent.futures import Future
from contextlib import closing

from lifeedu.core.bitmap import Bitmap
from lifeedu.core.rule import LIFE
from lifeedu.core.topology import Topology
from lifeedu.core.work import in_background
from lifeedu.display.window import Window
from lifeedu.engines import catalogue
from lifeedu.simulation.board import Board


def _warm_up(name: str) -> None:
    topology = Topology(8, 8, "torus")
    with closing(catalogue.make_engine(name, topology, LIFE)) as engine:
        engine.write(Bitmap.empty(topology.box))
        engine.step(1)
        engine.fates()
        engine.region(topology.box, 2)


class EngineRoom:
    def __init__(self, window: Window, asked_for: str = "auto") -> None:
        self._window = window
        self.check(asked_for)
        has_card = window.device is not None and not window.device.software
        self.preferred = asked_for if asked_for != "auto" else "gpu" if has_card else "cpu"
        self._warming: dict[str, Future[None]] = {}
        # The compiler is Python too. Drawing must get its turn back quickly.
        sys.setswitchinterval(0.0005)

    def exists(self, name: str) -> bool:
        return self._window.device is not None or not catalogue.on_gpu(name)

    def check(self, name: str) -> None:
        catalogue.check_name(name)
        if not self.exists(name):
            raise catalogue.no_opengl(name, self._window.no_opengl)

    def is_ready(self, name: str) -> bool:
        """Asking starts the compiler."""
        if name not in catalogue.COMPILED:
            return True
        if name not in self._warming:
            self._warming[name] = in_background(lambda: _warm_up(name))
        return self._warming[name].done()

    def wait_for(self, name: str) -> None:
        if not self.is_ready(name):
            self._warming[name].result()

    def stand_in(self, name: str, topology: Topology) -> str:
        """The engine itself if it is ready, or else one that needs no compiler."""
        if self.is_ready(name):
            return name
        if topology.box.area <= 2**20:
            return "numpy"
        device = self._window.device
        return "gpu" if device and topology.height < device.longest_side else name

    def relieve(self, board: Board, name: str) -> bool:
        """Take over from a stand-in as soon as possible. True if that was now."""
        if board.engine.name == name or not self.is_ready(name):
            return False
        board.use_engine(name)
        return True
