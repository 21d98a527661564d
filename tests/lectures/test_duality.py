import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, check_teaching, perform

from linclass.errors import LinclassError
from linclass.learn import Line, generate
from linclass.learn.geometry import widest_street
from linclass.lessons.duality.charts import CHARTS, side_by_side
from linclass.lessons.duality.facts import Facts

TERMS = ("Lagrangian", "weak duality", "strong duality", "KKT", "complementary slackness")
PERFORMED = ("two points", "all on the margin", "one feature", "markup and units", "5,000 points")


def lagrangian(svm, line, alpha):
    return line.w @ line.w / 2 + alpha @ (1 - svm.y * (svm.X @ line.w + line.b))


@pytest.mark.parametrize(
    "settings",
    [{}, {"seed": 1, "notation": "cs229"}, *({"data": SEPARABLE[name]} for name in PERFORMED)],
)
def test_the_words_are_true_of_the_solution(settings):
    show = perform("duality", **settings)
    svm, said = show.lecture.svm, show.said
    assert f"by {len(svm.support)} points" in said["prices.open"]
    assert ("forces.not-unique" in said) == (not svm.alpha_unique)
    clear = svm.y * svm.decision > 1 + 1e-6
    assert ("forces.clear" in said) == clear.any()
    if clear.any():
        row = int(said["forces.clear"].split()[1].replace(",", "")) - 1
        assert clear[row] and svm.alpha[row] == 0
    check_teaching(show, *TERMS)


@pytest.mark.parametrize("data", [*SEPARABLE.values(), generate("separable", 14, 2, 5)])
def test_the_table_the_chain_and_the_conditions(data):
    facts = Facts(svm := widest_street(data.take((0, data.d - 1)).standardized()))
    assert facts.shortfalls == pytest.approx(1 - svm.y * (svm.X @ svm.w + svm.b), abs=1e-7)
    assert not (facts.shortfalls * svm.alpha).any()
    assert len(set(facts.listed)) == len(facts.listed)
    assert facts.force(1) == pytest.approx(facts.force(-1))
    assert facts.pulls.sum(axis=0) == pytest.approx(svm.w, abs=1e-7 * svm.norm)
    assert svm.y[svm.support] - svm.X[svm.support] @ svm.w == pytest.approx(svm.b, abs=1e-7)
    assert facts.kkt == pytest.approx((1, svm.alpha.min(), 0, 0), abs=1e-7)


@pytest.mark.parametrize("seed", range(5))
def test_the_chart_shows_the_true_lagrangian_and_its_true_floor(seed):
    svm, random = widest_street(generate("separable", 14, 2, seed)), np.random.default_rng(seed)
    facts = Facts(svm)
    for length, price in random.uniform(0, 2, (20, 2)):
        alpha, line = price * svm.alpha, facts.rescaled(length)
        assert facts.lagrangian(length, price) == pytest.approx(lagrangian(svm, line, alpha))
        bid = facts.bid(length, price)
        one = bid.alpha * (np.arange(14) == facts.chief)
        assert bid.lagrangian(bid.alpha) == pytest.approx(lagrangian(svm, line, one))
        anywhere = Line(price * svm.w + random.normal(size=2), random.normal())
        assert lagrangian(svm, anywhere, alpha) >= facts.floor(price)
        assert facts.floor(price) <= svm.primal
    assert facts.floor(1) == pytest.approx(svm.primal)


@pytest.mark.parametrize("price", [0.4, 1, 1.65])
def test_the_hill_is_the_wolfe_dual_and_level_with_the_floor(price):
    svm = widest_street(generate("separable", 14, 2, 3))
    dual, chart = (each.show(price) for each in side_by_side(CHARTS, Facts(svm), *"abcd"))
    alpha = price * svm.alpha
    w = (alpha * svm.y) @ svm.X
    assert dual.dot.point == pytest.approx((alpha.sum(), alpha.sum() - w @ w / 2))
    assert dual.dot.get_y() == pytest.approx(chart.low.get_y())


def test_what_has_no_hard_margin_is_refused():
    with pytest.raises(LinclassError, match="soft-margin"):
        perform("duality", data=OVERLAPPING["xor"])
    with pytest.raises(LinclassError, match="cannot use -C"):
        perform("duality", C=1)
