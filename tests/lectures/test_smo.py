import math

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, check_teaching, perform

from linclass.draw import Plot
from linclass.draw.field import Field
from linclass.draw.shape import is_seen
from linclass.errors import LinclassError
from linclass.learn import Dataset, Kernel, fit_smo, generate, smo
from linclass.learn.rounding import rounded
from linclass.lessons.smo.facts import Facts
from linclass.lessons.smo.views import CurveNotice

TERMS = (
    "sequential minimal optimization",
    "working set",
    "KKT violator",
    "clipping",
    "duality gap",
)
CASES = {
    "default": {},
    "hard margin": {"data": SEPARABLE["two points"], "C": math.inf},
    "copies": {"data": OVERLAPPING["one point in both"], "notation": "cs229"},
    "w = 0": {"data": OVERLAPPING["xor"], "C": 0.001},
    "markup": {"data": OVERLAPPING["95 to 5, mixed"], "C": 1000, "notation": "esl"},
    "kernel": {"data": "moons", "n": 60, "kernel": "rbf", "notation": "bishop"},
}


@pytest.mark.parametrize("name", CASES)
def test_the_words_follow_the_run(name, monkeypatch):
    monkeypatch.setattr("linclass.lessons.smo.facts.MOST_KERNEL_ROWS", 40)
    show = perform("smo", **CASES[name])
    run, said = show.lecture.records["smo"], show.said
    assert f"points {run.pairs[0, 0] + 1} and {run.pairs[0, 1] + 1}" in said["step.box"]
    assert ("problem.rows" in said) == (name == "kernel")
    assert ("step.straight" in said) == (name == "copies")
    assert f"After {run.steps:,} step" in said["climb.closed"] and "answer.same" in said
    check_teaching(show, *TERMS)


def test_a_run_that_is_cut_short_claims_no_optimum(monkeypatch):
    monkeypatch.setattr(smo, "MOST_STEPS", 2)
    said = perform("smo", chapter=("climb", "answer")).said
    assert {"climb.stopped", "answer.near"} <= said.keys()


@pytest.mark.parametrize("seed", range(24))
def test_the_line_the_parabola_and_the_violators_are_the_true_ones(seed):
    data, C = generate("moons", 14, seed=seed), (0.1, 1, 30)[seed % 3]
    kernel = Kernel("rbf") if seed % 2 else Kernel()
    facts, y = Facts(fit_smo(data.X, data.y, C=C, kernel=kernel)), data.y
    K, run = kernel(data.X, data.X), facts.run
    for step in (facts.first, facts.second):
        alpha = run.alpha_at(step.index)
        for delta in (0.3 * step.room, step.room, step.length):
            alpha[step.pair] = step.multipliers(delta)
            assert alpha @ y == pytest.approx(0, abs=1e-9)
            assert step.dual(delta) == pytest.approx(alpha.sum() - alpha * y @ K @ (alpha * y) / 2)
        assert alpha == pytest.approx(run.alpha_at(step.index + 1))
        assert step.clipped == (step.parabola.peak > step.room * (1 + 1e-9))
        assert step.same_class == (np.ptp(y[step.pair]) == 0)
        assert rounded(np.divide(*step.ratio)) == rounded(step.parabola.peak)
    if facts.first.touches:
        assert (y * run.at(1).decision)[facts.first.pair] == pytest.approx(1)
    state = run.at(facts.second.index)
    margins = y * state.decision
    broken = ((state.alpha < C) & (margins < 1 - 1e-6)) | ((state.alpha > 0) & (margins > 1 + 1e-6))
    assert broken.any() and np.array_equal(facts.violators(facts.second.index), broken)
    assert broken[facts.violator] and facts.violator in facts.second.pair
    assert np.diff(run.duals).min() > -1e-12


@pytest.mark.parametrize("seed", range(24))
def test_the_partners_on_the_chart_are_possible_and_the_first_promises_most(seed):
    data, C = generate("moons", 14, seed=seed), (0.1, 1, 30)[seed % 3]
    kernel = Kernel("rbf") if seed % 2 else Kernel()
    facts, y = Facts(fit_smo(data.X, data.y, C=C, kernel=kernel)), data.y
    K, (i, j) = kernel(data.X, data.X), facts.second.pair
    start, heights = facts.run.alpha_at(facts.second.index), {}

    def gain(partner, delta):
        beta = start * y + delta * (np.eye(14)[i] - np.eye(14)[partner])
        return beta @ y - beta @ K @ beta / 2 - facts.run.duals[facts.second.index]

    for row in range(14):
        bend, slope, _ = np.polyfit((-1, 0, 1), [gain(row, delta) for delta in (-1, 0, 1)], 2)
        if 0 <= start[row] - 1e-9 * y[row] <= C and slope > 1e-6:
            heights[row] = -(slope**2) / (4 * bend)
    assert list(np.flatnonzero(facts.partner_slopes)) == list(heights)
    assert len(facts.partners) == min(3, len(heights)) and not facts.partners_tie
    assert next(iter(facts.partners)) == j == max(heights, key=heights.get)
    for row, parabola in facts.partners.items():
        assert parabola.height == pytest.approx(heights[row])
        assert parabola.height == pytest.approx(gain(row, parabola.peak))


def test_partners_that_tie_are_not_said_to_have_one_best():
    X = np.array([[0.0, 0], [2, 1], [2, -1], [-1, 0], [3, 0], [-1, 2], [-1, -2]])
    mirrored = Dataset(X, np.array([-1, 1, 1, -1, 1, -1, -1]))
    options = {"kernel": "rbf", "gamma": 1, "C": 100, "standardize": False}
    said = perform("smo", data=mirrored, chapter=("choice",), **options).said
    assert said["choice.best"].startswith("We take a partner")


def test_a_hard_margin_that_does_not_exist_is_refused():
    with pytest.raises(LinclassError, match="finite -C"):
        perform("smo", data=OVERLAPPING["xor"], C=math.inf)


@pytest.mark.parametrize(
    ("slope", "b", "shown"), [(0, 1, [True, False]), (1, 99, [False, True]), (1, 0, [False, False])]
)
def test_a_curved_boundary_that_cannot_be_seen_gets_a_notice(slope, b, shown):
    field = Field(Plot(generate("moons", 20, seed=0)), lambda X: slope * X[:, 0] ** 3 + b)
    notice = CurveNotice(field, "flat", "away")
    assert [is_seen(card[0]) for card in (notice.flat, notice.away)] == shown
