"""The geometry of looking at a box in space: the eye, its projection, and cuts by a plane."""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.outline import clip_polygon

NEAREST = 4.2
"""In full perspective the eye is so many radii from the middle of the box."""
SIGNS = np.array(list(product((-1.0, 1.0), repeat=3)))
"""The corners of a cube."""


@dataclass(frozen=True)
class Eye:
    """A view of the ball of radius 1 round the origin. Angles are in degrees.

    With all angles 0, the first axis points right and the third up. `depth` runs from 0, for
    parallel rays, to 1, for full perspective. The picture is magnified by `zoom`, and then moved
    up by `rise`. Both are less in a frame that is too narrow to hold `span` to each side.
    """

    azimuth: float = 0
    elevation: float = 0
    roll: float = 0
    depth: float = 1
    zoom: float = 1
    rise: float = 0
    span: float = 0

    @cached_property
    def axes(self) -> np.ndarray:
        """Three unit rows: to the right of the picture, up it, and out of it toward the eye."""
        a, e, r = map(math.radians, (self.azimuth, self.elevation, self.roll))
        right = np.array([math.cos(a), math.sin(a), 0])
        ahead, sky = np.array([-right[1], right[0], 0]), np.array([0, 0, 1])
        up, out = math.sin(e) * ahead + math.cos(e) * sky, math.sin(e) * sky - math.cos(e) * ahead
        cos, sin = math.cos(r), math.sin(r)
        return np.array([cos * right + sin * up, cos * up - sin * right, out])

    def project(self, points: np.ndarray) -> np.ndarray:
        """Return each point's place across and up, before any zoom, and then its nearness."""
        seen = points @ self.axes.T
        seen[..., :2] *= self.magnification(seen[..., 2:])
        return seen

    def magnification(self, nearness: np.ndarray) -> np.ndarray:
        return 1 / (1 - nearness * self.depth / NEAREST)

    def side(self, normal: ArrayLike, offset: ArrayLike) -> np.ndarray:
        """Return a number with the sign that normal·x + offset has at the eye."""
        return np.asarray(normal) @ self.axes[2] + np.asarray(offset) * self.depth / NEAREST

    def toward(self, other: "Eye", t: float) -> "Eye":
        """Return the view a fraction t of the way to another."""
        pairs = ((getattr(self, each.name), getattr(other, each.name)) for each in fields(self))
        return Eye(*(a * (1 - t) + b * t for a, b in pairs))


def edge_on(normal: ArrayLike, spin: float = 0) -> Eye:
    """Return a parallel view along a plane, in which its normal points to the right.

    The line of sight is level, until it is turned round the normal by `spin` degrees.
    """
    right = np.asarray(normal) / np.linalg.norm(normal)
    heading = math.atan2(right[1], right[0])
    level = Eye(math.degrees(heading)).axes[2]
    out = math.cos(angle := math.radians(spin)) * level + math.sin(angle) * np.cross(level, right)
    azimuth = math.degrees(math.atan2(out[0], -out[1]))
    elevation = math.degrees(math.atan2(out[2], math.hypot(*out[:2])))
    across, up, _ = Eye(azimuth, elevation).axes @ right
    return Eye(azimuth, elevation, math.degrees(math.atan2(up, across)), depth=0)


def plane_axes(normal: ArrayLike) -> np.ndarray:
    """Return two unit rows at right angles to a normal and each other, which turn with it."""
    x, y, z = np.asarray(normal) / np.linalg.norm(normal)
    if x < -1 + 1e-9:
        return np.eye(3)[1:]
    k = 1 / (1 + x)
    return np.array([[-y, 1 - k * y * y, -k * y * z], [-z, -k * y * z, 1 - k * z * z]])


def section(normal: np.ndarray, offset: float, halves: np.ndarray) -> np.ndarray:
    """Return the corners of normal·x + offset = 0 in the box |x| ≤ halves. There may be none."""
    if not normal.any() or np.abs(normal) @ halves <= abs(offset):
        return np.zeros((0, 3))
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 1.01 * np.linalg.norm(halves)
    corners = square @ plane_axes(normal) - offset * normal / (normal @ normal)
    for wall in np.vstack([np.eye(3), -np.eye(3)]):
        corners = clip_polygon(corners, wall, np.abs(wall) @ halves)
    return corners


def clipped(pieces: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """Return the parts of straight pieces, shaped (n, 2, 3), that lie in the box |x| ≤ halves."""
    starts, steps = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
    walls = (np.array([-1, 1])[:, None, None] * halves * (1 + 1e-9) - starts) / np.where(
        steps == 0, 1e-200, steps
    )
    enter = np.maximum(walls.min(axis=0).max(axis=1), 0)
    leave = np.minimum(walls.max(axis=0).min(axis=1), 1)
    seen = enter < leave
    return starts[seen, None] + np.c_[enter, leave][seen, :, None] * steps[seen, None]


def split(pieces: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Cut straight pieces where a height, given at both ends, is zero: those below, the rest."""
    below = heights < 0
    if (crossing := below[:, 0] != below[:, 1]).any():
        (a, b), ends = heights[crossing].T, pieces[crossing]
        cuts = pieces[:, 0].copy()
        cuts[crossing] = ends[:, 0] + (a / (a - b))[:, None] * (ends[:, 1] - ends[:, 0])
        return (
            np.where(below[..., None], pieces, cuts[:, None])[below.any(axis=1)],
            np.where(below[..., None], cuts[:, None], pieces)[~below.all(axis=1)],
        )
    return pieces[below[:, 0]], pieces[~below[:, 0]]
