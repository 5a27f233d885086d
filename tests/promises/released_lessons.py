"""Release 1's whole lessons are fixtures. The app ships only a table of them, and the steps that changed.

To write `lessons/release-1` afresh, run `python -m tests.promises.released_lessons`.
"""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

from lifeedu.school.course import release_1, syllabus
from lifeedu.school.course.files import bundled_files, lesson_files
from lifeedu.school.reading import illustrations
from lifeedu.school.reading.lessons import lesson_from, read_lesson
from lifeedu.school.reading.sections import sections_of
from lifeedu.school.tasks.questions import Choose

AS_RELEASED = Path(__file__).parent / "release-1" / "lessons-as-released"
GENERATED = "Written by `python -m tests.promises.released_lessons`. Do not edit it."


def released_files():
    """Find the lessons' files, by the id that each had."""
    return {re.sub(r"^\d+-", "", path.stem): path for path in lesson_files(AS_RELEASED)}


@cache
def released_lesson(id):
    return read_lesson(released_files()[id])


def released_steps(id):
    return released_lesson(id).steps


def shipped_files():
    """Work out the text of each file in `lessons/release-1`, by its name."""
    files = {}
    table = [f"# {GENERATED}\n# lifeedu/school/course/release_1.py explains the fields.\n"]
    for id, path in released_files().items():
        text = path.read_text("utf-8")
        top, *sections = sections_of(text)
        today = syllabus.bundled_lesson(id).steps if id in bundled_files() else ()
        own = own_steps(text, path)
        kept = [step for step in own if not any(can_stand_in(new, step) for new in today)]
        table.append(f"\n[{id}]\ntitle = {toml(top.title)}\n")
        if borrowed := list(included_by(sections)):
            table += "borrowed = [\n", *(f"  {toml(origin)},\n" for origin in borrowed), "]\n"
        table += "steps = [\n", *(f"  {row(step, step in kept)},\n" for step in own), "]\n"
        if kept:
            cover = f'# {top.title}\n\n{GENERATED}\n\n```toml\nid = "{id}"\n```\n'
            files[f"{id}.md"] = "\n".join([cover, *(source_of(step, text) for step in kept)])
    return files | {release_1.TABLE.name: "".join(table)}


def own_steps(text, path):
    """Read a lesson without the steps that it includes, since reading those would need the table."""
    text = "".join(part for part in parts_of(text) if "include = " not in part)
    return lesson_from(text, path, illustrations.beside(path)).steps


def can_stand_in(new, old):
    """Tell whether a step of today would judge every answer as an old step did."""
    if (new.id, new.question, new.practice) != (old.id, old.question, ""):
        return False
    if isinstance(old.task, Choose) and not old.task.by_id.keys() <= new.task.by_id.keys():
        return False
    return old.task is None or (new.scene.world == old.scene.world and new.earns_a_mark <= old.earns_a_mark)


def included_by(sections):
    """Yield the lesson and the id of each step that some sections included, as the course then stood."""
    for section in sections:
        if include := section.blocks and tomllib.loads(section.blocks[0][1]).get("include"):
            steps = released_steps(include["lesson"])
            for number in include.get("steps", range(1, len(steps) + 1)):
                yield include["lesson"], steps[number - 1].id


def row(step, is_kept):
    fields = release_1.ReleasedStep(step.id, step.title, step.question, step.earns_a_mark, is_kept)._asdict()
    return "{ " + ", ".join(f"{name} = {toml(value)}" for name, value in fields.items() if value) + " }"


def source_of(step, text):
    """Cut a step out of its lesson's text."""
    parts = parts_of(text)[1:]
    titles = [section.title for section in sections_of(text)[1:]]
    return dict(zip(titles, parts, strict=True))[step.title].rstrip() + "\n"


def parts_of(text):
    return re.split(r"^(?=## )", text, flags=re.MULTILINE)


def toml(value):
    return json.dumps(value, ensure_ascii=False)


def write_afresh():
    files = shipped_files()
    for path in release_1.FOLDER.iterdir():
        path.unlink()
    for name, text in files.items():
        (release_1.FOLDER / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    write_afresh()
