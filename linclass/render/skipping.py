"""Whether a play that nobody watches can go straight to its end."""

from manim import Mobject, Scene

from linclass.draw.motion import nested

# These animations and updaters compute their result from the progress of the play alone.
_MEMORYLESS = ("linclass.", "manim.animation.", "manim.mobject.")


def can_skip_to_end(scene: Scene) -> bool:
    """Tell whether the current play ends in the same state however many frames are computed.

    Code that is told the time step adds it up, and a user's own code may count its calls.
    """
    if scene.updaters or scene.stop_condition is not None:
        return False
    animations = list(nested(scene.animations or ()))
    roots: list[Mobject] = [*scene.mobjects, *(each.mobject for each in animations)]  # type: ignore[list-item]
    updating = [mobject for root in roots for mobject in root.get_family() if mobject.updaters]
    if any(mobject.has_time_based_updater() for mobject in updating):
        return False
    code: list[object] = [updater for mobject in updating for updater in mobject.updaters]
    code += [getattr(each, "update_function", type(each)) for each in animations]
    return all((getattr(each, "__module__", None) or "").startswith(_MEMORYLESS) for each in code)
