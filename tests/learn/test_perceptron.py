import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

from linclass.errors import LinclassError
from linclass.learn import (
    Kernel,
    fit,
    fit_kernel_perceptron,
    fit_perceptron,
    from_json,
    generate,
    is_separable,
    passes,
    to_json,
)


def test_a_run_found_by_hand():
    case = json.loads((Path(__file__).parent / "cases" / "lihang_2_1_perceptron.json").read_bytes())
    record, expected = fit_perceptron(case["X"], case["y"]), case["expected"]
    trace = [{"index": each.index, "w": each.w.tolist(), "b": each.b} for each in record.updates]
    assert (trace, record.counts.tolist()) == (expected["trace"], expected["alpha"])
    assert record.ending == "settled"
    assert record.novikoff.bound == pytest.approx(117)


@pytest.mark.parametrize("bias", [True, False])
def test_matches_the_definition(bias):
    data, states, held = generate("gaussian", 300), [np.array([1.0, -2, 0])], []
    Z = np.column_stack([data.X, np.full(300, bias)]) * data.y[:, None]
    for z in np.tile(Z, (4, 1)):
        if z @ states[-1] <= 0:
            states.append(states[-1] + z)
        held.append(states[-1])
    mistakes = [(Z @ state <= 0).sum() for state in states]
    record = fit_perceptron(data.X, data.y, bias=bias, w0=[1, -2], max_epochs=4)
    assert np.array_equal(record.states, states) and record.mistakes.tolist() == mistakes
    assert np.array_equal(record.pocket.w, states[np.argmin(mistakes)][:2])
    np.testing.assert_allclose([*record.averaged.w, record.averaged.b], np.mean(held, axis=0))


def test_a_decimal_point_on_the_boundary_is_a_mistake():
    record = fit_perceptron([[1, 1, 1], [0, 0, 1]], [1, -1], bias=False, w0=[0.1, 0.2, -0.3])
    assert record.updates[0].index == 0


@pytest.mark.parametrize("seed", range(12))
def test_novikoffs_bound_holds(seed):
    data, w0 = generate("separable", 40, 3, seed), [seed % 3 * -9, 0, seed % 3]
    record = fit_perceptron(data.X, data.y, bias=seed < 6, w0=w0, shuffle=seed % 2 == 0, seed=seed)
    proof = record.novikoff
    assert record.converged and len(record.updates) <= proof.bound
    assert np.diff(record.states[:, : len(proof.u)] @ proof.u).min() >= proof.gamma - 1e-9


def test_the_cap_is_not_inseparability():
    years = fit_perceptron([2020, 2021], [-1, 1])
    assert (years.converged, years.separable) == (False, True)
    assert fit_perceptron([0, 1, 2], [1, -1, 1]).separable is False


def test_xor_cycles_every_four_updates():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
    record = fit_perceptron(X, y, max_epochs=1)
    assert (record.ending, record.separable) == ("cycles", False)
    assert vars(record.cycle) == {"start": 0, "length": 4, "epoch": 1, "epochs": 1}
    assert fit_perceptron(X, y, shuffle=True, max_epochs=50).ending == "capped"


def test_updates_that_rounding_swallows_are_no_cycle():
    record = fit_perceptron([1, -1], [1, -1], bias=False, w0=[-1e20], max_epochs=3)
    assert (record.ending, record.separable) == ("capped", True)


@pytest.mark.parametrize("seed", range(30))
def test_a_run_is_the_one_in_exact_fractions(seed):
    random, y = np.random.default_rng(seed), np.array([1, -1, 1, -1, 1])
    unit, rate = Fraction(1, [1, 3, 10][seed % 3]), Fraction(*random.integers(1, 8, 2).tolist())
    X, state = (random.integers(-3, 4, shape).astype(object) * unit for shape in ((5, 2), 3))
    options = {"w0": list(map(str, state[:2])), "b0": str(state[2]), "learning_rate": str(rate)}
    record = fit("perceptron", X.astype(float), y, max_epochs=40, **options)
    states, seen, cycle = [state], {tuple(state): 0}, None
    for _ in range(40):
        for z in np.c_[X, [1] * 5] * y[:, None]:
            if z @ states[-1] <= 0:
                states.append(states[-1] + rate * z)
        start = seen.setdefault(tuple(states[-1]), len(states) - 1)
        if not cycle and start < len(states) - 1:
            cycle = (start, len(states) - 1 - start)
    assert np.array_equal(record.states, np.array(states, dtype=float))
    assert (record.cycle and (record.cycle.start, record.cycle.length)) == cycle
    assert not record.novikoff or len(record.updates) <= record.novikoff.bound
    assert np.array_equal(from_json(to_json(record)).states, record.states)


def test_a_record_with_no_learning_rate_still_opens():
    record = fit_perceptron([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    old = {k: v for k, v in to_json(record).items() if k not in ("b0", "learning_rate")}
    assert np.array_equal(from_json(old).states, record.states)


@pytest.mark.parametrize(
    "options", [{"learning_rate": 0}, {"learning_rate": "1/0"}, {"b0": 1, "bias": False}]
)
def test_a_step_or_start_that_makes_no_sense_is_refused(options):
    with pytest.raises(LinclassError, match=r"--learning-rate|--b0"):
        fit("perceptron", **options)


def test_a_record_has_a_limit(monkeypatch):
    monkeypatch.setattr(passes, "MOST_UPDATES", 500)
    assert 50 < len(fit_perceptron([2020, 2021], [-1, 1]).updates) < 500
    with pytest.raises(LinclassError, match="limit of 500"):
        fit_perceptron([2020, 2021], [-1, 1], max_epochs=10**8)


@pytest.mark.parametrize("seed", range(60))
def test_separability_agrees_with_a_linear_program(seed):
    X = np.random.default_rng(seed).integers(-2, 3, (4, 2)).astype(float)
    y, degree, bias = np.array([1, -1, 1, -1]), 1 + seed % 3, seed % 2 == 0
    features = [X[:, 0] ** k * X[:, 1] ** (degree - k) for k in range(degree + 1)]
    Z = np.column_stack([*features, np.full(4, bias)]) * y[:, None]
    feasible = linprog(0 * Z[0], -Z, -np.ones(4), bounds=(None, None)).success
    kernel = Kernel("poly", degree=degree) if degree > 1 else "linear"
    assert is_separable(X, y, bias=bias, kernel=kernel) == feasible


def test_the_linear_kernel_gives_the_perceptron():
    data, options = generate("gaussian", 50), {"max_epochs": 20, "shuffle": True}
    plain = fit_perceptron(data.X, data.y, **options)
    dual = fit_kernel_perceptron(data.X, data.y, kernel="linear", **options)
    assert np.array_equal(plain.indices, dual.indices)
    assert np.array_equal(plain.mistakes, dual.mistakes)
    assert np.array_equal(plain.wrong(7), dual.wrong(7))
    np.testing.assert_allclose(plain.decide(data.X, 7), dual.decide(data.X, 7), atol=1e-10)


def test_a_kernel_separates_circles():
    data = generate("circles", 60)
    record = fit_kernel_perceptron(data.X, data.y, kernel="poly")
    assert record.converged and (record.decision * data.y > 0).all()
