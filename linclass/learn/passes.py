"""What the perceptron and the kernel perceptron share: passes over the data, and their limits."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn.data import Floats, Frozen, Ints
from linclass.learn.kernels import Kernel
from linclass.learn.separability import is_separable
from linclass.learn.solver.solve import BeyondPrecision

DEFAULT_EPOCHS = 1_000
MOST_UPDATES = 1_000_000


@dataclass(frozen=True, eq=False)
class Run(Frozen):
    """A sequence of updates.

    `indices` has the row behind each update, and `visits` how many points had been looked at
    before it. `epochs` counts the passes, including a clean last one if the run `converged`.
    """

    X: Floats
    y: Floats
    bias: bool
    shuffle: bool
    seed: int
    converged: bool
    epochs: int
    indices: Ints
    visits: Ints

    if TYPE_CHECKING:

        @property
        def kernel(self) -> Kernel: ...

    @property
    def update_epochs(self) -> Ints:
        """The pass of each update, counted from 1."""
        return self.visits // len(self.y) + 1

    def counts_at(self, t: int) -> Ints:
        """Return how many of the first t updates each row caused. −1 stands for all."""
        steps = range(len(self.indices) + 1)[t]
        return np.bincount(self.indices[:steps], minlength=len(self.y))

    @property
    def counts(self) -> Ints:
        """How many updates each row caused."""
        return self.counts_at(-1)

    @cached_property
    def separable(self) -> bool | None:
        """Whether more passes would end in convergence. None if the test could not decide."""
        try:
            return self.converged or is_separable(
                self.X, self.y, bias=self.bias, kernel=self.kernel
            )
        except BeyondPrecision:
            return None


def most_updates(n: int, d: int) -> int:
    """Return the longest record allowed. Each update has d weights and a count of n mistakes."""
    return min(MOST_UPDATES, 20_000_000 // (d + 1), 10_000_000_000 // n)


def make_passes(
    one_pass: Callable[[Ints | None], Iterator[int]],
    shape: tuple[int, ...],
    max_epochs: int | None,
    shuffle: bool,
    seed: int,
) -> dict[str, Any]:
    """Run passes until one is clean or the cap is reached, and return the fields of a `Run`.

    `one_pass` takes an order, or None for the rows' own, and yields the place of each update in it.
    """
    n, limit = shape[0], most_updates(*shape)
    cap = DEFAULT_EPOCHS if max_epochs is None else parse_setting("max_epochs", max_epochs)
    seed = parse_setting("seed", seed)
    random = np.random.default_rng([seed, 0, 2]) if shuffle else None
    indices, visits = array("q"), array("q")
    for epoch in range(cap):
        order = random.permutation(n) if random else None
        places = list(one_pass(order))
        indices.extend(places if order is None else order[places].tolist())
        visits.extend([epoch * n + place for place in places])
        if not places or (max_epochs is None and len(indices) > limit // 10):
            break
        if len(indices) > limit:
            raise LinclassError(
                f"The run passed the limit of {limit:,} recorded updates in pass {epoch + 1:,}.",
                "Lower --max-epochs, or try --standardize, which often needs far fewer.",
                "max_epochs",
            )
    return {
        "shuffle": shuffle,
        "seed": seed,
        "converged": not places,
        "epochs": epoch + 1,
        "indices": np.array(indices),
        "visits": np.array(visits),
    }
