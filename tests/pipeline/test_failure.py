"""Whatever stops a render, the earlier output stays whole and nothing is left behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest
from pipeline.studio import QUICK, QUICK_FLAGS, contents

from linclass import Lecture, LinclassError, chapter, make_video
from linclass.errors import concerning
from linclass.publish.outputs import check_targets, install

NOBODY = 65534
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def earlier(studio):
    studio.render()
    return contents(studio.out)


@pytest.fixture
def trouble(studio, earlier):
    """Switch on one of the lecture's troubles, and check the output folder afterwards."""
    switches = []

    def switch(name):
        switches.append(studio.folder / name)
        switches[-1].touch()

    yield switch
    for path in (*switches, *studio.folder.glob("hanging.*")):
        path.unlink(missing_ok=True)
    assert contents(studio.out) == earlier


def litter(studio):
    return [path for path in (studio.folder / "cache/running").iterdir() if len(path.name) >= 32]


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def start_and_hang(studio, seed):
    """Start the command, and return it and its worker's id once the last line is being drawn."""
    command = [sys.executable, "-m", "linclass", "render", studio.file, "Tiny", *QUICK_FLAGS]
    process = subprocess.Popen(
        [*command, "--seed", str(seed), "-o", studio.out],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    (mark,) = until(lambda: process.poll() or list(studio.folder.glob("hanging.*")))
    return process, int(mark.suffix[1:])


@posix
@pytest.mark.parametrize(
    ("victim", "name", "status", "message"),
    [
        ("parent", "SIGINT", 130, "Interrupted"),
        ("parent", "SIGTERM", 143, "Terminated"),
        ("worker", "SIGKILL", 2, "A worker was killed"),
    ],
)
def test_a_signal_ends_the_render_with_its_cause(studio, trouble, victim, name, status, message):
    trouble("hang")
    process, worker = start_and_hang(studio, seed=1)
    os.kill(worker if victim == "worker" else process.pid, getattr(signal, name))
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == status and message in errors and "Traceback" not in errors
    assert not alive(worker) and not litter(studio)


@posix
def test_a_killed_parent_takes_its_workers_along_and_the_render_resumes(studio, trouble, tmp_path):
    trouble("hang")
    process, worker = start_and_hang(studio, seed=2)
    process.kill()
    process.communicate(timeout=60)
    until(lambda: not alive(worker))
    (studio.folder / "hang").unlink()
    studio.drawn()
    studio.render(tmp_path, seed=2)
    assert studio.drawn() == ["bye"] and not litter(studio)


def test_a_crash_in_a_users_lecture_names_its_line(studio, trouble):
    trouble("crash")
    with pytest.raises(LinclassError, match=r"tiny.py, line \d+: ZeroDivisionError: on request"):
        studio.render(seed=3)
    assert not litter(studio)


def test_an_error_in_a_worker_keeps_its_fields(studio, tmp_path):
    class Fussy(Lecture):
        @chapter("One")
        def one(self): ...

        def prepare(self):
            with concerning("data"), concerning("C"):
                raise LinclassError("It is too small.", "Raise it.")

    with pytest.raises(LinclassError) as caught:
        make_video(Fussy, tmp_path, **QUICK)
    error = caught.value
    assert (error.cause, error.remedy, error.setting) == ("It is too small.", "Raise it.", "C")


def limit_file_size():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))


@posix
def test_a_disk_that_takes_no_more_is_named(studio, trouble, run_linclass):
    arguments = ("render", studio.file, "Tiny", *QUICK_FLAGS, "--seed", 4, "-o", studio.out)
    done = run_linclass(*arguments, status=2, preexec_fn=limit_file_size)
    assert "File too large" in done.stderr and "Traceback" not in done.stderr
    assert not litter(studio)


@posix
def test_a_plain_scene_names_the_cache_that_it_fills(studio, trouble, run_linclass, tmp_path):
    (file := tmp_path / "turn.py").write_text(
        "from manim import *\n"
        "class Turn(Scene):\n"
        "    def construct(self):\n"
        "        self.play(Rotate(Square()))\n"
    )
    arguments = ("render", file, "-q", "l", "-o", studio.out)
    done = run_linclass(*arguments, status=2, preexec_fn=limit_file_size)
    assert f"the cache at {studio.folder / 'cache'}: File too large" in done.stderr
    assert not litter(studio)


def test_a_failed_copy_replaces_nothing(tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "a.mp4").write_text("old")
    (tmp_path / "new").write_text("new")
    with pytest.raises(LinclassError, match="Could not write in"):
        install({out / "a.mp4": tmp_path / "new", out / "a.vtt": tmp_path / "absent"})
    assert contents(out) == {"a.mp4": b"old"}


def test_an_unusable_output_folder_is_refused_before_any_work(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "taken.mp4").mkdir()
    for target, cause in [("file/below/a.mp4", "is a file"), ("taken.mp4", "is a folder")]:
        with pytest.raises(LinclassError, match=cause):
            check_targets([tmp_path / target], [])


@posix
def test_a_read_only_folder_is_refused():
    user = os.geteuid()
    with TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        Path(name).chmod(0o555)
        os.seteuid(user or NOBODY)  # root may write anywhere
        try:
            with pytest.raises(
                LinclassError, match=f"Could not write in {name}.*Permission denied"
            ):
                check_targets([Path(name, "new/a.mp4")], [])
        finally:
            os.seteuid(user)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"kernel": "rbf"}, "cannot use --kernel"),
        ({"data": "absent.csv"}, "absent.csv"),
        ({"theme": "drak"}, "drak"),
        ({"voice": "nobody"}, "There is no voice"),
        ({"qualty": "l"}, "Did you mean 'quality'"),
    ],
)
def test_a_mistake_is_reported_before_anything_is_drawn(studio, tmp_path, mistake, message):
    studio.drawn()
    with pytest.raises(LinclassError, match=message):
        studio.render(tmp_path / "new", **mistake)
    assert studio.drawn() == [] and not (tmp_path / "new").exists()
