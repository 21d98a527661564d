"""Support vector regression: the flattest tube that holds the points, or pays for the rest."""

import math
from typing import Any

from manim import linear

from linclass.core.settings import Settings
from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    Box,
    Draw,
    Fade,
    Formula,
    Gauges,
    Hide,
    Highlight,
    Measure,
    Meter,
    Parameter,
    Pulse,
    SettingMeter,
    Show,
    Swap,
    Tube,
    View,
    quoted,
    stack,
)
from linclass.draw.plot.remarks import cast_shadows
from linclass.errors import LinclassError
from linclass.learn import SVRRecord
from linclass.lecture import END, chapter
from linclass.lessons.shared.crowd import describe_crowd
from linclass.lessons.shared.kernel_passages import kernel_name
from linclass.lessons.shared.kernel_views import kernel_source
from linclass.lessons.shared.kinds import Kinds, standing
from linclass.lessons.shared.loss_chart import LossChart
from linclass.lessons.shared.valley import Objective, cost_names
from linclass.lessons.svr import views
from linclass.lessons.svr.facts import (
    MANY,
    Facts,
    flat_edges,
    is_flat,
    outside,
    padded,
    steepest,
    total_slack,
)
from linclass.lessons.svr.views import CrowdTargetPlot, Gates, Pulls


