"""Records as tables for the terminal."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.experiments import ExperimentRecord
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.passes import Run
from linclass.learn.perceptron import Line, PerceptronRecord
from linclass.learn.svm import SupportRecord, SVMRecord, SVRRecord

MOST_ROWS = 30
Facts = list[tuple[str, Any]]


def _text(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"({', '.join(map(_text, value[:12]))}{', ...' * (len(value) > 12)})"
    if isinstance(value, float):
        return f"{value + 0.0:.{10 if abs(value) >= 1e4 else 6}g}"
    return "-" if value is None else str(value)


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def _print(text: str = "") -> None:
    """Print users' names too, whatever control characters they hold or the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, box=None, pad_edge=False, show_header=bool(header))
    for row in rows:
        table.add_row(*map(_text, row))
    console = Console(markup=False, emoji=False, highlight=False, width=1000)
    with console.capture() as captured:
        console.print(table)
    _print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def describe_data(data: Dataset) -> str:
    """Say what was loaded."""
    names = ", ".join(data.features[:12]) + ", ..." * (data.d > 12)
    parts = [f"{data.source}: {_count(data.n, 'point')}, {_count(data.d, 'feature')} ({names})."]
    if data.scaling:
        parts.append("Features are standardized.")
    if isinstance(data, MulticlassData):
        classes = ", ".join(data.classes)
        parts.append(f"There are {len(data.classes)} classes in '{data.label}': {classes}.")
    elif data.classes and not data.generated and data.classes != ("−1", "+1"):
        parts.append(f"In '{data.label}', {data.classes[0]} is -1 and {data.classes[1]} is +1.")
    elif not data.generated:
        parts.append(f"The target is '{data.label}'.")
    if data.credit:
        parts.append(f"Data: {data.credit}.")
    return _printable(" ".join(parts))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def _outcome(record: Run) -> str:
    work = f"{_count(len(record.indices), 'update')} in {_count(record.epochs, 'pass', 'es')}"
    if record.converged:
        return f"converged after {work}"
    reason = {
        True: "The classes are separable, so raise --max-epochs or try --standardize",
        False: "The classes are not separable by this model, so it would never converge",
        None: "Whether the classes are separable could not be decided",
    }[record.separable]
    return f"hit the cap after {work}. {reason}"


def _rule(line: Line) -> str:
    return f"w = {_text(line.w)}, b = {_text(line.b)}"


def _perceptron_facts(record: PerceptronRecord) -> Facts:
    facts: Facts = [
        ("result", _outcome(record)),
        ("w", record.w),
        ("b", record.b),
        ("mistakes", record.mistakes[-1]),
        ("pocket", f"{_rule(record.pocket)}, {_count(record.mistakes.min(), 'mistake')}"),
        ("averaged", _rule(record.averaged)),
    ]
    if cycle := record.cycle:
        every = _count(cycle.length, "update")
        facts.insert(1, ("cycle", f"from pass {cycle.epoch:,}, the weights repeat every {every}"))
    if proof := record.novikoff:
        R, gamma, bound = map(_text, (proof.R, proof.gamma, proof.bound))
        facts.append(("Novikoff", f"R = {R}, gamma = {gamma}, so at most {bound} updates"))
    return facts


def _support_facts(record: SupportRecord) -> Facts:
    low, high = map(_text, record.b_interval)
    kinds = f"{len(record.free):,} free, {len(record.bound):,} at the bound C"
    facts: Facts = [("kernel", record.kernel), ("C", record.C)]
    if isinstance(record, SVRRecord):
        facts.append(("epsilon", record.epsilon))
    facts += [("w", record.w)] if record.w is not None else [("|w|", record.norm)]
    facts.append(
        ("b", _text(record.b) + f", the middle of [{low}, {high}]" * (not record.b_unique))
    )
    if isinstance(record, SVMRecord):
        street = f"{_text(record.margin)} on each side, so the width is {_text(record.width)}"
        facts.append(("margin", street if record.margin < math.inf else "none, since w = 0"))
        facts.append(("mistakes", record.mistakes))
    residuals = (f"{name.replace('_', ' ')} {size:.1g}" for name, size in vars(record.kkt).items())
    return [
        *facts,
        ("support vectors", f"{len(record.support):,}: {kinds}"),
        ("alpha", "unique" if record.alpha_unique else "not unique: this is one of many"),
        ("objective", f"primal {_text(record.primal)}, dual {_text(record.dual)}"),
        ("KKT residuals", ", ".join(residuals)),
    ]


def _details(noun: str, columns: dict[str, Any], most: int = MOST_ROWS) -> None:
    """Print the first and last rows of some columns."""
    if not (count := len(next(iter(columns.values())))):
        return
    half = MOST_ROWS // 2
    shown = range(count) if count <= most else [*range(half), None, *range(-half, 0)]
    _print()
    _table(list(columns), [["..." if i is None else c[i] for c in columns.values()] for i in shown])
    if count > most:
        _print(f"{MOST_ROWS} of {count:,} {noun} are shown. --json gives them all.")


