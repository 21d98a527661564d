"""Three or more classes: reading them, the two schemes, and their records."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.linear_model import Perceptron
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC

from linclass import learn
from linclass.cli.fit import command
from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn import MulticlassData, MulticlassRecord, fit, fit_multiclass
from linclass.learn.files import dataset_from_arrays
from linclass.learn.projections import best_columns
from linclass.learn.splits import hold_out, sample_rows
from linclass.publish.site.exports import data_csv

ORACLES = {"ovr": OneVsRestClassifier, "ovo": OneVsOneClassifier}


def blobs(seed, count):
    random = np.random.default_rng(seed)
    y = np.arange(15 * count) % count
    return 1.5 * random.normal(size=(count, 3))[y] + random.normal(size=(len(y), 3)), y


@pytest.mark.parametrize("scheme", ORACLES)
@pytest.mark.parametrize(("seed", "kernel"), [(0, "linear"), (1, "rbf"), (2, "linear"), (3, "rbf")])
def test_predictions_are_those_of_scikit_learn(scheme, seed, kernel):
    X, y = blobs(seed, 3 + seed)
    record = fit("svm", X, y, kernel=kernel, multiclass=scheme)
    oracle = ORACLES[scheme](SVC(kernel=kernel, gamma=record.records[0].kernel.gamma, tol=1e-6))
    points = np.vstack([X, 2 * np.random.default_rng(seed).normal(size=(200, 3))])
    second, best = np.sort(oracle.fit(X, y).decision_function(points))[:, -2:].T
    clear = points[best - second > 1e-4]
    assert len(clear) > 0.9 * len(points)
    assert np.array_equal(record.predict(clear), oracle.predict(clear))
    assert max(max(vars(each.kkt).values()) for each in record.records) < 1e-8


@pytest.mark.parametrize("scheme", ORACLES)
def test_the_perceptrons_agree_with_scikit_learn_and_each_other(scheme):
    X, y = blobs(5, 4)
    oracle = ORACLES[scheme](Perceptron(shuffle=False, tol=None, max_iter=7)).fit(X, y)
    for model, more in (("perceptron", {}), ("kernel-perceptron", {"kernel": "linear"})):
        record = fit(model, X, y, multiclass=scheme, max_epochs=7, **more)
        assert np.array_equal(record.predictions, oracle.predict(X))


def test_ties_go_to_the_larger_total_and_then_to_the_earlier_class():
    def winner(scheme, *scores):
        lines = tuple(learn.Line(np.zeros(1), score) for score in scores)
        record = MulticlassRecord(scheme, tuple("abc"), np.zeros((1, 1)), np.zeros(1, int), lines)
        return record.predicted[0], len(record.ties)

    assert winner("ovr", -3, -1, -2) == ("b", 0)
    assert winner("ovr", -3, 1, 1 + 1e-13) == ("b", 1)
    assert winner("ovo", 0.1, 9, -0.1) == ("b", 0)  # b beats a and c, however large c's total
    assert winner("ovo", 1, -1, 3) == ("c", 1)  # a circle of wins
    assert winner("ovo", 1, -1, 1) == winner("ovo", 0, 0, 0) == ("a", 1)


@pytest.mark.parametrize("model", ["svm", "perceptron", "kernel-perceptron"])
def test_the_command_prints_a_record_that_opens_again(model):
    options = [
        model,
        "--data",
        "iris",
        "--multiclass",
        "ovo",
        *["--max-epochs=5"] * (model != "svm"),
    ]
    printed = json.loads(CliRunner().invoke(command, [*options, "--json"]).stdout)
    record = learn.from_json(printed)
    assert printed["predicted"] == list(record.predicted)
    assert printed["problems"][0] == {"positive": "versicolor", "negative": "setosa"}
    assert [type(learn.from_json(each)) for each in printed["records"]] == [
        type(each) for each in record.records
    ]
    assert 150 - np.trace(printed["confusion"]) == printed["mistakes"]
    report = CliRunner().invoke(command, options).stdout
    assert f"{record.mistakes} of 150 training points" in report


def read(labels, **options):
    return dataset_from_arrays(np.arange(len(labels)) / 7, labels, many=True, **options)


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (["cat"] * 5 + ["dog"] * 5 + ["dgo"], "Only row 10 has 'dgo': is it a slip"),
        (["setosa"] * 20 + ["other"] * 20 + ["setossa"] * 4, "Row 40 and 3 more have 'setossa'"),
        (["yes", "no", "y", "n"] * 9, "have 'y'"),
        ([0, 1] * 50 + [11, 11], "'11': is it a slip"),
        (list(range(60)) * 3, "There are 60 classes.*svr"),
        ([0.5, 1.5, 2.5] * 4, "There are 3 classes.*svr"),
        ([3, 9, 4, 7, 1], "There are 5 classes"),
        ([f"kind {i}" for i in range(31)] * 2, "the limit is 30"),
    ],
)
def test_slips_and_measurements_do_not_become_classes(labels, words):
    with pytest.raises(LinclassError, match=words):
        read(labels)


@pytest.mark.parametrize(
    "labels",
    [
        ["A", "B", "AB", "O"] * 3,
        ["male", "female", "other"] * 4,
        ["type 1", "type 2"] * 30 + ["type 3"] * 5,
    ],
)
def test_classes_that_only_look_alike_are_kept(labels):
    assert set(read(labels).classes) == set(labels)


def test_named_classes_are_taken_in_their_order():
    data = read(list("abcdab"), classes="c,rest,a")
    assert (data.classes, data.y.tolist()) == (("c", "rest", "a"), [2, 1, 0, 1, 2, 1])
    assert read(list("abcdab"), classes="d,c,a").left_out.other_classes == (1, 5)
    assert read(list("abcdab"), classes="b,a").y.tolist() == [1, -1, 1, -1]
    for classes, words in (("a,b,a", "'a' twice"), ("a,b,c,rest", "No class is left")):
        with pytest.raises(LinclassError, match=words):
            read(list("abcabc"), classes=classes)


def test_refusals():
    with pytest.raises(LinclassError, match="There are 3 classes"):
        learn.load_data(Settings(data=read(list("abcabc"))))
    with pytest.raises(LinclassError, match="does not apply to two classes"):
        fit("svm", "moons", multiclass="ovo")
    with pytest.raises(LinclassError, match="does not apply to svr"):
        fit("svr", multiclass="ovo")
    with pytest.raises(learn.NotSeparable, match="'versicolor' against the rest: "):
        fit("svm", "iris", C="inf")
    large = MulticlassData(
        np.zeros((60_000, 1)), np.arange(60_000) % 10, classes=tuple("abcdefghij")
    )
    with pytest.raises(LinclassError, match="600,000 rows in all"):
        fit_multiclass(large)


def test_samples_columns_and_downloads_keep_every_class():
    random = np.random.default_rng(0)
    y = np.repeat([0, 1, 2, 3], [600, 2, 200, 198])
    X = random.normal(size=(1000, 30))
    X[:, [7, 21]] += 5 * np.c_[y % 2, y // 2]
    data = MulticlassData(X, y, classes=tuple("abcd"))
    assert np.bincount(sample_rows(data, 100).codes).tolist() == [60, 1, 20, 19]
    assert sum(part.n for part in hold_out(data, 0)) == 1000
    assert best_columns(data, 2) == (7, 21)
    assert [line[-2] for line in data_csv(data).splitlines()[1:]] == ["abcd"[each] for each in y]
