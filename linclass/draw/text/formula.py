"""Formulas whose terms can be named, moved and cancelled."""

import re
from collections.abc import Mapping
from typing import Self

import numpy as np
from manim import Mobject, linear

from linclass.draw.motion import Tween, blend, phase
from linclass.draw.outline import brace, rounded, segments
from linclass.draw.shape import Shape, View, bounds, parts, set_visibility, visibility_of
from linclass.draw.style import BODY, LARGE, PIXEL, SMALL, STAGE, Layer
from linclass.draw.text.typeset import quoted, set_math
from linclass.draw.text.words import HALO, Lettering, Number, Words, figure
from linclass.errors import LinclassError

_WORDS = re.compile(r"([^\W\d_]{2}[\w %-]*?)\s*([:=])?")


def number(value: float, decimals: int = 2, color: str | None = None) -> str:
    """Return a number as the source of a formula's term."""
    mantissa, _, exponent = figure(value, decimals).partition("e")
    source = quoted(mantissa) + (f" times 10^({exponent})" if exponent else "")
    return f"@{color}[{source}]@" if color else source


def vector(values: np.ndarray, decimals: int = 2, color: str | None = None) -> str:
    """Return (a, b, …) as the source of a formula's term."""
    source = "(" + ", ".join(number(value, decimals) for value in values) + ")"
    return f"@{color}[{source}]@" if color else source


class Formula(Lettering):
    """Typst mathematics, given as terms. `formula[i]` is a term, and so is `formula["source"]`.

    w, b, alpha, xi, C, epsilon and gamma take their colours by themselves, and w, x and u are set
    in bold as vectors (x_1 and x_2 are coordinates, and are not). `@margin[…]@` colours anything
    else. Text from outside must go through `quoted`.
    """

    def __init__(
        self, *terms: str, size: float = LARGE, color: str = "ink", halo: bool = False
    ) -> None:
        super().__init__(*(View() for _ in terms))
        self.terms, self.size, self.content = terms, size, " ".join(terms)
        for (term, meaning), outline in set_math(terms).outlines.items():
            points = outline * size * PIXEL
            self[term].add(Shape(points, meaning or color, halo=HALO * halo, layer=Layer.TEXT))
        self.remember_baseline()

    def __getitem__(self, key: int | slice | str) -> View:
        found = self.submobjects[self.terms.index(key) if isinstance(key, str) else key]
        return View(*found) if isinstance(found, list) else found  # type: ignore[return-value]

    def under(self, other: "Formula", term: str = "=", gap: float = 0.45) -> Self:
        """Go below another formula, with a term that both have in line."""
        across = bounds(other[term]).left - bounds(self[term]).left
        return self.shift(np.array([across, bounds(other).bottom - gap - bounds(self).top, 0]))

    def morph(
        self,
        new: "Formula",
        pairs: Mapping[int, int] | None = None,
        *,
        keep: bool = False,
        shown: int = 0,
    ) -> "Morph":
        """Become a formula that is already in its place, by moving the terms that both have.

        `pairs` maps more of the new terms' indices to the old terms that they come from.
        With `keep`, this formula stays, and copies of its terms move. The first `shown` terms of
        the new formula are on screen already.
        """
        sources = {**self._shared_terms(new, pairs or {}), **(pairs or {})}
        return Morph(self, new, sources, keep, shown)

    def _shared_terms(self, new: "Formula", given: Mapping[int, int]) -> dict[int, int]:
        found: dict[int, int] = {}
        for j, term in enumerate(new.terms):
            used = {*found.values(), *given.values()}
            same = [i for i, old in enumerate(self.terms) if old == term and i not in used]
            if same and j not in given:
                found[j] = same[0]
        return found


