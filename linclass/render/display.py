"""What a camera would draw for some mobjects, as a list of drawings that never change.

Mobjects are edited in place, so each is compared with a copy of what decided its last drawing.
While that is the same, so is the drawing: the painter tells change by identity alone.
"""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from typing import Any, Protocol

import cairo
import numpy as np
from manim import Camera, Mobject, MovingCamera, MultiCamera, PMobject, ThreeDCamera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject

from linclass.render.pictures import ImageDrawing
from linclass.render.shapes import CurveDrawing, CurvePath, Floats, Ink, Viewport
from linclass.render.sink import Rect

_CAMERAS = (Camera, MovingCamera, MultiCamera, ThreeDCamera)
_CAMERA_METHODS = frozenset(
    name
    for camera in _CAMERAS
    for name, value in vars(camera).items()
    if not name.startswith("__") and callable(value)
)
_PATH_METHODS = ("get_subpath_split_indices_from_points", "consider_points_equals_2d")


class Drawing(Protocol):
    """Something that touches only the pixels of its box, and looks the same each time."""

    box: Rect

    def cost(self, rect: Rect) -> float:
        """Estimate the microseconds it takes to draw the part inside `rect`."""

    def draw(self, context: cairo.Context) -> None:
        """Lay it over what is there."""


class NeedsManimError(Exception):
    """Only Manim's own camera is sure to draw this correctly."""


class _LastDrawing:
    """The last drawing of one mobject, and what it was made from."""

    __slots__ = ("center", "drawing", "ends", "form", "inks", "outline", "placement", "style")

    def __init__(self) -> None:
        self.form: bytes | None = None
        self.style: object = None
        self.placement: object = None
        self.inks: list[Ink] = []
        self.ends: Floats | None = None
        self.center: Floats | None = None
        self.outline: CurvePath | None = None
        self.drawing: Drawing | None = None


class DrawingReader:
    """Reads mobjects through a camera."""

    def __init__(self) -> None:
        self._memos: dict[Mobject, _LastDrawing] = {}
        self._older: dict[Mobject, _LastDrawing] = {}

    def forget(self) -> None:
        """Drop what is known of mobjects that were not read since the last call."""
        self._older, self._memos = self._memos, {}

    def read(self, camera: Camera, mobjects: Iterable[Mobject]) -> list[Drawing]:
        """Return what `camera.capture_mobjects` would draw, or raise `NeedsManimError`."""
        kind: type = type(camera)
        if not _is_plain(kind) or not _CAMERA_METHODS.isdisjoint(vars(camera)):
            raise NeedsManimError
        mobjects = list(mobjects)
        members = _members(mobjects, camera.use_z_index)
        if isinstance(camera, MultiCamera):
            _capture_insets(camera, mobjects)
        viewer = _CameraState(camera)
        if len(self._memos) > 4 * len(members) + 10_000:  # an updater makes new ones each frame
            self.forget()
        seen = []
        for mobject in members:
            memo = self._memos.get(mobject)
            if memo is None:
                memo = self._memos[mobject] = self._older.get(mobject) or _LastDrawing()
            _reader(type(mobject))(mobject, memo, viewer)  # type: ignore[arg-type]
            if memo.drawing is not None:
                seen.append((mobject, memo))
        if isinstance(camera, ThreeDCamera):
            seen.sort(key=lambda pair: _depth(pair[0], pair[1], camera))
        return [memo.drawing for _, memo in seen]  # type: ignore[misc]


