"""What the lectures that work an exercise share: reading its table, and presenting it."""

from linclass.data_lecture import DataLecture
from linclass.draw import Show, View
from linclass.errors import LinclassError
from linclass.learn import Dataset
from linclass.learn.exact_fitting import check_exact
from linclass.learn.rationals import Matrix
from linclass.lessons.shared.worksheet import Boundaries, figure_of, numbers_on, point_table

MOST_ROWS, MOST_FEATURES = 14, 3
TABLE_SETTINGS = dict.fromkeys(("seed", "features", "label", "labels", "classes"))
"""The settings that read a table, for a lecture's `defaults`."""


def load_table(lecture: DataLecture, otherwise: str) -> Dataset:
    """Return the table as it was typed, or say which lecture would suit it."""
    table = lecture.load(features=None)
    if table.n > MOST_ROWS or table.d > MOST_FEATURES:
        rows = table.n > MOST_ROWS
        raise LinclassError(
            f"An exercise by hand has at most {MOST_ROWS} rows and {MOST_FEATURES} features, "
            f"and {table.source} has {table.n:,} and {table.d:,}.",
            f"The lecture for such data is {otherwise}." + " Or choose --features." * (not rows),
            "data" if rows else "features",
        )
    check_exact(table)
    if table.d == 1:
        lecture.load(features=2)
    return table


def open_figure(lecture: DataLecture, boundaries: Boundaries = ()) -> View:
    """Open a chapter on the points. Return their numbers, which keep clear of some boundaries."""
    lecture.open_on(figure_of(lecture.data))
    lecture.add(numbers := numbers_on(lecture.plot, boundaries))
    return numbers


def present_table(
    lecture: DataLecture, X: Matrix, y: tuple[int, ...], boundaries: Boundaries = ()
) -> View:
    """Open a chapter on the points, number them, and return their table, which is on screen."""
    lecture.open_on(plot := figure_of(lecture.data))
    table = point_table(X, y, lecture.label("point", "point"))
    with lecture.say(
        "table",
        "Here is an exercise from a problem sheet: [rows] {n} points, each with a label, plus one "
        "or minus one. [numbers] The picture shows the same points, by number.",
        n=len(X),
    ):
        lecture.play(Show(table.head))
        lecture.play(Show(*table.rows, lag=0.5), at="rows", until="numbers")
        lecture.play(Show(*numbers_on(plot, boundaries), lag=0.4, run_time=2))
    lecture.name_classes(plot)
    lecture.describe_changes(plot, plot.area, View(), ())
    return table
