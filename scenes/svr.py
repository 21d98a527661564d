"""Support vector regression: the flattest tube that holds the points, or pays for the rest."""

import math
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import numpy as np

from linclass.core.settings import Settings
from linclass.draw import (
    BODY,
    PANEL,
    PLOT,
    SMALL,
    STAGE,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Pulse,
    Question,
    Show,
    Swap,
    Tween,
    View,
    blend,
    stack,
)
from linclass.draw.charts.gauges import Gauges, Measure
from linclass.draw.charts.meters import Meter, SettingMeter
from linclass.draw.plot.data_plot import readable
from linclass.draw.plot.remarks import cast_shadows
from linclass.errors import LinclassError
from linclass.learn import SVRRecord
from linclass.learn.sweeps import Sweep
from linclass.lecture import END, chapter
from linclass.lessons.shared.kernel_views import kernel_source
from linclass.lessons.shared.kinds import Kinds, standing
from linclass.lessons.shared.loss_chart import LossChart
from linclass.lessons.shared.valley import Objective
from linclass.lessons.svr import facts as tubes
from linclass.lessons.svr.facts import outside, slope, total_slack
from linclass.lessons.svr.gates import Gates
from linclass.lessons.svr.tube import (
    Probe,
    Pulls,
    TargetPlot,
    Tube,
    flat_edges,
    padded,
    room_for_pulls,
)
from linclass.lessons.svr.tube_views import Bumps, Squares, Trio
from linclass.pricing_lecture import PricingLecture

MOST_BUMPS = 30
MANY = 100
STRIP, WIDE = STAGE.rows(0.7, 5.3, gap=0.1)


