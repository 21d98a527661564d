"""What a panel shows at one moment: a rule, and what it makes of the points."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass.learn.data import Dataset, Floats
from linclass.learn.expansion import Bumps
from linclass.learn.geometry import line_of
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.perceptron import Line, PerceptronRecord
from linclass.learn.svm import SupportRecord


@dataclass(frozen=True, eq=False)
class State:
    """A `rule` with its `scores` at the points. It is a `Line` wherever it is linear.

    An `svm` has the multipliers, and margins that are drawn a share `reach` of the way out. Its
    rings and slack have `arrived` from 0 to 1. `spot` is the row that is in the spotlight.
    """

    rule: Any
    scores: Floats
    wrong: Mask
    svm: Any = None
    reach: float = 1.0
    arrived: float = 1.0
    spot: int | None = None


def state_of(record: Any, data: Dataset) -> State:
    """Return the state that a record, or a line, ends in."""
    if isinstance(record, SupportRecord):
        rule = record if record.w is None else line_of(record)
        return State(rule, record.decision, misclassified(record.decision, data.y), record)
    if isinstance(record, Line):
        return scored(record, data)
    return after(record, -1)


def scored(rule: Any, data: Dataset) -> State:
    scores = rule.decide(data.X)
    return State(rule, scores, misclassified(scores, data.y))


def after(run: PerceptronRecord | KernelPerceptronRecord, t: int) -> State:
    """Return a perceptron's state after t updates, with the mistakes that the run itself found."""
    rule: Any
    if isinstance(run, PerceptronRecord):
        rule = run.line(t)
    else:
        heights, b = run.counts_at(t) * run.y, float(run.biases[t])
        linear = run.kernel.name == "linear"
        rule = Line(heights @ run.X, b) if linear else Bumps(run.kernel, run.X, heights, b)
    wrong = np.zeros(len(run.y), bool)
    wrong[run.wrong(t)] = True
    return State(rule, rule.decide(run.X), wrong)
