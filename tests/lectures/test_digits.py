import numpy as np
import pytest
from lecture_checks import check_teaching, perform
from scipy.stats import binomtest
from sklearn.svm import SVC

from linclass.lessons.digits.facts import HOOKED, OPENING, PRICE, SPECIMENS, Facts, load_digits
from linclass.lessons.digits.images import Images

TERMS = (
    *("feature vector", "template", "signed distance"),
    *("support vectors", "one-versus-one", "RBF kernel"),
)


@pytest.fixture(scope="module")
def facts():
    return Facts(load_digits())


def test_it_teaches_its_terms(facts):
    show = perform("digits")
    check_teaching(show, *TERMS)
    assert f"to {len(facts.misread('kernel'))}, a clear gain" in show.said["mistakes.better"]
    rows = facts.misread("kernel")
    threes = facts.read("kernel")[rows][facts.test.y[rows] == 3]
    assert facts.hardest == (3, 8) and (threes == 8).mean() > 0.5
    assert f"The 3, which makes {len(threes)} of" in show.said["mistakes.meant"]
    assert show.lecture.records["svm"].X.shape == (240, 64)


def test_the_weights_are_the_misread_eights_less_the_threes(facts):
    run = facts.pair.run
    assert run.y[run.indices[:2]].tolist() == [-1, 1]
    assert np.array_equal(run.w, run.y[run.indices] @ run.X[run.indices])
    assert (run.y * (run.X @ run.w + run.b) > 0).all()
    image = run.w.reshape(8, 8)
    assert image[2:6, 2:4].min() > 0 and image[:, :4].sum() > 0 > image[:, 4:].sum()


def test_the_digits_shown_large_are_what_the_voice_calls_them(facts):
    assert facts.data.y[OPENING] == 3
    assert all(facts.test.y[row] == digit for digit, row in SPECIMENS.items())
    assert np.sign(facts.pair.run.decide([facts.specimen(3), facts.specimen(8)])).tolist() == [
        -1,
        1,
    ]
    assert facts.votes(SPECIMENS[5])[5] == 9
    assert facts.read("linear")[HOOKED] != facts.test.y[HOOKED] == facts.read("kernel")[HOOKED]
    likeness = facts.neighbors(HOOKED)[1]
    assert likeness[0] > 0.7 and likeness[-1] < 0.25


def test_the_margin_widens_to_the_svms(facts):
    pair = facts.pair
    oracle = SVC(kernel="linear", C=1, tol=1e-4).fit(pair.data.X, pair.data.y)
    margins = [pair.margin(share) for share in np.linspace(0, 1, 11)]
    assert 0 < margins[0] < margins[-1] / 10 and (np.diff(margins) > 0).all()
    assert margins[-1] == pytest.approx(1 / np.linalg.norm(oracle.coef_), rel=1e-3)
    assert set(pair.svm.support) == set(oracle.support_)


def test_ten_classes_agree_with_scikit_learn(facts):
    wrong = {}
    for model, kernel in (("linear", "linear"), ("kernel", "rbf")):
        oracle = SVC(kernel=kernel, C=PRICE, tol=1e-4, break_ties=True)
        answers = oracle.fit(facts.train.X, facts.train.y).predict(facts.test.X)
        assert np.array_equal(answers, facts.read(model))
        wrong[model] = answers != facts.test.y
    gained = (wrong["linear"] & ~wrong["kernel"]).sum()
    assert binomtest(gained, (wrong["linear"] ^ wrong["kernel"]).sum()).pvalue < 0.05


def test_each_pixel_is_covered_by_as_many_shades_as_its_value(facts):
    pixels, covered = facts.data.X[OPENING], np.zeros((8, 8))
    for shade in Images(pixels, (4, -4, 8)).shades:
        for run in shade.points.reshape(-1, 16, 3).round().astype(int):
            covered[-run[:, 1].max(), run[:, 0].min() : run[:, 0].max()] += 1
    assert np.array_equal(covered.ravel(), pixels)
