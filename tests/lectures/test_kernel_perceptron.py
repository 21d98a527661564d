import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, blobs, check_teaching, perform
from sklearn.svm import SVC

from linclass.core.settings import Settings
from linclass.draw import PANEL, Plot
from linclass.errors import LinclassError
from linclass.learn import fit_perceptron, generate, is_separable
from linclass.lessons.kernel_perceptron.facts import (
    BEST_OFFSET,
    UNEQUAL,
    XOR,
    Facts,
    NoisyRun,
    fit_run,
    unequal_density,
    unequal_line,
    unequal_line_risk,
    xor_run,
)
from linclass.lessons.kernel_perceptron.piles import Piles
from linclass.lessons.shared.split import Split


def facts_of(data, **chosen):
    settings = Settings(data=data, **chosen)
    split = Split.of(data, settings)
    return Facts(split, fit_run(split, settings))


def scores(run, X, t=None):
    heights = np.bincount(run.indices[:t], minlength=len(run.y)) * run.y
    return run.kernel(X, run.X) @ heights + run.bias * heights.sum()


def check_claims(show):
    facts, said = show.lecture.facts, show.said
    run, test = facts.run, facts.split.validation
    check_teaching(show, "dual form", "XOR")
    assert ("question.fits" in said) == is_separable(run.X, run.y)
    assert ("passes.done" in said) == (run.y * scores(run, run.X) > 0).all()
    assert f"on {len(set(run.indices)):,} point" in said["passes.kept"]
    if test:
        error = np.mean(scores(run, test.X) * test.y <= 0)
        assert f"perceptron gets {error:.1%}" in said["rivals.errors"]
        assert ("rivals.fresh" if test.generated else "rivals.held") in said
    else:
        assert not {"rivals.fresh", "rivals.held", "rivals.errors"} & set(said)
    assert ("gaussians.known" in said) == show.lecture.data.generated


def test_the_default_lecture():
    show = perform("kernel-perceptron")
    check_claims(show)
    assert {"question.stuck", "bending.bend", "passes.done", "race.close"} <= set(show.said)
    facts = show.lecture.facts
    run, test = facts.run, facts.split.validation
    oracle = SVC(C=facts.rival.C, gamma=run.kernel.gamma, tol=1e-8).fit(run.X, run.y)
    assert f"SVM {np.mean(oracle.predict(test.X) != test.y):.1%}" in show.said["rivals.errors"]
    assert "26.4%" in show.said["gaussians.circle"]
    assert "41.9%" in show.said["gaussians.slide"]


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ({"data": SEPARABLE["two points"], "kernel": "poly"}, "passes.done"),
        ({"data": SEPARABLE["markup and units"], "notation": "esl"}, "bending.shuffle"),
        ({"data": OVERLAPPING["one point in both"], "bias": True}, "passes.never"),
    ],
    ids=["two points", "markup and units", "one point in both"],
)
def test_awkward_data(settings, line):
    show = perform("kernel-perceptron", **settings)
    check_claims(show)
    assert line in show.said


def test_the_cap_is_not_taken_for_inseparable_data():
    assert "passes.capped" in perform("kernel-perceptron", max_epochs=1, chapter="passes").said


def test_many_points_give_a_lecture_on_a_stated_sample():
    said = perform("kernel-perceptron", n=20_000, chapter="question").said
    assert "5,000 of the 20,000" in said["question.subset"]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "exponential"])
@pytest.mark.parametrize("seed", range(3))
def test_what_is_said_of_each_update(kernel, seed):
    facts = facts_of(generate("moons", 18, seed=seed), kernel=kernel)
    run = facts.run
    for t in range(facts.explained):
        before, after = (run.y * scores(run, run.X, each) > 0 for each in (t, t + 1))
        assert facts.fixes(t) == after[run.indices[t]]
        assert facts.spoiled(t + 1).tolist() == np.flatnonzero(before & ~after).tolist()
    for t, weights in enumerate(facts.counted.weights):
        assert facts.from_counts(t) == pytest.approx(weights)


def test_no_line_solves_xor_and_four_bumps_do():
    run = xor_run()
    assert (XOR.y > 0).tolist() == [a != b for a, b in XOR.X]
    assert not is_separable(XOR.X, XOR.y)
    assert run.counts.tolist() == [1] * 4 and (XOR.y * scores(run, XOR.X) > 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_the_averaged_risk_is_that_of_the_mean_counts(seed):
    noisy = NoisyRun(seed)
    run, fresh = noisy.run, noisy.fresh
    K, counts, total = run.kernel(run.X, run.X), np.zeros(len(run.y)), 0
    for i in np.tile(np.arange(len(run.y)), run.epochs):
        counts[i] += run.y[i] * K[i] @ (counts * run.y) <= 0
        total = total + counts
    risk = np.mean(np.sign(run.kernel(fresh.X, run.X) @ (total * run.y)) != fresh.y)
    assert noisy.risk == pytest.approx(risk)
    assert noisy.close_to_best == (risk < 0.3038)


def test_the_best_line_on_unequal_gaussians():
    least, radius = unequal_line_risk(BEST_OFFSET), UNEQUAL.radius
    assert least <= min(map(unequal_line_risk, np.linspace(-4, 4, 801)))
    measured = UNEQUAL.risk(unequal_line(130, BEST_OFFSET).decide, 100_000)
    assert least == pytest.approx(measured, abs=0.004)
    assert unequal_density(radius, 1) == pytest.approx(unequal_density(radius, -1))


def test_rows_sorted_by_class_do_no_harm():
    data = blobs(1600, 1.6)
    data = data.subset(np.argsort(data.y, kind="stable"))
    errors = {}
    for shuffle in (None, False):
        facts = facts_of(data, shuffle=shuffle)
        test = facts.split.validation
        errors[shuffle] = np.mean(facts.run.decide(test.X) * test.y <= 0)
    assert errors[None] < 0.6 * errors[False]


def test_an_option_that_cannot_be_honoured_is_refused():
    with pytest.raises(LinclassError, match="cannot use -C"):
        perform("kernel-perceptron", C=1)


@pytest.mark.parametrize("n", [12, 300])
def test_each_pile_is_as_high_as_its_points_count(n):
    data = generate("moons", n, seed=1)
    run = fit_perceptron(data.X, data.y, max_epochs=5)
    piles = Piles(PANEL, Plot(data), run).show(len(run.indices))
    _, heights = np.unique(piles.ends[:, 0], return_counts=True)
    rows = list(dict.fromkeys(run.indices))
    assert heights.tolist() == run.counts[rows[: len(heights)]].tolist()
    assert (piles.names[-1].content == "dots") == (len(heights) < len(rows))
    assert PANEL.holds(np.vstack([each.points for each in piles.markers.values()])).all()
