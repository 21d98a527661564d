"""Runs of drawings that keep being redrawn unchanged, flattened so that they cost one blend."""

from collections.abc import Iterator
from itertools import groupby

import cairo

from linclass.render.display import Drawing
from linclass.render.sink import Rect

_BLEND = 0.0002  # microseconds a pixel, to lay a mostly clear layer over the frame
_CLEAR = 0.0005  # and to make room for one
_BUDGET = 8  # all layers together hold at most this many frames' worth of pixels


class FlattenedLayer:
    """Several drawings, drawn once on a clear surface."""

    def __init__(self, drawings: list[Drawing]) -> None:
        self.drawings = drawings
        self.box = left, top, right, bottom = Rect.union(each.box for each in drawings)
        self._surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, right - left, bottom - top)
        self._surface.set_device_offset(-left, -top)
        context = cairo.Context(self._surface)
        for drawing in drawings:
            drawing.draw(context)

    def cost(self, rect: Rect) -> float:
        """Estimate the microseconds it takes to draw the part inside `rect`."""
        return _blend_cost(self.box, rect)

    def draw(self, context: cairo.Context) -> None:
        """Lay it over what is there."""
        context.identity_matrix()
        context.set_source_surface(self._surface)
        context.paint()


def _blend_cost(box: Rect, rect: Rect) -> float:
    return 3 + _BLEND * box.within(rect).area


class _Run:
    """Neighbours that did not change, and the time that a layer of them would have saved."""

    def __init__(self, parts: tuple[Drawing, ...]) -> None:
        self.drawings = [each for part in parts for each in getattr(part, "drawings", [part])]
        self.box = Rect.union(part.box for part in parts)
        self.price = _CLEAR * self.box.area + sum(each.cost(each.box) for each in self.drawings)
        self.missed = 0.0


class Layers:
    """Decides what to flatten: a run becomes a layer once that would have paid for itself.

    Costs are estimated, never timed, so the same scene always gives the same pixels.
    """

    def __init__(self, frame: Rect) -> None:
        self._room = _BUDGET * frame.area
        self._layers: dict[Drawing, FlattenedLayer] = {}
        self._runs: dict[tuple[Drawing, ...], _Run] = {}

    def plan(self, drawings: list[Drawing], new: set[Drawing], rects: list[Rect]) -> list[Drawing]:
        """Return a quicker way to draw `drawings` in `rects`. Those in `new` have just changed."""
        parts = list(self._substitute(drawings))
        room = self._room - sum(part.box.area for part in parts if isinstance(part, FlattenedLayer))
        known, self._runs = self._runs, {}
        plan: list[Drawing] = []
        for changed, group in groupby(parts, new.__contains__):
            members = tuple(group)
            run = None if changed else self._charge(members, known.get(members), rects)
            if run is not None and run.missed > run.price and run.box.area <= room:
                room -= run.box.area
                plan.append(FlattenedLayer(run.drawings))
            else:
                plan += members
        self._layers = {part.drawings[0]: part for part in plan if isinstance(part, FlattenedLayer)}
        return plan

    def _substitute(self, drawings: list[Drawing]) -> Iterator[Drawing]:
        index = 0
        while index < len(drawings):
            layer = self._layers.get(drawings[index])
            if layer and drawings[index : index + len(layer.drawings)] == layer.drawings:
                yield layer
                index += len(layer.drawings)
            else:
                yield drawings[index]
                index += 1

    def _charge(
        self, parts: tuple[Drawing, ...], run: _Run | None, rects: list[Rect]
    ) -> _Run | None:
        costs = [
            (rect, sum(part.cost(rect) for part in parts if part.box.meets(rect))) for rect in rects
        ]
        if run is None and not any(cost for _, cost in costs):
            return None
        run = self._runs[parts] = run or _Run(parts)
        run.missed += max(0, sum(cost - _blend_cost(run.box, rect) for rect, cost in costs if cost))
        return run
