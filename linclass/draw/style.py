"""The theme and notation in force, sizes of text, the order of layers and regions of the frame."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.notation import DEFAULT, Notation
from linclass.core.theme import DARK, Theme

_theme = ContextVar("theme", default=DARK)
_notation = ContextVar("notation", default=DEFAULT)


def theme() -> Theme:
    """Return the theme that new mobjects take their colours and font from."""
    return _theme.get()


def notation() -> Notation:
    """Return the notation in which new formulas are set."""
    return _notation.get()


@contextmanager
def themed(chosen: Theme, symbols: Notation = DEFAULT) -> Iterator[None]:
    tokens = _theme.set(chosen), _notation.set(symbols)
    try:
        yield
    finally:
        _theme.reset(tokens[0])
        _notation.reset(tokens[1])


def rgb(color: str) -> tuple[float, ...]:
    """Return red, green and blue from 0 to 1, for a meaning such as "weight" or a hex colour."""
    return _channels(color if color.startswith("#") else theme().colors[color])


@cache
def _channels(code: str) -> tuple[float, ...]:
    return tuple(channel / 255 for channel in bytes.fromhex(code[1:]))


def class_color(label: float) -> str:
    return "positive" if label > 0 else "negative"


PIXEL = 8 / 1080
"""One pixel of a 1080p frame, in Manim's units. Text sizes are in these pixels."""

TITLE, LARGE, BODY, SMALL, TINY = 104, 66, 50, 40, 33
SMALLEST = 30


class Layer(IntEnum):
    """What is drawn over what, whatever the order in which things appear."""

    SHADE = 1
    GRID = 2
    BAND = 3
    LINE = 4
    POINT = 5
    MARK = 6
    ARROW = 7
    TEXT = 8
    VEIL = 9
    CAPTION = 10


@dataclass(frozen=True)
class Box:
    """A rectangle, of the frame or of a plot's coordinates."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: ArrayLike) -> "Box":
        """Return the box round some points, or the empty one at a single point."""
        x, y = np.atleast_2d(points).T[:2]  # numpy is far slower down the columns of a table
        return cls(float(x.min()), float(x.max()), float(y.min()), float(y.max()))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def center(self) -> np.ndarray:
        return self.at(0.5, 0.5)

    @property
    def corners(self) -> np.ndarray:
        """The four corners, anticlockwise from the bottom left, shaped (4, 2)."""
        left, right, bottom, top = self.left, self.right, self.bottom, self.top
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def at(self, across: float, down: float) -> np.ndarray:
        """Return the point at these fractions of the way across and down."""
        return np.array([self.left + across * self.width, self.top - down * self.height, 0.0])

    def inset(self, left: float, right: float, bottom: float, top: float) -> "Box":
        return Box(self.left + left, self.right - right, self.bottom + bottom, self.top - top)

    def grown(self, margin: float) -> "Box":
        return self.inset(-margin, -margin, -margin, -margin)

    def rows(self, *shares: float, gap: float = 0.0) -> list["Box"]:
        """Split from the top down: `rows(3)` in three equal parts, `rows(1, 2)` in proportion."""
        spans = _split(self.height, shares, gap)
        return [Box(self.left, self.right, self.top - b, self.top - a) for a, b in spans]

    def columns(self, *shares: float, gap: float = 0.0) -> list["Box"]:
        """Split from left to right, as `rows` does."""
        spans = _split(self.width, shares, gap)
        return [Box(self.left + a, self.left + b, self.bottom, self.top) for a, b in spans]

    def holds(self, points: np.ndarray) -> np.ndarray:
        x, y = np.asarray(points)[..., 0], np.asarray(points)[..., 1]
        return (self.left <= x) & (x <= self.right) & (self.bottom <= y) & (y <= self.top)

    def contains(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return bool(across and self.bottom <= other.bottom and other.top <= self.top)

    def depth(self, points: np.ndarray) -> np.ndarray:
        """Return how far inside the box points lie; negative outside it."""
        x, y = np.asarray(points)[..., 0], np.asarray(points)[..., 1]
        across = np.minimum(x - self.left, self.right - x)
        return np.minimum(across, np.minimum(y - self.bottom, self.top - y))

    def toward(self, other: "Box", t: float) -> "Box":
        """Return the box a fraction of the way from this one to another."""
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Box(*(a * (1 - t) + b * t for a, b in pairs))

    def overlap(self, other: "Box") -> float:
        """Return how far one box must move to clear the other; negative if they are apart."""
        across = min(self.right - other.left, other.right - self.left)
        return min(across, self.top - other.bottom, other.top - self.bottom)


def _split(length: float, shares: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    shares = (1.0,) * round(shares[0]) if len(shares) == 1 else shares
    sizes = np.array(shares) / sum(shares) * (length - gap * (len(shares) - 1))
    starts = np.cumsum(sizes + gap) - sizes - gap
    return [(float(a), float(a + size)) for a, size in zip(starts, sizes, strict=True)]


FRAME = Box(-64 / 9, 64 / 9, -4, 4)
CAPTIONS = Box(FRAME.left, FRAME.right, FRAME.bottom, -3.05)
"""The strip that is kept free for captions."""
HEADING = Box(-6.75, 6.75, 3.2, 3.8)
STAGE = Box(-6.75, 6.75, -3.0, 3.1)
"""All that lies between the heading and the captions."""
PLOT = Box(STAGE.left, 0.45, STAGE.bottom, STAGE.top)
"""The usual place of a plot, with its ticks and axis names."""
PANEL = Box(0.95, STAGE.right, STAGE.bottom + 0.05, STAGE.top - 0.1)
"""The usual place of formulas and charts, beside the plot."""
