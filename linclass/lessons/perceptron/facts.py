"""The numbers and claims of the lecture on the perceptron."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from linclass.learn import Dataset, Line, PerceptronRecord, fit_perceptron
from linclass.learn.data import Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.geometry import foot, line_of, rotated, widest_street
from linclass.learn.ties import first_max, first_min

EXPLAINED = 3
"""So many updates are shown in full, before the lecture speeds up."""
EPOCHS, TURNS = 200, 3
"""Unless told otherwise, a run stops after so many epochs, or so many turns of a cycle."""
COMPARED = 6
"""Two learning rates are followed for so many updates."""
CELLS = 20
"""The photocells along each side of the eye of Rosenblatt's machine."""

ROW = Dataset(np.c_[[0.2, 0.6, 1.0, 2.0, 2.5, 3.0], np.zeros(6)], np.repeat([-1, 1], 3), ("x1", ""))
"""Points on a number line that no boundary through the origin separates."""
LIFTED = np.c_[ROW.X[:, 0], np.ones(ROW.n)]


def train(data: Dataset, max_epochs: int | None, **options: Any) -> PerceptronRecord:
    """Run the perceptron. Unless given a cap, a run that cycles stops once that is plain to see."""
    run = fit_perceptron(data.X, data.y, max_epochs=max_epochs or EPOCHS, **options)
    if max_epochs or not run.cycle:
        return run
    enough = run.cycle.epoch - 1 + TURNS * run.cycle.epochs
    return fit_perceptron(data.X, data.y, max_epochs=min(enough, EPOCHS), **options)


def imperfect_rule(data: Dataset) -> Floats:
    """Return weights, as long as a typical point, that get about a fifth of the points wrong.

    Their line keeps clear of the points if it can. It is never a diagonal, where grid points lie.
    """
    length = 0.75 * float(np.abs(data.X).max()) or 1.0
    choices = np.array([rotated((length, 0), turn) for turn in range(5, 360, 10) if turn % 45])
    products = data.y[:, None] * (data.X @ choices.T)
    wrong = (products < 0).mean(axis=0)
    grazes = (np.abs(products[data.X.any(axis=1)]) < 0.03 * length**2).any(axis=0)
    cost = np.abs(wrong - 0.2) + (wrong == 0) + 0.06 * (choices[:, 1] < 0) + 0.05 * grazes
    return choices[first_min(cost)]


def printed_score(rule: Line, x: Floats, form: str) -> float:
    """Return the score that a reader gets from weights printed in a form, and x to two decimals.

    Where that rounding would change the prediction, it is the true score.
    """
    *w, b = (float(form.format(value)) for value in (*rule.w, rule.b))
    printed = float(np.dot(w, [float(f"{value:.2f}") for value in x])) + b
    true = float(rule.decide([x])[0])
    return printed if printed * true > 0 else true


def machine_run() -> PerceptronRecord:
    """Return a run on pictures of discs and triangles, with a feature for each photocell."""
    random, y = np.random.default_rng(3), np.tile([1, -1], 10)
    grid = np.mgrid[:CELLS, :CELLS].reshape(2, 1, -1) - (CELLS - 1) / 2
    up, across = (grid - random.uniform(-2, 2, (2, len(y), 1))) / random.uniform(5, 7, (len(y), 1))
    disc, triangle = np.hypot(up, across) < 1, (up > -1) & (2 * np.abs(across) < 1.1 - up)
    return fit_perceptron(np.where(y[:, None] > 0, disc, triangle).astype(float), y)


@dataclass(frozen=True)
class Gap:
    """The `line` down the widest gap, and the `zoom` at which that is plain at a narrow `place`."""

    line: Line
    place: Floats
    zoom: float


@dataclass(frozen=True)
class WorkedUpdate:
    """The update that follows `t` others: on the point `x` in some `row`, with label `y`.

    It takes the rule from `old` to `new`, and y times the point's score from `before` to `after`.
    `spoiled` has the rows that were right until then.
    """

    t: int
    row: int
    x: Floats
    y: float
    old: Line
    new: Line
    spoiled: Ints

    @property
    def before(self) -> float:
        return self.y * float(self.old.decide([self.x])[0])

    @property
    def after(self) -> float:
        return self.y * float(self.new.decide([self.x])[0])

    @property
    def turns(self) -> bool:
        """Whether w points along another line than it did."""
        return bool(np.linalg.matrix_rank([self.old.w, self.new.w]) == 2)