class _CameraState:
    """A camera's state for one frame."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.frame = Rect.around(camera.pixel_array)
        self.camera_3d = camera if isinstance(camera, ThreeDCamera) else None
        self.light: object = camera.cairo_line_width_multiple
        self.projection: object = None
        self._view: Viewport | None = None
        if camera_3d := self.camera_3d:
            camera_3d.reset_rotation_matrix()
            self.light = (
                self.light,
                camera_3d.should_apply_shading,
                camera_3d.light_source.points.tobytes(),
            )
            self.projection = (
                [tracker.get_value() for tracker in camera_3d.get_value_trackers()],
                camera_3d.frame_center.tolist(),
                camera_3d.exponential_projection,
            )

    @property
    def view(self) -> Viewport:
        """The map to pixels. Most cameras fix it for good when they first draw a curve."""
        if self._view is None:
            matrix = self.camera.get_cairo_context(self.camera.pixel_array).get_matrix()
            self._view = Viewport(matrix.xx, matrix.yy, matrix.x0, matrix.y0, self.frame)
        return self._view

    def state(self, mobject: Mobject) -> object:
        """Return all that decides where this mobject's points land, besides the points."""
        if self.camera_3d is None or mobject in self.camera_3d.fixed_in_frame_mobjects:
            return self.view
        anchor = self.camera_3d.fixed_orientation_mobjects.get(mobject)
        return self.view, self.projection, anchor and np.asarray(anchor()).tolist()


@cache
def _is_plain(camera: type) -> bool:
    added = (vars(base) for base in camera.__mro__ if base not in _CAMERAS)
    return all(_CAMERA_METHODS.isdisjoint(names) for names in added)


def _members(mobjects: list[Mobject], use_z_index: bool) -> list[Mobject]:
    """List families as Manim does, where a mobject that comes twice takes its later place."""
    found: list[Mobject] = []
    seen: set[Mobject] = set()

    def visit(group: list[Mobject]) -> None:
        for mobject in reversed(group):
            if mobject not in seen:
                seen.add(mobject)
                if mobject.submobjects:
                    visit(mobject.submobjects)
                if len(mobject.points):
                    found.append(mobject)

    visit(mobjects)
    if any(kind.get_family is not Mobject.get_family for kind in {type(m) for m in seen}):
        raise NeedsManimError
    found.reverse()
    return sorted(found, key=attrgetter("z_index")) if use_z_index else found


def _capture_insets(camera: MultiCamera, mobjects: list[Mobject]) -> None:
    camera.update_sub_cameras()
    for inset in camera.image_mobjects_from_cameras:
        hidden = () if camera.allow_cameras_to_capture_their_own_display else inset.get_family()
        inset.camera.capture_mobjects([each for each in mobjects if each not in hidden])


def _depth(mobject: Mobject, memo: _LastDrawing, camera: ThreeDCamera) -> float:
    if not getattr(mobject, "shade_in_3d", False):
        return np.inf
    grouped = mobject.submobjects or "z_index_group" in vars(mobject)
    if memo.center is None or grouped:
        memo.center = mobject.get_z_index_reference_point()
    return float(np.dot(memo.center, camera.get_rotation_matrix().T)[2])


@cache
def _reader(kind: type) -> Any:
    if issubclass(kind, VMobject):
        plain = all(getattr(kind, name) is getattr(VMobject, name) for name in _PATH_METHODS)
        return _read_shape if plain else _refuse
    if issubclass(kind, PMobject):
        return _read_dots
    return _read_picture if issubclass(kind, AbstractImageMobject) else _read_nothing


def _refuse(mobject: Mobject, memo: _LastDrawing, viewer: _CameraState) -> None:
    raise NeedsManimError


def _read_nothing(mobject: Mobject, memo: _LastDrawing, viewer: _CameraState) -> None:
    """A plain Mobject, such as a ValueTracker, is never drawn."""


def _read_dots(mobject: PMobject, memo: _LastDrawing, viewer: _CameraState) -> None:
    if int(viewer.camera.adjusted_thickness(mobject.stroke_width)):
        raise NeedsManimError


