import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, perform

from linclass.errors import LinclassError
from linclass.learn import Line, generate
from linclass.learn.geometry import widest_street
from linclass.lessons.shared.lagrangian import Slice, lagrangian, pulls


def check_claims(show):
    svm, said = show.lecture.svm, show.said
    assert f"by {len(svm.support)} points" in said["prices.open"]
    assert ("forces.not-unique" in said) == (not svm.alpha_unique)
    assert svm.alpha[svm.y > 0].sum() == pytest.approx(svm.alpha[svm.y < 0].sum())
    assert pulls(svm).sum(axis=0) == pytest.approx(svm.w, abs=1e-7 * svm.norm)
    assert svm.y[svm.support] - svm.X[svm.support] @ svm.w == pytest.approx(svm.b, abs=1e-7)
    assert 180 <= show.seconds <= 360


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_the_words_are_true_of_the_solution(seed):
    check_claims(perform("duality", seed=seed))


@pytest.mark.parametrize("name", SEPARABLE)
def test_awkward_data(name):
    check_claims(perform("duality", data=SEPARABLE[name]))


@pytest.mark.parametrize("seed", range(5))
def test_the_chart_shows_the_true_lagrangian_and_its_true_floor(seed):
    svm, random = widest_street(generate("separable", 14, 2, seed)), np.random.default_rng(seed)
    cut = Slice(svm)
    for length, price in random.uniform(0, 2, (20, 2)):
        alpha = price * svm.alpha
        assert cut.value(length, price) == pytest.approx(lagrangian(svm, cut.line(length), alpha))
        anywhere = Line(price * svm.w + random.normal(size=2), random.normal())
        assert lagrangian(svm, anywhere, alpha) >= cut.floor(price)
        assert cut.floor(price) <= svm.primal
    assert cut.floor(1) == pytest.approx(svm.primal)


def test_what_has_no_hard_margin_is_refused():
    with pytest.raises(LinclassError, match="soft-margin"):
        perform("duality", data=OVERLAPPING["xor"])
    with pytest.raises(LinclassError, match="cannot use -C"):
        perform("duality", C=1)
