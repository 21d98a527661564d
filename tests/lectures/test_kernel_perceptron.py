import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, blobs, perform
from sklearn.svm import SVC

from linclass.draw import PANEL, Plot
from linclass.errors import LinclassError
from linclass.learn import Unequal, fit_perceptron, generate
from linclass.lessons.kernel_perceptron.abacus import Abacus

AWKWARD = {**SEPARABLE, **OVERLAPPING}
ON_THE_DATA = {"skip": "gaussians,race"}


def check_claims(show):
    run, test, said = show.lecture.run, show.lecture.test, show.said
    total, heights = len(run.indices), np.bincount(run.indices, minlength=len(run.y)) * run.y

    def scores(X):
        return run.kernel(X, run.X) @ heights + run.bias * heights.sum()

    separated = bool((run.y * scores(run.X) > 0).all())
    assert ("passes.done" in said) == separated
    if separated:
        assert f"After {total:,} update{'s' * (total != 1)}," in said["passes.done"]
    assert f"on {np.count_nonzero(heights):,} point" in said["passes.kept"]
    if test:
        error = np.mean((scores(test.X) > 0) != (test.y > 0))
        assert f"perceptron gets {error:.1%}" in said["rivals.errors"]
        assert ("rivals.fresh" if test.generated else "rivals.held") in said
    else:
        assert not {"rivals.fresh", "rivals.held", "rivals.errors"} & set(said)
    assert 150 <= show.seconds <= 345


def test_the_default_lecture():
    show = perform("kernel-perceptron")
    check_claims(show)
    assert {"question.stuck", "bending.bend", "passes.done", "race.close"} <= set(show.said)
    run, rival = show.lecture.run, show.lecture.rival
    oracle = SVC(C=rival.C, gamma=run.kernel.gamma, tol=1e-8).fit(run.X, run.y)
    test = show.lecture.test
    assert f"SVM {np.mean(oracle.predict(test.X) != test.y):.1%}" in show.said["rivals.errors"]
    assert rival.decision == pytest.approx(oracle.decision_function(run.X), abs=1e-3)
    assert "26.4%" in show.said["gaussians.circle"]
    assert "41.9%" in show.said["gaussians.slide"]


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_averaged_risk_is_that_of_the_mean_counts(seed):
    show = perform("kernel-perceptron", seed=seed, chapter="race")
    run, test = show.lecture.noisy, Unequal().test_sample(10_000, seed)
    K, counts, total = run.kernel(run.X, run.X), np.zeros(len(run.y)), 0
    for i in np.tile(np.arange(len(run.y)), run.epochs):
        counts[i] += run.y[i] * K[i] @ (counts * run.y) <= 0
        total = total + counts
    risk = np.mean(np.sign(run.kernel(test.X, run.X) @ (total * run.y)) != test.y)
    assert f"{risk:.1%}" in show.said["race.close"]


@pytest.mark.parametrize(
    "settings",
    [
        {"seed": 1, "bias": True, "shuffle": True},
        {"data": "circles", "kernel": "poly"},
        {"data": "unequal", "n": 200, "kernel": "exponential"},
    ],
    ids=str,
)
def test_other_settings(settings):
    check_claims(perform("kernel-perceptron", **settings, **ON_THE_DATA))


@pytest.mark.parametrize(
    "name", ["two points", "one feature, mixed", "markup and units", "5,000 points, mixed"]
)
def test_awkward_data(name):
    check_claims(perform("kernel-perceptron", data=AWKWARD[name], **ON_THE_DATA))


def test_the_cap_is_not_taken_for_inseparable_data():
    assert "passes.capped" in perform("kernel-perceptron", max_epochs=1, chapter="passes").said
    for settings in ({"kernel": "linear"}, {"data": AWKWARD["one point in both"]}):
        assert "passes.never" in perform("kernel-perceptron", chapter="passes", **settings).said


def test_rows_sorted_by_class_do_no_harm():
    data = blobs(1600, 1.6)
    data = data.subset(np.argsort(data.y, kind="stable"))
    errors = {}
    for shuffle in (None, False):
        show = perform("kernel-perceptron", data=data, shuffle=shuffle, chapter="bending")
        run, test = show.lecture.run, show.lecture.test
        assert ("bending.shuffle" in show.said) == (shuffle is None)
        errors[shuffle] = np.mean(run.decide(test.X) * test.y <= 0)
    assert errors[None] < 0.6 * errors[False]


def test_no_bayes_boundary_is_claimed_for_a_file():
    show = perform("kernel-perceptron", data=AWKWARD["xor"], chapter="gaussians")
    assert "gaussians.unknown" in show.said


def test_an_option_that_cannot_be_honoured_is_refused():
    with pytest.raises(LinclassError, match="cannot use -C"):
        perform("kernel-perceptron", C=1)


@pytest.mark.parametrize("n", [12, 300])
def test_each_pile_is_as_high_as_its_points_count(n):
    data = generate("moons", n, seed=1)
    run = fit_perceptron(data.X, data.y, max_epochs=5)
    piles = Abacus(PANEL, Plot(data), run).show(len(run.indices))
    _, heights = np.unique(piles.ends[:, 0], return_counts=True)
    rows = list(dict.fromkeys(run.indices))
    assert heights.tolist() == run.counts[rows[: len(heights)]].tolist()
    assert (piles.names[-1].content == "dots") == (len(heights) < len(rows))
    assert PANEL.holds(np.vstack([chips.points for chips in piles.chips.values()])).all()
