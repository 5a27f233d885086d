"""A save that fails is tried again, and never in place of a newer one."""

import pytest

from lifeedu import system
from lifeedu.storage.folder import OutOfReachError
from lifeedu.storage.outbox import RETRY_SECONDS, Outbox


class Disk:
    """It can be unplugged, and it lists what it was given."""

    def __init__(self):
        self.is_plugged_in = False
        self.written = []

    def saving(self, text):
        def save():
            if not self.is_plugged_in:
                raise OutOfReachError
            self.written.append(text)

        return save


@pytest.fixture
def background(monkeypatch):
    """The work that has been started. Each piece runs only when the test calls it."""
    started = []
    monkeypatch.setattr(type(system.current()), "start_in_background", lambda _, work: started.append(work))
    return started


@pytest.fixture
def disk():
    return Disk()


@pytest.fixture
def outbox(disk, background):
    """Its save of "old" has just failed, and the disk is back."""
    outbox = Outbox()
    outbox.put("board", disk.saving("old"))
    outbox.tick(0)
    background.pop()()
    disk.is_plugged_in = True
    return outbox


def test_a_failed_save_gives_way_to_a_newer_one(outbox, disk):
    outbox.put("board", disk.saving("new"))
    assert outbox.flush()
    assert disk.written == ["new"]


def test_a_failed_save_is_not_lost_among_others(outbox, disk):
    outbox.put("drawing", disk.saving("other"))
    assert outbox.flush()
    assert sorted(disk.written) == ["old", "other"]


def test_a_failed_save_is_tried_again_after_a_pause(outbox, disk, background):
    outbox.tick(0)
    assert (outbox.waiting, background) == (["board"], [])
    outbox.tick(RETRY_SECONDS)
    background.pop()()
    assert disk.written == ["old"]


def test_a_newer_save_cannot_overtake_one_that_is_under_way(disk, background):
    outbox = Outbox()
    for text in ("old", "new"):
        outbox.put("board", disk.saving(text))
        outbox.tick(RETRY_SECONDS)
    assert len(background) == 1


def test_a_flush_that_fails_says_so_and_keeps_the_newest_save(disk):
    outbox = Outbox()
    for text in ("old", "new"):
        outbox.put("board", disk.saving(text))
        assert not outbox.flush()
    disk.is_plugged_in = True
    assert outbox.flush()
    assert disk.written == ["new"]
