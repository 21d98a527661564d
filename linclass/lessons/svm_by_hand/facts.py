"""An SVM exercise: its equations, their solution, the checks, and guesses that fail them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import ceil, floor, prod

import numpy as np

from linclass.errors import LinclassError
from linclass.learn import Dataset
from linclass.learn.exact_svm import ExactSVM
from linclass.learn.rationals import ONE, ZERO, Matrix, Root, Vector, dot, solve_equations
from linclass.lessons.shared.arithmetic import (
    ORDINALS,
    Working,
    added,
    check_lengths,
    combination,
    compared,
    factor,
    plain,
    products,
    source,
)
from linclass.lessons.svm_by_hand.equations import NAMES, System

EXERCISE = Dataset(
    np.array([[3, 0], [3, 4], [5, 0], [1, 2], [5, 2]]),
    np.array([-1, 1, 1, -1, 1]),
    source="exercise",
)
MOST_SPOKEN = 6
"""The checks of so many points are read aloud."""
_MOST_MONOMIALS, _HIGHEST_DEGREE, _LARGEST_GRAM = 10, 4, 7


def listed(rows: Sequence[int]) -> dict[str, object]:
    """Return the values with which a line names two or more points."""
    return {"some": ", ".join(str(i + 1) for i in rows[:-1]), "last": rows[-1] + 1}


def multiplier(row: int) -> str:
    return f"alpha_{row + 1}"


def dual_rows(svm: ExactSVM, free: Sequence[int], bound: Sequence[int]) -> Matrix:
    """Return f(x) = y for each free point, and Σαy = 0, as equations in their α and in b."""
    X, y, price = svm.X, svm.y, svm.C or ZERO
    known = [price * y[j] for j in bound]

    def on_margin(i: int) -> Vector:
        rest = dot(known, (svm.kernel(X[j], X[i]) for j in bound))
        return (*(y[j] * svm.kernel(X[j], X[i]) for j in free), ONE, y[i] - rest)

    return (*map(on_margin, free), (*(Fraction(y[j]) for j in free), ZERO, -sum(known, ZERO)))


def score_of(svm: ExactSVM, x: Vector) -> list[str]:
    """Write out the score of a point: from w or, with a kernel, from the support vectors."""
    if svm.w is not None:
        return products(svm.w, x, svm.b, "weight")
    values = tuple(svm.kernel(svm.X[i], x) for i in svm.support)
    return products(tuple(svm.beta[i] for i in svm.support), values, svm.b, "multiplier")


def margin_of(svm: ExactSVM, row: int) -> Working:
    """Write out a point's label times its score, and compare it with 1."""
    first, *middle, last = score_of(svm, svm.X[row])
    margin = svm.functional_margins[row]
    test = [f"{compared(margin, 1)} 1"] * (margin != 1)
    label = "-" * (svm.y[row] < 0)
    terms = (f"- \\( {first}", *middle, f"{last} \\)") if label else (first, *middle, last)
    return Working("y f(x) =", (*terms, f"= {margin}", *test))


def _root(root: Root) -> str:
    top, bottom = root.factor.as_integer_ratio()
    if root.radicand == 1:
        return str(root.factor)
    upper = f"{top if top != 1 else ''} sqrt({root.radicand})".strip()
    return upper if bottom == 1 else f"({upper}) / {bottom}"


