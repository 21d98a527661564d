"""The lift of the plane onto a cone, as a sheet that folds up and wraps round twice."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.legend import Legend
from linclass.draw.plot.points import marker_radius
from linclass.draw.shape import Shape, View
from linclass.draw.space.camera import Eye, edge_on
from linclass.draw.space.data_space import DataStage, axis_names
from linclass.draw.space.solids import Cloud, CloudSpotlight, Vector, Wire
from linclass.draw.stage import Solid
from linclass.draw.style import BODY, STAGE, Layer
from linclass.draw.text.formula import Formula
from linclass.learn import Dataset, Line
from linclass.lessons.kernel_trick.facts import UPRIGHT

_RIM = np.c_[np.ones(65), np.linspace(-np.pi, np.pi, 65)]
_CIRCLES = np.vstack([np.stack([_RIM[:-1], _RIM[1:]], 1) * (r, 1) for r in (0.5, 0.78, 1)])
_SPOKES = np.array([[(0, angle), (1, angle)] for angle in _RIM[:-1:2, 1]])
"""The mesh of the unit disc, as straight pieces in polar coordinates."""


def polar(points: ArrayLike) -> np.ndarray:
    x, y = np.moveaxis(np.asarray(points, dtype=float), -1, 0)
    return np.stack([np.hypot(x, y), np.arctan2(y, x)], axis=-1)


class Cone(DataStage):
    """The data on a disc of radius `reach`, on its way to the cone of φ(x) = (x₁², √2·x₁x₂, x₂²).

    `rise` and `wrap` each run from 0 to 1. When both are 1, every point is at φ(x), in a space
    that is turned to stand the cone upright and is scaled alike in all directions.
    """

    def __init__(self, data: Dataset, note: str = "", lifted: bool = False) -> None:
        super().__init__((-1.02, -1.02, 0), (1.02, 1.02, 1.02), axis_names(data), STAGE)
        self.room.remove(self.room.grid, self.room.near)
        self.reach = 1.06 * float(np.linalg.norm(data.X, axis=1).max()) or 1.0
        self.rise = self.wrap = float(lifted)
        self.riders: list[tuple[Cloud | Wire, np.ndarray]] = []
        self.mesh = Wire(self, [], "muted", 1.3, 0.45)
        self.surface, self.legend = ConeSurface(self), Legend(data, note if data.scaling else "")
        self.add(self.surface, self.mesh)
        self.dots = self.cloud(data.X, data.y, 0.85 * marker_radius(data.n))
        self.fold(self.rise, self.wrap)

    def place(self, spots: np.ndarray, wrapped: bool = True) -> np.ndarray:
        """Return where spots of the unit disc, in polar coordinates, now lie."""
        r, angle = spots[..., 0], spots[..., 1] * (1 + self.wrap * wrapped)
        way = np.stack([np.cos(angle), np.sin(angle), np.full_like(r, self.rise)], axis=-1)
        return blend(r, r * r, self.rise)[..., None] * way

    def cloud(self, X: np.ndarray, y: np.ndarray, radius: float) -> Cloud:
        """Return points, given in the data's coordinates, that ride on the sheet."""
        spots = polar(X / self.reach)
        self.riders.append((cloud := Cloud(self, self.place(spots), y, radius), spots))
        return cloud

    def opposites(self, x: np.ndarray) -> CloudSpotlight:
        """Return lights that follow the places x and −x of the sheet."""
        return self.cloud(np.array([x, -x]), np.ones(2), self.dots.radius).spotlight([0, 1])

    def name_opposites(self, x: np.ndarray) -> View:
        """Return the names of x and −x on the flat sheet: along its rim, where there is no data."""
        places = self.to_frame(self.place(polar(np.array([x, -x]) / self.reach)))
        across, up, _ = places[0] - places[1]
        along = 0.68 * np.array([up, -across, 0]) / (np.hypot(across, up) or 1)
        names = (Formula(name, size=BODY, halo=True) for name in ("x", "-x"))
        return View(*map(Formula.at, names, places + np.array([along, -along])))

    def spot(self, x: np.ndarray) -> Wire:
        """Return a dot of neither class that rides on the sheet."""
        return self.curve(np.array([[0.998 * x, 1.002 * x]]), "ink", 13)

    def curve(self, pieces: np.ndarray, color: str, stroke: float = 6) -> Wire:
        """Return straight pieces, shaped (n, 2, 2), that ride on the sheet."""
        spots = polar(pieces / self.reach)
        spots[..., 1] = np.unwrap(spots[..., 1], axis=1)
        self.riders.append((wire := Wire(self, self.place(spots), color, stroke), spots))
        return wire

    def lifted_axes(self, *names: str) -> list[Vector]:
        """Return the three axes of the lifted space, from its origin to the walls."""
        tips = UPRIGHT.T / np.abs(UPRIGHT.T).max(axis=1, keepdims=True)
        return [
            Vector(self, tip, "ink", name, 0.035) for tip, name in zip(tips, names, strict=True)
        ]

    def cut(self, plane: Line) -> Solid:
        """Put a plane of the lifted space on the stage, and return it."""
        return self.plane.show(UPRIGHT @ plane.w * self.reach**2 / np.sqrt(2), plane.b)

    def side_on(self) -> Eye:
        """Return the level view along the plane that is nearest to the present one."""
        azimuth = edge_on(self.plane.w).azimuth
        nearest = self.eye.azimuth + (azimuth - self.eye.azimuth + 90) % 180 - 90
        return self.snug(Eye(nearest, depth=0))

    def fold(self, rise: float, wrap: float) -> Self:
        self.rise, self.wrap = rise, wrap
        with self.held():
            self.mesh.show(np.vstack([self.place(_CIRCLES, False), self.place(_SPOKES)]))
            for rider, spots in self.riders:
                rider.show(self.place(spots))
        return self

    def fold_to(self, rise: float, wrap: float, run_time: float = 3) -> Tween:
        start, end = (self.rise, self.wrap), (rise, wrap)
        return Tween(
            lambda t: self.fold(*blend(start, end, t)), run_time=run_time, followers=self.moving()
        )


class ConeSurface(Solid):
    """A faint tint on the inside and the outside of the cone, so that it looks solid."""

    def __init__(self, cone: Cone) -> None:
        self.faces = [Shape(color="muted", opacity=each, layer=Layer.GRID) for each in (0.09, 0.16)]
        super().__init__(cone, *self.faces)
        self.cone = cone

    def redraw(self) -> None:
        tip, rim = (
            self.stage.to_frame((0, 0, 0)),
            self.stage.to_frame(self.cone.place(_RIM, False)),
        )
        a, b = rim[:-1] - tip, rim[1:] - tip
        inside = a[:, 0] * b[:, 1] > a[:, 1] * b[:, 0]
        for face, seen in zip(self.faces, (inside, ~inside), strict=True):
            runs = np.flatnonzero(np.diff(seen, prepend=False, append=False)).reshape(-1, 2)
            face.points = outline.joined(
                outline.polygon(np.vstack([tip, rim[start : end + 1]])) for start, end in runs
            )
