"""Sinks, fast-forwarding, and how little is redrawn."""

import manim as m
import numpy as np
import pytest
from render.fidelity_tools import SIZE, Film, assert_same_picture, fast_film

from linclass.render.painter import merge
from linclass.render.renderer import FastRenderer
from linclass.render.session import session
from linclass.render.sink import Rect


def test_distant_changes_are_redrawn_apart_and_a_still_play_not_at_all():
    class Scene(m.Scene):
        def construct(self):
            dots = m.Dot(6 * m.LEFT + 3 * m.UP), m.Dot(6 * m.RIGHT + 3 * m.DOWN)
            self.play(*(dot.animate.shift(0.3 * m.UP) for dot in dots))
            self.play(m.Animation(dots[0]))

    changes = fast_film(Scene).changes
    assert [len(rects) for rects in changes[1:5]] == [2] * 4
    assert all(rect.area < 500 for rects in changes[1:5] for rect in rects)
    assert changes[6:] == [[]] * 4


@pytest.mark.parametrize(
    "updater",
    [None, lambda x: x.shift(0.1 * m.UP), lambda x, dt: x.shift(dt * x.get_center())],
    ids=["none", "counts calls", "adds up time"],
)
def test_fast_forwarding_ends_where_drawing_does(updater):
    def run(first_sink):
        with session(*SIZE):
            scene, film = m.Scene(renderer=FastRenderer(first_sink)), Film()
            dot, square = m.Dot(m.RIGHT), m.Square()
            scene.add(dot.add_updater(updater) if updater else dot)
            scene.play(m.Succession(m.Create(square), m.Rotate(square, 1)), run_time=1.1)
            scene.wait(0.5)
            scene.renderer.sink = film
            scene.play(m.FadeOut(square))
            return scene.time, scene.renderer.frames, dot.points, film.frames

    drawn, skipped = run(Film()), run(None)
    assert drawn[:2] == skipped[:2] and drawn[0] == drawn[1] / 5
    np.testing.assert_array_equal(drawn[2], skipped[2])
    for expected, actual in zip(drawn[3], skipped[3], strict=True):
        assert_same_picture(expected, actual)


def test_a_scene_can_read_the_last_frame():
    with session(*SIZE):
        scene = m.Scene(renderer=FastRenderer(film := Film()))
        scene.play(m.FadeIn(m.Square(fill_opacity=1)))
        np.testing.assert_array_equal(scene.camera.pixel_array, film.frames[-1])
        assert film.frames[-1][135, 240, 0] > 200


def test_session_puts_the_configuration_back():
    before = m.config.pixel_width, m.config.media_dir, m.logger.level
    with session(64, 36, 3) as scratch:
        assert m.config.get_dir("tex_dir").is_relative_to(scratch)
    assert (m.config.pixel_width, m.config.media_dir, m.logger.level) == before
    assert not scratch.exists()


@pytest.mark.parametrize("seed", range(10))
def test_merged_rectangles_cover_every_box_once(seed):
    rng = np.random.default_rng(seed)
    corners = rng.integers(0, 1900, (4 * seed + 1, 2)).tolist()
    boxes = [Rect(x, y, x + int(rng.integers(1, 99)), y + 50) for x, y in corners]
    cover = np.zeros((2000, 2000), np.uint8)
    for rect in merge(boxes):
        cover[rect.slices] += 1
    assert cover.max() == 1 and all(cover[box.slices].all() for box in boxes)


@pytest.mark.parametrize("extra", [m.Circle, m.PointCloudDot], ids=["painted", "left to Manim"])
def test_a_still_between_plays_is_what_manim_draws(extra):
    with session(*SIZE):
        scene = m.Scene(renderer=FastRenderer())
        scene.add(square := m.Square(), extra())
        for _ in range(2):
            scene.play(square.animate.shift(m.RIGHT))
            (camera := m.Camera()).capture_mobjects(scene.mobjects)
            assert_same_picture(camera.pixel_array, scene.renderer.still(scene))
