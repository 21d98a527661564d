"""The experiments that ask where a learner's mistakes come from, and the claims that they test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from linclass.core.settings import Settings
from linclass.learn.claims import ROWS_PER_PARAMETER, VISIBLE, Estimate, trend
from linclass.learn.data import Dataset
from linclass.learn.experiments import ExperimentRecord, ExperimentRow
from linclass.learn.perceptron import Line, fit_perceptron
from linclass.learn.separability import is_separable
from linclass.learn.ties import first_max
from linclass.lessons.experiments.evidence import lines_of, margin_line, sample_of
from linclass.lessons.shared.stored import stored_experiment

REPEATS, TEST_POINTS = 20, 10_000
SIZES = (10, 20, 40, 80, 160, 320)
DIMENSIONS = (2, 5, 10, 20, 50)
GAPS = (0, 0.2, 0.4, 0.6, 0.8)
MEANS = (1, 2, 3, 4)
MARGIN_SIZES = (5, 10, 20, 40, 80)
LAST_UPDATES = 9
RIVALS = ("perceptron", "hard-svm", "svm")


@dataclass(frozen=True)
class Results:
    """The trials at each step of an experiment: for each value of a setting, or each learner."""

    rows: Sequence[ExperimentRow]

    @cached_property
    def risks(self) -> list[Estimate]:
        return [Estimate.of(row.risks) for row in self.rows]

    @cached_property
    def training(self) -> list[Estimate]:
        return [Estimate.of(row.train_errors) for row in self.rows]

    @cached_property
    def lines(self) -> list[list[Line]]:
        """Each step's lines, for steps in the plane."""
        if len({row.model for row in self.rows}) > 1:
            return [lines_of([row])[0] for row in self.rows]
        return lines_of(self.rows)

    @property
    def trend(self) -> int:
        """+1 if the risk clearly rises from the first step to the last, −1 if it falls, or 0."""
        return trend(self.risks[0], self.risks[-1])

    @property
    def highest(self) -> float:
        """The top of the highest error band."""
        pairs = zip(self.rows, self.risks, strict=True)
        return max(risk.mean + risk.error for row, risk in pairs if not row.not_separable)


