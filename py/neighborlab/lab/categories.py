"""Which texts are one category: "Male", "male" and "MALE." are, but not "AA", "Aa" and "aa"."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from neighborlab.arrays import Floats

MAX_CATEGORIES = 100


def categories(texts: Iterable[str]) -> list[str]:
    """The categories in order, each in its commonest spelling."""
    counts, spellings = Counter(texts), dict[str, str]()
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        spellings.setdefault(_key(text), text)
    # Where the spelling is all that differs, it is the meaning.
    return [spellings[key] for key in sorted(spellings)] if len(spellings) > 1 else sorted(counts)


def places(texts: Sequence[str], levels: list[str]) -> Floats:
    """Each text's place among `levels`, or NaN."""
    exact = {level: float(at) for at, level in enumerate(levels)}
    loose = {_key(level): at for level, at in exact.items()}
    if len(loose) < len(exact):
        loose = {}
    found = {text: exact.get(text, loose.get(_key(text), np.nan)) for text in set(texts)}
    return np.array([found[text] for text in texts])


def _key(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".") or text
