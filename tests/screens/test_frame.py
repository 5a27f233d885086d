"""What surrounds every screen."""

from lifeedu.system.files import Saving


def test_the_desktop_asks_for_files_and_folders_with_our_own_dialog(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "old.rle").touch()
    chosen = []

    def after(ask, *details):
        ask("Which one?", chosen.append, *details)
        user.point("Help")  # Any event has the dialog drawn.
        assert "Which one?" in user.text

    after(user.shell.ask_for_file)
    user.click("work", "old.rle")
    after(user.shell.ask_for_folder)
    user.click("chooser/up", "work")  # It starts where the last file was.
    assert not user.find("old.rle")
    user.click("Choose")
    after(user.shell.ask_where_to_save, Saving("new?", {".rle": "RLE", ".mc": "Macrocell"}))
    assert user.shared_ids() == []
    user.click("Macrocell", "Save")
    assert chosen == [tmp_path / "work" / "old.rle", tmp_path / "work", tmp_path / "new.mc"]
