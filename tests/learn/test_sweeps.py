"""Sweeps, and the rows that they train and validate on."""

import numpy as np
import pytest
from sklearn.svm import SVC

from linclass.core.settings import Settings
from linclass.learn import Dataset, fit_svm, fit_svr, generate, is_separable, load_data
from linclass.learn.geometry import widest_street
from linclass.learn.splits import sample_rows
from linclass.learn.sweeps import Sweep, sweep_C, sweep_epsilon
from linclass.lessons.shared.split import Split
from linclass.lessons.soft_margin.stray import Walk


def rows_of(data):
    return set(map(tuple, data.X))


def test_an_answer_does_not_depend_on_what_was_asked_before():
    random = np.random.default_rng(0)
    X = random.integers(1, 6, (80, 2))  # Points repeat, so α is not unique.
    first = fit_svm(X, np.where(X.sum(axis=1) + random.normal(size=80) > 6, 1, -1))
    values = 10 ** random.uniform(-2, 2, 25)
    one, other = (Sweep(sweep_C(first), (0.01, 100), log=True) for _ in range(2))
    answers = {value: one.at(value).record for value in values}
    assert not all(svm.alpha_unique for svm in answers.values())
    for value in values[::-1]:
        assert other.at(value).record.alpha == pytest.approx(answers[value].alpha, abs=1e-9)


@pytest.mark.parametrize(("n", "solved_at"), [(40, 0.37), (700, 10**-0.4)])
def test_a_value_has_its_real_solution_or_that_of_the_nearest_stop(n, solved_at):
    data = generate("gaussian", n)
    first = fit_svm(data.X, data.y, C=3)
    sweep = Sweep(sweep_C(first), (0.01, 100), log=True)
    value, svm = sweep.at(0.37)
    assert value == svm.C == pytest.approx(solved_at)
    oracle = SVC(kernel="linear", C=value, tol=1e-9).fit(data.X, data.y)
    assert svm.w == pytest.approx(oracle.coef_[0], abs=1e-4)
    assert (sweep.at(0).value, sweep.at(1e9).value, sweep.at(3).record) == (0.01, 100, first)


def test_a_sweep_may_run_downward():
    data = generate("wave", 20)
    sweep = Sweep(sweep_epsilon(fit_svr(data.X, data.y)), (1, 0))
    assert [sweep.at(value).record.epsilon for value in (2, 0.123, -1)] == [1, 0.123, 0]


@pytest.mark.parametrize("positives", [1, 300, 999])
def test_a_sample_keeps_both_classes_and_their_shares(positives):
    data = Dataset(np.arange(1000)[:, None], np.where(np.arange(1000) < positives, 1, -1))
    sample = sample_rows(data, 100, seed=3)
    assert sample.n == 100 and (np.diff(sample.X[:, 0]) > 0).all()
    assert (sample.y > 0).sum() == np.clip(positives // 10, 1, 99)


@pytest.mark.parametrize(("name", "validated"), [("moons", 2000), ("wave", None)])
def test_a_split_of_many_points_trains_on_a_stated_sample(name, validated):
    settings = Settings(data=name, n=20_000)
    split = Split.of(load_data(settings, regression=name == "wave"), settings)
    assert (split.sampled, split.held_out, split.available) == (True, False, 20_000)
    assert (split.train.n, split.validation and split.validation.n) == (5000, validated)
    assert split.swept.n == 800 and rows_of(split.swept) < rows_of(split.train)


def test_a_split_of_a_file_holds_rows_out():
    data = generate("moons", 80)
    split = Split.of(data, Settings(data=data, kernel="poly", degree=4))
    assert (split.held_out, split.sampled, split.kernel.degree) == (True, False, 4)
    assert rows_of(split.train) == rows_of(data) - rows_of(split.validation) != rows_of(data)


CELSIUS = np.random.default_rng(0).uniform(0, 35, 30).round(1)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("x", "slope", "offset"), [(np.arange(1.0, 10), 2, 0), (CELSIUS, 1.8, 32), (CELSIUS, 1, 273.15)]
)
def test_no_street_fits_between_the_rounding_errors_of_points_in_line(
    x, slope, offset, standardize
):
    data = Dataset(np.c_[x, slope * x + offset], np.where(x > np.median(x), 1, -1))
    walk = Walk(data.standardized() if standardize else data)
    assert min(svm.width for svm in walk.hard.records) > 1e-4 * walk.first.width
    for walked in np.linspace(walk.limit + 0.01, 1, 9):
        mixed = walk.joined.moved(-1, walk.place(walked))
        assert widest_street(mixed) is None and not is_separable(mixed.X, mixed.y)