class SupportVectorRegression(PricingLecture):
    title = "Support vector regression"
    summary = "To predict a number, fit a tube: only the points on or outside it have a say."
    defaults = {
        **dict.fromkeys(("features", "label", "standardize")),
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
        return {
            **super().defaults_for(settings),
            "standardize": None if settings.kernel == "poly" else False,
        }

    def prepare(self) -> None:
        if math.inf == self.settings.C:
            raise LinclassError(
                "With -C inf no point may leave the tube, and this lecture is about those that do. "
                "Give a finite -C, or leave it out."
            )
        data = self.load(1, regression=True)
        if not np.ptp(data.X):
            raise LinclassError(
                f"Every row has the same {self.drawn_features[0]}, so there is no slope to fit. "
                "Choose other --features."
            )
        self.svr, self.bent = tubes.fit_tubes(data, self.settings)
        self.records |= {"svr": self.svr, "kernel_svr": self.bent}

    def tube_plot(self, *heights: float, box: Box = PLOT) -> tuple[TargetPlot, Tube]:
        """Return a plot with room for some heights, or else for both edges of the tube."""
        edges = heights or flat_edges(self.svr.decision, self.svr.epsilon)
        plot = TargetPlot(self.data, edges, box)
        return plot, Tube(plot, self.svr)

    @chapter("Predicting a number")
    def tube(self) -> None:
        svr, data = self.svr, self.data
        plot, tube = self.tube_plot(*padded(data.y, svr.epsilon), box=WIDE)
        question = Question(self.label("question", "Can a classifier predict a number?"), STRIP)
        with self.say(
            "open",
            "So far, every label was plus one or minus one. "
            "[ask] Can the same machine predict a number?",
        ):
            self.play(Show(plot))
            self.play(plot.dots.appear(), until="ask")
            self.play(Show(question))
        if data.generated:
            line = self.say(
                "target",
                "Each point has one feature, across, [up] and a target, which is its height.",
            )
        else:
            line = self.say(
                "columns",
                "The feature, across, is {x}. [up] The target, going up, is {y}.",
                x=self.drawn_features[0],
                y=readable(data.label),
            )
        with line:
            self.play(cast_shadows(plot, 0), until="up")
            self.play(cast_shadows(plot, 1), until=END)
        self.describe_data(plot)
        if data.scaling is not None:
            with self.say("units", "The target is left as it is."):
                self.play(Pulse(plot.names[-1], size=1.12))
        self.describe_crowd(plot.dots)
        self.thread_gates(tube, question)
        if total_slack(self.bent) < 0.5 * total_slack(svr):
            with self.say(
                "later", "Later, we will bend it like this. [back] But first, keep it straight."
            ):
                self.play(Swap(tube.body, curved := Tube(plot, self.bent).body))
                self.cue("back")
                self.play(Swap(curved, tube.body))

    def thread_gates(self, tube: Tube, question: Question) -> None:
        """Turn the targets into two classes, and then the gates between them into a tube."""
        svr, plot, gates = self.svr, tube.plot, Gates(tube, self.svr)
        left, middle, right = STRIP.inset(1, 0, 0, 0).columns(1, 1, 0.7)
        model = stack(left, Formula("f(x) = w dot x + b", size=BODY))
        rule = stack(middle, Formula("abs(y_i - f(x_i)) <= epsilon", size=BODY))
        gates.size.at(right.at(0.2, 0.5), align=0)
        gates.show(0)
        with self.say(
            "gates",
            "The score is now our prediction, [rule] and we forgive any error up to epsilon. "
            "[go] So each point becomes a gate, which we must pass through.",
        ):
            self.play(Swap(question, model))
            self.cue("rule")
            self.play(Show(rule))
            self.cue("go")
            self.play(gates.resize(0, gates.roomy))
        with self.say(
            "classes", "Put a circle on top of every gate, [feet] and a triangle at its foot."
        ):
            self.play(gates.tops.appear(), Fade(plot.dots, to=0.3), until="feet")
            self.play(gates.feet.appear())
        with self.say(
            "line",
            "A line passes through every gate when it keeps [top] the circles above, "
            "[foot] and the triangles below. [same] That is just classification again.",
        ):
            self.play(Draw(tube.line), until="top")
            self.play(Show(gates.sides[0]), gates.tops.swell(range(len(gates.rows))))
            self.cue("foot")
            self.play(Show(gates.sides[1]), gates.feet.swell(range(len(gates.rows))))
            self.cue("same")
            self.play(Fade(gates.posts, to=0.15))
        self.play(Fade(gates.posts, to=1), Show(tube.slack))
        if outside(svr).any():
            with self.say(
                "shrink",
                "Demand a smaller epsilon, and the line misses some gates. "
                "[cure] We know the cure for that. It is slack.",
            ):
                self.play(gates.resize(gates.roomy, svr.epsilon), until="cure")
                self.play(Draw(tube.slack), plot.dots.swell(outside(svr) != 0), run_time=2)
        with self.say(
            "tube",
            "Now move the allowance from the points to the line. "
            "[done] The gates become a tube, which reaches epsilon above and below.",
        ):
            self.play(Hide(gates.sides))
            self.play(gates.trade(), until="done")
            self.play(Hide(gates), Show(measure := tube.half_height(svr)))
        with self.say(
            "inside",
            "With a street, points had to stay out. [in] With a tube, they should stay in.",
        ):
            self.play(Draw(tube.edges), until="in")
            self.play(plot.dots.swell(outside(svr) == 0, 2), Hide(measure))

    @chapter("Slack on both sides")
    def slack(self) -> None:
        svr, epsilon, over = self.svr, self.svr.epsilon, outside(self.svr)
        far = epsilon + 0.9 * tubes.spread(svr.y)
        x = TargetPlot(self.data).emptiest()
        middle = float(svr.decide([[x]])[0])
        plot, tube = self.tube_plot(middle - far, middle + far)
        top, bottom = PANEL.rows(1.6, 4.1, gap=0.2)
        rules = (
            Formula("y_i - f(x_i)", "<=", "epsilon", "+ xi_i", size=BODY),
            Formula("f(x_i) - y_i", "<=", "epsilon", "+ xi_i^*", size=BODY),
        )
        stack(top, *rules, gap=0.25)
        rules[1].under(rules[0], "<=", 0.25)
        reach = 1.1 * max(far, np.abs(svr.residuals).max())
        names = self.label("across", "target − prediction"), self.label("loss", "loss")
        chart = LossChart(bottom, plot.dots, (-reach, reach), (-epsilon, epsilon), names)
        probe = Probe(plot, chart, x, middle)

        def go(start: float, end: float) -> Tween:
            return Tween(lambda t: probe.show(blend(start, end, t)), probe, run_time=2)

        self.play(plot.appear(), Show(tube.walls, tube.line, rules[0][:3], rules[1][:3]))
        with self.say(
            "free",
            "Follow one point, and chart what it costs. "
            "[go] Anywhere inside the tube, it costs nothing at all.",
        ):
            self.play(Fade(plot.dots, to=0.22), Show(chart.axes, probe))
            self.cue("go")
            self.play(go(0, -epsilon), Draw(chart.free), run_time=1.2)
            self.play(go(-epsilon, epsilon), until=END)
        with self.say(
            "above",
            "Above the tube, it needs slack. [rule] That is its distance to the upper edge.",
        ):
            self.play(go(epsilon, far), Draw(chart.ramps[1]), run_time=2.2)
            self.cue("rule")
            self.play(Show(rules[0][3]))
        with self.say(
            "below",
            "Below the tube, it needs slack too. [rule] We mark this kind with a star.",
        ):
            self.play(go(far, -epsilon), run_time=1.2)
            self.play(go(-epsilon, -far), Draw(chart.ramps[0]), run_time=1.3)
            self.cue("rule")
            self.play(Show(rules[1][3]))
        with self.say(
            "loss",
            "The cost is two hinges, one for each end of the gate. "
            "[name] This is the epsilon insensitive loss.",
        ):
            self.play(Hide(probe), Draw(chart.sloping), run_time=1.5)
            self.cue("name")
            self.play(Show(chart.key((self.label("name", "𝜀-insensitive"), "slack"), across=0.5)))
        if over.any():
            line = self.say(
                "all",
                "Now place our points. [pay] Only the {count:,} outside the tube must pay.",
                count=np.count_nonzero(over),
            )
        else:
            line = self.say("none", "Now place our points. [pay] None of them has to pay.")
        with line:
            flight = chart.marks.gather(chart.spots(svr.residuals))
            self.play(Fade(plot.dots, to=1), flight, until="pay")
            self.play(Draw(tube.slack), plot.dots.swell(over != 0), run_time=1.5)

    @chapter("The flattest tube")
    def objective(self) -> None:
        (plot, tube), svr, valley = self.tube_plot(), self.svr, tubes.tube_valley(self.svr)
        names = self.cost_names(self.label("steepness", "steepness"))
        cost = Objective(
            valley,
            "sum_i (xi_i + xi_i^*)",
            names,
            tube.body,
            lambda line: tube.lay(line.decide, svr.epsilon),
        )
        self.play(plot.appear(), Show(tube.body, cost.first))
        with self.say(
            "short",
            "Which tube is best? As before, we want small weights. "
            "[go] Here the weight is the slope, so we prefer a flat tube.",
        ):
            self.play(Pulse(cost.goal[2]), until="go")
            self.play(cost.move(0), until=END)
        with self.say("price", "And as before, [bill] each unit of slack has a price, C."):
            self.play(Show(cost.second))
            self.cue("bill")
            self.play(cost.charge())
        with self.say(
            "compete",
            "A flat tube pays only for the points that it misses. "
            "[steep] A steep one pays for its slope as well.",
        ):
            self.play(Draw(tube.slack), until="steep")
            self.play(cost.move(1), until=END)
        if slope(svr):
            line = self.say(
                "best",
                "The lowest total lies in between. [done] That is support vector regression.",
            )
        else:
            line = self.say(
                "level", "Here the flat tube wins. [done] That is support vector regression."
            )
        with line:
            self.play(cost.move(valley.lowest), until="done")
            self.play(Draw(cost.floor()), run_time=1.5)

    @chapter("Who holds the tube?")
    def forces(self) -> None:
        svr = self.svr
        row, drag = tubes.outlier_track(svr)
        plot, tube = self.tube_plot(drag.ends[1], *room_for_pulls(svr))
        places = (
            self.label("in", "in the tube"),
            self.label("edge", "on an edge"),
            self.label("past", "at or past an edge"),
        )
        names = self.label("across", "target − prediction"), self.label("pull", "pull")
        plot.dots.admit(row)
        tube.show(svr)
        kinds = Kinds(plot.dots, svr, places, names, drag.records[-1].residuals[row])
        pulls = [Pulls(plot, svr, each) for each in (svr.free, svr.bound)]
        self.play(plot.appear(), Show(tube.body, kinds.chart))
        with self.say(
            "zero",
            "In the dual, each multiplier is a force that pulls the tube up or down. "
            "[zero] A point inside does not pull at all.",
        ):
            self.play(plot.dots.swell(range(self.data.n)), until="zero")
            self.play(*kinds.reveal(0))
        with self.say(
            "pull",
            "A point on an edge pulls only as hard as it must. "
            "[bound] A point outside pulls with the full force, C.",
        ):
            self.play(*kinds.reveal(1), pulls[0].grow())
            self.cue("bound")
            self.play(*kinds.reveal(2), pulls[1].grow())
        if len(svr.support):
            line = self.say(
                "balance",
                "The upward pulls [down] balance the downward ones. "
                "[rings] The {count:,} points that pull are the support vectors.",
                count=len(svr.support),
            )
        else:
            line = self.say(
                "nobody",
                "Here a flat tube holds every point, [down] so nobody pulls. "
                "[rings] There are no support vectors.",
            )
        with line:
            self.play(plot.dots.swell(svr.alpha > 0), until="down")
            self.play(plot.dots.swell(svr.alpha < 0), until="rings")
            self.play(Swap(View(*pulls), tube.loads))
        if not svr.alpha_unique:
            with self.say(
                "not-unique", "The load could be shared in other ways, and give the same tube."
            ):
                self.play(plot.dots.swell(svr.on_margin, 2))
        if not svr.b_unique:
            with self.say(
                "interval", "The tube could slide up or down at no cost, so we take the middle."
            ):
                self.play(Draw(tube.edges), run_time=2)
        self.drag_away(tube, kinds, row, drag)

    def drag_away(self, tube: Tube, kinds: Kinds, row: int, drag: Sweep[SVRRecord]) -> None:
        """Make one point an outlier, and compare the tube with least squares."""
        plot, name = tube.plot, self.label("squares", "least squares")
        light, twin = plot.dots.spotlight(row), kinds.spotlight(row)
        rival = Squares(plot, name, np.vstack([plot.dots.X, (self.data.X[row, 0], drag.ends[1])]))

        def step(t: float) -> None:
            now = drag.at(drag.value_at(t)).record
            plot.dots.show(np.c_[now.X, now.y])
            light.show(plot.dots.X[row])
            twin.show(standing(now)[row])
            for view in (tube, kinds, rival):
                view.show(now)

        rival.show(self.svr)
        with self.say(
            "squares",
            "Compare ordinary least squares. [law] There, every point pulls like a spring. "
            "The further away it is, the harder it pulls.",
        ):
            self.play(Draw(rival.line), Show(rival.key), until="law")
            self.play(Draw(kinds.spring()), run_time=2.5)
        if outside(self.svr)[row] and tubes.unmoved(drag):
            line = self.say(
                "outlier",
                "Drag one point away, [go] and least squares follows. But the tube does not move "
                "at all. That point was already pulling as hard as it may.",
            )
        else:
            line = self.say(
                "capped",
                "Drag one point away, [go] and least squares follows. "
                "But however far it goes, its pull on the tube can never pass the cap.",
            )
        with line:
            self.play(light.close_in(), twin.close_in(), until="go")
            self.play(Tween(step, plot.dots, light, twin, tube, kinds.marks, rival), until=END)
        if self.data.n > MANY:
            with self.say(
                "crowd",
                "Among so many points, least squares moves only a little. "
                "But nothing limits how far it can be dragged.",
            ):
                self.play(Draw(rival.line), run_time=3)

    def slide(
        self, tube: Tube, gauges: Gauges, track: Sweep[SVRRecord], start: float, end: float
    ) -> Tween:
        """Move along a track, with the solution for each frame's value."""

        def step(t: float) -> None:
            value, svr = track.at(track.value_at(float(blend(start, end, t))))
            tube.show(svr)
            gauges.reached = track.ends[1] if end < start else 0
            gauges.show(value, svr)

        return Tween(step, tube, gauges, run_time=3)

    @chapter("How wide a tube?")
    def epsilon(self) -> None:
        track = tubes.epsilon_track(self.svr)
        plot, tube = self.tube_plot(*flat_edges(self.data.y, track.ends[1]))
        name = self.label("support", "support vectors")
        gauges = Gauges(
            PANEL,
            "epsilon",
            track.stops,
            Measure(name, "multiplier", lambda svr: len(svr.support), "count"),
            Measure(self.label("slope", "slope"), "weight", slope),
        )
        turn = partial(self.slide, tube, gauges, track)
        turn(0, 0).step(0)
        self.play(plot.appear(), Show(tube, gauges))
        with self.say(
            "zero",
            "Two settings shape the tube. With epsilon at zero, [pull] no error is forgiven.",
        ):
            self.play(Pulse(gauges.slider.value), until="pull")
            self.play(Draw(tube.slack), run_time=1.5)
        with self.say(
            "widen",
            "Widen the tube, and solve again at every step. "
            "Each point that falls inside lets go, and drops out of the model.",
        ):
            self.play(turn(0, 0.55), until=END)
        with self.say(
            "flat",
            "In the end, even a flat tube holds every point. [none] No support vectors are left.",
        ):
            self.play(turn(0.55, 1), until="none")
            self.play(Pulse(gauges.traces[0].number, size=1.6), Draw(tube.line))
        with self.say(
            "choose", "So set epsilon to the size of error that you are happy to ignore."
        ):
            self.play(turn(1, self.svr.epsilon / track.ends[1]), until=END)

    @chapter("The price of slack")
    def price(self) -> None:
        tracks = [tubes.price_track(self.svr, each) for each in tubes.three_widths(self.svr)]
        trio, (low, high) = Trio(self.data, tracks), (tracks[0].records[end] for end in (0, -1))
        self.play(Show(trio))
        with self.say(
            "low",
            "Now the price, for three different tubes. "
            "[low] While slack is cheap, the points can barely pull, and each tube is almost flat.",
        ):
            self.play(*(Draw(tube.edges) for tube in trio.tubes), until="low")
            self.play(Pulse(trio.slider.value), *(Draw(t.line) for t in trio.tubes), run_time=2.5)
        if total_slack(high) < 0.99 * total_slack(low):
            line = self.say(
                "raise",
                "Raise the price, and the points pull harder. The narrow tube tilts to save slack.",
            )
        else:
            line = self.say(
                "stuck", "Raise the price. Here, the narrow tube can save next to no slack."
            )
        with line:
            self.play(*trio.focus(0))
            self.play(trio.turn(0, 1), until=END)
        self.play(*trio.focus(1), trio.turn(1, 0), run_time=1)
        if slope(last := tracks[1].records[-1]) and not len(last.bound):
            line = self.say(
                "enough",
                "The wider tube tilts only until every point is inside. "
                "After that, the price no longer matters.",
            )
        else:
            line = self.say("fewer", "The wider tube responds only to points that reach its edges.")
        with line:
            self.play(trio.turn(0, 1), until=END)
        with self.say("idle", "And the widest never moves, because nobody needs slack."):
            self.play(*trio.focus(2))
            self.play(trio.turn(1, 0), until=END)
        with self.say(
            "both", "So epsilon decides which errors count. The price decides how much they count."
        ):
            self.play(*trio.focus(0, 1, 2))
            self.play(trio.turn(0, 1), until=END)

    @chapter("A kernel bends the tube")
    def kernel(self) -> None:
        svr, bent = self.svr, self.bent
        plot, tube = self.tube_plot(*padded(bent.decision, bent.epsilon), *room_for_pulls(svr))
        top, middle, bottom = PANEL.rows(1.4, 0.9, 3.5, gap=0.1)
        dots, general = (
            Formula("f(x) =", "sum_i", "plus.minus alpha_i", term, "+ b", size=BODY)
            for term in ("thin x dot x_i", "thin K(x, x_i)")
        )
        stack(top, dots)
        stack(top, general)
        formula = stack(middle, Formula("K(x, x_i) =", kernel_source(bent.kernel), size=SMALL + 4))
        stack(top, model := Formula("f(x) =", "w", "dot x", "+ b", size=BODY))
        stack(
            bottom, weights := Formula("w =", "sum_i", "plus.minus alpha_i", "thin x_i"), down=0.1
        )
        pulls = [Pulls(plot, svr, np.flatnonzero(way * svr.alpha > 0)) for way in (1, -1)]
        self.play(plot.appear(), Show(tube.body, model))
        with self.say(
            "dual",
            "A straight tube cannot follow a curve. [sum] But the weights are again a sum over the "
            "support vectors, [up] with a plus for pulling up, [down] and a minus for down.",
        ):
            self.play(Draw(tube.slack), until="sum")
            self.play(Show(weights, sign := Highlight(weights[2], color="multiplier", margin=0.05)))
            for cue, arrows in zip(("up", "down"), pulls, strict=True):
                self.cue(cue)
                self.play(arrows.grow())
        with self.say(
            "swap",
            "So the prediction needs only dot products, [swap] and we can swap in a kernel.",
        ):
            self.play(Hide(sign), model.morph(dots, {3: 2}))
            self.play(Show(mark := Highlight(dots[3], margin=0.05)))
            self.cue("swap")
            self.play(Hide(mark), dots.morph(general, {3: 3}))
        self.play(Swap(weights, formula), Hide(tube.body, *pulls))
        self.bend(tube, bottom)

    def bend(self, tube: Tube, box: Box) -> None:
        """Solve with the kernel, and build the curve from its bumps."""
        svr, bent, track = self.svr, self.bent, tubes.bending_track(self.bent)
        price, name = SettingMeter("C", bent.C), self.label("slack", "total slack")
        if track:
            gauges = Gauges(box, "gamma", track.stops, Measure(name, "slack", total_slack))
            gauges.slider.beside(price)
            figures: View = gauges
        else:
            figures = stack(box, price, Meter(name, total_slack(bent), "slack"))
        tube.show(track.records[0] if track else bent)
        self.play(Show(price, *((figures, tube) if track else ())))
        if bent.C != svr.C:
            with self.say("reprice", "A kernel changes the scale, so we set a new price."):
                self.play(Pulse(price, size=1.3, run_time=2))
        with self.describe_bend(bool(track)):
            if track:
                self.play(self.slide(tube, gauges, track, 0, 1), until=END)
            else:
                self.play(Draw(tube.line), tube.widen(bent), run_time=3)
                self.play(Show(tube.slack, tube.loads, figures[1]))
        if bent.kernel.radial and 0 < len(bent.support) <= MOST_BUMPS:
            bumps = Bumps(tube.plot, bent)
            with self.say(
                "bumps",
                "Start at the bias. [go] Each support vector adds one bump, the way that it pulls. "
                "With the last one, the curve lands in the middle of the tube.",
            ):
                self.play(Fade(tube.walls, tube.slack, to=0.35), Swap(tube.line, bumps))
                self.cue("go")
                self.play(bumps.add_up(), until=END)
            self.play(Fade(tube.walls, tube.slack, to=1))

    def describe_bend(self, gradual: bool) -> AbstractContextManager[None]:
        if self.bent.w is not None:
            return self.say(
                "linear",
                "The linear kernel is the dot product itself, so the tube stays straight.",
            )
        if tubes.is_flat(self.bent):
            return self.say(
                "flat",
                "The tube is now free to bend. But here it gains nothing by that, and stays flat.",
            )
        if gradual:
            return self.say(
                "bend",
                "With a small gamma, the kernel's bumps are wide, and the tube is stiff. "
                "As gamma grows, they narrow, and the tube bends with the data.",
            )
        return self.say(
            "curved", "Solve the same dual again with this kernel, and the tube is free to curve."
        )

    @chapter("The idea")
    def idea(self) -> None:
        bent, y = self.bent, self.data.y
        plot, tube = self.tube_plot(*padded(y, bent.epsilon), box=WIDE)
        gates, held = Gates(tube.show(bent), bent), bent.alpha != 0
        name = self.label(
            "count",
            "{count:# support vector|# support vectors} among {n:,} points",
            count=int(held.sum()),
            n=len(y),
        )
        count = Question(name, STRIP)
        self.play(plot.appear(), Show(tube, count))
        if again := tubes.from_support_alone(bent):
            with self.say(
                "erase",
                "Only the support vectors hold this tube. [go] Erase all the rest, "
                "[solve] and solve again. [same] The very same tube comes back.",
            ):
                self.play(plot.dots.swell(held), until="go")
                self.play(plot.keep(held), until="solve")
                self.play(Hide(tube.body))
                tube.lay(again.decide, again.epsilon, curved=True)
                self.cue("same")
                self.play(Draw(tube.line), Show(tube.walls, tube.slack), run_time=2)
            self.play(plot.keep(held, back=True))
        with self.say(
            "gates",
            "Now give the allowance back to the points. [sides] Our prediction is a boundary "
            "once more, steering between circles and triangles.",
        ):
            self.play(Hide(tube.loads))
            self.play(gates.trade(back=True), until="sides")
            self.play(Show(gates.sides))
            self.play(Draw(tube.line), until=END)
        idea = Question(self.label("idea", "The hardest points decide."), STRIP)
        with self.say(
            "close",
            "The perceptron learned only from its mistakes. [tube] The street and the tube rest "
            "only on their support vectors. [idea] Every time, the hardest points decide.",
        ):
            self.cue("tube")
            self.play(Hide(gates.sides), gates.trade(), run_time=2.5)
            self.play(Hide(gates), Show(tube.loads))
            self.cue("idea")
            self.play(Swap(count, idea), plot.keep(held, 0.45), run_time=1.5)
        self.wait(1.5)
