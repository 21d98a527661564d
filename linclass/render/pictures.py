"""An ImageMobject as it looked in one frame, resampled as Manim would and ready for Cairo."""

import math
from functools import cached_property
from typing import Any

import cairo
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from linclass.render.shapes import Floats
from linclass.render.sink import Pixels, Rect

_THINNEST = 0.5  # pixels; Manim leaves out an image that is seen more nearly edge on


def surface_of(pixels: Pixels) -> cairo.ImageSurface:
    """Return a Cairo surface that shares its memory with premultiplied pixels."""
    height, width = pixels.shape[:2]
    return cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)


class ImageDrawing:
    """RGBA pixels between four corners: top left, top right, bottom left and bottom right."""

    def __init__(self, pixels: Pixels, corners: Floats, resampling: int, frame: Rect) -> None:
        self._pixels, self._corners, self._resampling = pixels, corners, resampling
        (left, top), (right, bottom) = corners[0], corners[3]
        upright = np.abs(corners[1:3] - [(right, top), (left, bottom)]).max() < 1e-6
        self._smooth = upright and resampling != Image.Resampling.NEAREST
        # Manim's last pixel is the last whole one, and its first is the first with its center in.
        first = np.ceil(corners.min(axis=0) - 0.5).astype(int).tolist()
        self.box = Rect(*first, *corners.max(axis=0).astype(int).tolist()).within(frame)
        if _thickness(corners) < _THINNEST:
            self.box = Rect(0, 0, 0, 0)

    def cost(self, rect: Rect) -> float:
        """Estimate the microseconds it takes to draw the part inside `rect`."""
        return 10 + 0.002 * self.box.within(rect).area

    def draw(self, context: cairo.Context) -> None:
        """Lay it over what is there."""
        left, top, right, bottom = self.box
        context.identity_matrix()
        context.translate(left, top)
        context.set_source(self._pattern)
        context.new_path()
        context.rectangle(0, 0, right - left, bottom - top)
        context.fill()

    @cached_property
    def _pattern(self) -> cairo.SurfacePattern:
        corners = self._corners - self.box[:2]
        size = self.box.right - self.box.left, self.box.bottom - self.box.top
        if not self._smooth:
            pixels = _warp(self._pixels, corners, size, self._resampling)
            return cairo.SurfacePattern(surface_of(pixels))
        pixels = _premultiplied(Image.fromarray(self._pixels))
        scale = pixels.shape[1::-1] / (corners[3] - corners[0])
        shift = -corners[0] * scale
        if self._resampling == Image.Resampling.BICUBIC:
            fineness = _fineness(pixels)
            for axis in (0, 1):
                pixels, scale[axis], shift[axis] = _refine(
                    pixels, 1 - axis, scale[axis], shift[axis], size[axis], fineness
                )
            pixels = _to_bytes(pixels)
        pattern = cairo.SurfacePattern(surface_of(pixels))
        pattern.set_matrix(cairo.Matrix(scale[0], 0, 0, scale[1], *shift))
        pattern.set_filter(cairo.Filter.BILINEAR)
        pattern.set_extend(cairo.Extend.PAD)
        return pattern


def _fineness(pixels: Pixels) -> float:
    """Return how many samples of a pixel bring straight lines within two levels of the cubic."""
    levels = pixels.astype(np.int16)
    step = max(np.abs(np.diff(levels, axis=axis)).max(initial=0) for axis in (0, 1))
    return max(1.0, math.sqrt(step / 2), step / 8)  # the last is for corners where it is clipped


def _refine(
    pixels: NDArray[Any], axis: int, scale: float, shift: float, size: int, fineness: float
) -> tuple[NDArray[Any], float, float]:
    """Sample Pillow's cubic along one axis, just finely enough for Cairo to do the rest.

    `scale` and `shift` take a place in the frame's `size` pixels to its place in the image.
    Return the samples, with the scale and shift that lead to them.
    """
    count = min(size, math.ceil(abs(scale) * size * fineness) + 1)
    places = np.linspace(0.5, size - 0.5, count) * scale + shift - 0.5
    before = np.floor(places)
    t = (places - before).astype(np.float32).reshape((-1, 1, 1) if axis == 0 else (-1, 1))
    u = 1 - t
    weights = (-t * u * u, u * (1 + t * u), t * (1 + t * u), -t * t * u)
    total = np.zeros((*pixels.shape[:axis], count, *pixels.shape[axis + 1 :]), np.float32)
    for offset, weight in enumerate(weights, start=-1):
        total += weight * pixels.take(before.astype(int) + offset, axis, mode="clip")
    spacing = (count - 1) / (size - 1) if size > 1 else 1.0
    return total, spacing, 0.5 - 0.5 * spacing


def _to_bytes(levels: NDArray[Any]) -> Pixels:
    """Cut off the cubic's overshoot: a premultiplied color cannot exceed its alpha."""
    pixels = (levels + 0.01).clip(0, 255).astype(np.uint8)
    return np.minimum(pixels, pixels[..., 3:])


def _thickness(corners: Floats) -> float:
    ring = corners[[0, 1, 3, 2]]
    sides = np.roll(ring, -1, axis=0) - ring
    lengths = np.hypot(*sides.T)
    longest = int(lengths.argmax())
    (ax, ay), (bx, by) = sides[longest], sides[longest - 1]
    return float(abs(ax * by - ay * bx) / lengths[longest]) if lengths[longest] else 0.0


def _premultiplied(image: Image.Image) -> Pixels:
    return np.array(image.convert("RGBa"))


def _warp(pixels: Pixels, corners: Floats, size: tuple[int, int], resampling: int) -> Pixels:
    """Resample through the perspective map that takes `corners` to the image's own."""
    height, width = pixels.shape[:2]
    sources = [(0, 0), (width, 0), (0, height), (width, height)]
    equations = []
    for (x, y), (u, v) in zip(corners, sources, strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    try:
        terms = np.linalg.solve(equations, np.ravel(sources)).tolist()
    except np.linalg.LinAlgError:
        return np.zeros((size[1], size[0], 4), np.uint8)
    method, filter = Image.Transform.PERSPECTIVE, Image.Resampling(resampling)
    return _premultiplied(Image.fromarray(pixels).transform(size, method, terms, filter))
