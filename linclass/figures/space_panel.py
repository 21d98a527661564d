"""A perceptron among points of three features, in a box that turns."""

from collections.abc import Collection
from dataclasses import replace
from typing import Self

import numpy as np
from manim import Mobject

from linclass.draw.hairline import Hairline
from linclass.draw.shape import Shape, View, set_presence
from linclass.draw.space.camera import Eye
from linclass.draw.space.data_space import CENTER, Space
from linclass.draw.space.solids import Cloud, CloudSpotlight, Vector
from linclass.draw.stage import SIDES, Solid
from linclass.draw.style import Box
from linclass.figures.marks import CROSS, crosses, holes
from linclass.figures.states import State
from linclass.figures.subplots import Subplot
from linclass.learn.ties import first_min

_AZIMUTHS = np.arange(8, 79)  # the rulers are on outer edges from 0 to 90 degrees
_TURN, _SLANT = 38, 0.12  # degrees; and how far from edge on the plane is last seen, as a sine
_CROSS_LAYER = 0.15  # between a spotlight's pool and the points


class _Marks(Solid):
    """The holes in a cloud's triangles, and the crosses behind those points that are `wrong`."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud, self.wrong = cloud, np.zeros(0, int)
        self.triangles = list(cloud.slices["negative"])
        self.holes = View(
            *(Shape(color="background", layer=t.z_index + 0.01) for t in self.triangles)
        )
        stroke = 40 * cloud.radius
        self.crosses = View(*(Hairline("mistake", stroke, layer=z + _CROSS_LAYER) for z in SIDES))
        super().__init__(cloud.stage, self.holes, self.crosses)

    def redraw(self) -> None:
        for hole, triangles in zip(self.holes, self.triangles, strict=True):
            hole.points = holes(triangles.points)
        places, sizes, _ = self.cloud.seen(self.wrong)
        front = self.stage.before(self.cloud.X[self.wrong]) >= 0
        for shape, rows in zip(self.crosses, (~front, front), strict=True):
            shape.points = crosses(places[rows], 0.8 * CROSS * self.cloud.radius * sizes[rows])


def _telling_azimuth(w: np.ndarray) -> float:
    """Return the azimuth from which a plane is seen almost edge on, between the classes."""
    toward_eye = np.array([Eye(float(azimuth), 20).axes[2] for azimuth in _AZIMUTHS])
    slants = np.abs(toward_eye @ w) / (np.linalg.norm(w) or 1)
    return float(_AZIMUTHS[first_min(np.abs(slants - _SLANT))])


class SpacePanel(View):
    """Like a flat panel: `given` is what it shows before there is any rule."""

    def __init__(self, subplot: Subplot, box: Box, layers: Collection[str]) -> None:
        states = subplot.states
        space = self.space = Space(subplot.view.data, box)
        self.marks, self.arrow = _Marks(space.dots), Vector(space, CENTER, "weight", "w")
        self.lamp = CloudSpotlight(space.dots, ())
        self.zoom = space.arrow_scale(np.array([each.rule.w for each in states]))
        set_presence(space.room.grid, "grid" in layers)
        points = [space.dots, self.marks.holes] if "points" in layers else []
        self.given = View(space, *points)
        found: dict[str, Mobject] = {
            "boundary": space.plane,
            "mistakes": self.marks.crosses,
            "weights": self.arrow,
        }
        super().__init__(self.given, self.lamp, *(found[name] for name in found if name in layers))
        set_presence(space.plane.ruling, 0)
        self._eye, last = space.orbit(45), _telling_azimuth(states[-1].rule.w)
        self._azimuths = last + (_TURN if last < 45 else -_TURN), last

    def show(self, state: State, turned: float = 0) -> Self:  # type: ignore[override]
        """Show a state, a share of the way through the turn."""
        space, line = self.space, state.rule
        with space.held():
            space.look(replace(self._eye, azimuth=float(np.interp(turned, (0, 1), self._azimuths))))
            space.plane.show(line.w, line.b)
            self.lamp.show(state.spots)
            self.arrow.show(CENTER, self.zoom * line.w)
            self.marks.wrong = np.flatnonzero(state.wrong)
        return self
