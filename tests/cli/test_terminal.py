"""The command line where it has no console, a closed pipe, a file for its output, or Windows' rules."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

import lifeedu
from lifeedu import system
from lifeedu.cli import main
from lifeedu.core import files
from lifeedu.core.errors import LifeError
from tests.helpers import command

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")


@pytest.fixture
def boxes(monkeypatch):
    """What message boxes would have said."""
    shown = []
    monkeypatch.setattr(system.current(), "show_error", shown.append)
    return shown


def with_no_console(*arguments):
    with patch.multiple(sys, stdout=None, stderr=None):
        return main(arguments)


def test_with_no_console_a_command_works_in_silence(boxes, tmp_path):
    assert with_no_console("run", "glider", "-g", "4", "-o", str(tmp_path / "a.rle")) == 0
    assert lifeedu.load(tmp_path / "a.rle").generation == 4 and not boxes


def test_with_no_console_a_mistake_appears_in_a_box(boxes):
    assert with_no_console("no-such-pattern") == 2
    assert "no file or library pattern called 'no-such-pattern'" in boxes[0]


def test_with_no_console_a_crash_at_start_up_appears_in_a_box(boxes):
    with patch("lifeedu.ui.display.window.open_window", side_effect=RuntimeError("a missing library")):
        assert with_no_console() == 1
    assert boxes[0].endswith("RuntimeError: a missing library")


def test_a_closed_pipe_ends_a_command_with_no_word():
    reading, writing = os.pipe()
    os.close(reading)
    arguments = [sys.executable, "-m", "lifeedu", "run", "glider", "-g", "4"]
    ran = subprocess.run(arguments, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")


def test_redirected_output_keeps_every_letter():
    in_an_old_code_page = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "3×3" in command("run", "glider", "-g", "0", **in_an_old_code_page).stdout
    assert "Łódź" in command("run", "Łódź", "-g", "0").stderr


@pytest.mark.parametrize("name", ["con.rle", "NUL.rle", "com1.old.rle", "a?b.rle", "a:b.rle"])
def test_a_name_that_windows_will_not_take_is_refused_before_the_work(name, monkeypatch, tmp_path):
    monkeypatch.setattr(files.sys, "platform", "win32")
    with pytest.raises(LifeError, match=r"Windows (keeps the name|allows no)"):
        files.check_can_save(Path(f"{tmp_path}/{name}"))
    files.check_can_save(tmp_path / "conway.rle")


def test_a_file_that_another_program_holds_is_said_to_be(tmp_path):
    held = PermissionError(errno.EACCES, "Access denied", "draft", None, "marks.csv")
    with patch.object(Path, "replace", side_effect=held), pytest.raises(LifeError, match="such as Excel"):
        files.save_bytes(tmp_path / "marks.csv", b"")
    assert not list(tmp_path.iterdir())


@on_windows
@pytest.mark.parametrize("held", ["marks.csv", "marks-report.html"])
def test_a_gradebook_that_is_open_in_excel_is_refused_before_any_marking(tmp_path, capsys, held):
    import _winapi

    (tmp_path / held).touch()
    others_may_only_read = 1
    handle = _winapi.CreateFile(
        str(tmp_path / held), _winapi.GENERIC_READ, others_may_only_read, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    with patch("lifeedu.cli.mark.mark_folder") as marking:
        assert main(["mark", str(tmp_path), "-o", str(tmp_path / "marks.csv")]) == 2
    _winapi.CloseHandle(handle)
    assert "such as Excel" in capsys.readouterr().err and not marking.called


@pytest.mark.parametrize(
    ("typed", "generation"),
    [("1e9", 10**9), ("2^30", 2**30), ("2.5e3", 2500), ("1.234e3", 1234), ("1,000", 1000), ("1_000", 1000)],
)
def test_generations_are_typed_as_in_go_to(capsys, typed, generation):
    assert main(["run", "block", "-g", typed]) == 0
    assert capsys.readouterr().out.startswith(f"Generation {generation}:")


@pytest.mark.parametrize("typed", ["1.5", "1e-3", "1.25e1", "1e999", "-4", "lots"])
def test_what_is_no_whole_number_is_refused(capsys, typed):
    assert main(["run", "block", f"--generations={typed}"]) == 2
    assert "needs a" in capsys.readouterr().err


def test_a_doubtful_file_runs_with_a_warning_beside_clean_json(tmp_path, capsys):
    (tmp_path / "cut.rle").write_text("x = 3, y = 3\nbo$2bo$2o")
    assert main(["run", str(tmp_path / "cut.rle"), "-g", "0", "--json"]) == 0
    printed = capsys.readouterr()
    assert printed.out.startswith("{") and "cut off" in printed.err


ENDING_DURING_BACKGROUND_WORK = """
import sys, time, pydantic, typing
from lifeedu.cli import main
from lifeedu.system.background import in_background

def for_ever(number):
    while True:
        time.sleep(0.0001)

checker = pydantic.TypeAdapter(typing.Annotated[int, pydantic.AfterValidator(for_ever)])
in_background(lambda: checker.validate_python(1))
sys.argv[1:] = ["identify", sys.argv[1]]
raise SystemExit(main())
"""


@pytest.mark.parametrize(("pattern", "status", "words"), [("block", 0, "still life"), ("blokc", 2, "blokc")])
def test_the_program_ends_cleanly_while_background_work_is_inside_compiled_code(pattern, status, words):
    arguments = [sys.executable, "-c", ENDING_DURING_BACKGROUND_WORK, pattern]
    result = subprocess.run(arguments, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    assert words in (result.stdout + result.stderr).lower()
