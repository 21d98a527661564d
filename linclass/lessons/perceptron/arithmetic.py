"""A perceptron's sums, written out with the data's own numbers."""

import numpy as np

from linclass.draw.style import BODY, PANEL, class_color
from linclass.draw.text.formula import Formula, number, vector
from linclass.draw.text.table import Table
from linclass.learn import Dataset


def example_table(data: Dataset) -> Table:
    """Return the points and their labels, as the list that a learner reads."""
    rows = [
        [Formula(vector(x), size=BODY), Formula(f"{y:+.0f}", size=BODY, color=class_color(y))]
        for x, y in zip(data.X, data.y, strict=True)
    ]
    return Table(PANEL, [[Formula("x"), Formula("y")], *rows], pitch=0.75)


def signed_score(y: float, score: float) -> Formula:
    """Return a label times a score, worked out."""
    label = f"(@{class_color(y)}[{y:+.0f}]@)"
    product = number(y * score, color=None if y * score > 0 else "mistake")
    return Formula(label, "times", f"({number(score)})", "=", product, size=BODY + 6)


def weight_sum(old: np.ndarray, new: np.ndarray) -> Table:
    """Return one update as a column of addition."""
    names = ("w", "+ thin y x", "=")
    values = (vector(old, color="weight"), vector(new - old), vector(new, color="weight"))
    cells = [
        [Formula(a, size=BODY), Formula(b, size=BODY)] for a, b in zip(names, values, strict=True)
    ]
    return Table(PANEL, cells, align=1, rule=2)
