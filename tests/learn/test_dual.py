"""cvxopt's own answer, beside the certified one."""

import logging
import math

import numpy as np
import pytest
from cvxopt import solvers

from linclass.learn import Kernel, fit_svm, fit_svr, generate, solve_dual
from linclass.learn.solver import solve


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "kernel", "C"),
    [
        ("separable", Kernel(), math.inf),
        ("gaussian", Kernel(), 1),
        ("moons", Kernel("rbf", 2), 3),
        ("circles", Kernel("poly", 1, 2, 1), math.inf),
        ("xor", Kernel("exponential", 0.5), 0.5),
    ],
)
def test_the_plain_dual_is_close_to_the_certified_answer(name, kernel, C, seed):
    data = generate(name, 60, seed=seed)
    K, exact = kernel(data.X, data.X), fit_svm(data.X, data.y, C=C, kernel=kernel)
    alpha = solve_dual(K, data.y, C)
    assert alpha == pytest.approx(exact.alpha, abs=1e-3 * exact.alpha.max())
    assert alpha.sum() - (alpha * data.y) @ K @ (alpha * data.y) / 2 == pytest.approx(exact.dual)


def test_a_dual_with_no_optimum_is_an_error():
    x = np.array([0.0, 1, 2])
    with pytest.raises((ArithmeticError, ValueError)):
        solve_dual(np.outer(x, x), np.array([1, -1, 1]))


@pytest.mark.parametrize(
    ("form", "fit", "name", "n"),
    [
        ("plain_start", fit_svm, "gaussian", 100),
        ("interior_point", fit_svm, "gaussian", 1000),
        ("interior_point", fit_svr, "wave", 100),
    ],
)
def test_a_fit_finishes_what_cvxopt_has_all_but_solved(form, fit, name, n, monkeypatch):
    starts, real, data = [], getattr(solve, form), generate(name, n)
    monkeypatch.setattr(solve, form, lambda *parts: starts.append(real(*parts)) or starts[-1])
    record = fit(data.X, data.y)
    assert starts[0] == pytest.approx(record.beta, abs=1e-3)


def test_a_failure_of_cvxopt_is_logged_and_costs_only_time(monkeypatch, caplog):
    def fail(*parts, **options):
        raise ArithmeticError("singular")

    data = generate("gaussian", 40)
    expected = fit_svm(data.X, data.y)
    for name in ("qp", "coneqp"):
        monkeypatch.setattr(solvers, name, fail)
    with caplog.at_level(logging.DEBUG, "linclass"):
        assert fit_svm(data.X, data.y).alpha == pytest.approx(expected.alpha)
    assert "plain dual (singular)" in caplog.text and "starts at 0" in caplog.text
