"""The perceptron in fractions, with a record of every visit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from numpy.typing import ArrayLike

from linclass.learn.data import Ints
from linclass.learn.passes import DEFAULT_EPOCHS, make_passes
from linclass.learn.perceptron import Cycle, fit_perceptron
from linclass.learn.rationals import Matrix, NoExactForm, Vector, dot, rational, rationals

MOST_VISITS = 100_000


@dataclass(frozen=True)
class Visit:
    """One look at row `index`: its `score` w·x + b, and then w and b after any `update`."""

    epoch: int
    index: int
    score: Fraction
    update: bool
    w: Vector
    b: Fraction


@dataclass(frozen=True)
class ExactPerceptron:
    """A run of the perceptron, whose `trace` has every visit."""

    X: Matrix
    y: tuple[int, ...]
    bias: bool
    w0: Vector
    b0: Fraction
    learning_rate: Fraction
    trace: tuple[Visit, ...]
    cycle: Cycle | None

    def before(self, t: int) -> tuple[Vector, Fraction]:
        """Return w and b as visit t, counted from 0, finds them."""
        return (self.trace[t - 1].w, self.trace[t - 1].b) if t else (self.w0, self.b0)

    @property
    def w(self) -> Vector:
        return self.trace[-1].w

    @property
    def b(self) -> Fraction:
        return self.trace[-1].b

    @property
    def epochs(self) -> int:
        return self.trace[-1].epoch

    @cached_property
    def updates(self) -> tuple[Visit, ...]:
        return tuple(visit for visit in self.trace if visit.update)

    @property
    def counts(self) -> tuple[int, ...]:
        """How many updates each row caused."""
        rows = [visit.index for visit in self.updates]
        return tuple(map(rows.count, range(len(self.y))))

    @property
    def converged(self) -> bool:
        return not any(visit.update for visit in self.trace[-len(self.y) :])

    @property
    def ending(self) -> Literal["settled", "cycles", "capped"]:
        return "settled" if self.converged else "cycles" if self.cycle else "capped"

    @property
    def decision(self) -> Vector:
        """The score of each row at the end."""
        return tuple(dot(self.w, x) + self.b for x in self.X)


def exact_perceptron(
    X: ArrayLike,
    y: ArrayLike,
    *,
    max_epochs: int | None = None,
    shuffle: bool = False,
    seed: int = 0,
    **options: Any,
) -> ExactPerceptron:
    """Run the perceptron in fractions. The options are those of `fit_perceptron`.

    Unless `max_epochs` is given, it also stops as soon as the weights are seen to cycle.
    """
    given = fit_perceptron(X, y, max_epochs=1, **options)  # which checks them all
    n = len(given.y)
    if n > MOST_VISITS:
        raise _too_long("data")
    start = ExactPerceptron(
        X=tuple(map(rationals, given.X)),
        y=tuple(map(int, given.y)),
        bias=given.bias,
        w0=rationals(given.w0, "w0"),
        b0=rational(given.b0, "b0"),
        learning_rate=rational(given.learning_rate, "learning_rate"),
        trace=(),
        cycle=None,
    )
    trace: list[Visit] = []
    seen, cycles = {start.before(0): 0}, list[Cycle]()

    def one_pass(order: Ints | None) -> Iterator[int]:
        if cycles and max_epochs is None:
            return
        if len(trace) + n > MOST_VISITS:
            raise _too_long("max_epochs")
        epoch = len(trace) // n + 1
        w, b = (trace[-1].w, trace[-1].b) if trace else start.before(0)
        for place, index in enumerate(range(n) if order is None else order.tolist()):
            x, label = start.X[index], start.y[index]
            score = dot(w, x) + b
            if update := label * score <= 0:
                step = start.learning_rate * label
                w = tuple(weight + step * each for weight, each in zip(w, x, strict=True))
                b += step * start.bias
                yield place
            trace.append(Visit(epoch, index, score, update, w, b))
        if not (shuffle or cycles) and (first := seen.setdefault((w, b), epoch)) < epoch:
            updates = [visit.update for visit in trace]
            if length := sum(updates[first * n :]):
                cycles.append(Cycle(sum(updates[: first * n]), length, first + 1, epoch - first))

    cap = min(DEFAULT_EPOCHS, MOST_VISITS // n) if max_epochs is None else max_epochs
    make_passes(one_pass, given.X.shape, cap, shuffle, seed)
    return replace(start, trace=tuple(trace), cycle=next(iter(cycles), None))


def _too_long(setting: str) -> NoExactForm:
    return NoExactForm(
        f"An exact record holds at most {MOST_VISITS:,} visits.",
        "Use fewer rows or a lower --max-epochs, or leave out --fractions.",
        setting,
    )
