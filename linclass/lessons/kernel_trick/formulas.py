"""What the panel holds: the formulas of each derivation, sums in figures, and a Gram matrix."""

import numpy as np

from linclass.draw import outline
from linclass.draw.shape import Shape, View
from linclass.draw.style import BODY, PANEL, SMALL, TINY, Box, Layer
from linclass.draw.text.formula import Formula, number, vector
from linclass.draw.text.table import Table
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Words, figure, row, stack
from linclass.learn import Line
from linclass.lessons.kernel_trick.facts import (
    COSTS,
    LETTERS,
    LiftedPair,
    eigenvalues,
    lift,
)

BASIS = ("x_1^2", "sqrt(2) thin x_1 x_2", "x_2^2")
LIFTED = "phi.alt(x) dot phi.alt(x')"
_TRIPLE = ", thick ".join(BASIS)


class DualForms:
    """The dual problem, `plain` and `lifted`, with its `limits`; then `weights` and a `score`."""

    def __init__(self, subject_to: str, hard: bool) -> None:
        goal = "max_alpha sum_i alpha_i - 1/2 sum_(i, j) alpha_i alpha_j y_i y_j space"
        self.plain = Formula(goal, "x_i dot x_j", size=BODY - 6)
        self.lifted = Formula(goal, "phi.alt(x_i) dot phi.alt(x_j)", size=BODY - 6)
        cap = "alpha_i >= 0" if hard else "0 <= alpha_i <= C"
        limits = f"quad {cap}, quad sum_i alpha_i y_i = 0"
        self.limits = Formula(quoted(subject_to), limits, size=BODY - 6)
        total, point = "sum_i alpha_i y_i space", "phi.alt(x_i)"
        self.weights = Formula("w", "=", total, point, size=BODY)
        self.score = Formula("f(x)", "=", total, "phi.alt(x) dot", point, "+ b", size=BODY)


def shortcut_steps() -> list[Formula]:
    """Return φ, and φ(x)·φ(x′): as it is, multiplied out, as a square, and as (x·x′)²."""
    first, second = "x_1 𝑥'_1", "x_2 𝑥'_2"
    mixed = ("2", f"({first})", f"({second})")
    return [
        Formula(f"phi.alt(x) = ({_TRIPLE})", size=BODY, color="muted"),
        Formula(LIFTED, size=BODY + 4),
        Formula("=", f"({first})^2", "+", *mixed, "+", f"({second})^2", size=BODY),
        Formula("=", "(", first, "+", second, ")^2", size=BODY),
        Formula("=", "(", "x dot x'", ")^2", size=BODY + 4),
    ]


def square_kernel(*added: str) -> Formula:
    """Return K(x, x′), with any terms added inside the square."""
    return Formula("K(x, x')", "=", "(", "x dot x'", *added, ")^2", size=BODY + 6)


def score_with(product: str) -> Formula:
    return Formula("f(x) = sum_i alpha_i y_i", f"thin {product}", "+ b", size=BODY)


def richer_map() -> View:
    """Return the feature map of (x·x′ + 1)² on two lines. The second opens with what is new."""
    more = Formula("sqrt(2) thin x_1, thick sqrt(2) thin x_2", ", thick 1\\)", size=BODY)
    return stack(PANEL, Formula(f"phi.alt(x) = \\({_TRIPLE},", size=BODY), more, gap=0.25)


def squared_length() -> Formula:
    total = "sum_(i, j) c_i c_j K(x_i, x_j)"
    return Formula(total, "= norm(sum_i c_i phi.alt(x_i))^2 >= 0", size=BODY - 8)


def chain_sum(hint: str) -> View:
    """Return weights for the three places of a chain, over the sum that its nearness then gives."""
    weights = Formula(
        quoted(hint), 'quad c_"P" = 1, quad c_"Q" = -1, quad c_"R" = 1', size=BODY - 6
    )
    total = Formula("inline(sum_(i, j)) c_i c_j K_(i j) = 3 - 4 = @mistake[-1]@", size=BODY - 6)
    return stack(PANEL, weights, total, gap=0.2)


