"""Slow results kept on disk, so that a lecture's workers and later renders find each only once."""

import platform
from collections.abc import Callable
from typing import Any

import numpy as np

from linclass.core.cache import Cache
from linclass.core.code import code_digest
from linclass.core.digest import bytes_digest, digest, library_versions
from linclass.learn.data import Dataset
from linclass.learn.experiments import ExperimentRecord, run_experiment
from linclass.learn.serial import from_json, plain, to_json

LIMIT = 32 << 20  # bytes: the results of some dozens of lectures


def stored(
    make: Callable[..., dict[str, np.ndarray]], data: Dataset, *values: Any, reuse: bool = True
) -> dict[str, np.ndarray]:
    """Return the arrays of `make(data, *values)`. Without `reuse` they are made again."""
    points = data.X.shape, bytes_digest(data.X.tobytes() + data.y.tobytes())
    lists = _kept(
        digest(make.__name__, points, values, code_digest(make.__module__)),
        lambda: {name: array.tolist() for name, array in make(data, *values).items()},
        reuse,
    )
    return {name: np.array(each) for name, each in lists.items()}


def stored_experiment(*, reuse: bool = True, **settings: Any) -> ExperimentRecord:
    """Return `run_experiment(**settings)`. Without `reuse` it is run again."""
    key = digest(plain(settings), code_digest(__name__))
    return from_json(_kept(key, lambda: to_json(run_experiment(**settings)), reuse))


def _kept(key: str, find: Callable[[], Any], reuse: bool) -> Any:
    """Other libraries, or another processor, may round differently, and so get another entry."""
    key = digest(key, library_versions(), platform.machine())
    return Cache("results", LIMIT).value(key, find, reuse=reuse)
