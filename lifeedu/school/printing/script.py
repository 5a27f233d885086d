"""A lesson on paper, as a script for its teacher or as a handout with no answers."""

from base64 import b64encode
from collections.abc import Sequence

from lifeedu.core.arrays import Pixels
from lifeedu.core.work import Work
from lifeedu.life.pictures.export import png_of
from lifeedu.life.pictures.look import Look
from lifeedu.school.authoring.step_pictures import answer_picture, board_picture
from lifeedu.school.course.lesson import Lesson, Step
from lifeedu.school.printing import answer_key
from lifeedu.school.printing.pages import page
from lifeedu.school.writing import prose

ENDING = ".html"
_ON_PAPER = Look(dark=False)
_SIDE = 400  # Pixels.


def script(lesson: Lesson) -> Work[bytes]:
    """Make a lesson's script, with its answers and notes, as one web page that needs no other file."""
    parts = []
    for step in lesson.steps:
        parts.append({"step": step} if step.practice else _part(step))
        yield len(parts) / len(lesson.steps)
    return page("script.html", lesson=lesson, parts=parts, prose=prose)


def handout(lesson: Lesson, names: Sequence[str]) -> bytes:
    """Make a web page of a lesson's questions, with no answers, for pupils to write on."""
    parts = [_part(step) for step in lesson.steps if not step.practice]
    return page("handout.html", lesson=lesson, parts=parts, names=names, prose=prose)


def _part(step: Step) -> dict[str, object]:
    return {
        "step": step,
        "board": _address(board_picture(step, _ON_PAPER, _SIDE)),
        "solved": _address(answer_picture(step, _ON_PAPER, _SIDE)),
        "code": step.scene.world.code or step.scene.world.program,
        "pictures": {name: _data_address("jpeg", data) for name, data in step.pictures.items()},
        "choices": answer_key.choices(step),
        "answer": answer_key.answer(step),
        "slips": list(map(answer_key.in_one_line, answer_key.slips(step))),
    }


def _address(pixels: Pixels | None) -> str:
    return "" if pixels is None else _data_address("png", png_of(pixels))


def _data_address(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(data).decode()}"
