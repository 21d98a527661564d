from itertools import combinations

import numpy as np
import pytest
from manim import Camera

from linclass.draw import PLOT, STAGE, Parameter, bounds
from linclass.draw.faults import layout_faults
from linclass.draw.shape import parts
from linclass.draw.space.camera import NEAREST, Eye, section, split
from linclass.draw.space.data_space import Space, SpaceLearner
from linclass.draw.space.solids import Cloud, Vector, Wire
from linclass.draw.stage import Stage
from linclass.draw.style import FRAME, rgb
from linclass.learn import Line, fit_perceptron, generate
from linclass.lessons.kernel_trick.cone import Cone
from linclass.lessons.kernel_trick.facts import fit_plane, lift, preimage


def empty_stage():
    return Stage((-1, -2, 0), (3, 2, 4), [None] * 3)


def pixel(place, *mobjects):
    camera = Camera(pixel_width=1280, pixel_height=720, background_color="#000000")
    camera.capture_mobjects(mobjects)
    row, column = (FRAME.top - place[1]) * 90, (place[0] - FRAME.left) * 90
    return camera.pixel_array[int(row), int(column), :3] / 255


def point(stage, place):
    return Cloud(stage, [place], np.ones(1), 0.2), (0, 0, 0)


def ring(stage, place):
    cloud = point(stage, place)[0]
    rings = cloud.rings([0], "mistake")
    return rings, (bounds(rings).width / 2 - 0.016, 0, 0)


def arrow(stage, place):
    along = 0.3 * stage.eye.axes[0]
    return Vector(stage, place, "negative", thickness=0.1).show(place - along, place + along), 0


def wire(stage, place):
    along = 0.1 * stage.eye.axes[0]
    return Wire(stage, [place - along, place + along], "slack", stroke=8), 0


@pytest.mark.parametrize("make", [point, ring, arrow, wire])
@pytest.mark.parametrize("seed", range(3))
def test_the_plane_tints_what_is_behind_it_and_nothing_else(make, seed):
    random, stage = np.random.default_rng(seed), empty_stage()
    stage.look(stage.orbit(random.uniform(0, 360), random.uniform(-30, 50)))
    out = stage.eye.axes[2]
    w = (out + random.uniform(-0.25, 0.25, 3)) * (-1) ** seed
    stage.plane.show(w, -w @ stage.middle)
    for nearer in (-0.6, 0.6):
        solid, aside = make(stage, place := stage.middle + nearer * out)
        spot = stage.to_frame(place) + aside
        alone = pixel(spot, solid)
        assert alone.max() > 0.4
        for order in ((solid, stage.plane), (stage.plane, solid)):
            change = np.abs(pixel(spot, *order) - alone).max()
            assert change < 0.04 if nearer > 0 else change > 0.15


def test_the_order_follows_the_eye_round_the_plane():
    stage = empty_stage()
    cloud = point(stage, place := stage.middle + np.array([0.3, 0, 0]))[0]
    stage.plane.show((1, 0, 0), -stage.middle[0])
    for azimuth, hidden in ((70, False), (250, True), (430, False)):
        stage.fly(stage.orbit(azimuth)).interpolate(1)
        color = pixel(stage.to_frame(place), cloud, stage.plane)
        assert (np.abs(color - rgb("positive")).max() > 0.2) == hidden


def test_an_arrow_through_the_plane_is_hidden_only_beyond_it():
    stage = empty_stage()
    stage.look(stage.orbit(50)).plane.show((1, 0, 0), -stage.middle[0])
    way = np.array([1.0, 0, 0])
    through = Vector(stage, way, "negative", thickness=0.1)
    through.show(stage.middle - way, stage.middle + way)
    for along, hidden in ((-0.3, True), (0.3, False)):
        color = pixel(stage.to_frame(stage.middle + along * way), through, stage.plane)
        assert (np.abs(color - rgb("negative")).max() > 0.15) == hidden


def test_the_nearer_of_two_points_covers_the_other():
    stage = empty_stage()
    places = stage.middle + np.outer([1, -1], stage.eye.axes[2])
    for near, color in ((1, "positive"), (-1, "negative")):
        cloud = Cloud(stage, places, np.array([near, -near]), 0.2)
        assert pixel(stage.to_frame(places[0]), cloud) == pytest.approx(rgb(color), abs=0.05)


def test_hidden_means_that_the_line_of_sight_crosses_the_plane():
    random, stage = np.random.default_rng(0), empty_stage()
    for _ in range(40):
        w, X = random.normal(size=3), stage.middle + random.uniform(-2, 2, (30, 3))
        b = random.normal() * 3 - w @ stage.middle
        stage.look(stage.orbit(random.uniform(0, 360), random.uniform(-80, 80))).plane.show(w, b)
        eye = stage.middle + stage.eye.axes[2] * NEAREST * stage.radius
        assert ((stage.before(X) < 0) == ((X @ w + b) * (eye @ w + b) < 0)).all()


