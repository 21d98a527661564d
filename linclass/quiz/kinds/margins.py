"""The SVM's primal problem: support vectors, the margin, slack and C."""

from fractions import Fraction
from random import Random

from linclass.learn.exact_svm import exact_svm
from linclass.learn.rationals import Root, dot
from linclass.quiz.diagrams import PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import HALF, easy_svm, margins, scaled, scores
from linclass.quiz.question import QuizQuestion, ask, need
from linclass.quiz.writing import (
    added,
    each_of,
    factor,
    point,
    points,
    squares,
    weights,
    worked_score,
    written,
)


def support_vectors(random: Random) -> QuizQuestion:
    """Find the support vectors"""
    svm, rule = easy_svm(random, 6)
    support, found = frozenset(svm.support), svm.functional_margins
    others = sorted({*range(6)} - support, key=lambda i: (found[i], i))
    farthest = [max((found[i], i) for i in range(6) if svm.y[i] == y)[1] for y in (1, -1)]
    return ask(
        f"The hard-margin SVM of these points has {weights(rule)}. Which points are its support "
        "vectors?",
        PointPlot(svm.X, svm.y),
        support,
        f"The values of $y (w dot x + b)$ are {each_of(found)}. The support vectors lie on the "
        f"margin, where the value is $1$: {points(support)}.",
        [
            (support | {others[0]}, f"Though near, {point(others[0])} is beyond the margin."),
            (frozenset(i for i in support if svm.y[i] > 0), "The margin has a negative edge too."),
            (frozenset(farthest), "These are each class's farthest from the boundary."),
        ],
        points,
    )


def width(random: Random) -> QuizQuestion:
    """The width of the margin"""
    svm, rule = easy_svm(random)
    square = svm.norm_squared
    return ask(
        f"The hard-margin SVM of these points has {weights(rule)}. What is the full width of its "
        "margin, from one edge to the other?",
        PointPlot(svm.X, svm.y, rule),
        svm.width,
        f"$norm(w)^2 = {squares(rule[0])} = {square}$. The width is $2 / norm(w) = "
        f"{written(svm.width)}$.",
        [
            (svm.margin, "This is $1 / norm(w)$, from the boundary to one edge."),
            (Root.of(4 / square**2), "This divides by $norm(w)^2$."),
            (svm.norm, "This is $norm(w)$. A longer $w$ means a narrower margin."),
        ],
    )


def solve_svm(random: Random) -> QuizQuestion:
    """Solve for the weights"""
    svm, (w, b) = easy_svm(random, 4)
    need(len(svm.support) == 2 and b)
    negative, positive = sorted(svm.support, key=svm.y.__getitem__)
    apart = draw.moved(svm.X[positive], -1, svm.X[negative])
    return ask(
        f"The support vectors of the hard-margin SVM are {points(svm.support)}. What are $w$ and "
        "$b$, scaled so that $y (w dot x + b) = 1$ on the margin?",
        PointPlot(svm.X, svm.y),
        (w, b),
        f"$w$ lies along $x_({positive + 1}) - x_({negative + 1}) = {written(apart)}$. The two "
        f"scores differ by $2$, so $w = 2/{dot(apart, apart)} times {written(apart)} = "
        f"{written(w)}$. At {point(positive)}, $w dot x = {1 - b}$, and the score is $1$, so "
        f"$b = {b}$.",
        [
            ((scaled(2, w), 2 * b), "This boundary is right, but its margin has the value $2$."),
            ((scaled(-1, w), -b), "$w$ must point to the positive class."),
            ((w, -b), "The boundary is $w dot x + b = 0$, and not $w dot x = b$."),
        ],
        weights,
    )


def rescaled(random: Random) -> QuizQuestion:
    """Functional and geometric margins"""
    w, norm = draw.with_whole_norm(random, 2)
    rule, size = (w, draw.nonzero(random, 5)), random.randint(2, 4)
    X, y = draw.labelled(random, rule, 4)
    least = min(margins(rule, X, y))
    functional, geometric = size * least, least / norm
    return ask(
        f"The line has {weights(rule)}. Both are now multiplied by {size}. What are the "
        "functional and the geometric margin of the data after that?",
        PointPlot(X, y, rule),
        (functional, geometric),
        f"Before, the least $y (w dot x + b)$ is ${least}$, and $norm(w) = {norm}$. After, they "
        f"are ${functional}$ and ${size * norm}$. The geometric margin is their ratio, "
        f"${geometric}$, as it was.",
        [
            ((functional, size * geometric), "The line has not moved, so no distance changes."),
            ((least, geometric), "The functional margin grows with $w$ and $b$."),
            ((least, geometric / size), "$norm(w)$ grows, but so does every score."),
        ],
        lambda pair: f"functional ${pair[0]}$, geometric ${pair[1]}$",
        rule=rule, size=size,
    )  # fmt: skip


def removal(random: Random) -> QuizQuestion:
    """Which point matters"""
    svm, rule = easy_svm(random, 6)
    need(min(map(svm.y.count, (1, -1))) > 1)
    row, found = random.choice(svm.support), svm.functional_margins
    return ask(
        f"The hard-margin SVM of these points has {weights(rule)}. One point is removed, and the "
        "SVM is trained again. With which of these does the solution change?",
        PointPlot(svm.X, svm.y),
        row,
        f"For {point(row)}, $w dot x + b = {worked_score(*rule, svm.X[row])}$. It is a support "
        f"vector, with $alpha = {svm.alpha[row]}$, and the margin widens without it.",
        [
            (i, f"It has $y (w dot x + b) = {found[i]}$, so its constraint holds nothing back.")
            for i in range(6)
            if i not in svm.support
        ],
        point,
    )


