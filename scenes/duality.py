"""Duality: multipliers as prices and as forces, and the conditions that prove an optimum."""

import numpy as np

from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    SMALL,
    STAGE,
    Arrow,
    Bars,
    Box,
    Draw,
    Formula,
    Hide,
    Highlight,
    Note,
    Outline,
    Pulse,
    Question,
    Readout,
    Show,
    Street,
    Strike,
    Swap,
    Tween,
    View,
    Words,
    blend,
    class_color,
    number,
    quoted,
    stack,
    vector,
)
from linclass.draw.plot.crowd import CrowdPlot
from linclass.learn import Line
from linclass.learn.ties import descending, first_max
from linclass.lecture import END, chapter
from linclass.lessons.duality.saddle import SaddleChart
from linclass.lessons.duality.vector_sum import VectorSum
from linclass.lessons.shared.lagrangian import Slice, lagrangian, pulls, shortfalls
from linclass.lessons.shared.ledgers import bias_sum, kkt_table, multiplier_table
from linclass.lessons.shared.pressure import Forces, Reaches
from linclass.pricing_lecture import PricingLecture

BOWL = "1/2 norm(w)^2"
TOTAL = "sum_i alpha_i"
BALANCE = "sum_i alpha_i y_i"
PULL = "sum_i alpha_i y_i x_i"
DERIVATION = (  # bars divide the terms that move
    f"L | = | 1/2 | norm(w)^2 | + | {TOTAL} | ( | 1 | - | y_i | ( | w dot | x_i | + | b | ))",
    f"L | = | 1/2 | w dot w | + | {TOTAL} | - | w dot | {TOTAL} | y_i | x_i | - | b | {TOTAL} | "
    "y_i",
    f"L | = | 1/2 | w dot w | + | {TOTAL} | - | w dot | {TOTAL} | y_i | x_i",
    f"L | = | 1/2 | w dot w | + | {TOTAL} | - | w dot | w",
    f"L | = | {TOTAL} | - | 1/2 | w dot w",
    f"max_alpha space | {TOTAL} | - | 1/2 | sum_i sum_j alpha_i alpha_j y_i y_j | thin x_i dot x_j",
)


