import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVC, SVR

from linclass.core.theme import BUILT_IN
from linclass.learn import generate
from linclass.publish.course import load_course
from linclass.publish.site.canvas import SIZE, Canvas, plotted
from linclass.publish.site.explorers import explorer_files
from linclass.publish.site.solutions import STEPS, SVM_SETS

INSIDE = "(path, places) => places.map(([x, y]) => path.isPointInFill(new DOMPoint(x, y)))"


def choose(page, title, kernel, **values):
    """Set the controls as a student would, and return the data on show."""
    page.select_option("[name=set]", label=title)
    page.select_option("[name=kernel]", kernel)
    for name, value in values.items():
        page.fill(f"#{name}", str(STEPS[name].index(value)))
    name, n, seed, parameters = SVM_SETS[title]
    return generate(name, n, seed=seed, **parameters)


def signed_alphas(page):
    labels = page.eval_on_selector_all(".point", "nodes => nodes.map(node => node.ariaLabel)")
    return np.array([float(re.search(r"= (\S+)\.", x)[1].replace("−", "-")) for x in labels])


def weights(oracle, n):
    beta = np.zeros(n)
    beta[oracle.support_] = oracle.dual_coef_[0]
    return beta


def test_each_page_is_under_three_megabytes(built):
    sizes = [path.stat().st_size for path in built.site.glob("explore/*.html")]
    assert len(sizes) == 2
    assert max(sizes) + sum(path.stat().st_size for path in built.site.glob("assets/*")) < 3e6


@pytest.mark.parametrize(
    ("title", "kernel", "values"),
    [
        ("Two clouds", "linear", {"C": 0.3}),
        ("Rings", "poly", {"C": 3}),
        ("Two moons", "rbf", {"C": 10, "gamma": 3}),
    ],
)
def test_what_is_drawn_agrees_with_scikit_learn(visit, title, kernel, values):
    page = visit("explore/svm.html")
    data = choose(page, title, kernel, **values)
    oracle = SVC(kernel=kernel, degree=2, coef0=1, tol=1e-9, **{"gamma": 1} | values)
    beta = weights(oracle.fit(data.X, data.y), data.n)
    assert signed_alphas(page) == pytest.approx(np.abs(beta), rel=0.01, abs=1e-4)
    assert page.locator("#plot .support").count() == len(oracle.support_)
    slack = np.count_nonzero(data.y * oracle.decision_function(data.X) < 1 - 1e-5)
    assert page.locator("#plot :is(.slack, .halo)").count() == slack
    places = np.random.default_rng(0).uniform(0, SIZE, (1500, 2))
    f = oracle.decision_function(Canvas.around(data.X).point_at(places))
    for shape, height in ((".side.positive", f), (".band", 1 - np.abs(f))):
        drawn = np.array(page.eval_on_selector(shape, INSIDE, places.tolist()))
        assert (drawn == (height > 0))[np.abs(height) > 0.03].all()


def test_the_tube_agrees_with_scikit_learn(visit):
    page, values = visit("explore/svm.html"), {"C": 3, "gamma": 0.3, "epsilon": 0.3}
    expect(page.locator("#epsilon")).to_be_disabled()
    data = choose(page, "Regression", "rbf", **values)
    oracle = SVR(tol=1e-9, **values).fit(data.X, data.y)
    assert signed_alphas(page) == pytest.approx(weights(oracle, data.n), rel=0.01, abs=1e-3)
    places = np.random.default_rng(0).uniform(0, SIZE, (1500, 2))
    points = Canvas.around(plotted(data)).point_at(places)
    room = 0.3 - np.abs(points[:, 1] - oracle.predict(points[:, :1]))
    drawn = np.array(page.eval_on_selector(".band", INSIDE, places.tolist()))
    assert (drawn == (room > 0))[np.abs(room) > 0.01].all()


