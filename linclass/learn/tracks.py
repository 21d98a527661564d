"""Real solutions along a range of one value, cheap enough to ask for in every frame."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Generic

import numpy as np

from linclass.learn.data import Floats
from linclass.learn.sweeps import Record

MOST_LIVE = 600
"""With more points than this, a track holds each of a few solutions."""


def rounded(value: float, digits: int = 3) -> float:
    """Return a number with so many significant digits, as it is shown and said."""
    return float(f"{value:.{digits}g}")


def power_of_ten(value: float) -> float:
    """Return the power of ten that is nearest in ratio."""
    return float(f"1e{round(math.log10(value))}")


class Track(Generic[Record]):
    """The solutions from one value to another, for a problem with so many `points`.

    A place on the track runs from 0 to 1: in equal steps of the value, or with `log` in ratios.
    """

    def __init__(
        self,
        solve: Callable[[float], Record],
        ends: tuple[float, float],
        points: int,
        *,
        log: bool = False,
    ) -> None:
        self._solve, self.ends, self.log, self.live = solve, ends, log, points <= MOST_LIVE
        places = np.linspace(0, 1, 61 if self.live else 21)
        self.values: Floats = np.array([self._value(place) for place in places])
        self._held: dict[float, Record] = {}

    def __deepcopy__(self, memo: object) -> "Track[Record]":
        return self

    def _value(self, place: float) -> float:
        low, high = self.ends
        value = low * (high / low) ** place if self.log else low + (high - low) * place
        return float(high if place == 1 else value)

    def place_of(self, value: float) -> float:
        warp = np.log if self.log else np.asarray
        low, high = warp(self.ends)
        return float(np.clip((warp(value) - low) / (high - low), 0, 1))

    @cached_property
    def stops(self) -> list[Record]:
        """The solution at each of `values`."""
        return [self._stop(value) for value in self.values]

    @property
    def pairs(self) -> list[tuple[float, Record]]:
        """Each of `values`, with its solution."""
        return list(zip(self.values.tolist(), self.stops, strict=True))

    def _stop(self, value: float) -> Record:
        if value not in self._held:
            self._held[value] = self._solve(value)
        return self._held[value]

    def at(self, place: float) -> tuple[float, Record]:
        """Return the value at a place, and its solution. Unless `live`, at the nearest stop."""
        if self.live and 0 < place < 1:
            return (value := self._value(place)), self._solve(value)
        value = float(self.values[round(place * (len(self.values) - 1))])
        return value, self._stop(value)
