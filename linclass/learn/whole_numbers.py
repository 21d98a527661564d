"""Exact arithmetic in floats, for data that is typed as short decimals or fractions."""

import math
from fractions import Fraction

import numpy as np

from linclass.learn.data import Floats

LARGEST_DENOMINATOR = 10**6


def common_denominator(values: Floats) -> int | None:
    """Return the least small number that makes all the values whole, if there is one."""
    scale = 1
    while (broken := np.rint(values * scale) / scale != values).any():
        fraction = Fraction(values[broken.argmax()]).limit_denominator(LARGEST_DENOMINATOR)
        larger = math.lcm(scale, fraction.denominator)
        if not scale < larger <= LARGEST_DENOMINATOR:
            return None
        scale = larger
    return scale


def in_whole_numbers(Z: Floats, start: Floats) -> tuple[Floats, Floats, float]:
    """Make short decimals and fractions whole, so that a point on the boundary is exactly on it."""
    if 0 < (largest := max(np.abs(Z).max(), np.abs(start).max())) < 1e-100:
        scale = 2.0 ** min(-int(np.log2(largest)), 1000)  # Products would underflow.
        return Z * scale, start * scale, scale
    if common := common_denominator(np.append(Z, start)):
        return np.rint(Z * common), np.rint(start * common), float(common)
    return Z, start, 1.0
