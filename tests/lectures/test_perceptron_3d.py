from pathlib import Path

import numpy as np
import pytest
from lecture_checks import MARKUP, OVERLAPPING, SEPARABLE, blobs, check_teaching, perform

from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn import fit_perceptron, is_separable
from linclass.lessons.perceptron_3d.facts import Facts, printed_step
from linclass.lessons.perceptron_3d.views import DistanceLearner, DistancePlot, Shadows

NAMED = {"features": (*MARKUP["features"], "a_third"), "classes": MARKUP["classes"]}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"seed": 1, "d": 4, "notation": "esl", "learning_rate": 0.5, "b0": 1},
        {"seed": 2, "data": "gaussian", "shuffle": True, "notation": "bishop"},
        {"data": str(Path(__file__).parents[1] / "inputs" / "dup3d.csv"), "notation": "cs229"},
        {"data": SEPARABLE["one feature"]},
        {"data": OVERLAPPING["xor"]},
        {"data": blobs(30, 2.3, d=3, stretch=(0.002, 9e4, 1), **NAMED)},
        {"data": blobs(300, 0.4, d=40), "max_epochs": 20},
    ],
)
def test_the_words_are_true_of_the_runs(settings):
    show = perform("perceptron-3d", **settings)
    check_teaching(show, "hyperplane", "normal vector")
    facts, said = show.lecture.facts, show.said
    for chapter, run in (("training", facts.run), ("replay", facts.high)):
        wrong = (run.y * (run.X @ run.w + run.b) <= 1e-12).sum()
        assert (f"{chapter}.done" in said) == (wrong == 0)
        assert (f"{chapter}.never" in said) == (not is_separable(run.X, run.y, bias=run.bias))
    run = facts.run
    assert ("edge-on.thin" in said) == ("training.done" in said)
    if "edge-on.formula" in said and "edge-on.earlier" not in said:
        farthest = (run.X @ run.w + run.b).max() / np.linalg.norm(run.w)
        assert f"{round(abs(farthest), 2):g}" in said["edge-on.formula"]
    margins = run.y * (run.X @ facts.example.w)
    counts = f"from {(margins <= 0).sum()} mistake", f"to {(margins >= 0).sum()}."
    assert all(count in said["plane.reversed"] for count in counts)
    assert f"It has {facts.high.X.shape[1] - 1}." in said["beyond.hyperplane"]
    assert ("update.rate" in said) == ("learning_rate" in settings)
    assert ("update.first" in said) == ("b0" not in settings)


def test_each_run_starts_from_the_weights_of_its_own_features():
    whole, columns = SEPARABLE["five features"], (0, 2, 4)
    chosen = Settings(w0=(1, 2, 3, 4, 5), b0=-9, learning_rate=0.5)
    facts = Facts.of(whole.take(columns), whole, columns, chosen)
    for run, start in ((facts.run, [1, 3, 5, -9]), (facts.high, [1, 2, 3, 4, 5, -9])):
        first = run.indices[0]
        assert run.states[0].tolist() == start
        assert run.states[1] - start == pytest.approx(run.y[first] * np.r_[run.X[first], 1] / 2)


@pytest.mark.parametrize("seed", range(6))
def test_the_plane_turns_unless_the_step_lies_along_w(seed):
    data = blobs(20, 1, d=3, seed=seed, stretch=(1, seed % 2, seed % 2))
    facts = Facts.of(data, data, (0, 1, 2), Settings(max_epochs=2))
    for t in range(1, 4):
        assert facts.turns(t) == (np.linalg.matrix_rank(facts.run.weights[t : t + 2]) == 2)


@pytest.mark.parametrize("hidden", range(3))
def test_the_opening_line_uses_only_the_features_in_view(hidden):
    data = blobs(40, 4, d=3).take(tuple(np.roll(range(3), hidden)))
    facts = Facts.of(data, data, (0, 1, 2), Settings(max_epochs=2))
    for swing in (0.25, 0.75, 0):
        line = facts.flat_line(swing)
        assert line.w[facts.hidden_axis] == 0 and np.linalg.norm(line.w) == pytest.approx(1)
        assert line.decide(data.X).mean() == pytest.approx(0)
        assert line.decide(data.X)[data.y > 0].mean() > 0


def test_the_distance_view_puts_exactly_the_mistakes_on_the_wrong_side():
    data = blobs(60, 1.5, d=7)
    run = fit_perceptron(data.X, data.y, max_epochs=2)
    plot = DistancePlot(run, "", "")
    learner = DistanceLearner(plot, run, 1)
    for t in range(1, len(run.indices) + 1):
        learner.show(t)
        assert np.array_equal(np.flatnonzero(data.y * plot.dots.X[:, 0] <= 0), run.wrong(t))
    assert plot.limits.holds(plot.dots.X).all()


@pytest.mark.parametrize(("d", "plots"), [(4, 6), (10, 45), (40, 48)])
def test_all_shadows_of_a_point_gather_at_its_distance(d, plots):
    data = blobs(50, 2.5, d=d)
    wall, view = Shadows(data), DistancePlot(fit_perceptron(data.X, data.y), "", "")
    first = wall.dots.X.reshape(50, plots, 2)[:, 0]
    assert np.corrcoef(first.T, data.X[:, :2].T)[[0, 1], [2, 3]] == pytest.approx(1)
    wall.gather(view.dots).interpolate(1)
    assert np.allclose(wall.dots.X, np.repeat(view.to_frame(view.dots.X)[:, :2], plots, axis=0))


def test_no_update_at_all():
    said = perform("perceptron-3d", w0=(1, 0, 0), chapter="update,training").said
    assert "update.nothing" in said and "training.watch" not in said


@pytest.mark.parametrize(
    ("settings", "cause"), [({"C": 2}, "cannot use -C"), ({"w0": (1, 2)}, "each feature: 3")]
)
def test_refusals(settings, cause):
    with pytest.raises(LinclassError, match=cause):
        perform("perceptron-3d", **settings)


def test_an_update_adds_up_as_printed():
    random = np.random.default_rng(0)
    for old, step in random.uniform((0.5, -0.4), (9, -0.01), (200, 3, 2)).swapaxes(1, 2):
        figures, adds_up = printed_step(old, step)
        assert adds_up and figures == pytest.approx(step, abs=0.01)
        assert old.round(2) + figures.round(2) == pytest.approx((old + step).round(2))
    figures, adds_up = printed_step(np.array([2.5e6]), np.array([3.0]))
    assert figures == 3 and not adds_up
