"""Compare `linclass render` with stock Manim, in one run and with a cold picture cache.

    python benchmarks/rendering.py                             the sample scenes
    python benchmarks/rendering.py perceptron:update my.py:Demo
    python benchmarks/rendering.py --brief course              every lecture, which takes hours

Run it on an idle machine.
"""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from measuring import Run, measure
from rendering_quality import Judge, Tee, TimedEncoder

from linclass.core import catalog
from linclass.core.settings import QUALITIES, Settings, flag
from linclass.render.encoder import ANYTHING, DIAGRAMS
from linclass.render.lecture_ref import scene_file
from linclass.render.renderer import FastRenderer
from linclass.render.session import session
from linclass.render.user_file import load_scene_class

SAMPLES = Path(__file__).with_name("rendering_scenes.py")
TUNED = "--disable_caching --max-inflight-encoders 4 --encoder-option preset=veryfast"


@dataclass(frozen=True)
class Case:
    """A scene of a file, or one of our lectures without its voice, on `n` points if given."""

    file: Path
    scene: str
    lecture: str | None = None
    chapters: tuple[str, ...] = ()
    n: int | None = None

    @classmethod
    def named(cls, text: str, n: int | None) -> "Case":
        file, _, scene = text.rpartition(":")
        if file.endswith(".py"):
            return cls(Path(file).resolve(), scene)
        lecture, *chapters = text.split(":")
        if lecture not in catalog.LECTURES:
            raise click.BadParameter(f"{text} is neither LECTURE[:CHAPTER] nor FILE.py:SCENE.")
        file = str(scene_file(lecture))
        return cls(Path(file), catalog.LECTURES[lecture], lecture, (*chapters,), n)

    @property
    def name(self) -> str:
        return ":".join([self.lecture or self.scene, *self.chapters])

    @property
    def settings(self) -> dict[str, Any]:
        given = {"voice": "none", "chapter": ",".join(self.chapters), "n": self.n}
        return {name: value for name, value in given.items() if value and self.lecture}

    @property
    def options(self) -> list[str]:
        return [word for name, value in self.settings.items() for word in (flag(name), str(value))]


def commands_for(case: Case, quality: str) -> dict[str, list[object]]:
    stock = ["-m", "manim", f"-q{quality}", "--silent", case.file, case.scene]
    subject = [case.lecture] if case.lecture else [case.file, case.scene]
    ours = ["-m", "linclass", "render", *subject, "-q", quality, *case.options]
    settings = {"quality": quality, **case.settings}
    call = f"import linclass; linclass.make_video({case.lecture!r}, **{settings})"
    return {
        "stock Manim": stock,
        "stock, tuned": [*stock, *TUNED.split()],
        "linclass render": ours,
        "--constant-frame-rate": [*ours, "--constant-frame-rate"],
        **({"make_video": ["-c", call]} if case.lecture else {}),
    }


def run_each(case: Case, quality: str, folder: Path, *only: str) -> dict[str, Run]:
    return {
        name: measure(folder / str(number), *command, LINCLASS_OPTIONS=shlex.join(case.options))
        for number, (name, command) in enumerate(commands_for(case, quality).items())
        if name in only or not only
    }


def briefly(cases: list[Case], quality: str) -> None:
    """Print a line for each case, stock Manim against `linclass render`, and one for them all."""
    print(f"{'':28} length s  stock s  linclass s  ratio  stock MB  MB   stock peak MB  peak MB")
    walls = []
    for case in cases:
        with TemporaryDirectory() as folder:
            runs = run_each(case, quality, Path(folder), "stock Manim", "linclass render").values()
            stock, ours = runs
            sizes = "".join(f"{run.video.stat().st_size / 1e6:8.2f}" for run in runs)
            walls.append((ours.seconds, stock.wall, ours.wall))
        peaks = "".join(f"{run.memory / 1e6:12.0f}" for run in runs)
        print(f"{case.name:28}{_times(*walls[-1])}{sizes}{peaks}", flush=True)
    print(f"{'together':28}{_times(*map(sum, zip(*walls, strict=True)))}")


def _times(length: float, stock: float, ours: float) -> str:
    return f"{length:9.0f}{stock:9.1f}{ours:12.1f}{stock / ours:7.1f}"


def compare(case: Case, quality: str, folder: Path) -> None:
    """Print a table of the commands and the encoder alone."""
    runs = run_each(case, quality, folder)
    judges, floor = judge(case, quality, [run.video for run in runs.values()], folder)
    first, tuned = runs["stock Manim"], runs["stock, tuned"]
    print(f"\n{case.name}: {first.seconds:.1f} s, -q {quality}")
    print(f"{'':22} wall s   CPU s  x stock  x tuned  file MB  PSNR RGB   luma  peak MB")
    for (name, run), each in zip(runs.items(), judges, strict=True):
        print(
            f"{name:22}{run.wall:7.1f}{run.cpu:8.1f}{first.wall / run.wall:9.1f}"
            f"{tuned.wall / run.wall:9.1f}{run.video.stat().st_size / 1e6:9.2f}"
            f"{each.psnr[0]:10.2f}{each.psnr[1]:7.2f}{run.memory / 1e6:9.0f}"
        )
    spread = floor / (os.cpu_count() or 1)
    print(
        f"{'x264 alone, all cores':22}{spread:7.1f}{floor:8.1f}"
        f"{first.wall / spread:9.1f}{tuned.wall / spread:9.1f}"
    )


def judge(case: Case, quality: str, videos: list[Path], folder: Path) -> tuple[list[Judge], float]:
    """Draw the frames once more, to compare the videos with them and to time x264 by itself."""
    width, height, fps = QUALITIES[quality]
    judges = [Judge(video, fps) for video in videos]
    encoder = TimedEncoder(width, height, fps, tuning=DIAGRAMS if case.lecture else ANYTHING)
    encoder.begin(folder / "floor.mp4")
    with session(width, height, fps):
        if case.lecture:
            settings = Settings.of({"quality": quality, **case.settings})
            scene = catalog.find(case.lecture)(settings)
        else:
            scene = load_scene_class(case.file, case.scene)()
        FastRenderer.take_over(scene, Tee(encoder, *judges))
        scene.render()
    encoder.end()
    return judges, encoder.seconds


@click.command(help=__doc__.replace("\n\n    ", "\n\n\b\n    ", 1))
@click.argument("cases", nargs=-1, metavar="[LECTURE[:CHAPTER] | FILE.py:SCENE]...")
@click.option("-q", "--quality", type=click.Choice(list(QUALITIES)), default="h")
@click.option("-n", type=int, help="Give the lectures so many points.")
@click.option("--brief", is_flag=True, help="Time only stock Manim and linclass render.")
def main(cases: tuple[str, ...], quality: str, n: int | None, brief: bool) -> None:
    if not cases:
        cases = tuple(f"{SAMPLES}:{name}" for name in ("PerceptronSteps", "CameraPan", "Saddle"))
    chosen = [Case.named(text, n) for text in (catalog.LECTURES if cases == ("course",) else cases)]
    if brief:
        briefly(chosen, quality)
        return
    for case in chosen:
        with TemporaryDirectory() as folder:
            compare(case, quality, Path(folder))


if __name__ == "__main__":
    main()
