"""The names under which answers are kept. An author can fix one with `id`, and then reword freely."""

import re
from collections import Counter
from collections.abc import Sequence


def id_from(words: str) -> str:
    """Make an id from some words, dropping their capitals and punctuation.

    >>> id_from("Who is a neighbour?")
    'who-is-a-neighbour'
    """
    return "-".join(re.findall(r"\w+", words.casefold())) or words


def ids_from(texts: Sequence[str]) -> list[str]:
    """Make an id from each text. Texts that would get the same id are used as they are.

    >>> ids_from(["1+1", "1-1", "No idea"])
    ['1+1', '1-1', 'no-idea']
    """
    ids = [id_from(text) for text in texts]
    uses = Counter(ids)
    return [id if uses[id] == 1 else text for id, text in zip(ids, texts, strict=True)]