def _soft_line(random: Random) -> tuple[PointPlot, draw.Rule, list[Fraction], list[Fraction]]:
    """Return points with a line that has a mistake and a point inside its margin."""
    w, b = draw.some_rule(random)
    rule = scaled(HALF, w), HALF * b
    X, y = draw.labelled(random, rule, 5, wrong=1)
    found = margins(rule, X, y)
    need(HALF in found and max(found) > 1)
    return PointPlot(X, y, rule), rule, found, [max(Fraction(0), 1 - each) for each in found]


def slack(random: Random) -> QuizQuestion:
    """One point's slack"""
    diagram, rule, found, slacks = _soft_line(random)
    row = found.index(min(found))
    return ask(
        f"A soft-margin classifier has {weights(rule)}. What is the least slack $xi$ that "
        f"{point(row)} needs?",
        diagram,
        slacks[row],
        f"Its score is ${worked_score(*rule, diagram.X[row])}$, and $y = {diagram.y[row]}$. So "
        f"$xi = max(0, 1 - y (w dot x + b)) = 1 - {factor(found[row])} = {slacks[row]}$.",
        [
            (-found[row], "Slack is measured from the margin's edge, and not the boundary."),
            (max(0, 1 + found[row]), "This has the sign of $y (w dot x + b)$ the wrong way."),
            (1, "This counts a mistake. Slack grows with how far the point is out."),
            (found[row], "This is $y (w dot x + b)$ itself."),
        ],
        rule=rule, row=row,
    )  # fmt: skip


def hinge_loss(random: Random) -> QuizQuestion:
    """The total hinge loss"""
    diagram, rule, found, slacks = _soft_line(random)
    return ask(
        f"A classifier has {weights(rule)}. What is the sum of its hinge losses on these points?",
        diagram,
        sum(slacks),
        f"The values of $y (w dot x + b)$ are {each_of(found)}. Each loss is $max(0, 1 - y "
        f"(w dot x + b))$, so the sum is ${added(slacks)} = {sum(slacks)}$.",
        [
            (max(slacks), "A correct point inside the margin has a loss too."),
            (sum(1 - each for each in found), "A point beyond the margin earns no credit."),
            (-min(found), "This is the perceptron's loss, which has no margin."),
            (1, "This counts the mistakes."),
        ],
        rule=rule,
    )


def objective(random: Random) -> QuizQuestion:
    """The soft-margin objective"""
    diagram, rule, _, slacks = _soft_line(random)
    C, square, total = random.choice((2, 3, 4, 10)), dot(rule[0], rule[0]), sum(slacks)
    return ask(
        f"The line has {weights(rule)}, and the table gives each point's slack. With $C = {C}$, "
        "what is the value of the soft-margin SVM's objective for this line?",
        PointPlot(diagram.X, diagram.y, rule, columns={"$xi$": slacks}),
        square / 2 + C * total,
        f"$1/2 norm(w)^2 + C sum_i xi_i = 1/2 times {square} + {C} times {total} = "
        f"{square / 2 + C * total}$.",
        [
            (square + C * total, "This leaves out the half before $norm(w)^2$."),
            (C * square / 2 + total, "$C$ is the price of slack, and not of $norm(w)^2$."),
            (square / 2 + C * max(slacks), "All slack is paid for, not only a mistake's."),
        ],
        rule=rule, C=C,
    )  # fmt: skip


def another_price(random: Random) -> QuizQuestion:
    """A larger or a smaller C"""
    X, y = draw.labelled(random, draw.some_rule(random), 7, wrong=1)
    prices = [random.choice((0.05, 0.1, 0.2)), random.choice((2, 5, 10))]
    old, new = (exact_svm(X, y, C=C) for C in random.sample(prices, 2))
    need(old.norm_squared and new.norm_squared and old.b_unique)
    assert old.w and old.width and new.width
    need(min(f := scores((old.w, old.b), X)) < 0 < max(f))
    widths = [f"{float(each):.2f}" for each in (old.width, new.width)]
    totals = [f"{float(sum(each.slack)):.2f}" for each in (old, new)]
    need(len({*widths}) == len({*totals}) == 2)
    wider, more = new.norm_squared < old.norm_squared, sum(new.slack) > sum(old.slack)
    return ask(
        f"The line is the soft-margin SVM's with $C = {old.C}$. It is trained again with "
        f"$C = {new.C}$, and the solution changes. What happens to the margin and the total slack?",
        PointPlot(X, y, (old.w, old.b)),
        (wider, more),
        f"$C$ is the price of slack. Now it is {'cheaper' if more else 'dearer'}, so the SVM "
        f"takes {'more' if more else 'less'}. The total goes from ${totals[0]}$ to ${totals[1]}$, "
        f"and the margin's width from ${widths[0]}$ to ${widths[1]}$.",
        [
            ((not wider, not more), "This takes $C$ for the strength of regularization."),
            ((wider, not more), "One is traded for the other: a wider margin costs more slack."),
            ((not wider, more), "Neither solution can be better than the other on both counts."),
        ],
        lambda pair: (
            f"a {'wider' if pair[0] else 'narrower'} margin, {'more' if pair[1] else 'less'} slack"
        ),
        prices=(old.C, new.C),
    )
