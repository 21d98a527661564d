"""From settings to a data set, whether it is generated, read from a file or made in Python."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from linclass.core.settings import GENERATORS, Settings, flag
from linclass.errors import LinclassError, concerning, suggest
from linclass.learn.data import Dataset
from linclass.learn.generators import Distribution, distribution, generate, parameters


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
    return (*always, "features", "label", "classes")


def distribution_of(settings: Settings) -> Distribution | None:
    """Return the distribution behind the settings' data, or None if it is not generated."""
    if settings.data not in GENERATORS:
        return None
    return distribution(settings.data, settings.d, settings.gap, settings.mean)


@concerning("data")
def load_data(settings: Settings, *, regression: bool = False) -> Dataset:
    """Return the data that the settings name: by default 'separable', or 'wave' for regression."""
    settings = settings.over({"data": "wave" if regression else "separable"})
    data = _load(settings, regression)
    if data.regression and not regression:
        raise LinclassError(
            f"'{data.source}' has real targets, not two classes. Use it with svr, "
            "or choose other --data."
        )
    if regression and not data.regression:
        raise LinclassError(
            f"'{data.source}' has two classes, and regression needs real targets. "
            "Use --data wave, or a file."
        )
    return data.standardized() if settings.standardize else data


def _load(settings: Settings, regression: bool) -> Dataset:
    source, given = settings.data, settings.given("data")
    if isinstance(source, Dataset):
        refuse_others(given, source_settings(source), "a Dataset")
        return source
    if source in GENERATORS:
        refuse_others(given, source_settings(source), f"'{source}' data")
        return generate(source, settings.n, settings.d, settings.seed, settings.gap, settings.mean)
    if source.isalpha() and len(source) < 20 and not Path(source).exists():
        raise LinclassError(
            f"There is no file or generator '{source}'. {suggest(source, GENERATORS)}"
        )
    refuse_others(given, source_settings(source), "a data file")
    from linclass.learn.files import read_dataset

    return read_dataset(
        source,
        features=settings.features,
        label=settings.label,
        classes=settings.classes,
        regression=regression,
    )


def with_data(settings: Settings, X: Any, y: Any, regression: bool) -> Settings:
    """Put data from Python into the settings, using up those that choose columns and classes."""
    if X is None or isinstance(X, str | Dataset) or hasattr(X, "__fspath__"):
        if y is not None:
            raise LinclassError("y goes with an array or a data frame. For a file, use label=.")
        return replace(settings, data=X)
    from linclass.learn.files import dataset_from_arrays

    columns = {name: getattr(settings, name) for name in ("features", "label", "classes")}
    data = dataset_from_arrays(X, y, regression=regression, **columns)
    return replace(settings, data=data, features=None, label=None, classes=None)