def _read_picture(mobject: AbstractImageMobject, memo: _LastDrawing, viewer: _CameraState) -> None:
    pixels = mobject.get_pixel_array()
    corners = viewer.camera.points_to_subpixel_coords(mobject, mobject.points)
    if pixels.dtype != np.uint8 or pixels.shape[2:] != (4,) or corners.shape != (4, 2):
        raise NeedsManimError
    form = pixels.tobytes()
    style = pixels.shape, corners.tobytes(), mobject.resampling_algorithm, viewer.frame
    if form != memo.form or style != memo.style:
        copy = np.frombuffer(form, np.uint8).reshape(pixels.shape)
        picture = ImageDrawing(copy, corners, mobject.resampling_algorithm, viewer.frame)
        memo.form, memo.style, memo.center = form, style, None
        memo.drawing = picture if picture.box.area else None


def _read_shape(mobject: VMobject, memo: _LastDrawing, viewer: _CameraState) -> None:
    points = mobject.points
    form = points.tobytes()
    behind = mobject.get_stroke_width(True)
    style = (
        np.asarray(mobject.get_fill_rgbas()).tobytes(),
        np.asarray(mobject.get_stroke_rgbas()).tobytes(),
        mobject.get_stroke_width(),
        behind and (behind, np.asarray(mobject.get_stroke_rgbas(True)).tobytes()),
        mobject.joint_type,
        mobject.cap_style,
        mobject.shade_in_3d,
        viewer.light,
    )
    state = viewer.state(mobject)
    if mobject.get_background_image():
        raise NeedsManimError
    reshaped, restyled = form != memo.form, style != memo.style
    if reshaped and (len(points) % 4 or mobject.n_points_per_cubic_curve != 4):
        raise NeedsManimError
    if restyled or (reshaped and mobject.shade_in_3d):
        memo.inks = _inks(mobject, viewer.camera)
    if reshaped or state != memo.placement:
        memo.outline = None
    if reshaped:
        memo.center = None
    ends = _gradient_ends(mobject, memo, reshaped or restyled)
    shifted = ends is not memo.ends and not np.array_equal(ends, memo.ends)  # type: ignore[arg-type]
    if reshaped or restyled or shifted or state != memo.placement:
        memo.form, memo.style, memo.placement, memo.ends = form, style, state, ends
        memo.drawing = _shape(mobject, memo, viewer)


def _inks(mobject: VMobject, camera: Camera) -> list[Ink]:
    """Return the background stroke, fill and stroke, leaving out those that cannot be seen."""
    inks = []
    for behind in (True, None, False):
        width = None if behind is None else mobject.get_stroke_width(behind)
        if width == 0:
            continue
        if behind is None:
            colors = np.asarray(camera.get_fill_rgbas(mobject)).tolist()
        else:
            colors = np.asarray(camera.get_stroke_rgbas(mobject, behind)).tolist()
        if any(color[3] > 0 for color in colors):
            colors = colors[:1] if colors.count(colors[0]) == len(colors) else colors
            inks.append(Ink(colors, width and width * camera.cairo_line_width_multiple))
    return inks


def _gradient_ends(mobject: VMobject, memo: _LastDrawing, changed: bool) -> Floats | None:
    if memo.ends is None and not changed:
        return None
    if all(len(ink.colors) == 1 for ink in memo.inks):
        return None
    if mobject.shade_in_3d and not changed:  # otherwise submobjects and the sheen move them too
        return memo.ends
    return np.array(mobject.get_gradient_start_and_end_points())


def _shape(mobject: VMobject, memo: _LastDrawing, viewer: _CameraState) -> CurveDrawing | None:
    if not memo.inks:
        return None
    place = viewer.camera.transform_points_pre_display
    if memo.outline is None:
        points = place(mobject, mobject.points)
        if len(points) < 4:  # the camera's answer to points that are not finite
            return None
        memo.outline = CurvePath(points, mobject.tolerance_for_point_equality, viewer.view)
    ends = None if memo.ends is None else place(mobject, memo.ends)
    join, cap = LINE_JOIN_MAP[mobject.joint_type], CAP_STYLE_MAP[mobject.cap_style]
    shape = CurveDrawing(memo.outline, memo.inks, ends, join, cap)
    return shape if shape.box.area else None
