"""The frame on screen as words and controls, in the order in which they were drawn."""

from lifeedu.platform.parts import Part, Role
from lifeedu.ui.area import Area
from lifeedu.ui.events import Control
from lifeedu.ui.frame import Ui

_NOWHERE = Area(0, 0, 0, 0)


def describe(ui: Ui) -> list[Part]:
    """Text that is written on a button or in a field belongs to it. What has scrolled away counts too."""
    controls = [(control, role) for control in ui.controls if (role := _role_of(control))]
    owners = [control for control, role in reversed(controls) if role != "keys"]
    written_on: dict[str, list[str]] = {control.id: [] for control in owners}
    placed: list[tuple[float, Part]] = []
    for number, (words, area) in enumerate(ui.canvas.all_texts):
        under = (each for each in owners if each.texts_before <= number and _holds(each.area, area))
        if owner := next(under, None):
            written_on[owner.id].append(words)
        elif words.strip():
            placed.append((number, Part("text", words, ui.canvas.rect(area))))
    for control, role in controls:
        placed.append((control.texts_before - 0.5, _part(ui, control, role, written_on.get(control.id, []))))
    news = [Part("news", words, ui.canvas.rect(_NOWHERE)) for words in ui.news]
    return [part for _, part in sorted(placed, key=lambda each: each[0])] + news


def _holds(control: Area, text: Area) -> bool:
    return control.has((text.x, text.centre[1])) and text.height <= control.height


def _role_of(control: Control) -> Role | None:
    if control.buffer:
        return "lines" if control.buffer.HAS_LINES else "line"
    if control.on_click and control.focusable:
        return "button"
    if control.on_key and control.focusable and not control.on_stray_key:  # Not a scroll bar.
        return "keys"
    is_greyed_out = control.label and not (control.focusable or control.on_click or control.on_press)
    return "button" if is_greyed_out else None


def _part(ui: Ui, control: Control, role: Role, written: list[str]) -> Part:
    buffer = control.buffer
    others = [] if buffer else [words for words in written if words.strip() and words not in control.label]
    name = ", ".join(filter(None, [control.label, *others])) or control.tip or control.id
    return Part(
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
    )
