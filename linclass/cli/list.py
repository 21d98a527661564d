"""`linclass list`: the lectures and their chapters, and the data sets."""

import click

from linclass.cli.naming import complete_lecture
from linclass.core.catalog import LECTURES, PARTS, check_name
from linclass.core.datasets import DATASETS
from linclass.core.settings import GENERATORS

EXAMPLES = """\b
Examples:
  linclass list
  linclass list perceptron
"""


@click.command("list", epilog=EXAMPLES)
@click.argument("lectures", nargs=-1, metavar="[LECTURE]...", shell_complete=complete_lecture)
def command(lectures: tuple[str, ...]) -> None:
    """Show the lectures and their chapters, and the data that --data takes by name."""
    from linclass.core.source import contents
    from linclass.render.lecture_ref import lecture_ref

    for name in lectures:
        check_name(name)
    for name in lectures or LECTURES:
        if name in PARTS and not lectures:
            gap = "" if name == next(iter(LECTURES)) else "\n"
            click.secho(f"{gap}Part: {PARTS[name]}", underline=True)
        title, chapters = contents(lecture_ref(name).files[0], LECTURES[name])
        click.secho(f"{name:<22} {title}", bold=True)
        for chapter, heading in chapters.items():
            click.echo(f"  {chapter:<20}   {heading}")
    if not lectures:
        click.secho("\nData, for --data", bold=True)
        for name, known in DATASETS.items():
            click.echo(f"  {name:<20}   {known.summary} ({known.credit})")
        click.echo(f"  Generated: {', '.join(GENERATORS)}")
