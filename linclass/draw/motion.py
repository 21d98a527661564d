"""Animations that change mobjects in place. They copy nothing, so they start at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from manim import Animation, Group, Mobject, Scene, linear, rate_functions
from numpy.typing import ArrayLike

from linclass.draw.outline import start_of
from linclass.draw.shape import bounds, parts, set_visibility, visibility_of

Step = Callable[[float], object]


def nested(animations: Iterable[Animation]) -> Iterator[Animation]:
    """Yield these animations, and all that are grouped within them."""
    for animation in animations:
        yield animation
        yield from nested(getattr(animation, "animations", ()))


def ease(t: float) -> float:
    """Start and stop gently, without the long standstills of Manim's `smooth`."""
    return float(rate_functions.ease_in_out_sine(t))


def blend(start: Any, end: Any, t: float | np.ndarray) -> Any:
    """The number or array a fraction `t` of the way from one to the other."""
    return np.asarray(start) * (1 - t) + np.asarray(end) * t


def phase(t: float, start: float, end: float) -> float:
    """Eased progress through the part of an animation that runs from `start` to `end`."""
    return ease(min(max((t - start) / (end - start), 0.0), 1.0))


class Tween(Animation):
    """Calls `step(t)` for each frame, as t goes from 0 to 1.

    Name every mobject that `step` changes: stock Manim redraws no others. What `step` shows
    must depend on t alone, since frames that are already cached are skipped. Those `entering`
    join the lecture's scene as it begins, and those `leaving` are taken off as it ends.
    `followers` change too, but need not be on screen.
    """

    order = 0
    """Within one play, animations of a lower order take their step first."""
    scene: Scene | None = None
    mobject: Any

    def __init__(
        self,
        step: Step,
        *mobjects: Mobject,
        run_time: float = 1,
        rate_func: Callable[[float], float] = ease,
        entering: Sequence[Mobject] = (),
        leaving: Sequence[Mobject] = (),
        followers: Sequence[Mobject] = (),
    ) -> None:
        self.changing = Group(*dict.fromkeys([*mobjects, *entering, *followers]))
        super().__init__(self.changing, run_time=run_time, rate_func=rate_func, introducer=True)
        self.step, self.mobjects, self.followers = step, mobjects, followers
        self.entering, self.leaving = entering, leaving

    def join(self, scene: Scene) -> None:
        """Play in a lecture, where only `entering` is added. Manim would add all that changes."""
        self.scene, self.mobject = scene, Mobject()

    def begin(self) -> None:
        if self.scene is not None and self.entering:
            present = set(self.scene.get_mobject_family_members())
            self.scene.add(*(mobject for mobject in self.entering if mobject not in present))
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        self.step(self.rate_func(min(max(float(alpha), 0.0), 1.0)))

    def finish(self) -> None:
        self.interpolate(1)

    def skip(self) -> None:
        """Go straight to the end, without playing."""
        self.begin()
        self.finish()

    def update_mobjects(self, dt: float) -> None:
        """There are no hidden copies to keep up to date."""

    def clean_up_from_scene(self, scene: Scene) -> None:
        gone = [member for each in self.leaving for member in each.get_family()]
        scene.remove(*gone, *[self.mobject] * (self.scene is not None))


class Fade(Tween):
    """Dim mobjects to a visibility, or bring them back to 1."""

    def __init__(self, *mobjects: Mobject, to: float, run_time: float = 0.5) -> None:
        super().__init__(self._fade, *mobjects, run_time=run_time)
        self.to = to

    def begin(self) -> None:
        self.levels = [(part, visibility_of(part)) for part in parts(*self.mobjects)]
        super().begin()

    def _fade(self, t: float) -> None:
        for part, level in self.levels:
            set_visibility(part, level + (self.to - level) * t)


class Hide(Fade):
    """Fade mobjects out and take them off the scene. `Show` brings them back."""

    def __init__(self, *mobjects: Mobject, run_time: float = 0.4) -> None:
        super().__init__(*mobjects, to=0, run_time=run_time)
        self.leaving = mobjects


class Show(Tween):
    """Fade mobjects in: together, or one after another with a `lag` between 0 and 1."""

    def __init__(self, *mobjects: Mobject, lag: float = 0, run_time: float = 0.6) -> None:
        super().__init__(
            self._show, *mobjects, run_time=run_time, rate_func=linear, entering=mobjects
        )
        self.lag = lag

    def _show(self, t: float) -> None:
        clock = t * (1 + self.lag * (len(self.mobjects) - 1))
        for i, mobject in enumerate(self.mobjects):
            set_visibility(mobject, phase(clock, i * self.lag, i * self.lag + 1))


class Swap(Tween):
    """Fade one mobject out, and then another in, so that the two are never seen together."""

    def __init__(self, old: Mobject, new: Mobject, run_time: float = 0.8) -> None:
        super().__init__(
            self._swap, old, new, run_time=run_time, rate_func=linear, entering=[new], leaving=[old]
        )

    def begin(self) -> None:
        self.levels = [(part, visibility_of(part)) for part in parts(*self.leaving)]
        super().begin()

    def _swap(self, t: float) -> None:
        for part, level in self.levels:
            set_visibility(part, level * (1 - phase(t, 0, 0.5)))
        set_visibility(self.entering[0], phase(t, 0.5, 1))


class _Reshape(Tween):
    """Sets each outline to a function of how it began, or of how its view last drew it."""

    def __init__(self, *mobjects: Mobject, run_time: float) -> None:
        super().__init__(self._reshape, *mobjects, run_time=run_time)

    def begin(self) -> None:
        self.outlines = {part: part.points.copy() for part in parts(*self.mobjects)}
        self.latest = {part: part.points for part in self.outlines}
        self.center = bounds(*self.mobjects).center
        for mobject in self.entering:
            set_visibility(mobject, 1)
        super().begin()

    def _reshape(self, t: float) -> None:
        if redrawn := [part for part, points in self.latest.items() if part.points is not points]:
            self.outlines |= {part: part.points for part in redrawn}
            self.center = bounds(*redrawn).center
        for part, points in self.outlines.items():
            whole = t == 1 and self.entering
            part.points = self.latest[part] = points.copy() if whole else self.outline(points, t)

    def outline(self, points: np.ndarray, t: float) -> np.ndarray:
        raise NotImplementedError


class Draw(_Reshape):
    """Trace stroked shapes from their start to their end."""

    def __init__(self, *mobjects: Mobject, run_time: float = 0.9) -> None:
        super().__init__(*mobjects, run_time=run_time)
        self.entering = mobjects

    def outline(self, points: np.ndarray, t: float) -> np.ndarray:
        return start_of(points, t)


class Pulse(_Reshape):
    """Swell and settle, to draw the eye to what the voice names."""

    def __init__(self, *mobjects: Mobject, size: float = 1.2, run_time: float = 0.8) -> None:
        super().__init__(*mobjects, run_time=run_time)
        self.size = size

    def outline(self, points: np.ndarray, t: float) -> np.ndarray:
        return points + (points - self.center) * (self.size - 1) * 4 * t * (1 - t)


class Slide(_Reshape):
    """Move mobjects together, until their center is at a point of the frame."""

    def __init__(self, *mobjects: Mobject, to: ArrayLike, run_time: float = 0.9) -> None:
        super().__init__(*mobjects, run_time=run_time)
        self.to = np.asarray(to)

    def outline(self, points: np.ndarray, t: float) -> np.ndarray:
        return points + (self.to - self.center) * t
