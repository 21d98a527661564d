"""One frame that is kept up to date by redrawing only the rectangles where drawings changed."""

from collections.abc import Iterable

import cairo
import numpy as np

from linclass.render.display import Drawing, NeedsManimError
from linclass.render.layers import Layers
from linclass.render.pictures import surface_of
from linclass.render.sink import Pixels, Rect

_SLACK = 30_000  # pixels; redrawing this many for nothing costs about as much as one more rectangle
_MOST_RECTS = 12


class Backdrop:
    """A copy of the opaque picture that lies behind everything."""

    def __init__(self, pixels: Pixels) -> None:
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (4,):
            raise NeedsManimError
        self._words = np.array(pixels, order="C").view(np.uint32)[..., 0]
        self._flat = bool((self._words == self._words[0, 0]).all())
        if (pixels[:1, :1] if self._flat else pixels)[..., 3].min() < 255:
            raise NeedsManimError
        self.box = Rect.around(pixels)

    def shows(self, pixels: Pixels) -> bool:
        """Tell whether it is still a copy of these pixels."""
        if pixels.dtype != np.uint8 or not pixels.flags.c_contiguous:
            return False
        words = pixels.view(np.uint32)[..., 0]
        same = words.shape == self._words.shape
        return same and bool((words == (self._words[0, 0] if self._flat else self._words)).all())

    def restore(self, pixels: Pixels, rect: Rect) -> None:
        """Wipe a part of a frame."""
        part = self._words[0, 0] if self._flat else self._words[rect.slices]
        pixels.view(np.uint32)[..., 0][rect.slices] = part


class Painter:
    """Owns `pixels`, and remembers what is drawn on them."""

    def __init__(self, frame: Rect) -> None:
        self.frame = frame
        self.pixels: Pixels = np.zeros((frame.bottom, frame.right, 4), np.uint8)
        self._surface = surface_of(self.pixels)
        self._context = cairo.Context(self._surface)
        self._layers = Layers(frame)
        self._backdrop: Backdrop | None = None
        self._drawings: list[Drawing] = []

    def paint(self, backdrop: Backdrop, drawings: list[Drawing]) -> list[Rect]:
        """Make `pixels` show these drawings, and return the rectangles that were redrawn."""
        if backdrop is self._backdrop and drawings == self._drawings:
            return []
        before, after = set(self._drawings), set(drawings)
        repeated = len(before) < len(self._drawings) or len(after) < len(drawings)
        if backdrop is not self._backdrop or repeated:
            rects = [self.frame]
        else:
            moved = _reordered(self._drawings, drawings, before & after)
            changed = (before ^ after) | moved
            rects = merge(each.box for each in (*self._drawings, *drawings) if each in changed)
        plan = self._layers.plan(drawings, after - before, rects)
        for rect in rects:
            self._redraw(backdrop, plan, rect)
        self._backdrop, self._drawings = backdrop, drawings
        return rects

    def _redraw(self, backdrop: Backdrop, drawings: list[Drawing], rect: Rect) -> None:
        backdrop.restore(self.pixels, rect)
        self._surface.mark_dirty()
        context = self._context
        context.reset_clip()
        context.identity_matrix()
        context.new_path()
        context.rectangle(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)
        context.clip()
        for drawing in drawings:
            if rect.meets(drawing.box):
                drawing.draw(context)
        self._surface.flush()


def _reordered(before: list[Drawing], after: list[Drawing], kept: set[Drawing]) -> set[Drawing]:
    """Return drawings among which is at least one of every pair that changed places."""
    pairs = zip(filter(kept.__contains__, before), filter(kept.__contains__, after), strict=True)
    return {new for old, new in pairs if old is not new}


def merge(boxes: Iterable[Rect]) -> list[Rect]:
    """Cover boxes with a few rectangles that do not overlap."""
    rects: list[Rect] = []
    for box in boxes:
        while (partner := _partner(box, rects)) is not None:
            grown = Rect.union((box, partner))
            if grown == partner:
                break
            rects.remove(partner)
            box = grown
        else:
            rects.append(box)
        if len(rects) > _MOST_RECTS:
            rects = [Rect.union(rects)]
    return rects


def _partner(box: Rect, rects: list[Rect]) -> Rect | None:
    for rect in rects:
        if rect.meets(box) or Rect.union((box, rect)).area <= box.area + rect.area + _SLACK:
            return rect
    return None
