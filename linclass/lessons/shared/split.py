"""What a kernel lecture learns from, what it validates on, and its kernel."""

from dataclasses import dataclass, replace
from typing import Self

from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn.data import Dataset, Floats
from linclass.learn.expansion import gamma_for, half_width, span, usual_kernel
from linclass.learn.kernels import PARAMETERS, Kernel
from linclass.learn.loading import distribution_of, refuse_others
from linclass.learn.splits import sample_rows, train_and_validation

KERNEL_SETTINGS = dict.fromkeys(("kernel", *PARAMETERS["poly"]))
"""The settings that choose a kernel, to add to a lecture's `defaults`."""
FRESH = 2000
"""So many validation points are drawn from a generator."""
MOST_TRAINED = 5000
MOST_SWEPT = 800
NARROWEST = 1 / 150
"""The least half-width of a bump that can be drawn, as a share of the data's span."""


@dataclass(frozen=True)
class Split:
    """Points to `train` on, others for `validation`, and the `kernel` that suits them.

    `validation` is rows that were `held_out`, or else fresh points of a generator. It is None for
    regression, and where rows are too few. `train` is drawn from so many `available` rows: if it
    is `sampled`, the lecture must say so. `swept` is the part of it to solve again and again.
    """

    train: Dataset
    validation: Dataset | None
    held_out: bool
    kernel: Kernel
    available: int
    swept: Dataset

    @classmethod
    def of(cls, data: Dataset, settings: Settings, most: int = MOST_TRAINED) -> Self:
        """Split the data that these settings loaded, and train on at `most` so many rows."""
        seed, rest, validation = settings.seed or 0, data, None
        if not data.regression:
            rest, validation = train_and_validation(data, distribution_of(settings), seed, FRESH)
        train = sample_rows(rest, most, seed)
        kernel = chosen_kernel(settings, train.X)
        if not data.regression:
            _check_width(kernel, train.X)
        swept = sample_rows(train, MOST_SWEPT, seed)
        return cls(train, validation, rest.n < data.n, kernel, rest.n, swept)

    @property
    def held(self) -> Dataset | None:
        """The rows that were held out, if any."""
        return self.validation if self.held_out else None

    @property
    def sampled(self) -> bool:
        return self.train.n < self.available


def chosen_kernel(settings: Settings, X: Floats) -> Kernel:
    """Return the settings' kernel, by default a Gaussian that suits the spread of the points."""
    name = settings.kernel or "rbf"
    given = {key: v for key, v in settings.given("model").items() if key in PARAMETERS["poly"]}
    refuse_others(given, PARAMETERS[name], f"--kernel {name}")
    return replace(Kernel(name) if name == "poly" else usual_kernel(name, X), **given)


def _check_width(kernel: Kernel, X: Floats) -> None:
    if half_width(kernel) < (least := NARROWEST * span(X)):
        raise LinclassError(
            f"With --gamma {kernel.gamma:g}, each bump is too narrow to draw.",
            f"Use a --gamma below {0.95 * gamma_for(kernel.name, least):.2g}.",
            setting="gamma",
        )
