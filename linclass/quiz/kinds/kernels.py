"""Kernels, feature maps, and the models that use them."""

from fractions import Fraction
from math import inf
from random import Random

from linclass.learn.exact_svm import ExactKernel, exact_svm
from linclass.learn.kernel_perceptron import fit_kernel_perceptron
from linclass.learn.kernels import Kernel
from linclass.learn.rationals import ONE, Root, dot
from linclass.learn.svm import NotSeparable
from linclass.quiz.diagrams import Grid, Grids, PointPlot
from linclass.quiz.kinds import numbers as draw
from linclass.quiz.kinds.numbers import HALF, moved
from linclass.quiz.question import QuizQuestion, Unsuitable, ask, need
from linclass.quiz.writing import (
    added,
    each_of,
    point,
    products,
    squares,
    worked_score,
    written,
)

QUADRATIC = ExactKernel("poly", degree=2, coef0=ONE)
NAMED = "the kernel $K(x, x') = (x dot x' + 1)^2$"
RBF = "$K(x, x') = exp(-gamma norm(x - x')^2)$"


def _few(random: Random, count: int = 4) -> PointPlot:
    return PointPlot(draw.some_points(random, count, reach=2), draw.some_labels(random, count))


def polynomial(random: Random) -> QuizQuestion:
    """A polynomial kernel's value"""
    diagram, (i, j) = _few(random), sorted(random.sample(range(4), 2))
    p, q = diagram.X[i], diagram.X[j]
    constant, degree = random.randint(1, 2), random.randint(2, 3)
    answer, inner = ExactKernel("poly", ONE, degree, Fraction(constant))(p, q), dot(p, q)
    need(abs(answer) <= 125)
    return ask(
        f"With $K(x, x') = (x dot x' + {constant})^{degree}$, what is $K(x_({i + 1}), "
        f"x_({j + 1}))$?",
        diagram,
        answer,
        f"The inner product is ${worked_score(p, 0, q)}$. Then $({inner} + {constant})^{degree} "
        f"= {answer}$.",
        [
            (inner**degree + constant, "The constant is added before the power is taken."),
            (inner + constant, "This leaves out the power."),
            (inner**degree, "This leaves out the constant."),
        ],
        pair=(i, j), constant=constant, degree=degree,
    )  # fmt: skip


def feature_map(random: Random) -> QuizQuestion:
    """A feature map"""
    diagram = PointPlot(draw.some_points(random, 4), draw.some_labels(random, 4))
    row = random.randrange(4)
    p, q = diagram.X[row]
    need(p * q)

    def lifted(middle_squared: int) -> tuple[int, Root, int]:
        root = Root.of(Fraction(middle_squared))
        return p * p, Root(root.factor * p * q, root.radicand), q * q

    return ask(
        "The kernel $K(x, x') = (x dot x')^2$ has a feature map $phi.alt(x)$ whose entries are "
        "positive multiples of $x_1^2$, $x_1 x_2$ and $x_2^2$, in that order. Where does it send "
        f"{point(row)}?",
        diagram,
        lifted(2),
        "Squaring $x dot x'$ gives a cross term with a factor of $2$, and each of the two points "
        f"carries $sqrt(2)$ of it. So $phi.alt(x) = (x_1^2, sqrt(2) x_1 x_2, x_2^2) = "
        f"{written(lifted(2))}$.",
        [
            (lifted(1), "Then the inner product has its cross term only once."),
            (lifted(4), "Then the inner product has its cross term four times."),
            ((p, lifted(2)[1], q), "The first and last entries are squares."),
        ],
        row=row,
    )


def gram_matrix(random: Random) -> QuizQuestion:
    """A Gram matrix"""
    diagram = _few(random, 3)
    X, y = diagram.X[:2], diagram.y
    need(y[0] != y[1])
    K = tuple(tuple(QUADRATIC(p, q) for q in X) for p in X)
    inner = tuple(tuple(dot(p, q) for q in X) for p in X)
    return ask(
        f"With {NAMED}, what is the Gram matrix of points 1 and 2?",
        diagram,
        K,
        f"Their inner products are ${written(inner)}$. Add $1$ to each entry, and square it.",
        [
            (inner, "This is the Gram matrix of the linear kernel."),
            (((K[0][0], -K[0][1]), (-K[1][0], K[1][1])), "The labels are no part of it."),
            (tuple(tuple(e * e + 1 for e in row) for row in inner), "Add $1$ before squaring."),
        ],
    )