def _binary_facts(record: SVMRecord | PerceptronRecord | KernelPerceptronRecord) -> dict[str, Any]:
    """Return one two-class record's row of a many-class report."""
    if isinstance(record, SVMRecord):
        facts: dict[str, Any] = {
            "mistakes": record.mistakes,
            "support vectors": len(record.support),
        }
        facts |= {"margin": record.margin, "KKT residual": f"{max(vars(record.kkt).values()):.1g}"}
    else:
        capped = {True: "separable", False: "not separable", None: "undecided"}
        facts = {"mistakes": record.mistakes[-1], "updates": len(record.indices)}
        facts["result"] = "converged" if record.converged else f"capped, {capped[record.separable]}"
    w = getattr(record, "w", None)
    return facts | {"b": record.b} | ({} if w is None or len(w) > 12 else {"w": w})


def _print_multiclass(record: MulticlassRecord) -> None:
    """Print how the classes are decided, each two-class model, and the confusion matrix."""
    models, first = _count(len(record.records), "model"), record.records[0]
    scheme = {
        "ovr": f"one against the rest: {models}, and the largest score wins",
        "ovo": f"one against one: {models}, and the most votes win",
    }[record.scheme]
    facts: Facts = [("multiclass", scheme), ("kernel", first.kernel)]
    facts += [("C", first.C)] if isinstance(first, SVMRecord) else []
    facts.append(("mistakes", f"{record.mistakes:,} of {_count(len(record.y), 'training point')}"))
    if tied := len(record.ties):
        rule = "the larger sum of scores, and then to " * (record.scheme == "ovo")
        facts.append(("ties", f"{tied:,}: each goes to {rule}the earlier class"))
    _table((), facts)
    names = list(map(_printable, record.classes))
    rows = [
        {"+1": names[a], "-1": "the rest" if b is None else names[b], "points": len(each.y)}
        | _binary_facts(each)
        for (a, b), each in zip(record.pairs, record.records, strict=True)
    ]
    _details("models", {name: [row[name] for row in rows] for name in rows[0]}, most=45)
    _print()
    counts = zip(names, record.confusion.tolist(), strict=True)
    _table(["true \\ predicted", *names], [[name, *row] for name, row in counts])


def print_record(data: Dataset, record: PerceptronRecord | KernelPerceptronRecord | Any) -> None:
    """Print the main facts of a fit, and then its updates or support vectors."""
    _print(describe_data(data) + "\n")
    if isinstance(record, MulticlassRecord):
        _print_multiclass(record)
        return
    if isinstance(record, PerceptronRecord):
        _table((), _perceptron_facts(record))
        steps = {"update": range(1, len(record.indices) + 1), "pass": record.update_epochs}
        states = {"w": record.weights[1:], "b": record.biases[1:], "mistakes": record.mistakes[1:]}
        _details("updates", steps | {"point": record.indices + 1} | states)
        return
    if isinstance(record, KernelPerceptronRecord):
        facts = {"result": _outcome(record), "kernel": record.kernel, "b": record.b}
        _table((), [*facts.items(), ("mistakes", record.mistakes[-1])])
        columns: dict[str, Any] = {"count": record.counts}
    else:
        _table((), _support_facts(record))
        columns = {"alpha": record.alpha, "kind": record.kinds, "slack": record.slack}
    columns = {"point": range(1, data.n + 1), "y": record.y, **columns, "f(x)": record.decision}
    support = record.support
    _details("support vectors", {name: [c[i] for i in support] for name, c in columns.items()})


def print_experiment(record: ExperimentRecord) -> None:
    """Print a row for each model and setting, and count the trials with no hard margin."""
    rows, first = [row.summary() for row in record.rows], record.rows[0]
    settings = ["model", "n", "d", "gap", "mean", "C", "max_epochs"]
    settings = [name for name in settings if any(row[name] is not None for row in rows)]
    settings += ["seed"] * (len({row["seed"] for row in rows}) > 1)
    rates = ["train_error", "risk", "risk_se", "bayes_risk"]
    counts = ["not_separable"] * bool(record.select(model="hard-svm"))
    _print(
        f"'{first.data}' data: {_count(first.repeats, 'trial')} for each row, each scored on "
        f"{_count(first.test_points, 'fresh point')}.\n"
    )
    for row in rows:
        row |= {name: f"{row[name]:.4f}" for name in rates if row[name] is not None}
        row["not_separable"] = row["not_separable"] if row["model"] == "hard-svm" else None
    names = settings + rates + counts
    _table(names, [[row[name] for name in names] for row in rows])
    if any(row.not_separable for row in record.rows):
        _print("\nnot_separable counts trials with no hard margin. The means cover the others.")
