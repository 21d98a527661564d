import numpy as np
import pytest
from lecture_checks import OVERLAPPING, check_teaching, perform
from scipy.optimize import linprog
from scipy.stats import norm

from linclass.errors import LinclassError
from linclass.learn import Gaussian, fit_perceptron
from linclass.lessons.bayes_risk.facts import Facts, printed_sum, sum_decimals


def separable(data):
    rows = -data.y[:, None] * np.c_[data.X, np.ones(data.n)]
    return linprog(np.zeros(3), rows, -np.ones(data.n), bounds=(None, None)).status == 0


def replay(data, passes):
    """Return the last, pocket and averaged (w, b) of a perceptron written out in full."""
    rows, w = data.y[:, None] * np.c_[data.X, np.ones(data.n)], np.zeros(3)
    seen = []
    for _ in range(passes):
        before = w
        for row in rows:
            w = w + row if row @ w <= 0 else w
            seen.append(w)
        if w is before:
            break
    return w, min([0 * w, *seen], key=lambda v: (rows @ v <= 0).sum()), np.mean(seen, axis=0)


def check_claims(show):
    said, data, m = show.said, show.lecture.data, show.lecture.settings.mean
    lines = replay(data, show.lecture.settings.max_epochs)
    last, pocket, averaged = (int((data.y * (data.X @ v[:2] + v[2]) <= 0).sum()) for v in lines)
    assert ("overlap.never" in said) == (not separable(data))
    assert ("overlap.lucky" in said) == ("overlap.settles" in said) == (last == 0)
    assert f"with {last:,} point" in said["overlap.cap"]
    assert ("pocket.better" in said) == (pocket < last)
    assert pocket == last or f"gets {pocket:,} point" in said["pocket.better"]
    assert f"gets {averaged:,} point" in said["pocket.three"]
    assert f" {norm.cdf(-m / 2):.1%}" in said["threshold.best"]
    assert f" {1 / 4 + norm.cdf(-m) / 2:.1%}" in said["origin.sum"]
    risks = []
    for name, (w1, w2, b) in zip(
        ("last line has a risk of", "pocket line has", "averaged line"), lines, strict=True
    ):
        length = np.hypot(w1, w2)
        risk = (norm.sf(0, b, length) + norm.cdf(0, w1 * m + b, length)) / 2
        assert f"{name} {risk:.1%}" in said["idea.scores"]
        risks.append(round(risk, 3))
    assert ("idea.misleads" in said) == (pocket < averaged and risks[1] > risks[2])
    check_teaching(show, "risk", "empirical risk minimization", "Bayes classifier")


@pytest.mark.parametrize(
    "settings",
    [{}, {"seed": 1, "mean": 0.1}, {"seed": 2, "mean": 6}, {"n": 2}, {"n": 5000, "max_epochs": 2}],
    ids=str,
)
def test_the_words_are_true_of_the_run(settings):
    check_claims(perform("bayes-risk", **settings))


def test_only_an_exact_test_says_that_a_run_never_settles():
    random, endings = np.random.default_rng(0), set()
    for seed in range(60):
        source, passes = Gaussian(2, random.uniform(1, 6)), int(random.integers(1, 6))
        data = source.sample(int(random.integers(2, 40)), seed)
        facts = Facts(source, fit_perceptron(data.X, data.y, max_epochs=passes), seed)
        counts = [(data.y * (data.X @ v[:2] + v[2]) <= 0).sum() for v in replay(data, passes)]
        assert facts.never_settles == (not separable(data))
        assert facts.settles == (counts[0] == 0)
        assert list(facts.counts_at(facts.total)) == counts
        assert min(facts.risks) >= source.bayes_risk
        endings.add((facts.settles, facts.never_settles))
    assert len(endings) == 3


def test_the_cap_is_not_taken_for_overlap():
    show = perform("bayes-risk", mean=5, seed=0, max_epochs=1, chapter="overlap")
    assert separable(show.lecture.data)
    assert "overlap.slow" in show.said and "overlap.never" not in show.said


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"data": OVERLAPPING["xor"]}, "perceptron and soft-margin"),
        ({"data": "penguins.csv", "features": "a,b"}, "perceptron and soft-margin"),
        ({"data": "moons"}, "--data gaussian"),
        ({"mean": 0}, "--mean from 0.1 to 6"),
        ({"mean": 20}, "convergence"),
        ({"bias": False}, "cannot use --bias"),
        ({"standardize": True}, "cannot use --standardize"),
    ],
)
def test_what_cannot_be_taught_is_refused(settings, message):
    with pytest.raises(LinclassError, match=message):
        perform("bayes-risk", **settings)


def test_the_normal_distribution_is_not_taken_for_the_feature_map():
    show = perform("bayes-risk", notation="esl", chapter="formula")
    speech = show.lecture.timeline[1].speech
    assert "function Φ gives" in speech.text and "function fie gives" in speech.spoken


@pytest.mark.parametrize("mean", [0.1, 0.7, 1, 2, 3.3, 6])
def test_the_error_areas_add_up_as_printed(mean):
    decimals = sum_decimals(mean)
    for threshold in (mean / 2, *np.linspace(-2, mean + 2, 30)):
        printed = [f"{each:.{decimals}%}" for each in printed_sum(mean, threshold)]
        first, second, total = (int(each.strip("%").replace(".", "")) for each in printed)
        risk = (norm.sf(threshold) + norm.cdf(threshold - mean)) / 2
        assert first + second == total == pytest.approx(risk * 10 ** (decimals + 2), abs=1)


def test_the_default_lecture_prints_the_share_and_the_true_bayes_risk():
    assert perform("bayes-risk").lecture.facts.pocket_share == "7/50 = 14%"
    assert f"{printed_sum(2, 1)[2]:.{sum_decimals(2)}%}" == f"{norm.cdf(-1):.3%}"
