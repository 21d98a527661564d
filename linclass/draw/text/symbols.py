"""Rewrite Typst mathematics: into the course's notation, with its symbols bold and in color."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from linclass.core.notation import GREEK, Notation, plain
from linclass.core.theme import MEANINGS
from linclass.errors import LinclassError, suggest

SYMBOLS = {
    "w": "weight", "b": "bias", "alpha": "multiplier", "xi": "slack",
    "C": "parameter", "epsilon": "margin", "gamma": "parameter",
}  # fmt: skip
"""The symbols that have one color throughout the course."""
VECTORS = {"w", "x", "u"}

_TOKEN = re.compile(
    r"""\s* (?: "(?:\\.|[^"\\])*" | `\w+` | \\u\{\w+\} | \\. | \#[\w.]+(?:\([^()]*\))? | @\w+\[
              | \]@ | [A-Za-z]+(?:\.[a-z]+)* | \d+(?:\.\d+)? | \S )""",
    re.VERBOSE,
)
_ACCENTS = ("bold", "hat", "tilde", "macron", "arrow")


@dataclass
class _Atom:
    """A letter, number, sign or bracket, with what it encloses and what is attached to it."""

    head: str
    space: str = ""
    inside: "list[_Atom] | None" = None  # of a bracket, or of a colored stretch
    close: str = ""
    call: "_Atom | None" = None  # the bracket in f(x)
    primes: str = ""
    scripts: "dict[str, _Atom]" = field(default_factory=dict)  # by "_" and "^"

    @property
    def letter(self) -> str:
        """The single letter that the head stands for, or ""."""
        letter = GREEK.get(self.head.removesuffix(".alt"), self.head)
        return letter if len(letter) == 1 and letter.isalpha() else ""

    @property
    def subscript(self) -> str:
        return self.scripts["_"].head if "_" in self.scripts else ""

    @property
    def is_coordinate(self) -> bool:
        return self.subscript.isdigit() and self.subscript != "0"

    @property
    def is_tuple(self) -> bool:
        inside = self.inside or []
        if self.head.startswith("@"):
            return any(each.is_tuple for each in inside)
        return self.head == "vec" or any(each.head == "," for each in inside)

    @property
    def is_vector(self) -> bool:
        if self.inside is not None:
            return not self.is_tuple and any(each.is_vector for each in self.inside)
        if self.head in _ACCENTS and self.call:
            return self.head == "bold" or self.call.is_vector
        return plain(self.letter) == "φ" or (self.head in VECTORS and not self.is_coordinate)

    @property
    def role(self) -> str:
        """The default notation's letter, seen through any color."""
        if self.head.startswith("@") and self.inside and len(self.inside) == 1:
            return self.inside[0].role
        return plain(self.letter)


_Pair = tuple[_Atom | None, _Atom | None]


def _parse(tokens: deque[str], close: str = "") -> list[_Atom]:
    atoms = []
    while tokens and tokens[0].strip() not in (close, close and "]@"):
        atom = _primary(tokens)
        while tokens and (mark := tokens[0].strip()) in ("'", "_", "^"):
            if mark == "'" and tokens[0] == mark and not atom.scripts:
                atom.primes += tokens.popleft()
            elif mark != "'" and mark not in atom.scripts and len(tokens) > 1:
                tokens.popleft()
                atom.scripts[mark] = _primary(tokens)
            else:
                break
        atoms.append(atom)
    return atoms


def _primary(tokens: deque[str]) -> _Atom:
    """Read one atom, without its scripts. A bracket may be closed in a later term."""
    token = tokens.popleft()
    atom = _Atom(token.strip(), " " * token[0].isspace())
    if atom.head == "(" or re.fullmatch(r"@\w+\[", atom.head):
        close = ")" if atom.head == "(" else "]@"
        atom.inside = _parse(tokens, close)
        if tokens and tokens[0].strip() == close:
            atom.close = tokens.popleft()
    elif atom.head[0].isalpha() and tokens and tokens[0] == "(":
        atom.call = _primary(tokens)
    return atom


