"""What a panel shows at one moment: a rule, and what it makes of the points."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from linclass.learn.data import Dataset, Floats
from linclass.learn.expansion import Bumps
from linclass.learn.geometry import line_of
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.perceptron import Line, PerceptronRecord
from linclass.learn.svm import SupportRecord

Perceptron = PerceptronRecord | KernelPerceptronRecord


@dataclass(frozen=True, eq=False)
class State:
    """A `rule` with its `scores` at the points. It is a `Line` wherever it is linear.
    A many-class rule has a column of scores for each of its records.

    An `svm` has the multipliers, and margins that are drawn a share `reach` of the way out. Its
    rings and slack have `arrived` from 0 to 1. `spots` are the rows in the spotlight.
    """

    rule: Any
    scores: Floats
    wrong: Mask
    svm: Any = None
    reach: float = 1.0
    arrived: float = 1.0
    spots: tuple[int, ...] = ()


def state_of(record: Any, data: Dataset) -> State:
    """Return the state that a record, or a line, ends in."""
    if isinstance(record, SupportRecord):
        rule = record if record.w is None else line_of(record)
        return State(rule, record.decision, misclassified(record.decision, data.y), record)
    if isinstance(record, MulticlassRecord):
        return State(record, record.scores(data.X), record.wrong)
    if isinstance(record, Line):
        return scored(record, data.X, data.y)
    return after(record, -1)


def scored(rule: Any, X: Floats, y: Floats) -> State:
    scores = rule.decide(X)
    return State(rule, scores, misclassified(scores, y))


def after(run: Perceptron, t: int) -> State:
    """Return a perceptron's state after t updates, with the mistakes that the run itself found."""
    state = between(run, range(len(run.indices) + 1)[t], 0)
    # The kernel perceptron replays its run to find them, so it is asked only where rounding tells.
    if isinstance(run, KernelPerceptronRecord) and state.wrong.sum() == run.mistakes[t]:
        return state
    return replace(state, wrong=np.isin(np.arange(len(run.y)), run.wrong(t)))


def between(run: Perceptron, t: int, part: float) -> State:
    """Return the state when a part of the next update has been added to the first t."""
    if isinstance(run, PerceptronRecord):
        now = run.states[t] + part * (run.states[t + (part > 0)] - run.states[t])
        return scored(Line(now[:-1], float(now[-1])), run.X, run.y)
    heights = run.y * ((1 - part) * run.counts_at(t) + part * run.counts_at(t + (part > 0)))
    b = float(heights.sum() * run.bias)
    linear = run.kernel.name == "linear"
    rule = Line(heights @ run.X, b) if linear else Bumps(run.kernel, run.X, heights, b)
    return scored(rule, run.X, run.y)
