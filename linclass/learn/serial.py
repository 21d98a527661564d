"""Records as strict JSON, and back."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.data import Dataset, Floats, Ints, MulticlassData
from linclass.learn.exact_perceptron import ExactPerceptron
from linclass.learn.exact_svm import ExactSVM
from linclass.learn.experiments import RESULTS, ExperimentRecord, ExperimentRow
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.multiclass import MulticlassRecord
from linclass.learn.perceptron import Line, PerceptronRecord
from linclass.learn.rationals import Root
from linclass.learn.separability import Novikoff
from linclass.learn.smo import SMORecord
from linclass.learn.svm import SVMRecord, SVRRecord

FORMAT = 1
RECORDS: dict[str, type] = {
    "perceptron": PerceptronRecord,
    "kernel-perceptron": KernelPerceptronRecord,
    "svm": SVMRecord,
    "svr": SVRRecord,
    "smo": SMORecord,
    "exact-perceptron": ExactPerceptron,
    "exact-svm": ExactSVM,
    "multiclass": MulticlassRecord,
    "experiment": ExperimentRecord,
    "dataset": Dataset,
    "multiclass-dataset": MulticlassData,
    "novikoff": Novikoff,
    "line": Line,
}
# What a record works out from its fields. These are written for readers, and not read back.
_SUPPORT = ("support", "kinds", "margin", "gap")
DERIVED: dict[type, tuple[str, ...]] = {
    PerceptronRecord: (
        *("w", "b", "separable", "novikoff", "pocket", "averaged", "counts", "mistakes"),
        *("ending", "cycle", "updates"),
    ),
    KernelPerceptronRecord: ("b", "separable", "counts", "support", "decision", "updates"),
    SVMRecord: (*_SUPPORT, "width", "mistakes"),
    SVRRecord: _SUPPORT,
    SMORecord: ("steps", "converged", "gaps", "clipped"),
    ExactPerceptron: ("w", "b", "decision", "counts", "epochs", "converged", "ending", "updates"),
    ExactSVM: (
        *("w", "b", "decision", "slack", "support", "on_margin", "alpha_unique", "b_unique"),
        *("norm", "margin", "width", "primal", "dual"),
    ),
    MulticlassRecord: ("predicted", "mistakes", "confusion", "ties", "problems"),
    ExperimentRow: RESULTS,
}
_KEYS = {"center": "centre"}  # where the format spells a field's name in another way
_FIELDS = {key: name for name, key in _KEYS.items()}


def plain(value: Any) -> Any:
    """Return a value in JSON's own types. Infinity becomes "Infinity", and NaN becomes null."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist() if np.isfinite(value).all() else plain(value.tolist())
    if isinstance(value, float) and not math.isfinite(value):
        return None if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if isinstance(value, Fraction | Root):
        return str(value)
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    if isinstance(value, Mapping):
        return {name: plain(each) for name, each in value.items()}
    if is_dataclass(value):
        names = (*DERIVED.get(type(value), ()), *_stored(value))
        return {_KEYS.get(name, name): _part(value, name) for name in names}
    return value


def _stored(record: Any) -> list[str]:
    return [each.name for each in fields(record) if not each.metadata.get("private")]


def _part(record: Any, name: str) -> Any:
    if name == "updates" and isinstance(record, PerceptronRecord):
        columns = (record.indices, record.update_epochs, record.weights[1:], record.biases[1:])
        rows = zip(*map(plain, columns), strict=True)
        return [{"index": index, "epoch": epoch, "w": w, "b": b} for index, epoch, w, b in rows]
    if name == "records" and isinstance(record, MulticlassRecord):
        return list(map(to_json, record.records))
    return plain(getattr(record, name))


def to_json(record: Any) -> dict[str, Any]:
    """Return a record as data for `json.dump`, with its kind and the version of the format."""
    for name, kind in RECORDS.items():
        if type(record) is kind:
            return {"format": FORMAT, "record": name, **plain(record)}
    raise LinclassError(f"A {type(record).__name__} is not a record, so it has no JSON form.")


def from_json(source: str | bytes | Mapping[str, Any]) -> Any:
    """Return the record in JSON text, or in data already parsed from it."""
    try:
        values = source if isinstance(source, Mapping) else json.loads(source)
        if values["format"] != FORMAT:
            raise LinclassError(
                f"This record has format {values['format']}, and this version of linclass reads "
                f"format {FORMAT}. Make the record again, or upgrade linclass."
            )
        return _build(RECORDS[values["record"]], values)
    except (KeyError, TypeError, ValueError, StopIteration) as error:
        raise LinclassError(
            f"This is not a whole linclass record ({error!r}). Make one with 'linclass fit --json'."
        ) from None


def _field_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {name: hints[name] for name in _stored(kind)}


def _build(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(value, Mapping):
        value = {_FIELDS.get(key, key): each for key, each in value.items()}
    if origin is UnionType:
        if value is None and type(None) in parts:
            return None
        fitting = (p for p in parts if not is_dataclass(p) or _field_types(p).keys() <= {*value})
        return _build(next(fitting), value)
    if kind in (Floats, Ints):
        return np.array(value, dtype=np.float64 if kind == Floats else np.int64)
    if origin is tuple:
        return tuple(_build(parts[0], each) for each in value)
    if is_dataclass(kind):
        hints = _field_types(kind)  # A field that an older record lacks keeps its default.
        found = {name: _build(hints[name], value[name]) for name in hints if name in value}
        return kind(**found)  # type: ignore[operator]
    return kind(value)
