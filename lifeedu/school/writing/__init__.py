"""The parts that a lesson is written from.

- `fields`: a *table* is a group of settings in a lesson's TOML, and a *field* is one of them.
- `prose`: a lesson's Markdown, as *runs* of styled text. A *claim* is a link that simulation can check.
- `ids`: an *id* is the name under which a step's answers are kept.
- `mistakes`: a *mistake* is something that the author must mend, with its line.

Read `fields.py` first: every scene and every task is one of its tables.
"""
