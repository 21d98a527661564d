"""The kernel perceptron: count the mistakes, and put a bump on each."""

from contextlib import AbstractContextManager
from functools import cached_property

import numpy as np

from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    SMALL,
    STAGE,
    TINY,
    Arrow,
    Axes,
    Axis,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Layer,
    Learner,
    Note,
    Outline,
    Plot,
    Pulse,
    Question,
    Readout,
    Series,
    Show,
    Swap,
    Tween,
    View,
    Words,
    arrow_scale,
    blend,
    class_color,
    quoted,
    stack,
)
from linclass.draw.text.words import figure
from linclass.kernel_lecture import KernelLecture
from linclass.learn import (
    Kernel,
    KernelPerceptronRecord,
    PerceptronRecord,
    SVMRecord,
    Unequal,
    error_rate,
    fit_kernel_perceptron,
    fit_perceptron,
    fit_svm,
    is_separable,
)
from linclass.learn.expansion import Bumps
from linclass.learn.geometry import rotated
from linclass.lecture import END, chapter
from linclass.lessons.kernel_perceptron.abacus import Abacus, point_name
from linclass.lessons.kernel_perceptron.facts import (
    BEST_OFFSET,
    Rule,
    averaged,
    decent_stop,
    errors_on,
    latest,
    unequal_line_risk,
)
from linclass.lessons.kernel_perceptron.kernel_learner import KernelLearner
from linclass.lessons.kernel_perceptron.unequal import Densities, clouds, risk_level
from linclass.lessons.shared.kernel_views import Tally, kernel_source, nearest_to, shading
from linclass.lessons.shared.machine import FitCard, Machine
from linclass.lessons.shared.relief import Relief
from linclass.lessons.shared.rule_card import rule_card
from linclass.lessons.shared.run_ending import run_ending
from linclass.lessons.shared.run_panel import MistakeChart

EXPLAINED = 4
"""So many updates are shown in full, before the lecture speeds up."""
ONE_BY_ONE = 10
"""With more updates than this still to come, the rest is a time-lapse."""
FRESH = 10_000
MOST_COMPARED = 4000
"""With more training points than this, the SVM is fitted to a sample of them."""
JOLTS = 4
"""So many last updates of the run on the Gaussians are shown one by one."""
UNEQUAL = Unequal()
SUM = ("sum_i", "alpha_i", "y_i")


