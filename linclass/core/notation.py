"""The symbols of a course: those of a textbook, or a file that changes some of them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from linclass.core.tomlfile import read_toml
from linclass.errors import LinclassError, concerning, refuse, suggest

FORMAT = 1

ROLES = {
    "weights": "w", "bias": "b", "point": "x", "label": "y", "index": "i", "second_index": "j",
    "count": "n", "dimension": "d", "multiplier": "α", "slack": "ξ", "kernel": "K",
    "feature_map": "φ", "score": "f", "C": "C", "gamma": "γ", "epsilon": "ε",
    "learning_rate": "η", "updates": "t", "lagrangian": "L", "radius": "R", "separator": "u",
}  # fmt: skip
"""What each symbol stands for, and the letter with which lectures are written."""

_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
sigma tau upsilon phi chi psi omega"""
GREEK = dict(zip(_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
GREEK |= {name.title(): letter.upper() for name, letter in GREEK.items()}
GREEK_NAMES = {letter: name for name, letter in GREEK.items()}

LOWERED = dict(zip("0123456789aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
RAISED = dict(zip(LOWERED, "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵉʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛˣ", strict=True))

_STYLES = {"product": ("dot", "transpose", "reversed"), "index_style": ("subscript", "superscript")}
_INDICES = ("index", "second_index")


class Symbol(NamedTuple):
    """A Latin or Greek letter, and the digit that it may have as a subscript."""

    letter: str
    digit: str = ""


@dataclass(frozen=True)
class Notation:
    """A symbol for each role. `product` is "dot" (w·x), "transpose" (wᵀx) or "reversed" (xᵀw)."""

    symbols: Mapping[str, Symbol]
    product: str = "dot"
    index_style: str = "subscript"
    files: tuple[Path, ...] = ()

    @cached_property
    def changes(self) -> dict[str, Symbol]:
        """The symbols that differ from the default's, by the letter that they replace."""
        pairs = ((ROLES[role], symbol) for role, symbol in self.symbols.items())
        return {letter: symbol for letter, symbol in pairs if symbol != Symbol(letter)}

    @property
    def style(self) -> tuple[object, ...]:
        """All that it changes, wherever it was read from."""
        return self.changes, self.product, self.index_style

    def spelled(self, role: str) -> str:
        """Return a role's symbol as a notation file may spell it in ASCII, such as "beta_0"."""
        letter, digit = self.symbols[role]
        return GREEK_NAMES.get(letter, letter) + (digit and f"_{digit}")

    def symbol(self, letter: str) -> Symbol:
        """Return what stands for a letter. A styled one, such as 𝑦 or 𝒘, keeps its style."""
        if (new := self.changes.get(plain(letter))) is None:
            return Symbol(letter)
        style = re.match(r"MATHEMATICAL .*?(?= SMALL| CAPITAL)", unicodedata.name(letter))
        name = re.sub(r"^(LATIN|GREEK)| LETTER", "", unicodedata.name(new.letter))
        try:
            return new._replace(letter=unicodedata.lookup(style[0] + name)) if style else new
        except KeyError:  # Unicode lacks a few styled letters
            return new

    def raises(self, letter: str, subscript: str) -> bool:
        """Tell whether a subscript goes up in brackets, as in x⁽ⁱ⁾, or β⁽⁰⁾ beside a bias β₀.

        A digit on x names a coordinate, and stays down.
        """
        letter = plain(letter)
        starting = Symbol(self.symbol(letter).letter, "0")
        if letter in ("w", "b") and subscript == "0":
            return bool(self.symbol(letter).digit) or starting in self.symbols.values()
        counts = letter == "y" or (letter == "x" and not subscript.isdigit())
        return counts and self.index_style == "superscript"


def plain(letter: str) -> str:
    """Return a letter without its style, or a subscript as the letter that it is."""
    return unicodedata.normalize("NFKC", letter)


def _symbol(written: Any) -> Symbol | None:
    """Read "t", "θ", "theta", "beta_0" or "β₀". Nothing else passes, so none is ever markup."""
    found = re.fullmatch(r"([^\W\d_]+)(?:_?([0-9]))?", plain(str(written)).strip())
    if not (found and isinstance(written, str)):
        return None
    letter = GREEK.get(found[1], found[1])
    known = re.fullmatch("[A-Za-z]", letter) or letter in GREEK.values()
    return Symbol(letter, found[2] or "") if known else None


def _changed(base: Notation, table: Mapping[str, Any]) -> Notation:
    symbols = {role: _symbol(table.get(role)) or old for role, old in base.symbols.items()}
    return replace(base, symbols=symbols, **{key: table[key] for key in _STYLES if key in table})


DEFAULT = Notation({role: Symbol(letter) for role, letter in ROLES.items()})
_TEXTBOOKS = {
    "default": {},
    "bishop": {
        "label": "t", "index": "n", "second_index": "m", "count": "N", "multiplier": "a",
        "kernel": "k", "updates": "tau", "product": "transpose",
    },
    "cs229": {"index_style": "superscript", "product": "transpose"},
    "esl": {
        "weights": "beta", "bias": "beta_0", "feature_map": "h", "count": "N",
        "product": "reversed",
    },
}  # fmt: skip
BUILT_IN = {name: _changed(DEFAULT, table) for name, table in _TEXTBOOKS.items()}


@concerning("notation")
def load_notation(name: str | Path) -> Notation:
    """Return a built-in notation, or read and check a notation file."""
    path = Path(name).expanduser()
    if name in BUILT_IN or (str(name).lower() in BUILT_IN and not path.is_file()):
        return BUILT_IN[str(name).lower()]
    if not path.exists():
        remedy = f"Give {', '.join(BUILT_IN)} or a notation file."
        raise LinclassError(f"There is no notation '{name}'.", remedy, "notation")
    table = read_toml(path, FORMAT)
    refuse(f"{path}: {fault}" for key, value in table.items() for fault in _faults(key, value))
    notation = _changed(BUILT_IN[table.get("base", "default")], table)
    refuse(f"{path}: {clash}" for clash in _clashes(notation))
    return replace(notation, files=(path,))


def _faults(key: str, value: Any) -> Iterator[str]:
    choices = {"base": tuple(BUILT_IN), **_STYLES}
    if key in choices:
        if value not in choices[key]:
            yield f"'{key}' must be one of {', '.join(choices[key])}, not {value!r}."
    elif key not in ROLES:
        role = next((role for role, letter in ROLES.items() if letter == GREEK.get(key, key)), key)
        yield f"unknown key '{key}'. {suggest(role, [*choices, *ROLES])}"
    elif (symbol := _symbol(value)) is None:
        yield f"""'{key}' must be one letter, such as "t", "θ", "theta" or "w_0", not {value!r}."""
    elif key in _INDICES and (symbol.digit or symbol.letter not in LOWERED):
        letters = ", ".join(filter(str.isalpha, LOWERED))
        yield f"'{key}' must be a letter that captions can show as a subscript: {letters}."


def _clashes(notation: Notation) -> Iterator[str]:
    owners: dict[Symbol, str] = {}
    for role, symbol in notation.symbols.items():
        if (owner := owners.setdefault(symbol, role)) != role:
            written = symbol.letter + LOWERED.get(symbol.digit, "")
            yield f"'{owner}' and '{role}' are both {written}. Give one of them another letter."
    weights, point = notation.symbols["weights"], notation.symbols["point"]
    for symbol, role in owners.items():
        if symbol.digit not in ("", "0") and Symbol(symbol.letter) in (weights, point):
            yield f"'{role}' would read as a coordinate of {symbol.letter}. Give it another letter."
