"""Exact records as tables for the terminal. Points are numbered from 1, as on a problem sheet."""

from linclass.cli.report import Facts, _count, _print, _table, describe_data
from linclass.learn.data import Dataset
from linclass.learn.exact_perceptron import ExactPerceptron
from linclass.learn.exact_svm import ExactSVM
from linclass.learn.rationals import Vector

MOST_VISITS = 300


def _tuple(values: Vector) -> str:
    return f"({', '.join(map(str, values))})"


def _print_run(run: ExactPerceptron) -> None:
    work = f"{_count(len(run.updates), 'update')} in {_count(run.epochs, 'pass', 'es')}"
    facts: Facts = [("result", f"{'converged' if run.converged else 'stopped'} after {work}")]
    if cycle := run.cycle:
        every = _count(cycle.length, "update")
        facts.append(("cycle", f"from pass {cycle.epoch:,}, the weights repeat every {every}"))
    _table((), [*facts, ("w", _tuple(run.w)), ("b", run.b), ("scores", _tuple(run.decision))])
    _print()
    rows = [("start", *[""] * 5, _tuple(run.w0), run.b0)]
    for visit in run.trace[:MOST_VISITS]:
        point = visit.index + 1, _tuple(run.X[visit.index]), run.y[visit.index]
        result = "yes" if visit.update else "no", _tuple(visit.w), visit.b
        rows.append((visit.epoch, *point, visit.score, *result))
    _table(("pass", "point", "x", "y", "score", "update", "w", "b"), rows)
    if len(run.trace) > MOST_VISITS:
        _print(f"{MOST_VISITS} of {len(run.trace):,} visits are shown. --json gives them all.")


def _print_svm(svm: ExactSVM) -> None:
    kernel, (low, high) = svm.kernel, svm.b_interval
    shape = f" (gamma {kernel.gamma}, degree {kernel.degree}, coef0 {kernel.coef0})"
    street = f"{svm.margin} on each side, so the width is {svm.width}"
    other = svm.other_alpha
    facts: Facts = [
        ("kernel", kernel.name + shape * (kernel.name == "poly")),
        ("C", svm.C or "inf"),
        *([("w", _tuple(svm.w))] if svm.w else []),
        ("b", f"{svm.b}" + f", not unique: the middle of [{low}, {high}]" * (not svm.b_unique)),
        ("|w|", svm.norm),
        ("margin", street if svm.margin else "none, since w = 0"),
        ("alpha", f"not unique: {_tuple(other)} is optimal too" if other else "unique"),
        ("objective", f"primal {svm.primal}, dual {svm.dual}"),
        ("KKT conditions", "all hold exactly"),
    ]
    _table((), facts)
    _print()
    columns = range(1, len(svm.y) + 1), map(_tuple, svm.X), svm.y, svm.alpha, svm.decision
    _table(("point", "x", "y", "alpha", "f(x)", "slack"), zip(*columns, svm.slack, strict=True))


def print_exact(data: Dataset, record: ExactPerceptron | ExactSVM) -> None:
    """Print the main facts of a fit, and then every visit or every point."""
    _print(describe_data(data) + "\n")
    if isinstance(record, ExactSVM):
        _print_svm(record)
    else:
        _print_run(record)