@dataclass(frozen=True)
class Facts:
    """Runs each experiment when it is first needed, as `linclass experiment` would."""

    settings: Settings

    def record(self, data: str, *models: str, **swept: Any) -> ExperimentRecord:
        """Run some models, by default the perceptron, with values that replace the settings'."""
        models = models or ("perceptron",)
        names = ["n", "seed", "mean" if data == "gaussian" else "gap"]
        names += ["C"] * ("svm" in models) + ["max_epochs"]
        return stored_experiment(
            reuse=self.settings.cache,
            data=data,
            model=models,
            repeats=REPEATS,
            test_points=TEST_POINTS,
            **{name: getattr(self.settings, name) for name in names} | swept,
        )

    def run(self, data: str, *models: str, **swept: Any) -> Results:
        return Results(self.record(data, *models, **swept).rows)

    @cached_property
    def base(self) -> Results:
        return self.run("gaussian")

    @cached_property
    def means(self) -> Results:
        return self.run("gaussian", mean=MEANS)

    @cached_property
    def sizes(self) -> list[Results]:
        """The perceptron and the averaged perceptron, on ever larger samples."""
        record = self.record("gaussian", "perceptron", "averaged", n=SIZES)
        return [Results(record.select(model=model)) for model in ("perceptron", "averaged")]

    @cached_property
    def dimensions(self) -> Results:
        return self.run("gaussian", d=DIMENSIONS)

    @cached_property
    def rivals(self) -> Results:
        return self.run("gaussian", *RIVALS, n=MARGIN_SIZES[-1])

    @cached_property
    def separable_rivals(self) -> Results:
        return self.run("separable", *RIVALS, n=MARGIN_SIZES[-1])

    @property
    def row(self) -> ExperimentRow:
        """The trials that every experiment starts from."""
        return self.base.rows[0]

    @cached_property
    def example(self) -> int:
        """The trial whose test error is furthest above its training error."""
        return first_max(self.row.risks - self.row.train_errors)

    @cached_property
    def sample(self) -> Dataset:
        return sample_of(self.row, self.example)

    @property
    def order(self) -> list[int]:
        """The trials in the order shown, which begins with the example."""
        return sorted(range(REPEATS), key=lambda k: k != self.example)

    @property
    def line(self) -> Line:
        return self.base.lines[0][self.example]

    @property
    def fresh(self) -> Dataset:
        return Dataset(*self.row.trial(self.example)[1])

    @property
    def flattered(self) -> int:
        """In how many trials the test error is above the training error."""
        return int((self.row.risks > self.row.train_errors).sum())

    @property
    def worst_trial(self) -> float:
        """The highest error of either kind in the trials that every experiment starts from."""
        return max(*self.row.risks, *self.row.train_errors)

    @property
    def highest(self) -> float:
        """The highest average risk in the four findings, which one scale must hold."""
        return max(each.highest for each in (self.base, *self.sizes, self.dimensions, self.rivals))

    @property
    def flatters(self) -> bool:
        return self.base.training[0].below(self.base.risks[0])

    @property
    def above_floor(self) -> bool:
        return Estimate(self.row.bayes_risk, 0).below(self.base.risks[0])

    @property
    def too_good(self) -> bool:
        """Whether the mean training error, as it is drawn, lies under the Bayes risk."""
        return self.base.training[0].mean < self.row.bayes_risk - VISIBLE

    @property
    def restless(self) -> bool:
        """Whether more data brings no clear change, because the perceptron cannot settle.

        No line separates any of the largest samples, and averaging does clearly better on them.
        """
        plain, averaged = self.sizes
        samples = (sample_of(plain.rows[-1], k) for k in range(REPEATS))
        stuck = not plain.trend and averaged.risks[-1].below(plain.risks[-1])
        return stuck and not any(is_separable(each.X, each.y) for each in samples)

    @property
    def last_lines(self) -> list[Line]:
        """The perceptron's line after each of its last updates, on the first largest sample."""
        row = self.sizes[0].rows[-1]
        run = fit_perceptron(*row.trial(0)[0], max_epochs=row.max_epochs)
        return [run.line(t) for t in range(len(run.states))[-LAST_UPDATES:]]

    @property
    def data_helps(self) -> bool:
        return self.sizes[1].trend < 0

    @property
    def noise_hurts(self) -> bool:
        return self.dimensions.trend > 0

    @property
    def fooled(self) -> bool:
        """Whether with the most features no trial has a training error, and the risk is higher."""
        return self.noise_hurts and not self.dimensions.rows[-1].train_errors.any()

    @property
    def overfits(self) -> bool:
        """Whether the most features train no worse than the fewest, and test clearly worse.

        There must be room to overfit, and a clear gap between training and test error.
        """
        training, risks = self.dimensions.training, self.dimensions.risks
        has_room = self.row.n < ROWS_PER_PARAMETER * (DIMENSIONS[-1] + 1)
        trains_as_well = training[-1].mean <= training[0].mean
        return has_room and trains_as_well and self.noise_hurts and training[-1].below(risks[-1])

    @property
    def soft_wins(self) -> bool:
        return self.rivals.trend < 0

    @property
    def hard_wins(self) -> bool:
        """Whether the hard margin clearly beats the perceptron on separable classes."""
        plain, hard, _ = self.separable_rivals.risks
        return hard.below(plain)

    def street(self, *, soft: bool) -> tuple[ExperimentRow, Dataset, Line]:
        """Return a row, a small sample like its own, and an SVM: hard, or soft on the clouds."""
        row = self.row if soft else self.separable_rivals.rows[0]
        sample = sample_of(replace(row, n=20))
        line = margin_line(sample, self.settings.C if soft else None)
        assert line is not None
        return row, sample, line

    def streets(self, n: int, C: float | None = None) -> list[tuple[Dataset, Line | None]]:
        """Return every trial's n points from the clouds, and its SVM. Without C, that is hard."""
        samples = (sample_of(replace(self.row, n=n), k) for k in range(REPEATS))
        return [(sample, margin_line(sample, C)) for sample in samples]
