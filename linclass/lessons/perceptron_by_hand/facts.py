"""A perceptron exercise: the arithmetic of each visit, and how much time each is given."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, groupby
from typing import Literal

import numpy as np

from linclass.learn import Dataset
from linclass.learn.exact_perceptron import ExactPerceptron, Visit, exact_perceptron
from linclass.learn.rationals import Vector, dot
from linclass.lessons.shared.arithmetic import (
    ORDINALS,
    Working,
    check_lengths,
    factor,
    plain,
    products,
    signed,
    source,
)

EXERCISE = Dataset(
    np.array([[1, 3], [0, -2], [-2, 1], [3, 2]]), np.array([1, -1, 1, -1]), source="exercise"
)
EXERCISE_START = {"w0": (-1.0, -1.0), "learning_rate": 0.5}

Pace = Literal["slow", "asked", "spoken", "quick", "skipped"]
State = tuple[Vector, Fraction]
_ALL_VISITS, _LEAST_SPOKEN = 180, 85
"""The seconds for all the visits together, and for those that are spoken however many follow."""
QUICK_VISIT = 1.6
"""The seconds for a visit that is written out, but not spoken."""
_MOST_STATES, _MOST_MILESTONES = 25, 8
_MOST_LISTED, _MOST_BACKWARD_EPOCHS = 40, 50


@dataclass(frozen=True)
class Stretch:
    """Consecutive `visits`, counted from 0, that go at one `pace`."""

    pace: Pace
    visits: range


@dataclass(frozen=True)
class Facts:
    run: ExactPerceptron

    def __post_init__(self) -> None:
        shown = (self.run.trace[t] for t, pace in enumerate(self.paces) if pace != "skipped")
        numbers = [each for visit in shown for each in (visit.score, visit.b, *visit.w)]
        check_lengths([*numbers, *self.run.decision, *sum(self.run.X, self.run.w0)], "perceptron")

    @property
    def n(self) -> int:
        return len(self.run.y)

    @property
    def score_name(self) -> str:
        return "w dot x + b" if self.run.bias else "w dot x"

    @cached_property
    def paces(self) -> list[Pace]:
        """Slow until an update is explained, then quicker. The last epoch is never skipped.

        The more visits there are, the fewer are spoken, so that as many as can be are shown.
        """
        trace, n = self.run.trace, self.n
        paces: list[Pace] = []
        seconds, updates, each = 0.0, 0, QUICK_VISIT + 1 / n
        for t, visit in enumerate(trace):
            updates += visit.update
            spare = _ALL_VISITS - seconds - each * (len(trace) - t)
            recheck = self.run.converged and visit.epoch == self.run.epochs > 2
            speaking = not t or not (recheck or paces[-1] in ("quick", "skipped"))
            if speaking and (seconds < _LEAST_SPOKEN or spare > 12):
                if not t or (visit.update and updates == 1):
                    paces.append("slow")
                    seconds += 40 if visit.update else 26
                else:
                    paces.append("asked" if visit.update and updates == 2 else "spoken")
                    seconds += (26 if updates == 2 else 13) if visit.update else 6
            elif t % n and paces[-1] == "skipped":
                paces.append("skipped")
            elif t % n or visit.epoch == self.run.epochs or seconds + 2 * n * each <= _ALL_VISITS:
                paces.append("quick")
                seconds += each
            else:
                paces.append("skipped")
        return paces

    def stretches(self, first_epoch: bool) -> list[Stretch]:
        """Return the visits of the first epoch, or of all the others, as they are narrated."""

        def group(t: int) -> tuple[Pace, int]:
            pace = self.paces[t]
            return pace, {"skipped": 0, "quick": t // self.n}.get(pace, t)

        visits = range(self.n) if first_epoch else range(self.n, len(self.paces))
        groups = ((pace, list(members)) for (pace, _), members in groupby(visits, group))
        return [Stretch(pace, range(members[0], members[-1] + 1)) for pace, members in groups]

    def updates_in(self, visits: range) -> int:
        return sum(self.run.trace[t].update for t in visits)

    def states(self, visits: range) -> list[State]:
        """Return (w, b) before some visits and after their updates: a sample, if those are many."""
        states = [self.run.before(t + 1) for t in visits if self.run.trace[t].update]
        every = -(-len(states) // _MOST_STATES) or 1
        return [self.run.before(visits[0]), *states[::-every][::-1]]

    @property
    def milestones(self) -> dict[int, State]:
        """(w, b) after so many updates: the first few and the last, if there are many."""
        states = [self.run.before(0), *((visit.w, visit.b) for visit in self.run.updates)]
        counts = [*range(len(states) - 1)[:_MOST_MILESTONES], len(states) - 1]
        return {count: states[count] for count in counts}

    def spoken(self, t: int) -> dict[str, object]:
        """Return the values of a visit, for a line of narration."""
        visit = self.run.trace[t]
        label = self.run.y[visit.index]
        return {
            "point": visit.index + 1,
            "place": ORDINALS[visit.index],
            "label": signed(label),
            "score": plain(visit.score),
            "product": plain(label * visit.score),
            "weights": plain(visit.w),
            "bias": plain(visit.b),
            "biased": self.run.bias,
            "positive": label > 0,
            "update": visit.update,
            "fixed": visit.index not in self.mistakes((visit.w, visit.b)),
            "features": plain(self.run.X[visit.index]),
            "old": plain(self.run.before(t)[0]),
            "old_bias": plain(self.run.before(t)[1]),
            "rate": plain(self.run.learning_rate),
        }

    @property
    def listed_visits(self) -> list[dict[str, object]]:
        """The rows of the notes' trace table: all the visits, or the first few epochs of many."""
        return [
            self.spoken(t) | {"epoch": t // self.n + 1}
            for t in range(len(self.run.trace))[: max(_MOST_LISTED // self.n, 1) * self.n]
        ]

    @property
    def lists_all(self) -> bool:
        return len(self.listed_visits) == len(self.run.trace)

    def score(self, index: int, state: State, score: Fraction) -> Working:
        w, b = state
        terms = products(w, self.run.X[index], b if self.run.bias else None, "weight")
        return Working(f"{self.score_name} =", (*terms, f"= {score}"))

    def working(self, t: int) -> list[Working]:
        """Return a visit's score, its test, and any update of w and of b."""
        run, visit = self.run, self.run.trace[t]
        label, test = run.y[visit.index], "<= 0" if visit.update else "> 0"
        product = f"{factor(label)} dot {factor(visit.score)}", f"= {label * visit.score}", test
        lines = [
            self.score(visit.index, run.before(t), visit.score),
            Working(f"y ({self.score_name}) =", product),
        ]
        return lines + self._update(visit, *run.before(t)) * visit.update

    def _update(self, visit: Visit, w: Vector, b: Fraction) -> list[Working]:
        run = self.run
        step = f"+ {run.learning_rate} dot {factor(run.y[visit.index])}"
        moved = source(w, "weight"), f"{step} dot {source(run.X[visit.index])}"
        return [
            Working("w <-", (*moved, f"= {source(visit.w, 'weight')}")),
            Working("b <-", (source(b, "bias"), step, f"= {source(visit.b, 'bias')}")),
        ][: 1 + run.bias]

    def mistakes(self, state: State) -> list[int]:
        w, b = state
        return [i for i, x in enumerate(self.run.X) if self.run.y[i] * (dot(w, x) + b) <= 0]

    @property
    def wrong(self) -> list[int]:
        """The rows that the last weights get wrong."""
        return self.mistakes((self.run.w, self.run.b))

    @cached_property
    def backward(self) -> State | None:
        """Where the run ends with the points in reverse order, if that is another boundary."""
        run = self.run
        other = exact_perceptron(
            np.array(run.X[::-1], dtype=float),
            run.y[::-1],
            bias=run.bias,
            w0=np.array(run.w0, dtype=float),
            b0=float(run.b0),
            learning_rate=float(run.learning_rate),
            max_epochs=_MOST_BACKWARD_EPOCHS,
        )
        pairs = zip((*run.w, run.b), (*other.w, other.b), strict=True)
        differs = any(a * d != b * c for (a, b), (c, d) in combinations(pairs, 2))
        return (other.w, other.b) if other.converged and differs else None

    @property
    def loop(self) -> list[tuple[int, State]]:
        """Two epochs that begin with the same weights, each with those."""
        cycle = self.run.cycle
        epochs = (cycle.epoch, cycle.epoch + cycle.epochs) if cycle else ()
        return [(epoch, self.run.before((epoch - 1) * self.n)) for epoch in epochs]
