"""The kernel perceptron: count the mistakes, and put a bump on each."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    ORIGIN,
    PLOT,
    TINY,
    Boundary,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Learner,
    Note,
    Outline,
    Parameter,
    Plot,
    Pulse,
    Question,
    Readout,
    Show,
    Swap,
    View,
    Words,
    arrow_scale,
    derived,
    quoted,
    stack,
)
from linclass.learn import Kernel, error_rate
from linclass.lecture import END, chapter
from linclass.lessons.kernel_perceptron.facts import (
    BEST_OFFSET,
    JOLTS,
    UNEQUAL,
    XOR,
    BayesRule,
    Facts,
    NoisyRun,
    fit_run,
    unequal_line,
    unequal_line_risk,
    xor_line,
    xor_run,
)
from linclass.lessons.kernel_perceptron.piles import Piles, add_link, chain_of
from linclass.lessons.kernel_perceptron.unequal import DensityChart, RiskChart, clouds
from linclass.lessons.kernel_perceptron.views import (
    Counts,
    KernelLearner,
    count_step,
    diagonals_of,
    nearest_to,
    play_update,
    product_readout,
    rival_cards,
    truth_table,
    weights_twice,
    xor_plot,
)
from linclass.lessons.shared.kernel_passages import describe_split, kernel_name, split_plot
from linclass.lessons.shared.kernel_views import kernel_source, shading
from linclass.lessons.shared.machine import SVMField
from linclass.lessons.shared.relief import Relief
from linclass.lessons.shared.rule_card import rule_card
from linclass.lessons.shared.run_ending import run_ending
from linclass.lessons.shared.run_panel import MistakeChart
from linclass.lessons.shared.split import KERNEL_SETTINGS, Split
from linclass.narrated_scene import SpokenLine

ONE_BY_ONE = 8
"""With more updates than this still to come, the rest is a time-lapse."""
SUM = ("sum_i", "alpha_i", "y_i")
SCORE = ("f(x)", "=", "sum_j", "alpha_j", "y_j")
"""The score sums over j, since i is the point that the rule tests."""


class KernelPerceptron(DataLecture):
    title = "The kernel perceptron"
    summary = "Count the mistakes in place of keeping weights, and a perceptron can learn a curve."
    defaults = DataLecture.defaults | KERNEL_SETTINGS | {"data": "moons", "n": 26, "seed": 2718}
    defaults |= dict.fromkeys(("bias", "max_epochs", "shuffle"))
    key_moment = ("bending.another", "bending.bend")
    poster = "bending.others"

    def prepare(self) -> None:
        split = Split.of(self.load(curved=True), self.settings)
        run = self.records["kernel-perceptron"] = fit_run(split, self.settings)
        self.facts, self.noisy = Facts(split, run), NoisyRun(self.seed)

    def make_plot(self) -> Plot:
        return split_plot(self, self.facts.split)

    @chapter("Stuck with a line", on_plot=True)
    def question(self) -> None:
        facts, run = self.facts, self.facts.straight
        question = self.label("question", "Can a perceptron learn a curve?")
        learner = Learner(self.plot, run, 1)
        with self.say("open", "The perceptron draws lines. [ask] Can it also learn a curve?"):
            self.play(Show(learner.boundary), until="ask")
            self.play(self.headline(question))
        describe_split(self, facts.split)
        with (
            self.say(
                "fits",
                "Here a line could do the job. But where none can, the perceptron never settles.",
            ).when(run.separable)
            or self.say(
                "stuck", "No line separates these classes, so a mistake always remains."
            ).when(run.separable is False)
            or self.say("unsure", "Unless a line separates the classes, a mistake always remains.")
        ):
            self.play(Show(learner.wrong))
            self.play(learner.advance(facts.decent_stop, 4.5))
        plan = [Formula(source) for source in ("x dot x_i", "arrow.b", "K(x, x_i)")]
        with self.say(
            "plan",
            "A support vector machine can take a kernel, because its dual uses only dot products. "
            "Can we write the perceptron that way too?",
        ):
            self.panel.arrange(*plan)
            self.play(Show(*plan, lag=0.8), run_time=3)

    @chapter("A sum of mistakes", on_plot=True, panel=True)
    def counts(self) -> None:
        plot, facts, run = self.plot, self.facts, self.facts.counted
        steps, roomy = facts.chained, self.plot_of(plot.data, PLOT, include=facts.near_weights)
        learner = Learner(plot, run, zoom=arrow_scale(roomy, run.weights))
        chain, whole = chain_of(run, steps), Formula("w", "=", *SUM, "x_i", size=BODY + 6)
        note = Note(whole["alpha_i"], self.label("count", "count of mistakes"), "multiplier")
        names = self.label("stepwise", "step by step:"), self.label("counted", "from the counts:")
        figures, ratio = weights_twice(learner, facts, names), round(1 / learner.zoom)
        scale = Words(self.label("scale", "w is drawn at scale 1 : {ratio}", ratio=ratio), TINY)
        notes = [scale] if ratio > 1 else []
        box = self.panel.between([[chain, View(whole, note)]], [figures, *notes])
        law = stack(box, Formula("w <- w + y_i x_i"))
        with self.say(
            "rule", "We start w at zero, [rule] and we add each mistaken point, times its label."
        ):
            near = plot.focus(facts.chain_places(learner.zoom), zoom=2.5)
            self.play(near, Show(chain[:3]), Fade(plot.dots, to=0.5))
            self.play(Show(law, learner.arrow, *notes), at="rule")
        with self.say(
            "chain",
            "A circle is added, and a triangle is subtracted. So w is a chain of mistaken points.",
        ):
            links = [add_link(self, learner, t, chain[3 + t]) for t in range(steps)]
        with self.say(
            "tally",
            "The order does not matter, [piles] so sort the terms into piles. "
            "[count] The height of a pile is α, the number of mistakes on that point.",
        ):
            wide = plot.move(window=roomy.home), Fade(plot.dots, to=1)
            self.play(*wide, Hide(*links, law), Fade(learner.arrow.tag, to=0))
            piles = Piles(box, plot, run).following(counted := Parameter())
            counts = Counts(plot, run, arrows=learner.zoom * run.weights[[steps, -1]])
            counts.following(counted, lambda t: run.counts_at(int(t)))
            self.play(Show(piles, counts), counted.to(steps, 1.5), at="piles")
            self.play(chain.morph(whole), at="count")
            self.play(Show(note))
        learner.progress.watch(counted.set, counted)
        with self.say(
            "check", "Let it run. At every step, the counts alone give us exactly the same w."
        ):
            self.play(Show(figures))
            self.play(learner.advance(len(run.indices), 5))
        mark = Highlight(whole["alpha_i"], color="multiplier", margin=0.06)
        with self.say(
            "dual",
            "Keeping one count for each point, in place of w, is the perceptron's "
            "[term] dual form.",
        ):
            self.play(Hide(learner.arrow, note), Show(mark))
            self.play(self.define("form", "dual form", mark, "multiplier"), at="term")

    @chapter("In comes the kernel", on_plot=True, panel=True)
    def swap(self) -> None:
        plot, run = self.plot, self.facts.run
        b = ("+", "b") * run.bias
        score = Formula("f(x)", "=", "x dot", "w", *b, size=BODY)
        opened = Formula(*SCORE, "(x dot x_j)", *b, size=BODY)
        curved = Formula(*SCORE, "K(x, x_j)", *b, size=BODY)
        kernel = Formula("K(x, x_j) =", kernel_source(run.kernel, "x_j"), size=BODY)
        box = self.panel.below([score, kernel], [opened, curved])
        ramp, bump = (shading(plot, self.facts.first_term(each)) for each in (Kernel(), run.kernel))
        flat, hill = Relief(box, ramp, tall=0.15), Relief(box, bump, tall=0.3)
        wrong, counts = plot.dots.mistakes(self.facts.first_term(Kernel())), Counts(plot, run)
        self.add(score)
        with self.say(
            "score",
            "How do we score a new point, if we do not keep w? [sum] We put the sum in its place.",
        ):
            self.play(score.morph(opened, {5: 2}, keep=True), at="sum", run_time=2)
        with self.say(
            "dots",
            "Now points appear only [dot] in dot products. [ramp] "
            "Each term is a flat ramp, like this one. "
            "Any sum of ramps also has a straight boundary.",
        ):
            self.play(Show(mark := Highlight(opened[5], margin=0.06)), at="dot")
            light = plot.dots.spotlight(run.indices[0])
            self.play(Show(ramp.sides, flat.ground, flat.mesh), light.close_in(), at="ramp")
            self.play(Draw(ramp.line, flat.coast), wrong.grow(), until=END)
        name = kernel_name(self, run.kernel.name)
        with self.say(
            "bump", "Swap in [go] the {name} kernel, and the ramp becomes a bump.", name=name
        ).when(run.kernel.radial) or self.say(
            "sheet",
            "Swap in [go] the {name} kernel. We call each term a bump, whatever its shape.",
            name=name,
        ):
            self.play(Hide(mark, score, ramp.line, flat.coast, wrong))
            swaps = Swap(ramp.sides, bump.sides, 1.5), Swap(flat.mesh, hill.mesh, 1.5)
            self.play(opened.morph(curved, {5: 5}), *swaps, Show(kernel), at="go")
        law = "alpha_i <- alpha_i + 1" + ", quad b <- b + y_i" * run.bias
        test = self.label("if", "if"), "y_i f(x_i) <= 0"
        card = rule_card(test, (self.label("then", "then"), law), box)
        with self.say(
            "rule",
            "The test for a mistake is the same as ever. "
            "[count] The update just adds one to that point's count.",
        ):
            self.play(Swap(View(flat.ground, hill.mesh), card[0]))
            self.play(Show(card[1]), Swap(light, counts.show(run.counts_at(1))), at="count")
        with self.say(
            "bias", "The bias moves by the label, as before. That is the kernel perceptron."
        ).when(run.bias) or self.say("no-bias", "That is the whole kernel perceptron."):
            self.play(Draw(Outline(card)), run_time=1.5)

    @chapter("A bump for each mistake", on_plot=True, panel=True)
    def bending(self) -> None:
        plot, facts = self.plot, self.facts
        learner, test = KernelLearner(plot, facts.run), Formula("y_i f(x_i) <= 0", size=BODY)
        land = learner.relief(self.panel.between([test], [count_step(0)]))
        self.add(land, learner.field, learner.counts)
        with self.ask("zero", "With every count at zero, how many points are mistakes?"):
            self.play(Show(test), Draw(land.mesh, run_time=2))
        with self.say(
            "start",
            "The score, drawn here as a height, is zero everywhere, and zero counts as a mistake. "
            "[all] So every point is a mistake.",
        ):
            self.play(Pulse(test, size=1.1))
            self.play(learner.wrong.grow(), at="all")
        self.play(Hide(test, run_time=0.3))
        for t in range(facts.explained):
            self.explain_update(learner, t)
        with self.say(
            "others", "A bump reaches other points too, [spoil] so one fix can spoil another."
        ):
            self.play(Draw(learner.field.line, land.coast), until="spoil")
            self.play(plot.dots.swell(facts.spoiled(facts.explained), 2))
        self.keep(learner)

    def explain_update(self, learner: KernelLearner, t: int) -> None:
        run, index = learner.run, learner.run.indices[t]
        light, product = self.plot.dots.spotlight(index), product_readout(learner, index)
        self.panel.between([product], [law := count_step(run.counts_at(t)[index])])
        with [
            self.say("shuffle", "We shuffle the list in every epoch. Take the first.").when(
                run.shuffle
            )
            or self.say("first", "Take the first one."),
            self.say(
                "next",
                "That leaves {wrong:# mistake|# mistakes}. [next] Here is the next.",
                wrong=learner.mistakes,
            ),
            self.say("another", "[next] Here is another mistake."),
            self.say("one-more", "[next] And one more."),
        ][t]:
            self.play(light.close_in(), Show(product), at="next" if t else None)
        with self.update_line(t):
            self.play(Show(law, run_time=0.3))
            self.play(learner.advance(t + 1, 2), Hide(light), at="go")
        if t == 1 and not learner.field.in_view:
            with self.say("unseen", "For now, no boundary crosses the plot."):
                self.play(self.plot.dots.swell(run.wrong(t + 1)))
        self.play(Hide(product, law, run_time=0.3))

    def update_line(self, t: int) -> SpokenLine:
        run = self.facts.run
        if t < 2 and run.y[run.indices[t]] > 0:
            return self.say("circle", "We count this circle, [go] and add its bump.")
        if t < 2:
            return self.say("triangle", "We count this triangle, [go] and subtract its bump.")
        if not self.facts.fixes(t):
            return self.say("not-yet", "[go] Its bump is not yet enough to put it right.")
        if run.kernel.name == "linear" or t > 2:
            return self.say("move", "[go] It gets a bump too, and ends up on its own side.")
        return self.say("bend", "[go] In goes its bump, and the boundary bends to put it right.")

    @chapter("Epoch after epoch", on_plot=True, panel=True)
    def passes(self) -> None:
        plot, facts, run, done = self.plot, self.facts, self.facts.run, self.facts.explained
        learner, total = KernelLearner(plot, run, done), len(run.indices)
        words = self.label("updates", "updates"), self.label("mistakes", "mistakes")
        self.add(learner, chart := MistakeChart(learner, self.panel.box, *words))
        if total - done > ONE_BY_ONE:
            with self.say(
                "time-lapse",
                "Here are {left} more updates. The chart counts the points that are wrong.",
                left=total - done,
            ):
                self.play(Show(chart.badge(self.label("time-lapse", "time-lapse"))))
                self.play(learner.advance(total, 7))
        elif total > done:
            with self.say(
                "watch",
                "Find a mistake, add a bump, and move on. "
                "The chart counts the points that are wrong.",
            ):
                for t in range(done, total):
                    play_update(self, learner, t, 0.6)
        with run_ending(self, learner):
            self.play(Draw(learner.field.line), plot.dots.swell(run.wrong()), run_time=2)
        lifted = Formula("w", "=", *SUM, "phi.alt(x_i)", size=BODY)
        land = learner.relief(self.panel.below(lifted))
        with self.say(
            "theorem",
            "This is still a perceptron, [lift] working in the feature space. If the points can be "
            "separated there, it must stop. [bumps] With the RBF kernel they always can, "
            "unless one point has both labels.",
        ):
            self.play(self.panel.replace(lifted, land.ground))
            self.play(Show(mark := Highlight(lifted[-1], margin=0.06)), at="lift")
            self.play(Draw(land.mesh), run_time=2)
            self.play(Draw(learner.field.line, land.coast), at="bumps", run_time=2)
        with self.say(
            "kept",
            "The whole model is [kept] the counts on {kept:# point|# points}.",
            kept=len(run.support),
        ):
            self.play(Swap(mark, Highlight(lifted["alpha_i"], margin=0.06)), until="kept")
            self.play(plot.dots.keep_only(run.support), learner.wrong.change(facts.kept_mistakes))

    @chapter("Beside the SVM")
    def rivals(self) -> None:
        split, run, svm = self.facts.split, self.facts.run, self.facts.rival
        names = (
            self.label("perceptron", "kernel perceptron"),
            self.label("svm", "kernel SVM, C = {C:g}", C=svm.C)
            if len(svm.y) == split.train.n
            else self.label("sampled", "SVM on {n} of them, C = {C:g}", n=len(svm.y), C=svm.C),
        )
        (left, right), start = rival_cards(split, names)
        ours = KernelLearner(left.plot, run, len(run.indices))
        theirs = SVMField(right.plot.dots, svm)
        grazed, plots = nearest_to(ours.field, left.plot.dots), (left.plot, right.plot)
        close = left.plot.dots.rings(grazed, "ink")
        self.add(start, ours.field, ours.wrong)
        with self.say(
            "street",
            "The perceptron reacts only to mistakes, [close] so its boundary may graze a point. "
            "[svm] With the same kernel, the SVM looks for a wide margin.",
        ):
            near = [plot.focus(grazed, zoom=2.5) for plot in plots if len(grazed)]
            self.play(close.grow(), *near, at="close")
            self.play(Draw(theirs.field.line), Show(theirs.field.sides, theirs.wrong), at="svm")
            self.play(Draw(theirs.field.edges), until=END)
        self.play(*(plot.overview() for plot in plots))
        if (test := split.validation) is None:
            return
        with self.say("held", "Now test both on the {n} rows set aside.", n=test.n).when(
            split.held_out
        ) or self.say("fresh", "Now test both on {n} fresh points.", n=test.n):
            trained = left.plot.dots, right.plot.dots, ours.wrong, theirs.wrong, theirs.field.edges
            tested = View(left.cloud(test, run), right.cloud(test, svm))
            self.play(Swap(View(close, *trained), tested, 1.5))
        name = self.label("test", "test error")
        errors = [error_rate(model.decide(test.X), test.y) for model in (run, svm)]
        with self.say(
            "errors",
            "The perceptron gets {ours:.1%} wrong, [svm] and the SVM {theirs:.1%}.",
            ours=errors[0],
            theirs=errors[1],
        ):
            self.play(Show(left.score(name, errors[0])))
            self.play(Show(right.score(name, errors[1])), at="svm")

    @chapter("The classic case")
    def xor(self) -> None:
        plot, table, angle = xor_plot(), truth_table(), Parameter(45)
        line, learner = angle.map(xor_line), KernelLearner(plot, xor_run())
        boundary = Boundary(plot).following(line)
        wrong = plot.dots.mistakes(line.value).following(line)
        diagonals, land = diagonals_of(plot), learner.relief(self.panel.box)
        self.add(plot, plot.dots, plot.legend, table)
        with self.say(
            "name",
            "Now for a famous puzzle. Exclusive or, known as [term] XOR, "
            "is plus one when exactly one of two inputs is on.",
        ):
            self.play(self.define("term", "XOR", table.cells[0][-1]), at="term")
            self.play(plot.dots.swell(XOR.y > 0, 2), Show(Highlight(*table.rows[1:3])))
        with self.ask("line", "Can any line get all four points of XOR right?"):
            self.play(Show(boundary, wrong))
        with self.say(
            "never", "No. A line would have to keep the two diagonals apart, and they cross."
        ):
            self.play(angle.to(225), Draw(*diagonals), until=END)
        with self.say(
            "solved",
            "But the kernel perceptron [go] solves it, with a bump on each corner.",
        ):
            self.play(Hide(boundary, wrong, *diagonals), Show(learner), self.panel.replace(land))
            self.play(learner.advance(len(learner.run.indices), 4), at="go")
        self.wait(0.6)

    @chapter("When the best is curved")
    def gaussians(self) -> None:
        sample, risk = self.noisy.sample, UNEQUAL.bayes_risk
        plot, best = clouds(sample)
        name, other = self.label("bayes", "Bayes risk:"), self.label("line", "risk of this line:")
        bayes = Readout(quoted(name), risk, form="{:.1%}", color="bayes")
        straight = Readout(quoted(other), 0.5, form="{:.1%}", color="weight")
        chart = DensityChart(self.panel.above(bayes, straight), self.label("density", "density"))
        question = Question(self.label("question", "How close to the best possible?"))
        self.add(plot, plot.dots, plot.legend, question)
        with self.say(
            "known", "How good can it get? For two Gaussian clouds, we know the best possible rule."
        ).when(self.data.generated) or self.say(
            "unknown", "For a file, the best possible rule is unknown. So try two Gaussian clouds."
        ):
            self.play(plot.dots.swell(range(sample.n), 2))
        with self.say(
            "spread",
            "They share a center. [tight] The triangles are packed tightly, "
            "[wide] and the circles spread twice as far.",
        ):
            self.play(Swap(question, chart.chart, 0.5))
            for cue, y in (("tight", -1), ("wide", 1)):
                swell = plot.dots.swell(sample.y == y, 1.3)
                self.play(Draw(chart.bells[y]), Show(chart.areas[y], chart.names[y]), swell, at=cue)
        with self.ask(
            "shape", "What shape is the best boundary between a tight cloud and a wide one?"
        ):
            self.play(Draw(*chart.bells.values(), run_time=2))
        wrong = plot.dots.mistakes(BayesRule())
        with self.say(
            "circle",
            "The best rule picks the denser class. [cross] The densities cross at the same "
            "distance in every direction, [ring] so the best boundary is a circle. "
            "[risk] Even this rule has a risk of {risk:.1%}, the Bayes risk.",
            risk=risk,
        ):
            self.play(Show(best.sides, run_time=1.5))
            self.play(Draw(chart.cuts), at="cross")
            self.play(Draw(best.line), at="ring")
            self.play(Show(bayes, wrong), at="risk")
        angle, offset = Parameter(), Parameter()
        line = derived(unequal_line, angle, offset)
        straight.following(offset, unequal_line_risk)
        with self.say(
            "line", "A straight line through the center is a coin toss, [turn] at any angle."
        ):
            self.play(Fade(wrong, to=0.6), Hide(best.sides))
            wrong.following(line)
            self.play(Show(Boundary(plot).following(line), straight))
            self.play(angle.to(130), at="turn")
        with self.say(
            "slide",
            "Sliding it helps a little, [best] but the best line still has a risk of {risk:.1%}.",
            risk=unequal_line_risk(BEST_OFFSET),
        ):
            self.play(offset.to(3), until="best")
            self.play(offset.to(BEST_OFFSET))

    @chapter("Close to the best")
    def race(self) -> None:
        noisy, stops = self.noisy, self.noisy.stops
        plot, best = clouds(noisy.sample)
        words = {
            "updates": self.label("updates", "updates"),
            "risk": self.label("risk", "risk"),
            "time-lapse": self.label("time-lapse", "time-lapse"),
            "line": self.label("line", "best line"),
            "bayes": self.label("bayes", "Bayes risk"),
            "latest": self.label("latest", "latest:"),
            "mean": self.label("averaged", "averaged:"),
        }
        chart = RiskChart(plot, noisy, words)
        last, mean = chart.last, chart.mean
        self.add(plot, plot.dots, plot.legend, best.line, chart)
        with self.say(
            "go",
            "Now run the kernel perceptron for {passes:# epoch|# epochs}. "
            "The chart shows its risk, measured on fresh points.",
            passes=noisy.run.epochs,
            n=noisy.fresh.n,
        ):
            self.play(Show(last, chart.badge))
            self.play(last.learner.through(stops[:-JOLTS], 7))
        with self.say("jumpy", "The classes overlap, and each new mistake shakes the boundary."):
            self.play(Hide(chart.badge))
            for t in stops[-JOLTS - 1 : -1]:
                play_update(self, last.learner, t, 1)
        with self.say(
            "average",
            "So [go] replay the run, with each count averaged over time. The shaking dies down.",
        ):
            earlier = Hide(last.boundary, last.figure), Fade(last.curve, to=0.4)
            self.play(*earlier, Show(mean, chart.badge))
            self.play(mean.learner.through(stops, 7), at="go")
        with self.say(
            "close",
            "The risk is {risk:.1%}: better than any line, [bayes] and close to the Bayes risk. "
            "Nobody told it to look for a circle.",
            risk=noisy.risk,
        ).when(noisy.close_to_best) or self.say(
            "short",
            "The risk is {risk:.1%}, [bayes] which still falls short of the Bayes risk.",
            risk=noisy.risk,
        ):
            self.play(Show(last.figure), Hide(chart.badge), run_time=0.4)
            self.play(Pulse(mean.figure, size=1.1), plot.focus(ORIGIN, 1.4))
            self.play(Draw(best.line, run_time=2), Pulse(chart.bayes[1]), at="bayes")
        self.conclude(mean.learner)

    def conclude(self, learner: KernelLearner) -> None:
        land = Relief(self.panel.box, learner.field, tall=0.3, color="averaged")
        idea = self.label("idea", "Count the mistakes, and put a bump on each.")
        with self.say(
            "idea", "Count the mistakes, put a bump on each, and a perceptron can draw a curve."
        ):
            self.play(self.headline(idea), self.panel.replace(land.ground))
            self.play(Draw(land.mesh), run_time=2)
            self.play(Draw(learner.field.line, land.coast), until=END)
        self.wait(1)
