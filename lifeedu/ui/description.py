"""The frame on screen as words and controls, in the order in which they were drawn."""

from lifeedu.system.parts import PagePart, Role
from lifeedu.ui.area import Area
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui

_NOWHERE = Area(0, 0, 0, 0)


def describe(ui: Ui) -> list[PagePart]:
    """List the frame's text and controls for a screen reader, even those that have scrolled away.

    Text that is drawn on a button or a field, straight after it, counts as part of that control.
    """
    controls = [(control, role) for control in ui.controls if (role := _role_of(control))]
    texts = dict(enumerate(ui.canvas.all_texts))
    placed: list[tuple[float, PagePart]] = []
    for control, role in reversed(controls):
        written: list[str] = []
        number = control.texts_before
        while role != "keys" and number in texts and _holds(control.area, texts[number][1]):
            written.append(texts.pop(number)[0])
            number += 1
        placed.insert(0, (control.texts_before - 0.5, _part(ui, control, role, written)))
    for number, (words, area) in texts.items():
        if words.strip():
            placed.append((number, PagePart("text", words, ui.canvas.rect(area))))
    news = [PagePart("news", words, ui.canvas.rect(_NOWHERE)) for words in ui.news]
    return [part for _, part in sorted(placed, key=lambda each: each[0])] + news


def _holds(control: Area, text: Area) -> bool:
    return control.has((text.x, text.centre[1])) and text.height <= control.height


def _role_of(control: Control) -> Role | None:
    if control.buffer:
        return "lines" if control.buffer.HAS_LINES else "line"
    if (control.on_click or control.on_enter) and control.focusable:
        return "button"
    if control.on_stray_key:  # A scroll bar is no use, since what has scrolled away is listed too.
        return None
    if control.on_key and control.focusable:
        return "keys"
    if control.focusable or control.is_landing:
        return "note"
    is_greyed_out = control.label and not (control.focusable or control.on_click or control.on_press)
    return "button" if is_greyed_out else None


def _part(ui: Ui, control: Control, role: Role, written: list[str]) -> PagePart:
    buffer = control.buffer
    others = [] if buffer else [words for words in written if words.strip() and words not in control.label]
    name = (
        (" " if role == "note" else ", ").join(filter(None, [control.label, *others]))
        or control.tip
        or control.id
    )
    if control.in_words:
        name = f"{name}. {control.in_words()}"
    return PagePart(
        role,
        name,
        ui.canvas.rect(control.area),
        control.id,
        tip="" if name == control.tip else control.tip,
        is_enabled=control.focusable,
        is_on=control.is_on,
        has_focus=ui.focus == control.id,
        text=buffer.text if buffer else "",
        selection=(buffer.anchor, buffer.caret) if buffer else (0, 0),
        takes_digits=bool(buffer and buffer.takes_digits),
    )
