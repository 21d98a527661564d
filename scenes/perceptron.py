"""The perceptron: a line that learns from its own mistakes."""

from contextlib import AbstractContextManager

from manim import linear

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    ORIGIN,
    SMALL,
    Arrow,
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
    Points,
    Pulse,
    Question,
    Readout,
    Show,
    Street,
    Swap,
    View,
    Weights,
    quoted,
    right_angle,
)
from linclass.learn.geometry import some_of_each_class
from linclass.lecture import END, chapter
from linclass.lessons.perceptron.diagrams import Network, Neuron, RosenblattMachine
from linclass.lessons.perceptron.facts import Facts, machine_run, train
from linclass.lessons.perceptron.views import (
    NumberLine,
    RuleFormulas,
    ScoredPoint,
    TwoRates,
    close_view,
    example_table,
    failed_test,
    fitted_learner,
    gain_sum,
    scale_of,
    signed_score,
)
from linclass.lessons.perceptron.worked_update import add_step, take_mistake
from linclass.lessons.shared.rule_card import rule_card
from linclass.lessons.shared.run_ending import run_ending
from linclass.lessons.shared.run_panel import MistakeChart, weight_figures

ONE_BY_ONE = 12
"""With more updates than this still to come, the rest is a time-lapse."""


class Perceptron(DataLecture):
    title = "The perceptron"
    summary = "A line that learns to separate two classes, by leaning toward each of its mistakes."
    defaults = {
        **DataLecture.defaults,
        **{"data": "separable", "n": 20, "gap": 0.1, "seed": 2696},
        **dict.fromkeys(("bias", "w0", "b0", "learning_rate", "max_epochs", "shuffle")),
    }
    key_moment = ("training.watch", "training.time-lapse", "training.bumpy", "training.clean")
    poster = "update.slide"

    def prepare(self) -> None:
        data, chosen = self.load(), self.settings
        usual = chosen.data != "separable" or bool(chosen.b0)
        self.run = self.records["perceptron"] = train(
            data,
            chosen.max_epochs,
            bias=usual if chosen.bias is None else chosen.bias,
            w0=self.first_weights(),
            b0=chosen.b0 or 0,
            learning_rate=chosen.learning_rate or 1,
            shuffle=bool(chosen.shuffle),
            seed=self.seed,
        )
        self.facts, self.rule = Facts(data, self.run), RuleFormulas(self.run)
        self.records["bias"] = self.facts.row_run

    def make_plot(self) -> Plot:
        return self.plot_of(self.data, include=self.facts.places)

    @chapter("Two classes", on_plot=True)
    def question(self) -> None:
        plot, trial = self.plot, Learner(self.plot, self.run, min(1, self.facts.total))
        question = self.label("question", "Can a machine learn from its own mistakes?")
        with self.say(
            "open",
            "Here are {n} points, of two kinds. [ask] Could a machine learn to tell them apart, "
            "from nothing but its own mistakes?",
            n=self.data.n,
        ):
            self.play(Show(trial.boundary, trial.wrong), *close_view(plot))
            self.play(self.headline(question), at="ask")
            self.play(trial.advance(self.facts.total, 4.5))
        self.play(Hide(trial.boundary, trial.wrong))
        self.name_classes(plot)
        self.describe_data(plot)
        self.show_gap()
        self.show_machine()
        listed = some_of_each_class(self.data, 5)
        table = example_table(self.data.subset(listed))
        with self.say(
            "numbers",
            "To a machine, the data is only [list] a list: each point's coordinates x, "
            "and its label, y.",
        ):
            self.play(self.panel.replace(table.head), until="list")
            for index, entry in zip(listed, table.rows, strict=True):
                light = plot.dots.spotlight(index)
                self.play(Show(entry), light.close_in(0.6))
                self.play(Hide(light, run_time=0.2))

    def labels_line(self) -> AbstractContextManager[None]:
        return self.say("labels", "Circles have the label plus one, [minus] triangles minus one.")

    def show_gap(self) -> None:
        plot, gap = self.plot, self.facts.gap
        if gap is None:
            with self.say(
                "overlap",
                "Classes that a straight line can split are called [term] linearly separable. "
                "These are not.",
            ):
                self.play(plot.dots.swell(self.data.y > 0))
                self.play(plot.dots.swell(self.data.y < 0))
                self.play(self.define("not", "not linearly separable", self.data.X), at="term")
            return
        street, narrow, window = Street(plot, gap.line), gap.zoom > 1.5, plot.window
        with self.say(
            "gap",
            "Classes that [line] a straight line can split, as here, "
            "are called [term] linearly separable.",
        ):
            self.play(Show(street.band), *[plot.focus([gap.place], gap.zoom)] * narrow)
            self.play(Draw(street.line), at="line")
            self.play(self.define("separable", "linearly separable", street.line), at="term")
        self.play(Hide(street), *[plot.move(window=window)] * narrow)

    def show_machine(self) -> None:
        names = self.label("cells", "400 photocells"), self.label("knobs", "knobs")
        title, updates = self.label("machine", "Rosenblatt's perceptron"), Parameter()
        machine = RosenblattMachine(machine_run(), title, names).following(updates)
        with self.say(
            "rosenblatt",
            "In the late 1950s, Frank Rosenblatt built such a machine: the perceptron. It saw "
            "through 400 photocells, [knobs] and after each mistake, motors turned its knobs.",
        ):
            self.play(Show(machine.title, machine.eye, machine.knobs, lag=0.6, run_time=1.8))
            self.play(updates.to(5, 6, linear), until=END)

    @chapter("A vector makes a line", on_plot=True, panel=True)
    def weights(self) -> None:
        plot, facts, angle, turn = self.plot, self.facts, Parameter(60), Parameter(0)
        line, w = turn.map(facts.turned), facts.guess.w
        arrow = self.guess_arrow().following(line, lambda now: (ORIGIN, now.w))
        boundary, wrong = Boundary(plot).following(line), plot.dots.mistakes(facts.guess)
        memory = Weights(w).w.following(line, lambda now: tuple(now.w))
        point = ScoredPoint(plot, w, self.label("score", "score:")).following(angle, facts.probe)
        dot = Formula("w dot x", "=", "w_1 x_1 + w_2 x_2")
        plus = Formula("w dot x > 0", "quad ==> quad", "@positive[+1]@", size=BODY + 6)
        minus = Formula("w dot x < 0", "quad ==> quad", "@negative[-1]@", size=BODY + 6)
        self.panel.arrange(memory, dot, [point.score, plus], minus)
        with self.say(
            "vector", "In our machine, the knobs are numbers: [arrow] a vector w, the weights."
        ):
            self.play(Fade(plot.dots, to=0.3))
            self.play(arrow.grow(), Show(memory), at="arrow")
        with self.say(
            "score",
            "To judge [point] a point x, take [dot] its dot product with w: [score] the score. "
            "[shadow] That grows with the shadow that x casts along w.",
        ):
            self.play(point.arrow.grow(), at="point")
            self.play(Show(dot), at="dot")
            self.play(Show(point.score), at="score")
            self.play(Draw(point.shadow), at="shadow")
            self.play(angle.to(35), until=END)
        with self.say(
            "signs", "When x leans toward w, the score is positive. [away] Leaning away, negative."
        ):
            self.play(angle.to(160), at="away", until=END)
        with self.ask("where", "Where must a point x lie, for its score w·x to be exactly zero?"):
            self.play(Pulse(point.score))
        with self.say(
            "zero",
            "At a right angle to w. [line] The line where the score is zero is called the "
            "[term] decision boundary.",
        ):
            self.play(angle.to(90), until="line")
            self.play(Show(corner := right_angle(plot, ORIGIN, w)), Draw(boundary.line))
            name = self.define("boundary", "decision boundary", boundary.line, "weight")
            self.play(name, at="term")
        with self.say(
            "sides",
            "On w's side, we predict plus one, [other] and on the other, minus one. "
            "A rule that splits the plane with a straight line is a [term] linear classifier.",
        ):
            self.play(Hide(point, corner), Show(boundary.positive), Fade(plot.dots, to=1))
            self.play(Show(plus))
            self.play(Show(boundary.negative, minus, wrong.following(line)), at="other")
            self.play(self.define("classifier", "linear classifier", minus), at="term")
        with self.say("turn", "Turn w, and the boundary turns. To learn is to aim w well."):
            self.play(turn.to(-55, 1.8))
            self.play(turn.to(0, 1.8))
        self.keep(boundary, arrow, wrong)

    @chapter("What counts as a mistake", on_plot=True, panel=True)
    def mistakes(self) -> None:
        plot, y, guess = self.plot, self.data.y, self.facts.guess
        wrong = plot.dots.mistakes(guess)
        question = Question(self.label("question", "How can it tell, from the numbers alone?"))
        product, test = Formula("y", "thin (w dot x)"), Formula("y", "thin (w dot x)", "<=", "0")
        sums = {row: signed_score(y[row], score) for row, score in self.facts.examples.items()}
        name = View(test, note := Note(test, self.label("mistake", "a mistake"), "mistake"))
        self.panel.arrange(name, *sums.values())
        self.add(Boundary(plot, guess), self.guess_arrow(), wrong)
        with self.say(
            "ringed",
            "This w gets {wrong:# point|# points} wrong. [ask] How can the machine tell?",
            wrong=wrong.count,
        ):
            self.play(plot.dots.swell(wrong.sizes > 0), Show(question), until="ask")
        with self.say("product", "Multiply the score by the label."):
            self.play(Swap(question, product.move_to(test)))
        for index, line in sums.items():
            light, right = plot.dots.spotlight(index), not wrong.sizes[index]
            with self.say("agree", "Here their signs agree, [so] so the product is positive.").when(
                right
            ) or self.say(
                "disagree", "On the wrong side they disagree, [so] so the product is negative."
            ):
                self.play(light.close_in(), Show(line[:3]), *[plot.focus([index], 2)] * (not right))
                self.play(Show(line[3:]), at="so")
            self.play(Hide(light, run_time=0.2))
        with self.say(
            "test",
            "So one test serves both classes. [rule] A point is a mistake when this product "
            "is zero or less. Zero counts, as it takes no side.",
        ):
            self.play(plot.overview())
            self.play(product.morph(test), at="rule")
            self.play(Show(note), plot.dots.swell(wrong.sizes > 0))

    @chapter("Learning from a mistake", on_plot=True, panel=True)
    def update(self) -> None:
        facts, rule = self.facts, self.rule
        learner = fitted_learner(self.plot, self.run, 0, len(facts.explained))
        law, figures = Formula(rule.update), self.figures(learner)
        score, zero = Formula("w dot x + b"), Formula(rule.product, "= 0")
        verdict = View(zero, Note(zero, self.label("all", "for every point"), "mistake"))
        tests = [failed_test(each, self.label("mistake", "a mistake")) for each in facts.explained]
        sums = [rule.column_sum(each) for each in facts.explained]
        self.panel.arrange(law, [score, verdict, *tests, *sums], figures)
        self.play(Show(learner.boundary, learner.arrow, figures))
        if rule.bias:
            with self.say(
                "with-bias",
                "Here we add a number b, the bias, to every score, "
                "so that the boundary can leave the origin.",
            ):
                self.play(Show(score))
            self.play(Hide(score))
        with self.say(
            "start",
            "Now to learn. We start with w at zero. [all] Every score is zero, "
            "so every point is a mistake.",
        ).when(facts.from_zero) or self.say(
            "start-given", "Now to learn. We are given these weights to start from."
        ):
            if facts.from_zero:
                self.play(Show(verdict, run_time=0.3), at="all")
            self.play(learner.wrong.grow(1.5), Pulse(figures, size=1.1))
        if not facts.total:
            with self.say(
                "nothing",
                "They make no mistakes, so there is nothing to learn. Had there been one, "
                "[rule] we would add y times x to w{rated?, scaled by the learning rate|}.",
                rated=rule.rated,
            ):
                self.play(Show(law), at="rule")
        for update, test, column in zip(facts.explained, tests, sums, strict=True):
            light = self.plot.dots.spotlight(update.row)
            self.play(light.close_in(0.5), Hide(verdict))
            step = take_mistake(self, learner, update, test, law)
            add_step(self, learner, update, step, test, column)
            self.play(Hide(light, column, run_time=0.25))

    @chapter("Why adding helps", on_plot=True, panel=True)
    def why(self) -> None:
        if not self.facts.explained:
            return
        dots, update = self.plot.dots, self.facts.explained[-1]
        learner = fitted_learner(self.plot, self.run, update.t, update.t + 1)
        (new, opened, simple), gain = self.rule.expansion(), gain_sum(update)
        figures, sign = self.figures(learner), Formula(">= 0", size=SMALL + 4)
        self.panel.arrange(new, [opened, simple], sign, gain, figures)
        with self.say(
            "ask", "Why does that help? Rewind, [test] and test this point with the new w."
        ):
            self.play(Show(learner, figures), dots.spotlight(update.row).close_in())
            self.play(Show(new), at="test")
        with self.say(
            "expand",
            "We get the old product, [extra] plus a term with y squared. [square] Since y squared "
            "is one, the extra term is the squared length of x{bias?, plus one|}"
            "{rated?, {bias?all |}times η|}.",
            bias=self.rule.bias,
            rated=self.rule.rated,
        ):
            self.play(Show(opened[:2]))
            self.play(Show(opened[2:]), at="extra")
            self.play(Show(mark := Highlight(opened["y^2"])), at="square")
            self.play(Hide(mark), opened.morph(simple, {3: 4}), until=END)
        with self.say(
            "rise",
            "The extra term is never negative. [go] Here the product goes from {before:.2f} to "
            "{after:.2f}.",
            before=update.before,
            after=update.after,
        ):
            self.play(Show(Note(simple[3], sign)))
            self.play(learner.advance(update.t + 1, 2), Show(*gain, lag=0.4), at="go")
        if update.row in self.run.wrong(update.t + 1):
            with self.say("not-yet", "The point is still wrong: one update is only a nudge."):
                self.play(dots.swell([update.row]))
        elif len(update.spoiled):
            with self.say(
                "spoil",
                "But this update spoiled {count:# point|# points} that had been right.",
                count=len(update.spoiled),
            ):
                self.play(dots.swell(update.spoiled, 2))

    @chapter("Epoch after epoch", on_plot=True, panel=True)
    def training(self) -> None:
        dots, run, facts = self.plot.dots, self.run, self.facts
        learner = fitted_learner(self.plot, run, facts.resumed, facts.total)
        epoch = Readout(quoted(self.label("count", "epoch:")), run.epochs, form="{:,}", size=SMALL)
        figures = self.figures(learner)
        names = self.label("updates", "updates"), self.label("mistakes", "mistakes")
        chart = MistakeChart(learner, self.panel.above(epoch, figures), *names)
        epoch.following(learner.progress, facts.epoch_at)
        with self.say(
            "repeat",
            "We go through the list again and again. Each full pass is an [term] epoch. "
            "[chart] This chart counts the mistakes.",
        ):
            nearer = close_view(self.plot, ORIGIN, learner.zoom * run.weights[facts.resumed :])
            self.play(Show(learner, figures, epoch), *nearer)
            self.play(term := self.define("epoch", "epoch", epoch), at="term")
            self.play(Hide(term.term), at="chart", run_time=0.8)
            self.play(Show(chart))
        self.finish_run(learner, chart)
        if facts.bumpy and run.converged:
            with self.say("bumpy", "The count does not fall steadily. [some] Some updates hurt."):
                self.play(Draw(chart.rises(run.mistakes)), at="some")
        if run.converged:
            checked = Parameter()
            rings = dots.rings(color="weight").following(checked, lambda n: range(round(n)))
            with self.say("clean", "One more epoch finds nothing to fix."):
                self.add(rings)
                epoch.show(run.epochs)
                self.play(checked.to(self.data.n), until=END)
            self.play(Hide(rings))
        if run.cycle:
            self.play(Show(chart.loops(run.cycle)))
        with run_ending(self, learner):
            self.play(Draw(learner.boundary.line), dots.swell(run.wrong()), run_time=2)

    def finish_run(self, learner: Learner, chart: MistakeChart) -> None:
        start, total = self.facts.resumed, self.facts.total
        if (left := total - start) > ONE_BY_ONE:
            with self.say(
                "time-lapse", "Here are {left} more updates, in a time-lapse.", left=left
            ):
                self.play(Show(chart.badge(self.label("badge", "time-lapse"))))
                self.play(learner.advance(total, 6))
        elif left:
            with self.say(
                "watch",
                "Watch it {again?from the start|work}. Spot a mistake, update w, and move on.",
                again=not start,
            ):
                for t in range(start, total):
                    light = self.plot.dots.spotlight(self.run.indices[t])
                    self.play(light.close_in(min(0.6, 2.5 / left)))
                    self.play(learner.advance(t + 1, min(1.5, 5 / left)))
                    self.play(Hide(light, run_time=0.1))

    @chapter("The size of a step", on_plot=True, panel=True)
    def rate(self) -> None:
        facts, (whole, half) = self.facts, self.facts.rates
        learner = fitted_learner(self.plot, whole, 0, facts.compared)
        rates = TwoRates(learner, half, self.scale_note(learner))
        self.panel.arrange(
            law := Formula(*RuleFormulas(whole, rated=True).update.partition("eta")), *rates.figures
        )
        with self.say(
            "term", "Textbooks scale each step by a positive number η, the [term] learning rate."
        ):
            self.play(Show(learner, law))
            self.play(self.define("rate", "learning rate", law["eta"]), at="term")
        with self.ask(
            "slower", "Starting from zero, would half the learning rate need more updates?"
        ):
            self.play(Show(*rates.figures, rates.arrow))
        with self.say(
            "same",
            "No. [go] Every w is half as long{bias?, b is halved too,|,} and no score changes its "
            "sign. So the boundaries are the same, and so are the mistakes.",
            bias=whole.bias,
        ):
            self.play(learner.advance(facts.compared, 5), at="go", until=END)
        if not facts.from_zero:
            with self.say("matters", "From any other start, such as ours, the rate can matter."):
                self.play(Pulse(law, size=1.08))

    @chapter("The bias")
    def bias(self) -> None:
        line = NumberLine(run := self.facts.row_run)
        question = Question(self.label("question", "What if the cut belongs somewhere else?"))
        lift = Formula("x", "quad --> quad", "(x, 1)")
        score = Formula("(w, b) dot (x, 1)", "=", "w dot x + b")
        law = Formula("w <- w + y x, quad b <- b + y", size=BODY)
        self.panel.arrange(lift, score, law, line.figures)
        self.add(line, line.stuck, question)
        with self.say(
            "stuck",
            "With w alone, the boundary must pass through the origin. "
            "[row] But these points, on a number line, [zero] need a cut away from zero.",
        ):
            self.play(line.plot.dots.swell(run.y != 0), at="row")
            self.play(Draw(line.cut), at="zero")
        with self.say("lift", "So give every point one more coordinate, [up] always equal to one."):
            self.play(Hide(line.stuck, line.cut), Swap(question, lift))
            self.play(line.lift(), Show(line.shelf), at="up")
        with self.say(
            "weight", "Its weight is the bias, b, [adds] which simply adds to the score."
        ):
            self.play(Show(score[0]))
            self.play(Show(score[1:]), at="adds")
        with self.say(
            "same", "Now the very same rule can tilt the boundary, [cut] and cut the row anywhere."
        ):
            self.play(Show(line.learner.boundary, line.learner.wrong, law, line.figures))
            self.play(line.learner.advance(len(run.indices), 5))

    @chapter("One neuron", on_plot=True, panel=True)
    def neuron(self) -> None:
        plot, (rule, firing, silent) = self.plot, self.facts.crossing
        place = Parameter(firing)
        neuron = Neuron(rule, self.run.bias).following(place)
        light = plot.dots.spotlight(0).following(place)
        point = Points(plot, [firing], None).following(place, lambda x: [x])
        self.add(Boundary(plot, rule), plot.dots.mistakes(rule), point, light, neuron.inputs)
        with self.say(
            "drawn",
            "The idea came from the brain. A unit that [weigh] weighs its inputs, [sum] adds "
            "them up, [fire] and fires if the total is positive, is called a [term] neuron.",
        ):
            self.play(Show(neuron.weights), at="weigh")
            self.play(Show(neuron.total), at="sum")
            self.play(Show(neuron.output), at="fire")
            self.play(self.define("neuron", "neuron", neuron.body), at="term")
        with self.say(
            "cross",
            "Cross the boundary, and the neuron switches off.",
        ):
            self.play(place.to(silent, 3))
        network = Network()
        with self.say("network", "Layers of such units [layers] make a neural network."):
            self.play(Swap(neuron, network.one), Hide(point, light))
            self.play(Show(*network.layers, lag=0.7, run_time=1.8), at="layers")
        self.wait(1)

    @chapter("The idea", on_plot=True, panel=True)
    def idea(self) -> None:
        learner = fitted_learner(self.plot, self.run, 0, self.facts.total)
        test = self.label("when", "whenever"), f"{self.rule.product} <= 0"
        card = rule_card(test, (self.label("then", "do"), self.rule.update))
        self.panel.arrange(card, figures := self.figures(learner))
        with self.say(
            "close",
            "That is the whole perceptron. [when] Whenever you get a point wrong, "
            "[then] lean toward the right answer. If any weights separate the classes, "
            "you will find some.",
        ):
            self.play(Show(learner, figures))
            self.play(Show(card[0]), at="when")
            self.play(Show(card[1]), at="then")
            self.play(learner.advance(self.facts.total, 4), until=END)
        self.play(Draw(Outline(card)))

    def guess_arrow(self) -> Arrow:
        return Arrow(self.plot, ORIGIN, self.facts.guess.w, "weight", "w").clear_of(self.plot.dots)

    def figures(self, learner: Learner) -> View:
        return weight_figures(learner, self.scale_note(learner))

    def scale_note(self, learner: Learner) -> str:
        return self.label("scale", "arrows drawn at scale 1 : {ratio}", ratio=scale_of(learner))
