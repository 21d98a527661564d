"""The lecture that a command's arguments name: one of ours, or a class in the user's file."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from linclass.cli.options import Command, out_option, settings_options
from linclass.core import catalog
from linclass.errors import LinclassError

if TYPE_CHECKING:
    from linclass.lecture import Lecture


def complete_lecture(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    """Offer the lectures whose names start like this, for shell completion."""
    return [name for name in catalog.LECTURES if name.startswith(start)]


def lecture_command(
    name: str, suffixes: Sequence[str], *groups: str, **help: str
) -> Callable[[Command], click.Command]:
    """Make a command of a lecture, an output folder or file, and the settings in these groups."""

    def make(function: Command) -> click.Command:
        function = out_option("renders", suffixes)(settings_options(*groups)(function))
        return click.command(name, None, **help)(lecture_arguments(function))

    return make


def lecture_arguments(command: Command) -> Command:
    """Give a command the arguments `lecture` and `scene`."""
    lecture = click.argument("lecture", metavar="LECTURE|FILE.py", shell_complete=complete_lecture)
    return lecture(click.argument("scene", required=False)(command))


def users_file(lecture: str, scene: str | None) -> Path | None:
    """Return the Python file that the arguments name, or None for one of our lectures."""
    if lecture.lower().endswith(".py"):
        return Path(lecture).expanduser()
    if scene is not None:
        has_chapters = "chapter" in click.get_current_context().params
        hint = f" For a chapter, use --chapter {scene}." if has_chapters else ""
        raise LinclassError(f"Give one lecture, or a .py file and a scene.{hint}")
    return None


def find_lecture(lecture: str, scene: str | None) -> "type[Lecture]":
    if (path := users_file(lecture, scene)) is None:
        return catalog.find(lecture)
    from linclass.lecture import Lecture
    from linclass.render.user_file import load_scene_class

    kind = load_scene_class(path, scene)
    if not issubclass(kind, Lecture):
        raise LinclassError(f"{kind.__name__} has no words, since it is no subclass of Lecture.")
    return kind


def lecture_to_draw(lecture: str, scene: str | None) -> "str | type[Lecture]":
    """Return what workers are to draw. One of ours stays a name, so Manim is not loaded here."""
    from linclass.render.workers import start_early

    start_early(file := users_file(lecture, scene))
    if file is None:
        return lecture
    return find_lecture(lecture, scene)
