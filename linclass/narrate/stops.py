"""Which full stops end no sentence: those of abbreviations and ordinals, told by their neighbors.

The lists of a sentence splitter would not do, since here a lone letter or a number often ends a
sentence, and a small letter often starts one: 'We add b. w turns.'
"""

import re
from collections.abc import Iterator

from linclass.narrate.filling import Filled
from linclass.narrate.numerals import family

_STOP = re.compile(r"(?<![\w.])(?P<word>\w+(?:\.\w+)*)\.(?=(?P<space>\s)(?P<next>\S+))")
_INITIALS = re.compile(r"[^\W\d](\.[^\W\d])+")  # U.S
_SPACED_INITIALS = re.compile(r"(?<![\w.])[^\W\d]\.( [^\W\d]\.)+")  # z. B.
_NO_VOWEL = re.compile(r"(?![aeiouyAEIOUY])[A-Za-z][b-df-hj-np-tvwz]+")  # bzw, St
_PLAIN_WORD = re.compile(r"\(?[^\W\dα-ω₀-ₜᵢ-ᵪⱼ⁰-ⁿ²³ᵀ]{2,}[,;:.?!)]?")  # and no symbol
_ABBREVIATION = 5  # letters at most
# Elsewhere a small letter follows an ordinal, but German nouns have capitals.
_GERMAN_ARTICLE = re.compile(
    r"(?i)(^|\b([aiu]m|[ai]ns|beim|vom|zu[mr]|d(as|ie|e[mnrs])"
    r"|(ein|jede|sein|ihr|unser|dies)e?[mnrs]?) )$"
)


def inner_stops(line: Filled, language: str) -> Iterator[int]:
    """Yield the places of the full stops after which a sentence goes on."""
    values = {span.start for span in line.spans if not isinstance(span.source, Filled)}
    spaced = [found.span() for found in _SPACED_INITIALS.finditer(line.text)]
    for found in _STOP.finditer(line.text):
        if (
            found["space"] != " "
            or any(start <= found.start() < stop for start, stop in spaced)
            or (found.end() + 1 not in values and _leads_on(found["word"], found["next"]))
            or _is_shortened(line.text[max(found.start() - 12, 0) : found.start()], found, language)
        ):
            yield found.end() - 1


def _leads_on(word: str, following: str) -> bool:
    """Tell whether what follows could not open a sentence: 'al. in', '3. kroku', 'Fig. 3'."""
    if not (word.isalpha() or word.isdecimal()) or len(word) > _ABBREVIATION:
        return False
    if re.match(r"[(\[]?\d+(\.\d+)*[a-z]?[)\]]?[,;:.?!]?$", following):
        return word.isalpha() and (len(word) > 1 or word in "pS")  # a page, but no other symbol
    return following.islower() and bool(_PLAIN_WORD.fullmatch(following))


def _is_shortened(before: str, found: re.Match[str], language: str) -> bool:
    """Tell whether the word itself shows that its stop is not a sentence's."""
    word = found["word"]
    if word.isdecimal():
        return family(language) == "de" and len(word) < 4 and bool(_GERMAN_ARTICLE.search(before))
    if len(word) == 1:
        return word.isupper() and (not before or before.endswith((". ", "? ", "! ")))
    is_unit = re.search(r"(\d|\bin)\s$", before)
    return bool(_INITIALS.fullmatch(word) or (_NO_VOWEL.fullmatch(word) and not is_unit))
