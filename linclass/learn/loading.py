"""From settings to a data set, whether it is generated, read from a file or made in Python."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from linclass.core.datasets import DATASETS
from linclass.core.settings import GENERATORS, Settings, flag
from linclass.errors import LinclassError, concerning, suggest
from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.generators import Distribution, distribution, generate, parameters

_FILE_SETTINGS = ("features", "label", "labels", "classes")


def refuse_others(given: Iterable[str], allowed: Iterable[str], subject: str) -> None:
    """Refuse a setting that would have no effect."""
    for name in sorted(set(given) - set(allowed)):
        raise LinclassError(f"{flag(name)} does not apply to {subject}.", "Leave it out.", name)


def source_settings(data: Any) -> tuple[str, ...]:
    """Return the data settings that apply to a generator's name, a path or a `Dataset`."""
    always = ("data", "seed", "standardize")
    if isinstance(data, Dataset):
        return always
    if data in GENERATORS:
        return (*always, "n", *parameters(data))
    return (*always, *_FILE_SETTINGS)


def distribution_of(settings: Settings) -> Distribution | None:
    """Return the distribution behind the settings' data, or None if it is not generated."""
    if settings.data not in GENERATORS:
        return None
    return distribution(settings.data, settings.d, settings.gap, settings.mean)


@concerning("data")
def load_data(settings: Settings, *, regression: bool = False, many: bool = False) -> Dataset:
    """Return the data that the settings name: by default 'separable', or 'wave' for regression.

    With `many`, it is a `MulticlassData` if it has three or more classes.
    """
    settings = settings.over({"data": "wave" if regression else "separable"})
    data = _load(settings, regression, many)
    if isinstance(data, MulticlassData) and not many:
        raise LinclassError(
            f"There are {len(data.classes)} classes in {data.source}.",
            "Take two with its method binary().",
            "data",
        )
    if data.regression and not regression:
        raise LinclassError(
            f"'{data.source}' has real targets, not two classes.",
            "Use it with svr, or choose other --data.",
            "data",
        )
    if regression and not data.regression:
        raise LinclassError(
            f"'{data.source}' has two classes, and regression needs real targets.",
            "Use --data wave, or a file.",
            "data",
        )
    return data.standardized() if settings.standardize else data


def _load(settings: Settings, regression: bool, many: bool) -> Dataset:
    source, given = settings.data, settings.given("data")
    if isinstance(source, Dataset):
        refuse_others(given, source_settings(source), "a Dataset")
        return source
    if source in GENERATORS:
        refuse_others(given, source_settings(source), f"'{source}' data")
        return generate(source, settings.n, settings.d, settings.seed, settings.gap, settings.mean)
    named = source in DATASETS
    if not named and source.isalpha() and len(source) < 20 and not Path(source).exists():
        remedy = suggest(source, [*DATASETS, *GENERATORS])
        raise LinclassError(f"There is no file or generator '{source}'.", remedy, "data")
    refuse_others(given, source_settings(source), f"'{source}' data" if named else "a data file")
    from linclass.learn.files import read_dataset

    options = {name: getattr(settings, name) for name in _FILE_SETTINGS}
    return read_dataset(source, regression=regression, many=many, quiet=True, **options)


def announce_left_out(uses: Iterable[tuple[Any, Settings]]) -> None:
    """Say once what these lectures, each a name or a class with its settings, leave out of files.

    Lectures load their data in workers, or not at all if they are cached, so this reads it again.
    """
    found = {}
    for lecture, settings in uses:
        defaults = getattr(lecture, "defaults", {})
        wanted = {name: defaults.get(name) for name in ("data", *_FILE_SETTINGS)}
        regression = lecture == "svr" or "epsilon" in defaults
        if data := _read_ahead(settings.over(wanted), regression, takes_many(lecture)):
            found[data.source, data.left_out] = data
    for data in found.values():
        data.left_out.announce(data.source)


def takes_many(lecture: Any) -> bool:
    """Say whether a lecture, given by name or as a class, takes three or more classes."""
    return lecture in ("multiclass", "digits") or getattr(lecture, "many_classes", False)


def _read_ahead(settings: Settings, regression: bool, many: bool) -> Dataset | None:
    """Return the data if it is in a file. Its faults are left for the lecture to report."""
    if isinstance(settings.data, str) and settings.data not in GENERATORS:
        with suppress(LinclassError, OSError):
            if not Path(settings.data).is_fifo():
                return _load(settings, regression, many)
    return None


def is_source(X: Any) -> bool:
    """Say whether `X` is a name, a path or a `Dataset`, as opposed to an array or a data frame."""
    return isinstance(X, str | Dataset) or hasattr(X, "__fspath__")


def with_data(settings: Settings, X: Any, y: Any, regression: bool, many: bool = False) -> Settings:
    """Put data from Python into the settings, and say what is left out of it.

    An array or a data frame uses up the settings that choose columns and classes.
    """
    if X is None or is_source(X):
        if y is not None:
            raise LinclassError(
                "y goes with an array or a data frame.", "For a file, use label= or labels=."
            )
        settings = replace(settings, data=X)
        if ahead := _read_ahead(settings, regression, many):
            ahead.left_out.announce(ahead.source)
        return settings
    if settings.labels is not None:
        raise LinclassError("labels= goes with a data file.", "For an array, give y.", "labels")
    from linclass.learn.files import dataset_from_arrays

    columns = {name: getattr(settings, name) for name in ("features", "label", "classes")}
    data = dataset_from_arrays(X, y, regression=regression, many=many, **columns)
    return replace(settings, data=data, features=None, label=None, classes=None)
