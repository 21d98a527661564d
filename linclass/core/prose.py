"""Put the symbols in a sentence, such as "w dot x" or "αᵢyᵢ", into a notation."""

import re
from collections.abc import Collection, Iterator

from linclass.core.notation import GREEK, GREEK_NAMES, LOWERED, RAISED, Notation, plain

_NAMES = GREEK | {"fie": "φ", "zye": "ξ"}  # with the respellings that a voice is given
_WORDS = {
    "en": "", "de": "", "pt": "", "fi": "", "hu": "", "tr": "", "ru": "", "uk": "", "zh": "",
    "ja": "", "ko": "", "ar": "", "fa": "", "he": "", "hi": "", "el": "η", "es": "yu", "fr": "y",
    "it": "i", "nl": "u", "sv": "i", "da": "i", "no": "i", "nb": "i", "pl": "wiu", "cs": "iuK",
}  # fmt: skip
"""The symbols that are also words, by language. In any other, all of these may be."""

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f"
_GREEK = "Ά-ΡΤ-ώ"  # but for Σ, which is a sum
_BELOW = "".join(LOWERED.values())
_BEGINS = rf"(?<![{_LATIN}\d_°])(?<![{_LATIN}]['’.-])"
_ENDS = rf"(?![{_LATIN}\d_]|\.[a-z]\b|['’](?!s\b)[{_LATIN}])"
_SYMBOL = re.compile(
    rf"""`(?P<protected>\w+)`
    | (?: {_BEGINS} (?P<name>{"|".join(_NAMES)}) {_ENDS}
        | {_BEGINS} [A-Za-z] {_ENDS}
        | (?<![{_GREEK}]) [α-ωϕϵ] (?![{_GREEK}])
        | [𝐀-𝟋] )
      (?P<index> [{_BELOW}]+ | (?P<spaced>\ [ij]) {_ENDS} )?
    | (?P<loose>[ᵢⱼ]+)""",
    re.VERBOSE,
)
_POINT = rf"[x𝑥𝒙](?:[ᵢⱼₖ]| [ij]{_ENDS})?(?:['′](?!s)| prime\b)?"
_LIFTED = rf"(?:[φϕ]|phi)(?:\({_POINT}\)| of {_POINT})"
_VECTOR = rf"(?:{_LIFTED}|{_POINT}|[w𝑤𝒘u][₀ₜ*]?)(?![{_LATIN}₁-₉])"
_PRODUCT = re.compile(
    rf"((?<![{_LATIN}`]){_VECTOR}|\([^(),]*\b[wx]\b[^(),]*\))( ?[·⋅] ?| dot )"
    rf"(?:({_VECTOR})|(?=[Σ∑]|[yα](?![{_LATIN}])|\([^(),]*\)))"
)
_SIGNS = "·⋅ᵀ=+−×<>≤≥‖←"
_SIGN_BEFORE = re.compile(rf"(?:[{_SIGNS}] ?|[{_BELOW}])$")
_SIGN_AFTER = re.compile(rf"\(|[·⋅ᵀ‖²]| ?[{_SIGNS}] ")


def in_notation(text: str, notation: Notation) -> str:
    """Return English text, written in the default notation, in another."""
    return "".join(piece for piece, _ in pieces(text, notation))


def symbols_in(text: str) -> set[str]:
    """Return what could be symbols in a text, each with its subscript."""
    return {found[0] for found in _SYMBOL.finditer(text)}


def pieces(
    text: str, notation: Notation, language: str = "en", keep: Collection[str] = ()
) -> Iterator[tuple[str, bool]]:
    """Yield a text in stretches, each with whether it is a symbol that has been replaced.

    `language` is a code such as "es". The symbols in `keep` are in the notation already.
    """
    if notation.product != "dot":
        text = _PRODUCT.sub(lambda found: _product(found, notation), text)
    at = 0
    for found in _SYMBOL.finditer(text):
        stays = found[0] in keep or _is_word(found, language)
        if not stays and (new := _replaced(found, notation, language)) != found[0]:
            yield text[at : found.start()], False
            yield new, not found["protected"]
            at = found.end()
    yield text[at:], False


def _product(found: re.Match[str], notation: Notation) -> str:
    left, right = found[1], found[3] or ""
    swaps = plain(left[0]) == "w" and re.fullmatch(f"{_POINT}|{_LIFTED}", right)
    if swaps and notation.product == "reversed":
        left, right = right, left
    return left + (" transpose " if found[2] == " dot " else "ᵀ") + right


def _is_word(found: re.Match[str], language: str) -> bool:
    """Tell whether a letter is a word of the language, with no sign of a formula beside it."""
    if found["name"]:
        return language != "en" and plain(found[0]).lower() in ("xi", "eta", "fie")
    words = _WORDS.get(language, "ywiuK")
    if found[0][0] not in words or (found["index"] and not found["spaced"]):
        return False
    before = found.string[max(found.start() - 2, 0) : found.start()]
    return not (_SIGN_BEFORE.search(before) or _SIGN_AFTER.match(found.string, found.end()))


def _replaced(found: re.Match[str], notation: Notation, language: str) -> str:
    if found["protected"]:
        return found["protected"]
    if found["loose"]:
        return _scripted(_index(found[0], notation), LOWERED)
    name, written = found["name"], found["index"] or ""
    old = _NAMES[name.lower()] if name else found[0][0]
    tail = ""
    if found["spaced"] and (language != "en" or plain(old) not in "xyαξ"):
        written, tail = "", written if language != "en" else in_notation(written, notation)
    index, new = _index(written.strip(), notation), notation.symbol(old)
    raised = bool(index) and notation.raises(old, index)
    if (new, index, raised) == ((old, ""), plain(written.strip()), False):
        return found[0].removesuffix(found["index"] or "") + written + tail
    if written and not found["spaced"] and plain(old) == "t" and written[0] not in "ᵢⱼ":
        return found[0]  # the count of updates has no subscript, so this is a label
    if name and not (index or new.digit) and new.letter in GREEK_NAMES:
        name = GREEK_NAMES[new.letter].title() if name.istitle() else GREEK_NAMES[new.letter]
        return name + tail
    below, above = (new.digit, index) if raised else (new.digit + index, "")
    bracketed = above and f"⁽{_scripted(above, RAISED)}⁾"
    return new.letter + _scripted(below, LOWERED) + bracketed + tail


def _index(written: str, notation: Notation) -> str:
    """Rename i and j. Other subscripts stay, since they may be in the notation already."""
    return "".join(notation.symbol(c).letter if c in "ij" else c for c in plain(written))


def _scripted(text: str, table: dict[str, str]) -> str:
    return "".join(table[character] for character in text)
