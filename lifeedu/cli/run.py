"""Step a pattern with no window. With no size from the options or the file, the board is infinite."""

import json
import sys
from argparse import Namespace

from lifeedu.cli.options import (
    PATTERN_HELP,
    Parser,
    add_board_options,
    add_json_option,
    output_file,
    whole_number,
)
from lifeedu.cli.terminal import progress_bar, warn_of
from lifeedu.core.work import finish
from lifeedu.life.formats import writing
from lifeedu.life.formats.grids import adapted, golly_has
from lifeedu.life.library import catalogue
from lifeedu.life.pictures import saving
from lifeedu.life.pictures.look import Look
from lifeedu.life.simulation import running
from lifeedu.life.speed.fastest import engine_for_run


def add_options(parser: Parser) -> None:
    parser.add_argument("pattern", metavar="PATTERN", help=PATTERN_HELP)
    parser.add_argument("-g", "--generations", type=whole_number(0), required=True, metavar="N")
    add_board_options(parser)
    parser.add_argument("-o", "--output", type=output_file, metavar="FILE", help=", ".join(saving.SUFFIXES))
    add_json_option(parser)


def main(options: Namespace) -> None:
    if options.output:
        saving.check_name(options.output)
    start = adapted(catalogue.load(options.pattern), options.size, options.edges, options.rule)
    warn_of(start)
    engine = engine_for_run(options.engine, start, options.generations)
    with progress_bar("Running") as show:
        end = running.run(start, options.generations, engine, lambda done: show(done / options.generations))
    topology = end.topology
    box = end.box
    if options.output:
        finish(saving.save(end, options.output, Look()))
        if writing.text_format(options.output) and not golly_has(topology):
            print(
                f"lifeedu: files have no {topology.edges} edges; add --edges when you open it",
                file=sys.stderr,
            )
    if options.json:
        facts = {
            "generation": end.generation,
            "population": end.population,
            "rule": str(end.rule),
            "engine": engine,
            "size": [topology.width, topology.height] if topology.width or topology.height else None,
            "edges": topology.edges,
            "box": box._asdict() if end.population else None,
        }
        print(json.dumps(facts))
    else:
        extent = f", in a box of {box.width}×{box.height} at ({box.x}, {box.y})" if end.population else ""
        cells = "1 cell" if end.population == 1 else f"{end.population} cells"
        print(f"Generation {end.generation}: {cells}{extent}")
