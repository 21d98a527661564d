"""Compare a lecture's GIF with the one that stock Manim writes for the very same frames.

python benchmarks/gif.py [LECTURE ...]
"""

import sys
import time
from pathlib import Path

import numpy as np
from manim import Scene, config
from PIL import Image, ImageSequence

from linclass.core.cache import open_store
from linclass.core.catalog import LECTURES
from linclass.core.settings import Settings
from linclass.publish.gif import BUDGET, write_gif
from linclass.publish.key_moment import record_loop
from linclass.publish.reel import Reel
from linclass.publish.video import job_for
from linclass.render.lecture_ref import scene_file
from linclass.render.prepared import PreparedLecture
from linclass.render.session import session


def stock_gif(reel: Reel, folder: Path) -> Path:
    """Hand the frames to Manim's own file writer, as `manim --format gif` would."""
    frames = (reel.pixels(picture) for picture in reel.pictures for _ in range(picture.count))

    class Replay(Scene):
        def construct(self) -> None:
            self.renderer.render = lambda *_: self.renderer.add_frame(next(frames))
            self.wait((reel.frames - 0.5) / reel.fps, frozen_frame=False)

    config.format = "gif"
    Replay().render()
    return next(folder.rglob("Replay*.gif"))


def first_psnr(path: Path, reel: Reel) -> float:
    """Decibels between the first frame of a GIF and the lossless one."""
    with Image.open(path) as image:
        shown = np.array(next(ImageSequence.Iterator(image)).convert("RGB"), float)
    error = np.mean((shown - reel.pixels(reel.pictures[0])[..., :3]) ** 2)
    return float(10 * np.log10(255**2 / max(error, 1e-9)))


def compare(lecture: str) -> str:
    job = job_for(lecture, Settings(format="gif"))
    with open_store() as store, session(*job.picture) as scratch:
        reel, _ = record_loop(PreparedLecture(job.ref.load(), job, store))
        start = time.process_time()
        write_gif(reel, ours := scratch / "ours.gif", BUDGET)
        middle = time.process_time()
        stock = stock_gif(reel, scratch)
        seconds = middle - start, time.process_time() - middle
        sizes = [path.stat().st_size / 1e6 for path in (ours, stock)]
        decibels = [first_psnr(path, reel) for path in (ours, stock)]
    pairs = (f"{a:.2f} / {b:.2f}" for a, b in (sizes, decibels, seconds))
    cells = (lecture, f"{reel.frames / reel.fps:.1f}", f"1/{sizes[1] / sizes[0]:.0f}", *pairs)
    return f"| {' | '.join(cells)} |"


def main() -> None:
    print("Each pair is linclass / stock Manim.\n")
    print("| Lecture | Loop, s | Size ratio | MB | First frame, dB | Encoding CPU, s |")
    print("|---" * 6 + "|")
    for lecture in sys.argv[1:] or filter(scene_file, LECTURES):
        print(compare(lecture), flush=True)


if __name__ == "__main__":
    main()
