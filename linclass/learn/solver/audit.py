"""Judging an active set's answer: how far rounding may have moved it, and whether it is optimal."""

import math
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from linclass.learn.data import Floats
from linclass.learn.solver.active_set import ActiveSet, Dual, Unbounded
from linclass.learn.solver.arithmetic import DOUBLE, Array, Number
from linclass.learn.solver.functions import Polynomial
from linclass.learn.solver.problem import KKT, TOLERANCE, Optimum, Problem

PROBES = 3


@cache
def _probes() -> Floats:
    return np.sin(np.arange(1.0, 1 + PROBES * 2048).reshape(PROBES, -1) ** 2) * 2


def _share(part: Number, whole: Number) -> float:
    return 0.0 if not part else float(part / whole) if whole else math.inf


class Audit:
    """Estimates errors by pushing trial rounding errors through the final linear system.

    `error` is the relative error of the decision values and b. `tied` says that some point is too
    near both its margin and a bound to be placed.
    """

    def __init__(self, problem: Problem, state: ActiveSet) -> None:
        self.problem, self.state = problem, state
        self.dual, self.gram, self.numbers = state.dual, state.gram, state.numbers
        self._propagate()
        self._snap()
        self.support = np.flatnonzero(state.beta != 0)
        self.weights = state.beta[self.support]
        self._place_intercept()

    def _propagate(self) -> None:
        state, free = self.state, self.state.basis.free
        slopes, noise = state.pull(free, state.side[free])
        trials = [slopes] + [noise * np.resize(probe, len(free)) for probe in _probes()]
        self.shifts = [state.basis.newton(trial) for trial in trials]
        changes = np.array([self.gram.times(free, shift) for shift in self.shifts])
        self.first_changes = changes[:, free[0]]
        self.value_changes = changes - changes[:, free[:1]]
        self.beta_error = abs(np.array(self.shifts)).max(axis=0)
        self.value_error = abs(self.value_changes).max(axis=0) + state.gains()[2]

    def _snap(self) -> None:
        """Put on its bound each free multiplier that is only a rounding error away from it."""
        state, free = self.state, self.state.basis.free
        beta = state.beta[free]
        ends = np.where(beta > 0, self.dual.high[free], self.dual.low[free])
        ends = np.where(abs(beta) < abs(ends - beta), self.numbers.zeros(len(free)), ends)
        rounding = abs(state.beta).sum() * self.numbers.unit * 4
        distance = abs(ends - beta)
        near = distance <= 4 * self.beta_error + rounding
        self.tied = bool(near.any()) and len(free) > 1
        harmless = distance <= max(rounding, abs(beta).max() * self.numbers.unit**0.7)
        if (snapped := near & harmless & (distance > 0)).any():
            state.beta[free[snapped]] = ends[snapped]
            before = state.values
            state.refresh()
            self.value_error = self.value_error + 2 * abs(state.values - before).max()

    def _place_intercept(self) -> None:
        """Find the interval of optimal intercepts, and take its middle."""
        state, first = self.state, self.state.basis.free[0]
        up, down, _ = state.gains()
        low, high = up.max(), -down.max()
        self.inside = state.inside()
        if self.inside.any() or high - low <= self.value_error.max():
            low = high = 0 * self.dual.epsilon
        shift = (low + high) / 2
        self.half_interval = (high - low) / 2
        tube = int(state.side[first]) * self.dual.epsilon
        self.intercept = self.dual.targets[first] - tube - state.values[first] + shift
        self.up, self.down = up - shift, down + shift
        self.touching = np.maximum(self.up, self.down) >= -4 * self.value_error
        self.tied |= bool((self.touching & ~self.inside).any())
        self.level = self.numbers.number(self.problem.level)
        self.b = self.intercept + self.level + self.gram.at_origin(self.support, self.weights)

    @cached_property
    def flat(self) -> bool:
        """Whether w cannot be told from 0."""
        values, doubt = self.state.values, self.state.noise + abs(self.value_changes).max(axis=0)
        return bool((abs(values - values[0]) <= doubt + doubt[0]).all())

    @cached_property
    def norm(self) -> Number:
        """‖w‖²."""
        if self.flat:
            return self.numbers.number(0)
        return self.gram.norm(self.support, self.weights, self.state.values)

    @cached_property
    def error(self) -> float:
        state, free, scale = self.state, self.state.basis.free, self.problem.scale
        sizes = np.maximum(abs(state.values + self.intercept), scale)
        moved = zip(self.shifts, self.first_changes, strict=True)
        b_error = max(abs(self.gram.at_origin(free, shift) - change) for shift, change in moved)
        b_error += self.value_error[free[0]] + self.dual.epsilon * self.numbers.unit
        b_error += self.gram.origin_bulk(self.support, self.weights) * self.numbers.unit
        errors = [(self.value_error / sizes).max(), b_error / max(abs(self.b), scale)]
        return float(np.max(np.array(errors, dtype=float)))

    @cached_property
    def alpha_error(self) -> float:
        free = self.state.basis.free
        return _share(self.beta_error.max(), abs(self.state.beta[free]).max() or self.problem.price)

    @cached_property
    def norm_error(self) -> float:
        if self.flat:
            return 0.0
        if self.numbers is DOUBLE and abs(self.norm) < 1e-290:  # It has underflowed.
            return math.inf
        moved = max(abs(change[self.support] @ self.weights) for change in self.value_changes)
        rounding = self.gram.norm_bulk(self.support, self.weights) * self.numbers.unit
        return _share(moved + rounding, abs(self.norm))

    @property
    def sharp(self) -> bool:
        """Whether more digits would change nothing that matters, even in α."""
        return not self.tied and max(self.error, self.alpha_error, self.norm_error) <= 1e-9

    def solution(self) -> Optimum | None:
        """Return the solution, if it is accurate, meets the KKT conditions and has no gap."""
        if not (self.error <= TOLERANCE / 2 and self.norm_error <= TOLERANCE):
            return None
        problem, state, dual = self.problem, self.state, self.dual
        beta, bound = state.beta, (state.beta != 0) & ~self.inside
        misses = dual.targets - state.values - self.intercept
        slack = np.where(bound & ~self.touching, -np.maximum(self.up, self.down), 0)
        total = slack.sum()
        primal = self.norm / 2 + (self.numbers.number(problem.C) * total if total else 0)
        earned = dual.targets @ beta - dual.epsilon * abs(self.weights).sum()
        objective = earned - self.norm / 2
        kkt = self._kkt(misses, slack)
        gap = _share(abs(primal - objective), abs(objective))
        if not (kkt.worst <= TOLERANCE and gap <= TOLERANCE):
            return None
        function = self.gram.function(
            self.support, self.weights, self.intercept + self.level, problem.scale * TOLERANCE / 10
        )
        if isinstance(function, Polynomial) and self.flat:
            function = replace(function, coefficients=np.zeros_like(function.coefficients))
        return Optimum(
            alpha=(abs(beta) if problem.epsilon is None else beta).astype(float) + 0.0,
            alpha_unique=self._unique(),
            alpha_error=self.alpha_error,
            b=float(self.b) + 0.0,
            b_interval=(float(self.b - self.half_interval), float(self.b + self.half_interval)),
            decision=(state.values + self.intercept + self.level).astype(float),
            slack=slack.astype(float),
            on_margin=np.flatnonzero(self.touching | self.inside),
            norm=float(self.numbers.sqrt(abs(self.norm))),
            primal=float(primal),
            dual=float(objective),
            kkt=kkt,
            function=function,
        )

    def _kkt(self, misses: Array, slack: Array) -> KKT:
        """Measure the conditions from their definitions. `misses` is target − f(x)."""
        beta, dual, problem = self.state.beta, self.dual, self.problem
        sides = np.where(beta > 0, 1, -1)
        loss = misses * problem.y if problem.epsilon is None else abs(misses) - dual.epsilon
        off_edge = abs(misses * sides - dual.epsilon - slack)[self.support]
        largest = abs(beta).max()
        return KKT(
            stationarity=_share(abs(beta.sum()), largest),
            primal_feasibility=_share(max((loss - slack).max(), -slack.min(), 0), problem.scale),
            dual_feasibility=_share(
                max((dual.low - beta).max(), (beta - dual.high).max(), 0), largest
            ),
            complementarity=_share(off_edge.max(initial=0), problem.scale),
        )

    def _unique(self) -> bool:
        """Say whether no weight can move among the points on the margin and leave w as it is."""
        if not (self.touching & ~self.inside).any():
            return True
        rises = self.inside | (self.up >= -4 * self.value_error)
        falls = self.inside | (self.down >= -4 * self.value_error)
        if self.problem.kernel.radial:  # Distinct points are independent under these kernels.
            places = np.unique(self.problem.X, axis=0, return_inverse=True)[1].ravel()
            up, down, either = (np.bincount(places, each) for each in (rises, falls, rises | falls))
            return not ((up > 0) & (down > 0) & (either > 1)).any()
        both = rises & falls
        if self._has_ray(rises, falls, rises * 1.0 - falls):
            return False
        return not self._has_ray(both, both, both * np.sqrt(np.arange(2.0, self.gram.n + 2)))

    def _has_ray(self, rises: Array, falls: Array, reward: Floats) -> bool:
        """Say whether some rewarded change, of these signs, has no effect on w or Σβ."""
        if not rises.any():
            return False
        low, high, targets = map(
            self.numbers.array, (np.where(falls, -np.inf, 0), np.where(rises, np.inf, 0), reward)
        )
        dual = Dual(self.gram, targets, low, high, self.numbers.number(0))
        try:
            ActiveSet(dual, self.numbers.zeros(self.gram.n)).solve(20 * self.gram.n + 200)
        except Unbounded:
            return True
        return False
