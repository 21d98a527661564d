"""The kernel trick: lift the points until a plane separates them, and then skip the lift."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    ORIGIN,
    STAGE,
    Boundary,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Mistakes,
    Note,
    Outline,
    Parameter,
    Plot,
    Pulse,
    Readout,
    Show,
    Swap,
    View,
    Words,
    quoted,
)
from linclass.draw.field import Field
from linclass.draw.plot.remarks import notice
from linclass.lecture import END, chapter
from linclass.lessons.kernel_trick import formulas, views
from linclass.lessons.kernel_trick.cone import Cone
from linclass.lessons.kernel_trick.facts import MOST_COORDINATES, Chain, Facts, check_kernel
from linclass.lessons.kernel_trick.formulas import BASIS

MILLIONS = round(MOST_COORDINATES / 1e6)


class KernelTrick(DataLecture):
    title = "The kernel trick"
    summary = "Lift the points until a plane separates them, then get the same curve with no lift."
    defaults = {
        **DataLecture.defaults,
        **{"data": "circles", "n": 44, "seed": 1075},
        **dict.fromkeys(("C", "kernel", "gamma", "degree", "coef0")),
    }
    key_moment = ("plane.cut", "plane.down")
    poster = "plane.cut"

    def prepare(self) -> None:
        check_kernel(self.load(curved=True), self.settings)
        self.facts = Facts.of(self.data, self.settings.C)
        self.records["svm"] = self.facts.svm

    def make_plot(self) -> Plot:
        return Plot(self.facts.data, STAGE, include=[ORIGIN], note=self.note())

    def note(self) -> str:
        """Say how the model's x differs from the file's."""
        if not self.facts.origin.any():
            return self.standardized_note()
        if self.data.scaling:
            return self.label("both-note", "standardized, shifted features")
        return self.label("shifted-note", "the model sees shifted features")

    def mistake_count(self) -> Readout:
        name = quoted(self.label("wrong", "wrong:"))
        return Readout(name, self.data.n, form="{:,}", color="mistake")

    @chapter("When no line works")
    def question(self) -> None:
        facts, turn = self.facts, Parameter()
        self.open_on(plot := self.plot_of(self.data, include=[ORIGIN, facts.origin]))
        line = turn.map(facts.wandering_line)
        boundary = Boundary(plot).following(line)
        wrong = plot.dots.mistakes(line.value).following(line)
        count = self.mistake_count().following(line, lambda _: wrong.count)
        question = self.label("question", "Can a straight method draw a curved boundary?")
        with self.say(
            "open",
            "Every boundary so far has been straight. "
            "[ask] Can a support vector machine draw a curve?",
        ):
            self.play(plot.dots.swell(self.data.y < 0, 1.5))
            self.play(self.headline(question), at="ask")
        self.name_classes(plot)
        self.describe_data(plot)
        with self.say(
            "hopeless",
            "No line separates these points. Turn it or slide it, and some are always wrong.",
        ).when(facts.needs_curve) or self.say(
            "possible",
            "For these points, a well chosen line may be enough. But often none is.",
        ):
            self.play(Show(boundary, wrong, views.in_corner(plot, count)))
            self.play(turn.to(1, 6), until=END)
        with self.say("plan", "So we will keep the machine, and bend the space instead."):
            self.play(Hide(boundary, wrong, count))
        if facts.origin.any():
            origin = Parameter(ORIGIN)
            with self.say(
                "origin",
                "The bend will be centered on the origin. These classes come apart better "
                "[move] if we move the origin here.",
            ):
                self.play(Show(views.OriginMark(plot).following(origin)))
                self.play(origin.to(facts.origin), at="move")

    @chapter("Lift a line")
    def parabola(self) -> None:
        bend, place = Parameter(), Parameter(-1.45)
        picture = views.BendingLine(bend)
        self.open_on(plot := picture.plot)
        self.add(picture.floor)
        cut, boundary = picture.cut_at(place), Boundary(plot, picture.line)
        mapping = Formula("phi.alt(𝑥)", "=", "(𝑥, thin 𝑥^2)")
        score = Formula("w_1 𝑥 + w_2 𝑥^2 + b = 0", size=BODY + 6)
        moral = self.label("moral", "straight up there, two cuts down here")
        ending = Words(moral, BODY, "muted", wrap=4.2)
        basis = View(mapping, Note(mapping[2], self.label("basis", "basis functions")))
        self.panel.arrange(basis, score, ending)
        with self.say(
            "row",
            "Start on a number line. The triangles sit between the circles, [cut] so no single "
            "cut separates them.",
        ):
            self.play(
                Show(asked := notice(plot, plot.area, self.label("ask", "Where would you cut?")))
            )
            self.play(Swap(asked, cut), at="cut")
            self.play(place.to(1.25, 3))
        with self.say(
            "lift", "Give each point a second coordinate, its square, [up] and the line bends."
        ):
            self.play(Hide(cut), Show(plot), plot.overview())
            self.play(bend.to(1, 3), at="up")
        with self.say(
            "basis",
            "A rule that gives each point new coordinates, or basis functions, is [map] a feature "
            "map, φ. For short, the lift.",
        ):
            self.play(Show(basis))
            self.play(self.define("map", "feature map", mapping[0]), at="map")
        with self.say("line", "Up here, a straight line separates the classes."):
            self.play(Draw(boundary.line), Show(score, boundary.sides))
        with self.say(
            "down",
            "It crosses the parabola twice. [down] Back on the number line, that makes two cuts.",
        ):
            self.play(Show(picture.cuts))
            self.play(Hide(boundary), bend.to(0, 2.5), Show(ending), at="down")

    @chapter("Lift a plane")
    def cone(self) -> None:
        cone = Cone(self.facts.data, self.note())
        self.open_on(cone.look(cone.facing()), panel=True)
        opposites, axes = cone.opposites(self.facts.outermost), cone.lifted_axes(*BASIS)
        tags, twin = cone.name_opposites(self.facts.outermost), cone.spot(-self.facts.outermost)
        head = Formula("phi.alt(x) =")
        triple = Formula("(", BASIS[0], ", thick", BASIS[1], ", thick", BASIS[2], ")")
        self.panel.arrange(head, triple)
        self.add(cone.names, head, triple[::2])
        with self.say(
            "basis",
            "Take three coordinates. [first] First, one feature squared. [mixed] Next, root two "
            "times the product of both. [second] Last, the other feature squared.",
        ):
            for cue, term in zip(("first", "mixed", "second"), triple[1::2], strict=True):
                self.play(Show(term), at=cue)
        with self.ask(
            "opposite",
            "Where does a map of squares and products send two opposite points, x and minus x?",
        ):
            self.play(opposites.close_in(), Show(tags, twin))
        with self.say("same", "To the very same spot, since squares and products lose the sign."):
            self.play(self.panel.show(Formula("phi.alt(-x) = phi.alt(x)")))
        with self.say("room", "Step back, into three dimensions."):
            self.play(
                self.panel.clear(), Hide(cone.names, tags), cone.fly(cone.orbit(30, 18), run_time=3)
            )
        with self.say(
            "rise",
            "[rise] Each distance from the center gets squared, and the sheet folds into a cone.",
        ):
            self.play(cone.fold_to(1, 0, 4), at="rise")
        with self.say("wrap", "It also wraps around twice, [pair] so the opposite places meet."):
            self.play(cone.fold_to(1, 1, 4.5), until=END)
        with self.say(
            "axes",
            "The space where the lifted points live is [term] the feature space. [axes] Here are "
            "its axes, tilted to stand the cone upright.",
        ):
            self.play(Hide(opposites, twin), cone.fly(cone.orbit(48, 18), run_time=1.6))
            self.play(self.define("space", "feature space", cone.surface), at="term")
            self.play(*(axis.grow(1.2) for axis in axes), at="axes")

    @chapter("The plane comes down")
    def plane(self) -> None:
        facts, svm, cone = self.facts, self.facts.svm, Cone(self.facts.data, self.note(), True)
        self.open_on(cone.look(cone.orbit(48, 18)))
        self.add(axes := View(*cone.lifted_axes(*BASIS)))
        pieces, count = facts.curve(cone.reach), len(svm.support)
        curve, rings = cone.curve(pieces, "weight"), cone.dots.rings(svm.support)
        wrong = cone.dots.rings(facts.wrong, "mistake")
        with self.say(
            "hard",
            "Run an ordinary support vector machine in the feature space. [plane] It finds this "
            "plane, [rings] held by {count} support vectors.",
            count=count,
        ).when(facts.hard) or self.say(
            "soft",
            "Fit a soft margin in the feature space, with C equal to {C:g}. [plane] This is its "
            "solution, [rings] with {count} support vectors.",
            C=svm.C,
            count=count,
        ):
            self.play(Hide(axes), cone.fly(cone.orbit(28, 14), run_time=2))
            self.play(Show(cone.cut(facts.plane), wrong, run_time=1), at="plane")
            self.play(rings.close_in(), at="rings")
        self.play(Hide(rings))
        self.judge_plane(cone)
        if len(pieces):
            with self.say("cut", "The plane slices the cone [curve] along this curve."):
                self.play(cone.fly(cone.orbit(24, 21), run_time=2.5), until="curve")
                self.play(Draw(curve, run_time=1.8))
        with self.say("down", "Now undo the lift. Unwrap the sheet, lay it flat, and look down."):
            self.play(Hide(cone.plane), cone.fold_to(1, 0, 2.4))
            self.play(cone.fly(cone.facing(), cone.fold_to(0, 0), run_time=3.2))
            self.play(Show(cone.names, run_time=0.3))
        equation = formulas.Equation(facts.plane)
        with (
            self.say("blank", "No boundary lands among our points. This is its equation.").when(
                not len(pieces)
            )
            or self.say(
                "ellipse",
                "The plane has come down as an ellipse: linear in the weights, but quadratic in x.",
            ).when(facts.ellipse)
            or self.say(
                "branches",
                "The plane has come down as a boundary with two branches: linear in the weights, "
                "but quadratic in x.",
            )
        ):
            self.play(self.panel.show(Formula("w dot phi.alt(x) + b = 0"), equation))
            self.play(*map(Pulse, equation.weights), run_time=2)
            self.play(*map(Pulse, equation.terms), run_time=2)

    def judge_plane(self, cone: Cone) -> None:
        """Look along the plane, and say how well it does."""
        svm = self.facts.svm
        if not cone.plane.in_view:
            with self.say(
                "none", "No plane crosses the box. This solution does not tell the classes apart."
            ):
                self.play(cone.fly(cone.orbit(60)), until=END)
            return
        with (
            self.say(
                "clean", "Look along it. [so] Circles on one side, and triangles on the other."
            ).when(not svm.mistakes)
            or self.say(
                "mixed",
                "Look along it. [so] It gets {wrong:# point|# points} wrong. No plane separates "
                "these classes after this lift.",
                wrong=svm.mistakes,
            ).when(self.facts.mixed_when_lifted)
            or self.say(
                "lenient",
                "Look along it. [so] It gets {wrong:# point|# points} wrong, because this C "
                "tolerates some mistakes.",
                wrong=svm.mistakes,
            )
        ):
            self.play(cone.fly(cone.side_on(), run_time=2.2))
            self.play(cone.dots.swell(svm.y > 0, 1.1), at="so")
            self.play(cone.dots.swell(svm.y < 0, 1.1))

    @chapter("Only inner products", on_plot=True, panel=True)
    def products(self) -> None:
        plot, svm, tour = self.plot, self.facts.svm, Parameter()
        costs = formulas.cost_table(
            self.label("features", "features"),
            self.label("degree", "degree"),
            self.label("size", "lifted coordinates"),
        )
        forms = formulas.DualForms(self.label("subject", "subject to"), self.facts.hard)
        plain, dual, weights, score = forms.plain, forms.lifted, forms.weights, forms.score
        self.panel.arrange([plain, dual], forms.limits, weights, score)
        self.add(costs.head)
        with self.say(
            "cost",
            "But lifting is costly. [small] We needed three coordinates. [large] A hundred "
            "features, at degree five, would need about {millions} million.",
            millions=MILLIONS,
        ):
            self.play(Show(costs.rows[0]), at="small")
            self.play(Show(*costs.rows[1:], lag=1), run_time=2.5, at="large")
            self.play(Draw(Outline(costs.cells[-1][-1], margin=0.15)))
        with self.say(
            "dual",
            "Look again at the dual problem. [pairs] Points enter it only in pairs, through "
            "their dot product, or inner product.",
        ):
            self.play(self.panel.replace(plain, forms.limits))
            self.play(Show(mark := Highlight(plain[1])), at="pairs")
            self.play(Draw(links := views.all_links(plot), run_time=3))
        with self.say("lifted", "After the lift, it needs inner products of lifted points."):
            self.play(Hide(mark), plain.morph(dual, {1: 1}))
            self.play(Show(Highlight(dual[1])))
        with self.say("weights", "And w is [sum] a weighted sum of lifted support vectors."):
            self.play(Hide(links), Show(weights), plot.dots.rings(svm.support).grow(), at="sum")
        new = views.CirclingPoint(plot, plot.dots.X[svm.support]).following(tour)
        with self.say(
            "score",
            "So a new point's score [inner] is made of inner products too. "
            "All we ever need is one number for each pair.",
        ):
            self.play(weights.morph(score, keep=True), Show(new))
            self.play(Show(Highlight(score[3:5])), at="inner")
            self.play(tour.to(1, 4), until=END)

    @chapter("The shortcut", on_plot=True, panel=True)
    def shortcut(self) -> None:
        plot, marks = self.plot, views.PairArrows(self.plot, self.facts.pair)
        recall, left, opened, folded, short = steps = formulas.shortcut_steps()
        self.panel.arrange(*steps)
        with self.say(
            "pair",
            "Take two points, [x] x and x prime. [open] Lift them, multiply, and add.",
        ):
            self.play(Fade(plot.dots, to=0.5), Show(recall, left))
            self.play(*(arrow.grow() for arrow in marks.arrows), Show(marks.tags), at="x")
            self.play(Show(opened[:2], opened[2:6], opened[6:], lag=1), run_time=2, at="open")
        with self.say(
            "square",
            "The two square roots [two] multiply to two, [fold] so the sum is a perfect square.",
        ):
            self.play(Show(mark := Highlight(opened[3])), at="two")
            self.play(Hide(mark), opened.morph(folded, {2: 1, 3: 2, 4: 7}, keep=True), at="fold")
        with self.say("dot", "Inside is the plain dot product, [dot] down in the original plane."):
            self.play(Show(Highlight(folded[2:5])))
            self.play(folded.morph(short, {2: 3}, keep=True), at="dot")
        self.check_pair()

    def check_pair(self) -> None:
        pair, sums = self.facts.pair, formulas.PairSums(self.facts.pair)
        self.panel.arrange(sums.law, sums.dot, sums.lifts, sums.long, sums.short)
        with self.ask(
            "predict",
            "If x·x′ is {dot:,.8g}, what is the inner product of the lifted points?",
            dot=pair.dot,
        ):
            self.play(self.panel.replace(sums.law, sums.dot))
        with self.say(
            "long",
            "Its square. To check, [lift] lift both points, [dot] multiply and add. "
            "We get {value:,.8g}.",
            value=pair.lifted_dot,
        ):
            self.play(Show(sums.lifts), at="lift")
            self.play(Show(sums.long, Highlight(sums.long[1])), at="dot")
        with self.say(
            "short",
            "Or just [dot] square the dot product. [same] Again {value:,.8g}, with no lift.",
            value=pair.kernel,
        ):
            self.play(Show(sums.short[:2]), at="dot")
            self.play(Show(sums.short[2], Highlight(sums.short[2])), at="same")
        worth = self.label(
            "worth", "with 100 features,\n{count} coordinates", count=MOST_COORDINATES
        )
        with self.say(
            "power",
            "Any degree works. [fifth] One dot product, raised to the fifth, does the work "
            "of all {millions} million coordinates.",
            millions=MILLIONS,
        ):
            saving = Formula("(x dot x')^5"), Words(worth, BODY - 6, "muted", wrap=5.6)
            self.play(self.panel.show(*saving), at="fifth")

    @chapter("The kernel", on_plot=True, panel=True)
    def kernel(self) -> None:
        plot, svm = self.plot, self.facts.direct
        field, wrong = Field(plot, svm, reach=2), plot.dots.mistakes(svm)
        rings = plot.dots.rings(svm.support)
        before = formulas.score_with("phi.alt(x) dot phi.alt(x_i)")
        kernel, after = formulas.square_kernel(), formulas.score_with("K(x, x_i)")
        self.panel.arrange(kernel, [before, after])
        with self.say(
            "name",
            "A function that gives the inner product in a feature space [name] is a kernel. "
            "[swap] Writing it in place of every inner product is the kernel trick.",
        ):
            self.play(Show(kernel, before))
            self.play(self.define("name", "kernel", kernel[0]), at="name")
            self.play(before.morph(after, {1: 1}), at="swap")
        with self.say(
            "same", "Solve again, with no lift, [curve] and we get the very same boundary."
        ).when(field.in_view) or self.say(
            "same-scores", "Solve again, with no lift, [curve] and we get the very same scores."
        ):
            self.play(rings.grow())
            self.play(Draw(field.line), Show(field.sides, wrong), run_time=2, at="curve")
        self.play(Hide(rings))
        self.blind_spot(field, wrong)
        idea = self.label("idea", "A kernel gives a flat boundary in a space that we never visit.")
        with self.say(
            "close",
            "A kernel lets a straight method draw curves, by working in a space that we never "
            "have to visit.",
        ).optional():
            self.play(Show(card := notice(plot, plot.area, idea)))
            self.play(Hide(card), at=END)

    def blind_spot(self, field: Field, wrong: Mistakes) -> None:
        plot, facts, turn, share = self.plot, self.facts, Parameter(), Parameter()
        x, fit = turn.map(facts.circling), share.map(facts.sliding)
        opposites = views.Opposites(plot, facts.direct).following(x)
        kernel, richer = formulas.square_kernel(), formulas.square_kernel("+ 1")
        price, count = Readout("C =", fit.value.C, form="{:.3g}"), self.mistake_count()
        mapping = formulas.richer_map()
        self.panel.arrange([kernel, richer], [opposites.scores, mapping], price, count)
        with self.say(
            "blind", "This kernel has a blind spot: [twins] opposite points get the same score."
        ):
            self.play(self.panel.replace(kernel), plot.focus(facts.sliding_room, zoom=1))
            self.play(Show(opposites), at="twins")
            self.play(turn.to(1, 3), until=END)
        plot.dots.following(fit, lambda svm: svm.X)
        for view in (field, wrong):
            view.following(fit)
        count.following(fit, lambda svm: svm.mistakes)
        with self.say(
            "slide",
            "{softer?Soften the margin, to a C of {C:g}. |}"
            "[go] Slide the points, solving as we go, and the boundary's center stays put.",
            softer=fit.value.C < facts.svm.C,
            C=fit.value.C,
        ):
            self.play(Swap(opposites, View(price, count, views.OriginMark(plot))))
            self.play(share.to(1, 4), at="go", until=END)
        other = facts.fit_slid(1, coef0=1)
        with self.say(
            "richer",
            "Add one inside the square, [gain] and the feature map gains the plain features. "
            "[free] Now the boundary is free to follow.",
        ):
            self.play(kernel.morph(richer), Hide(field, wrong, count))
            self.play(Show(mapping, Highlight(mapping[1][0], margin=0.05)), at="gain")
            self.cue("free")
            self.play(Show(field.show(other), wrong.show(other), count.show(other.mistakes)))

    @chapter("Which functions are kernels?", on_plot=True, panel=True)
    def mercer(self) -> None:
        plot, chain = self.plot, Chain.among(self.facts.data.X)
        marks, name = views.ChainMarks(plot, chain), self.label("eigenvalues", "eigenvalues")
        kernel, gram = formulas.square_kernel(), formulas.GramMatrix(chain.gram)
        values, length = formulas.eigenvalue_row(name, chain.gram), formulas.squared_length()
        self.panel.arrange(kernel, gram, values, length)
        with self.say(
            "gram",
            "Which functions may be kernels? Take a few points. [table] The table of the "
            "kernel's values, for every pair, is [term] the Gram matrix, or kernel matrix.",
        ):
            self.play(Fade(plot.dots, to=0.5), Show(kernel, marks))
            self.play(Show(gram.head, *gram.rows, lag=0.6), run_time=2, at="table")
            self.play(self.define("gram", "Gram matrix", gram), at="term")
        with self.say(
            "length",
            "Give each point a weight. Multiply each entry by its row's weight and its column's. "
            "Their sum is a squared length, so it is never negative. "
            "[so] Such a matrix is positive semidefinite: it has no negative eigenvalue.",
        ):
            self.play(Show(length))
            self.play(Show(values), at="so")
        with self.say(
            "condition",
            "A symmetric function is a kernel exactly when all its Gram matrices are "
            "positive semidefinite. That is [term] Mercer's condition.",
        ):
            self.play(Show(Highlight(values)))
            self.play(Hide(length), at="term")
            self.play(self.define("mercer", "Mercer's condition", values))
        rule = Words(self.label("near", "1 if near, 0 if not"), limit=5.6)
        table = formulas.GramMatrix(chain.nearness)
        failed = formulas.eigenvalue_row(name, chain.nearness)
        hint, total = formulas.chain_sum(self.label("try", "weights:"))
        self.panel.arrange(rule, table, View(hint, total), failed)
        with self.ask(
            "near",
            "Here P is near Q, and Q is near `R`, but P is far from `R`. "
            "Can the similarity “one if near, zero if far” be a kernel?",
        ):
            self.play(self.panel.replace(rule, table), Draw(marks.near, run_time=2))
        with self.say(
            "fails",
            "No. Weights of one, minus one and one give a negative sum, "
            "[least] and an eigenvalue is {least:.2f}.",
            least=chain.least,
        ):
            self.play(Show(hint, total, lag=1), run_time=2)
            self.play(Show(failed), at="least")
            self.play(Draw(Outline(failed[-1][-1], color="mistake", margin=0.1)))
        self.conclude(marks)

    def conclude(self, marks: views.ChainMarks) -> None:
        plot, svm = self.plot, self.facts.direct
        idea = self.label("idea", "A kernel gives a flat boundary in a space that we never visit.")
        with self.say(
            "close",
            "A function that passes this test gives us a flat boundary, in a feature space that "
            "we never have to visit.",
        ):
            self.play(self.panel.clear(), Hide(marks, marks.near), Fade(plot.dots, to=1))
            self.play(self.headline(idea), Show(Field(plot, svm, reach=2), plot.dots.mistakes(svm)))
        self.wait(1)
