"""`linclass render`: one lecture, or one scene of a user's file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from linclass.cli.naming import lecture_command, users_file
from linclass.cli.notices import announce
from linclass.cli.options import named_file
from linclass.cli.progress import progress_bar
from linclass.core.settings import SPECS, Settings, flag
from linclass.errors import LinclassError

EXAMPLES = """\b
Examples:
  linclass render perceptron
  linclass render perceptron --preview --chapter update
  linclass render max-margin --theme light -o week3
  linclass render max-margin --data birds.csv --features bill,mass --label species
  linclass render kernel-svm -o kernels.gif
  linclass render my_scenes.py MyScene
"""
FORMATS = SPECS["format"].choices


@lecture_command(
    "render", FORMATS, "data", "model", "look", "sound", "video", "work",
    epilog=EXAMPLES, short_help="Make the video of a lecture or a scene.",
)  # fmt: skip
@click.option("-p", "--preview", is_flag=True, help="Render quickly at 480p, then open the result.")
def command(lecture: str, scene: str | None, out: Path, preview: bool, **given: Any) -> None:
    """Make the video of a lecture, with its captions, transcript, poster and manifest.

    Give a lecture from `linclass list`, or a Python file and the name of a Manim scene in it.
    """
    name = None
    if named := named_file(out, FORMATS):
        out, name, format = named.parent, named.stem, named.suffix[1:].lower()
        if given["format"] not in (None, format):
            raise LinclassError(
                f"-o names a .{format} file, and --format is {given['format']}.", "Give one."
            )
        given["format"] = format
    settings = Settings.of(given)
    if preview:
        settings = replace(settings, quality=given["quality"] or "l")
    if file := users_file(lecture, scene):
        paths = _render_file(file, scene, settings, out, name)
    else:
        paths = _render_lecture(lecture, settings, out, name)
    for path in paths:
        click.echo(path)
    if preview and click.launch(str(paths[0].resolve())):
        click.echo(f"linclass: Found no program to open {paths[0]} with.", err=True)


def _render_lecture(lecture: Any, settings: Settings, out: Path, name: str | None) -> list[Path]:
    from linclass.publish.video import render_lecture

    announce([(lecture, settings)])
    with progress_bar() as progress:
        video = render_lecture(lecture, settings, out, name=name, progress=progress)
    return list(dict.fromkeys([video.path, *video.files.values()]))


def _render_file(
    path: Path, kind: str | None, settings: Settings, out: Path, name: str | None
) -> list[Path]:
    from linclass.render.workers import start_early

    start_early(path)
    from linclass.lecture import Lecture
    from linclass.publish.plain_scene import publish_scene
    from linclass.render.session import session
    from linclass.render.user_file import load_scene_class

    with session(*settings.picture):
        scene = load_scene_class(path, kind)
        if not issubclass(scene, Lecture):
            _refuse_lecture_options(scene.__name__, settings)
            return publish_scene(scene, path, settings, out, name)
    return _render_lecture(scene, settings, out, name)


def _refuse_lecture_options(scene: str, settings: Settings) -> None:
    plain = Settings()
    for name in (*settings.given("data", "model", "look", "sound"), "format", "burn_captions"):
        if getattr(settings, name) != getattr(plain, name):
            raise LinclassError(
                f"{flag(name)} is for lectures, and {scene} is a plain Manim scene. "
                "Leave it out, or derive the scene from linclass.Lecture."
            )
