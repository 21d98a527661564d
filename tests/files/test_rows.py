"""No row vanishes: each is used, named as left out, or the subject of a refusal."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linclass.errors import LinclassError
from linclass.learn import fit, from_json, to_json
from linclass.learn.files import read_dataset
from linclass.learn.left_out import LeftOut

INPUTS = Path(__file__).parents[1] / "inputs"


@pytest.mark.parametrize(
    ("name", "options", "sign"),
    [
        ("r-rownames-x1.csv", {"features": "x1,x2"}, 1),
        ("r-rownames-x1.csv", {}, 1),
        ("comments.arff", {}, -1),
        ("points.mat", {}, 1),
        ("pair-x.dat", {"labels": str(INPUTS / "pair-y.dat")}, 1),
        ("single-quoted.csv", {"classes": "-1,1"}, 1),
        ("orange.tab", {"features": "length,girth"}, -1),
        ("headerless-id.data", {"features": "2,3"}, 1),
    ],
)
def test_the_same_points_in_many_forms(name, options, sign):
    svm = fit("svm", INPUTS / name, **options)
    assert len(svm.y) == 24
    assert sign * np.r_[svm.w, svm.b] == pytest.approx([1.5039, 0.75797, -11.6647], abs=1e-4)


@pytest.mark.parametrize("name", ["income.csv", "max.csv", "hash.csv"])
def test_rows_that_look_like_something_else_are_points(name):
    assert read_dataset(INPUTS / name).y.tolist() == [-1, -1, -1, 1, 1, 1]


def test_three_doses_are_three_classes():
    assert fit("svm", INPUTS / "dose3.csv").classes == ("10mg", "5mg", "control")
    with pytest.raises(LinclassError, match="There are 3 classes in column 'group'"):
        read_dataset(INPUTS / "dose3.csv")


def test_a_dog_called_max_moves_the_line():
    assert fit("svm", INPUTS / "max.csv").w == pytest.approx([0.46, 0.31], abs=0.005)


@pytest.mark.parametrize(
    ("name", "model", "words", "setting"),
    [
        ("nd.csv", "svr", "Row 2 of nd.csv has 'ND'", "data"),
        ("years.csv", "svr", "Row 1 of years.csv could be a header.*--label 2020", "data"),
        ("cp1251.csv", "svm", "encoding.*UTF-8", "data"),
        ("headerless-id.data", "svm", "column 1 .* an ID.*--features 2,3", "features"),
        ("ref-number.csv", "svm", "column 'ref' .* an ID.*--features 2,3", "features"),
        ("label-first.txt", "svm", "labels may be in column 1", "label"),
        ("pair-x.dat", "svm", "--labels", "label"),
    ],
)
def test_refusals_name_the_cause_and_the_setting(name, model, words, setting):
    with pytest.raises(LinclassError, match=words) as caught:
        fit(model, INPUTS / name)
    assert caught.value.setting == setting and caught.value.remedy


@pytest.mark.parametrize(("label", "n"), [("2020", 4), ("2", 5)])
def test_the_label_settles_a_header_of_numbers(label, n):
    assert read_dataset(INPUTS / "years.csv", regression=True, label=label).n == n


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("who,x,y\nA,1,5\nB,2,7\nC,6,9\nTotal,9,21", "Row 5 of data.csv could be a point or a sum"),
        ("who,x,y\nA,1,5\nB,2,7\nC,7,9\nMittel,3.3,7", "Row 5 of data.csv could be a point or a"),
        ("who,x,y\nA,1,5\n# B,2,7\nC,7,9\nD,1,1", "Row 3 of data.csv starts with #"),
        ("dose,level\nlow,high\n1,2\n3,5", "Rows 1 and 2 of data.csv could each be the header"),
        ("2020,2019\n1.1,2\n2.3,4\n3.2,6", "Row 1 of data.csv could be a header or a point"),
        ("1,ND\n2,ND\n3,2.1\n4,3.9\n5,5", "Row 1 of data.csv has 'ND'"),
        ("x,y\n03/04,1\n12/25,2", "fractions, or dates"),
        ("x,y\n1/2,1\n1/2/2024,2\n3,4", "Row 3 of data.csv has '1/2/2024'"),
        ("x,y\n1/2,1\n1/0,2\n3,4", "Row 3 of data.csv has '1/0'"),
    ],
)
def test_what_can_be_read_two_ways_is_refused(refusal, text, words):
    assert words in refusal(text, regression=True)


def test_labels_that_differ_only_in_case_are_named(read, caplog):
    data = read("x,y\n1,Aa\n2,Aa\n3,AA\n4,bb\n5, bb\n6,NA\n7,na")
    assert data.classes == ("Aa", "bb") and data.left_out.merged == ("AA", "Aa")
    assert "only the case differs: 'AA', 'Aa'." in caplog.text
    with pytest.raises(LinclassError, match="Only their case tells 'AA', 'Aa', 'aa' apart"):
        read("x,y\n1,AA\n2,Aa\n3,aa")


def test_fractions(read):
    data = read("x,z,c\n1/2,1/2,a\n-2/3,3/4,b\n2,1/3,b")
    assert data.X.tolist() == [[1 / 2, 1 / 2], [-2 / 3, 3 / 4], [2, 1 / 3]]
    assert data.left_out == LeftOut(fractions=("z",))
    assert read("x,c\n2/4,a\n6/4,b", features="x").X.tolist() == [[0.5], [1.5]]


@pytest.mark.parametrize(("classes", "y"), [("b,rest", [1, -1, 1, 1]), ("REST,c", [-1, -1, 1, -1])])
def test_one_class_against_the_rest(read, classes, y):
    data = read("x,y\n1,a\n2,b\n3,c\n4,\n5,a", classes=classes)
    assert (data.y.tolist(), data.skipped) == (y, 1)
    assert data.classes == tuple(classes.lower().split(","))


def test_a_class_called_rest_is_that_class(read):
    assert read("x,c\n1,run\n2,rest\n3,walk", classes="rest,run").X.tolist() == [[1], [2]]


@pytest.mark.parametrize(
    "labels",
    [
        "no\nyes\nno",
        "kind\nno\nyes\nno\n",
        "0 1 0",
        "no,yes,no",
        "id,kind\n7,0\n8,1\n9,0",
        "big cat\nsmall dog\nbig cat",
    ],
)
def test_labels_in_a_second_file(read, tmp_path, labels):
    (tmp_path / "y").write_text(labels)
    data = read("id,x,z\n7,1,2\n8,3,4\n9,5,7", labels=tmp_path / "y")
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 2], [3, 4], [5, 7]], [-1, 1, -1])


@pytest.mark.parametrize(
    ("labels", "words"),
    [("0\n1", "3 rows of data, but y has 2"), ("id,c\n9,0\n8,1\n7,0", "'id' differs")],
)
def test_labels_that_do_not_pair_up(read, tmp_path, labels, words):
    (tmp_path / "y").write_text(labels)
    with pytest.raises(LinclassError, match=words) as caught:
        read("id,x\n7,1\n8,3\n9,5", labels=tmp_path / "y")
    assert caught.value.setting == "labels"


UNTIDY = "Pets\nid,name,x,kind\n4,Ann,1,a\n9,Bo,,a\n2,Cy,5,b\n7,Di,6,c\nSource: us\n"


def test_what_is_left_out_is_named_but_never_stored(read, caplog):
    data = read(UNTIDY, classes="a,b")
    assert data.left_out == LeftOut((4,), (1, 7), (6,), ids=("id",), text=("name",))
    assert caplog.messages == [f"data.csv: {each}" for each in data.left_out.sentences()]
    assert "name" not in str(to_json(data))
    assert from_json(to_json(data)).skipped == 1


def test_python_says_it_once(tmp_path, caplog):
    (tmp_path / "a.csv").write_text(UNTIDY)
    fit("svm", tmp_path / "a.csv", classes="a,b")
    fit("svm", [1, None, 3], [0, 0, 1])
    assert caplog.text.count("Skipped 1 row") == 2


@pytest.mark.parametrize("command", ["fit", "render", "storyboard", "build"])
def test_every_command_says_it_once(run_linclass, tmp_path, command):
    """No line separates these points, so each command stops before its slow work."""
    data, course = tmp_path / "a.csv", tmp_path / "course.toml"
    data.write_text("id,x,c\n7,1,a\n3,2,b\n9,3,a\n4,,a\n")
    course.write_text('version = 1\ndata = "a.csv"\nlectures = ["max-margin", "duality"]\n')
    out = ["-o", tmp_path / "out"]
    arguments = {
        "fit": ["svm", "--data", data, "--json"],
        "render": ["max-margin", "--data", data, "--voice", "none", "-j", "1", *out],
        "storyboard": ["max-margin", "--data", data, *out],
        "build": [course, "--voice", "none", "-j", "1", *out],
    }
    said = run_linclass(command, *arguments[command], status=None).stderr
    assert said.count("a.csv: Skipped 1 row with a missing value: row 5.") == 1, said
    assert said.count("a.csv: Left out as row IDs: 'id'.") == 1


NAMES = ["Max", "Min", "Total", "mean", "Sum", "#2", "#a", "Source", "Tom", "x", "kind", "NA"]
CLASSES = [("cat", "dog"), ("<=50K", ">50K"), ("control", "5mg"), ("0", "1"), ("kind", "total")]
VALUES = st.integers(-999, 999).map(lambda value: value / 10) | st.integers(0, 3)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    rows=st.lists(st.tuples(st.sampled_from(NAMES), VALUES, VALUES), min_size=4, max_size=9),
    classes=st.sampled_from(CLASSES),
    named=st.booleans(),
    header=st.booleans(),
    above=st.sampled_from([[], ["Our pets"], ["# weighed at home", ""]]),
    below=st.sampled_from([[], ["", "Source: ours"]]),
    separator=st.sampled_from(",;\t"),
)
def test_no_row_with_features_and_a_label_is_lost(
    tmp_path_factory, rows, classes, named, header, above, below, separator
):
    table = [("who", "x", "z", "kind")] * header
    table += [(*row, classes[n % 2]) for n, row in enumerate(rows)]
    lines = [separator.join(map(str, row[not named :])) for row in table]
    path = tmp_path_factory.getbasetemp() / "pets.csv"
    path.write_text("\n".join([*above, *lines, *below]))
    data = read_dataset(path, quiet=True)
    assert data.X.tolist() == [list(row[1:]) for row in rows]
    assert len(data.left_out.notes) == sum(map(bool, above + below))
