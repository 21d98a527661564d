"""An example for each piece of `linclass.draw`. `write.py` makes the reference from these.

Each function is the body of a chapter. Its picture is the last frame or, if it ends with a play,
the middle of that play.
"""

# ruff: noqa: F403, F405
from linclass import learn
from linclass.draw import *
from linclass.draw.field import Field
from linclass.draw.plot.regions import Regions
from linclass.learn.files import read_dataset

EXAMPLES = []


def example(section, *pieces):
    def note(function):
        EXAMPLES.append((section, pieces, function))
        return function

    return note


@example("Regions", Box, Shape, View, bounds)
def boxes(self):
    for box in (PLOT, *PANEL.rows(2, gap=0.3)):
        name = Words(f"{box.width:.1f} × {box.height:.1f}").at(box.center)
        frame = Shape(outline.polygon(box.corners), "muted", stroke=2)
        self.add(View(frame, name), Outline(name, margin=bounds(name).height))


@example("Regions", stack, row)
def stacking(self):
    pair = row(Words("side"), Words("by side", color="weight"))
    self.add(stack(STAGE, Words("one", LARGE), Words("under another"), pair))


@example("Text", Words, Question)
def words(self):
    self.add(Words("Any text: $5 & <b>", LARGE, "weight").at(PLOT.center))
    self.add(Question("Which line would you trust?"))


@example("Text", Number, Readout, Meter, SettingMeter, Weights)
def figures(self):
    count, loss = Number(12, form="{} updates"), Readout("loss", 0.25)
    width, price = Meter("width", 1234.5, "margin"), SettingMeter("C", 0.5)
    self.add(stack(PLOT, count, loss, width, price), Weights(self.svm))


@example("Text", Table)
def table(self):
    rows = [[Words("point"), Formula("alpha")]]
    rows += [[Number(i + 1, form="{}"), Number(self.svm.alpha[i])] for i in self.svm.support[:4]]
    self.add(Table(STAGE, rows))


@example("Formulas", Formula, number, vector, quoted)
def formulas(self):
    rule = Formula("y_i (w dot x_i + b)", ">=", "1 - xi_i")
    found = Formula(quoted("so:"), "w =", vector(self.svm.w, color="weight"))
    self.add(stack(STAGE, rule, found, Formula("b =", number(self.svm.b, 3, "bias"))))


@example("Formulas", Note, Highlight, Outline, Strike)
def marks(self):
    formula = Formula("w dot x", "+", "b", "-", "b", "=", "0", size=100).at(STAGE.center)
    self.add(formula, Note(formula[0], "the score"), Highlight(formula[0]))
    self.add(Strike(formula[2], formula[4]), Outline(formula[6], margin=0.1))


@example("Plots", Plot, Points, Legend)
def plots(self):
    for box, name in zip(STAGE.columns(2, gap=0.3), ("moons", "circles"), strict=True):
        plot = Plot(learn.generate(name, 60), box)
        self.add(plot, plot.dots, plot.legend)


@example("Plots", Axes, Axis, Series)
def charts(self):
    axes = Axes(STAGE, Axis(1, 100, "points", log=True), (0, 0.5, "error"))
    xs, errors = [1, 3, 10, 30, 100], [0.4, 0.3, 0.2, 0.15, 0.12]
    self.add(axes, Series(axes, xs, errors, "mistake", error=0.03, dots=True))


@example("Plots", PointNumbers)
def numbers(self):
    plot = Plot(learn.generate("separable", 9), STAGE)
    self.add(plot, plot.dots, PointNumbers(plot.dots))


@example("Plots", Marker)
def marker(self):
    axes = Axes(STAGE, (0, 4), (0, 2))
    self.add(axes, axes.curve([0, 1, 4], [0, 1.5, 0.5], "ink"), Marker(axes, 1, 1.5, "weight"))


@example("Plots", Bars)
def bars(self):
    bars = Bars(STAGE, ["narrow", "wide"], 1, "margin")
    self.add(bars.show(0, 0.3).show(1, 0.9))


@example("Plots", TargetPlot, Tube)
def regression(self):
    data = learn.generate("wave", 40)
    plot = TargetPlot(data, STAGE)
    self.add(plot, plot.dots, Tube(plot, learn.fit("svr", data, kernel="rbf", epsilon=0.2)))


