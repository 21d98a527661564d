import json
import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from learn.exact import Case, Oracle

from linclass.cli.fit import command
from linclass.learn import Kernel, NotSeparable, fit, fit_perceptron, from_json, to_json
from linclass.learn.exact_perceptron import exact_perceptron
from linclass.learn.exact_svm import exact_svm
from linclass.learn.rationals import NoExactForm, Root, rational

HERE = Path(__file__).parent
INPUTS = HERE.parent / "inputs"
CASES = {path.stem: json.loads(path.read_text()) for path in sorted(HERE.glob("cases/*.json"))}
KNOWN = [
    name
    for name, case in CASES.items()
    if case["expected"].get("exact") and "epsilon" not in case["params"]
]


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_typed_number_comes_back_as_it_was_typed():
    random = np.random.default_rng(0)
    for top, bottom in random.integers(1, 100_001, (2000, 2)).tolist():
        assert rational(-top / bottom) == Fraction(-top, bottom)
        decimal = f"{top * bottom - 1}e{top % 40 - 25}"
        assert rational(float(decimal)) == Fraction(decimal)
    assert rational(0.333) == Fraction(333, 1000)
    for value in (0.1 + 0.2, math.sqrt(2), 0.333333333333333):
        with pytest.raises(NoExactForm, match="too many digits"):
            rational(value)


@pytest.mark.parametrize(
    ("square", "root"), [("9/8", "3√2/4"), ("1/2", "√2/2"), ("4/9", "2/3"), ("12", "2√3"), (0, "0")]
)
def test_roots_stay_roots(square, root):
    assert str(Root.of(Fraction(square))) == root


@pytest.mark.parametrize("name", KNOWN)
def test_known_answers(name):
    case, params = CASES[name], dict(CASES[name]["params"])
    C, kernel = params.pop("C") or math.inf, Kernel(params.pop("kernel"), **params)
    found, expected = to_json(exact_svm(case["X"], case["y"], C=C, kernel=kernel)), case["expected"]
    for key, value in expected["exact"].items():
        assert value is None or found[key.removesuffix("_objective")] == value
    assert all(found[key] == expected[key] for key in ("alpha_unique", "b_unique"))


@pytest.mark.parametrize("seed", range(150))
def test_the_svm_is_that_of_an_oracle_that_tries_every_active_set(seed):
    random = np.random.default_rng(seed)
    n, C = random.integers(2, 6), random.choice([0.1, 0.25, 1, 10, math.inf, math.inf])
    X = random.integers(-1, 2, (n, random.integers(1, 4))) / random.choice([1, 2, 10])
    y = random.permutation([-1, 1, *random.choice([-1, 1], n - 2)])
    kernel = Kernel("poly", 0.5, 2, seed % 2) if seed % 3 == 0 else Kernel()
    if not (optima := Oracle(Case(X, y, C, kernel)).optima()):
        with pytest.raises(NotSeparable):
            exact_svm(X, y, C=C, kernel=kernel)
        return
    svm = exact_svm(X, y, C=C, kernel=kernel)
    assert optima[svm.beta] == svm.b_interval and svm.primal == svm.dual
    assert svm.alpha_unique == (len(optima) == 1) and svm.other_alpha != svm.alpha
    assert not replace(svm, alpha=tuple(each / 2 for each in svm.alpha)).optimal
    assert from_json(json.dumps(to_json(svm))) == svm


@pytest.mark.parametrize("seed", range(30))
def test_the_perceptron_makes_the_updates_of_the_one_in_floats(seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(-3, 4, (5, 2)) / random.choice([1, 3, 10]), [1, -1, 1, -1, 1]
    options = {"w0": [1, -0.1], "learning_rate": "1/3", "bias": seed % 3 > 0, "max_epochs": 40}
    options |= {"shuffle": seed % 4 == 0, "seed": seed}
    exact, rounded = exact_perceptron(X, y, **options), fit_perceptron(X, y, **options)
    assert [t for t, visit in enumerate(exact.trace) if visit.update] == rounded.visits.tolist()
    assert [*map(float, exact.w), float(exact.b)] == rounded.states[-1].tolist()
    assert (exact.cycle, exact.ending) == (rounded.cycle, rounded.ending)
    assert from_json(json.dumps(to_json(exact))) == exact


def test_the_command_and_python_give_fractions(tmp_path):
    arguments = "svm", "--data", INPUTS / "third.csv", "-C", "inf", "--fractions"
    found = json.loads(run(*arguments, "--json"))
    assert (found["w"], found["b"], found["margin"]) == (["2/3", "2/3"], "-1", "3√2/4")
    assert found["alpha"] == ["4/9", "2/9", "2/9", "0"] and "3√2/4" in run(*arguments)
    assert "repeat every 4" in run("perceptron", "--data", INPUTS / "xor.csv", "--fractions")
    (table := tmp_path / "cells.csv").write_text("x1,x2,y\n1/3,0.1,1\n-1,0,-1\n")
    assert fit("perceptron", table, fractions=True).X[0] == (Fraction(1, 3), Fraction(1, 10))


@pytest.mark.parametrize(
    ("model", "settings", "why"),
    [
        ("svm", {"kernel": "rbf"}, "powers of e"),
        ("svm", {"standardize": True}, "square roots"),
        ("svm", {"data": "moons"}, "at random"),
        ("svm", {"C": math.pi}, "too many digits"),
        ("kernel-perceptron", {}, "Only the perceptron and the SVM"),
    ],
)
def test_what_has_no_exact_form_says_why(model, settings, why):
    with pytest.raises(NoExactForm, match=why):
        fit(model, fractions=True, **{"data": str(INPUTS / "third.csv")} | settings)
