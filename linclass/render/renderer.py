"""A Cairo renderer that redraws only what changed, and sends its frames to a sink."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from manim import Mobject, Scene, config
from manim.renderer.cairo_renderer import CairoRenderer
from manim.utils.iterables import list_update

from linclass.render.display import Drawing, DrawingReader, NeedsManimError
from linclass.render.painter import Backdrop, Painter
from linclass.render.sink import FrameSink, Pixels, Rect
from linclass.render.skipping import can_skip_to_end


class FastRenderer(CairoRenderer):
    """Draws the frames that Manim's own renderer would, without its hashing and its files.

    `sink` may be changed between plays. While it is None, plays are run but not drawn.
    `frames` counts the frames that have passed, drawn or not; skipped sections have none.
    `fallbacks` counts those that had to be drawn whole by Manim's camera.
    """

    def __init__(self, sink: FrameSink | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.sink = sink
        self.frames = self.fallbacks = 0
        self.skipped_seconds = 0.0
        self._reader = DrawingReader()
        self._painter: Painter | None = None
        self._backdrop: Backdrop | None = None
        self._background: Pixels | None = None
        self._static: list[Drawing] | None = None
        self._synced_sink: FrameSink | None = None  # it holds the painter's last frame
        self._camera_behind = False

    @classmethod
    def take_over(cls, scene: Scene, sink: FrameSink | None = None) -> Self:
        """Give a scene that has not started a new renderer of this kind."""
        renderer = cls(sink, skip_animations=scene.renderer.skip_animations)
        renderer.serve(scene)
        return renderer

    def serve(self, scene: Scene) -> None:
        """Replace the renderer of a scene that has not started, keeping its camera and sounds."""
        self.camera, self.file_writer = scene.renderer.camera, scene.renderer.file_writer  # type: ignore[assignment]
        scene.renderer = self

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        """Run one call of `Scene.play`."""
        self.skip_animations = self._original_skipping_status
        self.update_skipping_status()
        scene.compile_animation_data(*args, **kwargs)
        self.file_writer.add_partial_movie_file(None)
        if self.skip_animations:
            self.skipped_seconds += scene.duration
            self._advance(0)
        scene.begin_animations()
        self.static_image = None
        if self._drawing:
            self._hold(scene, scene.static_mobjects)
        if scene.is_current_animation_frozen_frame():
            self._show(scene, scene.moving_mobjects, int(scene.duration / self._step))
        elif self.sink is None and not self.skip_animations and can_skip_to_end(scene):
            self._skip_to_end(scene)
        else:
            scene.play_internal()
        self._catch_up()
        self._static = self.static_image = None
        self.num_plays += 1

    def render(
        self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None
    ) -> None:
        """Show one frame of a play."""
        self._show(scene, moving_mobjects, 1)

    def update_frame(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        """Draw on the camera's own pixels, as Manim does."""
        if self._static and self.static_image is None:
            self.static_image = self._paint(self._static)[0].copy()
            self._synced_sink = None
        super().update_frame(scene, *args, **kwargs)
        self._camera_behind = False

    def get_frame(self) -> Pixels:
        """Return a copy of the frame that was drawn last."""
        self._catch_up()
        return super().get_frame()

    def still(self, scene: Scene) -> Pixels:
        """Between plays, return the scene as it stands. Copy what you keep."""
        self._reader.forget()
        self._synced_sink = None
        try:
            self._read_background()
            drawings = self._read(list_update(scene.mobjects, scene.foreground_mobjects))
            return self._paint(drawings)[0]
        except NeedsManimError:
            self.update_frame(scene)
            return self.get_frame()

    def add_frame(self, frame: Pixels, num_frames: int = 1) -> None:
        """Show a frame that did not come from the painter."""
        self._synced_sink = None
        self._send(frame, [Rect.around(frame)], num_frames)

    def scene_finished(self, scene: Scene) -> None:
        """Do nothing: whoever owns the sink finishes the file."""

    @property
    def _drawing(self) -> bool:
        return self.sink is not None and not self.skip_animations

    @property
    def _step(self) -> float:
        return 1 / self.camera.frame_rate

    def _hold(self, scene: Scene, static: list[Mobject]) -> None:
        """Fix what lies under this play's moving mobjects. Manim does not look at it again."""
        self._reader.forget()
        try:
            self._read_background()
            self._static = self._reader.read(self.camera, static) if static else None
        except NeedsManimError:
            self._static = None
            self.save_static_frame_data(scene, static)

    def _read_background(self) -> None:
        background = self.static_image if self.static_image is not None else self.camera.background
        assert background is not None
        if self._backdrop is None or not self._backdrop.shows(background):
            self._backdrop = self._background = None
            self._backdrop = Backdrop(background)
        self._background = background

    def _show(self, scene: Scene, moving: Iterable[Mobject] | None, count: int) -> None:
        if not self._drawing or not count:
            self._send(self.camera.pixel_array, [], count)
            return
        moving = list(moving or list_update(scene.mobjects, scene.foreground_mobjects))
        try:
            pixels, changed = self._paint(self._read(moving))
        except NeedsManimError:
            self.update_frame(scene, moving)
            self.fallbacks += count
            self.add_frame(self.camera.pixel_array, count)
            return
        if self._synced_sink is not self.sink:
            changed = [Rect.around(pixels)]
        self._synced_sink, self._camera_behind = self.sink, True
        self._send(pixels, changed, count)

    def _read(self, moving: list[Mobject]) -> list[Drawing]:
        if self._static is not None:
            return self._static + self._reader.read(self.camera, moving)
        behind = self.static_image if self.static_image is not None else self.camera.background
        if behind is not self._background:
            self._read_background()
        return self._reader.read(self.camera, moving)

    def _paint(self, drawings: list[Drawing]) -> tuple[Pixels, list[Rect]]:
        assert self._backdrop is not None
        if self._painter is None or self._painter.frame != self._backdrop.box:
            self._painter = Painter(self._backdrop.box)
        return self._painter.pixels, self._painter.paint(self._backdrop, drawings)

    def _catch_up(self) -> None:
        """Put the last frame where scenes look for it."""
        if self._camera_behind and self._painter is not None:
            self.camera.set_pixel_array(self._painter.pixels)
        self._camera_behind = False

    def _send(self, pixels: Pixels, changed: list[Rect], count: int) -> None:
        if self.skip_animations:
            return
        if self.sink is not None and count:
            self.sink.write(pixels, changed, count)
        self._advance(count)

    def _skip_to_end(self, scene: Scene) -> None:
        self._advance(len(np.arange(0, scene.duration, 1 / config.frame_rate)))
        self.skip_animations = True
        try:
            scene.play_internal(skip_rendering=True)
        finally:
            self.skip_animations = False
        scene.update_mobjects(0)

    def _advance(self, count: int) -> None:
        self.frames += count
        self.time = self.skipped_seconds + self.frames / self.camera.frame_rate
