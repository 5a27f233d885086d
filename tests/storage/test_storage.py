import os

import pytest

from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.storage import settings
from lifeedu.storage.boards import LAST_BOARD
from lifeedu.storage.folder import Folder, OutOfReachError
from lifeedu.storage.settings import Settings
from lifeedu.storage.stored_board import StoredBoard

READERS = {settings.FILE: Settings.from_bytes, LAST_BOARD: StoredBoard.from_bytes}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("damage", [b"", b"{", b"PK\x03\x04 cut", b'{"format": 99}', b"\xff\x00" * 9])
def test_a_damaged_file_is_set_aside_whole(tmp_path, name, damage):
    (tmp_path / name).write_bytes(damage)
    messages = []
    assert Folder(messages.append, tmp_path).read(name, READERS[name]) is None
    (aside,) = tmp_path.iterdir()
    assert aside.name != name
    assert aside.read_bytes() == damage
    assert aside.name in messages[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_edited_by_hand_open(encoding):
    assert Settings.from_bytes('{\r\n"theme": "light"\r\n}'.encode(encoding)).theme == "light"


def test_a_folder_that_cannot_be_made_is_mentioned_once(tmp_path):
    (tmp_path / "file").touch()
    messages = []
    folder = Folder(messages.append, tmp_path / "file" / "home")
    for data in (b"1", b"2"):
        with pytest.raises(OutOfReachError):
            folder.write("a", data)
    assert len(messages) == 1


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    save_bytes(tmp_path / "a.rle", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LifeError, match="No space left"):
        save_bytes(tmp_path / "a.rle", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.rle", b"old")]
