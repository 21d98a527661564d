"""Many small things in rows and columns, and their flight from one arrangement to another.

A layout has a row for each thing: its x and y in the frame, and its size.
"""

from collections.abc import Callable

import numpy as np

from linclass.draw import Box, blend
from linclass.learn.data import Floats


def pitch_for(count: int, box: Box) -> float:
    """Return the side of the largest squares of which so many fit in a box."""
    across = np.arange(1, max(count, 1) + 1)
    return float(np.minimum(box.width / across, box.height / np.ceil(len(across) / across)).max())


def packed(count: int, box: Box, pitch: float = 0, down: float = 0.5) -> Floats:
    """Return the layout of squares in reading order. `down` is 0 for the top of the box."""
    pitch = pitch or pitch_for(count, box)
    across = max(1, min(count, int(box.width / pitch + 1e-9)))
    row, column = np.divmod(np.arange(count), across)
    top = box.top - down * (box.height - pitch * np.ceil(count / across))
    x = box.center[0] + pitch * (column - (across - 1) / 2)
    return np.c_[x, top - pitch * (row + 0.5), np.full(count, pitch)]


def staggered(start: Floats, end: Floats, lag: float = 0.4) -> Callable[[float], Floats]:
    """Return the layout at each time from 0 to 1. The last thing sets off at the time `lag`."""
    delays = np.linspace(0, lag, len(start))[:, None]

    def layout(t: float) -> Floats:
        share = np.clip((t - delays) / (1 - lag), 0, 1)
        return blend(start, end, (1 - np.cos(np.pi * share)) / 2)

    return layout
