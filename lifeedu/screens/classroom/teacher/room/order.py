"""The order of the grid's rows: those who need help come first, and no row moves under the pointer."""

from time import monotonic

from lifeedu.school.classroom.teacher.overview import MemberRow
from lifeedu.ui.area import Point

_AT_REST = 3  # Seconds, after which a pointer that has not moved is aiming at nothing new.


class RowOrder:
    """An order of rows that holds still while the pointer moves over them.

    Once the pointer is at rest they are sorted again, round the one row that is under it.
    """

    def __init__(self) -> None:
        self._seats: list[str] = []
        self._had_names = True
        self._pointer: Point | None = None
        self._moved_at = 0.0
        self._pointed_at: str | None = None  # A seat.

    @property
    def is_held(self) -> bool:
        return self._pointer is not None and monotonic() - self._moved_at < _AT_REST

    def point(self, pointer: Point | None, seat: str | None) -> None:
        """Say where on the grid the pointer is, if it is there at all, and whose row is under it."""
        if pointer != self._pointer:
            self._moved_at = monotonic()
        self._pointer, self._pointed_at = pointer, seat

    def arrange(self, rows: list[MemberRow], has_names: bool) -> list[MemberRow]:
        """Put rows in order. With the names hidden, the alphabet must not give them away."""

        def rank(row: MemberRow) -> tuple[bool, bool, bool, str]:
            name = row.name.casefold() if has_names else row.seat
            return not row.trouble, not row.is_here, not row.misses, name

        by_seat = {row.seat: row for row in sorted(rows, key=rank)}
        before = [seat for seat in self._seats if seat in by_seat and has_names == self._had_names]
        seats = list(dict.fromkeys([*before, *by_seat] if self.is_held else by_seat))
        if self._pointed_at is not None and self._pointed_at in before:
            seats.remove(self._pointed_at)
            seats.insert(before.index(self._pointed_at), self._pointed_at)
        self._seats, self._had_names = seats, has_names
        return [by_seat[seat] for seat in seats]
