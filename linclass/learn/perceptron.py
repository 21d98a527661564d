"""The perceptron, with a record of every update."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn.data import Floats, Frozen, Ints, read_only
from linclass.learn.inputs import as_points, labelled
from linclass.learn.kernels import LINEAR, chunks
from linclass.learn.passes import Run, make_passes
from linclass.learn.separability import Novikoff, novikoff
from linclass.learn.solver.solve import BeyondPrecision
from linclass.learn.threads import threads_for
from linclass.learn.whole_numbers import in_whole_numbers

LOOK_AHEAD = 128


@dataclass(frozen=True, eq=False)
class Line(Frozen):
    """The rule sign(w·x + b)."""

    w: Floats
    b: float

    def decide(self, points: ArrayLike) -> Floats:
        return as_points(points, len(self.w)) @ self.w + self.b


@dataclass(frozen=True, eq=False)
class Update(Line):
    """The weights after one update, the row that caused it, and its pass, counted from 1."""

    index: int
    epoch: int


def signed_rows(X: Floats, y: Floats, bias: bool) -> Floats:
    """Return what an update adds to (w, b): y·x, and then y, or 0 if there is no bias."""
    return np.column_stack([X, np.full(len(X), float(bias))]) * y[:, None]


def count_mistakes(Z: Floats, states: Floats) -> Ints:
    """Return how many of the signed rows each state (w, b) gets wrong."""
    columns, counts = np.ascontiguousarray(Z.T), np.empty(len(states), dtype=np.int64)
    with threads_for(len(Z)):
        for part in chunks(len(states), len(Z)):
            counts[part] = np.bitwise_count(np.packbits(states[part] @ columns <= 0, 1)).sum(axis=1)
    return counts


def _scaled_steps(rows: Floats, start: Floats, rate: float) -> tuple[Floats, Floats, float]:
    """Return what each row adds to (w, b), and the first (w, b), both times the last value."""
    Z, start, scale = in_whole_numbers(rows, start)
    (numerator,), _, denominator = in_whole_numbers(np.array([rate]), np.zeros(1))
    return Z * numerator, start * denominator, scale * denominator


@dataclass(frozen=True)
class Cycle:
    """After `start` updates, as pass `epoch` begins, the weights enter a loop.

    It is `length` updates long, and takes so many `epochs`.
    """

    start: int
    length: int
    epoch: int
    epochs: int


@dataclass(frozen=True, eq=False)
class PerceptronRecord(Run):
    """A run of the perceptron.

    Arrays about the run's states have one row for the start and one after each update. So update
    t, counted from 0, takes `weights[t]` to `weights[t + 1]`.
    """

    w0: Floats
    b0: float = 0.0
    learning_rate: float = 1.0

    kernel = LINEAR

    @cached_property
    def _whole(self) -> tuple[Floats, Floats, float]:
        """The rows' steps and the states (w, b), both multiplied by the last value."""
        rows = signed_rows(self.X, self.y, self.bias)
        Z, start, scale = _scaled_steps(rows, np.append(self.w0, self.b0), self.learning_rate)
        return Z, np.cumsum(np.vstack([start, Z[self.indices]]), axis=0), scale

    @cached_property
    def states(self) -> Floats:
        """Each state as one vector: w and then b."""
        return read_only(self._whole[1] / self._whole[2] + 0.0)

    @property
    def weights(self) -> Floats:
        return self.states[:, :-1]

    @property
    def biases(self) -> Floats:
        return self.states[:, -1]

    @property
    def w(self) -> Floats:
        return self.weights[-1]

    @property
    def b(self) -> float:
        return float(self.biases[-1])

    def line(self, t: int = -1) -> Line:
        """Return the rule after t updates."""
        return Line(self.weights[t], float(self.biases[t]))

    def decide(self, points: ArrayLike, t: int = -1) -> Floats:
        """Return w·x + b after t updates: by default, at the end."""
        return self.line(t).decide(points)

    @cached_property
    def updates(self) -> tuple[Update, ...]:
        return tuple(self._updates())

    def _updates(self) -> Iterator[Update]:
        steps = zip(self.indices.tolist(), self.update_epochs.tolist(), strict=True)
        for t, (index, epoch) in enumerate(steps, 1):
            yield Update(self.weights[t], float(self.biases[t]), index, epoch)

    def wrong(self, t: int = -1) -> Ints:
        """Return the rows with y(w·x + b) ≤ 0 after t updates."""
        Z, states, _ = self._whole
        return np.flatnonzero(Z @ states[t] <= 0)

    @cached_property
    def mistakes(self) -> Ints:
        """How many points have y(w·x + b) ≤ 0 in each state."""
        return read_only(count_mistakes(*self._whole[:2]))

    @cached_property
    def pocket_steps(self) -> Ints:
        """For each state, the first state so far with the fewest mistakes."""
        better = np.diff(np.minimum.accumulate(self.mistakes), prepend=self.mistakes[0]) < 0
        return read_only(np.maximum.accumulate(np.arange(len(better)) * better))

    def pocket_at(self, t: int) -> Line:
        """Return what is in the pocket after t updates."""
        return self.line(int(self.pocket_steps[t]))

    @property
    def pocket(self) -> Line:
        """The weights that made the fewest training mistakes."""
        return self.pocket_at(-1)

    @cached_property
    def averaged_states(self) -> Floats:
        """For each state, the mean of (w, b) after every visit up to the next update."""
        ends = np.append(self.visits, self.epochs * len(self.y))
        totals = np.cumsum(self.states * np.diff(ends, prepend=0)[:, None], axis=0)
        means = totals / np.maximum(ends, 1)[:, None]
        means[0] = self.states[0]
        return read_only(means)

    def averaged_at(self, t: int) -> Line:
        """Return the averaged weights after t updates."""
        return Line(self.averaged_states[t, :-1], float(self.averaged_states[t, -1]))

    @property
    def averaged(self) -> Line:
        """The mean of the weights after every visit to a point, whether or not it was a mistake."""
        return self.averaged_at(-1)

    @cached_property
    def cycle(self) -> Cycle | None:
        """The first loop: in a fixed order, two passes that begin with exactly the same weights."""
        if self.shuffle or self.converged:
            return None
        states, seen = self._whole[1] + 0.0, dict[bytes, int]()
        starts = np.searchsorted(self.visits, np.arange(self.epochs + 1) * len(self.y)).tolist()
        for epoch, t in enumerate(starts):
            if (first := seen.setdefault(states[t].tobytes(), epoch)) < epoch:
                loop = Cycle(starts[first], t - starts[first], first + 1, epoch - first)
                # On separable data, weights repeat only if rounding swallows the updates.
                return None if self.separable else loop
        return None

    @property
    def ending(self) -> Literal["settled", "cycles", "capped"]:
        """How the run ended. Reaching the cap says nothing about the data: `separable` does."""
        return "settled" if self.converged else "cycles" if self.cycle else "capped"

    @cached_property
    def novikoff(self) -> Novikoff | None:
        """R, γ, u and the bound on updates. None unless the classes are known to be separable."""
        start = (self.states[0] if self.bias else self.w0) / self.learning_rate
        try:
            return novikoff(self.X, self.y, bias=self.bias, start=start) if self.separable else None
        except BeyondPrecision:
            return None


