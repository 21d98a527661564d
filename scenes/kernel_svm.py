"""The kernel SVM: a sum of bumps, and what their width and their height do to it."""

from math import ceil

from manim import Mobject

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    PLOT,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Parameter,
    Plot,
    Pulse,
    Readout,
    Show,
    Swap,
    View,
    derived,
    quoted,
    stack,
)
from linclass.learn import fit_svm
from linclass.lecture import END, chapter
from linclass.lessons.kernel_svm.error_map import ErrorMap
from linclass.lessons.kernel_svm.facts import Facts
from linclass.lessons.kernel_svm.tuning_views import BumpWidth, Tuning, open_tuning, show_misses
from linclass.lessons.kernel_svm.views import (
    KernelCard,
    OneBump,
    SumOfBumps,
    Vote,
    kernel_cards,
    kinds_table,
)
from linclass.lessons.shared.kernel_passages import describe_split, kernel_name, split_plot
from linclass.lessons.shared.kernel_views import kernel_source
from linclass.lessons.shared.machine import SVMField
from linclass.lessons.shared.split import KERNEL_SETTINGS, Split

SUM = ("f(x)", "=", "sum_i", "alpha_i", "y_i")


class KernelSVM(DataLecture):
    title = "The kernel SVM"
    summary = "A curved boundary is a sum of bumps, whose width and height decide how it learns."
    defaults = DataLecture.defaults | KERNEL_SETTINGS
    defaults |= {"data": "moons", "n": 60, "seed": 236, "C": 3.0}
    key_moment = ("bumps.subtract", "bumps.rest")
    poster = "bumps.coast"

    def prepare(self) -> None:
        split = Split.of(self.load(curved=True), self.settings)
        svm = fit_svm(split.train.X, split.train.y, C=self.settings.C or 1, kernel=split.kernel)
        self.records["svm"], self.facts = svm, Facts(split, svm)

    def make_plot(self) -> Plot:
        return split_plot(self, self.facts.split)

    @chapter("One point, one bump", on_plot=True)
    def bump(self) -> None:
        plot, facts, kernel = self.plot, self.facts, self.facts.svm.kernel
        fit = SVMField(plot.dots, facts.svm)
        question = self.label("question", "What is a curved boundary made of?")
        with self.say("open", "With a kernel, an SVM can draw a curve. [ask] What is it made of?"):
            self.play(Draw(fit.field.line), Show(fit.field.sides, fit.wrong), until="ask")
            self.play(self.headline(question))
        describe_split(self, facts.split)
        self.play(Hide(fit), Fade(plot.dots, to=0.3), plot.move(PLOT, run_time=0.7))
        formula, share = Formula("K(x, x_i)", "=", kernel_source(kernel), size=BODY), Parameter()
        one = OneBump(plot, self.panel.below(formula), facts).following(share, facts.approach)
        light = plot.dots.spotlight(facts.chosen)
        with self.say(
            "pick",
            "Fix [pick] one training point, xᵢ, [roam] and let another point, x, move around. "
            "[kernel] We use the {name} kernel.",
            name=kernel_name(self, kernel.name),
        ):
            self.play(Show(formula, one.land.ground))
            self.play(light.close_in(), Show(one.tag), at="pick")
            self.play(Show(one.query, one.pin), at="roam")
            self.play(Show(one.figures), at="kernel")
        with self.say(
            "near",
            "The kernel depends on the distance between them. "
            "As x comes closer, its value rises to one.",
        ).when(kernel.radial) or self.say(
            "dot", "The kernel depends on their dot product, so its value changes as x moves."
        ):
            self.play(Show(one.field.sides), share.to(1), until=END)
        with self.say(
            "height",
            "Draw that value as a height, and we get a bump. "
            "[away] It dies away at a rate set by γ.",
        ).when(kernel.radial) or self.say(
            "sheet",
            "Draw that value as a height. We will call this shape the point's bump, "
            "[away] although with this kernel it does not die away.",
        ):
            self.play(Draw(one.land.mesh), run_time=2)
            self.play(share.to(0.3), at="away", until=END)
        if kernel.name != "linear":
            with self.say("gamma", "We choose this γ. It is not the margin of earlier lectures."):
                self.play(Show(Highlight(one.gamma, color="parameter")))
        if kernel.name == "rbf":
            self.name_rbf(one.summit, formula)

    def name_rbf(self, bump: Mobject, formula: Mobject) -> None:
        with self.say(
            "radial",
            "A function that depends only on the distance from a center is a [term] "
            "radial basis function. Hence the name [short] RBF kernel. "
            "It is also called the Gaussian kernel.",
        ):
            self.play(self.define("basis", "radial basis function", bump, "parameter"), at="term")
            self.play(self.define("short", "RBF kernel", formula, "parameter"), at="short")

    @chapter("One bump at a time", on_plot=True, panel=True)
    def bumps(self) -> None:
        plot, facts, svm, order = self.plot, self.facts, self.facts.svm, self.facts.order
        flat = Formula(*SUM, "(x dot x_i)", "+", "b", size=BODY)
        curved = Formula(*SUM, "K(x, x_i)", "+", "b", size=BODY)
        name = quoted(self.label("count", "bumps:"))
        count = Readout(name, len(order), form="{:,}", color="multiplier")
        alpha = svm.alpha[order[0]]
        height = Readout("alpha_i =", alpha, color="multiplier")
        box = self.panel.between([[flat, curved]], [[count, height]])
        added, bias = Parameter(), Parameter()
        total = SumOfBumps(plot, box, facts).following(derived(lambda *both: both, added, bias))
        field, land = total.field, total.land
        self.add(land.ground, land.mesh, field.sides, total.rings, count.following(added, ceil))
        with self.say(
            "dual",
            "In the dual, the score is a sum of dot products. "
            "[swap] With the kernel, it is a sum of bumps.",
        ):
            self.play(Show(flat))
            self.play(flat.morph(curved, {5: 5}), at="swap")
        with self.say(
            "parts",
            "The solver finds the height of each bump, α. [label] The label gives it a sign.",
        ):
            self.play(Show(mark := Highlight(curved["alpha_i"], color="multiplier", margin=0.06)))
            self.play(Swap(mark, mark := Highlight(curved["y_i"], margin=0.06)), at="label")
        circle, triangle = (plot.dots.spotlight(row) for row in order[:2])
        with self.say("add", "This circle [go] adds a bump, of height {alpha:.2f}.", alpha=alpha):
            self.play(circle.close_in(), Hide(mark))
            self.play(added.to(1), Swap(count, height), at="go")
        with self.ask("valley", "What does a triangle's bump do to the score around it?"):
            self.play(Hide(circle), Swap(height, count), triangle.close_in())
        with self.say("subtract", "Its label is minus one, [go] so its bump is subtracted."):
            self.play(added.to(2), at="go")
        self.play(Hide(triangle, run_time=0.25))
        if len(order) > 2:
            with self.say(
                "rest",
                "Now add the rest, one per support vector: {count} in all.",
                count=len(order),
            ):
                self.play(added.to(len(order), 5))
        with self.say("bias", "The bias [go] shifts the whole landscape, by {b:.2f}.", b=svm.b):
            self.play(Show(mark := Highlight(curved["b"], color="bias")))
            self.play(bias.to(1, 1), at="go")
        with self.say(
            "coast",
            "Above zero we predict plus one, [low] and below it, minus one. "
            "[coast] The decision boundary is where the landscape crosses zero.",
        ).when(field.in_view) or self.say(
            "no-coast",
            "Above zero we predict plus one, [low] and below it, minus one. [coast] But this "
            "landscape does not cross zero in the plot, so we see no boundary.",
        ):
            self.play(Hide(mark), plot.dots.swell(svm.decision > 0, 1.6))
            self.play(plot.dots.swell(svm.decision < 0, 1.6), at="low")
            self.play(Draw(field.line, land.coast), total.wrong.grow(), at="coast", run_time=2)
        self.keep(field, total.rings, total.wrong)

    @chapter("A curved margin", on_plot=True)
    def street(self) -> None:
        plot, facts, svm = self.plot, self.facts, self.facts.svm
        fit = SVMField(plot.dots, svm)
        field = fit.field
        self.add(field.sides, field.line, fit.rings, fit.wrong)
        with self.say(
            "edges",
            "There is still a margin. [edges] Its edges are where the score is plus one and "
            "minus one. In the feature space, they are flat and parallel.",
        ).when(len(field.upper.points) and len(field.lower.points)) or self.say(
            "no-edges",
            "There is still a margin, [edges] with edges where the score is plus one and "
            "minus one. But here, they do not both cross the plot.",
        ):
            self.play(plot.focus(*facts.closeup), until="edges")
            self.play(Draw(field.edges, run_time=3))
        with self.ask("beyond", "How tall is the bump of a point safely outside the margin?"):
            self.play(plot.overview())
            self.play(Show(lights := View(*map(plot.dots.spotlight, facts.deepest))))
        with self.say(
            "zero",
            "It has no bump, because its multiplier is zero. "
            "So [gone] we can forget {count:# point|# points}.",
            count=len(facts.idle),
        ).when(len(facts.idle)) or self.say(
            "no-zero", "It would have none. [gone] But here, every point is a support vector."
        ):
            self.play(Hide(lights), plot.dots.keep_only(svm.support), at="gone")
        self.sort_multipliers(fit)
        self.vote(fit)

    def sort_multipliers(self, fit: SVMField) -> None:
        svm, name = self.facts.svm, quoted(self.label("edges", "edges:"))
        edges = Formula(f"@margin[{name}]@", "space f(x) = plus.minus 1", size=BODY)
        head = self.label("multiplier", "multiplier"), self.label("points", "points")
        kinds = kinds_table(self.panel.below(edges), svm, head)
        with self.say(
            "free",
            "{count:# support vector has|# support vectors have} a multiplier below the cap, C. "
            "[go] Such points sit exactly on an edge.",
            count=len(svm.free),
        ).when(len(svm.free)) or self.say(
            "no-free", "Here, [go] no α lies strictly between zero and C."
        ):
            self.play(Show(edges, kinds))
            self.play(fit.rings.change(svm.free), Show(mark := Highlight(kinds.rows[0])), at="go")
        if len(svm.bound):
            with self.say(
                "bound",
                "{count:# multiplier is|# multipliers are} equal to C. "
                "Only points at the cap can violate the margin.",
                count=len(svm.bound),
            ):
                self.play(fit.rings.change(svm.bound), Swap(mark, Highlight(kinds.rows[1])))
                self.play(self.plot.dots.swell(svm.bound, 1.5))

    def vote(self, fit: SVMField) -> None:
        plot, facts, (start, end) = self.plot, self.facts, self.facts.crossing
        formula = Formula(*SUM, "K(x, x_i)", "+ b", size=BODY)
        sides = self.label("circles", "circles"), self.label("triangles", "triangles")
        place = Parameter(start)
        vote = Vote(plot, self.panel.below(formula), facts, sides).following(place)
        with self.say(
            "vote",
            "So a prediction is a vote. [ask] A new point asks each support vector, "
            "and thicker links count for more.",
        ):
            near = plot.focus(facts.voting_room, zoom=3)
            self.play(near, self.panel.replace(formula), Hide(fit.rings, fit.field.edges))
            voters = Show(vote.voters, vote.wrong, vote.query)
            self.play(voters, Fade(plot.dots, to=0.25), Hide(fit.wrong))
            self.play(Show(vote.links, vote.bars, vote.table), at="ask")
        if len(facts.voters) < len(facts.svm.support):
            with self.say("few-links", "We draw only a few of the links, but count every vote."):
                self.play(vote.voters.swell(range(len(facts.voters)), 2))
        with self.say(
            "cross", "Move the point, and the votes shift. The sign of the total is the answer."
        ):
            self.play(place.to(end), until=END)

    @chapter("Four kernels")
    def kernels(self) -> None:
        facts = self.facts
        cards = kernel_cards(facts, [kernel_name(self, kind) for kind in facts.fits])
        self.add(*(View(card.start, card.land.ground) for card in cards.values()))
        with self.say(
            "same",
            "Another kernel means another shape of bump. Here are four, with C = {C:g}.",
            C=facts.price,
        ):
            shapes = (View(card.formula, card.land.mesh) for card in cards.values())
            self.play(Show(*shapes, lag=0.5), run_time=3)
        lines = (
            self.say("linear", "The linear kernel makes ramps, [fit] so the boundary is straight."),
            self.say(
                "poly",
                "With the polynomial kernel, here of degree {degree}, "
                "[fit] each point acts far away.",
                degree=facts.fits["poly"].kernel.degree,
            ),
            self.say("rbf", "With the RBF kernel, [fit] each point speaks for its neighborhood."),
            self.say("exponential", "The exponential [fit] has sharp peaks, and longer tails."),
        )
        for card, line in zip(cards.values(), lines, strict=True):
            with line:
                self.play(Draw(card.land.mesh), until="fit")
                self.play(*card.fit())
        if facts.svm.kernel.name != "rbf":
            others = [card.land for kind, card in cards.items() if kind != "rbf"]
            self.play(Hide(*others))
            self.name_rbf(cards["rbf"].land.mesh, cards["rbf"].land.mesh)
            self.play(Show(*(View(land.ground, land.mesh) for land in others)))
        self.compare(cards)

    def compare(self, cards: dict[str, KernelCard]) -> None:
        facts, points = self.facts, self.facts.split.validation
        if points is None:
            with self.say("untested", "Which is best? We have too few points to spare any."):
                self.play(*(Draw(card.field.line) for card in cards.values()), run_time=2)
            self.name_validation(cards["poly"].plot)
            return
        name = self.label("test", "validation error")
        scores = {kind: card.score(name, facts.missed[kind].mean()) for kind, card in cards.items()}
        clouds = [card.cloud(points, facts.fits[kind]) for kind, card in cards.items()]
        with self.say(
            "held",
            "Which is best? Try each on [points] the {n} rows set aside, [score] and compare.",
            n=points.n,
        ).when(facts.split.held_out) or self.say(
            "fresh",
            "Which is best? Try each on [points] {n} fresh points, [score] and compare.",
            n=points.n,
        ):
            trained = (View(card.plot.dots, card.wrong) for card in cards.values())
            self.play(Show(*clouds), Hide(*trained), at="points")
            self.play(Show(*scores.values(), lag=0.6), at="score", run_time=1.5)
        self.name_validation(scores["poly"])
        best = [kernel_name(self, kind) for kind in facts.best_kernels]
        with (
            self.say(
                "winner", "The {name} kernel wins here. On other data, another may.", name=best[0]
            ).when(len(best) == 1)
            or self.say(
                "pair",
                "The {name} and {other} kernels lead, too close to call.",
                name=best[0],
                other=best[-1],
            ).when(len(best) == 2)
            or self.say("tie", "Here, {count} of them are too close to call.", count=len(best))
        ):
            self.play(Show(*(Highlight(scores[kind], margin=0.06) for kind in facts.best_kernels)))

    def name_validation(self, subject: Mobject) -> None:
        with self.say(
            "validation",
            "Choosing a setting by its error on points that were not used for training "
            "is called [term] validation.",
        ):
            self.play(self.define("term", "validation", subject, "mistake"), at="term")

    @chapter("Turning gamma", on_plot=True, panel=True)
    def gamma(self) -> None:
        facts, curve = self.facts, self.facts.by_gamma
        tuning = open_tuning(self, facts, curve, "gamma")
        tuning.setting.set(facts.first_gamma)
        width = BumpWidth(self.plot, tuning.box, self.label("distance", "distance"))
        self.add(width.following(tuning.now).profile)
        self.mention_sample(tuning)
        with self.say(
            "width",
            "γ sets the width of each {name} bump. "
            "[circle] At this distance, its height is halved.",
            name=kernel_name(self, facts.radial_name),
        ):
            self.play(Pulse(width.curve, size=1.05))
            self.play(Draw(width.radius, width.half), Fade(tuning.fit, to=0.3), at="circle")
            self.play(Draw(width.circle))
        with self.say(
            "down",
            "Turn γ down, and the bumps grow wide. We solve again for each picture, "
            "with C at {C:g}.",
            C=facts.price,
        ):
            self.play(Hide(width.radius), Fade(tuning.fit, to=1))
            self.play(tuning.setting.to(curve.values[0]), until=END)
        with self.say(
            "underfit",
            "The boundary is too stiff, [chart] even for its training points. "
            "This is underfitting.",
        ).when(curve.underfits) or self.say(
            "wide",
            "With the widest bumps, [chart] the training error is {error:.1%}.",
            error=curve.stops[0].training,
        ):
            self.play(Swap(View(width.profile, width.half), tuning.chart), at="chart")
        if curve.best is not curve.stops[0]:
            with self.say("narrow", "Narrow the bumps, and the boundary is free to bend."):
                self.play(*tuning.explore(curve.best.value))
        self.narrow_further(tuning)
        self.name_best(tuning)

    def narrow_further(self, tuning: Tuning) -> None:
        facts, curve, last = self.facts, tuning.curve, tuning.curve.stops[-1]
        if curve.best is not last:
            if curve.validation:
                with self.ask(
                    "guess", "With far narrower bumps, what happens to the validation error?"
                ):
                    self.play(Pulse(tuning.chart.figures["validation"], size=1.1))
            with self.say(
                "further",
                "{hurts?It rises|Any rise here could be chance}. Watch, as we go to the narrowest.",
                hurts=facts.narrowing_hurts,
            ).when(curve.validation) or self.say("onward", "Go on to the narrowest bumps."):
                self.play(*tuning.explore(last.value, 4.5))
        with self.say(
            "overfit",
            "Training error is {training:.1%}, [test] but validation error is {test:.1%}. "
            "The boundary hugs its points. This is overfitting.",
            training=last.training,
            test=last.validation,
        ).when(facts.gamma_overfits) or self.say(
            "narrowest",
            "The training error is now {training:.1%}. [test] That alone cannot choose γ.",
            training=last.training,
        ):
            show_misses(self, tuning)

    @chapter("Turning C", on_plot=True, panel=True)
    def cost(self) -> None:
        curve = self.facts.by_price
        tuning = open_tuning(self, self.facts, curve, "C")
        first, last = curve.stops[0], curve.stops[-1]
        self.add(cap := stack(tuning.box, Formula("0 <= alpha_i <= C")), tuning.fixed_gamma())
        self.mention_sample(tuning)
        with self.say(
            "cap",
            "Now fix the {name} kernel{linear?|, with γ at {gamma:.3g}}, "
            "and turn C: the cap on the height of every bump.",
            name=kernel_name(self, first.svm.kernel.name),
            linear=first.svm.kernel.name == "linear",
            gamma=first.svm.kernel.gamma,
        ):
            self.play(Pulse(cap), tuning.dots.swell(first.svm.bound, 2))
        count = len(first.svm.support)
        support = {"count": count, "every": count == len(first.svm.y)}
        with (
            self.say("blank", "With C this small, [chart] no boundary crosses the plot.").when(
                not tuning.fit.field.in_view
            )
            or self.say(
                "underfit",
                "With C this small, [chart] {every?all |}{count} points are support vectors, "
                "and every bump is tiny. The model underfits.",
                **support,
            ).when(curve.underfits)
            or self.say(
                "small",
                "With C this small, [chart] {every?all |}{count} points are support vectors, "
                "and every bump is tiny.",
                **support,
            )
        ):
            self.play(Swap(cap, tuning.chart), at="chart")
        if curve.best is not first:
            with self.say("raise", "With a higher cap, the bumps may grow taller."):
                self.play(*tuning.explore(curve.best.value, 3.5))
        if curve.best is not last:
            with self.say("further", "Go further, and a single point may pull the boundary."):
                self.play(*tuning.explore(last.value, 3.5))
        with self.say(
            "overfit",
            "Training error is {training:.1%}, [test] and validation error {test:.1%}. "
            "That is overfitting.",
            training=last.training,
            test=last.validation,
        ).when(curve.overfits) or self.say(
            "large",
            "The training error ends at {training:.1%}. [test] That alone cannot choose C.",
            training=last.training,
        ):
            show_misses(self, tuning)
        self.name_best(tuning)
        self.search(tuning)

    def search(self, tuning: Tuning) -> None:
        if (grid := self.facts.grid) is None:
            with self.say(
                "choose",
                "So choose C, and any γ, by validation. Then test the winner on separate points.",
            ):
                self.play(Draw(tuning.fit.field.line, run_time=3))
            return
        chart = ErrorMap(self.panel.box, grid, self.label("test", "validation error"))
        with self.say(
            "grid",
            "γ and C act together, [grid] so validate a whole grid. Red is worse. "
            "[best] Pick the best square, and keep separate points for a final test.",
        ):
            self.play(self.panel.replace(chart.axes))
            self.play(Show(chart.key, *chart.shades[::-1], lag=0.4), at="grid", run_time=2.5)
            winner = SVMField(tuning.dots, grid.svm)
            self.play(Draw(chart.winner), Swap(tuning.fit, winner, 1.5), at="best")

    def mention_sample(self, tuning: Tuning) -> None:
        if tuning.dots is not self.plot.dots:
            with self.say("sample", "Here we use a sample of {n} points.", n=len(tuning.dots.X)):
                self.play(Swap(self.plot.dots, tuning.dots, 1.5))
                self.play(Show(tuning.fit.rings, tuning.fit.wrong))

    def name_best(self, tuning: Tuning) -> None:
        curve, best = tuning.curve, tuning.curve.best
        if curve.validation is None:
            return
        with self.say(
            "best",
            "So choose the setting with the lowest validation error, {error:.1%}.",
            error=best.validation,
        ).when(curve.choice_matters) or self.say(
            "rough",
            "The lowest validation error is {error:.1%}, but on {n} points that may be chance.",
            error=best.validation,
            n=curve.validation.n,
        ):
            self.play(tuning.setting.to(best.value))
            self.play(Show(Highlight(tuning.chart.figures["validation"], margin=0.06)))

    @chapter("The idea", on_plot=True, panel=True)
    def idea(self) -> None:
        total = SumOfBumps(self.plot, self.panel.box, self.facts)
        field, land, added = total.field, total.land, Parameter()
        total.following(added, lambda share: (share * len(self.facts.order), share))
        self.add(field.sides, land.ground, land.mesh, total.rings)
        idea = self.label("idea", "Add up the bumps, and cut at zero.")
        with self.say(
            "close",
            "A kernel SVM [bumps] puts a bump on each support vector, adds them up, "
            "[coast] and draws its boundary where the sum crosses zero.",
        ):
            self.play(self.headline(idea), until="bumps")
            self.play(added.to(1), until="coast")
            self.play(Draw(field.line, land.coast), total.wrong.grow(), until=END)
        self.wait(1)
