"""Choosing the features, the label and the classes."""

import pytest

TEXT = """\
ID,name,Bill Length (mm),body_mass,born,kind,year
7,Ann,39.5,3750,2007-11-11,Adelie Penguin,2007
3,Bob,46.5,5200,2008-11-09,Gentoo penguin,2008
9,Cy,49.5,3800,2009-11-18,Chinstrap penguin,2009
4,Di,38.5,3400,2007-11-12,Adelie Penguin,2007
"""
TWO = {"label": "kind", "classes": ["Adelie", "Gentoo"]}


def labelled(*labels):
    return "x,c\n" + "".join(f"{n},{label}\n" for n, label in enumerate(labels))


def test_default_features_leave_out_text_dates_and_ids(read):
    data = read(TEXT, **TWO)
    assert data.features == ("Bill Length (mm)", "body_mass", "year")
    assert (data.y.tolist(), data.skipped) == ([-1, 1, -1], 0)


@pytest.mark.parametrize("heading", ["", "Unnamed: 0", "id", "PassengerId", "case_id", "No.", "#"])
def test_row_numbers_are_no_feature(read, heading):
    assert read(f"{heading},x,c\n1,5,a\n2,7,b\n3,6,a").features == ("x",)


@pytest.mark.parametrize(("heading", "values"), [("acid", "123"), ("t", "123"), ("index", "195")])
def test_measurements_are_not_taken_for_ids(read, heading, values):
    text = f"{heading},x,c\n" + "{},5,a\n{},7,b\n{},6,a".format(*values)
    assert read(text).features == (heading, "x")


@pytest.mark.parametrize("heading", ["Date", "date_seen", "Date Egg", "birthDate", "TIMESTAMP"])
@pytest.mark.parametrize("day", [46023, 46023.75, 20260101, 1767225600])
def test_dates_saved_as_numbers_are_a_feature_only_by_name(read, refusal, heading, day):
    text = f"{heading},x,c\n{day},5,a\n{day + 9},7,b\n,6,a"
    assert (read(text).features, read(text).skipped) == (("x",), 0)
    assert read(text, features=heading).X.tolist() == [[day], [day + 9]]
    assert "look like dates" in refusal(f"{heading},c\n{day},a\n{day + 9},b")


@pytest.mark.parametrize("day", ["46,023", "46.023", "46 023"])
def test_a_date_with_grouped_thousands_is_no_feature(read, day):
    assert read(f"Date;x;c\n{day};5,5;a\n{day};7,5;b").features == ("x",)


@pytest.mark.parametrize(
    ("heading", "value"),
    [("salary", 46023), ("updates", 46023), ("CANDIDATE", 46023), ("days to due date", 12)],
)
def test_measurements_are_not_taken_for_dates(read, heading, value):
    assert read(f"{heading},x,c\n{value},5,a\n{value + 9},7,b").features == (heading, "x")


@pytest.mark.parametrize(
    "features",
    ["body_mass,Bill Length (mm)", " BODY MASS , bill_length_mm", "4,bill length", [4, 3]],
)
def test_columns_by_name_or_number(read, features):
    assert read(TEXT, features=features, **TWO).X[0].tolist() == [3750, 39.5]


def test_names_with_commas(read):
    text = '"mass, kg",x,c\n1,2,"Adult, male"\n3,4,young'
    data = read(text, features="mass, kg,x", classes="young,Adult, male")
    assert (data.features, data.classes) == (("mass, kg", "x"), ("young", "Adult, male"))


def test_duplicate_names(read, refusal):
    text = "x,x,c\n1,2,a\n3,4,b"
    assert read(text).features == ("x (1)", "x (2)")
    assert read(text, features="2").X.tolist() == [[2], [4]]
    assert "Give the number of the one you mean: 1 or 2" in refusal(text, features="x")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"features": "body_mas"}, "Did you mean 'body_mass'?"),
        ({"features": "0"}, "from 1 to 7"),
        ({"label": "8"}, "from 1 to 7"),
        ({"features": "name"}, "Row 2 of data.csv has 'Ann' in column 'name', which is text"),
        ({"features": "kind"}, "cannot be a feature too"),
        ({"features": "4,body_mass"}, "twice"),
        ({"features": []}, "empty"),
        ({"classes": None}, "3 classes in column 'kind'"),
        ({"classes": "Adelie"}, "takes two classes"),
        ({"classes": "Adelie,adelie"}, "twice"),
        ({"classes": "Adelie,penguin"}, "fits several classes"),
        ({"classes": "Adelie,Gentu"}, "Did you mean 'Gentoo penguin'?"),
        ({"regression": True}, "Leave out --classes"),
        ({"regression": True, "classes": None}, "does not hold numbers"),
    ],
)
def test_refusals(refusal, options, words):
    assert words in refusal(TEXT, **TWO | options)


@pytest.mark.parametrize(
    ("labels", "classes", "y"),
    [
        (["1", "+1", "1.0", "-1", "−1"], ("−1", "+1"), [1, 1, 1, -1, -1]),
        (["1", "0", "0.0", "-0"], ("0", "1"), [1, -1, -1, -1]),
        (["10", "9"], ("9", "10"), [1, -1]),
        (["Yes", " yes ", "NO", "Yes"], ("NO", "Yes"), [1, 1, -1, 1]),
        (["TRUE", "false"], ("false", "TRUE"), [1, -1]),
        (["+", "-"], ("-", "+"), [1, -1]),
        (["some", "none"], ("none", "some"), [1, -1]),
        (["é", "e\u0301", "a"], ("a", "é"), [1, 1, -1]),
    ],
)
def test_spellings_of_a_class(read, labels, classes, y):
    data = read(labelled(*labels))
    assert (data.classes, data.y.tolist()) == (classes, y)


def test_classes_set_the_signs(read):
    assert read(labelled(1, 2, 3), classes=["3.0", 1]).y.tolist() == [1, -1]
    assert read(labelled("male", "female"), classes="male,fem").y.tolist() == [-1, 1]
    assert read(labelled("NA", "EU", ""), classes="NA,EU").y.tolist() == [-1, 1]


def test_a_number_is_no_prefix(refusal):
    assert "no class '1'" in refusal(labelled(10, 2, 3), classes="1,2")
    assert "no class 'type 1'" in refusal(labelled("type 10", "type 2"), classes="type 1,type 2")


def test_wrong_number_of_classes(refusal):
    assert "only one class, 'a'," in refusal(labelled("a", "A", ""))
    assert "Only row 4 has 'ct'" in refusal(labelled("cat", "dog", "ct", "cat", "dog"))
    assert "svr" in refusal(labelled(*range(5, 30)))


def test_regression(read):
    data = read("x;height\n1;2,5\n2;\n3;0", regression=True)
    assert (data.y.tolist(), data.classes, data.skipped) == ([2.5, 0], None, 1)
