import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lecture_checks import blobs

from linclass.draw import (
    STAGE,
    Arrow,
    Boundary,
    Formula,
    Number,
    Plot,
    Shape,
    Street,
    Words,
    bounds,
    outline,
    quoted,
)
from linclass.draw.faults import layout_faults
from linclass.draw.style import rgb
from linclass.draw.text.words import figure

quick = settings(max_examples=60, deadline=None, derandomize=True)
numbers = st.floats(-5, 5).map(lambda value: round(value, 3))
PLOT = Plot(blobs(20, 2.4, stretch=(1, 3)))


def in_data_units(points):
    return PLOT.limits.corners[0] + (points[:, :2] - PLOT.area.corners[0]) / PLOT.unit


def area(shape):
    x, y = shape.points[::4, :2].T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_both_axes_have_one_scale():
    across, up = PLOT.to_frame(np.eye(2)) - PLOT.to_frame((0, 0))
    assert across[0] == pytest.approx(up[1]) == pytest.approx(PLOT.unit)


@quick
@given(numbers, numbers, numbers)
def test_boundary_and_street_are_true_and_clipped(w1, w2, b):
    w = np.array([w1, w2])
    rule, street = Boundary(PLOT, w, b), Street(PLOT, w, b)
    for shape, level in ((rule.line, 0), (street.upper, 1), (street.lower, -1)):
        assert in_data_units(shape.points) @ w + b == pytest.approx(level, abs=1e-6)
        assert PLOT.area.grown(1e-6).holds(shape.points).all()
    assert (in_data_units(rule.positive.points) @ w + b >= -1e-6).all()
    whole = PLOT.area.width * PLOT.area.height * bool(w.any() or b)
    assert area(rule.positive) + area(rule.negative) == pytest.approx(whole)


def test_a_long_arrow_stops_at_the_edge():
    arrow = Arrow(PLOT, (0, 0), (400, 30), "weight", "w")
    assert PLOT.area.grown(0.01).holds(bounds(arrow).corners).all()


def test_a_name_leaves_the_point_that_it_would_cover_and_never_jumps():
    point = PLOT.dots.X[np.linalg.norm(PLOT.dots.X, axis=1).argmin()]
    tip = point - (0.3 / PLOT.unit, 0)
    arrow = Arrow(PLOT, tip - (0.5, 0), tip, "weight", "w")
    assert bounds(arrow.tag).holds(PLOT.to_frame(point))
    assert not bounds(arrow.clear_of(PLOT.dots).tag).grown(0.09).holds(PLOT.to_frame(point))
    tips = tip + np.outer(np.linspace(-0.5, 0.5, 500), (0, 1)) / PLOT.unit
    places = [bounds(arrow.show(each - (0.5, 0), each).tag).center for each in tips]
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).max() < 0.05


def test_ticks_keep_the_original_units():
    data = blobs(50, 2.4, stretch=(1, 900), shift=(17, 4200)).standardized()
    plot = Plot(data)
    for value, text in plot.y.marks(6):
        assert data.scaling.undo((0, value))[1] == pytest.approx(float(text))


@quick
@given(st.text(st.sampled_from('$#_<>&{}[]\\"/*@`=-+~ é1a.;'), min_size=1, max_size=12))
def test_any_text_stays_text(text):
    def strokes(mobject):
        return sum(len(part.points) for part in mobject.family_members_with_points())

    expected = sum(strokes(Words(character)) for character in text)
    assert strokes(Words(text)) == expected
    assert strokes(Formula(quoted(text))) > 0 or not text.strip()


def test_symbols_take_their_colours_outside_strings_only():
    def colors(source):
        return {tuple(shape.fill_rgbas[0, :3]) for shape in Formula(source)[0]}

    assert colors("alpha_i w + b") == {rgb(m) for m in ("multiplier", "weight", "bias", "ink")}
    assert colors('"w b C" cos(t)') == {rgb("ink")}
    assert colors("@margin[gamma]@") == {rgb("margin")}


def test_a_number_changes_in_place():
    number = Number(1.25).at((2, 1))
    start, first = number.origin, number.digits.points[:8].copy()
    number.show(1.75)
    assert number.origin == pytest.approx(start)
    assert number.digits.points[:8] == pytest.approx(first)
    assert number.show(-0.001).content == "0.00"


@pytest.mark.parametrize(
    ("value", "text"), [(-1.5, "−1.50"), (3e-4, "3.0e−4"), (2.5e7, "2.5e7"), (-1e-15, "0.00")]
)
def test_figures_never_mislead(value, text):
    assert figure(value) == text


def test_shared_terms_glide_to_their_places():
    old, new = Formula("a", "+", "w").at((-3, 1)), Formula("w", "=", "a").at((3, -1))
    start, end = bounds(old["w"]).center, bounds(new["w"]).center
    morph = old.morph(new)
    morph.begin()
    assert bounds(new["w"]).center == pytest.approx(start)
    morph.finish()
    assert bounds(new["w"]).center == pytest.approx(end)


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: [Words("one"), Words("two")], "overlaps"),
        (lambda: [Words("small", 20)], "too small"),
        (lambda: [Words("low").at((0, -3.5))], "captions' strip"),
        (lambda: [PLOT, Words("astride").at(PLOT.area.at(1, 0.5))], "edge of a plot"),
        (lambda: [Shape(outline.polygon(STAGE.grown(1).corners))], "leaves the frame"),
    ],
)
def test_each_fault_of_layout_is_found(make, fault):
    assert [fault in found for found in layout_faults(make())] == [True]
