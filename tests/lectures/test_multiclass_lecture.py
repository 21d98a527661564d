import numpy as np
import pytest
from lecture_checks import MARKUP, check_teaching, perform
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC

from linclass.errors import LinclassError
from linclass.learn import MulticlassData
from linclass.learn.files import read_dataset
from linclass.lessons.multiclass.facts import Facts

TERMS = ("multiclass classification", "one-versus-rest", "one-versus-one", "ambiguous", "argmax")


def clouds(count, n, *, d=2, spread=0.4, seed=0, **names):
    random = np.random.default_rng(seed)
    y = np.arange(n) % count
    X = 1.5 * random.normal(size=(count, d))[y] + spread * random.normal(size=(n, d))
    return MulticlassData(X, y, **{"classes": tuple(f"kind {i}" for i in range(count))} | names)


AWKWARD = {
    "three points": MulticlassData([[0, 0], [4, 0], [0, 4]], [0, 1, 2], classes=tuple("abc")),
    "one place": MulticlassData([[1, 2]] * 6, [0, 1, 2] * 2, classes=tuple("abc")),
    "one feature": clouds(4, 40, d=1),
    "markup": clouds(3, 60, features=MARKUP["features"], classes=(*MARKUP["classes"], "Ж")),
    "ten classes": clouds(10, 120, d=5, skipped=2),
}


def test_iris_shows_every_kind_of_ambiguous_place():
    show = perform("multiclass")
    check_teaching(show, *TERMS)
    assert {"claims.nobody", "claims.several", "pairs.tie"} <= show.said.keys()
    assert "versicolor, with 40 mistakes. No straight line" in show.said["rest.worst"]
    assert show.lecture.facts.flowers[0].ravel() == pytest.approx([5.006, 3.428, 1.462, 0.246])
    iris = read_dataset("iris", many=True)
    first, second = (
        (scheme(SVC(kernel="linear", tol=1e-6)).fit(iris.X, iris.y).predict(iris.X) != iris.y).sum()
        for scheme in (OneVsRestClassifier, OneVsOneClassifier)
    )
    assert f"4 features, those counts become {first} and {second}." in show.said["compare.every"]


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data(name):
    show = perform("multiclass", data=AWKWARD[name])
    check_teaching(show, *TERMS)
    assert ("compare.every" in show.said) == (name == "ten classes")


@pytest.mark.parametrize(
    ("data", "words"), [("moons", "three or more classes"), (clouds(11, 44), "can show 10")]
)
def test_too_few_or_too_many_classes_are_refused(data, words):
    with pytest.raises(LinclassError, match=words):
        perform("multiclass", data=data)


@pytest.mark.parametrize("seed", range(6))
def test_the_places_are_what_the_words_say(seed):
    data = clouds(3 + seed % 3, 60, spread=0.7, seed=seed)
    facts = Facts(data, data, (0, 1))

    def scores(record, X):
        return np.column_stack([np.atleast_2d(X) @ each.w + each.b for each in record.records])

    if spot := facts.spot_in(facts.unclaimed):
        assert (scores(facts.ovr, spot.point) <= 0).all()
    if spot := facts.spot_in(facts.contested):
        assert (scores(facts.ovr, spot.point) > 0).sum() >= 2
    if facts.tie:
        duels = zip(facts.pairs, scores(facts.ovo, facts.tie.point)[0], strict=True)
        votes = np.bincount([pair[int(score < 0)] for pair, score in duels])
        assert (votes == votes.max()).sum() > 1
    own = scores(facts.ovr, data.X)
    truth = data.y[:, None] == np.arange(facts.count)
    assert facts.rest_mistakes == ((own > 0) != truth).sum(axis=0).tolist()
    assert (scores(facts.ovr, facts.plain_point) > 0).sum() == 1
    if len(set(scores(facts.ovr, facts.tour).argmax(axis=1))) > 1:
        assert np.ptp(np.sort(scores(facts.ovr, facts.crossing)[0])[-2:]) < 0.01

    points = 3 * np.random.default_rng(seed).normal(size=(500, 2))
    at_points = scores(facts.ovr, points)
    decided = [facts.settled(share)(points) == at_points.argmax(axis=1) for share in (0, 0.5, 1)]
    assert np.array_equal(decided[0], (at_points > 0).sum(axis=1) == 1)
    assert (decided[0] <= decided[1]).all() and decided[2].all()
