"""Prove that the engines give the same cells on this machine. The exit status is 1 if any does not."""

from argparse import Namespace

from lifeedu.cli.options import Parser
from lifeedu.core.errors import LifeError
from lifeedu.life.engines import catalogue
from lifeedu.life.proof.checks import CHECKS, Disagreement


def add_options(parser: Parser) -> None:
    parser.add_argument(
        "--engine", choices=catalogue.names(), action="append", help="only this one; may be repeated"
    )


def main(options: Namespace) -> int:
    failures = 0
    skipped = []
    for engine in options.engine or catalogue.names():
        try:
            catalogue.check_available(engine)
        except LifeError as error:
            if options.engine:
                raise
            print(f"{engine}\n  skipped: {error}")
            skipped.append(engine)
        else:
            failures += _prove(engine)
    summary = f"{failures} of the checks failed." if failures else "Every engine that was checked agrees."
    if skipped:
        summary += f" Not checked: {', '.join(skipped)}."
    print(summary)
    return 1 if failures else 0


def _prove(engine: str) -> int:
    """Run every check on one engine, print each result, and return how many failed."""
    print(f"{engine} on {catalogue.device_for(engine).label}" if catalogue.on_gpu(engine) else engine)
    failures = 0
    for title, check in CHECKS.items():
        try:
            print(f"  ok      {title}: {check(engine)}", flush=True)
        except Disagreement as disagreement:
            print(f"  FAILED  {title}: {disagreement}", flush=True)
            failures += 1
    return failures
