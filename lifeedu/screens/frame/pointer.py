"""Taking what a pointer, a finger or a screen reader does to the controls of a window."""

from lifeedu.system import events
from lifeedu.system.events import Event
from lifeedu.ui.area import Point
from lifeedu.ui.frame import Ui


def route_pointer(ui: Ui, event: Event) -> None:
    def in_layout_units(pixel: Point) -> Point:
        return pixel[0] / ui.canvas.scale, pixel[1] / ui.canvas.scale

    match event:
        case events.PointerMoved(at):
            ui.point(in_layout_units(at))
        case events.PointerPressed(at, button, touch, clicks, held_keys) if button <= events.RIGHT:
            ui.held_keys = held_keys
            ui.press(in_layout_units(at), button, touch, clicks)
        case events.PointerReleased(at, button):
            ui.release(in_layout_units(at), button)
        case events.WheelTurned(notches, held_keys):
            ui.held_keys = held_keys
            ui.wheel(notches)
        case events.Finger(id, at):
            ui.finger(id, in_layout_units(at) if at else None)
        case events.PointerLeft() if not ui.is_pressed:
            ui.point(None)
        case events.Focused(id) if ui.find(id):
            ui.move_focus(id)
        case events.Activated(id):
            ui.activate(id)
        case events.FocusLost():
            ui.release(None, None)
