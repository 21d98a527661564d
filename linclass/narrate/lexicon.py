"""From a line as it is shown to the words that are said, each tied to its place in the line."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from linclass.narrate import english
from linclass.narrate.english import Rule
from linclass.narrate.filling import Filled, Insert
from linclass.narrate.names import Name, can_read
from linclass.narrate.numerals import family, is_english
from linclass.narrate.stops import inner_stops


class Word(NamedTuple):
    """A spoken word with its punctuation, and the stretch of the shown text that it says."""

    said: str
    start: float
    stop: float


STOPS = ".?!。？！।؟"
BREATHS = ",;:，；：、،"

_ANY_LANGUAGE: tuple[Rule, ...] = (
    (re.compile(r"[—–…]|(?<= )-+(?= )|\.{3,}(?= [a-z])"), ","),
    (re.compile(r"(?<![\w)])-(?=\d)"), "−"),
    (re.compile(r"([$£€¥₹]) ?(\d+(?:[.,]\d+)*)"), lambda m: f"{m[2]} {m[1]}"),
    (re.compile(r"(?<! )[<>]|[<>](?! )|[\[\]{}()|‖_\\\"“”„«»`^~]"), ""),
    (re.compile(r"[₀-ₜᵢ-ᵪⱼ]+"), lambda m: unicodedata.normalize("NFKC", m[0])),
)
_ANY_NAME: tuple[Rule, ...] = ((re.compile(rf"(?!\.\d)[{STOPS}]"), ""),)
# The languages in which Piper reads 1.234 as a decimal. In most it would be a thousand and more.
_READS_A_POINT = re.compile("af|ar|bn|cmn|cy|fa|he|hi|ja|ka|kk|ko|ku|lb|ml|mr|ne|sw|te|ur|zh")


class Lexicon:
    """Says lines in one language. Outside English, numbers and symbols are left to the voice."""

    def __init__(self, language: str, point: str, pronunciations: Mapping[str, str]) -> None:
        self.language, self.english, self.shown_point = language, is_english(language), point
        self.spoken_point = "." if _READS_A_POINT.fullmatch(family(language)) else ","
        own = tuple(_own_rule(*each) for each in sorted(pronunciations.items(), key=_longest))
        self.own_rules = own
        self.rules = own + (english.RULES if self.english else ()) + _ANY_LANGUAGE
        self.name_rules = (
            own + (english.NAME_RULES if self.english else ()) + _ANY_NAME + self.rules[len(own) :]
        )

    def words(self, line: Filled) -> list[Word]:
        """Return the words of a line. Punctuation joins the word before it."""
        words: list[Word] = []
        inner, ordinal = set(inner_stops(line, self.language)), False
        for blank, run in groupby(self._characters(line), lambda each: _is_blank(each.said)):
            if blank:
                continue
            letters = list(run)
            said = "".join(each.said for each in letters)
            goes_on = said[-1] == "." and letters[-1].start in inner
            said = said[:-1] if goes_on else said
            if ordinal:  # The voice knows one by its stop and a small letter after it.
                words[-1] = _joined(words[-1], f". {said.lower()}", letters[-1].stop)
            elif words and re.fullmatch(r"['’]s\W?", said):
                words[-1] = _joined(words[-1], said, letters[-1].stop)
            elif said.strip(STOPS + BREATHS + "-'’"):
                words.append(Word(said.lstrip(BREATHS), letters[0].start, letters[-1].stop))
            elif words and (marks := said.strip("-'’")):
                words[-1] = words[-1]._replace(said=words[-1].said.rstrip(BREATHS) + marks[-1])
            ordinal = goes_on and said.isdecimal() and not self.english
        return words

    def _characters(self, line: Filled) -> Iterator[Word]:
        at = 0
        for span in line.spans:
            if (said := self._say_span(span, line.text)) is not None:
                start = max(at, span.start - _said_twice(span, said, line.text))
                yield from _rewrite(line.text, at, start, self.rules)
                yield from _spread(said, start, span.stop)
                at = span.stop
        yield from _rewrite(line.text, at, len(line.text), self.rules)

    def _say_span(self, span: Insert, text: str) -> str | None:
        """Return the words for a span, or None where it reads as the prose round it does."""
        source = span.source
        if isinstance(source, Filled):
            return f" {' '.join(word.said for word in self.words(source))} "
        if not isinstance(source, Decimal):
            return self._say_name(source)
        if self.english and self.shown_point == ".":
            return None
        sign = "+" if text[span.start] == "+" else ""
        digits = sign + format(source, "f").replace("-", "−")
        if self.english:
            return self._say_span(Insert(span.start, span.stop, digits), text)
        return digits.replace(".", self.spoken_point)

    def _say_name(self, name: str) -> str:
        if can_read(_respell(name, self.own_rules), self.language):
            return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", _respell(name, self.name_rules))
        return (name if isinstance(name, Name) else Name(name)).instead


def _joined(word: Word, more: str, stop: float) -> Word:
    return Word(word.said + more, word.start, stop)


def _said_twice(span: Insert, said: str, text: str) -> int:
    """Return how much of the text before a name its stand-in says too, as in 'class 猫'."""
    if not isinstance(span.source, Name) or said != span.source.instead:
        return 0
    noun = re.escape(said.rpartition(" ")[2])
    found = re.search(rf"(?i)\b(the )?{noun} $", text[: span.start])
    return len(found[0]) if found else 0


def _respell(text: str, rules: tuple[Rule, ...]) -> str:
    return "".join(each.said for each in _rewrite(text, 0, len(text), rules))


def _longest(entry: tuple[str, str]) -> int:
    return -len(entry[0])


def _own_rule(written: str, said: str) -> Rule:
    """Match whole words. A single letter keeps its case, since C is not c."""
    before = r"(?<![^\W_])" if written[0].isalnum() and _in_word(written[0]) else ""
    after = r"(?![^\W\d_₀-ₜᵢ-ᵪ²³])" if _in_word(written[-1]) else ""
    pattern = re.compile(before + re.escape(written) + after, re.I if len(written) > 1 else 0)
    return pattern, re.sub(r"[\[\]<>]", " ", said)


def _in_word(character: str) -> bool:
    return unicodedata.name(character, "").startswith(("LATIN", "CYRILLIC", "DIGIT"))


def _is_blank(character: str) -> bool:
    return character.isspace() or unicodedata.category(character) in ("Cc", "Cs", "Co", "Cn")


def _spread(said: str, start: int, stop: int) -> Iterator[Word]:
    """Share a stretch of the shown text among the characters that say it."""
    lead, length = len(said) - len(said.lstrip()), len(said.strip()) or 1
    for index, character in enumerate(said, -lead):
        places = (start + (stop - start) * each / length for each in (index, index + 1))
        yield Word(character, *places)


def _rewrite(text: str, at: int, stop: int, rules: tuple[Rule, ...]) -> Iterator[Word]:
    """Yield the spoken characters of `text[at:stop]`. Rules may look at the text on each side."""
    while at < stop:
        for pattern, said in rules:
            if (found := pattern.match(text, at)) and found.end() <= stop:
                words = said if isinstance(said, str) else said(found)
                yield from _spread(f" {words} ", at, found.end())
                at = found.end()
                break
        else:
            yield Word(text[at], at, at + 1)
            at += 1


def sentences(words: list[Word]) -> list[list[Word]]:
    """Split words into sentences."""
    found: list[list[Word]] = [[]]
    for word in words:
        found[-1].append(word)
        if word.said[-1] in STOPS:
            found.append([])
    return [sentence for sentence in found if sentence]
