"""Repeated trials: every model learns from the same samples and is scored on fresh points."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from linclass.core.settings import GENERATORS, parse_setting
from linclass.errors import LinclassError, suggest
from linclass.learn.claims import Estimate
from linclass.learn.data import Floats, Frozen
from linclass.learn.generators import MOST_NUMBERS, Distribution, distribution
from linclass.learn.kernels import LINEAR
from linclass.learn.loading import refuse_others
from linclass.learn.lockstep import PERCEPTRONS, train_together
from linclass.learn.mistakes import error_rate
from linclass.learn.perceptron import Line
from linclass.learn.solver.problem import Problem
from linclass.learn.solver.solve import Solver
from linclass.learn.svm import NotSeparable, solve
from linclass.learn.threads import threads_for

MODELS = (*PERCEPTRONS, "hard-svm", "svm")
RESULTS = ("repeats", "not_separable", "train_error", "risk", "risk_se")
MOST_TRIALS = 100_000
MOST_WORK = 2e11
BATCH_NUMBERS = 4_000_000


def _mean(values: Floats) -> float | None:
    return float(values.mean()) if len(values) else None


@dataclass(frozen=True, eq=False)
class ExperimentRow(Frozen):
    """One model at one setting, with a value for each trial.

    A trial in which no hard margin exists has NaN, and is counted in `not_separable`. The means
    cover the other trials, and are None if there are none. A setting that does not apply is None.
    """

    model: str
    data: str
    n: int
    d: int
    gap: float | None
    mean: float | None
    C: float | None
    bias: bool
    max_epochs: int | None
    seed: int
    test_points: int
    bayes_risk: float
    train_errors: Floats
    risks: Floats

    @property
    def repeats(self) -> int:
        return len(self.risks)

    @property
    def not_separable(self) -> int:
        return int(np.isnan(self.risks).sum())

    @property
    def risk(self) -> float | None:
        return _mean(self.risks[~np.isnan(self.risks)])

    @property
    def risk_se(self) -> float | None:
        """The standard error of `risk`. It needs two trials."""
        risks = self.risks[~np.isnan(self.risks)]
        return Estimate.of(risks).error if len(risks) > 1 else None

    @property
    def train_error(self) -> float | None:
        return _mean(self.train_errors[~np.isnan(self.risks)])

    def summary(self) -> dict[str, Any]:
        """Return the settings and the results, without the single trials."""
        values = {name: value for name, value in vars(self).items() if np.ndim(value) == 0}
        bayes = {"bayes_risk": values.pop("bayes_risk")}
        return values | {name: getattr(self, name) for name in RESULTS} | bayes

    def trial(self, number: int) -> tuple[tuple[Floats, Floats], tuple[Floats, Floats]]:
        """Return the training (X, y) and the test (X, y) of one trial."""
        source = distribution(self.data, self.d, self.gap, self.mean)
        return (
            training_set(source, self.n, self.seed, number),
            scoring_set(source, self.test_points, self.seed, number),
        )


@dataclass(frozen=True, eq=False)
class ExperimentRecord:
    """The rows of an experiment: by setting, and then by model."""

    rows: tuple[ExperimentRow, ...]

    def select(self, **values: Any) -> tuple[ExperimentRow, ...]:
        """Return the rows that have these values, such as `model="pocket", d=2`."""
        wanted = values.items()
        return tuple(row for row in self.rows if all(getattr(row, k) == v for k, v in wanted))


def training_set(source: Distribution, n: int, seed: int, trial: int) -> tuple[Floats, Floats]:
    return source.draw(n, np.random.default_rng([seed, trial, 3]))


def scoring_set(source: Distribution, n: int, seed: int, trial: int) -> tuple[Floats, Floats]:
    return source.draw(n, np.random.default_rng([seed, trial, 4]))


@dataclass(frozen=True)
class ModelChoice:
    """A model with the settings that apply to it."""

    model: str
    C: float | None
    max_epochs: int | None


@dataclass(frozen=True)
class Trial:
    source: Distribution
    seed: int
    number: int
    n: int


def _values(name: str, given: Any) -> tuple[Any, ...]:
    """Return the distinct values of a setting: one value, a list, or text with commas."""
    if isinstance(given, str):
        given = [part.strip() for part in given.split(",")]
    values = list(given) if isinstance(given, Iterable) else [given]
    if not values:
        raise LinclassError(f"The list for '{name}' is empty. Give at least one value.")
    if name != "model":
        values = [None if value is None else parse_setting(name, value) for value in values]
    return tuple(dict.fromkeys(values))


def _learners(model: Any, C: Any, max_epochs: Any, bias: bool) -> list[ModelChoice]:
    learners, models = [], _values("model", model)
    for name in models:
        if name not in MODELS:
            raise LinclassError(f"There is no model '{name}'. {suggest(str(name), MODELS)}")
        prices = _values("C", 1.0 if C is None else C) if name == "svm" else (None,)
        caps = _values("max_epochs", 100 if max_epochs is None else max_epochs)
        learners += [
            ModelChoice(name, *v) for v in product(prices, caps if name in PERCEPTRONS else [None])
        ]
    given = {"C": C, "max_epochs": max_epochs, "bias": None if bias else False}
    has_perceptron = not set(models).isdisjoint(PERCEPTRONS)
    used = ["C"] * ("svm" in models) + ["max_epochs", "bias"] * has_perceptron
    refuse_others((k for k, v in given.items() if v is not None), used, " or ".join(models))
    return learners


def _sources(data: Any, d: Any, gap: Any, mean: Any) -> list[Distribution]:
    if data not in GENERATORS or distribution(data).regression:
        names = [name for name in GENERATORS if not distribution(name).regression]
        raise LinclassError(
            f"An experiment draws fresh points of two classes, so --data must name a generator "
            f"of them: {', '.join(names)}."
        )
    grid = product(_values("d", d), _values("gap", gap), _values("mean", mean))
    return [distribution(data, *values) for values in grid]


def _count(name: str, value: Any, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not 1 <= value <= most:
        raise LinclassError(f"--{name} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def _check_work(trials: list[Trial], learners: list[ModelChoice]) -> None:
    work = 0.0
    for trial, learner in product((trial for trial in trials if not trial.number), learners):
        passes = (learner.max_epochs or 100) * (1 + trial.n / 400 * (learner.model == "pocket"))
        work += passes * trial.n * (trial.source.d + 10)
    repeats = max(trials[-1].number + 1, 20)
    if work * repeats > MOST_WORK or max(t.n * t.source.d for t in trials) > MOST_NUMBERS:
        raise LinclassError(
            "This experiment is over the size limit. Lower -n, -d, --repeats or --max-epochs."
        )


def _batches(trials: list[Trial]) -> Iterator[list[Trial]]:
    """Group trials of one dimension, as many as fit in memory together."""
    batch: list[Trial] = []
    longest = 0
    for trial in trials:
        longest = max(longest, trial.n)
        size = (len(batch) + 1) * longest * (trial.source.d + 1)
        if batch and (trial.source.d != batch[0].source.d or size > BATCH_NUMBERS):
            yield batch
            batch, longest = [], trial.n
        batch.append(trial)
    yield batch


def _svm_line(X: Floats, y: Floats, C: float | None) -> Line | None:
    start = np.zeros(len(y)) if len(y) <= 50 or (C is None and X.shape[1] <= 50) else None
    try:
        record = solve(Problem(X, y, LINEAR, C or math.inf), Solver(thorough=False, start=start))
    except NotSeparable:
        return None
    return Line(record.w, record.b)


def _score(
    batch: list[Trial], learners: list[ModelChoice], bias: bool, test_points: int
) -> Iterator[tuple[tuple[Trial, ModelChoice], tuple[float, float]]]:
    """Yield the training error and the risk of each learner in each trial."""
    samples = [training_set(each.source, each.n, each.seed, each.number) for each in batch]
    lines: dict[ModelChoice, Any] = {}
    for cap in {learner.max_epochs for learner in learners if learner.max_epochs}:
        models = [learner.model for learner in learners if learner.max_epochs == cap]
        trained = train_together(samples, models, bias, cap)
        lines |= {ModelChoice(model, None, cap): trained[model] for model in models}
    for learner in set(learners) - lines.keys():
        lines[learner] = [_svm_line(X, y, learner.C) for X, y in samples]
    for place, trial in enumerate(batch):
        if not place or vars(batch[place - 1]) | {"n": trial.n} != vars(trial):
            test = scoring_set(trial.source, test_points, trial.seed, trial.number)
        for learner in learners:
            line = lines[learner][place]
            train_error, risk = (
                error_rate(X @ line.w + line.b, y) if line else math.nan
                for X, y in (samples[place], test)
            )
            yield (trial, learner), (train_error, risk)


def run_experiment(
    model: str | Iterable[str] = MODELS,
    data: str = "gaussian",
    *,
    n: Any = None,
    d: Any = None,
    gap: Any = None,
    mean: Any = None,
    C: Any = None,
    max_epochs: Any = None,
    seed: Any = None,
    bias: bool = True,
    repeats: int = 20,
    test_points: int = 10_000,
) -> ExperimentRecord:
    """Run every model at every combination of settings, each of which is a value or a list.

    By default n is 100, C is 1, and the perceptron stops after 100 passes. SVMs always have a bias.
    A row does not depend on what else is in the experiment.
    """
    learners = _learners(model, C, max_epochs, bias)
    sources = _sources(data, d, gap, mean)
    sizes, seeds = (
        _values("n", 100 if n is None else n),
        _values("seed", 0 if seed is None else seed),
    )
    repeats = _count("repeats", repeats, MOST_TRIALS)
    if (total := len(sources) * len(sizes) * len(seeds) * repeats) > MOST_TRIALS:
        raise LinclassError(
            f"This experiment has {total:,} trials, and the limit is {MOST_TRIALS:,}.",
            "Lower --repeats, or give shorter lists.",
        )
    widest = max(source.d for source in sources)
    test_points = _count("test-points", test_points, MOST_NUMBERS // widest)
    trials = [Trial(*values) for values in product(sources, seeds, range(repeats), sizes)]
    _check_work(trials, learners)
    scores: dict[tuple[Trial, ModelChoice], tuple[float, float]] = {}
    for batch in _batches(trials):
        with threads_for(max(trial.n for trial in batch)):
            scores.update(_score(batch, learners, bias, test_points))
    rows = []
    for source, size, start, learner in product(sources, sizes, seeds, learners):
        found = np.array([scores[Trial(source, start, k, size), learner] for k in range(repeats)])
        rows.append(
            ExperimentRow(
                data=source.name,
                n=size,
                **{name: getattr(source, name, None) for name in ("d", "gap", "mean")},  # type: ignore[arg-type]
                **vars(learner),
                bias=bias or learner.model not in PERCEPTRONS,
                seed=start,
                test_points=test_points,
                bayes_risk=source.bayes_risk,
                train_errors=found[:, 0],
                risks=found[:, 1],
            )
        )
    return ExperimentRecord(tuple(rows))
