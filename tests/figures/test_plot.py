"""Figures: what they draw is the record's, and their files are what they claim to be."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from linclass import LinclassError, fit, plot
from linclass.draw.faults import layout_faults
from linclass.draw.shape import bounds, parts
from linclass.figures.panel import FitPanel
from linclass.learn import Dataset, Line, generate

SHEET = Dataset([[1, 2], [2, -1], [-1, 1], [3, 1], [0, -2]], [1, -1, 1, -1, -1])


def panels(figure):
    return [each for each in figure.sheet if isinstance(each, FitPanel)]


def texts(mobject):
    return {vars(each)["lettering"].content for each in parts(mobject) if "lettering" in vars(each)}


def in_plot(panel, places):
    return np.array([panel.plot.from_frame(place) for place in places])


def pixels(figure):
    return np.asarray(Image.open(io.BytesIO(figure.to_bytes("png"))), int)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_lines_and_marks_are_the_records(kernel):
    svm = fit("svm", "gaussian", n=40, kernel=kernel)
    (panel,) = panels(plot(svm))
    boundary = next(parts(panel.available["boundary"]))
    edges = np.vstack([each.points for each in parts(panel.available["margins"][1])])
    assert np.abs(svm.decide(in_plot(panel, boundary.points))).max() < 0.01
    assert np.abs(np.abs(svm.decide(in_plot(panel, edges))) - 1).max() < 0.01
    crossed = in_plot(panel, panel.available["mistakes"].points.reshape(-1, 8, 3).mean(axis=1))
    assert len(crossed) == svm.mistakes > 0
    assert crossed == pytest.approx(svm.X[svm.y * svm.decision <= 0])
    rings = panel.available["support"].free.points.reshape(len(svm.free), -1, 3)
    sizes = np.ptp(rings[..., 0], axis=1)
    alpha = svm.alpha[svm.free]
    assert np.array_equal(sizes[:, None] > sizes + 1e-9, alpha[:, None] > alpha + 1e-8)


@pytest.mark.parametrize("seed", range(3))
def test_many_features_keep_true_distances_and_slack(seed):
    svm = fit("svm", "gaussian", n=40, d=6, seed=seed)
    (panel,) = panels(figure := plot(svm))
    across, up = panel.plot.dots.X.T
    assert across == pytest.approx(svm.decision / np.linalg.norm(svm.w))
    flat = svm.X - np.outer(svm.X @ svm.w, svm.w) / (svm.w @ svm.w)
    assert up.var(ddof=1) == pytest.approx(np.linalg.eigvalsh(np.cov(flat.T))[-1])
    ends = in_plot(panel, panel.available["slack"].points).reshape(-1, 4, 2)
    lengths = np.linalg.norm(ends[:, 3] - ends[:, 0], axis=1)
    assert lengths == pytest.approx(svm.slack[svm.slack > 1e-6] * svm.margin)
    assert {"main remaining direction", "fitted on all 6 features"} <= texts(figure.sheet)


def test_a_regression_on_many_features_is_drawn_by_its_prediction():
    X = np.random.default_rng(0).normal(size=(30, 3))
    svr = fit("svr", X, X @ [1, 2, 3] + np.sin(9 * X[:, 0]), epsilon=0.3)
    (panel,) = panels(plot(svr))
    assert np.allclose(panel.plot.dots.X, np.c_[svr.decision, svr.y])
    edges = in_plot(panel, panel.tube.edges.points)
    assert np.abs(edges[:, 1] - edges[:, 0]) == pytest.approx(0.3)


@pytest.mark.parametrize("model", ["perceptron", "kernel-perceptron", "svm", "svr"])
def test_the_exam_has_the_same_axes_and_gives_nothing_away(model):
    answer, exam = (plot(model, n=12, show="numbers", solution=each) for each in (True, False))
    (solved,), (bare,) = panels(answer), panels(exam)
    assert (solved.plot.area, solved.plot.limits) == (bare.plot.area, bare.plot.limits)
    assert {str(n) for n in range(1, 13)} <= texts(bare)
    assert not {"boundary", "fit", "margin", "support vector"} & texts(exam.sheet)
    assert "with" not in exam.alt and "with" in answer.alt
    green = [(np.abs(pixels(each) - (8, 120, 78)).max(axis=2) < 9).sum() for each in (answer, exam)]
    assert green[0] > 500 and green[1] == 0


@pytest.mark.parametrize(
    ("model", "data"), [("svm", "iris"), ("svm", "gaussian"), ("svr", "diabetes")]
)
def test_with_many_features_the_exam_does_not_depend_on_the_fit(model, data):
    more = {"d": 3} if data == "gaussian" else {}
    first, second = (plot(model, data, C=C, solution=False, **more) for C in (0.01, 10))
    assert first.to_bytes("svg") == second.to_bytes("svg") and "main components" in first.alt


@pytest.mark.parametrize("seed", range(12))
def test_axes_of_one_scale_have_a_square_grid(seed):
    random = np.random.default_rng(seed)
    X = (random.uniform(-1, 1, (6, 2)) + random.choice([0, 500], 2)) * 10 ** random.uniform(-4, 5)
    size = [None, "column", "small"][seed % 3]
    (panel,) = panels(figure := plot(Dataset(X, [1, -1] * 3), size=size))
    ticks = [label.tick for label in panel.plot.ticks]
    across, up = (np.diff([each.value for each in ticks if each.axis == axis]) for axis in (0, 1))
    assert np.r_[across, up] == pytest.approx(across[0])
    assert [fault for fault in layout_faults([figure.sheet]) if "overlap" in fault] == []


def test_the_exam_leaves_room_for_the_arrow_of_its_answer():
    far = ([[5, 6], [7, 5], [9, 9]], [-1, -1, 1])
    answer, exam = (plot("svm", far, show="weights", solution=each) for each in (True, False))
    (solved,), (bare,) = panels(answer), panels(exam)
    assert (solved.plot.area, solved.plot.limits) == (bare.plot.area, bare.plot.limits)
    assert "weights" in solved.available and "weights" not in bare.available
    assert "with" not in exam.alt


@pytest.mark.parametrize(
    "layer", ["points", "boundary", "regions", "margins", "support", "slack", "mistakes", "grid"]
)
def test_each_layer_can_be_hidden(layer):
    svm = fit("svm", "gaussian", n=20)
    whole, less = (plot(svm, size="300x240", hide=["legend", *each]) for each in ([], [layer]))
    assert np.abs(pixels(whole) - pixels(less)).max() > 5


def test_lists_give_titled_panels_and_one_legend():
    figure = plot("svm", "moons", n=30, kernel="linear,rbf", gamma=2, C=[0.5, "10"])
    fits = [(each.kernel.name, each.C) for each in figure.records]
    assert fits == [("linear", 0.5), ("linear", 10), ("rbf", 0.5), ("rbf", 10)]
    assert len({each.plot.area.top for each in panels(figure)}) == 2
    assert '"RBF kernel", thick C = "10"' in texts(figure.sheet)
    names = [
        vars(each)["lettering"].content for each in parts(figure.sheet) if "lettering" in vars(each)
    ]
    assert names.count("boundary") == 1
    assert f"RBF kernel, C = 10 gives {len(figure.records[3].support)} support" in figure.alt


def test_a_given_line_is_marked_and_chosen_rows_are_numbered():
    figure = plot(Line(np.array([1.0, 0]), -0.5), SHEET, rows=[3, 4], hide="grid")
    assert figure.alt.endswith("with a line: 3 misclassified points.")
    assert set(panels(figure)[0].given[-1].tags) == {3, 4}


def test_a_record_takes_its_names_and_units_from_the_data():
    options = {"classes": "setosa,virginica", "features": "1,3"}
    figure = plot(fit("svm", "iris", standardize=True, **options), "iris", **options)
    assert {"setosa", "petal length (cm)", "data: Fisher, 1936"} <= texts(figure.sheet)
    x = panels(figure)[0].plot.x
    assert x.shift + x.unit * figure.data.X[0, 0] == pytest.approx(5.1)


@pytest.mark.parametrize(
    ("scheme", "title"), [("ovr", "setosa against the rest"), ("ovo", "virginica against setosa")]
)
def test_many_classes_have_regions_or_a_panel_for_each_problem(scheme, title):
    flat, whole = (plot("svm", "iris", features=f, multiclass=scheme) for f in ("3,4", None))
    (panel,), (record,) = panels(flat), flat.records
    assert all(len(each.points) for each in panel.available["regions"])
    assert f"{record.mistakes} misclassified" in flat.alt
    assert title in texts(whole.sheet)
    for panel, svm in zip(panels(whole), whole.records[0].records, strict=True):
        assert panel.plot.dots.X[:, 0] == pytest.approx(svm.decision * svm.margin)


@pytest.mark.parametrize("size", [None, "column", "wide", "square", "small", "4x7cm", "900x260"])
@pytest.mark.parametrize("C", ["1", "0.1,10"])
def test_nothing_overlaps_or_leaves_the_page(size, C):
    if size == "4x7cm" and "," in C:
        size = "6x12cm"
    sheet = plot("svm", "gaussian", n=30, C=C, size=size, title="Two classes").sheet
    box, page = bounds(sheet), sheet.page
    assert max(-box.left, box.right) < page.width / 2
    assert max(-box.bottom, box.top) < page.height / 2
    assert [fault for fault in layout_faults([sheet]) if "overlap" in fault] == []


def test_each_format_has_its_size_and_the_alt_text():
    odd = Dataset(SHEET.X, SHEET.y, ("<a> & #b", '$"c\\'), classes=("]]>", "é\x01"))
    figure = plot("svm", odd, size="column", title="#panic() <b>")
    svg = ElementTree.fromstring(figure.to_bytes("svg"))
    assert svg.findtext("{*}title") == figure.alt and "<a> & #b" in figure.alt
    assert float(svg.get("width").removesuffix("pt")) == pytest.approx(8.5 / 2.54 * 72)
    assert svg.find(".//{*}image") is None and len(svg.findall(".//{*}path")) > 20
    pdf = figure.to_bytes("pdf")
    assert b"/Alt" in pdf and not re.search(rb"/Subtype\s*/Image", pdf)
    assert float(re.search(rb"/MediaBox\s*\[0 0 ([\d.]+)", pdf)[1]) == pytest.approx(240.94, 1e-3)
    png = Image.open(io.BytesIO(plot("svm", odd, size="641x403").to_bytes("png")))
    assert (png.size, png.text["Description"]) == ((641, 403), figure.alt)
    assert png.getpixel((0, 0)) == (255, 255, 255)
    assert "<a>" not in figure._repr_html_() and "data:image/png" in figure._repr_html_()
    assert figure.to_bytes("svg") == plot("svm", odd, size="column", title="#panic() <b>").to_bytes(
        "svg"
    )


@pytest.mark.parametrize(
    "X",
    [
        [[0, 0], [1, 1], [0, 1], [1, 0]],
        [[1, 5], [2, 5], [3, 5], [4, 5]],
        [[1], [2], [3], [4]],
        [[1, 1]] * 4,
        [[1, 1, 1]] * 4,
        [[1e9, 1e-6], [1e9 + 1, 2e-6], [1e9 + 2, 4e-6], [1e9 + 3, 3e-6]],
        np.eye(4, 9),
    ],
)
@pytest.mark.parametrize("model", ["perceptron", "kernel-perceptron", "svm", "svr"])
def test_degenerate_data_is_drawn_in_view(model, X):
    figure = plot(model, (X, [1, 1, -1, -1]))
    (panel,) = panels(figure)
    assert all(np.isfinite(each.points).all() for each in parts(figure.sheet))
    assert panel.plot.area.holds(panel.plot.to_frame(panel.plot.dots.X)).all()


@pytest.mark.parametrize(
    ("subject", "settings", "message"),
    [
        ("perceptrn", {}, "Did you mean 'perceptron'"),
        ("svm", {"hide": "slak"}, "Did you mean 'slack'"),
        ("svm", {"show": "margins", "hide": "margins"}, "--hide leaves it out"),
        ("svm", {"show": "weights", "kernel": "rbf"}, "linear rule"),
        ("svm", {"show": "numbers", "n": 200}, "number 150 points"),
        ("svm", {"rows": [100]}, "from 0 to 99"),
        ("svm", {"size": "big"}, "--size cannot be 'big'"),
        ("svm", {"size": "90000x100"}, "Each side"),
        ("svm", {"size": "200x200", "C": "1,2,3,4,5,6"}, "too little room for 6 panels"),
        ("svm", {"C": "1,x"}, "-C must be"),
        ("svm", {"C": range(1, 14)}, "12 panels"),
        ("svm", {"n": 20_001}, "20,000 points"),
        ("svm", {"seconds": 3}, "--seconds does not apply to plot"),
        ("perceptron", {"C": 3}, "-C does not apply"),
        (Line(np.ones(2), 0), {}, "no points of its own"),
        (Line(np.ones(3), 0), {"data": SHEET}, "needs 2 weights"),
        (fit("svm", SHEET), {"data": generate("moons", 9)}, "fitted on other points"),
        (fit("svm", SHEET), {"C": 2}, "already fitted"),
        (np.ones((3, 2)), {}, "cannot be drawn"),
    ],
)
def test_a_bad_request_is_named(subject, settings, message):
    with pytest.raises(LinclassError, match=message):
        plot(subject, **settings).to_bytes("svg")
