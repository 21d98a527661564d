"""One digit as numbers, w as an image, and digits along their distance from a hyperplane."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import linear

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    TINY,
    Axes,
    Axis,
    Box,
    Formula,
    Layer,
    Number,
    Shape,
    Street,
    Tween,
    View,
    Words,
    blend,
    class_color,
    outline,
    phase,
    set_visibility,
)
from linclass.draw.plot.axes import Reframe
from linclass.draw.shape import set_presence
from linclass.draw.style import HEADING
from linclass.learn.data import Floats, Ints
from linclass.lessons.digits.facts import ThreesAndEights
from linclass.lessons.digits.images import FULL, SIDE, Images, SignedImages, frames, lattice, square
from linclass.lessons.shared.packing import packed, staggered

LARGE_DIGIT = np.array([0, 0.05, 5.8])
RAISED_DIGIT = np.array([0, 1.35, 3.3])
_LEFT, _MIDDLE, _RIGHT = (np.array([x, 0.5, 3.5]) for x in (-4.7, 0, 4.7))


def credit(text: str) -> Words:
    return Words(text, TINY, "muted").at(HEADING.at(1, 0.5), align=1)


def wall(pixels: Floats) -> Images:
    """Return as many of these digits as fill the stage."""
    return Images(pixels[:180], packed(180, STAGE, 0.675) * (1, 1, 0.86), shades=4)


def above(place: Floats, text: str, color: str = "ink") -> Words:
    return Words(text, SMALL + 2, color, limit=4.2).at((place[0], square(place).top + 0.35))


def pixel_values(pixels: Floats) -> View:
    """Return each pixel's number, on the large digit."""
    cells = (cell for line in square(LARGE_DIGIT).rows(SIDE) for cell in line.columns(SIDE))
    return View(
        *(
            Number(value, form="{:.0f}", size=SMALL, color=_legible(value)).at(cell.center)
            for value, cell in zip(pixels, cells, strict=True)
        )
    )


def _legible(value: float) -> str:
    return "background" if value > FULL / 2 else "ink"


class Strip(View):
    """A `digit` at a place, whose `rows` can be laid end to end in the `cells` of a band."""

    def __init__(self, pixels: Floats, place: Floats, band: Box) -> None:
        self.band, self.digit = band, Images(pixels, place)
        rows = np.eye(SIDE)[:, :, None] * pixels.reshape(SIDE, SIDE)
        self.rows = Images(rows, np.tile(place, (SIDE, 1)))
        self.cells = View()
        for count, stroke in ((SIDE * SIDE, 0.7), (SIDE, 2.5)):
            edges = outline.joined(outline.polygon(each.corners) for each in band.columns(count))
            self.cells.add(Shape(edges, "muted", stroke=stroke, opacity=0.6, layer=Layer.MARK))
        super().__init__(self.digit, self.rows, self.cells)

    @classmethod
    def alone(cls, pixels: Floats) -> Self:
        return cls(pixels, RAISED_DIGIT, Box(STAGE.left, STAGE.right, -1.6, -0.7))

    @classmethod
    def stacked(cls, digits: Sequence[Floats]) -> list[Self]:
        """Return strips that stand one under another, each beside its digit."""
        return [
            cls(pixels, np.array([-6.15, line.center[1], 1.25]), line.inset(1.4, 0, 0.35, 0.35))
            for pixels, line in zip(digits, STAGE.rows(len(digits)), strict=True)
        ]

    def unroll(self, run_time: float) -> Tween:
        """The rows fly to the band one by one, and then grow to its height."""
        band, steps = self.band, np.arange(SIDE)
        size, pixel = band.width / SIDE, band.width / SIDE**2
        heights = band.center[1] + (steps - 3.5) * pixel
        end = np.c_[band.left + size * (steps + 0.5), heights, np.full(SIDE, size)]
        way = staggered(self.rows.layout, end, 0.7)

        def step(t: float) -> None:
            tall = blend(1, band.height / pixel, phase(t, 0.8, 1))
            self.rows.show(way(t / 0.8)).stretch(tall, 1, about_point=band.center)

        return Tween(step, self.rows, run_time=run_time, rate_func=linear, entering=[self.rows])

    def formula(self, pixels: Floats) -> Formula:
        """Return the vector's first and last numbers, to stand below."""
        first, last = (", ".join(f"{v:.0f}" for v in part) for part in (pixels[:13], pixels[-3:]))
        return Formula("x", f"= ({first}, dots, {last})", size=BODY).at(
            (1, self.band.bottom - 0.65)
        )


