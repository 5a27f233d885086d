"""Say what a pattern does, by running it, and name the common objects in it."""

import json
from argparse import Namespace
from dataclasses import asdict

from lifeedu.cli.options import PATTERN_HELP, Parser, add_board_options, add_json_option, whole_number
from lifeedu.cli.terminal import progress_bar, warn_of
from lifeedu.core.work import finish
from lifeedu.life.formats.grids import adapted
from lifeedu.life.library import catalogue, census
from lifeedu.life.simulation import running
from lifeedu.life.simulation.identify import GENERATIONS, identify


def add_options(parser: Parser) -> None:
    parser.add_argument("pattern", metavar="PATTERN", help=PATTERN_HELP)
    parser.add_argument(
        "-g",
        "--generations",
        type=whole_number(1),
        default=GENERATIONS,
        metavar="N",
        help="give up after this many",
    )
    add_board_options(parser)
    add_json_option(parser)


def main(options: Namespace) -> None:
    pattern = adapted(catalogue.load(options.pattern), options.size, options.edges, options.rule)
    warn_of(pattern)
    with progress_bar("Identifying") as show:
        verdict = finish(identify(pattern, options.engine, options.generations), show)
    if verdict.kind == "settles":
        pattern = running.run(pattern, verdict.generation - pattern.generation, options.engine)
    is_ash = verdict.kind in ("still life", "oscillator", "spaceship", "settles")
    can_count = is_ash and pattern.population <= census.MOST_CELLS
    sightings = census.census(pattern.cells, pattern.rule, pattern.topology) if can_count else []
    objects = dict(census.tally(sightings))
    if options.json:
        print(json.dumps({"verdict": str(verdict), **asdict(verdict), "census": objects}))
        return
    print(verdict)
    if objects.keys() - {census.OTHER}:
        print("Census:", ", ".join(f"{count} × {name}" for name, count in objects.items()))
