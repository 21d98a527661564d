"""Lines and planes, the perceptron's updates, and its mistake bound."""

import math
from fractions import Fraction
from random import Random

from linclass.learn.exact_perceptron import ExactPerceptron, exact_perceptron
from linclass.learn.rationals import dot
from linclass.quiz.diagrams import PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import HALF, Rule, margins, moved, scaled, scores
from linclass.quiz.question import QuizQuestion, ask, need
from linclass.quiz.writing import (
    each_of,
    factor,
    point,
    squares,
    weights,
    worked_score,
    written,
)

RULE = "A perceptron updates $w$ and $b$ when $y (w dot x + b) <= 0$."


def _run(X: list, y: list[int], start: Rule, rate: Fraction | int = 1) -> ExactPerceptron:
    return exact_perceptron(X, y, w0=start[0], b0=start[1], learning_rate=rate, max_epochs=1)


def mistake(random: Random, d: int = 2) -> QuizQuestion:
    """Which point is a mistake"""
    rule = tuple(draw.nonzero(random, 2) for _ in range(d)), draw.nonzero(random, 2)
    X, y = draw.labelled(random, rule, 4, wrong=1)
    found, f = margins(rule, X, y), scores(rule, X)
    row = found.index(min(found))
    return ask(
        f"A linear classifier has {weights(rule)}. Which point does it misclassify?",
        PointPlot(X, y),
        row,
        f"For {point(row)}, $w dot x + b = {worked_score(*rule, X[row])}$, but its label is "
        f"${y[row]}$. It is the only point with $y (w dot x + b) <= 0$.",
        [
            (i, f"Its score is ${f[i]}$ and its label is ${y[i]}$. The signs agree.")
            for i in range(4)
            if i != row
        ],
        point,
        rule=rule,
    )


def mistake_in_space(random: Random) -> QuizQuestion:
    """A mistake in three dimensions"""
    return mistake(random, 3)


def update(random: Random, d: int = 2) -> QuizQuestion:
    """One update"""
    w, b = start = tuple(draw.nonzero(random, 2) for _ in range(d)), draw.nonzero(random, 2)
    X, y = draw.labelled(random, start, 4, wrong=1)
    rate = random.choice((HALF, 1, 2))
    visit = _run(X, y, start, rate).updates[0]
    x, label = X[visit.index], y[visit.index]
    step = rate * label
    return ask(
        f"{RULE} It has {weights(start)}, and a learning rate of $eta = {rate}$. It now visits "
        f"{point(visit.index)}. What are $w$ and $b$ after the visit?",
        PointPlot(X, y, start),
        (visit.w, visit.b),
        f"The score is ${worked_score(w, b, x)}$ and $y = {label}$, so this is a mistake. Then "
        f"$w + eta y x = {written(w)} + {factor(step)} times {written(x)} = {written(visit.w)}$, "
        f"and $b + eta y = {visit.b}$.",
        [
            ((moved(w, -step, x), b - step), "This steps the wrong way: add $eta y x$."),
            ((visit.w, b), "The bias moves too, by $eta y$."),
            *[((moved(w, label, x), b + label), "This leaves out $eta$.")] * (rate != 1),
            (start, "The score and the label differ in sign, so there is an update."),
        ],
        weights,
        rule=start, rate=rate, row=visit.index,
    )  # fmt: skip


def update_in_space(random: Random) -> QuizQuestion:
    """An update in three dimensions"""
    return update(random, 3)


def epoch(random: Random) -> QuizQuestion:
    """One epoch"""
    X, y = draw.labelled(random, draw.some_rule(random), 4)
    run = _run(X, y, ((0, 0), 0))
    need(len(run.updates) in (2, 3))
    first, last = run.updates[0], run.updates[-2]
    steps = (
        f"{point(v.index).capitalize()} has $y (w dot x + b) = {y[v.index] * v.score}$, so "
        + (f"now {weights((v.w, v.b))}." if v.update else "nothing changes.")
        for v in run.trace
    )
    return ask(
        f"{RULE} It starts from $w = (0, 0)$ and $b = 0$, with $eta = 1$, and visits each point "
        "once, in order. What are $w$ and $b$ after this epoch?",
        PointPlot(X, y),
        (run.w, run.b),
        " ".join(steps),
        [
            ((draw.combined(y, X), sum(y)), "This updates at every point, even a correct one."),
            ((draw.combined(run.counts, X), sum(run.counts)), "This adds $x$, and not $y x$."),
            (((0, 0), 0), "A score of $0$ counts as a mistake, so the first visit updates."),
            ((last.w, last.b), "This misses the last update."),
            ((first.w, first.b), "This stops after the first update."),
        ],
        weights,
    )


