"""Experiments: where a learner's mistakes on fresh points come from, and which can be removed."""

import math

from manim import linear

from linclass.core.settings import Settings
from linclass.draw import (
    STAGE,
    Boundary,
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
from linclass.lessons.experiments.chart import FirstTrial, Trials, scale
from linclass.lessons.experiments.evidence import best_line
from linclass.lessons.experiments.facts import (
    DIMENSIONS,
    MARGIN_SIZES,
    MEANS,
    REPEATS,
    SIZES,
    Facts,
)
from linclass.lessons.experiments.views import Slides, StreetPicture, Strips, TrialPicture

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
        plot = views.ClassPlot(self.data, row, STAGE)
        rule, wrong = Boundary(plot, facts.line), plot.dots.mistakes(facts.line)
        names = self.label("own", "training error"), self.label("fresh-name", "test error")
        errors = FirstTrial(scale(facts.highest), facts.base, k, names)
        chart = exhibits.chart_of(self, self.label("errors", "error on the clouds"), errors)
        self.add(plot, plot.dots, Legend(self.data))
        with self.say(
            "open",
            "Here are {n} points from our two Gaussian clouds, [line] and the perceptron's line. "
            "[ask] How do we know whether it is any good?",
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
            card = notice(plot, plot.area, f"{names[0]}: {row.train_errors[k]:.1%}")
            self.play(plot.dots.swell(self.data.y != 0, 1.5))
            self.play(Show(card), at="name")
        fresh = views.FreshPoints(plot, facts.fresh, facts.line)
        with self.say(
            "fresh",
            "But it has already seen those answers. [exam] A fair exam needs fresh points. Here "
            "are {count}, from the same clouds.",
            count=row.test_points,
        ):
            self.play(Hide(plot.dots, wrong, rule.sides, card), at="exam")
            for batch in fresh.batches:
                self.play(Show(batch, run_time=0.7))
        with self.ask(
            "guess", "Roughly what share of fresh points will the perceptron's line get wrong?"
        ):
            pass
        with self.say(
            "exam",
            "It gets {rate:.1%} of them wrong. [name] That is its test error, a close estimate "
            "of its risk.",
            rate=row.risks[k],
        ):
            self.play(Show(fresh.wrong), Fade(fresh, to=0.5))
            self.play(plot.move(views.PICTURE, run_time=0.9), at="name")
            self.play(Show(chart.axes, errors.axes, errors.footer, errors.training, *chart.key[:2]))
            self.play(errors.test.grow(1.5))
        with self.say(
            "carries",
            "How well a learner carries over from its sample to fresh points is called [term] "
            "generalization. Only the test error can show it.",
        ):
            beside, axes = errors.test.top, errors.axes
            self.play(self.define("term", "generalization", beside, "weight", on=axes), at="term")
        best = Boundary(plot, best_line(row), color="bayes", dashed=True, sides=False)
        with self.say(
            "floor",
            "Compare it with the best possible boundary. [floor] Its risk, the Bayes risk, is the "
            "floor for every learner.",
        ):
            self.play(Draw(best.line, run_time=1.5))
            self.play(Show(errors.floor, chart.key[2]), at="floor")
        with self.say(
            "excess",
            "Whatever lies above the floor, [red] in red, could have been avoided. "
            "[ask] Where does such an excess come from, and how can we remove it?",
        ):
            self.play(Show(errors.test.excess), at="red")
            story = self.label("story", "Where does the excess come from?")
            self.play(self.headline(story), at="ask")

    @chapter("Was that just bad luck?")
    def repeats(self) -> None:
        facts, trial, lines = self.facts, Parameter(0), self.facts.base.lines[0]
        trials = Trials(scale(facts.highest), facts.base, self.label("axis", "trial"))
        chart = exhibits.chart_of(self, self.label("errors", "error on the clouds"), trials)
        captions = [self.label("caption", "trial {k}", k=k + 1) for k in range(REPEATS)]
        slides = Slides(
            [TrialPicture(text, facts.row, lines[: k + 1], k) for k, text in enumerate(captions)]
        ).following(trial)
        trials.follow(trial)
        self.add(slides, chart, trials.pairs, Legend(self.data))
        with self.say(
            "luck",
            "One trial proves little. [next] So draw a new sample, train again, and test again. A "
            "ring marks each training error, and a dot each test error.",
        ):
            self.play(trial.to(4, 5, linear), at="next", until=END)
        with self.say("again", "{repeats} samples give {repeats} lines.", repeats=REPEATS):
            self.play(trial.to(REPEATS - 1, 4, linear))
        with self.say(
            "picked",
            "We began with this trial, picked as the most misleading. [count] The test error is "
            "the higher one in {higher} of the {repeats}.",
            higher=facts.flattered,
            repeats=REPEATS,
        ):
            mark = Highlight(trials.pairs[facts.example])
            first = TrialPicture(captions[facts.example], facts.row, lines, facts.example)
            self.play(Swap(slides, first), Show(mark))
            self.play(Hide(mark), Draw(trials.rising, run_time=2), at="count")
        with self.say(
            "band",
            "Now take the averages. [band] An average of a few trials is itself uncertain. The "
            "standard error, drawn as a band, says how far off it typically is: the trials' "
            "standard deviation, over the square root of their number.",
        ):
            self.play(Fade(trials.pairs, to=0.25), Hide(trials.rising), Show(trials.means[1:]))
            name = self.label("error", "standard error")
            rule = chart.standard_error(name, self.label("deviation", "standard deviation"))
            self.play(Show(trials.bands), Swap(chart.key, rule), at="band")
            band = trials.means[2]
            self.play(self.define("error", "standard error", band, "weight", on=trials.axes))
        with self.say(
            "trust", "We call a difference clear only if it is more than twice its standard error."
        ):
            self.play(Draw(trials.gap(), run_time=2))
        if facts.too_good:
            with self.say(
                "too-good", "The training error is below the floor: too good to be true."
            ).optional():
                self.play(Draw(trials.means[1]))
        with self.say(
            "real", "This gap is clear. So it was not luck: training error flatters."
        ).when(facts.flatters) or self.say(
            "unclear", "This gap is not clear. These trials cannot tell the two errors apart."
        ):
            self.play(Show(trials.means[0]), Swap(rule, chart.key))
            self.play(self.headline(findings.flattery_claim(self, facts)))
        findings.number_finding(self, 1, findings.flattery_claim(self, facts))

    @chapter("Is the problem too hard?")
    def separation(self) -> None:
        facts, step = self.facts, Parameter(0)
        home = exhibits.first_trials(self, facts)
        chart = exhibits.open_on(self, facts, home, exhibits.trial_section(self, facts))
        asides.widen_the_gap(self, facts, View(home, chart.shown))
        captions = [self.label("mean-caption", "𝑚 = {mean}", mean=mean) for mean in MEANS]
        slides, section = (
            Slides.of(facts.means, captions).following(step),
            exhibits.mean_section(self, facts),
        )
        section.curves[0].following(step)
        with self.say("first", "Is the problem itself to blame?"):
            self.play(chart.begin(section), Swap(home, slides))
        with self.say("part", "Pull the clouds apart, and the floor itself drops."):
            self.play(step.to(section.last, 5, linear))
        follows = self.say("follows", "The risk follows it down.")
        with follows.when(facts.means.trend < 0) or findings.verdict(self, facts.means):
            self.play(Draw(section.curves[0].series[0].line, run_time=1.5))
        with self.say(
            "given",
            "But we seldom get to choose the problem. [back] So put the clouds back, and work on "
            "the red part.",
        ):
            self.play(Swap(slides, home), at="back")

    @chapter("Is it too little data?")
    def size(self) -> None:
        facts, (plain, averaged) = self.facts, self.facts.sizes
        home = exhibits.first_trials(self, facts)
        chart = exhibits.open_on(self, facts, home, exhibits.mean_section(self, facts))
        asides.add_points(self, facts, View(home, chart.shown))
        section, step, again = exhibits.size_section(self, facts), Parameter(0), Parameter(0)
        first, second = section.curves
        section.remove(second.following(again))
        first.following(step)
        slides, steady = exhibits.size_slides(self, plain), exhibits.size_slides(self, averaged)
        with self.say("overlap", "Perhaps the sample is too small. Let us keep doubling it."):
            self.play(chart.begin(section), Swap(home, slides.following(step)))
        with self.ask(
            "gather",
            "With {n} points, will the perceptron's lines gather, and its risk fall?",
            n=SIZES[-1],
        ):
            pass
        with self.say(
            "restless",
            "No. The risk shows no clear change. The perceptron cannot settle, so "
            "its last few updates decide where it ends.",
        ).when(facts.restless) or findings.verdict(self, plain):
            self.play(step.to(section.last, 7, linear))
        with self.say(
            "averaged",
            "Averaging the weights should steady it. [go] Give the averaged perceptron the very "
            "same samples.",
        ):
            self.play(Swap(slides, steady.following(again)), Fade(first, to=0.45), Show(second))
            self.play(again.to(section.last, 6, linear), at="go")
        gathers = self.say("gathers", "These lines gather, and their risk sinks toward the floor.")
        with gathers.when(facts.data_helps) or findings.verdict(self, averaged):
            self.play(Draw(steady.pictures[-1].fan, run_time=2))
            self.play(self.headline(findings.size_claim(self, facts)))
        findings.number_finding(self, 2, findings.size_claim(self, facts))
        self.play(Swap(steady, exhibits.first_trials(self, facts)), Fade(first, to=1))

    @chapter("Is it too many features?")
    def dimension(self) -> None:
        facts, step = self.facts, Parameter(0)
        home = exhibits.first_trials(self, facts)
        chart = exhibits.open_on(self, facts, home, exhibits.size_section(self, facts))
        features = [self.label("feature", "feature {k}", k=k) for k in (1, 2)]
        names = views.feature_names(home.plot, features)
        signal = views.caption(self.label("signal", "only feature 1 can carry a signal"))
        noise = views.caption(self.label("noise", "the others are pure noise"))
        with self.say(
            "ask",
            "Next, keep {n} points, but give each more features. [signal] Only the first can "
            "carry a signal. [noise] The rest are pure noise.",
            n=self.data.n,
        ):
            self.play(Fade(home.fan, home.own, home.best, to=0), Hide(home.caption))
            self.play(Show(signal, names[0]), cast_shadows(home.plot, 0), at="signal")
            self.play(Swap(signal, noise), Show(names[1]), cast_shadows(home.plot, 1), at="noise")
        slides, section = (
            exhibits.strip_slides(self, facts.dimensions),
            exhibits.dimension_section(self, facts),
        )
        slides.following(step)
        curve = section.curves[0].following(step)
        with self.say(
            "strips",
            "To see in many dimensions, place each point by its distance from the boundary. "
            "[fresh] Do the same for fresh points. Rings mark the mistakes.",
        ):
            self.play(Swap(View(home, noise, *names), slides), chart.begin(section))
            self.play(
                Show(mark := Highlight(slides.pictures[0].strips[1], margin=0.03)), at="fresh"
            )
            self.play(Hide(mark), at=END)
        with self.say(
            "add", "Now add noise, up to {d} features, and watch both strips.", d=DIMENSIONS[-1]
        ).optional():
            self.play(Pulse(slides.pictures[0].caption, size=1.08))
        with self.ask(
            "which",
            "With {d} features, nearly all noise, will the test error go up or down?",
            d=DIMENSIONS[-1],
        ):
            pass
        with self.say(
            "fooled",
            "It goes up. As the noise grows, the perceptron gets all its own points right, "
            "but more fresh points wrong.",
        ).when(facts.fooled) or findings.verdict(self, facts.dimensions):
            self.play(step.to(section.last, 6, linear))
            self.play(Show(name := section.name_training(self.label("error", "training error"))))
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
        asides.add_noise(self, facts, View(slides, chart.shown, gap, name))
        findings.number_finding(self, 3, findings.dimension_claim(self, facts))
        self.play(Swap(slides, exhibits.first_trials(self, facts)), Hide(gap, name))

    @chapter("Is it the learner?")
    def margins(self) -> None:
        facts = self.facts
        home = exhibits.first_trials(self, facts)
        chart = exhibits.open_on(self, facts, home, exhibits.dimension_section(self, facts))
        hard = StreetPicture(exhibits.name_of(self, "hard-svm"), *facts.street(soft=False))
        soft = StreetPicture(exhibits.name_of(self, "svm"), *facts.street(soft=True))
        section = exhibits.learner_section(self, facts.rivals, facts.highest)
        with self.say(
            "street",
            "The perceptron has no favorite line. Support vector machines do. "
            "[hard] Given a gap, the hard margin picks the line with the most room on either side.",
        ):
            self.play(Draw(home.fan, run_time=2), chart.begin(section.add(section.columns[0])))
            self.play(Swap(home, hard))
            self.play(hard.street.widen(2.5), at="hard")
        with self.say(
            "strays", "The soft margin lets points stray into that room, [pay] but charges for it."
        ):
            self.play(Swap(hard.whole, soft))
            self.play(soft.street.widen(), Show(soft.wrong))
            self.play(Draw(soft.slack, run_time=1.2), at="pay")
        asides.race_learners(self, facts, View(soft.whole, chart.shown))

    @chapter("Which one survives overlap?")
    def overlap(self) -> None:
        facts, step, most = self.facts, Parameter(0), MARGIN_SIZES[-1]
        section = exhibits.learner_section(self, facts.rivals, facts.highest)
        example = StreetPicture(exhibits.name_of(self, "svm"), *facts.street(soft=True)).whole
        exhibits.open_on(self, facts, example, section.add(section.columns[0]))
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
            self.play(Draw(hard.pictures[-1].crosses), Show(section.columns[1]), until=END)
        with self.say("always", "But the soft margin [soft] always has an answer."):
            self.play(Swap(hard, soft), at="soft")
        slides = exhibits.sample_slides(self, facts.rivals)
        with self.say(
            "same",
            "Now test all three on these samples: [perceptron] the perceptron, [hard-svm] the hard "
            "margin, [svm] and the soft margin.",
        ):
            self.play(Swap(soft, slides))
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
        learners = exhibits.learner_section(self, facts.rivals, facts.highest)
        earlier = exhibits.trial_section, exhibits.size_section, exhibits.dimension_section
        picture: View = exhibits.sample_slides(self, facts.rivals).show(2)
        chart = exhibits.open_on(self, facts, picture, learners.add(*learners.columns))
        averaged, many = facts.sizes[1], self.label("points", "{n} points", n=SIZES[-1])
        noisy = self.label("features", "{d} features", d=DIMENSIONS[-1])
        pictures = {
            findings.flattery_claim(self, facts): exhibits.first_trials(self, facts),
            findings.size_claim(self, facts): TrialPicture(
                many, averaged.rows[-1], averaged.lines[-1]
            ),
            findings.dimension_claim(self, facts): Strips(
                noisy, facts.dimensions.rows[-1], exhibits.strip_names(self)
            ),
            findings.overlap_claim(self, facts): exhibits.sample_slides(self, facts.rivals).show(2),
        }
        with self.say("four", "So what did the trials teach us? Here are our four findings."):
            self.play(chart.recall(*(section(self, facts) for section in earlier)))
        for section, (claim, new) in zip(chart.sections, pictures.items(), strict=True):
            with self.say("recap", "{claim}.", claim=claim):
                others = (each for each in chart.sections if each is not section)
                self.play(
                    Fade(*others, to=0.25),
                    Fade(section, to=1),
                    self.headline(claim),
                    Swap(picture, new),
                )
                picture = new
        with self.say(
            "close",
            "So judge a learner on fresh points, over many trials, [best] and against the best "
            "that any rule could do.",
        ):
            idea = self.label("idea", "Test on fresh points, many times, against the best possible")
            self.play(self.headline(idea), Fade(*chart.sections, to=1))
            self.play(Draw(*(each.dashes for each in chart.sections), run_time=2), at="best")
        self.wait(1)
