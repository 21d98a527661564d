"""For each kind of question, its answer found afresh with scikit-learn, scipy or plain numpy.

An oracle is given what the question states. It returns the answer, or a test of an option.
"""

import math
from types import SimpleNamespace

import numpy as np
from scipy import optimize, stats
from sklearn import metrics
from sklearn.linear_model import Perceptron
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from linclass.quiz.diagrams import PointPlot

HARD = 1e6


def floats(value):
    if isinstance(value, tuple | list):
        return np.concatenate([floats(each) for each in value])
    return np.array(value, dtype=float).ravel()


def stated(question):
    """Return the numbers of the text, the table and the figure, as floats."""
    found, diagram = {}, question.diagram
    for name, value in question.given.items():
        keep = value is None or name in ("row", "pair", "rules", "t", "degree", "copies")
        found[name] = value if keep else floats(value) if type(value) is tuple else float(value)
    if isinstance(diagram, PointPlot):
        found |= {"X": np.array(diagram.X, float), "y": np.array(diagram.y, float)}
        found |= {"line": diagram.line and floats(diagram.line)}
        found |= {"probe": diagram.probe and floats(diagram.probe)}
        alpha = diagram.columns.get("$alpha$", ())
        found["alpha"] = np.array([math.nan if each == '"?"' else each for each in alpha], float)
    else:
        found["grids"] = [np.array(grid.cells, float) for grid in diagram.grids]
        found["cells"] = found["grids"][0]
    return SimpleNamespace(**found)


def close(a, b):
    return len(floats(a)) == len(floats(b)) and np.allclose(floats(a), floats(b), atol=2e-4)


def score(rule, X):
    return X @ rule[:-1] + rule[-1]


def svc(X, y, C=HARD, **kernel):
    return SVC(C=C, tol=1e-9, **kernel or {"kernel": "linear"}).fit(X, y)


def line_of(model):
    return np.append(model.coef_, model.intercept_)


def hard(q):
    return line_of(svc(q.X, q.y))


