"""The one kind of mobject that every picture is made of, and groups of them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np
from manim import CapStyleType, LineJointType, Mobject, VGroup, VMobject

from linclass.draw.outline import NOTHING
from linclass.draw.style import Box, Layer, rgb

if TYPE_CHECKING:
    from linclass.draw.signals import Signal


class Follower:
    """A mobject that shows some state, and so can follow a signal."""

    show: Callable[..., Any]  # each kind takes its own state; Manim's method opens an image viewer

    def following(self, signal: "Signal[Any]", state: Callable[[Any], Any] | None = None) -> Self:
        """Show the signal's value, or `state` of it, now and whenever it changes.

        A tuple is spread over the arguments of `show`.
        """

        def update(value: Any) -> None:
            shown = state(value) if state else value
            self.show(*(shown if type(shown) is tuple else (shown,)))

        signal.watch(update, cast("Mobject", self))
        return self

    def __deepcopy__(self, clones: dict[int, Any]) -> Self:
        """A copy, such as Manim's own animations make, stands on the same plot."""
        if (plot := vars(self).get("plot")) is not None:
            clones.setdefault(id(plot), plot)
        return super().__deepcopy__(clones)  # type: ignore[misc]


class Shape(Follower, VMobject):
    """An outline, filled or stroked in a colour of the theme. Assign `points` to move it.

    `opacity` is part of its design. `visibility` multiplies that, and is what fades change.
    So does `presence`, with which a view hides a part for reasons of its own.
    A `halo` rims it with the background, which keeps it clear of what lies beneath.
    """

    def __init__(
        self,
        points: np.ndarray = NOTHING,
        color: str = "ink",
        *,
        stroke: float = 0,
        opacity: float = 1,
        halo: float = 0,
        layer: float = Layer.LINE,
    ) -> None:
        super().__init__(
            stroke_width=stroke,
            background_stroke_width=halo and stroke + halo,
            joint_type=LineJointType.ROUND,
            cap_style=CapStyleType.ROUND if stroke else CapStyleType.AUTO,
            z_index=layer,
        )
        self.points = np.array(points, dtype=float)
        self.opacity = opacity
        self.visibility = self.presence = 1.0
        self._behind = rgb("background")
        self.paint(color)

    def init_colors(self, propagate_colors: bool = True) -> Self:
        return self  # Manim's are slow to set, and `paint` replaces them

    def paint(self, color: str | tuple[float, ...]) -> Self:
        """Take another colour: a meaning, a hex code, or red, green and blue."""
        self._rgb = rgb(color) if isinstance(color, str) else color
        return self.set_visibility(self.visibility)

    def set_visibility(self, visibility: float) -> Self:
        self.visibility = visibility
        alpha, stroked = self.opacity * self.presence * visibility, self.stroke_width > 0
        self.fill_rgbas = np.array([[*self._rgb, 0.0 if stroked else alpha]])
        self.stroke_rgbas = np.array([[*self._rgb, alpha if stroked else 0.0]])
        self.background_stroke_rgbas = np.array([[*self._behind, alpha]])
        return self


class View(Follower, VGroup):
    """A group of shapes that shows some state, and redraws them in place when it changes."""

    def __init__(self, *members: Mobject) -> None:
        super().__init__(*cast("tuple[VMobject, ...]", members))


def parts(*mobjects: Mobject) -> Iterator[Mobject]:
    """Yield the members of these mobjects' families that are drawn, or may be."""
    for mobject in mobjects:
        if len(mobject.points) or not mobject.submobjects:
            yield mobject
        yield from parts(*mobject.submobjects)


def visibility_of(part: Mobject) -> float:
    return vars(part).get("visibility", 1.0)


def set_visibility(mobject: Mobject, visibility: float) -> None:
    """Fade all of a mobject at once, from 0 (unseen) to 1 (as designed). Manim's own work too."""
    for part in parts(mobject):
        if hasattr(type(part), "set_visibility"):
            part.set_visibility(visibility)
        elif isinstance(part, VMobject):
            design = (part.get_fill_opacity(), part.get_stroke_opacity())
            fill, stroke = vars(part).setdefault("design_opacity", design)
            part.set_fill(opacity=fill * visibility).set_stroke(opacity=stroke * visibility)
        elif hasattr(type(part), "set_opacity"):
            part.set_opacity(visibility)
        vars(part)["visibility"] = visibility


def set_presence(mobject: Mobject, presence: float) -> None:
    """Hide a part of a view, from 1 (not at all) to 0, whatever fades do to it."""
    for part in parts(mobject):
        if isinstance(part, Shape) and part.presence != presence:
            part.presence = presence
            part.set_visibility(part.visibility)


def is_seen(part: Mobject) -> bool:
    state = vars(part)
    strength = visibility_of(part) * state.get("opacity", 1) * state.get("presence", 1)
    return len(part.points) > 0 and strength > 0.05


def bounds(*mobjects: Mobject) -> Box:
    """Return the box round these mobjects, or an empty one at the origin if they are blank."""
    drawn = [part.points for part in parts(*mobjects) if len(part.points)]
    return Box.around(np.concatenate(drawn)) if drawn else Box(0, 0, 0, 0)
