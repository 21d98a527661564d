import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, perform
from scipy.optimize import linprog
from sklearn.svm import SVC

from linclass.errors import LinclassError
from linclass.learn import Dataset, generate
from linclass.learn.generators import Gaussian
from linclass.narrate.texts import list_texts


def separable(data):
    rows = -data.y[:, None] * np.c_[data.X, np.ones(data.n)]
    return linprog(np.zeros(3), rows, -np.ones(data.n), bounds=(None, None)).status == 0


def check_claims(show):
    data, svm, said = show.lecture.data, show.lecture.svm, show.said
    assert ("stray.overlap" in said) == (not separable(data))
    assert ("stray.hidden" in said) == ("stray.rest" in said) == ("stray.clean" not in said)
    free = (svm.alpha > 0) & (svm.alpha < svm.C)
    assert ("kinds.right" in said) == free.any()
    for implied in (data.y - data.X @ svm.w)[free]:
        assert float(said["kinds.right"].split()[-1][:-1].replace("−", "-")) == pytest.approx(
            implied, abs=0.0051
        )
    assert ("price.flat" in said) == (np.abs(svm.w).max() < 1e-12)
    assert "sweep.hard" not in said or "sweep.held-out" in said or separable(data)
    assert ("slack.sample" in said) == (data.n > 200)
    assert said.keys() <= list_texts(type(show.lecture)).keys()
    assert 240 <= show.seconds <= 360


def test_the_default_shows_every_idea():
    show = perform("soft-margin")
    check_claims(show)
    assert {"cap.through", "kinds.off"} <= show.said.keys()
    assert "sweep.overfit" not in show.said, "8.3% against 10.4% is no gap, on 24 points"
    assert {*show.lecture.key_moment, show.lecture.poster} <= show.said.keys()
    data, fresh = show.lecture.data, Gaussian(mean=3).test_sample(seed=show.lecture.settings.seed)
    errors = [
        1 - SVC(kernel="linear", C=C, tol=1e-8).fit(data.X, data.y).score(fresh.X, fresh.y)
        for C in np.geomspace(0.01, 1000, 51)
    ]
    assert f"{min(errors):.1%}" in show.said["sweep.best"]


@pytest.mark.parametrize("settings", [{"seed": 1, "C": 100}, {"data": "circles", "seed": 2}])
def test_the_words_are_true_of_other_samples(settings):
    check_claims(perform("soft-margin", **settings))


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("two points", {"stray.clean", "sweep.no-test", "sweep.hard", "kinds.pinned"}),
        ("all on the margin", {"kinds.not-unique"}),
        ("one feature", {"stray.one-feature", "kinds.interval"}),
        ("xor", {"price.flat", "sweep.flat", "sweep.stuck"}),
        ("one point in both", {"stray.overlap"}),
        ("95 to 5, mixed", {"sweep.held-out", "stray.classes"}),
        ("5,000 points", {"stray.narrow"}),
    ],
)
def test_awkward_data(name, lines):
    show = perform("soft-margin", data={**SEPARABLE, **OVERLAPPING}[name])
    check_claims(show)
    assert lines <= show.said.keys()


def test_what_was_done_to_the_data_is_said():
    assert (
        "stray.left-out"
        in perform("soft-margin", data=SEPARABLE["five features"], chapter="stray").said
    )
    assert (
        "stray.units"
        in perform("soft-margin", data=SEPARABLE["markup and units"], chapter="stray").said
    )


def test_a_boundary_outside_the_plot_is_said():
    data = generate("gaussian", 40, seed=0)
    data = data.subset((data.y > 0) | (np.arange(40) < 10))
    show = perform("soft-margin", data=data, C=1e-3, chapter="price")
    assert "price.away" in show.said
    assert (show.lecture.svm.decision > 0).all()


def test_a_file_is_validated_on_rows_that_are_held_out():
    y = np.repeat([-1, 1], [151, 68])
    X = np.random.default_rng(0).normal((39, 18), (3, 1.2), (219, 2)) + np.outer(y > 0, (10, 0))
    show = perform("soft-margin", data=Dataset(X.round(1), y))
    check_claims(show)
    assert "165 rows, and hold out the other 54" in show.said["sweep.held-out"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"C": "inf"}, "max-margin"),
        ({"kernel": "rbf"}, "cannot use --kernel"),
        ({"data": "wave"}, "svr"),
        ({"data": Dataset(np.ones((2, 2)), [1, -1])}, "in one place"),
    ],
)
def test_what_cannot_be_taught_is_refused(settings, message):
    with pytest.raises(LinclassError, match=message):
        perform("soft-margin", **settings)
