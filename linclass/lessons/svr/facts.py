"""Support vector regression on one feature, with ε and C in the units of the data."""

from dataclasses import replace

import numpy as np

from linclass.core.settings import Settings
from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.geometry import line_of
from linclass.learn.perceptron import Line
from linclass.learn.rounding import power_of_ten, rounded
from linclass.learn.solver.problem import Problem
from linclass.learn.svm import SVRRecord, fit_svr
from linclass.learn.sweeps import MOST_LIVE, Refit, Sweep, sweep_C, sweep_epsilon, sweep_gamma
from linclass.learn.ties import first_max
from linclass.lessons.shared.objective_path import Valley
from linclass.lessons.shared.split import chosen_kernel


def spread(values: Floats) -> float:
    """Return the standard deviation, or 1 if all the values are the same."""
    return float(values.std()) if np.ptp(values) else 1.0


def fit_tubes(data: Dataset, settings: Settings) -> tuple[SVRRecord, SVRRecord]:
    """Return the straight tube and the kernel's. An ε or C that was not given suits the data."""
    kernel, size = chosen_kernel(settings, data.X), spread(data.y)
    epsilon = rounded(0.5 * size, 1) if settings.epsilon is None else settings.epsilon
    # At about this price, the slope and the slack both have a visible share of the objective.
    C = settings.C or rounded(7.5 * size / (data.n * spread(data.X) ** 2), 1)
    straight = fit_svr(data.X, data.y, C=C, epsilon=epsilon)
    if kernel.name == "linear":
        return straight, straight
    C = settings.C or power_of_ten(3 * size)
    return straight, fit_svr(data.X, data.y, C=C, epsilon=epsilon, kernel=kernel)


def overshoots(y: Floats, fitted: Floats, epsilon: float) -> Floats:
    """Return how far each target is above the tube, or below it if negative. Inside it is 0."""
    beyond = np.abs(y - fitted) - epsilon
    return np.sign(y - fitted) * np.where(beyond > 1e-7 * spread(y), beyond, 0)


def outside(svr: SVRRecord) -> Floats:
    """Return the `overshoots` of a solution."""
    return overshoots(svr.y, svr.decision, svr.epsilon)


def total_slack(svr: SVRRecord) -> float:
    return float(np.abs(outside(svr)).sum())


def slope(svr: SVRRecord) -> float:
    return float(line_of(svr).w[0])


def tube_valley(svr: SVRRecord) -> Valley:
    """Turn a straight tube about the middle of the data, from flat to too steep."""
    best = line_of(svr)
    steep = best.w + np.copysign(0.75 * spread(svr.y) / spread(svr.X), best.w)
    flat, far = (
        Line(w, best.b + float((best.w - w)[0] * svr.X.mean())) for w in (0 * steep, steep)
    )

    def slack(line: Line) -> Floats:
        return np.abs(overshoots(svr.y, line.decide(svr.X), svr.epsilon))

    return Valley(flat, best, far, svr.C, slack)


def clearance(svr: SVRRecord) -> float:
    """Return an ε, no less than a solution's own, at which its line clears every point."""
    if not outside(svr).any():
        return svr.epsilon
    return rounded(1.2 * float(np.abs(svr.residuals).max()), 2)


def least_squares(x: Floats, y: Floats) -> Line:
    """Return the line with the least sum of squared errors."""
    w = float(np.mean((x - x.mean()) * (y - y.mean()))) / spread(x) ** 2
    return Line(np.array([w]), float(y.mean() - w * x.mean()))


def epsilon_track(svr: SVRRecord) -> Sweep[SVRRecord]:
    """From no tube at all to one that holds every point while lying flat."""
    widest = rounded(0.56 * (float(np.ptp(svr.y)) or 1.0), 2)
    return Sweep(sweep_epsilon(svr), (0, widest))


def price_track(svr: SVRRecord, epsilon: float) -> Sweep[SVRRecord]:
    """From a C that leaves the tube nearly flat, to one at which slack is all that matters."""
    usual = spread(svr.y) / spread(svr.X) ** 2
    low, high = power_of_ten(0.1 * usual / len(svr.y)), power_of_ten(3 * usual)
    start = fit_svr(svr.X, svr.y, C=low, epsilon=epsilon)
    return Sweep(sweep_C(start), (low, high), log=True)


def three_widths(svr: SVRRecord) -> tuple[float, float, float]:
    """Return a narrow ε, one that holds every point if the tube tilts, and one that need not."""
    x, reach = svr.X[:, 0], float(np.ptp(svr.y)) / 2 or 1.0
    needed = min(reach, float(np.ptp(svr.y - least_squares(x, svr.y).decide(svr.X))) / 2)
    roomy = rounded(max(1.06 * needed, 0.85 * needed + 0.15 * reach), 2)
    return rounded(roomy / 5, 1), roomy, rounded(1.2 * reach, 2)


def bending_track(svr: SVRRecord) -> Sweep[SVRRecord] | None:
    """Narrow a radial kernel's bumps down to its own. None if that would be slow."""
    if not svr.kernel.radial or len(svr.y) > MOST_LIVE:
        return None
    gamma = svr.kernel.gamma
    return Sweep(sweep_gamma(svr), (gamma / 100, gamma), log=True)


def outlier_track(svr: SVRRecord) -> tuple[int, Sweep[SVRRecord]]:
    """Choose a point far to one side, outside the tube if any is, and drag its target away."""
    x, away = svr.X[:, 0], np.where(svr.residuals < 0, -1, 1)
    inward = away * (svr.y.mean() - svr.y) / spread(svr.y)
    row = first_max(np.abs(x - x.mean()) / spread(x) + inward + 1e3 * (outside(svr) != 0))

    def move(base: Problem, target: float) -> Problem:
        return replace(base, y=np.where(np.arange(len(x)) == row, target, base.y))

    end = (svr.y.max() if away[row] > 0 else svr.y.min()) + away[row] * 1.5 * spread(svr.y)
    return row, Sweep(Refit(svr, move, float(svr.y[row])), (float(svr.y[row]), float(end)))


def unmoved(track: Sweep[SVRRecord]) -> bool:
    """Say whether a track ends on the fit that it began with."""
    change = track.records[-1].decision - (first := track.records[0]).decision
    return bool(np.abs(change).max() < 1e-6 * spread(first.y))


def terms(svr: SVRRecord, xs: Floats) -> tuple[Ints, Floats]:
    """Return the support vectors from left to right, and each one's term of f as a row."""
    rows = svr.support[np.argsort(svr.X[svr.support, 0], kind="stable")]
    return rows, svr.alpha[rows, None] * svr.kernel(svr.X[rows], xs[:, None])


def is_flat(svr: SVRRecord) -> bool:
    return not np.ptp(svr.decision) > 1e-9 * spread(svr.y)


def from_support_alone(svr: SVRRecord) -> SVRRecord | None:
    """Fit the support vectors alone. None if they are all or none of the points, or if b moves."""
    rows = svr.support
    if not 0 < len(rows) < len(svr.y):
        return None
    again = fit_svr(svr.X[rows], svr.y[rows], C=svr.C, epsilon=svr.epsilon, kernel=svr.kernel)
    return (
        again if np.abs(again.decide(svr.X) - svr.decision).max() < 1e-5 * spread(svr.y) else None
    )
