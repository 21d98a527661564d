from pathlib import Path

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, check_teaching, perform
from scipy.optimize import linprog
from sklearn.svm import SVC

from linclass.errors import LinclassError
from linclass.learn import Dataset, generate
from linclass.learn.generators import Gaussian

INPUTS = Path(__file__).parents[1] / "inputs"
TERMS = ("slack variable", "hinge loss", "regularization", "hyperparameter", "validation")


def separable(data):
    rows = -data.y[:, None] * np.c_[data.X, np.ones(data.n)]
    return linprog(np.zeros(3), rows, -np.ones(data.n), bounds=(None, None)).status == 0


def check_claims(show):
    data, svm, said = show.lecture.data, show.lecture.facts.svm, show.said
    assert ("stray.overlap" in said) == (not separable(data))
    assert ("stray.rest" in said) == ("stray.clean" not in said)
    free = (svm.alpha > 0) & (svm.alpha < svm.C)
    assert ("kinds.right" in said) == free.any()
    assert ("kinds.bound" in said) == (svm.alpha == svm.C).any()
    for implied in (data.y - data.X @ svm.w)[free]:
        spoken = float(said["kinds.right"].split()[-1][:-1].replace("−", "-"))
        assert spoken == pytest.approx(implied, abs=0.0051)
    assert ("price.flat" in said) == (np.abs(svm.w).max() < 1e-12)
    assert "sweep.hard" not in said or "sweep.held-out" in said or separable(data)
    assert "sweep.overfit" not in said
    assert not [text for text in said.values() if "test" in text.split()]
    check_teaching(show, *TERMS)


def test_the_default_shows_every_idea():
    show = perform("soft-margin")
    check_claims(show)
    assert {"stray.hidden", "cap.dual", "cap.grows", "cap.through"} <= show.said.keys()
    assert not [text for text in show.said.values() if "street" in text]
    assert show.lecture.poster in show.said and "1995" in show.said["price.history"]
    data, fresh = show.lecture.data, Gaussian(mean=3).test_sample(seed=show.lecture.settings.seed)
    errors = [
        1 - SVC(kernel="linear", C=C, tol=1e-8).fit(data.X, data.y).score(fresh.X, fresh.y)
        for C in np.geomspace(0.01, 1000, 51)
    ]
    assert f"{min(errors):.1%}" in show.said["sweep.best"]


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        ("circles", {"stray.apart", "sweep.poor"}),
        (str(INPUTS / "collinear.csv"), {"stray.clean", "sweep.no-test", "sweep.hard"}),
        (SEPARABLE["two points"], {"kinds.pinned"}),
        (OVERLAPPING["xor"], {"price.flat", "sweep.flat", "sweep.stuck"}),
        (OVERLAPPING["95 to 5, mixed"], {"sweep.held-out", "stray.classes"}),
    ],
    ids=["circles", "collinear", "two points", "xor", "rare class"],
)
def test_awkward_data(data, lines):
    show = perform("soft-margin", data=data)
    check_claims(show)
    assert lines <= show.said.keys()


def test_a_constant_column_is_no_axis():
    show = perform("soft-margin", data=str(INPUTS / "constant-second.csv"), chapter="stray")
    assert np.ptp(show.lecture.data.X, axis=0).all() and "stray.left-out" in show.said


def test_a_boundary_outside_the_plot_is_said():
    data = generate("gaussian", 40, seed=0)
    data = data.subset((data.y > 0) | (np.arange(40) < 10))
    show = perform("soft-margin", data=data, C=1e-3, chapter="price")
    assert "price.away" in show.said
    assert (show.lecture.facts.svm.decision > 0).all()


def test_the_view_moves_in_on_a_thin_street_and_rows_are_held_out():
    y = np.repeat([-1, 1], [151, 68])
    X = np.random.default_rng(0).normal((39, 18), (3, 1.2), (219, 2)) + np.outer(y > 0, (10, 0))
    show = perform("soft-margin", data=Dataset(X.round(1), y))
    check_claims(show)
    facts = show.lecture.facts
    assert facts.svm.width * facts.street_view.zoom > 0.3 * np.ptp(facts.data.X, axis=0).max()
    assert facts.street_view.zoom > 1.5
    assert "165 rows, and try each on the other 54" in show.said["sweep.held-out"]
    assert "sweep.away" not in show.said and facts.choice.low.value == pytest.approx(0.01)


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
