"""Choosing the columns to draw, and saying what the others would add."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from linclass.learn import Dataset, generate
from linclass.learn.projections import best_columns, feature_gain


def hidden(data, d, seed):
    """Return the data among noise columns, and where its own columns went."""
    random = np.random.default_rng(seed)
    X, places = random.normal(size=(data.n, d)), sorted(random.choice(d, data.d, replace=False))
    X[:, places] = data.X
    return replace(data, X=X * 10.0 ** random.integers(-3, 4, d), features=()), tuple(places)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["circles", "xor", "moons"])
def test_curved_classes_are_found_among_noise(name, seed):
    data, places = hidden(generate(name, 200, seed=seed), 40, seed)
    assert best_columns(data, 2) == places
    assert set(places) < set(best_columns(data, 3))


def test_rings_are_found_in_a_large_table():
    data, places = hidden(generate("circles", 3000), 300, 0)
    assert best_columns(data, 2) == places


@pytest.mark.parametrize("seed", range(4))
def test_a_separable_pair_beats_columns_that_each_look_better(seed):
    random, y = np.random.default_rng(seed), np.resize([1, -1], 120)
    X = random.normal(size=(120, 30)) + y[:, None]
    X[:, 11] = random.normal(size=120)
    X[:, 23] = X[:, 11] + y * 0.05 * np.exp(1.5 * random.normal(size=120))
    assert best_columns(Dataset(X, y), 2) == (11, 23)


def test_a_line_is_not_offered_rings():
    rings = generate("circles", 200)
    clouds = np.random.default_rng(0).normal(size=(200, 2)) + 0.6 * rings.y[:, None]
    data = Dataset(np.c_[rings.X, clouds], rings.y)
    assert (best_columns(data, 2), best_columns(data, 2, straight=True)) == ((0, 1), (2, 3))


@pytest.mark.parametrize("name", ["gaussian", "separable", "moons"])
def test_constants_are_passed_over_and_the_first_copy_is_kept(name):
    data, ones = generate(name, 60), np.ones(60)
    first = data.X[:, 0]
    assert best_columns(Dataset(np.c_[ones, first, 3 * first, first], data.y), 1) == (1,)
    assert best_columns(Dataset(np.c_[ones, data.X, data.X + 5], data.y), 2) == (1, 2)
    assert best_columns(Dataset(np.c_[ones, first, ones], data.y), 2) == (1,)
    assert best_columns(Dataset(np.c_[ones, ones], data.y), 2) == (0,)


def test_regression_takes_the_column_that_explains_most():
    random = np.random.default_rng(0)
    X = random.normal(size=(150, 25))
    data = Dataset(X, X[:, 7] ** 2 + 0.7 * X[:, 3] + 1000, classes=None)
    assert (best_columns(data, 1), best_columns(data, 1, straight=True)) == ((7,), (3,))
    assert feature_gain(data, [7]) is None


def test_the_gain_is_counted_as_scikit_learn_counts_it():
    random, y = np.random.default_rng(1), np.resize([1, -1], 600)
    X = random.normal(size=(600, 6)) + 0.7 * y[:, None]
    gain = feature_gain(Dataset(X, y), (0, 1))
    counts = [
        (SVC(kernel="linear", tol=1e-8).fit(Z, y).predict(Z) != y).sum() for Z in (X[:, :2], X)
    ]
    assert (gain.rows, gain.chosen, gain.every, gain.clear) == (600, *counts, True)
    assert feature_gain(Dataset(X[:, :2], y), (0, 1)) is None


def test_noise_that_fits_the_training_rows_is_no_clear_gain():
    gain = feature_gain(generate("gaussian", 80, 100), (0, 1))
    assert gain.every == 0 < gain.chosen and not gain.clear
