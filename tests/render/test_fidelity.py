"""Frames before encoding are those that Manim's own renderer draws."""

import manim as m
import numpy as np
import pytest
from PIL.Image import Resampling
from render.fidelity_tools import assert_same_frames, docstring_examples, example_scene

from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.draw import Fade, Tween, Words

pytestmark = pytest.mark.filterwarnings("ignore:'mode' parameter")
EXAMPLES = docstring_examples()
CHOSEN = """AddToVGroup ChangingCameraWidthAndRestore ChangingZoomScale CapStyleExample
    DarkThemeBanner ImageFromArray LineGradientExample MovingCameraCenter PointCloudDotExample2
    RotatingDifferentAxis SetSheen UseZoomedScene""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", CHOSEN)
def test_examples_in_manims_docstrings(name):
    film = assert_same_frames(example_scene(name, EXAMPLES[name]))
    assert bool(film.renderer.fallbacks) == name.startswith("PointCloud")


@pytest.mark.parametrize("name", catalog.LECTURES)
def test_lectures(name):
    kind = catalog.find(name)
    settings = Settings(voice="none", quality="l", fps=2, chapter=(kind.chapters()[1].name,))
    film = assert_same_frames(lambda: kind(settings), (480, 270, 2))
    assert film.renderer.fallbacks == 0


def random_mobject(rng):
    kind = rng.choice([m.Circle, m.Star, m.Square, m.Arrow, m.Annulus, m.Elbow, m.DashedLine])
    mobject = kind().scale(rng.uniform(0.3, 2.5)).shift([*rng.uniform(-5, 5, 2), 0])
    colours = [m.ManimColor(rng.random(3)) for _ in range(rng.integers(1, 3))]
    mobject.set_fill(colours, rng.choice([0, 0.4, 1]))
    mobject.set_stroke(colours[0], rng.choice([0, 3, 25]), rng.choice([0.5, 1]))
    return mobject.set_stroke(m.WHITE, rng.choice([0, 0, 40]), background=True)


def edit_in_place(mobject, alpha):
    mobject.points[:, 0] += 0.1
    mobject.fill_rgbas[:, 3] = alpha


@pytest.mark.parametrize("seed", range(8))
def test_random_scenes(seed):
    class Random(m.MovingCameraScene):
        def construct(self):
            rng = np.random.default_rng(seed)
            mobjects = [random_mobject(rng) for _ in range(14)]
            self.add(m.VGroup(mobjects[:5]), *mobjects[5:])
            for _ in range(7):
                a, b, c = (mobjects[i] for i in rng.permutation(14)[:3])
                moves = [
                    lambda: a.animate.shift(m.UR).set_opacity(0.3),  # noqa: B023
                    lambda: m.Rotate(a, 2),  # noqa: B023
                    lambda: m.FadeOut(a),  # noqa: B023
                    lambda: m.Create(a),  # noqa: B023
                    lambda: m.UpdateFromAlphaFunc(a, edit_in_place),  # noqa: B023
                    lambda: m.UpdateFromAlphaFunc(a, lambda x, t: x.set_z_index(1 - 2 * t)),  # noqa: B023
                    lambda: self.camera.frame.animate.scale(0.8).shift(m.LEFT),
                ]
                self.play(moves[rng.integers(len(moves))](), m.Indicate(b), run_time=1.5)
                self.bring_to_back(c)
                self.wait(0.4)

    assert assert_same_frames(Random).renderer.fallbacks == 0


@pytest.mark.parametrize(
    "resampling", [Resampling.NEAREST, Resampling.BILINEAR, Resampling.BICUBIC]
)
@pytest.mark.parametrize("side", [1, 7, 400])
def test_images_that_move_fade_turn_and_change(resampling, side):
    class Images(m.Scene):
        def construct(self):
            pixels = np.random.default_rng(0).integers(0, 256, (side, side + 1, 4), np.uint8)
            image = m.ImageMobject(pixels, resampling_algorithm=resampling)
            self.add(m.Square(fill_opacity=1), image.scale_to_fit_height(4.1), m.Circle())
            self.play(image.animate.shift(6.3 * m.LEFT + 2.9 * m.UP))
            self.play(m.Rotate(image.center(), 1.1), run_time=0.4)
            image.rotate(-1.1).flip()
            self.play(m.UpdateFromFunc(image, lambda x: np.invert(x.pixel_array, x.pixel_array)))
            self.play(m.FadeOut(image), run_time=0.6)

    assert assert_same_frames(Images).renderer.fallbacks == 0


def test_three_dimensions_with_labels_and_a_moving_light():
    class Solid(m.ThreeDScene):
        def construct(self):
            self.add(m.Sphere(resolution=(6, 5)), cube := m.Cube(1).shift(2 * m.RIGHT))
            self.add_fixed_in_frame_mobjects(m.Square().to_corner(m.UL))
            self.add_fixed_orientation_mobjects(label := m.Triangle().shift(2 * m.UP))
            self.move_camera(phi=1, theta=0.5, frame_center=m.UP, run_time=0.6)
            self.play(cube.animate.shift(4 * m.LEFT), label.animate.shift(m.OUT), run_time=0.6)
            self.camera.light_source.move_to(5 * m.UP)
            self.begin_ambient_camera_rotation(1)
            self.wait(0.6)

    assert assert_same_frames(Solid).renderer.fallbacks == 0


def test_a_camera_that_draws_in_its_own_way_is_left_to_do_so():
    class Outlines(m.Camera):
        def apply_fill(self, ctx, vmobject):
            return self

    class Scene(m.Scene):
        def construct(self):
            self.add(m.Circle(fill_opacity=1))
            self.play(m.FadeIn(m.Square(fill_opacity=1)))

    assert assert_same_frames(lambda: Scene(camera_class=Outlines)).renderer.fallbacks == 5


def test_backgrounds_point_clouds_and_points_that_are_not_numbers():
    class Scene(m.Scene):
        def construct(self):
            square, cloud = m.Square(fill_opacity=0.5), m.PointCloudDot()
            self.add(m.Circle())
            self.play(m.Create(square))
            self.camera.background_color = m.DARK_BLUE
            self.play(cloud.animate.shift(m.UP))
            self.camera.background[:100] = 255
            self.play(m.Rotate(self.add(square).mobjects[-1], 1))
            self.remove(cloud)
            square.points[0] = np.nan
            self.wait(0.4)

    assert 0 < assert_same_frames(Scene).renderer.fallbacks < 17


def test_text_that_fades_and_thickens_is_drawn_from_masks_alike():
    class Fading(m.Scene):
        def construct(self):
            self.add(words := Words("Fading words", 150, halo=True))
            self.play(Fade(words, to=0.1, run_time=2))
            self.play(Tween(lambda t: words[0].set_stroke(m.RED, 9 * t, 1), words, run_time=2))

    assert_same_frames(Fading)
