"""What a tube is compared with: least squares, its own bumps, and tubes of other widths."""

from collections.abc import Sequence
from itertools import product
from typing import Self

import numpy as np
from manim import linear

from linclass.draw import outline
from linclass.draw.charts.meters import SettingMeter
from linclass.draw.charts.slider import RAIL, Slider
from linclass.draw.motion import Fade, Tween, blend, phase
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, STAGE, Layer
from linclass.draw.text.words import Words, row, stack
from linclass.learn import Dataset, SVRRecord
from linclass.learn.sweeps import Sweep
from linclass.lessons.svr.facts import least_squares, terms
from linclass.lessons.svr.tube import TargetPlot, Tube, flat_edges


class Squares(View):
    """The `line` of least squares, with its `key` in the corner furthest from some `places`."""

    def __init__(self, plot: TargetPlot, name: str, places: np.ndarray) -> None:
        self.plot, self.line = plot, Shape(stroke=3.5, halo=2, layer=Layer.LINE + 0.7)
        words = Words(name, SMALL, limit=2.2, halo=True)
        key = row(Shape(outline.segments((0, 0), (0.5, 0)), stroke=3.5, layer=Layer.MARK), words)
        room, taken = plot.area.grown(-0.2), plot.to_frame(places)

        def clearance(corner: tuple[int, ...]) -> float:
            middle = room.inset(1.3, 1.3, 0.2, 0.2).at(*corner)
            return float(np.linalg.norm((taken - middle) * [0.4, 1, 0], axis=1).min())

        across, down = max(product((0, 1), repeat=2), key=clearance)
        self.key = stack(room, key, align=across, down=down)
        super().__init__(self.line, self.key)

    def show(self, svr: SVRRecord) -> Self:
        self.line.points = self.plot.across(least_squares(svr.X[:, 0], svr.y).decide)
        return self


class Bumps(View):
    """A `curve` that starts at b, and gains one support vector's `bump` at a time."""

    def __init__(self, plot: TargetPlot, svr: SVRRecord) -> None:
        self.plot, self.b = plot, svr.b
        self.xs = np.linspace(plot.x.low, plot.x.high, 161)
        self.rows, self.terms = terms(svr, self.xs)
        self.curve = Shape(color="weight", stroke=4.5)
        self.bump = Shape(color="multiplier", opacity=0.3, layer=Layer.BAND)
        self.light = plot.dots.rings(color="ink", size=1.5)
        super().__init__(self.bump, self.curve, self.light)
        self.show(0)

    def show(self, done: float) -> Self:
        """Add so many bumps. The newest fills the room between the curve before it and after."""
        plot, i = self.plot, min(int(done), len(self.rows) - 1)
        before = self.b + self.terms[:i].sum(axis=0)
        after = before + phase(done - i, 0, 0.7) * self.terms[i]
        self.curve.points = plot.path(np.c_[self.xs, after])
        rim = np.r_[before, after[::-1]].clip(plot.y.low, plot.y.high)
        self.bump.points = plot.region(np.c_[np.r_[self.xs, self.xs[::-1]], rim])
        self.bump.set_visibility(1 - phase(done - i, 0.75, 1))
        self.light.show([self.rows[i]], float(0 < done < len(self.rows)))
        return self

    def add_up(self) -> Tween:
        count = len(self.rows)
        return Tween(lambda t: self.show(t * count), self, run_time=5, rate_func=linear)


class Trio(View):
    """Three small plots, each with a tube of its own ε, under one `slider` for C."""

    def __init__(self, data: Dataset, tracks: Sequence[Sweep[SVRRecord]]) -> None:
        self.tracks, widths = tracks, [track.records[0].epsilon for track in tracks]
        top, rest = STAGE.rows(RAIL, 4.8, gap=0.15)
        self.slider = Slider(top.columns(1, 1.2, 1)[1], Axis(*tracks[0].ends, log=True), "C")
        self.tubes, self.cards, names = [], [], []
        for box, track, epsilon in zip(
            rest.columns(1, 1, 1, gap=0.25), tracks, widths, strict=True
        ):
            picture, foot = box.rows(4.2, 0.6)
            plot = TargetPlot(data, flat_edges(data.y, widths[-1]), picture, bare=True)
            self.tubes.append(tube := Tube(plot, track.records[0]))
            names.append(stack(foot, SettingMeter("epsilon", epsilon), down=0.8))
            self.cards.append(View(plot, plot.dots, tube))
        super().__init__(self.slider, *self.cards, *names)
        self.show(0)

    def show(self, place: float) -> Self:
        for tube, track in zip(self.tubes, self.tracks, strict=True):
            value, svr = track.at(track.value_at(place))
            tube.show(svr)
        self.slider.show(value)
        return self

    def turn(self, start: float, end: float) -> Tween:
        return Tween(
            lambda t: self.show(float(blend(start, end, t))), self.slider, *self.tubes, run_time=3
        )

    def focus(self, *chosen: int) -> list[Fade]:
        """Dim all but some of the plots."""
        return [Fade(card, to=1 if i in chosen else 0.3) for i, card in enumerate(self.cards)]
