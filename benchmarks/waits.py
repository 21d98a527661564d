"""Time what an author waits for: the first result, a reworded line, and a run with no change.

    python benchmarks/waits.py storyboard soft-margin perceptron
    python benchmarks/waits.py render perceptron --against old/bin/python

Run it on an idle machine. `--against` names the Python of another installation of linclass.
"""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from measuring import Run, measure

REWORDINGS = 5


def rewordings(python: str, lecture: str, folder: Path) -> Iterator[str]:
    """Yield scripts that each add a sentence to one line, evenly spread through the lecture."""
    command = [python, "-m", "linclass", "script", lecture]
    listed = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    script = tomllib.loads(listed.decode())
    lines = json.loads((folder / "renders" / f"{lecture}.json").read_bytes())["lines"]
    for number in range(REWORDINGS):
        chapter, key = lines[(2 * number + 1) * len(lines) // (2 * REWORDINGS)]["key"].split(".", 1)
        words = f"Here is thought number {number + 1}. {script[chapter][key]}"
        entry = f'"{key}" = {json.dumps(words, ensure_ascii=False)}'
        yield f'version = {script["version"]}\n["{chapter}"]\n{entry}\n'


def waits(python: str, verb: str, lecture: str) -> dict[str, list[Run]]:
    with TemporaryDirectory() as name:
        folder = Path(name)

        def run(*arguments: str) -> Run:
            return measure(folder, "-m", "linclass", *arguments, python=python)

        runs = {"first time": [run(verb, lecture)], "no change": [run(verb, lecture)]}
        if verb != "render":  # a manifest names the lines that are said
            run("render", lecture, "-q", "l", "--fps", "2", "--voice", "none")
        runs["a line reworded"] = []
        for script in list(rewordings(python, lecture, folder)):
            (folder / "script.toml").write_text(script, encoding="utf-8")
            runs["a line reworded"].append(run(verb, lecture, "--script", "script.toml"))
        return runs


@click.command(help=__doc__.replace("\n\n    ", "\n\n\b\n    ", 1))
@click.argument("verb", type=click.Choice(["storyboard", "render"]))
@click.argument("lectures", nargs=-1, required=True)
@click.option("--against", type=click.Path(exists=True, dir_okay=False))
def main(verb: str, lectures: tuple[str, ...], against: str | None) -> None:
    pythons = [sys.executable, *([str(Path(against).absolute())] if against else [])]
    for lecture in lectures:
        sides = [waits(python, verb, lecture) for python in pythons]
        print(f"{verb} {lecture}: median seconds (least to most), and peak MB")
        for case in sides[0]:
            cells = [_cell(side[case]) for side in sides]
            ours, *others = (median(run.wall for run in side[case]) for side in sides)
            print(f"  {case:18}", *cells, *(f"{ours / other:.2f} as long" for other in others))


def _cell(runs: list[Run]) -> str:
    walls, memory = [run.wall for run in runs], max(run.memory for run in runs)
    return f"{median(walls):6.1f} ({min(walls):.1f} to {max(walls):.1f}) {memory / 1e6:5.0f}  "


if __name__ == "__main__":
    main()
