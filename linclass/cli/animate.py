"""`linclass animate`: a short silent loop of an algorithm at work."""

from pathlib import Path
from typing import Any

import click

from linclass.cli.options import model_argument, named_file, out_option, settings_options

EXAMPLES = """\b
Examples:
  linclass animate perceptron -o updates.gif
  linclass animate perceptron -d 3 --seconds 15 -o plane.mp4
  linclass animate svm --data moons --kernel rbf --sweep C=0.1:1000 --size square
  linclass animate svm --data gaussian -n 20 --smo --theme light
"""
SUFFIXES = ("gif", "mp4", "webm")


@click.command("animate", epilog=EXAMPLES, short_help="Make a silent loop of a model at work.")
@model_argument
@out_option("renders", SUFFIXES)
@settings_options("figure", "loop", "fps", "data", "model", "theme", "notation")
def command(model: str, out: Path, **given: Any) -> None:
    """Make a short loop of the algorithm alone, and print its alt text.

    A perceptron makes its updates. An SVM's margin widens, or it follows --sweep or --smo.
    """
    path = named_file(out, SUFFIXES) or out / f"{model}.loop.gif"
    from linclass.figures.loop import animate

    loop = animate(model, **given)
    click.echo(loop.save(path))
    click.echo(f"Alt text: {loop.alt}")
