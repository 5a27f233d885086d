"""From, To and Step: the values that an experiment tries."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from lifeedu.core.errors import LifeError
from lifeedu.labs.experiments.plan import Plan, read_number, values_between
from lifeedu.ui.area import Area, Space
from lifeedu.ui.field import Field
from lifeedu.ui.frame import Ui
from lifeedu.ui.theme import SMALL

_LABELS = "From", "To", "Step"


class RangeFields:
    """The From, To and Step fields, which give the values that an experiment tries.

    The user can change one field even if the three then make no sense together. Only `applied_to` checks them
    as a range.
    """

    def __init__(self, plan: Plan, on_change: Callable[[], object]) -> None:
        self._sign = "%" if plan.varies_a_share else ""
        self._on_change = on_change
        values = [Decimal(str(value)) * (100 if self._sign else 1) for value in plan.values]
        numbers = values[0], values[-1], values[1] - values[0] if len(values) > 1 else Decimal(1)
        self._fields = [
            Field(
                f"range/{label.lower()}",
                self._written(number),
                partial(self._tidy, place),
                label=label,
                submit_on_leaving=True,
            )
            for place, (label, number) in enumerate(zip(_LABELS, numbers, strict=True))
        ]

    def applied_to(self, plan: Plan) -> Plan:
        """Return the plan with the typed range as its values. Raise `LifeError` if it makes no sense."""
        first, last, step = (
            read_number(field.text.strip().removesuffix("%") + self._sign) for field in self._fields
        )
        if self._sign and not (0 <= first <= 1 and 0 <= last <= 1):
            raise LifeError("From and To must be from 0% to 100%")
        if 0 < last - first < step:
            raise LifeError("that step is wider than the range", "take a smaller one")
        return replace(plan, values=values_between(first, last, step))

    def draw(self, ui: Ui, area: Area) -> None:
        """Draw the three fields in a row. Each label goes above its field if there is room, or beside it."""
        for label, field, place in zip(_LABELS, self._fields, map(Space, area.columns(3)), strict=True):
            is_tall = area.height > 3 * SMALL.line
            words = place.top(SMALL.line, gap=2) if is_tall else place.left(ui.canvas.width_of(label, SMALL))
            ui.canvas.text(label, words, SMALL, ui.theme.muted)
            field.draw(ui, place.rest)

    def _written(self, number: Decimal) -> str:
        return f"{number.normalize():f}{self._sign}"

    def _tidy(self, place: int, text: str) -> None:
        self._fields[place].set(self._written(read_number(text.strip().removesuffix("%"))))
        self._on_change()
