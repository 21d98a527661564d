from dataclasses import replace

import numpy as np
import pytest
from lecture_checks import MARKUP, OVERLAPPING, blobs, check_teaching, perform
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from linclass.errors import LinclassError
from linclass.lessons.model_selection import facts as module
from linclass.lessons.model_selection.facts import LOOSEST, STIFFEST, USUAL, Facts, Outcome, sampled

TERMS = (
    *("test set", "validation set", "standardize", "leakage", "cross-validation"),
    *("grid search", "confusion matrix", "accuracy", "recall"),
)


def oracle(facts, cell):
    return make_pipeline(StandardScaler(), SVC(**facts.setting(cell), tol=1e-7))


def test_the_default_lecture_agrees_with_scikit_learn():
    show = perform("model-selection")
    check_teaching(show, *TERMS)
    facts = show.lecture.facts
    X, y, folds = facts.working.X, facts.working.y, PredefinedSplit(facts.grid.folds)
    for cell in (USUAL, STIFFEST, facts.grid.best):
        wrong = cross_val_predict(oracle(facts, cell), X, y, cv=folds) != y
        assert facts.error(cell) == wrong.mean()
    answers = oracle(facts, facts.grid.best).fit(X, y).predict(facts.test.X)
    counts = [[facts.outcome.count(label, said) for said in (-1, 1)] for label in (-1, 1)]
    assert counts == confusion_matrix(facts.test.y, answers).tolist()
    assert facts.underfits and facts.overfits and facts.scaling_helps and facts.lopsided
    assert oracle(facts, LOOSEST).fit(X, y).score(X, y) == 1
    assert "split.memorized" in show.said
    assert {STIFFEST, LOOSEST} <= set(facts.plateau) and USUAL not in facts.plateau
    assert (cross_val_predict(oracle(facts, LOOSEST), X, y, cv=folds) == -1).all()
    assert f"benign. So {(y > 0).mean():.0%} is" in show.said["grid.plateau"]
    assert show.lecture.records["selection"]["test"]["mistakes"] == (answers != facts.test.y).sum()


def test_a_small_file_with_a_rare_class_gets_fewer_folds_and_modest_words():
    show = perform("model-selection", data=blobs(24, 0, share=1 / 6, skipped=2, **MARKUP))
    assert show.said["split.open"].startswith("Here are 24 examples")
    check_teaching(show, *TERMS)
    assert "3 folds" in show.said["folds.deal"] and "too small" in show.said["folds.deal"]
    assert "no clear gain" in show.said["folds.raw"]
    assert "fits" not in show.said["grid.corners"]
    assert "skip 2 rows" in show.said["split.sample"]


def test_a_large_file_of_one_feature_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(module, "MOST_ROWS", 60)
    show = perform("model-selection", data=blobs(5000, 2.5, d=1))
    check_teaching(show, *TERMS)
    assert "random sample of all 5,000" in show.said["split.sample"]
    assert "Here are 60 examples" in show.said["split.open"]


def test_the_test_rows_have_no_say_in_the_choice():
    facts = Facts(blobs(40, 1.2, d=3), seed=1)
    X = np.where(facts.in_test[:, None], 1e3, facts.data.X)
    other = Facts(replace(facts.data, X=X), seed=1, reuse=False)
    assert np.array_equal(other.grid.scores, facts.grid.scores)
    assert not np.allclose(other.test_scores, facts.test_scores)


@pytest.mark.parametrize("seed", range(3))
def test_shares_are_those_of_the_mean_squared_distance(seed):
    facts = Facts(blobs(30, 1, d=4, seed=seed, stretch=(1, 50, 0, 0.1)), seed)
    apart = ((facts.working.X[:, None] - facts.working.X) ** 2).sum(axis=(0, 1))
    assert facts.shares(0) == pytest.approx(apart / apart.sum())
    assert facts.shares(1) == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])


@pytest.mark.parametrize("wrong", [0, 3, 20])
def test_the_interval_is_the_exact_one(wrong):
    outcome = Outcome(np.ones(20), np.arange(20) < wrong)
    assert outcome.interval == pytest.approx(tuple(binomtest(wrong, 20).proportion_ci()))


@pytest.mark.parametrize("data", [OVERLAPPING["xor"], blobs(100, 1, share=0.03)])
def test_too_few_rows_are_refused(data):
    with pytest.raises(LinclassError, match="20 rows, with 4 of each class"):
        sampled(data, 0)
