"""Exact numbers and short sums as Typst mathematics, in the default notation."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from linclass.figures.wording import listed
from linclass.learn.rationals import Root, dot


def written(value: Any) -> str:
    """Write a whole number, fraction, decimal or root, or a vector or matrix of those."""
    if isinstance(value, Root):
        if value.radicand == 1:
            return str(value.factor)
        top, bottom = value.factor.as_integer_ratio()
        root = {1: "", -1: "-"}.get(top, f"{top} ") + f"sqrt({value.radicand})"
        return root if bottom == 1 else f"({root})/{bottom}"
    if isinstance(value, tuple) and isinstance(value[0], tuple):
        return f"mat({'; '.join(', '.join(map(written, row)) for row in value)})"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    return str(value)


def formula(value: Any) -> str:
    return f"${written(value)}$"


def signed(value: Any) -> str:
    return f"+{value}" if value > 0 else str(value)


def factor(value: Any) -> str:
    """Write a number that is to be multiplied or subtracted."""
    return f"({value})" if not isinstance(value, tuple) and value < 0 else written(value)


def added(values: Iterable[Any]) -> str:
    return " + ".join(map(written, values)).replace("+ -", "- ")


def products(a: Iterable[Any], b: Iterable[Any]) -> str:
    return " + ".join(f"{factor(p)} times {factor(q)}" for p, q in zip(a, b, strict=True))


def squares(values: Iterable[Any]) -> str:
    return " + ".join(f"{each}^2" if str(each).isdigit() else f"({each})^2" for each in values)


def worked_score(w: Sequence[Any], b: Any, x: Sequence[Any]) -> str:
    """Write w·x + b with its numbers, and its value."""
    return f"{added([products(w, x), b] if b else [products(w, x)])} = {dot(w, x) + b}"


def weights(line: tuple[Any, Any]) -> str:
    return f"$w = {written(line[0])}$ and $b = {line[1]}$"


def percent(share: Fraction) -> str:
    """Write a share as a percentage, to one decimal if it needs any."""
    return f"{float(round(100 * share, 1)):g}%"


def each_of(values: Iterable[Any]) -> str:
    return listed(map(formula, values))


def point(row: int) -> str:
    return f"point {row + 1}"


def points(rows: Iterable[int]) -> str:
    numbers = [str(row + 1) for row in sorted(rows)]
    return f"point{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else "no point"
