"""From what the user gives, to a data set and the records that are to be drawn on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from linclass.core.settings import Settings, parse_setting
from linclass.core.theme import CLASS_COLORS
from linclass.errors import LinclassError, suggest
from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.fitting import LEARNERS, fit_data
from linclass.learn.kernels import PARAMETERS
from linclass.learn.loading import is_source, load_data, refuse_others, with_data
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.passes import Run
from linclass.learn.perceptron import Line
from linclass.learn.svm import SupportRecord, SVRRecord

LISTED = ("kernel", "gamma", "epsilon", "C")
"""The settings that may be lists. The last one that is varies from left to right."""
MOST_PANELS, MOST_POINTS = 12, 20_000
_KINDS = (Run, SupportRecord, MulticlassRecord, Line)


def take_lists(values: dict[str, Any]) -> dict[str, list[Any]]:
    """Remove the settings that may be lists from `values`, and return each as a checked list."""
    lists = {}
    for name in LISTED:
        if (given := values.pop(name, None)) is not None:
            items = [part.strip() for part in given.split(",")] if isinstance(given, str) else given
            items = list(items) if isinstance(items, Iterable) else [items]
            lists[name] = [parse_setting(name, item) for item in items or [given]]
    return lists


def gather(
    subject: Any, data: Any, settings: Settings, lists: Mapping[str, Sequence[Any]]
) -> tuple[Dataset, list[Any]]:
    """Return the data, and a record or line for each panel. A data set alone has none."""
    if isinstance(subject, str):
        if subject not in LEARNERS:
            raise LinclassError(f"There is no model '{subject}'.", suggest(subject, LEARNERS))
        choices = _choices(lists)
        _check_panels(len(choices))
        points = _load(data, settings, subject == "svr")
        unused: dict[str, Any] = {name: None for name in settings.given("data") if name != "seed"}
        loaded = replace(replace(settings, **unused), data=points)
        return points, [fit_data(subject, replace(loaded, **each))[1] for each in choices]
    refuse_others([*settings.given("model"), *lists], (), "what is already fitted")
    if isinstance(subject, Dataset):
        if data is not None:
            raise LinclassError("The data is given twice.", "Give it once.", "data")
        return _load(subject, settings, subject.regression), []
    records = list(subject) if isinstance(subject, list | tuple) else [subject]
    if not records or not all(isinstance(each, _KINDS) for each in records):
        raise LinclassError(
            f"A {type(subject).__name__} cannot be drawn.",
            "Give a model's name, a record from `fit`, a Line, a list of those, or a Dataset.",
        )
    _check_panels(len(records))
    return _data_of(records, data, settings), records


def _choices(lists: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """Return each panel's settings. Among several kernels, γ goes to those that have one."""
    choices = [dict(zip(lists, each, strict=True)) for each in product(*lists.values())]
    if any("gamma" in PARAMETERS[name] for name in lists.get("kernel", ())):
        for each in choices:
            if "gamma" not in PARAMETERS[each["kernel"]]:
                each.pop("gamma", None)
    return [each for at, each in enumerate(choices) if each not in choices[:at]]


def _check_panels(count: int) -> None:
    if count > MOST_PANELS:
        raise LinclassError(
            f"A figure can hold {MOST_PANELS} panels, and this one has {count}.",
            "Give fewer values.",
        )


def _load(data: Any, settings: Settings, regression: bool) -> Dataset:
    """Return the data that `data` names or is, and say what was left out of it."""
    X, y = data if isinstance(data, tuple) and len(data) == 2 else (data, None)
    if y is None and (X is None or is_source(X)):
        points = load_data(replace(settings, data=X), regression=regression, many=not regression)
        if not isinstance(X, Dataset):  # That was announced when it was made.
            points.left_out.announce(points.source)
        return _limited(points)
    chosen = with_data(settings, X, y, regression, many=not regression)
    return _limited(load_data(chosen, regression=regression, many=not regression))


def _limited(data: Dataset) -> Dataset:
    if data.n > MOST_POINTS:
        raise LinclassError(
            f"A figure can show {MOST_POINTS:,} points, and {data.source} has {data.n:,}.",
            "Give it a sample of the rows.",
            "data",
        )
    if len(data.classes or ()) > len(CLASS_COLORS):
        raise LinclassError(
            f"A figure can show {len(CLASS_COLORS)} classes, and {data.source} has more.",
            "Choose some with --classes. One may be 'rest'.",
            "classes",
        )
    return data


def _data_of(records: Sequence[Any], data: Any, settings: Settings) -> Dataset:
    """Return the data of some records, with the names and units that `data` gives it."""
    fitted = [each for each in records if not isinstance(each, Line)]
    regression = any(isinstance(each, SVRRecord) for each in fitted)
    if data is not None:
        points = _load(data, settings, regression or getattr(data, "regression", False))
    elif fitted:
        refuse_others(settings.given("data"), (), "a record without data=")
        points = _limited(_own_data(fitted[0]))
    else:
        raise LinclassError("A line has no points of its own.", "Give data= too.", "data")
    if fitted and not _same(points, fitted[0]) and settings.standardize is None:
        points = points.standardized()
    if not all(_same(points, each) for each in fitted):
        raise LinclassError(
            "A record was fitted on other points or labels than those to be drawn.",
            "Give the records of one data set, and data= as it was given to `fit`.",
            "data",
        )
    for line in records:
        if isinstance(line, Line) and isinstance(points, MulticlassData):
            raise LinclassError(
                "A line divides two classes.", "Choose two with classes=.", "classes"
            )
        if isinstance(line, Line) and len(line.w) != points.d:
            raise LinclassError(f"A line needs {points.d} weights here, not {len(line.w)}.")
    return points


def _own_data(record: Any) -> Dataset:
    if isinstance(record, MulticlassRecord):
        return MulticlassData(record.X, record.y.astype(float), classes=record.classes)
    data = Dataset(record.X, record.y)
    return replace(data, classes=None) if isinstance(record, SVRRecord) else data


def _same(data: Dataset, record: Any) -> bool:
    return np.array_equal(data.X, record.X) and np.array_equal(data.y, record.y)