class SupportVectorRegression(DataLecture):
    title = "Support vector regression"
    summary = "To predict a number, fit a tube: only the points on or outside it have a say."
    defaults = {
        **dict.fromkeys(("features", "label", "labels", "standardize")),
        **dict.fromkeys(("C", "epsilon", "kernel", "gamma", "degree", "coef0")),
        "data": "wave",
        "n": 20,
        "seed": 20445,
    }
    key_moment = ("tube.classes", "tube.line")
    poster = "idea.gates"

    @classmethod
    def defaults_for(cls, settings: Settings) -> dict[str, Any]:
        """The feature keeps its own units, unless its powers would be unwieldy."""
        standardize = None if settings.kernel == "poly" else False
        return {**super().defaults_for(settings), "standardize": standardize}

    def prepare(self) -> None:
        if math.inf == self.settings.C:
            raise LinclassError(
                "With -C inf no point may leave the tube, and this lecture is about those that do.",
                "Give a finite -C, or leave it out.",
                setting="C",
            )
        self.facts = Facts.of(self.load(1, regression=True), self.settings)
        self.records |= {"svr": self.facts.straight, "kernel_svr": self.facts.bent}

    def note(self) -> str:
        return self.label("feature-note", "the model sees a standardized feature")

    def make_plot(self) -> CrowdTargetPlot:
        plot = CrowdTargetPlot(self.facts.data, STAGE, include=self.facts.heights, note=self.note())
        plot.dots.admit(self.facts.outlier.row)
        return plot

    @chapter("Predicting a number", on_plot=True)
    def tube(self) -> None:
        plot, facts, data = self.plot, self.facts, self.data
        question = self.headline(self.label("question", "Can a classifier predict a number?"))
        bent = Tube(plot, facts.bent)
        with self.say(
            "open",
            "So far, every label was plus or minus one. "
            "[ask] Can a support vector machine also predict a number?",
        ):
            self.play(question, at="ask")
        with self.say(
            "preview",
            "It can. Here is its {curved?curve|fit}. Let us see how it is found.",
            curved=facts.curved,
        ):
            self.play(Draw(bent.line, run_time=1.5))
            self.play(bent.widen())
        with self.say(
            "target", "Each point has one feature, across, [up] and a target, its height."
        ).when(data.generated) or self.say(
            "columns",
            "The feature, across, is {x}. [up] The target, going up, is {y}.",
            x=self.drawn_features[0],
            y=self.drawn_target,
        ):
            self.play(cast_shadows(plot, 0), until="up")
            self.play(cast_shadows(plot, 1), until=END)
        self.describe_data(plot)
        if data.scaling is not None:
            with self.say("units", "The target is left as it is."):
                self.play(Pulse(plot.names[-1], size=1.12))
        if facts.data.n < data.n:
            with self.say(
                "drawn", "We use a random {n:,} of the {rows:,} rows.", n=facts.data.n, rows=data.n
            ):
                self.play(Pulse(bent.line, size=1.02))
        describe_crowd(self, plot.dots)
        self.play(Hide(bent, *question.entering))
        tube = self.thread_gates()
        with self.say(
            "later", "Later, we will bend it like this. [back] But first, keep it straight."
        ).optional():
            self.play(Swap(tube.body, bent.body))
            self.play(Swap(bent.body, tube.body), at="back")
        self.keep(tube.walls, tube.line)

    def thread_gates(self) -> Tube:
        """Turn the targets into two classes, and then the gates between them into a tube."""
        plot, facts, svr, reach = self.plot, self.facts, self.facts.straight, Parameter()
        tube, gates = Tube(plot, svr), Gates(plot, svr).following(reach)
        model = Formula("f(x) = w dot x + b", size=BODY)
        rule = Formula("abs(y_i - f(x_i)) <= epsilon", size=BODY)
        views.in_heading(model, rule, size := SettingMeter("epsilon", 0))
        reach.watch(size.read, size)
        reach.watch(lambda now: tube.lay(svr, 0, now), tube.body)
        with self.say(
            "gates",
            "Our prediction will be a linear score, [rule] and we forgive any error up "
            "to ε. [go] So each point becomes a gate.",
        ):
            self.play(Show(model))
            self.play(Show(rule, size, gates.posts), at="rule")
            roomy = plot.holding(padded(facts.data.y, facts.clearance), 2)
            self.play(reach.to(facts.clearance), roomy, at="go")
        with self.say(
            "classes", "Draw a circle on top of each gate, [feet] and a triangle at its foot."
        ):
            self.play(gates.tops.appear(), Fade(plot.dots, to=0.3), until="feet")
            self.play(gates.feet.appear())
        with self.say(
            "line",
            "To pass every gate, a line must keep [top] the circles above, "
            "[foot] and the triangles below. [same] That is classification again.",
        ):
            self.play(Draw(tube.line), until="top")
            self.play(Show(gates.sides[0]), gates.tops.swell(range(len(gates.rows))))
            self.play(Show(gates.sides[1]), gates.feet.swell(range(len(gates.rows))), at="foot")
            self.play(Fade(gates.posts, to=0.15), at="same")
        self.play(Fade(gates.posts, to=1), Show(tube.slack, gates.missed))
        if len(outside(svr)):
            with self.say(
                "shrink",
                "If we forgive less, the line misses some gates. [cure] The cure is slack.",
            ):
                self.play(reach.to(svr.epsilon), plot.overview(2), until="cure")
                self.play(Draw(tube.slack), run_time=1.5)
        with self.say(
            "tube",
            "Now move the allowance from the points to the line. "
            "[done] The gates become a tube, which reaches just as far above and below.",
        ):
            self.play(Hide(gates.sides))
            self.play(gates.trade(tube), until="done")
            self.play(Hide(gates), Show(views.half_height(plot, svr)))
        with self.say(
            "inside",
            "A classifier wants its points outside the margin. "
            "[in] Here we want them inside the tube.",
        ):
            self.play(plot.dots.swell(~plot.dots.mask(outside(svr)), 2), at="in")
        return tube

    @chapter("Slack on both sides", on_plot=True, panel=True)
    def slack(self) -> None:
        plot, svr, epsilon, far = self.plot, self.facts.straight, self.facts.epsilon, self.facts.far
        above = Formula("y_i - f(x_i)", "<=", "epsilon", "+ xi_i", size=BODY)
        below = Formula("f(x_i) - y_i", "<=", "epsilon", "+ xi_i^*", size=BODY)
        box, residual = self.panel.below(above, below), Parameter(far)
        below.under(above, "<=", 0.25)
        reach = 1.1 * max(far, *abs(svr.residuals))
        names = self.label("across", "target − prediction"), self.label("loss", "loss")
        chart = LossChart(box, plot.dots, (-reach, reach), (-epsilon, epsilon), names)
        tube, mover = Tube(plot, svr), views.Residual(plot, chart, svr).following(residual)
        self.add(tube.walls, tube.line)
        with self.say(
            "residual", "A point's target, minus our prediction, is its [term] residual."
        ):
            near = plot.focus([mover.place(far), mover.place(-far)], zoom=2)
            self.play(near, Fade(plot.dots, to=0.22), Show(above[:3], below[:3], chart.axes))
            self.play(Show(mover.gap, mover.point[1]))
            self.play(self.define("term", "residual", mover.gap), at="term")
        with self.say(
            "free", "What does a residual cost? [go] Anywhere inside the tube, it is free."
        ):
            self.play(residual.to(0, 1))
            self.play(Show(mover.point[0], mover.twin), Draw(chart.free))
            self.play(residual.to(-epsilon, 1), at="go")
            self.play(residual.to(epsilon), until=END)
        with self.say(
            "above", "Above the tube, a point needs slack: [rule] its height over the edge."
        ):
            self.play(residual.to(far), Draw(chart.ramps[1]), run_time=2)
            self.play(Show(above[3]), at="rule")
        with self.say("below", "Below the tube, it needs a second slack variable, [rule] ξ star."):
            self.play(residual.to(-epsilon, 1))
            self.play(residual.to(-far), Draw(chart.ramps[0]), run_time=1.2)
            self.play(Show(below[3]), at="rule")
        with self.say(
            "loss",
            "A cost that ignores small residuals, up to ε, and then climbs in a straight line, "
            "is the [name] ε-insensitive loss.",
        ):
            self.play(Hide(mover), Draw(chart.sloping), run_time=1.5)
            self.play(self.define("name", "𝜀-insensitive loss", chart.free, "slack"), at="name")
        with self.say(
            "all",
            "Now place our points. [pay] The {count:,} outside the tube must pay.",
            count=len(outside(svr)),
        ).when(len(outside(svr))) or self.say("none", "Now place our points. [pay] None must pay."):
            self.play(Fade(plot.dots, to=1), plot.overview(0.8))
            self.play(chart.marks.gather(chart.spots(svr.residuals)), until="pay")
            self.play(Draw(tube.slack), plot.dots.swell(outside(svr)), run_time=1.5)
        self.keep(tube.body)

    @chapter("The flattest tube", on_plot=True, panel=True)
    def objective(self) -> None:
        svr, valley = self.facts.straight, self.facts.valley
        names = cost_names(self, self.label("steepness", "steepness"))
        tube, cost = Tube(self.plot, svr), Objective(valley, "sum_i (xi_i + xi_i^*)", names)
        cost.line.watch(lambda line: tube.lay(line, svr.epsilon), tube.body)
        self.add(tube.body)
        with self.say(
            "short",
            "As before, w should be small. [go] Here it is the slope, so we prefer a flat tube.",
        ):
            self.play(Show(cost.first))
            self.play(cost.place.to(0), at="go", until=END)
        with self.say("price", "And [bill] each unit of slack has a price, C."):
            self.play(Show(cost.second))
            self.play(*cost.charge(), at="bill")
        with self.say(
            "compete",
            "A flat tube pays for what it misses. [steep] A steep one pays for its slope as well.",
        ):
            self.play(Draw(tube.slack), until="steep")
            self.play(cost.place.to(1), until=END)
        with self.say(
            "level", "Here the flat tube wins. [done] That is support vector regression."
        ).when(is_flat(svr)) or self.say(
            "best", "The lowest total lies in between. [done] That is support vector regression."
        ):
            self.play(cost.place.to(valley.lowest), until="done")
            self.play(Draw(cost.floor()), run_time=1.5)
        self.keep(tube.body)

    @chapter("A kernel bends the tube", on_plot=True, panel=True)
    def kernel(self) -> None:
        plot, svr, bent = self.plot, self.facts.straight, self.facts.bent
        model = Formula("f(x) =", "w", "dot x", "+ b", size=BODY)
        products, general = (
            Formula("f(x) =", "sum_i", "plus.minus alpha_i", term, "+ b", size=BODY)
            for term in ("thin x dot x_i", "thin K(x, x_i)")
        )
        weights = Formula("w =", "sum_i", "plus.minus alpha_i", "thin x_i", size=BODY)
        kernel = Formula("K(x, x_i) =", kernel_source(bent.kernel), size=SMALL + 4)
        box = self.panel.below([model, products, general], [weights, kernel])
        ups, downs = Pulls(plot, svr, svr.alpha > 0), Pulls(plot, svr, svr.alpha < 0)
        self.add((tube := Tube(plot, svr)).body)
        with self.say(
            "dual",
            "Now for the curve. [sum] In the dual, w is again a sum over the support vectors, "
            "which pull on the tube: [up] with a plus for up, [down] and a minus for down.",
        ):
            self.play(Show(model))
            sign = Highlight(weights[2], color="multiplier", margin=0.05)
            self.play(Show(weights, sign), at="sum")
            self.play(ups.grow(), at="up")
            self.play(downs.grow(), at="down")
        name = quoted(self.label("books", "in textbooks:"))
        books = stack(
            box,
            Formula(name, "quad w = sum_i (alpha_i - alpha_i^*) thin x_i", size=SMALL + 4),
            down=0.1,
        )
        with self.say("star", "Textbooks give each point two multipliers, one for each edge."):
            self.play(Show(books))
        with self.say(
            "swap",
            "We need only dot products, [swap] so we can swap in the {name} kernel.",
            name=kernel_name(self, bent.kernel.name),
        ):
            self.play(Hide(sign, books), model.morph(products, {3: 2}))
            self.play(products.morph(general, {3: 3}), Swap(weights, kernel), at="swap")
        self.play(Hide(tube.body, ups, downs))
        self.bend(tube, box)
        self.keep(tube)

    def bend(self, tube: Tube, box: Box) -> None:
        """Solve with the kernel, and build the curve from its bumps."""
        facts, bent, sweep = self.facts, self.facts.bent, self.facts.bending
        price, name = SettingMeter("C", bent.C), self.label("slack", "total slack")
        if sweep:
            stop = (gamma := Parameter(sweep.ends[0], log=True)).map(sweep.at)
            gauges = Gauges(box, "gamma", sweep.stops, Measure(name, "slack", total_slack))
            gauges.following(stop).slider.beside(price)
            self.play(Show(price, gauges, tube.following(stop, lambda now: now.record)))
        else:
            figures = stack(box, price, Meter(name, total_slack(bent), "slack"))
            self.play(Show(figures, tube.show(bent)))
        if bent.C != facts.straight.C:
            with self.say("reprice", "A kernel changes the scale, so we set a new C."):
                self.play(Pulse(price, size=1.3, run_time=2))
        with (
            self.say(
                "linear", "The linear kernel is the dot product, so the tube stays straight."
            ).when(bent.w is not None)
            or self.say("flat", "Here bending gains nothing, so the tube stays flat.").when(
                is_flat(bent)
            )
            or self.say(
                "bend",
                "With a small γ, the bumps are wide, and the fit is stiff. "
                "As γ grows, they narrow, and the curve bends with the data.",
            ).when(sweep)
            or self.say("curved", "With this kernel, the same dual lets the tube curve.")
        ):
            self.play(Draw(tube.line), run_time=3)
            if sweep:
                self.play(gamma.to(sweep.ends[1]), until=END)
        if facts.few_bumps:
            bumps = views.BumpSum(self.plot, bent).following(done := Parameter())
            with self.say(
                "bumps",
                "Start at the bias. [go] Each support vector adds a bump, upward or downward. "
                "Their sum is our curve.",
            ):
                self.play(Fade(tube.walls, tube.slack, to=0.35), Swap(tube.line, bumps))
                self.play(done.to(len(bent.support), 5, linear), at="go", until=END)
            self.play(Hide(bumps), Show(tube.line), Fade(tube.walls, tube.slack, to=1))

    @chapter("How wide a tube?", on_plot=True, panel=True)
    def epsilon(self) -> None:
        plot, facts, sweep = self.plot, self.facts, self.facts.widening
        widest, epsilon = sweep.ends[1], Parameter(min(facts.epsilon, sweep.ends[1]))
        stop, start, name = (
            epsilon.map(sweep.at),
            epsilon.value,
            self.label("support", "support vectors"),
        )
        count = Measure(name, "multiplier", lambda svr: len(svr.support), "count")
        slope = Measure(self.label("slope", "steepest slope"), "weight", steepest)
        gauges = Gauges(self.panel.box, "epsilon", sweep.stops, count, slope)
        self.add(tube := Tube(plot, facts.bent).following(stop, lambda now: now.record))
        with self.say(
            "zero", "How wide should the tube be? With ε at zero, [pull] every error has a cost."
        ):
            self.play(Show(gauges.slider.following(epsilon)))
            self.play(epsilon.to(0), until="pull")
            epsilon.release(gauges.slider)
            self.play(Show(*gauges.following(stop).traces))
        with self.ask("more", "If the tube gets wider, are there more support vectors, or fewer?"):
            self.play(Pulse(gauges.traces[0].number, size=1.4))
        with self.say(
            "widen",
            "{any?Fewer|Neither, since it has none}. "
            "Each point that falls inside lets go, and drops out of the model.",
            any=len(sweep.records[0].support) > 0,
        ):
            self.play(epsilon.to(0.55 * widest, 5))
        with self.say(
            "flat",
            "In the end, the tube is flat, and holds every point. "
            "[none] No support vectors are left.",
        ):
            room = plot.holding(flat_edges(facts.data.y, widest))
            self.play(epsilon.to(widest), room, until="none")
            self.play(Pulse(gauges.traces[0].number, size=1.6))
        gauges.keep_curves()
        with self.say("choose", "So set ε to the size of error that you are happy to ignore."):
            self.play(epsilon.to(start, 2.5), plot.overview(2.5))
        self.keep(tube.body)

    def kinds_of(self, svr: SVRRecord, far: float = 0) -> Kinds:
        places = (
            self.label("in", "in the tube"),
            self.label("edge", "on an edge"),
            self.label("past", "at or past an edge"),
        )
        names = self.label("across", "residual"), self.label("pull", "pull")
        return Kinds(self.plot.dots, svr, places, names, far)

    @chapter("Who holds the tube?", on_plot=True, panel=True)
    def forces(self) -> None:
        plot, svr = self.plot, self.facts.bent
        tube, kinds = Tube(plot, svr), self.kinds_of(svr)
        free, bound = Pulls(plot, svr, svr.free), Pulls(plot, svr, svr.bound)
        self.add(tube.body)
        with self.say(
            "zero", "Each multiplier is a pull on the tube. [zero] A point inside does not pull."
        ):
            self.play(Show(kinds.chart))
            self.play(*kinds.reveal(0), at="zero")
        with self.say(
            "pull",
            "A point on an edge pulls as hard as it must. [bound] One outside is at the cap, C.",
        ):
            self.play(*kinds.reveal(1), free.grow())
            self.play(*kinds.reveal(2), bound.grow(), at="bound")
        with self.say(
            "balance",
            "The upward pulls [down] balance the downward ones. "
            "[rings] The {count:,} points that pull are the support vectors.",
            count=len(svr.support),
        ).when(len(svr.support)) or self.say(
            "nobody",
            "Here a flat tube holds every point, [down] so nobody pulls. "
            "[rings] There are no support vectors.",
        ):
            self.play(plot.dots.swell(svr.alpha > 0), until="down")
            self.play(plot.dots.swell(svr.alpha < 0), until="rings")
            self.play(Swap(View(free, bound), tube.rings))
        if not svr.alpha_unique:
            with self.say("not-unique", "Other pulls would give the same tube."):
                self.play(plot.dots.swell(svr.on_margin, 2))
        if not svr.b_unique:
            with self.say("interval", "The tube could slide at no cost, so we take the middle."):
                self.play(Draw(tube.edges), run_time=2)
        self.drag_away(View(tube, kinds))

    def drag_away(self, old: View) -> None:
        """Make one point an outlier, and compare a straight tube with least squares."""
        plot, svr, outlier = self.plot, self.facts.straight, self.facts.outlier
        row, (start, end), name = (
            outlier.row,
            outlier.sweep.ends,
            self.label("squares", "least squares"),
        )
        solution = (target := Parameter(start)).map(lambda now: outlier.sweep.at(now).record)
        plot.dots.following(solution, views.points_of)
        tube = Tube(plot, svr).following(solution)
        kinds = self.kinds_of(svr, outlier.sweep.records[-1].residuals[row])
        solution.watch(kinds.show, kinds.marks)
        light = plot.dots.spotlight(row).following(solution, lambda _: plot.dots.X[row])
        twin = kinds.spotlight(row).following(solution, lambda now: standing(now)[row])
        with self.say(
            "squares",
            "Compare a straight tube with least squares. [law] There, each point pulls like a "
            "spring: the further away, the harder.",
        ):
            self.play(Swap(old, View(tube, kinds)), plot.holding([end]))
            rival = views.LeastSquares(plot, name, (svr.X[row, 0], end)).following(solution)
            self.play(Draw(rival.line), Show(rival.key))
            self.play(Draw(kinds.spring()), at="law", run_time=2.5)
        with self.ask(
            "drag", "As we drag a point far away, does its pull on the tube keep growing?"
        ):
            self.play(light.close_in(), twin.close_in())
        with self.say(
            "outlier",
            "No. [go] Least squares follows, but the tube does not move at all. "
            "That point was already pulling as hard as it may.",
        ).when(outlier.harmless) or self.say(
            "capped",
            "No. [go] Least squares follows the point, but its pull on the tube has a cap, C.",
        ):
            self.play(target.to(end, 4), at="go")
            self.play(Pulse(twin, size=1.6, run_time=1.5))
        if self.facts.data.n > MANY:
            with self.say(
                "crowd", "Among so many points, least squares moves slowly, but never stops."
            ):
                self.play(Draw(rival.line), run_time=3)

    @chapter("The price of slack")
    def price(self) -> None:
        facts, (low, high) = self.facts, self.facts.pricings[0].ends
        C = Parameter(low, log=True)
        self.add(three := views.ThreeTubes(facts, self.note()).follow(C))
        with self.say(
            "low",
            "Now the price, for three straight tubes. "
            "[low] While slack is cheap, the points can barely pull, so all three are almost flat.",
        ):
            self.play(*(Draw(tube.edges) for tube in three.tubes), until="low")
            self.play(Pulse(three.slider.value), *(Draw(tube.line) for tube in three.tubes))
        with self.say("raise", "Raise the price, and the narrow tube tilts to save slack.").when(
            facts.narrow_saves
        ) or self.say("stuck", "Raise the price. Here, the narrow tube saves next to no slack."):
            self.play(*three.focus(0))
            self.play(C.to(high, 3.5))
        self.play(*three.focus(1), C.to(low), run_time=1)
        with self.say("enough", "The middle tube tilts only until it holds every point.").when(
            facts.wider_settles
        ) or self.say("fewer", "The middle tube responds only to points that reach its edges."):
            self.play(C.to(high, 3.5))
        with self.say("idle", "And the widest never moves, because nobody needs slack."):
            self.play(*three.focus(2))
            self.play(C.to(low))
        with self.say("both", "So ε decides which errors count, and C decides how much."):
            self.play(*three.focus(0, 1, 2))
            self.play(C.to(high, 2.5))

    @chapter("The idea", on_plot=True)
    def idea(self) -> None:
        plot, bent, n = self.plot, self.facts.bent, self.facts.data.n
        tube, gates = Tube(plot, bent), Gates(plot, bent)
        count = self.label(
            "count",
            "{count:# support vector|# support vectors} among {n:,} points",
            count=len(bent.support),
            n=n,
        )
        self.add(tube)
        self.play(self.headline(count))
        if again := self.facts.from_support_alone:
            with self.say(
                "erase",
                "Only the support vectors hold this tube. [go] Erase the rest, "
                "[solve] and solve again. [same] The very same tube comes back.",
            ):
                self.play(plot.dots.keep_only(bent.support), at="go")
                self.play(Hide(tube.body), at="solve")
                tube.lay(again, again.epsilon)
                self.play(Draw(tube.line), Show(tube.walls, tube.slack), at="same", run_time=2)
            self.play(plot.dots.keep_only(range(n)))
        with self.say(
            "gates",
            "Give the allowance back to the points, [sides] and our prediction is a boundary "
            "once more, between circles and triangles.",
        ):
            self.play(Hide(tube.rings))
            self.play(gates.trade(tube, back=True), until="sides")
            self.play(Show(gates.sides))
        with self.say(
            "close",
            "The perceptron learned only from its mistakes. [tube] The margin and the tube rest "
            "only on their support vectors. [idea] Every time, "
            "the hardest points are the ones that matter.",
        ):
            self.play(Hide(gates.sides), gates.trade(tube), at="tube", run_time=2.5)
            self.play(Hide(gates), Show(tube.rings))
            idea = self.headline(self.label("idea", "The hardest points decide."))
            self.play(idea, plot.dots.swell(bent.support, 1.5), at="idea")
        self.wait(1.5)