class Training(View):
    """The perceptron's run. `show` takes a time in updates: each digit flies into w, and is listed.

    `names` are the words over the digit, over w, for the two counts, and for a single update.
    """

    def __init__(self, pair: ThreesAndEights, names: Sequence[str]) -> None:
        self.pair, run = pair, pair.run
        self.X, self.y = run.X[run.indices], run.y[run.indices]
        self.digit, self.weights = Images(self.X[0], _LEFT), SignedImages(run.w, _MIDDLE)
        self.flying = SignedImages(self.X[0], _LEFT, shades=8)
        self.slots = packed(pair.updates, Box(STAGE.left, STAGE.right, -2.9, -2.2))
        self.listed = {
            y: Images(self.X[self.y == y], self.slots[self.y == y], class_color(y), 8)
            for y in (-1, 1)
        }
        self.counts = [Number(0, form="{}", size=BODY + 16, color=c) for c in ("ink", "mistake")]
        self.rule = View(
            Formula("w <- w + y x", size=BODY + 8).at((_RIGHT[0] - 1.5, 2.4), align=0),
            Formula("b <- b + y", size=BODY + 8).at((_RIGHT[0] - 1.5, 1.65), align=0),
        )
        self.board = View(self.weights, lattice(_MIDDLE), above(_MIDDLE, names[1], "weight"))
        self.source = View(self.digit, lattice(_LEFT), above(_LEFT, names[0]))
        self.plural, wrong, self.singular = (
            Words(name, SMALL, "muted", limit=3).at((3.75, y), align=0)
            for name, y in zip(names[2:], (0.6, -0.5, 0.6), strict=True)
        )
        self.tally = View(*self.counts, self.plural, self.singular, wrong)
        self.history = View(self.flying, *self.listed.values())
        super().__init__(self.board, self.source, self.rule, self.tally, self.history)

    def show(self, time: float) -> Self:
        now = int(np.clip(np.ceil(time) - 1, 0, self.pair.updates - 1))
        flight, merged = phase(time - now, 0.1, 0.7), phase(time - now, 0.7, 1)
        self.digit.fill(self.X[now])
        for images in self.flying.signs:
            images.layout = blend(_LEFT, _MIDDLE, flight) * (1, 1, flight > 0)
        self.flying.show(self.y[now] * self.X[now] * (1 - merged), FULL)
        self.weights.show(self.pair.weights_at(now + merged), FULL)
        slots = self.slots.copy()
        slots[:, 2] *= np.clip(now + merged - np.arange(len(slots)), 0, 1)
        for y, images in self.listed.items():
            images.show(slots[self.y == y])
        done = now + (merged > 0.5)
        set_presence(self.singular, float(done == 1))
        set_presence(self.plural, float(done != 1))
        values = done, self.pair.run.mistakes[done]
        for count, value, height in zip(self.counts, values, (0.6, -0.5), strict=True):
            count.show(value).at((3.55, height), align=1)
        return self

    def run_to(self, start: float, end: float, run_time: float) -> Tween:
        return Tween(
            lambda t: self.show(blend(start, end, t)), self, run_time=run_time, rate_func=linear
        )

    @staticmethod
    def key(three: str, eight: str) -> View:
        """Return what the two colors mean, to stand under w."""
        y = square(_MIDDLE).bottom - 0.38
        return View(
            Words(three, SMALL, "negative", limit=4).at((-0.25, y), align=1),
            Words(eight, SMALL, "positive", limit=4).at((0.25, y), align=0),
        )

    @staticmethod
    def left_side() -> Shape:
        """Return a frame round the pixels where an eight closes its loops."""
        box = square(_MIDDLE)
        part = Box.around([box.at(2 / SIDE, 2 / SIDE), box.at(4 / SIDE, 6 / SIDE)])
        return Shape(outline.rounded(part), stroke=5, layer=Layer.MARK)


class Product(View):
    """A `digit`, times the `weights`, is the `product`, pixel by pixel, with a `total`."""

    def __init__(self, pair: ThreesAndEights, pixels: Floats, name: str, verdict: str) -> None:
        self.pixels, w, b = pixels, pair.run.w, pair.run.b
        self.score = float(pair.run.decide([pixels])[0])
        self.digit, self.product = Images(pixels, _LEFT), SignedImages(w * pixels, _RIGHT)
        self.board = View(
            SignedImages(w, _MIDDLE),
            *map(lattice, (_LEFT, _MIDDLE, _RIGHT)),
            Formula("x", size=BODY).at((_LEFT[0], 2.6)),
            Formula("w", size=BODY).at((0, 2.6)),
            above(_RIGHT, name),
            Formula("times").at((-2.35, 0.5)),
            Formula("=").at((2.35, 0.5)),
        )
        terms, color = w * pixels, class_color(self.score)
        self.total = Formula(
            "w dot x + b =",
            f"@positive[{terms[terms > 0].sum():.0f}]@",
            f"- @negative[{-terms[terms < 0].sum():.0f}]@",
            f"{'-' if b < 0 else '+'} @bias[{abs(b):.0f}]@",
            f"= @{color}[{self.score:.0f}]@",
            size=BODY + 4,
        ).at((-1.5, -2.2))
        self.verdict = Words(verdict, BODY + 4, color, bold=True, limit=3).at((_RIGHT[0], -2.2))
        super().__init__(self.digit, self.product, self.total, self.verdict)

    def multiply(self, run_time: float = 2.5) -> Tween:
        """A copy of the digit slides over w, and comes out as the product."""
        copy = Images(self.pixels, _LEFT)

        def step(t: float) -> None:
            copy.show(blend(_LEFT, _MIDDLE, phase(t, 0, 0.4)))
            set_visibility(copy, 1 - phase(t, 0.4, 0.6))
            for images in self.product.signs:
                images.show(blend(_MIDDLE, _RIGHT, phase(t, 0.6, 1)))
            set_visibility(self.product, phase(t, 0.4, 0.6))

        return Tween(
            step,
            copy,
            run_time=run_time,
            rate_func=linear,
            entering=[copy, self.product],
            leaving=[copy],
        )


