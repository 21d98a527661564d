"""Faults of a picture: text that cannot be read, things out of place, and motion that is lost."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
from manim import Animation, MarkupText, Mobject, Text, Typst

from linclass.draw.motion import Hide, Tween, nested
from linclass.draw.plot.axes import Axes, Reframe
from linclass.draw.shape import Shape, bounds, is_seen, parts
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
    texts = _texts(top)
    frames = [each.area for each in _members(top) if isinstance(each, Axes) and is_seen(each.frame)]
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
        drawing = part.z_index < Layer.TEXT and is_seen(part)
        if drawing and not _within(bounds(part), _SAFE):
            yield "a shape leaves the frame, or enters the captions' strip"
        if drawing and _is_blot(part):
            yield "a line is so dense that it is a solid block"


def _members(mobjects: Iterable[Mobject]) -> Iterator[Mobject]:
    for mobject in mobjects:
        yield mobject
        yield from _members(mobject.submobjects)


def _texts(mobjects: Iterable[Mobject]) -> list[_Text]:
    pieces: dict[Any, list[Mobject]] = {}
    for member in _members(mobjects):
        if isinstance(member, Text | MarkupText | Typst):
            pieces[member] = [part for part in parts(member) if is_seen(part)]
        elif "lettering" in vars(member) and is_seen(member):
            pieces.setdefault(member.lettering, []).append(member)
    return [_text(whole, seen) for whole, seen in pieces.items() if seen]


def _text(whole: Any, seen: list[Mobject]) -> _Text:
    ours = isinstance(whole, Lettering)
    content = whole.content if ours else str(whole)
    size = whole.size if ours else whole.font_size * _POINT / PIXEL
    missing = missing_glyphs(content) if ours else ""  # Manim finds its own fonts
    return _Text(f"“{content[:48]}”", size, bounds(*seen), list(dict.fromkeys(seen)), missing)


def _is_blot(part: Mobject) -> bool:
    """Say whether a line doubles back so often that it fills the box round it."""
    if not isinstance(part, Shape) or not part.stroke_width or len(part.points) < 160:
        return False
    box, curves = bounds(part), part.points.reshape(-1, 4, 3)
    ink = np.linalg.norm(curves[:, 3] - curves[:, 0], axis=1).sum() * part.stroke_width / 100
    return min(box.width, box.height) > 0.3 and ink * part.opacity > 0.7 * box.width * box.height


class MotionCheck:
    """Finds animations that nobody can see, and drawings that a moving view leaves behind."""

    def __init__(self) -> None:
        self._shown: set[Mobject] = set()

    def faults(self, mobjects: Iterable[Mobject], animations: Iterable[Animation]) -> Iterator[str]:
        """Describe what is wrong with animations that are about to play among these mobjects."""
        tweens = [each for each in nested(animations) if isinstance(each, Tween)]
        present = set(parts(*mobjects))
        coming = present | set(parts(*(each for tween in tweens for each in tween.entering)))
        self._shown |= coming
        for tween in tweens:
            if isinstance(tween, Reframe):
                yield from _left_behind(tween.axes, present - _leaving(tweens))
            elif not isinstance(tween, Hide):
                yield from self._unseen(tween, coming)

    def _unseen(self, tween: Tween, present: set[Mobject]) -> Iterator[str]:
        for each in tween.mobjects:
            if any(map(is_seen, parts(each))) and self._shown.isdisjoint(parts(each)):
                yield f"a {type(each).__name__} is animated, but was never shown"
        if not tween.mobjects and present.isdisjoint(parts(*tween.followers)):
            yield "a Parameter moves, but nothing on screen follows it"


def _leaving(tweens: list[Tween]) -> set[Mobject]:
    return set(parts(*(each for tween in tweens for each in tween.leaving)))


def _left_behind(axes: Axes, present: set[Mobject]) -> Iterator[str]:
    for part in present - set(parts(axes, *axes.contents)):
        if is_seen(part) and axes.frame in present and axes.area.contains(bounds(part)):
            text = vars(part).get("lettering")
            name = f"“{text.content[:48]}”" if text else "a shape"
            yield f"{name} lies on a plot whose view moves, but is not attached to it"


def _within(box: Box, outer: Box) -> bool:
    return outer.grown(_TOUCH).contains(box)
