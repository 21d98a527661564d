"""The numbers and claims of the lecture on the kernel SVM."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.learn import Kernel, SVMRecord, claims, fit_svm
from linclass.learn.data import Floats, Ints
from linclass.learn.expansion import Bumps, bumps_of, one_bump, span, usual_kernel
from linclass.learn.kernels import PARAMETERS, squared_distances
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.ties import ascending, descending, first_max, first_min
from linclass.learn.validation import GridSearch, ValidationCurve, tune_C, tune_gamma
from linclass.lessons.shared.split import Split

SOFTEST = 1000
"""The highest C at which other kernels are tried, since they may have no hard margin."""
MOST_VOTERS = 16
"""The most support vectors whose votes are drawn."""


@dataclass(frozen=True)
class Facts:
    """The `svm` on a split's training points, and what other settings would make of them."""

    split: Split
    svm: SVMRecord

    @cached_property
    def chosen(self) -> int:
        """The row whose bump is shown by itself."""
        return central(self.svm.X, self.svm.y > 0)

    @cached_property
    def bump(self) -> Bumps:
        return one_bump(self.svm.kernel, self.svm.X[self.chosen])

    def approach(self, share: float) -> Floats:
        """Return the place a share of the way to the chosen point, from the furthest one."""
        X, near = self.svm.X, self.svm.X[self.chosen]
        far = X[first_max(np.linalg.norm(X - near, axis=1))]
        return far + share * (near - far)

    @cached_property
    def order(self) -> Ints:
        """The support vectors, with the classes taking turns, so that their bumps nearly cancel.

        Each class opens with a tall bump, on a point that stands clear of the others.
        """
        svm, turns = self.svm, np.zeros(len(self.svm.y))
        for label in (1, -1):
            rows = svm.support[svm.y[svm.support] == label]
            rows = rows[descending(svm.alpha[rows])]
            turns[rows] = np.cumsum(svm.alpha[rows]) - svm.alpha[rows] / 2
            tall = rows[svm.alpha[rows] >= svm.alpha[rows[0]] / 2][:40]
            apart = squared_distances(svm.X[tall], svm.X)
            turns[tall[first_max(np.sort(apart)[:, 1])]] = -2 if label > 0 else -1
        return svm.support[ascending(turns[svm.support])]

    def partial_sum(self, count: float, bias: float) -> Bumps | SVMRecord:
        """Return the first so many bumps, with a share of b. A fraction is a bump still growing."""
        if bias == 1:
            return self.svm
        whole = bumps_of(self.svm, self.order)
        return replace(whole, heights=whole.heights * self.grown(count), b=bias * whole.b)

    def grown(self, count: float) -> Floats:
        """Return how much of each bump is there, in their `order`."""
        return np.clip(count - np.arange(len(self.order)), 0, 1)

    @property
    def idle(self) -> Ints:
        """The rows with α = 0."""
        return np.flatnonzero(self.svm.alpha == 0)

    @property
    def deepest(self) -> Ints:
        """The row that lies furthest beyond its own edge, if any lies beyond it."""
        products = self.svm.y * self.svm.decision
        rows = np.array([first_max(products)])
        return rows[products[rows] > 1 + 1e-4]

    @cached_property
    def crossing(self) -> Floats:
        """The ends of a short walk from well inside the positive class into the negative."""
        svm, products = self.svm, self.svm.y * self.svm.decision
        starts, ends = (
            svm.X[(svm.y == label) & (products >= np.quantile(products[svm.y == label], 0.7))]
            for label in (1, -1)
        )
        start = starts[central(starts, True)]
        return np.array([start, ends[first_min(np.linalg.norm(ends - start, axis=1))]])

    @cached_property
    def _loudest(self) -> Floats:
        """The size of each row's greatest term of f along that walk, as a share of the greatest."""
        svm, (start, end) = self.svm, self.crossing
        terms = svm.alpha * np.abs(svm.kernel(np.linspace(start, end, 9), svm.X))
        return terms.max(axis=0) / (terms.max() or 1)

    @cached_property
    def voters(self) -> Ints:
        """The support vectors or, of many, some from each class that are loud and well apart."""
        svm, rows = self.svm, []
        if len(svm.support) <= MOST_VOTERS:
            return svm.support
        apart = np.full(len(svm.y), span(svm.X) / 4)
        for label in (1, -1) * (MOST_VOTERS // 2):
            merits = (svm.y == label) * self._loudest * apart
            if merits.any():
                rows.append(first_max(merits))
                apart = np.minimum(apart, np.linalg.norm(svm.X - svm.X[rows[-1]], axis=1))
        return np.array(rows, int)

    @property
    def voting_room(self) -> Floats:
        """The ends of the walk, and the voters that have a real say on the way."""
        heard = self.voters[self._loudest[self.voters] > 0.15]
        return np.vstack([self.crossing, self.svm.X[heard]])

    @property
    def closeup(self) -> tuple[Floats, float]:
        """Where that walk crosses the margin, and a zoom at which the margin is plain."""
        path = np.linspace(self.crossing[0], self.crossing[1], 200)
        scores = np.abs(self.svm.decide(path))
        width = np.linalg.norm(path[-1] - path[0]) * max((scores < 1).mean(), 0.01)
        zoom = span(self.svm.X) / (4 * width) if width else 1
        return path[[first_min(scores)]], float(np.clip(zoom, 1.5, 5))

    @property
    def price(self) -> float:
        """The C at which kernels, and values of γ, are compared."""
        return min(self.svm.C, SOFTEST)

    @cached_property
    def fits(self) -> dict[str, SVMRecord]:
        """An SVM for each kind of kernel: the lecture's own, where it is of that kind."""
        own, fits = self.svm, {}
        for name in PARAMETERS:
            kernel: Kernel = own.kernel if name == own.kernel.name else usual_kernel(name, own.X)
            same = (kernel, self.price) == (own.kernel, own.C)
            fits[name] = own if same else fit_svm(own.X, own.y, C=self.price, kernel=kernel)
        return fits

    @cached_property
    def missed(self) -> dict[str, Mask]:
        """The validation points that each of the `fits` gets wrong."""
        points = self.split.validation
        assert points is not None
        return {name: misclassified(f.decide(points.X), points.y) for name, f in self.fits.items()}

    @property
    def best_kernels(self) -> list[str]:
        """Those that are not clearly worse than the best."""
        return [[*self.missed][i] for i in claims.as_good_as_best([*self.missed.values()])]

    @property
    def radial_name(self) -> str:
        """The kernel whose γ is swept."""
        return self.svm.kernel.name if self.svm.kernel.radial else "rbf"

    @cached_property
    def by_gamma(self) -> ValidationCurve:
        return tune_gamma(self.split.swept, self.split.validation, self.radial_name, self.price)

    @property
    def first_gamma(self) -> float:
        """Where that sweep opens: at the γ that this kernel had before, if the sweep reaches it."""
        gamma = self.fits[self.radial_name].kernel.gamma
        return float(np.clip(gamma, *self.by_gamma.sweep.ends))

    @property
    def narrowing_hurts(self) -> bool:
        """Whether the narrowest bumps validate clearly worse than the best."""
        return self.by_gamma.stops[-1] not in self.by_gamma.as_good_as_best

    @property
    def gamma_overfits(self) -> bool:
        """Whether they overfit. Beside a linear kernel, that would be heard as a claim about it."""
        return self.svm.kernel.name != "linear" and self.by_gamma.overfits

    @cached_property
    def by_price(self) -> ValidationCurve:
        return tune_C(self.split.swept, self.split.validation, self.svm.kernel)

    @cached_property
    def grid(self) -> GridSearch | None:
        """The search over γ and C, if the kernel has a width and there are points to judge by."""
        split, kernel = self.split, self.svm.kernel
        if split.validation is None or not kernel.radial:
            return None
        best = min(self.by_price.best, self.by_gamma.best, key=lambda each: each.validation)
        return GridSearch(split.swept, split.validation, best.svm)


def central(X: Floats, among: Mask | bool) -> int:
    """Return the row, among those of a mask, that is nearest to the middle of the points' box."""
    distances = np.linalg.norm(X - (X.min(axis=0) + X.max(axis=0)) / 2, axis=1)
    return first_min(np.where(among, distances, np.inf))