def learning_rate(random: Random) -> QuizQuestion:
    """Another learning rate"""
    X, y = draw.labelled(random, draw.some_rule(random), 4)
    rate = random.choice((HALF, Fraction(2), Fraction(3)))
    run, other = exact_perceptron(X, y), exact_perceptron(X, y, learning_rate=rate)
    count = len(run.updates)
    need(run.converged and 2 <= count <= 8 and count != rate and (count / rate).denominator == 1)
    return ask(
        f"From $w = (0, 0)$ and $b = 0$, with $eta = 1$, the perceptron ends at "
        f"{weights((run.w, run.b))} after {count} updates. It is run again in the same order, "
        f"with $eta = {rate}$. Where does it end, and after how many updates?",
        PointPlot(X, y, (run.w, run.b)),
        (other.w, len(other.updates)),
        f"From zero, every $w$ and $b$ along the way is multiplied by ${rate}$. No score changes "
        f"sign, so the same {count} updates happen, and $w = {written(other.w)}$.",
        [
            ((other.w, count / rate), "The size of a step changes no sign, and so no mistake."),
            ((run.w, count), "The boundary is the same, but $w$ is scaled."),
            ((run.w, count / rate), "The perceptron does not head for one fixed $w$."),
        ],
        lambda end: f"$w = {written(end[0])}$, after {end[1]} updates",
        rate=rate,
    )


def normal(random: Random) -> QuizQuestion:
    """The weights of a boundary"""
    (p, q), b = rule = draw.some_rule(random)
    X, y = draw.labelled(random, rule, 4)
    ends = (Fraction(-b, p), 0), (0, Fraction(-b, q))
    row = y.index(1)
    return ask(
        f"The line passes through {each_of(ends)}. Which weights give this boundary, and classify "
        "every point correctly?",
        PointPlot(X, y, rule),
        rule,
        f"With {weights(rule)}, the score is $0$ at both places on the line. At {point(row)}, "
        f"which is positive, it is ${worked_score(*rule, X[row])}$.",
        [
            (((-p, -q), -b), "This is the right line, but $w$ must point to the positive side."),
            (((-q, p), b), "This $w$ runs along the line. It must be normal to it."),
            (((p, q), -b), "The boundary is $w dot x + b = 0$, and not $w dot x = b$."),
        ],
        weights,
        ends=ends,
    )


def distance(random: Random, d: int = 2) -> QuizQuestion:
    """Signed distance"""
    w, norm = draw.with_whole_norm(random, d)
    b = draw.nonzero(random, 5)
    X, y = draw.labelled(random, (w, b), 4)
    row = random.randrange(4)
    score = dot(w, X[row]) + b
    return ask(
        f"A boundary has {weights((w, b))}. What is the signed distance from it to {point(row)}?",
        PointPlot(X, y, (w, b)),
        score / norm,
        f"The score is ${worked_score(w, b, X[row])}$, and $norm(w) = sqrt({squares(w)}) = "
        f"{norm}$. The signed distance is the score divided by $norm(w)$: ${score / norm}$.",
        [
            (score, "This is the score. Divide it by $norm(w)$."),
            (score / norm**2, "This divides by $norm(w)^2$."),
            ((score - b) / norm, "This leaves out $b$."),
        ],
        rule=(w, b), row=row,
    )  # fmt: skip


def distance_in_space(random: Random) -> QuizQuestion:
    """Signed distance from a plane"""
    return distance(random, 3)


def plane(random: Random) -> QuizQuestion:
    """A plane from its normal"""
    w = tuple(draw.nonzero(random) for _ in range(3))
    on = tuple(draw.nonzero(random, 2) for _ in range(3))
    b = -dot(w, on)
    X, y = draw.labelled(random, (w, b), 4)
    return ask(
        f"The plane $w dot x + b = 0$ has the normal vector $w = {written(w)}$, and passes "
        f"through ${written(on)}$. What is $b$?",
        PointPlot(X, y, (w, b)),
        b,
        f"There $w dot x = {worked_score(w, 0, on)}$. The score must be $0$, so $b = {b}$.",
        [
            (-b, "This is $w dot x$. The bias must cancel it."),
            (-dot(w[:2], on[:2]), "This leaves out the third coordinate."),
            (b / dot(w, w), "The bias is no distance: do not divide by $norm(w)^2$."),
        ],
        w=w, on=on,
    )  # fmt: skip


def _separated(random: Random) -> tuple[PointPlot, draw.Point, list[Fraction], Fraction]:
    """Return points that a unit vector separates, that vector, each one's margin, and R²."""
    w, norm = draw.with_whole_norm(random, 2)
    u = scaled(Fraction(1, norm), w)
    X, y = draw.labelled(random, (u, 0), 4)
    return PointPlot(X, y, (u, 0)), u, margins((u, 0), X, y), max(dot(x, x) for x in X)


