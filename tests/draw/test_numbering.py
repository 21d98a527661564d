import numpy as np
import pytest

from linclass.draw import Plot, PointNumbers, bounds
from linclass.draw.faults import layout_faults
from linclass.learn import Dataset, generate


def test_points_count_from_one_and_those_that_coincide_share_a_label():
    plot = Plot(Dataset(np.array([[0.0, 0], [1, 1], [0, 0], [2, 0]]), np.array([1, -1, 1, -1])))
    assert {tag.content for tag in PointNumbers(plot.dots).tags.values()} == {"1, 3", "2", "4"}
    some = PointNumbers(plot.dots, [3, 0]).tags
    assert {row: tag.content for row, tag in some.items()} == {0: "1", 3: "4"}


@pytest.mark.parametrize("seed", range(3))
def test_numbers_stay_apart_and_follow_the_view(seed):
    plot = Plot(generate("separable", 14, 2, seed))
    numbers = PointNumbers(plot.dots)
    assert not list(layout_faults([plot, numbers]))
    move = plot.focus([5])
    move.begin()
    move.finish()
    assert np.linalg.norm(bounds(numbers.tags[5]).center - plot.to_frame(plot.dots.X[5])) < 1