def test_every_stop_of_every_slider_can_be_drawn(visit):
    drawn = visit("explore/svm.html").evaluate("""() => {
        let count = 0;
        const { set, kernel } = form.elements;
        const visit = ([name, ...rest]) => {
            if (!name) return update(), count++;
            data.steps[name].forEach((_, at) => ((form.elements[name].value = at), visit(rest)));
        };
        data.sets.forEach((each, at) => {
            drawSet(data.sets[(set.value = at)]);
            for (const name in each.models) visit(each.models[(kernel.value = name)].axes);
        });
        return count;
    }""")
    assert drawn == 5 * (2 * 9 + 2 * 9 * 6) + 6 * (2 * 9 + 2 * 9 * 6)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_scale_shapes_and_colours_are_those_of_the_videos(visit, scheme):
    page = visit("explore/svm.html", color_scheme=scheme)
    data = choose(page, "Two moons", "linear")
    screen = np.array(
        page.eval_on_selector_all(
            ".point", "n => n.map(x => x.getScreenCTM()).map(m => [m.e, m.f])"
        )
    )
    across, up = (np.polyfit(data.X[:, axis], screen[:, axis], 1)[0] for axis in (0, 1))
    assert across == pytest.approx(-up, rel=0.002)
    for side in ("positive", "negative"):
        colour = "rgb({}, {}, {})".format(*bytes.fromhex(BUILT_IN[scheme].colors[side][1:]))
        expect(page.locator(f".point [href='#{side}']").first).to_have_css("fill", colour)


def test_a_theme_file_colours_the_explorers(built, tmp_path):
    (tmp_path / "look.toml").write_text('[colors]\npositive = "#abcdef"')
    files = explorer_files(load_course(theme=tmp_path / "look.toml"))
    assert files["assets/colours.css"].count("--theme-positive: #abcdef") == 2


@pytest.mark.parametrize(
    ("name", "shown"), [("perceptron", "With θ = 0 there"), ("svm", "Margin width, 2/‖θ‖")]
)
def test_the_explorers_follow_the_notation(built, visit, tmp_path, name, shown):
    (tmp_path / "symbols.toml").write_text('base = "bishop"\nweights = "theta"')
    files = explorer_files(load_course(notation=tmp_path / "symbols.toml"))
    page = visit(f"explore/{name}.html")
    page.route(
        page.url,
        lambda route: route.fulfill(body=files[f"explore/{name}.html"], content_type="text/html"),
    )
    page.reload()
    if name == "svm":
        page.select_option("[name=kernel]", "linear")
    expect(page.locator("main")).to_contain_text(shown)
    tips = page.eval_on_selector_all(".point", "nodes => nodes.map(node => node.ariaLabel)")
    text = " ".join([page.locator("main").inner_text(), *tips])
    assert "t = +1" in text and not re.search(r"\b[wyα]\b", text)


def test_pointer_and_keyboard_reach_the_sliders_and_each_alpha(visit):
    page = visit("explore/svm.html")
    tip = page.locator("#tip")
    support = page.locator(".point[aria-label*='α = C']").first
    support.hover()
    expect(tip).to_contain_text("α = 1\nSupport vector")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    page.mouse.move(0, 0)
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(tip).to_have_text(page.locator(".point:focus").get_attribute("data-tip"))
    before = page.get_attribute("#plot .boundary", "d")
    for key in ("Tab", "Tab", "Tab", "Home"):
        page.keyboard.press(key)
    expect(page.locator("#C")).to_have_attribute("aria-valuetext", "0.01")
    assert page.get_attribute("#plot .boundary", "d") != before


def test_the_perceptron_steps_as_the_rule_says(visit):
    page = visit("explore/perceptron.html")
    points = page.evaluate("data.sets[0].points")
    Z = np.array([np.multiply(point["x"], point["y"]) for point in points])
    w = np.zeros(2)
    for z in np.tile(Z, (20, 1)):
        if z @ w <= 0:
            assert page.locator("#plot .mistake").count() == np.count_nonzero(Z @ w <= 0)
            w += z
            page.click("#next")
            shown = page.inner_text("#figures dd >> nth=0").replace("−", "-").strip("()")
            assert [float(each) for each in shown.split(",")] == pytest.approx(w)
    expect(page.locator("#story")).to_contain_text("so the perceptron stops")
    page.select_option("[name=set]", label="Overlapping")
    page.press("#step", "End")
    expect(page.locator("#story")).to_contain_text("would never stop")


def test_playing_starts_only_when_asked_and_can_be_paused(visit):
    page = visit("explore/perceptron.html")
    page.clock.install()
    page.clock.pause_at(4e9)
    page.reload()
    for button, step in ((None, "0"), ("Play", "3"), ("Pause", "3")):
        if button:
            page.get_by_role("button", name=button).dispatch_event("click")
        page.clock.run_for(2000)
        assert page.input_value("#step") == step