def separator_margin(random: Random) -> QuizQuestion:
    """The margin of a separator"""
    diagram, u, found, _ = _separated(random)
    gamma = min(found)
    return ask(
        f"The unit vector $u = {written(u)}$ separates the points by a line through the origin. "
        "What is its margin $gamma$?",
        diagram,
        gamma,
        f"The values of $y (u dot x)$ are {each_of(found)}. The margin is the least: ${gamma}$.",
        [
            (max(found), "This is the farthest point. The margin belongs to the nearest."),
            (min(scores((u, 0), diagram.X)), "This leaves out the labels."),
            (sum(found) / Fraction(4), "The margin is the least distance, and not the mean."),
            (2 * gamma, "The margin is measured on one side of the line."),
        ],
        u=u,
    )


def mistake_bound(random: Random) -> QuizQuestion:
    """The mistake bound"""
    diagram, u, found, square = _separated(random)
    gamma = min(found)
    need(gamma.numerator <= 3)
    bound = square / gamma**2
    return ask(
        f"The unit vector $u = {written(u)}$ separates the points with margin $gamma = {gamma}$. "
        "A perceptron with no bias starts from $w = 0$. What limit does Novikoff's theorem put "
        "on its updates, with this $gamma$? Round down.",
        diagram,
        math.floor(bound),
        f"The longest point has $R^2 = {square}$. The bound is $R^2 / gamma^2 = {square} div "
        f"{gamma**2} = {bound}$.",
        [
            (math.isqrt(math.floor(bound)), "This is $R / gamma$. The bound is its square."),
            (square // gamma, "This leaves $gamma$ unsquared."),
            (math.floor(4 * bound), "The bound does not depend on the number of points."),
        ],
        u=u,
    )


def progress(random: Random) -> QuizQuestion:
    """The two halves of the proof"""
    diagram, u, found, square = _separated(random)
    gamma, t = min(found), random.randint(2, 6)
    need(len(exact_perceptron(diagram.X, diagram.y, bias=False).updates) >= t)
    return ask(
        f"The unit vector $u = {written(u)}$ separates the points with margin $gamma = {gamma}$, "
        f"and $R^2 = {square}$. A perceptron with no bias and $eta = 1$ has made {t} updates from "
        "$w = 0$. What are the tightest bounds that the convergence proof gives?",
        diagram,
        (t * gamma, t * square),
        f"Each update adds at least $gamma$ to $w dot u$, and at most $R^2$ to $norm(w)^2$. After "
        f"{t}, that makes ${t * gamma}$ and ${t * square}$.",
        [
            ((t * gamma, t * t * square), "$norm(w)^2$ grows by at most $R^2$ a step."),
            ((t * gamma**2, t * square), "$w dot u$ grows by $gamma$, and not by $gamma^2$."),
            ((gamma, square), "These are the bounds after one update."),
        ],
        lambda pair: f"$w dot u >= {pair[0]}$ and $norm(w)^2 <= {pair[1]}$",
        u=u, t=t,
    )  # fmt: skip


def changed_bound(random: Random) -> QuizQuestion:
    """What the bound depends on"""
    diagram, u, found, square = _separated(random)
    bound, size, copies = square / min(found) ** 2, random.randint(2, 4), random.randint(2, 5)
    need(bound.denominator == 1)
    return ask(
        f"With the separator $u = {written(u)}$, the mistake bound for these points is ${bound}$. "
        f"Every coordinate is now multiplied by {size}, and each point is listed {copies} times. "
        "What is the bound now?",
        diagram,
        bound,
        f"$R$ and $gamma$ are both multiplied by {size}, and copies change neither. So "
        f"$R^2 / gamma^2$ is still ${bound}$.",
        [
            (bound * size**2, "$R$ grows, but so does $gamma$."),
            (bound / size**2, "$gamma$ grows, but so does $R$."),
            (bound * copies, "The number of points is not in the bound."),
        ],
        u=u, size=size, copies=copies,
    )  # fmt: skip


def gain(random: Random) -> QuizQuestion:
    """What an update does to its own point"""
    start = draw.some_rule(random)
    X, y = draw.labelled(random, start, 4, wrong=1)
    visit = _run(X, y, start).updates[0]
    x, label = X[visit.index], y[visit.index]
    before, after = label * visit.score, label * (dot(visit.w, x) + visit.b)
    return ask(
        f"With {weights(start)}, {point(visit.index)} has $y (w dot x + b) = {before}$. The "
        "perceptron updates $w$ and $b$ on it, with $eta = 1$. What is its $y (w dot x + b)$ now?",
        PointPlot(X, y, start),
        after,
        f"The update gives {weights((visit.w, visit.b))}. So $y (w dot x + b)$ gains "
        f"$norm(x)^2 + 1 = {squares(x)} + 1$, and becomes ${after}$.",
        [
            (after - 1, "The bias moves too, and adds $1$."),
            (2 * before - after, "An update raises its own point's value, and never lowers it."),
            (after - before, "This is the gain. Add it to the old value."),
        ],
        rule=start, row=visit.index,
    )  # fmt: skip
