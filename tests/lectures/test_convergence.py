import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, blobs, check_teaching, perform
from scipy.spatial import Delaunay
from scipy.stats import ttest_ind_from_stats

from linclass.errors import LinclassError
from linclass.learn import fit_perceptron, generate, novikoff
from linclass.learn.geometry import line_of, widest_street
from linclass.lessons.convergence.facts import Facts, fastest_growth, room, shown_bound

AWKWARD = ("two points", "all on the margin", "one feature", "markup and units", "5,000 points")


def facts_of(seed):
    data = blobs(10 + 5 * seed, 2.1 + seed % 3 / 2, seed=seed, shift=seed % 2 * 3)
    return Facts.of(data, line_of(widest_street(data)))


@pytest.mark.parametrize(
    "settings",
    [{}, {"seed": 2, "gap": 0.001, "n": 300}, *({"data": SEPARABLE[name]} for name in AWKWARD)],
    ids=["default", "narrow", *AWKWARD],
)
def test_the_lecture_teaches_its_terms_with_the_run_s_numbers(settings):
    show = perform("convergence", **settings)
    check_teaching(show, "margin", "mistake bound", "Novikoff")
    facts = show.lecture.facts
    assert f"{facts.most:,}. Our run took {facts.total:,}." in show.said["race.numbers"]
    assert facts.total <= facts.most


@pytest.mark.parametrize("seed", range(8))
def test_the_proof_holds_on_the_run(seed):
    facts, slack = facts_of(seed), 1 + 1e-7
    weights, terms = facts.run.weights, facts.terms
    t = np.arange(len(weights))
    assert (t * terms.gamma <= weights @ terms.u * slack).all()
    assert (np.linalg.norm(weights, axis=1) <= terms.R * np.sqrt(t) * slack).all()
    right = facts.folded @ np.random.default_rng(0).normal(size=(2, 200)) > 0
    assert (right[facts.binding].all(0) == right.all(0)).all()


@pytest.mark.parametrize("seed", range(8))
def test_many_points_leave_the_bound_alone_and_one_in_the_gap_quadruples_it(seed):
    facts = facts_of(seed)
    X, y = np.vstack([facts.data.X, facts.added.X]), np.r_[facts.data.y, facts.added.y]
    assert novikoff(X, y, bias=False).bound == pytest.approx(facts.terms.bound)
    narrowed = novikoff(np.vstack([X, facts.intruder]), np.r_[y, 1], bias=False)
    assert narrowed.bound == pytest.approx(4 * facts.terms.bound)


@pytest.mark.parametrize("seed", range(4))
def test_a_narrower_gap_is_called_harder_only_on_clear_evidence(seed):
    facts = facts_of(seed)
    squeeze, gammas = facts.squeeze, facts.squeeze.gammas
    assert (squeeze.lengths.max(axis=1) <= [squeeze.bound(gamma) for gamma in gammas]).all()
    narrowest = novikoff(squeeze.points(gammas[-1]), facts.data.y, bias=False)
    assert narrowest.gamma == pytest.approx(gammas[-1], rel=1e-4)
    assert (facts.data.y * (squeeze.points(gammas[-1]) @ squeeze.typical.w) > 0).all()
    wide, narrow = squeeze.lengths[[0, -1]]
    summary = [each for runs in (narrow, wide) for each in (runs.mean(), runs.std(ddof=1), 12)]
    clear = ttest_ind_from_stats(*summary, equal_var=False).statistic > 2
    assert squeeze.harder == (clear and narrow.mean() > 1.5 * wide.mean())


@pytest.mark.parametrize("seed", range(5))
def test_the_room_drawn_holds_the_weights_and_vanishes_at_the_bound(seed):
    data = generate("separable", 30, 2, seed)
    run = fit_perceptron(data.X, data.y, bias=False)
    for t, w in enumerate(run.weights[2:], 2):
        assert Delaunay(room(run.novikoff, t)).find_simplex(w) >= 0
    assert len(room(run.novikoff, 0.999 * run.novikoff.bound))
    assert not len(room(run.novikoff, 1.001 * run.novikoff.bound))


def test_the_spiral_takes_full_steps_at_right_angles_and_grows_like_a_root():
    weights = fastest_growth(np.array([0.9, -1.2]), 16)
    steps = np.diff(weights, axis=0)
    assert np.linalg.norm(steps, axis=1) == pytest.approx(1.5)
    assert (steps * weights[:-1]).sum(axis=1) == pytest.approx(0)
    assert np.linalg.norm(weights[[4, 9, 16]], axis=1) == pytest.approx([3, 4.5, 6])


def test_moving_the_origin_is_said_and_keeps_the_units():
    show = perform("convergence", data=SEPARABLE["textbook"], chapter="question")
    assert "question.shifted" in show.said
    assert show.lecture.facts.data.original == pytest.approx(SEPARABLE["textbook"].X)


def test_overlapping_classes_are_sent_to_the_lecture_that_fits():
    with pytest.raises(LinclassError, match="bayes-risk"):
        perform("convergence", data=OVERLAPPING["xor"])


@pytest.mark.parametrize(("bound", "shown"), [(36.79, 36.8), (36.97, 36.9), (4 - 1e-12, 4)])
def test_the_printed_bound_rounds_down_to_the_updates_that_it_allows(bound, shown):
    assert shown_bound(bound) == shown
