"""Lines of arithmetic in fractions, as data: what a worked exercise writes down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from linclass.errors import LinclassError
from linclass.learn.rationals import Root, Vector

LONGEST_NUMBER = 11
"""The most characters in a number that is still worked by hand, without its sign."""
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth",
)  # fmt: skip
"""How the voice names a point or an equation. By ear, "point 2" is a decimal."""


@dataclass(frozen=True)
class Working:
    """A true statement. Its `terms` are Typst, and `name` says in symbols what they work out."""

    name: str
    terms: tuple[str, ...]


def plain(value: Fraction | Root | int | Vector) -> str:
    """Write a number or a vector for a table, a caption or the voice."""
    if isinstance(value, tuple):
        return f"({', '.join(map(plain, value))})"
    return str(value).replace("-", "−")


def signed(label: int) -> str:
    return "+1" if label > 0 else "−1"


def source(value: Fraction | int | Vector, color: str = "") -> str:
    """Write a number or a vector in Typst."""
    return _colored(plain(value).replace("−", "-"), color)


def factor(value: Fraction | int, color: str = "") -> str:
    """Write a number that follows an operator: in brackets if it is negative."""
    return _colored(f"({value})" if value < 0 else str(value), color)


def _colored(text: str, color: str) -> str:
    return f"@{color}[{text}]@" if color else text


def added(terms: Iterable[str]) -> list[str]:
    return [f"+ {term}" if place else term for place, term in enumerate(terms)]


def products(weights: Vector, values: Vector, b: Fraction | None, color: str) -> list[str]:
    """Write out a dot product and any bias, a term at a time."""
    pairs = zip(weights, values, strict=True)
    terms = [f"{factor(weight, color)} dot {factor(value)}" for weight, value in pairs]
    return added(terms if b is None else [*terms, factor(b, "bias")])


def combination(coefficients: Sequence[Fraction], symbols: Sequence[str]) -> list[str]:
    """Write a term for each symbol, as in 2a − b. It is empty if the coefficient is 0."""
    terms: list[str] = []
    for value, symbol in zip(coefficients, symbols, strict=True):
        sign = "-" if value < 0 else "+" if any(terms) else ""
        size = "" if abs(value) == 1 and symbol else abs(value)
        terms.append(" ".join(f"{sign} {size} {symbol}".split()) if value else "")
    return terms


def compared(value: Fraction, bound: Fraction | int) -> str:
    return "<" if value < bound else ">" if value > bound else "="


def check_lengths(numbers: Iterable[Fraction], lecture: str) -> None:
    """Refuse an exercise whose numbers nobody would work by hand."""
    longest = max(numbers, key=lambda number: len(str(abs(number))))
    if len(str(abs(longest))) > LONGEST_NUMBER:
        raise LinclassError(
            f"The numbers get too long to work by hand: one is {str(longest)[:40]}.",
            f"Use rounder numbers, the lecture {lecture}, or 'linclass fit --fractions'.",
            "data",
        )
