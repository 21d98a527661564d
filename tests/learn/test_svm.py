import json
import math
from pathlib import Path

import numpy as np
import pytest
from learn.exact import Case, Oracle, awkward_case
from sklearn.svm import SVC, SVR

from linclass import learn
from linclass.errors import LinclassError
from linclass.learn import Kernel, NotSeparable, fit_svm, fit_svr, generate
from linclass.learn.solver.active_set import ActiveSet

CASES = sorted((Path(__file__).parent / "cases").glob("*.json"))
KERNELS = [Kernel(), Kernel("poly", 0.5, 3, 1), Kernel("rbf", 0.7), Kernel("exponential", 0.7)]
REFUSALS = {
    "not_separable": "not separable",
    "refuse_one_class": "one class",
    "refuse_indefinite_kernel": "positive semi-definite",
}


@pytest.mark.parametrize(
    "path", [p for p in CASES if "perceptron" not in p.stem], ids=lambda p: p.stem
)
def test_problems_with_known_answers(path):
    given = json.loads(path.read_text("utf-8"))
    params, expected = given["params"], given["expected"]
    C, epsilon = params.pop("C") or math.inf, params.pop("epsilon", None)
    case = Case(given["X"], given["y"], C, Kernel(params.pop("kernel"), **params), epsilon)
    if expected["status"] != "optimal":
        with pytest.raises(LinclassError, match=REFUSALS[expected["status"]]):
            case.fit()
        return
    record = case.fit()
    names = {name: name for name in ("w", "b", "b_interval", "alpha", "alpha_unique", "slack")}
    names |= {f"{name}_indices": name for name in ("support", "on_margin", "bound")}
    for key, name in (names | {"dual_objective": "dual", "decision_values": "decision"}).items():
        if expected.get(key) is not None:
            np.testing.assert_allclose(
                getattr(record, name), expected[key], 1e-8, 1e-13, err_msg=key
            )


@pytest.mark.parametrize(
    ("X", "y", "C", "w", "b_interval"),
    [
        ([[3, 3], [4, 3], [1, 1]], [1, 1, -1], math.inf, [0.5, 0.5], (-2, -2)),
        ([0, 1, 3], [-1, 1, 1], 0.1, [0.1], (0.7, 0.9)),
        ([0, 1, 2, 4], [1, -1, -1, 1], 1, [2 / 3], (-5 / 3, -5 / 3)),
        ([0, 1, 2, 3], [-1, 1, -1, 1], 1e16, [2 / 3], (-1, -1)),
        ([0, 1, 2], [1, -1, 1], 1, [0], (1, 1)),
        ([2019, 2020, 2021, 2022], [-1, -1, 1, 1], math.inf, [2], (-4041, -4041)),
        ([1700000000.1, 1700000000.2], [-1, 1], math.inf, [20], (-34000000003, -34000000003)),
    ],
)
def test_answers_found_by_hand(X, y, C, w, b_interval):
    record = fit_svm(X, y, C=C)
    np.testing.assert_allclose(record.w, w, rtol=1e-9)
    np.testing.assert_allclose([*record.b_interval, record.b], [*b_interval, np.mean(b_interval)])
    assert record.width == pytest.approx(2 / math.hypot(*w) if any(w) else math.inf)


@pytest.mark.parametrize("seed", [*range(200), 387, 552, 1591, 1655, 2069])
def test_awkward_problems_match_exact_arithmetic(seed):
    case = awkward_case(seed)
    oracle = Oracle(case)
    if not (optima := oracle.optima()):
        with pytest.raises(NotSeparable):
            case.fit()
        return
    record = case.fit()
    oracle.compare(record, *next(iter(optima.items())))
    vertices = np.array(list(optima), dtype=float)
    assert np.abs(vertices - record.beta).max(axis=1).min() <= 1e-6 * np.abs(vertices).max()
    if math.inf > case.C or case.epsilon is None:  # Otherwise the optima may be a ray.
        assert record.alpha_unique == (len(optima) == 1)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_agrees_with_scikit_learn_on_well_scaled_data(kernel):
    data, new = generate("gaussian", 80, d=8), generate("gaussian", 20, d=8, seed=1).X
    options = vars(kernel) | {"tol": 1e-9}
    options["kernel"] = kernel if (name := options.pop("name")) == "exponential" else name
    theirs = SVC(**options).fit(data.X, data.y).decision_function(new)
    np.testing.assert_allclose(
        fit_svm(data.X, data.y, kernel=kernel).decide(new), theirs, atol=1e-3
    )
    data = generate("wave", 60, d=8)
    theirs = SVR(**options).fit(data.X, data.y).predict(new)
    np.testing.assert_allclose(
        fit_svr(data.X, data.y, kernel=kernel).decide(new), theirs, atol=1e-3
    )


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_order_rotation_labels_and_shifts_change_nothing(kernel):
    data, order = generate("moons", 70), np.random.default_rng(0).permutation(70)
    shift = 0 if kernel.name == "poly" else 1e5
    moved = data.X[order] @ [[0.6, 0.8], [-0.8, 0.6]] + shift
    first, second = (
        fit_svm(data.X, data.y, kernel=kernel),
        fit_svm(moved, -data.y[order], kernel=kernel),
    )
    np.testing.assert_allclose(second.decide(moved), -first.decision[order], atol=1e-7)
    np.testing.assert_allclose(second.alpha, first.alpha[order], atol=1e-6)


