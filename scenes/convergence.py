"""Novikoff's theorem, as a race between two quantities on a real run."""

from functools import cached_property

import numpy as np

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    STAGE,
    Arrow,
    Axes,
    Axis,
    Bars,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Learner,
    Note,
    Outline,
    Plot,
    Pulse,
    Question,
    Series,
    Shape,
    Show,
    Street,
    Strike,
    Swap,
    Tween,
    View,
    blend,
    number,
    stack,
)
from linclass.errors import LinclassError
from linclass.learn import fit_perceptron, is_separable
from linclass.learn.geometry import rotated
from linclass.learn.ties import first_max, first_min
from linclass.lecture import END, chapter
from linclass.lessons.convergence.facts import (
    Squeeze,
    binding_points,
    cap,
    fastest_growth,
    origin_in_gap,
)
from linclass.lessons.convergence.race_charts import GapChart, RaceChart, Squeezing
from linclass.lessons.convergence.trap import (
    GAMMA,
    OVERRUN,
    Circle,
    Spiral,
    Steps,
    Swing,
    Trap,
    U,
    Wall,
    direction,
    margin_mark,
)
from linclass.lessons.shared.weight_space import (
    RING,
    Shadow,
    Trail,
    cuts,
    forbidden_side,
    solutions,
    spokes,
    stepping,
    weight_plot,
)

ORDERS = 12
FOLLOWED = 16
"""The most updates that are followed one by one."""
PLANE, SIDE = STAGE.columns(6.6, 6.5, gap=0.4)


