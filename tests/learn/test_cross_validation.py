import numpy as np
import pytest
from lecture_checks import blobs
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from linclass.errors import LinclassError
from linclass.learn import Kernel
from linclass.learn.cross_validation import MOST_ROWS, cross_validate
from linclass.learn.splits import hold_out, stratified_folds

GAMMAS, PRICES = [0.03, 0.3, 3], [0.3, 3, 30]
KERNELS = [Kernel("rbf", gamma) for gamma in GAMMAS]


@pytest.mark.parametrize("seed", range(20))
def test_folds_are_even_in_size_and_in_each_class(seed):
    random = np.random.default_rng(seed)
    data = blobs(int(random.integers(20, 90)), 1, share=random.uniform(0.1, 0.9), seed=seed)
    folds = stratified_folds(data, 5, seed)
    assert folds.max() + 1 == min(5, (data.y > 0).sum(), (data.y < 0).sum())
    for rows in (data.y > 0, data.y < 0, data.y != 0):
        counts = np.bincount(folds[rows], minlength=folds.max() + 1)
        assert counts.min() >= 1 and np.ptp(counts) <= 1
    assert np.array_equal(folds, stratified_folds(data, 5, seed))
    assert not np.array_equal(folds, stratified_folds(data, 5, seed + 1))


@pytest.mark.parametrize("seed", range(3))
def test_the_grid_and_the_test_agree_with_a_pipeline_that_scales_inside_each_fold(seed):
    whole = blobs(120, 1.2, d=4, seed=seed, stretch=(1, 300, 0.01, 5), shift=7)
    data, test = hold_out(whole.standardized(), seed)
    found = cross_validate(data, KERNELS, PRICES, seed=seed)
    model = make_pipeline(StandardScaler(), SVC(tol=1e-9))
    grid = {"svc__C": PRICES, "svc__gamma": GAMMAS}
    search = GridSearchCV(model, grid, cv=PredefinedSplit(found.folds), refit=False)
    accuracy = search.fit(data.original, data.y).cv_results_["mean_test_score"]
    assert found.fold_errors.mean(axis=2) == pytest.approx(1 - accuracy.reshape(3, 3).T)
    kernel, price = found.best
    assert found.errors[kernel, price] == found.errors.min()
    model.set_params(svc__C=PRICES[price], svc__gamma=GAMMAS[kernel]).fit(data.original, data.y)
    assert found.refit(test)[1] == pytest.approx(model.decision_function(test.original), abs=1e-3)


def test_one_row_of_a_class_and_too_many_rows_are_refused():
    with pytest.raises(LinclassError, match="two rows of each class"):
        cross_validate(blobs(30, 1, share=0.01), KERNELS, PRICES)
    with pytest.raises(LinclassError, match="sample"):
        cross_validate(blobs(MOST_ROWS + 1, 1), KERNELS, PRICES)
