"""The names under which answers are kept. An author can fix one with `id`, and then reword freely."""

import re
from collections import Counter
from collections.abc import Sequence


def id_from(words: str) -> str:
    """“Who is a neighbour?” gives who-is-a-neighbour."""
    return "-".join(re.findall(r"\w+", words.casefold())) or words


def ids_from(texts: Sequence[str]) -> list[str]:
    """Texts that differ only in their signs, such as 1+1 and 1−1, stand for themselves."""
    ids = [id_from(text) for text in texts]
    uses = Counter(ids)
    return [id if uses[id] == 1 else text for id, text in zip(ids, texts, strict=True)]
