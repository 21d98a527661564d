"""Figures of any size, to three significant digits, with their names."""

import math
from typing import Self

import numpy as np

from linclass.draw.shape import View
from linclass.draw.style import BODY, Box
from linclass.draw.text.formula import Readout
from linclass.draw.text.symbols import SYMBOLS
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import figure
from linclass.learn.rounding import rounded


def _decimals(value: float) -> int:
    size = abs(rounded(value))
    return int(np.clip(2 - math.floor(math.log10(size)), 0, 5)) if 0 < size < math.inf else 0


def digits(value: float) -> str:
    """Write a number with three significant digits."""
    return figure(rounded(value), _decimals(value))


def brief(value: float) -> str:
    """Write a number with at most three significant digits, and no zeros to spare."""
    text = digits(value)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


class Meter(Readout):
    """A name, or a `symbol` of a formula, with a number to three significant digits."""

    write = staticmethod(digits)

    def __init__(
        self, name: str, value: float, color: str, *, symbol: bool = False, size: float = BODY
    ) -> None:
        source = name if symbol else f"@{color}[{quoted(name)}]@"
        super().__init__(f"{source} =", 0, form="{}", color=color, size=size)
        self.read(value)

    def read(self, value: float) -> Self:
        return self.show(f"{value:,}" if isinstance(value, int) else self.write(value))


class SettingMeter(Meter):
    """A setting such as C, in the colour of its symbol, and with no zeros to spare."""

    write = staticmethod(brief)

    def __init__(self, symbol: str, value: float) -> None:
        super().__init__(symbol, value, SYMBOLS[symbol], symbol=True)


def abreast(box: Box, *meters: Meter) -> View:
    """Set figures side by side on one baseline, each with room to grow."""
    for meter, column in zip(meters, box.columns(*[1] * len(meters)), strict=True):
        meter.at(column.at(0.06 if len(meters) > 1 else 0.3, 0.5), align=0)
    return View(*meters)