class Morph(Tween):
    """Terms that go fade out, terms that stay glide to their new places, and new ones fade in."""

    def __init__(
        self, old: Formula, new: Formula, sources: dict[int, int], keep: bool, shown: int
    ) -> None:
        super().__init__(
            self._morph,
            old,
            new,
            run_time=1.5,
            rate_func=linear,
            entering=[new],
            leaving=[] if keep else [old],
        )
        self.old, self.new, self.sources, self.keep = old, new, sources, keep
        self.shown = shown

    def begin(self) -> None:
        self.places = {part: part.points.copy() for part in parts(self.old, self.new)}
        self.levels = {part: visibility_of(part) for part in parts(self.old)}
        self.boxes = {term: bounds(term) for term in (*self.old, *self.new)}
        super().begin()

    def _morph(self, t: float) -> None:
        glide = phase(t, 0.15, 0.85)
        if not self.keep:
            for part, level in self.levels.items():
                set_visibility(part, level * (1 - phase(t, 0, 0.3)))
        for j, term in enumerate(self.new[self.shown :], self.shown):
            if j not in self.sources:
                set_visibility(term, phase(t, 0.7, 1))
                continue
            source = self.old[self.sources[j]]
            same = self.old.terms[self.sources[j]] == self.new.terms[j]
            hop = self._hop(j) * 4 * glide * (1 - glide)
            self._move(term, source, 1 - glide, hop, resize=same)
            set_visibility(term, 1 if same else phase(t, 0.47, 0.68))
            if not self.keep:
                self._move(source, term, glide if t < 1 else 0, hop, resize=False)
                set_visibility(source, 0 if same else 1 - phase(t, 0.32, 0.53))

    def _hop(self, j: int) -> float:
        """How high a term arcs: one that overtakes others to its right passes over them."""
        passed = (k < j and i > self.sources[j] for k, i in self.sources.items())
        overtakes = not self.keep and any(passed)
        headroom = STAGE.top + 0.1 - self.boxes[self.new[j]].top
        return float(np.clip(headroom, 0, self.new.size * PIXEL * 1.5)) * overtakes

    def _move(self, term: Mobject, toward: Mobject, t: float, hop: float, resize: bool) -> None:
        """Put a term a fraction t of the way to another."""
        home, away = self.boxes[term], self.boxes[toward]
        step = away.center - home.center
        scale = blend(1, away.width / home.width, t) if resize and home.width else 1
        center = home.center + step * t + [0, hop, 0]
        for part in parts(term):
            part.points = center + (self.places[part] - home.center) * scale


class Readout(Lettering):
    """A formula or words, followed by figures that change: `Readout("norm(w) =", 2.5)`.

    A name such as "loss" is set as words. Give words from a script or a file to `Readout.named`.
    """

    def __init__(
        self,
        name: str,
        *values: float | str,
        form: str = "{:z.2f}",
        color: str = "ink",
        size: float = BODY,
    ) -> None:
        try:
            self.symbol = Formula(name, size=size)
        except LinclassError:
            if not (words := _WORDS.fullmatch(name)):
                raise
            self.symbol = Formula(f"{quoted(words[1])} {words[2] or ''}", size=size)
        self.number = Number(*(values or [0]), form=form, size=size, color=color)
        self.number.shift(np.array([bounds(self.symbol).right + 0.3 * size * PIXEL, 0, 0]))
        super().__init__(self.symbol, self.number)
        self.content, self.size = name, size
        self.remember_baseline()

    @classmethod
    def named(
        cls, words: str, value: float = 0, color: str = "ink", form: str = "{:z.2f}"
    ) -> "Readout":
        """Return "words = value" in one colour, whatever characters the words hold."""
        return cls(f"@{color}[{quoted(words)}]@ =", value, form=form, color=color)

    def fit(self, width: float) -> Self:
        before, origin, start = self.size, self.origin, self.number.origin
        factor = super().fit(width).size / before
        self.number.size *= factor
        self.number.remember_baseline(origin + (start - origin) * factor)
        return self

    def show(self, *values: float | str) -> Self:
        self.number.show(*values)
        return self


class Highlight(Shape):
    """A soft patch of colour behind the terms or words that the voice is naming."""

    def __init__(self, *mobjects: Mobject, color: str = "ink", margin: float = 0.1) -> None:
        outline = rounded(bounds(*mobjects).grown(margin))
        super().__init__(outline, color, opacity=0.16, layer=Layer.BAND)


class Outline(Shape):
    """A frame round a result."""

    def __init__(self, *mobjects: Mobject, color: str = "muted", margin: float = 0.24) -> None:
        super().__init__(rounded(bounds(*mobjects).grown(margin), 0.14), color, stroke=2.5)


class Strike(Shape):
    """A stroke through each of the terms that cancel. Bring it in with `Draw`."""

    def __init__(self, *terms: Mobject, color: str = "mistake") -> None:
        corners = np.array([bounds(term).grown(0.04).corners for term in terms])
        super().__init__(segments(corners[:, 0], corners[:, 2]), color, stroke=4, layer=Layer.TEXT)


class Note(View):
    """A brace below some terms, or above them, with words or a formula that explain them."""

    def __init__(
        self, terms: Mobject, note: str | Lettering, color: str = "muted", *, above: bool = False
    ) -> None:
        box, way = bounds(terms), 1 if above else -1
        edge = (box.top if above else box.bottom) + 0.1 * way
        self.brace = Shape(brace(box.left, box.right, edge, -0.16 * way), color, stroke=2.5)
        self.note = Words(note, SMALL, color, limit=5.5) if isinstance(note, str) else note
        size = bounds(self.note)
        x = np.clip(box.center[0], STAGE.left + size.width / 2, STAGE.right - size.width / 2)
        self.note.shift(np.array([x, edge + way * (0.28 + size.height / 2), 0]) - size.center)
        super().__init__(self.brace, self.note)
