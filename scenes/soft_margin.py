"""The soft margin: points may enter the street, at a price that also caps their force."""

import math
from contextlib import AbstractContextManager

import numpy as np

from linclass.draw import (
    BODY,
    LARGE,
    PANEL,
    SMALL,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Outline,
    Plot,
    Points,
    Pulse,
    Question,
    Readout,
    Rings,
    Show,
    Street,
    Swap,
    Tween,
    View,
    Words,
    blend,
    number,
    quoted,
    stack,
)
from linclass.draw.charts.gauges import Gauges, Measure
from linclass.draw.charts.meters import Meter, abreast
from linclass.draw.plot.crowd import CrowdPlot
from linclass.draw.plot.points import marker_radius
from linclass.errors import LinclassError
from linclass.learn import Dataset, Line, SVMRecord, distribution_of, fit_svm
from linclass.learn.geometry import foot, line_of, widest_street
from linclass.learn.rounding import rounded
from linclass.learn.sweeps import Sweep
from linclass.learn.ties import first_max
from linclass.learn.validation import ValidationCurve
from linclass.lecture import END, chapter
from linclass.lessons.shared.kinds import Kinds
from linclass.lessons.shared.loss_chart import LossChart
from linclass.lessons.shared.soft_street import Push, Ruler, SoftStreet, WalkChart, slack_table
from linclass.lessons.shared.valley import BOWL, Objective
from linclass.lessons.soft_margin.facts import (
    TOUCHING,
    implied_bias,
    roomy,
    scaled,
    slacks,
    street_valley,
    tune_price,
    violations,
)
from linclass.lessons.soft_margin.stray import Walk, breakthrough
from linclass.pricing_lecture import PricingLecture

SCORE = "y_i (w dot x_i + b)"
MOST_SHOWN = 1000
"""So many of the test points are drawn."""


