"""What happens in a loop: a run's updates, a margin that widens, or a sweep of real solutions."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from linclass.core.notation import Notation
from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.figures.pacing import Beat, eased, pace
from linclass.figures.projection import Projection
from linclass.figures.request import LAYERS
from linclass.figures.states import State, after, between, state_of
from linclass.figures.subplots import TwoClassProblem
from linclass.figures.wording import counted, model_of, outcome, setting_name, setting_value
from linclass.learn.data import Dataset
from linclass.learn.mistakes import misclassified, overshoots
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.perceptron import Line
from linclass.learn.smo import SMORecord
from linclass.learn.svm import SupportRecord
from linclass.learn.sweeps import Sweep, sweep_C, sweep_epsilon, sweep_gamma

_REFITS: dict[str, Any] = {"C": sweep_C, "gamma": sweep_gamma, "epsilon": sweep_epsilon}
_SYMBOLS = {"C": "𝐶", "gamma": "𝛾", "epsilon": "𝜀"}
_WIDENING = 0.8  # of the motion; in the rest, the support vectors are ringed


class CounterReading(NamedTuple):
    """One figure of the counter. A name that is the user's own has no `symbols` to replace."""

    name: str
    text: str
    color: str = "ink"
    symbols: bool = True


class Moment(NamedTuple):
    state: State
    readings: Sequence[CounterReading]


class Story:
    """The moments of a loop. Each frame has a cue, and frames with equal cues look the same."""

    data: Dataset
    end: Moment

    def cues(self, frames: int) -> Sequence[Any]:
        """Return the cue of each frame of the motion, which `end` follows."""
        raise NotImplementedError

    def at(self, cue: Any) -> Moment:
        raise NotImplementedError

    def tell(self, notation: Notation) -> str:
        """Say what happens, as the end of a sentence."""
        raise NotImplementedError


class Act(NamedTuple):
    """A story in a view. It may be that of one two-class `problem` among several."""

    story: Story
    view: Projection
    problem: TwoClassProblem | None = None


def _mistakes(state: State) -> CounterReading:
    return CounterReading("mistakes", f"{state.wrong.sum():,}", "mistake")


def _outside(state: State, data: Dataset) -> CounterReading:
    count = np.count_nonzero(overshoots(data.y, state.scores, state.reach * state.svm.epsilon))
    return CounterReading("outside the tube", f"{count:,}", "slack")


def _digits(value: float) -> str:
    """Write a number so that its length seldom changes as it does."""
    if 1e-4 <= abs(value) < 999.5:
        return f"{value:#.3g}".rstrip(".")
    return setting_value(float(f"{value:.3g}"))


def _share_of(whole: float, share: float) -> str:
    """Write a growing number with as many decimals as it will end with."""
    if not 1e-4 <= whole < 1e4:
        return _digits(share * whole)
    return f"{share * whole:.{len(_digits(whole).partition('.')[2])}f}"


class Updates(Story):
    """A perceptron's run, with a spotlight on the point that causes each update."""

    def __init__(self, run: Any, data: Dataset) -> None:
        self.run, self.data, self.steps = run, data, len(run.indices)
        self.end = self.at(Beat(self.steps))

    def cues(self, frames: int) -> list[Beat]:
        return pace(self.steps, frames)

    def at(self, cue: Beat) -> Moment:
        run, (done, part) = self.run, cue
        state = between(run, done, part) if 0 < part < 1 else after(run, done + int(part))
        over = done == self.steps
        epoch = run.epochs if over else run.visits[done] // self.data.n + 1
        count = CounterReading("updates", f"{done + (part > 0):,}", "weight")
        spots = () if over else (int(run.indices[done]),)
        return Moment(
            replace(state, spots=spots),
            [count, CounterReading("epoch", f"{epoch:,}"), _mistakes(state)],
        )

    def tell(self, notation: Notation) -> str:
        result = outcome(self.run, self.end.state, self.data, LAYERS)
        return (
            f"{model_of(self.run, notation)} corrects one mistake at a time, and ends with {result}"
        )


class Widening(Story):
    """The margins, or the tube, open out from the fitted rule until they are in place."""

    def __init__(self, svm: SupportRecord, data: Dataset) -> None:
        self.svm, self.data, self.final = svm, data, state_of(svm, data)
        self.end = self.at(1.0)

    def cues(self, frames: int) -> list[float]:
        return np.linspace(0, 1, frames).tolist()

    def at(self, cue: float) -> Moment:
        reach, data = eased(cue / _WIDENING), self.data
        state = replace(self.final, reach=reach, arrived=eased((cue - _WIDENING) / 0.06))
        if data.regression:
            half = CounterReading("half-width", _share_of(state.svm.epsilon, reach), "margin")
            return Moment(state, [half, _outside(state, data)])
        width = _share_of(2 * self.svm.margin, reach) if self.svm.norm else "∞"
        reached = np.count_nonzero(data.y * state.scores <= reach + 1e-6)
        points = CounterReading("points reached", f"{reached:,}", "multiplier")
        curved = not isinstance(state.rule, Line)
        name = "width in feature space" if curved else "width"
        return Moment(state, [CounterReading(name, width, "margin"), points])

    def tell(self, notation: Notation) -> str:
        part = "tube" if self.data.regression else "margin"
        result = outcome(self.svm, self.final, self.data, LAYERS)
        return f"the {part} of {model_of(self.svm, notation)} widens, and ends with {result}"


