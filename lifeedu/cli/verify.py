"""Prove that the engines give the same cells on this machine. The exit status is 1 if any does not."""

from argparse import Namespace

from lifeedu.cli.options import Parser
from lifeedu.core.errors import NoOpenGLError
from lifeedu.engines import catalogue
from lifeedu.simulation.proof import CHECKS, Disagreement


def add_options(parser: Parser) -> None:
    parser.add_argument(
        "--engine", choices=catalogue.ENGINES, action="append", help="only this one; may be repeated"
    )


def main(options: Namespace) -> int:
    failures, skipped = 0, []
    for engine in options.engine or catalogue.ENGINES:
        try:
            where = f" on {catalogue.device_for(engine).label}" if catalogue.on_gpu(engine) else ""
        except NoOpenGLError as error:
            if options.engine:
                raise
            print(f"{engine}\n  skipped: {error}")
            skipped.append(engine)
            continue
        print(engine + where)
        for title, check in CHECKS.items():
            try:
                print(f"  ok      {title}: {check(engine)}", flush=True)
            except Disagreement as disagreement:
                print(f"  FAILED  {title}: {disagreement}", flush=True)
                failures += 1
    unchecked = f" Not checked: {', '.join(skipped)}." * bool(skipped)
    print(
        (f"{failures} of the checks failed." if failures else "Every engine that was checked agrees.")
        + unchecked
    )
    return int(failures > 0)
