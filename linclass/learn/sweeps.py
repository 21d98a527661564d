"""One setting varied from frame to frame, with a real solution for each value."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn.data import Floats
from linclass.learn.inputs import as_points, examples
from linclass.learn.solver.problem import Problem
from linclass.learn.solver.solve import Solver
from linclass.learn.svm import SupportRecord, SVRRecord, solve

Record = TypeVar("Record", bound=SupportRecord)

MOST_LIVE = 600
"""With more points than this, or half as many with a kernel, a sweep holds a few solutions."""


class Refit(Generic[Record]):
    """Call it with a value to get a checked record. Each solve starts from the last.

    `change` puts a value into the problem of the `first` record, whose `own` value may be known.
    """

    def __init__(
        self, first: Record, change: Callable[[Problem, Any], Problem], own: float = math.nan
    ) -> None:
        self.first, self.own, self._change = first, own, change
        epsilon = first.epsilon if isinstance(first, SVRRecord) else None
        self._base = Problem(first.X, first.y, first.kernel, first.C, epsilon)
        self._solver, self._last, self._value = Solver(thorough=False), first, np.array([])

    def __call__(self, value: ArrayLike) -> Record:
        if not np.array_equal(value, self._value):
            self._last, self._value = self.solve(value, self._last), np.array(value)
        return self._last

    def __deepcopy__(self, memo: Any) -> "Refit[Record]":
        return self

    def solve(self, value: ArrayLike, start: Record | None) -> Record:
        """Return the solution at a value, found from this `start` and from nothing else."""
        problem = self._change(self._base, value)
        if start is None or _is_jump(start, problem):
            self._solver.start = None
        else:
            self._solver.start = start.beta / (start.C if math.isfinite(start.C) else 1)
        return solve(problem, self._solver)

    def along(self, path: Callable[[float], ArrayLike]) -> "Refit[Record]":
        """Return the same refit for a number, which `path` turns into a value such as a place."""
        return Refit(self.first, lambda base, number: self._change(base, path(number)))


def _is_jump(old: SupportRecord, new: Problem) -> bool:
    """Say whether a problem is so far from a solution that a fresh start is better."""
    if np.isinf(old.C) != np.isinf(new.C):
        return True
    ratios = [1 if np.isinf(new.C) else new.C / old.C, new.kernel.gamma / old.kernel.gamma]
    return bool(np.abs(np.log(ratios)).max() > (1 if len(new.y) > 500 else 7))


def sweep_C(record: Record) -> Refit[Record]:
    """Vary C, and keep the rest of a record's problem."""
    return Refit(record, lambda base, C: replace(base, C=parse_setting("C", C)), record.C)


def sweep_gamma(record: Record) -> Refit[Record]:
    """Vary the kernel's γ."""
    if (kernel := record.kernel).name == "linear":
        raise LinclassError("The linear kernel has no gamma to vary.", "Choose another --kernel.")
    return Refit(
        record, lambda base, γ: replace(base, kernel=replace(kernel, gamma=γ)), kernel.gamma
    )


def sweep_epsilon(record: SVRRecord) -> Refit[SVRRecord]:
    """Vary the half-width of the regression tube."""
    if not isinstance(record, SVRRecord):
        raise LinclassError("Only regression has an epsilon to vary.", "Start from fit_svr.")
    return Refit(
        record, lambda base, ε: replace(base, epsilon=parse_setting("epsilon", ε)), record.epsilon
    )


def sweep_point(record: Record, index: int) -> Refit[Record]:
    """Vary the position of one point. A hard margin raises `NotSeparable` where there is none."""

    def move(base: Problem, position: ArrayLike) -> Problem:
        X = base.X.copy()
        X[index] = as_points(position, X.shape[1])[0]
        return replace(base, X=examples(X, base.y)[0])

    return Refit(record, move)


class Stop(NamedTuple, Generic[Record]):
    """A value, and the solution there."""

    value: float
    record: Record


class Sweep(Generic[Record]):
    """The solutions between two `ends`, cheap enough to ask for in every frame.

    The stops lie at `values`: in equal steps, or with `log` in equal ratios. They are solved once,
    in order, and any other value is solved from its nearest stop. So even where α is not unique,
    no answer depends on what was asked before.
    """

    def __init__(
        self,
        refit: Refit[Record],
        ends: tuple[float, float],
        *,
        log: bool = False,
        count: int | None = None,
    ) -> None:
        self._refit, self.ends, self.log = refit, ends, log
        most = MOST_LIVE if refit.first.kernel.name == "linear" else MOST_LIVE // 2
        self.live = len(refit.first.y) <= most
        spaced = np.geomspace if log else np.linspace
        self.values: Floats = spaced(*ends, count or (61 if self.live else 21))
        self._latest: Stop[Record] | None = None

    def __deepcopy__(self, memo: object) -> "Sweep[Record]":
        return self

    @cached_property
    def stops(self) -> list[Stop[Record]]:
        """Each of `values`, with its solution."""
        refit, record, stops = self._refit, self._refit.first, []
        # The steps of a large regression are so long that it is quicker to start each afresh.
        warm = self.live or not isinstance(record, SVRRecord)
        for value in self.values.tolist():
            own = math.isclose(value, refit.own)
            record = refit.first if own else refit.solve(value, record if warm else None)
            stops.append(Stop(value, record))
        return stops

    @property
    def records(self) -> list[Record]:
        """The solution at each of `values`."""
        return [stop.record for stop in self.stops]

    def at(self, value: float) -> Stop[Record]:
        """Return the solution at a value. Unless `live`, return the nearest stop.

        A value beyond an end counts as that end. At the first record's own value, it is the answer.
        """
        value = float(np.clip(value, min(self.ends), max(self.ends)))
        if math.isclose(value, self._refit.own):
            return Stop(self._refit.own, self._refit.first)
        apart = np.log(self.values / value) if self.log else self.values - value
        nearest = self.stops[int(np.abs(apart).argmin())]
        if not self.live or math.isclose(value, nearest.value, rel_tol=1e-12):
            return nearest
        if self._latest is None or self._latest.value != value:
            self._latest = Stop(value, self._refit.solve(value, nearest.record))
        return self._latest

    def value_at(self, share: float) -> float:
        """Return the value that lies this share of the way from the first end to the second."""
        low, high = self.ends
        return float(low * (high / low) ** share if self.log else low + (high - low) * share)
