"""`linclass plot`: a figure of one fit, or of several side by side."""

from pathlib import Path
from typing import Any

import click

from linclass.cli.options import model_argument, named_file, out_option, settings_options

EXAMPLES = """\b
Examples:
  linclass plot svm --data gaussian -o margin.pdf
  linclass plot svm --data moons --kernel rbf -C 0.1,1,100 -o three.png
  linclass plot svm --data sheet.csv --show numbers --no-solution --size column -o exam.pdf
  linclass plot svr --kernel rbf --epsilon 0.2 --hide slack,grid --theme dark --size wide
"""
SUFFIXES = ("png", "pdf", "svg")


@click.command("plot", epilog=EXAMPLES, short_help="Draw a figure of one fit, or of several.")
@model_argument
@out_option("renders", SUFFIXES)
@settings_options("figure", "still", "data", "model", "theme", "notation")
def command(model: str, out: Path, **given: Any) -> None:
    """Draw a figure of a fit, for a slide or an exam, and print its alt text.

    A list in -C, --gamma, --kernel or --epsilon gives panels side by side. The theme is light
    unless you choose another.
    """
    stem = f"{model}.{'points' if given['solution'] is False else 'figure'}"
    path = named_file(out, SUFFIXES) or out / f"{stem}.png"
    from linclass.figures.figure import plot

    figure = plot(model, **given)
    click.echo(figure.save(path))
    click.echo(f"Alt text: {figure.alt}")


for option in command.params:
    if option.name == "kernel":
        option.type = click.STRING  # each name in the list is checked later
