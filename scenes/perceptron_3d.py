"""The perceptron in three dimensions, and the one view that stays exact in any number."""

from math import comb

import numpy as np

from linclass.data_lecture import DataLecture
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
    Legend,
    Outline,
    Pulse,
    Question,
    Show,
    Swap,
    Tween,
    View,
    Words,
    class_color,
    number,
    quoted,
    stack,
    vector,
)
from linclass.draw.plot.learner import LinearReplay
from linclass.draw.space.data_space import CENTER, Space, SpaceLearner, column_sum
from linclass.draw.space.solids import Vector, Wire, right_angle
from linclass.errors import LinclassError
from linclass.learn import Dataset, PerceptronRecord, fit_perceptron
from linclass.learn.projections import (
    as_shown,
    looks_mixed,
    round_about,
    sample_rule,
    signed_distances,
    slanted_sample,
    telling_axis,
)
from linclass.learn.ties import first_max
from linclass.lecture import END, chapter
from linclass.lessons.perceptron_3d.distances import (
    DistanceLearner,
    DistancePlot,
    Shadows,
    glide,
    shadow,
)
from linclass.lessons.shared.rule_card import rule_card
from linclass.lessons.shared.run_ending import run_ending
from linclass.lessons.shared.run_panel import MistakeChart, weight_figures

SCENE, SIDE = STAGE.columns(7.8, 5.3, gap=0.3)
EXPLAINED = 3
"""So many updates are shown in full, before the lecture speeds up."""
ONE_BY_ONE = 12
"""With more updates than this still to come, the rest is a time-lapse."""
MANY = 10
"""The features of the sample that stands in for data that has no more than three."""


