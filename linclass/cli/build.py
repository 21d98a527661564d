"""`linclass build`: a whole course and its site."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from linclass.cli.notices import announce
from linclass.cli.options import out_option, settings_options
from linclass.cli.progress import progress_bar
from linclass.errors import LinclassError

if TYPE_CHECKING:
    from linclass.publish.course_build import Build

EXAMPLES = """\b
Examples:
  linclass build
  linclass build -q l --voice none -o draft
  linclass build course.toml -o public_html/ml

\b
A short course.toml:
  version = 1
  title = "Machine learning, week 3"
  lectures = ["perceptron", "max-margin"]
"""


@click.command("build", epilog=EXAMPLES, short_help="Make a whole course, and its web site.")
@click.argument(
    "file", metavar="[COURSE.toml]", required=False, type=click.Path(readable=False, path_type=Path)
)
@out_option("renders/course")
@settings_options(
    "theme", "sound", "quality", "fps", "burn_captions", "constant_frame_rate", "work"
)
def command(file: Path | None, out: Path, **given: Any) -> None:
    """Make a course: its videos, and a site that you upload as it is.

    With no file, this is all the lectures. Options apply to every lecture, and override the
    file. Run it again to redo only what has changed.
    """
    from linclass.publish.course import load_course
    from linclass.publish.course_build import build_course

    course = load_course(file, **given)
    announce((entry.lecture, entry.settings) for entry in course.entries)
    places = {entry.name: place for place, entry in enumerate(course.entries)}
    with progress_bar() as bar:

        def progress(name: str, doing: str, share: float) -> None:
            if bar and name:
                bar(f"{name}: {doing}", (places[name] + share) / len(places))
            elif bar:
                bar(doing, 0)

        build = build_course(course, out, progress)
    _report(build)


def _report(build: "Build") -> None:
    if sys.stdout.isatty():
        click.echo(f"{len(build.rendered)} rendered, {len(build.unchanged)} unchanged.", err=True)
    for name in build.edited:
        click.echo(f"linclass: Kept {name}, which you have edited.", err=True)
    click.echo(build.index)
    problems = [f"{name} failed: {cause}" for name, cause in build.failed.items()]
    problems += [
        f"{name} is out of date, and was kept because you have edited it. "
        "Move it away and build again."
        for name in build.outdated
    ]
    if problems:
        raise LinclassError("\n".join(["The site is built, except that:", *problems]))