class Range(NamedTuple):
    """The setting that a sweep varies, with its first and last values."""

    name: str
    first: float
    last: float

    def told(self, notation: Notation) -> str:
        first, last = setting_value(self.first), setting_value(self.last)
        return f"{setting_name(self.name, notation)} goes from {first} to {last}"


def parse_sweep(text: str) -> Range:
    """Read a sweep such as C=0.01:100."""
    found = re.fullmatch(r"\s*(c|gamma|epsilon)\s*=([^:]+):([^:]+)", text, re.IGNORECASE)
    if not found:
        raise LinclassError(
            f"--sweep cannot be '{text}'.",
            "Give C, gamma or epsilon with its first and last values, as in C=0.01:100.",
            "sweep",
        )
    name = "C" if found[1] in "cC" else found[1].lower()
    first, last = (parse_setting(name, each.strip()) for each in found.groups()[1:])
    if first == last or math.isinf(first + last):
        raise LinclassError("--sweep needs two different finite values.", setting="sweep")
    return Range(name, first, last)


class Sweeping(Story):
    """A real solution for each value of one setting. C and γ move in equal ratios."""

    def __init__(self, svm: SupportRecord, data: Dataset, span: Range) -> None:
        self.data, self.span, name = data, span, span.name
        ends = span.first, span.last
        self.sweep = Sweep(_REFITS[name](svm), ends, log=name != "epsilon", count=21)
        self.end = self.at(span.last)

    def cues(self, frames: int) -> list[float]:
        shares = np.linspace(0, 1, frames)
        if self.sweep.live:
            return [self.sweep.value_at(share) for share in shares]
        solved = self.sweep.values
        return solved[(shares * (len(solved) - 1)).round().astype(int)].tolist()

    def at(self, cue: float) -> Moment:
        value, record = self.sweep.at(cue)
        state, name = state_of(record, self.data), self.span.name
        setting = CounterReading(
            f"{_SYMBOLS[name]} =", _digits(value), "margin" if name == "epsilon" else "parameter"
        )
        support = CounterReading("support vectors", f"{len(record.support):,}", "multiplier")
        errors = _outside(state, self.data) if self.data.regression else _mistakes(state)
        return Moment(state, [setting, support, errors])

    def tell(self, notation: Notation) -> str:
        states = self.at(self.span.first).state, self.end.state
        first, last = (outcome(each.svm, each, self.data, LAYERS) for each in states)
        model = model_of(states[0].svm, notation, without=[self.span.name])
        return f"as {self.span.told(notation)}, {model} goes from {first}, to {last}"


class Optimizing(Story):
    """The steps of sequential minimal optimization, with a spotlight on each pair."""

    def __init__(self, run: SMORecord, data: Dataset) -> None:
        self.run, self.data = run, data
        self.end = self.at(Beat(run.steps))

    def cues(self, frames: int) -> list[Beat]:
        return pace(self.run.steps, frames)

    def at(self, cue: Beat) -> Moment:
        run, (done, part) = self.run, cue
        now, step = run.at(done + part), done + (part > 0)
        spots = tuple(run.pairs[done].tolist()) if done < run.steps else ()
        wrong = misclassified(now.decision, self.data.y)
        state = State(now.function, now.decision, wrong, now, spots=spots)
        dual = CounterReading("dual objective", _digits(run.duals[done + int(part)]), "multiplier")
        return Moment(
            state, [CounterReading("steps", f"{step:,}", "weight"), dual, _mistakes(state)]
        )

    def tell(self, notation: Notation) -> str:
        run, steps = self.run, counted(self.run.steps, "step")
        model = model_of(run.svm, notation)
        start = f"sequential minimal optimization fits {model} two points at a time"
        if not run.converged:
            return f"{start}, and is stopped short of the solution after {steps}"
        result = outcome(run.svm, state_of(run.svm, self.data), self.data, LAYERS)
        return f"{start}, and after {steps} reaches a solution with {result}"


class Verdict(Story):
    """The joint answer of a many-class record, once the story of each of its problems is told."""

    def __init__(self, record: MulticlassRecord, data: Dataset, stories: Sequence[Story]) -> None:
        if isinstance(first := stories[0], Sweeping):
            record = replace(record, records=tuple(each.end.state.svm for each in stories))
        self.record, self.data, self.first, state = record, data, first, state_of(record, data)
        self.end = Moment(state, [CounterReading("all together:", ""), _mistakes(state)])

    def cues(self, frames: int) -> list[None]:
        return [None] * frames

    def at(self, cue: None) -> Moment:
        return self.end

    def tell(self, notation: Notation) -> str:
        span = self.first.span if isinstance(self.first, Sweeping) else None
        model = model_of(self.record, notation, [span.name] if span else [])
        swept = f" as {span.told(notation)}" if span else ""
        result = outcome(self.record, self.end.state, self.data, LAYERS)
        return f"{model} is fitted in turn{swept}, and together they leave {result}"
