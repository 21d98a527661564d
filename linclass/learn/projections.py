"""Ways to look at points that have more features than a picture has axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.claims import clearly_worse
from linclass.learn.data import Dataset, Floats, MulticlassData, needs_standardizing
from linclass.learn.expansion import usual_kernel
from linclass.learn.geometry import widest_street
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.perceptron import Line
from linclass.learn.screening import (
    Columns,
    centroid_error,
    class_shortlist,
    line_error,
    neighbor_error,
    shortlist,
)
from linclass.learn.separability import is_separable
from linclass.learn.solver.solve import BeyondPrecision, Solver
from linclass.learn.splits import hold_out, sample_rows
from linclass.learn.svm import pose, solve
from linclass.learn.ties import first_max

MOST_SCREENED = 2000
"""Columns are compared on a sample of so many rows."""
MOST_SLOWLY = 400
"""And on so many, where the work grows with the square of their number."""


def best_columns(data: Dataset, count: int, *, straight: bool = False) -> Columns:
    """Return the 1, 2 or 3 columns that show the classes, or the target, best, in the file's order.

    Columns in which a line separates the classes come first: the earliest whose street is at least
    half the widest. Otherwise the least error wins, of a line or, unless `straight`, of a vote
    among neighbors. Constant columns are passed over, so there may be fewer than `count`.
    Of three or more classes, the columns are those in which the nearest class mean errs least.
    """
    varying = np.flatnonzero(np.ptp(data.X, axis=0)).tolist()
    if len(varying) <= count:
        return tuple(varying) or (0,)
    sample = sample_rows(data, MOST_SCREENED).take(varying).standardized()
    if isinstance(sample, MulticlassData):
        best = min(class_shortlist(sample, count), key=lambda c: centroid_error(sample.take(c)))
        return tuple(varying[k] for k in best)
    few, errors, widths = sample_rows(sample, MOST_SLOWLY), {}, {}
    for choice in shortlist(sample, count):
        columns = tuple(varying[k] for k in choice)
        errors[columns] = line_error(sample.take(choice))
        if not straight:
            errors[columns] = min(errors[columns], neighbor_error(few.take(choice)))
        if not data.regression and not looks_mixed(few, choice):
            widths[columns] = _street_width(data.take(columns).standardized())
    if widest := max(widths.values(), default=0):
        return next(columns for columns, width in widths.items() if width > 0.4999 * widest)
    return min(errors, key=errors.__getitem__)


def _street_width(data: Dataset) -> float:
    """Return the width of the hard margin, or 0 unless there certainly is one."""
    try:
        return street.width if (street := widest_street(data)) else 0
    except BeyondPrecision:
        return 0


@dataclass(frozen=True)
class FeatureGain:
    """An SVM's training mistakes on so many `rows`, with the `chosen` columns and with `every` one.

    More columns can fit the training rows better by chance alone. The gain is `clear` if it is one,
    and if on rows that are held out the chosen columns also do clearly worse.
    """

    rows: int
    chosen: int
    every: int
    clear: bool


def feature_gain(
    data: Dataset, columns: Sequence[int], kernel: str = "linear"
) -> FeatureGain | None:
    """Return what the other columns would add. None but for two classes and a column that varies.

    The SVM has C = 1. It sees a sample of large data, standardized if a lecture would do that.
    """
    if len(data.classes or ()) != 2 or not np.delete(np.ptp(data.X, axis=0), columns).any():
        return None
    data = sample_rows(data, MOST_SCREENED if data.d <= 50 else MOST_SLOWLY)
    data = data.standardized() if needs_standardizing(data) else data

    def missed(train: Dataset, points: Dataset) -> list[Mask]:
        """Return the points' mistakes with the chosen columns, and with all."""
        masks = []
        for kept in (list(columns), list(range(data.d))):
            X = train.X[:, kept]
            svm = solve(pose(X, train.y, 1, usual_kernel(kernel, X)), Solver(thorough=False))
            masks.append(misclassified(svm.decide(points.X[:, kept]), points.y))
        return masks

    chosen, every = (int(mask.sum()) for mask in missed(data, data))
    train, held = hold_out(data, 0)
    if held is None or every >= chosen:
        return FeatureGain(data.n, chosen, every, clear=False)
    with_chosen, with_every = missed(train, held)
    return FeatureGain(data.n, chosen, every, clearly_worse(with_chosen, with_every))


def signed_distances(line: Line, X: ArrayLike) -> Floats:
    """Return (w·x + b)/‖w‖ for each point. With w = 0 there is no boundary, and all get 0."""
    return line.decide(X) / (np.linalg.norm(line.w) or np.inf)


def main_directions(X: Floats, count: int) -> Floats:
    """Return centered points along their first principal directions, each with a settled sign."""
    ways = np.linalg.eigh(X.T @ X)[1].T[::-1] if len(X) > X.shape[1] else np.linalg.svd(X, False)[2]
    return np.column_stack([X @ way * np.sign(way[first_max(abs(way))]) for way in ways[:count]])


def remaining_direction(X: Floats, scores: Floats, w: Floats | None = None) -> Floats:
    """Return points along the direction of most variance that is square to `w`.

    With no `w`, it is that of what is left once the scores have explained all that they can.
    """
    X, scores = X - X.mean(axis=0), scores - scores.mean()
    if w is None:
        explained = np.outer(scores, scores @ X) / (scores @ scores or 1)
    else:
        explained = np.outer(X @ w, w) / (w @ w)
    return main_directions(X - explained, 1)[:, 0]


def looks_mixed(data: Dataset, columns: ArrayLike) -> bool:
    """Say whether it is certain that no line separates the classes by these features alone."""
    try:
        return not is_separable(data.X[:, np.asarray(columns)], data.y)
    except BeyondPrecision:
        return False
