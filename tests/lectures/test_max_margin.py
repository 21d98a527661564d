import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, check_teaching, perform
from scipy.spatial import Delaunay

from linclass.draw import Weights
from linclass.errors import LinclassError
from linclass.learn import Line, generate
from linclass.learn.geometry import (
    canonical,
    clearances,
    line_of,
    rival_lines,
    widest_street,
)
from linclass.lessons.max_margin.facts import short_of
from linclass.lessons.max_margin.views import allowed_weights, doubling_scale

TERMS = (
    *("hyperplane", "functional margin", "geometric margin"),
    *("hard margin", "convex", "quadratic program"),
)


def check_claims(show):
    facts = show.lecture.facts
    svm, rooms = facts.svm, [clearances(facts.data, line).min() for line in facts.rivals]
    assert len(rooms) >= 2 and rooms[0] == min(rooms) > 0
    assert max(rooms) < svm.margin
    assert facts.data.y[facts.grazed] * facts.rivals[0].decide(facts.newcomer) < 0
    assert f"{len(svm.support)} points" in show.said["support.name"]
    assert ("support.harmless" in show.said) == bool(np.any(svm.y * svm.decision > 1 + 1e-6))
    if move := facts.harmless:
        assert move.solve(move.place).w == pytest.approx(svm.w, abs=1e-6 * svm.norm)
    assert facts.push.solve(facts.push.place).width < svm.width
    if alone := facts.from_support_alone:
        assert alone.w == pytest.approx(svm.w, abs=1e-6 * svm.norm)
    check_teaching(show, *TERMS)


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_the_words_are_true_of_the_solution(seed):
    check_claims(perform("max-margin", seed=seed))


@pytest.mark.parametrize("name", SEPARABLE)
def test_awkward_data(name):
    check_claims(perform("max-margin", data=SEPARABLE[name]))


@pytest.mark.parametrize("seed", range(5))
def test_the_region_drawn_is_that_of_the_allowed_weights(seed):
    data, random = generate("separable", 40, 2, seed), np.random.default_rng(seed)
    svm = widest_street(data)
    square = 3 * svm.norm * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    trials = svm.w + random.uniform(-1, 1, (500, 2)) * svm.norm * (1, 0.3)
    scores = data.X @ trials.T
    legal = scores[data.y > 0].min(axis=0) - scores[data.y < 0].max(axis=0) >= 2
    assert legal.any() and np.linalg.norm(trials[legal], axis=1).min() >= svm.norm
    assert ((Delaunay(allowed_weights(data, square)).find_simplex(trials) >= 0) == legal).all()
    rival = canonical(data, rival_lines(data, line_of(svm), seed)[0][-1])
    assert (data.y * short_of(line_of(svm), rival).decide(data.X)).min() > 1 - 1e-7


def test_overlapping_classes_are_sent_to_the_lecture_that_fits():
    with pytest.raises(LinclassError, match="soft-margin"):
        perform("max-margin", data=OVERLAPPING["xor"])


@pytest.mark.parametrize("size", [0.002, 0.3, 3, 80])
def test_the_printed_weights_and_bias_double_exactly(size):
    for w1, w2, b in np.random.default_rng(0).normal(size=(5, 3)):
        line = Line(size * np.array([w1, w2]), b)
        weights = Weights(3 * line.w, 3 * b)
        scale = doubling_scale(line, weights)
        once, twice = (weights.printed(k * line.w, k * b) for k in (scale, 2 * scale))
        assert twice == pytest.approx(2 * once, rel=1e-12)
