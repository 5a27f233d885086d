"""List the lessons, check them by simulation, or write one's script. A check that fails has exit status 1."""

import json
import os
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from lifeedu.cli.options import Parser, add_json_option
from lifeedu.cli.terminal import print_table
from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.core.words import counted
from lifeedu.core.work import finish
from lifeedu.school.authoring import checking
from lifeedu.school.authoring.contact_sheet import contact_sheet
from lifeedu.school.course import syllabus
from lifeedu.school.course.files import bundled_files, lesson_files
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.printing import script
from lifeedu.school.reading.lessons import read_lesson
from lifeedu.school.writing.mistakes import errors_in


def add_options(parser: Parser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="list | check | script")
    add_json_option(actions.add_parser("list", help="list the course"))
    check = actions.add_parser("check", help="check every number, answer and solution")
    check.add_argument("folder", nargs="?", metavar="FOLDER", help="or one file; the course if left out")
    check.add_argument(
        "--pictures",
        type=Path,
        metavar="FOLDER",
        help="draw how every answer ends, for each goal that has few",
    )
    printing = actions.add_parser("script", help="write a lesson's steps, answers and notes, for printing")
    printing.add_argument("lesson", metavar="ID", help="or a lesson's file")
    printing.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html")


def main(options: Namespace) -> int:
    if options.action == "check":
        return _check(_files(options.folder), options.pictures)
    if options.action == "script":
        return _write_script(syllabus.find(options.lesson), options.output)
    listing = [
        {"id": lesson.id, "title": lesson.title, "steps": len(lesson.steps), "minutes": lesson.cover.minutes}
        for lesson in syllabus.course()
    ]
    if options.json:
        print(json.dumps(listing, indent=2))
    else:
        print_table(
            ("Lesson", "Title", "Steps>", "Minutes>"), [list(map(str, row.values())) for row in listing]
        )
    return 0


def _write_script(lesson: Lesson, path: Path) -> int:
    if path.suffix.lower() != script.ENDING:
        raise LifeError(f"a script is a web page, so its name must end with {script.ENDING}")
    save_bytes(path, finish(script.script(lesson)))
    print(f"Saved {path}. Open it in a browser to print it.")
    return 0


def _files(name: str | None) -> list[Path]:
    if name is None:
        return list(bundled_files().values())
    if not os.path.isdir(name):
        return [syllabus.locate(name)]
    if not (found := lesson_files(Path(name))):
        raise LifeError(f"there is no lesson in {name}", "a lesson's file name ends with .md")
    return found


def _check(paths: list[Path], pictures: Path | None) -> int:
    failures = unchecked = 0
    for path in paths:
        try:
            lesson = read_lesson(path)
            findings = checking.check(lesson, partial(_draw, pictures, lesson) if pictures else None)
        except LifeError as error:
            findings = checking.CheckReport(faults=list(errors_in(error)))
        if findings.faults:
            failures += 1
        else:
            tasks = len([step for step in lesson.steps if step.task])
            claims = checking.claim_count(lesson)
            print(f"ok      {path.name}: {len(lesson.steps)} steps, {tasks} tasks, {claims} claims")
        for label, lines in (
            ("FAILED", findings.faults),
            ("tried", findings.tried),
            ("note", findings.unchecked),
        ):
            for line in lines:
                print(f"{label:8}{line}")
        unchecked += len(findings.unchecked)
    if failures:
        print(f"{failures} of {len(paths)} failed.")
    elif unchecked:
        print(f"Nothing disagrees with the simulation, but {counted(unchecked, 'thing')} went unchecked.")
    else:
        print("Everything agrees with the simulation.")
    return 1 if failures else 0


def _draw(folder: Path, lesson: Lesson, step: Step, outcomes: list[checking.TriedAnswer]) -> None:
    if step.task and (generation := step.task.judged_generation) is not None:
        path = folder / f"{lesson.path.stem}-{lesson.steps.index(step) + 1}.png"
        with suppress(OSError):  # Saving will say why.
            folder.mkdir(parents=True, exist_ok=True)
        save_bytes(path, contact_sheet(outcomes, generation))
        print(f"drew    {path}")