class Perceptron3D(DataLecture):
    title = "The perceptron in higher dimensions"
    summary = "A plane turns through a cloud of points, and one view stays exact in any dimension."
    defaults = {
        **DataLecture.defaults,
        **{"data": "separable", "n": 40, "d": 3, "gap": 0.15, "seed": 6783},
        **dict.fromkeys(("bias", "w0", "max_epochs", "shuffle")),
    }
    key_moment = ("edge-on.walk", "edge-on.thin")
    poster = "update.slide"

    def prepare(self) -> None:
        self.whole, chosen = self.load(None), self.settings
        if chosen.w0 is not None and len(chosen.w0) != self.whole.d:
            raise LinclassError(f"--w0 needs one number for each feature: {self.whole.d}.")
        self.bias = chosen.data != "separable" if chosen.bias is None else chosen.bias
        self.score = "w dot x + b" if self.bias else "w dot x"
        self.run = self.records["perceptron"] = self.train(self.load(3), chosen.w0)
        self.total, self.own = len(self.run.indices), self.whole.d > 3
        self.many = self.whole if self.own else slanted_sample(80, MANY, chosen.seed or 0)
        self.high = self.records["many-features"] = (
            self.train(self.many, chosen.w0)
            if self.own
            else fit_perceptron(self.many.X, self.many.y, bias=self.bias)
        )

    def train(self, data: Dataset, w0: tuple[float, ...] | None) -> PerceptronRecord:
        chosen = self.settings
        return fit_perceptron(
            data.X,
            data.y,
            bias=self.bias,
            w0=w0 and (*w0, 0, 0)[: data.d],
            max_epochs=chosen.max_epochs or 200,
            shuffle=bool(chosen.shuffle),
            seed=chosen.seed or 0,
        )

    def space(self) -> Space:
        """The same box in every chapter: the data, the origin, and the first few weights."""
        early = self.run.weights[: EXPLAINED + 1]
        near = np.abs(early).max(axis=1) <= 1.4 * np.abs(self.data.X).max()
        return Space(self.data, SCENE, include=[sample_rule(self.data), *early[near]])

    @chapter("A third feature")
    def question(self) -> None:
        space, data, count = self.space(), self.data, len(self.drawn_features)
        axis = telling_axis(data) if count == 3 else 2
        space.look(space.facing(axis))
        words = self.label(
            "question", "What does a boundary look like in three dimensions? In ten?"
        )
        ask, top = Question(words, SIDE), int(data.X[:, 2].argmax())
        values = Formula("=", vector(data.X[top]), size=BODY + 4)
        example = stack(SIDE, Formula("x = (x_1, x_2, x_3)"), values)
        with self.say(
            "open",
            "With two features, a boundary is a line. [ask] What is it with three? Or with ten?",
        ):
            self.play(Show(space, space.rulers))
            self.play(space.dots.appear(), until="ask")
            self.play(Show(ask))
        self.name_classes(space)
        if count < 3:
            line = self.say(
                "flat",
                "This data has only {count:# feature|# features}. We can still [turn] set it in "
                "three dimensions, with zeros for the rest.",
                count=count,
            )
        elif looks_mixed(data, np.delete(range(3), axis)):
            line = self.say(
                "mixed",
                "No line can separate them here. But this picture "
                "shows only two features. [turn] Step to one side, and there is a third.",
            )
        else:
            line = self.say(
                "depth",
                "This picture shows only two features. [turn] Step to one side, and there is a "
                "third.",
            )
        with line:
            self.play(space.dots.swell(np.arange(data.n), 1.5))
            self.cue("turn")
            self.play(space.fly(space.orbit(24), run_time=4.5))
        self.describe_space(space)
        with self.say(
            "cloud",
            "Each point is now a list of three numbers: two for its place on the floor, "
            "[up] and one for its height.",
        ):
            self.play(Swap(ask, example), space.lamp.close_in([top]))
            names = [Pulse(name, size=1.4) for name in space.rulers.titles.values()]
            self.play(*names[:2], until="up")
            self.play(space.stalks().grow(), *names[2:])
            self.play(space.fly(space.orbit(40), run_time=3))

    def describe_space(self, space: Space) -> None:
        if not self.data.generated and len(names := self.drawn_features) == 3:
            with self.say(
                "axes",
                "On the floor are {x} and {y}. The height is {z}.",
                x=names[0],
                y=names[1],
                z=names[2],
            ):
                for name in space.rulers.titles.values():
                    self.play(Pulse(name))
        self.describe_changes(space, SIDE, space.spread(), space.rulers.numbers)

    @chapter("A vector makes a plane")
    def plane(self) -> None:
        space, w = self.space(), sample_rule(self.data)
        space.look(space.orbit(40))
        arrow, probe = Vector(space, w, "weight", "w"), Vector(space, w, "ink", "x")
        spokes, corner = Wire(space, [], "weight", 2, 0.7), Wire(space, [], "ink", 3)
        dot, total = (
            Formula("w dot x"),
            Formula("=", "w_1 x_1 + w_2 x_2 + thin", "w_3 x_3", size=BODY),
        )
        zero, shifted = Formula("w dot x", "= 0"), Formula("w dot x", "+ b", "= 0")
        plus, minus = (
            Formula(f"w dot x {sign} 0 quad ==> quad", label, size=BODY)
            for sign, label in ((">", "@positive[+1]@"), ("<", "@negative[-1]@"))
        )
        top, middle, bottom = SIDE.rows(2.2, 1.4, 2)
        stack(top, dot, total, gap=0.35)
        stack(middle, zero)
        stack(middle, shifted)
        stack(bottom, plus, minus)

        def sweep(t: float) -> None:
            probe.show(CENTER, round_about(w, 360 * t - 90))
            corner.show(space.inside(right_angle(w, probe.tip)))
            angles = range(-90, int(360 * t) - 89, 10)
            spokes.show(space.inside([[CENTER, round_about(w, a)] for a in angles]))

        sweep(0)
        self.play(space.appear())
        with self.say(
            "vector",
            "The weights are still [arrow] one vector, w. [score] The score is still a dot "
            "product. [term] It just has one more term.",
        ):
            self.play(Fade(space.dots, to=0.3))
            self.cue("arrow")
            self.play(arrow.grow())
            self.cue("score")
            self.play(Show(dot, total[:2]))
            self.cue("term")
            self.play(Show(total[2], mark := Highlight(total[2])))
        with self.say(
            "zero",
            "The score is zero when x is at a right angle to w. [spin] But now there is a whole "
            "circle of such directions, like the spokes of a wheel around its axle.",
        ):
            self.play(Hide(mark), probe.grow(), Show(zero, spokes, corner))
            self.cue("spin")
            self.play(Tween(sweep, probe, spokes, corner), until=END)
        with self.say("plane", "Extend the spokes, and they fill a plane: the boundary."):
            self.play(Show(space.plane.show(w)), Hide(probe, corner), run_time=1.2)
            self.play(Hide(spokes), Fade(space.dots, to=1), run_time=1.2)
        with self.say(
            "sides",
            "On the side that w points to, we predict plus one. [other] On the other side, seen "
            "here through the glass, we predict minus one.",
        ):
            self.play(Show(plus), space.dots.swell(self.data.X @ w > 0, 1.5))
            self.cue("other")
            self.play(Show(minus), space.dots.swell(self.data.X @ w < 0, 1.5))

        def turn(t: float) -> None:
            turned = w + 0.5 * np.sin(np.pi * t) * round_about(w, 360 * t)
            with space.held():
                arrow.show(CENTER, turned * np.linalg.norm(w) / np.linalg.norm(turned))
                space.plane.show(turned)

        def slide(t: float) -> None:
            space.plane.show(w, -0.6 * (w @ w) * np.sin(2 * np.pi * t))

        with self.say("turn", "Tilt w, and the plane tilts with it, slicing through the cloud."):
            self.play(Tween(turn, *space.moving(), run_time=5))
        with self.say("bias", "Add a bias, b, [go] and the plane slides along w, without turning."):
            self.play(Hide(plus, minus), zero.morph(shifted), until="go")
            self.play(Tween(slide, *space.moving(), run_time=3.5))
        if not self.bias:
            with self.say("no-bias", "Today we keep b at zero, so the plane meets the origin."):
                self.play(shifted.morph(zero))

    @chapter("The same rule")
    def update(self) -> None:
        space, run, steps = self.space(), self.run, min(EXPLAINED, self.total)
        space.look(space.orbit(34))
        learner = SpaceLearner(space, run, zoom=space.arrow_scale(run.weights[: steps + 1]))
        top, middle, bottom = SIDE.rows(2.1, 2.8, 1.2)
        test, law = rule_card(
            (self.label("when", "if"), f"y thin ({self.score}) <= 0"),
            (self.label("then", "then"), "w <- w + y x" + ", quad b <- b + y" * self.bias),
            top,
        )
        self.play(space.appear(), Show(space.plane, learner.arrow, self.figures(learner, bottom)))
        with self.say(
            "rule",
            "The learning rule does not change at all. [test] Find a point whose label times "
            "score is zero or less. [law] Add it, times its label, to w.",
        ):
            self.cue("test")
            self.play(Show(test))
            self.cue("law")
            self.play(Show(law))
        if not steps:
            with self.say("nothing", "Our starting w makes no mistakes, so it never changes."):
                self.play(space.fly(space.orbit(60)), until=END)
        for t in range(steps):
            self.explain_update(learner, t, middle)

    def explain_update(self, learner: SpaceLearner, t: int, box: Box) -> None:
        space, run, index, tip = learner.space, self.run, self.run.indices[t], learner.arrow.tip
        x, y = run.X[index], run.y[index]
        step, push = Vector(space, x, class_color(y), thickness=0.05), learner.zoom * y * x
        above, below = box.rows(0.8, 2)
        failed = number(y * run.decide(x[None], t)[0], color="mistake")
        test = stack(above, Formula(f"y thin ({self.score}) =", failed, size=BODY))
        total = column_sum(below, run, t)
        if t:
            line = self.say(
                "next",
                "That leaves {wrong:# mistake|# mistakes}, marked by {wrong:a ring|rings}. "
                "[stop] Here is the next.",
                wrong=int(run.mistakes[t]),
            )
        elif run.w0.any():
            line = self.say("given", "We start from this w. [stop] Here is its first mistake.")
        else:
            line = self.say(
                "first", "We start at zero, where every point is a mistake. [stop] Take the first."
            )
        with line:
            self.play(space.dots.swell(run.wrong(t)) if t else Show(learner.wrong))
            self.cue("stop")
            self.play(space.lamp.close_in([index]), Show(test))
            self.play(step.grow(), Show(total.head, total.rows[0]))
        if y < 0:
            with self.say("flip", "Its label is minus one, so the arrow flips."):
                self.play(step.go_to(CENTER, push, 1.6))
        if t < 2 and tip.any():
            with self.say("slide", "Slide the arrow to the tip of w."):
                self.play(step.go_to(tip, tip + push, 1.6))
        else:
            self.play(step.go_to(tip, tip + push, 0.4 + 0.8 * tip.any()))
        if not space.crossings(run)[t + 1]:
            line = self.say("unseen", "The sum is the new w. For now, no plane crosses the box.")
        elif space.plane.in_view and t > 1:
            line = self.say(
                "again", "Add it on, coordinate by coordinate, and the plane turns again."
            )
        elif space.plane.in_view:
            line = self.say("swing", "The sum is the new w, and the plane swings to follow it.")
        else:
            line = self.say("born", "That gives our new w, with its plane at a right angle to it.")
        with line:
            swing = space.fly(space.orbit(38 + 4 * t), learner.advance(t + 1), run_time=2.6)
            self.play(Hide(test), Show(total.rows[1]), run_time=0.4)
            self.play(swing, Fade(step, to=float(tip.any()), run_time=2.6))
        self.play(Hide(space.lamp, step, total))

    @chapter("Pass after pass")
    def training(self) -> None:
        space, run, done = self.space(), self.run, min(EXPLAINED, self.total)
        space.look(space.orbit(52, 22))
        learner = SpaceLearner(space, run, done, space.arrow_scale(run.weights))
        top, bottom = SIDE.rows(4.6, 1.2, gap=0.1)
        chart = self.mistake_chart(learner, top)
        self.play(space.appear(), Show(learner, self.figures(learner, bottom)))
        with self.say(
            "repeat",
            "We keep going through the list. [chart] This chart counts the points that are wrong "
            "after each update.",
        ):
            self.cue("chart")
            self.play(Show(chart))
        if (left := self.total - done) > ONE_BY_ONE:
            with self.say(
                "time-lapse", "There are {left} more updates. Here is a time-lapse.", left=left
            ):
                self.play(Show(chart.badge(self.label("badge", "time-lapse"))))
                self.play(space.fly(space.orbit(24), learner.advance(self.total, 8), run_time=10))
        elif left:
            with self.say(
                "watch",
                "Each mistake tugs at w, and the plane rocks through the cloud. Watch the points "
                "pass through the glass as it turns.",
            ):
                start, end = space.eye, space.orbit(24)
                for k, index in enumerate(run.indices[done:], 1):
                    self.play(space.lamp.close_in([index], 0.45))
                    eye = start.toward(end, k / left)
                    self.play(space.fly(eye, learner.advance(done + k), run_time=0.9))
                    self.play(Hide(space.lamp, run_time=0.1))
        with run_ending(self, learner):
            self.play(space.fly(space.orbit(58, 17)), until=END)

    @chapter("Seen edge on")
    def edge_on(self) -> None:
        space, run = self.space(), self.run
        drawable = np.flatnonzero(space.crossings(run))
        space.look(space.orbit(58))
        if not len(drawable):
            self.play(space.appear())
            with self.say(
                "none", "No plane of this run crosses the box, so we cannot look along one."
            ):
                self.play(space.fly(space.orbit(20)), until=END)
            return
        t = int(drawable[-1])
        learner = SpaceLearner(space, run, t, space.arrow_scale(run.weights[t]))
        distances = signed_distances(run.line(t), run.X)
        index = first_max(distances)
        top, middle, bottom, foot = SIDE.rows(0.9, 1.9, 1.7, 1.4)
        name = stack(top, Words(self.label("name", "signed distance"), limit=top.width), down=1)
        ratio = stack(middle, Formula(f"({self.score}) / norm(w)"))
        score, length = run.decide(run.X[[index]], t)[0], float(np.linalg.norm(run.weights[t]))
        value = Formula(
            f"{number(score)} / {number(length, color='weight')}",
            "=",
            number(distances[index]),
            size=BODY + 4,
        )
        stack(bottom, value)
        signed = quoted(self.label("name", "signed distance"))
        product = stack(middle, Formula(self.score, "=", signed, "times norm(w)", size=BODY))
        equation = stack(middle, Formula(self.score, "= 0"))
        self.play(space.appear(), Show(learner, equation, self.figures(learner, foot)))
        if t < self.total:
            with self.say(
                "earlier",
                "The run ends with no plane in the box, so we go back to update {t}.",
                t=t,
            ):
                self.play(Draw(space.plane.rim))
        with self.say(
            "walk",
            "From here, it is hard to tell which side a point is on. [go] So walk around, until "
            "you are looking exactly along the plane.",
        ):
            self.play(space.fly(space.orbit(40)), until="go")
            self.play(Hide(space.rulers, run_time=0.3))
            self.play(space.fly(space.snug(space.edge_on()), run_time=4), until=END)
        if run.mistakes[t]:
            line = self.say(
                "thin-wrong",
                "The plane thins to a line, [sides] and each mistake is in plain sight.",
            )
        else:
            line = self.say(
                "thin",
                "The plane thins to a line. [sides] Circles to the right, triangles to the left.",
            )
        with line:
            self.play(Draw(space.plane.rim), until="sides")
            for chosen in [run.wrong(t)] if run.mistakes[t] else [run.y > 0, run.y < 0]:
                self.play(space.dots.swell(chosen, 1.3))
        sticks = space.sticks(space.sampled, "muted", 1.6, 0.6)
        with self.say(
            "distance",
            "In this view, each point's distance from the line is its true distance from the "
            "plane. [sign] Count it as positive on the side that w points to.",
        ):
            self.play(sticks.grow(2.5))
            self.cue("sign")
            self.play(Hide(equation), Show(name), Pulse(learner.arrow.tag, size=1.6))
            self.play(space.dots.swell(distances > 0, 1.3))
        with self.say(
            "formula",
            "The score is this signed distance, times the length of w. [so] So divide by that "
            "length. [here] For this point, we get {distance:,.8g}.",
            distance=as_shown(distances[index]),
        ):
            self.play(Show(product))
            self.cue("so")
            self.play(Swap(product, ratio))
            self.cue("here")
            self.play(space.lamp.close_in([index]), space.sticks(run.X[[index]], "ink", 4).grow())
            self.play(Show(value))
        with self.say(
            "spin",
            "Now spin the whole box around w. The points move up and down, but "
            "never left or right. [one] A point has three coordinates, but this one number "
            "decides its prediction.",
        ):
            self.play(space.fly(space.edge_on(), run_time=1))
            spin = Tween(lambda t: space.look(space.edge_on(180 * t)), *space.moving())
            self.play(spin, until="one")
            self.play(Draw(Outline(name, ratio)), run_time=1.5)

    @chapter("Four dimensions and more")
    def beyond(self) -> None:
        data, run, d = self.many, self.high, self.many.d
        plots = [shadow(data, pair) for pair in ((0, 1), (2, 3))]
        view, dots, wall = self.distance_plot(), plots[0].dots, Shadows(data)
        top, middle, bottom = PANEL.rows(1.9, 1.2, 2.5)
        size = Words(self.label("size", "{d} features", d=d), limit=top.width)
        x = stack(top, size, Formula(f"x = (x_1, x_2, dots, 𝑥_({d}))", size=BODY + 6), gap=0.35)
        pairs = Words(self.label("pairs", "{count} pairs to plot", count=comb(d, 2)), BODY, "muted")
        n, shown = wall.places.shape[:2]
        part = self.label("part", "shown: {pairs} pairs, {n} points", pairs=shown, n=n)
        note = [Words(part, SMALL, "muted")] * ((n, shown) != (data.n, comb(d, 2)))
        flat, ratio = Formula(self.score, "= 0"), Formula(f"({self.score}) / norm(w)")
        kind, measure = (
            Words(text, SMALL, "muted")
            for text in (self.label("kind", "a hyperplane"), self.label("name", "signed distance"))
        )
        count = stack(middle, pairs, *note, gap=0.2)
        boundary, distance = (
            stack(middle, kind, flat, gap=0.2),
            stack(bottom, measure, ratio, gap=0.2),
        )
        if self.own:
            line = self.say("all", "Now we bring back all {d} features, and train again.", d=d)
        else:
            line = self.say(
                "new", "Now for a new sample: {n} points, with {d} features each.", n=data.n, d=d
            )
        with line:
            self.play(Show(plots[0], plots[0].legend, x))
            self.play(dots.appear())
        if data.scaling is not None and self.data.scaling is None:
            with self.say("standardized", "Their scales differ, so we standardize them."):
                self.play(dots.swell(np.arange(data.n)))
        with self.say(
            "shadows",
            "Nobody can picture this cloud. We can plot two features at a time, [next] but each "
            "plot is only a shadow, [last] and there are {count} of them.",
            count=comb(d, 2),
        ):
            self.cue("next")
            self.play(Swap(plots[0], plots[1]), glide(dots, plots[1].dots))
            self.cue("last")
            self.play(Swap(View(plots[1], dots), wall, 1.2), Show(count))
        self.wait(1)
        with self.say(
            "hyperplane",
            "The boundary, where the score is zero, is now called a hyperplane. [no] No shadow "
            "can show it, because hidden features add to the score.",
        ):
            self.play(Swap(count, boundary))
            self.cue("no")
            self.play(Pulse(flat), run_time=1.5)
            self.play(Pulse(x[1], size=1.15), run_time=1.5)
        if not run.w.any():
            with self.say("zero", "This run ends with w at zero, so it has no boundary at all."):
                self.play(Pulse(flat))
            return
        with self.say(
            "exact",
            "But we can still look at it edge on. Run the perceptron, [ratio] and compute each "
            "point's signed distance. [go] Now gather all of a point's shadows at that distance.",
        ):
            self.cue("ratio")
            self.play(Show(distance))
            self.cue("go")
            self.play(Swap(wall.frames, view), wall.gather(dots := view.dots), run_time=3.5)
            self.play(Show(dots), Hide(wall.dots))
        with self.say(
            "there",
            "There is the boundary, and every point is exactly as far from it as it looks. "
            "[height] Height is just the order of the list. No other direction changes the score.",
        ):
            self.play(
                Draw(view.boundary.line), Show(view.boundary.sides, Outline(distance, margin=0.16))
            )
            self.play(Show(view.dots.rings(run.wrong(), "mistake")), Pulse(view.names[0]))
            self.cue("height")
            self.play(Pulse(view.names[1]))
            self.play(dots.swell(np.arange(data.n) < data.n / 2))
            self.play(dots.swell(np.arange(data.n) >= data.n / 2))

    @chapter("Learning in any dimension")
    def replay(self) -> None:
        run, plot, total = self.high, self.distance_plot(), len(self.high.indices)
        top, title, bottom = PANEL.rows(3.5, 0.6, 1.7, gap=0.1)
        first = min(total, int(not run.w0.any()))
        learner = DistanceLearner(plot, run, bottom, first)
        chart = self.mistake_chart(learner, top)
        words = self.label("weights", "the {d} weights", d=self.many.d)
        name = stack(title, Words(words, SMALL, "weight", limit=title.width))
        self.play(Show(plot, plot.dots, plot.boundary, learner.wrong, Legend(self.many)))
        with self.say(
            "ride",
            "Let us replay that run, riding along with the boundary. [bars] These bars are the "
            "weights. As they change, our view turns with them, so it is the points that move.",
        ):
            self.play(Show(chart))
            self.cue("bars")
            self.play(Show(name, learner.arrow))
        if total - first > ONE_BY_ONE:
            chart.add(badge := chart.badge(self.label("badge", "time-lapse")))
            with self.say(
                "time-lapse", "Here are all {total} updates, in a time-lapse.", total=total
            ):
                self.play(Show(badge))
                self.play(learner.advance(total, 5), run_time=9)
        elif total > first:
            half = (first + total + 1) // 2
            with self.say(
                "watch", "Each update is made for one mistake, but it moves the other points too."
            ):
                self.step_through(learner, range(first, half))
            with self.say("same", "It is the very same rule. The vectors are just longer lists."):
                self.step_through(learner, range(half, total))
        with run_ending(self, learner):
            for label in (1, -1):
                self.play(plot.dots.swell(run.y == label, 1.6))
        idea = self.label("idea", "In any dimension, one number decides: the signed distance.")
        with self.say(
            "close",
            "However many features there are, the rule is the same, and only one direction "
            "matters: the direction of w.",
        ):
            self.play(Hide(chart, name, learner.arrow))
            self.play(Show(Question(idea)), Draw(plot.boundary.line), run_time=1.5)
        self.wait(1)

    def step_through(self, learner: DistanceLearner, updates: range) -> None:
        for t in updates:
            self.play(learner.spotlight(self.high.indices[t]), run_time=0.45)
            self.play(learner.advance(t + 1), run_time=1)
            self.play(Hide(learner.light, run_time=0.1))

    def distance_plot(self) -> DistancePlot:
        across = self.label("across", "signed distance from the boundary")
        return DistancePlot(self.high, across, self.label("down", "place in the list"))

    def figures(self, learner: LinearReplay, box: Box) -> View:
        ratio = round(1 / learner.zoom)
        note = self.label("scale", "arrows drawn at scale 1 : {ratio}", ratio=ratio)
        return weight_figures(learner, note, box)

    def mistake_chart(self, learner: LinearReplay, box: Box) -> MistakeChart:
        names = self.label("updates", "updates"), self.label("mistakes", "mistakes")
        return MistakeChart(learner, box, *names)
