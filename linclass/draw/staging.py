"""What shares the frame in one chapter: the heading, the lecture's plot, and the panel."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from manim import Animation, Mobject, Scene

from linclass.draw.motion import Fade, Hide, Swap, Tween, blend, nested
from linclass.draw.panel import Panel
from linclass.draw.plot.data_plot import DataAxes
from linclass.draw.shape import View, bounds, is_seen, parts, visibility_of
from linclass.draw.space.data_space import DataStage
from linclass.draw.style import PANEL, PLOT, STAGE, Box
from linclass.draw.text import cards

_PANEL = Box(PLOT.right, PANEL.right + 0.3, STAGE.bottom - 0.1, STAGE.top + 0.1)
_MAKING_ROOM = 0.7  # seconds


def select(
    mobjects: Iterable[Mobject], spared: set[Mobject], wanted: Callable[[Box], bool]
) -> Iterator[Mobject]:
    """Yield the largest groups that lie where they are wanted, and hold no part that is spared."""
    for mobject in mobjects:
        if spared.isdisjoint(parts(mobject)) and wanted(bounds(mobject)):
            yield mobject
        else:
            yield from select(mobject.submobjects, spared, wanted)


class Staging:
    """Keeps the `plot` on the whole stage while the panel is empty, and beside it otherwise.

    `kept` is what stays on the plot when the chapter hands it on to the next.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.panel = Panel(lambda: self._in_panel(scene.mobjects), self._widening)
        self.reset()

    def reset(self) -> None:
        self.plot: DataAxes | DataStage | None = None
        self.kept: list[Mobject] = []

    def on_plot(self) -> set[Mobject]:
        """Return every part that moves with the plot's view."""
        return set(parts(self.plot, *self.plot.contents)) if self.plot else set()

    def in_heading(self) -> list[Mobject]:
        """Return what is on screen above the stage: the heading and the legend."""
        return list(select(self.scene.mobjects, set(), lambda box: box.bottom > STAGE.top))

    def headline(self, text: str) -> Tween:
        """Return the animation that puts a sentence in the heading's place."""
        words = cards.headline(text)
        covered = [each for each in self.in_heading() if bounds(each).overlap(bounds(words)) > -0.2]
        return Swap(View(*covered), words)

    def _in_panel(self, mobjects: Iterable[Mobject]) -> list[Mobject]:
        return list(select(mobjects, self.on_plot(), _PANEL.contains))

    def _widening(self) -> list[Tween]:
        return [self.plot.move(STAGE, run_time=0.8)] if self.plot and self.plot.box == PLOT else []

    def making_room(self, animations: Iterable[Animation]) -> Tween | None:
        """Return the move that must come before these animations, if they use the panel."""
        if self.plot is None or self.plot.box != STAGE:
            return None
        entering: list[Any] = [
            mobject
            for each in nested(animations)
            for mobject in (each.entering if isinstance(each, Tween) else [each.mobject])
            if not hasattr(each, "animations") and mobject is not None
        ]
        there = bool(self._in_panel(self.scene.mobjects))
        if not there and not self._in_panel(entering):
            return None
        if there or self.plot.frame not in self.scene.get_mobject_family_members():
            self.narrow()
            return None
        return self.plot.move(PLOT, run_time=_MAKING_ROOM)

    def narrow(self) -> None:
        """Make room for the panel at once."""
        assert self.plot is not None
        self.plot.move(PLOT).skip()

    def handing_on(self, spared: Sequence[Mobject], panel: bool) -> Iterator[list[Animation]]:
        """Yield the plays that leave the plot as a chapter finds it, but for what is kept."""
        assert self.plot is not None
        plot, dots = self.plot, self.plot.dots
        base = [plot, dots, plot.legend]
        staying = set(parts(*base, *self.kept, *spared))
        whole = {part for part in parts(*self.scene.mobjects) if visibility_of(part) == 1}
        going = list(select(self.scene.mobjects, staying, lambda _: True))
        dimmed = [each for each in base if not whole.issuperset(parts(each))]
        restoring = Fade(*dimmed, to=1)
        restoring.entering = dimmed
        X, scales = dots.X, dots.scales
        motions: list[Animation] = [restoring] if dimmed else []
        if np.any(np.not_equal(scales, 1)) or not np.array_equal(X, dots.given):
            motions.append(
                Tween(lambda t: dots.show(blend(X, dots.given, t), blend(scales, 1, t)), dots)
            )
        window: Any = plot.window if plot in self.kept else plot.home
        if (plot.box, plot.window) != (box := PLOT if panel else STAGE, window):
            motions.append(plot.move(box, window, run_time=0.8))
        if any(map(is_seen, parts(*going))):
            yield [Hide(*going)]
        if motions:
            yield motions
