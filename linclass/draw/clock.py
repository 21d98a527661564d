"""A scene that counts its time in whole frames.

Manim rounds an animation's frames up and a still wait's down. Asking for a hair less, or a hair
more, than whole frames makes both come out right, so that sound never drifts from the picture.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from manim import Animation, Mobject, Scene, Wait, config, linear

from linclass.draw.motion import Tween, nested
from linclass.draw.text.cards import CaptionStrip

_EPSILON = 1e-4


class ClockedScene(Scene):
    """`frame` is the number of frames so far.

    While skipping, animations go straight to their ends and no time passes. The scene is
    repeatable until something in it has changed with time alone.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.fps, self.frame, self._skipping = config.frame_rate, 0, False
        self._before_next_frame: Callable[[], None] | None = None
        self._restart()

    def _restart(self) -> None:
        """Begin a stretch that owes nothing to what came before, in the theme now in force."""
        self._repeatable, self._captions = True, CaptionStrip()

    def _burn_captions(self, captions: Iterable[tuple[float, float, str]]) -> None:
        """Draw captions, each with its start and end in seconds from now."""
        now, fps = self.frame, self.fps
        self._captions.load([(now + int(a * fps), now + int(b * fps), t) for a, b, t in captions])
        self.add(self._captions)

    def _play_frames(self, animations: Sequence[Animation], frames: int) -> None:
        """Play animations together, for so many frames, and at least 2."""
        ordered = sorted(animations, key=_order)
        for each in nested(ordered):
            if isinstance(each, Tween):
                each.join(self)
        if self._skipping:
            self.compile_animation_data(*ordered)
            self.begin_animations()
            for each in ordered:
                each.finish()
                each.clean_up_from_scene(self)
            return
        frames = max(frames, 2)
        fit_to_frames(ordered, frames, self.fps)
        self._run(frames, *ordered, *self._caption_track(frames))

    def _hold(self, frames: int) -> None:
        end = self.frame + frames * (not self._skipping)
        while self.frame < end:
            stop = self._captions.next_change(self.frame, end)
            self._captions.show(self.frame)
            self._run(stop - self.frame, exact_wait(self, stop - self.frame, self.fps))

    def wait(self, duration: float = 1) -> None:
        self._hold(round(duration * self.fps))

    def pause(self, duration: float = 1) -> None:
        self.wait(duration)

    def get_moving_mobjects(self, *animations: Animation) -> list[Mobject]:
        return moving_layers(self, animations)

    def _run(self, frames: int, *animations: Animation) -> None:
        if self._before_next_frame:
            self._before_next_frame()
        self._repeatable = self._repeatable and not runs_on_time(self)
        super().play(*animations)
        self.frame += frames

    def _caption_track(self, frames: int) -> list[Animation]:
        strip, first = self._captions, self.frame
        if not strip.spans:
            return []
        track = Tween(lambda t: strip.show(first + round(t * frames)), strip, rate_func=linear)
        track.join(self)
        fit_to_frames([track], frames, self.fps)
        return [track]


def _order(animation: Animation) -> int:
    return min((each.order for each in nested([animation]) if isinstance(each, Tween)), default=0)


def fit_to_frames(animations: Sequence[Animation], frames: int, fps: float) -> None:
    """Stretch animations alike, so that the longest lasts exactly so many frames (2 or more)."""
    factor = (frames - _EPSILON) / fps / max(animation.run_time for animation in animations)
    for animation in animations:
        animation.run_time *= factor


def exact_wait(scene: Scene, frames: int, fps: float) -> Wait:
    """Return a wait of exactly so many frames."""
    if frames > 1 and runs_on_time(scene):
        return Wait((frames - _EPSILON) / fps, frozen_frame=False)
    return Wait((frames + _EPSILON) / fps, frozen_frame=True)


def runs_on_time(scene: Scene) -> bool:
    """Say whether anything in the scene changes by itself as time passes."""
    family = scene.get_mobject_family_members()
    return bool(scene.updaters) or any(m.updaters and m.has_time_based_updater() for m in family)


def moving_layers(scene: Scene, animations: Iterable[Animation]) -> list[Mobject]:
    """Return the lowest mobject that may change in a play, and all that is drawn over it.

    Manim's own answer includes groups, which bring their lower members in front of still ones.
    """
    family = scene.get_mobject_family_members()
    changing: list[Any] = [getattr(each, "changing", each.mobject) for each in nested(animations)]
    changing += scene.foreground_mobjects
    changing += [mobject for mobject in family if mobject.updaters]
    moving = {member for mobject in changing for member in mobject.get_family()}
    if any(mobject.updaters for mobject in moving):
        return family
    layers = [mobject for mobject in family if len(mobject.points) or not mobject.submobjects]
    lowest = next((i for i, mobject in enumerate(layers) if mobject in moving), len(layers))
    return layers[lowest:]
