"""Which fits have an exact form, and why the others have none."""

from collections.abc import Callable
from typing import Any

from linclass.learn.data import Dataset, MulticlassData
from linclass.learn.exact_perceptron import exact_perceptron
from linclass.learn.exact_svm import exact_svm
from linclass.learn.rationals import NoExactForm

EXACT_LEARNERS: dict[str, Callable[..., Any]] = {"perceptron": exact_perceptron, "svm": exact_svm}


def check_exact(data: Dataset) -> None:
    """Refuse data whose numbers nobody typed."""
    if data.scaling is not None:
        raise NoExactForm(
            "Standardizing divides by square roots, so the features are no longer fractions.",
            "Leave out --standardize.",
            "standardize",
        )
    if data.generated:
        raise NoExactForm(
            f"'{data.source}' data is drawn at random, so its features are not short fractions.",
            "Give --data a file with the exercise's table.",
            "data",
        )


def exact_learner(model: str, data: Dataset) -> Callable[..., Any]:
    """Return the function that fits a model to this data in fractions."""
    if model not in EXACT_LEARNERS or isinstance(data, MulticlassData):
        raise NoExactForm(
            "Only the perceptron and the SVM of two classes are worked in fractions.",
            "Leave out --fractions.",
        )
    check_exact(data)
    return EXACT_LEARNERS[model]
