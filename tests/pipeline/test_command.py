"""`linclass render` and `linclass list`, as a user runs them."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from pipeline.studio import QUICK_FLAGS

from linclass.core import catalog
from linclass.core.options import settings_from_environment
from linclass.errors import LinclassError
from linclass.publish.outputs import LEDGER

IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}
CLIP = ("render", "perceptron", *QUICK_FLAGS)


def imported(done):
    lines = [line for line in done.stderr.splitlines() if line.startswith("import time:")]
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


@pytest.mark.parametrize("arguments", [["--help"], ["render", "--help"], ["list", "-h"]])
def test_help_has_examples_and_loads_nothing_heavy(run_linclass, arguments):
    done = run_linclass(*arguments, env=IMPORTS)
    assert "Examples:\n    linclass " in done.stdout
    assert "click" in imported(done) and not imported(done) & {"manim", "numpy", "av", "rich"}


def test_list_agrees_with_the_lectures_without_importing_them(run_linclass):
    done = run_linclass("list", env=IMPORTS)
    expected = []
    for name in catalog.LECTURES:
        lecture = catalog.find(name)
        expected += [["Part:", catalog.PARTS[name]]] if name in catalog.PARTS else []
        expected += [[name, lecture.title], *([c.name, c.title] for c in lecture.chapters())]
    lectures, _ = done.stdout.split("Data, for --data")
    assert [line.split(None, 1) for line in lectures.splitlines() if line] == expected
    assert "manim" not in imported(done)


def test_a_mistyped_command_gets_a_suggestion(run_linclass):
    assert "Did you mean 'storyboard'?" in run_linclass("storybord", status=2).stderr


def test_the_shell_completes_lectures():
    script = "import sys; from linclass.cli import main; main()"
    asking = {"_LINCLASS_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    env = os.environ | asking | {"COMP_WORDS": "linclass render ma"}
    answer = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert answer.split() == ["plain,max-margin"]


@pytest.mark.parametrize("name", ["chapter", "skip", "features"])
def test_a_list_option_that_is_repeated_loses_nothing(name, monkeypatch):
    monkeypatch.setenv("LINCLASS_OPTIONS", f"--{name} a,b --{name} c")
    assert getattr(settings_from_environment(), name) == ("a", "b", "c")


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        (r"C:\Users\me\new.csv", r"C:\Users\me\new.csv"),
        (r'"\\server\week 3\#1.csv"', r"\\server\week 3\#1.csv"),
        ("'my data.csv'", "my data.csv"),
        *([(r"my\ data.csv", "my data.csv")] if os.name == "posix" else []),
    ],
)
def test_a_path_in_the_environment_arrives_whole(typed, path, monkeypatch):
    monkeypatch.setenv("LINCLASS_OPTIONS", f"--data {typed} --seed 4")
    settings = settings_from_environment()
    assert (settings.data, settings.seed) == (path, 4)


@pytest.mark.parametrize("typed", ["--data O'Brien.csv", "--sead 4", "--help"])
def test_a_mistake_in_the_environment_names_the_variable(typed, monkeypatch):
    monkeypatch.setenv("LINCLASS_OPTIONS", typed)
    with pytest.raises(LinclassError, match="LINCLASS_OPTIONS"):
        settings_from_environment()


def test_a_pipe_gets_only_paths_and_a_repeat_loads_no_manim(run_linclass, tmp_path):
    last = catalog.find("perceptron").chapters()[-1].name
    done = run_linclass(*CLIP, "--chapter", last, cwd=tmp_path)
    kinds = ("mp4", "vtt", "srt", "txt", "png", "json")
    paths = [tmp_path / line for line in done.stdout.splitlines()]
    assert paths == [tmp_path / "renders" / f"perceptron-{last}.{kind}" for kind in kinds]
    assert done.stderr == "" and {*tmp_path.rglob("*.*")} == {*paths, paths[0].with_name(LEDGER)}
    again = run_linclass(*CLIP, "--chapter", last, cwd=tmp_path, env=IMPORTS)
    assert again.stdout == done.stdout
    assert "av" in imported(again) and not imported(again) & {"manim", "piper", "onnxruntime"}


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_a_terminal_gets_a_bar_and_a_preview_opens(studio, tmp_path):
    import pty

    opener = tmp_path / "xdg-open"
    opener.write_text('#!/bin/sh\necho "opened $1"\n')
    opener.chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TERM": "xterm"}
    screen, terminal = pty.openpty()
    arguments = ["render", studio.file, "--preview", "--voice", "none", "-j", "1", "-o", tmp_path]
    process = subprocess.Popen(
        [sys.executable, "-m", "linclass", *arguments], stdout=terminal, stderr=terminal, env=env
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    assert process.wait() == 0 and b"%" in shown and b"Tiny.json" in shown
    assert f"opened {tmp_path / 'Tiny.mp4'}" in shown.decode()
    assert '"height": 480' in (tmp_path / "Tiny.json").read_text()


def test_a_plain_manim_scene_goes_to_the_fast_renderer(run_linclass, tmp_path):
    scene = (
        "from manim import *\nclass Dotty(Scene):\n def construct(self): self.play(FadeIn(Dot()))"
    )
    (tmp_path / "mine.py").write_text(scene)
    done = run_linclass("render", "mine.py", "Dotty", "-q", "l", "-o", ".", cwd=tmp_path)
    assert done.stdout == "Dotty.mp4\n" and (tmp_path / "Dotty.mp4").stat().st_size
    done = run_linclass("render", "mine.py", "--format", "gif", cwd=tmp_path, status=2)
    assert "--format is for lectures" in done.stderr


def test_a_storyboard_reports_a_fault_in_the_users_lecture_by_its_line(run_linclass, tmp_path):
    lecture = (
        "from linclass import Lecture, chapter\nclass Mine(Lecture):\n"
        " @chapter('One')\n def one(self): 1 / 0"
    )
    (tmp_path / "mine.py").write_text(lecture)
    done = run_linclass("storyboard", "mine.py", cwd=tmp_path, status=2)
    assert done.stderr == "linclass: mine.py, line 4: ZeroDivisionError: division by zero\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["percepton"], "Did you mean 'perceptron'?"),
        (["perceptron", "update"], "use --chapter update"),
        (["perceptron", "--fps", "0"], "--fps must be"),
        (["perceptron", "--theme", "absent.toml"], "absent.toml"),
    ],
)
def test_a_mistake_is_one_short_message(run_linclass, tmp_path, arguments, message):
    done = run_linclass("render", *arguments, cwd=tmp_path, status=2)
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert done.stdout == "" and not list(tmp_path.iterdir())
