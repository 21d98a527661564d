import numpy as np
import pytest
from lecture_checks import MARKUP, OVERLAPPING, SEPARABLE, blobs, perform

from linclass.draw import PANEL
from linclass.errors import LinclassError
from linclass.learn import fit_perceptron, is_separable
from linclass.lessons.perceptron_3d.distances import DistanceLearner, DistancePlot, Shadows

AWKWARD = {
    **SEPARABLE,
    **OVERLAPPING,
    "three named": blobs(
        30, 2.3, d=3, features=(*MARKUP["features"], "a_third"), classes=MARKUP["classes"]
    ),
    "forty features, mixed": blobs(300, 0.4, d=40),
}


def check_claims(show):
    lecture, said = show.lecture, show.said
    for chapter, run in (("training", lecture.run), ("replay", lecture.high)):
        wrong = int((run.y * (run.X @ run.w + run.b) <= 1e-12).sum())
        assert (f"{chapter}.done" in said) == (wrong == 0)
        if wrong:
            never = not is_separable(run.X, run.y, bias=run.bias)
            assert f"with {wrong:,} mistake" in said[f"{chapter}.{'never' if never else 'capped'}"]
        else:
            assert f"After {len(run.indices):,} update" in said[f"{chapter}.done"]
    run = lecture.run
    assert ("edge-on.thin" in said) == ("training.done" in said)
    if "edge-on.formula" in said and "edge-on.earlier" not in said:
        farthest = (run.X @ run.w + run.b).max() / np.linalg.norm(run.w)
        assert f"{round(abs(farthest), 2):g}" in said["edge-on.formula"]
    assert ("question.left-out" in said) == (lecture.whole.d > 3)
    assert 200 <= show.seconds <= 360


@pytest.mark.parametrize(
    "settings", [{}, {"seed": 1, "d": 4}, {"seed": 2, "data": "gaussian", "shuffle": True}]
)
def test_the_words_are_true_of_the_runs(settings):
    check_claims(perform("perceptron-3d", **settings))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data(name):
    check_claims(perform("perceptron-3d", data=AWKWARD[name], max_epochs=20))


def test_the_plane_belongs_to_the_features_drawn_and_the_distances_to_all():
    data = SEPARABLE["five features"]
    show = perform("perceptron-3d", data=data, w0=(1, 2, 3, 4, 5), chapter="question")
    assert (data.X[:, :3] == show.lecture.run.X).all() and (data.X == show.lecture.high.X).all()
    assert show.lecture.run.w0.tolist() == [1, 2, 3]
    assert "2 more features" in show.said["question.left-out"]


def test_the_distance_view_puts_exactly_the_mistakes_on_the_wrong_side():
    data = blobs(60, 1.5, d=7)
    run = fit_perceptron(data.X, data.y, max_epochs=2)
    plot = DistancePlot(run, "", "")
    learner = DistanceLearner(plot, run, PANEL, 1)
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
