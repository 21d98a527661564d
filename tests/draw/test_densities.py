import numpy as np
import pytest
from scipy.stats import norm

from linclass.draw import PLOT, STAGE, Axis, Plot
from linclass.draw.densities import RADII, Clouds, Densities, density_axes
from linclass.learn import Gaussian
from linclass.lessons.bayes_risk.facts import error_areas, piles


def area(shape, axes):
    """The area of a filled polygon, in the units of its axes."""
    x, y, _ = shape.points[::4].T
    scale = axes.limits.width * axes.limits.height / (axes.area.width * axes.area.height)
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 * scale


@pytest.mark.parametrize(("mean", "threshold"), [(2, 1), (2, -0.7), (0.5, 2), (5, 4.1)])
def test_the_shaded_areas_are_the_errors(mean, threshold):
    axes = density_axes(STAGE, Axis(-4.5, mean + 4.5), "")
    bells = Densities(axes, 1, 0).show(mean, threshold)
    exact = (norm.sf(threshold) / 2, norm.cdf(threshold - mean) / 2)
    assert error_areas(mean, threshold) == pytest.approx(exact)
    assert [area(each, axes) for each in bells.errors] == pytest.approx(exact, abs=2e-4)
    assert area(bells.waste, axes) == pytest.approx(sum(exact) - norm.cdf(-mean / 2), abs=2e-4)


def test_a_line_through_the_origin_halves_the_negative_cloud():
    plot = Plot(Gaussian().sample(10), PLOT, include=Clouds.extent(2))
    clouds = Clouds(plot, 2).cut((3, 1))
    halves = np.pi * np.square(RADII) / 2
    assert [area(each, plot) for each in clouds.wrong[0]] == pytest.approx(halves, rel=0.01)
    for cloud, side in zip(clouds.wrong, (1, -1), strict=True):
        scores = (cloud[-1].points - plot.to_frame((0, 0))) @ (3, 1, 0)
        assert (side * scores).min() > -1e-9


def test_piles_approach_the_densities():
    data = Gaussian(2, 3).sample(100_000)
    places = piles(data, 0.25)
    assert np.abs(places[:, 0] - data.X[:, 0]).max() <= 0.125
    for label, center in ((-1, 0), (1, 3)):
        own = places[data.y == label]
        columns = np.unique(own[:, 0])
        tops = [own[own[:, 0] == x, 1].max() for x in columns]
        assert tops == pytest.approx(norm.pdf(columns, center) / 2, abs=0.01)
