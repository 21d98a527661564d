"""Novikoff's theorem, as a race between two quantities on a real run."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    LARGE,
    ORIGIN,
    PLOT,
    STAGE,
    Arrow,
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
    Parameter,
    Plot,
    Points,
    Pulse,
    Question,
    Readout,
    Show,
    Street,
    Strike,
    Swap,
    View,
    Words,
    blend,
    number,
    row,
)
from linclass.draw.text.words import figure
from linclass.learn import Dataset, Line
from linclass.learn.data import Floats
from linclass.learn.geometry import rotated
from linclass.lecture import END, chapter
from linclass.lessons.convergence.charts import NarrowingChart, RaceChart, Squeezing, mistake_chart
from linclass.lessons.convergence.facts import (
    FOLLOWED,
    ORDERS,
    OVERRUN,
    Facts,
    cap,
    shown_bound,
    whole_updates,
)
from linclass.lessons.convergence.views import (
    GAMMA,
    Circle,
    Direction,
    NovikoffBounds,
    Spiral,
    Steps,
    Swing,
    Trail,
    U,
    UpdateCount,
    Wall,
    margin_mark,
    small_run,
    spokes,
    whole_circle,
)
from linclass.lessons.convergence.wedge import cuts, forbidden_side, solutions, weight_space
from linclass.lessons.shared.weight_space import Shadow

FLOOR, CEILING = f"t {GAMMA}", "R sqrt(t)"


class Convergence(DataLecture):
    title = "Why the perceptron stops"
    summary = "Novikoff's proof as a race: a wall pushes the weights on, faster than they can grow."
    defaults = {
        **DataLecture.defaults,
        **{"data": "separable", "n": 20, "gap": 0.15, "seed": 211, "shuffle": None},
    }
    key_moment = ("race.suppose", "race.meet")
    poster = "race.both"

    def prepare(self) -> None:
        _, best = self.fit_street(otherwise="bayes-risk")
        self.facts = Facts.of(self.data, best, bool(self.settings.shuffle), self.seed)
        self.records["perceptron"], self.terms = self.facts.run, self.facts.terms

    def make_plot(self) -> Plot:
        return self.data_plot(self.facts.data, STAGE, ORIGIN)

    def data_plot(self, data: Dataset, box: Box, include: Floats) -> Plot:
        """A plot whose legend tells data that was only shifted from data that was standardized."""
        if self.data.scaling:
            return self.plot_of(data, box, include=include)
        note = self.label("shifted-note", "the model's origin is in the gap")
        return Plot(data, box, include=include, note=note)

    @chapter("Must it stop?", on_plot=True, panel=True)
    def question(self) -> None:
        plot, facts, total = self.plot, self.facts, self.facts.total
        learner = Learner(plot, facts.run, facts.opening)
        question = Question(self.label("question", "Could it go on forever?"))
        box = self.panel.below(question)
        chart = mistake_chart(box, learner, self.updates_name(), self.label("wrong", "mistakes"))
        self.add(learner.boundary, learner.wrong, chart)
        with self.say(
            "open",
            "The perceptron works on one mistake at a time, and each update can cause new ones. "
            "[ask] So could it go on forever?",
        ):
            self.play(learner.advance(min(2, total), 2.5))
            self.play(Show(question), at="ask")
        self.describe_data(plot)
        if facts.shifted:
            with self.say(
                "shifted", "We have moved the origin into the gap, so no bias is needed."
            ):
                self.play(Show(origin := Arrow(plot, ORIGIN, ORIGIN, "ink", thickness=0.1)))
                self.play(Pulse(origin, size=2))
        with self.say(
            "run",
            "Here it stops after {total:# update|# updates}. But did it have to?",
            total=total,
        ):
            self.play(learner.advance(total, 4.5, start=2 * facts.opening))
        with self.say(
            "promise",
            "It did. In 1962, Albert Novikoff gave a short proof that it must stop, [gap] whenever "
            "a gap separates the classes. The plan is to build a trap for the weights.",
        ):
            gap, t = Street(plot, self.terms.u / self.terms.gamma), UpdateCount()
            self.play(Hide(learner.boundary), Show(gap.band, gap.edges), at="gap")
            bounds = NovikoffBounds(facts, box).following(t)
            trail = Trail(bounds.plot, facts.run.weights).following(t)
            self.play(Swap(chart, View(bounds.plot, bounds, trail)))
            self.play(t.to(total, 3.5))

    @chapter("Two numbers", on_plot=True, panel=True)
    def setting(self) -> None:
        plot, facts, terms, X = self.plot, self.facts, self.terms, self.facts.data.X
        street, circle = Street(plot, terms.u / terms.gamma), Circle(plot, terms.R).show(1)
        u = Arrow(plot, ORIGIN, terms.u, "bayes", U).tagged(-1).clear_of(plot.dots)
        gap = Formula(f"y x dot {U}", ">=", GAMMA, "=", number(terms.gamma, color="margin"))
        reach, unit = Formula("norm(x)", "<=", "R", "=", number(terms.R)), Formula(f"norm({U}) = 1")
        name = Note(reach[2], self.label("radius", "radius"))
        self.panel.arrange(unit, gap, View(reach, name))
        with self.say(
            "best",
            "Of the separating lines through the origin, take the one with most room. "
            "[u] Let u be its weights, scaled to length one.",
        ):
            self.play(Draw(street.line.paint("bayes")))
            self.play(street.widen())
            self.play(u.grow(), Show(unit), at="u")
        with self.say(
            "gamma",
            "The distance from this best line to the nearest point is called [name] the margin, γ.",
        ):
            self.play(plot.focus([facts.nearest], facts.closeness), Hide(u.tag))
            span, letter = margin_mark(plot, terms.u, X[facts.nearest])
            self.play(Draw(span), Show(letter))
            self.play(Show(gap), self.define("margin", "margin", letter, "margin"), at="name")
        radius = Arrow(plot, ORIGIN, X[facts.farthest], "ink", "R", thickness=0.035)
        with self.say(
            "radius",
            "Around the origin, draw a circle that just holds every point. [name] Its radius is R.",
        ):
            self.play(whole_circle(plot, terms), Hide(letter, span))
            self.play(Draw(circle))
            self.play(radius.tagged(1).clear_of(plot.dots).grow(), Show(reach, name), at="name")
        share = Parameter()
        plot.dots.following(share, lambda part: blend(X, facts.folded, part))
        with self.say(
            "fold",
            "An update adds a point times its label. [go] So flip the triangles through the "
            "origin. [steps] These are all the steps that w can take.",
        ):
            self.play(Hide(radius, u))
            self.play(share.to(1), at="go", until="steps")
            self.play(Draw(rays := spokes(plot, facts.folded)))
        region = plot.patch(cap(terms.u, terms.gamma, terms.R), "ink", 0.12)
        with self.say(
            "steps", "[gain] Each goes at least γ along u, [short] and none is longer than R."
        ):
            self.play(Show(region), Hide(street.lower, street.band), Fade(rays, to=0.4))
            mark = Highlight(gap, color="margin")
            self.play(Draw(street.upper), Show(mark), u.grow(), at="gain")
            self.play(Hide(mark), Draw(circle), Show(Highlight(reach)), at="short", run_time=1.5)

    @chapter("A wall behind")
    def progress(self) -> None:
        facts, terms, last = self.facts, self.terms, self.facts.followed
        t, risen = UpdateCount(), UpdateCount()
        steps = Steps(facts, last).following(t)
        plot, trail = steps.plot, steps.trail.following(t)
        shadow, wall = Shadow(plot, terms.u).following(t, trail.at), Wall(plot, terms)
        law, claim = Formula("w <- w + y x"), Formula(f"w dot {U}", ">=", f"t {GAMMA}")
        step = Formula(f"(w + y x) dot {U}", "=", f"w dot {U}", "+", f"y x dot {U}", size=BODY + 6)
        gain = Note(step[4], Formula(f">= {GAMMA}", size=BODY), "margin")
        box = self.panel.below([law, View(step, gain), claim])
        chart = RaceChart(box, facts, last, self.updates_name(), floor_only=True)
        keys, (small, learner) = chart.keys("shadow", "floor"), small_run(facts, box, 0)
        chart.shadow.following(t)
        self.add(plot, trail, steps, self.along_u(trail), small, law)
        with self.say("carry", "Start w at zero. [go] Each update takes one of these steps."):
            self.play(t.step_to(min(2, last), 3), learner.advance(min(2, last), 3), at="go")
        with self.say(
            "shadow",
            "Now watch the shadow of w along u, which is w·u. "
            "[gain] Whichever step comes next, the shadow gains at least γ.",
        ):
            self.play(Draw(shadow), Swap(small, View(chart.axes, keys[0], chart.shadow)))
            self.play(Swap(law, step))
            self.play(Show(gain), t.step_to(min(3, last), 2), at="gain")
        with self.say(
            "wall",
            "So picture a wall that advances by γ at every update. "
            "[go] Wherever the weights go, the wall never gets past them.",
        ):
            self.play(Show(wall.following(risen), chart.floor.following(risen), keys[1]))
            self.play(risen.step_to(t.value, 2))
            self.play(t.step_to(last, 5), risen.step_to(last, 5), at="go")
        with self.say(
            "claim", "That is half of our trap. [claim] After t updates, w·u is at least t times γ."
        ):
            self.play(Hide(gain, steps), step.morph(claim, {0: 2}))
            self.play(Draw(Outline(claim)), Draw(wall.line), at="claim")

    @chapter("A circle ahead")
    def growth(self) -> None:
        facts, t, angle = self.facts, max(1, self.facts.followed * 2 // 5), Parameter(160)
        steps = Steps(facts, t).show(t)
        plot, arrow, divide = steps.plot, steps.trail.show(t).arrow, steps.divide()
        swing = Swing(plot, steps.w, self.terms).following(angle)
        worry = Words(self.label("worry", "How fast can it run away?"))
        test = Formula("w dot y x", "<=", "0")
        grown = Formula("norm(w + y x)^2", "=", "norm(w)^2", "+", "2 w dot y x", "+", "norm(x)^2")
        less = Formula("norm(w + y x)^2", "<=", "norm(w)^2", "+", "R^2", size=BODY + 6)
        middle = Note(grown.fit(self.panel.box.width)[4], Formula("<= 0", size=BODY), "mistake")
        square = Note(grown[6], Formula("<= R^2", size=BODY))
        box = self.panel.below([worry, test, View(grown, middle, square), less])
        small, _ = small_run(facts, box, t)
        self.add(plot, wall := Wall(plot, self.terms).show(t), arrow.tagged(-swing.side), small)
        with self.say("worry", "A wall alone traps nothing. How fast can w run away from it?"):
            self.play(Show(worry), arrow.grow(2, named=False))
            self.play(Show(steps, arrow.tag), Draw(wall.line))
        with self.say(
            "sideways",
            "We only update on a mistake. [side] A step forward, along w, comes "
            "from a point that is already right. [back] So w can only step sideways, or back.",
        ):
            self.play(Swap(worry, test), Hide(wall), Draw(divide.line))
            self.play(steps.dots.swell(steps.forward, 1.5), at="side")
            self.play(steps.sift())
            wrong = steps.dots.rings(~steps.forward, "mistake")
            self.play(Show(wrong, divide.negative), at="back")
        with self.say(
            "swing", "Which such step lengthens w most? [best] A full radius, at a right angle."
        ):
            self.play(Hide(steps, wrong, divide.negative), Show(swing), swing.close_up())
            self.play(angle.to(90, 2))
            self.play(Draw(swing.corner), Hide(divide.line), at="best")
        with self.say(
            "expand",
            "Expand the new squared length. [middle] The middle term is never positive. "
            "[drop] So, as in Pythagoras, the squared length grows by at most R squared.",
        ):
            self.play(Swap(test, grown))
            self.play(Show(middle), Draw(strike := Strike(grown[4])), at="middle")
            self.play(Show(square), Draw(swing.result), at="drop", run_time=1.8)
            self.play(Hide(middle, square, strike), grown.morph(less, {1: 1, 4: 6}))
        self.play(Hide(plot, arrow, swing, swing.corner, small))
        self.wind(less, RaceChart(box, facts, FOLLOWED, self.updates_name()))

    def wind(self, less: Formula, chart: RaceChart) -> None:
        """The worst case winds into a spiral, and the real run stays inside its circle."""
        worst, t, keys = UpdateCount(1), UpdateCount(), chart.keys("ceiling", "length")
        spiral = Spiral(self.terms).following(worst)
        marks = {"two": 2, "three": 3, "four": 4}
        arrows = [spiral.mark(radii) for radii in marks.values()]
        summed, claim = Formula("norm(w)^2", "<=", "t R^2"), Formula("norm(w)", "<=", "R sqrt(t)")
        with self.say(
            "spiral",
            "Repeat that worst case, and it winds into a spiral. Four steps reach [two] twice the "
            "radius. Nine reach [three] three times, and sixteen [four] only four.",
        ):
            self.play(
                Show(spiral.plot, spiral, chart.axes, chart.ceiling.following(worst), keys[0])
            )
            for (cue, radii), arrow in zip(marks.items(), arrows, strict=True):
                self.play(worst.step_to(radii**2, 2), until=cue)
                self.play(arrow.grow(0.4))
        circle = Circle(spiral.plot, self.terms.R).following(t)
        real = Trail(spiral.plot, self.facts.run.weights[: FOLLOWED + 1]).following(t)
        with self.say(
            "claim",
            "So after t updates, [root] the length is at most R times the square root of t. "
            "[circle] The real weights stay inside this circle, which grows ever more slowly.",
        ):
            self.play(less.morph(summed.move_to(less), {2: 4}), until="root")
            self.play(summed.morph(claim.move_to(less), {0: 0, 2: 2}))
            self.play(Draw(Outline(claim)), Hide(*arrows), Fade(spiral, to=0.3))
            self.play(Show(circle, real, chart.length.following(t), keys[1]), at="circle")
            self.play(t.step_to(FOLLOWED, 4))

    @chapter("The trap closes")
    def race(self) -> None:
        facts, terms, t = self.facts, self.terms, UpdateCount(self.facts.total)
        bounds, end = NovikoffBounds(facts).following(t), OVERRUN * terms.bound
        plot = bounds.plot
        trail = Trail(plot, facts.run.weights).following(t)
        shadow = Shadow(plot, terms.u).following(t, trail.at)
        chain = Formula(FLOOR, "<=", f"w dot {U}", "<=", "norm(w)", "<=", CEILING, size=BODY + 8)
        box = self.panel.below(chain)
        near = RaceChart(box, facts, facts.total, self.updates_name()).following(t)
        keys = near.keys("ceiling", "length", "shadow", "floor")
        self.add(plot, ray := self.along_u(trail), trail, shadow)
        self.add(near.axes, near.shadow, near.length, *keys[1:3])
        with self.say(
            "both",
            "Put the halves together. The tip of w is [wall] ahead of the wall, "
            "[circle] and inside the circle: [room] trapped in between.",
        ):
            self.play(Show(bounds.wall, chain[:3], near.floor, keys[3]), at="wall")
            self.play(Show(bounds.circle, chain[4:], near.ceiling, keys[0]), at="circle")
            self.play(Show(bounds.room), at="room")
        with self.say("chain", "And a shadow is never longer than the vector that casts it."):
            self.play(Show(chain[3], mark := Highlight(chain[2:5])), Draw(shadow), run_time=2)
        self.play(Hide(mark))
        with self.say(
            "real", "Replay the run. The circle makes a fast start, but the wall keeps coming."
        ).optional():
            self.play(t.to(0, 0.8))
            self.play(t.to(facts.total, 5))
        with self.ask(
            "wins", "As t grows, must t times γ catch up with R times the square root of t?"
        ):
            self.play(Pulse(chain[0]), Pulse(chain[-1]))
        t.release(near, trail, shadow)
        far = RaceChart(box, facts, end, self.updates_name()).following(t)
        count = far.counter().following(t, whole_updates)
        with self.say(
            "suppose",
            "Yes. Suppose that the mistakes went on. [go] The circle slows down, "
            "the wall does not, and the room runs out.",
        ):
            wider = View(far.axes, far, *far.keys("ceiling", "length", "shadow", "floor"))
            self.play(Swap(View(near.axes, near, *keys), wider), Hide(trail.arrow, shadow, ray.tag))
            self.play(plot.overview(), Show(count))
            self.play(t.to(terms.bound, 5), at="go", until=END)
        with self.say("meet", "Any further, and w has nowhere to be. Those updates cannot happen."):
            self.play(Swap(count, beyond := far.beyond()), t.to(end, 2))
        self.play(Hide(wider, beyond), t.to(terms.bound, 1))
        self.solve(chain)

    def solve(self, chain: Formula) -> None:
        ends = Formula(FLOOR, "<=", CEILING).move_to(chain)
        root = Formula("sqrt(t)", "<=", f"R slash {GAMMA}").move_to(chain)
        facts, names = self.facts, [self.label("bound", "bound"), self.label("actual", "this run")]
        limit = Formula("t", "<=", f"(R / {GAMMA})^2", size=LARGE + 10)
        bars = Bars(self.panel.below(limit), names, facts.most, ["ink", "weight"], "{:,.0f}")
        with self.say(
            "solve",
            "So the wall cannot pass the circle. [solve] Solve for t. Starting from zero, the "
            "number of updates is at most the square of a ratio: the radius over the margin. That "
            "is [term] Novikoff's theorem.",
        ):
            self.play(chain.morph(ends))
            self.play(ends.morph(root, {0: 0, 2: 2}), at="solve")
            self.wait(0.8)
            self.play(root.morph(limit, {0: 0, 2: 2}))
            self.play(self.define("novikoff", "Novikoff's theorem", limit), at="term")
        with self.say(
            "numbers",
            "Such a limit on the number of updates is called a [term] mistake bound. Here, "
            "rounded down, it is {most}. [real] Our run took {total}.",
            most=facts.most,
            total=facts.total,
        ):
            self.play(Show(bars.rows[0]))
            self.play(bars.grow(0, facts.most))
            self.play(self.define("mistake-bound", "mistake bound", limit[2]), at="term")
            self.play(Show(bars.rows[1]), bars.grow(1, facts.total), at="real")

    @chapter("What the bound leaves out", on_plot=True, panel=True)
    def size(self) -> None:
        plot, facts, terms, added = self.plot, self.facts, self.terms, self.facts.added
        gamma = Parameter(terms.gamma)
        street = Street(plot).following(gamma, lambda now: Line(terms.u / now, 0))
        crowd = Points(plot, added.X, added.y, radius=0.035, opacity=0.6, counted=False)
        n = Readout("n =", facts.data.n + added.n, form="{:,}")
        d = Readout("d =", len(self.drawn_features), form="{}")
        margin = Readout(f"{GAMMA} =", form="{:#.3g}", color="margin").following(gamma)
        bound = Readout(
            f"(R slash {GAMMA})^2 approx", figure(4 * terms.bound, 1), form="{}", size=BODY + 8
        )
        radius = Readout("R =", terms.R, form="{:#.3g}")
        most = Readout("t <=", whole_updates(4 * terms.bound), form="{:,}", size=BODY + 8)
        self.panel.arrange(counts := row(n, d, gap=0.8), radius, margin, bound, most)
        bound.following(gamma, lambda now: figure(shown_bound((terms.R / now) ** 2), 1))
        most.following(gamma, lambda now: whole_updates((terms.R / now) ** 2))
        n.show(facts.data.n)
        self.add(street.band, street.edges, Circle(plot, terms.R).show(1))
        self.add(counts, radius, margin, bound, most)
        with self.ask(
            "more",
            "If we add {added} points, inside the radius and outside the margin, "
            "does the mistake bound grow?",
            added=added.n,
        ):
            self.play(whole_circle(plot, terms))
            self.play(crowd.appear(), Hide(bound.number, most.number))
            n.show(facts.data.n + added.n)
        with self.say(
            "free",
            "No. The bound has neither the number of points, n, nor the number of features, d. "
            "[only] With a million features, still only the radius and the margin would count.",
        ):
            self.play(Show(bound.number, most.number), Draw(strike := Strike(n, d)))
            self.play(Show(mark := Highlight(radius, margin)), at="only")
        intruder = Points(plot, [facts.intruder], [1], plot.dots.base_radius)
        with self.say(
            "halved",
            "But let one point [in] halve the margin, and the bound is four times as large.",
        ):
            self.play(Hide(strike, mark), plot.focus([ORIGIN], facts.closeness))
            n.show(facts.data.n + added.n + 1)
            self.play(Show(intruder), intruder.spotlight(0).close_in())
            self.play(gamma.to(terms.gamma / 2), at="in")

    @chapter("Weight space", on_plot=True, panel=True)
    def weight_space(self) -> None:
        plot, facts, turn = self.plot, self.facts, Parameter(0)
        test = Formula("y thin (w dot x) > 0", size=BODY + 6)
        space, solution = weight_space(facts, self.panel.below(test))
        line = turn.map(lambda degrees: Line(rotated(solution, degrees), 0))
        wandering = View(
            Arrow(space, ORIGIN, ORIGIN, "weight", "w").following(line, lambda at: (ORIGIN, at.w)),
            Boundary(plot).following(line),
            plot.dots.mistakes(line.value).following(line),
        )
        with self.say(
            "space",
            "So where does w end up? Each place on the right is one choice of weights, "
            "and one boundary on the left.",
        ):
            self.play(Show(space, wandering))
            self.play(turn.to(50, 2))
            self.play(turn.to(-50, 3))
        lights = [plot.dots.spotlight(index) for index in facts.binding]
        sides = [forbidden_side(space, facts.folded[index]) for index in facts.binding]
        with self.say("one", "One point [cut] cuts away the weights that would get it wrong."):
            self.play(Hide(wandering), lights[0].close_in(), Show(test))
            self.play(Show(sides[0]), at="cut")
        with self.say("all", "Every point makes a cut. [wedge] A wedge of solutions remains."):
            self.play(lights[1].close_in(), Show(sides[1]))
            self.play(Draw(others := cuts(space, facts.folded)))
            wedge = solutions(space, facts.folded[facts.binding])
            self.play(Show(wedge), Fade(others, *sides, to=0.5), Hide(*lights), at="wedge")
        learner = Learner(plot, facts.run)
        trail = Trail(space, facts.run.weights).following(learner.progress)
        with self.say("walk", "Updates may overshoot. But once w lands in the wedge, it stays."):
            self.play(Show(learner.boundary, learner.wrong, trail))
            self.play(learner.advance(facts.total, 4.5))

    @chapter("A narrower gap")
    def narrow(self) -> None:
        squeeze, share, t = self.facts.squeeze, Parameter(), UpdateCount()
        words = (
            self.label("times", "times narrower"),
            self.label("count", "updates"),
            self.label("bound", "bound"),
            self.label("real", "real runs"),
        )
        plot = self.data_plot(squeeze.widest, PLOT, squeeze.typical.X)
        view = Squeezing(plot, squeeze, self.label("this-run", "this run")).following(share)
        learner, chart = view.learner, NarrowingChart(PLOT, squeeze, words)
        self.add(plot, plot.legend, view.space, view)
        with self.say(
            "squeeze",
            "Now start from a wide gap, push the classes together, and watch the wedge. "
            "[run] The weights have to land in what is left.",
        ):
            self.play(share.to(1, 4))
            self.play(Show(view.running), at="run")
            self.play(learner.advance(len(squeeze.typical.indices), 3.5))
        with self.say(
            "harder",
            "A narrower gap takes more updates: {first:.0f} at our widest, and {last:.0f} at our "
            "narrowest, averaged over {orders} shuffled runs. [bound] The bound is a worst case.",
            orders=ORDERS,
            first=squeeze.counts[0],
            last=squeeze.counts[-1],
        ).when(squeeze.harder) or self.say(
            "lucky", "These runs are not clearly longer. [bound] The bound is only a worst case."
        ):
            self.play(Swap(View(plot, plot.dots, plot.legend, view.street, learner), chart))
            self.play(chart.real.grow(2))
            self.play(chart.limit.grow(1.5), at="bound")
        bounds = NovikoffBounds(self.facts, close=False).following(t)
        idea = Question(self.label("idea", "A steady wall always catches a square root."))
        with self.say(
            "close",
            "But however narrow the gap, a steady wall always catches a circle that grows like a "
            "square root, and so the mistakes have to run out.",
        ):
            self.play(Hide(chart, chart.real, chart.limit, view.space, view, view.running))
            self.play(Show(bounds.plot, bounds, idea))
            self.play(t.to(self.terms.bound, 5.5))

    def along_u(self, trail: Trail) -> Direction:
        ray = Direction(trail.plot, self.terms.u, self.label("along", "along 𝒖"))
        trail.arrow.giving_way_to(ray)
        return ray

    def updates_name(self) -> str:
        return self.label("updates", "updates t")
