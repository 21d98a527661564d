"""The maximum margin: of all the lines that separate the classes, the one with the most room."""

import numpy as np

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    PANEL,
    SMALL,
    Arrow,
    Bars,
    Boundary,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Note,
    Outline,
    Plot,
    Points,
    Question,
    Readout,
    Show,
    Span,
    Street,
    Swap,
    Tween,
    View,
    Weights,
    Words,
    blend,
    number,
    quoted,
    right_angle,
    stack,
)
from linclass.learn import Line, fit_svm, sweep_point
from linclass.learn.geometry import (
    between,
    canonical,
    clearances,
    crossing_place,
    foot,
    line_of,
    rival_lines,
)
from linclass.learn.ties import first_max, first_min
from linclass.lecture import END, chapter
from linclass.lessons.max_margin.bowl import Bowl
from linclass.lessons.max_margin.section import CrossSection
from linclass.lessons.shared.lagrangian import short_of
from linclass.lessons.shared.ledgers import rival_table

SCORE = "y_i (w dot x_i + b)"


class MaxMargin(DataLecture):
    title = "The widest street"
    summary = "Of all the lines that separate two classes, the SVM picks the one with most room."
    defaults = {**DataLecture.defaults, "data": "separable", "n": 24, "gap": 0.2, "seed": 46}
    key_moment = ("support.harmless", "support.follows")
    poster = "support.name"

    def prepare(self) -> None:
        self.svm, self.best = self.fit_street()
        self.rivals, self.learnt = rival_lines(self.data, self.best, self.seed)

    @chapter("Which line is best?")
    def lines(self) -> None:
        plot, data = Plot(self.data), self.data
        lines = [Boundary(plot, each.w, each.b, stroke=3, sides=False) for each in self.rivals]
        question = Question(self.label("question", "Which line would you trust with new points?"))
        with self.say(
            "open",
            "Many different lines can separate these two classes. "
            "[ask] Is one of them better than the rest?",
        ):
            self.play(Show(plot), plot.dots.appear(1))
            self.play(Show(*lines, lag=0.5), until="ask")
            self.play(Show(question))
        self.name_classes(plot)
        self.describe_data(plot)
        if self.learnt:
            line = self.say(
                "shuffle",
                "The perceptron stops at the first line that works. "
                "[again] Shuffle the points, start afresh, and it stops somewhere else.",
            )
        else:
            line = self.say(
                "nudge",
                "Here is one line that works. [again] Nudge it a little, and we have another, "
                "and another.",
            )
        with line:
            self.play(Hide(*lines))
            self.play(Draw(lines[-1]))
            self.cue("again")
            for other in lines[-2::-1]:
                self.play(Draw(other, run_time=0.7))
        head = ("", self.label("mistakes", "mistakes"), self.label("room", "room"))
        named = [(self.line_name(i), each) for i, each in enumerate(self.rivals)]
        cells = (table := rival_table(PANEL, data, head, named)).cells
        with self.say(
            "tie",
            "All {count} of these lines get every point right. "
            "Counting mistakes cannot choose between them.",
            count=len(lines),
        ):
            self.play(Swap(question, View(cells[0][1], table.head[-1])))
            for each, row in zip(lines, table.rows, strict=True):
                self.play(Fade(*lines, to=0.3, run_time=0.2))
                self.play(Fade(each, to=1), Show(*row[:2]), run_time=0.5)

        worst = self.rivals[0]
        nearest = first_min(clearances(data, worst))
        place = foot(
            worst, data.X[nearest], -data.y[nearest] * np.linalg.norm(worst.w) * 0.26 / plot.unit
        )
        light, newcomer = (
            plot.dots.spotlight(nearest),
            Points(plot, [place], data.y[[nearest]], plot.dots.radius),
        )
        with self.say(
            "graze",
            "But look at this one. [near] It passes closer to a point than any of the others.",
        ):
            self.play(Fade(*lines[1:], to=0.12), Fade(lines[0], to=1), Show(Highlight(*cells[1])))
            self.cue("near")
            self.play(light.close_in(), Show(*(row[2] for row in cells), lag=0.2))
        with self.say(
            "newcomer",
            "Imagine a new point of the same class, [here] just here. "
            "[wrong] This line would get it wrong. We want room for error.",
        ):
            self.play(Hide(light), Show(Boundary(plot, worst.w, worst.b).sides))
            self.cue("here")
            self.play(
                Show(newcomer),
                Tween(lambda t: newcomer.show([blend(data.X[nearest], place, t)]), newcomer),
            )
            self.cue("wrong")
            self.play(newcomer.rings(color="mistake").change([0]))

    @chapter("A street around each line")
    def street(self) -> None:
        plot, data = Plot(self.data), self.data
        places = dict.fromkeys(len(self.rivals) * sixths // 6 for sixths in (2, 3, 4))
        tried = [self.rivals[i] for i in places]
        top, bottom = PANEL.rows(1, 4.5)
        names = map(self.line_name, places)
        bars = Bars(bottom, [*names, self.label("widest", "widest")], self.svm.width, "margin")
        title = stack(
            top, Words(self.label("widths", "Width of the street"), limit=top.width), down=1
        )
        touching = plot.dots.rings(color="margin")
        self.play(plot.appear())

        def widen(i: int) -> Street:
            line, width = canonical(data, tried[i]), 2 * clearances(data, tried[i]).min()
            street = Street(plot, line.w, line.b)
            self.play(Draw(street.line, run_time=0.6), Show(bars.rows[i]))
            self.play(street.widen(), bars.grow(i, width, 1.5))
            self.play(touching.change([first_min(clearances(data, line))], run_time=0.4))
            return street

        with self.say(
            "widen",
            "Let us measure that room. [go] Widen a line into a street, equally on both sides, "
            "until it touches a point.",
        ):
            self.play(Show(title))
            self.cue("go")
            street = widen(0)
        with self.say(
            "others",
            "Do the same for other lines. A wider street is safer: "
            "a point would have to stray further to cross the middle.",
        ):
            for i in range(1, len(tried)):
                self.play(Hide(street), touching.change([]))
                street = widen(i)
                self.wait(0.6)

        def improve(t: float) -> None:
            line = canonical(data, between(tried[-1], self.best, t))
            street.show(line.w, line.b)
            touching.show(data.y * line.decide(data.X) < 1 + 1e-6)
            bars.show(len(tried), 2 / np.linalg.norm(line.w))

        with self.say(
            "improve", "So adjust the line, for as long as its street keeps getting wider."
        ):
            improve(0)
            self.play(Show(bars.rows[-1]))
            self.play(Tween(improve, street, touching, bars, run_time=4.5))
        with self.say(
            "best",
            "Now it is wedged against both classes. "
            "This is the widest street, [name] and the method that finds it is called a support "
            "vector machine.",
        ):
            self.play(plot.dots.swell(self.svm.on_margin))
            self.cue("name")
            self.play(Draw(street.line), Show(Highlight(bars.rows[-1], color="margin")))

    @chapter("From zero to one")
    def scale(self) -> None:
        plot, data, best = Plot(self.data), self.data, self.best
        nearest = first_max(self.svm.alpha)
        rule, street = Boundary(plot, best.w, best.b), Street(plot, best.w, best.b)
        top, weights, lowest, note = PANEL.rows(1.7, 1.5, 0.9, 1.1)
        score = Formula("w dot x + b", "= 0")
        weak, strong = Formula(SCORE, ">", "0"), Formula(SCORE, ">=", "1")
        for formula in (score, weak, strong):
            stack(top, formula)
        figures = Weights(weights, 3 * best.w, 3 * best.b)
        least = Readout(quoted(self.label("least", "its label × score:")), 0)
        stack(lowest, least)
        edges = Formula(
            "@margin[" + quoted(self.label("edges", "edges:")) + "]@",
            "space w dot x + b = plus.minus 1",
            size=BODY,
        )
        stack(note, edges)

        def rescale(factor: float) -> None:
            street.show(factor * best.w, factor * best.b)
            figures.show(street.w, street.b)
            least.show(factor)

        def stretch(start: float, end: float) -> Tween:
            return Tween(
                lambda t: rescale(start * (end / start) ** t), street, figures, least, run_time=2
            )

        rescale(1.6)
        self.play(plot.appear())
        with self.say(
            "line",
            "To find that street, we need it in symbols. "
            "[line] The line is where the score, w dot x plus b, is zero.",
        ):
            self.cue("line")
            self.play(Draw(rule.line), Show(score, figures))
        with self.say(
            "correct",
            "Every point must be on its own side. "
            "[so] So for each point i, the label times the score must be positive.",
        ):
            self.play(Show(rule.sides), Hide(score))
            self.cue("so")
            self.play(Show(weak))
        with self.say(
            "freedom",
            "Watch the nearest point, [up] as we multiply w and b by any positive number. "
            "Every score changes, but the line stays exactly where it is.",
        ):
            self.play(plot.dots.spotlight(nearest).close_in(), Show(least))
            self.cue("up")
            self.play(stretch(1.6, 3), until=END)
        with self.say(
            "levels",
            "What does move is [edges] this pair of lines, "
            "where the score is plus one and minus one. [down] Scale down, and they spread apart.",
        ):
            self.cue("edges")
            self.play(Show(street.edges, street.band, edges), Hide(rule.sides))
            self.cue("down")
            self.play(stretch(3, 0.6), until=END)
        with self.say(
            "choose",
            "The scale is ours to choose. [fit] So make the nearest point's label times score "
            "exactly one.",
        ):
            self.cue("fit")
            self.play(stretch(0.6, 1), until=END)
        with self.say(
            "one",
            "Now every point gets [one] at least one. Any separating line can be scaled like this, "
            "and then the dashed lines are the edges of its street.",
        ):
            self.cue("one")
            self.play(weak.morph(strong, {1: 1, 2: 2}))
            self.play(Draw(Outline(strong)))
            self.play(Draw(street.edges), plot.dots.swell(data.y * best.decide(data.X) < 1 + 1e-6))

    @chapter("How wide is it?")
    def width(self) -> None:
        plot, best, svm = Plot(self.data), self.best, self.svm
        street, start = (
            Street(plot, best.w, best.b),
            crossing_place(self.data, best, plot.limits.corners),
        )
        near, far = foot(best, start, 1), foot(best, start, -1)
        walk = Arrow(plot, start, start, "ink", "d", thickness=0.04)
        walk.tagged(1 if svm.width * plot.unit > 1.1 else 0)
        aside = crossing_place(self.data, best, plot.limits.corners, avoid=start)
        zoom = float(f"{1.3 / (svm.norm * plot.unit):.1g}")
        way = Arrow(plot, aside, aside + zoom * best.w, "weight", "w").clear_of(plot.dots)
        top, middle, bottom = PANEL.rows(3.3, 1.3, 1.3, gap=0.1)
        score, width = self.label("score", "score"), quoted(self.label("width", "width"))
        section = CrossSection(top, svm.width / 2, self.label("distance", "distance 𝑑"), score)
        caption = Words(
            self.label("scale", "arrow drawn at {zoom} × its length", zoom=zoom), SMALL, "muted"
        )
        size = BODY + 4
        dotted = Formula(quoted(score), "=", "w dot", "d", "w / norm(w)", size=size)
        rise = Formula(quoted(score), "=", "d", "norm(w)", size=size)
        edge = Formula("1", "=", "d", "norm(w)", size=size)
        margin = f"= @margin[{quoted(self.label('margin', 'margin'))}]@"
        half = Formula("d", "=", "1 / norm(w)", margin, size=size)
        whole = Formula(
            f"@margin[{width}]@",
            "=",
            "2 / norm(w)",
            f"= 2 / {number(svm.norm, 3, 'weight')} = {number(svm.width, 3, 'margin')}",
            size=BODY,
        )
        for item in (caption, dotted, rise, edge, half):
            stack(middle, item)
        stack(bottom, whole)

        def stride(first: float, last: float) -> Tween:
            def step(t: float) -> None:
                share = blend(first, last, t)
                walk.show(start, blend(start, near, share))
                section.rise.show(share * svm.width / 2)

            return Tween(step, walk, section.rise, run_time=1.5)

        self.play(plot.appear(), Show(street))
        with self.say(
            "across",
            "How wide is this street? [way] The vector w points straight across it. "
            "[chart] So let us chart the score along the way.",
        ):
            self.play(Fade(plot.dots, to=0.3))
            self.cue("way")
            self.play(way.grow(), Show(right_angle(plot, aside, best.w), caption))
            self.cue("chart")
            self.play(Show(section))
        with self.say(
            "walk",
            "Start on the line, where the score is zero, "
            "[go] and walk a distance d in that direction.",
        ):
            self.play(Show(walk, section.rise.show(0)))
            self.cue("go")
            self.play(stride(0, 0.6), until=END)
        with self.say(
            "rate",
            "Our step is d times the unit vector along w. [dot] Its dot product with w is the new "
            "score: [rate] d, times the length of w.",
        ):
            self.play(Hide(caption))
            self.play(Show(dotted[3:]))
            self.cue("dot")
            self.play(Show(dotted[:3]))
            self.cue("rate")
            self.play(dotted.morph(rise))
        with self.say(
            "edge",
            "We reach the edge when the score is one. "
            "[solve] So the distance to the edge is one over the length of w. "
            "That is called the margin.",
        ):
            self.play(stride(0.6, 1), rise.morph(edge))
            self.cue("solve")
            self.play(edge.morph(half), run_time=2)
        with self.say(
            "double",
            "The other side is just as far. [so] So the width is two over the length of w. "
            "[here] Here, that is {width:.3f}.",
            width=svm.width,
        ):
            self.play(Hide(walk), Draw(Span(plot, far, near, "margin"), section.fall))
            self.cue("so")
            self.play(Draw(section.span), Show(whole[:3]))
            self.cue("here")
            self.play(Show(whole[3]))

    @chapter("The primal problem")
    def problem(self) -> None:
        plot, data, best, svm = Plot(self.data), self.data, self.best, self.svm
        street, inside = Street(plot, best.w, best.b), plot.dots.rings(color="mistake")
        top, rest = PANEL.rows(3, 2.9, gap=0.1)
        goal, duty = top.grown(-0.25).rows(1.1, 1)
        widest = Formula("max", "space", "2 / norm(w)")
        shortest = Formula("min", "space", "norm(w)")
        smooth = Formula("min_(w, b)", "space", "1/2", "norm(w)^2")
        for formula in (widest, shortest, smooth):
            stack(goal, formula)
        words = Words(
            self.label("subject", "subject to, for every point,"), SMALL, "muted", limit=duty.width
        )
        constraint = stack(duty, words, Formula(SCORE, ">= 1", size=BODY + 6), gap=0.25)
        length, width = Readout("norm(w) =", svm.norm, color="weight"), self.width_readout()
        gauges = stack(rest, length, width, gap=0.35)

        def resize(start: float, end: float) -> Tween:
            def step(t: float) -> None:
                factor = start * (end / start) ** t
                street.show(factor * best.w, factor * best.b)
                inside.show(factor * data.y * svm.decision < 1 - 1e-6)
                length.show(factor * svm.norm)
                width.show(svm.width / factor)

            return Tween(step, street, inside, gauges, run_time=2)

        resize(2.5, 2.5).step(0)
        self.play(plot.appear(), Show(street, inside, gauges))
        with self.say("short", "We want the width to be large. [so] So we want w to be short."):
            self.play(Show(widest))
            self.cue("so")
            self.play(widest.morph(shortest, {0: 0, 2: 2}), resize(2.5, 1.2))
        with self.say(
            "too-short",
            "But shrink it too far, and points fall inside the street. "
            "[stop] So we keep a constraint: every point must get at least one.",
        ):
            self.play(resize(1.2, 0.55), until="stop")
            self.play(Show(constraint), resize(0.55, 1))
        with self.say(
            "square",
            "It is customary to minimize [half] half the squared length. "
            "The answer is the same, and the derivative is simpler.",
        ):
            self.cue("half")
            self.play(shortest.morph(smooth, {0: 0, 3: 2}))
        start = short_of(best, canonical(data, self.rivals[-1]))
        bowl = Bowl(rest, data, best.w, start.w, self.label("allowed", "allowed"))

        def descend(first: Line, last: Line) -> Tween:
            def step(t: float) -> None:
                street.show(blend(first.w, last.w, t), blend(first.b, last.b, t))
                bowl.show(street.w)

            return Tween(step, street, bowl.choice, run_time=2)

        with self.say(
            "primal",
            "This is the primal problem. [bowl] Seen from above, its objective is a round bowl. "
            "[allowed] The constraints allow only these weights: a region with no dents.",
        ):
            self.play(Draw(Outline(smooth, constraint, margin=0.16)), until="bowl")
            self.play(Swap(gauges, bowl.levels))
            self.play(Show(bowl.choice), descend(best, start), until="allowed")
            self.play(Show(bowl.allowed))
        with self.say(
            "lowest",
            "Slide down the bowl, and the street widens. The last circle touches that region "
            "in just one place, so there is exactly one best street.",
        ):
            self.play(descend(start, best), run_time=4.5)
            self.play(Draw(bowl.level, street.edges), run_time=2)
        with self.say(
            "answer", "A standard solver finds it. These are the weights and the bias for our data."
        ):
            self.play(Swap(bowl, Weights(rest, best.w, best.b)), run_time=1.5)

    @chapter("Support vectors")
    def support(self) -> None:
        plot, data, best, svm = Plot(self.data), self.data, self.best, self.svm
        street, rings = Street(plot, best.w, best.b), plot.dots.rings()
        top, middle, bottom = PANEL.rows(2.2, 1.7, 1.2)
        tight = Formula(SCORE, "= 1", size=BODY + 6)
        stack(top, tight, down=0.3)
        name = Note(tight, self.label("name", "support vectors"), "multiplier")
        figures, width = Weights(middle, best.w, best.b), self.width_readout()
        stack(bottom, width)

        def move(index: int, place: np.ndarray, run_time: float, back: bool = False) -> Tween:
            solve, ends = sweep_point(svm, index), (data.X[index], place)

            def step(t: float) -> None:
                now = solve(blend(*ends, 1 - t if back else t))
                plot.dots.show(now.X)
                rings.show(now.support)
                light.show(now.X[index])
                street.show(line_of(now).w, now.b)
                figures.show(street.w, street.b)
                width.show(now.width)

            return Tween(step, plot.dots, rings, light, street, figures, width, run_time=run_time)

        self.play(plot.appear(), Show(street, figures, width))
        with self.say(
            "name",
            "Look at what holds the street in place: [rings] {count} points, right on its edges. "
            "[name] These are the support vectors.",
            count=len(svm.support),
        ):
            self.cue("rings")
            self.play(rings.change(svm.support), Show(tight))
            self.cue("name")
            self.play(Show(name), plot.dots.swell(svm.support))
        if spare := len(svm.on_margin) - len(svm.support):
            with self.say(
                "spare",
                "{spare:# more point touches|# more points touch} an edge too, "
                "but the street does not need {spare:it|them}.",
                spare=spare,
            ):
                self.play(plot.dots.swell(np.setdiff1d(svm.on_margin, svm.support), 1.5))
        if len(svm.on_margin) < data.n:
            index = first_max(data.y * svm.decision)
            light = plot.dots.spotlight(index)
            place = blend(
                data.X[index],
                data.X[svm.support[data.y[svm.support] == data.y[index]]].mean(axis=0),
                0.72,
            )
            with self.say(
                "harmless",
                "Pick a point that is not on an edge, [go] and move it. "
                "We solve the problem again for every frame. "
                "While it stays off the street, nothing changes.",
            ):
                self.play(light.close_in())
                self.cue("go")
                self.play(move(index, place, 3))
                self.play(move(index, place, 2, back=True), until=END)
            self.play(Hide(light))
        index = first_max(svm.alpha)
        light, place = plot.dots.spotlight(index), foot(best, data.X[index])
        with self.say(
            "follows",
            "Now push a support vector inward. [go] The street gives way at once. "
            "[back] Let go, and it springs back.",
        ):
            self.play(light.close_in())
            self.play(move(index, place, 2.5))
            self.wait(0.8)
            self.cue("back")
            self.play(move(index, place, 2, back=True))
        self.play(Hide(light))
        if len(svm.support) < data.n:
            alone = line_of(fit_svm(data.X[svm.support], data.y[svm.support], C=np.inf))
            with self.say(
                "alone",
                "We can even [gone] throw away all the other points, and solve again. "
                "We get the very same street.",
            ):
                self.cue("gone")
                self.play(
                    Tween(
                        lambda t: plot.dots.show(data.X, np.where(svm.alpha > 0, 1, 1 - t)),
                        plot.dots,
                        run_time=1.5,
                    )
                )
                self.play(Hide(street))
                self.play(street.show(alone.w, alone.b).widen())
        idea = Question(self.label("idea", "The closest points decide the widest street."))
        with self.say(
            "close",
            "The best line is the middle of the widest street, "
            "and only the closest points have a say in where it goes.",
        ):
            self.play(Hide(tight, name, figures, width))
            self.play(Show(idea))
            self.play(
                plot.dots.swell(svm.support) if len(svm.support) == data.n else Draw(street.edges),
                run_time=2,
            )
        self.wait(1)

    def line_name(self, index: int) -> str:
        return self.label("line-name", "line {i}", i=index + 1)

    def width_readout(self) -> Readout:
        name = quoted(self.label("width", "width"))
        return Readout(f"@margin[{name}]@ =", self.svm.width, form="{:#.3g}", color="margin")
