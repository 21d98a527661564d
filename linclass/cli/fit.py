"""`linclass fit`: run one model and print its record."""

import json
from typing import Any

import click

from linclass.cli.options import model_argument, settings_options
from linclass.core.settings import Settings
from linclass.errors import LinclassError

EXAMPLES = """\b
Examples:
  linclass fit perceptron --data separable -n 20
  linclass fit svm --data moons --kernel rbf --gamma 2 -C 10
  linclass fit svm --data digits --kernel rbf --multiclass ovo
  linclass fit svm --data iris --classes setosa,versicolor -C inf --json
  linclass fit svr --data wave --kernel rbf --epsilon 0.2
"""


@click.command("fit", epilog=EXAMPLES)
@model_argument
@settings_options("data", "model", "notation")
@click.option("--json", "as_json", is_flag=True, help="Print the whole record as JSON.")
@click.option("--fractions", is_flag=True, help="Work in exact fractions, as on a problem sheet.")
def command(model: str, as_json: bool, fractions: bool, **values: Any) -> None:
    """Fit one model, and print its record.

    Unless told otherwise it uses a bias, C = 1, and the columns as they are.
    """
    if as_json and values["notation"] is not None:
        raise LinclassError(
            "The keys of --json are the same in every notation.",
            "Leave out --notation.",
            "notation",
        )
    from linclass.cli.report import FitReport, describe_data
    from linclass.core.notation import load_notation
    from linclass.learn.fitting import fit_data
    from linclass.learn.serial import plain, to_json

    settings = Settings.of(values)
    report = FitReport(load_notation(settings.notation))
    data, record = fit_data(model, settings, fractions=fractions)
    if not as_json:
        report.show(data, record)
        return
    if not data.generated:
        click.echo(describe_data(data), err=True)
    about = {name: value for name, value in plain(data).items() if name not in ("X", "y")}
    click.echo(json.dumps(to_json(record) | {"data": about}, allow_nan=False))
