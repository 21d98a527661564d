"""Experiments kept on disk, so that a lecture's workers and later renders run each only once."""

import platform
from typing import Any

from linclass.core.cache import Cache
from linclass.core.code import code_digest
from linclass.core.digest import digest, library_versions
from linclass.learn.experiments import ExperimentRecord, run_experiment
from linclass.learn.serial import from_json, plain, to_json

LIMIT = 16 << 20  # bytes: the experiments of hundreds of lectures


def cached_experiment(*, reuse: bool = True, **settings: Any) -> ExperimentRecord:
    """Return `run_experiment(**settings)`. Without `reuse` it is run again."""
    key = digest(plain(settings), code_digest(__name__), library_versions(), platform.machine())
    cache = Cache("experiments", LIMIT)
    return from_json(cache.value(key, lambda: to_json(run_experiment(**settings)), reuse=reuse))
