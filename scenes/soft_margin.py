"""The soft margin: points may violate it, at a price that also caps their multipliers."""

import math

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    PLOT,
    SMALL,
    STAGE,
    Draw,
    Fade,
    Formula,
    Gauges,
    Hide,
    Highlight,
    Meter,
    Outline,
    Parameter,
    Plot,
    Pulse,
    Readout,
    Rings,
    Show,
    Street,
    SupportRings,
    Swap,
    View,
    Words,
    stack,
)
from linclass.errors import LinclassError
from linclass.learn import distribution_of, fit_svm
from linclass.learn.rounding import rounded
from linclass.lecture import END, chapter
from linclass.lessons.shared.crowd import describe_crowd
from linclass.lessons.shared.kinds import Kinds
from linclass.lessons.shared.valley import HALF_SQUARE, Objective, cost_names
from linclass.lessons.soft_margin import views
from linclass.lessons.soft_margin.facts import Closeup, Facts, scaled, street_closeup, violators
from linclass.lessons.soft_margin.stray import Walk, breakthrough, force
from linclass.lessons.soft_margin.views import SoftStreet, WalkChart, move_in

SCORE = "y_i (w dot x_i + b)"
DUAL = "max_alpha sum_i alpha_i - 1/2 sum_(i, j) alpha_i alpha_j y_i y_j thin x_i dot x_j"


