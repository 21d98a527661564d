"""The explorers' own solvers, held to linclass.learn in a real browser."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass.learn import Kernel, fit_perceptron, fit_svm, fit_svr, generate
from linclass.publish.site.explorers import MOST_POINTS, TEST_POINTS

FIT = """([X, y, settings, probes]) => {
    const fit = fitSVM(X, y, settings);
    return fit && { ...fit, f: probes.map(fit.f) };
}"""
INSIDE = """(path, points) =>
    points.map((point) => path.isPointInFill(new DOMPoint(...place(point))))"""
SPREAD = "(shares) => shares.map(([x, y]) => pointAt(x * WIDTH, y * HEIGHT))"


def figures(page):
    names, values = (page.locator(f"#figures {tag}").all_inner_texts() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def spread_over_the_plot(page):
    return np.array(page.evaluate(SPREAD, np.random.default_rng(0).random((600, 2)).tolist()))


def drawn(page, shape, points):
    return np.array(page.eval_on_selector(shape, INSIDE, points.tolist()))


@pytest.mark.parametrize("regression", [False, True])
def test_the_solver_finds_the_certified_optimum(visit, regression):
    """Whole coordinates give copies, conflicts and ties; a shift of 0 gives full overlap."""
    page, random = visit("explore/svm.html"), np.random.default_rng(regression)
    for case in range(48):
        name = ("linear", "poly", "rbf", "exponential")[case % 4]
        hardest = case < 4
        n = MOST_POINTS if hardest else random.choice([2, 3, 8, 25, 60])
        C = 1000.0 if hardest else 10 ** random.uniform(-2, 3)
        kernel = Kernel(name, 10 ** random.uniform(-1, 0.3 if name == "poly" else 1.5), coef0=1)
        y = np.resize([1.0, -1, -1], n)
        X = random.normal(size=(n, 2)) + (0 if hardest else random.choice([0, 1])) * y[:, None]
        X, probes = X.round(2 if hardest else random.choice([0, 2])), random.normal(size=(20, 2))
        settings = vars(kernel) | {"kernel": name, "C": C, "regression": regression}
        if regression:
            y, X[:, 1], probes[:, 1] = np.sin(X[:, 0]) + X[:, 1] / 2, 0, 0
            settings["epsilon"] = random.choice([0, 0.1, 0.6])
            record = fit_svr(X, y, C=C, kernel=kernel, epsilon=settings["epsilon"])
        else:
            record = fit_svm(X, y, C=C, kernel=kernel)
        fit = page.evaluate(FIT, [X.tolist(), y.tolist(), settings, probes.tolist()])
        assert fit, settings
        assert fit["decision"] == pytest.approx(record.decision, abs=1e-5), settings
        assert fit["slack"] == pytest.approx(record.slack, abs=1e-5), settings
        assert fit["f"] == pytest.approx(record.decide(probes), rel=1e-4, abs=1e-4), settings
        if record.alpha_unique:
            assert fit["beta"] == pytest.approx(record.beta, abs=1e-4 * C), settings
            assert np.flatnonzero(fit["beta"]).tolist() == record.support.tolist(), settings


@pytest.mark.parametrize(
    ("address", "kernel", "C"),
    [
        ("C=0.37", Kernel(), 0.37),
        ("data=rings&kernel=poly&degree=3&coef0=0.5", Kernel("poly", 1, 3, 0.5), 1),
        ("data=moons&kernel=rbf&gamma=2.5&C=12", Kernel("rbf", 2.5), 12),
        ("kernel=exponential&gamma=0.4", Kernel("exponential", 0.4), 1),
    ],
)
def test_what_is_drawn_and_counted_is_the_certified_fit(visit, address, kernel, C):
    page = visit(f"explore/svm.html#{address}")
    rows, test = map(np.array, page.evaluate("[state.points, sample().test]"))
    record = fit_svm(rows[:, :2], rows[:, 2], C=C, kernel=kernel)
    labels = page.eval_on_selector_all(".point", "nodes => nodes.map(node => node.ariaLabel)")
    alphas = [float(re.search(r"= (\S+)\.", label)[1]) for label in labels]
    assert alphas == pytest.approx(record.alpha, rel=0.006)
    marked = ["Misclassified" in label for label in labels]
    assert marked == (record.decision * record.y <= 0).tolist()
    assert page.locator("#plot .mistake").count() == record.mistakes
    assert page.locator("#plot .support").count() == len(record.support)
    assert page.locator("#plot :is(.slack, .halo)").count() == np.count_nonzero(record.slack)
    missed = np.count_nonzero(record.decide(test[:, :2]) * test[:, 2] <= 0)
    shown = figures(page)
    assert shown["Error on these points"] == f"{record.mistakes / len(rows):.1%}"
    assert float(shown["Error on new points"][:-1]) == pytest.approx(
        100 * missed / TEST_POINTS, abs=0.051
    )
    if kernel.name == "linear":
        assert shown["Margin width, 2/‖w‖"] == f"{record.width:.3g}"
    points = spread_over_the_plot(page)
    f = record.decide(points)
    for shape, height in ((".side.positive", f), (".band", 1 - np.abs(f))):
        assert (drawn(page, shape, points) == (height > 0))[np.abs(height) > 0.03].all()


def test_the_tube_is_the_certified_fit(visit):
    page = visit("explore/svm.html#data=wave&kernel=rbf&C=3&gamma=0.3&epsilon=0.25")
    rows = np.array(page.evaluate("state.points"))
    record = fit_svr(rows[:, :1], rows[:, 1], C=3, epsilon=0.25, kernel=Kernel("rbf", 0.3))
    points = spread_over_the_plot(page)
    room = 0.25 - np.abs(points[:, 1] - record.decide(points[:, :1]))
    assert (drawn(page, ".band", points) == (room > 0))[np.abs(room) > 0.01].all()
    assert figures(page)["Mean error on these points"] == f"{np.abs(record.residuals).mean():.3g}"


def test_a_fit_that_has_not_converged_is_not_shown(visit):
    page = visit("explore/svm.html#data=moons&kernel=poly&gamma=1000&C=1e9")
    expect(page.locator("#excuse")).to_contain_text("did not converge")
    expect(page.locator("#plot :is(.boundary, .support, .mistake), #figures dd")).to_have_count(0)


def test_with_no_weights_there_is_no_boundary(visit):
    page = visit("explore/svm.html#data=own&points=.3,.3,1;-.1,-.1,1;.3,-.1,-1;-.1,.3,-1")
    assert figures(page)["Boundary"] == "none, as w = 0"
    assert page.get_attribute("#plot .boundary", "d") == ""
    assert page.locator("#plot .mistake").count() == 4


def test_the_perceptron_makes_the_same_updates(visit):
    """Coarse coordinates give scores of exactly 0, and classes that only touch."""
    page, endings = visit("explore/perceptron.html"), set()
    for seed in range(40):
        data = generate("gaussian", 4 + seed, seed=seed, mean=2 + seed % 5)
        X, bias = data.X.round(seed % 3), bool(seed & 1)
        rows = np.column_stack([X, data.y]).tolist()
        run = page.evaluate("([rows, bias]) => runPerceptron(rows, bias, 100)", [rows, bias])
        record = fit_perceptron(X, data.y, bias=bias, max_epochs=101)
        assert run["separable"] == record.separable
        states = [[*state["w"], state["b"]] for state in run["states"]]
        assert states == record.states[:101].tolist()
        assert run["states"][-1]["wrong"] == record.wrong(len(states) - 1).tolist()
        endings.add(record.separable)
    assert endings == {False, True}
