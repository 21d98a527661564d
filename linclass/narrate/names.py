"""Names from the data that a voice cannot say, and what is said in their place."""

import re
import unicodedata
from typing import Self

from linclass.narrate.numerals import family

# The alphabets that a language's voice reads besides Latin, as Unicode names their letters.
_ALPHABETS = {
    "am": "ETHIOPIC", "ar fa ku ur": "ARABIC", "be bg kk mk ru sr uk": "CYRILLIC",
    "bn": "BENGALI", "cmn yue zh": "CJK IDEOGRAPHIC", "el": "GREEK", "gu": "GUJARATI",
    "he": "HEBREW", "hi mr ne": "DEVANAGARI", "hy": "ARMENIAN", "ka": "GEORGIAN", "kn": "KANNADA",
    "ja": "CJK IDEOGRAPHIC HIRAGANA KATAKANA KATAKANA-HIRAGANA", "ko": "HANGUL",
    "ml": "MALAYALAM", "ta": "TAMIL", "te": "TELUGU", "th": "THAI",
}  # fmt: skip
_GREEK_SYMBOLS = re.compile("(?<![Ά-ώ])[Α-Ωα-ω]{1,2}(?![Ά-ώ])")


class Name(str):
    """A name that is always shown as it is. A voice that cannot read it says `instead`."""

    instead: str

    def __new__(cls, shown: str, instead: str = "this one") -> Self:
        name = super().__new__(cls, shown)
        name.instead = instead
        return name


def can_read(text: str, language: str) -> bool:
    """Tell whether a language's voice would read this as words, and not describe its letters."""
    own = next((each for tags, each in _ALPHABETS.items() if family(language) in tags.split()), "")
    letters = filter(str.isalpha, _GREEK_SYMBOLS.sub("", unicodedata.normalize("NFKC", text)))
    alphabets = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
    return alphabets <= {"LATIN", "MODIFIER", *own.split()}