@example("On a plot", Boundary, Mistakes, class_color)
def boundary(self):
    plot, line = self.plot, learn.Line(self.svm.w[::-1], 0)
    self.add(plot, plot.dots, Boundary(plot, line), plot.dots.mistakes(line))
    self.add(plot.beside(Words("+1", color=class_color(+1)), line.w))


@example("On a plot", Street, SupportRings, Slack)
def street(self):
    plot, svm = self.plot, self.svm
    self.add(plot, plot.dots, Street(plot, svm))
    self.add(SupportRings(plot.dots, svm), Slack(plot.dots, svm), plot.dots.mistakes(svm))


@example("On a plot", BoundaryNotice)
def notice(self):
    plot = self.plot
    self.add(plot, plot.dots, BoundaryNotice(plot, (0, 0)))


@example("On a plot", Field)
def field(self):
    plot, svm = self.plot, learn.fit("svm", self.data, kernel="rbf", gamma=1, C=10)
    self.add(plot, plot.dots, Field(plot, svm, margins=True))


@example("On a plot", Regions)
def many_classes(self):
    data = read_dataset("iris", features=["petal length", "petal width"], many=True)
    plot, record = Plot(data, STAGE), learn.fit_multiclass(data, "ovo")
    self.add(plot, plot.dots, plot.legend, Regions(plot, record), plot.dots.mistakes(record))


@example("On a plot", Arrow, Span, right_angle)
def arrows(self):
    plot = self.plot
    self.add(plot, Arrow(plot, ORIGIN, (2, 1), "weight", "w"), right_angle(plot, ORIGIN, (2, 1)))
    self.add(Span(plot, ORIGIN, (-0.5, 1), "margin"))


@example("On a plot", Rings, Spotlight)
def rings(self):
    plot = self.plot
    self.add(plot, plot.dots, plot.dots.rings([0, 1, 2]), plot.dots.spotlight(3))


@example("On a plot", Learner, arrow_scale)
def learner(self):
    plot, run = self.plot, learn.fit("perceptron", self.data, max_epochs=5)
    learner = Learner(plot, run, zoom=arrow_scale(plot, run.weights))
    self.add(plot, plot.dots, learner)
    self.play(learner.advance(4))


@example("Motion", Parameter, Signal, derived)
def parameters(self):
    plot, turn, shift = self.plot, Parameter(0), Parameter(0)
    rule = derived(lambda w2, b: ((1, w2), b), turn, shift)
    self.add(plot, plot.dots, Street(plot).following(rule))
    self.play(turn.to(2), shift.to(-2), plot.focus([0, 1], zoom=1.5))


@example("Motion", Slider, Gauges, Measure)
def gauges(self):
    C, sweep = Parameter(0.01, log=True), learn.Sweep(learn.sweep_C(self.svm), (0.01, 10), log=True)
    width = Measure("width", "margin", lambda svm: svm.width)
    gauges = Gauges(self.panel.box, "C", sweep.stops, width).following(C.map(sweep.at))
    street = Street(self.plot).following(C, lambda value: sweep.at(value).record)
    self.add(self.plot, self.plot.dots, street, gauges)
    self.play(C.to(10))


@example("Motion", Show, Hide, Fade, Swap)
def fades(self):
    shown, hidden, dimmed, old = stack(STAGE, *map(Words, ("Show", "Hide", "Fade", "Swap")))
    self.add(hidden, dimmed, old)
    new = Words("in turn").at(bounds(old).center)
    self.play(Show(shown), Hide(hidden), Fade(dimmed, to=0.3), Swap(old, new, run_time=0.4))


@example("Motion", Draw, Pulse, Slide)
def motions(self):
    drawn, pulsed, slid = stack(STAGE, *map(Words, ("Draw", "Pulse", "Slide")), gap=1)
    self.add(drawn, pulsed, slid)
    self.play(Draw(Outline(drawn)), Pulse(pulsed, size=2), Slide(slid, to=PANEL.at(0.5, 0.8)))


@example("Motion", Tween, blend, phase, set_visibility)
def tween(self):
    count = Number(0, form="{:.0f}", size=200)

    def step(t):
        count.show(blend(0, 100, t))
        set_visibility(count, phase(t, 0, 0.3))

    self.play(Tween(step, count, entering=[count]))
