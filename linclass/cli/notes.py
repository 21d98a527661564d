"""`linclass notes`: a lecture as a few typeset pages."""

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
  linclass notes max-margin
  linclass notes soft-margin --data birds.csv --notation bishop -o week-3.pdf
  linclass notes my_lectures.py NearestMean
"""


@lecture_command(
    "notes", ["pdf"], "data", "model", "theme", "notation", "script",
    epilog=EXAMPLES, short_help="Write a lecture's notes as a PDF.",
)  # fmt: skip
@click.option(
    "--prose", type=click.Path(path_type=Path), metavar="FILE",
    help="Your own prose, in place of the lecture's.",
)  # fmt: skip
def command(lecture: str, scene: str | None, out: Path, prose: Path | None, **given: Any) -> None:
    """Write LECTURE.notes.pdf: prose, figures, formulas, terms, and questions with answers.

    The numbers and figures are those of the video with the same options. It needs no voice.
    """
    settings, named = Settings.of(given), named_file(out, ["pdf"])
    from linclass.notes.document import write_notes
    from linclass.render.user_file import reporting

    kind, file = find_lecture(lecture, scene), users_file(lecture, scene)
    path = named or out / f"{kind.__name__ if file else lecture}.notes.pdf"
    announce([(kind, settings)])
    with reporting(file) if file else nullcontext():
        write_notes(kind, settings, path, prose)
    click.echo(path)