class SoftMargin(DataLecture):
    title = "The soft margin"
    summary = "Points may violate the margin at a price, so that no single one can crush it."
    defaults = dict(DataLecture.defaults, data="gaussian", n=24, mean=3, seed=23433, C=1)
    key_moment = ("cap.grows", "cap.held", "cap.through")
    poster = "kinds.bound"

    def prepare(self) -> None:
        if (C := self.settings.C) is None or math.isinf(C):
            raise LinclassError(
                "With -C inf no point may have slack, and the lecture for that is max-margin.",
                "Give a finite -C, such as -C 1.",
                setting="C",
            )
        data = self.load()
        svm = self.records["svm"] = fit_svm(data.X, data.y, C=C)
        self.facts = Facts(data, svm, Walk(data), distribution_of(self.settings), self.seed)

    def make_plot(self) -> Plot:
        plot = self.plot_of(self.data, kind=views.plot_kind(self.data))
        views.enlarged(plot.dots, *self.facts.featured)
        return plot

    def notices(self) -> tuple[str, str]:
        flat = self.label("no-boundary", "𝒘 = 0: there is no boundary")
        return flat, self.label("outside", "the boundary is outside the plot")

    def open_at(self, view: Closeup) -> None:
        """Begin a chapter in the view that the last one kept."""
        for move in move_in(self.plot, view):
            move.skip()

    @chapter("One stray point", on_plot=True)
    def stray(self) -> None:
        plot, walk, dots = self.plot, self.facts.walk, self.plot.dots
        street, rings = Street(plot, walk.line), dots.rings(walk.support(walk.first))
        question = self.label("question", "Should one point decide everything?")
        dots.show(dots.X, walk.kept)
        with self.say(
            "open",
            "The widest margin rests on just a few points. [ask] What if one of them is a fluke?",
        ):
            self.play(street.widen(), rings.grow())
            self.play(self.headline(question), at="ask")
        wrong = dots.mistakes(walk.line)
        if walk.aside:
            with self.say(
                "hidden",
                "For this margin, we set aside {count:# awkward point|# awkward points}.",
                count=walk.aside,
            ).when(walk.few_aside) or self.say(
                "apart",
                "To get this margin, we use only {kept:,} of the {n:,} points.",
                kept=walk.calm.n,
                n=self.data.n,
            ):
                self.play(dots.keep_only(range(self.data.n)), wrong.grow(1.2))
                self.play(dots.swell(~walk.kept), until=END)
        self.name_classes(plot)
        self.describe_data(plot)
        if self.data.scaling is not None:
            with self.say("units", "Widths are in standard deviations.").optional():
                self.play(Draw(street.edges), run_time=2)
        self.play(dots.keep_only(walk.kept), Hide(wrong), *move_in(plot, self.facts.walk_view))
        self.bring_back(street, self.wander(street, rings))

    def wander(self, street: Street, rings: Rings) -> View:
        """Let a stray crush the street, and return what marks that point."""
        walk, name = self.facts.walk, self.label("width", "width")
        stray = views.WanderingStray(self.plot, walk, name)
        rule, walked, width = Formula(SCORE, ">= 1"), stray.walked, stray.gap
        verdict = Words(self.label("none", "no solution"), color="mistake")
        box = self.panel.below(rule, [width, verdict])
        chart = WalkChart(box, self.label("walked", "distance walked"), name, walk.first.width)
        trace = chart.series(walk.hard, lambda now: now.width, "margin").following(walked)
        street.following(stray.solution)
        rings.following(stray.solution, walk.support)
        with self.say("add", "Add a stray circle, [go] and let it wander toward the other class."):
            self.play(Show(rule, width, chart, trace, stray.dot), stray.light.close_in())
            self.play(walked.to(walk.touch), at="go", until=END)
        with self.say(
            "crush",
            "A hard margin allows no point inside. "
            "So our stray crushes the margin, from a width of {width:,g} to almost nothing.",
            width=rounded(walk.first.width),
        ):
            self.play(Pulse(rule, size=1.1))
            self.play(walked.to(walk.limit), until=END)
        with self.say("gone", "Further on, no line separates the classes. There is no solution."):
            self.play(Hide(street, rings), Swap(width, verdict), Show(chart.zone(walk.blocked)))
            self.play(walked.to(1, 3))
        return stray

    def bring_back(self, street: Street, stray: View) -> None:
        plot, facts = self.plot, self.facts
        if not facts.walk.aside:
            with self.say("clean", "Our own data is separable. But one stray point could do this."):
                self.play(Pulse(stray, run_time=2))
            return
        with self.say("rest", "Real data has such points. [back] Bring back what we set aside."):
            self.play(Hide(stray), self.panel.clear(), plot.overview())
            self.play(plot.dots.keep_only(range(self.data.n), 2), at="back")
        if facts.hard:
            with self.say(
                "narrow",
                "A hard margin still fits, but it is only {width:,g} wide.",
                width=rounded(facts.hard.width),
            ):
                near = move_in(plot, street_closeup(self.data, facts.hard))
                self.play(street.show(facts.hard).widen(), *near)
        else:
            with self.say(
                "overlap", "No hard margin fits these classes. [ask] We need a softer rule."
            ):
                softer = self.label("softer", "What if points could break the rule?")
                self.play(self.headline(softer), at="ask")

    @chapter("Slack", on_plot=True, panel=True)
    def slack(self) -> None:
        plot, facts, short = self.plot, self.facts, Parameter(-0.7)
        view = SoftStreet(plot.dots, facts.example, self.notices())
        ruler = views.Ruler(plot, facts).following(short)
        hard, soft = Formula(SCORE, ">=", "1"), Formula(SCORE, ">=", "1", "- xi_i")
        sign = Formula("xi_i >= 0", size=BODY + 6)
        value = Readout("xi =", color="slack", size=BODY + 6).following(short, lambda s: max(s, 0))
        total = Meter("inline(sum_i) xi_i", facts.example_slack.sum(), "slack", symbol=True)
        heads = self.label("slack", "slack"), self.label("point", "the point is")
        meanings = [
            self.label("clear", "at or outside its edge"),
            self.label("inside", "inside, still correct"),
            self.label("wrong", "a mistake"),
        ]
        table = views.slack_table(heads, meanings)
        self.panel.arrange([hard, soft], [value, sign], table, total)
        self.add(hard)
        describe_crowd(self, plot.dots)
        with self.say(
            "any",
            "Let points into the margin. [take] Take any w and b, and follow one circle.",
        ):
            self.play(view.street.widen(), view.mistakes.grow(1.5), until="take")
            near = plot.focus([facts.across(-0.7), facts.across(2.5)], zoom=10)
            self.play(near, Fade(plot.dots, view.mistakes, to=0.22))
            self.play(Show(ruler.point, value, table.head, table.rows[0]))
        with self.say(
            "slack",
            "A point that goes [past] past its own edge needs some slack. "
            "How far it goes is its [term] slack variable, ξ.",
        ):
            self.play(short.to(0, 1), until="past")
            self.play(short.to(0.5))
            self.play(self.define("variable", "slack variable", ruler.reach, "slack"), at="term")
        with self.say(
            "unit", "Slack has a unit of its own. [one] From the edge to the boundary is one."
        ):
            self.play(Show(ruler.marks))
            self.play(Pulse(ruler.numbers[1], size=1.7), at="one")
        with self.ask("half", "If a point's slack is one half, is it misclassified?"):
            self.play(Pulse(value))
        with self.say("correct", "No. The point violates the margin, but is still correct."):
            self.play(Show(table.rows[1]))
            self.play(ruler.dot.swell([0], 1.5))
        with self.say(
            "wrong", "At one, the point is on the boundary. [beyond] Beyond that, it is a mistake."
        ):
            self.play(short.to(1, 1))
            self.play(short.to(2.2), Show(table.rows[2]), at="beyond")
        with self.say(
            "rule",
            "So label times score need only reach [less] one minus the slack. "
            "[sign] The slack itself is never negative.",
        ):
            self.play(hard.morph(soft), at="less")
            self.play(Swap(value, sign), at="sign")
        with self.say(
            "all",
            "Each point is measured to the edge on its own side. "
            "[count] Here, {count:# point needs|# points need} slack.",
            count=int((facts.example_slack > 0).sum()),
        ):
            self.play(Hide(ruler), Fade(plot.dots, view.mistakes, to=1), Show(view.slack))
            self.play(plot.dots.swell(facts.example_slack > 0), Show(total), at="count")
        self.play(Hide(view), *move_in(plot, facts.street_view))
        self.keep(plot)

    @chapter("The price of slack", on_plot=True, panel=True)
    def price(self) -> None:
        plot, facts, valley = self.plot, self.facts, self.facts.valley
        self.open_at(facts.street_view)
        names = cost_names(self, self.label("narrowness", "narrowness"))
        cost = Objective(valley, "sum_i xi_i", names)
        view = SoftStreet(plot.dots, facts.svm, self.notices()).following(cost.line)
        with self.say(
            "free",
            "We still want a short w, for a wide margin. "
            "But if slack were free, the margin would widen without end.",
        ):
            self.play(Show(view, cost.first))
            self.play(cost.place.to(0), until=END)
        with self.say("charge", "So we add up the slack, [bill] and charge for it."):
            self.play(Show(cost.second))
            self.play(*cost.charge(), at="bill")
        with self.say(
            "price",
            "The price is [price] C, here {price:,g}. A number like this, which we choose before "
            "training, is a [term] hyperparameter.",
            price=rounded(valley.C),
        ):
            self.play(Pulse(cost.goal[4], size=1.5), Pulse(cost.price), at="price")
            self.play(Hide(cost.notes))
            self.play(self.define("term", "hyperparameter", cost.goal[4], "parameter"), at="term")
        with self.say(
            "compete",
            "A wide margin pays for every point in it. [narrow] A thin margin pays for its long w.",
        ):
            self.play(Show(cost.notes))
            self.play(Draw(view.slack), until="narrow")
            self.play(cost.place.to(1), until=END)
        with self.say("best", "We take the lowest total. [done] There always is one, on any data."):
            self.play(cost.place.to(valley.lowest), until="done")
            view.show(facts.svm)
            self.play(Draw(cost.floor()))
        self.remark_on(view)
        with self.say(
            "history",
            "A margin that points may violate, at a price, is a [term] soft margin. "
            "[who] Cortes and Vapnik published it in 1995.",
        ):
            payers = self.data.X[facts.svm.support]
            self.play(self.define("soft", "soft margin", payers, "margin"), at="term")
            self.play(self.headline(self.label("authors", "Cortes and Vapnik, 1995")), at="who")
        self.keep(plot, view)

    def remark_on(self, view: SoftStreet) -> None:
        """Say so, if there is no boundary to be seen."""
        if not view.street.in_view:
            with self.say("flat", "Here the weights are zero, so there is no boundary.").when(
                not view.street.w.any()
            ) or self.say("away", "The boundary is off the plot, so all points get one label."):
                self.play(Pulse(view.notice, size=1.06))

    @chapter("The hinge loss", on_plot=True, panel=True)
    def hinge(self) -> None:
        plot, facts, factor = self.plot, self.facts, Parameter(1)
        self.open_at(facts.street_view)
        self.add(view := SoftStreet(plot.dots, facts.svm, self.notices()))
        goal = Formula(HALF_SQUARE, "+", "C", "sum_i", "xi_i", size=BODY + 2)
        loss = "@slack[max(0, 1 - y_i f(x_i))]@"
        free = Formula(HALF_SQUARE, "+", "C", "sum_i", loss, size=SMALL + 2)
        names = self.label("across", "label × score"), self.label("loss", "loss")
        box, counting = self.panel.below([goal, free]), self.label("count", "mistake count")
        chart = views.HingeChart(box, plot.dots, facts.functional_margins(), names, counting)
        spots = factor.map(facts.functional_margins).map(chart.spots)
        with self.say("gather", "A point's slack depends on [fly] its label times its score."):
            self.play(Show(goal, chart.axes))
            self.play(chart.marks.gather(spots.value), at="fly")
        with self.say(
            "hinge",
            "From one upward, a point costs nothing. [ramp] Below one, its cost climbs in a "
            "straight line. This is the [name] hinge loss.",
        ):
            self.play(Draw(chart.free))
            self.play(Draw(chart.sloping), plot.dots.swell(violators(facts.svm)), at="ramp")
            self.play(self.define("hinge", "hinge loss", chart.hinge, "slack"), at="name")
        with self.say(
            "step",
            "Counting mistakes would give this flat step. "
            "[slope] The hinge has a slope, which shows the way to improve.",
        ):
            self.play(Draw(chart.step), Show(chart.step_name), run_time=1.5)
            self.play(Draw(chart.sloping), at="slope", run_time=2)
        view.following(factor, lambda now: scaled(facts.best, now))
        chart.marks.following(spots)
        with self.say(
            "free",
            "Call the score f, and put the hinge in the objective. "
            "[move] Now no constraints are left, only costs.",
        ):
            self.play(goal.morph(free, {4: 4}), run_time=2)
            self.play(factor.to(0.4, 1.5), at="move")
            self.play(factor.to(1, 1.5))
        with self.say(
            "penalty",
            "The hinges ask for a good fit. [first] The first term penalizes large weights. "
            "Holding a model back in this way is [term] regularization.",
        ):
            self.play(Pulse(free[4], size=1.06))
            self.play(Show(Highlight(free[0], color="weight")), at="first")
            self.play(self.define("term", "regularization", free[0], "weight"), at="term")
        self.keep(plot)

    @chapter("A cap on the multipliers", on_plot=True, panel=True)
    def cap(self) -> None:
        plot, walk, soft = self.plot, self.facts.walk, self.facts.walk.soft(self.facts.svm.C)
        self.open_at(self.facts.street_view)
        C, through = soft.records[0].C, breakthrough(soft)
        view = views.PushingStray(plot, walk, C, self.notices(), self.label("width", "width"))
        uncapped, capped = Formula("0 <=", "alpha_i"), Formula("0 <=", "alpha_i", "<= C")
        box = self.panel.below([uncapped, capped], figures := view.figures)
        names = self.label("walked", "distance walked"), self.label("force", "its multiplier")
        chart = WalkChart(box, *names, 2.5 * C)
        traces = chart.series(walk.hard, force, "margin"), chart.series(soft, force, "slack")
        walked = view.walk(walk.hard, traces[0])
        with self.say("recall", "Back to our stray. Its multiplier, α, says how hard it pushes."):
            near = move_in(plot, self.facts.walk_view)
            self.play(Swap(plot.dots, view), Show(uncapped, figures, chart, traces[0]), *near)
        with self.say("hard", "With a hard margin, that multiplier grows without limit."):
            self.play(walked.to(walk.limit, 4))
            self.play(Show(chart.tag(self.label("hard-name", "hard"), "margin", traces[0])))
        with self.say(
            "cap",
            "A multiplier is the price of keeping a constraint. Above C, slack is cheaper. "
            "[cap] So the multiplier has a cap.",
        ):
            self.play(Hide(view, figures))
            walked = view.walk(soft, traces[1])
            self.play(Show(view, figures, traces[1]))
            self.play(uncapped.morph(capped), Draw(chart.level(C)), at="cap")
        with self.say(
            "grows", "Walk again, with C at {cap:,g}. Now α grows only that far.", cap=C
        ).when(through) or self.say(
            "held", "Walk again, with a cap of {cap:,g}. No point can push harder than that.", cap=C
        ):
            self.play(walked.to(through or 1), until=END)
        if through:
            with self.say(
                "through",
                "Then the point breaks through. However far it goes, it pushes no harder.",
            ):
                self.play(walked.to(1), until=END)
        with self.say("most", "So C is both the price of slack, and the cap on every α."):
            self.play(Show(chart.tag(self.label("soft", "soft"), "slack", traces[1])))
            self.play(Pulse(capped))
        self.write_dual()
        self.keep(plot)

    def write_dual(self) -> None:
        goal, balance = Formula(DUAL, size=BODY), Formula("sum_i alpha_i y_i = 0", size=BODY + 4)
        subject = Words(self.label("subject", "subject to"), SMALL, "muted")
        capped = Formula("0 <= alpha_i", "<= C", size=BODY + 4)
        with self.say(
            "dual",
            "Here is the whole dual. [balance] It matches the hard margin's, "
            "[new] except for the cap.",
        ):
            self.play(self.panel.show(goal, subject, balance, capped))
            self.play(Pulse(balance, size=1.1), at="balance")
            self.play(Draw(Outline(capped[1], color="parameter", margin=0.1)), at="new")

    @chapter("Three kinds of point", on_plot=True, panel=True)
    def kinds(self) -> None:
        plot, svm = self.plot, self.facts.svm
        self.open_at(self.facts.walk_view)
        view, rings = SoftStreet(plot.dots, svm, self.notices()), SupportRings(plot.dots, svm)
        places = (
            self.label("clear", "at or outside its edge"),
            self.label("edge", "on its edge"),
            self.label("past", "at or past its edge"),
        )
        names = self.label("across", "label × score"), self.label("force", "multiplier")
        kinds = Kinds(plot.dots, svm, places, names)
        with self.say(
            "zero",
            "Now there are three kinds of point. [zero] Those with a zero multiplier have no say.",
        ):
            near = move_in(plot, self.facts.view_of(self.facts.on_edge))
            self.play(Show(view, kinds.chart), *near)
            self.play(*kinds.reveal(0), at="zero")
        with self.say(
            "free",
            "Between zero and the cap, a point sits exactly on its edge. "
            "[size] A bigger ring means a bigger multiplier.",
        ):
            self.play(Show(rings.free), *kinds.reveal(1))
            self.play(plot.dots.swell(svm.free, 1.5), at="size")
        with self.say(
            "bound",
            "Filled rings are at the cap. Only they can have slack. "
            "[both] Every ringed point is a support vector.",
        ).when(len(svm.bound)) or self.say(
            "no-bound",
            "Only a point at the cap can have slack, and here there is none. "
            "[both] Every ringed point is a support vector.",
        ):
            self.play(Show(rings.bound), *kinds.reveal(2))
            self.play(plot.dots.swell(svm.support, 1.5), at="both")
        if not svm.alpha_unique:
            with self.say("not-unique", "Here other multipliers would give the same w."):
                self.play(plot.dots.swell(svm.on_margin, 2))
        self.find_bias(kinds)

    def find_bias(self, kinds: Kinds) -> None:
        """Try b = y − w·x on a free support vector, and then on a point with slack."""
        plot, facts, svm = self.plot, self.facts, self.facts.svm
        top, upper, lower = kinds.box.rows(3)
        with self.say(
            "bias", "For the bias, [kind] use the middle kind, whose score is its label."
        ):
            self.play(Swap(kinds.picture, stack(top, Formula("b = y_i - w dot x_i"))))
            self.play(Show(Highlight(kinds.rows[1], color="bias")), at="kind")
        if (edge := facts.on_edge) is not None:
            trial = views.bias_trial(facts, edge, self.label("on-edge", "on its edge:"))
            with self.say("right", "This one gives a bias of {b:.2f}.", b=svm.b):
                self.play(plot.dots.spotlight(edge).close_in(), Show(stack(upper, trial)))
        else:
            with self.say("pinned", "Here there is none, so other conditions fix the bias.").when(
                svm.b_unique
            ) or self.say("interval", "Here there is none. We take the middle of a range."):
                self.play(Show(stack(upper, views.known_bias(svm))))
        if (worst := facts.worst) is not None:
            trial = views.bias_trial(facts, worst, self.label("with-slack", "with slack:"))
            with self.say("off", "A point with slack is off, by exactly its slack.").optional():
                light, near = plot.dots.spotlight(worst), move_in(plot, facts.view_of(worst))
                self.play(light.close_in(), Show(stack(lower, trial)), *near)
                self.play(Hide(light, trial), at=END)

    @chapter("Choosing C")
    def sweep(self) -> None:
        choice = self.facts.choice
        train, low, high = choice.train, choice.low, choice.high
        plot = self.plot_of(train, PLOT, kind=views.plot_kind(train))
        C = Parameter(low.value, log=True)
        stop = C.map(choice.curve.at)
        solution = stop.map(lambda now: now.svm)
        view = SoftStreet(plot.dots, low.svm, self.notices()).following(solution)
        rings = SupportRings(plot.dots, low.svm).following(solution)
        errors = self.label("test", "validation error"), self.label("training", "training error")
        names = self.label("width", "width"), self.label("violations", "violations")
        gauges = views.price_gauges(choice, *names, errors[choice.curve.validation is None])
        gauges.following(stop, lambda now: (now.value, now))
        cloud = views.validation_points(plot, choice)
        unseen = View(cloud, cloud.mistakes(low.svm).following(solution))
        seen, count = View(plot.dots, view.mistakes), gauges.traces[1].number
        self.add(plot, plot.legend, seen, view.street, view.notice, gauges)
        self.validate(Swap(seen, unseen), gauges)
        with self.say(
            "low",
            "At the smallest C, the margin is widest, "
            "[count] and {count:# point violates|# points violate} it.",
            count=len(violators(low.svm)),
        ):
            self.play(Swap(unseen, seen))
            self.play(Draw(view.slack), Pulse(count), at="count", run_time=1.5)
        self.remark_on(view)
        with self.ask("wider", "If we raise C, will the margin get wider, or narrower?"):
            self.play(Show(rings), Fade(view.slack, to=0.35), Pulse(gauges.slider.value))
        with self.say("raise", "Narrower. Slack costs more, so there is less regularization.").when(
            choice.narrows
        ) or self.say("stuck", "It can never get wider. On this data, it hardly narrows either."):
            self.play(C.to(high.value, 6.5))
            self.play(Fade(view.slack, to=1, run_time=0.3))
        with self.say(
            "high",
            "Even at the largest C, {count:# point needs|# points need} slack.",
            count=len(violators(high.svm)),
        ).when(len(violators(high.svm))) or self.say(
            "hard", "At the largest C, no point has slack. This is the hard margin again."
        ):
            self.play(Pulse(count, size=1.3), *move_in(plot, street_closeup(train, high.svm)))
            self.play(plot.dots.swell(violators(high.svm), 1.5))
        self.choose(plot, C, gauges, View(seen, rings, view.slack), unseen)
        with self.say(
            "close",
            "A soft margin puts a price on each violation, so no single point can crush it.",
        ):
            self.play(Hide(gauges))
            idea = self.label("idea", "Any point may push, but none harder than 𝐶.")
            self.play(plot.move(STAGE), self.headline(idea))
        self.wait(1)

    def validate(self, swap: Swap, gauges: Gauges) -> None:
        choice, error = self.facts.choice, gauges.traces[2]
        count = choice.curve.validation.n if choice.curve.validation else 0
        with (
            self.say(
                "no-test",
                "Which C is best? With too few rows to hold any out, "
                "[test] we can show only the training error.",
            ).when(not count)
            or self.say(
                "fresh",
                "Which C is best? We try each on [test] {count:,} fresh points.",
                count=count,
            ).when(self.facts.source)
            or self.say(
                "held-out",
                "Which C is best? We train on {train:,} rows, "
                "[test] and try each on the other {count:,}.",
                train=choice.train.n,
                count=count,
            )
        ):
            self.play(swap, Pulse(error.number, size=1.3), at="test")
        with self.say(
            "validation",
            "Comparing settings on points that were not used in training is [term] validation.",
        ):
            beside = error.title if count else gauges.slider.value
            self.play(self.define("term", "validation", beside, "mistake"), at="term")

    def choose(self, plot: Plot, C: Parameter, gauges: Gauges, seen: View, unseen: View) -> None:
        choice, curve, error = self.facts.choice, self.facts.choice.curve, gauges.traces[2]
        if curve.overfits:
            with self.say(
                "overfit",
                "The model now overfits. [test] Its validation error is up to {error:.1%}.",
                error=choice.high.validation,
            ):
                self.play(Swap(seen, unseen), Pulse(error.number, size=1.3), at="test")
            self.play(Swap(unseen, seen))
        if not curve.validation:
            return
        gauges.keep_curves()
        with self.say(
            "best",
            "We choose C near {price:,g}. It has the least validation error, {error:.1%}.",
            price=rounded(curve.best.value, 2),
            error=curve.best.validation,
        ).when(choice.differs) or self.say("tie", "Here every C validates equally well."):
            near = move_in(plot, street_closeup(choice.train, curve.best.svm))
            self.play(C.to(curve.best.value), *near, run_time=3)
            self.play(Pulse(error.number))
        if choice.poor or (choice.differs and not curve.choice_matters):
            with self.say(
                "poor", "That is still poor. A straight line may not suit this data."
            ).when(choice.poor) or self.say(
                "luck",
                "On {count:,} points, these differences may be luck.",
                count=curve.validation.n,
            ):
                self.play(Draw(error.line), run_time=2.5)
