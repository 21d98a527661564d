"""A folder with a copy of the tiny lecture, and ways to look inside finished files."""

import importlib.util
import shutil
import sys
from pathlib import Path

import av
import numpy as np

import linclass
from linclass.publish.outputs import LEDGER

QUICK = {"quality": "l", "fps": 5, "voice": "none", "jobs": 1}
QUICK_FLAGS = ("-q", "l", "--fps", "5", "--voice", "none", "-j", "1")
EVERY_LINE = ["back", "bye", "hello", "move"]


class Studio:
    def __init__(self, folder):
        self.folder, self.out, self.file = folder, folder / "out", folder / "tiny.py"
        shutil.copy(Path(__file__).with_name("tiny_lecture.py"), self.file)
        (folder / "tiny_parts.py").write_text("SIDE = 2\n")
        (folder / "color.dat").write_text("#ff4000")

    def lecture(self):
        spec = importlib.util.spec_from_file_location("tiny", self.file)
        module = sys.modules["tiny"] = importlib.util.module_from_spec(spec)
        sys.path.insert(0, str(self.folder))
        try:
            exec(compile(self.file.read_text(), self.file, "exec"), vars(module))
        finally:
            sys.path.remove(str(self.folder))
        return module.Tiny

    def render(self, out=None, **settings):
        return linclass.make_video(self.lecture(), out or self.out, **QUICK | settings)

    def drawn(self):
        """Return the lines drawn since the last call."""
        log = self.folder / "drawn.log"
        keys = sorted(log.read_text().split()) if log.exists() else []
        log.unlink(missing_ok=True)
        return keys

    def edit(self, old, new):
        text = self.file.read_text()
        assert old in text
        self.file.write_text(text.replace(old, new))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != LEDGER}


def frames_of(path, fps):
    """Return the picture on show at every frame of a video, in RGB."""
    with av.open(str(path)) as movie:
        stored = [
            (round(f.time * fps), f.to_ndarray(format="rgb24")) for f in movie.decode(video=0)
        ]
    ends = [number for number, _ in stored[1:]] + [stored[-1][0] + 1]
    return [pixels for (at, pixels), end in zip(stored, ends, strict=True) for _ in range(at, end)]


def sound_of(path):
    """Return the samples that a player would play from time zero, and their rate."""
    with av.open(str(path)) as movie:
        frames = list(movie.decode(audio=0))
    assert abs(frames[0].time) < 0.002
    return np.concatenate([frame.to_ndarray()[0] for frame in frames]), frames[0].sample_rate


def psnr(first, second):
    error = np.mean((np.asarray(first, float) - np.asarray(second, float)) ** 2)
    return 10 * np.log10(255**2 / max(error, 1e-9))
