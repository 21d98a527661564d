"""Images of 8 by 8 pixels, hundreds at a time, drawn as one filled shape for each shade."""

from typing import Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from linclass.draw import Box, Layer, Shape, Tween, View, outline
from linclass.learn.data import Floats
from linclass.lessons.shared.packing import staggered

SIDE, FULL = 8, 16
"""The pixels along an image's side, and the value of one that is all ink."""
_SQUARE = outline.polygon([(0, 0), (1, 0), (1, 1), (0, 1)])


def square(place: ArrayLike) -> Box:
    """Return the box of an image whose x, y and size are these."""
    x, y, size = np.asarray(place)
    return Box.around((x, y)).grown(size / 2)


def frames(layout: ArrayLike, color: str, stroke: float = 2.5, margin: float = 0) -> Shape:
    """Return a frame round each image of a layout."""
    boxes = (square(place).grown(margin) for place in np.reshape(layout, (-1, 3)))
    edges = outline.joined(outline.rounded(box, 0.06) for box in boxes)
    return Shape(edges, color, stroke=stroke, layer=Layer.MARK)


def _runs(inked: np.ndarray) -> tuple[np.ndarray, Floats]:
    """Return the image of each run of ink along a row, and its outline in a unit square."""
    steps = np.diff(inked.astype(int), axis=2, prepend=0, append=0)
    (image, row, first), last = np.nonzero(steps > 0), np.nonzero(steps < 0)[2]
    corners = outline.in_space(np.c_[first - SIDE / 2, SIDE / 2 - 1 - row])
    sizes = outline.in_space(np.c_[last - first, np.ones(len(row))])
    return image, (corners[:, None] + sizes[:, None] * _SQUARE) / SIDE


class Images(View):
    """Images in one color, where a `layout` of x, y and size says. Size 0 hides one.

    Each of the `shades` covers all the pixels that are at least so dark, which leaves no seams.
    """

    def __init__(
        self, pixels: ArrayLike, layout: ArrayLike, color: str = "ink", shades: int = FULL
    ) -> None:
        self.shades = [
            Shape(color=color, opacity=1 / (shades - below), layer=Layer.POINT)
            for below in range(shades)
        ]
        super().__init__(*self.shades)
        self.layout = np.reshape(layout, (-1, 3))
        self.fill(pixels)

    def fill(self, pixels: ArrayLike) -> Self:
        """Take other pixels, from 0 to `FULL`."""
        levels = np.reshape(pixels, (-1, SIDE, SIDE)) * len(self.shades) / FULL
        self.runs = [_runs(levels >= below + 0.5) for below in range(len(self.shades))]
        return self.show(self.layout)

    def show(self, layout: ArrayLike) -> Self:
        self.layout = np.reshape(layout, (-1, 3))
        centers, sizes = outline.in_space(self.layout)[:, None], self.layout[:, 2]
        for shade, (image, runs) in zip(self.shades, self.runs, strict=True):
            seen = sizes[image] > 0
            placed = centers[image[seen]] + sizes[image[seen], None, None] * runs[seen]
            shade.points = placed.reshape(-1, 3)
        return self

    def move(self, layout: ArrayLike, run_time: float = 1.5, lag: float = 0.4) -> Tween:
        """Fly to another layout, one after another, and join the scene if need be."""
        way = staggered(self.layout, np.reshape(layout, (-1, 3)), lag * (len(self.layout) > 1))
        return Tween(
            lambda t: self.show(way(t)), self, run_time=run_time, rate_func=linear, entering=[self]
        )

    def appear(self, run_time: float = 1.5) -> Tween:
        """Grow in place, one after another."""
        layout = self.layout
        return self.show(layout * (1, 1, 0)).move(layout, run_time, lag=0.8)


class SignedImages(View):
    """Images of weights, in the colors of the two classes. Each one's largest is the strongest."""

    def __init__(self, values: ArrayLike, layout: ArrayLike, shades: int = FULL) -> None:
        blank = np.zeros_like(values)
        self.signs = [Images(blank, layout, color, shades) for color in ("positive", "negative")]
        super().__init__(*self.signs)
        self.show(values)

    def show(self, values: ArrayLike, least: float = 1e-12) -> Self:
        """Take other weights. None that is smaller than `least` is drawn at full strength."""
        rows = np.reshape(values, (-1, SIDE * SIDE))
        scaled = FULL * rows / np.maximum(np.abs(rows).max(axis=1, keepdims=True), least)
        for sign, images in zip((1, -1), self.signs, strict=True):
            images.fill(sign * scaled)
        return self


def lattice(place: ArrayLike) -> Shape:
    """Return the lines between the pixels of one image."""
    box = square(place)
    cells = (outline.polygon(each.corners) for each in (*box.rows(SIDE), *box.columns(SIDE)))
    return Shape(outline.joined(cells), "grid", stroke=1.5, layer=Layer.POINT + 0.5)
