"""The perceptron in a kernel's feature space, which keeps counts in place of weights."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from linclass.errors import LinclassError
from linclass.learn.data import Floats, Ints, read_only
from linclass.learn.inputs import as_points, labelled
from linclass.learn.kernels import Kernel, as_kernel, chunks
from linclass.learn.passes import Run, make_passes
from linclass.learn.solver.solve import MOST_KERNEL_POINTS
from linclass.learn.whole_numbers import in_whole_numbers


@dataclass(frozen=True)
class KernelUpdate:
    """The row whose count went up by 1, its pass counted from 1, and the bias after the step."""

    index: int
    epoch: int
    b: float


def _effects(X: Floats, y: Floats, kernel: Kernel, bias: bool) -> Callable[[int], Floats]:
    """Return a function that gives, up to one scale, what an update adds to every y f(x)."""
    scale = 1.0
    if kernel.name == "linear" and np.abs(X).max() >= 1e-100:
        X, _, scale = in_whole_numbers(X, np.zeros(1))

    @cache
    def effect(index: int) -> Floats:
        with np.errstate(over="ignore"):
            row = kernel(X[index], X)
        if not np.abs(row).max() < 1e290:
            raise LinclassError("The kernel's values overflow.", "Try --standardize.")
        return (row + bias * scale**2) * (y * y[index])

    return effect


@dataclass(frozen=True, eq=False)
class KernelPerceptronRecord(Run):
    """A run of the kernel perceptron: f(x) = Σ countᵢ yᵢ K(x, xᵢ) + b.

    `mistakes` and `biases` have one value for the start and one after each update.
    """

    kernel: Kernel
    mistakes: Ints

    @cached_property
    def biases(self) -> Floats:
        return read_only(np.cumsum(np.append(0, self.y[self.indices] * self.bias)) + 0.0)

    @property
    def b(self) -> float:
        return float(self.biases[-1])

    @property
    def support(self) -> Ints:
        """The rows that caused an update."""
        return np.flatnonzero(self.counts)

    @cached_property
    def updates(self) -> tuple[KernelUpdate, ...]:
        columns = (self.indices, self.update_epochs, self.biases[1:])
        return tuple(map(KernelUpdate, *(column.tolist() for column in columns)))

    @property
    def decision(self) -> Floats:
        """f at each training point, at the end."""
        return self.decide(self.X)

    def decide(self, points: ArrayLike, t: int = -1) -> Floats:
        """Return f after t updates: by default, at the end."""
        points, weights = as_points(points, self.X.shape[1]), self.counts_at(t) * self.y
        used, values = np.flatnonzero(weights), np.empty(len(points))
        for part in chunks(len(points), len(used)):
            values[part] = self.kernel(points[part], self.X[used]) @ weights[used]
        return values + self.biases[t]

    def wrong(self, t: int = -1) -> Ints:
        """Return the rows with y f(x) ≤ 0 after t updates."""
        effect, margins = _effects(self.X, self.y, self.kernel, self.bias), np.zeros(len(self.y))
        for index in self.indices[: range(len(self.indices) + 1)[t]].tolist():
            margins += effect(index)
        return np.flatnonzero(margins <= 0)


def fit_kernel_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    *,
    kernel: Kernel | str = "rbf",
    bias: bool = True,
    max_epochs: int | None = None,
    shuffle: bool = False,
    seed: int = 0,
) -> KernelPerceptronRecord:
    """Visit the points in turn, and add 1 to the count of any with y f(x) ≤ 0."""
    (X, y), kernel = labelled(X, y), as_kernel(kernel)
    if (n := len(y)) > MOST_KERNEL_POINTS:
        raise LinclassError(
            f"{n:,} points is over the kernel perceptron's limit of {MOST_KERNEL_POINTS:,}.",
            "Use a sample of the rows.",
            "data",
        )
    kernel.check_definite(X, centered=False)
    effect, margins, mistakes = _effects(X, y, kernel, bias), np.zeros(n), [n]

    def one_pass(order: Ints | None) -> Iterator[int]:
        place, wrong = 0, margins <= 0
        while place < n:
            waiting = wrong[place:] if order is None else wrong[order[place:]]
            if not waiting[ahead := int(waiting.argmax())]:
                return
            place += ahead
            np.add(margins, effect(place if order is None else int(order[place])), out=margins)
            wrong = margins <= 0
            mistakes.append(int(np.count_nonzero(wrong)))
            yield place
            place += 1

    run = make_passes(one_pass, (n, 1), max_epochs, shuffle, seed)
    return KernelPerceptronRecord(
        X=X, y=y, bias=bias, kernel=kernel, mistakes=np.array(mistakes), **run
    )
