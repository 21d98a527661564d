import numpy as np
import pytest
from lecture_checks import blobs

from linclass.draw import Plot
from linclass.draw.outline import CIRCLE


def looks(rings):
    """Return the thickness and the radius of the first ring."""
    outer, inner = np.ptp(rings.points[: 2 * len(CIRCLE), 0].reshape(2, -1), axis=1) / 2
    return outer - inner, (outer + inner) / 2


@pytest.mark.parametrize("color", ["multiplier", "mistake"])
@pytest.mark.parametrize("n", [80, 400])
def test_more_rings_are_thinner_but_still_clear_their_points(color, n):
    dots = Plot(blobs(n, 2)).dots
    few, some, many = (looks(dots.rings(np.arange(k), color, 0.8)) for k in (3, 35, n))
    assert np.all(np.greater(few, some)) and np.all(np.greater(some, many))
    assert many[1] > 1.32 * dots.radius


def test_thousands_of_marks_cover_no_more_than_their_points():
    dots = Plot(blobs(5000, 2)).dots
    markers = np.vstack([dots.shapes[color].points for color in ("positive", "negative")])
    assert dots.rings(np.arange(5000), "mistake").points == pytest.approx(markers)


def test_rings_do_not_remember_a_crowd():
    dots = Plot(blobs(200, 2)).dots
    rings = dots.rings(np.arange(200))
    rings.change([0, 1]).interpolate(1)
    assert looks(rings) == looks(dots.rings([0, 1]))