class Convergence(DataLecture):
    title = "Why the perceptron stops"
    summary = "Novikoff's proof as a race: a wall pushes the weights on, faster than they can grow."
    defaults = {
        **DataLecture.defaults,
        **{"data": "separable", "n": 20, "gap": 0.15, "seed": 211, "shuffle": None},
    }
    key_moment = ("race.suppose", "race.meet")
    poster = "race.numbers"

    def prepare(self) -> None:
        _, best = self.fit_street(otherwise="bayes-risk")
        self.shifted = not is_separable(self.data.X, self.data.y, bias=False)
        self.plane = origin_in_gap(self.data, best) if self.shifted else self.data
        chosen, X, y = self.settings, self.plane.X, self.plane.y
        run = fit_perceptron(
            X, y, bias=False, shuffle=bool(chosen.shuffle), seed=self.seed, max_epochs=50_000
        )
        if not run.converged or run.novikoff is None:
            raise LinclassError(
                "The gap between these classes is so narrow that the perceptron needs over 50,000 "
                "passes. Try a sample of the rows, or the lecture bayes-risk."
            )
        self.run = self.records["perceptron"] = run
        self.terms, self.total, self.folded = run.novikoff, len(run.indices), X * y[:, None]
        self.early = run.weights[: FOLLOWED + 1]

    @chapter("Must it stop?")
    def question(self) -> None:
        plot, run = Plot(self.plane, include=[ORIGIN]), self.run
        learner = Learner(plot, run, 1)
        top, bottom = PANEL.rows(2, 3.9)
        question = Question(self.label("question", "Could it go on forever?"), top)
        chart = Axes(
            bottom,
            Axis(0, self.total * 1.04, self.label("updates", "updates t"), whole=True),
            Axis(0, run.mistakes[1:].max() * 1.15 + 1, self.label("wrong", "mistakes"), whole=True),
        )
        updates = np.arange(1, self.total + 1)
        curve = Series(chart, updates, run.mistakes[1:], "mistake", dots=self.total < 30)
        learner.progress.watch(curve.show, curve)
        with self.say(
            "open",
            "The perceptron fixes one mistake at a time, and each fix can cause new ones. "
            "[ask] So could it go on forever?",
        ):
            self.play(plot.appear(), Show(learner.boundary, learner.wrong, chart, curve))
            self.play(learner.advance(min(2, self.total)), until="ask")
            self.play(Show(question))
        self.describe_data(plot)
        if self.shifted:
            with self.say(
                "shifted", "We have moved the origin into the gap, so that no bias is needed."
            ):
                self.play(Show(origin := Arrow(plot, ORIGIN, ORIGIN, "ink", thickness=0.1)))
                self.play(Pulse(origin, size=2))
        with self.say(
            "run",
            "On this data, it stops after {total:# update|# updates}. "
            "But was that luck? The count of mistakes does not tell us.",
            total=self.total,
        ):
            self.play(learner.advance(self.total, 7))
        with self.say(
            "promise",
            "We will prove that it must stop, [gap] whenever a gap separates the classes. "
            "The plan is to build a trap for the weights.",
        ):
            gap = Street(plot, self.terms.u / self.terms.gamma)
            self.cue("gap")
            self.play(Hide(learner.boundary), Show(gap.band, gap.edges), run_time=1.2)
            trap = Trap(bottom, self.terms, run.weights)
            trail = Trail(trap.plot, run.weights)
            self.play(Swap(View(chart, curve), View(trap.plot, trap, trail)))
            self.play(*(stepping(each.show, 0, self.total, 4, each) for each in (trap, trail)))

    @chapter("Two numbers")
    def setting(self) -> None:
        data, terms = self.plane, self.terms
        plot = Plot(data, PLANE, include=[*terms.R * RING, terms.u], bare=True)
        street, circle = Street(plot, terms.u / terms.gamma), Circle(plot, terms.R, stroke=3)
        u = Arrow(plot, ORIGIN, terms.u, "bayes", U).tagged(-1).clear_of(plot.dots)
        gap = Formula(f"y x dot {U}", ">=", GAMMA, "=", number(terms.gamma, color="margin"))
        reach = Formula("norm(x)", "<=", "R", "=", number(terms.R))
        unit = Formula(f"norm({U}) = 1")
        stack(SIDE, unit, gap, reach, gap=1.35, down=0.25)
        self.play(plot.appear())
        with self.say(
            "best",
            "We need two numbers. Of the separating lines through the origin, take the "
            "one with most room. [u] Let u be its weights, scaled to length one.",
        ):
            self.play(Draw(street.line.paint("bayes")), run_time=1.5)
            self.play(street.widen(), until="u")
            self.play(u.grow(), Show(unit))
        nearest = data.X[first_min(self.folded @ terms.u)]
        span, name = margin_mark(plot, terms.u, nearest, u.tag)
        with self.say("gamma", "The distance to the nearest point is [name] the margin, gamma."):
            self.play(Draw(span), Show(name), plot.dots.swell((nearest == data.X).all(axis=1)))
            self.cue("name")
            self.play(Show(gap, Note(gap[2], self.label("margin", "margin"), "margin")))
            self.play(Pulse(name, size=1.8))
        farthest = data.X[first_max(np.linalg.norm(data.X, axis=1))]
        radius = Arrow(plot, ORIGIN, farthest, "ink", "R", thickness=0.035)
        radius.tagged(1).clear_of(plot.dots)
        with self.say(
            "radius", "Now draw a circle that just holds every point. [name] Call its radius R."
        ):
            self.play(Draw(circle), Hide(name, span, u.tag), until="name")
            self.play(radius.grow(), Show(reach, Note(reach[2], self.label("radius", "radius"))))
        with self.say(
            "fold",
            "An update adds a point times its label. [go] So flip the triangles through the "
            "origin. [steps] These are all the steps that w can ever take.",
        ):
            self.play(Hide(radius, u))
            self.cue("go")
            fold = Tween(lambda t: plot.dots.show(blend(data.X, self.folded, t)), plot.dots)
            self.play(fold, until="steps")
            self.play(Draw(rays := spokes(plot, self.folded)), run_time=2)
        region = Shape(plot.region(cap(terms.u, terms.gamma, terms.R)), opacity=0.12)
        with self.say(
            "steps",
            "They all lie in this region. [gain] Each step goes at least gamma in the direction "
            "of u, [short] and none is longer than the radius.",
        ):
            self.play(Show(region), Hide(street.lower, street.band), Fade(rays, to=0.4))
            self.cue("gain")
            self.play(Draw(street.upper), Show(mark := Highlight(gap, color="margin")), u.grow())
            self.cue("short")
            self.play(Hide(mark), Draw(circle), Show(Highlight(reach)), run_time=1.5)

    @chapter("A wall behind")
    def progress(self) -> None:
        terms, last, (top, bottom) = self.terms, len(self.early) - 1, SIDE.rows(2.1, 3.9)
        steps, (small, learner) = Steps(PLANE, self.run, terms, last), self.small_run(bottom, 0)
        plot, trail = steps.plot, steps.trail
        shadow, wall, law = Shadow(plot, terms.u), Wall(plot, terms), Formula("w <- w + y x")
        chart = self.chart(bottom, self.early, last, 1.3 * self.early[-1] @ terms.u)
        keys = chart.keys("shadow", "floor")
        step = Formula(f"(w + y x) dot {U}", "=", f"w dot {U}", "+", f"y x dot {U}", size=BODY + 6)
        claim = Formula(f"w dot {U}", ">=", f"t {GAMMA}")
        stack(top, step, down=0.1)
        stack(top, claim, down=0.3)
        stack(top, law, down=0.3)
        gain = Note(step[4], Formula(f">= {GAMMA}", size=BODY), "margin")

        def follow(t: float) -> None:
            shadow.show(steps.show(t).w)
            wall.show(t)
            chart.show(t)

        def walk(to: int, seconds: float) -> Tween:
            return stepping(follow, trail.t, to, seconds, trail, steps, shadow, wall, chart)

        follow(0)
        self.play(Show(plot, trail, steps, direction(plot, terms.u), small, law))
        with self.say(
            "carry",
            "Start w at zero. [go] Each update takes one of these steps. "
            "Wherever w lands, it faces the same choice again.",
        ):
            self.play(steps.dots.swell(np.arange(len(steps.steps))), until="go")
            self.play(walk(min(2, last), 4), learner.advance(min(2, last), 4), until=END)
        with self.say(
            "shadow",
            "Now watch the shadow of w on the direction of u. That is w dot u. "
            "[gain] Whichever step comes next, the shadow gains at least gamma.",
        ):
            self.play(
                Draw(shadow), Swap(small, View(chart.axes, keys[0], chart.shadow)), run_time=2
            )
            self.play(Swap(law, step))
            self.cue("gain")
            self.play(Show(gain), walk(min(3, last), 3))
        with self.say(
            "wall",
            "So picture a wall that starts at zero, and advances by gamma at every update. "
            "[go] Wherever the weights go, the wall never gets past them.",
        ):
            rise = (stepping(each.show, 0, trail.t, 3, each) for each in (wall, chart.floor))
            self.play(Show(wall.show(0), chart.floor.show(0), keys[1]))
            self.play(*rise, until="go")
            self.play(walk(last, 7))
        with self.say(
            "claim",
            "That is half of our trap. [claim] After t updates, "
            "the shadow is at least t times gamma.",
        ):
            self.play(Hide(gain, steps), step.morph(claim, {0: 2}), until="claim")
            self.play(Draw(Outline(claim)), chart.floor.grow(), Draw(wall.line))

    @chapter("A circle ahead")
    def growth(self) -> None:
        terms, (top, bottom) = self.terms, SIDE.rows(2.1, 3.9)
        t = max(1, (len(self.early) - 1) * 2 // 5)
        steps, (small, _) = Steps(PLANE, self.run, terms, t).show(t), self.small_run(bottom, t)
        plot, trail, w = steps.plot, steps.trail, steps.w
        ahead = Boundary(plot, w, -w @ w, color="muted", stroke=2.5, dashed=True)
        swing = Swing(plot, w, terms.R, terms.u)
        trail.arrow.tagged(-swing.side)
        worry = Question(self.label("worry", "How fast can it run away?"), top)
        test = Formula("w dot y x", "<=", "0")
        grown = Formula("norm(w + y x)^2", "=", "norm(w)^2", "+", "2 w dot y x", "+", "norm(x)^2")
        less = Formula("norm(w + y x)^2", "<=", "norm(w)^2", "+", "R^2", size=BODY + 6)
        summed, claim = Formula("norm(w)^2", "<=", "t R^2"), Formula("norm(w)", "<=", "R sqrt(t)")
        for formula in (test, grown, less, summed, claim):
            stack(top, formula, down=0.25)
        notes = (
            Note(grown[4], Formula("<= 0", size=BODY), "mistake"),
            Note(grown[6], Formula("<= R^2", size=BODY)),
        )
        chart = self.chart(bottom, self.early, FOLLOWED, 5.3 * terms.R)
        keys = chart.keys("ceiling", "length")
        self.play(Show(plot, wall := Wall(plot, terms, t), small))
        with self.say("worry", "A wall alone traps nothing. How fast can w run away from it?"):
            self.play(Show(worry), trail.arrow.grow(2.5, named=False))
            self.play(Show(steps, trail.arrow.tag), Hide(wall))
        with self.say(
            "sideways",
            "We only update on a mistake. [side] A step that points forward, along w, comes "
            "from a point that is already right. [back] So w can only step sideways, or back.",
        ):
            self.play(Swap(worry, test), Draw(ahead.line), until="side")
            self.play(steps.dots.swell(steps.steps @ w > 0, 2))
            self.play(steps.sift(), until="back")
            self.play(Show(wrong := steps.mistakes(), ahead.negative.paint("mistake")))
        with self.say(
            "swing",
            "Which such step would lengthen w most? [best] A full radius, at a right angle.",
        ):
            self.play(Hide(steps, wrong, ahead.negative), Show(swing))
            self.play(Tween(swing.show, swing, run_time=3), until="best")
            self.play(Draw(swing.corner), Hide(ahead.line))
        with self.say(
            "expand",
            "Now expand the new squared length. [middle] The middle term is never positive. "
            "[drop] So, as in Pythagoras, it grows by at most the radius squared.",
        ):
            self.play(Swap(test, grown))
            self.cue("middle")
            self.play(Show(notes[0]), Draw(strike := Strike(grown[4])))
            self.cue("drop")
            self.play(Show(notes[1]), Draw(swing.result), run_time=2)
            self.play(Hide(*notes, strike), grown.morph(less, {1: 1, 4: 6}))
        wide = weight_plot(PLANE, 4 * terms.R * RING)
        spiral = Spiral(wide, fastest_growth(terms.R * terms.u, FOLLOWED))
        marks = [spiral.mark(k * k, f"{k} R") for k in (2, 3, 4)]

        def wind(t: float) -> None:
            spiral.show(t)
            chart.ceiling.show(t)

        with self.say(
            "spiral",
            "Repeat that worst case from the start, and it winds into a spiral. Four steps "
            "reach only [two] twice the radius. It takes nine to reach [three] three times, "
            "and sixteen to reach [four] four.",
        ):
            wind(1)
            self.play(Hide(plot, trail, swing, swing.corner, small))
            self.play(Show(wide, spiral, chart.axes, chart.ceiling, keys[0]))
            for k, mark, cue in zip((2, 3, 4), marks, ("two", "three", "four"), strict=True):
                self.play(stepping(wind, (k - 1) ** 2, k * k, 2, spiral, chart), until=cue)
                self.play(mark.grow(0.5))
        circle, real = Circle(wide, terms.R), Trail(wide, self.early)

        def fence(t: float) -> None:
            circle.show(t)
            real.show(t)
            chart.length.show(t)

        with self.say(
            "claim",
            "So after t updates, [root] the length is at most the radius times the square root of "
            "t. [circle] The real weights stay inside this circle, which grows ever more slowly.",
        ):
            self.play(less.morph(summed, {2: 4}), until="root")
            self.play(summed.morph(claim, {0: 0, 2: 2}))
            self.play(Draw(Outline(claim)), Hide(*marks), Fade(spiral, to=0.3))
            self.cue("circle")
            fence(0)
            self.play(Show(circle, real, chart.length, keys[1], run_time=0.3))
            self.play(stepping(fence, 0, FOLLOWED, 5, circle, real, chart))

    @chapter("The trap closes")
    def race(self) -> None:
        terms, weights, (top, bottom) = self.terms, self.run.weights, SIDE.rows(1.7, 4.3)
        trap, end = Trap(PLANE, terms, weights), OVERRUN * terms.bound
        trail, shadow = Trail(trap.plot, weights), Shadow(trap.plot, terms.u)
        chart = self.chart(bottom, weights, self.total, 1.45 * terms.R * self.total**0.5)
        far = self.chart(bottom, weights, end, 1.05 * end * terms.gamma)
        keys, count = chart.keys("ceiling", "length", "shadow", "floor"), far.counter()
        floor, ceiling = f"t {GAMMA}", "R sqrt(t)"
        chain = Formula(floor, "<=", f"w dot {U}", "<=", "norm(w)", "<=", ceiling, size=BODY + 8)
        ends, root = Formula(floor, "<=", ceiling), Formula("sqrt(t)", "<=", f"R slash {GAMMA}")
        limit = Formula("t", "<=", f"(R / {GAMMA})^2", size=BODY + 4)
        left, right = top.columns(2.8, 3.6, gap=0.1)
        for box, formula in ((top, chain), (top, ends), (top, root), (left, limit)):
            stack(box, formula, down=0.4)
        names = [self.label("bound", "bound"), self.label("actual", "this run")]
        bars = Bars(right, names, terms.bound, ["ink", "weight"], "{:,.0f}")
        most = int(terms.bound * (1 + 1e-9))

        def clock(t: float) -> None:
            for view in (trap, trail, chart, far):
                view.show(t)
            shadow.show(trail.w)
            count.show(int(t + 1e-9))

        def run(start: float, stop: float, seconds: float) -> Tween:
            moving = (trap, trail, shadow, chart, far, count)
            return Tween(lambda t: clock(blend(start, stop, t)), *moving, run_time=seconds)

        clock(self.total)
        self.play(Show(trap.plot, direction(trap.plot, terms.u), trail, chart.axes))
        with self.say(
            "both",
            "Now put the halves together. The tip of w is [wall] ahead of the wall, "
            "[circle] and inside the circle. [room] It is trapped in between.",
        ):
            self.play(Show(shadow, chart.shadow, chart.length, *keys[1:3]), until="wall")
            self.play(Show(trap.wall, chain[:3], chart.floor, keys[3]))
            self.cue("circle")
            self.play(Show(trap.circle, chain[4:], chart.ceiling, keys[0]))
            self.cue("room")
            self.play(Show(trap.room))
        with self.say("chain", "And a shadow is never longer than the vector that casts it."):
            self.play(Show(chain[3], mark := Highlight(chain[2:5])), Draw(shadow), run_time=2)
        with self.say(
            "real", "Replay the run. The circle makes a fast start, but the wall keeps coming."
        ):
            self.play(Hide(mark), run(self.total, 0, 0.8))
            self.play(run(0, self.total, 5))
        with self.say(
            "suppose",
            "Our run stopped here. [go] But suppose that the mistakes went on. "
            "The circle slows down, the wall does not, and the room runs out.",
        ):
            self.play(Swap(View(chart.axes, chart), View(far.axes, far, count)), until="go")
            self.play(Hide(trail.arrow, shadow), Fade(trail.path, trail.stops, to=0.5))
            self.play(run(self.total, terms.bound, 7), until=END)
        with self.say(
            "meet", "Any further, and w would have nowhere to be. Those updates can never happen."
        ):
            self.play(Show(far.beyond()), run(terms.bound, end, 2.5))
        with self.say(
            "solve",
            "So the wall cannot pass the circle. [solve] Solve for t. The number of updates is at "
            "most the radius over the margin, all squared. This is Novikoff's theorem.",
        ):
            self.play(chain.morph(ends), run(end, terms.bound, 2), until="solve")
            self.play(ends.morph(root, {0: 0, 2: 2}))
            self.wait(1)
            self.play(root.morph(limit, {0: 0, 2: 2}), run_time=1.5)
            self.play(Draw(Outline(limit, margin=0.14)))
        with self.say(
            "numbers",
            "Here that allows {most:# update|# updates}. [real] Our run took {total}. "
            "The order of the points, and how many there are, never came into it.",
            most=most,
            total=self.total,
        ):
            self.play(Show(bars.rows[0]), bars.grow(0, most))
            self.cue("real")
            self.play(Show(bars.rows[1]), bars.grow(1, self.total))
            self.play(Show(trail), run(terms.bound, self.total, 3))

    @chapter("Weight space")
    def weight_space(self) -> None:
        run, (left, right) = self.run, STAGE.columns(5.6, 7.5, gap=0.4)
        reach, (top, bottom) = 0.45 * np.linalg.norm(run.w), left.rows(5.3, 0.8)
        space = weight_plot(right, run.weights, 1.15 * run.w, 0.6 * reach * RING, bare=False)
        plot = Plot(self.plane, top, include=[ORIGIN], bare=True)
        learner, trail = Learner(plot, run), Trail(space, run.weights)
        binding = binding_points(self.folded, self.terms.u)
        test = stack(bottom, Formula("y thin (w dot x) > 0", size=BODY + 6))
        probe = Arrow(space, ORIGIN, ORIGIN, "weight", "w")

        def wander(t: float) -> None:
            w = rotated(reach * self.terms.u, 60 * np.sin(2 * np.pi * t))
            probe.show(ORIGIN, w)
            learner.boundary.show(w)
            learner.wrong.show(self.folded @ w <= 0)

        wandering = (probe, learner.boundary, learner.wrong)
        wander(0)
        self.play(plot.appear(), Show(space, *wandering))
        with self.say(
            "space",
            "So where does w end up? Each place on the right is one choice of weights, "
            "and so one boundary on the left.",
        ):
            self.play(Tween(wander, *wandering), until=END)
        lights = [plot.dots.spotlight(index) for index in binding]
        sides = [forbidden_side(space, self.folded[index]) for index in binding]
        with self.say(
            "one",
            "One data point [cut] cuts away half of this space: "
            "all the weights that would get it wrong.",
        ):
            self.play(Hide(*wandering), lights[0].close_in(), Show(test))
            self.cue("cut")
            self.play(Show(sides[0]), run_time=1.2)
        with self.say(
            "all",
            "Every point makes a cut like that. "
            "[wedge] What remains is a wedge, and any weights inside it are a solution.",
        ):
            self.play(lights[1].close_in(), Show(sides[1]))
            self.play(Draw(others := cuts(space, self.folded), run_time=1.5), until="wedge")
            wedge = solutions(space, self.folded[binding])
            self.play(Show(wedge), Fade(others, *sides, to=0.5), Hide(*lights))
        with self.say(
            "walk",
            "Each update steps toward the good side of one cut. It may overshoot. "
            "But once the weights land in the wedge, they stay.",
        ):
            learner.show(0).progress.watch(trail.show, trail)
            self.play(Show(learner.boundary, learner.wrong, trail))
            self.play(learner.advance(self.total, 7))

    @chapter("A narrower gap")
    def narrow(self) -> None:
        squeeze, terms = self.squeeze, self.terms
        words = (
            self.label("times", "times narrower"),
            self.label("count", "updates"),
            self.label("bound", "bound"),
            self.label("real", "real runs"),
        )
        view, chart = Squeezing(PLANE, SIDE, squeeze, words[1]), GapChart(PLANE, squeeze, words)
        plot = view.plot
        self.play(Show(plot, plot.legend, view.space, view))
        with self.say(
            "squeeze",
            "Now push the classes together, and watch the wedge. "
            "[run] The weights have to land in what is left.",
        ):
            self.play(view.close(5), until="run")
            self.play(Show(view.running))
            self.play(view.learner.advance(len(squeeze.typical.indices), 5))
        first, last = squeeze.counts[[0, -1]]
        if last > 1.5 * first:
            line = self.say(
                "harder",
                "A narrower gap takes more updates. Over {orders} shuffled runs, the average goes "
                "from {first:.0f} to {last:.0f}. [bound] The bound is a worst case. "
                "No run can pass it.",
                orders=ORDERS,
                first=first,
                last=last,
            )
        else:
            line = self.say(
                "lucky", "These points stay easy. [bound] The bound is only a worst case."
            )
        with line:
            self.play(Hide(plot, plot.dots, plot.legend, view.street, view.learner))
            self.play(Show(chart))
            self.play(chart.real.grow(2.5), until="bound")
            self.play(chart.limit.grow(2))
        trap = Trap(PLANE, terms, self.run.weights)
        idea = Question(self.label("idea", "A steady wall always catches a square root."), SIDE)
        with self.say(
            "close",
            "But however narrow the gap, a steady wall always catches a circle that grows like a "
            "square root, and so the mistakes have to run out.",
        ):
            self.play(Hide(chart, chart.real, chart.limit, view.space, view, view.running))
            self.play(Show(trap.plot, trap, idea))
            self.play(trap.close(5), until=END)
        self.wait(0.8)

    @cached_property
    def squeeze(self) -> Squeeze:
        return Squeeze(self.plane, self.terms, ORDERS)

    def small_run(self, box: Box, t: int) -> tuple[View, Learner]:
        """The data and its boundary after t updates, to stand beside the plane of weights."""
        plot = Plot(self.plane, box.inset(1, 1, 0, 0), include=[ORIGIN], bare=True)
        learner = Learner(plot, self.run, t)
        return View(plot, plot.dots, learner.boundary, learner.wrong), learner

    def chart(self, box: Box, weights: np.ndarray, last: float, top: float) -> RaceChart:
        return RaceChart(box, self.terms, weights, last, top, self.label("updates", "updates t"))
