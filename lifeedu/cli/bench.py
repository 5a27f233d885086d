"""Measure the engines on a random torus. Rates are the median of five trials."""

import json
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

from lifeedu.cli.options import Parser, add_json_option, output_file, whole_number
from lifeedu.cli.terminal import print_table, progress_bar
from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.files import save_bytes
from lifeedu.core.rule import Rule
from lifeedu.core.topology import EDGES, Topology
from lifeedu.core.words import counted
from lifeedu.core.work import finish
from lifeedu.life.engines import catalogue, table
from lifeedu.life.engines.choosing import Marathon, choose_engine
from lifeedu.life.engines.table import AUTO
from lifeedu.life.formats.grids import parse_size
from lifeedu.life.proof import golly
from lifeedu.life.proof.checks import Disagreement
from lifeedu.life.speed import benchmark
from lifeedu.life.speed.benchmark import Measurement
from lifeedu.life.speed.fastest import WHOLE_MACHINE
from lifeedu.life.speed.ladder import Rung, ladder

_GOLLY = "bgolly"
_GOLLY_CELLS = 4096**2
_SWEEP = benchmark.sides_for(None)


def add_options(parser: Parser) -> None:
    several = "; may be repeated"
    parser.add_argument(
        "--engine", choices=(*catalogue.choices(), _GOLLY), action="append", help="only this one" + several
    )
    parser.add_argument(
        "--size", type=parse_size, action="append", metavar="WxH", help="default 2048x2048" + several
    )
    parser.add_argument(
        "--threads", type=whole_number(1, 1024), action="append", metavar="N", help="for cpu" + several
    )
    parser.add_argument("--edges", choices=EDGES, default="torus")
    parser.add_argument("--rule", type=Rule.parse, default="B3/S23")
    parser.add_argument(
        "--sweep", action="store_true", help="from 32x32 to 16384x16384, to find the crossover"
    )
    parser.add_argument(
        "--plot", type=output_file, metavar="FILE", help="also draw the results in a PNG file"
    )
    add_json_option(parser)


def main(options: Namespace) -> int:
    if options.plot and options.plot.suffix.lower() != ".png":
        raise LifeError("a plot is a PNG file", f"end {options.plot.name} with .png")
    sizes = options.size or ([(side, side) for side in _SWEEP] if options.sweep else [(2048, 2048)])
    for size in sizes:
        limits.check_board_size(*size)
    trials = [
        (rung, Topology(width, height, options.edges)) for width, height in sizes for rung in _rungs(options)
    ]
    curves: dict[str, list[Measurement]] = defaultdict(list)
    with progress_bar("Measuring") as show:
        for done, (rung, topology) in enumerate(trials):
            show(done / len(trials))
            try:
                result = _measure(rung, topology, options.rule)
            except Disagreement as disagreement:
                print(f"lifeedu: {disagreement}", file=sys.stderr)
                return 1
            except LifeError as error:
                if options.engine:
                    raise
                print(f"lifeedu: skipped {rung.engine}: {error}", file=sys.stderr)
            else:
                # A curve has no place for a smaller board.
                if len(sizes) == 1 or result.topology == topology:
                    curves[rung.label].append(result)
    results = [result for curve in curves.values() for result in curve]
    if options.json:
        print(json.dumps(list(map(_facts, results)), indent=2))
    else:
        headings = ("Engine", "On", "Board", "10⁹ cells/s>", "Slowest–fastest>", "Generations/s>")
        print_table(headings, map(_row, results))
        if len(sizes) > 1:
            print(benchmark.crossover(results)[1] + ".")
    if options.plot:
        from lifeedu.screens.race.poster import speed_poster

        save_bytes(options.plot, speed_poster(curves, sorted({width for width, _ in sizes})))
    return 0


def _engines(options: Namespace) -> list[str]:
    if options.engine:
        return list(dict.fromkeys(options.engine))
    if options.sweep:
        return [spec.name for spec in catalogue.specs() if spec.packed]
    names = [spec.name for spec in catalogue.specs() if spec.rungs]
    return [*names, _GOLLY] if golly.installed() else names


def _rungs(options: Namespace) -> Iterator[Rung]:
    threaded = [spec.name for spec in catalogue.specs() if spec.threaded]
    for name in _engines(options):
        if name in threaded and options.threads:
            for count in options.threads:
                yield Rung(f"{name}, {counted(count, 'thread')}", name, threads=count)
        else:
            rungs = [rung for rung in ladder().values() if rung.engine == name]
            yield from [rung for rung in rungs if not (options.sweep and rung.threads)] or [Rung(name, name)]


def _measure(rung: Rung, topology: Topology, rule: Rule) -> Measurement:
    if rung.engine == _GOLLY:
        if not golly.installed():
            raise LifeError("bgolly is not installed", "it comes with Golly")
        if topology.box.area > _GOLLY_CELLS:
            raise LifeError("bgolly is measured on boards of up to 4096x4096")
        return benchmark.measure_golly(topology, rule)
    name = choose_engine(Marathon(topology, rule), WHOLE_MACHINE) if rung.engine == AUTO else rung.engine
    if table.spec(name).slow:  # It gets a smaller board, or each trial would take seconds.
        side, _ = finish(benchmark.affordable_side(rung, max(topology.box[2:])))
        topology = topology.reshaped((min(topology.width, side), min(topology.height, side)))
    return finish(benchmark.timing(name, topology, rule, rung.threads))


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:.3g}"


def _row(result: Measurement) -> tuple[str, ...]:
    box = result.topology.box
    spread = (result.rate(pick(result.seconds)) / 1e9 for pick in (max, min))
    rates = _figure(result.rate() / 1e9), "–".join(map(_figure, spread)), _figure(result.rate() / box.area)
    return result.engine, result.hardware, f"{box.width}×{box.height}", *rates


def _facts(result: Measurement) -> dict[str, object]:
    return {
        "engine": result.engine,
        "hardware": result.hardware,
        "size": [result.topology.width, result.topology.height],
        "generations": result.generations,
        "seconds": result.seconds,
        "cell_updates_per_second": result.rate(),
    }