def fit_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    *,
    bias: bool = True,
    w0: ArrayLike | None = None,
    b0: float = 0.0,
    learning_rate: float = 1.0,
    max_epochs: int | None = None,
    shuffle: bool = False,
    seed: int = 0,
) -> PerceptronRecord:
    """Visit the points in turn, and add the learning rate times y·x to w wherever y(w·x + b) ≤ 0.

    It stops after a pass with no update, or at the cap: by default 1,000 passes, or fewer if the
    record grows very long.
    """
    X, y = labelled(X, y)
    d = X.shape[1]
    first = np.zeros(d) if w0 is None else np.array(parse_setting("w0", w0))
    if len(first) != d:
        raise LinclassError(
            f"--w0 needs one number for each feature: {d}, not {len(first)}.", setting="w0"
        )
    b0, rate = parse_setting("b0", b0), parse_setting("learning_rate", learning_rate)
    if b0 and not bias:
        raise LinclassError("With --no-bias, b stays at 0.", "Leave out --b0.", setting="b0")
    Z, w, _ = _scaled_steps(signed_rows(X, y, bias), np.append(first, b0), rate)

    def one_pass(order: Ints | None) -> Iterator[int]:
        rows, place = Z if order is None else Z[order], 0
        while place < len(rows):
            wrong = rows[place : place + LOOK_AHEAD].dot(w) <= 0
            if wrong[ahead := int(wrong.argmax())]:
                np.add(w, rows[place + ahead], out=w)
                yield place + ahead
                place += ahead + 1
            else:
                place += LOOK_AHEAD

    run = make_passes(one_pass, X.shape, max_epochs, shuffle, seed)
    return PerceptronRecord(X=X, y=y, bias=bias, w0=first, b0=b0, learning_rate=rate, **run)
