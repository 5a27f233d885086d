"""What a level's page says while the level is locked."""

from lifeedu.core.words import counted
from lifeedu.labs.workshop.blocks import BLOCKS
from lifeedu.school.progress.workshop import Lock


def lock_in_words(lock: Lock) -> str:
    """Say what is missing, how far away it is and where to start, in Markdown."""
    step, first = lock.missing.step, lock.way[0].step.title
    if step.id in BLOCKS:
        cause = f"This level needs the **{BLOCKS[step.id].label}** block, which is still locked."
    else:
        cause = f"This level goes on from your drawing in **{step.title}**."
    if len(lock.way) == 1:
        return f"{cause} Pass one more level to open it: **{first}**."
    return f"{cause} Pass {counted(len(lock.way), 'more level')} to open it. The first is **{first}**."
