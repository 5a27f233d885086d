"""Building on the workshop's bench, by mouse."""

import pygame

from lifeedu.labs.workshop.pegboard import HEADINGS


def open_level(user, id):
    user.click("Circuits", "Workshop")
    if user.screen.page:
        user.click("levels")
    user.click(f"level/{id}")
    return user.screen.page


def press_test(user):
    """Returns the words on the screen, once it is over."""
    user.click("Test")
    user.wait_until(lambda: not user.screen.page.bench.running)
    user.wait(0)
    return " ".join(user.text.split())


def pixel_of(user, bench, slot):
    return tuple(round(each * user.ui.canvas.scale) for each in bench.editor.point_of(slot))


def put(user, bench, kind, slot):
    user.drag_pixels(user.pixel(f"tray/{kind}"), pixel_of(user, bench, slot))


def lay_out(user, bench, layout):
    user.click("start-over")
    for part in layout.pieces:
        put(user, bench, part.kind, part.at)
        turns = int(part.upright) if part.kind == "reflector" else list(HEADINGS).index(part.facing)
        notches = part.dial - bench.editor.piece.dial
        user.click(*["turn"] * turns, *["later"] * notches, *["earlier"] * -notches)


def wire_up(user, bench, drawing):
    """The editor numbers its blocks as they come."""
    user.click("start-over")
    numbers = {block.id: number for number, block in enumerate(drawing.pieces, 1)}

    def dot(pin):
        block, _, name = pin.partition(".")
        return f"pin/{numbers[block]}.{name}" if name else f"pin/{pin}"

    for block in drawing.pieces:
        put(user, bench, block.kind, block.at)
    for sink, source in drawing.wires.items():
        user.drag(dot(source), dot(sink))
    for block in drawing.pieces:
        if block.kind == "program" and block.setting:
            user.click(f"open/{numbers[block.id]}")
            user.press("ctrl+a")
            user.send(pygame.TEXTINPUT, text=block.setting)
            user.wait(0)
            user.click("program")
