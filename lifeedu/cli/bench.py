"""Measure the engines on a random torus. Rates are the median of five trials."""

import json
import sys
from argparse import Namespace

from lifeedu.cli.options import Parser, add_json_option, whole_number
from lifeedu.cli.terminal import print_table, progress_bar
from lifeedu.core import limits
from lifeedu.core.errors import LifeError
from lifeedu.core.rule import Rule
from lifeedu.core.topology import EDGES, Topology
from lifeedu.engines import catalogue
from lifeedu.formats.grids import parse_size
from lifeedu.simulation import benchmark, golly
from lifeedu.simulation.benchmark import Measurement
from lifeedu.simulation.proof import Disagreement

_GOLLY_CELLS = 4096**2


def add_options(parser: Parser) -> None:
    several = "; may be repeated"
    parser.add_argument(
        "--engine", choices=(*catalogue.NAMES, "bgolly"), action="append", help="only this one" + several
    )
    parser.add_argument(
        "--size", type=parse_size, action="append", metavar="WxH", help="default 2048x2048" + several
    )
    parser.add_argument(
        "--threads", type=whole_number(1, 1024), action="append", metavar="N", help="for cpu" + several
    )
    parser.add_argument("--edges", choices=EDGES, default="torus")
    parser.add_argument("--rule", type=Rule.parse, default="B3/S23")
    add_json_option(parser)


def main(options: Namespace) -> int:
    from lifeedu.engines.cpu.engine import CORES

    for size in options.size or ():
        limits.check_board_size(*size)
    trials = [
        (engine, Topology(width, height, options.edges), threads)
        for width, height in options.size or [(2048, 2048)]
        for engine in options.engine or (*benchmark.LADDER, *["bgolly"] * golly.installed())
        for threads in ((options.threads or sorted({1, CORES})) if engine in ("cpu", "auto") else [None])
    ]
    results = []
    with progress_bar("Measuring") as show:
        for done, (engine, topology, threads) in enumerate(trials):
            show(done / len(trials))
            try:
                results.append(_measure(engine, topology, options.rule, threads))
            except Disagreement as disagreement:
                print(f"lifeedu: {disagreement}", file=sys.stderr)
                return 1
            except LifeError as error:
                if options.engine:
                    raise
                print(f"lifeedu: skipped {engine}: {error}", file=sys.stderr)
    if options.json:
        print(json.dumps(list(map(_facts, results)), indent=2))
    else:
        headings = ("Engine", "On", "Board", "10⁹ cells/s>", "Slowest–fastest>", "Generations/s>")
        print_table(headings, map(_row, results))
    return 0


def _measure(engine: str, topology: Topology, rule: Rule, threads: int | None) -> Measurement:
    if engine != "bgolly":
        return benchmark.measure(engine, topology, rule, threads)
    if not golly.installed():
        raise LifeError("bgolly is not installed; it comes with Golly")
    if topology.box.area > _GOLLY_CELLS:
        raise LifeError("bgolly is measured on boards of up to 4096x4096")
    return benchmark.measure_golly(topology, rule)


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:.3g}"


def _row(result: Measurement) -> tuple[str, ...]:
    box, spread = result.topology.box, (result.rate(pick(result.seconds)) / 1e9 for pick in (max, min))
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
