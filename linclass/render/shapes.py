"""A VMobject as it looked in one frame, ready to be drawn by Cairo."""

import math
from typing import NamedTuple

import cairo
import numpy as np
from numpy.typing import NDArray

from linclass.render.sink import Rect

Floats = NDArray[np.float64]
Color = tuple[float, float, float, float]

_RELATIVE_TOLERANCE = 1e-5  # Manim's, for telling whether two curves are joined
_MITER_LIMIT = 10  # Cairo's: a sharp corner reaches this many half widths from its point
_FAINT = 0.03  # an opacity at which smoothing an edge changes no pixel by 8 levels of 255
_DRAWN_OFTEN = 3  # times, after which an outline is likely to be drawn again
_INTRICATE = 2000  # curves to a frame's area, as in text or dots, past which a mask is quicker
_CAIRO_RANGE = 2**22  # Cairo's fixed-point coordinates wrap round not far beyond this


class Viewport(NamedTuple):
    """The map from Manim's units to pixels, and the frame's extent."""

    x_scale: float
    y_scale: float
    x_shift: float
    y_shift: float
    frame: Rect


class Ink(NamedTuple):
    """One fill or stroke. A fill has no width, and several colors make a gradient."""

    colors: list[Color]
    width: float | None


class CurvePath:
    """Cubic curves in Manim's units, four points to a curve."""

    __slots__ = ("_path", "_tolerance", "_xy", "bounds", "curves", "drawn", "masks", "view")

    def __init__(self, points: Floats, tolerance: float, view: Viewport) -> None:
        self._xy = np.array(points[:, :2].T, dtype=float, order="C")
        self._tolerance = tolerance
        self._path: cairo.Path | None = None
        self.drawn = 0
        self.masks: dict[object, cairo.ImageSurface] = {}
        self.view = view
        self.curves = len(points) // 4
        (x0, y0), (x1, y1) = self._xy.min(axis=1).tolist(), self._xy.max(axis=1).tolist()
        left, right = sorted((x0 * view.x_scale + view.x_shift, x1 * view.x_scale + view.x_shift))
        top, bottom = sorted((y0 * view.y_scale + view.y_shift, y1 * view.y_scale + view.y_shift))
        self.bounds = (left, top, right, bottom)

    def box(self, reach: float) -> Rect:
        """Return the pixels that ink can touch if it spreads `reach` units from the curves."""
        left, top, right, bottom = self.bounds
        pad = reach * max(abs(self.view.x_scale), abs(self.view.y_scale)) + 1
        if not abs(left) + abs(top) + abs(right) + abs(bottom) + pad < _CAIRO_RANGE:
            return self.view.frame
        box = Rect(int(left - pad), int(top - pad), math.ceil(right + pad), math.ceil(bottom + pad))
        return box.within(self.view.frame)

    def trace(self, context: cairo.Context) -> None:
        """Make this the current path. It is kept once it is `drawn` for a second time."""
        view = self.view
        context.set_matrix(cairo.Matrix(view[0], 0, 0, view[1], view[2], view[3]))
        context.new_path()
        if self._path is not None:
            context.append_path(self._path)
            return
        self._build(context)
        if self.drawn > 1:
            self._path = context.copy_path()

    def _build(self, context: cairo.Context) -> None:
        xs, ys = map(iter, self._xy.tolist())
        curve_to, near = context.curve_to, self._near
        x = y = first_x = first_y = math.nan
        for x0, y0, x1, y1, x2, y2, x3, y3 in zip(xs, ys, xs, ys, xs, ys, xs, ys, strict=False):
            if (x != x0 or y != y0) and not (near(x, x0) and near(y, y0)):
                if near(first_x, x) and near(first_y, y):
                    context.close_path()
                context.move_to(x0, y0)
                first_x, first_y = x0, y0
            curve_to(x1, y1, x2, y2, x3, y3)
            x, y = x3, y3
        if near(first_x, x) and near(first_y, y):
            context.close_path()

    def _near(self, a: float, b: float) -> bool:
        return abs(a - b) <= self._tolerance + _RELATIVE_TOLERANCE * abs(b)


class CurveDrawing:
    """An outline with its inks, in the order they are laid down."""

    __slots__ = ("_cap", "_ends", "_inks", "_join", "_outline", "box", "work")

    def __init__(
        self,
        outline: CurvePath,
        inks: list[Ink],
        gradient_ends: Floats | None,
        join: cairo.LineJoin,
        cap: cairo.LineCap,
    ) -> None:
        self._outline, self._inks, self._ends = outline, inks, gradient_ends
        self._join, self._cap = join, cap
        width = max(ink.width or 0 for ink in inks)
        sharp = join == cairo.LineJoin.MITER and outline.curves > 1
        self.box = outline.box(width / 2 * (_MITER_LIMIT if sharp else math.sqrt(2)))
        self.work = len(inks) * (4 + 2 * outline.curves)

    def cost(self, rect: Rect) -> float:
        """Estimate the microseconds it takes to draw the part inside `rect`."""
        left, top, right, bottom = self.box.within(rect)
        return self.work + (bottom - top) * (0.2 + 0.0003 * (right - left))

    def draw(self, context: cairo.Context) -> None:
        """Draw it as Manim's camera would."""
        outline = self._outline
        outline.drawn += 1
        intricate = outline.curves > max(12, _INTRICATE * self.box.area / outline.view.frame.area)
        if intricate and outline.drawn > _DRAWN_OFTEN and self._ends is None:
            context.identity_matrix()
            for colors, width in self._inks:
                context.set_source(self._source(colors))
                context.mask_surface(self._mask(width))
            return
        outline.trace(context)
        for colors, width in self._inks:
            tint = not intricate and len(colors) == 1 and colors[0][3] < _FAINT
            context.set_antialias(cairo.Antialias.NONE if tint else cairo.Antialias.DEFAULT)
            context.set_source(self._source(colors))
            self._ink(context, width)

    def _mask(self, width: float | None) -> cairo.ImageSurface:
        """Return how much of each pixel an ink covers. It stays the same as the color fades."""
        masks, key = self._outline.masks, (width, self._join, self._cap)
        if key not in masks:
            if len(masks) > len(self._inks):  # its width is changing
                masks.clear()
            left, top, right, bottom = self.box
            masks[key] = cairo.ImageSurface(cairo.FORMAT_A8, right - left, bottom - top)
            masks[key].set_device_offset(-left, -top)
            self._outline.trace(context := cairo.Context(masks[key]))
            self._ink(context, width)
        return masks[key]

    def _ink(self, context: cairo.Context, width: float | None) -> None:
        if width is None:
            context.fill_preserve()
        else:
            context.set_line_width(width)
            context.set_line_join(self._join)
            context.set_line_cap(self._cap)
            context.stroke_preserve()

    def _source(self, colors: list[Color]) -> cairo.Pattern:
        """The frame holds RGBA where Cairo expects BGRA, so red and blue change places."""
        if len(colors) == 1:
            red, green, blue, alpha = colors[0]
            return cairo.SolidPattern(blue, green, red, alpha)
        assert self._ends is not None
        start, end = self._ends.tolist()
        gradient = cairo.LinearGradient(start[0], start[1], end[0], end[1])
        for index, (red, green, blue, alpha) in enumerate(colors):
            gradient.add_color_stop_rgba(index / (len(colors) - 1), blue, green, red, alpha)
        return gradient
