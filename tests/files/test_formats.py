"""Workbooks, and ARFF, LIBSVM, MATLAB and NumPy files."""

import datetime
import subprocess
import sys

import numpy as np
import pytest
from scipy.io import savemat

from linclass.errors import LinclassError
from linclass.learn.files import read_dataset

ROWS = [["size", "mass", "kind"], [1.234, 20, "cat"], [2.345, 30, "dog"]]
X = [[1.234, 20], [2.345, 30]]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Pets": ROWS},
        {"Pets": [["Our pets"], [], *ROWS, [], ["Total", 50]]},
        {"Pets": [[], *([None, None, *row] for row in ROWS)]},
        {"Pets": [ROWS[0], ["1.2340", " 20", "cat"], [2.345, "30", "dog"]]},
        {"About": [["Weighed at home"]], "Empty": [], "Pets": ROWS},
        {"Pets": ROWS, "Old": [["a", "b"], [1, 0], [2, 1]], "hidden": ["Old"]},
    ],
)
def test_workbook_layouts(workbook, sheets):
    data = read_dataset(workbook(**sheets))
    assert (data.X.tolist(), data.features, data.source) == (X, ("size", "mass"), "book.xlsx")


def test_choosing_a_sheet(workbook):
    path = workbook(Other=[["a", "b"], [1, 0], [2, 1]], Pets=ROWS)
    with pytest.raises(LinclassError, match=r'data on 2 sheets.*"book.xlsx#Other"'):
        read_dataset(path)
    with pytest.raises(LinclassError, match="Did you mean 'Pets'"):
        read_dataset(f"{path}#Pest")
    assert read_dataset(f"{path}#pets").X.tolist() == X
    assert read_dataset(path, label="kind").X.tolist() == X


def test_workbook_cell_types(workbook):
    day = datetime.date(2024, 3, 1)
    rows = [["day", 2019, "ok"], [day, 1, True], [day, "#N/A", True], [day, 3, False]]
    data = read_dataset(workbook(Sheet=rows))
    assert (data.X.tolist(), data.y.tolist(), data.skipped) == ([[1], [3]], [1, -1], 1)


def test_workbook_error_gives_the_sheet_row(workbook):
    with pytest.raises(LinclassError, match=r"Row 6 of book.xlsx has '#DIV/0!'"):
        read_dataset(workbook(Pets=[[], [], *ROWS, ["#DIV/0!", 1, "cat"]]))


def test_libsvm(read):
    data = read("# comment\n+1 1:2 3:4.5\n-1\n\n-1 qid:7 2:-1e-2 # why\n")
    assert data.X.tolist() == [[2, 0, 4.5], [0, 0, 0], [0, -0.01, 0]]
    assert (data.y.tolist(), data.features) == ([1, -1, -1], ("x1", "x2", "x3"))
    assert read("1 0:2\n-1 1:1").X.tolist() == [[2, 0], [0, 1]]
    assert read("0.5 1:2 2:3\n7 2:1", features="2", regression=True).y.tolist() == [0.5, 7]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1 1:2 2:x", "Row 3 of data.csv cannot be read: '1 1:2 2:x'"),
        ("1 1:2 7", "Row 3 of data.csv cannot"),
        ("1 1:2 1:3", "rising order"),
        ("1:2 2:3", "as its label"),
        ("1 1:inf", "infinite"),
        ("1 999999999:1", "the limit is"),
    ],
)
def test_libsvm_refusals(refusal, line, words):
    assert words in refusal(f"1 1:1\n-1 1:2\n{line}\n1 1:4")


ARFF = "% a, b\n@RELATION r\n@attribute 'Größe' real\n@attribute kind {Bär,'a b'}\n@DATA\n"


def test_arff(read, refusal):
    data = read(ARFF + "1.234,Bär\n% no\n?,Bär\n2,'a b'\n3,?\n")
    assert (data.X.tolist(), data.features) == ([[1.234], [2]], ("Größe",))
    assert (data.classes, data.left_out.incomplete) == (("a b", "Bär"), (8, 10))
    for row in ("x,Bär", "1", "1,cat", "1,Bär,3"):
        assert "Row 7 of data.csv cannot be read" in refusal(f"{ARFF}1,Bär\n{row}\n2,Bär")
    assert "attributes" in refusal(ARFF.replace("real", "string") + "a,Bär")


@pytest.mark.parametrize("save", [np.savez, lambda file, **arrays: savemat(file, arrays)])
def test_named_arrays(tmp_path, save):
    def read(part="", **arrays):
        with (tmp_path / "a").open("wb") as file:
            save(file, **arrays)
        data = read_dataset(f"{tmp_path / 'a'}{part}")
        return data.X.tolist(), data.y.tolist()

    points, y = np.array([[1.0, 2], [3, 4], [5, 7]]), np.array([0, 1, 0])
    right = points.tolist(), [-1, 1, -1]
    assert read(y=y, X=points, Xval=points + 1, yval=1 - y) == right
    assert read(target=y[:, None], data=points.T, count=3) == right
    assert read(table=np.column_stack([points, y])) == right
    assert read("#P,t", P=points, Q=points + 1, t=y) == right
    with pytest.raises(LinclassError, match="a#X,y"):
        read(P=points, Q=points, t=y)
    with pytest.raises(LinclassError, match="differ in length"):
        read(X=points, y=np.arange(5))


def test_numpy_files_are_never_unpickled(tmp_path):
    np.save(tmp_path / "a.npy", np.array([[1, "a"], [2, "b"]], dtype=object))
    with pytest.raises(LinclassError, match="without objects"):
        read_dataset(tmp_path / "a.npy")


def test_reading_imports_nothing_heavy():
    code = "import sys, linclass.learn.files; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "sklearn", "scipy", "manim", "openpyxl"}.intersection(loaded)
