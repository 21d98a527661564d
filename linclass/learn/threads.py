"""One BLAS thread for small problems, on which more threads only wait for each other."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import LibController, ThreadpoolController

MOST_ON_ONE_THREAD = 2_000
_LOADED_LATE = ("cvxopt", "scipy.linalg")  # Each may bring a BLAS of its own.


@cache
def _libraries(*loaded: bool) -> list[LibController]:
    """Find the BLAS libraries. That takes longer than a small solve, so it is seldom repeated."""
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def threads_for(points: int) -> Iterator[None]:
    """Run a block on one thread, unless its problem has so many points that more may pay.

    The count is shared by the whole process. A library that is at 1 is left alone, so blocks that
    overlap in several Python threads still end with the user's own count.
    """
    small = points <= MOST_ON_ONE_THREAD
    found = _libraries(*(name in sys.modules for name in _LOADED_LATE)) if small else []
    counts = {library: count for library in found if (count := library.num_threads or 1) > 1}
    try:
        for library in counts:
            library.set_num_threads(1)
        yield
    finally:
        for library, count in counts.items():
            library.set_num_threads(count)
