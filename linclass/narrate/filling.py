"""Put values into a template. The result remembers which stretches came from where."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby
from numbers import Real
from typing import Any

from linclass.core import prose
from linclass.core.notation import DEFAULT, Notation
from linclass.errors import suggest
from linclass.narrate.names import Name
from linclass.narrate.numerals import Numerals, plain
from linclass.narrate.template import (
    Choice,
    Cue,
    Forms,
    Node,
    Nodes,
    Plural,
    TemplateError,
    Value,
    parse,
)

_BLANKS = re.compile(r"[ \x00-\x1f\x7f-\x9f\u2028\u2029]+")
_UNLIKE_THE_ARTICLE = {"a": "𝑎", "A": "𝐴"}  # or a caption reads "those with a above zero"


@dataclass(frozen=True)
class Insert:
    """A stretch of a line that is no ordinary prose.

    `source` is a name from the data, a number as Python writes it, or the spoken half of a pair.
    """

    start: int
    stop: int
    source: "str | Decimal | Filled"


@dataclass
class Filled:
    """A line as it is shown. Cues and spans are places in `text`."""

    text: str = ""
    cues: dict[str, int] = field(default_factory=dict)
    spans: list[Insert] = field(default_factory=list)


@dataclass(frozen=True)
class Symbols:
    """How a template's own text goes into a notation. Its values never do.

    The template is in `language`, and the symbols in `keep` are in the notation already.
    """

    notation: Notation = DEFAULT
    language: str = "en"
    keep: frozenset[str] = frozenset()

    def text(self, text: str) -> Iterator[Node]:
        for piece, replaced in prose.pieces(text, self.notation, self.language, self.keep):
            article = replaced and piece in _UNLIKE_THE_ARTICLE and self.language == "en"
            yield Forms((f"`{_UNLIKE_THE_ARTICLE[piece]}`",), ("ay",)) if article else piece

    def forms(self, forms: Forms) -> Iterator[Node]:
        """A pair that only respells a symbol, such as `<phi|fie>`, gives way to the new symbol."""
        match forms:
            case Forms((str(old),), (str(said),)) if prose.symbols_in(old) == {old} - self.keep:
                new = prose.in_notation(old, self.notation)
                if new != old and "`" not in old and (old.isascii() or " " not in said):
                    yield from self.text(old) if self.language == "en" else [new]
                    return
        yield forms


@dataclass(frozen=True)
class _Filler:
    values: Mapping[str, Any]
    numerals: Numerals
    symbols: Symbols
    one_line: bool

    def add(self, line: Filled, nodes: Nodes) -> Filled:
        for node in self._in_notation(nodes):
            match node:
                case Value(name, spec):
                    self._add_value(line, self._look_up(name), spec)
                case Cue(name) if self.one_line:
                    line.cues.setdefault(name, len(line.text))
                case Cue(name):
                    line.text += f"[{name}]"
                case Forms(caption, spoken):
                    self._add_forms(line, caption, spoken)
                case str():
                    self._add_text(line, node)
        return line

    def _in_notation(self, nodes: Nodes) -> Iterator[Node]:
        """Text is joined first, so that the ending in `Kante{k:|n}` is not taken for a symbol."""
        for is_text, run in groupby(self._chosen(nodes), lambda node: isinstance(node, str)):
            if is_text:
                yield from self.symbols.text("".join(map(str, run)))
                continue
            for node in run:
                yield from self.symbols.forms(node) if isinstance(node, Forms) else [node]

    def _chosen(self, nodes: Nodes) -> Iterator[Node]:
        for node in nodes:
            match node:
                case Plural(name, one, many):
                    value = self._look_up(name)
                    yield from self._chosen(
                        one if isinstance(value, Real) and _is_one(value) else many
                    )
                case Choice(name, yes, no):
                    yield from self._chosen(yes if self._look_up(name) else no)
                case _:
                    yield node

    def _look_up(self, name: str) -> Any:
        if name not in self.values:
            raise TemplateError(f"there is no placeholder '{name}'. {suggest(name, self.values)}")
        value = self.values[name]
        return value.tolist() if hasattr(value, "tolist") else value

    def _add_text(self, line: Filled, text: str) -> None:
        if self.one_line:
            text = _BLANKS.sub(" ", text)
            text = text.lstrip(" ") if line.text[-1:] in ("", " ") else text
        line.text += text

    def _add_forms(self, line: Filled, caption: Nodes, spoken: Nodes) -> None:
        start, before = len(line.text), len(line.spans)
        self.add(line, caption)
        said = self.add(Filled(), spoken)
        line.spans[before:] = [Insert(start, len(line.text), said)]
        line.cues = dict.fromkeys(said.cues, start) | line.cues

    def _add_value(self, line: Filled, value: Any, spec: str) -> None:
        start = len(line.text)
        if isinstance(value, list | tuple):
            self._add_vector(line, value, spec)
        elif isinstance(value, Real) and not isinstance(value, bool):
            self._add_number(line, value, spec)
        else:
            self._add_text(line, _BLANKS.sub(" ", str(value)))
            source = value if isinstance(value, Name) else line.text[start:]
            line.spans.append(Insert(start, len(line.text), source))

    def _add_number(self, line: Filled, number: Any, spec: str) -> None:
        start, digits = len(line.text), plain(number, spec).replace(",", "")
        line.text += self.numerals.write(number, spec)
        if digits.rstrip("%")[-1].isdigit():
            stop = len(line.text) - digits.endswith("%")
            line.spans.append(Insert(start, stop, Decimal(digits.rstrip("%"))))

    def _add_vector(self, line: Filled, parts: list[Any] | tuple[Any, ...], spec: str) -> None:
        line.text += "("
        for index, part in enumerate(parts):
            line.text += "" if not index else "; " if self.numerals.point == "," else ", "
            self._add_value(line, part, spec)
        line.text += ")"


def _is_one(number: Any) -> bool:
    return plain(abs(number)) == "1"


def fill(template: str, values: Mapping[str, Any], numerals: Numerals, symbols: Symbols) -> Filled:
    """Fill a line of narration. Every run of white space becomes one space."""
    line = _Filler(values, numerals, symbols, one_line=True).add(Filled(), parse(template))
    line.text = line.text.rstrip(" ")
    return line


def fill_label(
    template: str, values: Mapping[str, Any], numerals: Numerals, symbols: Symbols
) -> str:
    """Fill a label, which has no cues, and keeps its own spaces and line breaks."""
    return _Filler(values, numerals, symbols, one_line=False).add(Filled(), parse(template)).text