class Equation(View):
    """A plane of the lifted space, one term to a line: its `weights`, and the basis `terms`."""

    def __init__(self, plane: Line) -> None:
        colors = ["weight"] * len(BASIS) + ["bias"]
        self.weights = [
            Formula(f"@{color}[{'-' if value < 0 else '+'} {number(abs(value))}]@", size=BODY)
            for value, color in zip((*plane.w, plane.b), colors, strict=True)
        ]
        self.terms = [Formula(term, size=BODY) for term in BASIS]
        sides = [Formula("0 =", size=BODY), *(Words(" ") for _ in BASIS)]
        cells = list(zip(sides, self.weights, [*self.terms, Words(" ")], strict=True))
        Table(PANEL, cells, align=(1, 1, 0), pitch=0.85, gap=0.25)
        super().__init__(sides[0], *self.weights, *self.terms)


def cost_table(*heads: str) -> Table:
    """Return the number of lifted coordinates, for some counts of features and some degrees."""
    cells = [[Words(f"{value:,}", BODY + 4) for value in each] for each in COSTS]
    head = [Words(text, SMALL, "muted") for text in heads]
    return Table(PANEL, [head, *cells], align=1, pitch=0.95)


class PairSums:
    """The kernel's `law` in figures: the `long` way from their `lifts`, and the `short`."""

    def __init__(self, pair: LiftedPair) -> None:
        sign = "=" if pair.adds_up else "approx"
        self.lifts = stack(
            PANEL,
            Formula("phi.alt(x) =", vector(lift(pair.a)), size=BODY),
            Formula("phi.alt(x') =", vector(lift(pair.b)), size=BODY),
            gap=0.25,
        )
        self.law = Formula(LIFTED, "= (x dot x')^2", size=BODY + 4)
        self.dot = Formula("x dot x' =", number(pair.dot), size=BODY)
        self.long = Formula(f"{LIFTED} {sign} space", number(pair.lifted_dot), size=BODY)
        self.short = Formula(
            "(x dot x')^2",
            f"{sign} ({number(pair.dot)})^2 {sign} space",
            number(pair.kernel),
            size=BODY,
        )


class GramMatrix(View):
    """A matrix with lettered rows and columns, each cell tinted by its size."""

    def __init__(self, matrix: np.ndarray) -> None:
        self.rows = [View() for _ in matrix]
        head = View()
        for (i, j), value in np.ndenumerate(matrix):
            cell = Box(1.2 * j, 1.2 * (j + 1), -0.56 * (i + 1), -0.56 * i)
            tint = 0.06 + 0.26 * value / (matrix.max() or 1)
            patch = Shape(outline.rounded(cell.grown(-0.025), 0.05), opacity=tint, layer=Layer.BAND)
            self.rows[i].add(patch, Words(_short(value, matrix), SMALL).fit(1.1).at(cell.center))
        for i, letter in enumerate(LETTERS[: len(matrix)]):
            head.add(Words(letter, SMALL, bold=True).at((1.2 * i + 0.6, 0.24)))
            self.rows[i].add(Words(letter, SMALL, bold=True).at((-0.3, -0.56 * i - 0.28)))
        self.head = head
        super().__init__(head, *self.rows)


def eigenvalue_row(name: str, matrix: np.ndarray) -> View:
    """Return a matrix's eigenvalues under a name. Any negative one has the mistake's colour."""
    values = eigenvalues(matrix)
    figures = [Words(_short(v, values), SMALL + 2, "mistake" if v < 0 else "ink") for v in values]
    title = Words(name, TINY + 3, "muted", limit=PANEL.width)
    return stack(PANEL, title, row(*figures, gap=0.3), gap=0.16)


def _short(value: float, among: np.ndarray) -> str:
    """Write a number to three figures of the largest among some, or whole if they all are."""
    whole, largest = (among == among.round()).all(), np.abs(among).max()
    decimals = 0 if whole else max(0, 2 - int(np.floor(np.log10(largest))))
    return f"{value:z,.{decimals}f}".replace("-", "−") if 0.01 < largest < 1e5 else figure(value)
