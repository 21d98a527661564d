"""One setting varied from frame to frame, with a real solution for each value."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn.inputs import as_points, examples
from linclass.learn.solver.problem import Problem
from linclass.learn.solver.solve import Solver
from linclass.learn.svm import SupportRecord, SVRRecord, solve

Record = TypeVar("Record", bound=SupportRecord)


class Sweep(Generic[Record]):
    """Call it with a value to get a checked record. Each solve starts from the last."""

    def __init__(self, record: Record, change: Callable[[Problem, Any], Problem]) -> None:
        epsilon = record.epsilon if isinstance(record, SVRRecord) else None
        self._base = self._problem = Problem(record.X, record.y, record.kernel, record.C, epsilon)
        self._change, self._record, self._value = change, record, np.array([])
        self._solver = Solver(thorough=False, start=record.beta / self._base.price)

    def __call__(self, value: ArrayLike) -> Record:
        if not np.array_equal(value, self._value):
            problem = self._change(self._base, value)
            if _is_jump(self._problem, problem):
                self._solver.start = None
            self._problem = problem
            self._record, self._value = solve(problem, self._solver), np.array(value)
        return self._record

    def __deepcopy__(self, memo: Any) -> "Sweep[Record]":
        return self


def _is_jump(old: Problem, new: Problem) -> bool:
    """Say whether a problem is so far from the last that a fresh start is better."""
    if np.isinf(old.C) != np.isinf(new.C):
        return True
    ratios = np.array([new.price / old.price, new.kernel.gamma / old.kernel.gamma])
    return bool(np.abs(np.log(ratios)).max() > (1 if len(new.y) > 500 else 7))


def sweep_C(record: Record) -> Sweep[Record]:
    """Vary C, and keep the rest of a record's problem."""
    return Sweep(record, lambda base, C: replace(base, C=parse_setting("C", C)))


def sweep_gamma(record: Record) -> Sweep[Record]:
    """Vary the kernel's γ."""
    if record.kernel.name == "linear":
        raise LinclassError("The linear kernel has no gamma to vary. Choose another --kernel.")
    return Sweep(record, lambda base, γ: replace(base, kernel=replace(base.kernel, gamma=γ)))


def sweep_epsilon(record: SVRRecord) -> Sweep[SVRRecord]:
    """Vary the half-width of the regression tube."""
    if not isinstance(record, SVRRecord):
        raise LinclassError("Only regression has an epsilon to vary. Start from fit_svr.")
    return Sweep(record, lambda base, ε: replace(base, epsilon=parse_setting("epsilon", ε)))


def sweep_point(record: Record, index: int) -> Sweep[Record]:
    """Vary the position of one point. A hard margin raises `NotSeparable` where there is none."""

    def move(base: Problem, position: ArrayLike) -> Problem:
        X = base.X.copy()
        X[index] = as_points(position, X.shape[1])[0]
        return replace(base, X=examples(X, base.y)[0])

    return Sweep(record, move)
