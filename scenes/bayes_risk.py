"""The Bayes risk: when classes overlap, how few mistakes can any rule make?"""

from functools import partial

from linclass.core.settings import Settings
from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Learner,
    Legend,
    Note,
    Parameter,
    Plot,
    Points,
    Pulse,
    Show,
    Swap,
    View,
    Words,
    quoted,
)
from linclass.draw.densities import Clouds, Densities
from linclass.draw.plot.remarks import card_clear_of, cast_shadows
from linclass.errors import LinclassError
from linclass.learn import Gaussian, Line, fit_perceptron
from linclass.lecture import END, chapter
from linclass.lessons.bayes_risk.facts import Facts
from linclass.lessons.bayes_risk.threshold import (
    Rain,
    Tails,
    Threshold,
    TiltChart,
    halves,
    level,
    mirror,
)
from linclass.lessons.bayes_risk.views import (
    COLORS,
    Hulls,
    KeptLines,
    flags,
    kept_lines,
    risk_bars,
    separation,
)
from linclass.lessons.shared.run_panel import MistakeChart

MEANS = (0.1, 6)
"""Closer than this the classes look the same, and further apart their overlap cannot be seen."""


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
        data, source = self.load(), Gaussian(2, self.mean)
        run = self.records["perceptron"] = fit_perceptron(
            data.X,
            data.y,
            w0=self.first_weights(),
            max_epochs=chosen.max_epochs,
            shuffle=bool(chosen.shuffle),
            seed=self.seed,
        )
        self.facts = Facts(source, run, self.seed)
        self.records["risks"] = {"bayes": source.bayes_risk, "no_bias": source.no_bias_risk}

    def make_plot(self) -> Plot:
        return self.plot_of(self.data, include=Clouds.extent(self.mean))

    @chapter("When classes overlap", on_plot=True)
    def overlap(self) -> None:
        plot, facts = self.plot, self.facts
        question = self.label("question", "How good can a line be, when classes overlap?")
        with self.say(
            "open",
            "Real classes seldom leave a gap. [ask] When they overlap, how good can a line be?",
        ):
            self.play(plot.dots.swell(self.data.y != 0, 1.5))
            self.play(self.headline(question), at="ask")
        clouds = Clouds(plot, self.mean)
        with self.say(
            "clouds",
            "These {n} points come from two Gaussian clouds, each with a standard deviation of "
            "one. [apart] Their centers lie a distance m apart.",
            n=self.data.n,
            mean=self.mean,
        ):
            self.play(Show(clouds.negative, clouds.positive, lag=0.7, run_time=2))
            apart = separation(clouds, self.mean)
            self.play(Fade(plot.dots, to=0.25), Draw(apart[0]), Show(apart[1]), at="apart")
        learner = Learner(plot, facts.run)
        chart = MistakeChart(learner, self.panel.box, *self.axis_names())
        with self.say("run", "Run the perceptron, with a bias. [go] The rings mark its mistakes."):
            self.play(Hide(clouds, apart), Fade(plot.dots, to=1))
            self.play(Show(chart, learner.boundary, learner.wrong))
            self.play(learner.advance(min(facts.total, 4), 3), at="go", until=END)
        with self.say(
            "settles",
            "This time it settles. After {total:# update|# updates}, every point is right.",
            total=facts.total,
        ).when(facts.settles) or self.say(
            "restless", "Each update helps one point, and can spoil others. The line keeps moving."
        ):
            self.add(chart.badge(self.label("time-lapse", "time-lapse")))
            self.play(learner.advance(facts.total, 6))
        self.test_separability(learner)

    def test_separability(self, learner: Learner) -> None:
        plot, facts, cap = self.plot, self.facts, self.settings.max_epochs
        hulls = Hulls(plot, facts)
        with self.say(
            "test",
            "There is an exact test for a perfect line. [band] Stretch a rubber band around "
            "each class. What it holds is called a [term] convex hull.",
        ):
            self.play(Hide(learner.boundary, learner.wrong), self.panel.clear())
            self.play(Draw(hulls.bands, run_time=2.5), at="band")
            self.play(self.define("hull", "convex hull", facts.hulls[1], "positive"), at="term")
        with self.ask(
            "guess", "Judging by the two convex hulls, can any line separate the classes?"
        ):
            self.play(plot.move(window=Box.around(self.data.X)))
        with (
            self.say(
                "never",
                "No. The two regions overlap, so no line separates these points. The perceptron "
                "will never settle.",
            ).when(facts.never_settles)
            or self.say(
                "lucky",
                "Yes. The hulls do not touch, so this sample was lucky. With other samples, the "
                "perceptron may never settle.",
            ).when(facts.settles)
            or self.say(
                "slow",
                "Yes. The hulls do not touch, so more epochs would succeed. But with other "
                "samples, the perceptron may never settle.",
            )
        ):
            self.play(Show(hulls.insides, run_time=1.5))
        with self.say(
            "cap",
            "So we stop after at most {cap:# epoch|# epochs}, [left] here with "
            "{wrong:# point|# points} wrong.",
            cap=cap,
            wrong=int(facts.run.mistakes[-1]),
        ):
            limit = self.label("limit", "A cap of {cap:# epoch|# epochs}", cap=cap)
            self.play(Hide(hulls), Show(learner.boundary), self.headline(limit))
            self.play(learner.wrong.grow(), at="left")

    @chapter("Keeping a good line", on_plot=True, panel=True)
    def pocket(self) -> None:
        facts = self.facts
        kept = KeptLines(self.plot, facts, self.panel.box, self.line_names(), self.axis_names())
        (last, pocket, _), wrong, rows = kept.named, kept.wrong, kept.bars.rows
        badge = kept.badge(self.label("time-lapse", "time-lapse"))
        counts = dict(zip(("last", "kept", "mean"), facts.counts_at(facts.total), strict=True))
        with self.say(
            "luck", "If we stop early, the last line is down to luck. [replay] So replay the run."
        ):
            self.play(Show(kept.chart, kept.curve, last, wrong[0], rows[0]))
            self.play(Draw(kept.curve.line), until="replay")
        with self.say(
            "rule",
            "Whenever a line sets a new record for fewest mistakes, [save] save it in your pocket.",
        ):
            self.play(Hide(wrong[0], last[1], run_time=0.2))
            self.add(pocket, wrong[1], kept.record, rows[1], badge)
            self.play(kept.replay(6))
        with self.say(
            "better",
            "The pocket line gets {kept:# point|# points} wrong, where the last line gets {last}.",
            **counts,
        ).when(counts["kept"] < counts["last"]) or self.say(
            "same", "Here the last line happens to be as good as any before it."
        ):
            self.play(Show(mark := Highlight(rows[1], color="pocket"), last[1]), Hide(badge))
        with self.say(
            "empirical",
            "The share of the sample that a line gets wrong is its empirical risk. Seeking the "
            "line that makes it smallest, as the pocket does, is [term] empirical risk "
            "minimization.",
        ):
            self.play(Fade(last, kept.curve, to=0.25), wrong[1].grow(1.5))
            self.play(Show(share := kept.share(self.label("share", "empirical risk"))))
            self.play(Draw(kept.record.line, run_time=2.5))
            term = self.define("term", "empirical risk minimization", rows[1], "pocket")
            self.play(term, at="term")
        self.average(kept, View(mark, share), badge)

    def average(self, kept: KeptLines, marks: View, badge: Words) -> None:
        (last, pocket, averaged), ghosts = kept.named, kept.history()
        self.play(Hide(marks, pocket, kept.wrong[1], last[1]), Fade(last[0], kept.curve, to=1))
        with self.say(
            "ghosts",
            "There is a second remedy. [all] Look back at the lines that the run has tried.",
        ).optional():
            self.play(Show(*ghosts, lag=0.3), at="all", until=END)
            self.play(Hide(ghosts))
        with self.say(
            "average",
            "We can also average the weights over every step of the run. "
            "Opposite swings tend to cancel.",
        ):
            self.add(averaged, kept.wrong[2], kept.bars.rows[2], badge)
            self.play(kept.replay(6))
        with self.say(
            "three",
            "The averaged line gets {wrong:# point|# points} wrong. [which] But which of the three "
            "is really best?",
            wrong=kept.wrong[2].count,
        ):
            self.play(Hide(badge), Show(Highlight(kept.bars.rows[2], color="averaged")))
            self.play(Show(pocket, last[1]), at="which")

    def axis_names(self) -> tuple[str, str]:
        return self.label("updates", "updates"), self.label("mistakes", "mistakes")

    def line_names(self) -> list[str]:
        return [
            self.label("last-name", "last"),
            self.label("pocket-name", "pocket"),
            self.label("averaged-name", "averaged"),
        ]

    @chapter("One axis is enough", on_plot=True)
    def fall(self) -> None:
        plot, fresh, line = self.plot, self.facts.fresh, self.facts.run.pocket
        dots, rule = Points(plot, fresh.X, fresh.y), kept_lines(plot)[1].show(line)
        wrong = dots.mistakes(line)
        missed = fresh.X[wrong.sizes > 0]
        with self.say(
            "risk",
            "What matters is how a rule does on fresh points, like these. [name] Its chance of a "
            "mistake on a fresh point is called its risk.",
        ):
            self.play(Hide(plot.dots), Show(rule), plot.move(window=Box.around(fresh.X)))
            self.play(dots.appear())
            meaning = self.label("meaning", "Risk: the chance of a mistake on a fresh point")
            self.play(wrong.grow(1.2), self.headline(meaning), at="name")
            self.play(self.define("risk", "risk", missed if len(missed) else rule, "mistake"))
        card = partial(card_clear_of, plot.to_frame(fresh.X), plot.area)
        useful = card(self.label("useful", "left to right, the classes differ"))
        useless = card(self.label("useless", "in height, they are alike"))
        with self.say(
            "height",
            "The two clouds differ only from left to right. [up] The height of a point tells us "
            "nothing about its class.",
        ):
            self.play(Hide(rule, wrong), Show(useful))
            self.play(cast_shadows(plot, 0, dots), until="up")
            self.play(Swap(useful, useless))
            self.play(cast_shadows(plot, 1, dots), until=END)
        rain = Rain(dots, self.mean, self.label("density", "density × share"))
        bells = Densities(rain.axes, self.mean, 0)
        with self.say("drop", "So [go] let every point fall onto the horizontal axis."):
            self.remove(dots).add(rain)
            self.play(Hide(useless))
            self.play(rain.fall(), at="go", until=END)
        with self.say("pile", "Stack them up, where they land."):
            self.play(Swap(plot, rain.axes), rain.pile(2.5))
        with self.say(
            "bells",
            "With more points, the stacks approach two bell curves: each class's density, times "
            "its share of the points.",
        ):
            self.play(Draw(bells.curves, run_time=2.5))
            self.play(Fade(rain, to=0.25, run_time=1))
        with self.say(
            "area",
            "The area under each curve is a share of all points. [half] Each class has one half.",
        ):
            share = self.label("share", "Area is a share of all points")
            self.play(Hide(rain), Show(bells.bodies, run_time=1.5), self.headline(share))
            self.play(Show(*halves(bells), lag=0.8, run_time=1.2), at="half")

    @chapter("Slide the threshold")
    def threshold(self) -> None:
        best = self.facts.source.bayes_risk
        names = [
            self.label("density", "density × share"),
            self.label("axis", "threshold"),
            self.label("triangles", "triangles"),
            self.label("circles", "+ circles"),
            self.label("risk", "risk"),
        ]
        view = Threshold(self.mean, names)
        place, bells, table = Parameter(view.first), view.bells, view.table
        view.following(place)
        self.add(view.axes, bells.curves, bells.bodies, Legend(self.data))
        with self.say(
            "cut",
            "On one axis, a boundary is just a threshold: [sides] plus one to its right, minus one "
            "to its left.",
        ):
            self.play(Draw(bells.cut))
            self.play(Show(*bells.tags[::-1], lag=1, run_time=2.5), at="sides")
        with self.say(
            "areas",
            "This area holds the triangles on the wrong side, [circles] and this one the circles. "
            "[sum] Together, they are the risk.",
        ):
            self.play(Show(bells.errors[0], table.head))
            self.play(Show(bells.errors[1], table.rows[0]), at="circles")
            self.play(Show(table.rows[1]), view.make_room(), at="sum")
            self.play(Show(view.chart, view.cursor, view.dot))
        with self.say("left", "Far to the left, we get most triangles wrong."):
            self.play(place.to(view.ends[0]), until=END)
        with self.say(
            "sweep",
            "Slide right, and one area shrinks as the other grows. The risk falls, then rises.",
        ):
            self.play(place.to(view.ends[1]), Draw(view.trace, run_time=2), until=END)
        with self.say(
            "wedge",
            "This [here] wedge between the curves is the price of picking the less likely class.",
        ):
            self.play(place.to(view.beyond, 1.3))
            self.play(Show(bells.waste, run_time=1), at="here")
        with self.say(
            "best",
            "It vanishes where the curves cross, halfway between the centers. [low] There the "
            "risk is lowest: {risk:.1%}.",
            risk=best,
        ):
            self.play(place.to(self.mean / 2), until="low")
            mark = Highlight(table.rows[1], color="mistake")
            self.play(Draw(level(view.chart, best)), Show(mark))
        with self.say(
            "classifier",
            "The rule that picks the likelier class at every point is the [term] Bayes classifier.",
        ):
            self.play(*(Pulse(tag, size=1.15, run_time=1.5) for tag in bells.tags))
            term = self.define("term", "Bayes classifier", view.foot, "bayes", on=view.axes)
            self.play(term, at="term")
        with self.say(
            "bayes",
            "No rule can do better, however curved or clever. [name] This floor, the least risk "
            "of any rule, is the Bayes risk.",
        ):
            self.play(Show(view.card(self.label("name", "Bayes risk"), best)), at="name")

    @chapter("A formula for the floor")
    def formula(self) -> None:
        mean = Parameter(self.mean)
        names = self.label("density", "density × share"), self.label("bayes", "Bayes risk")
        view = Tails(self.mean, *names).following(mean)
        bells, both = view.bells, view.both
        self.add(view.axes, bells.curves, bells.bodies, bells.cut, Legend(self.data))
        with self.say(
            "tail",
            "How large is that risk? [tail] The circles that we get wrong make up the tail of a "
            "bell. [half] It begins at a distance of m over two from the center.",
        ):
            self.play(Show(both[:2]))
            self.play(Show(bells.errors[1]), at="tail")
            self.play(Show(view.half), at="half")
        note = Note(both[3], self.label("share", "share of a bell in that tail"), "muted")
        with self.say(
            "phi",
            "The normal distribution function <Φ|`fie`> gives the share of a bell in such a "
            "tail. [half] We take half of it, since circles are half of all points.",
        ):
            self.play(Show(both[3], note, both[4], view.rest, lag=0.5, run_time=1.5))
            self.play(Show(both[2]), at="half")
        with self.say(
            "mirror",
            "The triangles' tail is the same size. [add] Add the two, and the factor of one half "
            "disappears.",
        ):
            self.play(mirror(bells), Swap(view.rest, both[5:]), Hide(note))
            self.play(both.morph(view.one, {2: 3}), at="add")
        with self.say(
            "value", "With m equal to {mean:g}, this gives the risk that we found.", mean=self.mean
        ):
            self.play(Show(view.value))
        with self.say(
            "apart",
            "Pull the classes apart, and the risk drops toward zero. [close] Push them together, "
            "and we can only toss a coin.",
        ):
            self.play(Hide(view.half), mean.to(view.widest), until="close")
            self.play(mean.to(0), until=END)
        with self.say("belongs", "This floor belongs to the problem, and not to the learner."):
            self.play(mean.to(self.mean), until=END)

    @chapter("Why we need the bias", on_plot=True)
    def origin(self) -> None:
        source, pose = self.facts.source, Parameter((-35, 0))
        risk, name = self.label("risk", "risk"), quoted(self.label("least", "best risk"))
        least = Formula(name, "=", "@negative[1/4]@", "+", "@positive[1/2 Phi(-m)]@", size=BODY + 4)
        bound = Formula(quoted(risk), ">=", least.terms[2], size=BODY + 4)
        clouds, box = Clouds(self.plot, self.mean), self.panel.below([least, bound])
        view = TiltChart(clouds, source, box, self.label("tilt", "tilt, in degrees"), risk)
        view.following(pose, tuple)
        with self.say(
            "pinned",
            "Without a bias, the line must pass through the origin, [center] the very center of "
            "the negative cloud.",
        ):
            question = self.label("question", "Can a line through the origin get there?")
            self.play(Hide(self.plot.dots), Show(clouds), self.headline(question))
            self.play(Draw(view.rule.line), Show(view.pin))
            self.play(Fade(clouds.positive, to=0.3), Pulse(clouds.negative, size=1.05), at="center")
        with self.ask(
            "guess", "How much of a round cloud does a boundary through its center get wrong?"
        ):
            pass
        quarter = level(view.chart, 0.25, "negative")
        with self.say(
            "halved",
            "Half of that cloud, however we turn the line. [quarter] That is already a quarter of "
            "all points.",
        ):
            self.play(Show(clouds.wrong[0]))
            self.play(pose.to((60, 0)), until="quarter")
            self.play(Show(bound, view.chart), Draw(quarter))
        with self.say(
            "upright",
            "Part of the positive cloud is wrong too, [turn] least of all with an upright line.",
        ):
            self.play(Fade(clouds.positive, to=1), Show(clouds.wrong[1], view.figure, view.dot))
            self.play(Draw(view.curve), until="turn")
            self.play(pose.to((0, 0)), until=END)
        with self.say(
            "sum",
            "So the best risk is one quarter, [tail] plus that tail: [here] {risk:.1%}.",
            risk=source.no_bias_risk,
        ):
            self.play(bound.morph(least))
            self.play(Pulse(least[4]), at="tail")
            self.play(Pulse(view.figure), at="here")
        with self.say(
            "freed",
            "The Bayes risk is lower. [go] With a bias, the line can slide over, and reach it.",
        ):
            self.play(Show(view.floor(self.label("bayes", "Bayes risk"))))
            self.play(Fade(view.curve, quarter, least, to=0.35), Hide(view.pin), at="go")
            self.play(pose.to((0, self.mean / 2)), until=END)

    @chapter("The idea", on_plot=True, panel=True)
    def idea(self) -> None:
        plot, facts, risks = self.plot, self.facts, self.facts.risks
        names = [*self.line_names(), self.label("bayes", "Bayes")]
        title, bars = risk_bars(self.panel.box, self.label("risk", "Risk"), names, max(risks))
        lines = [*kept_lines(plot), Boundary(plot, color="bayes", dashed=True, sides=False)]
        named, wrong = flags(plot, names), plot.dots.mistakes(facts.best)

        def reveal(i: int, line: Line, risk: float) -> None:
            self.play(
                Show(lines[i].show(line), named[i].show(line), bars.rows[i], wrong.show(line)),
                bars.grow(i, risk),
            )

        with self.say("ideal", "Back to our sample. The dashed line is the Bayes classifier."):
            self.play(Show(Clouds(plot, self.mean), title))
            reveal(3, facts.best, facts.source.bayes_risk)
        with self.say(
            "scores",
            "The last line has a risk of {last:.1%}. [pocket] The pocket line has {pocket:.1%}, "
            "[averaged] and the averaged line {averaged:.1%}.",
            last=risks[0],
            pocket=risks[1],
            averaged=risks[2],
        ):
            for i, line in enumerate(facts.lines):
                if i:
                    self.cue(COLORS[i])
                reveal(i, line, risks[i])
        if facts.sample_misleads:
            with self.say(
                "misleads",
                "The pocket beat the averaged line on our sample, yet its risk is higher. "
                "Empirical risk is only an estimate.",
            ):
                self.play(Show(mark := Highlight(*bars.rows[1:3])), Draw(lines[1].line))
            self.play(Hide(mark))
        with self.say(
            "close",
            "When classes overlap, the goal is not zero mistakes, [goal] but to come close to the "
            "Bayes risk.",
        ):
            idea = self.label("idea", "Aim for the Bayes risk, not for zero.")
            self.play(self.headline(idea), Fade(*lines[:3], to=0.35), Show(wrong.show(facts.best)))
            self.play(Draw(lines[3].line), Show(Highlight(bars.rows[3], color="bayes")), at="goal")
        self.wait(1)
