"""Mark a folder or a zip of hand-ins. It writes a gradebook, a class report and a page for each pupil."""

import os
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from lifeedu.cli.class_list import add_register_options, names_from
from lifeedu.cli.options import Parser, output_file
from lifeedu.cli.terminal import progress_bar
from lifeedu.core.errors import LifeError, sentence
from lifeedu.core.words import counted
from lifeedu.core.work import finish
from lifeedu.school.course import syllabus
from lifeedu.school.course.lesson import Lesson
from lifeedu.school.homework.assignment import is_level, lessons_set, read_assignment
from lifeedu.school.marking import classes
from lifeedu.school.marking.marker import mark_folder
from lifeedu.school.marking.results import attachments_path, check_can_replace, result_paths, save_results
from lifeedu.storage import settings
from lifeedu.storage.folder import Folder
from lifeedu.storage.saved_file import SavedFile


def add_options(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER|ZIP")
    parser.add_argument(
        "-o", "--output", type=output_file, required=True, metavar="FILE", help="such as marks.csv"
    )
    parser.add_argument("--assignment", type=Path, metavar="FILE", help="the work that was set")
    parser.add_argument("--lessons", metavar="ID,ID", help="or the lessons and levels that were")
    parser.add_argument(
        "--lesson", action="append", default=[], metavar="FILE", help="a lesson of your own; may be repeated"
    )
    add_register_options(parser)


def main(options: Namespace) -> None:
    gradebook = options.output
    own = list(map(syllabus.find, options.lesson))
    if gradebook.suffix.lower() != ".csv":
        raise LifeError("the gradebook is a CSV file", f"end {gradebook.name} with .csv")
    check_can_replace(gradebook)
    work_set = _work_set(options, own)
    register = names_from(options)
    given = options.names, options.assignment, *(lesson.path for lesson in (*own, *(work_set or ())))
    ours = [*result_paths(gradebook), attachments_path(gradebook), *filter(None, given)]
    choices, remembered = _from_the_window(register)
    with progress_bar("Marking") as show:
        marks = finish(
            mark_folder(
                options.folder,
                own if work_set is None else [*remembered, *own],
                ours,
                work_set,
                register,
                choices,
            ),
            show,
        )
    save_results(marks, gradebook)
    pupils, noted = len(marks.counted_papers), len(marks.noted_papers)
    advice = f" See the notes on {counted(noted, 'file')}." if noted else ""
    print(f"Marked {counted(pupils, 'pupil')}.{advice}")
    if work_set is None:
        print("Marks are out of all that anyone worked on. Say what was set with --assignment or --lessons.")
    if marks.is_unanswered:
        print("Nobody answered any of the work. Is it the work that was set?")
    if marks.missing:
        print(f"Nothing from: {'; '.join(marks.missing)}")
    for paper in marks.doubts:
        print(f"Whose is {paper.file}? {sentence(paper.remarks[-1])}")
    if marks.doubts:
        print("Such a file is under no pupil’s name. To say whose it is, mark it once in the window.")
    for label, path in zip(("Gradebook", "Report", "Pupils"), result_paths(gradebook), strict=True):
        print(f"{label}: {path}")


def _from_the_window(register: list[str]) -> tuple[dict[str, str], list[Lesson]]:
    """Read what the teacher saved in the window: whose work is whose, and the lessons that they wrote."""
    folder = Folder(partial(print, file=sys.stderr))
    choices = SavedFile(folder, classes.FILE, classes.Classes).value.choices_for(register)
    return choices, syllabus.readable(SavedFile(folder, settings.FILE, settings.Settings).value.own_lessons)


def _work_set(options: Namespace, own: list[Lesson]) -> list[Lesson] | None:
    if options.assignment is None and options.lessons is None:
        return None
    parts: list[str | Lesson] = [*read_assignment(options.assignment).lessons()] if options.assignment else []
    for name in filter(None, map(str.strip, (options.lessons or "").split(","))):
        if is_level(name.lower()) and not os.path.isfile(name):
            parts.append(name.lower())
        elif name not in (lesson.id for lesson in own):
            parts.append(syllabus.find(name))
    if not (parts or own or options.assignment):
        raise LifeError("--lessons needs at least one lesson, as in --lessons rules,colours")
    return lessons_set([*parts, *own])
