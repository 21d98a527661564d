"""Slow results kept on disk, so that a lecture's workers and later renders find each only once."""

import platform
from collections.abc import Callable
from typing import Any

import numpy as np

from linclass.core.cache import Cache
from linclass.core.code import code_digest
from linclass.core.digest import bytes_digest, digest, library_versions
from linclass.learn.data import Dataset

LIMIT = 32 << 20  # bytes: the results of some dozens of lectures


def stored(
    make: Callable[..., dict[str, np.ndarray]], data: Dataset, *values: Any, reuse: bool = True
) -> dict[str, np.ndarray]:
    """Return the arrays of `make(data, *values)`. Without `reuse` they are made again."""
    points = data.X.shape, bytes_digest(data.X.tobytes() + data.y.tobytes())
    code = make.__name__, code_digest(make.__module__), library_versions(), platform.machine()
    lists = Cache("results", LIMIT).value(
        digest(points, values, code),
        lambda: {name: array.tolist() for name, array in make(data, *values).items()},
        reuse=reuse,
    )
    return {name: np.array(each) for name, each in lists.items()}
