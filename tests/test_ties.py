"""No result may depend on how a processor orders ties."""

import ast
from pathlib import Path

import numpy as np
import pytest

from linclass.learn.ties import ascending, descending, first_max, first_min

ROOT = Path(__file__).parent.parent


def unstable_sorts(source):
    """Return the lines that ask numpy for an order in which ties may fall either way."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            stable = {"kind='stable'", "stable=True"} & {ast.unparse(k) for k in node.keywords}
            if name == "argpartition" or (name == "argsort" and not stable):
                lines.append(node.lineno)
    return lines


def test_every_sort_is_stable():
    folders = ("linclass", "scenes", "tests", "benchmarks")
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    found = [f"{path}:{line}" for path in paths for line in unstable_sorts(path.read_bytes())]
    assert len(paths) > 100
    assert not found, 'Use kind="stable", or linclass.learn.ties.'


@pytest.mark.parametrize(
    "code", ["np.argsort(x)", "x.argsort()", "argsort(x, kind='quicksort')", "x.argpartition(3)"]
)
def test_an_unstable_sort_is_caught(code):
    assert unstable_sorts(code) == [1]


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_rounding_error_breaks_no_tie(scale):
    random = np.random.default_rng(0)
    exact = np.append(random.integers(-3, 4, 200), [np.inf, np.inf])
    noisy = (exact + 1e-13 * random.normal(size=202)) * scale
    assert ascending(noisy).tolist() == sorted(range(202), key=lambda i: exact[i])
    assert descending(noisy).tolist() == sorted(range(202), key=lambda i: -exact[i])
    assert (first_min(noisy), first_max(noisy[:200])) == (exact.argmin(), exact[:200].argmax())