class Duality(PricingLecture):
    title = "Duality"
    summary = (
        "Each constraint gets a multiplier: a force on the street, and a proof that it is best."
    )
    defaults = {**PricingLecture.defaults, "data": "separable", "n": 14, "gap": 0.25, "seed": 36}
    key_moment = ("swap.raise", "swap.too-high")
    poster = "forces.balance"

    def prepare(self) -> None:
        self.svm, self.best = self.fit_street()
        self.slice = Slice(self.svm)

    def street_plot(self, plot: CrowdPlot | None = None) -> tuple[CrowdPlot, Street]:
        plot = plot or CrowdPlot(self.data)
        plot.dots.admit(*self.svm.support)
        return plot, Street(plot, self.best.w, self.best.b)

    @chapter("A price for each point")
    def prices(self) -> None:
        (plot, street), svm = self.street_plot(), self.svm
        pushes = Forces(plot, svm).arrows
        question = Question(self.label("question", "How hard does each point push?"))
        with self.say(
            "open",
            "The widest street is held in place by {count} points. "
            "[ask] How hard is each one pushing?",
            count=len(svm.support),
        ):
            self.play(plot.appear())
            self.play(street.widen(), until="ask")
            self.play(Show(question), plot.dots.swell(svm.support))
            self.play(*(arrow.grow() for arrow in pushes))
        self.describe_data(plot)
        self.describe_crowd(plot.dots)

        top, middle, bottom = PANEL.rows(1.4, 1.6, 2.6, gap=0.2)
        goal = Formula("min_(w, b)", "space", BOWL, size=BODY + 6)
        duty = Formula("y_i (w dot x_i + b)", ">=", "1", size=BODY + 6)
        moved = Formula("1", "-", "y_i (w dot x_i + b)", "<=", "0", size=BODY + 6)
        stack(top, goal)
        stack(middle, duty, down=0.1)
        stack(middle, moved, down=0.1)
        name = Note(moved[:3], self.label("shortfall", "shortfall"), "slack")
        with self.say(
            "primal",
            "Recall the problem. Make w short, [duty] while every point stays off the street.",
        ):
            self.play(Hide(question, *pushes))
            self.play(Show(goal))
            self.cue("duty")
            self.play(Show(duty))
        inside, room = Reaches(plot), Reaches(plot, "muted", 2)

        def intrude(t: float) -> None:
            line = self.slice.line(blend(1, 0.5, t))
            street.show(line.w, line.b)
            inside.show(line.w, line.b, shortfalls(svm, line) > 0)

        def spare(t: float) -> None:
            room.show(street.w, street.b, shortfalls(svm, Line(street.w, street.b)) < 0, t)

        with self.say(
            "shortfall",
            "Move everything to one side. This is the point's shortfall. "
            "[inside] It is positive inside the street, "
            "[room] and negative when there is room to spare.",
        ):
            self.play(duty.morph(moved))
            self.play(Show(name))
            self.cue("inside")
            self.play(Show(inside), Tween(intrude, street, inside, run_time=2), until="room")
            self.play(Show(room), Tween(spare, room))
        whole = Formula(
            "L",
            "=",
            BOWL,
            "+",
            "sum_i",
            "alpha_i",
            f"times @slack[{quoted(self.label('shortfall', 'shortfall'))}_i]@",
            size=BODY + 2,
        )
        price = Formula("alpha_i >= 0", size=BODY + 6)
        stack(bottom, price, whole, gap=0.45)
        with self.say(
            "price",
            "Now, instead of forbidding a shortfall, charge for it. "
            "[alpha] Each point gets its own price, alpha, which is never negative. "
            "It is called a Lagrange multiplier.",
        ):
            self.play(Hide(room), plot.dots.swell(shortfalls(svm, self.slice.line(0.5)) > 0, 1.5))
            self.cue("alpha")
            self.play(Show(price), plot.dots.rings().change(plot.dots.sample, run_time=1.5))
        with self.say(
            "lagrangian",
            "Add all the charges to the objective. [name] The total is called the Lagrangian.",
        ):
            self.play(goal.morph(whole, keep=True), run_time=2)
            self.cue("name")
            self.play(Draw(Outline(whole, margin=0.16)))

    @chapter("A game of min and max")
    def game(self) -> None:
        (plot, street), svm = self.street_plot(), self.svm
        index, reach, ring = first_max(svm.alpha), Reaches(plot), plot.dots.rings()
        top, second, middle, bottom = PANEL.rows(1.1, 1.1, 2, 1.5, gap=0.12)
        play = Formula("min_(w, b)", "space", "max_(alpha >= 0)", "space", "L")
        stack(top, play)
        shortfall = f"@slack[{quoted(self.label('shortfall', 'shortfall'))}]@"
        bill = stack(second, Formula("L =", BOWL, f"+ alpha times {shortfall}", size=BODY))
        gap = Readout(f"{shortfall} =", 0, form="{:+z.2f}", color="slack")
        price, total = (
            Readout("alpha =", 0, form="{:#.3g}", color="multiplier"),
            Readout("L =", 0, form="{:z#.3g}"),
        )
        stack(middle, gap, price, total, gap=0.3)
        verdict = Formula(
            "max_alpha L =",
            f"cases(oo & quad {quoted(self.label('broken', 'if a point is inside'))}, "
            f"{BOWL} & quad {quoted(self.label('kept', 'if none is'))})",
            size=BODY - 3,
        )
        stack(bottom, verdict)

        def state(length: float, bid: float) -> None:
            line, alpha = (
                self.slice.line(length),
                bid * svm.alpha[index] * (np.arange(self.data.n) == index),
            )
            street.show(line.w, line.b)
            reach.show(line.w, line.b, [index])
            ring.show([index], 1 + bid / 4)
            gap.show(shortfalls(svm, line)[index])
            price.show(alpha[index])
            total.show(lagrangian(svm, line, alpha))

        def change(start: tuple[float, float], end: tuple[float, float]) -> Tween:
            return Tween(
                lambda t: state(*blend(start, end, t)),
                street,
                reach,
                ring,
                gap,
                price,
                total,
                run_time=2,
            )

        state(0.6, 0)
        self.play(plot.appear(), Show(street))
        with self.say(
            "players",
            "Think of a game. We choose the street, to make the total small. "
            "[rival] Then a rival sets the prices, to make it large. Watch just one of them.",
        ):
            self.play(Show(play[0], play[4], bill, total))
            self.cue("rival")
            self.play(Show(play[2], price, ring))
        with self.say(
            "punish",
            "If we leave any point inside the street, [raise] the rival raises its price, "
            "and the total grows without limit.",
        ):
            self.play(Show(reach, gap))
            self.cue("raise")
            self.play(change((0.6, 0), (0.6, 6)), until=END)
        with self.say(
            "spare",
            "If the point has room to spare, its price works in our favor. "
            "[drop] So the rival drops it to zero, and only our objective is left.",
        ):
            self.play(change((0.6, 6), (1.5, 1.5)), until="drop")
            self.play(change((1.5, 1.5), (1.5, 0)), run_time=2.5)
        with self.say(
            "same",
            "So this game is exactly our original problem, "
            "with the constraints enforced by the rival.",
        ):
            self.play(Show(verdict))
            self.play(change((1.5, 0), (1, 0)), run_time=2.5)

    @chapter("Why min becomes max")
    def swap(self) -> None:
        left, right = STAGE.columns(4.6, 8.4, gap=0.4)
        upper, lower, foot = left.rows(1.1, 3.6, 1.05, gap=0.12)
        plot, street = self.street_plot(CrowdPlot(self.data, lower, bare=True))
        chart = self.saddle(right)
        optimum, floor = (
            Readout(f"{quoted(name)} =", self.svm.primal, form="{:#.3g}", color=c, size=SMALL + 4)
            for name, c in (
                (self.label("optimum", "optimum"), "weight"),
                (self.label("floor", "floor"), "multiplier"),
            )
        )
        stack(foot, optimum, floor, gap=0.2)
        inside = plot.dots.rings(color="slack")
        first, second = (
            Formula("min_(w, b)", "space", "max_(alpha >= 0)", "space", "L"),
            Formula("max_(alpha >= 0)", "space", "min_(w, b)", "space", "L"),
        )
        stack(upper, first)
        stack(upper, second)

        def reply(length: float) -> None:
            line = self.slice.line(length)
            street.show(line.w, line.b)
            inside.show(plot.dots.among(shortfalls(self.svm, line) > 1e-6))

        def bid(start: float, end: float) -> Tween:
            def step(t: float) -> None:
                chart.show(blend(start, end, t), start)
                reply(blend(start, end, t))
                floor.show(float(self.slice.floor(blend(start, end, t))))

            return Tween(step, chart, street, inside, floor, run_time=2.5)

        def try_length(t: float) -> None:
            chart.mark(1.7 - 0.7 * t)
            reply(1.7 - 0.7 * t)

        try_length(0)
        self.play(plot.appear(), Show(street, inside, first))
        with self.say(
            "bowl",
            "Hold the boundary still, and chart our objective against the length of w. "
            "[wall] Short weights let points inside, so they are forbidden. "
            "[best] The best we can do is at this wall.",
        ):
            self.play(Show(chart.axes))
            self.play(Draw(chart.bowl), Show(chart.bowl_name))
            self.cue("wall")
            self.play(Show(chart.wall, chart.optimum))
            self.cue("best")
            self.play(Tween(try_length, chart.optimum, street, inside), until=END)
            self.play(Show(optimum, run_time=0.4))
        with self.say(
            "order",
            "Now change the order of play. [first] The rival names the prices first, "
            "and we may then pick any street at all.",
        ):
            self.play(first.morph(second), run_time=2)
            self.play(
                Show(chart.curve, chart.curve_name),
                Tween(lambda t: chart.show(0.4 * t), chart),
                run_time=2.5,
            )
        with self.say(
            "below",
            "The charges tilt our objective into this curve. Where the weights are allowed, "
            "[below] it can only drop, since no shortfall there is positive.",
        ):
            self.play(Draw(chart.curve))
            self.cue("below")
            self.play(Show(chart.discount))
        with self.say(
            "floor",
            "We pick its lowest point, even if that lets points inside. [floor] This is a floor. "
            "No legal street has an objective below it.",
        ):
            self.play(
                Hide(chart.discount),
                Show(chart.low),
                Tween(lambda t: reply(1 - 0.6 * t), street, inside),
                until="floor",
            )
            self.play(Show(chart.floor, floor.show(float(self.slice.floor(0.4)))))
        with self.say(
            "raise",
            "Every choice of prices gives a floor, and the rival wants the highest. "
            "That is why a minimum becomes a maximum.",
        ):
            self.play(Show(chart.trail))
            self.play(bid(0.4, 1), until=END)
        with self.say(
            "too-high",
            "Raise the prices too far, and the floor sinks again. "
            "[hill] The hill that it traces is the dual function.",
        ):
            self.play(bid(1, 1.65), until="hill")
            self.play(Show(chart.trail_name))
        with self.say(
            "touch",
            "The objective is a bowl, and the constraints are linear. "
            "For such problems, [touch] the highest floor touches the optimum. "
            "Min and max may swap.",
        ):
            self.play(bid(1.65, 1), until="touch")
            self.play(Pulse(chart.optimum, size=2.2, run_time=1.5))

    def saddle(self, box: Box) -> SaddleChart:
        return SaddleChart(
            box,
            self.slice,
            self.label("forbidden", "points inside"),
            self.label("floor", "floor"),
            self.label("dual-function", "dual function"),
        )

    @chapter("The dual, term by term")
    def derive(self) -> None:
        top, middle, bottom = STAGE.rows(2.5, 1.7, 1.7)
        steps = [Formula(*line.split(" | "), size=78) for line in DERIVATION]
        for step in steps:
            step.fit(top.width).at(top.at(0.5, 0.4))
        flat_b = Formula("(partial L) / (partial b) = 0", "quad ==> quad", TOTAL, "y_i", "= 0")
        flat_w = Formula(
            "(partial L) / (partial w) = 0", "quad ==> quad", "w", "=", TOTAL, "y_i", "x_i"
        )
        stack(middle, flat_b)
        flat_w.under(flat_b, "quad ==> quad", gap=0.4)
        parts = [
            Note(steps[0][2:4], self.label("objective", "objective"), "weight"),
            Note(steps[0][6:], self.label("shortfall", "shortfall"), "slack"),
        ]
        chart = self.saddle(STAGE.rows(2.7, 3.4)[1].inset(2, 3, 0, 0)).show(0.6)
        picture = View(chart.axes, chart.curve, chart.curve_name, chart.low, chart.floor)
        self.play(Show(steps[0], *parts, picture))
        with self.say(
            "expand",
            "Let us find a formula for that floor. "
            "[open] Multiply out the Lagrangian, and it has four terms.",
        ):
            self.play(Tween(lambda t: chart.show(blend(0.6, 1.2, t)), chart), until="open")
            self.play(Hide(*parts))
            self.play(
                steps[0].morph(steps[1], {3: 3, 5: 5, 6: 8, 8: 5, 9: 9, 11: 8, 13: 5, 14: 9}),
                run_time=3,
            )
        with self.say(
            "flat-b",
            "At the lowest point, every derivative is zero. [b] The bias appears only here. "
            "[sum] So the sum that multiplies it must be zero, "
            "or there would be no floor at all. [cancel] That term drops out.",
        ):
            self.play(Draw(chart.level), Pulse(chart.low, size=2.5), until="b")
            self.play(Swap(picture, flat_b[0]), Show(mark := patches("bias", steps[1][11:])))
            self.cue("sum")
            self.play(steps[1].morph(flat_b, {2: 13, 3: 14}, keep=True, shown=1))
            self.cue("cancel")
            self.play(Draw(strike := Strike(steps[1][11:])))
        self.play(Hide(mark, strike), steps[1].morph(steps[2]))
        with self.say(
            "flat-w",
            "Now the derivative in w. [sum] It says that w is a weighted sum of the points.",
        ):
            self.play(Show(flat_w[0], mark := patches("weight", steps[2][2:4], steps[2][7:])))
            self.cue("sum")
            self.play(steps[2].morph(flat_w, {2: 3, 4: 8}, keep=True, shown=1), run_time=2)
        with self.say(
            "replace",
            "That same sum appears above, [swap] so we can call it w. "
            "[join] One half, minus one, leaves minus one half.",
        ):
            self.play(Hide(mark), Show(mark := patches("multiplier", steps[2][8:], flat_w[4:])))
            self.cue("swap")
            self.play(Hide(mark), steps[2].morph(steps[3]))
            self.cue("join")
            self.play(steps[3].morph(steps[4]), run_time=2)
        limits = Formula(
            quoted(self.label("subject", "subject to")),
            "quad alpha_i >= 0, quad",
            TOTAL,
            "y_i",
            "= 0",
        )
        stack(middle, limits)
        name = stack(
            bottom, Words(self.label("wolfe", "the Wolfe dual"), BODY + 6, "multiplier", limit=8)
        )
        with self.say(
            "wolfe",
            "Finally, write each w as its sum. Only the multipliers are left. "
            "[name] Maximizing this is the Wolfe dual.",
        ):
            self.play(Show(mark := patches("weight", flat_w[2:])))
            self.play(steps[4].morph(steps[5], {4: 5}), run_time=2)
            self.cue("name")
            self.play(Hide(mark), flat_b.morph(limits), Hide(flat_w))
            self.play(Draw(Outline(steps[5], limits, margin=0.3)), Show(name))
        with self.say(
            "dots",
            "Notice that the points enter [dots] only through dot products. "
            "That will matter later.",
        ):
            self.cue("dots")
            self.play(Show(Highlight(steps[5][-1])), Pulse(steps[5][-1]))

    @chapter("Forces on the street")
    def forces(self) -> None:
        svm, y = self.svm, self.data.y
        signed = (y[:, None] * svm.X)[svm.support]
        plot, street = self.street_plot(CrowdPlot(self.data, include=[ORIGIN, *signed]))
        forces, rings = Forces(plot, svm), plot.dots.rings()
        top, bottom = PANEL.rows(1, 1)
        law = stack(top, Formula(BALANCE, "= 0"))
        sides = [self.label("circles", "circles"), self.label("triangles", "triangles")]
        bars = Bars(
            bottom.rows(2, 1)[0],
            sides,
            svm.alpha.sum() / 2,
            ["positive", "negative"],
            "{:.2f}" if 0.1 < svm.alpha.sum() < 1e3 else "{:.3g}",
        )
        table = multiplier_table(PANEL, svm, self.label("shortfall", "shortfall"))
        pushing = len(svm.support)
        self.play(plot.appear(), Show(street))
        with self.say(
            "solve",
            "Solve the dual, and these are the multipliers. "
            "[force] A point with a high price is hard to keep out, "
            "so picture each one as a force on the street.",
        ):
            self.play(
                rings.change(svm.support), Show(forces.values, table.head, *table.rows[:pushing])
            )
            self.cue("force")
            self.play(*(arrow.grow(1.5) for arrow in forces.arrows))
        if not svm.alpha_unique:
            with self.say(
                "not-unique",
                "Here the load could be shared in other ways, and give the same street.",
            ):
                self.play(plot.dots.swell(svm.on_margin, 2))
        if len(svm.on_margin) < self.data.n:
            room, clear = Reaches(plot, "muted", 2), shortfalls(svm, self.best) < -1e-6
            with self.say(
                "zero",
                "Every other multiplier is zero. [why] A point with room to spare is not "
                "touching the street, so it cannot push. The rival drops its price.",
            ):
                self.play(plot.dots.swell(svm.alpha == 0), Show(*table.rows[pushing:], lag=0.3))
                self.cue("why")
                self.play(
                    Show(room),
                    Tween(
                        lambda t: room.show(self.best.w, self.best.b, clear, t), room, run_time=1.5
                    ),
                )
            self.play(Hide(room))
        with self.say(
            "balance",
            "The condition from the bias says that the forces balance. "
            "[plus] The circles push [minus] exactly as hard as the triangles.",
        ):
            self.play(Swap(table, law))
            self.cue("plus")
            self.play(
                Show(bars.rows[0]),
                bars.grow(0, svm.alpha[y > 0].sum()),
                plot.dots.swell((y > 0) & (svm.alpha > 0)),
            )
            self.cue("minus")
            self.play(
                Show(bars.rows[1]),
                bars.grow(1, svm.alpha[y < 0].sum()),
                plot.dots.swell((y < 0) & (svm.alpha > 0)),
            )

        top, bottom = PANEL.rows(1.2, 4.7, gap=0.1)
        order = descending(svm.beta[svm.support])
        rows = svm.support[order]
        colors = [class_color(label) for label in y[rows]]
        chain = VectorSum(bottom, pulls(svm)[order], colors, "w")
        rays = [
            Arrow(plot, ORIGIN, x, color, thickness=0.035)
            for x, color in zip(svm.X[rows], colors, strict=True)
        ]
        with self.say(
            "chain",
            "Now build w. Take each support vector, [each] scale it by its multiplier and its "
            "label, and lay them tip to tail.",
        ):
            self.play(Hide(law, bars, *forces.arrows))
            self.play(
                Show(stack(top, Formula("w =", PULL, size=BODY + 4)), chain.plot),
                *(ray.grow() for ray in rays),
            )
            self.cue("each")
            for i, ray in enumerate(rays):
                self.play(chain.take(i, ray, y[rows[i]]), run_time=5 / len(rays))
        with self.say(
            "sum",
            "They add up to w, [square] at a right angle to the street. "
            "No other point has any part in it.",
        ):
            self.play(chain.total.grow(1.5))
            self.cue("square")
            self.play(Draw(street.edges, chain.square()))

    @chapter("Where b comes from")
    def bias(self) -> None:
        (plot, street), svm, best = self.street_plot(), self.svm, self.best
        order = svm.support[descending(svm.alpha[svm.support])][:3]
        top, middle, rest, bottom = PANEL.rows(1, 1, 2.6, 0.9)
        tight = Formula("w dot x_i", "+", "b", "=", "y_i")
        solved = Formula("b", "=", "y_i", "-", "w dot x_i")
        stack(top, tight)
        stack(middle, solved)
        sums = [bias_sum(svm, index) for index in order]
        stack(rest, *sums, gap=0.3)
        value, wrong = Readout("b =", best.b, color="bias"), plot.dots.rings(color="slack")
        stack(bottom, value)

        def slide(offset: float) -> None:
            line = Line(best.w, best.b + offset)
            street.show(line.w, line.b)
            value.show(line.b)
            wrong.show(plot.dots.among(shortfalls(svm, line) > 1e-6))

        known = stack(top, Formula("w =", vector(best.w, color="weight"), size=BODY + 4))
        question = Question(self.label("question", "But where does the street sit?"), rest)
        slide(0.7)
        self.play(plot.appear(), Show(street, value, wrong, known, question))
        with self.say(
            "loose",
            "The bias dropped out of the dual. So we know the street's direction and width, "
            "but it is still free to slide.",
        ):
            self.play(
                Tween(lambda t: slide(0.7 * np.cos(3 * np.pi * t)), street, value, wrong), until=END
            )
        light = plot.dots.spotlight(order[0])
        with self.say(
            "pin",
            "A point that pushes must be touching its edge. "
            "[touch] There, its score equals its label. [solve] Solve that for the bias.",
        ):
            self.play(light.close_in(), Hide(known, question))
            self.play(Tween(lambda t: slide(0.7 * (t - 1)), street, value, wrong), until="touch")
            self.play(Show(tight))
            self.cue("solve")
            self.play(tight.morph(solved, {3: 1}, keep=True))
        with self.say("agree", "Any support vector will do. They all give {b:.2f}.", b=best.b):
            self.play(Show(sums[0]))
            for index, line in zip(order[1:], sums[1:], strict=True):
                self.play(
                    Hide(light),
                    (light := plot.dots.spotlight(index)).close_in(),
                    Show(line),
                    run_time=1.2,
                )
        self.wait(0.8)

    @chapter("Four conditions")
    def conditions(self) -> None:
        svm, (left, right) = self.svm, STAGE.columns(3.4, 9.8, gap=0.35)
        plot, street = self.street_plot(CrowdPlot(self.data, left, bare=True))
        forces, (upper, lower) = Forces(plot, svm).arrows, right.rows(4.8, 1.3)
        head = (
            self.label("name", "KKT"),
            self.label("condition", "condition"),
            self.label("found", "on this data"),
        )
        names = (
            self.label("feasible", "primal feasibility"),
            self.label("signs", "dual feasibility"),
            self.label("stationary", "stationarity"),
            self.label("contact", "complementarity"),
        )
        table = kkt_table(right, svm, head, names, self.label("error", "error"))
        self.play(plot.appear(), Show(street))

        def fill(r: int, *moves: Tween) -> None:
            self.play(
                Show(table.rows[r][2]), Pulse(table.rows[r][1], size=1.08), *moves, run_time=1.4
            )

        with self.say(
            "kkt",
            "Four conditions, named for Karush, Kuhn and Tucker, sum it all up. "
            "Let us check them on our numbers.",
        ):
            self.play(Show(table.head))
            self.play(Show(*(View(*row[:2]) for row in table.rows), lag=0.8), run_time=4)
        with self.say(
            "first", "No point is inside the street. [second] No multiplier is negative."
        ):
            fill(0, Draw(street.edges))
            self.cue("second")
            fill(1, *(arrow.grow() for arrow in forces))
        with self.say(
            "third",
            "The forces balance, [build] and they build w. "
            "[fourth] And only a point that touches the street can push.",
        ):
            fill(2, Pulse(*forces, size=1.05))
            self.cue("build")
            fill(3)
            self.cue("fourth")
            fill(4, plot.dots.swell(svm.support))
        meet = Formula(
            quoted(self.label("primal", "primal")),
            "space",
            number(svm.primal, 3, "weight"),
            "quad = quad",
            number(svm.dual, 3, "multiplier"),
            "space",
            quoted(self.label("dual", "dual")),
        )
        stack(lower, meet)
        chart = self.saddle(upper).show(0.4)
        chart.mark(1)
        picture = View(chart.axes, chart.bowl, chart.bowl_name, chart.wall, chart.optimum)
        picture.add(chart.floor, chart.low, chart.trail)
        self.wait(1)
        with self.say(
            "meet",
            "When all four hold, our objective, the primal, [dual] meets the floor. "
            "[global] No legal street can get below a floor. So this one is the best of all, "
            "not just the best nearby.",
        ):
            self.play(Swap(table, View(picture, meet[:3])))
            self.play(
                Tween(lambda t: chart.show(blend(0.4, 1, t)), chart, run_time=2), until="dual"
            )
            self.play(Show(meet[3:]), Pulse(chart.optimum, size=2.2))
            self.cue("global")
            self.play(Draw(chart.level, Outline(meet)), run_time=2)
        idea = self.label("idea", "The forces that hold the street\nprove that it is the widest.")
        with self.say(
            "close",
            "The multipliers are the forces that hold the street in place, "
            "and the floor that they set proves that it is the widest.",
        ):
            self.play(Swap(picture, Question(idea, upper)), *(arrow.grow(2) for arrow in forces))
        self.wait(0.8)


def patches(color: str, *terms: View) -> View:
    return View(*(Highlight(each, color=color) for each in terms))
