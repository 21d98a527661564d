"""The tutorial's lecture, through the storyboard, linclass and stock Manim."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
TUTORIAL = (ROOT / "docs" / "new-scenes.md").read_text(encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    source = re.search(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)[1]
    (tmp_path / "nearest_mean.py").write_text(source, encoding="utf-8")
    return tmp_path


def run(command, folder):
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def frames_and_onset(path):
    """Return the length in frames at 15 a second, and when the voice starts."""
    with av.open(path) as movie:
        video = movie.streams.video[0]
        frames = round(video.duration * video.time_base * 15)
        sound = np.concatenate([frame.to_ndarray()[0] for frame in movie.decode(audio=0)])
        return frames, np.argmax(np.abs(sound) > 0.02) / movie.streams.audio[0].rate


def test_the_tutorial_runs_and_stock_manim_agrees_twice(folder):
    *ours, stock = re.search(r"```sh\n(.*?)```", TUTORIAL, re.DOTALL)[1].splitlines()
    assert "from one mean to the other" in [run(command, folder) for command in ours][-1]
    manifest = json.loads((folder / "renders" / "NearestMean.json").read_text(encoding="utf-8"))
    frames, onset = frames_and_onset(folder / "renders" / "NearestMean.mp4")
    assert frames == manifest["frames"]
    for _ in range(2):
        run(stock, folder)
        (video,) = folder.glob("media/videos/*/*/NearestMean.mp4")
        assert frames_and_onset(video) == (frames, pytest.approx(onset, abs=1 / 15))
        video.unlink()


def test_the_storyboard_shows_every_line_as_text_and_fails_on_a_fault(folder, run_linclass):
    path = folder / "nearest_mean.py"
    source = path.read_text().replace("Halfway.", "Cut & halve it.")
    path.write_text(source.replace("Show(boundary,", "Show(Formula('x').at((0, 4)), boundary,"))
    done = run_linclass("storyboard", path, "NearestMean", "-o", folder, status=1)
    assert "rule.where" in done.stderr and "leaves the frame" in done.stderr
    page = Path(done.stdout.strip()).read_text(encoding="utf-8")
    assert page.count("data:image/jpeg") == 3
    assert "Cut &amp; halve it" in page
