import numpy as np
import pytest
from lecture_checks import MARKUP, check_teaching, perform
from sklearn.base import clone
from sklearn.svm import SVR

from linclass.core.settings import Settings
from linclass.draw import Tube
from linclass.errors import LinclassError
from linclass.learn import Dataset, fit_svr, generate
from linclass.lessons.svr.facts import Facts, padded
from linclass.lessons.svr.views import CrowdTargetPlot, Gates


def targets(x, y, **names):
    return Dataset(np.reshape(x, (len(y), -1)), y, classes=None, **names)


def trend(n, across=1.0, up=1.0, d=1, **names):
    random = np.random.default_rng(0)
    X = random.uniform(-1, 1, (n, d))
    return targets(X * across, (20 + X[:, 0] + 0.3 * random.normal(size=n)) * up, **names)


def weighings():
    """Lengths to the millimeter and masses to 50 grams, so that many points repeat."""
    random = np.random.default_rng(0)
    length = random.integers(172, 232, 340)
    return targets(length, 50 * (length - 116 + random.normal(0, 8, 340).round()))


def check_claims(show):
    data, svr, said = show.lecture.facts.data, show.lecture.facts.straight, show.said
    errors, edge = data.y - data.X @ svr.w - svr.b, svr.epsilon + 1e-6 * np.ptp(data.y)
    missed = (np.abs(errors) > edge).sum()
    assert ("tube.shrink" in said) == bool(missed)
    if missed:
        assert f"The {missed:,} outside" in said["slack.all"]
    else:
        assert {"slack.none", "forces.capped"} <= said.keys()
    assert ("forces.nobody" in said) == (np.ptp(data.y) <= 2 * svr.epsilon)
    assert ("objective.level" in said) == (np.ptp(svr.decision) <= 1e-9 * np.ptp(data.y))
    assert ("tube.sample" in said) == (data.n > 200)
    check_teaching(show, "residual", "insensitive loss")


def test_the_default_shows_every_idea():
    show = perform("svr")
    check_claims(show)
    assert {"forces.outlier", "price.raise", "price.enough", "kernel.bumps"} <= show.said.keys()
    assert {*show.lecture.key_moment, show.lecture.poster} <= show.said.keys()
    starts = {line.key: line.start_frame / show.lecture.fps for line in show.lecture.timeline}
    assert starts["tube.preview"] < 15 and starts["kernel.bend"] < show.seconds / 2
    data, bent = show.lecture.data, show.lecture.facts.bent
    straight, curved = (
        SVR(kernel=kernel, C=C, gamma=bent.kernel.gamma, epsilon=bent.epsilon, tol=1e-9).fit(
            data.X, data.y
        )
        for kernel, C in (("linear", 0.09), ("rbf", 1))
    )
    assert show.lecture.facts.straight.w == pytest.approx(straight.coef_[0], abs=1e-5)
    assert f"The {len(curved.support_)} points that pull" in show.said["forces.balance"]
    assert list(bent.support) == list(curved.support_)
    rows = curved.support_
    alone = clone(curved).fit(data.X[rows], data.y[rows])
    assert "idea.erase" in show.said
    assert alone.predict(data.X) == pytest.approx(bent.decision, abs=1e-5)


@pytest.mark.parametrize("given", [0, 0.4, 1])
def test_trading_gates_for_a_tube_changes_no_slack(given):
    data = generate("wave", 20, seed=3)
    svr = fit_svr(data.X, data.y, epsilon=0.3)
    plot = CrowdTargetPlot(data, include=padded(data.y, 1))
    tube = Tube(plot, svr)
    Gates(plot, svr).trade(tube).step(given)
    ends = tube.slack.points[:, 1].reshape(-1, 4)
    drawn = np.ptp(ends, axis=1) * plot.limits.height / plot.area.height
    assert sorted(drawn) == pytest.approx(sorted(svr.slack[svr.slack > 1e-7]))


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ({"seed": 1, "epsilon": 0, "kernel": "linear"}, {"kernel.linear"}),
        (
            {"seed": 2, "C": 1e-3, "kernel": "poly", "degree": 3},
            {"kernel.curved"},
        ),
        ({"epsilon": 5, "kernel": "exponential"}, {"forces.nobody", "kernel.flat"}),
        ({"data": targets([0, 1], [0, 1])}, {"slack.none"}),
        (
            {"data": targets([0, 1, 2], [5, 5, 5])},
            {"objective.level", "price.stuck", "price.fewer"},
        ),
        (
            {
                "data": trend(
                    60, 0.002, 9e4, features=MARKUP["features"][:1], label=MARKUP["classes"][0]
                )
            },
            {"tube.columns", "kernel.reprice"},
        ),
        ({"data": trend(650, d=3)}, {"tube.left-out", "kernel.curved", "forces.crowd"}),
    ],
)
def test_the_words_are_true_of_other_data_and_settings(settings, lines):
    show = perform("svr", **settings)
    check_claims(show)
    assert lines <= show.said.keys()


def test_epsilon_and_the_price_are_in_the_units_shown():
    data = weighings()
    lecture = perform("svr", data=data, epsilon=250, C=0.01, chapter="objective").lecture
    oracle = SVR(kernel="linear", C=0.01, epsilon=250, tol=1e-7).fit(data.X - 200, data.y)
    assert lecture.facts.straight.w == pytest.approx(oracle.coef_[0], rel=1e-3)


def test_one_tube_has_one_count_of_support_vectors():
    facts = Facts.of(weighings(), Settings(kernel="linear"))
    assert not facts.bent.alpha_unique
    assert list(facts.widening.at(facts.epsilon).record.support) == list(facts.bent.support)


def test_very_many_rows_give_a_lecture_on_a_stated_sample():
    show = perform("svr", n=20_000, kernel="linear", chapter="tube")
    assert f"{len(show.lecture.facts.straight.y):,} of the 20,000" in show.said["tube.drawn"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"C": "inf"}, "finite -C"),
        ({"degree": 3}, "--degree does not apply to --kernel rbf"),
        ({"kernel": "linear", "gamma": 2}, "--gamma does not apply"),
        ({"classes": "a,b"}, "cannot use --classes"),
        ({"data": "moons"}, "real targets"),
        ({"data": targets([1, 1], [0, 2])}, "no slope to fit"),
    ],
)
def test_what_cannot_be_taught_is_refused(settings, message):
    with pytest.raises(LinclassError, match=message):
        perform("svr", **settings)
