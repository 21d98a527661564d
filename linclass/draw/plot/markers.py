"""The color and the marker of each class. In black and white, the shapes alone tell them apart."""

from collections.abc import Sequence

import numpy as np

from linclass.core.theme import CLASS_COLORS
from linclass.draw.outline import CIRCLE, TRIANGLE, polygon
from linclass.errors import LinclassError
from linclass.learn.data import Dataset, MulticlassData


def _turned(corners: Sequence[complex], times: int) -> np.ndarray:
    """Return the polygon whose corners are these, repeated so many times round the origin."""
    points = np.outer(np.exp(2j * np.pi * np.arange(times) / times), corners).ravel()
    return polygon(np.c_[points.real, points.imag])


SHAPES = {
    "circle": CIRCLE,
    "triangle": TRIANGLE,
    "square": _turned([0.86 + 0.86j], 4),
    "diamond": _turned([0.85, 1.4j], 2),
    "plus": _turned([1.2 - 0.36j, 1.2 + 0.36j, 0.36 + 0.36j], 4),
    "wedge": -TRIANGLE,
    "star": _turned([1.45j, 0.6j * np.exp(0.2j * np.pi)], 5),
    "bow tie": _turned([1.1 - 0.95j, 1.1 + 0.95j, 0.15j], 2),
    "bar": _turned([1.3 - 0.5j, 1.3 + 0.5j], 2),
    "fork": _turned([0.36 - 1.3j, 0.36 - 0.208j, 1.306 + 0.338j], 3),
}
CLASS_MARKERS = dict(zip(CLASS_COLORS, SHAPES.values(), strict=True))


def class_colors(data: Dataset) -> tuple[str, ...]:
    """Return the color of each of the data's classes, in their order."""
    if not isinstance(data, MulticlassData):
        return () if data.regression else ("negative", "positive")
    if (count := len(data.classes)) > len(CLASS_COLORS):
        raise LinclassError(
            f"{data.source} has {count} classes, and a picture can show {len(CLASS_COLORS)}.",
            "Choose some with --classes. One may be 'rest'.",
            "classes",
        )
    return CLASS_COLORS[:count]


def point_labels(data: Dataset) -> np.ndarray | None:
    """Return the `y` that `Points` takes: ±1, each point's color among many classes, or None."""
    if isinstance(data, MulticlassData):
        return np.array(class_colors(data))[data.codes]
    return None if data.regression else data.y
