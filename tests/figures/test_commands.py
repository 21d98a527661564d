"""Where the commands write, and what they leave alone."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from linclass import LinclassError, plot
from linclass.cli import linclass

SCENE = """
from manim import Scene, Square
from linclass import Lecture, chapter

class Plain(Scene):
    def construct(self):
        self.add(Square())
        self.wait(0.2)

class Tiny(Lecture):
    title, key_moment = "Tiny", ("one.go",)

    @chapter("One")
    def one(self):
        with self.say("go", "Go."):
            self.play(Square().animate.scale(2))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(linclass, line.split(), catch_exceptions=False).stdout.splitlines()


def test_plot_prints_its_file_and_alt_text_and_says_what_it_left_out(run_linclass):
    Path("a.csv").write_text("u,v,kind\n1,2,a\n2,,a\n3,1,b\n4,4,b\n")
    arguments = ["plot", "svm", "--data", "a.csv", "--kernel", "linear,rbf", "-o", "a.pdf"]
    done = run_linclass(*arguments)
    path, alt = done.stdout.splitlines()
    assert Path(path).read_bytes().startswith(b"%PDF") and "in 2 panels" in alt
    assert done.stderr.count("Skipped 1 row") == 1


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("plot svm -n 6", "renders/svm.figure.png"),
        ("plot svm -n 6 --no-solution -o week.3", "week.3/svm.points.png"),
        ("plot svr -n 6 -o new/Tube.SVG", "new/Tube.SVG"),
        ("animate svm -n 6 --seconds 1 --size 300x200", "renders/svm.loop.gif"),
        ("storyboard mine.py Tiny -o board.html", "board.html"),
        ("render mine.py Plain -q l -o out/plain.mp4", "out/plain.mp4"),
        ("render mine.py Tiny -q l -j 1 -o name.gif", "name.gif"),
    ],
)
def test_o_names_a_file_or_a_folder(line, path):
    Path("mine.py").write_text(SCENE)
    assert Path(run(line)[0]) == Path(path) and Path(path).is_file()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plot svm -o a.jpg", "cannot write a .jpg"),
        ("animate svm -o a.png", "cannot write a .png"),
        ("render perceptron -o a.gif --format mp4", "Give one"),
    ],
)
def test_a_file_of_another_kind_is_refused(line, message):
    with pytest.raises(LinclassError, match=message):
        run(line)
    assert not list(Path().iterdir())


def test_only_our_own_files_are_replaced():
    before = plot("svm", n=6).save("a.svg").read_bytes()
    assert plot("svm", n=8).save("a.svg").read_bytes() != before
    Path("a.svg").write_text("<svg>edited</svg>")
    with pytest.raises(LinclassError, match="your own work"):
        plot("svm", n=6).save("a.svg")
    assert Path("a.svg").read_text() == "<svg>edited</svg>"
    with pytest.raises(LinclassError, match=r"\.png, \.pdf, \.svg"):
        plot("svm", n=6).save("a.gif")
