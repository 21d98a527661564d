"""Durations that Manim turns into an exact number of frames.

Manim rounds an animation's frames up and a still wait's down. Asking for a hair less, or a hair
more, than whole frames makes both come out right, so that sound never drifts from the picture.
"""

from collections.abc import Iterable, Iterator, Sequence

from manim import Animation, Mobject, Scene, Wait

_EPSILON = 1e-4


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
    changing = [*_animated(animations), *scene.foreground_mobjects]
    changing += [mobject for mobject in family if mobject.updaters]
    moving = {member for mobject in changing for member in mobject.get_family()}
    if any(mobject.updaters for mobject in moving):
        return family
    layers = [mobject for mobject in family if len(mobject.points) or not mobject.submobjects]
    lowest = next((i for i, mobject in enumerate(layers) if mobject in moving), len(layers))
    return layers[lowest:]


def _animated(animations: Iterable[Animation]) -> Iterator[Mobject]:
    for animation in animations:
        yield animation.mobject  # type: ignore[misc]
        yield from _animated(getattr(animation, "animations", ()))