@dataclass(frozen=True)
class _Writer:
    """Writes one term. Within a colored stretch, symbols take that color, and not their own."""

    notation: Notation
    term: int
    colored: bool = False

    def row(self, atoms: list[_Atom], before: _Atom | None, after: _Atom | None) -> str:
        """Write atoms. A product's other half may be the one `before` them, or the one `after`."""
        row = [before, *atoms, after]
        written = [self._atom(each, beside=(row[at], row[at + 2])) for at, each in enumerate(atoms)]
        for at in self._products(row):
            written[at] = "" if at else "zws^top"
            if not at:
                continue
            left = atoms[at - 1]
            if at + 1 < len(atoms) and self._swaps(left, atoms[at + 1]):
                left, written[at + 1] = atoms[at + 1], written[at - 1]
            written[at - 1] = self._atom(left, transposed=True)
        text = ""
        for atom, piece in zip(atoms, written, strict=True):
            merges = text[-1:].isalpha() and piece[:1].isalnum()
            text += (atom.space or " " * merges) + piece
        return text

    def _products(self, row: list[_Atom | None]) -> Iterator[int]:
        """Yield the place of each dot that becomes a transpose. Numbers and tuples keep theirs."""
        if self.notation.product == "dot":
            return
        for at, (left, dot, right) in enumerate(zip(row, row[1:], row[2:], strict=False)):
            if not (left and dot and right) or dot.head != "dot" or dot.call:
                continue
            vectors = left.is_vector or (left.head == ")" and right.is_vector)
            if vectors and not (right.is_tuple or right.head[0] in '"0123456789'):
                yield at

    def _swaps(self, left: _Atom, right: _Atom) -> bool:
        return self.notation.product == "reversed" and left.role == "w" and right.role in ("x", "φ")

    def _atom(self, atom: _Atom, transposed: bool = False, beside: _Pair = (None, None)) -> str:
        scripts = {mark: self._atom(each) for mark, each in atom.scripts.items()}
        if atom.letter:
            text, raised = self._symbol(atom, scripts)
        else:
            text, raised = self._other(atom, beside) + atom.primes, False
        if raised and "^" in scripts:
            text, raised = f"lr(({text}))", False
        text += "".join(mark + script for mark, script in scripts.items())
        if transposed:
            return f"lr(({text}))^top" if raised or "^" in scripts else f"{text}^top"
        return text

    def _other(self, atom: _Atom, beside: _Pair) -> str:
        if atom.inside is None:
            head = atom.head.strip("`") if len(atom.head) > 2 else atom.head
            return head + (self._atom(atom.call) if atom.call else "")
        if atom.head == "(":
            return f"({self.row(atom.inside, None, None)}{atom.close}"
        if not atom.close:
            raise LinclassError(f"{atom.head} is not closed.", "End it with ]@ in the same term.")
        inside = _Writer(self.notation, self.term, True).row(atom.inside, *beside)
        return self._ink(atom.head[1:-1], inside)

    def _symbol(self, atom: _Atom, scripts: dict[str, str]) -> tuple[str, bool]:
        """Write a letter, and tell whether its index went up. Scripts that it uses are removed."""
        new = self.notation.symbol(atom.letter)
        text = atom.head if new.letter == atom.letter else new.letter
        if atom.head in VECTORS and not atom.is_coordinate:
            text = f"bold({text})"
        below, above = [new.digit] if new.digit else [], ""
        if raised := self._raises(atom):
            above = f"^(({_unbracketed(scripts.pop('_'))}))"
        elif "_" in scripts and not atom.call and (below or atom.subscript.isdigit()):
            below.append(_unbracketed(scripts.pop("_")))
        if below or above:
            text += atom.primes + (f"_({', '.join(below)})" if below else "") + above
        if atom.head in SYMBOLS and not self.colored:
            text = self._ink(SYMBOLS[atom.head], text)
        text += self._atom(atom.call) if atom.call else ""
        return text + ("" if below or above else atom.primes), raised

    def _raises(self, atom: _Atom) -> bool:
        """An index is a letter, or a number in brackets. An italic 𝑥 is no point, but a number."""
        if (script := atom.scripts.get("_")) is None or atom.call or atom.head == "𝑥":
            return False
        inside = script.inside or [script]
        index = len(inside) == 1 and inside[0].head.isalnum()
        return index and self.notation.raises(atom.letter, script.head)

    def _ink(self, meaning: str, source: str) -> str:
        if meaning not in MEANINGS:
            raise LinclassError(f"There is no color '{meaning}'.", suggest(meaning, MEANINGS))
        return f"#ink({self.term}, {MEANINGS.index(meaning) + 1}, ${source}$);"


def _unbracketed(script: str) -> str:
    return script[1:-1] if script.startswith("(") and script.endswith(")") else script


def rewrite(terms: tuple[str, ...], notation: Notation) -> list[str]:
    """Return Typst for each term. Every glyph stays in the term in which it was written."""
    rows = [_parse(deque(_TOKEN.findall(term))) for term in terms]
    befores = [None, *(row[-1] if row else None for row in rows)]
    afters = [*(row[0] if row else None for row in rows[1:]), None]
    return [
        _Writer(notation, term).row(row, befores[term], afters[term])
        for term, row in enumerate(rows)
    ]
