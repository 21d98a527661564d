"""Narrated lecture videos on the perceptron and support vector machines.

Each name is imported when it is first used, so `import linclass` does not load Manim.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from linclass.core.settings import Settings
    from linclass.errors import LinclassError
    from linclass.figures.figure import plot
    from linclass.figures.loop import animate
    from linclass.learn import fit
    from linclass.lecture import Lecture, chapter
    from linclass.publish.manifest import Video
    from linclass.publish.video import make_video

__all__ = [
    "Lecture",
    "LinclassError",
    "Settings",
    "Video",
    "animate",
    "chapter",
    "fit",
    "make_video",
    "plot",
]

_HOMES = {
    "Lecture": "lecture",
    "LinclassError": "errors",
    "Settings": "core.settings",
    "Video": "publish.manifest",
    "animate": "figures.loop",
    "chapter": "lecture",
    "fit": "learn",
    "make_video": "publish.video",
    "plot": "figures.figure",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'linclass' has no attribute '{name}'")
    return getattr(import_module(f"linclass.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
