"""What each panel is to show. A many-class record may take one for each two-class problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from linclass.figures.projection import Projection, project
from linclass.figures.states import State
from linclass.learn.data import Dataset, Ints, MulticlassData
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.perceptron import Line


@dataclass(frozen=True, eq=False)
class TwoClassProblem:
    """One class of the `whole` data against another, or against the rest, with its `record`."""

    whole: MulticlassData
    positive: int
    negative: int | None
    record: Any

    @property
    def data(self) -> Dataset:
        return self.whole.binary(self.positive, self.negative)

    @property
    def codes(self) -> Ints:
        """The class in the whole data of each of the problem's points."""
        codes, pair = self.whole.codes, (self.positive, self.negative)
        return codes if self.negative is None else codes[np.isin(codes, np.array(pair))]

    @property
    def name(self) -> str:
        other = "the rest" if self.negative is None else self.whole.classes[self.negative]
        return f"{self.whole.classes[self.positive]} against {other}"


def problems_of(record: MulticlassRecord, data: Dataset) -> list[TwoClassProblem]:
    assert isinstance(data, MulticlassData)
    pairs = zip(record.pairs, record.records, strict=True)
    return [TwoClassProblem(data, *pair, each) for pair, each in pairs]


@dataclass(frozen=True, eq=False)
class Subplot:
    """A `view` with the `states` that its axes must hold. The last is the one at rest."""

    view: Projection
    states: Sequence[State]
    problem: TwoClassProblem | None = None

    @classmethod
    def of(
        cls, data: Dataset, last: State | None, problem: TwoClassProblem | None = None
    ) -> "Subplot":
        return cls(project(data, last), [last] if last else [], problem)

    @property
    def straight(self) -> bool:
        """Whether there is a boundary, or a fit, that is drawn as a straight line."""
        return bool(self.states) and isinstance(self.view.rule(self.states[-1]), Line)

    @property
    def bending(self) -> bool:
        """Whether curved margins change shape. They are then solid, since dashes would jump."""
        solved = [each.rule for each in self.states if each.svm is not None]
        curved = not self.straight and not self.view.data.regression
        return curved and any(rule is not solved[0] for rule in solved)
