"""Plane geometry, and its conversion to the cubic Bézier points that Manim draws."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.style import Box

NOTHING = np.zeros((0, 3))
_STROKE = 0.01  # the width, in the frame, of one unit of Manim's stroke widths
# Takes a start and an end in the plane to the four points in space of a straight curve.
_STRAIGHT = np.kron([np.linspace(1, 0, 4), np.linspace(0, 1, 4)], np.eye(2, 3))


def in_space(points: ArrayLike) -> np.ndarray:
    """Give points of the plane a zero third coordinate."""
    flat = np.asarray(points, dtype=float)
    spatial = np.zeros((*flat.shape[:-1], 3))
    spatial[..., :2] = flat[..., :2]
    return spatial


def segments(starts: ArrayLike, ends: ArrayLike) -> np.ndarray:
    """Straight pieces, each from a start to its end."""
    a, b = np.asarray(starts)[..., :2].reshape(-1, 2), np.asarray(ends)[..., :2].reshape(-1, 2)
    pairs = np.empty((len(b) if len(a) == 1 else len(a), 4))
    pairs[:, :2], pairs[:, 2:] = a, b
    return (pairs @ _STRAIGHT).reshape(-1, 3)


def polyline(points: ArrayLike) -> np.ndarray:
    corners = np.asarray(points)
    return segments(corners[:-1], corners[1:]) if len(corners) > 1 else NOTHING


def polygon(points: ArrayLike) -> np.ndarray:
    corners = np.asarray(points)
    return polyline(np.vstack([corners, corners[:1]])) if len(corners) > 2 else NOTHING


def joined(outlines: Iterable[np.ndarray]) -> np.ndarray:
    return np.vstack([NOTHING, *outlines])


def dashes(points: ArrayLike, dash: float = 0.16, duty: float = 0.58) -> np.ndarray:
    """A dashed polyline. The pattern is centered, so it stays calm when the line moves."""
    corners = np.asarray(points, dtype=float)
    if len(corners) < 2:
        return NOTHING
    along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))]
    reach = np.ceil(along[-1] / 2 / dash)
    middles = along[-1] / 2 + dash * np.arange(-reach, reach + 1)
    ends = np.clip(middles[:, None] + dash * duty * np.array([-0.5, 0.5]), 0, along[-1])
    ends = ends[ends[:, 1] > ends[:, 0]]
    places = np.stack([np.interp(ends, along, corners[:, axis]) for axis in (0, 1)], axis=-1)
    return segments(places[:, 0], places[:, 1])


def _unit_circle() -> np.ndarray:
    quarter = np.array([1, 1 + 0.5523j, 0.5523 + 1j, 1j])
    ring = np.concatenate([quarter * 1j**turn for turn in range(4)])
    return in_space(np.c_[ring.real, ring.imag])


CIRCLE = _unit_circle()
TRIANGLE = polygon(1.32 * np.array([[0, 1], [-0.866, -0.5], [0.866, -0.5]]))


def stamped(stamp: np.ndarray, centers: ArrayLike, radii: ArrayLike) -> np.ndarray:
    """Copies of a unit outline such as `CIRCLE`, one at each center."""
    places = in_space(centers).reshape(-1, 1, 3)
    return (places + np.reshape(radii, (-1, 1, 1)) * stamp).reshape(-1, 3)


def rings(centers: ArrayLike, radii: ArrayLike, stroke: float) -> np.ndarray:
    """Circles as bands to be filled, which Cairo draws in under half the time of strokes."""
    places, middles = in_space(centers).reshape(-1, 1, 3), np.reshape(radii, (-1, 1, 1))
    half = stroke * _STROKE / 2
    edges = (middles + half) * CIRCLE, np.maximum(middles - half, 0) * CIRCLE[::-1]
    return (places + np.concatenate(edges, axis=1)).reshape(-1, 3)


def rounded(box: Box, radius: float = 0.1) -> np.ndarray:
    radius = min(radius, box.width / 2, box.height / 2)
    centers = in_space(np.roll(box.grown(-radius).corners, -2, axis=0))
    arcs = centers[:, None] + radius * CIRCLE.reshape(4, 4, 3)
    sides = segments(arcs[:, -1], np.roll(arcs[:, 0], -1, axis=0)).reshape(4, 4, 3)
    return np.concatenate([arcs, sides], axis=1).reshape(-1, 3)


def arrow(tail: ArrayLike, tip: ArrayLike, thickness: float = 0.05) -> np.ndarray:
    """The outline of an arrow, to be filled. A short arrow gets a smaller head."""
    start, end = np.asarray(tail)[:2], np.asarray(tip)[:2]
    length = float(np.linalg.norm(end - start))
    if length < 1e-3:
        return NOTHING
    head = min(4.6 * thickness, 0.6 * length)
    neck, shaft, barb = length - head, min(thickness / 2, head / 6), head / 2.3
    side = [[0, -shaft], [neck, -shaft], [neck, -barb]]
    local = np.array([*side, [length, 0], *([x, -y] for x, y in side[::-1])])
    ahead = (end - start) / length
    return polygon(start + local @ np.array([ahead, [-ahead[1], ahead[0]]]))


def brace(left: float, right: float, top: float, depth: float = 0.16) -> np.ndarray:
    """A curly brace that points down, to be stroked."""
    middle, half = (left + right) / 2, top - depth / 2
    bend = min(depth, (right - left) / 4)
    side = np.array([
        [left, top], [left, half], [left, half], [left + bend, half],
        [left + bend, half], [left + bend, half], [middle - bend, half], [middle - bend, half],
        [middle - bend, half], [middle, half], [middle, half], [middle, top - depth],
    ])  # fmt: skip
    return in_space(np.vstack([side, side[::-1] * [-1, 1] + [2 * middle, 0]]))


def start_of(outline: np.ndarray, fraction: float) -> np.ndarray:
    """The first part of an outline, by its count of curves."""
    whole, t = divmod(fraction * (len(outline) // 4), 1)
    done = 4 * int(whole)
    if t == 0:
        return outline[:done].copy()
    level, cut = outline[done : done + 4], []
    for _ in range(4):
        cut.append(level[0])
        level = level[:-1] * (1 - t) + level[1:] * t
    return np.vstack([outline[:done], cut])


def clip_polygon(corners: np.ndarray, normal: ArrayLike, offset: float) -> np.ndarray:
    """The part of a convex polygon where normal·x + offset ≥ 0, in any dimension."""
    heights = corners @ np.asarray(normal) + offset
    kept = []
    for i in range(len(corners)):
        a, b = heights[i - 1], heights[i]
        if a * b < 0:
            kept.append(corners[i - 1] + a / (a - b) * (corners[i] - corners[i - 1]))
        if b >= 0:
            kept.append(corners[i])
    return np.reshape(kept, (-1, corners.shape[1]))


def clip_segments(starts: ArrayLike, ends: ArrayLike, box: Box) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of those parts of straight pieces that lie in a box."""
    a, b = np.atleast_2d(starts)[:, :2], np.atleast_2d(ends)[:, :2]
    step, hair = np.where(a == b, 1e-200, b - a), 1e-12 * box.width
    low = ((box.left - hair, box.bottom - hair) - a) / step
    high = ((box.right + hair, box.top + hair) - a) / step
    first, last = np.minimum(low, high), np.maximum(low, high)
    enter = np.maximum(np.maximum(first[:, :1], first[:, 1:]), 0)
    leave = np.minimum(np.minimum(last[:, :1], last[:, 1:]), 1)
    seen = (enter < leave)[:, 0]
    a, b, enter, leave = a[seen], b[seen], enter[seen], leave[seen]
    return a * (1 - enter) + b * enter, a * (1 - leave) + b * leave


def clip_line(normal: ArrayLike, offset: float, box: Box) -> np.ndarray:
    """The two ends of normal·x + offset = 0 in a box, or no points if it misses the box."""
    w = np.asarray(normal, dtype=float)
    if not (length := float(np.linalg.norm(w))):
        return np.zeros((0, 2))
    middle, unit = box.center[:2], w / length
    foot = middle - (unit @ middle + offset / length) * unit
    along = np.array([-unit[1], unit[0]]) * (box.width + box.height)
    return np.vstack(clip_segments(foot - along, foot + along, box))
