"""Values that change over time, and that views follow."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween, blend, ease

Value = TypeVar("Value")
Derived = TypeVar("Derived")


class Signal(Generic[Value]):
    """A value that tells its watchers when it changes. `view.following(signal)` makes one."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self._watchers: list[tuple[Callable[[Value], object], tuple[Mobject | Signal, ...]]] = []

    def __deepcopy__(self, memo: object) -> "Signal[Value]":
        return self

    def set(self, value: Value) -> None:
        """Take a value at once."""
        self.value = value
        for update, _ in self._watchers:
            update(value)

    def watch(self, update: Callable[[Value], object], *changed: "Mobject | Signal") -> None:
        """Call `update` with the value, now and at each change. Name all that it changes."""
        self._watchers.append((update, changed))
        update(self.value)

    def release(self, *mobjects: Mobject) -> None:
        """Let these views stay as they are from now on."""
        self._watchers = [each for each in self._watchers if not set(each[1]) & set(mobjects)]

    def map(self, function: Callable[[Value], Derived]) -> "Signal[Derived]":
        """Return a signal of a function of this one, which is worked out once for each change."""
        return derived(function, self)

    @property
    def followers(self) -> list[Mobject]:
        changed = (each for _, group in self._watchers for each in group)
        return [
            mobject
            for each in changed
            for mobject in (each.followers if isinstance(each, Signal) else [each])
        ]


def derived(function: Callable[..., Derived], *signals: Signal[Any]) -> Signal[Derived]:
    """Return a signal of a function of several others."""

    def compute() -> Derived:
        return function(*(signal.value for signal in signals))

    result = Signal(compute())
    for signal in signals:
        signal._watchers.append((lambda _: result.set(compute()), (result,)))
    return result


class Parameter(Signal[Any]):
    """A number, or a point, that can be animated. With `log`, it moves in equal ratios."""

    def __init__(self, value: ArrayLike = 0.0, *, log: bool = False) -> None:
        super().__init__(value)
        self.log = log

    def to(
        self, value: ArrayLike, run_time: float = 2, rate_func: Callable[[float], float] = ease
    ) -> Tween:
        """Move to a value from wherever it then is, and take along all that follows."""
        return _Change(self, value, run_time, rate_func)


class _Change(Tween):
    order = -1

    def __init__(
        self, parameter: Parameter, end: Any, run_time: float, rate_func: Callable[[float], float]
    ) -> None:
        followers = parameter.followers
        super().__init__(self._change, run_time=run_time, rate_func=rate_func, followers=followers)
        self.parameter, self.end = parameter, end

    def begin(self) -> None:
        self.start = self.parameter.value
        super().begin()

    def _change(self, t: float) -> None:
        if t in (0, 1):
            value = self.end if t else self.start
        elif self.parameter.log:
            value = np.exp(blend(np.log(self.start), np.log(self.end), t))
        else:
            value = blend(self.start, self.end, t)
        if not np.array_equal(value, self.parameter.value):
            self.parameter.set(value if np.ndim(value) else float(value))