def mercer(random: Random) -> QuizQuestion:
    """Which matrix can be a Gram matrix"""
    p, q = draw.some_points(random, 2, reach=2)
    first, cross, last = dot(p, p), dot(p, q), dot(q, q)
    need(cross and first * last > cross**2)
    large, small = max(first, last) + random.randint(1, 3), random.randint(1, 4)
    matrices = {
        "": ((first, cross), (cross, last)),
        "It is not symmetric.": ((last, cross), (-cross, first)),
        "Its determinant is negative, so it has a negative eigenvalue.": (
            (first, large), (large, last),
        ),
        "Its diagonal has a negative entry, which would be a squared length.": (
            (-small, cross), (cross, last),
        ),
    }  # fmt: skip
    faults = random.sample(list(matrices), 4)
    return ask(
        "Which of these can be the Gram matrix of two points under some kernel?",
        Grids([Grid(f"Matrix {k + 1}", matrices[fault]) for k, fault in enumerate(faults)]),
        faults.index(""),
        f"A Gram matrix is symmetric and positive semi-definite. Matrix {faults.index('') + 1} has "
        f"a positive diagonal, and the determinant ${first * last - cross**2}$.",
        [(k, fault) for k, fault in enumerate(faults) if fault],
        lambda k: f"matrix {k + 1}",
    )


def feature_distance(random: Random) -> QuizQuestion:
    """A distance in feature space"""
    diagram = _few(random, 3)
    p, q = diagram.X[:2]
    own, cross = (QUADRATIC(p, p), QUADRATIC(q, q)), QUADRATIC(p, q)
    need(max(own) < 50)
    answer, apart = sum(own) - 2 * cross, moved(p, -1, q)
    return ask(
        f"With {NAMED}, what is $norm(phi.alt(x_(1)) - phi.alt(x_(2)))^2$, the squared "
        "distance between points 1 and 2 in feature space?",
        diagram,
        answer,
        "Expand the square into inner products: $K(x_(1), x_(1)) + K(x_(2), x_(2)) - 2 K(x_(1), "
        f"x_(2)) = {added(own)} - 2 times {cross} = {answer}$.",
        [
            (cross, "A kernel is an inner product, and not a distance."),
            (dot(apart, apart), "This is the squared distance before the lift."),
            (sum(own) - cross, "The cross term counts twice."),
        ],
    )


def rbf(random: Random) -> QuizQuestion:
    """An RBF kernel's value"""
    diagram, (i, j) = _few(random), sorted(random.sample(range(4), 2))
    p, q, gamma = diagram.X[i], diagram.X[j], random.choice((HALF / 2, HALF, Fraction(2)))
    apart = moved(p, -1, q)
    square = dot(apart, apart)
    return ask(
        f"With {RBF} and $gamma = {gamma}$, what is $K(x_({i + 1}), x_({j + 1}))$?",
        diagram,
        Root.of((gamma * square) ** 2),
        f"The squared distance is ${squares(apart)} = {square}$. Times $gamma$, that is "
        f"${gamma * square}$.",
        [
            (Root.of(gamma**2 * square), "This uses the distance, and not its square."),
            (Root.of((square / gamma) ** 2), "This divides by $gamma$, as if it were a width."),
            (Root.of(square**2), "This leaves out $gamma$."),
        ],
        lambda exponent: f"$exp(-{written(exponent)})$",
        pair=(i, j), gamma=gamma,
    )  # fmt: skip


def another_gamma(random: Random) -> QuizQuestion:
    """A larger or a smaller γ"""
    diagram, (i, j) = _few(random), sorted(random.sample(range(4), 2))
    base, power, larger = (
        Fraction(1, random.randint(2, 5)),
        random.randint(2, 3),
        random.random() < 0.5,
    )
    old, new = (base, base**power) if larger else (base**power, base)
    size = Fraction(power) if larger else Fraction(1, power)
    return ask(
        f"With {RBF} and some $gamma$, $K(x_({i + 1}), x_({j + 1})) = {old}$. Now $gamma$ is "
        f"multiplied by ${size}$. What is this kernel value now, and what happens to the bump "
        "around each support vector?",
        diagram,
        (new, larger),
        f"The exponent is multiplied by ${size}$, so the value becomes $({old})^({size}) = {new}$. "
        f"Each point's influence now reaches {'less far' if larger else 'farther'}.",
        [
            ((new, not larger), "$gamma$ is no width: a larger one makes the kernel fall faster."),
            ((old / size, larger), "$gamma$ is in the exponent, so the value takes a power."),
            ((old * size, not larger), "$gamma$ scales the exponent, and not the value."),
        ],
        lambda pair: f"${pair[0]}$, and it {'narrows' if pair[1] else 'widens'}",
        old=old, size=size,
    )  # fmt: skip


