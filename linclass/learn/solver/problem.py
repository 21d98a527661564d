"""What is to be solved, and what a solution holds."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.learn.data import Floats, Frozen, Ints
from linclass.learn.kernels import Kernel
from linclass.learn.solver.active_set import Dual
from linclass.learn.solver.arithmetic import middle
from linclass.learn.solver.functions import Expansion, Polynomial
from linclass.learn.solver.gram import Gram

TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Problem(Frozen):
    """An SVM on labels ±1, or regression on real targets if there is an `epsilon`."""

    X: Floats
    y: Floats
    kernel: Kernel
    C: float
    epsilon: float | None = None

    @cached_property
    def scale(self) -> float:
        """The size that errors in decision values are measured against."""
        return float(np.ptp(self.y)) / 2 or 1.0

    @cached_property
    def level(self) -> float:
        """What is taken from the targets to center them."""
        return 0.0 if self.epsilon is None else float(middle(self.y))

    @property
    def price(self) -> float:
        """The unit of a starting point. In it, a multiplier at its bound is exactly ±1."""
        return self.C if math.inf > self.C else 1.0

    def dual(self, gram: Gram) -> Dual:
        numbers = gram.numbers
        C, zero = numbers.number(self.C), numbers.zeros(gram.n)
        either = self.epsilon is not None
        low, high = (np.where(either | (sign * self.y > 0), sign * C, zero) for sign in (-1, 1))
        targets = numbers.centered(self.y[:, None], np.array([self.level]))[:, 0]
        return Dual(gram, targets, low, high, numbers.number(self.epsilon or 0))


@dataclass(frozen=True)
class KKT:
    """The largest breach of each Karush–Kuhn–Tucker condition, as a share of its natural size."""

    stationarity: float
    primal_feasibility: float
    dual_feasibility: float
    complementarity: float

    @property
    def worst(self) -> float:
        return float(np.max(list(vars(self).values())))


@dataclass(frozen=True, eq=False)
class Optimum(Frozen):
    """A checked optimum: f(x) = Σ βᵢK(x, xᵢ) + b.

    `alpha` is |β| for two classes, and β itself in regression. `alpha_error` estimates its relative
    rounding error. `b` is the middle of `b_interval`, which is one point when b is unique. `norm`
    is ‖w‖ in the kernel's feature space. `on_margin` lists the points on a margin line or an edge
    of the tube, whatever their α.
    """

    alpha: Floats
    alpha_unique: bool
    alpha_error: float
    b: float
    b_interval: tuple[float, float]
    decision: Floats
    slack: Floats
    on_margin: Ints
    norm: float
    primal: float
    dual: float
    kkt: KKT
    function: Polynomial | Expansion
