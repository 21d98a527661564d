"""What the user asked of a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from linclass.errors import LinclassError


@dataclass(frozen=True)
class Request:
    """Columns, classes and a file of labels. None leaves the choice to the defaults.

    With `many`, there may be more than two classes. `pair` stands in for `classes` if that is None.
    """

    features: tuple[str, ...] | None = None
    label: str | None = None
    classes: tuple[str, ...] | None = None
    regression: bool = False
    labels: Any = None
    many: bool = False
    pair: tuple[str, str] | None = None

    @classmethod
    def of(
        cls,
        features: Any,
        label: Any,
        classes: Any,
        regression: bool,
        labels: Any = None,
        many: bool = False,
    ) -> Self:
        if regression and classes is not None:
            raise LinclassError("Regression has no classes.", "Leave out --classes.", "classes")
        name = None if label is None else str(label)
        return cls(_names(features), name, _names(classes), regression, labels, many)

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that the data file must have."""
        label = [self.label] if self.label and self.labels is None else []
        return (*(self.features or ()), *label)


def _names(value: Any) -> tuple[str, ...] | None:
    if value is None:
        return None
    if isinstance(value, str) or not isinstance(value, Iterable):
        value = str(value).split(",")
    return tuple(str(name).strip() for name in value)
