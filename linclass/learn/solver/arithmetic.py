"""Numbers of a chosen precision, so that one algorithm can run at any of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Floats

Array = np.ndarray
Number = Any


def shifted(values: Floats, center: Floats) -> Floats:
    """Return values − center, column by column, as a subtraction of the decimals that were typed.

    As floats, 1700000000.1 and 1700000000.2 are not 0.1 apart even to six figures.
    """
    result = values - center
    size = np.maximum(np.abs(values).max(axis=0, initial=1e-7), np.abs(center))
    scale = 10.0 ** np.maximum(14 - np.floor(np.log10(size)), 0)
    whole, whole_center = np.rint(values * scale), np.rint(center * scale)
    short = (whole / scale == values) & (whole_center / scale == center)
    result = np.where(short, (whole - whole_center) / scale, result)
    far = np.abs(center) > 1e6 * np.abs(result).max(axis=0, initial=0)
    for column in np.flatnonzero(far & ~short.all(axis=0)):
        exact = Context(prec=60)
        origin = Decimal(repr(float(center[column])))
        distinct, places = np.unique(values[:, column], return_inverse=True)
        moved = [float(exact.subtract(Decimal(repr(x)), origin)) for x in distinct.tolist()]
        result[:, column] = np.array(moved)[places]
    return result


def middle(values: Floats) -> Floats:
    """Return a median of each column that is one of its values."""
    half = len(values) // 2
    return np.partition(values, half, axis=0)[half]


@dataclass(frozen=True)
class Arithmetic:
    """The processor's own floats, with `bits` binary digits."""

    bits: int = 53
    dtype: Any = np.float64
    cost: float = 1.0  # Rough nanoseconds for each multiplication in a long array.

    @contextmanager
    def active(self) -> Iterator[None]:
        """Set up for calculation. Overflow is silent, since it fails the checks that follow."""
        with np.errstate(all="ignore"):
            yield

    @property
    def unit(self) -> Number:
        """The relative error allowed for a short chain of operations."""
        return self.number(2.0) ** (2 - self.bits)

    def array(self, values: ArrayLike) -> Array:
        return np.array(values, dtype=self.dtype)

    def parse(self, texts: ArrayLike) -> Array:
        return self.array(texts)

    def number(self, value: float) -> Number:
        return self.dtype(value)

    def zeros(self, shape: int | tuple[int, int]) -> Array:
        return np.zeros(shape, dtype=self.dtype)

    def centered(self, values: Floats, center: Floats) -> Array:
        return shifted(values, center).astype(self.dtype, copy=False)

    def sqrt(self, values: Any) -> Any:
        return np.sqrt(values)

    def expm1(self, values: Array) -> Array:
        return np.expm1(values)


@dataclass(frozen=True)
class Multiple(Arithmetic):
    """MPFR numbers in object arrays. A float is read as its shortest decimal, so 0.1 is 1/10."""

    dtype: Any = object
    cost: float = 200.0

    @contextmanager
    def active(self) -> Iterator[None]:
        import gmpy2

        with gmpy2.context(precision=self.bits), np.errstate(all="ignore"):
            yield

    def _each(self, function: str, values: Any) -> Any:
        import gmpy2

        return np.frompyfunc(getattr(gmpy2, function), 1, 1)(values)

    def array(self, values: ArrayLike) -> Array:
        return self.parse(np.frompyfunc(repr, 1, 1)(np.asarray(values, dtype=float)))

    def parse(self, texts: ArrayLike) -> Array:
        return self._each("mpfr", texts)

    def number(self, value: float) -> Number:
        return self.parse(repr(float(value)))

    def zeros(self, shape: int | tuple[int, int]) -> Array:
        return np.full(shape, self.number(0), dtype=object)

    def centered(self, values: Floats, center: Floats) -> Array:
        with Multiple(self.bits + 64).active():
            values, center = self.array(values), self.array(center)
        return values - center

    def sqrt(self, values: Any) -> Any:
        return self._each("sqrt", values)

    def expm1(self, values: Array) -> Array:
        return self._each("expm1", values)


DOUBLE = Arithmetic()
EXTENDED = Arithmetic(int(np.finfo(np.longdouble).nmant) + 1, np.longdouble, 4.0)
