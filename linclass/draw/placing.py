"""Finding room for a label."""

from collections.abc import Iterable

import numpy as np
from manim import Mobject

from linclass.draw.outline import in_space, joined
from linclass.draw.style import Box
from linclass.learn.ties import first_min

_TURNS = np.linspace(0, 2 * np.pi, 16, endpoint=False) + np.pi / 4
_FURTHER = np.repeat([0, 0.45, 0.9, 1.5, 2.3], len(_TURNS))
_WAYS = np.tile(in_space(np.c_[np.cos(_TURNS), np.sin(_TURNS)]), (5, 1))
_MOST_AVOIDED = 1500


def ink_of(shapes: Iterable[Mobject]) -> np.ndarray:
    """Return places of the frame along these outlines, no more than one to a small cell."""
    curves = joined(shape.points for shape in shapes).reshape(-1, 4, 3)
    long = curves[np.linalg.norm(curves[:, 3] - curves[:, 0], axis=1) > 0.3]
    between = np.linspace(long[:, 0], long[:, 3], 24).reshape(-1, 3)
    return np.unique(np.round(np.vstack([curves[:, 0], between]) / 0.25), axis=0) * 0.25


def free_place(
    size: Box,
    subject: Box,
    region: Box,
    crowd: np.ndarray,
    taken: Iterable[Box],
    gap: float,
    *,
    roaming: bool = False,
) -> tuple[np.ndarray, float]:
    """Return the best center for a label of some size, a `gap` from its subject, and its cost.

    The label stays in a `region`. It covers as few places of the `crowd` as it can, and none of
    the boxes that are `taken`. One with a line to its subject is `roaming`: it goes further out
    rather than cover anything.
    """
    half = np.array([size.width, size.height, 0]) / 2
    reach = half + np.array([subject.width, subject.height, 0]) / 2
    places = subject.center + _WAYS * (gap + _FURTHER[:, None])
    places += np.clip(1.5 * _WAYS, -1, 1) * reach
    low, high = in_space(region.grown(-0.08).corners[[0, 2]])
    inside = np.clip(places, low + half, high - half)
    others = np.vstack([crowd[:: 1 + len(crowd) // _MOST_AVOIDED], subject.center])
    apart = np.maximum(np.abs(inside[:, None] - others) - half, 0)
    crowding = np.exp(-((np.linalg.norm(apart, axis=2) / 0.2) ** 2)).sum(axis=1)
    cost = crowding + _FURTHER if roaming else np.minimum(crowding.round(2), 4) + 10 * _FURTHER
    cost += 3 * np.linalg.norm(inside - places, axis=1)
    for other in (subject, *taken):
        clear = half[:2] + np.array([other.width, other.height]) / 2 + 0.06
        cost += 100 * (np.abs(inside - other.center)[:, :2] < clear).all(axis=1)
    best = first_min(cost)
    return inside[best], float(cost[best])