@dataclass(frozen=True)
class Facts:
    """A perceptron's `run` on some `data`."""

    data: Dataset
    run: PerceptronRecord

    @property
    def total(self) -> int:
        return len(self.run.indices)

    @cached_property
    def gap(self) -> Gap | None:
        """None unless the classes are linearly separable."""
        if (svm := widest_street(self.data)) is None:
            return None
        line, zoom = line_of(svm), 0.06 * span(self.data.X) / svm.width
        return Gap(line, foot(line, self.data.X[svm.support[0]]), min(zoom, 8))

    @cached_property
    def guess(self) -> Line:
        return Line(imperfect_rule(self.data), 0)

    def turned(self, degrees: float) -> Line:
        return Line(rotated(self.guess.w, degrees), 0)

    def probe(self, degrees: float) -> Floats:
        """Return a point at some angle to the guess."""
        return 0.7 * rotated(self.guess.w, degrees)

    @cached_property
    def examples(self) -> dict[int, float]:
        """The guess's scores of its best point, if that is right, and its worst, if wrong."""
        scores = self.guess.decide(self.data.X)
        products = self.data.y * scores
        rows = (first_max(products), 1), (first_min(products), -1)
        return {row: float(scores[row]) for row, sign in rows if sign * products[row] > 0}

    @cached_property
    def places(self) -> Floats:
        """What the plot must hold besides the data: the origin, the probe and early weights."""
        early = self.run.weights[: EXPLAINED + 1]
        near = np.abs(early).max(axis=1) <= 1.3 * np.abs(self.data.X).max()
        probes = [self.probe(degrees) for degrees in (45, 90, 135, 180)]
        return np.vstack([np.zeros(2), self.guess.w, *probes, early[near]])

    @cached_property
    def explained(self) -> list[WorkedUpdate]:
        run = self.run
        return [
            WorkedUpdate(
                t,
                int(row),
                run.X[row],
                float(run.y[row]),
                run.line(t),
                run.line(t + 1),
                np.setdiff1d(run.wrong(t + 1), run.wrong(t)),
            )
            for t, row in enumerate(run.indices[:EXPLAINED])
        ]

    @property
    def resumed(self) -> int:
        """Where the run is taken up again: at its start, if little of it has not been shown."""
        return EXPLAINED if self.total >= 2 * EXPLAINED else 0

    def epoch_at(self, t: float) -> int:
        """Return the epoch of the update that is under way, or was last made."""
        return int(self.run.update_epochs[math.ceil(t) - 1]) if t else 1

    @property
    def bumpy(self) -> bool:
        """Whether some update adds to the mistakes."""
        return bool((np.diff(self.run.mistakes) > 0).any())

    @property
    def from_zero(self) -> bool:
        return not self.run.states[0].any()

    @cached_property
    def rates(self) -> tuple[PerceptronRecord, PerceptronRecord]:
        """The first epochs of two runs from zero, with learning rates of 1 and of a half."""
        run = self.run
        alike: dict[str, Any] = {"bias": run.bias, "shuffle": run.shuffle, "seed": run.seed}
        whole, half = (
            fit_perceptron(run.X, run.y, learning_rate=rate, max_epochs=COMPARED, **alike)
            for rate in (1, 0.5)
        )
        return whole, half

    @property
    def compared(self) -> int:
        """How far to follow those two: a few updates, to a w that is not zero if there is one."""
        lengths = np.linalg.norm(self.rates[0].weights[: COMPARED + 1], axis=1)
        return int(np.flatnonzero(lengths >= lengths.max() / 2)[-1])

    @cached_property
    def crossing(self) -> tuple[Line, Floats, Floats]:
        """A rule for the neuron, with a place where it fires and one where it does not.

        It is the run's last, unless that puts all the points on one side.
        """
        scores = self.run.decide(X := self.data.X)
        if scores.min() < 0 < scores.max():
            return self.run.line(), X[first_max(scores)], X[first_min(scores)]
        return self.guess, self.probe(45), self.probe(180)

    @cached_property
    def row_run(self) -> PerceptronRecord:
        """The run on the lifted number line. Its second weight is the bias."""
        return fit_perceptron(LIFTED, ROW.y, bias=False)
