"""The perceptron in three dimensions, and the one view that stays exact in any number."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    SMALL,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Legend,
    Outline,
    Parameter,
    Pulse,
    Readout,
    Show,
    Swap,
    View,
    Words,
    class_color,
    derived,
    number,
    quoted,
    vector,
)
from linclass.draw.plot.learner import LinearReplay
from linclass.draw.space.data_space import CENTER, Space, SpaceLearner
from linclass.draw.space.solids import Vector
from linclass.lecture import END, chapter
from linclass.lessons.perceptron_3d import views
from linclass.lessons.perceptron_3d.facts import Facts
from linclass.lessons.shared.rule_card import rule_card
from linclass.lessons.shared.run_ending import run_ending
from linclass.lessons.shared.run_panel import MistakeChart, weight_figures

ONE_BY_ONE = 12
"""With more updates than this still to come, the rest is a time-lapse."""


class Perceptron3D(DataLecture):
    title = "The perceptron in higher dimensions"
    summary = "A plane turns through a cloud of points, and one view stays exact in any dimension."
    defaults = {
        **DataLecture.defaults,
        **{"data": "separable", "n": 40, "d": 3, "gap": 0.15, "seed": 6783},
        **dict.fromkeys(("bias", "w0", "b0", "learning_rate", "max_epochs", "shuffle")),
    }
    key_moment = ("edge-on.walk", "edge-on.thin", "edge-on.thin-wrong", "edge-on.none")
    poster = "update.slide"

    def prepare(self) -> None:
        whole, data = self.load(None), self.load(3)
        facts = self.facts = Facts.of(data, whole, self.columns, self.settings)
        self.records |= {"perceptron": facts.run, "many-features": facts.high}
        self.run, self.score = facts.run, "w dot x + b" if facts.run.bias else "w dot x"

    def make_plot(self) -> Space:
        return Space(self.data, include=self.facts.extent, note=self.standardized_note())

    @chapter("A third feature", on_plot=True)
    def question(self) -> None:
        space, facts, count = self.plot, self.facts, len(self.drawn_features)
        space.look(space.facing(facts.hidden_axis))
        ask = self.label("question", "What is a boundary in three dimensions? In ten?")
        swing = Parameter()
        line = swing.map(facts.flat_line)
        space.plane.following(line)
        wrong = space.dots.mistakes(line.value).following(line)
        with self.say(
            "open",
            "With two features, a boundary is a line. [ask] What is it with three? Or with ten?",
        ):
            self.play(Draw(space.plane.rim, run_time=1.5), wrong.close_in(1.5))
            self.play(self.headline(ask), at="ask")
        self.name_classes(space)
        with (
            self.say(
                "flat",
                "This data has only {count:# feature|# features}. We can still [turn] set it in "
                "three dimensions, with zeros for the rest.",
                count=count,
            ).when(count < 3)
            or self.say(
                "mixed",
                "No line separates the classes here. But we see only two features. "
                "[turn] Step to one side, and there is a third.",
            ).when(facts.mixed_when_flat)
            or self.say(
                "depth", "We see only two features. [turn] Step to one side, and there is a third."
            )
        ):
            self.play(swing.to(1), until="turn")
            self.play(Hide(space.plane.rim, wrong, run_time=0.3))
            space.plane.show(CENTER)
            self.play(space.fly(space.orbit(24), run_time=3.5))
        names = [Pulse(name, size=1.4) for name in space.rulers.titles.values()]
        if not self.data.generated and count == 3:
            x, y, z = self.drawn_features
            with self.say(
                "axes", "On the floor are {x} and {y}. The height is {z}.", x=x, y=y, z=z
            ):
                for name in names:
                    self.play(name)
        self.describe_changes(space, views.NOTICES, space.spread(), space.rulers.numbers)
        values = Formula("=", vector(self.data.X[facts.highest]), size=BODY + 4)
        with self.say(
            "cloud",
            "Each point is now three numbers: two for its place on the floor, "
            "[up] and one for its height.",
        ):
            light = space.dots.spotlight([facts.highest])
            self.play(self.panel.show(Formula("x = (x_1, x_2, x_3)"), values), light.close_in())
            self.play(*names[:2], until="up")
            self.play(space.fly(space.home, space.stalks().grow(), run_time=2.5), *names[2:])

    @chapter("A vector makes a plane", on_plot=True, panel=True)
    def plane(self) -> None:
        space, w, spin, reach = self.plot, self.facts.example.w, Parameter(), Parameter()
        arrow, spokes = Vector(space, w, "weight", "w", 0.075), views.Spokes(space, w)
        weights = Formula("w =", vector(w, color="weight"), size=BODY + 4)
        total, known, new = views.score_terms(self.facts.hidden_axis)
        zero = Formula("w dot x", "= 0")
        self.panel.arrange(weights, total, zero)
        arrow.clear_of(space.dots)
        with self.say(
            "vector",
            "The weights are still [arrow] one vector, w. [score] The score is still a dot "
            "product, [term] with one more term.",
        ):
            self.play(Show(weights))
            self.play(arrow.grow(), Fade(space.dots, to=0.35), at="arrow")
            self.play(Show(known), at="score")
            self.play(Show(new, mark := Highlight(new[0])), at="term")
        with self.say(
            "zero",
            "The score is zero when x is at a right angle to w. [spin] Now there is a whole "
            "circle of such directions, like spokes around an axle.",
        ):
            spokes.following(derived(lambda *both: both, spin, reach))
            self.play(Hide(mark), Show(zero, spokes))
            self.play(spin.to(1, 4), at="spin", until=END)
        with self.say("plane", "Extend the spokes, and they fill a plane: the boundary."):
            self.play(reach.to(1, 1.8))
            self.play(Show(space.plane.show(w)), run_time=1.2)
        with self.say(
            "normal",
            "A vector at a right angle to every direction in a plane, as w is, is called a "
            "[term] normal vector.",
        ):
            self.play(space.fly(space.orbit(16, 14), spin.to(2), run_time=3), until="term")
            self.play(self.define("normal", "normal vector", weights, "weight"))
        self.play(Hide(spokes), Fade(space.dots, to=1))
        self.move_plane(arrow)

    def move_plane(self, arrow: Vector) -> None:
        space, facts = self.plot, self.facts
        factor, tilt, slide = Parameter(1), Parameter(), Parameter()
        line = derived(facts.posed, factor, tilt, slide)
        space.plane.following(line)
        arrow.following(line, lambda now: (CENTER, now.w))
        wrong = space.dots.mistakes(line.value).following(line)
        scores = line.value.decide(self.data.X)
        count = Readout.named(self.label("mistakes", "mistakes"), self.data.n, "mistake", "{:,}")
        zero, shifted = Formula("w dot x", "= 0"), Formula("w dot x", "+ b", "= 0")
        plus = Formula("w dot x > 0 quad ==> quad @positive[+1]@", size=BODY)
        minus = Formula("w dot x < 0 quad ==> quad @negative[-1]@", size=BODY)
        bias = Readout("b =", -facts.example.w.sum(), color="bias").following(
            line, lambda now: now.b
        )
        self.panel.arrange([zero, shifted], [plus, bias], minus, count)
        count.following(line, lambda _: wrong.count)
        with self.say(
            "sides",
            "On the side that w points to, we predict plus one. [other] On the other side, "
            "minus one. Any mistakes get a mark.",
        ):
            self.play(self.panel.replace(zero, plus), space.fly(space.home))
            self.play(space.dots.swell(scores > 0))
            self.play(Show(minus), space.dots.swell(scores < 0, 1.5), at="other")
            self.play(wrong.close_in(), Show(count))
        with self.ask("reverse", "If we reverse w, what happens to the plane and the predictions?"):
            self.play(Pulse(arrow.tag, size=1.6))
        with self.say(
            "reversed",
            "The plane stays, but its sides swap. We go from {before:# mistake|# mistakes} "
            "to {after}.",
            before=int(facts.wrong(facts.posed()).sum()),
            after=int(facts.wrong(facts.posed(-1)).sum()),
        ):
            self.play(factor.to(-1.0, 1.5))
        self.play(factor.to(1, 1))
        with self.say("turn", "Tilt w, and the plane tilts with it, slicing through the cloud."):
            self.play(tilt.to(1, 4.5))
        with self.say("bias", "Add a bias, b, [go] and the plane slides along w, without turning."):
            self.play(Swap(View(plus, minus), bias), zero.morph(shifted), until="go")
            self.play(slide.to(1, 3.5))
        if not self.run.bias:
            with self.say(
                "no-bias", "Today we keep b at zero, so the plane passes through the origin."
            ):
                self.play(shifted.morph(zero))

    @chapter("The same rule", on_plot=True, panel=True)
    def update(self) -> None:
        space, run, steps = self.plot, self.run, self.facts.explained
        learner = SpaceLearner(space, run, zoom=space.arrow_scale(run.weights[: steps + 1]))
        rate = "eta thin " * (run.learning_rate != 1)
        change = f"w <- w + {rate} y x" + f", quad b <- b + {rate} y" * run.bias
        when, then = self.label("when", "if"), self.label("then", "then")
        test, law = card = rule_card((when, f"y thin ({self.score}) <= 0"), (then, change))
        figures = self.figures(learner)
        working = self.panel.between([card], [figures])
        with self.say(
            "rule",
            "The rule does not change. [test] Find a point whose label times score is zero or "
            "less. [law] Add it, times its label, to w.",
        ):
            self.play(Show(space.plane, learner.arrow, learner.wrong, figures))
            self.play(Show(test), at="test")
            self.play(Show(law), at="law")
        if rate:
            with self.say("rate", "We scale steps by η, here {rate:g}.", rate=run.learning_rate):
                self.play(Pulse(law, size=1.08))
        if not steps:
            with self.say("nothing", "Our starting w makes no mistakes, so it never changes."):
                self.play(space.fly(space.orbit(60)), until=END)
        for t in range(steps):
            self.explain_update(learner, t, working)
        self.keep(space.plane, learner.wrong)

    def explain_update(self, learner: SpaceLearner, t: int, box: Box) -> None:
        space, run, index, tip = self.plot, self.run, self.run.indices[t], learner.arrow.tip
        x, y, light = run.X[index], run.y[index], space.dots.spotlight([index])
        step = Vector(space, x, class_color(y), thickness=0.05)
        push = learner.zoom * run.learning_rate * y * x
        test, total = views.update_sums(box, run, t, self.score)
        points = View(space.dots, learner.wrong)
        with (
            self.say(
                "next",
                "That leaves {wrong:# mistake|# mistakes}. [stop] Here is the next.",
                wrong=int(run.mistakes[t]),
            ).when(t)
            or self.say("given", "We start from this w. [stop] Here is its first mistake.").when(
                run.states[0].any()
            )
            or self.say(
                "first", "We start at zero, where every point is a mistake. [stop] Take the first."
            )
        ):
            self.play(space.dots.swell(run.wrong(t)))
            self.play(light.close_in(), Show(test), at="stop")
            self.play(step.grow(), Show(total.head, total.rows[0]), Fade(points, to=0.3))
        if y < 0:
            with self.say("flip", "Its label is minus one, so the arrow flips."):
                self.play(step.go_to(CENTER, push, 1.6))
        if t < 2 and tip.any():
            with self.say("slide", "Slide the arrow to the tip of w."):
                self.play(step.go_to(tip, tip + push, 1.6))
        else:
            self.play(step.go_to(tip, tip + push))
        with (
            self.say("unseen", "The sum is the new w. For now, no plane crosses the box.").when(
                not space.crossings(run)[t + 1]
            )
            or self.say("born", "That gives our new w, the normal vector of this plane.").when(
                not space.plane.in_view
            )
            or self.say(
                "parallel", "The sum lies along the old w, so the plane does not turn."
            ).when(not self.facts.turns(t))
            or self.say("again", "Add it on, and the plane turns again.").when(t > 1)
            or self.say("swing", "The sum is the new w, and the plane swings to follow it.")
        ):
            self.play(Hide(test), Show(total.rows[1]), Fade(points, to=1), run_time=0.4)
            self.play(learner.advance(t + 1), Fade(step, to=float(tip.any())), run_time=2.4)
        self.play(Hide(light, step, total))

    @chapter("Epoch after epoch", on_plot=True, panel=True)
    def training(self) -> None:
        space, run, total, done = self.plot, self.run, self.facts.total, self.facts.explained
        learner = SpaceLearner(space, run, done, space.arrow_scale(run.weights))
        chart = self.mistake_chart(learner, self.panel.above(figures := self.figures(learner)))
        self.add(space.plane, learner.wrong)
        with self.say("repeat", "We keep going through the list, [chart] counting the mistakes."):
            self.play(Show(learner.arrow, figures))
            self.play(Show(chart), at="chart")
        if (left := total - done) > ONE_BY_ONE:
            with self.say(
                "time-lapse", "There are {left} more updates. Here is a time-lapse.", left=left
            ):
                self.play(Show(chart.badge(self.label("badge", "time-lapse"))))
                self.play(space.fly(space.orbit(24), learner.advance(total, 8), run_time=9))
        elif left:
            with self.say(
                "watch", "Each mistake tugs at w. Watch the points pass through the plane."
            ):
                for t in range(done, total):
                    self.play((light := space.dots.spotlight([run.indices[t]])).close_in(0.45))
                    self.play(learner.advance(t + 1, 0.9))
                    self.play(Hide(light, run_time=0.1))
        with run_ending(self, learner):
            self.play(space.fly(space.home, run_time=3), until=END)
        if space.plane.in_view:
            self.keep(space.plane, learner.wrong)

    @chapter("Seen edge on", on_plot=True)
    def edge_on(self) -> None:
        space, run = self.plot, self.run
        if (t := views.last_in_view(space, run)) is None:
            with self.say("none", "No plane of this run crosses the box, so none can be seen."):
                self.play(space.fly(space.orbit(70)), until=END)
            return
        learner = SpaceLearner(space, run, t, space.arrow_scale(run.weights[t]))
        note = views.corner_note(self.scale_note(learner), learner.zoom)
        self.add(space.plane, learner.wrong)
        if t < self.facts.total:
            with self.say(
                "earlier",
                "The run ends with no plane in the box, so we go back to update {t}.",
                t=t,
            ):
                self.play(Draw(space.plane.rim))
        with self.say(
            "walk",
            "From here, it is hard to tell which side a point is on. [go] So walk around, until "
            "you look exactly along the plane.",
        ):
            self.play(space.fly(space.orbit(56), learner.arrow.grow()), Show(note), until="go")
            self.play(Hide(space.rulers, run_time=0.3))
            self.play(space.fly(space.snug(space.edge_on(), named=False), run_time=4), until=END)
        with self.say(
            "thin-wrong", "The plane thins to a line, [sides] and each mistake is in plain sight."
        ).when(run.mistakes[t]) or self.say(
            "thin",
            "The plane thins to a line. [sides] Circles to the right, triangles to the left.",
        ):
            self.play(Draw(space.plane.rim), until="sides")
            for chosen in [run.wrong(t)] if run.mistakes[t] else [run.y > 0, run.y < 0]:
                self.play(space.dots.swell(chosen, 1.3))
        self.measure(learner, t, note)

    def measure(self, learner: SpaceLearner, t: int, note: View) -> None:
        space, far, spin = self.plot, self.facts.farthest(t), Parameter()
        name, light = self.label("name", "signed distance"), space.dots.spotlight([far.row])
        with self.say(
            "distance",
            "Here, each point's true distance from the plane runs straight across. [sign] Counted "
            "positive on the side that w points to, it is the signed distance.",
        ):
            self.play(space.sticks(space.sampled, "muted", 1.6, 0.6).grow(2.5))
            self.play(Pulse(learner.arrow.tag, size=1.6), at="sign")
            self.play(light.close_in(), space.sticks(self.run.X[[far.row]], "ink", 4).grow())
            self.play(self.define("name", "signed distance", light))
        product = Formula(self.score, "=", quoted(name), "times norm(w)", size=BODY)
        ratio = Formula(f"({self.score}) / norm(w)")
        figures = f"{number(far.score)} / {number(far.length, color='weight')}"
        value = Formula(figures, "=" if far.adds_up else "approx", number(far.value), size=BODY + 4)
        self.panel.arrange(product, ratio, value, weights := self.figures(learner))
        with self.say(
            "formula",
            "The score is this distance times the length of w. [so] So divide by that length. "
            "[here] For this point, we get {distance:,.8g}.",
            distance=far.value,
        ):
            self.play(Show(product, weights), Hide(note))
            self.play(Show(ratio), at="so")
            self.play(Show(value), at="here")
        self.play(space.fly(space.edge_on(), run_time=1))
        with self.say(
            "spin",
            "Spin the box around w, and the points move up and down, but never left or right. "
            "[one] Only the signed distance decides a prediction.",
        ):
            spin.watch(lambda angle: space.look(space.edge_on(angle)), *space.moving())
            self.play(spin.to(180), until="one")
            self.play(Draw(Outline(ratio)), run_time=1.5)

    @chapter("Four dimensions and more")
    def beyond(self) -> None:
        facts, data, d = self.facts, self.facts.many, self.facts.many.d
        first, second = views.shadow(data, (0, 1)), views.shadow(data, (2, 3))
        wall, size = views.Shadows(data), Words(self.label("size", "{d} features", d=d), limit=5.6)
        x = Formula(f"x = (x_1, x_2, dots, 𝑥_({d}))", size=BODY + 6)
        pairs = self.label("pairs", "{count} pairs to plot", count=facts.pairs)
        part = self.label("part", "shown: {pairs} pairs, {n} points", pairs=wall.pairs, n=wall.n)
        whole = (wall.n, wall.pairs) == (data.n, facts.pairs)
        count = Words(pairs if whole else f"{pairs}\n{part}", BODY - 6, "muted", wrap=5.6)
        self.panel.arrange(size, x, count)
        self.add(first, first.dots, self.legend(), size, x)
        with self.say("all", "Now we bring back all {d} features, and train again.", d=d).when(
            facts.own
        ) or self.say(
            "new", "Now we train on {n} new points, with {d} features each.", n=data.n, d=d
        ):
            self.play(first.dots.swell(data.y > 0), Pulse(x, size=1.1))
        if data.scaling is not None and self.data.scaling is None:
            with self.say("standardized", "Their scales differ, so we standardize them."):
                self.play(first.dots.swell(range(data.n)))
        with self.say(
            "shadows",
            "Nobody can picture this cloud. We can plot two features at a time, [next] but each "
            "plot is only a shadow, [last] and there are {count} of them.",
            count=facts.pairs,
        ):
            self.play(Swap(first, second), views.glide(first.dots, second.dots), at="next")
            self.play(Swap(View(second, first.dots), wall, 1.2), Show(count), at="last")
        self.name_hyperplane(wall)

    def name_hyperplane(self, wall: views.Shadows) -> None:
        d, cube = self.facts.many.d, views.line_in_square()
        head = (
            self.label("features", "features"),
            self.label("boundary", "boundary"),
            self.label("extent", "its dimensions"),
        )
        kinds = self.label("line", "line"), self.label("plane", "plane")
        table = views.dimension_table(head, kinds, flat := Formula(self.score, "= 0", size=BODY), d)
        ratio = Formula(f"({self.score}) / norm(w)")
        distance = views.captioned(self.label("name", "signed distance"), ratio)
        self.panel.arrange(table, distance)
        with self.ask(
            "dimensions",
            "A line has one dimension, [plane] and a plane has two. "
            "[many] With {d} features, how many dimensions does a linear boundary have?",
            d=d,
        ):
            self.play(
                Swap(wall, View(cube, cube.plane)), self.panel.replace(table.head, table.rows[0])
            )
            self.play(cube.fly(cube.orbit(40)), Show(table.rows[1]), at="plane")
            self.play(Show(table.rows[2][0], flat), at="many")
        with self.say(
            "hyperplane",
            "It has {fewer}. A flat boundary with one dimension fewer than its space is [term] a "
            "hyperplane. [no] No shadow shows it, because the score also depends on the features "
            "left out.",
            fewer=d - 1,
        ):
            self.play(Show(table.rows[2][2], Highlight(table.rows[2])))
            self.play(self.define("kind", "hyperplane", flat, "weight"), at="term")
            self.play(Swap(View(cube, cube.plane), wall, 1.2), at="no")
        if self.facts.high.w.any():
            self.gather(wall, distance)
        else:
            with self.say("zero", "This run ends with w at zero, so it has no boundary at all."):
                self.play(Pulse(flat))

    def gather(self, wall: views.Shadows, distance: View) -> None:
        view, run = self.distance_plot(ended=True), self.facts.high
        with self.say(
            "exact",
            "But we can still see the hyperplane edge on. [ratio] Compute each point's signed "
            "distance, [go] and place the point by that one number.",
        ):
            self.play(Show(distance), at="ratio")
            self.play(Swap(wall.frames, view), wall.gather(view.dots), run_time=3.5, at="go")
            self.play(Show(view.dots), Hide(wall.dots))
        with self.say(
            "there",
            "There is the hyperplane, and every point is exactly as far from it as it looks. "
            "[height] Height is just the order of the list.",
        ):
            wrong = view.dots.rings(run.wrong(), "mistake")
            self.play(Draw(view.boundary.line), Show(view.boundary.sides, wrong))
            self.play(Pulse(view.names[0]))
            self.play(Pulse(view.names[1]), at="height")

    @chapter("Learning in any dimension")
    def replay(self) -> None:
        run, plot = self.facts.high, self.distance_plot()
        total = len(run.indices)
        first = min(total, int(not run.w0.any()))
        learner = views.DistanceLearner(plot, run, first)
        name = Words(self.label("weights", "the {d} weights", d=len(run.w)), SMALL, "weight")
        chart = self.mistake_chart(learner, views.over_bars(name))
        self.add(plot, plot.dots, plot.boundary, learner.wrong, self.legend(), chart)
        with self.say(
            "ride",
            "Replay the training, riding along with the hyperplane. [bars] As these weights "
            "change, our view turns with them, so it is the points that move.",
        ):
            self.play(Show(name, learner.arrow), at="bars")
            self.play(learner.advance(done := min(total, first + 1)), until=END)
        if total - done > ONE_BY_ONE:
            with self.say(
                "time-lapse", "There are {total} updates in all. Here is a time-lapse.", total=total
            ):
                self.play(Show(chart.badge(self.label("badge", "time-lapse"))))
                self.play(learner.advance(total, 5), run_time=8)
        elif total > done:
            half = (done + total + 1) // 2
            with self.say("watch", "Each update is for one mistake, but moves other points too."):
                self.step_through(learner, range(done, half))
            with self.say("same", "It is the very same rule. The vectors are just longer lists."):
                self.step_through(learner, range(half, total))
        with run_ending(self, learner):
            for label in (1, -1):
                self.play(plot.dots.swell(run.y == label, 1.6))
        self.close(plot, View(chart, name, learner.arrow), View(plot.dots, learner.wrong))

    def close(self, plot: views.DistancePlot, panel: View, points: View) -> None:
        idea = self.label("idea", "In any dimension, one number decides: the signed distance.")
        with self.say(
            "close",
            "However many features there are, only one direction matters: [way] that of the "
            "normal vector, w.",
        ):
            self.play(Hide(panel))
            self.play(self.headline(idea), plot.fill_stage())
            if self.facts.high.w.any():
                normal = plot.normal(self.label("direction", "the direction of"))
                self.play(normal.grow(1.2), Fade(points, to=0.45), at="way")
        self.wait(1)

    def step_through(self, learner: views.DistanceLearner, updates: range) -> None:
        for t in updates:
            self.play(learner.spotlight(learner.run.indices[t]), run_time=0.4)
            self.play(learner.advance(t + 1), run_time=0.9)
            self.play(Hide(learner.light, run_time=0.1))

    def legend(self) -> Legend:
        return Legend(self.facts.many, self.standardized_note() if self.facts.many.scaling else "")

    def distance_plot(self, ended: bool = False) -> views.DistancePlot:
        across = self.label("across", "signed distance from the boundary")
        down = self.label("down", "place in the list")
        return views.DistancePlot(self.facts.high, across, down, ended)

    def figures(self, learner: LinearReplay) -> View:
        return weight_figures(learner, self.scale_note(learner))

    def scale_note(self, learner: LinearReplay) -> str:
        ratio = round(1 / learner.zoom)
        return self.label("scale", "arrows drawn at scale 1 : {ratio}", ratio=ratio)

    def mistake_chart(self, learner: LinearReplay, box: Box) -> MistakeChart:
        names = self.label("updates", "updates"), self.label("mistakes", "mistakes")
        return MistakeChart(learner, box, *names)
