from fractions import Fraction

import numpy as np
import pytest
from lecture_checks import blobs, check_teaching, perform
from worked_checks import OR, Tuple, check, random_table, sheet, textbook, value_of

from linclass.errors import LinclassError
from linclass.learn import Dataset, is_separable
from linclass.learn.exact_perceptron import exact_perceptron
from linclass.lessons.perceptron_by_hand.facts import Facts

NAME = "perceptron-by-hand"


def check_arithmetic(facts):
    """Work the exercise again, and compare every line that can be shown."""
    run = facts.run
    w, b, states = Tuple(run.w0), run.b0, [(run.w0, run.b0)]
    for t, pace in enumerate(facts.paces):
        x, y = Tuple(run.X[t % facts.n]), run.y[t % facts.n]
        expected = [score := w * x + b, y * score]
        if y * score <= 0:
            w, b = w + run.learning_rate * y * x, b + run.learning_rate * y * run.bias
            expected += [w, b][: 1 + run.bias]
            states.append((w, b))
        if pace != "skipped":
            for line, value in zip(facts.working(t), expected, strict=True):
                check(line, value[0] if isinstance(value, Tuple) and len(x) == 1 else value)
            assert Fraction(facts.spoken(t)["score"].replace("−", "-")) == score
            assert facts.spoken(t)["fixed"] == (y * (w * x + b) > 0)
    assert facts.wrong == [i for i, x in enumerate(run.X) if run.y[i] * (w * Tuple(x) + b) <= 0]
    assert all(states[count] == state for count, state in facts.milestones.items())
    stretches = facts.stretches(True) + facts.stretches(False)
    assert [t for each in stretches for t in each.visits] == list(range(len(run.trace)))
    assert "skipped" not in facts.paces[: facts.n] + facts.paces[-facts.n :]
    if run.converged and facts.backward:
        w, b = facts.backward
        assert all(y * (Tuple(w) * Tuple(x) + b) > 0 for x, y in zip(run.X, run.y, strict=True))
        assert np.linalg.matrix_rank(np.array([[*w, b], [*run.w, run.b]], dtype=float)) == 2
    if facts.loop:
        assert facts.loop[0][1] == facts.loop[1][1]
        assert not is_separable(np.array(run.X, dtype=float), run.y, bias=run.bias)


def test_the_marker_sees_a_wrong_sum():
    assert value_of(["(-1/2) dot 3", "+ 1", "= -1/2", "<= 0"]) is True
    assert value_of(["(-1/2) dot 3", "+ 1", "= 1/2"]) is False
    assert value_of(["(1, 2)", "+ 1/2 dot (-1) dot (2, 0)", "= (0, 1)"]) is False


@pytest.mark.parametrize("seed", range(40))
def test_every_line_of_a_random_exercise(seed):
    data, bias = random_table(seed), seed % 5 > 0
    options = {"w0": [seed % 3 - 1] * data.d, "learning_rate": 1 / (1 + seed % 4), "bias": bias}
    run = exact_perceptron(data.X, data.y, b0=seed % 2 * bias, max_epochs=60, **options)
    check_arithmetic(Facts(run))


def test_the_default_exercise():
    show = perform(NAME)
    check_teaching(show, "mistake", "learning rate", "epoch", "converged", "linearly separable")
    check_arithmetic(show.lecture.facts)
    assert "(−3/2, 1), with a bias of 1/2" in show.said["answer.replay"]
    assert "correct side" in show.said["first-epoch.moves"] and "answer.backward" in show.said


@pytest.mark.parametrize(
    ("settings", "key", "words"),
    [
        (
            {"data": sheet("sheet"), "w0": (1, -1), "learning_rate": 0.5},
            "answer.replay",
            "5 updates in 3 epochs. The final weights are (−1, 3/2), with a bias of 1/2",
        ),
        ({"data": textbook("lihang_2_1_perceptron")}, "answer.replay", "(1, 1), with a bias of −3"),
        ({"data": sheet("and"), "notation": "esl"}, "answer.check", "Every product is positive"),
        ({"data": sheet("xor")}, "later-epochs.cycle", "Epoch 2 begins with exactly"),
        ({"data": OR, "bias": False}, "answer.inseparable", "through the origin"),
        ({"data": sheet("third"), "max_epochs": 1}, "later-epochs.capped", "limit of 1 epoch,"),
        (
            {"data": random_table(3, 14, 3), "learning_rate": 0.5},
            "later-epochs.skip",
            "skip ahead",
        ),
    ],
)
def test_exercises_from_sheets(settings, key, words):
    show = perform(NAME, **settings)
    check_arithmetic(show.lecture.facts)
    assert words in show.said[key] and show.seconds <= 360
    assert sum(bool(line.answers) for line in show.lecture.timeline) >= 2


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"data": blobs(15, 3)}, "at most 14 rows.*data is perceptron"),
        ({"data": blobs(6, 3, d=4)}, "choose --features"),
        ({"standardize": True}, "square roots"),
        ({"data": Dataset([[0.1234567, 1], [2, 0]], [1, -1])}, "too long to work by hand"),
    ],
)
def test_what_cannot_be_worked_by_hand_is_refused(settings, why):
    with pytest.raises(LinclassError, match=why):
        perform(NAME, **settings)
