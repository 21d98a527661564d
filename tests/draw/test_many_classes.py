"""Points, legends and regions of up to ten classes."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from linclass.core.datasets import DATASETS
from linclass.core.theme import CLASS_COLORS, LIGHT, MEANINGS, load_theme
from linclass.draw import STAGE, Box, Legend, Plot, bounds
from linclass.draw.faults import layout_faults
from linclass.draw.plot.data_plot import STANDARDIZED
from linclass.draw.plot.markers import SHAPES
from linclass.draw.plot.regions import Regions
from linclass.errors import LinclassError
from linclass.learn import MulticlassData, fit_multiclass, generate


def ring_of(count, name="kind {}"):
    y = np.arange(8 * count) % count
    X = np.c_[np.cos(y * 6.28 / count), np.sin(y * 6.28 / count)]
    X += 0.3 * np.random.default_rng(0).normal(size=X.shape)
    return MulticlassData(X, y, classes=tuple(map(name.format, range(count))))


def signed_area(points):
    starts, ends = points[::4], points[3::4]
    return (starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]).sum() / 2


def test_each_class_has_its_own_shape_of_about_one_weight():
    assert all(1.9 < signed_area(shape) < 3.2 for shape in SHAPES.values())
    for a, b in combinations(SHAPES.values(), 2):
        assert a.shape != b.shape or not np.allclose(a, b, atol=0.2)
    dots = Plot(ring_of(10)).dots
    for color, shape in zip(CLASS_COLORS, SHAPES.values(), strict=True):
        assert len(dots.shapes[color].points) == 8 * len(shape)
    with pytest.raises(LinclassError, match="11 classes, and a picture can show 10"):
        Plot(ring_of(11))


def test_classes_that_share_a_place_stand_apart():
    data = MulticlassData([[0, 0]] * 5 + [[1, 1]], [0, 1, 2, 3, 4, 0], classes=tuple("abcde"))
    dots = Plot(data).dots
    centers = [bounds(dots.shapes[color]).center for color in CLASS_COLORS[1:5]]
    assert min(np.linalg.norm(a - b) for a, b in combinations(centers, 2)) > 1.2 * dots.radius


@pytest.mark.parametrize("count", [3, 5, 10])
def test_the_legend_fits_its_half_of_the_heading(count):
    legend = Legend(ring_of(count, "{} has a rather long name"), STANDARDIZED)
    assert len(legend.keys) == count and bounds(legend).left > 0
    assert not list(layout_faults([legend]))


@pytest.mark.parametrize("name", DATASETS)
def test_a_credit_is_not_cut_short(name):
    data = replace(generate("moons"), credit=DATASETS[name].credit)
    note = Legend(data, STANDARDIZED).note
    whole = type(note)(note.content)
    assert data.credit in note.content and len(note[0].points) == len(whole[0].points)


@pytest.mark.parametrize("scheme", ["ovr", "ovo"])
def test_regions_tile_each_view_as_the_record_says(scheme):
    data = ring_of(5)
    plot, record = Plot(data, STAGE), fit_multiclass(data, scheme)
    regions = Regions(plot, record)
    assert plot.dots.mistakes(record).count == record.mistakes > 0
    for window in (plot.home, Box(0, 1, 0, 0.5)):
        move = plot.move(window=window)
        move.begin()
        move.finish()
        spots = np.random.default_rng(0).random((20_000, 2))
        limits, area = plot.limits, plot.area
        answers = record.predict(limits.corners[0] + spots * (limits.width, limits.height))
        shares = [signed_area(tint.points) / (area.width * area.height) for tint in regions.tints]
        assert shares == pytest.approx(np.bincount(answers, minlength=5) / len(spots), abs=0.01)
        assert sum(shares) == pytest.approx(1, abs=0.001)


def test_a_theme_file_need_not_name_the_further_classes(tmp_path):
    own = "\n".join(f'{name} = "#000"' for name in MEANINGS[1:] if name not in CLASS_COLORS[2:])
    (tmp_path / "gray.toml").write_text(f'base = "light"\n[colors]\nbackground = "#999"\n{own}')
    colors = load_theme(tmp_path / "gray.toml").colors
    assert (colors["class-4"], colors["class-5"]) == ("#000000", LIGHT.colors["class-5"])
