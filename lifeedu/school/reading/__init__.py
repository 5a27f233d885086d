"""A lesson file is Markdown. Each heading starts a *section*, whose *TOML block* describes a step.

`lessons` reads a whole file. It has `sections` cut the file up, `toml_blocks` parse each block, and `steps`
turn a block into a scene and a task. A *mistake* is something that the author must mend; reading finds them
all at once, each with its line.

`illustrations` loads a lesson's pictures, `teachers_notes` takes out what pupils must not see, and `watching`
reads a file again when its author saves it. Read `lessons.py` first.
"""
