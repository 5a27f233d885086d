"""List the pattern library. Any of these names can stand for a PATTERN."""

import json
from argparse import Namespace

from lifeedu.cli.options import Parser, add_json_option
from lifeedu.cli.terminal import print_table
from lifeedu.life.library.catalogue import LibraryEntry, entries


def add_options(parser: Parser) -> None:
    add_json_option(parser)


def main(options: Namespace) -> None:
    if options.json:
        print(json.dumps([_as_json(entry) for entry in entries()], indent=2))
    else:
        rows = [(entry.id, entry.category, str(entry.pattern.population), entry.fact) for entry in entries()]
        print_table(("Name", "Category", "Cells>", "What it does"), rows)


def _as_json(entry: LibraryEntry) -> dict[str, object]:
    return {
        "id": entry.id,
        "name": entry.pattern.name,
        "category": entry.category,
        "population": entry.pattern.population,
        "rule": str(entry.pattern.rule),
        "fact": entry.fact,
        "about": entry.story,
        "discoverer": entry.pattern.author or None,
    }