@pytest.mark.parametrize(
    ("name", "d", "kernel", "C"),
    [
        ("xor", 2, Kernel(), 1),
        ("gaussian", 2, Kernel("rbf", 1), 1e4),
        ("gaussian", 2, Kernel("rbf", 10), 10),
        ("gaussian", 30, Kernel("rbf", 0.1), 10),
        ("gaussian", 30, Kernel("poly", 0.1, 2, 1), 1),
    ],
)
def test_large_problems_meet_the_kkt_conditions(name, d, kernel, C):
    data = generate(name, 1000, d)
    record = fit_svm(data.X, data.y, C=C, kernel=kernel)
    margins = data.y * (kernel(data.X, data.X) @ record.beta + record.b)
    assert margins[record.alpha < C].min() > 1 - 1e-6
    assert margins[record.alpha > 0].max() < 1 + 1e-6
    assert abs(record.beta.sum()) < 1e-9 * C and record.alpha.max() <= C


def test_many_copies_of_a_few_points():
    case = awkward_case(445, n=130)
    record, oracle = case.fit(), Oracle(case)
    oracle.compare(record, *oracle.confirm(record))


def test_the_ends_of_the_range_of_floats():
    assert fit_svr([1, 2, 3], [2, 2, 5], epsilon=1e300).b == pytest.approx(3.5)
    np.testing.assert_allclose(fit_svm([0, 1], [-1, 1], C=1e-300).w, [1e-300])
    assert learn.fit_perceptron([1e-200, -1e-200], [1, -1], bias=False).converged


def test_an_unfinished_solve_is_an_error(monkeypatch):
    monkeypatch.setattr(ActiveSet, "_improve", lambda self: None)
    data = generate("separable", 12)
    with pytest.raises(LinclassError, match="no answer"):
        learn.novikoff(data.X, data.y)


def test_sweeps_match_fresh_fits_in_any_order():
    moons, wave, rbf = generate("moons", 50), generate("wave", 50), Kernel("rbf")
    svm, svr = fit_svm(moons.X, moons.y, kernel=rbf), fit_svr(wave.X, wave.y, kernel=rbf)
    sweeps = learn.sweep_C(svm), learn.sweep_gamma(svm), learn.sweep_epsilon(svr)
    point = learn.sweep_point(svm, 3)
    for value in np.random.default_rng(0).permutation(np.geomspace(0.01, 100, 12)):
        fresh = [
            fit_svm(moons.X, moons.y, C=value, kernel=rbf),
            fit_svm(moons.X, moons.y, kernel=Kernel("rbf", value)),
            fit_svr(wave.X, wave.y, epsilon=value, kernel=rbf),
            fit_svm(moons.moved(3, [value, 0]).X, moons.y, kernel=rbf),
        ]
        swept = [*(sweep(value) for sweep in sweeps), point([value, 0])]
        for ours, theirs in zip(swept, fresh, strict=True):
            np.testing.assert_allclose(ours.decision, theirs.decision, atol=1e-7)


def test_a_sweep_recovers_after_the_hard_margin_vanishes():
    sweep = learn.sweep_point(fit_svm([0, 2, 4], [-1, 1, 1], C=math.inf), 0)
    with pytest.raises(NotSeparable):
        sweep([3])
    assert sweep([1]).width == pytest.approx(1)
