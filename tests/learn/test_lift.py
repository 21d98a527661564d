from itertools import combinations_with_replacement

import numpy as np
import pytest

from linclass.errors import LinclassError
from linclass.learn import Line, generate, is_separable
from linclass.learn.projections import looks_mixed, signed_distances
from linclass.lessons.kernel_trick.facts import (
    COSTS,
    SQUARE,
    Facts,
    is_ellipse,
    lift,
    parabola_cuts,
    preimage,
)
from linclass.lessons.perceptron_3d.facts import round_about, slanted_sample

RANDOM = np.random.default_rng(0)
PLANES = [Line(RANDOM.normal(size=3), RANDOM.normal()) for _ in range(60)] + [
    Line(np.array(w, dtype=float), b)
    for w in ((1, 0, 1), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, 0, 0), (1, 0, 1e-9))
    for b in (-1, 0, 1, -9)
]


def test_the_kernel_is_the_inner_product_of_the_lift():
    X = np.random.default_rng(1).normal(size=(9, 2))
    assert lift(X) @ lift(X).T == pytest.approx(SQUARE(X, X))
    assert (lift(-X) == lift(X)).all()


def test_the_preimage_is_all_of_the_boundary_and_nothing_else():
    grid = np.stack(np.meshgrid(*[np.linspace(-2, 2, 41)] * 2), axis=-1)
    for plane in PLANES:
        curve = preimage(plane, 2).reshape(-1, 2)
        assert np.abs(lift(curve) @ plane.w + plane.b).max(initial=0) < 1e-8
        assert np.linalg.norm(curve, axis=1).max(initial=0) < 2 + 1e-8
        scores = lift(grid) @ plane.w + plane.b
        crossed = (scores[1:] * scores[:-1] < 0) & (np.linalg.norm(grid[1:], axis=2) < 1.85)
        for place in grid[1:][crossed]:
            assert np.linalg.norm(curve - place, axis=1).min() < 0.25


@pytest.mark.parametrize(
    ("w", "b", "ellipse"),
    [((1, 0, 2), -1, True), ((-1, 1, -2), 1, True), ((1, 2, 1), -1, False), ((1, 0, 0), -1, False)],
)
def test_an_ellipse_is_told_from_other_curves(w, b, ellipse):
    assert is_ellipse(Line(np.array(w), b)) == ellipse


def test_the_margin_is_hard_unless_it_cannot_be():
    assert Facts.of(generate("circles", 30), None).hard
    assert Facts.of(generate("moons", 60), None).svm.C == 1
    with pytest.raises(LinclassError, match="No plane separates"):
        Facts.of(generate("moons", 60), np.inf)


def test_small_counts_and_cuts():
    for d, degree, count in COSTS[:2]:
        assert count == len(list(combinations_with_replacement(range(d), degree)))
    assert parabola_cuts(Line(np.array([-1, 1]), -2)) == pytest.approx([-1, 2])


def test_signed_distances():
    assert signed_distances(Line(np.array([3, 4]), -5), [[3, 4], [0, 0]]) == pytest.approx([4, -1])
    assert not signed_distances(Line(np.zeros(2), 1), [[3, 4]]).any()


def test_a_slanted_sample_hides_its_gap_from_pairs_of_features():
    data = slanted_sample(80, 10, 0)
    assert is_separable(data.X, data.y, bias=False) and looks_mixed(data, (0, 1))


def test_spokes_are_at_a_right_angle_to_their_axle():
    axle = np.array([2.0, 1, -2])
    spokes = np.array([round_about(axle, angle) for angle in (0, 50, 200)])
    assert np.allclose(spokes @ axle, 0) and np.allclose(np.linalg.norm(spokes, axis=1), 3)
