"""The perceptron: a line that learns from its own mistakes."""

import numpy as np

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    SMALL,
    Arrow,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Learner,
    Note,
    Outline,
    Plot,
    Pulse,
    Question,
    Readout,
    Show,
    Street,
    Swap,
    Tween,
    View,
    Weights,
    Words,
    arrow_scale,
    blend,
    class_color,
    number,
    quoted,
    right_angle,
    row,
    stack,
)
from linclass.learn import Dataset, fit_perceptron
from linclass.learn.geometry import (
    imperfect_rule,
    line_of,
    rotated,
    some_of_each_class,
    widest_street,
)
from linclass.learn.ties import first_max, first_min
from linclass.lecture import END, chapter
from linclass.lessons.perceptron.arithmetic import example_table, signed_score, weight_sum
from linclass.lessons.shared.run_ending import run_ending
from linclass.lessons.shared.run_panel import MistakeChart, weight_figures
from linclass.lessons.shared.weight_space import Shadow

EXPLAINED = 3
"""So many updates are shown in full, before the lecture speeds up."""
ONE_BY_ONE = 12
"""With more updates than this still to come, the rest is a time-lapse."""
ROW = Dataset(np.array([[0.2], [0.6], [1.0], [2.0], [2.5], [3.0]]), np.repeat([-1, 1], 3))
"""Points that no boundary through the origin separates."""


