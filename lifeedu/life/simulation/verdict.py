"""What a pattern turns out to be, and how to say it."""

from dataclasses import dataclass
from math import gcd
from typing import Literal

Kind = Literal["empty", "still life", "oscillator", "spaceship", "dies", "settles", "grows", "unknown"]


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    generation: int = 0  # When it dies, settles or starts to grow; or how far an unknown one was run.
    period: int = 0
    shift: tuple[int, int] = (0, 0)  # How far it moves in a period.
    population: int = 0  # At `generation`.
    growth: int = 0  # Cells gained in a period. It is 0 if the gain itself keeps growing.

    @property
    def speed(self) -> str:
        """The speed in words, such as "c/4". The speed of light, c, is a cell a generation."""
        slow, fast = sorted(map(abs, self.shift))
        common = gcd(slow, fast, self.period)
        cells = f"({fast // common},{slow // common})" if 0 < slow < fast else str(fast // common)
        distance = "c" if cells == "1" else f"{cells}c"
        return f"{distance}/{self.period // common}" if self.period > common else distance

    @property
    def direction(self) -> str:
        dx, dy = self.shift
        headings = {"north": dy < 0, "south": dy > 0, "west": dx < 0, "east": dx > 0}
        return "-".join(word for word, applies in headings.items() if applies)

    def __str__(self) -> str:
        match self.kind:
            case "empty":
                return "Empty: there are no live cells"
            case "still life":
                return "Still life: it never changes"
            case "oscillator":
                return f"Oscillator with period {self.period}"
            case "spaceship":
                return f"Spaceship with period {self.period}, moving {self.direction} at {self.speed}"
            case "dies":
                return f"Dies at generation {self.generation}"
            case "settles":
                return f"Settles at generation {self.generation}, with {self.population} cells"
            case "grows" if self.growth:
                start = f", from generation {self.generation}" if self.generation else ""
                cells = f"{self.growth} cells" if self.growth > 1 else "1 cell"
                period = f"{self.period} generations" if self.period > 1 else "generation"
                return f"Grows by {cells} every {period}{start}"
            case "grows":
                return "Grows faster and faster, with the square of the time"
        return f"Not known after {self.generation} generations"
