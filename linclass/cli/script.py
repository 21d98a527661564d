"""`linclass script`: a lecture's words, as a file to edit."""

import contextlib
import sys
from pathlib import Path

import click

from linclass.cli.naming import find_lecture, lecture_arguments
from linclass.errors import LinclassError

EXAMPLES = """\b
Examples:
  linclass script perceptron > mine.toml
  linclass render perceptron --script mine.toml
  linclass script max-margin -o week3.toml
  linclass script my_lecture.py MyLecture
"""


@click.command("script", epilog=EXAMPLES, short_help="Print a lecture's words, to edit.")
@lecture_arguments
@click.option(
    "-o", "--out", type=click.Path(readable=False, path_type=Path), metavar="FILE",
    help="Write to a new file, not to standard output.",
)  # fmt: skip
def command(lecture: str, scene: str | None, out: Path | None) -> None:
    """Print every line, title and label of a lecture as TOML, for `render --script FILE`."""
    from linclass.narrate.listing import listing

    with contextlib.redirect_stdout(sys.stderr):
        kind = find_lecture(lecture, scene)
    if out is None:
        # PowerShell re-encodes what > saves, through a code page that garbles all but ASCII.
        redirected = sys.platform == "win32" and not sys.stdout.isatty()
        click.echo(listing(kind, ascii_only=redirected).encode(), nl=False)
    else:
        _save(listing(kind), out.expanduser())


def _save(toml: str, path: Path) -> None:
    try:
        path.touch(exist_ok=False)
        try:
            path.write_text(toml, encoding="utf-8")
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise LinclassError(f"{path} exists, and may hold your edits. Give another name.") from None
    except OSError as error:
        raise LinclassError(
            f"Cannot write {path}: {error.strerror}. Give -o another path."
        ) from None
