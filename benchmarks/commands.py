"""Time each command with an empty cache, and then once more. Run it on an idle machine.

python benchmarks/commands.py                    the commands below
python benchmarks/commands.py "build" "render svr -n 5000"
"""

import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import measure

COMMANDS = (
    "list",
    "script soft-margin",
    "fit svm --data moons --kernel rbf -n 100",
    "fit svm --data moons --kernel rbf -n 5000",
    "experiment",
    "storyboard soft-margin",
    "storyboard soft-margin -n 5000",
    "notes soft-margin",
    "quiz soft-margin",
    "render soft-margin --format gif",
    "render soft-margin --chapter hinge",
    "render soft-margin --chapter hinge -n 5000",
    "render soft-margin --chapter hinge --format webm",
    "render soft-margin --chapter hinge --format pptx",
)


def main(commands: list[str]) -> None:
    print(f"{'':52} cold s  again s  peak MB")
    for command in commands or COMMANDS:
        with TemporaryDirectory() as folder:
            cold, again = (
                measure(Path(folder), "-m", "linclass", *shlex.split(command)) for _ in range(2)
            )
        print(f"{command:52}{cold.wall:7.1f}{again.wall:9.1f}{cold.memory / 1e6:9.0f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
