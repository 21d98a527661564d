"""How a loop's frames are shared among the steps of a run, however many there are."""

from typing import NamedTuple

import numpy as np

_FIRST_STEPS = (0.1, 0.07, 0.05)  # their shares of the frames, in a run that has to speed up
_WAIT = 0.4  # of a step's frames, in which its point is spotlit and nothing has moved yet


class Beat(NamedTuple):
    """A `part` of the way through the step that follows so many that are `done`."""

    done: int
    part: float = 0.0


def pace(steps: int, frames: int) -> list[Beat]:
    """Return what each frame shows. Every step has a frame if there are enough to go round.

    The first few steps are slow. Of too many, the rest are sampled ever more thinly.
    """
    if not steps:
        return [Beat(0)] * frames
    slow = [max(1, int(share * frames)) for share in _FIRST_STEPS]
    left = frames - sum(slow)
    if frames >= steps * slow[-1] or left + len(slow) < steps <= frames:
        counts = dict(enumerate(split(frames, steps)))
    elif left < 1:
        counts = dict.fromkeys(_thinning(0, steps - 1, frames), 1)
    elif steps - len(slow) <= left:
        counts = dict(enumerate([*slow, *split(left, steps - len(slow))]))
    else:
        counts = dict(enumerate(slow)) | dict.fromkeys(_thinning(len(slow), steps - 1, left), 1)
    return [Beat(done, _part(at, count)) for done, count in counts.items() for at in range(count)]


def split(total: int, count: int) -> list[int]:
    """Share a whole number out as evenly as can be."""
    return [total // count + (at < total % count) for at in range(count)]


def _thinning(first: int, last: int, count: int) -> list[int]:
    """Return so many distinct steps from the first to the last, with ever wider gaps."""
    skipped = np.geomspace(1, last - first - count + 2, count).round().astype(int) - 1
    return (first + np.arange(count) + skipped).tolist()


def _part(at: int, count: int) -> float:
    return 0.0 if count == 1 else eased(((at + 1) / count - _WAIT) / (1 - _WAIT)) * (at > 0)


def eased(share: float) -> float:
    """Return progress that starts and stops gently, and stays between 0 and 1."""
    t = min(max(share, 0.0), 1.0)
    return t * t * (3 - 2 * t)
