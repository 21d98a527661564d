"""Tables that check lines, and a hard-margin solution, on the data's own numbers."""

from collections.abc import Sequence

import numpy as np

from linclass.draw.style import BODY, SMALL, Box, class_color
from linclass.draw.text.formula import Formula, number
from linclass.draw.text.table import Table
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Lettering, Words
from linclass.learn import SVMRecord
from linclass.learn.geometry import line_of
from linclass.lessons.shared.lagrangian import pulls, shortfalls


def multiplier_table(box: Box, svm: SVMRecord, shortfall: str) -> Table:
    """Return multipliers beside shortfalls: the support vectors, then the nearest other points."""
    alpha, gaps = svm.alpha, shortfalls(svm, line_of(svm))
    rows = [
        [
            Formula(number(gaps[i], color="slack"), size=BODY),
            Formula(number(alpha[i], color="multiplier") if alpha[i] else "0", size=BODY),
        ]
        for i in np.lexsort((-gaps, -alpha))[:7]
    ]
    head = [Words(shortfall, BODY, "slack", limit=2.5), Formula("alpha")]
    return Table(box, [head, *rows], align=1, gap=0.9)


def bias_sum(svm: SVMRecord, index: int) -> Formula:
    """Return y − w·x for one point, worked out to the two decimals that the voice gives."""
    y, product = svm.y[index], round(line_of(svm).w @ svm.X[index], 2)
    label, bias = f"@{class_color(y)}[{y:+.0f}]@", number(y - product, color="bias")
    return Formula(label, "-", f"({number(product)})", "=", bias, size=BODY)


def kkt_table(
    box: Box, svm: SVMRecord, head: Sequence[str], names: Sequence[str], error: str
) -> Table:
    """Return the four conditions, under these `names`, and how well each holds.

    Stationarity takes the third row and the fourth.
    """
    line = line_of(svm)
    gaps, missed = shortfalls(svm, line), np.linalg.norm(pulls(svm).sum(axis=0) - line.w)
    checks = [
        ("y_i (w dot x_i + b) >= 1", "min", 1 - gaps.max()),
        ("alpha_i >= 0", "min", svm.alpha.min()),
        ("inline(sum alpha_i y_i = 0)", quoted(error), abs(svm.beta.sum())),
        ("inline(w = sum alpha_i y_i x_i)", quoted(error), missed),
        ("alpha_i (1 - y_i (w dot x_i + b)) = 0", "max", np.abs(svm.alpha * gaps).max()),
    ]
    cells: list[list[Lettering]] = [[Words(text, SMALL, "muted", limit=2.4) for text in head]]
    for name, (law, measure, value) in zip([*names[:3], "", names[3]], checks, strict=True):
        found = Formula(f"{measure} = {number(float(value))}", size=SMALL + 6)
        cells.append([Words(name, SMALL + 4, limit=2.5), Formula(law, size=BODY + 6), found])
    return Table(box, cells, align=(0, 0.5, 1), pitch=1)
