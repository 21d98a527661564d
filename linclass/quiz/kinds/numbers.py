"""Small numbers, drawn at random, and the problems whose exact solutions are easy by hand."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from linclass.learn.exact_svm import ExactSVM, exact_svm
from linclass.learn.rationals import dot
from linclass.quiz.question import need

Point = tuple[Any, ...]
Rule = tuple[Point, Any]
HALF = Fraction(1, 2)
_WHOLE_NORMS: list[Point] = [(3, 4), (6, 8), (1, 2, 2), (2, 3, 6), (2, 4, 4)]


def some_points(random: Random, count: int, d: int = 2, reach: int = 3) -> list[Point]:
    """Return distinct points with whole coordinates, which vary in each."""
    X = random.sample(list(product(range(-reach, reach + 1), repeat=d)), count)
    need(all(len(set(column)) > 1 for column in zip(*X, strict=True)))
    return X


def some_labels(random: Random, count: int) -> list[int]:
    return random.sample([1, -1] * count, count - 2) + random.sample([1, -1], 2)


def nonzero(random: Random, reach: int = 3) -> int:
    return random.choice((-1, 1)) * random.randint(1, reach)


def some_rule(random: Random) -> Rule:
    return (nonzero(random, 2), nonzero(random, 2)), nonzero(random, 2)


def with_whole_norm(random: Random, d: int) -> tuple[Point, int]:
    """Return a vector of two or three entries, and its length, which is a whole number."""
    entries = random.choice([each for each in _WHOLE_NORMS if len(each) == d])
    w = tuple(each * random.choice((-1, 1)) for each in random.sample(entries, d))
    return w, math.isqrt(int(dot(w, w)))


def new_point(random: Random, X: Sequence[Point]) -> Point:
    """Return a point that is none of these, but is within their plot."""
    x = tuple(random.randint(int(min(c)), int(max(c))) for c in zip(*X, strict=True))
    need(x not in X)
    return x


def scores(rule: Rule, X: Iterable[Point]) -> list[Fraction]:
    return [dot(rule[0], x) + rule[1] for x in X]


def margins(rule: Rule, X: Iterable[Point], y: Iterable[int]) -> list[Fraction]:
    return [label * score for label, score in zip(y, scores(rule, X), strict=True)]


def sides(rule: Rule, X: Iterable[Point], flipped: int = 0) -> list[int]:
    """Return the labels that a rule gives points that are off its line, with the first flipped."""
    found = scores(rule, X)
    y = [(1 if score > 0 else -1) * (-1 if i < flipped else 1) for i, score in enumerate(found)]
    need(all(found) and min(found) < 0 < max(found) and len(set(y)) == 2)
    return y


def labelled(random: Random, rule: Rule, count: int, wrong: int = 0) -> tuple[list, list[int]]:
    """Return points and their labels, of which a rule gets so many wrong."""
    X = some_points(random, count, len(rule[0]))
    pairs = random.sample(list(zip(X, sides(rule, X, wrong), strict=True)), count)
    return [x for x, _ in pairs], [y for _, y in pairs]


def scaled(size: Any, v: Iterable[Any]) -> Point:
    return tuple(size * each for each in v)


def moved(v: Iterable[Any], size: Any, way: Iterable[Any]) -> Point:
    return tuple(each + size * step for each, step in zip(v, way, strict=True))


def combined(sizes: Sequence[Any], X: Iterable[Point]) -> Point:
    return tuple(dot(sizes, column) for column in zip(*X, strict=True))


def easy(values: Iterable[Fraction]) -> bool:
    return all(each.denominator in (1, 2, 3, 4, 5, 8, 9) and abs(each) <= 9 for each in values)


def easy_svm(random: Random, count: int = 5, soft: bool = False) -> tuple[ExactSVM, Rule]:
    """Return a linear SVM with one solution, in small fractions, and its w and b.

    Every point on the margin has 0 < α < C, so no reading of "support vector" differs.
    """
    X, y = labelled(random, some_rule(random), count, wrong=int(soft))
    svm = exact_svm(X, y, C=random.choice((0.5, 1, 2)) if soft else math.inf)
    assert svm.w is not None
    free = {*svm.support} - {*svm.bound}
    need(any(svm.w) and svm.alpha_unique and svm.b_unique and free == {*svm.on_margin})
    need(easy([*svm.w, svm.b, *svm.alpha]) and len(svm.support) < count)
    return svm, (svm.w, svm.b)
