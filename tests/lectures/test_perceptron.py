from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, check_teaching, perform

from linclass.errors import LinclassError
from linclass.learn import Dataset, Line, fit_perceptron
from linclass.lessons.perceptron.facts import (
    ROW,
    Facts,
    imperfect_rule,
    machine_run,
    printed_score,
    train,
)

INPUTS = Path(__file__).parents[1] / "inputs"
TERMS = (
    *("linear classifier", "decision boundary", "linearly separable"),
    *("epoch", "learning rate", "neuron"),
)


def performed(**settings):
    show = perform("perceptron", **settings)
    run, said = show.lecture.run, show.said
    check_teaching(show, *TERMS)
    assert ("training.done" in said) == (run.y * run.decide(run.X) > 0).all()
    assert ("training.never" in said) == (run.separable is False)
    return show


def grid_data(seed):
    random = np.random.default_rng(seed)
    return Dataset(random.integers(-3, 4, (8, 2)).astype(float), np.tile([1, -1], 4))


def by_hand(data, epochs, rate=1):
    """Return the row of each update, and each state (w, b), in exact arithmetic."""
    steps = (np.c_[data.X, np.ones(data.n)] * data.y[:, None]).astype(int).astype(object)
    rows, states = [], [np.zeros(3, dtype=object)]
    for row in list(range(data.n)) * epochs:
        if steps[row] @ states[-1] <= 0:
            rows.append(row)
            states.append(states[-1] + rate * steps[row])
    return rows, np.array(states)


def test_the_default_lecture_names_the_markers_and_rosenblatt():
    said = performed().said
    assert "Circles" in said["question.labels"] and "1950s" in said["question.rosenblatt"]
    assert "After 7 updates" in said["training.done"] and "rate.matters" not in said


@pytest.mark.parametrize(
    "data", [SEPARABLE["markup and units"], OVERLAPPING["5,000 points, mixed"]], ids=["few", "many"]
)
def test_awkward_data(data):
    performed(data=data)


def test_a_given_start_and_rate_are_used_and_said():
    given = {"w0": (1, -1), "b0": 2, "learning_rate": 0.5, "notation": "bishop"}
    show = performed(data=str(INPUTS / "sheet.csv"), **given)
    run = show.lecture.run
    assert (*run.states[0], run.learning_rate) == (1, -1, 2, 0.5)
    assert {"update.start-given", "update.first-rated", "rate.matters"} <= set(show.said)
    assert not {"update.start", "update.first"} & set(show.said)


def test_the_cycle_of_xor_is_said_and_the_chart_holds_three_turns():
    show = performed(data=str(INPUTS / "xor.csv"))
    assert "Every 4 updates" in show.said["training.cycle"]
    assert show.lecture.facts.total == 12


def test_a_point_at_the_origin_changes_only_the_bias():
    said = perform("perceptron", data=str(INPUTS / "and.csv"), chapter="update").said
    assert "b falls to −1" in said["update.origin-bias"] and "update.origin" not in said


def test_a_short_run_is_played_from_its_start_so_that_the_key_moment_moves():
    said = perform("perceptron", data=SEPARABLE["all on the margin"], chapter="training").said
    assert "from the start" in said["training.watch"]


def test_the_cap_is_not_taken_for_inseparable_data():
    said = perform("perceptron", max_epochs=1, chapter="training").said
    assert "can be separated" in said["training.capped"] and "training.never" not in said


def test_a_start_that_needs_no_update():
    assert "update.nothing" in performed(w0=(1, 0)).said


@pytest.mark.parametrize("seed", range(30))
def test_the_claims_agree_with_a_run_by_hand(seed):
    data = grid_data(seed)
    facts = Facts(data, run := train(data, None))
    rows, states = by_hand(data, run.epochs)
    products = states @ (np.c_[data.X, np.ones(data.n)] * data.y[:, None]).T
    assert run.indices.tolist() == rows
    assert facts.bumpy == (np.diff((products <= 0).sum(axis=1)) > 0).any()
    if run.cycle:
        assert (states[-1] == states[-1 - run.cycle.length]).all()
    for update in facts.explained:
        before, after = products[update.t : update.t + 2]
        assert (update.before, update.after) == (before[update.row], after[update.row])
        assert update.after - update.before == update.x @ update.x + 1
        assert update.spoiled.tolist() == np.flatnonzero((before > 0) & (after <= 0)).tolist()
    whole, half = facts.rates
    rows, states = by_hand(data, half.epochs, Fraction(1, 2))
    assert whole.indices.tolist() == half.indices.tolist() == rows
    assert (half.states == states).all() and (whole.states == 2 * states).all()
    rule, firing, silent = facts.crossing
    assert rule.w @ firing + rule.b > 0 > rule.w @ silent + rule.b


@pytest.mark.parametrize("seed", range(30))
def test_the_first_guess_makes_a_mistake_and_passes_through_no_point_of_a_grid(seed):
    data = grid_data(seed)
    w = imperfect_rule(data)
    assert np.abs(data.X[data.X.any(axis=1)] @ w).min() > 0.01
    assert (data.y * (data.X @ w) < 0).any()


def test_an_option_that_cannot_be_honoured_is_refused():
    with pytest.raises(LinclassError, match="cannot use --kernel"):
        perform("perceptron", kernel="rbf")


def test_the_number_line_needs_a_bias_which_cuts_it_clear_of_every_point():
    run = Facts(ROW, fit_perceptron(ROW.X, ROW.y, bias=False, max_epochs=1))
    assert not run.run.separable
    lifted = run.row_run
    assert (lifted.y * lifted.decide(lifted.X) / abs(lifted.w[0])).min() > 0.3


def test_the_machine_has_400_photocells_and_enough_mistakes_to_show():
    run = machine_run()
    assert run.X.shape[1] == 400 and len(run.indices) >= 5


def test_the_neuron_adds_up_its_printed_figures_and_never_changes_a_prediction():
    rule = Line(np.array([1.004, 2.004]), 0.104)
    assert printed_score(rule, np.array([0.504, 0.304]), "{:z.2f}") == pytest.approx(1.2)
    assert printed_score(rule, np.array([-0.102, 0]), "{:z.2f}") > 0