def _score(random: Random, diagram: PointPlot, sizes: list, b: Fraction, text: str) -> QuizQuestion:
    x = draw.new_point(random, diagram.X)
    used = [i for i, size in enumerate(sizes) if size]
    beta, X = [sizes[i] * diagram.y[i] for i in used], [diagram.X[i] for i in used]
    values = [QUADRATIC(each, x) for each in X]
    answer = dot(beta, values) + b
    return ask(
        f"{text} What is the score $f(x)$ of the new point $x = {written(x)}$?",
        PointPlot(diagram.X, diagram.y, probe=x, columns={"$alpha$": sizes}),
        answer,
        f"The points with $alpha > 0$ have the kernel values {each_of(values)}. So $f(x) = sum_i "
        f"alpha_i y_i K(x_i, x){' + b' * bool(b)} = {worked_score(beta, b, values)}$.",
        [
            (dot(map(abs, beta), values) + b, "This leaves out the labels."),
            (dot(beta, (dot(each, x) for each in X)) + b, "This uses the plain inner product."),
            *[(answer - b, "This leaves out $b$.")] * bool(b),
            (dot((diagram.y[i] for i in used), values) + b, "This leaves out each $alpha$."),
        ],
        b=b,
    )


def kernel_svm_score(random: Random) -> QuizQuestion:
    """The score of a kernel SVM"""
    diagram = PointPlot(draw.some_points(random, 4, reach=1), draw.some_labels(random, 4))
    try:
        svm = exact_svm(diagram.X, diagram.y, C=inf, kernel=Kernel("poly", coef0=1))
    except NotSeparable:
        raise Unsuitable from None
    need(svm.alpha_unique and draw.easy([*svm.alpha, svm.b]))
    text = f"The hard-margin SVM with {NAMED} has the multipliers in the table, and $b = {svm.b}$."
    return _score(random, diagram, list(svm.alpha), svm.b, text)


def _counts(diagram: PointPlot, kernel: Kernel, epochs: int) -> tuple[int, ...]:
    run = fit_kernel_perceptron(diagram.X, diagram.y, kernel=kernel, bias=False, max_epochs=epochs)
    return tuple(run.counts.tolist())


def kernel_perceptron_score(random: Random) -> QuizQuestion:
    """The score of a kernel perceptron"""
    diagram = _few(random)
    counts = _counts(diagram, Kernel("poly", coef0=1), 3)
    text = f"A kernel perceptron with no bias has {NAMED}, and the counts $alpha$ in the table."
    return _score(random, diagram, list(counts), Fraction(0), text)


def kernel_epoch(random: Random) -> QuizQuestion:
    """One epoch of the kernel perceptron"""
    diagram = _few(random)
    X, y, counts = diagram.X, diagram.y, _counts(diagram, Kernel("poly", coef0=1), 1)
    beta = tuple(count * label for count, label in zip(counts, y, strict=True))
    f = [dot(beta[:i], (QUADRATIC(each, X[i]) for each in X[:i])) for i in range(4)]
    return ask(
        f"A kernel perceptron with no bias has {NAMED}. Its counts start at $0$, and it updates "
        "when $y f(x) <= 0$. What are the counts after one visit to each point, in order?",
        diagram,
        counts,
        f"As each point is visited, its score is in turn {each_of(f)}. Its count goes up by $1$ "
        "unless the score has the sign of its label.",
        [
            (_counts(diagram, Kernel(), 1), "This uses the plain inner product."),
            (beta, "A count is never negative. The label is a factor of its own."),
            ((1, 1, 1, 1), "Only a mistake adds to a count."),
            ((0, 0, 0, 0), "A score of $0$ counts as a mistake."),
        ],
    )


def weights_from_counts(random: Random) -> QuizQuestion:
    """The dual form"""
    diagram = _few(random)
    X, y, counts = diagram.X, diagram.y, _counts(diagram, Kernel(), 3)
    beta = [count * label for count, label in zip(counts, y, strict=True)]
    w = draw.combined(beta, X)
    return ask(
        "A perceptron with no bias starts from $w = 0$, with $eta = 1$. The table counts the "
        "updates $alpha$ that each point has caused so far. What is $w$?",
        PointPlot(X, y, columns={"$alpha$": counts}),
        w,
        f"Each update added $y x$. So $w = sum_i alpha_i y_i x_i = {products(beta, X)} = "
        f"{written(w)}$.",
        [
            (draw.combined(counts, X), "This leaves out the labels."),
            (draw.combined([(e > 0) - (e < 0) for e in beta], X), "This counts each point once."),
            (draw.scaled(-1, w), "This has the signs of the labels the wrong way."),
        ],
    )
