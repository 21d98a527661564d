"""What `linclass fit` prints. Points are numbered from 1, as on a problem sheet."""

import math
from typing import Any

from linclass.cli.tables import (
    MOST_ITEMS,
    counted,
    listed,
    printable,
    show,
    show_columns,
    show_table,
    text,
)
from linclass.core.notation import Notation
from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.exact_perceptron import ExactPerceptron
from linclass.learn.exact_svm import ExactSVM
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.passes import Run
from linclass.learn.perceptron import Cycle, Line, PerceptronRecord
from linclass.learn.svm import SupportRecord, SVMRecord, SVRRecord

MOST_VISITS = 300
MOST_MODELS = 45  # one-versus-one, for ten classes
Facts = list[tuple[str, Any]]


def describe_data(data: Dataset) -> str:
    """Say what was loaded."""
    size = f"{counted(data.n, 'point')}, {counted(data.d, 'feature')}"
    parts = [f"{data.source}: {size} ({listed(data.features)})."]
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
    return printable(" ".join(parts))


class FitReport:
    """Prints a record's main facts, and then its updates or points, in a notation's symbols."""

    def __init__(self, notation: Notation) -> None:
        self.w, self.b, self.x, self.y = map(
            notation.spelled, ("weights", "bias", "point", "label")
        )
        self.alpha, self.R, self.gamma = map(notation.spelled, ("multiplier", "radius", "gamma"))
        self.f = f"{notation.spelled('score')}({self.x})"

    def show(self, data: Dataset, record: Any) -> None:
        show(describe_data(data) + "\n")
        match record:
            case PerceptronRecord():
                self._perceptron(record)
            case KernelPerceptronRecord():
                self._kernel_perceptron(record)
            case SupportRecord():
                self._svm(record)
            case MulticlassRecord():
                self._multiclass(record)
            case ExactPerceptron():
                self._exact_perceptron(record)
            case ExactSVM():
                self._exact_svm(record)

    def _perceptron(self, run: PerceptronRecord) -> None:
        facts: Facts = [
            ("result", _outcome(run)),
            *_cycle(run.cycle),
            (self.w, run.w),
            (self.b, run.b),
            ("mistakes", run.mistakes[-1]),
            ("pocket", f"{self._rule(run.pocket)}, {counted(run.mistakes.min(), 'mistake')}"),
            ("averaged", self._rule(run.averaged)),
        ]
        if proof := run.novikoff:
            terms = f"{self.R} = {text(proof.R)}, {self.gamma} = {text(proof.gamma)}"
            facts.append(("Novikoff", f"{terms}, so at most {text(proof.bound)} updates"))
        show_table(facts)
        steps = {"update": range(1, len(run.indices) + 1), "pass": run.update_epochs}
        states = {self.w: run.weights[1:], self.b: run.biases[1:], "mistakes": run.mistakes[1:]}
        show_columns("updates", steps | {"point": run.indices + 1} | states)

    def _rule(self, line: Line) -> str:
        return f"{self.w} = {text(line.w)}, {self.b} = {text(line.b)}"

    def _kernel_perceptron(self, run: KernelPerceptronRecord) -> None:
        facts: Facts = [("result", _outcome(run)), ("kernel", run.kernel), (self.b, run.b)]
        show_table([*facts, ("mistakes", run.mistakes[-1])])
        self._support_vectors(run, {"count": run.counts})

    def _svm(self, svm: SupportRecord) -> None:
        facts: Facts = [("kernel", svm.kernel), ("C", svm.C)]
        if isinstance(svm, SVRRecord):
            facts.append(("epsilon", svm.epsilon))
        facts.append((f"|{self.w}|", svm.norm) if svm.w is None else (self.w, svm.w))
        facts.append((self.b, _bias(svm)))
        if isinstance(svm, SVMRecord):
            facts += [("margin", self._margin(svm)), ("mistakes", svm.mistakes)]
        kinds = f"{len(svm.free):,} free, {len(svm.bound):,} at the bound C"
        residuals = (f"{name.replace('_', ' ')} {size:.1g}" for name, size in vars(svm.kkt).items())
        facts += [
            ("support vectors", f"{len(svm.support):,}: {kinds}"),
            (self.alpha, "unique" if svm.alpha_unique else "not unique: this is one of many"),
            ("objective", _objectives(svm)),
            ("KKT residuals", ", ".join(residuals)),
        ]
        show_table(facts)
        self._support_vectors(svm, {self.alpha: svm.alpha, "kind": svm.kinds, "slack": svm.slack})

    def _margin(self, svm: SVMRecord | ExactSVM) -> str:
        if svm.margin in (None, math.inf):
            return f"none, since {self.w} = 0"
        return f"{text(svm.margin)} on each side, so the width is {text(svm.width)}"

    def _support_vectors(
        self, record: SupportRecord | KernelPerceptronRecord, own: dict[str, Any]
    ) -> None:
        numbers, rows = range(1, len(record.y) + 1), record.support
        columns = {"point": numbers, self.y: record.y, **own, self.f: record.decision}
        show_columns("support vectors", {name: [c[i] for i in rows] for name, c in columns.items()})

    def _multiclass(self, record: MulticlassRecord) -> None:
        """Print how the classes are decided, each two-class model, and the confusion matrix."""
        models, first = counted(len(record.records), "model"), record.records[0]
        scheme = {
            "ovr": f"one-versus-rest: {models}, and the largest score wins",
            "ovo": f"one-versus-one: {models}, and the most votes win",
        }[record.scheme]
        facts: Facts = [("multiclass", scheme), ("kernel", first.kernel)]
        facts += [("C", first.C)] if isinstance(first, SVMRecord) else []
        points = counted(len(record.y), "training point")
        facts.append(("mistakes", f"{record.mistakes:,} of {points}"))
        if tied := len(record.ties):
            rule = "the larger sum of scores, and then to " * (record.scheme == "ovo")
            facts.append(("ties", f"{tied:,}: each goes to {rule}the earlier class"))
        show_table(facts)
        names = record.classes
        rows = [
            {"+1": names[a], "-1": "the rest" if b is None else names[b], "points": len(each.y)}
            | self._two_classes(each)
            for (a, b), each in zip(record.pairs, record.records, strict=True)
        ]
        show_columns("models", {name: [row[name] for row in rows] for name in rows[0]}, MOST_MODELS)
        show()
        counts = zip(names, record.confusion.tolist(), strict=True)
        show_table([[name, *row] for name, row in counts], ["true \\ predicted", *names])

    def _two_classes(
        self, record: SVMRecord | PerceptronRecord | KernelPerceptronRecord
    ) -> dict[str, Any]:
        """Return one two-class record's row of a many-class report."""
        row: dict[str, Any]
        if isinstance(record, SVMRecord):
            row = {"mistakes": record.mistakes, "support vectors": len(record.support)}
            row |= {"margin": record.margin, "KKT residual": f"{record.kkt.worst:.1g}"}
        else:
            cause = {True: "separable", False: "not separable", None: "undecided"}[record.separable]
            row = {"mistakes": record.mistakes[-1], "updates": len(record.indices)}
            row["result"] = "converged" if record.converged else f"capped, {cause}"
        w = getattr(record, "w", None)
        return row | {self.b: record.b} | ({} if w is None or len(w) > MOST_ITEMS else {self.w: w})

    def _exact_perceptron(self, run: ExactPerceptron) -> None:
        ending = "converged" if run.converged else "stopped"
        facts: Facts = [("result", f"{ending} after {_work(len(run.updates), run.epochs)}")]
        facts += [*_cycle(run.cycle), (self.w, run.w), (self.b, run.b), ("scores", run.decision)]
        show_table(facts)
        show()
        rows = [("start", *[""] * 5, run.w0, run.b0)]
        for visit in run.trace[:MOST_VISITS]:
            point = visit.index + 1, run.X[visit.index], run.y[visit.index]
            result = "yes" if visit.update else "no", visit.w, visit.b
            rows.append((visit.epoch, *point, visit.score, *result))
        show_table(rows, ("pass", "point", self.x, self.y, "score", "update", self.w, self.b))
        if len(run.trace) > MOST_VISITS:
            show(f"{MOST_VISITS} of {len(run.trace):,} visits are shown. --json gives them all.")

    def _exact_svm(self, svm: ExactSVM) -> None:
        kernel, other = svm.kernel, svm.other_alpha
        shape = f" (gamma {kernel.gamma}, degree {kernel.degree}, coef0 {kernel.coef0})"
        facts: Facts = [
            ("kernel", kernel.name + shape * (kernel.name == "poly")),
            ("C", svm.C or "inf"),
            *([(self.w, svm.w)] if svm.w else []),
            (self.b, _bias(svm)),
            (f"|{self.w}|", svm.norm),
            ("margin", self._margin(svm)),
            (self.alpha, f"not unique: {text(other)} is optimal too" if other else "unique"),
            ("objective", _objectives(svm)),
            ("KKT conditions", "all hold exactly"),
        ]
        show_table(facts)
        show()
        columns = range(1, len(svm.y) + 1), svm.X, svm.y, svm.alpha, svm.decision, svm.slack
        header = "point", self.x, self.y, self.alpha, self.f, "slack"
        show_table(zip(*columns, strict=True), header)


def _work(updates: int, epochs: int) -> str:
    return f"{counted(updates, 'update')} in {counted(epochs, 'pass', 'es')}"


def _outcome(run: Run) -> str:
    work = _work(len(run.indices), run.epochs)
    if run.converged:
        return f"converged after {work}"
    reason = {
        True: "The classes are separable, so raise --max-epochs or try --standardize",
        False: "The classes are not separable by this model, so it would never converge",
        None: "Whether the classes are separable could not be decided",
    }[run.separable]
    return f"hit the cap after {work}. {reason}"


def _cycle(cycle: Cycle | None) -> Facts:
    if cycle is None:
        return []
    every = counted(cycle.length, "update")
    return [("cycle", f"from pass {cycle.epoch:,}, the weights repeat every {every}")]


def _bias(svm: SupportRecord | ExactSVM) -> str:
    low, high = map(text, svm.b_interval)
    return text(svm.b) + f", not unique: the middle of [{low}, {high}]" * (not svm.b_unique)


def _objectives(svm: SupportRecord | ExactSVM) -> str:
    return f"primal {text(svm.primal)}, dual {text(svm.dual)}"
