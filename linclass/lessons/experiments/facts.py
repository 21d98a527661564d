"""The experiments of the lecture on measuring a learner, and the four findings that they test."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from linclass.core.settings import Settings
from linclass.learn.claims import Estimate, trend
from linclass.learn.data import Dataset
from linclass.learn.experiments import ExperimentRecord, ExperimentRow
from linclass.learn.perceptron import Line
from linclass.learn.ties import first_max
from linclass.lessons.experiments.experiment_cache import cached_experiment
from linclass.lessons.shared.evidence import margin_line, sample_of

REPEATS, TEST_POINTS = 20, 10_000
SIZES = (10, 20, 40, 80, 160, 320)
DIMENSIONS = (2, 5, 10, 20, 50)
GAPS = (0, 0.2, 0.4, 0.6, 0.8)
MEANS = (0, 1, 2, 3, 4)
MARGIN_SIZES = (5, 10, 20, 40, 80)
RIVALS = ("perceptron", "hard-svm", "svm")
FINDINGS = {"flattery": 1, "size": -1, "dimension": 1, "overlap": -1}
"""For each finding, which way the error goes from the first of its `contrast` to the second."""

Rows = Sequence[ExperimentRow]


class Study:
    """Runs each experiment when it is first needed, as `linclass experiment` would."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def run(self, data: str, *models: str, **swept: Any) -> ExperimentRecord:
        """Run some models, by default the perceptron, with values that replace the settings'."""
        models = models or ("perceptron",)
        names = ["n", "seed", "mean" if data == "gaussian" else "gap"]
        names += ["C"] * ("svm" in models) + ["max_epochs"] * ("perceptron" in models)
        return cached_experiment(
            reuse=self.settings.cache,
            data=data,
            model=models,
            repeats=REPEATS,
            test_points=TEST_POINTS,
            **{name: getattr(self.settings, name) for name in names} | swept,
        )

    @cached_property
    def base(self) -> ExperimentRecord:
        return self.run("gaussian")

    @cached_property
    def sizes(self) -> ExperimentRecord:
        return self.run("gaussian", "perceptron", "averaged", n=SIZES)

    @cached_property
    def dimensions(self) -> Rows:
        return self.run("gaussian", d=DIMENSIONS).rows

    @cached_property
    def rivals(self) -> Rows:
        return self.run("gaussian", *RIVALS, n=MARGIN_SIZES[-1]).rows

    @property
    def most_flattered(self) -> int:
        """The base experiment's trial whose test error is furthest above its training error."""
        row = self.base.rows[0]
        return first_max(row.risks - row.train_errors)

    @property
    def restless(self) -> bool:
        """Whether on the largest samples the perceptron never settles, and averaging beats it."""
        plain, averaged = self.sizes.select(n=SIZES[-1])
        beaten = Estimate.of(averaged.risks).below(Estimate.of(plain.risks))
        return beaten and bool(plain.train_errors.all())

    def streets(self, n: int, C: float | None = None) -> tuple[list[Dataset], list[Line | None]]:
        """Return every trial's n points from the clouds, and its SVM. Without C, that is hard."""
        samples = [sample_of(replace(self.base.rows[0], n=n), k) for k in range(REPEATS)]
        return samples, [margin_line(sample, C) for sample in samples]

    def contrast(self, finding: str) -> tuple[Estimate, Estimate]:
        """Return the two error rates that a finding compares. All are on the Gaussian clouds."""
        if finding == "flattery":
            row = self.base.rows[0]
            return Estimate.of(row.train_errors), Estimate.of(row.risks)
        if finding == "size":
            rows: Rows = self.sizes.select(model="averaged")
        else:
            rows = self.dimensions if finding == "dimension" else self.rivals
        return Estimate.of(rows[0].risks), Estimate.of(rows[-1].risks)

    def supports(self, finding: str) -> bool:
        return trend(*self.contrast(finding)) == FINDINGS[finding]
