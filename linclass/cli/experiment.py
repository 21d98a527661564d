"""`linclass experiment`: risk by model and setting."""

import csv
import json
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
    from linclass.cli.report import print_experiment
    from linclass.learn.experiments import run_experiment
    from linclass.learn.serial import plain

    record = run_experiment(**{name: value for name, value in values.items() if value is not None})
    if as_json:
        click.echo(json.dumps(plain(record.rows), allow_nan=False))
    elif as_csv:
        # Every cell is a number or one of our own names, so none can be taken for a formula.
        rows = [row.summary() for row in record.rows]
        writer = csv.DictWriter(sys.stdout, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    else:
        print_experiment(record)
