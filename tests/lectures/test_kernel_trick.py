from pathlib import Path

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, blobs, check_teaching, perform, take_stills
from scipy.optimize import linprog

from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn import Dataset, generate
from linclass.lessons.kernel_trick.facts import Chain, Facts, eigenvalues

AWKWARD = {**SEPARABLE, **OVERLAPPING}
TERMS = ("feature map", "feature space", "Gram matrix", "Mercer")
TWO_CLUSTERS = str(Path(__file__).parents[1] / "inputs" / "two_clusters.csv")


def lifted(X):
    return np.c_[X[:, 0] ** 2, 2**0.5 * X[:, 0] * X[:, 1], X[:, 1] ** 2]


def separable(X, y):
    rows = -y[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(X)), bounds=(None, None)).success


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ({}, {"question.hopeless", "plane.hard", "plane.clean", "plane.ellipse", "kernel.same"}),
        ({"data": "xor", "seed": 1, "notation": "esl"}, {"plane.branches"}),
        ({"data": "gaussian", "seed": 2, "notation": "bishop"}, {"plane.soft", "plane.mixed"}),
        ({"C": 0.05, "kernel": "poly", "degree": 2, "notation": "cs229"}, {"plane.lenient"}),
        ({"data": TWO_CLUSTERS}, {"question.possible", "question.origin", "plane.clean"}),
        ({"data": AWKWARD["two points"]}, {"plane.clean"}),
        ({"data": AWKWARD["95 to 5, mixed"]}, {"plane.soft"}),
    ],
)
def test_the_words_are_true_of_the_fit(settings, lines):
    show = perform("kernel-trick", **settings)
    check_teaching(show, *TERMS)
    facts, said = show.lecture.facts, show.said
    X, y, svm = facts.data.X, facts.data.y, facts.svm
    assert lines <= said.keys()
    assert ("question.origin" in said) == (X != show.lecture.data.X).any()
    wrong = (y * (lifted(X) @ svm.w + svm.b) <= 0).sum()
    assert ("plane.clean" in said) == (wrong == 0)
    if "plane.mixed" in said:
        assert f"gets {wrong:,} point" in said["plane.mixed"]
    if "plane.ellipse" in said:
        assert svm.w[1] ** 2 < 2 * svm.w[0] * svm.w[2]
    value = f"{round(float(facts.pair.a @ facts.pair.b) ** 2, 2):,.8g}"
    assert value in said["shortcut.long"] and value in said["shortcut.short"]


@pytest.mark.parametrize("seed", range(16))
def test_the_claims_agree_with_a_linear_program(seed):
    data = generate(("circles", "moons", "gaussian", "xor")[seed % 4], 10 + 3 * seed, seed=seed)
    facts = Facts.of(data, None)
    X, y = lifted(data.X - facts.origin), data.y
    assert facts.needs_curve == (not separable(data.X, y))
    assert facts.mixed_when_lifted == (not separable(X, y)) == (not facts.hard)
    assert facts.direct.decision == pytest.approx(X @ facts.svm.w + facts.svm.b, 1e-4, 1e-4)
    assert facts.data.original == pytest.approx(data.X)
    if facts.origin.any():
        assert not separable(lifted(data.X), y)


@pytest.mark.parametrize("seed", range(12))
def test_the_lift_separates_whatever_a_line_does(seed):
    data = blobs(8 + 6 * seed, 2.05 + seed % 3, seed=seed, share=(0.5, 0.3)[seed % 2])
    facts = Facts.of(data.standardized(), None)
    assert facts.hard and not facts.svm.mistakes
    assert facts.data.original == pytest.approx(data.X)


def test_the_origin_moves_to_the_center_of_rings_and_between_overlapping_clusters():
    rings = generate("circles", 60, seed=3)
    facts = Facts.of(Dataset(rings.X + np.array([2, 1]), rings.y), None)
    assert facts.hard and facts.origin == pytest.approx((2, 1), abs=0.3)
    assert Facts.of(blobs(200, 1.7).standardized(), None).svm.mistakes < 25


@pytest.mark.parametrize("name", [name for name in AWKWARD if AWKWARD[name].d == 2])
def test_the_kernel_passes_mercers_test_and_nearness_fails_it(name):
    chain = Chain.among(AWKWARD[name].standardized().X)
    assert chain.gram == pytest.approx(lifted(chain.places) @ lifted(chain.places).T)
    assert eigenvalues(chain.gram).min() >= 0
    assert chain.nearness[:3, :3].tolist() == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    assert eigenvalues(chain.nearness)[-1] == pytest.approx(np.linalg.eigvals(chain.nearness).min())
    assert eigenvalues(chain.nearness)[-1] < -0.41
    assert [1, -1, 1] @ chain.nearness[:3, :3] @ [1, -1, 1] == 3 - 4


def test_only_the_kernel_with_a_constant_follows_rings_that_slide():
    facts = Facts.of(data := generate("circles", 44, seed=1075), None)
    first, last = facts.sliding(0), facts.sliding(1)
    assert np.array_equal(first.X, data.X) and first.mistakes == 0 < last.mistakes
    assert last.decide(-data.X) == pytest.approx(last.decide(data.X))
    assert facts.fit_slid(1, coef0=1).mistakes == 0


def test_a_long_legend_is_back_from_under_the_question_when_the_classes_are_named():
    settings = Settings(data=TWO_CLUSTERS, chapter="question")
    _, stills = take_stills(catalog.find("kernel-trick"), settings, size=None)
    shown = {still.line.key: still.labels for still in stills}
    assert "question.standardized-note" in shown["question.classes"]


def test_a_solution_that_predicts_one_class_has_no_plane():
    said = perform("kernel-trick", data=AWKWARD["95 to 5, mixed"], C=1e-3, chapter="plane").said
    assert {"plane.none", "plane.blank"} <= said.keys() and "plane.cut" not in said


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"kernel": "rbf"}, "kernel-svm"),
        ({"degree": 3}, "kernel-svm"),
        ({"data": "gaussian", "C": np.inf}, "No plane separates the lifted points"),
        ({"epsilon": 1}, "cannot use --epsilon"),
    ],
)
def test_refusals(settings, cause):
    with pytest.raises(LinclassError, match=cause):
        perform("kernel-trick", **settings)
