import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, perform
from scipy.spatial import Delaunay

from linclass.errors import LinclassError
from linclass.learn import fit_perceptron, generate, novikoff
from linclass.lessons.convergence.facts import binding_points, fastest_growth, room


def check_claims(show):
    lecture, slack = show.lecture, 1e-7
    weights, terms = lecture.run.weights, lecture.terms
    t = np.arange(len(weights))
    assert (t * terms.gamma <= weights @ terms.u * (1 + slack)).all()
    assert (np.linalg.norm(weights, axis=1) <= terms.R * np.sqrt(t) * (1 + slack)).all()
    assert f"Our run took {len(weights) - 1:,}." in show.said["race.numbers"]
    squeeze, gammas = lecture.squeeze, lecture.squeeze.gammas
    assert (squeeze.counts <= np.array([squeeze.bound(gamma) for gamma in gammas])).all()
    narrowest = novikoff(squeeze.points(gammas[-1]), lecture.plane.y, bias=False)
    assert narrowest.gamma == pytest.approx(gammas[-1], rel=1e-4)
    assert (lecture.plane.y * (squeeze.points(gammas[-1]) @ squeeze.typical.w) > 0).all()
    trials = np.random.default_rng(0).normal(size=(2, 200))
    right = lecture.folded @ trials > 0
    assert (right[binding_points(lecture.folded, terms.u)].all(0) == right.all(0)).all()
    assert 180 <= show.seconds <= 360


@pytest.mark.parametrize("settings", [{}, {"seed": 1}, {"seed": 2, "gap": 0.001, "n": 300}])
def test_the_proof_holds_on_the_run(settings):
    check_claims(perform("convergence", **settings))


@pytest.mark.parametrize("name", SEPARABLE)
def test_awkward_data(name):
    check_claims(perform("convergence", data=SEPARABLE[name]))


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
    assert show.lecture.plane.original == pytest.approx(SEPARABLE["textbook"].X)


def test_overlapping_classes_are_sent_to_the_lecture_that_fits():
    with pytest.raises(LinclassError, match="bayes-risk"):
        perform("convergence", data=OVERLAPPING["xor"])