def test_a_section_has_the_corners_where_the_plane_meets_the_edges():
    random, halves = np.random.default_rng(1), np.array([1, 2, 0.5])
    for _ in range(50):
        w, b = random.normal(size=3), random.normal() * 2
        corners = section(w, b, halves)
        assert bool(len(corners)) == (abs(b) < np.abs(w) @ halves)
        assert corners @ w + b == pytest.approx(0, abs=1e-9)
        assert (np.abs(corners) <= halves + 1e-9).all()
        assert (np.isclose(np.abs(corners), halves).sum(axis=1) >= 2).all()
    assert not len(section(np.zeros(3), 0, halves))


def test_splitting_loses_no_length():
    pieces = np.random.default_rng(2).normal(size=(60, 2, 3))
    below, above = split(pieces, pieces[..., 2])
    assert below[..., 2].max() < 1e-12 and above[..., 2].min() > -1e-12
    lengths = [np.linalg.norm(np.diff(p, axis=1), axis=2).sum() for p in (below, above, pieces)]
    assert lengths[0] + lengths[1] == pytest.approx(lengths[2])


@pytest.mark.parametrize("w", [(2, 1, -1), (-1, 0, 0), (0, 0, 3), (0, -1, 0), (-1, -2, -3)])
def test_edge_on_the_place_across_is_the_signed_distance(w):
    stage, X = empty_stage(), np.random.default_rng(3).normal(size=(20, 3))
    stage.plane.show(w, b := 0.5 - stage.middle @ w)
    distances, views = (X @ w + b) / np.linalg.norm(w), []
    for spin in (0, 37, 90, 180):
        stage.look(stage.edge_on(spin))
        line = bounds(stage.plane.rim)
        assert line.width < 1e-9
        views.append(stage.to_frame(X)[:, 0] - line.left)
    scale = views[0][0] / distances[0]
    assert scale > 0 and np.allclose(views, scale * distances)


@pytest.mark.parametrize("axis", range(3))
def test_a_flat_view_is_a_plot_of_equal_scale(axis):
    stage = empty_stage()
    stage.look(stage.facing(axis))
    steps = (stage.to_frame(np.eye(3)) - stage.to_frame(np.zeros(3)))[:, :2]
    assert np.allclose(steps / steps.max(), np.insert(np.eye(2), axis, 0, axis=0))


def test_no_flight_leaves_the_box_or_makes_names_collide():
    space = Cone(generate("gaussian", 20, 2))
    space.move(PLOT).skip()
    space.plane.show((1, -1, 2))
    views = [space.facing(0), space.orbit(400, 30), space.facing(2), space.orbit(-30, 12)]
    for view in [*views, space.snug(Eye(20, 40, 70))]:
        flight = space.fly(view)
        for t in np.linspace(0, 1, 12):
            flight.interpolate(t)
            assert PLOT.grown(1e-9).holds(bounds(space, space.names, space.plane).corners).all()
            assert not list(layout_faults([space.names]))


def test_the_cone_shows_the_true_lift_and_the_fitted_plane():
    data = generate("circles", 12, seed=4)
    svm, cone = fit_plane(lift(data.X), data.y), Cone(data)
    assert pytest.approx(np.c_[data.X / cone.reach, np.zeros(12)]) == cone.dots.X
    cone.cut(rule := Line(svm.w, svm.b))
    curve = cone.curve(preimage(rule, cone.reach), "weight")
    cone.fold_to(1, 1).interpolate(1)
    shown, true, plane = cone.dots.X, lift(data.X), cone.plane
    ratios = [
        np.linalg.norm(shown[i] - shown[j]) / np.linalg.norm(true[i] - true[j])
        for i, j in combinations(range(12), 2)
    ]
    assert np.ptp(ratios) < 1e-9
    assert shown @ plane.w + plane.b == pytest.approx(svm.decision)
    assert np.abs(curve.pieces @ plane.w + plane.b).max() < 1e-9


def test_a_stage_that_moves_aside_is_as_if_made_there():
    data = generate("gaussian", 30, 3).standardized()
    moved, made = Space(data, STAGE), Space(data, PLOT)
    moved.move(PLOT).skip()
    assert moved.to_frame(data.X) == pytest.approx(made.to_frame(data.X))
    assert PLOT.grown(1e-9).contains(bounds(moved, moved.dots))
    assert "standardized" in moved.legend.note.content


def test_all_that_the_plane_may_hide_changes_with_its_signal():
    space, b = Space(generate("gaussian", 30, 3)), Parameter(-9.0)
    line = b.map(lambda value: Line(np.array([1.0, 0, 0]), value))
    space.plane.following(line)
    wrong = space.dots.mistakes(line.value).following(line)
    (slide := b.to(-1.0)).skip()
    assert set(parts(space.dots, wrong)) <= set(parts(slide.changing))
    assert wrong.count == (space.data.y * (space.data.X[:, 0] - 1) <= 0).sum()
    assert space.plane.in_view


def test_thousands_of_mistakes_take_no_more_room_than_their_points():
    data = generate("gaussian", 3000, 3)
    space = Space(data)
    learner = SpaceLearner(space, fit_perceptron(data.X, data.y, max_epochs=1))
    marks, markers = (
        np.unique(np.vstack([part.points for part in parts(each)]).round(9), axis=0)
        for each in (learner.wrong, space.dots)
    )
    assert learner.mistakes == data.n and marks == pytest.approx(markers)
