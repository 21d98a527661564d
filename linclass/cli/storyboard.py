"""`linclass storyboard`: every line of a lecture on one page, and its faults of layout."""

import sys
from pathlib import Path
from typing import Any

import click

from linclass.cli.naming import lecture_command, lecture_to_draw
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
    "storyboard", ["html"], "data", "model", "look", "work",
    epilog=EXAMPLES, short_help="Show a still and the words of each line.",
)  # fmt: skip
def command(lecture: str, scene: str | None, out: Path, **given: Any) -> None:
    """Write a page with a still and the words for every line. It needs no voice.

    Text that overlaps, is too small or leaves the frame is reported, and the exit status is 1.
    """
    settings, named = Settings.of(given), named_file(out, ["html"])
    kind = lecture_to_draw(lecture, scene)
    from linclass.publish.storyboard import write_storyboard

    path = named or out / f"{getattr(kind, '__name__', kind)}.storyboard.html"
    announce([(kind, settings)])
    board = write_storyboard(kind, settings, path)
    click.echo(board.path)
    for fault in board.faults:
        click.echo(f"linclass: {fault}.", err=True)
    sys.exit(1 if board.faults else 0)
