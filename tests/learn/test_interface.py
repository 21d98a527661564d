import csv
import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from linclass import learn
from linclass.errors import LinclassError

RECORDS = {
    "perceptron": lambda: learn.fit("perceptron", n=12, shuffle=True),
    "kernel-perceptron": lambda: learn.fit("kernel-perceptron", "moons", n=12),
    "hard": lambda: learn.fit("svm", "xor", n=12, kernel="rbf", C=math.inf),
    "flat": lambda: learn.fit("svm", [[0], [1], [2]], ["b", "a", "b"]),
    "svr": lambda: learn.fit("svr", n=12, kernel="poly"),
    "experiment": lambda: learn.run_experiment(n=30, repeats=2),
    "data": lambda: learn.generate("wave", 5).standardized(),
}


@pytest.mark.parametrize("name", RECORDS)
def test_records_round_trip_through_strict_json(name):
    record = RECORDS[name]()
    text = json.dumps(learn.to_json(record), allow_nan=False)
    copy = learn.from_json(text)
    assert json.dumps(learn.to_json(copy)) == text
    if hasattr(record, "decide"):
        assert np.array_equal(copy.decide(record.X + 0.1), record.decide(record.X + 0.1))


@pytest.mark.parametrize(
    ("model", "settings", "message"),
    [
        ("svn", {}, "Did you mean 'sv"),
        ("svm", {"C": 0}, "-C must be"),
        ("svm", {"gamma": 2}, "--gamma does not apply"),
        ("svm", {"data": "gaussian", "C": math.inf}, "not separable"),
        ("svm", {"data": "a.csv", "gap": 0.2}, "--gap does not apply"),
        ("svm", {"features": "a,b"}, "--features does not apply"),
        ("svm", {"data": "gausian"}, "Did you mean 'gaussian'"),
        ("svm", {"data": "wave"}, "real targets"),
        ("svm", {"kernel": "poly", "coef0": -1}, "positive semi-definite"),
        ("svm", {"kernel": "rbf", "n": 10_001}, "limit of 10,000"),
        ("svr", {"C": math.inf}, "No tube"),
        ("perceptron", {"C": 2}, "-C does not apply"),
        ("perceptron", {"w0": [1]}, "one number for each feature"),
    ],
)
def test_refusals_name_the_cause(model, settings, message):
    with pytest.raises(LinclassError, match=message):
        learn.fit(model, **settings)


@pytest.mark.parametrize(
    ("X", "needed"),
    [([[3, 3], [4, 3], [1, 1]], False), ([[2019], [2022]], True), ([[15, 3000], [21, 6000]], True)],
)
def test_what_needs_standardizing(X, needed):
    assert learn.needs_standardizing(learn.Dataset(X, np.ones(len(X)))) == needed


@pytest.mark.parametrize("kind", [int, float, bool, np.float32])
@pytest.mark.parametrize("collect", [list, np.array])
def test_classes_may_be_given_as_the_labels_are(kind, collect):
    y = np.array([0, 1], kind)
    assert learn.fit("svm", [1, 3], y, classes=collect(y[::-1])).w == pytest.approx([-1])


def test_settings_may_be_numpy_values_and_a_list_may_be_one_number():
    rows = np.array([[0, 1], [1, 3]])
    run = learn.fit("perceptron", rows, label=np.int64(1), features=2, w0=5, bias=np.True_)
    assert run.X.tolist() == [[1], [3]] and run.w0.tolist() == [5]


def test_a_path_is_never_taken_for_a_generator(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("moons").write_text("x,y\n1,a\n3,b\n")
    assert len(learn.fit("svm", Path("moons")).y) == 2


def test_a_point_with_a_missing_value_is_given_no_class():
    record = learn.fit("svm", [1, 2, 5, 6, 9, 10], list("aabbcc"))
    with pytest.raises(LinclassError, match=r"missing.* at index 1"):
        record.predict([[1], [math.nan]])


def test_too_many_trials_are_refused_by_their_number():
    with pytest.raises(LinclassError, match="has 160,000 trials"):
        learn.run_experiment("svm", n=range(2, 402), seed=range(400), repeats=1)


def test_fit_reads_a_file_and_counts_skipped_rows(run_linclass, tmp_path):
    path = tmp_path / "years.csv"
    path.write_text("year,[bold]kind\n2019,a\n2020,a\nNA,a\n2021,b\n2022,b\n")
    done = run_linclass("fit", "svm", "--data", path, "-C", "inf", "--json")
    record = learn.from_json(done.stdout)
    np.testing.assert_allclose([*record.w, record.b], [2, -4041])
    assert json.loads(done.stdout)["support"] == [1, 2] and "Skipped 1 row" in done.stderr
    table = run_linclass("fit", "perceptron", "--data", path).stdout
    assert "hit the cap" in table and "are separable" in table and "[bold]kind" in table


@pytest.mark.parametrize("model", ["kernel-perceptron", "svm", "svr"])
def test_fit_prints_a_table(run_linclass, model):
    record, lines = learn.fit(model), run_linclass("fit", model).stdout.splitlines()
    heading = next(at for at, line in enumerate(lines) if line.endswith("f(x)"))
    point, *_, decision = lines[heading + 1].split()
    assert int(point) == record.support[0] + 1
    assert float(decision) == pytest.approx(record.decision[record.support[0]], rel=1e-5)


def test_experiment_in_three_forms(run_linclass):
    command = ("experiment", "--model", "pocket,hard-svm", "-n", "8,80", "--repeats", "3")
    rows = json.loads(run_linclass(*command, "--json").stdout)
    cells = list(csv.DictReader(run_linclass(*command, "--csv").stdout.splitlines()))
    assert (rows[3]["risk"], rows[3]["not_separable"], cells[3]["risk"]) == (None, 3, "")
    assert float(cells[0]["risk"]) == rows[0]["risk"] == pytest.approx(np.mean(rows[0]["risks"]))
    assert f"{rows[0]['risk']:.4f}" in run_linclass(*command).stdout


def test_experiment_counts_the_trials_that_an_infinite_C_leaves_out(run_linclass):
    lines = run_linclass("experiment", "--model", "svm", "-C", "1,inf", "-n", 80).stdout.split("\n")
    assert [line.split()[-1] for line in lines[2:5]] == ["not_separable", "-", "20"]


def test_fit_prints_in_a_notation(run_linclass, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("u,kind\n1,a\n3,b\n")

    def rows(*options):
        lines = run_linclass("fit", "svm", "--data", path, *options).stdout.splitlines()
        return [line.split() for line in lines]

    bishop, esl = rows("--notation", "bishop"), rows("--notation", "esl", "--fractions")
    assert ["point", "t", "a", "kind", "slack", "f(x)"] in bishop and ["w", "(1)"] in bishop
    assert all(row in esl for row in (["beta", "(1)"], ["beta_0", "-2"], ["|beta|", "1"]))
    refused = run_linclass("fit", "svm", "--json", "--notation", "esl", status=2)
    assert "Leave out --notation" in refused.stderr


def test_a_small_fit_imports_nothing_slow():
    code = "import sys, linclass.learn as l; l.fit('svm', kernel='rbf'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cvxopt" in loaded and not {"manim", "scipy"} & {*loaded}
