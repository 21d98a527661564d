"""The examples in the release's manual run as they were printed."""

import shutil
import textwrap
import tomllib
from functools import partial
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import av
import numpy as np
import pandas as pd
import pytest
from manim import Dot, Scene

import linclass

HERE = Path(__file__).parent
MANUAL = tomllib.loads((HERE / "manual.toml").read_text("utf-8"))
BLOCKS = MANUAL["blocks"]
SWEEP = """
    @chapter("What the manual's Tween takes for granted")
    def tween(self):
        from linclass.draw import Street, Tween
        from linclass.learn import fit_svm, sweep_C

        plot, first = Plot(self.data), fit_svm(self.data.X, self.data.y, C=0.1)
        sweep, street, rings = sweep_C(first), Street(plot, first.w, first.b), plot.dots.rings()
        self.play(plot.appear())
        self.add(street, rings)
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "course", tmp_path / "course"))


def run(blocks, **names):
    names["__name__"] = "__main__"
    for block in blocks:
        exec(block, names)
    return names


@pytest.mark.parametrize("module", MANUAL["names"])
def test_every_name_is_where_it_was(module):
    found = import_module(module)
    for name in MANUAL["names"][module]:
        attrgetter(name)(found)


def test_fitting_and_rendering_from_python(monkeypatch):
    quick = partial(linclass.make_video, voice="none", fps=2, jobs=1)
    monkeypatch.setattr(linclass, "make_video", partial(quick, chapter="question"))
    assert run(BLOCKS["python"][:2])["record"].w == pytest.approx([1, -1], abs=0.5)
    monkeypatch.setattr(linclass, "make_video", quick)
    run(BLOCKS["python"][2:])
    assert all(map(Path.is_file, map(Path, ("opening.mp4", "opening.png", "renders/Moving.mp4"))))


def test_a_new_lecture(run_linclass):
    lecture, tween = BLOCKS["new-scenes"]
    Path("nearest_mean.py").write_text(lecture + SWEEP + textwrap.indent(tween, 8 * " "))
    run_linclass("storyboard", "nearest_mean.py", "NearestMean")
    assert "Cut it in half" in Path("renders/NearestMean.storyboard.html").read_text("utf-8")


def test_reading_data():
    birds = pd.read_csv("birds.csv")
    frame = birds.set_axis(["bill_depth_mm", "body_mass_g", "species"], axis=1)
    frame.replace({"tern": "Adelie", "gull": "Gentoo"}).to_csv("penguins.csv", index=False)
    X, y, x = birds[["bill", "mass"]].to_numpy(), birds["species"], np.arange(8.0)
    assert run(BLOCKS["data"], frame=frame, X=X, y=y, x=x, heights=x / 3)["data"].classes is None


def test_the_mathematics():
    assert run(BLOCKS["mathematics"], frame=pd.read_csv("birds.csv"))["record"].kernel.gamma == 2


def test_building_a_course():
    build = run(BLOCKS["publishing"])["build"]
    assert (build.index.is_file(), build.failed) == (True, {})


def test_the_renderer_alone():
    class Demo(Scene):
        def construct(self):
            self.add(Dot())
            self.wait(0.1)

    run(BLOCKS["renderer"], Demo=Demo)
    with av.open("demo.mp4") as movie:
        assert next(movie.decode(video=0)).width == 1920
