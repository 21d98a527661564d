import csv
import io
import random
from itertools import accumulate, pairwise

import numpy as np
import pytest

from linclass.learn import Dataset
from linclass.publish.manifest import clock
from linclass.publish.site.exports import data_csv, youtube_chapters


def chapters(*lengths):
    spans = enumerate(pairwise(accumulate(lengths, initial=0)))
    return [{"title": f"T{n}", "start": start, "end": end} for n, (start, end) in spans]


def rows(data):
    return list(csv.reader(io.StringIO(data_csv(data).removeprefix("\ufeff"))))


def test_clock():
    assert [clock(seconds) for seconds in (0, 59.9, 247, 3847)] == [
        "0:00",
        "0:59",
        "4:07",
        "1:04:07",
    ]


def test_short_chapters_are_joined_and_too_few_give_no_list():
    assert youtube_chapters(chapters(4, 20, 30, 15, 3)) == "0:00 T0 / T1\n0:24 T2\n0:54 T3 / T4"
    assert youtube_chapters(chapters(60, 60, 5)) is None


def test_a_description_holds_no_angle_brackets_or_stray_lines():
    given = [each | {"title": "0 < α\n> C"} for each in chapters(10, 10, 10)]
    assert youtube_chapters(given).splitlines()[2] == "0:20 0 ＜ α ＞ C"


def test_any_list_keeps_youtubes_rules():
    chance = random.Random(0)
    for _ in range(200):
        given = chapters(*(chance.uniform(1, 25) for _ in range(14)))
        stamps = [line.split()[0].split(":") for line in youtube_chapters(given).splitlines()]
        starts = [60 * int(minutes) + int(seconds) for minutes, seconds in stamps]
        assert starts[0] == 0
        assert min(np.diff([*starts, given[-1]["end"]])) >= 10


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1"])
def test_no_cell_is_a_formula(text):
    data = Dataset([[-1.5], [2]], [-1, 1], (text,), text, (text, "a,b"))
    assert rows(data) == [[f"'{text}"] * 2, ["-1.5", f"'{text}"], ["2.0", "a,b"]]


def test_a_column_that_only_fills_the_picture_is_not_published():
    data = Dataset([[1, 0], [3, 0]], [-1, 1], ("mass", "")).standardized()
    assert rows(data) == [["mass", "y"], ["1.0", "-1"], ["3.0", "+1"]]


def test_numbers_come_back_as_the_lecturer_wrote_them():
    X = np.random.default_rng(0).normal(size=(50, 2)).round(3) * [1, 1000]
    X = np.vstack([X.round(3), [0, 0]])
    y = np.resize([-1, 1], 51)
    written = np.array(rows(Dataset(X, y).standardized())[1:], dtype=float)
    assert written.tolist() == np.column_stack([X, y]).tolist()
    assert rows(Dataset([[1]], [-0.25], classes=None))[1] == ["1.0", "-0.25"]
