"""`linclass experiment`: risk by model and setting."""

import csv
import json
import math
import sys
from typing import Any

import click

from linclass.cli.options import settings_options
from linclass.errors import LinclassError

EXAMPLES = """\b
Examples:
  linclass experiment --model perceptron,pocket,averaged -n 10,30,100,300
  linclass experiment --model hard-svm,svm --data separable --gap 0.05,0.2 -d 2,10
  linclass experiment --model svm --mean 1,2,4 -C 0.1,10 --csv > risks.csv
"""
_RATES = ("train_error", "risk", "risk_se", "bayes_risk")


@click.command("experiment", epilog=EXAMPLES)
@click.option(
    "--model",
    metavar="A,B",
    help="Any of: perceptron, pocket, averaged, hard-svm, svm (default: all).",
)
@click.option(
    "--data", metavar="NAME", help="gaussian (default), separable, unequal, circles, moons or xor."
)
@settings_options("n", "d", "gap", "mean", "seed", "C", "bias", "max_epochs")
@click.option("--repeats", type=int, metavar="N", help="Trials for each row (default: 20).")
@click.option(
    "--test-points", type=int, metavar="N", help="Fresh points for each trial (default: 10000)."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the rows as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print the rows as JSON, with every trial.")
def command(as_csv: bool, as_json: bool, **values: Any) -> None:
    """Measure risk in repeated trials, beside the Bayes risk.

    The data and model numbers may be comma-separated lists, and every combination is run. All
    models learn from the same samples. The perceptron stops after 100 passes by default.
    """
    if as_csv and as_json:
        raise LinclassError("Choose one of --csv and --json.")
    from linclass.learn.experiments import run_experiment
    from linclass.learn.serial import plain

    record = run_experiment(**{name: value for name, value in values.items() if value is not None})
    rows = [row.summary() for row in record.rows]
    if as_json:
        click.echo(json.dumps(plain(record.rows), allow_nan=False))
    elif as_csv:
        # Every cell is a number or one of our own names, so none can be taken for a formula.
        writer = csv.DictWriter(sys.stdout, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    else:
        _show(rows)


def _show(rows: list[dict[str, Any]]) -> None:
    """Print a row for each model and setting, and count the trials with no hard margin."""
    from linclass.cli.tables import counted, show, show_table

    for row in rows:
        row |= {name: f"{row[name]:.4f}" for name in _RATES if row[name] is not None}
        if row["model"] != "hard-svm" and row["C"] != math.inf:
            row["not_separable"] = None

    def filled(*names: str) -> list[str]:
        return [name for name in names if any(row[name] is not None for row in rows)]

    names = filled("model", "n", "d", "gap", "mean", "C", "max_epochs")
    names += ["seed"] * (len({row["seed"] for row in rows}) > 1)
    names += [*_RATES, *filled("not_separable")]
    first = rows[0]
    show(
        f"'{first['data']}' data: {counted(first['repeats'], 'trial')} for each row, each scored "
        f"on {counted(first['test_points'], 'fresh point')}.\n"
    )
    show_table([[row[name] for name in names] for row in rows], names)
    if any(row["not_separable"] for row in rows):
        show("\nnot_separable counts trials with no hard margin. The means cover the others.")
