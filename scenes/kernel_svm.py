"""The kernel SVM: a sum of bumps, and what their width and their height do to it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linclass.draw import (
    BODY,
    PANEL,
    SMALL,
    STAGE,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Number,
    Plot,
    Pulse,
    Question,
    Readout,
    Rings,
    Show,
    Swap,
    Table,
    Tween,
    View,
    Words,
    blend,
    class_color,
    number,
    quoted,
    row,
    stack,
)
from linclass.draw.field import Field
from linclass.kernel_lecture import KernelLecture
from linclass.learn import Dataset, SVMRecord, error_rate, fit_svm
from linclass.learn.claims import as_good_as_best
from linclass.learn.expansion import (
    building_order,
    bumps_of,
    central,
    crossing,
    one_bump,
    usual_kernel,
)
from linclass.learn.kernels import PARAMETERS
from linclass.learn.mistakes import misclassified
from linclass.learn.ties import first_max
from linclass.learn.validation import GridSearch, ValidationCurve, tune_C, tune_gamma
from linclass.lecture import END, chapter
from linclass.lessons.kernel_svm.dial import Dial
from linclass.lessons.kernel_svm.error_map import ErrorMap
from linclass.lessons.shared.kernel_views import Probe, kernel_source, rounded, shading
from linclass.lessons.shared.machine import KernelCard, Machine, Misses
from linclass.lessons.shared.relief import Pin, Relief

SOFTEST = 1000
"""The highest C at which other kernels are tried, since they may have no hard margin."""
SUM = ("f(x)", "=", "sum_i", "alpha_i", "y_i")


class KernelSVM(KernelLecture):
    title = "The kernel SVM"
    summary = (
        "A curved boundary is a sum of bumps, whose width and height decide how well it learns."
    )
    defaults = {**KernelLecture.defaults, "data": "moons", "n": 60, "seed": 236, "C": 3.0}
    key_moment = ("bumps.subtract", "bumps.rest")
    poster = "bumps.coast"

    def prepare(self) -> None:
        train = self.load_split()
        self.svm = self.records["svm"] = fit_svm(
            train.X, train.y, C=self.settings.C or 1, kernel=self.kernel
        )
        self.price = min(self.svm.C, SOFTEST)
        self.order = building_order(self.svm)

    def fitted(self, name: str) -> SVMRecord:
        """The SVM with one kind of kernel: the lecture's own, if it is of that kind."""
        train, own = self.train, name == self.kernel.name
        if own and self.price == self.svm.C:
            return self.svm
        kernel = self.kernel if own else usual_kernel(name, train.X)
        return fit_svm(train.X, train.y, C=self.price, kernel=kernel)

    @chapter("One point, one bump")
    def bump(self) -> None:
        plot, kernel = self.data_plot(), self.kernel
        fit = Machine(plot, self.svm).field
        question = Question(self.label("question", "What is a curved boundary made of?"))
        with self.say(
            "open",
            "With a kernel, a support vector machine can draw a curve. "
            "[ask] But what is that curve made of?",
        ):
            self.introduce(plot, question, Draw(fit.line, run_time=2.5))
        self.describe_split(plot)

        index, X = central(self.train.X, self.train.y > 0), self.train.X
        bump = one_bump(kernel, X[index])
        top, middle, bottom = PANEL.rows(1, 4, 0.7)
        field = shading(plot, bump)
        land = Relief(middle, field, np.abs(field.values).max(), tall=0.3)
        formula = Formula("K(x, x_i)", "=", kernel_source(kernel), size=BODY + 4)
        value = Readout("K(x, x_i) =", -land.peak, form="{:z.2f}" if land.peak < 1e4 else "{:z.2g}")
        gamma = Formula(f"gamma = {rounded(kernel.gamma)}", size=BODY)
        figures = row(value, *[gamma] * (kernel.name != "linear"), gap=0.5)
        stack(top, formula)
        stack(bottom, figures)
        near, far = X[index], X[first_max(np.linalg.norm(X - X[index], axis=1))]
        probe, pin = Probe(plot, far), Pin(land)
        name = plot.beside(
            Formula("x_i", size=BODY, halo=True),
            near,
            gap=0.42,
            avoid=plot.to_frame(np.linspace(near, far, 60)),
        )

        def walk(start: float, end: float) -> Tween:
            def step(t: float) -> None:
                score = bump(place := blend(far, near, blend(start, end, t)))[0]
                probe.show(place).give_way(name)
                pin.show(place, score)
                value.show(score)

            return Tween(step, probe, pin, value, run_time=2)

        walk(0, 0).step(0)
        with self.say(
            "pick",
            "To find out, [pick] fix one training point, x i, "
            "[roam] and let another point, x, roam. [kernel] We use the {name} kernel.",
            name=self.kernel_name(kernel.name),
        ):
            self.play(Hide(fit.line, question), Fade(plot.dots, to=0.3))
            self.cue("pick")
            self.play(plot.dots.spotlight(index).close_in(), Show(name))
            self.cue("roam")
            self.play(Show(probe), walk(0, 0), run_time=0.6)
            self.cue("kernel")
            self.play(Show(formula, figures, land.ground, pin))
        with (
            self.say(
                "near",
                "It is an inner product after a lift, yet it needs only the plain distance. "
                "Bring x closer, and it rises to one.",
            )
            if kernel.radial
            else self.say("dot", "Its value depends on their dot product, and changes as x moves.")
        ):
            self.play(Show(field.sides))
            self.play(walk(0, 1), until=END)
        with (
            self.say(
                "height",
                "Draw that value as a height, and we get a bump, centered on the point. "
                "[away] Further out it dies away, at a rate set by gamma.",
            )
            if kernel.radial
            else self.say(
                "sheet",
                "Draw that value as a height. We will call this shape the point's bump, "
                "[away] although with this kernel it does not die away.",
            )
        ):
            self.play(Draw(land.mesh), run_time=2)
            self.cue("away")
            self.play(walk(1, 0.2), until=END)
        if kernel.name != "linear":
            with self.say(
                "gamma",
                "We choose this gamma. It is not the margin from the convergence proof.",
            ):
                self.play(Show(Highlight(gamma, color="parameter")))
                self.play(walk(0.2, 0.7), until=END)

    @chapter("One bump at a time")
    def bumps(self) -> None:
        plot, svm, order = self.data_plot(), self.svm, self.order
        top, middle, bottom = PANEL.rows(1.5, 3.9, 0.6)
        flat = Formula(*SUM, "(x dot x_i)", "+", "b", size=BODY + 4)
        curved = Formula(*SUM, "K(x, x_i)", "+", "b", size=BODY + 4)
        stack(top, flat)
        stack(top, curved)
        build, field, land, rings = self.builder(plot, middle)
        count = Readout(
            quoted(self.label("count", "bumps:")), len(order), form="{:,}", color="multiplier"
        )
        left, right = bottom.columns(1, 1)
        stack(left, count.show(0))
        self.play(plot.appear(), Show(land.ground, land.mesh), Show(field.sides, rings, count))
        with self.say(
            "dual",
            "The dual gave us the score as a sum of dot products. "
            "[swap] Put the kernel in their place, and it is a sum of bumps.",
        ):
            self.play(Show(flat))
            self.cue("swap")
            self.play(flat.morph(curved, {5: 5}))
        with self.say(
            "parts",
            "The solver finds each bump's height, alpha. [label] The label gives its sign.",
        ):
            self.play(Show(mark := Highlight(curved["alpha_i"], color="multiplier", margin=0.06)))
            self.play(plot.dots.swell(order, 1.5))
            self.cue("label")
            self.play(Swap(mark, mark := Highlight(curved["y_i"], margin=0.06)))

        def grow(start: float, end: float, run_time: float) -> Tween:
            def step(t: float) -> None:
                build(upto := blend(start, end, t), 0)
                count.show(int(np.ceil(upto)))

            return Tween(step, field, land, rings, count, run_time=run_time)

        for k, index in enumerate(order[:2]):
            light = plot.dots.spotlight(index)
            height = Formula("alpha_i =", number(svm.alpha[index], color="multiplier"), size=BODY)
            stack(right, height)
            with (
                self.say(
                    "add",
                    "This circle [go] adds a bump, with a multiplier of {alpha:.2f}.",
                    alpha=svm.alpha[index],
                )
                if k == 0
                else self.say(
                    "subtract",
                    "This triangle has the label minus one, "
                    "[go] so its bump is turned upside down.",
                )
            ):
                self.play(light.close_in(), *[Hide(mark)] * (k == 0))
                self.cue("go")
                self.play(grow(k, k + 1, 1.8), Show(height))
            self.play(Hide(light, height, run_time=0.25))
        if len(order) > 2:
            with self.say(
                "rest",
                "Now add the rest, one bump for each support vector. That makes {count} in all.",
                count=len(order),
            ):
                self.play(grow(2, len(order), 6))
        with self.say(
            "bias",
            "Last, the bias [go] shifts the whole landscape, by {b:.2f}.",
            b=svm.b,
        ):
            self.play(Show(mark := Highlight(curved["b"], color="bias")))
            self.cue("go")
            self.play(Tween(lambda t: build(len(order), t), field, land, rings))
        with (
            self.say(
                "coast",
                "On the hills we predict plus one, [low] and in the valleys, minus one. "
                "[coast] The boundary is where the landscape crosses zero.",
            )
            if field.in_view
            else self.say(
                "no-coast",
                "Above zero we predict plus one, [low] and below it, minus one. [coast] But this "
                "landscape never crosses zero, so there is no boundary in the plot.",
            )
        ):
            self.play(Hide(mark), plot.dots.swell(svm.decision > 0, 1.6))
            self.cue("low")
            self.play(plot.dots.swell(svm.decision < 0, 1.6))
            self.cue("coast")
            self.play(Draw(field.line, land.coast), run_time=2)
        self.wait(0.8)

    def builder(
        self, plot: Plot, box: Box
    ) -> tuple[Callable[[float, float], None], Field, Relief, Rings]:
        """A function that shows so many bumps and a share of b, and the pictures that it draws."""
        machine, bumps = Machine(plot, self.svm), bumps_of(self.svm, self.order)
        field, rings = machine.field, machine.rings
        land, field.margins = Relief(box, field, np.abs(field.values).max()), False

        def build(count: float, bias: float) -> None:
            if bias == 1:
                machine.show(self.svm)
            else:
                field.show(replace(bumps.first(count), b=bias * bumps.b))
                rings.show(self.order, np.clip(count - np.arange(len(self.order)), 0, 1))
            land.show()

        build(0, 0)
        return build, field, land, rings

    @chapter("A curved street")
    def street(self) -> None:
        plot, svm = self.data_plot(), self.svm
        machine = Machine(plot, svm)
        field, rings = machine.field, machine.rings
        head, top, rest = PANEL.rows(1.4, 0.9, 3.6)
        formula = stack(head, Formula(*SUM, "K(x, x_i)", "+ b", size=BODY + 4))
        edges = Formula(
            f"@margin[{quoted(self.label('edges', 'edges:'))}]@",
            "space f(x) = plus.minus 1",
            size=BODY + 4,
        )
        stack(top, edges)
        kinds = self.kinds_table(rest)
        self.play(plot.appear(), Show(field.sides, field.line, formula))
        with (
            self.say(
                "edges",
                "There is still a street. [edges] Its edges are where the score is plus one, "
                "and minus one. In the lifted space, they are flat and parallel.",
            )
            if len(field.upper.points) and len(field.lower.points)
            else self.say(
                "no-edges",
                "There is still a street, [edges] with edges where the score is plus one, "
                "and minus one. But here, they do not both cross the plot.",
            )
        ):
            self.cue("edges")
            self.play(Draw(field.edges, run_time=3), Show(edges))
        with (
            self.say(
                "free",
                "As before, there are three kinds of point. [go] Here, "
                "{count:# support vector sits|# support vectors sit} exactly on an edge.",
                count=len(svm.free),
            )
            if len(svm.free)
            else self.say(
                "no-free",
                "As before, there can be three kinds of point. [go] Here, no multiplier lies "
                "strictly between zero and C, so the bias may have some room to vary.",
            )
        ):
            self.play(Show(kinds.head), rings.show([]).change([]))
            self.cue("go")
            self.play(rings.change(svm.free), Show(kinds.rows[0]))
        if len(svm.bound):
            with self.say(
                "bound",
                "The multiplier is at its cap, C, for {count:# point|# points}. "
                "Only such points can stray past their own edge.",
                count=len(svm.bound),
            ):
                self.play(rings.change(svm.support), Show(kinds.rows[1]))
                self.play(plot.dots.swell(svm.bound, 1.5))
        else:
            self.play(Show(kinds.rows[1]))
        if idle := len(svm.y) - len(svm.support):
            with self.say(
                "zero",
                "The other {count:point has|# points have} no bump at all, "
                "[gone] and can be forgotten.",
                count=idle,
            ):
                self.play(Show(kinds.rows[2]), plot.dots.swell(svm.alpha == 0))
                self.cue("gone")
                self.play(
                    Tween(
                        lambda t: plot.dots.show(svm.X, np.where(svm.alpha > 0, 1, 1 - t)),
                        plot.dots,
                    )
                )
        self.play(Hide(kinds, edges), Fade(field.edges, rings, to=0.35))
        self.vote(plot, PANEL.rows(1.4, 4.5)[1])

    def kinds_table(self, box: Box) -> Table:
        svm = self.svm
        head = [self.label("multiplier", "multiplier"), self.label("points", "points")]
        counts = {
            "0 < alpha_i < C": len(svm.free),
            "alpha_i = C": len(svm.bound),
            "alpha_i = 0": len(svm.y) - len(svm.support),
        }
        rows = [
            [Formula(kind, size=BODY + 4), Number(n, form="{:,}", size=BODY + 4)]
            for kind, n in counts.items()
        ]
        return Table(
            box,
            [[Words(text, SMALL + 2, "muted", limit=2.5) for text in head], *rows],
            pitch=0.85,
            gap=0.9,
        )

    def vote(self, plot: Plot, box: Box) -> None:
        """A new point crosses from one class to the other, and its score is added up."""
        svm, bumps = self.svm, bumps_of(self.svm)
        start, end = crossing(svm)
        terms = np.array([bumps.terms(place) for place in np.linspace(start, end, 9)])
        largest, probe = (
            np.abs(terms).sum(axis=1).max(),
            Probe(plot, start, below=end[1] > start[1]),
        )
        form = "{:+z.2f}" if largest < 1e4 else "{:+z.2e}"
        figures = [
            Number(-largest, form=form, size=BODY + 4, color=c)
            for c in ("positive", "negative", "bias", "ink")
        ]
        sides = {
            "positive": self.label("circles", "circles"),
            "negative": self.label("triangles", "triangles"),
        }
        names = [
            *(Words(text, BODY + 4, c, limit=2.6) for c, text in sides.items()),
            Formula("b", size=BODY + 4),
            Formula("f(x)", size=BODY + 4),
        ]
        table = Table(
            box,
            [list(pair) for pair in zip(names, figures, strict=True)],
            align=1,
            pitch=0.9,
            rule=3,
        )

        def step(t: float) -> None:
            each, score = bumps.terms(place := blend(start, end, t)), svm.decide([place])[0]
            probe.show(place).tie(bumps.centres, each / (np.abs(terms).max() or 1))
            values = (each[bumps.heights > 0].sum(), each[bumps.heights < 0].sum(), svm.b, score)
            for figure, value in zip(figures, values, strict=True):
                figure.show(value)
            figures[-1].digits.paint(class_color(score))

        step(0)
        with self.say(
            "vote",
            "So a prediction is a vote. [ask] A new point asks each support vector. "
            "A thicker link is a stronger vote.",
        ):
            self.play(Show(probe.mark))
            self.cue("ask")
            self.play(Show(probe.ties), Show(table))
        with self.say(
            "cross",
            "Move the point, and the votes shift. Add the bias, and the sign is the answer.",
        ):
            self.play(Tween(step, probe, table), until=END)

    @chapter("Four kernels")
    def kernels(self) -> None:
        fits = [self.fitted(name) for name in PARAMETERS]
        boxes = STAGE.columns(1, 1, 1, 1, gap=0.25)
        cards = [
            KernelCard(box, self.train, svm, self.kernel_name(svm.kernel.name))
            for box, svm in zip(boxes, fits, strict=True)
        ]
        with self.say(
            "same",
            "Another kernel means another shape of bump. "
            "Here are four, on the same points, with C set to {C:g}.",
            C=self.price,
        ):
            self.play(Show(*(View(card.start, card.shape) for card in cards), lag=0.5), run_time=3)
        lines = (
            lambda: self.say(
                "linear",
                "The linear kernel makes ramps. "
                "[fit] A sum of ramps is a ramp, so its boundary can only be straight.",
            ),
            lambda: self.say(
                "poly",
                "The polynomial kernel, here of degree {degree}, "
                "[fit] lets each point act even far away.",
                degree=fits[1].kernel.degree,
            ),
            lambda: self.say(
                "rbf",
                "The Gaussian kernel makes smooth hills, "
                "[fit] and each point speaks mainly for its own neighborhood.",
            ),
            lambda: self.say(
                "exponential",
                "The exponential kernel uses the distance without squaring it. "
                "[fit] Its bumps have sharp peaks, and longer tails.",
            ),
        )
        for card, line in zip(cards, lines, strict=True):
            with line():
                self.play(Show(card.formula, run_time=1), Draw(card.shape[1], run_time=1.2))
                self.cue("fit")
                self.play(*card.fit())
        self.compare(cards, fits)

    def compare(self, cards: list[KernelCard], fits: list[SVMRecord]) -> None:
        if (test := self.test) is None:
            with self.say(
                "untested",
                "Which is best? That takes points the model has never seen, "
                "and we have too few to spare any.",
            ):
                self.play(*(Draw(card.machine.field.line) for card in cards), run_time=2)
            return
        errors = np.array([error_rate(svm.decide(test.X), test.y) for svm in fits])
        name = self.label("test", "test error")
        scores = [card.score(name, error) for card, error in zip(cards, errors, strict=True)]
        clouds = [card.cloud(test) for card in cards]
        with (
            self.say(
                "held",
                "Which is best? Try each on [points] the {n} rows that we set aside, "
                "[score] and compare.",
                n=test.n,
            )
            if self.held_out
            else self.say(
                "fresh",
                "Which is best? Try each on [points] {n} fresh points, [score] and compare.",
                n=test.n,
            )
        ):
            self.cue("points")
            self.play(Show(*clouds), Hide(*(card.plot.dots for card in cards)))
            self.cue("score")
            self.play(Show(*scores, lag=0.6), run_time=2)
        best = as_good_as_best([misclassified(svm.decide(test.X), test.y) for svm in fits])
        names = [self.kernel_name(fits[i].kernel.name) for i in best]
        with (
            self.say(
                "winner",
                "The {name} kernel does best here. On other data, another may win.",
                name=names[0],
            )
            if len(best) == 1
            else self.say(
                "pair",
                "The {name} and {other} kernels do best, and are too close to call.",
                name=names[0],
                other=names[1],
            )
            if len(best) == 2
            else self.say(
                "tie",
                "Here, {count} of them are too close to call.",
                count=len(best),
            )
        ):
            self.play(Show(*(Highlight(scores[i]) for i in best)))

    @chapter("Turning gamma")
    def gamma(self) -> None:
        train = self.split.swept
        name = self.kernel.name if self.kernel.radial else "rbf"
        tuning = tune_gamma(train, self.test, name, self.price)
        dial = self.dial(train, tuning, "gamma", tuning.sweep.value_at(0.5))
        with self.say(
            "width",
            "Gamma sets the width of each {name} bump. "
            "[circle] At this distance, it has fallen to half.",
            name=self.kernel_name(name),
        ):
            self.play(Pulse(dial.value))
            self.cue("circle")
            self.play(Draw(radius := dial.radius()), Fade(dial.machine, to=0.3))
            self.play(Draw(dial.circle, run_time=1.5))
        with self.say(
            "down",
            "Turn gamma down, and the bumps grow wide. "
            "Each picture is a new solution, with C held at {C:g}.",
            C=self.price,
        ):
            self.play(Hide(radius), Fade(dial.machine, to=1))
            self.play(dial.turn(tuning.values[0], 4, chart=False))
        with (
            self.say(
                "underfit",
                "Now the boundary is too stiff, [chart] even for its own training points. "
                "This is underfitting.",
            )
            if tuning.underfits
            else self.say(
                "wide",
                "Such wide bumps allow only a simple boundary. "
                "[chart] Its training error is {error:.1%}.",
                error=tuning.stops[0].training,
            )
        ):
            self.open_chart(dial)
        if tuning.best is not tuning.stops[0]:
            with self.say("narrow", "Narrow the bumps, and the boundary is free to bend."):
                self.play(dial.turn(tuning.best.value, 4))
        self.name_best(dial)
        if tuning.best is not tuning.stops[-1]:
            with self.say("further", "Go on to the narrowest bumps, and watch the chart."):
                self.play(dial.turn(tuning.values[-1], 5))
        high = tuning.stops[-1]
        with (
            self.say(
                "overfit",
                "The training error is {training:.1%}, [test] but the test error has climbed to "
                "{test:.1%}. The boundary hugs its points. This is overfitting.",
                training=high.training,
                test=high.validation,
            )
            if tuning.overfits
            else self.say(
                "narrowest",
                "The training error is now {training:.1%}. "
                "[test] But on other data, bumps this narrow can overfit.",
                training=high.training,
            )
        ):
            self.close_chart(dial)

    @chapter("Turning C")
    def cost(self) -> None:
        train = self.split.swept
        tuning = tune_C(train, self.test, self.kernel)
        dial = self.dial(train, tuning, "C", tuning.values[0])
        low, high = tuning.stops[0], tuning.stops[-1]
        with self.say(
            "cap",
            "Now fix the {name} kernel, and turn C: "
            "the price of slack, and the cap on every multiplier.",
            name=self.kernel_name(self.kernel.name),
        ):
            self.play(Pulse(dial.value))
            self.play(dial.plot.dots.swell(low.svm.bound, 2))
        with (
            self.say(
                "blank",
                "With C this small, [chart] no boundary crosses the plot. "
                "Every point gets the same prediction.",
            )
            if not dial.machine.field.in_view
            else self.say(
                "underfit",
                "With C this small, no single point has much say. "
                "[chart] There are {count} support vectors, and the model underfits.",
                count=len(low.svm.support),
            )
            if tuning.underfits
            else self.say(
                "small",
                "With C this small, no single point has much say. "
                "[chart] There are {count} support vectors.",
                count=len(low.svm.support),
            )
        ):
            self.open_chart(dial)
        if tuning.best is not tuning.stops[0]:
            with self.say(
                "raise", "Raise C, and the bumps may grow, to push points out of the street."
            ):
                self.play(dial.turn(tuning.best.value, 4.5))
        self.name_best(dial)
        if tuning.best is not tuning.stops[-1]:
            with self.say(
                "further",
                "Go further, and one stray point can bend the boundary.",
            ):
                self.play(dial.turn(tuning.values[-1], 4.5))
        with (
            self.say(
                "overfit",
                "The training error is {training:.1%}, "
                "[test] while the test error is up to {test:.1%}. That is overfitting.",
                training=high.training,
                test=high.validation,
            )
            if tuning.overfits
            else self.say(
                "large",
                "Here the training error ends at {training:.1%}. "
                "[test] On noisy data, too large a C can overfit.",
                training=high.training,
            )
        ):
            self.close_chart(dial)
        self.play(Fade(dial.machine.rings, to=1))
        if self.test and self.kernel.radial:
            self.search(dial, GridSearch(train, self.test, self.kernel.name))
            return
        with self.say(
            "choose",
            "So choose C, and any gamma, on points that were not used for training. "
            "Then test the winner on yet other points.",
        ):
            self.play(dial.turn(tuning.best.value, 3))

    def search(self, dial: Dial, grid: GridSearch) -> None:
        chart = ErrorMap(PANEL, grid, self.label("test", "test error"))
        with self.say(
            "grid",
            "Gamma and C act together, [grid] so try a coarse grid. Red is worse. "
            "[best] Pick the best square, and test it on yet other points.",
        ):
            self.play(Hide(dial.figures, dial.chart, dial.curves, dial.marks, dial.tags))
            self.play(Show(chart.axes), until="grid")
            self.play(Show(chart.key, *chart.shades[::-1], lag=0.4), run_time=2.5)
            self.cue("best")
            self.play(Draw(chart.winner), Swap(dial.machine, Machine(dial.plot, grid.svm), 1.5))

    def dial(self, train: Dataset, tuning: ValidationCurve, symbol: str, value: float) -> Dial:
        """Bring in the plot, the solution at a value, and its figures."""
        plot = Plot(train, include=self.data_plot().dots.X)
        words = {
            "training": self.label("training", "training error"),
            "validation": self.label("test", "test error"),
            "support": self.label("support", "support vectors"),
        }
        dial = Dial(plot, tuning, symbol, words).show(value)
        self.play(plot.appear(), Show(dial.machine, dial.figures, dial.chart, dial.marks))
        if train.n < self.train.n:
            with self.say(
                "sample",
                "Here we use a sample of {n} points.",
                n=train.n,
            ):
                self.play(plot.dots.swell(range(train.n)))
        return dial

    def open_chart(self, dial: Dial) -> None:
        wrong = dial.plot.dots.rings(color="mistake", size=1.15)
        svm = dial.tuning.stops[0].svm
        self.cue("chart")
        self.play(
            Show(dial.curves),
            Fade(dial.machine.rings, to=0.25),
            wrong.change(misclassified(svm.decision, svm.y)),
        )
        self.play(Pulse(dial.errors[0], size=1.1))
        self.cue(END)
        self.play(Hide(wrong), Fade(dial.machine.rings, to=1))

    def name_best(self, dial: Dial) -> None:
        if self.test:
            best = dial.tuning.best
            with (
                self.say(
                    "rough",
                    "Here the test error is lowest, at {error:.1%}, though on only {n} points.",
                    error=best.validation,
                    n=self.test.n,
                )
                if self.test.n < 500
                else self.say(
                    "best",
                    "Here the test error is lowest, at {error:.1%}.",
                    error=best.validation,
                )
            ):
                self.play(Show(mark := Highlight(dial.errors[1], color="mistake", margin=0.06)))
                self.play(Draw(dial.machine.field.line), run_time=2)
            self.play(Hide(mark, run_time=0.2))

    def close_chart(self, dial: Dial) -> None:
        self.play(
            Show(dial.tags), Fade(dial.machine.rings, to=0.25), Pulse(dial.errors[0], size=1.1)
        )
        self.cue("test")
        self.play(Pulse(dial.errors[-1], size=1.1))
        if self.test:
            missed = Misses(
                dial.plot,
                dial.tuning.stops[-1].svm,
                self.test,
                self.label("missed", "test points that it gets wrong"),
            )
            behind = dial.plot.dots, dial.machine.field.edges
            self.play(Fade(*behind, to=0.25), missed.dots.appear(), Show(missed.tag))
            self.cue(END)
            self.wait(0.5)
            self.play(Hide(missed), Fade(*behind, to=1))

    @chapter("The idea")
    def idea(self) -> None:
        plot, (top, bottom) = self.data_plot(), PANEL.rows(1.5, 4.3)
        build, field, land, rings = self.builder(plot, bottom)
        build(len(self.order), 1)
        idea = Question(self.label("idea", "Add up the bumps, and cut at zero."), top)
        self.play(plot.appear(), Show(field.sides, land.ground, land.mesh))
        with self.say(
            "close",
            "A kernel SVM [bumps] puts a bump on each support vector, adds them up, "
            "[coast] and draws its boundary where the sum crosses zero.",
        ):
            self.cue("bumps")
            self.play(rings.show([]).change(self.order), Show(idea))
            self.cue("coast")
            self.play(Draw(field.line, land.coast), until=END)
        self.wait(1.2)
