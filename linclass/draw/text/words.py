"""Words and numbers on screen."""

from typing import Self

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from linclass.draw.outline import in_space, joined
from linclass.draw.shape import Shape, View, bounds, parts
from linclass.draw.style import BODY, LARGE, PANEL, PIXEL, SMALLEST, Box, Layer
from linclass.draw.text.typeset import set_text

HALO = 5


class Lettering(View):
    """Anything that is read. The layout check looks at these."""

    content: str
    size: float

    def remember_baseline(self, origin: ArrayLike = (0, 0, 0)) -> None:
        """Note where the baseline starts, so that it can be found again after any shift."""
        self._offset = np.asarray(origin) - self._first_point()
        for part in parts(self):
            vars(part).setdefault("lettering", self)  # even if the part is shown on its own

    def _first_point(self) -> np.ndarray:
        return next((part.points[0] for part in parts(self) if len(part.points)), np.zeros(3))

    @property
    def origin(self) -> np.ndarray:
        """The start of the first baseline."""
        return self._first_point() + self._offset

    def at(self, point: ArrayLike, align: float = 0.5) -> Self:
        """Centre the line's height on a point. `align` is 0 for left, 0.5 center, 1 right."""
        x, y, _ = in_space(point)
        box, baseline = bounds(self), y - 0.27 * self.size * PIXEL
        return self.shift(
            np.array([x - box.left - align * box.width, baseline - self.origin[1], 0])
        )

    def fit(self, width: float) -> Self:
        """Shrink, if need be, to a width."""
        if (factor := width / max(bounds(self).width, 1e-9)) < 1:
            origin = self.origin
            self.scale(factor, about_point=origin)
            self.size *= factor
            self.remember_baseline(origin)
        return self


class Words(Lettering):
    """Plain text, whatever characters it holds.

    With `wrap`, it breaks into lines of that width. With `limit`, it stays on one line of at most
    that width: smaller if that is enough, and cut short if not. `halo` is for text on a plot.
    """

    def __init__(
        self,
        content: str,
        size: float = BODY,
        color: str = "ink",
        *,
        bold: bool = False,
        wrap: float = 0,
        align: str = "center",
        limit: float = 0,
        halo: bool = False,
    ) -> None:
        self.content, self.size = content, size
        if limit:
            content = _shortened(" ".join(content.split()), limit / (SMALLEST * PIXEL), bold)
        em = size * PIXEL
        outlines = set_text(content, bold=bold, wrap=wrap / em, align=align).outlines
        points = joined(outlines.values()) * em
        super().__init__(Shape(points, color, halo=HALO * halo, layer=Layer.TEXT))
        self.remember_baseline()
        if limit or wrap:
            self.fit(limit or wrap)


class Question(Words):
    """The question that opens a lecture, or the idea that closes it: large, in the panel."""

    def __init__(self, content: str, box: Box = PANEL) -> None:
        super().__init__(content, LARGE, wrap=box.width - 0.4)
        stack(box, self, down=0.42)


def _shortened(text: str, ems: float, bold: bool) -> str:
    shown, keep = text, len(text)
    while keep > 1 and (advance := set_text(shown, bold=bold).advance) > ems:
        keep = min(keep - 1, int(keep * ems / advance) + 1)
        shown = text[:keep].rstrip() + "…"
    return shown


def figure(value: float, decimals: int = 2) -> str:
    """Write a number with so many decimals, or in scientific form where those would mislead."""
    if value and np.isfinite(value) and not 0.5 * 10.0**-decimals <= abs(value) < 1e6:
        if abs(value) < 1e-11:
            return figure(0, decimals)
        mantissa, exponent = f"{value:.1e}".split("e")
        return f"{mantissa}e{int(exponent)}".replace("-", "−")
    return f"{value:z,.{decimals}f}".replace("-", "−").replace("inf", "∞")


class Number(Lettering):
    """Figures that change in place, digit by digit. `form` is a format string for the values."""

    def __init__(
        self,
        *values: float | str,
        form: str = "{:z.2f}",
        size: float = BODY,
        color: str = "ink",
        halo: bool = False,
    ) -> None:
        self.digits = Shape(color=color, halo=HALO * halo, layer=Layer.TEXT)
        super().__init__(self.digits)
        self.form, self.size, self.content = form, size, ""
        self.remember_baseline()
        self.show(*values)

    def show(self, *values: float | str) -> Self:
        content = self.form.format(*values).replace("-", "−").replace("inf", "∞")
        if content != self.content:
            origin, pen, glyphs = self.origin, 0.0, []
            for character in content:
                glyph = set_text(character)
                glyphs += [outline + np.array([pen, 0, 0]) for outline in glyph.outlines.values()]
                pen += 0.3 if character == " " else glyph.advance
            self.digits.points = origin + joined(glyphs) * self.size * PIXEL
            self.content = content
            self.remember_baseline(origin)
        return self


def stack(
    box: Box, *items: Mobject, align: float = 0.5, gap: float = 0.5, down: float = 0.5
) -> View:
    """Arrange items down a box, and return them as a group.

    `align` is 0 for left and 0.5 for center; `down` is 0 for the top and 0.5 for the middle.
    Lettering that is too wide shrinks, and the gaps close up if the box is too short.
    """
    for item in items:
        if isinstance(item, Lettering):
            item.fit(box.width)
    sizes = [bounds(item) for item in items]
    spare = box.height - sum(size.height for size in sizes)
    gap = min(gap, spare / max(len(items) - 1, 1))
    top = box.top - down * (spare - gap * (len(items) - 1))
    for item, size in zip(items, sizes, strict=True):
        left = box.left + align * (box.width - size.width)
        item.shift(np.array([left - size.left, top - size.top, 0]))
        top -= size.height + gap
    return View(*items)


def row(*items: Mobject, gap: float = 0.2) -> View:
    """Set items from left to right as one line: lettering on one baseline, the rest centered."""
    pen = 0.0
    for item in items:
        box = bounds(item)
        if isinstance(item, Lettering):
            item.shift(np.array([pen - box.left, -0.09 - item.origin[1], 0]))
        else:
            item.shift(np.array([pen - box.left, -box.center[1], 0]))
        pen += box.width + gap
    return View(*items)
