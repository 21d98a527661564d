import json
import math
from dataclasses import replace

import numpy as np
import pytest

from linclass.errors import LinclassError
from linclass.learn import Kernel, NotSeparable, fit_smo, from_json, generate, smo, to_json

KERNELS = [Kernel(), Kernel("poly", 0.5, 3, 1), Kernel("rbf", 2), Kernel("exponential")]


def test_two_points_take_one_step():
    run = fit_smo([[1, 1], [3, 1]], [-1, 1], C=10)
    assert run.pairs.tolist() == [[1, 0]] and run.multipliers.tolist() == [[0.5, 0.5]]
    assert run.biases.tolist() == [0, -2] and run.gaps.tolist() == [20, 0]
    assert run.at(0.5).function.w.tolist() == [0.5, 0]


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("C", [0.05, 3])
def test_every_step_is_what_the_formulas_give(kernel, C):
    data = generate("moons", 20, seed=3)
    X, y = data.X + 0.5, data.y
    run, K, alpha = fit_smo(X, y, C=C, kernel=kernel), kernel(X, X), np.zeros(20)
    for t, (i, j) in enumerate(run.pairs):
        errors = K @ (alpha * y) - y
        up, down = (np.where(sign * y > 0, alpha < C, alpha > 0) for sign in (1, -1))
        assert up[i] and down[j] and errors[i] <= errors[up].min() + 1e-8
        slopes, curvatures = errors - errors[i], K[i, i] + K.diagonal() - 2 * K[i] + 1e-300
        gains = np.where(down & (slopes > 0), slopes, 0) ** 2 / curvatures
        assert gains[j] == pytest.approx(gains.max(), rel=1e-5)
        room = min(C - alpha[i] if y[i] > 0 else alpha[i], alpha[j] if y[j] > 0 else C - alpha[j])
        length = min(slopes[j] / curvatures[j], room)
        assert run.lengths[t] == pytest.approx(length, rel=1e-5)
        alpha[[i, j]] += length * y[[i, j]] * (1, -1)
        state = run.at(t + 1)
        assert state.alpha == pytest.approx(alpha, abs=1e-9)
        alpha = state.alpha.copy()
        scores, square = K @ (alpha * y) + run.biases[t + 1], (alpha * y) @ K @ (alpha * y)
        assert state.decision == pytest.approx(scores) == state.function.decide(X)
        assert run.duals[t + 1] == pytest.approx(alpha.sum() - square / 2)
        hinge = np.maximum(1 - y * scores, 0).sum()
        assert run.primals[t + 1] == pytest.approx(square / 2 + C * hinge)
    assert run.converged and run.duals[-1] == pytest.approx(run.svm.dual)
    assert state.decision == pytest.approx(run.svm.decision, abs=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_ties_and_copies_give_one_path_whatever_the_rounding(seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 4, (14, 2)) / 3, np.resize([1, -1], 14)
    run, moved = fit_smo(X, y, tolerance=1e-4), fit_smo(X + 0.1 * np.pi, y, tolerance=1e-4)
    assert run.converged and np.array_equal(run.pairs, moved.pairs)


def test_a_hard_margin_has_a_primal_once_the_points_are_separated():
    data = generate("separable", 30, 2, 1)
    run = fit_smo(data.X, data.y, C=math.inf)
    assert run.primals[0] == math.inf and run.primals[-1] == pytest.approx(run.svm.primal, 1e-5)
    text = json.dumps(to_json(run), allow_nan=False)
    assert to_json(from_json(text)) == json.loads(text)
    assert from_json(text).at(2.5).decision == pytest.approx(run.at(2.5).decision)
    with pytest.raises(NotSeparable):
        fit_smo([[0], [1], [2]], [1, -1, 1], C=math.inf)


def test_work_is_bounded_and_a_short_run_says_so(monkeypatch):
    data = generate("gaussian", 2000, 2, 0)
    monkeypatch.setattr(smo, "MOST_WORK", 2000 * 50)
    run = fit_smo(data.X, data.y)
    assert run.steps == 51 and not run.converged and run.duals[-1] < run.svm.dual


def test_a_run_that_disagrees_with_the_certified_solution_is_refused(monkeypatch):
    data, solve = generate("gaussian", 20, 2, 0), smo.fit_svm
    for factor in (0.99, 1.01):
        wrong = replace(svm := solve(data.X, data.y), dual=factor * svm.dual)
        monkeypatch.setattr(smo, "fit_svm", lambda *_, wrong=wrong, **__: wrong)
        with pytest.raises(LinclassError, match="astray"):
            fit_smo(data.X, data.y)