class Perceptron(DataLecture):
    title = "The perceptron"
    summary = "A line that learns to separate two classes, by leaning toward each of its mistakes."
    defaults = {
        **DataLecture.defaults,
        **{"data": "separable", "n": 20, "gap": 0.1, "seed": 2696},
        **dict.fromkeys(("bias", "w0", "max_epochs", "shuffle")),
    }
    key_moment = ("training.watch", "training.time-lapse", "training.bumpy", "training.clean")
    poster = "update.slide"

    def prepare(self) -> None:
        data, chosen = self.load(), self.settings
        self.run = self.records["perceptron"] = fit_perceptron(
            data.X,
            data.y,
            bias=chosen.data != "separable" if chosen.bias is None else chosen.bias,
            w0=self.first_weights(),
            max_epochs=chosen.max_epochs or 200,
            shuffle=bool(chosen.shuffle),
            seed=self.seed,
        )
        self.total = len(self.run.indices)
        self.row_run = self.records["bias"] = fit_perceptron(ROW.X, ROW.y)
        self.guess = imperfect_rule(data)
        self.product = "y thin (w dot x + b)" if self.run.bias else "y thin (w dot x)"

    def data_plot(self) -> Plot:
        """The same view in every chapter: the data, the probe x, and the first few weights."""
        early = self.run.weights[: EXPLAINED + 1]
        near = np.abs(early).max(axis=1) <= 1.3 * np.abs(self.data.X).max()
        probes = [self.probe(degrees) for degrees in (45, 90, 135, 180)]
        return Plot(self.data, include=[self.guess, *probes, *early[near]])

    def probe(self, degrees: float) -> np.ndarray:
        return 0.7 * rotated(self.guess, degrees)

    @chapter("Two classes")
    def question(self) -> None:
        plot, data = self.data_plot(), self.data
        question = Question(self.label("question", "Can a machine learn from its own mistakes?"))
        with self.say(
            "open",
            "Here are {n} points, of two kinds. [ask] Could a machine learn to tell them apart, "
            "from nothing but its own mistakes?",
            n=data.n,
        ):
            self.play(Show(plot))
            self.play(plot.dots.appear(), until="ask")
            trial = Learner(plot, self.run, min(1, self.total))
            self.play(Show(question, trial.boundary, trial.wrong))
            self.play(trial.advance(self.total, 4.5))
            self.wait(0.5)
        self.play(Hide(trial.boundary, trial.wrong))
        self.name_classes(plot)
        self.describe_data(plot)
        if street := widest_street(data):
            gap = Street(plot, line_of(street).w, street.b)
            with self.say(
                "gap",
                "An empty gap runs between them, [line] so a straight line can separate the two.",
            ):
                self.play(Show(gap.band))
                self.cue("line")
                self.play(Draw(gap.line))
            self.play(Hide(gap))
        else:
            with self.say(
                "overlap",
                "No straight line separates these classes. "
                "We will see what that does to the learning.",
            ):
                self.play(plot.dots.swell(data.y > 0))
                self.play(plot.dots.swell(data.y < 0))

        listed = some_of_each_class(data, 5)
        table = example_table(data.subset(listed))
        with self.say(
            "numbers",
            "But the machine sees no picture. [list] It gets a list: "
            "the coordinates x of each point, "
            "and its label, y. It reads one row at a time.",
        ):
            self.play(Hide(question))
            self.cue("list")
            self.play(Show(table.head))
            for index, entry in zip(listed, table.rows, strict=True):
                light = plot.dots.spotlight(index)
                self.play(Show(entry), light.close_in())
                self.wait(0.3)
                self.play(Hide(light, run_time=0.25))

    @chapter("A vector makes a line")
    def weights(self) -> None:
        plot, w = self.data_plot(), self.guess
        arrow, rule = self.guess_arrow(plot), Boundary(plot, w)
        probe = Arrow(plot, ORIGIN, ORIGIN, "ink", "x", thickness=0.04).clear_of(plot.dots)
        dot = Formula("w dot x", "=", "w_1 x_1 + w_2 x_2")
        score = Readout(quoted(self.label("score", "score:")), 0, form="{:z.2f}")
        plus = Formula("w dot x > 0", "quad ==> quad", "@positive[+1]@", size=BODY + 6)
        minus = Formula("w dot x < 0", "quad ==> quad", "@negative[-1]@", size=BODY + 6)
        memory = Weights(w, 0).w
        shadow = Shadow(plot, w / np.linalg.norm(w))
        stack(PANEL, memory, dot, score, plus, minus, gap=0.6)

        def aim(degrees: float) -> None:
            x = self.probe(degrees)
            probe.show(ORIGIN, x)
            value = float(w @ x)
            color = class_color(value) if degrees != 90 else "ink"
            score.show(value).number.digits.paint(color)
            shadow.show(x).paint(color)

        def swing(start: float, end: float) -> Tween:
            return Tween(lambda t: aim(blend(start, end, t)), probe, score, shadow, run_time=1.5)

        aim(60)
        self.play(plot.appear())
        with self.say(
            "vector", "The perceptron's whole memory is [arrow] one vector, w, called the weights."
        ):
            self.play(Fade(plot.dots, to=0.3))
            self.cue("arrow")
            self.play(arrow.grow(), Show(memory))
        with self.say(
            "score",
            "To judge [point] a point x, it takes [dot] the dot product with w. "
            "[score] Call that the score. [shadow] It grows with the shadow that x casts along w.",
        ):
            self.cue("point")
            self.play(probe.grow())
            self.cue("dot")
            self.play(Show(dot))
            self.cue("score")
            self.play(Show(score))
            self.cue("shadow")
            self.play(Draw(shadow))
            self.play(swing(60, 35), until=END)
        with self.say(
            "signs",
            "When x leans the same way as w, the score is positive. "
            "[away] When it leans away, the score is negative.",
        ):
            self.play(swing(35, 58), until="away")
            self.play(swing(58, 160), until=END)
        with self.say(
            "zero",
            "The score is zero when x is at a right angle to w. [line] Those places form a line: "
            "the boundary.",
        ):
            self.play(swing(160, 90), until="line")
            self.play(Show(corner := right_angle(plot, ORIGIN, w)), Hide(probe.tag))
            self.play(Draw(rule.line))
        with self.say(
            "sides",
            "On the side that w points to, the perceptron predicts plus one. "
            "[other] On the other side, minus one.",
        ):
            self.play(
                Hide(probe, score, shadow, corner), Show(rule.positive, plus), Fade(plot.dots, to=1)
            )
            self.cue("other")
            self.play(Show(rule.negative, minus))

        def turn(t: float) -> None:
            turned = rotated(w, 45 * np.sin(2 * np.pi * t))
            arrow.show(ORIGIN, turned)
            rule.show(turned)
            memory.show(*turned)

        with self.say(
            "turn",
            "Turn w, and the boundary turns with it. "
            "So learning means finding the right direction for w.",
        ):
            self.play(Tween(turn, arrow, rule, memory), until=END)

    @chapter("What counts as a mistake")
    def mistakes(self) -> None:
        plot, data, w = self.data_plot(), self.data, self.guess
        products = data.y * (data.X @ w)
        rings = plot.dots.rings(color="mistake")
        question = Question(self.label("question", "How can it tell, from the numbers alone?"))
        self.play(plot.appear(), Show(Boundary(plot, w), self.guess_arrow(plot)))
        with self.say(
            "ringed",
            "This w gets {wrong:# point|# points} wrong. "
            "[ask] How can the machine tell, without looking?",
            wrong=int((products <= 0).sum()),
        ):
            self.play(rings.change(products <= 0))
            self.cue("ask")
            self.play(Show(question))

        product = Formula("y", "thin (w dot x)")
        test = Formula("y", "thin (w dot x)", "<=", "0")
        shown = [i for i in (first_max(products), first_min(products)) if products[i] != 0]
        sums = {i: signed_score(data.y[i], data.X[i] @ w) for i in shown}
        top, rest = PANEL.rows(1, 1.3)
        product.at(top.center)
        test.at(top.center)
        stack(rest, *sums.values(), down=0.2)
        with self.say("product", "Multiply the score by the label."):
            self.play(Swap(question, product))
        for index, line in sums.items():
            light = plot.dots.spotlight(index)
            if products[index] > 0:
                words = self.say(
                    "agree",
                    "Here the label and the score have the same sign, "
                    "[so] so the product is positive.",
                )
            else:
                words = self.say(
                    "disagree",
                    "For a point on the wrong side, the signs disagree, "
                    "[so] so the product is negative.",
                )
            with words:
                self.play(light.close_in(), Show(line[:3]))
                self.cue("so")
                self.play(Show(line[3:]))
            self.play(Hide(light))
        with self.say(
            "test",
            "That gives one test for both classes. [rule] A point is a mistake when this product "
            "is zero or less. Zero counts, because a point on the boundary is on neither side.",
        ):
            self.cue("rule")
            self.play(product.morph(test))
            name = Note(test, self.label("mistake", "a mistake"), "mistake")
            self.play(Show(name), plot.dots.swell(products <= 0))

    @chapter("Learning from a mistake")
    def update(self) -> None:
        plot, run = self.data_plot(), self.run
        steps = min(EXPLAINED, self.total)
        learner = self.learner(plot, 0, run.weights[: steps + 1])
        top, middle, bottom = PANEL.rows(1.5, 2.9, 1.5)
        laws = [Formula("w <- w + y x"), *[Formula("b <- b + y", size=BODY)] * run.bias]
        law = View(*stack(top, *laws, gap=0.25))
        self.play(plot.appear(), Show(learner.boundary, self.weight_readout(learner, bottom)))
        if run.bias:
            with self.say(
                "with-bias",
                "For this data we also add a number b, the bias, to every score. "
                "It lets the boundary leave the origin.",
            ):
                self.play(Show(score := stack(middle, Formula("w dot x + b"))))
            self.play(Hide(score))
        if run.w0.any():
            with self.say("start-given", "Now to learn. We are given this w to start from."):
                self.play(learner.arrow.grow(), Show(learner.wrong))
        else:
            zero = Formula(self.product, "= 0")
            stack(middle, zero, down=0.1)
            verdict = Note(zero, self.label("all", "for every point"), "mistake")
            with self.say(
                "start",
                "Now to learn. We start with w at zero, so there is no boundary yet. "
                "[all] Every score is zero, and every point is a mistake.",
            ):
                self.play(Show(learner.arrow))
                self.cue("all")
                self.play(Show(zero), learner.wrong.grow(1.5))
                self.play(Show(verdict))
            self.play(Hide(zero, verdict))
        if not steps:
            with self.say(
                "nothing",
                "It makes no mistakes, so there is nothing to learn. "
                "Had there been one, [rule] we would add y times x to w.",
            ):
                self.cue("rule")
                self.play(Show(law))
        for t in range(steps):
            self.explain_update(learner, t, law, middle)

    def explain_update(self, learner: Learner, t: int, law: View, box: Box) -> None:
        plot, run, index = learner.plot, self.run, self.run.indices[t]
        x, y, light = run.X[index], run.y[index], plot.dots.spotlight(index)
        step = Arrow(plot, ORIGIN, x, class_color(y), "y x", thickness=0.045)
        step.tagged(-1).clear_of(plot.dots).giving_way_to(learner.arrow)
        test = stack(PANEL, signed_score(y, run.decide(x[None], t)[0]), down=0.45)
        test.add(Note(test, self.label("mistake", "a mistake"), "mistake"))
        if t == 0:
            with self.say(
                "first",
                "Take the first mistake. [rule] The whole learning rule is this: "
                "add the point, times its label, to w.",
            ):
                self.play(light.close_in(), Show(test))
                self.play(step.grow(named=y > 0))
                self.cue("rule")
                self.play(Show(law))
        else:
            with self.say(
                "next",
                "That leaves {wrong:# mistake|# mistakes}. "
                "We go on through the list, [stop] and stop at the next one.",
                wrong=int(run.mistakes[t]),
            ):
                self.play(plot.dots.swell(run.wrong(t)))
                self.cue("stop")
                self.play(light.close_in(), Show(test))
                self.play(step.grow(named=False))
        if x.any():
            self.add_step(learner, t, step, test, box)
        else:
            with self.say("origin", "This point is the origin, so adding it leaves w as it is."):
                self.play(Hide(test, step), learner.advance(t + 1), until=END)
        self.play(Hide(light, run_time=0.25))

    def add_step(self, learner: Learner, t: int, step: Arrow, test: View, box: Box) -> None:
        """Flip the point's arrow if its label says so, and add it to w."""
        run, tip, index = self.run, learner.arrow.tip, self.run.indices[t]
        push = learner.zoom * run.y[index] * run.X[index]
        stack(box, sum_ := weight_sum(run.weights[t], run.weights[t + 1]))
        if run.y[index] < 0:
            with self.say(
                "flip",
                "Its label is minus one, so the arrow flips. We push w away from this point.",
            ):
                self.play(step.go_to(ORIGIN, push), Show(step.tag), run_time=1.6)
        self.play(Hide(test, run_time=0.25))
        if tip.any():
            with self.say("slide", "Slide the arrow to the tip of w."):
                self.play(
                    step.go_to(tip, tip + push),
                    Show(sum_.head, sum_.rows[0], lag=0.5),
                    Fade(step.tag, to=1, run_time=1.2),
                    run_time=1.6,
                )
        else:
            self.play(step.go_to(tip, tip + push, 0.6), Show(sum_.head, sum_.rows[0]))
        if not run.weights[t + 1].any():
            line = self.say("cancel", "The sum is zero, so there is no boundary.")
        elif not tip.any():
            line = self.say("born", "This is our new w. The boundary lies at a right angle to it.")
        elif np.linalg.matrix_rank(run.weights[t : t + 2]) == 2:
            line = self.say("turn", "The sum is the new w, and the boundary swings with it.")
        else:
            line = self.say("sum", "The sum is the new w.")
        with line:
            added = Hide(step.tag) if tip.any() else Fade(step, to=0, run_time=2)
            self.play(learner.advance(t + 1, 2), Show(sum_.rows[1]), added)
        if not learner.boundary.in_view and run.weights[t + 1].any():
            with self.say("unseen", "For now, no boundary crosses the plot."):
                self.play(Pulse(learner.arrow))
        self.play(Hide(step, sum_))

    @chapter("Why adding helps")
    def why(self) -> None:
        if not self.total:
            return
        plot, run = self.data_plot(), self.run
        t = min(EXPLAINED, self.total) - 1
        learner = self.learner(plot, t, run.weights[t : t + 2])
        index = run.indices[t]
        before, after = (run.y[index] * run.decide(run.X[[index]], k)[0] for k in (t, t + 1))
        one = " + 1" * run.bias
        grown = "(w + y x) dot x" + " + b + y" * run.bias
        new = Formula(f"y thin ({grown})" if run.bias else f"y thin {grown}", size=BODY + 6)
        opened = Formula("=", self.product, "+", "y^2", f"(x dot x{one})", size=BODY + 6)
        simple = Formula("=", self.product, "+", f"norm(x)^2{one}", size=BODY + 6)
        gain = Formula(
            number(before), "+", number(after - before), "=", number(after), size=BODY + 6
        )
        rows = PANEL.rows(1, 1, 1, 1, 1.4)
        for formula, box in zip((new, opened, simple, gain), (0, 1, 1, 3), strict=True):
            stack(rows[box], formula)
        self.play(plot.appear(), Show(learner, self.weight_readout(learner, rows[4])))
        with self.say(
            "ask",
            "Why does that help? Rewind one update, "
            "[test] and test this point with the new weights.",
        ):
            self.play(plot.dots.spotlight(index).close_in())
            self.cue("test")
            self.play(Show(new))
        with self.say(
            "expand",
            "Multiply out. We get the old value, [extra] and an extra term. "
            "[square] The label squared is one, so the extra term is a squared length.",
        ):
            self.play(Show(opened[:2]))
            self.cue("extra")
            self.play(Show(opened[2:]))
            self.cue("square")
            self.play(Show(mark := Highlight(opened["y^2"])))
            self.wait(0.7)
            self.play(Hide(mark), opened.morph(simple, {3: 4}))
        with self.say(
            "rise",
            "That is never negative. [go] Here it lifts the value from {before:.2f} to "
            "{after:.2f}.",
            before=before,
            after=after,
        ):
            self.play(Show(Note(simple[3], Formula(">= 0", size=SMALL + 4))))
            self.cue("go")
            self.play(learner.advance(t + 1), Show(*gain, lag=0.4), until=END)
        spoiled = np.setdiff1d(run.wrong(t + 1), run.wrong(t))
        if after <= 0:
            with self.say(
                "not-yet",
                "The point is still wrong. One update is a nudge, and it may take several.",
            ):
                self.play(plot.dots.swell([index]))
        if len(spoiled):
            with self.say(
                "spoil",
                "But the rule looks at one point only. "
                "This update spoiled {count:# point|# points} that had been right.",
                count=len(spoiled),
            ):
                self.play(plot.dots.swell(spoiled), until=END)

    @chapter("Pass after pass")
    def training(self) -> None:
        plot, run, total = self.data_plot(), self.run, self.total
        done = min(EXPLAINED, total)
        learner = self.learner(plot, done, run.weights)
        top, bottom = PANEL.rows(4.4, 1.4, gap=0.1)
        names = self.label("updates", "updates"), self.label("mistakes", "mistakes")
        chart = MistakeChart(learner, top, *names)
        self.play(plot.appear(), Show(learner, self.weight_readout(learner, bottom)))
        with self.say(
            "repeat",
            "So we go through the list again and again. Each trip is called a pass. "
            "[chart] This chart counts the points that are wrong after every update.",
        ):
            self.cue("chart")
            self.play(Show(chart))
        if total - done > ONE_BY_ONE:
            with self.say(
                "time-lapse",
                "There are {left} more updates, so here they are in a time-lapse.",
                left=total - done,
            ):
                self.play(Show(chart.badge(self.label("badge", "time-lapse"))))
                self.play(learner.advance(total, 9))
        elif total > done:
            with self.say("watch", "Watch it work. Spot a mistake, update w, and move on."):
                for t in range(done, total):
                    light = plot.dots.spotlight(run.indices[t])
                    self.play(light.close_in(), run_time=min(0.6, 3 / (total - done)))
                    self.play(learner.advance(t + 1), run_time=min(1, 5 / (total - done)))
                    self.play(Hide(light, run_time=0.15))
        if (np.diff(run.mistakes) > 0).any():
            with self.say(
                "bumpy",
                "Notice that the count does not fall steadily. "
                "[some] Some updates make things worse.",
            ):
                self.play(Draw(chart.curve.line), until="some")
                self.play(Draw(chart.rises(run.mistakes)))
        self.conclude_run(plot, learner)

    def conclude_run(self, plot: Plot, learner: Learner) -> None:
        run = self.run
        if not run.mistakes[-1]:
            checked, n = plot.dots.rings(color="weight"), self.data.n
            with self.say("clean", "One more pass checks every point, and finds nothing to fix."):
                self.add(checked)
                self.play(
                    Tween(lambda t: checked.show(np.arange(round(t * n))), checked), until=END
                )
            self.play(Hide(checked))
        with run_ending(self, learner):
            self.play(Draw(learner.boundary.line), plot.dots.swell(run.wrong()), run_time=2)

    @chapter("The bias")
    def bias(self) -> None:
        flat, lifted = np.c_[ROW.X, np.zeros(ROW.n)], np.c_[ROW.X, np.ones(ROW.n)]
        plot = Plot(Dataset(flat, ROW.y, ("x1", "")), include=[(-0.5, -0.6), (3.2, 1.9)])
        floor = plot.curve(plot.limits.corners[:2, 0], (0, 0), "muted", stroke=2.5)
        shelf = plot.curve(plot.limits.corners[:2, 0], (1, 1), "muted", dashed=True, stroke=2.5)
        rule, states = Boundary(plot, (1, 0)), self.row_run.states
        lift = Formula("x", "quad --> quad", "(x, 1)")
        score = Formula("(w, b) dot (x, 1)", "=", "w dot x + b")
        w, b = (
            Readout(f"{name} =", 0, form="{:+z.1f}", color=color)
            for name, color in (("w", "weight"), ("b", "bias"))
        )
        law = Formula("w <- w + y x, quad b <- b + y", size=BODY)
        stack(PANEL, lift, score, law, row(w, b, gap=0.7), gap=0.8)
        rings = plot.dots.rings(ROW.y < 0, "mistake")
        question = Question(self.label("question", "What if the cut belongs somewhere else?"))
        middle = (ROW.X[ROW.y < 0].max() + ROW.X[ROW.y > 0].min()) / 2
        wanted = plot.curve((middle, middle), (-0.4, 0.4), "bayes", dashed=True)
        with self.say(
            "stuck",
            "One loose end. A boundary made from w alone must pass through the origin. "
            "[row] Take these points on a number line. [zero] They need a cut well away from zero.",
        ):
            self.play(Show(plot, floor, Arrow(plot, ORIGIN, ORIGIN, "ink", thickness=0.08)))
            self.play(Show(rule, question))
            self.cue("row")
            self.play(plot.dots.appear(), Show(plot.legend))
            self.cue("zero")
            self.play(Show(rings), Draw(wanted))
        with self.say(
            "lift",
            "The trick is to give every point one more coordinate, [up] always equal to one.",
        ):
            self.play(Hide(rule, rings, wanted), Swap(question, lift))
            self.cue("up")
            height = Formula("1", size=SMALL, color="muted", halo=True).at(
                plot.to_frame((-0.5, 1.15))
            )
            self.play(
                Tween(lambda t: plot.dots.show(blend(flat, lifted, t)), plot.dots, run_time=1.5),
                Show(shelf, height),
            )
        with self.say(
            "weight",
            "The new coordinate gets its own weight, called the bias, b. "
            "[adds] It simply adds to the score.",
        ):
            self.play(Show(score[0]))
            self.cue("adds")
            self.play(Show(score[1:]))

        def learn(t: float) -> None:
            at = 1 + t * (len(states) - 2)
            state = [np.interp(at, range(len(states)), column) for column in states.T]
            rule.show(state)
            w.show(state[0])
            b.show(state[1])
            rings.show(ROW.y * (lifted @ state) <= 0)

        learn(0)
        with self.say(
            "same",
            "Now run the very same rule. The boundary still passes through the origin, "
            "but it can tilt, [cut] and so it can cut the row of points anywhere.",
        ):
            self.play(Show(rule, rings, w, b, law))
            self.play(Tween(learn, rule, rings, w, b), until=END)

    @chapter("The idea")
    def idea(self) -> None:
        plot, run = self.data_plot(), self.run
        learner = self.learner(plot, 0, run.weights)
        test = Formula(self.product, "<= 0")
        law = Formula("w <- w + y x" + ", quad b <- b + y" * run.bias)
        when, then = (
            Words(text, BODY, "muted", limit=5)
            for text in (self.label("when", "whenever"), self.label("then", "do"))
        )
        top, bottom = PANEL.rows(4.5, 1.4)
        card = stack(top.grown(-0.3), when, test, then, law)
        self.play(plot.appear(), Show(learner, self.weight_readout(learner, bottom)))
        with self.say(
            "close",
            "That is the whole perceptron. [when] Whenever you get a point wrong, "
            "[then] lean toward the right answer. If any weights separate the classes, "
            "you will find some.",
        ):
            self.cue("when")
            self.play(Show(when, test), until="then")
            self.play(Show(then, law, run_time=1), learner.advance(self.total, 5), until=END)
        self.play(Draw(Outline(card)))
        self.wait(1)

    def guess_arrow(self, plot: Plot) -> Arrow:
        return Arrow(plot, ORIGIN, self.guess, "weight", "w").clear_of(plot.dots)

    def learner(self, plot: Plot, t: int, shown: np.ndarray) -> Learner:
        """The run after t updates, with its arrow scaled so that the weights `shown` will fit."""
        learner = Learner(plot, self.run, t, arrow_scale(plot, shown))
        learner.arrow.clear_of(plot.dots)
        return learner

    def weight_readout(self, learner: Learner, box: Box) -> View:
        """The weights in figures, and the scale of the arrows if they have had to shrink."""
        ratio = round(1 / learner.zoom)
        note = self.label("scale", "arrows drawn at scale 1 : {ratio}", ratio=ratio)
        return weight_figures(learner, note, box)
