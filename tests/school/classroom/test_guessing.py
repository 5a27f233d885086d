import asyncio
import socket
import time

import pytest

from lifeedu.school.classroom.hub import server, switchboard, turnstile
from lifeedu.school.classroom.hub.server import LOOPBACK
from lifeedu.school.classroom.pupil.membership import Attendance
from tests.school.classroom.wires import BareClient, arrive, restart


@pytest.fixture
def rate(monkeypatch):
    def set_to(per_second, at_once):
        monkeypatch.setattr(turnstile, "WRONG_CODES_A_SECOND", per_second)
        monkeypatch.setattr(turnstile, "WRONG_CODES_AT_ONCE", at_once)

    return set_to


def order_of(askers):
    """Queue each (address, is right) at once, and list them by index as their codes are looked at."""
    looked = []

    async def queue():
        gate = turnstile.Turnstile()
        verdicts = [
            gate.ask(peer, lambda index=index, is_right=is_right: looked.append(index) or is_right)
            for index, (peer, is_right) in enumerate(askers)
        ]
        return await asyncio.gather(*verdicts)

    return looked, asyncio.run(queue())


def test_guessing_from_many_connections_and_addresses_is_no_faster(rate):
    rate(200, 10)
    began = time.monotonic()
    looked, _ = order_of([(f"10.0.0.{number}", False) for number in range(71)])
    assert len(looked) == 71 and time.monotonic() - began >= 60 / 200


def test_a_guesser_holds_up_another_address_by_one_turn_and_its_own_by_its_queue(rate):
    rate(20, 0)
    looked, verdicts = order_of([("guesser", False)] * 5 + [("room", True)] * 30 + [("guesser", True)])
    assert looked.index(34) < looked.index(3) and looked[-1] == 35
    assert verdicts == [False] * 5 + [True] * 31


def test_the_queue_is_bounded_and_the_longest_gives_way(rate, monkeypatch):
    rate(20, 0)
    monkeypatch.setattr(turnstile, "MOST_WAITING", 3)
    _, verdicts = order_of([("guesser", False)] * 6 + [("room", True)])
    assert (verdicts.count(None), verdicts[-1]) == (3, True)


def test_a_whole_room_can_mistype_together_with_no_wait(rig, rate):
    rate(1e-6, turnstile.WRONG_CODES_AT_ONCE)
    restart(rig)
    slips = [arrive(rig, f"Pupil {number}", code="12345") for number in range(35)]
    rig.until(lambda: all(each.refusal for each in slips))
    assert rig.join("Ada").attendance is Attendance.IN


def test_while_codes_are_held_up_a_right_one_looks_the_same_and_a_seat_still_works(rig, rate):
    rate(1e-6, 0)
    restart(rig)
    seated, last_week = rig.join("Ada"), rig.join("Bo")
    BareClient(rig).greet(code="wrong").hear("refusal")
    waiting = [BareClient(rig).greet(code="wrong"), BareClient(rig).greet()]
    for _ in range(switchboard._MOST_SLIPS + 1):
        waiting.append(BareClient(rig).greet(code="wrong", token=last_week.ticket.token))
        waiting[-1].send(type="ping")
        waiting[-1].hear("ping")
    waiting.append(BareClient(rig).greet(token=last_week.ticket.token))
    for each in waiting:  # The hub answers, so a real device stays in the queue.
        each.send(type="ping")
        each.hear("ping")
    assert rig.join("Ada", token=seated.ticket.token).attendance is Attendance.IN
    assert not any(each.has_heard("refusal") or each.has_heard("seated") for each in waiting)


def test_a_newcomer_who_shares_a_guessers_address_gets_in(rig, rate):
    rate(50, 0)
    restart(rig)
    guesses = [BareClient(rig).greet(code="wrong") for _ in range(20)]
    guesses[0].hear("refusal")
    assert rig.join("Ada").attendance is Attendance.IN


def test_idle_connections_are_bounded_and_keep_nobody_out(rig, monkeypatch):
    monkeypatch.setattr(server, "_KEEP_ALIVE", 600)  # Or they would be closed for being idle.
    restart(rig)
    pupil = rig.join("Ada")
    monkeypatch.setattr(server, "MOST_STRANGERS", 5)
    idle = [socket.create_connection((LOOPBACK, rig.hub.port), timeout=30) for _ in range(20)]
    assert rig.join("Bo").attendance is Attendance.IN
    for each in idle[:15]:
        try:
            assert each.recv(1) == b""
        except ConnectionResetError:
            continue
    for each in idle:
        each.close()
    assert (pupil.attendance, pupil.line.failures, rig.room.is_open) == (Attendance.IN, 0, True)
