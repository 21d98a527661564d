"""The maximum margin: of all the lines that separate the classes, the one with the most room."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    SMALL,
    Arrow,
    Bars,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Outline,
    Parameter,
    Points,
    Readout,
    Show,
    Span,
    Spotlight,
    Street,
    Swap,
    Table,
    Weights,
    Words,
    blend,
    number,
    quoted,
    right_angle,
    stack,
)
from linclass.lecture import END, chapter
from linclass.lessons.max_margin.facts import Facts, Move, length_of, width_of
from linclass.lessons.max_margin.views import Bowl, CrossSection, doubling_scale, rival_table

SCORE = "y_i (w dot x_i + b)"


class MaxMargin(DataLecture):
    title = "The widest street"
    summary = "Of all the lines that separate two classes, the SVM picks the one with most room."
    defaults = {**DataLecture.defaults, "data": "separable", "n": 24, "gap": 0.2, "seed": 46}
    key_moment = ("support.harmless", "support.follows")
    poster = "support.name"

    def prepare(self) -> None:
        svm, _ = self.fit_street()
        self.facts = Facts(self.data, svm, self.seed)

    @chapter("Which line is best?", on_plot=True)
    def lines(self) -> None:
        plot, rivals = self.plot, self.facts.rivals
        lines = [Boundary(plot, each, stroke=3, sides=False) for each in rivals]
        question = self.label("question", "Which line would you trust with new points?")
        with self.say(
            "open",
            "Many lines separate these two classes. [ask] Is one of them better than the rest?",
        ):
            self.play(Show(*lines, lag=0.5), until="ask")
            self.play(self.headline(question))
        self.name_classes(plot)
        self.describe_data(plot)
        with self.say(
            "shuffle",
            "The perceptron stops at the first line that works. "
            "[again] Start it afresh, and it stops somewhere else.",
        ).when(self.facts.learnt) or self.say(
            "nudge", "Here is one line that works. [again] Nudge it, and we have another."
        ):
            self.play(Hide(*lines))
            self.play(Draw(lines[-1]))
            self.cue("again")
            for other in lines[-2::-1]:
                self.play(Draw(other, run_time=0.5))
        head = ("", self.label("mistakes", "mistakes"), self.label("room", "room"))
        named = [(self.line_name(i), each) for i, each in enumerate(rivals)]
        table = rival_table(self.panel.box, self.data, head, named)
        with self.say(
            "tie",
            "All {count} get every point right, so counting mistakes cannot choose.",
            count=len(lines),
        ):
            self.play(Show(table.head[1], table.head[-1], run_time=0.3))
            for each, row in zip(lines, table.rows, strict=True):
                others = (line for line in lines if line is not each)
                self.play(Fade(*others, to=0.3), Fade(each, to=1), Show(*row[:2]), run_time=0.55)
        with self.ask(
            "trust", "Of two lines with no mistakes, which would you trust less with new points?"
        ):
            self.play(Fade(*lines[1:-1], to=0), Fade(lines[0], to=1))
        self.graze(lines, table)

    def graze(self, lines: list[Boundary], table: Table) -> None:
        plot, facts = self.plot, self.facts
        light = plot.dots.spotlight(facts.grazed)
        with self.say("graze", "The one [near] that passes closer to a point. It has less room."):
            self.play(Fade(*lines[1:], to=0.12), Show(Highlight(table.rows[0])))
            self.play(plot.focus([facts.grazed]), Show(*table.column(2), lag=0.2), at="near")
            self.play(light.close_in())
        place = Parameter(self.data.X[facts.grazed])
        newcomer = Points(plot, [place.value], [self.data.y[facts.grazed]], plot.dots.base_radius)
        newcomer.following(place, lambda point: [point])
        with self.say(
            "newcomer",
            "Imagine a new point of the same class, [here] just here. "
            "[wrong] This line would get it wrong. We want room for error.",
        ):
            self.play(Hide(light), Show(Boundary(plot, facts.rivals[0]).sides))
            self.play(Show(newcomer), place.to(facts.newcomer, 1), at="here")
            self.play(newcomer.mistakes(facts.rivals[0]).grow(), at="wrong")

    @chapter("A street around each line", on_plot=True, panel=True)
    def street(self) -> None:
        plot, facts, tried = self.plot, self.facts, self.facts.tried
        title = Words(self.label("widths", "Width of the street"))
        names = [*map(self.line_name, tried), self.label("widest", "widest")]
        bars = Bars(self.panel.below(title), names, facts.svm.width, "margin")
        street, touching = Street(plot), plot.dots.rings(color="margin")

        def widen(row: int) -> None:
            line = [*tried.values()][row]
            near = plot.focus(facts.touching(line), facts.zoom_onto(line), run_time=0.8)
            self.play(Draw(street.show(line).line, run_time=0.6), Show(bars.rows[row]), near)
            self.play(street.widen(1.2), bars.grow(row, width_of(line), 1.2))
            self.play(touching.change(facts.touching(line), run_time=0.4))

        with self.say(
            "widen",
            "Let us measure that room. [go] Widen a line into a street, equally on both sides, "
            "until it touches a point.",
        ):
            self.play(Show(title))
            self.cue("go")
            widen(0)
        with self.say(
            "others", "A wider street is safer: a point must stray further to cross the middle."
        ):
            for row in range(1, len(tried)):
                self.play(Hide(street), touching.change([]), run_time=0.4)
                widen(row)
        with self.say(
            "margin",
            "The distance from a line to its nearest point, half the street's width, "
            "is called the [term] margin.",
        ):
            gap = Span(plot, *facts.last_gap)
            self.play(plot.focus(gap.ends, zoom=3 * facts.zoom_onto(facts.improved(0))))
            self.play(Draw(gap))
            self.play(
                self.define("term", "margin", [blend(*facts.last_gap, 0.5)], "margin"), at="term"
            )
        share = Parameter()
        line = share.map(facts.improved)
        street.following(line)
        touching.following(line, facts.touching)
        bars.following(line, lambda now: (len(tried), width_of(now)))
        with self.say("improve", "So adjust the line, for as long as its margin grows."):
            near = plot.focus(facts.svm.support, facts.zoom_onto(facts.best))
            self.play(Show(bars.rows[-1]), Hide(gap), near)
            self.play(share.to(1, 4))
        with self.say(
            "best",
            "Now it is wedged against both classes. "
            "The method that finds the largest margin is [name] the support vector machine.",
        ):
            self.play(plot.dots.swell(facts.svm.on_margin), Show(Highlight(bars.rows[-1])))
            self.play(self.define("svm", "support vector machine", bars.rows[-1]), at="name")
        self.keep(street.line)

    @chapter("From zero to one", on_plot=True, panel=True)
    def scale(self) -> None:
        plot, facts, weights = self.plot, self.facts, Weights(self.facts.rescaled(3))
        factor = Parameter(doubling_scale(facts.best, weights), log=True)
        line = factor.map(facts.rescaled)
        street, sides = Street(plot).following(line), Boundary(plot, facts.best).sides
        score = Formula("w dot x + b", "= 0")
        weak, strong = Formula(SCORE, ">", "0"), Formula(SCORE, ">=", "1")
        weights.following(line)
        least = Readout.named(self.label("least", "functional margin")).following(factor)
        name = quoted(self.label("edges", "edges:"))
        edges = Formula(f"@margin[{name}]@", "space w dot x + b = plus.minus 1", size=BODY)
        self.panel.arrange([score, weak, strong], weights, least, edges)
        self.add(street.line)
        with self.say(
            "line",
            "In symbols, [line] the boundary is where the score, w·x + b, is zero. Such a flat "
            "boundary, with one dimension fewer than its space, is [term] a hyperplane.",
        ):
            self.play(Show(score, weights), at="line")
            self.play(self.define("hyperplane", "hyperplane", street.line, "weight"), at="term")
        with self.say(
            "correct",
            "Every point must be on its own side. [so] So its label times its score must be "
            "positive. That product is the point's [term] functional margin.",
        ):
            self.play(Show(sides))
            self.play(Swap(score, weak), at="so")
            self.play(self.define("functional", "functional margin", weak[0]), at="term")
        with self.ask("double", "If we double both w and b, where does the boundary go?"):
            self.play(plot.dots.spotlight(facts.nearest).close_in(), Show(least))
        with self.say(
            "freedom",
            "Nowhere. [up] Every score doubles, and so does the nearest point's functional margin. "
            "But a score of zero stays zero.",
        ):
            self.play(factor.to(2 * factor.value), at="up", until=END)
        with self.say(
            "levels",
            "What moves is [edges] this pair of lines, where the score is plus one and minus one. "
            "[down] Scale down, and they spread apart.",
        ):
            near = plot.focus([facts.nearest], zoom=facts.closeness)
            self.play(near, Show(street.edges, street.band, edges), Hide(sides), at="edges")
            self.play(factor.to(0.6), at="down", until=END)
        with self.say(
            "choose",
            "The scale is ours to choose. "
            "[fit] So give the nearest point a functional margin of exactly one.",
        ):
            self.play(factor.to(1), at="fit", until=END)
        with self.say(
            "one",
            "Now every point gets [one] at least one, and the dashed lines are the margin's edges.",
        ):
            self.play(plot.overview(), weak.morph(strong, {1: 1, 2: 2}), at="one")
            self.play(Draw(Outline(strong)), plot.dots.swell(facts.svm.on_margin))
        self.keep(street)

    @chapter("How wide is it?", on_plot=True)
    def width(self) -> None:
        plot, svm, cross, share = self.plot, self.facts.svm, self.facts.crossing, Parameter()
        score, width = quoted(self.label("score", "score")), quoted(self.label("width", "width"))
        margin = quoted(self.label("margin", "margin"))
        scale = self.label("scale", "arrow drawn at {zoom} × its length", zoom=cross.zoom)
        caption = Words(scale, SMALL, "muted")
        steps = dotted, rise, edge, half = [
            Formula(score, "=", "w dot", "d", "w / norm(w)", size=BODY),
            Formula(score, "=", "d", "norm(w)", size=BODY),
            Formula("1", "=", "d", "norm(w)", size=BODY),
            Formula(f"@margin[{margin}]@ =", "d", "=", "1 / norm(w)", size=BODY),
        ]
        figures = f"= 2 / {number(svm.norm, 3, 'weight')} = {number(svm.width, 3, 'margin')}"
        whole = Formula(f"@margin[{width}]@ = 2 / norm(w)", figures, size=BODY)
        names = self.label("distance", "distance 𝑑"), self.label("score", "score")
        section = CrossSection(self.panel.above(steps, [caption, whole]), svm.margin, *names)
        section.rise.following(share, lambda part: part * svm.margin)
        walk = Arrow(plot, cross.middle, cross.middle, "ink", "d", thickness=0.04).tagged(-1)
        walk.following(share, lambda part: (cross.middle, blend(cross.middle, cross.near, part)))
        self.add(street := Street(plot, svm))
        with self.say(
            "across",
            "How large is the margin? [way] The vector w points straight across it. "
            "[chart] Let us chart the score along the way.",
        ):
            self.play(plot.focus(cross.corners, zoom=1000), Fade(plot.dots, to=0.4))
            way = Arrow(plot, cross.aside, cross.tip, "weight", "w")
            corner = right_angle(plot, cross.aside, way.tip - way.tail)
            self.play(way.grow(), Show(corner, caption), at="way")
            self.play(Show(section), at="chart")
        with self.say("walk", "Start on the boundary, [go] and walk a distance d."):
            self.play(Show(walk, section.rise))
            self.play(share.to(0.6), at="go", until=END)
        with self.say(
            "rate",
            "Our step is d times the unit vector along w. [dot] Its dot product with w is the new "
            "score: [rate] d, times the length of w.",
        ):
            self.play(Show(dotted[3:]))
            self.play(Show(dotted[:3]), at="dot")
            self.play(dotted.morph(rise), at="rate")
        with self.say(
            "edge",
            "We reach the edge when the score is one. [solve] So d is one over the length of w. "
            "This true distance, the functional margin divided by the length of w, "
            "is the [term] geometric margin.",
        ):
            self.play(share.to(1, 1.5), rise.morph(edge), Hide(way, corner, caption))
            self.play(edge.morph(half, {3: 3}), at="solve", run_time=2)
            self.play(self.define("geometric", "geometric margin", half[0], "margin"), at="term")
        with self.say(
            "double",
            "The other side is just as far, [so] so the full width is two over the length of w. "
            "[here] Here, that is {width:.3f}.",
            width=svm.width,
        ):
            self.play(Hide(walk), Draw(Span(plot, cross.far, cross.near, "margin"), section.fall))
            self.play(Draw(section.span), Show(whole[0]), at="so")
            self.play(Show(whole[1]), at="here")
        self.keep(street)

    @chapter("The primal problem", on_plot=True, panel=True)
    def problem(self) -> None:
        plot, facts, factor = self.plot, self.facts, Parameter(1, log=True)
        line = factor.map(facts.rescaled)
        street = Street(plot).following(line)
        inside = plot.dots.rings(color="slack").following(line, facts.inside)
        goals = widest, shortest, smooth = [
            Formula("max", "space", "2 / norm(w)", size=BODY),
            Formula("min", "space", "norm(w)", size=BODY),
            Formula("min_(w, b)", "space", "1/2", "norm(w)^2", size=BODY),
        ]
        subject = Words(self.label("subject", "subject to, for every point,"), SMALL, "muted")
        constraint = Formula(SCORE, ">= 1", size=BODY)
        rest = self.panel.below(goals, subject, constraint)
        length = Readout("norm(w) =", color="weight").following(line, length_of)
        gauges = stack(rest, length, self.width_readout().following(line, width_of), down=0.6)
        self.add(street, inside)
        with self.say("short", "We want a large margin. [so] So we want w to be short."):
            self.play(Show(widest, gauges), factor.to(2.5, 1))
            self.play(widest.morph(shortest, {0: 0, 2: 2}), factor.to(1.2), at="so")
        with self.say(
            "too-short",
            "But shrink w too far, and points fall inside. [stop] So every functional margin must "
            "be at least one. A margin that no point may enter is called a [term] hard margin.",
        ):
            self.play(factor.to(0.55), until="stop")
            self.play(Show(subject, constraint), factor.to(1))
            self.play(self.define("hard", "hard margin", street.upper, "margin"), at="term")
        with self.say(
            "square",
            "We minimize [half] half the squared length, which has the same answer. A quadratic "
            "objective with linear constraints is a [term] quadratic program.",
        ):
            self.play(shortest.morph(smooth, {0: 0, 3: 2}), Hide(gauges), at="half")
            self.play(Draw(frame := Outline(smooth, subject, constraint, margin=0.14)))
            self.play(self.define("program", "quadratic program", frame), at="term")
        self.descend(street, rest)
        self.keep(street)

    def descend(self, street: Street, box: Box) -> None:
        facts, share = self.facts, Parameter(1)
        line = share.map(facts.descended)
        bowl = Bowl(box, self.data, facts.best.w, facts.allowed.w, self.label("allowed", "allowed"))
        street.following(line)
        bowl.following(line)
        with self.say(
            "primal",
            "This is the primal problem. [bowl] Seen from above, its objective is a round bowl. "
            "[allowed] The allowed weights form a region with no dents: [path] between any two, "
            "the straight path stays inside. A bowl over such a region is a [term] convex problem.",
        ):
            self.play(Show(bowl.levels, bowl.choice), at="bowl")
            self.play(share.to(0), until="allowed")
            self.play(Show(bowl.allowed))
            self.play(Draw(bowl.chord, run_time=1.5), at="path")
            self.play(self.define("convex", "convex", bowl.chord, "margin"), at="term")
        with self.say(
            "lowest",
            "So sliding downhill never gets stuck. Each circle joins weights of equal length. The "
            "smallest that reaches the region touches it in just one place. "
            "So there is exactly one best hyperplane.",
        ):
            self.play(Hide(bowl.chord), share.to(1, 4.5))
            self.play(Draw(bowl.level, street.edges), run_time=2)
        with self.say("answer", "A solver for quadratic programs finds these weights and bias."):
            self.play(Swap(bowl, stack(box, Weights(facts.best))), run_time=1.5)

    @chapter("Support vectors", on_plot=True)
    def support(self) -> None:
        plot, facts, svm = self.plot, self.facts, self.facts.svm
        street, rings = Street(plot, svm), plot.dots.rings(svm.support)
        tight, weights = Formula(SCORE, "= 1"), Weights(svm)
        width = self.width_readout()
        self.panel.arrange(tight, weights, width)

        def mover(move: Move) -> tuple[Parameter, Spotlight]:
            place = Parameter(move.start)
            solution = place.map(move.solve)
            plot.dots.following(solution, lambda now: now.X)
            rings.following(solution, lambda now: now.support)
            width.following(solution, lambda now: now.width)
            street.following(solution)
            weights.following(solution)
            return place, plot.dots.spotlight(move.row).following(place)

        self.add(street)
        with self.say(
            "name",
            "What holds the boundary in place? [rings] {count} points, right on the margin's "
            "edges. [name] These are the support vectors.",
            count=len(svm.support),
        ):
            self.play(rings.grow(), at="rings")
            points = svm.X[svm.support]
            self.play(self.define("name", "support vectors", points, "multiplier"), at="name")
        if len(facts.spare):
            with self.say(
                "spare",
                "{spare:# more point touches|# more points touch} the margin too, "
                "but the solution does not need {spare:it|them}.",
                spare=len(facts.spare),
            ):
                self.play(plot.dots.swell(facts.spare, 1.5))
        self.play(Show(tight, weights, width))
        if move := facts.harmless:
            place, light = mover(move)
            with self.ask(
                "far",
                "What happens to the boundary if we move a point that is far from the margin?",
            ):
                self.play(light.close_in())
            with self.say(
                "harmless",
                "Nothing. [go] We solve the problem again for every frame, "
                "and while the point stays on its own side of the margin, the answer is the same.",
            ):
                self.play(place.to(move.place, 3), at="go")
                self.play(place.to(move.start), until=END)
            self.play(Hide(light))
        place, light = mover(facts.push)
        with self.say(
            "follows",
            "Now push a support vector inward. [go] The boundary gives way at once. "
            "[back] Let go, and it springs back.",
        ):
            self.play(light.close_in(), plot.focus(svm.support, zoom=facts.closeness))
            self.play(place.to(facts.push.place, 2.5))
            self.play(place.to(facts.push.start), at="back")
        self.play(Hide(light), self.panel.clear(), plot.overview())
        self.close(street)

    def close(self, street: Street) -> None:
        plot, support = self.plot, self.facts.svm.support
        if alone := self.facts.from_support_alone:
            with self.say(
                "alone",
                "We can even [gone] throw away all the other points, and solve again. "
                "We get the very same hyperplane.",
            ):
                self.play(plot.dots.keep_only(support), at="gone")
                self.play(Hide(street))
                self.play(street.show(alone).widen())
        with self.say(
            "close",
            "The best hyperplane is the one with the largest margin, "
            "and only the closest points have a say in where it goes.",
        ):
            self.play(self.headline(self.label("idea", "The closest points decide the margin.")))
            self.play(plot.dots.swell(support, 2), Draw(street.edges, run_time=2))
        self.wait(1)

    def line_name(self, index: int) -> str:
        return self.label("line-name", "line {i}", i=index + 1)

    def width_readout(self) -> Readout:
        return Readout.named(
            self.label("width", "width"), self.facts.svm.width, "margin", "{:#.3g}"
        )
