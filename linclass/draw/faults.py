"""Faults of layout: text that overlaps or is too small, and anything that leaves the frame."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

from manim import MarkupText, Mobject, Text, Typst

from linclass.draw.plot.axes import Axes
from linclass.draw.shape import bounds, parts, visibility_of
from linclass.draw.style import CAPTIONS, FRAME, PIXEL, SMALLEST, Box, Layer
from linclass.draw.text.typeset import missing_glyphs
from linclass.draw.text.words import Lettering

_SAFE = Box(FRAME.left + 0.1, FRAME.right - 0.1, CAPTIONS.top - 0.02, FRAME.top - 0.1)
_TOUCH = 0.015
_POINT = 1 / 96
"""The em of Manim's own text, in Manim's units, for each unit of its `font_size`."""


@dataclass(frozen=True)
class _Text:
    name: str
    size: float
    box: Box
    pieces: list[Mobject]
    missing: str


def layout_faults(mobjects: Iterable[Mobject]) -> Iterator[str]:
    """Describe what is wrong with the picture that these mobjects make."""
    top = list(mobjects)
    texts = list(dict(_texts(top)).values())
    frames = [each.area for each in _members(top) if isinstance(each, Axes) and _seen(each.frame)]
    for text in texts:
        if text.missing:
            yield f"{text.name} has characters that no font can draw: {text.missing}"
        if text.size < SMALLEST - 0.5:
            yield f"{text.name} is too small: {text.size:.0f} px at 1080p, not {SMALLEST}"
        if not _within(text.box, _SAFE):
            yield f"{text.name} leaves the frame, or enters the captions' strip"
        if any(text.box.overlap(area) > _TOUCH and not _within(text.box, area) for area in frames):
            yield f"{text.name} crosses the edge of a plot"
    for first, second in combinations(texts, 2):
        near = product(first.pieces, second.pieces) if first.box.overlap(second.box) > 0 else ()
        if any(bounds(a).overlap(bounds(b)) > _TOUCH for a, b in near):
            yield f"{first.name} overlaps {second.name}"
    for part in parts(*top):
        drawing = part.z_index < Layer.TEXT and _seen(part)
        if drawing and not _within(bounds(part), _SAFE):
            yield "a shape leaves the frame, or enters the captions' strip"


def _members(mobjects: Iterable[Mobject]) -> Iterator[Mobject]:
    for mobject in mobjects:
        yield mobject
        yield from _members(mobject.submobjects)


def _seen(part: Mobject) -> bool:
    return len(part.points) > 0 and visibility_of(part) * vars(part).get("opacity", 1) > 0.05


def _texts(mobjects: Iterable[Mobject]) -> Iterator[tuple[int, _Text]]:
    for mobject in mobjects:
        if isinstance(mobject, Lettering):
            content, size = mobject.content, mobject.size
            missing = missing_glyphs(content)
        elif isinstance(mobject, Text | MarkupText | Typst):
            content, size = str(mobject), mobject.font_size * _POINT / PIXEL
            missing = ""  # Manim finds its own fonts
        else:
            yield from _texts(mobject.submobjects)
            continue
        if seen := [part for part in parts(mobject) if _seen(part)]:
            yield id(mobject), _Text(f"“{content[:48]}”", size, bounds(*seen), seen, missing)


def _within(box: Box, outer: Box) -> bool:
    return bool(outer.grown(_TOUCH).holds(box.corners).all())
