"""Duality: multipliers as prices and as forces, and the conditions that prove an optimum."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    STAGE,
    Bars,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Note,
    Outline,
    Parameter,
    Plot,
    PointNumbers,
    Pulse,
    Readout,
    Show,
    Slack,
    Span,
    Street,
    Strike,
    SupportRings,
    Swap,
    View,
    Weights,
    derived,
    number,
    quoted,
    stack,
)
from linclass.draw.plot.crowd import CrowdPlot
from linclass.lecture import END, chapter
from linclass.lessons.duality import charts, views
from linclass.lessons.duality.charts import DualChart, LagrangianChart
from linclass.lessons.duality.facts import Facts
from linclass.lessons.duality.views import Forces, SpareRoom, patches
from linclass.lessons.shared.crowd import describe_crowd

BOWL, TOTAL = "1/2 norm(w)^2", "sum_i alpha_i"
MIN, MAX = "min_(w, b)", "max_(alpha >= 0)"
DERIVATION = (  # bars divide the terms that move
    f"L | = | 1/2 | norm(w)^2 | + | {TOTAL} | ( | 1 | - | y_i | ( | w dot | x_i | + | b | ))",
    f"L | = | 1/2 | w dot w | + | {TOTAL} | - | w dot | {TOTAL} | y_i | x_i | - | b | {TOTAL} | "
    "y_i",
    f"L | = | 1/2 | w dot w | + | {TOTAL} | - | w dot | {TOTAL} | y_i | x_i",
    f"L | = | 1/2 | w dot w | + | {TOTAL} | - | w dot | w",
    f"L | = | {TOTAL} | - | 1/2 | w dot w",
    f"max_alpha space | {TOTAL} | - | 1/2 | sum_i sum_j alpha_i alpha_j y_i y_j | thin x_i dot x_j",
)


class Duality(DataLecture):
    title = "Duality"
    summary = "Each point gets a multiplier: a force on the margin, and a proof that it is best."
    defaults = {**DataLecture.defaults, "data": "separable", "n": 14, "gap": 0.25, "seed": 36}
    key_moment = ("swap.raise", "swap.too-high")
    poster = "forces.balance"

    def prepare(self) -> None:
        self.svm, _ = self.fit_street()
        self.facts = Facts(self.svm)

    def make_plot(self) -> Plot:
        plot = self.plot_of(self.data, kind=CrowdPlot)
        plot.dots.admit(*self.svm.support, *self.facts.listed)
        return plot

    @chapter("A price for each point", on_plot=True)
    def prices(self) -> None:
        plot, facts, length = self.plot, self.facts, Parameter(1)
        line = length.map(facts.rescaled)
        street, forces = Street(plot).following(line), Forces(plot, self.svm)
        with self.say(
            "open",
            "The largest margin is held in place by {count} points. "
            "[ask] How hard is each one pushing?",
            count=len(facts.support),
        ):
            self.play(street.widen(), until="ask")
            question = self.label("question", "How hard does each point push?")
            self.play(self.headline(question), *forces.grow())
        self.describe_data(plot)
        describe_crowd(self, plot.dots)
        goal = Formula(MIN, "space", BOWL, size=BODY + 6)
        duty = Formula("y_i (w dot x_i + b)", ">=", "1", size=BODY + 6)
        moved = Formula("1", "-", "y_i (w dot x_i + b)", "<=", "0", size=BODY + 6)
        name = Note(moved[:3], self.label("shortfall", "shortfall"), "slack")
        price, charge = Formula("alpha_i >= 0", size=BODY + 6), f"times {self.shortfall('_i')}"
        whole = Formula("L", "=", BOWL, "+", "sum_i", "alpha_i", charge, size=BODY)
        self.panel.arrange(goal, [duty, View(moved, name)], price, whole)
        with self.say(
            "primal", "Recall the problem. Make w short, [duty] with no point inside the margin."
        ):
            self.play(Hide(forces), Show(goal))
            self.play(Show(duty), at="duty")
        inside = Slack(plot.dots, facts.best).following(line)
        room = SpareRoom(plot.dots, facts.best)
        with self.say(
            "shortfall",
            "Move everything to one side. This is the point's shortfall: [inside] positive inside "
            "the margin, [room] and negative when there is room to spare.",
        ):
            self.play(duty.morph(moved))
            self.play(Show(name, inside))
            self.play(length.to(0.5), at="inside", until="room")
            self.play(Draw(room.following(line)))
        with self.say(
            "price",
            "Allow a shortfall, but charge for it. [alpha] Each point gets a price, α, "
            "which is never negative: its [term] Lagrange multiplier.",
        ):
            self.play(Hide(room))
            self.play(Show(price), plot.dots.rings(plot.dots.sample).grow(1.2), at="alpha")
            term = self.define("multiplier", "Lagrange multiplier", price, "multiplier")
            self.play(term, at="term")
        with self.say(
            "lagrangian",
            "The objective, plus each multiplier times its shortfall, "
            "is called [name] the Lagrangian.",
        ):
            self.play(goal.morph(whole, keep=True), Hide(price), run_time=2)
            self.play(self.define("total", "Lagrangian", whole[0]), at="name")
        self.keep(street)

    @chapter("A game of min and max", on_plot=True, panel=True)
    def game(self) -> None:
        plot, facts, length, price = self.plot, self.facts, Parameter(0.5), Parameter(0)
        bid, point = derived(facts.bid, length, price), self.data.X[facts.chief]
        street = Street(plot).following(bid, lambda now: now.line)
        reach = Span(plot, point, point, "slack").following(bid, lambda now: (point, now.edge))
        ring = plot.dots.rings().following(price, lambda now: ([facts.chief], 1 + now / 4))
        order = Formula(MIN, "space", MAX, "space", "L", size=BODY + 6)
        bill = Formula("L =", BOWL, f"+ alpha times {self.shortfall()}", size=BODY)
        gap = Readout(f"{self.shortfall()} =", form="{:+z.2f}", color="slack")
        gap.following(bid, lambda now: now.shortfall)
        broken = quoted(self.label("broken", "if any falls short"))
        kept = quoted(self.label("kept", "if none does"))
        cases = f"cases(oo & quad {broken}, {BOWL} & quad {kept})"
        verdict = Formula("max_alpha L =", cases, size=BODY - 3)
        box = self.panel.between([order, [bill, verdict]], [gap])
        chart = charts.BidChart(box, self.svm.primal).following(bid)
        self.add(street)
        with self.say(
            "players",
            "Think of a game. We choose w and b, to make the Lagrangian small. "
            "[rival] Then a rival sets the multipliers, to make it large. Watch just one point.",
        ):
            self.play(Show(order[0], order[4], bill))
            near = plot.focus([facts.chief], zoom=1.6 * facts.closeness)
            self.play(Show(order[2], chart.axes, chart.dot, ring), near, at="rival")
        with self.ask(
            "inside", "For a point inside the margin, what multiplier makes the Lagrangian largest?"
        ):
            self.play(Show(reach, gap))
        with self.say(
            "punish",
            "There is no largest. The shortfall is positive, [raise] so as the rival raises the "
            "multiplier, the Lagrangian grows without limit.",
        ):
            self.play(Draw(chart.line), until="raise")
            self.play(price.to(4.7), until=END)
        with self.say(
            "spare",
            "If the point has room to spare, the line slopes down. "
            "[drop] So the rival drops the multiplier to zero.",
        ):
            self.play(length.to(1.5), price.to(3), until="drop")
            self.play(price.to(0), until=END)
        with self.say(
            "same", "So the game is our original problem, and our rival guards the constraints."
        ):
            self.play(Swap(bill, verdict), length.to(1))
        self.keep(street)

    @chapter("Why min becomes max", on_plot=True, panel=True)
    def swap(self) -> None:
        plot, facts, length, price = self.plot, self.facts, Parameter(1), Parameter(0)
        line, (dual, chart) = length.map(facts.rescaled), self.both_charts(charts.CHARTS, price)
        first = Formula(MIN, "space", MAX, "space", "L").at(charts.MIN_MAX)
        second = Formula(MAX, "space", MIN, "space", "L").at(charts.MAX_MIN)
        weak, strong = Formula("<=").at(charts.SIGN), Formula("=").at(charts.SIGN)
        floor = Readout.named(self.label("floor", "floor"), self.svm.primal, "multiplier")
        optimum = Readout.named(self.label("optimum", "optimum"), self.svm.primal, "weight")
        floor.fit(2.9).at(charts.FLOOR)
        optimum.fit(3.1).at(charts.OPTIMUM)
        chart.optimum.following(length, chart.on_bowl)
        self.add(street := Street(plot).following(line))
        self.add(inside := Slack(plot.dots, facts.best).following(line))
        with self.say(
            "bowl",
            "Hold the boundary still, and chart our objective against the length of w. [wall] If "
            "w is too short, points fall inside the margin. [best] So the optimum is at this wall.",
        ):
            self.play(plot.move(charts.LEFT, run_time=0.8))
            self.play(Show(first, chart.objective), Draw(chart.bowl))
            self.play(length.to(1.5), until="wall")
            self.play(Show(chart.wall), length.to(0.6), until="best")
            self.play(length.to(1, 1.2), Show(optimum))
        length.release(chart.optimum)
        forces = Forces(plot, self.svm).following(price)
        floor.following(price, facts.floor)
        with self.say(
            "order",
            "Now swap the order. [first] The rival names the multipliers first, "
            "and we may then pick any w and b at all.",
        ):
            self.play(first.morph(second, keep=True))
            self.play(Fade(first, to=0.3))
            self.play(Show(forces, chart.lagrangian), price.to(0.4, 2.5), at="first")
        with self.say(
            "below",
            "The charges tilt our objective into this curve, the Lagrangian. To the right of the "
            "wall, [below] no shortfall is positive, so the curve lies lower.",
        ):
            self.play(Draw(chart.curve, run_time=2))
            self.play(Show(chart.discount), at="below")
        with self.say(
            "floor",
            "So the minimum of the Lagrangian [floor] is a floor, or lower bound. It is "
            "never above the optimum. That is called [term] weak duality.",
        ):
            self.play(Hide(chart.discount), Show(chart.low), length.to(0.4), until="floor")
            self.play(Show(chart.floor, floor, weak), Fade(first, to=1))
            self.play(self.define("weak", "weak duality", weak, "multiplier"), at="term")
        self.climb(View(plot, plot.dots, plot.legend, street, inside, forces), dual, price)
        with self.say(
            "touch",
            "For a convex problem with linear constraints, [touch] the highest floor equals "
            "the optimum, so min and max may swap. That is [term] strong duality.",
        ):
            self.play(price.to(1), until="touch")
            self.play(Pulse(chart.optimum, size=2), Pulse(dual.dot, size=2), Swap(weak, strong))
            self.play(self.define("strong", "strong duality", strong, "weight"), at="term")

    def climb(self, data: View, dual: DualChart, price: Parameter) -> None:
        with self.say(
            "raise",
            "Each choice of multipliers gives a floor. On the left, we chart it as they all grow "
            "in proportion. [rise] The rival wants the highest. So the dual problem is to "
            "maximize the floor.",
        ):
            self.play(Swap(data, dual, 1.2))
            self.play(price.to(0.1), until="rise")
            self.play(price.to(1), until=END)
        with self.say(
            "too-high",
            "Raise the multipliers too far, and the floor sinks again. "
            "[hill] This hill is a slice through the dual function.",
        ):
            self.play(price.to(1.75), until="hill")
            self.play(Show(dual.title), Draw(dual.hill))
        dual.reached = price.value

    @chapter("The dual, term by term")
    def derive(self) -> None:
        steps = [Formula(*line.split(" | "), size=78) for line in DERIVATION]
        for step in steps:
            step.fit(views.STEP.width).at(views.STEP.at(0.5, 0.45))
        flat_b = Formula("(partial L) / (partial b) = 0", "quad ==> quad", TOTAL, "y_i", "= 0")
        flat_w = Formula(
            "(partial L) / (partial w) = 0", "quad ==> quad", "w", "=", TOTAL, "y_i", "x_i"
        )
        stack(views.REASONS, flat_b, down=0.15)
        flat_w.under(flat_b, "quad ==> quad", gap=0.4)
        objective = Note(steps[0][2:4], self.label("objective", "objective"), "weight")
        shortfall = Note(steps[0][6:], self.label("shortfall", "shortfall"), "slack")
        price = Parameter(1.75)
        dual, chart = self.both_charts(views.UNDER_STEP, price)
        picture = View(dual, dual.title, chart.axes, chart.lagrangian, chart.low, chart.floor)
        dual.reached = price.value
        self.add(steps[0], objective, shortfall, picture)
        with self.say(
            "expand",
            "Let us find a formula for the dual function. [open] Multiply out the Lagrangian.",
        ):
            self.play(price.to(0.6), until="open")
            self.play(Hide(objective, shortfall))
            moves = {3: 3, 5: 5, 6: 8, 8: 5, 9: 9, 11: 8, 13: 5, 14: 9}
            self.play(steps[0].morph(steps[1], moves), run_time=2.5)
        with self.say(
            "flat-b",
            "At the lowest point, every derivative is zero. [b] The bias appears only here, "
            "[sum] so the sum that multiplies it must be zero. [cancel] That term drops out.",
        ):
            self.play(Draw(chart.level), Pulse(chart.low, size=2.5), until="b")
            self.play(Swap(picture, flat_b[0]), Show(mark := patches("bias", steps[1][11:])))
            self.play(steps[1].morph(flat_b, {2: 13, 3: 14}, keep=True, shown=1), at="sum")
            self.play(Draw(strike := Strike(steps[1][11:])), at="cancel")
        with self.say(
            "flat-w", "Now the derivative in w. [sum] It makes w a weighted sum of the points."
        ):
            self.play(Hide(mark, strike), steps[1].morph(steps[2]), run_time=1)
            self.play(Show(flat_w[0], mark := patches("weight", steps[2][2:4], steps[2][7:])))
            self.play(steps[2].morph(flat_w, {2: 3, 4: 8}, keep=True, shown=1), at="sum")
        with self.say(
            "replace",
            "That same sum appears above, [swap] so we can call it w. "
            "[join] One half, minus one, leaves minus one half.",
        ):
            self.play(Hide(mark), Show(mark := patches("multiplier", steps[2][8:], flat_w[4:])))
            self.play(Hide(mark), steps[2].morph(steps[3]), at="swap")
            self.play(steps[3].morph(steps[4]), at="join", run_time=2)
        self.name_dual(steps[4], steps[5], flat_b, flat_w)

    def name_dual(self, short: Formula, dual: Formula, flat_b: Formula, flat_w: Formula) -> None:
        subject = quoted(self.label("subject", "subject to"))
        limits = Formula(subject, "quad alpha_i >= 0, quad", TOTAL, "y_i", "= 0")
        stack(views.REASONS, limits, down=0.3)
        frame = Outline(dual, limits, margin=0.3)
        with self.say(
            "wolfe",
            "Write each w as its sum, and only the multipliers are left. "
            "[name] Maximizing this is the Wolfe dual.",
        ):
            self.play(Show(mark := patches("weight", flat_w[2:])))
            self.play(short.morph(dual, {4: 5}), run_time=2)
            self.play(Hide(mark, flat_w), flat_b.morph(limits), at="name")
            self.play(Show(frame), self.define("wolfe", "the Wolfe dual", frame, stay=True))
        with self.say(
            "dots", "The points enter [dots] only through dot products. Kernels will build on that."
        ):
            self.play(Show(Highlight(dual[-1])), Pulse(dual[-1]), at="dots")

    @chapter("Forces on the margin", on_plot=True, panel=True)
    def forces(self) -> None:
        plot, facts, svm = self.plot, self.facts, self.svm
        product = Formula(f"alpha_i times {self.shortfall('_i')} = 0", size=BODY)
        names = self.label("point", "point"), self.label("shortfall", "shortfall")
        table = views.MultiplierTable(self.panel.above(product).inset(0, 0, 0.7, 0), facts, *names)
        self.add(street := Street(plot, svm), table.head)
        with self.say(
            "solve",
            "Solve the dual, and these are the multipliers. "
            "[force] Picture each one as a force, with which its point pushes on the margin.",
        ):
            self.play(plot.focus(facts.listed, facts.closeness, run_time=0.8))
            forces = Forces(plot, svm)
            numbers = PointNumbers(plot.dots, facts.listed, gap=0.32, avoid=[forces, street])
            self.play(Show(SupportRings(plot.dots, svm), numbers), Show(*table.pushing, lag=0.4))
            self.play(*forces.grow(1.5), at="force")
        if not svm.alpha_unique:
            with self.say("not-unique", "Here the load could also be shared in other ways."):
                self.play(plot.dots.swell(svm.on_margin, 2))
        if table.idle:
            row, room = facts.clear[0], SpareRoom(plot.dots, facts.best)
            with self.ask(
                "clear", "Point {i} lies outside the margin, so what is its multiplier?", i=row + 1
            ):
                self.play((light := plot.dots.spotlight(row)).close_in(), Show(*table.idle[0][:2]))
            with self.say(
                "zero", "Its multiplier is zero. [why] With no contact, there is no push."
            ):
                self.play(Show(table.idle[0][2], *table.idle[1:], lag=0.6), until="why")
                self.play(Draw(room), Hide(light))
            self.play(Hide(room))
        with self.say(
            "product",
            "For every point, the multiplier or the shortfall is zero, [so] so their product is "
            "zero. That is [term] complementary slackness.",
        ):
            self.play(Show(*table.zeros, lag=0.5), until="so")
            self.play(Show(product))
            self.play(self.define("slackness", "complementary slackness", product), at="term")
        self.balance(asking=not table.idle)
        self.build(street, View(forces, numbers))
        self.keep(street)

    def balance(self, asking: bool) -> None:
        facts, dots, law = self.facts, self.plot.dots, Formula(TOTAL, "y_i", "= 0")
        sides = [self.label("circles", "circles"), self.label("triangles", "triangles")]
        box, form = self.panel.below(law), f"{{:,.{facts.decimals}f}}"
        bars = Bars(box, sides, facts.force(1), ["positive", "negative"], form)
        self.play(self.panel.replace(law))
        if asking:
            with self.ask("sides", "Which class pushes harder on the margin, in total?"):
                self.play(dots.swell(facts.support))
        with self.say(
            "balance",
            "The condition from the bias says that the forces balance. "
            "[plus] The circles push [minus] exactly as hard as the triangles.",
        ):
            for i, (cue, label) in enumerate((("plus", 1), ("minus", -1))):
                pushing = dots.swell(label * self.svm.beta > 0)
                self.play(Show(bars.rows[i]), bars.grow(i, facts.force(label)), pushing, at=cue)

    def build(self, street: Street, marks: View) -> None:
        law = Formula("w =", TOTAL, "y_i x_i", size=BODY + 4)
        chain = views.VectorSum(self.panel.below(law), self.plot, self.facts)
        with self.say(
            "chain",
            "Now build w. Take each support vector, [each] scale it by its multiplier and its "
            "label, and lay them tip to tail.",
        ):
            whole = self.plot.focus(self.facts.rays, zoom=1)
            self.play(Hide(marks), self.panel.replace(law, chain.plot), whole)
            self.play(*(ray.grow() for ray in chain.rays))
            self.cue("each")
            for i in range(len(chain.rays)):
                self.play(chain.take(i))
        with self.say("sum", "They add up to w, [square] at a right angle to the boundary."):
            self.play(chain.total.grow(1.2))
            self.play(Draw(street.line, chain.square()), at="square")

    @chapter("Where b comes from", on_plot=True, panel=True)
    def bias(self) -> None:
        plot, facts, offset = self.plot, self.facts, Parameter(0)
        line, rows = offset.map(facts.shifted), facts.support[:3]
        tight = Formula("w dot x_i", "+", "b", "=", "y_i")
        solved = Formula("b", "=", "y_i", "-", "w dot x_i")
        sums = [views.bias_sum(facts, row) for row in rows]
        self.panel.arrange(weights := Weights(facts.best).following(line), tight, solved, *sums)
        self.add(street := Street(plot).following(line), weights)
        self.add(Slack(plot.dots, facts.best).following(line))
        with self.say(
            "loose", "The bias dropped out of the dual. So the boundary is still free to slide."
        ):
            question = self.headline(self.label("question", "But where does the boundary sit?"))
            self.play(question, offset.to(0.7), plot.focus(rows, facts.closeness))
            self.play(offset.to(-0.7), until=END)
        light = plot.dots.spotlight(rows[0])
        with self.say(
            "pin",
            "But a point that pushes must touch the margin's edge. "
            "[touch] There, its score equals its label. [solve] Solve that for the bias.",
        ):
            self.play(light.close_in(), offset.to(0), until="touch")
            self.play(Show(tight))
            self.play(tight.morph(solved, {3: 1}, keep=True), at="solve")
        with self.say("agree", "Any support vector will do. They all give {b:.2f}.", b=self.svm.b):
            self.play(Show(sums[0], PointNumbers(plot.dots, rows, gap=0.36, avoid=[street])))
            for row, worked in zip(rows[1:], sums[1:], strict=True):
                self.play(Hide(light), (light := plot.dots.spotlight(row)).close_in(), Show(worked))
        self.keep(street)

    @chapter("Four conditions", on_plot=True, panel=True)
    def conditions(self) -> None:
        plot, forces = self.plot, Forces(self.plot, self.svm)
        names = (
            self.label("feasible", "primal feasibility"),
            self.label("signs", "dual feasibility"),
            self.label("stationary", "stationarity"),
            self.label("contact", "complementary slackness"),
        )
        head = self.label("condition", "condition"), self.label("found", "on this data")
        table = views.Conditions(self.facts, head, names, self.label("error", "error"))
        self.add(street := Street(plot, self.svm))
        with self.say(
            "kkt",
            "Four conditions together prove that a solution is optimal: "
            "[term] the KKT conditions, after Karush, Kuhn and Tucker.",
        ):
            self.play(Show(*table.names, lag=0.8), until="term")
            self.play(Show(frame := Outline(*table.names, margin=0.14), run_time=0.3))
            self.play(self.define("name", "KKT conditions", frame))
        self.play(Swap(frame, table.head, 0.5))
        with self.say(
            "first",
            "Primal feasibility: no point falls short of the margin. "
            "[second] Dual feasibility: no multiplier is negative.",
        ):
            self.play(table.check(0), Draw(street.edges))
            self.play(table.check(1), *forces.grow(), at="second")
        with self.say(
            "third",
            "Stationarity: every derivative is zero, so the forces balance, [build] "
            "and build w. [fourth] And complementary slackness: only a point on the edge can push.",
        ):
            self.play(table.check(2))
            self.play(Pulse(forces, size=1.05), at="build")
            self.play(table.check(3), plot.dots.swell(self.facts.support), at="fourth")
        self.wait(1)
        self.close(street, forces, table)

    def close(self, street: Street, forces: Forces, table: View) -> None:
        primal, dual = quoted(self.label("primal", "primal")), quoted(self.label("dual", "dual"))
        meet = Formula(
            f"{dual} space {number(self.svm.dual, 3, 'multiplier')} =",
            f"{number(self.svm.primal, 3, 'weight')} space {primal}",
        )
        stack(charts.OVER_CHARTS, meet)
        plot, price = self.plot, Parameter(0.3)
        hill, chart = self.both_charts(charts.CHARTS, price)
        picture = View(hill, chart.objective, chart.wall, chart.floor, meet[1])
        data = View(plot, plot.dots, plot.legend, street, forces)
        with self.say(
            "meet",
            "When all four hold, the primal objective [dual] equals the dual. "
            "[global] By weak duality, no allowed weights can do better.",
        ):
            self.play(Swap(View(data, table), picture))
            self.play(price.to(1), until="dual")
            self.play(Show(meet[0], hill.title), Pulse(chart.optimum, size=2.2))
            self.play(Draw(chart.level), at="global", run_time=2)
        idea = self.label("idea", "The multipliers prove that the margin is largest.")
        with self.say(
            "close",
            "The multipliers are the forces that hold the margin in place, "
            "and the bound that they set proves that no margin is larger.",
        ):
            self.play(Hide(picture, meet, hill.title))
            plot.move(STAGE).skip()
            self.play(Show(data))
            self.play(self.headline(idea), Draw(street.edges, run_time=2), *forces.grow(2))
        self.wait(0.8)

    def shortfall(self, index: str = "") -> str:
        return f"@slack[{quoted(self.label('shortfall', 'shortfall'))}{index}]@"

    def both_charts(self, box: Box, price: Parameter) -> tuple[DualChart, LagrangianChart]:
        wall, floor = self.label("forbidden", "points inside"), self.label("floor", "floor")
        dual, best = self.label("dual-function", "dual function"), self.label("optimum", "optimum")
        hill, chart = charts.side_by_side(box, self.facts, wall, floor, dual, best)
        return hill.following(price), chart.following(price)
