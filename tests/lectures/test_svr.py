import numpy as np
import pytest
from lecture_checks import MARKUP, perform
from sklearn.base import clone
from sklearn.svm import SVR

from linclass.errors import LinclassError
from linclass.learn import Dataset, fit_svr, generate
from linclass.lessons.svr.facts import epsilon_track
from linclass.lessons.svr.gates import Gates
from linclass.lessons.svr.tube import TargetPlot, Tube, padded
from linclass.narrate.texts import list_texts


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
    data, svr, said = show.lecture.data, show.lecture.svr, show.said
    errors, edge = data.y - data.X @ svr.w - svr.b, svr.epsilon + 1e-6 * np.ptp(data.y)
    missed = (np.abs(errors) > edge).sum()
    assert ("tube.shrink" in said) == bool(missed)
    if missed:
        assert f"Only the {missed:,} outside" in said["slack.all"]
    else:
        assert {"slack.none", "forces.capped"} <= said.keys()
    assert ("forces.nobody" in said) == (np.ptp(data.y) <= 2 * svr.epsilon)
    assert ("objective.level" in said) == (np.ptp(svr.decision) <= 1e-9 * np.ptp(data.y))
    assert ("tube.sample" in said) == (data.n > 200)
    assert said.keys() <= list_texts(type(show.lecture)).keys()
    assert 240 <= show.seconds <= 360


def test_the_default_shows_every_idea():
    show = perform("svr")
    check_claims(show)
    assert {"forces.outlier", "price.raise", "price.enough", "kernel.bumps"} <= show.said.keys()
    assert {*show.lecture.key_moment, show.lecture.poster} <= show.said.keys()
    assert "tube.later" in show.said
    data, bent = show.lecture.data, show.lecture.bent
    straight, curved = (
        SVR(kernel=kernel, C=C, gamma=bent.kernel.gamma, epsilon=bent.epsilon, tol=1e-9).fit(
            data.X, data.y
        )
        for kernel, C in (("linear", 0.09), ("rbf", 1))
    )
    assert show.lecture.svr.w == pytest.approx(straight.coef_[0], abs=1e-5)
    assert f"The {len(straight.support_)} points that pull" in show.said["forces.balance"]
    assert list(bent.support) == list(curved.support_)
    rows = curved.support_
    alone = clone(curved).fit(data.X[rows], data.y[rows])
    assert "idea.erase" in show.said
    assert alone.predict(data.X) == pytest.approx(bent.decision, abs=1e-5)


@pytest.mark.parametrize("given", [0, 0.4, 1])
def test_trading_gates_for_a_tube_changes_no_slack(given):
    data = generate("wave", 20, seed=3)
    svr = fit_svr(data.X, data.y, epsilon=0.3)
    plot = TargetPlot(data, padded(data.y, 1))
    tube = Tube(plot, svr)
    Gates(tube, svr).trade().step(given)
    ends = np.vstack([tube.above.points, tube.below.points])[:, 1].reshape(-1, 4)
    drawn = np.ptp(ends, axis=1) * plot.limits.height / plot.area.height
    assert sorted(drawn) == pytest.approx(sorted(svr.slack[svr.slack > 1e-7]))


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ({"seed": 1, "epsilon": 0, "kernel": "linear"}, {"kernel.linear"}),
        (
            {"seed": 2, "C": 1e-3, "kernel": "poly", "degree": 3},
            {"kernel.curved", "forces.interval"},
        ),
        ({"epsilon": 5, "kernel": "exponential"}, {"forces.nobody", "kernel.flat"}),
        ({"data": targets([0, 1], [0, 1])}, {"slack.none"}),
        (
            {"data": targets([0, 1, 2], [5, 5, 5])},
            {"objective.level", "price.stuck", "price.fewer"},
        ),
        ({"data": trend(40, 1e4, 1e-5, d=5, skipped=2)}, {"tube.left-out", "tube.skipped"}),
        (
            {
                "data": trend(
                    60, 0.002, 9e4, features=MARKUP["features"][:1], label=MARKUP["classes"][0]
                )
            },
            {"tube.columns", "kernel.reprice"},
        ),
        ({"data": trend(1500)}, {"kernel.curved", "forces.crowd"}),
    ],
)
def test_the_words_are_true_of_other_data_and_settings(settings, lines):
    show = perform("svr", **settings)
    check_claims(show)
    assert lines <= show.said.keys()


def test_epsilon_and_the_price_are_in_the_units_shown():
    show = perform("svr", data=weighings(), epsilon=250, C=0.01)
    check_claims(show)
    data = show.lecture.data
    assert (data.X.min(), data.y.max()) == (weighings().X.min(), weighings().y.max())
    oracle = SVR(kernel="linear", C=0.01, epsilon=250, tol=1e-7).fit(data.X - 200, data.y)
    assert show.lecture.svr.w == pytest.approx(oracle.coef_[0], rel=1e-3)


def test_one_tube_has_one_count_of_support_vectors():
    lecture = perform("svr", data=weighings(), chapter="tube").lecture
    svr = lecture.svr
    assert not svr.alpha_unique
    assert list(epsilon_track(svr).at(svr.epsilon).record.support) == list(svr.support)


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
