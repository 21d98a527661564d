"""Kernels, with scikit-learn's names for their parameters."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import Settings, parse_setting
from linclass.errors import LinclassError
from linclass.learn.data import Floats

PARAMETERS = {
    "linear": (),
    "poly": ("gamma", "degree", "coef0"),
    "rbf": ("gamma",),
    "exponential": ("gamma",),
}


def chunks(count: int, width: int) -> Iterator[slice]:
    """Split `count` rows of this width into pieces that fit the processor's cache."""
    step = max(16, 100_000 // max(width, 1))
    return (slice(start, start + step) for start in range(0, count, step))


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return ‖a − b‖² for every pair, to nearly full precision however close they are."""
    if A.shape[1] <= 6 or A.dtype != float or not len(B):
        total = (A[:, :1] - B[:, 0]) ** 2
        for column in range(1, A.shape[1]):
            total += (A[:, column, None] - B[:, column]) ** 2
        return total
    center = B.mean(axis=0)
    a, b = A - center, B - center
    lengths = np.vecdot(a, a)[:, None] + np.vecdot(b, b)
    total = lengths - 2 * (a @ b.T)
    rows, columns = np.nonzero(total < lengths / 16)
    for part in chunks(len(rows), A.shape[1]):
        apart = A[rows[part]] - B[columns[part]]
        total[rows[part], columns[part]] = np.vecdot(apart, apart)
    return total


@dataclass(frozen=True)
class Kernel:
    """`linear` a·b, `poly` (γ a·b + coef0)^degree, `rbf` exp(−γ‖a − b‖²), or `exponential`
    exp(−γ‖a − b‖)."""

    name: str = "linear"
    gamma: float = 1.0
    degree: int = 2
    coef0: float = 0.0

    def __post_init__(self) -> None:
        parse_setting("kernel", self.name)
        for name in PARAMETERS["poly"]:
            object.__setattr__(self, name, parse_setting(name, getattr(self, name)))

    @classmethod
    def of(cls, settings: Settings, X: Floats, default: str = "linear") -> Self:
        """Return the settings' kernel. Unless given, a radial kernel's γ suits the spread of X."""
        name = settings.kernel or default
        given = {key: getattr(settings, key) for key in PARAMETERS[name]}
        given = {key: value for key, value in given.items() if value is not None}
        if cls(name).radial and "gamma" not in given and (spread := X.shape[1] * X.var()) > 1e-290:
            given["gamma"] = 1 / spread if name == "rbf" else 1 / math.sqrt(spread)
        return cls(name, **given)

    @property
    def radial(self) -> bool:
        return self.name in ("rbf", "exponential")

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Floats:
        """Return K(a, b) for each row of A and of B. Two single points give one number."""
        a, b = np.atleast_2d(np.asarray(A, dtype=float), np.asarray(B, dtype=float))
        if self.radial:
            apart = squared_distances(a, b)
            K = np.exp(-self.gamma * (apart if self.name == "rbf" else np.sqrt(apart)))
        else:
            K = a @ b.T
            if self.name == "poly":
                K = (self.gamma * K + self.coef0) ** self.degree
        return K.reshape(np.shape(A)[:-1] + np.shape(B)[:-1])[()]

    def __str__(self) -> str:
        values = ", ".join(f"{name} {getattr(self, name):g}" for name in PARAMETERS[self.name])
        return f"{self.name} ({values})" if values else self.name

    def check_definite(self, X: Floats, centered: bool = True) -> None:
        """Refuse a kernel that is no inner product on these points, or on them once centered."""
        if self.name != "poly" or self.coef0 >= 0 or (centered and self.degree == 1):
            return
        if len(X) <= 200:
            distinct = np.unique(X, axis=0)
            with np.errstate(over="ignore"):
                K = self(distinct, distinct)
            if np.isfinite(K).all() and np.linalg.eigvalsh(K)[0] > 1e-12 * np.abs(K).max():
                return
        raise LinclassError(
            f"The poly kernel with --coef0 {self.coef0:g} is not positive semi-definite, so it "
            "is not an inner product.",
            "Use a --coef0 of 0 or more.",
            "coef0",
        )


LINEAR = Kernel()


def as_kernel(kernel: Kernel | str) -> Kernel:
    return kernel if isinstance(kernel, Kernel) else Kernel(kernel)
