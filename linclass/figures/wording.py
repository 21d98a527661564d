"""Alt text: one sentence that says what a picture shows, from its records."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from linclass.core.notation import Notation
from linclass.core.prose import in_notation
from linclass.figures.projection import Projection, ScoreView, SpreadView
from linclass.figures.request import SOLUTION, FigureRequest
from linclass.figures.states import State
from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.kernels import PARAMETERS
from linclass.learn.mistakes import overshoots
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.passes import Run
from linclass.learn.perceptron import Line, PerceptronRecord
from linclass.learn.svm import SVRRecord

KERNEL_NAMES = {
    "linear": "linear",
    "poly": "polynomial",
    "rbf": "RBF",
    "exponential": "exponential",
}
_LETTERS = {"gamma": "γ", "epsilon": "ε"}


def setting_value(value: float) -> str:
    short = re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.4g}")
    return short.replace("-", "−").replace("inf", "∞")


def setting_name(name: str, notation: Notation) -> str:
    return in_notation(_LETTERS.get(name, name), notation)


def counted(count: int, noun: str) -> str:
    """Return "no updates", "1 update" or "1,200 updates"."""
    return f"{f'{count:,}' if count else 'no'} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    words = list(items)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def one_line(text: str) -> str:
    """Return a text with single spaces, and none of the control characters that XML forbids."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def points_of(data: Dataset, view: Projection) -> str:
    """Say what the points are, and what the axes."""
    if data.classes is None:
        kinds = f"{counted(data.n, 'point')} of {data.label}"
    elif isinstance(data, MulticlassData):
        kinds = f"{data.n:,} points of {len(data.classes)} classes ({listed(data.classes)})"
    else:
        negative, positive = data.classes
        above, below = (int(np.sum(sign * data.y > 0)) for sign in (1, -1))
        kinds = (
            f"{counted(above, 'circle')} ({positive}) and {counted(below, 'triangle')} ({negative})"
        )
    if isinstance(view, SpreadView):
        return f"{kinds} with {data.d:,} features, by the main components of their {view.subject}"
    if isinstance(view, ScoreView):
        across = "prediction" if data.regression else "score"
        return f"{kinds} with {data.d:,} features, placed by their {across}"
    names = listed([each.replace("_", " ") for each in data.features])
    return f"{kinds} {'against' if data.regression else 'by'} {names}"


def settings_of(record: Any) -> dict[str, Any]:
    """Return those of a record's settings that may differ from panel to panel."""
    if isinstance(record, MulticlassRecord):
        return settings_of(record.records[0])
    if not (kernel := getattr(record, "kernel", None)):
        return {}
    own = {name: getattr(kernel, name) for name in PARAMETERS[kernel.name]}
    rest = {name: getattr(record, name) for name in ("epsilon", "C") if hasattr(record, name)}
    return {"kernel": kernel.name, **own, **rest}


def differences(records: Sequence[Any]) -> list[dict[str, Any]]:
    """Return, for each record, the settings that tell it from the others."""
    every = [settings_of(each) for each in records]
    varied = {
        name for own in every for name in own if len({e.get(name, own[name]) for e in every}) > 1
    }
    return [{name: value for name, value in own.items() if name in varied} for own in every]


def model_of(record: Any, notation: Notation, without: Collection[str] = ()) -> str:
    """Name a model with its settings: "an SVM (RBF kernel, γ = 2, C = 1)"."""
    if isinstance(record, Line):
        return "a line"
    if isinstance(record, MulticlassRecord):
        each = "class against the rest" if record.scheme == "ovr" else "pair of classes"
        return f"{model_of(record.records[0], notation, without)} for each {each}"
    if isinstance(record, PerceptronRecord):
        return "a perceptron"
    own = {name: value for name, value in settings_of(record).items() if name not in without}
    name = "a support vector regression" if isinstance(record, SVRRecord) else "an SVM"
    name = "a kernel perceptron" if isinstance(record, Run) else name
    return f"{name} ({_settings(own, notation)})" if own else name


def _settings(settings: dict[str, Any], notation: Notation) -> str:
    return ", ".join(
        f"{KERNEL_NAMES[value]} kernel"
        if name == "kernel"
        else f"{setting_name(name, notation)} = {setting_value(value)}"
        for name, value in settings.items()
    )


def outcome(record: Any, state: State, data: Dataset, layers: Collection[str]) -> str:
    """Say what came of a fit. It tells nothing of a layer that is hidden."""
    facts = []
    if isinstance(record, Run):
        stop = "" if record.converged else " without converging"
        facts.append(counted(len(record.indices), "update") + stop)
    if state.svm is not None:
        if "margins" in layers and not data.regression and isinstance(state.rule, Line):
            width = f"margins {setting_value(float(f'{2 * state.svm.margin:.3g}'))} apart"
            facts.append(width if state.rule.w.any() else "no boundary")
        if "support" in layers:
            facts.append(counted(len(state.svm.support), "support vector"))
        if "slack" in layers and data.regression:
            outside = int(np.count_nonzero(overshoots(data.y, state.scores, state.svm.epsilon)))
            facts.append(f"{counted(outside, 'point')} outside the tube")
    if "mistakes" in layers and not data.regression:
        facts.append(counted(int(state.wrong.sum()), "misclassified point"))
    return listed(facts)


def describe_figure(
    data: Dataset,
    view: Projection,
    records: Sequence[Any],
    states: Sequence[State],
    request: FigureRequest,
    by_problem: bool,
) -> str:
    """Return the alt text of a figure. With none of the solution's layers, it gives none away."""
    opening = f"Scatter plot of {points_of(data, view)}"
    layers, notation = request.layers, request.notation
    if not records or not {*layers} & {*SOLUTION}:
        return f"{opening}."
    results = [outcome(*pair, data, layers) for pair in zip(records, states, strict=True)]
    fits = [
        ": ".join(filter(None, [model_of(record, notation), result]))
        for record, result in zip(records, results, strict=True)
    ]
    if by_problem:
        panels = f"in {len(records[0].records)} panels, with {model_of(records[0], notation)}"
        return f"{opening}, {panels}{results[0] and f': together they leave {results[0]}'}."
    if len(records) == 1:
        return f"{opening}, with {fits[0]}."
    varied = differences(records)
    if not all(varied) or len({type(each) for each in records}) > 1:
        return f"{opening}, in {len(records)} panels, with {'; '.join(fits)}."
    shared = [
        name
        for name in settings_of(records[0])
        if all(name in settings_of(each) for each in records)
    ]
    own = [name for name in settings_of(records[0]) if name in varied[0] or name not in shared]
    cases = [
        " gives ".join(filter(None, [_settings(each, notation), result]))
        for each, result in zip(varied, results, strict=True)
    ]
    model = model_of(records[0], notation, own)
    return f"{opening}, in {len(records)} panels of {model}: {'; '.join(cases)}."
