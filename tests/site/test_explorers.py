"""The explorers as a student uses them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from linclass.core.theme import BUILT_IN
from linclass.learn import Dataset, Kernel, fit_perceptron, fit_svm, fit_svr, generate, to_json
from linclass.learn.exact_svm import exact_svm
from linclass.publish.course import load_course
from linclass.publish.site.explorer_link import explorer_link
from linclass.publish.site.explorers import explorer_files

BOTH = pytest.mark.parametrize("name", ["svm", "perceptron"])
THREE = "data=own&points=-2,-1,-1;0.5,2,1;2,-1,1"
ON_SCREEN = """(point) => {
    const { x, y } = new DOMPoint(...place(point)).matrixTransform(plot.getScreenCTM());
    return [x, y];
}"""


def points(page):
    return page.evaluate("state.points")


def boundary(page):
    return page.get_attribute("#plot .boundary", "d")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_the_pages_are_small(built):
    sizes = [path.stat().st_size for path in built.site.glob("explore/*.html")]
    assert len(sizes) == 2
    assert max(sizes) < 300_000


@BOTH
def test_a_mouse_edits_the_points_and_back_undoes_each_edit(visit, name):
    page = visit(f"explore/{name}.html#{THREE}" + "&step=1000" * (name == "perceptron"))
    stages, before = [points(page)], boundary(page)
    page.mouse.move(*page.evaluate(ON_SCREEN, [-2, -1]))
    page.mouse.down()
    page.mouse.move(*page.evaluate(ON_SCREEN, [-1, 0.5]), steps=4)
    assert boundary(page) != before
    page.mouse.up()
    stages.append(points(page))
    assert stages[-1][0] == pytest.approx([-1, 0.5, -1], abs=0.02)
    page.get_by_role("radio", name="−1").check()
    page.mouse.click(*page.evaluate(ON_SCREEN, [0, -0.5]))
    stages.append(points(page))
    assert stages[-1][3:] == [pytest.approx([0, -0.5, -1], abs=0.02)]
    page.click("[name=relabel]")
    stages.append(points(page))
    assert stages[-1][3][2] == 1
    page.click("[name=remove]")
    assert points(page) == stages[1]
    for stage in reversed(stages):
        page.go_back()
        page.wait_for_function("(rows) => `${state.points}` === `${rows}`", arg=stage)
    assert boundary(page) == before


def test_a_finger_drags_a_point_adds_one_and_scrolls_the_page(visit):
    page = visit(f"explore/svm.html#{THREE}", width=390, has_touch=True, is_mobile=True)
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        path = np.linspace(page.evaluate(ON_SCREEN, start), page.evaluate(ON_SCREEN, end), 6)
        for at, (x, y) in enumerate(path.tolist()):
            kind = "touchMove" if at else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe([2, -1], [2, 1])
    assert points(page)[2] == pytest.approx([2, 1, 1], abs=0.03)
    assert page.evaluate("scrollY") == 0
    page.touchscreen.tap(*page.evaluate(ON_SCREEN, [0, 0]))
    expect(page.locator(".point")).to_have_count(4)
    page.touchscreen.tap(*page.evaluate(ON_SCREEN, [-2, -1]))
    expect(page.locator("#tip")).to_contain_text("x = (−2, −1)")
    page.tap("[name=remove]")
    expect(page.locator("#excuse")).to_contain_text("a point of each class")
    swipe([-1, -1], [-1, 2])
    page.wait_for_function("scrollY > 0")
    assert len(points(page)) == 3


def test_the_keyboard_does_all_that_a_pointer_does(visit):
    page = visit(f"explore/svm.html#{THREE}")
    page.focus("[name=add]")
    press(page, "Shift+Tab", "Shift+Tab", "ArrowRight")
    expect(page.locator("#tip")).to_contain_text("x = (0.5, 2), y = +1")
    press(page, "Shift+ArrowDown", "Enter", "Escape")
    expect(page.locator("#tip")).to_be_hidden()
    x1, x2, y = points(page)[1]
    assert (x1, y) == (0.5, -1) and 1.9 < x2 < 2
    press(page, "Delete", "Tab", "Tab", "Enter")
    assert [point[2] for point in points(page)] == [-1, 1, 1]
    expect(page.locator(".point").last).to_be_focused()
    page.press("#C", "ArrowRight")
    expect(page.locator("#C")).to_have_attribute("aria-valuetext", "1.26")
    page.press("#C", "Home")
    assert "C=0.01" in page.url
    page.press("[name=reset]", "Enter")
    assert page.url.endswith(THREE.split("&")[1])


def test_a_reload_restores_all_that_was_set(visit):
    page = visit("explore/svm.html")
    expect(page.locator("#epsilon")).to_be_hidden()
    page.select_option("[name=data]", "wave")
    page.select_option("[name=kernel]", "rbf")
    for slider, value in {"C": "1.234", "gamma": "-0.3", "epsilon": "0.137"}.items():
        page.fill(f"#{slider}", value)
    page.click("[name=add]")
    assert "#data=wave&kernel=rbf&C=17.1&gamma=0.501&epsilon=0.137&points=" in page.url
    before = boundary(page), page.inner_text("#controls")
    page.reload()
    assert (boundary(page), page.inner_text("#controls")) == before
    assert page.input_value("[name=kernel]") == "rbf"


def test_a_bad_address_gives_its_cause_and_the_default(visit):
    page = visit("explore/svm.html")
    default = boundary(page)
    for address, cause in {
        "C=0": "C must be a number from",
        "C=": "C must be a number from",
        "C=1&C=2": "“C” is given twice",
        "degree=2.5": "degree must be a whole number",
        "data=constructor": "data must be one of",
        "<b>x</b>=%": "no setting “<b>x</b>”",
        "data=moons&points=1,2,1;3,4": "point 2 must be",
        "points=1,2,0": "a label of 1 or −1",
        "points=1e999,2,1": "point 1 must be",
        "points=" + ";".join(["1,1,1"] * 201): "more than 200 points",
    }.items():
        page.evaluate("(address) => (location.hash = address)", address)
        expect(page.locator("#notice")).to_contain_text(cause)
        assert boundary(page) == default


def test_no_point_is_added_past_the_limit(visit):
    page = visit("explore/svm.html#points=" + ";".join(["1,1,1", "0,0,-1"] * 100))
    page.click("[name=add]")
    expect(page.locator("#notice")).to_contain_text("up to 200 points")
    assert len(points(page)) == 200


@BOTH
def test_each_thing_to_try_opens(visit, name):
    page = visit(f"explore/{name}.html")
    for link in page.locator("#tries a").all():
        link.click()
        page.wait_for_function("(hash) => address() === hash", arg=link.get_attribute("href"))
        expect(page.locator("#plot")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("path", ["svm.html#data=wave&kernel=rbf", "perceptron.html#bias=yes"])
def test_the_plot_the_sliders_and_their_numbers_are_seen_together(visit, path):
    page = visit(f"explore/{path}")
    for width, height in [(844, 390), (640, 360), (390, 664), (320, 568), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".bench").evaluate("(bench) => bench.scrollIntoView()")
        for part in page.locator("#plot, .tools, .slider, #figures").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_lecture_links_to_its_points_unless_they_are_private(visit, built):
    assert "explore/" not in (built.site / "oiseaux-été/index.html").read_text("utf-8")
    page, run = visit("perceptron/index.html"), built.manifest["records"]["perceptron"]
    page.click(".explore a")
    page.wait_for_url("**/explore/*")
    expect(page.locator(".point")).to_have_count(len(run["y"]))
    assert points(page) == pytest.approx(np.column_stack([run["X"], run["y"]]), abs=1e-4)


def link(data, *records):
    entry = load_course().entries[0]
    manifest = {"data": to_json(data), "records": dict(enumerate(map(to_json, records)))}
    return explorer_link(entry, manifest)


def test_a_hard_margin_opens_as_the_same_street(visit):
    data = generate("separable", 20, seed=1, gap=0.01)
    hard = fit_svm(data.X, data.y, C=np.inf)
    width = visit(link(data, hard)["address"]).inner_text("#figures dd >> nth=-1")
    assert float(width) == pytest.approx(hard.width, rel=0.01)


def test_a_link_carries_the_model_and_the_credit_and_owns_to_a_sample(visit):
    data = replace(generate("wave", 250, seed=1), credit="Efron et al., 2004")
    found = link(data, fit_svr(data.X, data.y, C=2, epsilon=0.3, kernel=Kernel("rbf", 0.7)))
    assert found["text"] == "Explore the SVM on 200 of this lecture's 250 points"
    page = visit(found["address"])
    assert page.locator(".slider b").all_inner_texts() == ["2", "0.7", "0.3"]
    expect(page.locator("#credit")).to_contain_text("Least angle regression")


def test_a_link_leads_to_the_explorer_of_the_lectures_model():
    data = Dataset([[0.5, 0], [2, 1]], [-1, 1])
    svm, run = exact_svm(data.X, data.y, C="1/2"), fit_perceptron(data.X, data.y, bias=False)
    assert link(data, svm)["address"].endswith("kernel=linear&C=0.5&points=0.5,0,-1;2,1,1")
    assert link(data, svm, run)["address"].startswith("explore/perceptron.html#data=own&bias=no")
    assert not link(generate("separable", 20, d=3))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_scale_shapes_and_colours_are_those_of_the_videos(visit, scheme):
    page = visit("explore/svm.html#data=moons", color_scheme=scheme)
    X = np.array(points(page))
    screen = np.array(
        page.eval_on_selector_all(
            ".point", "n => n.map(x => x.getScreenCTM()).map(m => [m.e, m.f])"
        )
    )
    across, up = (np.polyfit(X[:, axis], screen[:, axis], 1)[0] for axis in (0, 1))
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
    expect(page.locator("main")).to_contain_text(shown)
    tips = page.eval_on_selector_all(".point", "nodes => nodes.map(node => node.ariaLabel)")
    text = " ".join([page.locator("main").inner_text(), *tips])
    assert "t = +1" in text and not re.search(r"\b[wyα]\b", text)


def test_the_perceptron_steps_as_the_rule_says(visit):
    page = visit("explore/perceptron.html")
    Z = np.array([[y * x1, y * x2] for x1, x2, y in points(page)])
    w = np.zeros(2)
    for z in np.tile(Z, (20, 1)):
        if z @ w <= 0:
            assert page.locator("#plot .mistake").count() == np.count_nonzero(Z @ w <= 0)
            w += z
            page.click("#next")
            shown = page.inner_text("#figures dd >> nth=0").replace("−", "-").strip("()")
            assert [float(each) for each in shown.split(",")] == pytest.approx(w)
    expect(page.locator("#story")).to_contain_text("so the perceptron stops")
    page.select_option("[name=data]", label="Overlapping")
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