class KernelPerceptron(KernelLecture):
    title = "The kernel perceptron"
    summary = "Count the mistakes in place of keeping weights, and a perceptron can learn a curve."
    defaults = {
        **KernelLecture.defaults,
        **{"data": "moons", "n": 26, "seed": 2718},
        **dict.fromkeys(("bias", "max_epochs", "shuffle")),
    }
    key_moment = ("bending.another", "bending.bend")
    poster = "bending.others"

    def prepare(self) -> None:
        train, chosen = self.load_split(), self.settings
        # Files are often sorted by class, and then each pass ends biased toward the last class.
        self.shuffled = self.held_out if chosen.shuffle is None else chosen.shuffle
        self.run = self.records["kernel-perceptron"] = fit_kernel_perceptron(
            train.X,
            train.y,
            kernel=self.kernel,
            bias=not self.kernel.radial if chosen.bias is None else chosen.bias,
            max_epochs=chosen.max_epochs or (50 if train.n <= 1000 else 5),
            shuffle=self.shuffled,
            seed=self.seed,
        )
        self.sample = UNEQUAL.sample(400, self.seed)
        self.total = len(self.run.indices)
        self.plus_b = ("+", "b") * self.run.bias

    def plain_run(self, bias: bool) -> PerceptronRecord:
        X, y = self.train.X, self.train.y
        return fit_perceptron(X, y, bias=bias, max_epochs=5, shuffle=self.shuffled, seed=self.seed)

    @cached_property
    def noisy(self) -> KernelPerceptronRecord:
        """A run on the two Gaussians, with a kernel about as wide as they are."""
        X, y, kernel = self.sample.X, self.sample.y, Kernel("rbf", 0.1)
        return fit_kernel_perceptron(X, y, kernel=kernel, bias=False, max_epochs=3)

    @cached_property
    def rival(self) -> SVMRecord:
        """An SVM with the same kernel. Its margin is close to hard if the perceptron settled."""
        price = 1 if self.run.mistakes[-1] else 100
        data = self.train if self.train.n <= MOST_COMPARED else self.split.swept
        return fit_svm(data.X, data.y, C=price, kernel=self.kernel)

    @chapter("Stuck with a line")
    def question(self) -> None:
        plot, train = self.data_plot(), self.train
        question = Question(self.label("question", "Can a perceptron\nlearn a curve?"))
        with self.say(
            "open",
            "Our simplest learner, the perceptron, draws lines. [ask] Could it learn a curve?",
        ):
            self.introduce(plot, question)
        self.describe_split(plot)
        run = self.plain_run(bias=True)
        learner = Learner(plot, run, 1)
        plan = stack(PANEL, *map(Formula, ("x dot x_i", "arrow.b", "K(x, x_i)")))
        with (
            self.say(
                "fits",
                "On these points, a straight line could do the job. But on other data there may "
                "be no such line, and then the perceptron never settles.",
            )
            if is_separable(train.X, train.y)
            else self.say(
                "stuck",
                "Here it is at work. No straight line separates these classes, "
                "so some mistake always remains, and it never settles.",
            )
        ):
            self.play(Show(learner.boundary, learner.wrong))
            for t in range(2, decent_stop(run) + 1):
                self.play(learner.advance(t, 0.9))
        with self.say(
            "plan",
            "The SVM could take a kernel, because its dual uses only dot products. "
            "Can we write the perceptron that way too?",
        ):
            self.play(Swap(question, plan, 1.2))
            self.play(plot.dots.swell(range(train.n), 1.5), Hide(learner.wrong))
            self.play(Pulse(plan[2]), run_time=1.5)

    @chapter("A sum of mistakes")
    def counts(self) -> None:
        run = self.plain_run(self.run.bias)
        total, steps = len(run.indices), min(3, len(run.indices))
        near = np.abs(run.weights).max(axis=1) <= 1.3 * np.abs(run.X).max()
        plot = Plot(self.train, include=1.03 * run.weights[near])
        learner = Learner(plot, run, zoom=arrow_scale(plot, run.weights))
        tally = Tally(plot, run.indices, run.counts)
        top, middle, bottom, foot = PANEL.rows(1.9, 2.4, 1.2, 0.4, gap=0.05)
        law = stack(middle, Formula("w <- w + y_i x_i"), down=0.3)
        piles = Abacus(middle, plot, run)
        terms = [
            f"@{class_color(y)}[{'+' if y > 0 else '-'} {point_name(i)}]@"
            for i, y in zip(run.indices[:steps], run.y[run.indices], strict=False)
        ]
        chain = Formula("w", "=", "0", *terms, size=BODY + 6)
        whole = Formula("w", "=", *SUM, "x_i", size=BODY + 6)
        stack(top, chain, down=0.2)
        stack(top, whole, down=0)
        note = Note(whole["alpha_i"], self.label("count", "count of mistakes"), "multiplier")
        self.play(plot.appear(), Show(*self.scale_note(learner, foot), learner.arrow))
        with self.say(
            "rule",
            "Recall the rule. Start at zero. [rule] Add each mistaken point, times its label.",
        ):
            self.play(Show(chain[:3]), Fade(plot.dots, to=0.4))
            self.cue("rule")
            self.play(Show(law))
        links = View()
        with self.say(
            "chain",
            "A circle is added, and a triangle is subtracted. "
            "So w is nothing but a chain of the points that it got wrong.",
        ):
            for t, index in enumerate(run.indices[:steps]):
                y, tip = run.y[index], learner.arrow.tip
                light = plot.dots.spotlight(index)
                link = Arrow(plot, ORIGIN, run.X[index], class_color(y), thickness=0.04)
                links.add(link)
                tag = Formula(point_name(index), size=BODY, halo=True)
                plot.beside(tag, run.X[index], gap=0.34, clear_of=[learner.arrow.tag])
                self.play(light.close_in(), link.grow(), Show(chain[3 + t], tag))
                self.play(link.go_to(tip, tip + learner.zoom * y * run.X[index], 0.9))
                self.play(learner.advance(t + 1, 0.8), Hide(light, tag))
        with self.say(
            "tally",
            "Order does not matter, [piles] so sort the terms into piles. "
            "[count] Alpha i counts how often each point has been a mistake.",
        ):
            self.play(Hide(links, law), Fade(learner.arrow.tag, to=0), Fade(plot.dots, to=1))
            self.play(Show(piles), until="piles")
            self.play(Tween(lambda t: piles.show(t * steps), piles, run_time=2))
            self.cue("count")
            learner.progress.watch(
                lambda t: (tally.show(run.counts_at(int(t))), piles.show(t)), tally, piles
            )
            self.play(Show(tally), chain.morph(whole))
            self.play(Show(note.shift(np.array([0, -0.25, 0]))))
        figures = [
            Readout(
                quoted(name), -10, -10, form="({:z.2f}, {:z.2f})", color="weight", size=SMALL + 4
            )
            for name in (
                self.label("stepwise", "step by step:"),
                self.label("counted", "from the counts:"),
            )
        ]
        stack(bottom, *figures, align=1, gap=0.2, down=0.8)

        def compare(t: float) -> None:
            figures[0].show(*run.weights[int(t)])
            figures[1].show(*(run.counts_at(int(t)) * run.y) @ run.X)

        learner.progress.watch(compare, *figures)
        with self.say(
            "check",
            "Let it run. At every step, the sum of count, times label, "
            "times point, is exactly w. So we need not store w at all.",
        ):
            self.play(Show(*figures))
            self.play(learner.advance(total, 7), until=END)

    def scale_note(self, learner: Learner, box: Box) -> View:
        if learner.zoom == 1:
            return View()
        scale = self.label(
            "scale", "w is drawn at scale 1 : {ratio}", ratio=round(1 / learner.zoom)
        )
        return stack(box, Words(scale, TINY, "muted", limit=box.width))

    @chapter("In comes the kernel")
    def swap(self) -> None:
        plot, run, b, size = self.data_plot(), self.run, self.plus_b, BODY + 4
        first, second, below = PANEL.rows(0.9, 1.5, 3.5)
        score = Formula("f(x)", "=", "x dot", "w", *b, size=size)
        opened = Formula("f(x)", "=", *SUM, "(x dot x_i)", *b, size=size)
        curved = Formula("f(x)", "=", *SUM, "K(x, x_i)", *b, size=size)
        stack(first, score)
        stack(second, opened)
        stack(second, curved)
        kernel = stack(first, Formula("K(x, x_i) =", kernel_source(run.kernel), size=BODY))
        law = "alpha_i <- alpha_i + 1" + ", quad b <- b + y_i" * run.bias
        card = rule_card(
            (self.label("if", "if"), "y_i f(x_i) <= 0"), (self.label("then", "then"), law), below
        )
        index = int(run.indices[0])
        ramp, bump = (
            shading(plot, Bumps(each, run.X[[index]], run.y[[index]]))
            for each in (Kernel(), run.kernel)
        )
        lands = [Relief(below, ramp, tall=0.15), Relief(below, bump, tall=0.3)]
        self.play(plot.appear())
        with self.say(
            "score",
            "Without w, how do we score a point x? "
            "[sum] Put the sum in its place, and multiply out.",
        ):
            self.play(Show(score))
            self.cue("sum")
            self.play(score.morph(opened, {5: 2}, keep=True), run_time=2)
        with self.say(
            "dots",
            "Now the points appear only [dot] in dot products. "
            "[ramp] Each term is a flat ramp. So is the sum, and its boundary is straight.",
        ):
            self.cue("dot")
            self.play(Show(mark := Highlight(opened[5], margin=0.06)))
            self.cue("ramp")
            self.play(
                Show(ramp.sides, lands[0].ground, lands[0].mesh),
                plot.dots.spotlight(index).close_in(),
            )
        with (
            self.say(
                "bump",
                "So swap in [go] the {name} kernel. "
                "The ramp becomes a bump, centered on the point.",
                name=self.kernel_name(run.kernel.name),
            )
            if run.kernel.radial
            else self.say(
                "sheet",
                "So swap in [go] the {name} kernel. "
                "As before, we call each term the point's bump, whatever its shape.",
                name=self.kernel_name(run.kernel.name),
            )
        ):
            self.play(Hide(mark, score), until="go")
            self.play(
                opened.morph(curved, {5: 5}),
                Swap(ramp.sides, bump.sides, 1.5),
                Swap(lands[0].mesh, lands[1].mesh, 1.5),
            )
            self.play(Show(kernel))
        with self.say(
            "rule",
            "The test for a mistake is the same. "
            "[count] And the update just adds one to that point's count.",
        ):
            self.play(Hide(lands[0].ground, lands[1].mesh))
            self.play(Show(card[0]))
            self.cue("count")
            self.play(Show(card[1]))
        with (
            self.say(
                "bias",
                "The bias moves by the label, just as it did before. "
                "That is the whole kernel perceptron.",
            )
            if run.bias
            else self.say("no-bias", "That is the whole kernel perceptron, here without a bias.")
        ):
            self.play(Draw(Outline(card)), run_time=2)

    @chapter("A bump for each mistake")
    def bending(self) -> None:
        plot, run = self.data_plot(), self.run
        learner = KernelLearner(plot, run)
        field, (top, middle, bottom) = learner.field, PANEL.rows(0.8, 4.2, 0.8)
        land = Relief(middle, field, learner.peak)
        learner.progress.watch(lambda _: land.show(), land)
        self.play(plot.appear(), Show(land, field, learner.tally))
        with self.say(
            "start",
            "Every count starts at zero, so the score, drawn here as a height, "
            "is zero everywhere. [all] Every point is a mistake.",
        ):
            self.play(Draw(land.mesh), until="all")
            self.play(Show(learner.wrong))
        for t in range(min(EXPLAINED, self.total)):
            index = run.indices[t]
            light, count = plot.dots.spotlight(index), run.counts_at(t)[index]
            test = self.test_readout(learner, index, top)
            law = Formula("alpha_i:", f"space @multiplier[{count} -> {count + 1}]@", size=BODY + 4)
            stack(bottom, law)
            with (
                self.say("shuffle", "We shuffle the list on every pass. Take the first.")
                if t == 0 and run.shuffle
                else self.say("first", "Take the first one.")
                if t == 0
                else self.say(
                    "next",
                    "That leaves {wrong:# mistake|# mistakes}. [next] Here is the next.",
                    wrong=learner.mistakes,
                )
                if t == 1
                else self.say("another", "[next] Here is another mistake.")
                if t == 2
                else self.say("one-more", "[next] And one more.")
            ):
                if t:
                    self.cue("next")
                self.play(light.close_in(), Show(test))
            with self.describe_update(t):
                self.play(Show(law))
                self.cue("go")
                self.play(learner.advance(t + 1, 2.2), Hide(light))
            if t and not field.in_view:
                with self.say("unseen", "For now, no boundary crosses the plot."):
                    self.play(Draw(land.mesh))
            self.play(Hide(test, law, run_time=0.3))
        with self.say(
            "others",
            "Each bump helps its own point. "
            "[spoil] But it reaches others too, so one fix can spoil another.",
        ):
            t = round(learner.t)
            spoiled = np.setdiff1d(run.wrong(t), run.wrong(t - 1))
            self.play(plot.dots.swell(run.counts_at(t) > 0, 1.5))
            self.cue("spoil")
            self.play(plot.dots.rings(color="ink", size=1.25).change(spoiled))
            self.play(plot.dots.swell(spoiled, 2), Draw(field.line, land.coast), run_time=2.5)

    def test_readout(self, learner: KernelLearner, index: int, box: Box) -> Readout:
        """One point's label times its score, which is red for as long as the point is a mistake."""
        readout = Readout("y_i f(x_i) =", -0.001, form="{}", size=BODY + 4)
        stack(box, readout)

        def redraw(_: float) -> None:
            product = learner.products[index]
            readout.show(figure(product, 3)).number.digits.paint(
                "ink" if product > 0 else "mistake"
            )

        learner.progress.watch(redraw, readout)
        return readout

    def describe_update(self, t: int) -> AbstractContextManager[None]:
        run = self.run
        index = run.indices[t]
        fixed = run.y[index] * run.decide(run.X[[index]], t + 1)[0] > 0
        if t < 2 and run.y[index] > 0:
            return self.say("circle", "We count this circle, [go] and add its bump.")
        if t < 2:
            return self.say("triangle", "We count this triangle, [go] and subtract its bump.")
        if not fixed:
            return self.say(
                "not-yet", "[go] In goes its bump. That is not yet enough to put it right."
            )
        if run.kernel.name == "linear" or t > 2:
            return self.say("move", "[go] It gets a bump too, and ends up on its own side.")
        return self.say("bend", "[go] In goes its bump, and the boundary bends to put it right.")

    @chapter("Pass after pass")
    def passes(self) -> None:
        plot, run, total = self.data_plot(), self.run, self.total
        done = min(EXPLAINED, total)
        learner = KernelLearner(plot, run, done)
        words = self.label("updates", "updates"), self.label("mistakes", "mistakes")
        chart = MistakeChart(learner, PANEL, *words)
        self.play(plot.appear(), Show(learner, chart))
        if total - done > ONE_BY_ONE:
            with self.say(
                "time-lapse",
                "There are {left} more updates, so here they are in a time-lapse. "
                "The chart counts the points that are wrong.",
                left=total - done,
            ):
                chart.add(badge := chart.badge(self.label("time-lapse", "time-lapse")))
                self.play(Show(badge))
                self.play(learner.advance(total, 8))
        elif total > done:
            with self.say(
                "watch",
                "Keep going through the list. Find a mistake, add a bump, and move on. "
                "The chart counts the points that are wrong.",
            ):
                for t in range(done, total):
                    self.step(learner, t, 0.75)
        with run_ending(self, learner):
            self.play(
                Draw(learner.field.line), plot.dots.swell(learner.wrong.sizes > 0), run_time=2
            )
        top, middle = PANEL.rows(1.4, 4.4, gap=0.1)
        stack(top, lifted := Formula("w", "=", *SUM, "phi.alt(x_i)", size=BODY + 4))
        land = Relief(middle, learner.field, learner.peak)
        with self.say(
            "theorem",
            "This is still a perceptron, [lift] on the lifted points. If any w separates them, "
            "it must stop. [bumps] With Gaussian bumps, one always does, "
            "unless a point has both labels.",
        ):
            self.play(Hide(chart))
            self.play(Show(lifted), until="lift")
            self.play(Show(mark := Highlight(lifted[-1], margin=0.06)), Show(land.ground))
            self.play(Draw(land.mesh), run_time=2)
            self.cue("bumps")
            self.play(Draw(learner.field.line, land.coast), run_time=2)
        with self.say(
            "kept",
            "The whole model is [kept] the counts on {kept:# point|# points}.",
            kept=len(run.support),
        ):
            self.play(Swap(mark, mark := Highlight(lifted["alpha_i"], margin=0.06)), until="kept")
            self.play(
                Tween(lambda t: plot.dots.show(run.X, 1 - t * (run.counts == 0)), plot.dots),
                Hide(learner.wrong),
            )
        self.wait(0.8)

    def step(self, learner: KernelLearner, t: int, run_time: float) -> None:
        """Spotlight the mistake that follows t updates, and add its bump."""
        light = learner.plot.dots.spotlight(index := learner.run.indices[t])
        if learner.plot.limits.holds(learner.run.X[index]):
            self.play(light.close_in(0.45))
        self.play(learner.advance(t + 1, run_time))
        self.play(Hide(light, run_time=0.15))

    @chapter("Beside the SVM")
    def rivals(self) -> None:
        run, svm, test = self.run, self.rival, self.test
        names = (
            self.label("perceptron", "kernel perceptron"),
            self.label("svm", "kernel SVM, C = {C:g}", C=svm.C)
            if len(svm.y) == self.train.n
            else self.label("sampled", "SVM on {n} of them, C = {C:g}", n=len(svm.y), C=svm.C),
        )
        left, right = cards = [
            FitCard(box, self.train, name, self.data.X)
            for box, name in zip(STAGE.columns(1, 1, gap=0.4), names, strict=True)
        ]
        ours, theirs = (
            KernelLearner(left.plot, run, self.total).field,
            Machine(right.plot, svm).field,
        )
        close = left.plot.dots.rings(color="ink")
        self.play(Show(left.start, right.start, ours))
        with self.say(
            "street",
            "The perceptron reacts only to mistakes, [close] so nothing keeps its boundary away "
            "from the points. [svm] An SVM, with the same kernel, looks for a wide street.",
        ):
            self.cue("close")
            self.play(close.change(nearest_to(ours, left.plot.dots)))
            self.cue("svm")
            self.play(Draw(theirs.line), Show(theirs.sides), run_time=1.5)
            self.play(Draw(theirs.edges), until=END)
        if not test:
            return
        errors = [error_rate(model.decide(test.X), test.y) for model in (run, svm)]
        name = self.label("test", "test error")
        scores = [card.score(name, error) for card, error in zip(cards, errors, strict=True)]
        with (
            self.say("held", "Now try both on the {n} rows that we set aside.", n=test.n)
            if self.held_out
            else self.say("fresh", "Now try both on {n} fresh points.", n=test.n)
        ):
            self.play(Hide(close, theirs.edges, left.plot.dots, right.plot.dots))
            self.play(left.cloud(test).appear(), right.cloud(test).appear())
        with self.say(
            "errors",
            "The perceptron gets {ours:.1%} wrong, [svm] and the SVM {theirs:.1%}.",
            ours=errors[0],
            theirs=errors[1],
        ):
            self.play(Show(scores[0]))
            self.cue("svm")
            self.play(Show(scores[1]))
        self.wait(0.8)

    @chapter("When the best is curved")
    def gaussians(self) -> None:
        (plot, best), (top, bottom) = clouds(self.sample), PANEL.rows(4.2, 1.5, gap=0.15)
        slices = Densities(top, self.label("density", "density"))
        bayes = Readout(
            quoted(self.label("bayes", "Bayes risk:")),
            UNEQUAL.bayes_risk,
            form="{:.1%}",
            color="bayes",
        )
        risk = Readout(
            quoted(self.label("line", "risk of this line:")), 0.5, form="{:.1%}", color="weight"
        )
        question = Question(self.label("question", "How close to the best possible?"))
        stack(bottom, bayes, risk, align=1, gap=0.3)
        with (
            self.say(
                "known",
                "How close can a kernel come to the best possible? "
                "For two Gaussian clouds, we know the best.",
            )
            if self.data.generated
            else self.say(
                "unknown",
                "For data from a file, we cannot know the best possible boundary. "
                "So let us try two Gaussian clouds, where we do.",
            )
        ):
            self.play(Show(plot, plot.legend))
            self.play(plot.dots.appear(3), Show(question))
        with self.say(
            "spread",
            "They share a center, but their covariances differ. "
            "[tight] The triangles are packed tightly, [wide] and the circles spread twice as far.",
        ):
            self.play(Swap(question, slices.chart))
            for cue, y in (("tight", -1), ("wide", 1)):
                self.cue(cue)
                swell = plot.dots.swell(self.sample.y == y, 1.3)
                self.play(Draw(slices.bells[y], run_time=1.3), Show(slices.names[y]), swell)
        with self.say(
            "circle",
            "The best rule picks whichever class is denser. [cross] The densities cross at the "
            "same distance in every direction, [ring] so the Bayes boundary is a circle. "
            "[risk] Its risk is {risk:.1%}.",
            risk=UNEQUAL.bayes_risk,
        ):
            self.play(Show(best.sides, run_time=1.5))
            self.cue("cross")
            self.play(Draw(slices.cuts))
            self.cue("ring")
            self.play(Draw(best.line, run_time=1.8), Fade(plot.dots, to=0.6))
            self.cue("risk")
            self.play(Show(bayes))
        line = Boundary(plot, (1, 0))

        def move(start: tuple[float, float], end: tuple[float, float]) -> Tween:
            def step(t: float) -> None:
                degrees, offset = blend(start, end, t)
                line.show(rotated((1, 0), degrees), -offset)
                risk.show(unequal_line_risk(offset))

            return Tween(step, line, risk, run_time=2)

        with self.say(
            "line",
            "Now try a line. Through the center, it is a coin toss, [turn] however we turn it.",
        ):
            self.play(Hide(best.sides), Show(line, risk))
            self.cue("turn")
            self.play(move((0, 0), (130, 0)), until=END)
        with self.say(
            "slide",
            "Sliding it helps a little. [best] But the very best line still has a risk of "
            "{risk:.1%}. No amount of data can fix that.",
            risk=unequal_line_risk(BEST_OFFSET),
        ):
            self.play(move((130, 0), (130, 3)), until="best")
            self.play(move((130, 3), (130, BEST_OFFSET)))
            self.play(move((130, BEST_OFFSET), (220, BEST_OFFSET)), until=END)

    @chapter("Close to the best")
    def race(self) -> None:
        (plot, best), run = clouds(self.sample), self.noisy
        total, test = len(run.indices), UNEQUAL.test_sample(FRESH, self.seed)
        stops = np.r_[
            np.linspace(1, total - JOLTS, 19).round().astype(int), total - JOLTS + 1 : total + 1
        ]
        top, bottom = PANEL.rows(1.1, 4.7, gap=0.15)
        chart = Axes(
            bottom,
            Axis(0, 1.35 * total, self.label("updates", "updates"), whole=True),
            Axis(0.19, 0.62, self.label("risk", "risk"), percent=True),
        )
        badge = Words(self.label("time-lapse", "time-lapse"), TINY, "muted", limit=2, halo=True)
        badge.at(chart.area.at(0.97, 0.13), align=1)
        floors = [
            risk_level(
                chart, unequal_line_risk(BEST_OFFSET), self.label("line", "best line"), "ink"
            ),
            risk_level(chart, UNEQUAL.bayes_risk, self.label("bayes", "Bayes risk"), "bayes"),
        ]
        names = {
            "weight": self.label("latest", "latest:"),
            "averaged": self.label("averaged", "averaged:"),
        }
        figures = [
            Readout(f"@{c}[{quoted(name)}]@", 0.5, form="{:.1%}", color=c, size=SMALL + 4)
            for c, name in names.items()
        ]
        stack(top, *figures, align=1, gap=0.16)

        def contender(rule: Rule, color: str, readout: Readout) -> tuple[KernelLearner, Series]:
            risks = errors_on(test, [rule(run, t) for t in stops])
            learner, curve = (
                KernelLearner(plot, run, 1, rule, color=color),
                Series(chart, stops, risks, color),
            )
            learner.field.line.set_z_index(Layer.MARK)
            learner.progress.watch(
                lambda t: (curve.show(t), readout.show(risks[np.abs(stops - t).argmin()])),
                curve,
                readout,
            )
            return learner, curve

        last, jumpy = contender(latest, "weight", figures[0])
        mean, steady = contender(averaged, "averaged", figures[1])
        self.play(plot.appear(), Show(best.line, chart, *floors))
        with self.say(
            "go",
            "Now the kernel perceptron, with a wide Gaussian kernel. Here are {passes:# pass|# "
            "passes} in a time-lapse, with the risk measured on {n} fresh points.",
            passes=run.epochs,
            n=test.n,
        ):
            self.play(
                Fade(plot.dots, to=0.45),
                Show(last.field, jumpy, figures[0], badge),
            )
            self.play(last.through(stops[:-JOLTS], 8))
        with self.say(
            "jumpy",
            "The classes overlap, so it is nowhere near settling. Slow down, and see how a single "
            "mistake jolts the boundary.",
        ):
            self.play(Hide(badge))
            for t in range(total - JOLTS, total):
                self.step(last, t, 1.2)
        with self.say(
            "average",
            "We know a cure for that. [go] Replay the same run, "
            "but use the average of each count so far. The jolts cancel out.",
        ):
            self.play(Hide(last.field), Fade(jumpy, to=0.4))
            self.play(Show(mean.field, steady, figures[1], badge))
            self.play(mean.through(np.r_[stops[: -JOLTS - 1], total], 7))
        risk = steady.rows[-1, 1]
        with (
            self.say(
                "close",
                "The risk is now {risk:.1%}. That is far better than any line, "
                "[bayes] and close to the Bayes risk. Nobody told it to look for a circle.",
                risk=risk,
            )
            if risk < UNEQUAL.bayes_risk + 0.04
            else self.say(
                "short",
                "The risk is now {risk:.1%}. "
                "On this sample, [bayes] it still falls short of the Bayes risk.",
                risk=risk,
            )
        ):
            self.play(Draw(mean.field.line, run_time=2), Pulse(figures[1], size=1.1), Hide(badge))
            self.cue("bayes")
            self.play(Draw(best.line, run_time=2), Pulse(floors[1][1]))
        top, bottom = PANEL.rows(1.6, 4.2)
        idea = Question(self.label("idea", "Count the mistakes, and put a bump on each."), top)
        land = Relief(bottom, mean.field, tall=0.3)
        for coast in land.coast:
            coast.paint("averaged")
        with self.say(
            "idea",
            "Count your mistakes, put a bump on each one, "
            "and the simplest learner of all can draw a curve.",
        ):
            self.play(Hide(chart, *floors, *figures, jumpy, steady))
            self.play(Show(idea, land.ground), Draw(land.mesh), run_time=2.5)
            self.play(Draw(mean.field.line, land.coast), until=END)
        self.wait(1)
