"""Experiments: where a learner's mistakes on fresh points come from, and which can be removed."""

import math

from manim import linear

from linclass.core.settings import Settings
from linclass.draw import (
    STAGE,
    Draw,
    Fade,
    Hide,
    Highlight,
    Legend,
    Parameter,
    Pulse,
    Show,
    Swap,
    View,
)
from linclass.draw.plot.remarks import cast_shadows, notice
from linclass.errors import LinclassError
from linclass.lecture import END, Lecture, chapter
from linclass.lessons.experiments import asides, exhibits, findings, views
from linclass.lessons.experiments.chart import FindingsChart, Trials
from linclass.lessons.experiments.facts import (
    DIMENSIONS,
    MARGIN_SIZES,
    MEANS,
    REPEATS,
    SIZES,
    Facts,
)
from linclass.lessons.experiments.views import (
    PICTURE,
    WHOLE,
    Exam,
    PartingClouds,
    Slides,
    StreetPicture,
    TrialPicture,
)

MOST_VISITS = 500_000


class Experiments(Lecture):
    title = "Measuring a learner"
    summary = "A line can fit its sample and fail on fresh points. Repeated trials show why."
    defaults = {"n": 20, "mean": 2.0, "gap": 0.1, "seed": 0, "C": 1.0, "max_epochs": 100}
    key_moment = ("size.averaged", "size.gathers")
    poster = "size.averaged"

    @classmethod
    def resolve(cls, settings: Settings) -> Settings:
        if settings.data is not None:
            raise LinclassError(
                "experiments draws fresh points from both the separable and the gaussian "
                "generator, so it cannot use --data. The lectures for your own data are "
                "perceptron and soft-margin, and 'linclass experiment' takes other generators."
            )
        return super().resolve(settings)

    def prepare(self) -> None:
        chosen = self.settings
        if max(chosen.n or 0, *SIZES) * (chosen.max_epochs or 0) > MOST_VISITS:
            raise LinclassError(
                f"experiments allows {MOST_VISITS:,} visits in a run: --max-epochs times -n, or "
                f"times {SIZES[-1]} if that is more. Lower them, or use 'linclass experiment'."
            )
        if math.inf == chosen.C:
            raise LinclassError("experiments already shows the hard margin. Give a finite -C.")
        self.facts = Facts(chosen)
        self.records["experiment"], self.data = self.facts.record("gaussian"), self.facts.sample

    @chapter("A line, and its exam")
    def trial(self) -> None:
        facts, row, k = self.facts, self.facts.row, self.facts.example
        exam, errors = Exam(facts, STAGE), exhibits.first_errors(self, facts)
        plot, rule = exam.plot.close_up(), exam.rule
        chart = exhibits.chart_of(self, self.label("errors", "error on the clouds"), errors)
        self.add(plot, plot.dots, Legend(self.data))
        wrong = plot.dots.mistakes(facts.line)
        with self.say(
            "open",
            "Here are {n} points from two overlapping Gaussian clouds, [line] and the "
            "perceptron's line. [ask] How do we know whether it is any good?",
            n=self.data.n,
        ):
            self.play(Draw(rule.line), Show(rule.sides, wrong), at="line")
            question = self.label("question", "How do you know that a line is any good?")
            self.play(self.headline(question), at="ask")
        with self.say(
            "train",
            "It gets {wrong} of them wrong. [name] That share is its training error.",
            wrong=wrong.count,
        ).when(wrong.count) or self.say(
            "perfect",
            "It looks perfect. Every point is right, [name] so its training error is zero.",
        ):
            name = self.label("own", "training error")
            card = notice(plot, plot.area, f"{name}: {row.train_errors[k]:.1%}")
            self.play(plot.dots.swell(self.data.y != 0, 1.5))
            self.play(Show(card), at="name")
        with self.say(
            "fresh",
            "But it has already seen those answers. [exam] To be fair, we need fresh points. "
            "Here are {count}, from the same clouds.",
            count=row.test_points,
        ):
            self.play(Hide(card), plot.overview(2))
            self.play(Hide(plot.dots, wrong, rule.sides), at="exam")
            for batch in exam.fresh:
                self.play(Show(batch, run_time=0.7))
        with self.ask(
            "guess", "Roughly what share of fresh points will the perceptron's line get wrong?"
        ):
            pass
        with self.say(
            "exam",
            "It gets {rate:.1%} of them wrong, marked in red. [name] That is its test error, a "
            "close estimate of its risk.",
            rate=row.risks[k],
        ):
            self.play(Show(exam.wrong), Fade(exam.fresh, to=0.5))
            self.play(plot.move(PICTURE, run_time=0.9), at="name")
            self.play(Show(chart.axes, errors.axes, errors.footer, errors.training, *chart.key[:2]))
            self.play(errors.test.grow(1.5))
        with self.say(
            "carries",
            "How well a learner carries over from its sample to fresh points is called [term] "
            "generalization. Only the test error can show it.",
        ):
            term = self.define("term", "generalization", [errors.test.top], on=errors.axes)
            self.play(term, at="term")
        with self.say(
            "floor",
            "Even the best possible boundary makes some mistakes. [floor] Their share is the Bayes "
            "risk: a floor for risk, though not for training error.",
        ):
            self.play(Draw(exam.best.line), Hide(exam.wrong), Fade(rule.line, to=0.3))
            self.play(Show(exam.unavoidable))
            self.play(Show(errors.floor, chart.key[2]), at="floor")
        with self.say(
            "excess",
            "The best boundary avoids [red] all the error above that floor. [ask] What causes the "
            "extra mistakes? Let us go through the suspects.",
        ):
            self.play(Hide(exam.unavoidable), Show(exam.wrong), Fade(rule.line, to=1))
            self.play(Show(errors.test.excess), at="red")
            story = self.label("story", "What causes the extra mistakes?")
            self.play(self.headline(story), at="ask")

    @chapter("Was that just bad luck?")
    def repeats(self) -> None:
        facts, trial = self.facts, Parameter(0)
        exam, errors = Exam(facts, PICTURE), exhibits.first_errors(self, facts)
        trials = Trials(errors.axes.y, facts.base, facts.order, self.label("axis", "trial"))
        chart = exhibits.chart_of(self, self.label("errors", "error on the clouds"), trials)
        slides = exhibits.trial_slides(self, facts).following(trial)
        columns = View(errors, errors.training, errors.test, errors.test.excess)
        trials.follow(trial)
        Fade(exam.fresh, to=0.5).skip()
        self.add(exam, chart.axes, chart.key, columns, Legend(self.data))
        with self.say(
            "luck",
            "The first suspect is bad luck. [next] Draw a new sample, train again, and test "
            "again. In the chart, rings are training errors, and dots are test errors.",
        ):
            self.play(Hide(exam, columns), Show(slides, trials), trials.take_from(errors))
            self.add(trials.pairs)
            self.play(trial.to(4, 5, linear), at="next", until=END)
        with self.say(
            "again", "After {repeats} trials, we have a whole fan of lines.", repeats=REPEATS
        ):
            self.play(trial.to(REPEATS - 1, 4, linear))
        with self.say(
            "picked",
            "Our first trial was picked as the most misleading. [count] Overall, the test error is "
            "higher than the training error in {higher} of the {repeats} trials.",
            higher=facts.flattered,
            repeats=REPEATS,
        ):
            self.play(Hide(slides))
            self.play(chart.widen())
            self.play(Show(mark := Highlight(trials.pairs[0])))
            self.play(Hide(mark), Draw(trials.rising, run_time=2), at="count")
        self.take_averages(chart, trials)
        findings.number_finding(self, 1, findings.flattery_claim(self, facts))
        self.play(exhibits.go_home(self, facts))

    def take_averages(self, chart: FindingsChart, trials: Trials) -> None:
        """The spread of single trials narrows to the standard error, and leaves a gap to judge."""
        facts, count = self.facts, Parameter(1, log=True)
        name = self.label("error", "standard error")
        rule = chart.standard_error(name, self.label("deviation", "standard deviation"))
        with self.say(
            "scatter",
            "Single trials scatter widely. [spread] These bands show their standard deviation.",
        ):
            self.play(Hide(trials.rising))
            self.play(Show(trials.following(count).bands), at="spread")
        with self.say(
            "band",
            "An average is much steadier. [band] The standard error says how far off it "
            "typically is: the standard deviation, divided by the square root of the number of "
            "trials.",
        ):
            self.play(Fade(trials.pairs, to=0.3), Draw(trials.means))
            self.play(count.to(REPEATS, 2.5), Swap(chart.key, rule), at="band")
            band = trials.means[1]
            self.play(self.define("error", "standard error", band, "weight", on=trials.axes))
        with self.say(
            "trust", "We call a difference clear only if it is more than twice its standard error."
        ):
            key = chart.gap_key(
                self.label("difference", "test minus training error"),
                self.label("twice", "twice its standard error"),
            )
            self.play(Swap(rule, key), Draw(trials.gap(), run_time=1.5))
            self.play(Draw(trials.least_clear_gap(), run_time=1.5))
        if facts.too_good:
            with self.say(
                "too-good", "The training error is below the floor: too good to be true."
            ).optional():
                self.play(Draw(trials.means[0]))
        with self.say(
            "real", "This gap is clear, so it is hardly just luck. Training error flatters."
        ).when(facts.flatters) or self.say(
            "unclear", "This gap is not clear. These trials cannot tell the two errors apart."
        ):
            self.play(Show(between := trials.between()), Hide(trials.bands))
            self.play(self.headline(findings.flattery_claim(self, facts)))
        if facts.above_floor:
            with self.say(
                "above",
                "The average test error is clearly above the floor, so the extra mistakes need "
                "another cause.",
            ):
                self.play(Hide(between), Show(trials.red))

    @chapter("Is the problem too hard?")
    def separation(self) -> None:
        facts, apart, step = self.facts, Parameter(0), Parameter(0)
        home = exhibits.open_at_home(self, facts)
        asides.widen_the_gap(self, facts, home)
        captions = [self.label("mean-caption", "𝑚 = {mean}", mean=mean) for mean in MEANS]
        slides = Slides.of(facts.means, captions).following(step)
        clouds = PartingClouds(
            self.label("unavoidable", "red: the best boundary's mistakes"), facts
        )
        section = exhibits.mean_section(self, facts)
        chart, curve = exhibits.clouds_chart(self, section), section.curves[0].following(step)
        section.remove(section.floor, curve)
        with self.say(
            "first",
            "The second suspect is the problem itself. [overlap] Overlap explains the floor: no "
            "boundary can get every point right.",
        ):
            self.play(Swap(home, clouds.following(apart).wide()), at="overlap")
        with self.say("part", "Pull the clouds apart, and the floor itself drops."):
            self.play(clouds.make_room(chart))
            self.play(apart.to(section.last, 4), Draw(section.dashes, run_time=4))
        follows = self.say("follows", "The perceptron's risk follows it down.")
        with follows.when(facts.means.trend < 0) or findings.verdict(self, facts.means):
            self.play(Swap(clouds, slides), Show(section.floor[0], curve))
            self.play(step.to(section.last, 3.5, linear))
        with self.say(
            "given",
            "But our question was about the error above the floor. [back] So put the clouds back, "
            "and ask why the lines stray from the best one.",
        ):
            self.play(exhibits.go_home(self, facts), at="back")

    @chapter("Is it too little data?")
    def size(self) -> None:
        facts, (plain, averaged) = self.facts, self.facts.sizes
        home = exhibits.open_at_home(self, facts)
        asides.add_points(self, facts, home)
        section, step, again = exhibits.size_section(self, facts), Parameter(0), Parameter(0)
        first, second = section.curves
        section.remove(second.following(again))
        first.following(step)
        slides, steady = exhibits.size_slides(self, plain), exhibits.size_slides(self, averaged)
        with self.say(
            "overlap", "The third suspect is a small sample. Let us keep doubling its size."
        ):
            self.play(home.make_room(exhibits.clouds_chart(self, section)))
            self.play(Swap(home, slides.following(step)))
        with self.ask(
            "gather",
            "With {n} points, will the perceptron's lines gather, and its risk fall?",
            n=SIZES[-1],
        ):
            self.play(Draw(slides.pictures[0].fan, run_time=2))
        with self.say(
            "restless",
            "No. Compare the two ends: {many} points do not clearly beat {few}. When no line "
            "separates the sample, the perceptron never settles. Its last few updates decide.",
            few=SIZES[0],
            many=SIZES[-1],
        ).when(facts.restless) or findings.verdict(self, plain):
            self.play(step.to(section.last, 4, linear))
            self.play(Show(ends := first.chord()))
            if facts.restless:
                last = slides.pictures[-1]
                self.play(Fade(last.fan, to=0.25), last.replay(facts.last_lines))
        with self.say(
            "averaged",
            "Averaging the weights over the run should steady it. [go] Here is the averaged "
            "perceptron, on the very same samples.",
        ):
            steady.following(again)
            self.play(Swap(slides, steady), Fade(first, to=0.45), Show(second), Hide(ends))
            self.play(again.to(section.last, 6, linear), at="go")
        gathers = self.say("gathers", "These lines gather, and their risk sinks toward the floor.")
        with gathers.when(facts.data_helps) or findings.verdict(self, averaged):
            self.play(Draw(steady.pictures[-1].fan, run_time=2))
            self.play(self.headline(findings.size_claim(self, facts)))
        findings.number_finding(self, 2, findings.size_claim(self, facts))
        self.play(exhibits.go_home(self, facts))

    @chapter("Is it too many features?")
    def dimension(self) -> None:
        facts, step = self.facts, Parameter(0)
        home = exhibits.open_at_home(self, facts)
        signal = self.label("signal", "only feature 1 can carry a signal")
        plane = TrialPicture(signal, facts.row, facts.base.lines[0], fanned=()).wide()
        plane.remove(plane.best, plane.own, plane.caption)
        features = [self.label("feature", "feature {k}", k=k) for k in (1, 2)]
        names = views.feature_names(plane.plot, features)
        noise = views.caption(self.label("noise", "every feature but the first is pure noise"))
        with self.say(
            "ask",
            "The fourth suspect is useless features. Keep {n} points, but give each point more "
            "features. [signal] Only the first can carry a signal. [noise] The rest are pure "
            "noise.",
            n=self.data.n,
        ):
            self.play(Hide(home, run_time=1.2), Show(plane, run_time=1.2))
            self.play(Show(plane.caption, names[0]), cast_shadows(plane.plot, 0), at="signal")
            self.play(Swap(plane.caption, noise), Show(names[1]), at="noise")
            self.play(cast_shadows(plane.plot, 1))
        slides = exhibits.strip_slides(self, facts.dimensions).following(step)
        section, strips = exhibits.dimension_section(self, facts), slides.pictures[0].wide()
        chart, curve = exhibits.clouds_chart(self, section), section.curves[0].following(step)
        with self.say(
            "strips",
            "To see in many dimensions, place each point by its distance from the boundary. "
            "[fresh] Do the same for fresh points. Rings mark the mistakes.",
        ):
            self.play(Hide(noise, *names), Show(plane.own))
            self.play(plane.turn_upright())
            self.play(Swap(View(plane, plane.own), View(strips.strips[0], strips.caption)))
            self.play(Show(strips.strips[1]), at="fresh")
            self.add(slides)
        with self.say(
            "add", "Now add noise, up to {d} features, and watch both strips.", d=DIMENSIONS[-1]
        ).optional():
            self.play(Pulse(strips.caption, size=1.08))
        with self.ask(
            "which",
            "With {d} features, nearly all noise, will the test error go up or down?",
            d=DIMENSIONS[-1],
        ):
            self.play(strips.make_room(chart))
        with self.say(
            "fooled",
            "It goes up. As the noise grows, the perceptron gets all its own points right, "
            "but more fresh points wrong.",
        ).when(facts.fooled) or findings.verdict(self, facts.dimensions):
            self.play(step.to(section.last, 6, linear))
            self.play(Show(section.name_training(self.label("error", "training error"))))
        with self.say(
            "overfit",
            "It has learned the noise. Fitting the accidents of a sample, at a cost on fresh "
            "points, [name] is called overfitting.",
        ).when(facts.overfits) or self.say(
            "no-overfit",
            "Fitting the accidents of a sample, at a cost on fresh points, [name] is called "
            "overfitting. These trials do not clearly show it.",
        ):
            self.play(Draw(gap := curve.gap(), run_time=1.5))
            term = self.define("overfitting", "overfitting", gap, "mistake", on=section.axes)
            if not facts.overfits:
                term.term.remove(term.term.leader)  # which would pin the word on this result
            self.play(term, self.headline(findings.dimension_claim(self, facts)), at="name")
        asides.add_noise(self, facts, exhibits.on_stage(self))
        findings.number_finding(self, 3, findings.dimension_claim(self, facts))
        self.play(exhibits.go_home(self, facts))

    @chapter("Is it the learner?")
    def margins(self) -> None:
        facts = self.facts
        home = exhibits.open_at_home(self, facts)
        hard = StreetPicture(exhibits.name_of(self, "hard-svm"), *facts.street(soft=False))
        soft = StreetPicture(exhibits.name_of(self, "svm"), *facts.street(soft=True))
        with self.say(
            "last",
            "The last suspect is the learner. The perceptron's lines scatter, and its rule "
            "prefers no separating line to another.",
        ):
            self.play(Draw(home.fan, run_time=3))
        with self.say(
            "street",
            "Support vector machines have a favorite. [hard] A hard margin picks the separating "
            "line with the most room on either side.",
        ):
            self.play(Swap(home, hard))
            self.play(hard.street.widen(3), at="hard")
        with self.say(
            "strays",
            "A soft margin lets points stray into that room, [pay] but charges each by how far it "
            "strays.",
        ):
            self.play(Swap(hard.whole, soft))
            self.play(soft.street.widen(), Show(soft.wrong))
            self.play(Draw(soft.slack, run_time=1.2), at="pay")
        asides.race_learners(self, facts, soft.whole)

    @chapter("Which one survives overlap?")
    def overlap(self) -> None:
        facts, step, most = self.facts, Parameter(0), MARGIN_SIZES[-1]
        section = exhibits.learner_section(self, facts.rivals, facts.rivals.highest)
        example = StreetPicture(exhibits.name_of(self, "svm"), *facts.street(soft=True)).whole
        self.add(example, Legend(self.data))
        hard = Slides(
            [exhibits.gallery(self, facts, "hard-svm", n) for n in MARGIN_SIZES]
        ).following(step)
        soft = exhibits.gallery(self, facts, "svm", most)
        with self.say(
            "few",
            "Here are {repeats} samples from the clouds, of just {n} points. [streets] Each gets "
            "a hard margin, or a cross if no line separates it.",
            repeats=REPEATS,
            n=MARGIN_SIZES[0],
        ):
            self.play(Swap(example, hard.pictures[0].samples))
            self.play(
                Show(hard.pictures[0].streets, hard.pictures[0].crosses, hard.pictures[0].caption),
                at="streets",
            )
            self.add(hard)
        with self.say(
            "more", "Now take larger samples. A single stray point can rule out every line."
        ):
            self.play(step.to(len(MARGIN_SIZES) - 1, 5, linear))
        left = REPEATS - facts.rivals.rows[1].not_separable
        with self.say(
            "some", "With {n} points, {k:# hard margin is|# hard margins are} left.", n=most, k=left
        ).when(left) or self.say("none", "With {n} points, not one hard margin is left.", n=most):
            self.play(Draw(hard.pictures[-1].crosses), until=END)
        with self.say("always", "But the soft margin [soft] always has an answer."):
            self.play(Swap(hard, soft), at="soft")
        slides = exhibits.sample_slides(self, facts.rivals)
        with self.say(
            "same",
            "Now test all three on these samples: [perceptron] the perceptron, [hard-svm] the hard "
            "margin, [svm] and the soft margin.",
        ):
            self.play(Swap(soft, View(slides, exhibits.clouds_chart(self, section))))
            asides.compare(self, section, slides)
        with self.say(
            "lead", "On the same points, the soft margin comes clearly closer to the floor."
        ).when(facts.soft_wins) or self.say(
            "tie", "Here the soft margin has no clear lead over the perceptron."
        ):
            self.play(
                Draw(slides.pictures[-1].fan, run_time=2),
                self.headline(findings.overlap_claim(self, facts)),
            )
        findings.number_finding(self, 4, findings.overlap_claim(self, facts))

    @chapter("The idea")
    def idea(self) -> None:
        facts = self.facts
        chart, home = exhibits.summary(self, facts), exhibits.first_trials(self, facts)
        claims = (
            findings.flattery_claim(self, facts),
            findings.size_claim(self, facts),
            findings.dimension_claim(self, facts),
            findings.overlap_claim(self, facts),
        )
        self.add(chart.axes, chart.key)
        with self.say("four", "So what have we learned? Here are four findings, on one scale."):
            self.play(Show(*chart.sections, lag=0.8, run_time=3))
        for section, claim in zip(chart.sections, claims, strict=True):
            with self.say("recap", "{claim}.", claim=claim):
                others = (each for each in chart.sections if each is not section)
                self.play(Fade(*others, to=0.25), Fade(section, to=1), self.headline(claim))
                self.wait(1.6)
        exam = Exam(facts, WHOLE)
        with self.say(
            "close",
            "So judge a learner on fresh points, over many trials, [best] and against the best "
            "that any rule could do.",
        ):
            idea = self.label("idea", "Test on fresh points, many times, against the best possible")
            self.play(self.headline(idea), Swap(chart, View(exam.plot.frame, exam.fresh)))
            self.play(Draw(home.fan, run_time=2), Fade(exam.fresh, to=0.45))
            self.play(Draw(home.best.line, run_time=1.5), at="best")
        self.wait(1)
