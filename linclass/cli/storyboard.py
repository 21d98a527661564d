"""`linclass storyboard`: every line of a lecture on one page, and its faults of layout."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from linclass.cli.naming import find_lecture, lecture_command, users_file
from linclass.cli.notices import announce
from linclass.cli.options import named_file
from linclass.core.settings import Settings

EXAMPLES = """\b
Examples:
  linclass storyboard perceptron
  linclass storyboard soft-margin --data birds.csv --script mine.toml
  linclass storyboard my_lectures.py NearestMean
"""


@lecture_command(
    "storyboard", ["html"], "data", "model", "look",
    epilog=EXAMPLES, short_help="Show a still and the words of each line.",
)  # fmt: skip
def command(lecture: str, scene: str | None, out: Path, **given: Any) -> None:
    """Write a page with a still and the words for every line. It needs no voice.

    Text that overlaps, is too small or leaves the frame is reported, and the exit status is 1.
    """
    settings, named = Settings.of(given), named_file(out, ["html"])
    from linclass.publish.storyboard import write_storyboard
    from linclass.render.user_scene import reporting

    kind, file = find_lecture(lecture, scene), users_file(lecture, scene)
    path = named or out / f"{kind.__name__ if file else lecture}.storyboard.html"
    announce([(kind, settings)])
    with reporting(file) if file else nullcontext():
        board = write_storyboard(kind, settings, path)
    click.echo(board.path)
    for fault in board.faults:
        click.echo(f"linclass: {fault}.", err=True)
    sys.exit(1 if board.faults else 0)