class SoftMargin(PricingLecture):
    title = "The soft margin"
    summary = "Points may enter the street at a price, so that no single one can crush it."
    defaults = {
        **PricingLecture.defaults,
        "data": "gaussian",
        "n": 24,
        "mean": 3,
        "seed": 23433,
        "C": 1,
    }
    key_moment = ("cap.hard", "cap.through")
    poster = "kinds.bound"

    def prepare(self) -> None:
        if (C := self.settings.C) is None or math.isinf(C):
            raise LinclassError(
                "With -C inf no point may have slack, and the lecture for that is max-margin. "
                "Give a finite -C, such as -C 1."
            )
        data = self.load()
        self.walk = Walk(data)
        self.svm = self.records["svm"] = fit_svm(data.X, data.y, C=C)
        self.best, self.example = line_of(self.svm), roomy(data, self.walk.line)

    def soft_street(self, plot: CrowdPlot, line: Line) -> SoftStreet:
        flat = self.label("no-boundary", "𝒘 = 0: there is no boundary")
        away = self.label("outside", "the boundary is outside the plot")
        return SoftStreet(plot, line, (flat, away))

    @chapter("One stray point")
    def stray(self) -> None:
        walk, data = self.walk, self.data
        plot = Plot(walk.calm, include=data.X)
        street, rings = Street(plot, walk.line.w, walk.line.b), plot.dots.rings()
        question = Question(self.label("question", "Should one point decide everything?"))
        with self.say(
            "open",
            "The widest street rests on just a few points. [ask] What if one of them is a fluke?",
        ):
            self.play(Show(plot), plot.dots.appear(1))
            self.play(street.widen(), until="ask")
            self.play(Show(question), rings.change(walk.first.alpha[:-1] > 0))
        rest = Points(plot, data.X[~walk.kept], data.y[~walk.kept], plot.dots.radius)
        if hidden := data.n - walk.calm.n:
            with self.say(
                "hidden",
                "To get this street, we set aside {count:# awkward point|# awkward points}.",
                count=hidden,
            ):
                self.play(rest.appear(1))
                self.play(rest.swell(range(hidden)), until=END)
            self.play(Hide(rest))
        self.name_classes(plot)
        self.describe_data(plot)
        if data.scaling is not None:
            with self.say("units", "We will measure widths in standard deviations."):
                self.play(Draw(street.edges), run_time=2)
        self.wander(plot, street, rings, question, rest)

    def wander(
        self, plot: Plot, street: Street, rings: Rings, question: Question, rest: Points
    ) -> None:
        walk, data = self.walk, self.data
        stray = Points(plot, [walk.start], [1], max(plot.dots.radius, 0.08))
        light = stray.spotlight(0)
        top, middle, bottom = PANEL.rows(1, 0.8, 3.9, gap=0.1)
        rule = stack(top, Formula(SCORE, ">= 1", size=BODY + 6))
        name = self.label("width", "width")
        stack(middle, width := Meter(name, walk.first.width, "margin"))
        chart = WalkChart(
            bottom, self.label("walked", "distance walked"), name, 1.2 * walk.first.width
        )
        trace = chart.series(walk.hard.values, [stop.width for stop in walk.hard.records], "margin")

        def go(start: float, end: float) -> Tween:
            def step(t: float) -> None:
                walked, svm = walk.hard.at(float(blend(start, end, t)))
                stray.show(svm.X[-1:])
                light.show(svm.X[-1])
                street.show(line_of(svm).w, svm.b)
                rings.show(svm.alpha[:-1] > 0)
                width.read(svm.width)
                trace.show(walked)

            return Tween(step, stray, light, street, rings, width, trace, run_time=2.5)

        go(0, 0).step(0)
        with self.say("add", "Add one more circle, [go] and let it wander toward the other class."):
            self.play(
                Swap(question, View(rule, width, chart, trace)),
                Show(stray),
                light.close_in(),
            )
            self.cue("go")
            self.play(go(0, walk.touch), until=END)
        with self.say(
            "crush",
            "No point is allowed on the street. "
            "So this one point crushes it, from a width of {width:,g} to almost nothing.",
            width=rounded(walk.first.width),
        ):
            self.play(Pulse(rule, size=1.1))
            self.play(go(walk.touch, walk.limit), until=END)

        def cross(t: float) -> None:
            place = walk.place(blend(walk.limit, 1, t))
            stray.show([place])
            light.show(place)

        zone = chart.zone(walk.limit, "mistake")
        verdict = stack(middle, Words(self.label("none", "no street exists"), color="mistake"))
        with self.say(
            "gone",
            "A little further, and no line separates the classes. "
            "The problem has no solution at all.",
        ):
            self.play(Hide(street, rings), Swap(width, verdict), Show(zone))
            self.play(Tween(cross, stray, light, run_time=3))
        if walk.kept.all():
            with self.say(
                "clean", "Our own data is separable. But a single stray point could do this to it."
            ):
                self.play(stray.swell([0], 2))
            return
        with self.say("rest", "Real data has such points. [back] Bring back what we set aside."):
            self.play(Hide(stray, light))
            self.cue("back")
            self.play(Fade(plot.dots, to=0.3), rest.appear(), run_time=2)
        self.play(Fade(plot.dots, to=1), Hide(chart, trace, verdict, zone))
        if narrow := widest_street(data):
            with self.say(
                "narrow",
                "A street still fits, but it is only {width:,g} wide.",
                width=rounded(narrow.width),
            ):
                street.show(line_of(narrow).w, narrow.b)
                self.play(street.widen(), Show(width.read(narrow.width)))
            return
        question = Question(self.label("softer", "What if points could break the rule?"), bottom)
        with self.say(
            "overlap",
            "The classes overlap, and no street fits between them. [ask] We need a softer rule.",
        ):
            self.play(Show(verdict))
            self.cue("ask")
            self.play(Show(question))

    @chapter("Slack")
    def slack(self) -> None:
        data, line = self.data, self.example
        place = foot(line, Box.around(data.X).center[:2])
        plot = CrowdPlot(data, include=[foot(line, place, level) for level in (1.7, -1.2)])
        view = self.soft_street(plot, line)
        ruler = Ruler(plot, line, place)
        slack = slacks(data, line)
        top, middle, bottom = PANEL.inset(0, 0, 0, 0.25).rows(1.5, 0.9, 3, gap=0.15)
        hard = Formula(SCORE, ">=", "1", size=BODY + 6)
        soft = Formula(SCORE, ">=", "1", "- xi_i", size=BODY + 6)
        sign = Formula("xi_i >= 0", size=BODY + 6)
        stack(top, hard, down=0)
        stack(top, soft, sign, gap=0.3, down=0)
        stack(middle, value := Readout("xi =", 0, color="slack", size=LARGE))
        heads = self.label("slack", "slack"), self.label("point", "the point is")
        meanings = [
            self.label("clear", "clear of the street"),
            self.label("inside", "inside, still correct"),
            self.label("wrong", "a mistake"),
        ]
        table = slack_table(bottom, heads, meanings)

        def go(start: float, end: float) -> Tween:
            def step(t: float) -> None:
                ruler.show(short := blend(start, end, t))
                value.show(max(short, 0))

            return Tween(step, ruler.probe, value, run_time=2)

        ruler.show(-0.7)
        self.play(plot.appear(), Show(hard))
        self.describe_crowd(plot.dots)
        with self.say(
            "any",
            "Let points onto the street, but measure how far they go. "
            "[take] Take any street, and follow one circle.",
        ):
            self.play(view.street.widen(), until="take")
            self.play(Fade(plot.dots, to=0.22), Show(ruler.probe, value, table.head, table.rows[0]))
        with self.say(
            "slack",
            "Up to its own edge, it keeps the rule. "
            "[past] Past that edge, it needs some slack, which we call <ξ|xi>.",
        ):
            self.play(go(-0.7, 0), until="past")
            self.play(go(0, 0.35), Show(table.rows[1]), until=END)
        with self.say(
            "unit",
            "Slack is counted in margins. "
            "[one] One margin is the distance from the edge to the middle.",
        ):
            self.play(Show(ruler.scale_marks))
            self.cue("one")
            self.play(Pulse(ruler.numbers[0], size=1.7))
            self.play(Pulse(ruler.numbers[1], size=1.7))
        with self.say(
            "correct",
            "Between zero and one, the point is on the street, but still classified correctly.",
        ):
            self.play(Pulse(table.rows[1], size=1.06))
            self.play(go(0.35, 0.8), until=END)
        with self.say(
            "wrong", "At one, it is right on the boundary. [beyond] Beyond one, it is a mistake."
        ):
            self.play(go(0.8, 1), run_time=1)
            self.cue("beyond")
            self.play(go(1, 2.2), Show(table.rows[2]))
        with self.say(
            "rule",
            "So the label times the score need only reach [less] one minus the slack. "
            "[sign] And slack is never negative.",
        ):
            self.cue("less")
            self.play(hard.morph(soft))
            self.cue("sign")
            self.play(Show(sign))
        needy = slack > 0
        with self.say(
            "all",
            "Each point is measured to the edge of its own class. "
            "[count] On this street, {count:# point needs|# points need} slack.",
            count=int(needy.sum()),
        ):
            self.play(
                Hide(ruler),
                Fade(plot.dots, to=1),
                Swap(
                    value,
                    stack(middle, Meter("inline(sum_i) xi_i", slack.sum(), "slack", symbol=True)),
                ),
            )
            self.play(Show(view.slack), Tween(lambda t: view.lay(line, t), view.body, run_time=2))
            self.cue("count")
            self.play(plot.dots.swell(needy))

    @chapter("The price of slack")
    def price(self) -> None:
        plot, valley = CrowdPlot(self.data), street_valley(self.data, self.svm, self.walk.line)
        view = self.soft_street(plot, self.best)
        names = self.cost_names(self.label("narrowness", "narrowness"))
        cost = Objective(valley, "sum_i xi_i", names, view.body, view.lay)
        self.play(plot.appear(), Show(view.body, cost.first))
        with self.say(
            "free",
            "We still want short weights, because they make a wide street. "
            "But if slack were free, the street would widen without end.",
        ):
            self.play(cost.move(0), until=END)
        with self.say("charge", "So we add up all the slack, [bill] and charge for it."):
            self.play(Show(cost.second))
            self.cue("bill")
            self.play(cost.charge())
        with self.say(
            "price",
            "This time no rival sets the price. [price] We choose one price, C, for every point. "
            "Here it is {price:,g}.",
            price=rounded(valley.C),
        ):
            self.cue("price")
            self.play(Pulse(cost.goal[4], size=1.5), Pulse(cost.price), run_time=2)
        with self.say(
            "compete",
            "A wide street pays for all the points that it covers. "
            "[narrow] A narrow one pays for its long weights, and for any mistakes.",
        ):
            self.play(plot.dots.swell(slacks(self.data, valley.line(0)) > 0), until="narrow")
            self.play(cost.move(1), until=END)
        with self.say(
            "best",
            "The soft margin machine finds the street with the lowest total. "
            "[done] It always has a solution, however the classes overlap.",
        ):
            self.play(cost.move(valley.lowest), until="done")
            view.lay(self.best)
            self.play(Draw(cost.floor()), run_time=1.5)
        self.remark_on(view)

    def remark_on(self, view: SoftStreet) -> None:
        """Say so, if there is no boundary to be seen."""
        if not view.street.w.any():
            line = self.say("flat", "Here the weights are zero, so there is no boundary at all.")
        elif not view.street.in_view:
            line = self.say(
                "away", "Here the boundary is outside the plot, so all points get one label."
            )
        else:
            return
        with line:
            self.play(Pulse(view.notices, size=1.06))

    @chapter("The hinge loss")
    def hinge(self) -> None:
        plot, data, best = CrowdPlot(self.data), self.data, self.best
        view, reached = self.soft_street(plot, best), data.y * self.svm.decision
        top, bottom = PANEL.rows(1.5, 4.3, gap=0.15)
        goal = Formula(BOWL, "+", "C", "sum_i", "xi_i", size=BODY + 2)
        free = Formula(BOWL, "+", "C", "sum_i", "@slack[max(0, 1 - y_i f(x_i))]@", size=SMALL + 2)
        stack(top, goal, down=0.2)
        stack(top, free, down=0.2)
        names = self.label("across", "label × score"), self.label("loss", "loss")
        ends = min(reached.min(), -1) - 0.4, max(reached.max(), 2) + 0.4
        chart = LossChart(bottom, plot.dots, ends, (1, np.inf), names)
        step = chart.axes.curve([ends[0], 0, 0, 1], [1, 1, 0, 0], "mistake", dashed=True)
        key = chart.key(
            (self.label("hinge", "hinge loss"), "slack"),
            (self.label("count", "mistake count"), "mistake"),
        )

        def breathe(t: float) -> None:
            factor = 1 - 0.7 * np.sin(np.pi * t)
            view.lay(scaled(best, factor))
            chart.marks.show(chart.spots(factor * reached))

        self.play(plot.appear(), Show(view.body, goal))
        with self.say(
            "gather",
            "No point buys more slack than it needs. That depends on one number: "
            "[fly] its label times its score.",
        ):
            self.play(Show(chart.axes))
            self.cue("fly")
            self.play(chart.marks.gather(chart.spots(reached), 2.5))
        with self.say(
            "hinge",
            "From one upward, the slack is zero. [ramp] Below one, it climbs in a straight line. "
            "[name] This is the hinge loss.",
        ):
            self.play(Draw(chart.free), plot.dots.swell(self.svm.slack <= TOUCHING))
            self.cue("ramp")
            self.play(Draw(chart.sloping), plot.dots.swell(self.svm.slack > TOUCHING))
            self.cue("name")
            self.play(Show(key[0]))
        with self.say(
            "step",
            "Just counting mistakes would give this flat step. "
            "[slope] The hinge is never below it, and its slope shows which way to improve.",
        ):
            self.play(Draw(step), Show(key[1]), run_time=1.5)
            self.cue("slope")
            self.play(Draw(chart.sloping), run_time=2)
        with self.say(
            "free",
            "Write f for the score, and put the hinge in the objective. "
            "[move] The constraints are gone. Any street is allowed, and each has its cost.",
        ):
            self.play(goal.morph(free, {4: 4}), run_time=2)
            self.cue("move")
            self.play(Tween(breathe, view.body, chart.marks), until=END)

    @chapter("A cap on the force")
    def cap(self) -> None:
        walk = self.walk
        plot, soft = CrowdPlot(walk.joined, include=self.data.X), walk.soft(self.svm.C)
        plot.dots.admit(-1)
        view, C, through = self.soft_street(plot, walk.line), soft.records[0].C, breakthrough(soft)
        light, push = plot.dots.spotlight(-1), Push(plot, C)
        top, middle, bottom = PANEL.rows(1, 0.8, 3.9, gap=0.1)
        open_ended, capped = Formula("0 <=", "alpha_i"), Formula("0 <=", "alpha_i", "<= C")
        stack(top, open_ended)
        stack(top, capped)
        force = Meter("alpha", 0.0, "multiplier", symbol=True)
        width = Meter(self.label("width", "width"), walk.first.width, "margin")
        abreast(middle, force, width)
        chart = WalkChart(
            bottom, self.label("walked", "distance walked"), self.label("force", "its force"), 3 * C
        )
        traces = {
            track: chart.series(track.values, [s.alpha[-1] for s in track.records], color)
            for track, color in ((walk.hard, "margin"), (soft, "slack"))
        }

        def go(track: Sweep[SVMRecord], start: float, end: float) -> Tween:
            def step(t: float) -> None:
                walked, svm = track.at(float(blend(start, end, t)))
                plot.dots.show(svm.X)
                light.show(svm.X[-1])
                view.show(svm)
                traces[track].show(walked)
                push.show(svm)
                force.read(svm.alpha[-1])
                width.read(svm.width)

            return Tween(
                step, plot.dots, light, view, traces[track], push, force, width, run_time=2.5
            )

        go(walk.hard, 0, 0).step(0)
        self.play(plot.appear(), Show(view.body, open_ended))
        with self.say(
            "recall",
            "Go back to our stray point. "
            "In the dual, its multiplier is the force with which it pushes.",
        ):
            self.play(light.close_in())
            self.play(Show(chart, force, width, push, traces[walk.hard]))
        with self.say(
            "hard",
            "With the hard margin, that force grows without limit, and the street must give way.",
        ):
            self.play(go(walk.hard, 0, walk.limit), until=END)
            self.play(Show(chart.tag(self.label("hard-name", "hard"), "margin", traces[walk.hard])))
        with self.say(
            "cap",
            "But that force was also the rival's price. If it rose above C, we would buy slack "
            "instead. [cap] So the dual gains just one thing: a cap.",
        ):
            self.play(Hide(view.body, light, push, force, width))
            go(soft, 0, 0).step(0)
            self.play(Show(view.body, light, push, force, width, traces[soft]))
            self.cue("cap")
            self.play(open_ended.morph(capped), Draw(chart.level(C, "parameter")))
        if through is None:
            with self.say(
                "held",
                "Walk again, with a cap of {cap:,g}. "
                "No point can push harder than that, and there is always a solution.",
                cap=rounded(C),
            ):
                self.play(go(soft, 0, 1), until=END)
        else:
            with self.say(
                "grows",
                "Walk again, with a cap of {cap:,g}. The force grows, until it reaches the cap.",
                cap=rounded(C),
            ):
                self.play(go(soft, 0, through), until=END)
            with self.say(
                "through",
                "Then the point breaks through, and buys slack instead. "
                "However far it goes, it pushes no harder.",
            ):
                self.play(go(soft, through, 1), until=END)
        with self.say("most", "So C is both the price of slack, and the cap on every force."):
            self.play(
                Show(chart.tag(self.label("soft", "soft"), "slack", traces[soft])),
                Draw(Outline(capped, margin=0.16)),
            )

    @chapter("Three kinds of point")
    def kinds(self) -> None:
        plot, svm = CrowdPlot(self.data), self.svm
        plot.dots.admit(*svm.free[:1], first_max(svm.slack))
        view = self.soft_street(plot, self.best).show(svm)
        places = (
            self.label("clear", "off the street"),
            self.label("edge", "on its edge"),
            self.label("past", "at or past its edge"),
        )
        names = self.label("across", "label × score"), self.label("force", "force")
        kinds = Kinds(plot.dots, svm, places, names)
        self.play(plot.appear(), Show(view.body, kinds.chart))
        with self.say(
            "zero",
            "On our full data, the cap sorts the points into three kinds. "
            "[zero] Those with no force stay off the street, and have no say.",
        ):
            self.cue("zero")
            self.play(*kinds.reveal(0))
        with self.say(
            "free",
            "A point whose force is between zero and the cap sits exactly on its edge. "
            "[size] The bigger its ring, the bigger its force.",
        ):
            self.play(Show(view.loads.free), *kinds.reveal(1))
            self.cue("size")
            self.play(plot.dots.swell(svm.free, 1.5))
        with self.say(
            "bound",
            "Filled rings mark points at the cap. Only they can have slack. "
            "[both] Every ringed point is a support vector.",
        ):
            self.play(Show(view.loads.bound), *kinds.reveal(2))
            self.cue("both")
            self.play(plot.dots.swell(svm.support, 1.5))
        if not svm.alpha_unique:
            with self.say(
                "not-unique",
                "Here the load could be shared in other ways, and give the same street.",
            ):
                self.play(plot.dots.swell(svm.on_margin, 2))
        self.find_bias(plot, kinds)

    def find_bias(self, plot: Plot, kinds: Kinds) -> None:
        """Try b = y − w·x on a free support vector, and then on a point with slack."""
        svm, worst = self.svm, first_max(self.svm.slack)
        top, upper, lower = kinds.box.inset(0.6, 0, 0.3, 0.2).rows(1.5, 1, 1)
        rule = stack(top, Formula("b = y_i - w dot x_i"))

        def trial(row: int, name: str, color: str, where: Box, truth: str) -> View:
            value = number(round(implied_bias(svm, row), 2), color=color)
            return stack(where, Formula(quoted(name), "space", value, "=", truth, size=BODY - 2))

        with self.say(
            "bias",
            "Our old formula for the bias assumed a point on its edge. "
            "[kind] Only the middle kind guarantees that.",
        ):
            self.play(Swap(kinds.picture, rule))
            self.cue("kind")
            self.play(Show(Highlight(kinds.rows[1], color="bias")), plot.dots.swell(svm.free))
        if len(svm.free):
            light, name = plot.dots.spotlight(svm.free[0]), self.label("on-edge", "on its edge:")
            with self.say("right", "This one gives the true bias, {b:.2f}.", b=svm.b):
                self.play(light.close_in(), Show(trial(svm.free[0], name, "bias", upper, "b")))
            self.play(Hide(light))
        elif svm.b_unique:
            with self.say(
                "pinned",
                "Here there is no such point, so the bias comes from the other conditions.",
            ):
                self.play(
                    Show(stack(upper, Formula("b =", number(svm.b, color="bias"), size=BODY)))
                )
        else:
            low, high = (number(end, color="bias") for end in svm.b_interval)
            with self.say(
                "interval",
                "Here there is no such point. "
                "A whole range of biases is equally good, and we take the middle.",
            ):
                self.play(Show(stack(upper, Formula(low, "<= b <=", high, size=BODY))))
        if svm.b_unique and svm.slack[worst] > 0.02:
            truth = "b + xi_i" if svm.y[worst] > 0 else "b - xi_i"
            name = self.label("with-slack", "with slack:")
            with self.say(
                "off", "A point with slack gives the wrong answer, off by exactly its slack."
            ):
                self.play(
                    plot.dots.spotlight(worst).close_in(),
                    Show(trial(worst, name, "mistake", lower, truth)),
                )

    @chapter("Choosing the price")
    def sweep(self) -> None:
        train, tuning = tune_price(
            self.data, distribution_of(self.settings), self.settings.seed or 0
        )
        plot, low, high = CrowdPlot(train), tuning.stops[0], tuning.stops[-1]
        view = self.soft_street(plot, line_of(low.svm))

        error = (
            self.label("test", "test error")
            if tuning.validation
            else self.label("training", "training error")
        )
        measures = (
            Measure(self.label("width", "width"), "margin", lambda s: s.svm.width, "ratio"),
            Measure(
                self.label("violations", "violations"),
                "slack",
                lambda s: violations(s.svm),
                "count",
            ),
            Measure(
                error,
                "mistake",
                lambda s: s.validation if tuning.validation else s.training,
                "share",
            ),
        )
        widths, counts, errors = ([each.read(stop) for stop in tuning.stops] for each in measures)
        gauges = Gauges(PANEL, "C", [(stop.value, stop) for stop in tuning.stops], *measures)
        tested = tuning.validation or train
        radius = min(marker_radius(tested.n) + 0.008, plot.dots.radius)
        cloud = Points(plot, tested.X[:MOST_SHOWN], tested.y[:MOST_SHOWN], radius)

        def turn(start: float, end: float, reached: float = 0) -> Tween:
            def step(t: float) -> None:
                now = tuning.at(start * (end / start) ** t)
                view.show(now.svm)
                gauges.reached = reached
                gauges.show(now.value, now)

            return Tween(step, view, gauges, run_time=3)

        view.show(low.svm)
        self.play(plot.appear(), Show(view.street, view.notices, gauges))
        with self.describe_test(train, tuning):
            self.cue("test")
            self.play(Hide(plot.dots), run_time=0.3)
            self.play(cloud.appear(), Pulse(gauges.traces[2].number, size=1.3))
        self.play(Swap(cloud, plot.dots))
        with self.say(
            "low",
            "When slack is cheap, the street is at its widest. "
            "[count] We count {count:# violation|# violations}, meaning points with slack.",
            count=counts[0],
        ):
            self.play(Pulse(gauges.traces[0].number))
            self.cue("count")
            self.play(Draw(view.slack), Pulse(gauges.traces[1].number), run_time=2)
        self.remark_on(view)
        if widths[-1] < 0.9 * widths[0]:
            line = self.say(
                "raise",
                "Now raise the price, and solve again at every step. "
                "Each point may push harder, so the street narrows.",
            )
        else:
            line = self.say(
                "stuck",
                "Now raise the price, and solve again at every step. "
                "On this data, the width hardly responds.",
            )
        with line:
            self.play(Show(view.loads))
            self.play(turn(low.value, high.value), run_time=8.5)
        if counts[-1]:
            line = self.say(
                "high",
                "Even at the highest price, {count:# point still needs|# points still need} slack.",
                count=counts[-1],
            )
        else:
            line = self.say(
                "hard", "At the highest price, nobody buys slack. This is the hard margin again."
            )
        with line:
            self.play(plot.dots.swell(high.svm.slack > TOUCHING, 1.5))
            self.play(Pulse(gauges.traces[1].number, size=1.3))
        if tuning.validation and tuning.overfits:
            with self.say(
                "overfit",
                "The street now fits its training points too closely. "
                "[test] On the test points, its error is up to {error:.1%}.",
                error=errors[-1],
            ):
                self.play(plot.dots.swell(high.svm.support, 1.5))
                self.cue("test")
                self.play(Hide(plot.dots, view.loads, view.slack), Show(cloud))
                self.play(Pulse(gauges.traces[2].number, size=1.3))
            self.play(Hide(cloud), Show(plot.dots, view.loads, view.slack))
        if tuning.validation and min(errors) < max(errors):
            with self.say(
                "best",
                "No price beats this one, at {error:.1%}. "
                "So choose C on points that the machine was not trained on.",
                error=tuning.best.validation,
            ):
                self.play(turn(high.value, tuning.best.value, high.value))
                self.play(Pulse(gauges.traces[2].number))
            if tuning.validation.n < 500:
                with self.say(
                    "luck",
                    "With only {count} test rows, a small difference may be luck.",
                    count=tuning.validation.n,
                ):
                    self.play(Draw(gauges.traces[2].line), run_time=2.5)
        idea = Question(self.label("idea", "Any point may push, but none harder than 𝐶."))
        with self.say(
            "close",
            "A soft margin lets points break the rule at a price, "
            "so no single point can crush the street.",
        ):
            self.play(Swap(gauges, idea))
            self.play(plot.dots.swell(np.arange(train.n), 2))
        self.wait(1)

    def describe_test(
        self, train: Dataset, tuning: ValidationCurve
    ) -> AbstractContextManager[None]:
        if tuning.validation is None:
            return self.say(
                "no-test",
                "Which price is best? "
                "With too few rows to hold any out, [test] we can show only the training error.",
            )
        if distribution_of(self.settings):
            return self.say(
                "fresh",
                "Which price is best? "
                "We test each street on [test] {count:,} fresh points from the same source.",
                count=tuning.validation.n,
            )
        return self.say(
            "held-out",
            "Which price is best? "
            "We train on {train:,} rows, [test] and hold out the other {count:,} as a test.",
            train=train.n,
            count=tuning.validation.n,
        )
