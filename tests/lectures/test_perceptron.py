import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, perform

from linclass.errors import LinclassError
from linclass.learn import Dataset
from linclass.learn.geometry import imperfect_rule


def check_claims(show):
    run, said = show.lecture.run, show.said
    total = len(run.indices)
    separated = bool((run.y * run.decide(run.X) > 0).all())
    assert ("training.done" in said) == separated
    assert ("training.never" in said) == (run.separable is False)
    assert ("training.bumpy" in said) == bool((np.diff(run.mistakes) > 0).any())
    if separated:
        assert f"After {total:,} update{'s' * (total != 1)}," in said["training.done"]
    assert 180 <= show.seconds <= 360


@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_the_words_are_true_of_the_run(seed):
    check_claims(perform("perceptron", seed=seed))


@pytest.mark.parametrize("name", [*SEPARABLE, *OVERLAPPING])
def test_awkward_data(name):
    check_claims(perform("perceptron", data={**SEPARABLE, **OVERLAPPING}[name]))


def test_a_textbook_example_keeps_its_numbers():
    show = perform("perceptron", data=SEPARABLE["textbook"], chapter="question,training")
    assert (*show.lecture.run.w, show.lecture.run.b) == (1, 1, -3)
    assert "question.standardized" not in show.said


def test_what_was_done_to_the_data_is_said():
    said = perform("perceptron", data=SEPARABLE["five features"], chapter="question").said
    assert "3 more features" in said["question.left-out"]
    assert "2 rows" in said["question.skipped"]
    said = perform("perceptron", data=SEPARABLE["markup and units"], chapter="question").said
    assert "question.standardized" in said
    assert "_b_ @ref // `c`" in said["question.classes"]


def test_the_cap_is_not_taken_for_inseparable_data():
    said = perform("perceptron", max_epochs=1, chapter="training").said
    assert "training.capped" in said and "training.never" not in said


def test_one_update_and_none():
    said = perform("perceptron", gap=0.95, seed=0, n=4).said
    assert "After 1 update," in said["training.done"]
    assert "update.nothing" in perform("perceptron", w0=(1, 0)).said


def test_a_point_at_the_origin_has_no_arrow_to_flip_or_slide():
    gate = Dataset(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, -1, -1, 1]))
    keys = [
        line.key for line in perform("perceptron", data=gate, chapter="update").lecture.timeline
    ]
    assert keys.count("update.origin") == 2 and "update.born" in keys
    assert not {"update.flip", "update.slide", "update.turn"} & set(keys)


@pytest.mark.parametrize("seed", range(30))
def test_the_first_guess_passes_through_no_point_of_a_grid(seed):
    random = np.random.default_rng(seed)
    X = random.integers(-3, 4, (12, 2)).astype(float)
    w = imperfect_rule(Dataset(X, np.where(X @ random.normal(size=2) > 0, 1, -1)))
    assert np.abs(X[X.any(axis=1)] @ w).min() > 0.01


def test_an_option_that_cannot_be_honoured_is_refused():
    with pytest.raises(LinclassError, match="cannot use --kernel"):
        perform("perceptron", kernel="rbf")


def test_the_bias_cuts_the_row_clear_of_every_point():
    run = perform("perceptron", chapter="bias").lecture.row_run
    assert (run.y * run.decide(run.X) / abs(run.w[0])).min() > 0.3
