"""The link from a lecture's page to an explorer that holds the lecture's points and model."""

from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

import numpy as np

from linclass.core.datasets import DATASETS
from linclass.learn.kernels import PARAMETERS
from linclass.publish.course import CourseEntry
from linclass.publish.manifest import Manifest
from linclass.publish.site.explorers import DECIMALS, MOST_POINTS, PERCEPTRON, REACH, SVM

# Of a lecture's records, the first of the earliest kind here is its model.
_MODELS = ("perceptron", "exact-perceptron", "kernel-perceptron", "svm", "exact-svm", "svr", "smo")
_SOURCES = {each.credit: name for name, each in DATASETS.items()}
_floats = np.vectorize(lambda value: float(Fraction(value)))  # an exact record holds "2/3"


def explorer_link(entry: CourseEntry, manifest: Manifest) -> dict[str, str]:
    """Return its `address` and `text`, or nothing if the points are private or cannot be shown."""
    data = manifest["data"]
    if entry.private or not data or data["record"] != "dataset":
        return {}
    records = [each for each in manifest["records"].values() if isinstance(each, dict)]
    model = next((each for kind in _MODELS for each in records if each.get("record") == kind), {})
    model = model.get("svm", model)
    if model and len(model["X"][0]) > len(data["X"][0]):  # fitted to the points after a lift
        model = {"kernel": {"name": "poly"}}
    fitted = model if "X" in model else data  # without the points held out for testing
    rows, regression = np.column_stack([_floats(fitted["X"]), fitted["y"]]), data["classes"] is None
    if rows.shape[1] != (2 if regression else 3) or np.abs(rows).max() > REACH:
        return {}

    if "kernel" in model or regression:
        explorer, settings = SVM, _svm_settings(model)
    else:
        explorer, settings = PERCEPTRON, {"bias": "yes" if model.get("bias", True) else "no"}
    if data["credit"] in _SOURCES:
        settings["source"] = _SOURCES[data["credit"]]
    kept = np.sort(np.random.default_rng(0).permutation(len(rows))[:MOST_POINTS])
    points = ";".join(",".join(map(_decimal, row)) for row in rows[kept])
    state = {"data": "own-regression" if regression else "own", **settings, "points": points}
    share = f"{len(kept)} of " if len(kept) < len(rows) else ""
    scaled = ", standardized" if data["scaling"] else ""
    return {
        "address": f"explore/{explorer.name}.html#{urlencode(state, safe=',;')}",
        "text": f"{explorer.title} on {share}this lecture's {len(rows):,} points{scaled}",
    }


def _svm_settings(model: dict[str, Any]) -> dict[str, str]:
    kernel = model.get("kernel", {"name": "linear"})
    numbers = {name: kernel[name] for name in PARAMETERS[kernel["name"]] if name in kernel}
    numbers |= {name: model[name] for name in ("C", "epsilon") if name in model}
    if numbers.get("C", 1) in ("Infinity", None):  # any C above every α gives the hard margin
        numbers["C"] = max(1000, round(2 * np.abs(_floats(model["alpha"])).max()))
    return {"kernel": kernel["name"]} | {
        name: f"{np.clip(_floats(value), *SVM.settings[name]['range']):g}"
        for name, value in numbers.items()
    }


def _decimal(value: float) -> str:
    return np.format_float_positional(value, DECIMALS, trim="-")