@dataclass(frozen=True)
class Guess:
    """What follows if just the `chosen` rows are support vectors: an `svm` that is not optimal."""

    chosen: tuple[int, ...]
    svm: ExactSVM

    @property
    def intruders(self) -> list[int]:
        """The rows with α = 0 that break their constraint."""
        margins = self.svm.functional_margins
        return [i for i, each in enumerate(margins) if each < 1 and i not in self.chosen]

    @property
    def negative(self) -> list[int]:
        return [i for i, alpha in enumerate(self.svm.alpha) if alpha < 0]

    @property
    def excessive(self) -> list[int]:
        return [i for i, alpha in enumerate(self.svm.alpha) if self.svm.C and alpha > self.svm.C]

    @property
    def failing(self) -> list[int]:
        """The rows that fail. The first is the one to point out."""
        beyond = [i for i in self.svm.bound if self.svm.functional_margins[i] > 1]
        return [*self.intruders, *self.negative, *self.excessive, *beyond]

    @property
    def evidence(self) -> Working:
        if (row := self.failing[0]) in self.intruders:
            return margin_of(self.svm, row)
        test = "< 0" if self.negative else f"> {self.svm.C}"
        return Working(f"{multiplier(row)} =", (str(self.svm.alpha[row]), test))


@dataclass(frozen=True)
class Facts:
    svm: ExactSVM

    def __post_init__(self) -> None:
        otherwise = "soft-margin" if self.linear else "kernel-svm"
        if len(self.free) >= len(NAMES):
            raise LinclassError(
                f"This exercise needs {len(self.free) + 1} equations, too many to solve by hand.",
                f"The lecture for such data is {otherwise}.",
                "data",
            )
        check_lengths([*_numbers(self.svm), *sum(self.svm.X + self.system.rows, ())], otherwise)

    @property
    def linear(self) -> bool:
        return self.svm.w is not None

    @property
    def free(self) -> list[int]:
        """The support vectors with α < C, which lie on the margin."""
        return [i for i in self.svm.support if i not in self.svm.bound]

    @property
    def pinned(self) -> bool:
        """Whether the points on the margin give enough equations for w and b by themselves."""
        return self.linear and len(self.free) == len(self.svm.X[0]) + 1

    @property
    def spare(self) -> list[int]:
        """The rows on the margin with α = 0."""
        return [i for i in self.svm.on_margin if not self.svm.alpha[i]]

    @cached_property
    def system(self) -> System:
        """The equations of the points on the margin: in w and b if `pinned`, or in α and b."""
        svm = self.svm
        if not self.pinned:
            unknowns = (*map(multiplier, self.free), "b")
            return System(unknowns, dual_rows(svm, self.free, svm.bound))
        unknowns = (*(f"w_{k + 1}" for k in range(len(svm.X[0]))), "b")
        return System(unknowns, tuple((*svm.X[i], ONE, Fraction(svm.y[i])) for i in self.free))

    @cached_property
    def alpha_system(self) -> System:
        """Σαyx = w, a feature at a time, and Σαy = 0. Those α that equal C are on the right."""
        svm, rows = self.svm, []
        columns = zip(*((*x, ONE) for x in svm.X), strict=True)
        for column, total in zip(columns, (*(svm.w or ()), ZERO), strict=True):
            known = sum(svm.beta[i] * column[i] for i in svm.bound)
            rows.append((*(svm.y[i] * column[i] for i in self.free), total - known))
        return System(tuple(map(multiplier, self.free)), tuple(rows))

    @property
    def gram(self) -> Matrix | None:
        """The kernel's value for each pair of support vectors, if there is room to show them."""
        points = [self.svm.X[i] for i in self.svm.support]
        matrix = tuple(tuple(self.svm.kernel(a, b) for b in points) for a in points)
        width = sum(max(len(str(each)) for each in row) + 2 for row in matrix)
        return matrix if len(points) <= _LARGEST_GRAM and width <= 44 else None

    def kernel_of(self, product: str) -> str:
        """Write the kernel as a function of a dot product."""
        kernel = self.svm.kernel
        if self.linear:
            return product
        scaled = product if kernel.gamma == 1 else f"{kernel.gamma} ({product})"
        shift = combination((ONE, kernel.coef0), ("x", ""))[1]
        return f"({scaled} {shift})^{kernel.degree}"

    @property
    def gram_entry(self) -> Working:
        """The kernel of the first two support vectors."""
        a, b = (self.svm.X[i] for i in self.svm.support[:2])
        inner = self.kernel_of(f"{source(a)} dot {source(b)}")
        return Working("", (inner, f"= {self.svm.kernel(a, b)}"))

    @property
    def expansion(self) -> Working | None:
        """w as a sum over the support vectors or, with a kernel, f as a short polynomial."""
        svm = self.svm
        if svm.w is not None:
            points = [source(svm.X[i]) for i in svm.support]
            terms = combination([svm.beta[i] for i in svm.support], points)
            return Working("w =", (*terms, f"= {source(svm.w, 'weight')}"))
        if svm.kernel.degree > _HIGHEST_DEGREE or len(found := _polynomial(svm)) > _MOST_MONOMIALS:
            return None
        names = [
            " ".join(
                f"x_{k + 1}" + f"^{power}" * (power > 1) for k, power in enumerate(each) if power
            )
            for each in found
        ]
        return Working("f(x) =", tuple(combination(list(found.values()), names)) or ("0",))

    @property
    def bias_range(self) -> Working:
        low, high = self.svm.b_interval
        return Working("", (str(low), "<= b", f"<= {high}"))

    @property
    def norm_from_alphas(self) -> bool:
        """Whether to find ‖w‖² as Σα: w is not at hand, and every support vector scores ±1."""
        return not (self.linear or self.svm.bound)

    @property
    def margin(self) -> Working | None:
        """1/‖w‖ with its root, unless w = 0 or the root is too long to read."""
        svm = self.svm
        if svm.margin is None or len(str(svm.margin)) > 20:
            return None
        squares = " + ".join(
            f"({each})^2" if each < 0 or each % 1 else f"{each}^2" for each in svm.w or ()
        )
        alphas = " + ".join(str(svm.alpha[i]) for i in svm.support)
        inside = squares or (alphas if self.norm_from_alphas else str(svm.norm_squared))
        return Working("1 / norm(w) =", (f"1 / sqrt({inside})", f"= @margin[{_root(svm.margin)}]@"))

    @property
    def spoken_margin(self) -> str:
        """The margin for the voice, which reads no fraction bar after a root."""
        text = str(self.svm.margin)
        return text.replace("/", " over ") if "√" in text else text

    def spoken_check(self, row: int) -> dict[str, object]:
        """Return the values with which a line reads a point's label times its score."""
        margins = self.svm.functional_margins
        margin, same = margins[row], row > 0 and margins[row] == margins[row - 1]
        kind = {"tight": margin == 1, "short": margin < 1, "same": same}
        return kind | {"place": ORDINALS[row], "margin": plain(margin)}

    @property
    def balance(self) -> Working:
        terms = added(factor(self.svm.beta[i]) for i in self.svm.support)
        return Working("sum alpha_i y_i =", (*terms, "= 0"))

    @property
    def other_alpha(self) -> Working:
        """A second optimal α, for each point that it uses."""
        pairs = enumerate(self.svm.other_alpha or ())
        return Working("", tuple(f"quad {multiplier(i)} = {alpha}" for i, alpha in pairs if alpha))

    @property
    def slack(self) -> tuple[int, Working] | None:
        """The row with the most slack, and the sum that gives it."""
        svm = self.svm
        row = svm.slack.index(most := max(svm.slack))
        terms = f"1 - {factor(svm.functional_margins[row])}", f"= {most}"
        return (row, Working(f"xi_{row + 1} = 1 - y f(x) =", terms)) if most else None

    def _guess(self, free: Sequence[int], bound: Sequence[int]) -> Guess | None:
        solution, null_space = solve_equations(dual_rows(self.svm, free, bound))
        if solution is None or null_space:
            return None
        values = dict(zip(free, solution, strict=False)) | dict.fromkeys(bound, self.svm.C or ZERO)
        alpha = tuple(values.get(i, ZERO) for i in range(len(self.svm.y)))
        svm = replace(self.svm, alpha=alpha, b_interval=solution[-1:] * 2, other_alpha=None)
        short = all(len(str(each)) < 10 for each in _numbers(svm))
        return Guess(tuple(sorted(values)), svm) if short else None

    def _guesses(self) -> Iterator[Guess | None]:
        """Yield guesses from the most tempting: close pairs, then near misses of the answer."""
        svm, rows = self.svm, range(len(self.svm.y))
        pairs = [(i, j) for i, j in product(rows, rows) if svm.y[i] > svm.y[j]]
        for pair in sorted(pairs, key=lambda pair: _distance(*(svm.X[i] for i in pair))):
            yield self._guess(pair, ())
        others = [i for i in rows if i not in svm.support]
        for new in sorted(others, key=svm.functional_margins.__getitem__):
            yield self._guess([*self.free, new], svm.bound)
            for old in self.free:
                yield self._guess([i for i in (*self.free, new) if i != old], svm.bound)

    @cached_property
    def wrong_guesses(self) -> list[Guess]:
        """One that breaks a constraint, and one that fails only by its multipliers.

        An exercise with a kernel or with many equations has time for just one.
        """
        kinds: dict[bool, Guess] = {}
        for guess in self._guesses():
            if not guess or guess.chosen == self.svm.support:
                continue
            if guess.intruders or guess.negative or guess.excessive:
                kinds.setdefault(not guess.intruders, guess)
        short = self.linear and len(self.free) + bool(self.svm.bound) <= 4
        return [kinds[kind] for kind in sorted(kinds)][: 1 + short]

    @cached_property
    def newcomer(self) -> Vector:
        """A round point among the data, clear of them all and, if it can be, off the boundary."""
        svm, columns = self.svm, list(zip(*self.svm.X, strict=True))
        reach = max(max(each) - min(each) for each in columns) or ONE
        step = Fraction(10) ** floor(np.log10(float(reach / 2)))
        step *= max(each for each in (1, 2, 5) if each * step <= reach / 2)
        step /= 1 if reach / step > 3 else 2
        ticks = [range(ceil(min(c) / step), floor(max(c) / step) + 1) for c in columns]
        grid = [
            [step * k for k in each] or [column[0]]
            for each, column in zip(ticks, columns, strict=True)
        ]

        def merit(point: Vector) -> tuple[bool, bool, Fraction]:
            room, score = min(_distance(point, x) for x in svm.X), svm.decide(point)
            return room * 40 >= reach**2, score != 0, -abs(abs(score) - Fraction(1, 2))

        return max(product(*grid), key=merit)

    @property
    def verdict(self) -> Working:
        """The score of the new point."""
        score = self.svm.decide(self.newcomer)
        test = [f"{compared(score, 0)} 0"] * bool(score)
        return Working("f(x) =", (*score_of(self.svm, self.newcomer), f"= {score}", *test))


def _numbers(svm: ExactSVM) -> list[Fraction]:
    return [*svm.alpha, *svm.decision, *(svm.w or ()), svm.b]


def _distance(a: Vector, b: Vector) -> Fraction:
    """The squared distance."""
    return dot(a, a) - 2 * dot(a, b) + dot(b, b)


def _polynomial(svm: ExactSVM) -> dict[tuple[int, ...], Fraction]:
    """Return the coefficient of each product of powers in f, from the highest."""
    kernel, d = svm.kernel, len(svm.X[0])
    total = defaultdict(Fraction, {(0,) * d: svm.b})
    for i in svm.support:
        factors = [*(kernel.gamma * each for each in svm.X[i]), kernel.coef0]
        for picks in product(range(d + 1), repeat=kernel.degree):
            total[tuple(map(picks.count, range(d)))] += svm.beta[i] * prod(
                factors[k] for k in picks
            )
    order = sorted(total, key=lambda powers: (sum(powers), powers), reverse=True)
    return {powers: total[powers] for powers in order if total[powers]}
