"""`linclass quiz`: a lecture's questions, for Canvas, for Moodle or on paper."""

from pathlib import Path
from typing import Any

import click

from linclass.cli.naming import complete_lecture
from linclass.cli.options import named_file, out_option, settings_options
from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.errors import LinclassError

EXAMPLES = """\b
Examples:
  linclass quiz perceptron
  linclass quiz soft-margin --format qti --variants 20
  linclass quiz duality --format moodle --notation bishop
  linclass quiz svr --variants 4 --paper letter --title "Week 9" -o week9.pdf
"""
ENDINGS = {"pdf": "quiz.pdf", "qti": "qti.zip", "moodle": "moodle.xml"}
FORMATS = {ending.rpartition(".")[2]: format for format, ending in ENDINGS.items()}


@click.command("quiz", epilog=EXAMPLES, short_help="Write a lecture's quiz, with its answers.")
@click.argument("lecture", shell_complete=complete_lecture)
@out_option("quizzes", list(FORMATS))
@click.option(
    "--format",
    type=click.Choice(list(ENDINGS), case_sensitive=False),
    help="A sheet with its key (default), QTI for Canvas, or Moodle XML.",
)
@click.option(
    "--variants", type=int, default=1, metavar="N", help="Versions with other numbers (default: 1)."
)
@click.option("--title", metavar="TEXT", help="The quiz's title (default: from the lecture's).")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="The size of a PDF's pages (default: a4).",
)
@settings_options("seed", "notation")
def command(
    lecture: str,
    out: Path,
    format: str | None,
    variants: int,
    title: str | None,
    paper: str | None,
    **given: Any,
) -> None:
    """Write five or more multiple-choice questions on a lecture, with figures and worked answers.

    Without --seed, a new quiz gets a fresh seed, which is printed, and one that is written again
    keeps its own. The same seed gives the same quiz and key, to anyone.
    """
    catalog.check_name(lecture)
    settings, named = Settings.of(given), named_file(out, list(FORMATS))
    implied = FORMATS[named.suffix[1:].lower()] if named else None
    format = format or implied or "pdf"
    if implied not in (None, format):
        raise LinclassError(
            f"--format {format} cannot be written to {out.name}.",
            f"Give -o a folder, or a file such as {lecture}.{ENDINGS[format]}.",
            "format",
        )
    if paper and format != "pdf":
        raise LinclassError("--paper is only for --format pdf.", "Leave it out.", "paper")
    targets = [named or out / f"{lecture}.{ENDINGS[format]}"]
    if format == "pdf":
        targets.append(targets[0].with_name(f"{targets[0].stem.removesuffix('.quiz')}.answers.pdf"))
    from linclass.quiz.export import write_quiz

    seed = write_quiz(
        lecture, format, targets, settings, variants=variants, title=title, paper=paper or "a4"
    )
    for target in targets:
        click.echo(target)
    if settings.seed is None:
        click.echo(f"Seed: {seed}. Give it as --seed to repeat this quiz; keep it from students.")
