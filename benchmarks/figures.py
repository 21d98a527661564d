"""Time `plot` and `animate` as whole processes, beside the usual matplotlib recipe for the GIF.

python benchmarks/figures.py [REPEATS]
"""

import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import measure

# The same run, size, frame rate and marks. The data and the updates are ready in a file.
RECIPE = """
import sys
import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter

run, fps = np.load(sys.argv[1]), int(sys.argv[2])
X, y, states, rows = run["X"], run["y"], run["states"], run["rows"]
plt.style.use("dark_background")
figure, axes = plt.subplots(figsize=(8, 4.5), dpi=100)
size = 20 if len(y) < 1000 else 2
axes.scatter(*X[y > 0].T, size, marker="o", label="y = +1")
axes.scatter(*X[y < 0].T, size, marker="^", label="y = -1")
axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim(), xlabel="x1", ylabel="x2", aspect="equal")
(line,) = axes.plot([], [], "g", label="boundary")
wrong = axes.scatter([], [], 3 * size, "r", marker="x", label="misclassified")
spot = axes.scatter([], [], 300, facecolors="none", edgecolors="w")
axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))

def draw(t):
    whole = int(t)
    *w, b = states[whole] + (t - whole) * (states[whole + 1] - states[whole])
    across = np.array(axes.get_xlim())
    line.set_data(across, -(w[0] * across + b) / (w[1] or 1e-9))
    mistakes = y * (X @ w + b) <= 0
    wrong.set_offsets(X[mistakes])
    spot.set_offsets(X[rows[whole]])
    axes.set_title(f"updates {whole}   mistakes {mistakes.sum()}")

times = np.linspace(0, len(rows), 10 * fps, endpoint=False)
FuncAnimation(figure, draw, times).save("out.gif", writer=PillowWriter(fps))
"""


def row(name: str, repeats: int, output: str, *arguments: object) -> None:
    runs = []
    for _ in range(repeats):
        with TemporaryDirectory() as folder:
            runs.append(measure(Path(folder), *arguments))
            size = Path(folder, output).stat().st_size
    wall, cpu = (statistics.median(getattr(run, key) for run in runs) for key in ("wall", "cpu"))
    print(f"| {name} | {wall:.2f} | {cpu:.2f} | {size / 1000:,.0f} |", flush=True)


def main() -> None:
    import numpy as np

    import linclass

    repeats = int(sys.argv[1]) if sys.argv[1:] else 3
    print("| Job | Seconds | CPU seconds | kB |\n|---|---|---|---|")
    for n in (100, 5000):
        for command, model, output, *more in (
            ("plot", "svm", "out.pdf", "--data", "gaussian"),
            ("plot", "svm", "out.png", "--data", "moons", "--kernel", "rbf"),
            ("animate", "svm", "out.gif", "--data", "gaussian"),
            ("animate", "svm", "out.gif", "--data", "gaussian", "--sweep", "C=0.01:100"),
            ("animate", "perceptron", "out.gif"),
        ):
            words = [command, model, *more, "-n", str(n), "-o", output]
            row(f"`{' '.join(words)}`", repeats, output, "-m", "linclass", *words)
        run = linclass.fit("perceptron", n=n)
        fps = linclass.animate(run).frame_rate("gif")
        with TemporaryDirectory() as folder:
            saved = Path(folder, "run.npz")
            np.savez(saved, X=run.X, y=run.y, states=run.states, rows=run.indices)
            row(
                f"matplotlib, the same run at {fps} fps",
                repeats,
                "out.gif",
                "-c",
                RECIPE,
                saved,
                fps,
            )


if __name__ == "__main__":
    main()
