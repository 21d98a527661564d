"""Exact numbers: the fraction behind a float, square roots, and linear equations."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Self

from linclass.errors import LinclassError

Vector = tuple[Fraction, ...]
Matrix = tuple[Vector, ...]
ZERO, ONE = Fraction(0), Fraction(1)
MOST_DIGITS = 10
LARGEST_TERM = 100_000
_LARGEST_FACTOR = 10_000


class NoExactForm(LinclassError):
    """The answer cannot be given in fractions."""


def rational(value: float, setting: str = "data") -> Fraction:
    """Return the short decimal or fraction that was read as this float.

    Two such numbers differ by at least one part in 10¹⁵, so no float stands for more than one.
    """
    value = float(value)
    decimal = Decimal(repr(value))
    if len("".join(map(str, decimal.as_tuple().digits)).strip("0")) <= MOST_DIGITS:
        return Fraction(decimal)
    fraction = Fraction(value).limit_denominator(LARGEST_TERM)
    if float(fraction) == value and abs(fraction.numerator) <= LARGEST_TERM:
        return fraction
    raise NoExactForm(
        f"{value!r} has too many digits for exact arithmetic.",
        f"Round it to {MOST_DIGITS} digits or fewer, or write it as a fraction such as 1/3.",
        setting,
    )


def rationals(values: Iterable[float], setting: str = "data") -> Vector:
    return tuple(rational(value, setting) for value in values)


def dot(a: Iterable[Fraction | int], b: Iterable[Fraction | int]) -> Fraction:
    return Fraction(sum(p * q for p, q in zip(a, b, strict=True) if p and q))


@dataclass(frozen=True)
class Root:
    """The number `factor`·√`radicand`."""

    factor: Fraction
    radicand: int

    @classmethod
    def of(cls, square: Fraction) -> Self:
        """Return a square root, with a whole denominator, and squares taken out of the radical."""
        outside, inside = 1, 1
        for whole in (square.numerator, square.denominator):
            for factor in range(2, min(math.isqrt(whole), _LARGEST_FACTOR) + 1):
                while whole % factor**2 == 0:
                    whole, outside = whole // factor**2, outside * factor
            if (root := math.isqrt(whole)) ** 2 == whole:
                whole, outside = 1, outside * root
            inside *= whole
        return cls(Fraction(outside, square.denominator), inside)

    def __float__(self) -> float:
        return float(self.factor) * math.sqrt(self.radicand)

    def __str__(self) -> str:
        if self.radicand == 1:
            return str(self.factor)
        top, bottom = self.factor.as_integer_ratio()
        return f"{top if top != 1 else ''}√{self.radicand}" + f"/{bottom}" * (bottom != 1)


def solve_equations(rows: Sequence[Sequence[Fraction]]) -> tuple[Vector | None, list[Vector]]:
    """Solve linear equations, each given as its coefficients and then its right side.

    Return one solution, or None if there is none, and a basis of the null space.
    """
    table, unknowns = [list(row) for row in rows], range(len(rows[0]) - 1)
    pivots: dict[int, int] = {}
    for k in unknowns:
        unused = (r for r, row in enumerate(table) if row[k] and r not in pivots.values())
        if (r := next(unused, None)) is None:
            continue
        pivots[k], pivot = r, [each / table[r][k] for each in table[r]]
        table = [
            [each - row[k] * p for each, p in zip(row, pivot, strict=True)] if row[k] else row
            for row in table
        ]
        table[r] = pivot
    null_space = [
        tuple(-table[pivots[k]][free] if k in pivots else Fraction(k == free) for k in unknowns)
        for free in unknowns
        if free not in pivots
    ]
    if any(row[-1] and not any(row[:-1]) for row in table):
        return None, null_space
    return tuple(table[pivots[k]][-1] if k in pivots else ZERO for k in unknowns), null_space