class Swarm(View):
    """Threes and eights at their signed distances, at whatever height keeps them apart.

    `show` takes the share of the way from the perceptron's hyperplane to the SVM's.
    """

    def __init__(self, pair: ThreesAndEights, name: str) -> None:
        self.pair, data = pair, pair.data
        reaches = [1.06 * np.abs(pair.distances(end)).max() for end in (0, 1)]
        self.rulers, self.share = [Axis(-reach, reach, name) for reach in reaches], 0.0
        box = STAGE.inset(-1.05, 0, 0, 0)
        self.axes = Axes(box, self.rulers[0], Axis(0, 1, ticks=()))
        self.street, self.size = Street(self.axes, (1, 0)), self.axes.area.height / 13.3
        self.heights = [self._heights(end) for end in (0, 1)]
        self.layout = packed(data.n, STAGE) * (1, 1, 0.9)
        self.classes = {
            y: Images(data.X[data.y == y], self.layout[data.y == y], class_color(y), 4)
            for y in (-1, 1)
        }
        self.digits = View(*self.classes.values())
        super().__init__(self.digits, self.street)
        self.axes.attach(self.digits, lambda: self.show(self.share))

    def _across(self, share: float, ruler: Axis) -> Floats:
        area = self.axes.area
        return area.left + area.width * ruler.fraction(self.pair.distances(share))

    def _heights(self, end: int) -> Floats:
        """Give each digit, from the boundary outward, the free lane nearest to the middle."""
        lanes = np.array(sorted(range(-6, 7), key=abs))
        across, heights = self._across(end, self.rulers[end]).round(6), np.zeros(self.pair.data.n)
        for side in (-1, 1):
            last = np.full(len(lanes), -np.inf)
            for row in np.argsort(side * across, kind="stable"):
                if self.pair.data.y[row] == side:
                    lane = np.minimum(side * across[row] - last, 0.8 * self.size).argmax()
                    last[lane], heights[row] = side * across[row], lanes[lane]
        return self.axes.area.center[1] + self.size * heights

    def at(self, share: float) -> Floats:
        heights = blend(self.heights[0], self.heights[1], share)
        return np.c_[
            self._across(share, self.axes.x), heights, np.full(len(heights), 0.92 * self.size)
        ]

    def arrange(self, layout: Floats) -> None:
        self.layout = layout
        for y, images in self.classes.items():
            images.show(layout[self.pair.data.y == y])

    def show(self, share: float) -> Self:
        self.share = share
        self.arrange(self.at(share))
        self.street.show((1 / self.pair.margin(share), 0))
        return self

    def move(self, layout: Floats, run_time: float = 3) -> Tween:
        way = staggered(self.layout, layout)
        return Tween(
            lambda t: self.arrange(way(t)), self.digits, run_time=run_time, rate_func=linear
        )

    def keep_only(self, rows: Ints) -> Tween:
        """All the other digits shrink away."""
        layout = self.layout * (1, 1, 0)
        layout[rows] = self.layout[rows]
        return self.move(layout, 0.8)

    def close_in(self, run_time: float) -> Tween:
        """Take the scale that suits the SVM."""
        return Reframe(self.axes, lambda: (self.axes.box, self.rulers[1], self.axes.y), run_time)

    def marks(self, rows: Ints) -> Shape:
        return frames(self.layout[rows], "multiplier")


class Lineup:
    """A `layout` in which some groups of the swarm stand large, under `titles`, and the rest go."""

    def __init__(self, swarm: Swarm, far: str, near: str) -> None:
        boxes = STAGE.inset(0, 0, 0.15, 0.85).columns(4, gap=0.35)
        self.layout = swarm.layout * (1, 1, 0)
        for rows, box in zip(swarm.pair.lineup(), boxes, strict=True):
            self.layout[rows] = packed(len(rows), box, 1, down=0) * (1, 1, 0.9)
        middle = Box(boxes[1].left, boxes[2].right, boxes[1].bottom, boxes[1].top).grown(0.12)
        self.titles = View(
            Shape(outline.rounded(middle), "multiplier", stroke=2.5),
            Words(near, SMALL + 2, "multiplier", limit=6).at((0, 2.7)),
            *(Words(far, SMALL + 2, "muted", limit=3).at((b.center[0], 2.7)) for b in boxes[::3]),
        )
