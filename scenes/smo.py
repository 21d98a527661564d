"""Sequential minimal optimization: how a solver finds the multipliers, two at a time."""

from manim import linear

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    Bars,
    Box,
    Draw,
    Formula,
    Hide,
    Highlight,
    Layer,
    Parameter,
    Plot,
    PointNumbers,
    Pulse,
    Show,
    Signal,
    Span,
    Swap,
    View,
    quoted,
    stack,
)
from linclass.draw.plot.crowd import CrowdPlot
from linclass.learn import fit_smo
from linclass.learn.kernels import PARAMETERS
from linclass.lecture import END, chapter
from linclass.lessons.shared.crowd import describe_crowd
from linclass.lessons.shared.split import chosen_kernel
from linclass.lessons.smo import views
from linclass.lessons.smo.choice_views import PartnerChart, ViolationChart
from linclass.lessons.smo.facts import Facts, PairStep, solved_rows
from linclass.lessons.smo.views import (
    DrawnIterate,
    DualParabola,
    KernelMatrix,
    PairBox,
    PairFigures,
    PairLights,
)

BALANCE = "sum_i alpha_i y_i = 0"
MOVE = "alpha_i <- alpha_i + y_i delta, quad alpha_j <- alpha_j - y_j delta"


class SequentialMinimalOptimization(DataLecture):
    title = "Two at a time"
    summary = "How a solver finds the multipliers: pick a pair, climb one parabola, and repeat."
    defaults = {
        **DataLecture.defaults,
        **dict.fromkeys(PARAMETERS["poly"]),
        **{"data": "gaussian", "n": 16, "mean": 2.5, "seed": 21, "C": 2, "kernel": "linear"},
    }
    key_moment = ("climb.fast",)
    poster = "clip.moved"

    def prepare(self) -> None:
        data = self.load(curved=self.settings.kernel != "linear")
        kernel = chosen_kernel(self.settings, data.X)
        train = self.train = solved_rows(data, kernel, self.seed)
        self.run = fit_smo(train.X, train.y, C=self.settings.C or 1, kernel=kernel)
        self.records["smo"], self.facts = self.run, Facts(self.run)

    def make_plot(self) -> Plot:
        plot = self.plot_of(self.train, kind=CrowdPlot)
        plot.dots.admit(
            *self.facts.touched(max(3, self.facts.second.index + 1)), *self.facts.partners
        )
        return plot

    @chapter("Who finds the multipliers?", on_plot=True)
    def problem(self) -> None:
        plot, time = self.plot, Parameter(self.run.steps)
        machine = self.machine(time)
        with self.say(
            "open",
            "A support vector machine gives every point a multiplier, α. Only the points with "
            "rings have one above zero. [ask] But how does a computer find them?",
        ):
            self.play(Show(machine, run_time=1.2))
            self.play(self.headline(self.label("question", "How does a solver find α?")), at="ask")
        self.name_classes(plot)
        self.describe_data(plot)
        if self.train.n < self.data.n:
            with self.say(
                "rows",
                "We solve for {n:,} of the {every:,} rows.",
                n=self.train.n,
                every=self.data.n,
            ):
                self.play(plot.dots.swell(plot.dots.sample))
        describe_crowd(self, plot.dots)
        pairs = "sum_(i, j) alpha_i alpha_j y_i y_j"
        dual = Formula("D = sum_i alpha_i - 1/2", pairs, "K_(i j)", size=BODY)
        rules = Formula(f"{self.limits}, quad", BALANCE, size=BODY)
        matrix, pair = self.matrix(self.panel.below(dual, rules)), self.facts.first.pair
        with self.say(
            "dual",
            "The multipliers maximize the dual objective. [box] Each must stay within its limits, "
            "[balance] and the two classes must balance.",
        ):
            self.play(Show(dual))
            self.play(Show(rules[0]), at="box")
            self.play(Show(rules[1]), at="balance")
        with self.say(
            "matrix",
            "A general solver needs [whole] the whole kernel matrix, which holds the inner product "
            "of every pair of points. With a million points, that is a trillion numbers.",
        ):
            self.play(Show(Highlight(dual[2])))
            self.play(Show(matrix), Draw(matrix.grid, run_time=2.5), at="whole")
        with self.say(
            "platt",
            "In 1998, John Platt went the other way. [few] Optimize as few multipliers as "
            "possible, and repeat. That is [term] sequential minimal optimization, or SMO.",
        ):
            self.cue("few")
            self.play(Show(matrix.show(pair).lit), Show(PairLights(plot.dots, pair)), Hide(rules))
            self.play(self.define("smo", "sequential minimal optimization", matrix), at="term")

    @chapter("Why two at a time?", on_plot=True, panel=True)
    def alone(self) -> None:
        plot, step = self.plot, self.facts.first
        law = Formula(BALANCE)
        kept = self.pair_sum()
        names = self.label("circles", "circles"), self.label("triangles", "triangles")
        bars = Bars(self.panel.below(law, kept), names, step.length, ["positive", "negative"])
        lights = PairLights(plot.dots, step.pair).lights
        self.add(law, bars, rings := plot.dots.rings())
        with self.say(
            "zero",
            "Start with every multiplier at zero. That keeps the balance, because "
            "[sums] the sum over the circles equals the sum over the triangles.",
        ):
            self.play(Pulse(law))
            self.play(plot.dots.swell(self.train.y > 0), Pulse(bars.rows[0]), at="sums")
            self.play(plot.dots.swell(self.train.y < 0), Pulse(bars.rows[1]))
        with self.ask("one", "Can we change just one multiplier, and keep the constraints?"):
            self.play(lights[0].close_in())
        with self.say(
            "tips", "No. [raise] If only one changes, the two classes no longer balance."
        ):
            self.play(
                bars.grow(0, step.length, 2),
                rings.change(step.pair[:1], run_time=2),
                Show(broken := Highlight(law, color="mistake")),
                at="raise",
            )
        with self.say(
            "two",
            "But a second one [with] can make up for it. So we need a pair. "
            "The multipliers that one step may change are its [term] working set.",
        ):
            self.play(lights[1].close_in(), Show(self.numbers(step)))
            self.play(bars.grow(1, step.length, 2), rings.change(step.pair, run_time=2), at="with")
            self.play(Hide(broken), Show(kept))
            points = self.train.X[step.pair]
            self.play(self.define("set", "working set", points, "multiplier"), at="term")

    @chapter("One step", on_plot=True, panel=True)
    def step(self) -> None:
        step, time = self.facts.first, Parameter(0)
        machine, (square, figures, parabola) = self.machine(time), self.workbench(step, time)
        self.add(machine, square.box, square.place, figures, PairLights(self.plot.dots, step.pair))
        move = Formula(MOVE, size=BODY - 2)
        named = Formula("i = {}, quad j = {}".format(*step.pair + 1), size=BODY)
        rules = stack(views.LOWER, named, Formula(self.limits, size=BODY), self.pair_sum(), move)
        with self.say(
            "box",
            "Freeze all the others, and chart the multipliers of points {i} and {j}. "
            "[box] {capped?Both must stay in this box, from zero to C|"
            "With a hard margin, their box has only two walls, at zero}.",
            i=step.pair[0] + 1,
            j=step.pair[1] + 1,
            capped=self.facts.capped,
        ):
            self.play(self.plot.focus(step.pair, step.closeness))
            self.play(Show(self.numbers(step)))
            self.play(Draw(square.box[-1], run_time=1.5), Show(rules[1]), at="box")
        with self.say(
            "line",
            "These are our two indices. To keep the balance, the multipliers must stay [line] on "
            "this line. [go] One number is left to choose: how far to go, δ.",
        ):
            self.play(Show(rules[0]))
            self.play(Draw(square.line), Show(rules[2]), at="line")
            self.play(time.to(0.6), Show(rules[3]), at="go")
            self.play(time.to(0), until=END)
        with self.say(
            "parabola",
            "The dual objective is quadratic. So along that line, [curve] it is just a parabola.",
        ).when(not step.flat) or self.say(
            "straight", "The kernel cannot tell these two apart. [curve] So the dual only rises."
        ):
            self.play(Swap(rules, View(parabola.axes, parabola.place, parabola.wall)))
            self.play(Draw(parabola.curve, run_time=2), at="curve")
        if not step.flat:
            self.solve(step, View(square.box, square.line, square.place, figures), parabola)
        with self.say(
            "peak",
            "So we have no need to search. [go] Go straight to the peak, "
            "and the margins close in, until they touch our two points.",
        ).when(step.touches) or self.say(
            "far", "[go] We go uphill for as long as the box allows, and the first step is done."
        ):
            self.play(time.to(1, 4), at="go")
        self.wait(1)
        self.keep(machine)

    def solve(self, step: PairStep, square: View, parabola: DualParabola) -> None:
        names = self.label("slope-name", "slope"), self.label("curvature-name", "curvature")
        error, slope, curvature, peak = working = views.peak_working(step, *names)
        with self.say(
            "error",
            "To find its peak, we need each point's error, which is its score minus its label.",
        ):
            self.play(Swap(square, error))
            self.play(self.plot.dots.swell(step.pair, 1.5))
        with self.say(
            "slope",
            "The parabola [start] starts with a slope that is the difference of our two errors.",
        ):
            self.play(Show(slope, light := Highlight(slope)), Draw(parabola.tangent), at="start")
        link = Span(self.plot, *self.train.X[step.pair])
        with self.say(
            "curvature",
            "It bends downward, with a curvature whose size is the [apart] squared distance "
            "between our points{lifted?, in feature space|}.",
            lifted=self.settings.kernel != "linear",
        ):
            self.play(Show(curvature), Swap(light, light := Highlight(curvature)))
            self.play(Draw(link), at="apart")
        with self.say("ratio", "Divide the slope by that size, [peak] and we have the peak."):
            self.play(Show(peak), Swap(light, light := Highlight(peak)))
            self.play(Hide(parabola.tangent), Show(parabola.peak), at="peak")
            self.play(Pulse(parabola.peak, size=2.5))
        self.wait(1)
        self.play(Swap(View(working, light), square), Hide(link))

    @chapter("Which pair is next?", on_plot=True, panel=True)
    def choice(self) -> None:
        plot, facts, step = self.plot, self.facts, self.facts.second
        time, error = Parameter(min(step.index, 1)), Formula("E_i = f(x_i) - y_i", size=BODY)
        names = self.label("rise", "score can rise"), self.label("fall", "score can fall")
        chart = ViolationChart(self.panel.below(error), plot.dots, facts, names)
        self.add(machine := self.machine(time), error, chart.axes)
        with self.say(
            "errors",
            "{later?Let the solver run on a little. |}Which pair should step {t} take? "
            "[chart] Here are the points, placed by their errors.",
            later=step.index > 1,
            t=step.index + 1,
        ):
            self.play(time.to(step.index), until="chart")
            self.play(*(row.arrive() for row in chart.rows))
        with self.say(
            "rows",
            "A multiplier can move its own point's score, as far as its limits allow. [top] In "
            "the upper row, the score has room to rise. [bottom] In the lower row, it has room "
            "to fall. A point with room for both appears twice.",
        ):
            for title, row, cue in zip(chart.titles, chart.rows, ("top", "bottom"), strict=True):
                self.play(Show(title), row.swell(range(len(row.X)), 1.2), at=cue)
        with self.say(
            "violators",
            "A score that is [low] too low and can rise, [high] or too high and can fall, breaks "
            "the KKT conditions for an optimum. Such a point is a [term] KKT violator.",
        ):
            self.play(Show(chart.shades[0]), at="low")
            self.play(Show(chart.shades[1]), at="high")
            term = self.define("violator", "KKT violator", self.train.X[facts.violator], "slack")
            self.play(term, plot.dots.swell(facts.violators(step.index), 1.5), at="term")
        lights, able = PairLights(plot.dots, step.pair).lights, facts.partner_slopes > 0
        i, j = step.pair + 1
        with self.say(
            "pick",
            "From the upper row, we take [first] the point with the lowest error. "
            "Its partner must come from the lower row, [second] and have a higher error.",
            i=i,
        ):
            self.play(lights[0].close_in(), chart.chosen.close_in(), at="first")
            self.play(Draw(chart.threshold), at="second")
            self.play(
                chart.rows[1].swell(able[chart.rows[1].rows], 1.5), plot.dots.swell(able, 1.5)
            )
        if len(facts.partners) > 1:
            self.compare_partners(View(error, chart))
        with self.say("pair", "So our next pair is points {i} and {j}.", i=i, j=j):
            self.play(plot.focus(step.pair, step.closeness), lights[1].close_in())
            self.play(Show(numbers := self.numbers(step)))
        self.keep(plot, machine, numbers, *lights)

    def compare_partners(self, before: View) -> None:
        plot, facts, step = self.plot, self.facts, self.facts.second
        chart = PartnerChart(self.panel.box, facts.partners, self.label("gain", "gain in the dual"))
        rows = [step.pair[0], *facts.partners]
        ends = (self.train.X[[rows[0], row]].T for row in facts.partners)
        links = [plot.curve(xs, ys, "ink", stroke=3) for xs, ys in ends]
        with self.say(
            "partners",
            "Each possible partner gives a parabola of its own. [each] Here are {count} of them. "
            "The peak rises with the difference in error, and falls with the distance between "
            "the points{lifted? in feature space|}.",
            count=len(links),
            lifted=self.settings.kernel != "linear",
        ):
            self.play(Swap(before, chart.axes), plot.focus(rows, step.closeness))
            self.play(Show(numbers := PointNumbers(plot.dots, rows, gap=0.44, avoid=links)))
            self.cue("each")
            for link, curve, tag in zip(links, chart.curves, chart.tags, strict=True):
                self.play(Draw(link, curve, run_time=1.2), Show(tag, run_time=1.2))
        with self.say(
            "best",
            "We take {tied?a|the} partner [peak] whose peak is the highest.",
            tied=facts.partners_tie,
        ):
            self.play(Draw(chart.best, run_time=1.2), Hide(*links[1:]), at="peak")
        self.wait(0.5)
        self.play(Hide(numbers, links[0]))

    @chapter("The walls of the box", on_plot=True, panel=True)
    def clip(self) -> None:
        step = self.facts.second
        time = Parameter(step.index)
        self.plot.focus(step.pair, step.closeness).skip()
        machine, (square, figures, parabola) = self.machine(time), self.workbench(step, time)
        self.add(machine, square.box, square.place, figures)
        self.add(PairLights(self.plot.dots, step.pair), self.numbers(step))
        with self.say(
            "line",
            "{same?These two are of one class, so one multiplier must fall as the other rises|"
            "These two are of different classes, so their multipliers rise or fall together}. "
            "[curve] Here is the dual objective, along their line.",
            same=step.same_class,
        ):
            self.play(Draw(square.line, run_time=1.5))
            self.play(Show(parabola.axes, parabola.place), Draw(parabola.curve), at="curve")
            self.play(Show(parabola.peak, square.peak))
        with self.ask("where", "How far should this step go, for the largest gain?"):
            self.play(Show(parabola.wall))
        with self.say(
            "wall",
            "Only [go] as far as the wall, though the dual is still rising there. "
            "Cutting a step short to stay in the box is called [term] clipping.",
        ).when(step.clipped) or self.say(
            "inside",
            "All the way [go] to the peak. Had that been outside the box, "
            "we would have stopped at the wall, which is called [term] clipping.",
        ):
            self.play(time.to(step.index + 1, 3), at="go")
            wall = parabola.stop if step.clipped else square.box[-1]
            term = self.define("clipping", "clipping", wall, "parameter", on=parabola.axes)
            self.play(term, at="term")
        with self.say(
            "moved",
            "Then we update the bias and the errors, and choose the next pair. "
            "That is the whole algorithm.",
        ):
            self.play(Pulse(figures.dual))

    @chapter("Closing the gap", on_plot=True, panel=True)
    def climb(self) -> None:
        facts, steps, pace = self.facts, self.run.steps, Parameter(1, log=True)
        time = pace.map(lambda count: round(count - 1, 9))
        names = self.label("primal", "primal"), self.label("dual", "dual"), self.label("gap", "gap")
        axes = self.label("step", "step"), self.label("solver", "cvxopt")
        chart = views.DualityGapChart(facts, names, *axes).following(time)
        pair = PairLights(self.plot.dots, facts.first.pair).following(time, facts.pair_at)
        self.add(machine := self.machine(time), chart.axes, chart.dual, chart.figures[1])
        with self.say("slow", "When should we stop? Start again, and chart the dual at each step."):
            self.play(Show(pair))
            for done in range(1, min(steps, 3) + 1):
                self.play(pace.to(done + 1, 1.6))
                self.wait(0.3)
        with self.say(
            "primal",
            "Each step also gives weights and a bias, and so a value of [primal] the primal "
            "objective, which the SVM minimizes.",
        ):
            self.play(Hide(pair))
            self.play(Show(chart.primal, chart.figures[0]), at="primal")
            self.play(pace.to(facts.midway + 1), until=END)
        with self.say(
            "gap",
            "By weak duality, the optimum lies between the two. "
            "The primal minus the dual is called [term] the duality gap.",
        ):
            self.play(Show(chart.gap, chart.figures[2]))
            term = self.define("gap-term", "duality gap", chart.gap_middle, on=chart.axes)
            self.play(term, at="term")
        with self.ask("fall", "Can a step of SMO ever make the dual go down?"):
            self.play(Pulse(chart.figures[1]))
        with self.say("never", "No. As we saw, each step stops at its peak, or before it."):
            self.play(Pulse(chart.dual.head, size=2.5))
        self.play(pace.to(1, 1))
        self.finish(chart, pace)
        self.keep(machine)

    def finish(self, chart: views.DualityGapChart, pace: Parameter) -> None:
        facts, steps = self.facts, self.run.steps
        with self.say(
            "fast",
            "Here is the whole run. "
            "The dual only climbs{rises?, while the primal sometimes gets worse|}.",
            rises=facts.primal_rises,
        ):
            self.play(pace.to(facts.settled + 1, min(4 + facts.settled / 2, 9), linear))
            self.play(pace.to(steps + 1, 2, linear))
        with self.say(
            "closed",
            "After {steps:# step|# steps}, every violation is negligible. The gap has closed, "
            "[level] at the very value that a general solver finds.",
            steps=steps,
        ).when(facts.closed) or self.say(
            "stopped",
            "We stop after {steps:# step|# steps}, with the gap still open. "
            "[level] The optimum that a general solver finds lies inside it.",
            steps=steps,
        ):
            self.play(Pulse(chart.figures[2]))
            self.play(Draw(chart.optimum[0]), Show(chart.optimum[1]), at="level")

    @chapter("The same answer", on_plot=True, panel=True)
    def answer(self) -> None:
        plot, facts, steps = self.plot, self.facts, self.run.steps
        certified = views.dashed_boundary(plot, self.run.svm)
        time = Parameter(0)
        matrix = self.matrix(self.panel.box).following(time, facts.touched)
        self.add(self.machine(Parameter(steps)), matrix)
        with self.say(
            "same",
            "[lay] The dashes show the general solver's answer. "
            "Every score agrees with ours, to within a hundredth.",
        ).when(not facts.disagreement) or self.say(
            "near",
            "[lay] The dashes show the general solver's answer. "
            "The scores differ by up to {most:.2f}.",
            most=facts.disagreement,
        ):
            self.play(Draw(certified.set_z_index(Layer.LINE + 0.3), run_time=2.5), at="lay")
        with self.say(
            "rows",
            "Apart from the diagonal, each step needed just two rows of the kernel matrix. "
            "[all] The whole run used {used:,} of the {n:,} rows.",
            used=len(facts.touched(steps)),
            n=self.train.n,
        ):
            self.play(time.to(1, 0.3))
            self.play(time.to(steps, 2.5, linear), plot.dots.swell(facts.touched(steps)), at="all")
        with self.say(
            "libsvm",
            "So the matrix need not fit in memory. LIBSVM, inside scikit-learn, works this way.",
        ):
            self.play(Hide(certified))
        with self.say(
            "close",
            "A problem too large to take at once is solved by climbing one small parabola "
            "after another.",
        ):
            idea = self.label("idea", "One small parabola after another.")
            self.play(self.panel.clear(), self.headline(idea))
            self.play(plot.dots.swell(self.run.svm.support, 2))
        self.wait(1)

    def machine(self, time: Signal[float]) -> DrawnIterate:
        """Return the run on the plot, as it stands at a time."""
        state = time.map(self.run.at)
        flat = self.label("no-boundary", "𝒘 = 0: there is no boundary")
        away = self.label("away", "the boundary is outside the plot")
        return DrawnIterate(self.plot.dots, state.value, flat, away).following(state)

    def workbench(
        self, step: PairStep, time: Parameter
    ) -> tuple[PairBox, PairFigures, DualParabola]:
        delta, outside = time.map(step.moved), self.label("outside", "outside the box")
        return (
            PairBox(step).following(delta),
            PairFigures(step).following(delta),
            DualParabola(step, outside).following(delta),
        )

    def numbers(self, step: PairStep) -> PointNumbers:
        return PointNumbers(self.plot.dots, step.pair, gap=0.38)

    @property
    def limits(self) -> str:
        return "0 <= alpha_i <= C" if self.facts.capped else "alpha_i >= 0"

    def pair_sum(self) -> Formula:
        constant = quoted(self.label("constant", "constant"))
        return Formula("alpha_i y_i + alpha_j y_j =", constant, size=BODY)

    def matrix(self, box: Box) -> KernelMatrix:
        title = self.label("entries", "{n:,} × {n:,} kernel values", n=self.train.n)
        return KernelMatrix(box, self.train.n, title)
