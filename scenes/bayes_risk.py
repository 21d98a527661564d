"""The Bayes risk: when classes overlap, how few mistakes can any rule make?"""

from linclass.core.settings import Settings
from linclass.data_lecture import DataLecture
from linclass.draw.charts.series import Bars
from linclass.draw.densities import Clouds, Densities, Rain, density_axes, mirror
from linclass.draw.motion import Draw, Fade, Hide, Pulse, Show, Swap, Tween, blend
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import Learner
from linclass.draw.plot.legend import Legend
from linclass.draw.plot.linear import Boundary, Span
from linclass.draw.plot.remarks import cast_shadows
from linclass.draw.shape import View
from linclass.draw.style import BODY, PANEL, SMALL, STAGE, TINY
from linclass.draw.text.formula import Formula, Highlight, Note, Outline, Readout
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Question, Words, stack
from linclass.errors import LinclassError
from linclass.learn import Gaussian, Line, fit_perceptron
from linclass.lecture import END, chapter
from linclass.lessons.bayes_risk.threshold import Pivoting, Sliding, level
from linclass.lessons.bayes_risk.unsettled import Hulls, Keepers, flags
from linclass.lessons.shared.evidence import line_misses
from linclass.lessons.shared.run_panel import MistakeChart

MEANS = (0.1, 6)
"""Closer than this the classes look the same, and further apart their overlap cannot be seen."""
FRESH = 800
PERCENT = "{:.1%}"


