"""Telling a rare class from a typing error."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher


def likely_slip(counts: Mapping[float | str, int]) -> float | str | None:
    """Return the rarest class that may be an error, given how many rows each class has.

    That is one with a single row, or with up to three beside a class twenty times its size, or
    one that looks like another spelling of a commoner class.
    """
    largest = max(counts.values())
    for key in sorted(counts, key=counts.__getitem__):
        count = counts[key]
        if count == 1 or count <= min(3, largest / 20):
            return key
        others = ((other, 5 * count <= counts[other]) for other in counts if other != key)
        if any(_misspells(key, other, rare) for other, rare in others):
            return key
    return None


def _misspells(word: float | str, other: float | str, rare: bool) -> bool:
    """Know 'y' for 'yes', and a rare 'setossa' for 'setosa'. 'type 1' is not 'type 2'."""
    if not (isinstance(word, str) and isinstance(other, str)):
        return False
    if len(word) == 1:
        return len(other) > 2 and other.isalpha() and other.startswith(word)
    if not rare or re.findall(r"\d+", word) != re.findall(r"\d+", other):
        return False
    return sorted(word) == sorted(other) or SequenceMatcher(None, word, other).ratio() >= 0.8
