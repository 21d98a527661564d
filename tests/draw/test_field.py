import numpy as np
import pytest

from linclass.draw import PANEL, PLOT, STAGE, Box, Plot, bounds
from linclass.draw.field import Field
from linclass.draw.style import PIXEL
from linclass.learn import Dataset, Kernel, fit_kernel_perceptron, fit_svm, generate
from linclass.learn.expansion import Bumps
from linclass.lessons.shared.kernel_views import shading
from linclass.lessons.shared.relief import Relief


@pytest.fixture(scope="module")
def plot():
    return Plot(generate("circles", 40))


def radii(plot, shape):
    return np.linalg.norm(shape.points - plot.to_frame((0, 0)), axis=1)


def test_levels_lie_within_a_pixel_of_the_truth(plot):
    field = Field(plot, lambda X: 2 - 3 * (X**2).sum(axis=1), margins=True)
    for shape, level in ((field.line, 0), (field.upper, 1), (field.lower, -1)):
        truth = np.sqrt((2 - level) / 3) * plot.unit
        assert np.abs(radii(plot, shape) - truth).max() < PIXEL / 2


def test_each_side_is_shaded_inside_the_plot(plot):
    field = Field(plot, lambda X: X[:, 0] - 0.2)
    cut, area = plot.to_frame((0.2, 0))[0], plot.area
    for sheet, left, right in (
        (field.positive[0], cut, area.right),
        (field.negative[0], area.left, cut),
    ):
        box = bounds(sheet)
        assert (box.left, box.right, box.top) == pytest.approx((left, right, area.top))


@pytest.mark.parametrize("value", [0, 1, -1, 0.3])
def test_a_constant_has_no_lines(plot, value):
    field = Field(plot, lambda X: np.full(len(X), value), margins=True)
    assert not field.in_view and not len(field.upper.points) and not len(field.lower.points)


def test_the_tails_of_narrow_bumps_invent_no_boundary(plot):
    bumps = Bumps(Kernel("rbf", 40), np.array([[-0.5, 0], [0.5, 0]]), np.array([1.0, -1.0]))
    across = Field(plot, bumps).line.points[:, 0]
    assert np.abs(across - plot.to_frame((0, 0))[0]).max() < 0.08


@pytest.mark.parametrize("seed", range(4))
def test_a_relief_stays_in_its_box(plot, seed):
    random = np.random.default_rng(seed)
    bumps = Bumps(Kernel("rbf", 2), random.uniform(-2, 2, (9, 2)), random.normal(0, 30, 9))
    relief = Relief(PANEL, Field(plot, bumps), peak=1)
    assert all(len(tint.points) for tint in relief.tints)
    assert PANEL.grown(1e-6).holds(bounds(relief).corners).all()


@pytest.mark.parametrize("gamma", [300, 600, 1000])
def test_the_shading_keeps_its_corners_where_the_scores_are_tiny(gamma):
    X, y = np.array([(0, 0), (1, 1), (0, 1), (1, 0)], float), np.array([-1.0, -1, 1, 1])
    plot = Plot(Dataset(X, y))
    field = shading(plot, Bumps(Kernel("rbf", gamma), X, y))
    for tints in (field.positive, field.negative):
        (a, b, _), (c, d, _) = tints[0].points[::4].T, tints[0].points[3::4].T
        area = abs((a * d - b * c).sum()) / 2
        assert area == pytest.approx(plot.area.width * plot.area.height / 2, rel=0.03)


def test_a_field_follows_the_view():
    plot = Plot(generate("circles", 40), STAGE)
    field = Field(plot, lambda X: 0.25 - (X**2).sum(axis=1))
    motion = plot.move(PLOT, Box(-0.6, 0.6, -0.6, 0.6))
    motion.begin()
    for t in (0.5, 1):
        motion.interpolate(t)
        assert np.abs(radii(plot, field.line) - 0.5 * plot.unit).max() < PIXEL
        assert bounds(field.sides).corners == pytest.approx(plot.area.corners)


@pytest.mark.parametrize("fit", [fit_svm, fit_kernel_perceptron])
@pytest.mark.parametrize("name", ["rbf", "exponential", "poly", "linear"])
def test_a_record_is_drawn_as_it_decides(plot, fit, name):
    record = fit(plot.data.X, plot.data.y, kernel=Kernel(name, 3))
    direct, plain = (Field(plot, each, cell=0.1) for each in (record, record.decide))
    assert direct.values == pytest.approx(plain.values, abs=1e-9)
