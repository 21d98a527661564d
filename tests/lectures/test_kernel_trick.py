import re

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, perform

from linclass.errors import LinclassError
from linclass.learn import generate, is_separable
from linclass.lessons.kernel_trick.facts import checkable_pair, fit_slid, sliding_fits

NUMBER = re.compile(r"\d+(,\d+)*(\.\d+)?")


def check_claims(show):
    lecture, said = show.lecture, show.said
    X, y, svm = lecture.data.X, lecture.data.y, lecture.svm
    lifted = np.c_[X[:, 0] ** 2, 2**0.5 * X[:, 0] * X[:, 1], X[:, 1] ** 2]
    scores = lifted @ svm.w + svm.b
    assert lecture.direct.decision == pytest.approx(scores, rel=1e-4, abs=1e-4)
    assert ("question.hopeless" in said) == (not is_separable(X, y))
    assert ("plane.clean" in said) == bool((y * scores > 0).all())
    if "plane.mixed" in said:
        assert not is_separable(lifted, y)
        assert f"gets {(y * svm.decision <= 0).sum():,} point" in said["plane.mixed"]
    if "plane.ellipse" in said:
        assert svm.w[1] ** 2 < 2 * svm.w[0] * svm.w[2]
    a, b = X[list(checkable_pair(X))]
    long, short = (NUMBER.search(said[f"shortcut.{way}"])[0] for way in ("long", "short"))
    assert long == short
    assert float(long.replace(",", "")) == pytest.approx((a @ b) ** 2, rel=1e-3, abs=0.005)
    assert 240 <= show.seconds <= 340
    return said


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ({}, {"plane.hard", "plane.clean", "plane.ellipse", "kernel.same"}),
        ({"data": "xor", "seed": 1}, {"plane.branches"}),
        ({"data": "moons", "seed": 2}, {"plane.soft", "plane.mixed"}),
        ({"C": 0.05, "kernel": "poly", "degree": 2}, {"plane.soft", "plane.lenient"}),
    ],
)
def test_the_words_are_true_of_the_fit(settings, lines):
    assert lines <= check_claims(perform("kernel-trick", **settings)).keys()


@pytest.mark.parametrize("name", [*SEPARABLE, *OVERLAPPING])
def test_awkward_data(name):
    check_claims(perform("kernel-trick", data={**SEPARABLE, **OVERLAPPING}[name]))


def test_only_the_kernel_with_a_constant_follows_rings_that_slide():
    data = generate("circles", 44, seed=1075)
    fits = sliding_fits(data, np.inf)
    assert np.array_equal(fits[0].X, data.X) and fits[0].mistakes == 0 < fits[-1].mistakes
    assert fits[-1].decide(-data.X) == pytest.approx(fits[-1].decide(data.X))
    assert fit_slid(data, np.inf, 1, coef0=1).mistakes == 0


def test_opposite_points_of_opposite_classes_get_no_plane():
    said = perform("kernel-trick", data=SEPARABLE["all on the margin"], chapter="plane").said
    assert {"plane.none", "plane.blank"} <= said.keys() and "plane.cut" not in said


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kernel": "rbf"}, "kernel-svm"),
        ({"degree": 3}, "kernel-svm"),
        ({"data": "moons", "C": np.inf}, "No plane separates the lifted points"),
        ({"epsilon": 1}, "cannot use --epsilon"),
    ],
)
def test_refusals(settings, cause):
    with pytest.raises(LinclassError, match=cause):
        perform("kernel-trick", **settings)
