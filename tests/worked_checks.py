"""Read a line of a worked exercise as a marker would: from its written form alone."""

import json
import re
from fractions import Fraction
from pathlib import Path

import numpy as np

from linclass.learn import Dataset

HERE = Path(__file__).parent
OR = Dataset(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, 1]))
_TOKEN = re.compile(r'\d+(?:/\d+)?|"\w+"|[a-z]+(?:_\d+)?|<=|\S')
_SIGNS = {"dot": "*", "div": "/", "^": "**", "=": "=="}


class Tuple(tuple):
    """A vector. The product of two is their dot product."""

    def __add__(self, other):
        return Tuple(a + b for a, b in zip(self, other, strict=True))

    def __mul__(self, other):
        if isinstance(other, Tuple):
            return sum(a * b for a, b in zip(self, other, strict=True))
        return Tuple(other * each for each in self)

    __rmul__ = __mul__

    def __truediv__(self, other):
        return self * (1 / other)

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other


def value_of(terms, **symbols):
    """Evaluate Typst arithmetic in fractions. With = or < in it, say whether all of it is true."""
    text = re.sub(r"@\w+\[|\]@|\\|thin|quad", "", " ".join(terms))
    code, ended = [], False
    for token in _TOKEN.findall(text):
        starts = token not in _SIGNS and (token[0].isalnum() or token[0] in '("')
        code += ["*"] * (ended and starts)
        code.append(f"F({token!r})" if token[0].isdigit() else _SIGNS.get(token, token.strip('"')))
        ended = token == ")" or (starts and token not in ("(", "sqrt"))
    python = re.sub(r"(?<!F)(?<!sqrt )\( ", "group( ", " ".join(code))
    names = {"F": Fraction, "group": lambda *parts: Tuple(parts) if parts[1:] else parts[0]}
    return eval(python, names | symbols)


def check(working, expected, **symbols):
    """The line is true, and works out the value that it should."""
    assert value_of(working.terms, **symbols) is True, working
    first = re.split(r"[=<>]", " ".join(working.terms))[0]
    assert value_of([first], **symbols) == expected, working


def textbook(name):
    case = json.loads((HERE / "learn" / "cases" / f"{name}.json").read_text())
    return Dataset(np.array(case["X"]), np.array(case["y"]))


def sheet(name):
    return str(HERE / "inputs" / f"{name}.csv")


def random_table(seed, rows=None, features=None):
    """A few points on a coarse grid, so that ties are common. Most tables are separable."""
    random = np.random.default_rng(seed)
    n, d = rows or random.integers(3, 9), features or random.choice([2, 2, 3])
    X = random.integers(-2, 3, (n, d)) / random.choice([1, 1, 2, 3])
    side = X @ random.integers(1, 3, d) if seed % 3 else random.normal(size=n)
    y = np.where(side > np.median(side), 1, -1)
    y[0] *= -1 if len(set(y)) == 1 else 1
    return Dataset(X, y)
