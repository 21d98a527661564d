"""One axis: its range, its name, and the values at which it has ticks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.motion import blend
from linclass.draw.text.words import Lettering, figure


@dataclass(frozen=True)
class Axis:
    """A range and its name. Ticks are chosen unless given, and show `shift + unit * value`."""

    low: float
    high: float
    name: str | Lettering = ""
    log: bool = False
    whole: bool = False
    percent: bool = False
    ticks: Sequence[float] | None = None
    shift: float = 0.0
    unit: float = 1.0

    def fraction(self, values: ArrayLike) -> np.ndarray:
        """Return how far along the axis the values lie, from 0 to 1."""
        warp = np.log if self.log else np.asarray
        return (warp(values) - warp(self.low)) / (warp(self.high) - warp(self.low))

    def value_at(self, fraction: float) -> float:
        if self.log:
            return self.low * (self.high / self.low) ** fraction
        return self.low + fraction * (self.high - self.low)

    def toward(self, other: "Axis", t: float, lengths: tuple[float, float]) -> "Axis":
        """Return the axis part of the way to another, given the length of each in the frame.

        The scale changes in equal ratios, about the one value that keeps its place. Two axes of
        equal scale therefore stay so.
        """
        ends = np.array([(each.low, each.high) for each in (self, other)])
        ends = np.log(ends) if self.log else ends
        first, last = (ends[:, 1] - ends[:, 0]) / lengths
        scale = first * (last / first) ** t
        way = t if math.isclose(first, last, rel_tol=1e-6) else (scale - first) / (last - first)
        middle = blend(ends[0].mean(), ends[1].mean(), way)
        now = middle + scale * blend(*lengths, t) * np.array([-0.5, 0.5])
        low, high = np.exp(now) if self.log else now
        return replace(other, low=float(low), high=float(high))

    def marks(self, most: int) -> list[tuple[float, str]]:
        """Return at most about so many ticks, each as its value and its text."""
        if self.ticks is not None:
            shown = np.array(self.ticks, dtype=float)
        elif self.log:
            powers = np.arange(math.ceil(math.log10(self.low) - 1e-9), math.log10(self.high) + 1e-9)
            shown = 10.0 ** powers[:: max(1, math.ceil(len(powers) / most))]
        else:
            low, high = (self.shift + self.unit * end for end in (self.low, self.high))
            step = max(round_step((high - low) / most), 1 if self.whole else 0)
            shown = step * np.arange(math.ceil(low / step - 1e-9), high / step + 1e-9)
        values = (shown - self.shift) / self.unit
        return list(zip(values, self._texts(shown), strict=True))

    def _texts(self, shown: np.ndarray) -> list[str]:
        if self.percent:
            return [f"{100 * value:zg}%" for value in shown]
        if self.log or self.ticks is not None:
            return [figure(v, _decimals([v])).replace(".0e", "e") for v in shown]
        if 0 < np.abs(shown).max(initial=0) < 1e-3 or np.abs(shown).max(initial=0) >= 1e6:
            return [f"{v:z.10g}".replace("-", "−") for v in shown]
        return [figure(value, _decimals(shown)).replace(",", "") for value in shown]


def round_step(least: float) -> float:
    """Return the smallest 1, 2 or 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * m for m in (1, 2, 5, 10) if power * m >= least * (1 - 1e-9))


def _decimals(values: ArrayLike) -> int:
    exact = np.asarray(values)
    return next((n for n in range(7) if np.allclose(exact.round(n), exact, 0, 1e-9)), 6)