def multipliers(q, C=HARD):
    model, alpha = svc(q.X, q.y, C), np.zeros(len(q.y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return alpha


def solved(answer):
    """Check too that the multipliers in the table are the solution's."""

    def oracle(q):
        known = ~np.isnan(q.alpha)
        assert close(q.alpha[known], multipliers(q)[known])
        return answer(q)

    return oracle


def stepped(rule, X, y, rate=1.0):
    """Return scikit-learn's perceptron after one pass over some points."""
    model = Perceptron(eta0=rate, shuffle=False)
    model.coef_, model.intercept_ = rule[None, :-1].copy(), rule[-1:].copy()
    return line_of(model.partial_fit(X, y, classes=[-1, 1]))


def update(q):
    return stepped(q.rule, q.X[[q.row]], q.y[[q.row]], getattr(q, "rate", 1.0))


def learning_rate(q):
    rule, count = np.zeros(3), 0
    while min(q.y * score(rule, q.X)) <= 0:
        for x, y in zip(q.X, q.y, strict=True):
            if y * score(rule, x) <= 0:
                rule, count = rule + q.rate * y * np.append(x, 1), count + 1
    return rule[:2], count


def normal(q):
    ends = q.ends.reshape(2, 2)
    return lambda o: close(score(floats(o), ends), [0, 0]) and min(q.y * score(floats(o), q.X)) > 0


def bound(X, y, u):
    return max(np.linalg.norm(X, axis=1)) ** 2 / min(y * (X @ u)) ** 2


def removal(q):
    return lambda i: not close(line_of(svc(np.delete(q.X, i, 0), np.delete(q.y, i))), hard(q))


def hinge(q):
    return len(q.y) * metrics.hinge_loss(q.y, score(q.rule, q.X))


def another_price(q):
    old, new = (line_of(svc(q.X, q.y, C)) for C in q.prices)
    assert close(old, q.line)
    slack = [metrics.hinge_loss(q.y, score(each, q.X)) for each in (old, new)]
    return np.linalg.norm(new[:2]) < np.linalg.norm(old[:2]), slack[1] > slack[0]


def kind_of_point(q):
    C = q.C or HARD
    alpha = multipliers(q, C)[q.row]
    free = "$0 < alpha < C$" if q.C else "$alpha > 0$"
    return ("$alpha = 0$" if alpha < 1e-5 else "$alpha = C$" if alpha > C - 1e-5 else free).__eq__


def partner(q):
    def keeps_balance(value):
        alpha = q.alpha.copy()
        alpha[list(q.pair)] = q.new, value
        return alpha @ q.y == 0

    return keeps_balance


def box_limits(q):
    bounds = [(0, q.C) if i in q.pair else (a, a) for i, a in enumerate(q.alpha)]
    ways = np.outer((1, -1), np.eye(4)[q.pair[1]])
    return [optimize.linprog(c, A_eq=[q.y], b_eq=[0], bounds=bounds).x[q.pair[1]] for c in ways]


def pair_dual(q, value):
    alpha = value * np.isin(range(4), q.pair)
    return alpha.sum() - np.linalg.norm((alpha * q.y) @ q.X) ** 2 / 2


def violator(q):
    """A multiplier is optimal where a step along the slope, cut to the box, does not move it."""
    slopes = 1 - q.y * (q.X @ ((q.alpha * q.y) @ q.X) + q.b)
    return lambda i: np.clip(q.alpha + slopes, 0, q.C)[i] != q.alpha[i]


def quadratic(A, B):
    return polynomial_kernel(np.atleast_2d(A), np.atleast_2d(B), degree=2, gamma=1, coef0=1)


def feature_map(q):
    p, r = q.X[q.row]
    return lambda o: all(
        close(floats(o) @ [a * a, 2**0.5 * a * b, b * b], (a * p + b * r) ** 2)
        for a, b in [(1, 0), (0, 1), (1, 1)]
    )


def mercer(q):
    return lambda k: close(K := q.grids[k], K.T) and min(np.linalg.eigvalsh(K)) >= 0


def exponent(a, b, gamma):
    return -math.log(rbf_kernel([a], [b], gamma=gamma).item())


def kernel_svm_score(q):
    model = svc(q.X, q.y, kernel="poly", degree=2, gamma=1, coef0=1)
    return model.decision_function([q.probe])


def kernel_epoch(q):
    lifted = np.array([np.outer(z, z).ravel() for z in np.c_[q.X, np.ones(4)]])
    w, counts = np.zeros(9), []
    for z, y in zip(lifted, q.y, strict=True):
        counts.append(y * w @ z <= 0)
        w += counts[-1] * y * z
    return counts


def residuals(q):
    return abs(q.y - score(q.line, q.X))


def tube(q):
    return np.maximum(residuals(q) - q.epsilon, 0)


def risk(q, at):
    low, high = q.means
    return (stats.norm.sf(at, low, q.spread) + stats.norm.cdf(at, high, q.spread)) / 2


def least(q):
    return optimize.minimize_scalar(lambda at: risk(q, at), bounds=q.means, method="bounded")


def tails(value):
    return lambda ends: math.isclose(stats.norm.cdf(floats(ends)).mean(), value, rel_tol=1e-6)


def labels(cells):
    """Return the true and the predicted classes behind a confusion matrix."""
    return [np.repeat(each.ravel(), cells.ravel().astype(int)) for each in np.indices(cells.shape)]


def class_scores(q, x):
    return [score(floats(rule), floats(x)) for rule in q.rules]


def vote(q):
    wins = np.zeros((4, 4))
    wins[np.triu_indices(4, 1)] = np.sign(q.cells.ravel())
    return (wins - wins.T).sum(axis=1).argmax()


def cost(q):
    sets = [a + b for i, a in enumerate(q.cells[0]) for b in q.cells[0][:i]]
    return len(sets), sum(sets)


def misread(q):
    return 1 - metrics.recall_score(*labels(q.cells), average=None)[q.row]


def mistake(q):
    return lambda i: np.sign(score(q.rule, q.X[i])) != q.y[i]


def distance(q):
    return score(q.rule, q.X[q.row]) / np.linalg.norm(q.rule[:-1])


def least_risk(q, options):
    errors = {at: metrics.zero_one_loss(q.y > 0, q.X[:, 0] > float(at)) for at in options}
    return lambda at: errors[at] == min(errors.values())


AMONG_OPTIONS = {"least_risk": least_risk}
ORACLES = {
    "mistake": mistake,
    "mistake_in_space": mistake,
    "update": update,
    "update_in_space": update,
    "epoch": lambda q: stepped(np.zeros(3), q.X, q.y),
    "learning_rate": learning_rate,
    "normal": normal,
    "distance": distance,
    "distance_in_space": distance,
    "plane": lambda q: lambda b: q.w @ q.on + b == 0,
    "gain": lambda q: q.y[q.row] * score(update(q), q.X[q.row]),
    "separator_margin": lambda q: min(abs(q.X @ q.u)),
    "mistake_bound": lambda q: math.floor(bound(q.X, q.y, q.u) + 1e-9),
    "progress": lambda q: (q.t * min(abs(q.X @ q.u)), q.t * max((q.X**2).sum(axis=1))),
    "changed_bound": lambda q: bound(
        np.repeat(q.size * q.X, q.copies, 0), np.repeat(q.y, q.copies), q.u
    ),
    "support_vectors": lambda q: frozenset(np.flatnonzero(multipliers(q) > 1e-5).tolist()).__eq__,
    "width": lambda q: 2 / np.linalg.norm(hard(q)[:2]),
    "solve_svm": hard,
    "rescaled": lambda q: (
        np.array([q.size, 1 / np.linalg.norm(q.rule[:2])]) * min(q.y * score(q.rule, q.X))
    ),
    "removal": removal,
    "slack": lambda q: 1 + abs(score(q.rule, q.X[q.row])),
    "hinge_loss": hinge,
    "objective": lambda q: q.rule[:2] @ q.rule[:2] / 2 + q.C * hinge(q),
    "another_price": another_price,
    "weights_from_multipliers": solved(lambda q: hard(q)[:2]),
    "bias": solved(lambda q: hard(q)[2]),
    "missing_multiplier": solved(lambda q: multipliers(q)[q.row]),
    "dual_value": solved(lambda q: np.linalg.norm(hard(q)[:2]) ** 2 / 2),
    "new_score": solved(lambda q: score(hard(q), q.probe)),
    "solve_multipliers": lambda q: multipliers(q)[q.row],
    "kinds_of_point": kind_of_point,
    "complementary_slackness": kind_of_point,
    "partner": partner,
    "box_limits": box_limits,
    "curvature": lambda q: 2 * pair_dual(q, 1) - pair_dual(q, 0) - pair_dual(q, 2),
    "first_step": lambda q: abs(svc(q.X[[*q.pair]], q.y[[*q.pair]], q.C).dual_coef_[0, 0]),
    "violator": violator,
    "polynomial": lambda q: polynomial_kernel(q.X, None, q.degree, 1, q.constant)[q.pair],
    "feature_map": feature_map,
    "gram_matrix": lambda q: quadratic(q.X[:2], q.X[:2]),
    "mercer": mercer,
    "feature_distance": lambda q: np.sum(
        np.subtract(*(np.outer(z, z) for z in np.c_[q.X, np.ones(3)][:2])) ** 2
    ),
    "rbf": lambda q: exponent(*q.X[[*q.pair]], q.gamma),
    "another_gamma": lambda q: (math.exp(q.size * math.log(q.old)), q.size > 1),
    "kernel_svm_score": kernel_svm_score,
    "kernel_perceptron_score": lambda q: quadratic(q.probe, q.X) @ (q.alpha * q.y),
    "kernel_epoch": kernel_epoch,
    "weights_from_counts": lambda q: np.repeat(q.X.T * q.y, q.alpha.astype(int), 1).sum(axis=1),
    "tube_loss": lambda q: tube(q)[q.row],
    "total_tube_loss": lambda q: tube(q).sum(),
    "outside_tube": lambda q: frozenset(np.flatnonzero(tube(q)).tolist()).__eq__,
    "narrowest_tube": lambda q: metrics.max_error(q.y, score(q.line, q.X)),
    "tube_objective": lambda q: q.line[0] ** 2 / 2 + q.C * tube(q).sum(),
    "bayes_risk": lambda q: tails(least(q).fun),
    "bayes_boundary": lambda q: lambda rule: rule[1] == ">" and close(rule[0], least(q).x),
    "threshold_risk": lambda q: tails(risk(q, q.at)),
    "empirical_risk": lambda q: metrics.zero_one_loss(q.y, np.sign(score(q.rule, q.X))),
    "standard_error": lambda q: stats.sem(q.cells[0]),
    "more_trials": lambda q: lambda n: close(q.cells[0, 1] * (q.trials / n) ** 0.5, q.wanted),
    "choose_setting": lambda q: q.cells[1].argmin(),
    "generalization": lambda q: q.cells[1, 1] / q.cells[1].sum(),
    "cross_validation": lambda q: q.cells.mean(axis=1).argmin(),
    "scaling": lambda q: StandardScaler().fit(q.cells.T).transform(q.grids[1]),
    "recall": lambda q: metrics.recall_score(*labels(q.cells), pos_label=0),
    "baseline": lambda q: metrics.accuracy_score(labels(q.cells)[0], np.ones(100)),
    "largest_score": lambda q: ("oak", "elm", "ash")[np.argmax(class_scores(q, q.probe))].__eq__,
    "unclaimed": lambda q: lambda x: max(class_scores(q, x)) <= 0,
    "vote": vote,
    "cost": cost,
    "confusions": misread,
    "digit_confusions": misread,
    "image_score": lambda q: np.vdot(*q.grids) + q.b,
    "image_update": lambda q: stepped(np.append(q.cells, 0), q.grids[1].reshape(1, 9), [q.y])[:3],
    "image_distance": lambda q: exponent(*(each.ravel() for each in q.grids), q.gamma),
    "nearest_image": lambda q: np.argmin([abs(np.vdot(q.cells, x)) for x in q.grids[1:]]),
}


def verdicts(name, question):
    """Return, for each option, whether it is right."""
    q, values = stated(question), [each.value for each in question.options]
    answer = AMONG_OPTIONS[name](q, values) if name in AMONG_OPTIONS else ORACLES[name](q)
    return [bool(answer(value) if callable(answer) else close(value, answer)) for value in values]