class BayesRisk(DataLecture):
    title = "The best you can do"
    summary = "When classes overlap, some mistakes cannot be avoided. The Bayes risk counts them."
    defaults = {"data": "gaussian", "n": 50, "mean": 2.0, "seed": 233, "max_epochs": 20}
    defaults |= dict.fromkeys(("shuffle", "w0"))
    key_moment = ("threshold.wedge", "threshold.best")
    poster = "threshold.wedge"

    @classmethod
    def resolve(cls, settings: Settings) -> Settings:
        if settings.data not in (None, "gaussian"):
            raise LinclassError(
                "bayes-risk works out the risk from the formula of --data gaussian, so it cannot "
                "use other data. The lectures for your own overlapping classes are perceptron "
                "and soft-margin."
            )
        return super().resolve(settings)

    def prepare(self) -> None:
        chosen = self.settings
        self.mean = chosen.mean or 0
        if not MEANS[0] <= self.mean <= MEANS[1]:
            raise LinclassError(
                f"bayes-risk needs --mean from {MEANS[0]} to {MEANS[1]}, so that the classes "
                "differ and visibly overlap. The lecture for classes far apart is convergence."
            )
        data = self.load()
        self.source = source = Gaussian(2, self.mean)
        self.run = self.records["perceptron"] = fit_perceptron(
            data.X,
            data.y,
            w0=self.first_weights(),
            max_epochs=chosen.max_epochs,
            shuffle=bool(chosen.shuffle),
            seed=chosen.seed or 0,
        )
        self.total = len(self.run.indices)
        self.records["risks"] = {"bayes": source.bayes_risk, "no_bias": source.no_bias_risk}

    def data_plot(self) -> Plot:
        return Plot(self.data, include=Clouds.extent(self.mean))

    @chapter("When classes overlap")
    def overlap(self) -> None:
        plot, run = self.data_plot(), self.run
        clouds = Clouds(plot, self.mean)
        question = Question(self.label("question", "How good can a line be, when classes overlap?"))
        with self.say(
            "open",
            "So far, a gap has kept our two classes apart. Real data is seldom so kind. [ask] "
            "When classes overlap, how good can a line be?",
        ):
            self.play(Show(plot, plot.legend))
            self.play(plot.dots.appear(), until="ask")
            self.play(Show(question))
        apart = Span(plot, *clouds.centers)
        with self.say(
            "clouds",
            "These {n} points come from two round clouds, called Gaussians. Each has a standard "
            "deviation of one. [apart] Their centers lie a distance m apart. Here m is {mean:g}.",
            n=self.data.n,
            mean=self.mean,
        ):
            self.play(Show(clouds.negative, clouds.positive, lag=0.7, run_time=2))
            self.cue("apart")
            name = Formula(f"m = {self.mean:g}", size=BODY, halo=True)
            name.at(plot.to_frame((self.mean / 2, 0.42 / plot.unit)))
            self.play(Fade(plot.dots, to=0.25), Draw(apart), Show(name))

        learner = Learner(plot, run)
        chart = MistakeChart(learner, PANEL, *self.axis_names())
        badge = chart.badge(self.label("time-lapse", "time-lapse"))
        with self.say(
            "run",
            "Run the perceptron, with a bias. [go] The rings mark its mistakes, and the chart "
            "counts them after every update.",
        ):
            self.play(Hide(question, clouds, apart, name), Fade(plot.dots, to=1))
            self.play(Show(chart, learner.boundary, learner.wrong))
            self.cue("go")
            self.play(learner.advance(min(self.total, 8), 4), until=END)
        if run.mistakes[-1]:
            line = self.say(
                "restless",
                "Each update helps one point, and can spoil others. Update after update, the line "
                "keeps moving.",
            )
        else:
            line = self.say(
                "settles",
                "This time it settles. After {total:# update|# updates}, every point is right.",
                total=self.total,
            )
        with line:
            self.add(badge)
            self.play(learner.advance(self.total, 7.5 if run.mistakes[-1] else 4))
        self.play(Hide(badge))
        self.test_separability(plot, learner)
        cap = self.settings.max_epochs
        with self.say(
            "cap",
            "So we set a cap of {cap:# pass|# passes}. [left] The run ends with {wrong:# point|# "
            "points} wrong.",
            cap=cap,
            wrong=int(run.mistakes[-1]),
        ):
            note = chart.badge(self.label("limit", "cap: {cap:# pass|# passes}", cap=cap))
            self.play(Show(note, learner.boundary, learner.wrong))
            self.cue("left")
            self.play(plot.dots.swell(run.wrong(), 1.5))

    def test_separability(self, plot: Plot, learner: Learner) -> None:
        hulls = Hulls(plot)
        with self.say(
            "test",
            "Does a perfect line exist? There is an exact test. [band] Stretch a rubber band "
            "around each class.",
        ):
            self.play(Hide(learner.boundary, learner.wrong))
            self.cue("band")
            self.play(Draw(hulls.bands), until=END)
        if self.run.separable is False:
            line = self.say(
                "never",
                "The two regions overlap, so no line separates these points. The perceptron will "
                "never settle.",
            )
        elif self.run.mistakes[-1]:
            line = self.say(
                "slow",
                "The two regions do not touch, so more passes would succeed. But with other "
                "samples, the perceptron may never settle.",
            )
        else:
            line = self.say(
                "lucky",
                "The two regions do not touch, so this sample was lucky. With other samples, the "
                "perceptron may never settle.",
            )
        with line:
            self.play(Show(hulls.insides, run_time=1.5))
        self.play(Hide(hulls))

    @chapter("Keeping a good line")
    def pocket(self) -> None:
        plot, run = self.data_plot(), self.run
        learner = Learner(plot, run, self.total)
        kept = Keepers(learner, PANEL, self.line_names(), self.axis_names())
        pocket, averaged, record, bars = kept.pocket, kept.averaged, kept.record, kept.bars
        latest = learner.boundary.line
        badge = Words(self.label("time-lapse", "time-lapse"), SMALL, "muted", limit=2, halo=True)
        badge.at(kept.chart.area.grown(-0.25).at(1, 0), align=1)
        self.play(plot.appear(), Show(kept.chart, kept.curve, latest, bars.rows[0]))
        last_flag, pocket_flag, averaged_flag = kept.flags
        with self.say(
            "luck",
            "If a run is cut short, its last line is a matter of luck. [replay] So replay it, and "
            "keep notes.",
        ):
            self.play(Draw(kept.curve.line), Show(last_flag, kept.tags[0]), until="replay")
            self.play(Hide(last_flag))
            self.play(kept.rewind())
        with self.say(
            "rule",
            "Whenever a line sets a new record for fewest mistakes, [save] save it in your "
            "pocket. The pocket's count can only go down.",
        ):
            self.play(Show(pocket, pocket_flag, record, kept.tags[1], bars.rows[1], badge))
            self.play(learner.advance(self.total, 8), until=END)
        counts = dict(zip(("last", "kept", "mean"), kept.counts, strict=True))
        if counts["kept"] < counts["last"]:
            line = self.say(
                "better",
                "The pocket line gets {kept:# point|# points} wrong, where the last line gets "
                "{last}.",
                **counts,
            )
        else:
            line = self.say("same", "Here the last line happens to be as good as any before it.")
        with line:
            mark = Highlight(bars.rows[1], color="pocket")
            self.play(Draw(pocket.line), Show(mark, last_flag), Hide(badge))
        self.play(Hide(mark, last_flag, pocket_flag), Fade(pocket, record, to=0.2))
        ghosts = kept.history()
        with self.say(
            "ghosts",
            "There is a second remedy. [all] Look back at the lines that the run has tried.",
        ):
            self.cue("all")
            self.play(Show(*ghosts, lag=0.3), until=END)
        with self.say(
            "average",
            "Average the weights over every step of the run. Swings in opposite directions tend "
            "to cancel, which steadies the line.",
        ):
            self.play(Fade(ghosts, to=0.3), kept.rewind())
            self.play(Show(averaged, averaged_flag, badge, bars.rows[2], run_time=0.3))
            self.play(learner.advance(self.total, 7), until=END)
        with self.say(
            "three",
            "The averaged line gets {wrong:# point|# points} wrong. [which] How close are these "
            "three to the best possible?",
            wrong=counts["mean"],
        ):
            self.play(Draw(averaged.line), Show(mark := Highlight(bars.rows[2], color="averaged")))
            self.cue("which")
            self.play(Hide(ghosts, mark, badge), Fade(pocket, record, to=1))
            self.play(Draw(latest, pocket.line, averaged.line), Show(last_flag, pocket_flag))

    def axis_names(self) -> tuple[str, str]:
        return self.label("updates", "updates"), self.label("mistakes", "mistakes")

    def line_names(self) -> list[str]:
        return [
            self.label("last-name", "last"),
            self.label("pocket-name", "pocket"),
            self.label("averaged-name", "averaged"),
        ]

    @chapter("One axis is enough")
    def fall(self) -> None:
        fresh = self.source.test_sample(FRESH, self.settings.seed or 0)
        plot = Plot(fresh, include=Clouds.extent(self.mean))
        across = Axis(min(plot.x.low, -3.5), max(plot.x.high, self.mean + 3.5), first_axis())
        rain = Rain(plot, STAGE, across, self.label("density", "density"))
        axes, bells = rain.axes, Densities(rain.axes, self.mean, 0)
        top, bottom = PANEL.rows(1, 1)
        risk = stack(
            top,
            Words(self.label("risk", "risk"), BODY + 16, "mistake", limit=top.width),
            Words(
                self.label("meaning", "the chance of a mistake on a fresh point"),
                wrap=top.width - 1,
            ),
            gap=0.3,
        )
        self.play(Show(plot, plot.legend))
        with self.say(
            "risk",
            "What matters is how a rule does on fresh points, like these. [name] Its chance of a "
            "mistake is called its risk.",
        ):
            rule = Boundary(plot, self.run.w, self.run.b, sides=False)
            self.play(Draw(rule.line), Show(rain, run_time=1.5))
            self.cue("name")
            rings = plot.dots.rings(color="mistake")
            missed = rings.change(line_misses(self.run.line(), fresh), run_time=1.5)
            self.play(Show(*risk, lag=0.6, run_time=1.5), missed)
        useful = Formula("x_1:", quoted(self.label("useful", "the classes differ")), size=BODY)
        up = Formula("x_2:", quoted(self.label("useless", "they are alike")), size=BODY)
        stack(bottom, useful, up, down=0.2)
        with self.say(
            "height",
            "The two clouds differ only from left to right. [up] A point's height tells us "
            "nothing about its class.",
        ):
            self.play(Show(useful), Hide(rule.line, rings))
            self.play(cast_shadows(plot, 0), until="up")
            self.play(Show(up))
            self.play(cast_shadows(plot, 1), until=END)
        with self.say(
            "drop", "So forget the height, [go] and let every point fall onto the horizontal axis."
        ):
            self.play(Fade(up, to=0.35))
            self.cue("go")
            self.play(rain.fall(), until=END)
        with self.say("pile", "Now stack them up, to see how many landed in each place."):
            self.play(Swap(View(plot, risk, useful, up), axes), rain.pile(3))
        with self.say(
            "bells", "With more points, the stacks approach two bell curves, called densities."
        ):
            self.play(Draw(bells.curves, run_time=2.5))
            self.play(Fade(rain, to=0.25, run_time=1))
        aside = 0.1 if self.mean > 1.7 else 2.1  # beside the bells, where they all but coincide
        halves = [
            Formula("1/2", size=BODY, color=color, halo=True).at(axes.to_frame((x, 0.06)))
            for x, color in ((-aside, "negative"), (self.mean + aside, "positive"))
        ]
        with self.say(
            "area",
            "Area under a curve stands for a share of all points. [half] Each class has half of "
            "them, so each area is one half.",
        ):
            share = Words(self.label("share", "area = share of all points"), BODY + 4)
            stack(axes.area.grown(-0.3), share, down=0)
            self.play(Hide(rain), Show(bells.bodies, share, run_time=1.5))
            self.cue("half")
            self.play(Show(*halves, lag=0.8, run_time=1.6))

    @chapter("Slide the threshold")
    def threshold(self) -> None:
        middle, best = self.mean / 2, self.source.bayes_risk
        names = [
            self.label("density", "density"),
            self.label("axis", "threshold"),
            self.label("triangles", "triangles"),
            self.label("circles", "+ circles"),
            self.label("risk", "risk"),
        ]
        view = Sliding(self.mean, names)
        bells, table = view.bells, view.table
        self.play(Show(view.axes, view.chart, bells.curves, bells.bodies, Legend(self.data)))
        with self.say(
            "cut",
            "On one axis, a boundary is just a threshold. [sides] We predict plus one to its "
            "right, and minus one to its left.",
        ):
            self.play(Draw(bells.cut))
            self.cue("sides")
            self.play(Show(*bells.tags[::-1], lag=1, run_time=2.5))
        with self.say(
            "areas",
            "This area holds the triangles that fall on the wrong side, [circles] and this one the "
            "circles. [sum] The two areas add up to the risk.",
        ):
            self.play(Show(bells.errors[0], table.head))
            self.cue("circles")
            self.play(Show(bells.errors[1], table.rows[0]))
            self.cue("sum")
            self.play(Show(table.rows[1], view.cursor, view.dot, view.trace))
        with self.say(
            "left", "Far to the left, we get most triangles wrong, and hardly any circles."
        ):
            self.play(view.slide(view.ends[0]), until=END)
        with self.say(
            "sweep",
            "Slide right, and one area shrinks as the other grows. The risk falls, and then rises "
            "again.",
        ):
            self.play(view.slide(view.ends[1], tracing=True), until=END)
        with self.say(
            "wedge",
            "Now look at [here] this wedge between the curves. It is the price of predicting the "
            "less likely class.",
        ):
            self.play(view.slide(middle + 0.6 + middle / 2), run_time=1.3)
            self.cue("here")
            self.play(Show(bells.waste, run_time=1))
        with self.say(
            "best",
            "It vanishes where the curves cross, halfway between the centers. [low] There the "
            "risk is lowest: {risk:.1%}.",
            risk=best,
        ):
            self.play(view.slide(middle), until="low")
            self.play(
                Draw(level(view.chart, best)), Show(Highlight(table.rows[1], color="mistake"))
            )
        name = Words(self.label("name", "Bayes risk"), BODY + 6, "bayes", limit=3)
        card = stack(
            view.corner, name, Words(PERCENT.format(best), BODY + 16, "bayes"), gap=0.3, down=0.35
        )
        with self.say(
            "bayes",
            "We now pick the likelier class everywhere. No rule can do better, however curved or "
            "clever. [name] This floor is called the Bayes risk.",
        ):
            for tag in bells.tags:
                self.play(Pulse(tag, size=1.15, run_time=1.2))
            self.cue("name")
            self.play(Show(card), Draw(Outline(card, color="bayes")))

    @chapter("A formula for the floor")
    def formula(self) -> None:
        m, widest = self.mean, max(self.mean + 1.5, 4)
        top, bottom = STAGE.rows(1, 2.25, gap=0.1)
        axes = density_axes(
            bottom.inset(0, 0.8, 0, 0),
            Axis(-3.5, widest + 3.2, first_axis()),
            self.label("density", "density"),
        )
        bells = Densities(axes, m, m / 2, "bayes")
        name = f"@bayes[{quoted(self.label('bayes', 'Bayes risk'))}]@"
        tail = "Phi(-m slash 2)"
        both = Formula(
            name,
            "=",
            "@positive[1/2]@",
            f"@positive[{tail}]@",
            "+",
            "@negative[1/2]@",
            f"@negative[{tail}]@",
        )
        one = Formula(name, "=", tail)
        left, right = top.columns(1.15, 1, gap=0.25)
        stack(top, both)
        one.fit(left.width).at(left.at(1, 0.5), align=1)
        value = Readout(
            "=", -m / 2, self.source.bayes_risk, form="Φ({:z.2f}) = {:.1%}", size=one.size
        ).at(right.at(0, 0.5), align=0)
        span = Span(axes, (m / 2, 0.215), (m, 0.215))
        half = Formula("m slash 2", size=SMALL + 4)
        half.at(axes.to_frame((m + 0.2, 0.218)), align=0)
        self.play(Show(axes, bells.curves, bells.bodies, bells.cut, Legend(self.data)))
        with self.say(
            "tail",
            "How high is this floor? [tail] The circles that we miss form the tail of a bell. "
            "[half] It starts m over two to the left of their center.",
        ):
            self.play(Show(both[:2]))
            self.cue("tail")
            self.play(Show(bells.errors[1]))
            self.cue("half")
            self.play(Draw(span), Show(half))
        note = Note(both[3], self.label("share", "share of a bell in that tail"), "muted")
        with self.say(
            "phi",
            "The function <Phi|fie> gives the share of a bell that lies to the left of such a "
            "place. [half] Take half, since circles are half of all points.",
        ):
            self.play(Show(both[3], note, lag=0.5, run_time=1.5))
            self.cue("half")
            self.play(Show(both[2]))
        with self.say(
            "mirror",
            "The triangles' tail is its mirror image. [add] The two halves make one whole.",
        ):
            self.play(mirror(bells), Show(both[4:]), Hide(note))
            self.cue("add")
            self.play(both.morph(one, {2: 3}))
        with self.say("value", "With m equal to {mean:g}, that is just what we found.", mean=m):
            self.play(Show(value))

        def part(start: float, end: float) -> Tween:
            def step(t: float) -> None:
                mean = float(blend(start, end, t))
                bells.show(mean, mean / 2)
                value.show(-mean / 2, Gaussian(2, mean).bayes_risk)

            return Tween(step, bells, value, run_time=2)

        with self.say(
            "apart",
            "Pull the classes apart, and it drops toward zero. [close] Push them together, and we "
            "can only toss a coin.",
        ):
            self.play(Hide(span, half), part(m, widest), until="close")
            self.play(part(widest, 0), until=END)
        with self.say("belongs", "This floor belongs to the problem, and not to the learner."):
            self.play(part(0, m), until=END)

    @chapter("Why we need the bias")
    def origin(self) -> None:
        source = self.source
        top, bottom = PANEL.rows(1.3, 4.4, gap=0.1)
        view = Pivoting(
            source, bottom, self.label("tilt", "tilt, in degrees"), self.label("risk", "risk")
        )
        clouds, chart = view.clouds, view.chart
        question = Question(self.label("question", "Can a line through the origin get there?"))
        name = quoted(self.label("least", "best risk"))
        least = Formula(name, "=", "@negative[1/4]@", "+", "@positive[1/2 Phi(-m)]@", size=BODY + 4)
        floor = Formula(quoted(self.label("risk", "risk")), ">=", least.terms[2], size=BODY + 4)
        stack(top, least)
        stack(top, floor)
        self.play(Show(view.plot, clouds, view.plot.legend, question))
        with self.say(
            "pinned",
            "Without a bias, the line must pass through the origin. [center] That is the very "
            "center of the negative cloud.",
        ):
            self.play(Draw(view.rule.line), Show(view.pin))
            self.cue("center")
            self.play(
                Fade(clouds.positive, to=0.3), Pulse(clouds.negative, size=1.08, run_time=1.5)
            )
        quarter = level(chart, 0.25, "negative")
        with self.say(
            "halved",
            "Turn it as you like. Half of that cloud is always on the wrong side. [quarter] That "
            "is already a quarter of all points.",
        ):
            self.play(Show(clouds.wrong[0]))
            self.play(view.move(60), until="quarter")
            self.play(Hide(question))
            self.play(Show(floor, chart), Draw(quarter))
        with self.say(
            "upright",
            "Part of the positive cloud is wrong too. [turn] That part is smallest when the line "
            "stands upright, a full distance m from its center.",
        ):
            self.play(Fade(clouds.positive, to=1), Show(clouds.wrong[1], view.figure, view.dot))
            self.play(Draw(view.curve), until="turn")
            self.play(view.move(0), until=END)
        with self.say(
            "sum",
            "So the best risk is one quarter, [tail] plus the tail of the positive cloud. [here] "
            "Here it comes to {risk:.1%}.",
            risk=source.no_bias_risk,
        ):
            self.play(floor.morph(least))
            self.cue("tail")
            self.play(Pulse(least[4]))
            self.cue("here")
            self.play(Pulse(view.figure))
        tag = Words(self.label("bayes", "Bayes risk"), TINY, "bayes", limit=1.6)
        tag.at(
            chart.to_frame((-86, source.bayes_risk + (0.03 if self.mean > 2.5 else -0.03))), align=0
        )
        with self.say(
            "freed",
            "The floor is lower. [go] With a bias, the line can slide over, and reach it.",
        ):
            self.play(Draw(level(chart, source.bayes_risk)), Show(tag))
            self.cue("go")
            self.play(Fade(view.curve, quarter, least, to=0.35), Hide(view.pin))
            self.play(view.move(0, self.mean / 2), until=END)

    @chapter("The idea")
    def idea(self) -> None:
        plot, run, best = self.data_plot(), self.run, self.source.bayes_risk
        lines = {"weight": run.line(), "pocket": run.pocket, "averaged": run.averaged}
        risks = [self.source.linear_risk(each.w, each.b) for each in lines.values()]
        top, bottom = PANEL.rows(1.1, 1)
        title, table = top.rows(1, 4.5)
        bars = Bars(
            table,
            [self.label("bayes", "Bayes"), *self.line_names()],
            max(risks),
            ["bayes", *lines],
            PERCENT,
        )
        ideal = Boundary(plot, (1, 0), -self.mean / 2, color="bayes", dashed=True, sides=False)
        *named, best_flag = flags(plot, [*self.line_names(), self.label("bayes", "Bayes")])
        self.play(
            plot.appear(),
            Show(
                Clouds(plot, self.mean),
                stack(title, Words(self.label("risk", "Risk"), limit=title.width)),
            ),
        )
        with self.say("ideal", "Back to our sample. The dashed line is the best boundary."):
            self.play(Draw(ideal.line), Show(bars.rows[0], best_flag.show(Line(ideal.w, ideal.b))))
            self.play(bars.grow(0, best))
        with self.say(
            "scores",
            "The last line has a risk of {last:.1%}. [pocket] The pocket line has {pocket:.1%}, "
            "[averaged] and the averaged line {averaged:.1%}.",
            last=risks[0],
            pocket=risks[1],
            averaged=risks[2],
        ):
            for i, (color, each) in enumerate(lines.items()):
                if i:
                    self.cue(color)
                self.play(
                    Draw(Boundary(plot, each.w, each.b, color=color, sides=False).line),
                    Show(bars.rows[i + 1], named[i].show(each)),
                    bars.grow(i + 1, risks[i]),
                )
        with self.say(
            "close",
            "When classes overlap, the goal is not zero mistakes, [goal] but to come close to the "
            "Bayes risk.",
        ):
            self.play(
                Show(Question(self.label("idea", "Aim for the Bayes risk, not for zero."), bottom))
            )
            self.cue("goal")
            self.play(Draw(ideal.line), Show(Highlight(bars.rows[0], color="bayes")))
        self.wait(1)


def first_axis() -> Formula:
    return Formula("x_1", size=SMALL + 4, color="muted")
