"""Vectors laid tip to tail, on their own axes of equal scale."""

from collections.abc import Sequence

import numpy as np
from manim import linear

from linclass.draw import outline
from linclass.draw.motion import Tween, blend, phase
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Arrow, Boundary, right_angle
from linclass.draw.shape import View, set_visibility
from linclass.draw.style import Box
from linclass.learn import Dataset
from linclass.learn.geometry import rotated


class VectorSum(View):
    """The `links` of a chain of vectors, and their `total`, which has a name."""

    def __init__(self, box: Box, vectors: np.ndarray, colors: Sequence[str], name: str) -> None:
        corners = np.cumsum([np.zeros(2), *vectors], axis=0)
        room = Box.around(corners)
        margin = room.grown(0.08 * max(room.width, room.height)).corners
        self.plot = Plot(Dataset(corners, np.ones(len(corners))), box, include=margin)
        self.links = [
            Arrow(self.plot, tail, tip, color, thickness=0.045)
            for tail, tip, color in zip(corners, corners[1:], colors, strict=False)
        ]
        self.total = Arrow(self.plot, corners[0], corners[-1], "weight", name, thickness=0.065)
        self.total.tagged(-1 if corners.sum(axis=0) @ rotated(corners[-1], 90) > 0 else 1)
        super().__init__(self.plot, *self.links, self.total)

    def take(self, index: int, ray: Arrow, label: float) -> Tween:
        """A ray on another plot flips if its label is −1, and flies over to become a link."""
        link, flip = self.links[index], 0.4 if label < 0 else 0
        tail, tip = ray.plot.to_frame([ray.tail, ray.tip])
        goal = self.plot.to_frame([link.tail, link.tip])

        def step(t: float) -> None:
            factor = blend(1, label, phase(t, 0, flip)) if flip else 1
            ends = blend([tail, blend(tail, tip, factor)], goal, phase(t, flip, 1))
            link.body.points = outline.arrow(ends[0], ends[1], link.thickness)
            set_visibility(link, 1)
            set_visibility(ray, 0)

        tween = Tween(step, link, ray, rate_func=linear)
        tween.entering, tween.leaving = [link], [ray]
        return tween

    def square(self) -> View:
        """Return the line through the total's tail at a right angle to it, and the angle's mark."""
        tail, way = self.total.tail, self.total.tip
        across = Boundary(self.plot, way, color="margin", stroke=3, dashed=True, sides=False)
        arm = way if self.total.side > 0 else rotated(way, -90)
        return View(across.line, right_angle(self.plot, tail, arm))
