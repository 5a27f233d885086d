"""Things for pupils to send to the gallery."""

import numpy as np

from lifeedu.core.pattern import Pattern
from lifeedu.core.rule import LIFE
from lifeedu.core.work import finish
from lifeedu.labs.experiments.plan import Plan
from lifeedu.labs.experiments.running import Results
from lifeedu.labs.experiments.setup import Setup
from lifeedu.life.formats import macrocell, runs
from lifeedu.school.classroom.activities.sending import Sent, SentChart
from lifeedu.school.progress import workshop
from lifeedu.storage import links
from lifeedu.storage.shared_work import SharedBoard, SharedCircuit, SharedDrawing, SharedText

GLIDER = np.array([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])


def sent(work):
    return Sent(link=links.fragment_of(work))


def board(pattern: Pattern, **changes):
    box = pattern.box
    if pattern.topology.bounded:
        cells, at = runs.encode(pattern.moved(-box.x, -box.y).listed).replace("\n", ""), box[:2]
    else:
        cells, at = "\n".join(macrocell.tree_lines(pattern.tree)), (0, 0)
    fields = {"rule": str(pattern.rule), "topology": pattern.topology, "cells": cells, "at": at}
    return sent(SharedBoard(kind="board", view=(0, 0, 20, 20), **fields | changes))


def circuit(text):
    return sent(SharedCircuit(kind="circuit", text=text))


def code(text, kind="python"):
    return sent(SharedText(kind=kind, text=text))


def drawing(level):
    stop = next(stop for stop in workshop.stops() if stop.step.id == level)
    return sent(SharedDrawing(kind="drawing", level=level, design=stop.design_as_json(stop.level.model)))


def chart(values=(0.1, 0.3, 0.5, 0.7), repeats=3):
    results = Results(Plan(Setup.usual(LIFE, 10, (20, 20)), "soup", values, repeats, measured=("density",)))
    finish(results.gather("numpy"))
    return Sent(chart=SentChart.of([results], "density"))


def vast_board():
    """A few lines that stand for 2⁸⁰ live cells."""
    leaf = "********$" * 8
    branches = [f"{level} " + " ".join([str(level - 3)] * 4) for level in range(4, 41)]
    return board(Pattern(GLIDER), cells="\n".join([leaf, *branches]))
