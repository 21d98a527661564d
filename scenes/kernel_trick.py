"""The kernel trick: lift the points until a plane separates them, and then skip the lift."""

from functools import cached_property
from itertools import combinations

import numpy as np

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    SMALL,
    STAGE,
    Arrow,
    Boundary,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Note,
    Outline,
    Plot,
    Pulse,
    Question,
    Readout,
    Show,
    Swap,
    Table,
    Tween,
    Words,
    number,
    quoted,
    stack,
    vector,
)
from linclass.draw.field import Field
from linclass.draw.space.solids import Hoops
from linclass.draw.text.words import Lettering
from linclass.errors import LinclassError
from linclass.learn import Dataset, Kernel, Line, NotSeparable, SVMRecord, fit_svm
from linclass.learn.mistakes import misclassified
from linclass.learn.projections import as_shown, looks_mixed
from linclass.learn.ties import first_max
from linclass.lecture import END, chapter
from linclass.lessons.kernel_trick import facts as lifting
from linclass.lessons.kernel_trick.facts import SQUARE, lift
from linclass.lessons.kernel_trick.funnel import Funnel
from linclass.lessons.kernel_trick.lifting import Drift, Equation, Links, Parabola, Twins
from linclass.lessons.shared.kernel_views import rounded

SCENE, SIDE = STAGE.columns(8.5, 4.7, gap=0.3)
SKETCH, BOARD = STAGE.columns(5.5, 7.6, gap=0.4)
ROW = np.array([-1.6, -1.3, -1.0, -0.45, -0.15, 0.2, 0.55, 0.85, 1.4, 1.7])
"""Points of a line, whose class is −1 in the middle and +1 at both ends."""
ROW_LABELS = np.repeat([1, -1, 1], [3, 5, 2])
BASIS = ("x_1^2", "sqrt(2) thin x_1 x_2", "x_2^2")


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
        data = self.load()
        if Kernel.of(self.settings, data.X, "poly") != SQUARE:
            raise LinclassError(
                "This lecture draws the lift of one kernel: poly, with --degree 2, --gamma 1 and "
                "--coef0 0. The lecture for other kernels is kernel-svm."
            )
        try:
            self.svm = self.records["svm"] = lifting.fit_lifted(data, self.settings.C)
        except NotSeparable:
            raise LinclassError(
                "No plane separates the lifted points, so -C inf has no solution. Leave out -C, "
                "or see kernel-svm for kernels that can."
            ) from None
        self.rule = Line(np.asarray(self.svm.w), self.svm.b)

    @cached_property
    def direct(self) -> SVMRecord:
        """The same problem, solved with the kernel and no lift."""
        return fit_svm(self.data.X, self.data.y, C=self.svm.C, kernel=SQUARE)

    def mistake_count(self) -> Readout:
        name = quoted(self.label("wrong", "wrong:"))
        return Readout(name, self.data.n, form="{:,}", color="mistake")

    @chapter("When no line works")
    def question(self) -> None:
        plot, data = Plot(self.data), self.data
        rule, rings = Boundary(plot, (1, 0)), plot.dots.rings(color="mistake")
        top, bottom = PANEL.rows(4, 1.6)
        ask = Question(self.label("question", "Can a straight method draw a curved boundary?"), top)
        stack(bottom, count := self.mistake_count(), down=0)

        def wander(t: float) -> None:
            line = lifting.wandering_line(data, t)
            wrong = data.y * line.decide(data.X) <= 0
            rule.show(line.w, line.b)
            rings.show(wrong)
            count.show(int(wrong.sum()))

        with self.say(
            "open",
            "Every boundary so far has been straight. [ask] Can the same machine draw a curve?",
        ):
            self.play(Show(plot))
            self.play(plot.dots.appear(), until="ask")
            self.play(Show(ask))
        self.name_classes(plot)
        self.describe_data(plot)
        if looks_mixed(data, (0, 1)):
            line = self.say(
                "hopeless",
                "These points need a curve. Take any line you like. Turn it, slide it, and some "
                "points are always on the wrong side.",
            )
        else:
            line = self.say(
                "possible",
                "For these points, a well chosen line may be enough. But often none is, however "
                "you turn it and slide it.",
            )
        with line:
            wander(0)
            self.play(Show(rule, rings, count))
            self.play(Tween(wander, rule, rings, count, run_time=7), until=END)
        with self.say("plan", "So we will keep the machine, and bend the space instead."):
            self.play(Hide(rule, rings, count))
            self.play(plot.dots.swell(np.arange(data.n), 1.5))

    @chapter("Lift a line")
    def parabola(self) -> None:
        picture = Parabola(ROW, ROW_LABELS)
        plot, svm = picture.plot, fit_svm(picture.lifted, ROW_LABELS, C=np.inf)
        line = Line(np.asarray(svm.w), svm.b)
        rule, cuts = Boundary(plot, line.w, line.b), picture.cuts(line)
        top, middle, bottom = PANEL.rows(2.4, 1.4, 1.6)
        mapping = Formula("phi.alt(𝑥)", "=", "(𝑥, thin 𝑥^2)")
        score = Formula("w_1 𝑥 + w_2 𝑥^2 + b = 0", size=BODY + 6)
        stack(top, mapping, down=0.3)
        stack(middle, score)
        name = Note(mapping[2], self.label("basis", "basis functions"))
        ask = Question(self.label("ask", "Where would you cut?"))
        moral = self.label("moral", "straight up there, two cuts down here")
        with self.say(
            "row",
            "Start with a simpler puzzle, on a number line. The triangles sit between the "
            "circles, [cut] so no single cut can separate them.",
        ):
            self.play(Show(picture.floor, ask))
            self.play(plot.dots.appear(), Show(plot.legend))
            self.cue("cut")
            self.play(picture.try_cuts())
            self.play(Hide(picture.knife))
        with self.say(
            "lift",
            "Give each point a second coordinate: its own square. [up] The line bends into a "
            "parabola, and the outer points rise highest.",
        ):
            self.play(picture.lower())
            self.play(Swap(ask, mapping), Show(plot))
            self.cue("up")
            self.play(picture.bend(0, 1))
        with self.say(
            "basis",
            "The new coordinates are called basis functions. [map] We call the whole map "
            "<phi|fie>, or simply the lift.",
        ):
            self.play(Show(name))
            self.cue("map")
            self.play(Pulse(mapping[0], size=1.3))
        with self.say("line", "Up here, an ordinary straight line separates the classes."):
            self.play(Draw(rule.line), Show(score))
            self.play(Show(rule.sides))
        with self.say(
            "down",
            "It crosses the parabola twice. [down] Bring everything back down, and one straight "
            "boundary has become two cuts.",
        ):
            self.play(Show(cuts))
            self.cue("down")
            self.play(Hide(rule.sides), Fade(rule.line, to=0.3), picture.bend(1, 0))
            self.play(Show(stack(bottom, Words(moral, BODY, "muted", wrap=4.2))))

    @chapter("Lift a plane")
    def cone(self) -> None:
        funnel, data = Funnel(self.data, SCENE), self.data
        funnel.look(funnel.facing())
        point = data.X[first_max(np.linalg.norm(data.X, axis=1))]
        twins, axes = funnel.lamp(np.array([point, -point])), funnel.lifted_axes(*BASIS)
        top, bottom = SIDE.rows(4, 1.6)
        head = Formula("phi.alt(x) =")
        triple = Formula("(", BASIS[0], ", thick", BASIS[1], ", thick", BASIS[2], ")")
        stack(top, head, triple, gap=0.45)
        terms = triple[1::2]
        same = stack(bottom, Formula("phi.alt(-x) = phi.alt(x)", size=BODY + 6))
        self.play(funnel.appear(), Show(funnel.names))
        with self.say(
            "basis",
            "Back to our data. We take three basis functions: [first] the first feature "
            "squared, [mixed] the product of the two, times root two, [second] and the second "
            "feature squared.",
        ):
            self.play(Show(head, triple[::2]))
            for cue, term in zip(("first", "mixed", "second"), terms, strict=True):
                self.cue(cue)
                self.play(Show(term))
        with self.say("room", "Three coordinates need three dimensions, so step back."):
            self.play(funnel.fly(funnel.orbit(30, 18), run_time=3.5))
        with self.say(
            "rise",
            "Watch the points. [rise] Their distance from the center gets squared, and they "
            "climb by just as much. The sheet folds into a cone.",
        ):
            self.play(Hide(funnel.names))
            self.cue("rise")
            self.play(funnel.fold_to(1, 0, 4.5))
        with self.say(
            "wrap",
            "The sheet also wraps around twice. [pair] Follow these two opposite places. "
            "Squares and products lose the sign, so they land on the very same spot.",
        ):
            self.cue("pair")
            self.play(twins.close_in([0, 1]))
            self.play(funnel.fold_to(1, 1, 5), until=END)
            self.play(Show(same))
        with self.say(
            "axes",
            "This is the lifted data. [axes] Here are its three axes, tilted so that the cone "
            "stands upright.",
        ):
            self.play(Hide(twins))
            self.play(funnel.fly(funnel.orbit(48, 18)), until="axes")
            for axis, term in zip(axes, terms, strict=True):
                self.play(axis.grow(), Pulse(term))
        self.wait(0.8)

    @chapter("The plane comes down")
    def plane(self) -> None:
        funnel, svm, rule = Funnel(self.data, SCENE, lifted=True), self.svm, self.rule
        funnel.look(funnel.orbit(48, 18))
        pieces = lifting.preimage(rule, funnel.reach)
        curve, rings = funnel.curve(pieces, "weight"), Hoops(funnel.dots, "multiplier")
        top, bottom = SIDE.rows(1.5, 4)
        flat = stack(top, Formula("w dot phi.alt(x) + b = 0", size=BODY + 6))
        table = Equation(bottom, rule, BASIS)
        self.play(funnel.appear(), Show(*(axes := funnel.lifted_axes(*BASIS)), run_time=0.8))
        with (
            self.say(
                "hard",
                "Now run an ordinary support vector machine on the lifted points. [plane] This is "
                "the plane that it finds, [rings] held by {count} support vectors.",
                count=len(svm.support),
            )
            if np.isinf(svm.C)
            else self.say(
                "soft",
                "Now fit a soft margin to the lifted points, with C equal to {C:g}. [plane] This "
                "is its solution, [rings] with {count} support vectors.",
                C=svm.C,
                count=len(svm.support),
            )
        ):
            self.play(funnel.fly(funnel.orbit(28, 14)), until="plane")
            self.play(Show(funnel.cut(rule), flat, table, run_time=1), Hide(*axes))
            self.cue("rings")
            self.play(rings.close_in(svm.support))
        self.play(Hide(rings))
        self.judge_plane(funnel)
        if len(pieces):
            with self.say("cut", "The plane slices the cone [curve] along this curve."):
                self.play(funnel.fly(funnel.orbit(24, 21), run_time=2.5), until="curve")
                self.play(Draw(curve, run_time=1.8))
        with self.say(
            "down",
            "Now undo the lift. Unwrap the sheet, lay it flat, and look from above.",
        ):
            self.play(Hide(funnel.plane))
            funnel.plane.show(np.zeros(3))
            self.play(funnel.fold_to(1, 0, 2.6))
            self.play(funnel.fly(funnel.facing(), funnel.fold_to(0, 0), run_time=4))
            self.play(Show(funnel.names))
        if not len(pieces):
            line = self.say("blank", "No boundary lands among our points. This is its equation.")
        elif lifting.is_ellipse(rule):
            line = self.say(
                "ellipse",
                "The flat plane has come down as an ellipse. Its equation is linear in the "
                "weights, but quadratic in x.",
            )
        else:
            line = self.say(
                "branches",
                "The flat plane has come down as a boundary with two branches. Its equation is "
                "linear in the weights, but quadratic in x.",
            )
        with line:
            self.play(Draw(curve, Outline(table)), run_time=2.5)
            self.play(*(Pulse(weight) for weight in table.weights), run_time=2)
            self.play(*(Pulse(term) for term in table.terms), run_time=2)

    def judge_plane(self, funnel: Funnel) -> None:
        """Look along the plane, and say how well it does."""
        svm, wrong = self.svm, Hoops(funnel.dots, "mistake")
        if not funnel.plane.in_view:
            with self.say(
                "none",
                "There is no plane to see in the box. This solution does not tell the classes "
                "apart at all.",
            ):
                self.play(funnel.fly(funnel.orbit(60)), until=END)
            return
        if not svm.mistakes:
            line = self.say(
                "clean",
                "Look along it. [so] The circles are all on one side, and the triangles on the "
                "other.",
            )
        elif looks_mixed(Dataset(svm.X, svm.y), (0, 1, 2)):
            line = self.say(
                "mixed",
                "Look along it. [so] It gets {wrong:# point|# points} wrong. No plane separates "
                "these classes, even after this lift.",
                wrong=svm.mistakes,
            )
        else:
            line = self.say(
                "lenient",
                "Look along it. [so] It gets {wrong:# point|# points} wrong, because this C "
                "tolerates some mistakes.",
                wrong=svm.mistakes,
            )
        with line:
            self.play(funnel.fly(funnel.side_on(), run_time=2.6))
            self.cue("so")
            self.play(
                wrong.close_in(misclassified(svm.decision, svm.y)),
                funnel.dots.swell(svm.y > 0, 1.3),
            )
            self.play(funnel.dots.swell(svm.y < 0, 1.3))
        self.play(Hide(wrong))

    @chapter("Only inner products")
    def products(self) -> None:
        plot, svm = Plot(self.data, SKETCH), self.svm
        links, rings = Links(plot), plot.dots.rings()
        heads = (
            self.label("features", "features"),
            self.label("degree", "degree"),
            self.label("size", "lifted coordinates"),
        )
        sizes = [(d, p, lifting.product_count(d, p)) for d, p in ((2, 2), (100, 2), (100, 5))]
        costs = Table(
            BOARD,
            [[Words(head, SMALL + 4, "muted") for head in heads]]
            + [
                [
                    Formula(number(v, 0) if v < 1e6 else quoted(f"{v:,}"), size=BODY + 6)
                    for v in each
                ]
                for each in sizes
            ],
            align=1,
            pitch=0.95,
        )
        goal = "max_alpha sum_i alpha_i - 1/2 sum_(i, j) alpha_i alpha_j y_i y_j space"
        plain = Formula(goal, "x_i dot x_j", size=BODY + 2)
        dual = Formula(goal, "phi.alt(x_i) dot phi.alt(x_j)", size=BODY + 2)
        weights = Formula("w", "=", "sum_i alpha_i y_i space", "phi.alt(x_i)", size=BODY + 2)
        score = Formula(
            "f(x)",
            "=",
            "sum_i alpha_i y_i space",
            "phi.alt(x) dot",
            "phi.alt(x_i)",
            "+ b",
            size=BODY + 2,
        )
        top, middle, bottom = BOARD.rows(1.2, 1, 1)
        stack(top, plain)
        stack(top, dual)
        stack(middle, weights)
        stack(bottom, score)
        cap = "alpha_i >= 0" if np.isinf(svm.C) else "0 <= alpha_i <= C"
        subject = quoted(self.label("subject", "subject to"))
        limits = Formula(subject, f"quad {cap}, quad sum_i alpha_i y_i = 0", size=BODY)
        stack(middle, limits)
        self.play(plot.appear(), Show(costs.head))
        with self.say(
            "cost",
            "But lifting is costly. [small] We needed only three coordinates. [large] With a "
            "hundred features, and products of five at a time, we would need about {millions} "
            "million for every point.",
            millions=round(sizes[-1][2] / 1e6),
        ):
            self.cue("small")
            self.play(Show(costs.rows[0]), plot.dots.swell(np.arange(self.data.n)))
            self.cue("large")
            self.play(Show(*costs.rows[1:], lag=1), run_time=3)
            self.play(Draw(frame := Outline(costs.cells[-1][-1], margin=0.15)))
        with self.say(
            "dual",
            "So look again at the dual problem. [pairs] The points enter it only in pairs, through "
            "their dot product, also called the inner product.",
        ):
            self.play(Hide(costs, frame))
            self.play(Show(plain, limits))
            self.cue("pairs")
            links.show(list(combinations(self.data.X[:: -(-self.data.n // 12)], 2)))
            self.play(Show(mark := Highlight(plain[1])), Draw(links, run_time=4))
        with self.say("lifted", "After the lift, it needs inner products of lifted points."):
            self.play(Hide(mark), plain.morph(dual, {1: 1}))
            self.play(Show(Highlight(dual[1])))
        with self.say(
            "weights",
            "What about predictions? [sum] We know that w is a weighted sum of the lifted "
            "support vectors.",
        ):
            self.play(Hide(links, limits))
            self.cue("sum")
            self.play(Show(weights), rings.change(svm.support))
        with self.say(
            "score",
            "So the score of a new point [inner] is a sum of inner products too. We never need "
            "a lifted point on its own. We need just one number for each pair.",
        ):
            self.play(weights.morph(score, keep=True))
            self.cue("inner")
            self.play(Show(Highlight(score[3:5])))
            self.play(links.tour(self.data.X[svm.support[:40]]), until=END)

    @chapter("The shortcut")
    def shortcut(self) -> None:
        plot = Plot(self.data, SKETCH, include=[ORIGIN])
        pair = lifting.checkable_pair(self.data.X)
        a, b = self.data.X[list(pair)]
        arrows = [Arrow(plot, ORIGIN, x, "ink", thickness=0.04) for x in (a, b)]
        shafts = plot.to_frame(np.linspace(0 * a, [a, b], 30).reshape(-1, 2))
        tags: list[Lettering] = []
        for x, name in ((a, "x"), (b, "x'")):
            tag = Formula(name, size=BODY + 2, halo=True)
            tags.append(plot.beside(tag, x, avoid=shafts, clear_of=tags))
        size, first, second = BODY + 4, "x_1 𝑥'_1", "x_2 𝑥'_2"
        left = Formula("phi.alt(x) dot phi.alt(x')", size=BODY + 4)
        opened = Formula(
            "=",
            f"({first})^2",
            "+",
            "2",
            f"({first})",
            f"({second})",
            "+",
            f"({second})^2",
            size=size,
        )
        folded = Formula("=", "(", first, "+", second, ")^2", size=size)
        short = Formula("=", "(", "x dot x'", ")^2", size=BODY + 4)
        recall = Formula(f"phi.alt(x) = ({', thick '.join(BASIS)})", size=BODY, color="muted")
        stack(BOARD.inset(0.4, 0, 0, 0), recall, left, opened, folded, short, align=0, gap=0.65)
        law = Formula("phi.alt(x) dot phi.alt(x')", "=", "(", "x dot x'", ")^2", size=BODY + 4)
        top, long_way, short_way = BOARD.rows(1.1, 2.4, 2.4, gap=0.1)
        stack(top, law)
        self.play(plot.appear())
        with self.say(
            "pair",
            "Let us work out that number for two points, [x] x and x prime. [open] Multiply "
            "their lifted coordinates, and add.",
        ):
            self.play(Fade(plot.dots, to=0.4), Show(recall, left))
            self.cue("x")
            self.play(
                *(arrow.grow() for arrow in arrows),
                plot.dots.rings(color="ink").change(pair),
                Show(*tags),
            )
            self.cue("open")
            self.play(Show(opened[:2], opened[2:6], opened[6:], lag=1), run_time=2.2)
        with self.say(
            "square",
            "The two factors of root two [two] make a two. And that makes this [fold] a "
            "perfect square.",
        ):
            self.cue("two")
            self.play(Show(mark := Highlight(opened[3])))
            self.cue("fold")
            self.play(Hide(mark), opened.morph(folded, {2: 1, 3: 2, 4: 7}, keep=True))
        with self.say("dot", "Inside is the plain dot product, [dot] down in the original plane."):
            self.play(Show(mark := Highlight(folded[2:5])))
            self.cue("dot")
            self.play(folded.morph(short, {2: 3}, keep=True), *map(Pulse, tags))
        self.play(Hide(recall, left, opened, folded, mark))
        self.play(short.morph(law))
        lifted = stack(
            long_way,
            Formula("phi.alt(x) =", vector(lift(a)), size=size),
            Formula("phi.alt(x') =", vector(lift(b)), size=size),
            far := Formula(
                "phi.alt(x) dot phi.alt(x') = space", number(float(lift(a) @ lift(b))), size=size
            ),
            gap=0.25,
        )
        direct = stack(
            short_way,
            Formula("x =", vector(a), ", quad x' =", vector(b), size=size),
            near := Formula(
                "(x dot x')^2 =", f"({number(a @ b)})^2 = space", number((a @ b) ** 2), size=size
            ),
            gap=0.25,
        )
        with self.say(
            "long",
            "Check it on these two real points. [lift] The long way: lift both, [dot] and take "
            "the inner product. We get {value:,.8g}.",
            value=as_shown(float(lift(a) @ lift(b))),
        ):
            self.play(plot.dots.swell(list(pair)), *(Pulse(tag, size=1.5) for tag in tags))
            self.cue("lift")
            self.play(Show(*lifted[:2], lag=0.6), until="dot")
            self.play(Show(far, mark := Highlight(far[1])))
        with self.say(
            "short",
            "The short way: [dot] take their dot product, and square it. [same] Again "
            "{value:,.8g}, and we lifted nothing.",
            value=as_shown(float(SQUARE(a, b))),
        ):
            self.play(Show(direct[0]))
            self.cue("dot")
            self.play(Show(near[:2]))
            self.cue("same")
            self.play(Show(near[2], match := Highlight(near[2])), Draw(Outline(law, margin=0.18)))
        count, power = lifting.product_count(100, 5), Formula("(x dot x')^5")
        worth = self.label(
            "worth", "with 100 features, does the work of\n{count} coordinates", count=count
        )
        saving = stack(BOARD.rows(1, 4)[1], power, Words(worth, BODY, "muted", wrap=BOARD.width))
        with self.say(
            "power",
            "It works for any degree. [fifth] One dot product, raised to the fifth, does the work "
            "of all those {millions} million coordinates.",
            millions=round(count / 1e6),
        ):
            self.wait(0.6)
            self.play(Hide(lifted, direct, mark, match))
            self.cue("fifth")
            self.play(Show(*saving, lag=1), run_time=3)

    @chapter("The kernel")
    def kernel(self) -> None:
        plot, svm = (
            Plot(self.data, include=[*-self.data.X, *lifting.slid(self.data.X, 1)]),
            self.direct,
        )
        field, rings = Field(plot, svm.decide, reach=2), plot.dots.rings()
        top, middle, bottom = PANEL.rows(2, 1.7, 1.9)
        kernel = Formula("K(x, x')", "=", "(", "x dot x'", ")^2", size=BODY + 8)
        richer = Formula("K(x, x')", "=", "(", "x dot x'", "+ 1", ")^2", size=BODY + 8)
        before = Formula(
            "f(x) = sum_i alpha_i y_i", "thin phi.alt(x) dot phi.alt(x_i)", "+ b", size=SMALL + 6
        )
        after = Formula("f(x) = sum_i alpha_i y_i", "thin K(x, x_i)", "+ b", size=BODY + 2)
        stack(top, kernel, down=0.2)
        stack(top, richer, down=0.2)
        stack(middle, before)
        stack(middle, after)
        name = Note(kernel[0], self.label("name", "a kernel"))
        twins = Twins(plot, svm.decide, bottom)
        self.play(plot.appear(), Show(before))
        with self.say(
            "name",
            "A function that gives the inner product of lifted points [name] is called a kernel. "
            "[swap] Write it in place of every inner product. That is the kernel trick.",
        ):
            self.play(Show(kernel))
            self.cue("name")
            self.play(Show(name))
            self.cue("swap")
            self.play(before.morph(after, {1: 1}))
        with (
            self.say(
                "same",
                "Solve again, with no lift at all, [curve] and we get the very same boundary.",
            )
            if field.in_view
            else self.say(
                "same-scores",
                "Solve again, with no lift at all, [curve] and we get the very same scores.",
            )
        ):
            self.play(rings.change(svm.support))
            self.cue("curve")
            self.play(Draw(field.line), Show(field.sides), run_time=2)
        with self.say(
            "blind",
            "This kernel has a blind spot. [twins] It cannot tell x from minus x, so opposite "
            "points always get the same score.",
        ):
            self.play(rings.change([]), Hide(name), Fade(plot.dots, to=0.4))
            self.cue("twins")
            self.play(Show(twins))
            self.play(twins.circle(), until=END)
        fits, count = lifting.sliding_fits(self.data, svm.C), self.mistake_count()
        figures = stack(bottom, Formula(f"C = {rounded(fits[0].C)}", size=BODY), count, gap=0.3)
        drift = Drift(plot, field, fits, count)
        with self.say(
            "slide",
            "So its boundary is always symmetric about the origin. [go] Slide the points to one "
            "side, solving as we go, and its center stays put.",
        ):
            self.play(Swap(twins, figures), Fade(plot.dots, to=1), Show(drift.marks))
            self.cue("go")
            self.play(drift.run(), until=END)
        gained = stack(
            bottom,
            Formula(f"phi.alt(x) = \\({', thick '.join(BASIS)},", size=BODY),
            more := Formula("sqrt(2) thin x_1, thick sqrt(2) thin x_2", ", thick 1\\)", size=BODY),
            gap=0.3,
        )
        with self.say(
            "richer",
            "Add one inside the square, [gain] and the lift gains the original features, with "
            "their signs. [free] Now the boundary is free to follow. Each kernel stands for a "
            "different lift.",
        ):
            self.play(kernel.morph(richer), Hide(figures))
            self.play(Show(mark := Highlight(richer["+ 1"], margin=0.05)))
            self.cue("gain")
            self.play(Show(gained, signs := Highlight(more[0], margin=0.05)))
            self.cue("free")
            other = lifting.fit_slid(self.data, svm.C, 1, coef0=1)
            self.play(
                Swap(field, field := Field(plot, other.decide, reach=2)),
                drift.wrong.change(misclassified(other.decision, other.y)),
                run_time=2,
            )
        idea = self.label("idea", "A kernel gives a flat boundary in a space that we never visit.")
        with self.say(
            "close",
            "A kernel lets a straight method draw curves, by working in a space that we never "
            "have to visit.",
        ):
            self.play(Hide(richer, mark, after, gained, signs, drift.marks))
            self.play(Show(Question(idea)), Draw(field.line), run_time=2)
        self.wait(1)
