"""`linclass fit`: run one model and print its record."""

import json
from typing import Any

import click

from linclass.cli.options import settings_options
from linclass.core.settings import Settings

EXAMPLES = """\b
Examples:
  linclass fit perceptron --data separable -n 20
  linclass fit svm --data moons --kernel rbf --gamma 2 -C 10
  linclass fit svm --data digits --kernel rbf --multiclass ovo
  linclass fit svm --data iris --classes setosa,versicolor -C inf --json
  linclass fit svr --data wave --kernel rbf --epsilon 0.2
"""


@click.command("fit", epilog=EXAMPLES)
@click.argument("model", type=click.Choice(["perceptron", "kernel-perceptron", "svm", "svr"]))
@settings_options("data", "model")
@click.option("--json", "as_json", is_flag=True, help="Print the whole record as JSON.")
@click.option("--fractions", is_flag=True, help="Work in exact fractions, as on a problem sheet.")
def command(model: str, as_json: bool, fractions: bool, **values: Any) -> None:
    """Fit one model, and print its record.

    Unless told otherwise it uses a bias, C = 1, and the columns as they are.
    """
    from linclass.cli.exact_report import print_exact
    from linclass.cli.report import describe_data, print_record
    from linclass.learn.fitting import fit_data
    from linclass.learn.serial import plain, to_json

    data, record = fit_data(model, Settings.of(values), fractions=fractions)
    if not as_json:
        (print_exact if fractions else print_record)(data, record)
        return
    if not data.generated:
        click.echo(describe_data(data), err=True)
    about = {name: value for name, value in plain(data).items() if name not in ("X", "y")}
    click.echo(json.dumps(to_json(record) | {"data": about}, allow_nan=False))
