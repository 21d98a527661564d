"""Experiments: how to measure a learner, and four things that the measurements show."""

import math
from contextlib import AbstractContextManager
from dataclasses import replace

from manim import Animation

from linclass.core.settings import Settings
from linclass.draw.densities import Clouds
from linclass.draw.motion import Draw, Fade, Hide, Pulse, Show, Swap
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.legend import Legend
from linclass.draw.plot.linear import Boundary
from linclass.draw.plot.remarks import cast_shadows
from linclass.draw.shape import View
from linclass.draw.style import PANEL, SMALL, STAGE
from linclass.draw.text.cards import CaptionStrip, conclusion
from linclass.draw.text.formula import Formula, Highlight
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Question, Words, stack
from linclass.errors import LinclassError
from linclass.learn import Dataset
from linclass.learn.claims import VISIBLE, Estimate, trend
from linclass.lecture import END, Lecture, chapter
from linclass.lessons.experiments.columns import FLOOR_NAME, Column, Columns
from linclass.lessons.experiments.comparisons import LineUp, Recap
from linclass.lessons.experiments.facts import (
    DIMENSIONS,
    GAPS,
    MARGIN_SIZES,
    MEANS,
    REPEATS,
    RIVALS,
    SIZES,
    Rows,
    Study,
)
from linclass.lessons.experiments.streets import Gallery, Preview
from linclass.lessons.experiments.trials import (
    Slides,
    Stages,
    Strips,
    Tally,
    crowd,
    crowd_in_batches,
    model_color,
)
from linclass.lessons.shared.bands import BandChart, Curve, swept_axis
from linclass.lessons.shared.evidence import best_line, line_misses, lines_of, sample_of

MOST_VISITS = 500_000
PICTURE, CHART = STAGE.columns(1, 1.5, gap=0.35)
TWINS = STAGE.columns(1, 1, gap=0.2)

Speaking = AbstractContextManager[None]


class Experiments(Lecture):
    title = "Measuring a learner"
    summary = (
        "Training error flatters. Repeated trials on fresh points show what a learner is worth."
    )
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
        self.study = Study(chosen)
        self.records["experiment"] = self.study.base
        self.base, self.example = self.study.base.rows[0], self.study.most_flattered
        self.data = sample_of(self.base, self.example)

    def name_of(self, key: str) -> str:
        return {
            "perceptron": self.label("perceptron", "perceptron"),
            "averaged": self.label("averaged", "averaged"),
            "hard-svm": self.label("hard", "hard margin"),
            "svm": self.label("soft", "soft margin"),
            "bayes": self.label("bayes", "Bayes risk"),
            "training": self.label("training", "training"),
            "test": self.label("test", "test"),
        }[key]

    def flattery_claim(self) -> str:
        if self.study.supports("flattery"):
            return self.label("flatters", "Training error flatters")
        return self.label("fair", "Here, training error is not clearly lower")

    def size_claim(self) -> str:
        if self.study.supports("size"):
            return self.label("helps", "More data helps a steady learner")
        return self.label("no-help", "On the clouds, more data brings no clear gain")

    def dimension_claim(self) -> str:
        if self.study.supports("dimension"):
            return self.label("hurts", "Useless features raise the risk")
        return self.label("no-harm", "On the clouds, useless features do no clear harm")

    def overlap_claim(self) -> str:
        if self.study.supports("overlap"):
            return self.label("wins", "With overlap, a soft margin beats the perceptron")
        return self.label("no-lead", "On the clouds, a soft margin has no clear lead")

    def conclude(self, k: int, claim: str, *shown: Animation) -> None:
        """Say the k-th finding, and put it in the place of the chapter's heading."""
        with self.say("finding", "That is finding number {k}. [claim] {claim}.", k=k, claim=claim):
            self.play(*shown, until="claim")
            self.play(Swap(self.heading, conclusion(f"{k}. {claim}")))
        self.wait(0.6)

    def clear_stage(self) -> None:
        kept = (CaptionStrip, Legend)
        self.play(
            Hide(*(m for m in self.mobjects if m != self.heading and not isinstance(m, kept)))
        )

    def risk_chart(self, axis: Axis, *models: Rows, **more: Curve) -> BandChart:
        """Chart the risk of each model over its rows, above the Bayes risk."""
        floor = [row.bayes_risk for row in models[0]]
        curves = {"bayes": Curve.exact(self.name_of("bayes"), "bayes", floor)}
        for rows in models:
            key, risks = rows[0].model, [Estimate.of(row.risks) for row in rows]
            curves[key] = Curve(self.name_of(key), model_color(key), risks)
        title = (
            self.label("gaussian", "Risk on Gaussian clouds")
            if models[0][0].data == "gaussian"
            else self.label("separable", "Risk on separable classes")
        )
        return BandChart(CHART, axis, axis.ticks or (), curves | more, title)

    def sweep(self, slides: Slides, chart: BandChart, *keys: str) -> None:
        """Grow curves for the rest of the line, while the picture keeps pace."""
        stops = chart.x.fraction(chart.xs)
        self.play(slides.follow(stops, 10), chart.grow(*keys, run_time=10), until=END)

    def verdict(
        self, chart: BandChart, key: str, expected: int | None, line: Speaking, *then: Animation
    ) -> None:
        """Ring the ends of a curve. Say `line` if its trend is as expected, or else what it is."""
        values = chart.curves[key].values
        if (found := trend(values[0], values[-1])) != expected:
            line = [
                self.say("level", "Here the risk shows no clear change."),
                self.say("climbs", "Here the risk climbs."),
                self.say("falls", "Here the risk falls."),
            ][found]
        with line:
            self.play(Show(*(ends := [chart.pick(key, i) for i in (0, -1)]), lag=1, run_time=1.6))
            if then:
                self.play(*then, until=END)
        self.play(Hide(*ends, run_time=0.2))

    @chapter("One trial")
    def trial(self) -> None:
        row, data, k = self.base, self.data, self.example
        test, line = Dataset(*row.trial(k)[1]), lines_of([row])[0][k]
        plot = Plot(data, include=Clouds.extent(row.mean or 0))
        rule = Boundary(plot, line.w, line.b)
        question = Question(self.label("question", "How do you know that a line is any good?"))
        own, fresh = PANEL.inset(0, FLOOR_NAME, 0, 0).columns(1, 1)
        columns = [
            Column(
                own, self.label("own", "training error"), "muted", Estimate(row.train_errors[k], 0)
            ),
            Column(
                fresh, self.label("fresh-name", "test error"), "mistake", Estimate(row.risks[k], 0)
            ),
        ]
        bars = Columns(PANEL, columns, row.bayes_risk, self.name_of("bayes"))
        with self.say(
            "open",
            "Here are {n} points from our two Gaussian clouds, [line] and the perceptron's line. "
            "[ask] How do we know whether it is any good?",
            n=data.n,
        ):
            self.play(Show(plot, plot.legend))
            self.play(plot.dots.appear(), until="line")
            self.play(Draw(rule.line), Show(rule.sides))
            self.cue("ask")
            self.play(Show(question))
        wrong, rings = line_misses(line, data), plot.dots.rings(color="mistake")
        if wrong.any():
            said = self.say(
                "train",
                "It gets {wrong} of them wrong. [name] That share is its training error.",
                wrong=int(wrong.sum()),
            )
        else:
            said = self.say(
                "perfect",
                "It looks perfect. Every point is right, [name] so its training error is zero.",
            )
        with said:
            self.play(rings.change(wrong), plot.dots.swell(~wrong), until="name")
            if wrong.any():
                self.play(Hide(question))
            self.play(Show(bars), bars.grow(0))
        batches = crowd_in_batches(plot, test)
        with self.say(
            "fresh",
            "But it has already seen those answers. [exam] A fair exam needs fresh points. Here "
            "are {count}, from the same clouds.",
            count=test.n,
        ):
            self.play(plot.dots.swell(data.y != 0, 1.5))
            self.cue("exam")
            self.play(Hide(plot.dots, rings, rule.sides))
            for batch in batches:
                self.add(batch)
                self.wait(0.4)
        missed = line_misses(line, test)
        with self.say(
            "exam",
            "Now mark every mistake. [name] The line gets {rate:.1%} of the fresh points wrong. "
            "That is its test error, a close estimate of its risk.",
            rate=row.risks[k],
        ):
            self.remove(*batches)
            self.add(
                crowd(plot, test, ~missed, opacity=0.3), crowd(plot, test, missed, "mistake", 1)
            )
            self.play(Hide(question))
            self.cue("name")
            self.play(bars.grow(1, 2.5))
            self.play(Show(mark := Highlight(bars.bars[1][2:], color="mistake")))
        best = best_line(row)
        ideal = Boundary(plot, best.w, best.b, color="bayes", dashed=True, sides=False)
        with self.say(
            "floor",
            "Compare it with the best possible boundary. [floor] Its risk, the Bayes risk, is the "
            "floor for every learner.",
        ):
            self.play(Hide(mark), Draw(ideal.line, run_time=1.5))
            self.cue("floor")
            self.play(Draw(bars.floor[0], run_time=1.5), Show(bars.floor[1]))

    @chapter("Was that just luck?")
    def repeats(self) -> None:
        row, (training, test) = self.base, self.study.contrast("flattery")
        axis = Axis(0, REPEATS + 1, self.label("axis", "trial"), ticks=(1, 5, 10, 15, 20))
        curves = {
            "bayes": Curve.exact(self.name_of("bayes"), "bayes", [row.bayes_risk] * 2),
            "test": Curve(self.name_of("test"), "mistake", [test] * 2),
            "training": Curve(self.name_of("training"), "muted", [training] * 2),
        }
        top, title = max(*row.risks, *row.train_errors, 0.01), self.label("errors", "Error")
        chart = BandChart(CHART, axis, (0.4, REPEATS + 0.6), curves, title, top=top, dots=False)
        captions = [self.label("caption", "trial {k}", k=k + 1) for k in range(REPEATS)]
        tally = Tally(PICTURE, chart, row, captions)
        key = tally.key(chart.head, self.name_of("training"), self.name_of("test"))
        self.play(Show(tally.stages.plot, tally, chart, key, Legend(self.data)))
        with self.say(
            "luck",
            "One trial proves little. [next] So draw a new sample, train again, and test again. A "
            "ring marks each training error, and a dot each test error.",
        ):
            self.cue("next")
            self.play(tally.repeat(5), until=END)
        with self.say(
            "again", "We do that {repeats} times, each with a line of its own.", repeats=REPEATS
        ):
            self.play(tally.repeat(REPEATS), run_time=5)
        higher = int((row.risks > row.train_errors).sum())
        if higher:
            with self.say(
                "picked",
                "Our first example was this one, picked as the most misleading. [count] In all, "
                "the test error is higher in {higher} of the {repeats} trials.",
                higher=higher,
                repeats=REPEATS,
            ):
                mark = tally.single_out(self.example)
                self.play(tally.recall(self.example), Show(mark))
                self.cue("count")
                self.play(Hide(mark), Draw(tally.rising, run_time=2.5))
        name = quoted(self.label("error", "standard error"))
        spread = quoted(self.label("deviation", "standard deviation"))
        rule = Formula(f"{name} = {spread} slash sqrt({REPEATS})", size=SMALL - 4)
        stack(chart.head.inset(1.3, 0, 0, 0), rule, align=1)
        with self.say(
            "band",
            "Now take the averages. [band] Each band reaches one standard error to either side, "
            "and shows how uncertain its average is.",
        ):
            self.play(Fade(tally.pairs, to=0.2), Hide(tally.rising, tally.newest))
            self.play(chart.grow("test", "training", "bayes"))
            self.cue("band")
            self.play(Swap(key, rule))
        if training.mean < row.bayes_risk - VISIBLE:
            with self.say(
                "too-good", "The training error is below the floor: too good to be true."
            ):
                self.play(Show(chart.pick("training", 0)), Pulse(chart.tags["training"]))
        with self.say(
            "trust", "We call a difference clear only if it is more than twice its standard error."
        ):
            self.play(Draw(gap := chart.between("training", "test", -1), run_time=2))
        self.conclude(1, self.flattery_claim(), Pulse(gap), Show(chart.pick("test", 0)))

    @chapter("Move the classes apart")
    def separation(self) -> None:
        rows = self.study.run("separable", gap=GAPS).rows
        captions = [self.label("gap-caption", "gap = {gap:.1f}", gap=gap) for gap in GAPS]
        stages = Stages.of(PICTURE, rows, captions)
        chart = self.risk_chart(swept_axis(GAPS, self.label("gap", "gap"), log=False), rows)
        self.play(Show(stages.plot, stages.caption, chart, Legend(self.data)))
        with self.say(
            "ask",
            "Now we can experiment. Here is one sample of separable classes, [lines] with the "
            "lines from all {repeats} trials. [best] The best boundary has a risk of zero.",
            repeats=REPEATS,
        ):
            self.play(Show(stages.dots, lag=1, run_time=2))
            self.cue("lines")
            self.play(Draw(stages.lines), until="best")
            self.play(Draw(stages.best), chart.grow("bayes"))
        with self.say("widen", "Widen the gap, and chart their average risk."):
            self.sweep(stages, chart, "perceptron")
        easier = self.say("easier", "With more room, the risk falls.")
        self.verdict(chart, "perceptron", -1, easier)
        self.clear_stage()

        rows = self.study.run("gaussian", mean=MEANS).rows
        captions = [self.label("mean-caption", "𝑚 = {mean}", mean=mean) for mean in MEANS]
        stages = Stages.of(PICTURE, rows, captions)
        name = self.label("mean", "distance between the centers, 𝑚")
        chart = self.risk_chart(swept_axis(MEANS, name, log=False), rows)
        self.play(Show(stages.plot, stages, chart))
        with self.say("part", "Pull the Gaussian clouds apart, and the floor itself drops."):
            self.sweep(stages, chart, "bayes", "perceptron")
        follows = self.say("follows", "The risk follows it down.")
        self.verdict(chart, "perceptron", -1, follows)

    def size_stages(self, rows: Rows) -> Stages:
        name = self.name_of(rows[0].model)
        captions = [self.label("caption", "{name}: {n} points", name=name, n=n) for n in SIZES]
        return Stages.of(PICTURE, rows, captions)

    @chapter("Does more data help?")
    def size(self) -> None:
        axis = swept_axis(SIZES, self.label("axis", "training points"))
        rows = self.study.run("separable", n=SIZES).rows
        stages, chart = self.size_stages(rows), self.risk_chart(axis, rows)
        self.play(
            Show(stages.plot, stages, chart, Legend(self.data)), chart.grow("bayes", run_time=0.6)
        )
        with self.say(
            "grow",
            "Does more data help? On separable classes, we double the sample, again and again.",
        ):
            self.sweep(stages, chart, "perceptron")
        closes = self.say("closes", "The lines close in on the best boundary, and the risk falls.")
        self.verdict(chart, "perceptron", -1, closes)
        self.clear_stage()

        plain, averaged = (self.study.sizes.select(model=m) for m in ("perceptron", "averaged"))
        stages, steady = self.size_stages(plain), self.size_stages(averaged)
        chart = self.risk_chart(axis, plain, averaged)
        self.play(Show(stages.plot, stages, chart), chart.grow("bayes", run_time=0.6))
        with self.say("overlap", "Now the clouds. Watch whether the lines come together."):
            self.sweep(stages, chart, "perceptron")
        restless = self.say(
            "restless",
            "They do not, and the risk shows no clear change. The perceptron cannot settle, so "
            "its last few updates decide where it ends.",
        )
        self.verdict(
            chart, "perceptron", 0 if self.study.restless else None, restless, Draw(stages.lines)
        )
        with self.say(
            "averaged",
            "Averaging the weights should steady it. [go] Give the averaged perceptron the very "
            "same samples.",
        ):
            self.play(Swap(stages, View(steady.dots, steady.best, steady.caption)))
            self.play(Draw(steady.lines), until="go")
            self.sweep(steady, chart, "averaged")
        gathers = self.say("gathers", "These lines gather, and their risk sinks toward the floor.")
        self.verdict(chart, "averaged", -1, gathers)
        self.conclude(2, self.size_claim(), Draw(steady.lines))

    def strips_and_chart(self, rows: Rows) -> tuple[Strips, BandChart]:
        rates = [Estimate.of(row.train_errors) for row in rows]
        training = Curve(self.label("error", "training error"), "muted", rates)
        axis = swept_axis(DIMENSIONS, self.label("axis", "features"))
        captions = [self.label("caption", "one trial: {d} features", d=d) for d in DIMENSIONS]
        names = self.label("own", "its training points"), self.label("fresh", "fresh points")
        chart = self.risk_chart(axis, rows, training=training)
        return Strips(PICTURE, rows, captions, names), chart

    @chapter("Do more features help?")
    def dimension(self) -> None:
        rows = self.study.dimensions
        self.show_noise(sample_of(rows[-1]))
        strips, chart = self.strips_and_chart(rows)
        with self.say(
            "strips",
            "To see in many dimensions, place each point by its distance from the boundary. "
            "[fresh] Do the same for fresh points. Rings mark the mistakes.",
        ):
            self.play(Show(strips.caption, strips.frames[0], chart), chart.grow("bayes"))
            self.play(Show(*strips.strips[0], lag=0.5), until="fresh")
            self.play(Show(strips.frames[1]))
            self.play(Show(*strips.strips[1], lag=1), until=END)
        with self.say(
            "add",
            "Now add noise, up to {d} features, and watch both strips.",
            d=DIMENSIONS[-1],
        ):
            self.sweep(strips, chart, "perceptron", "training")
        fooled = self.say(
            "fooled",
            "The perceptron now gets all its own points right, but more fresh points wrong.",
        )
        self.verdict(chart, "perceptron", None if rows[-1].train_error else 1, fooled)
        if self.study.supports("dimension"):
            with self.say(
                "overfit", "It has learned the noise. [name] This is called overfitting."
            ):
                self.play(Draw(chart.between("training", "perceptron", -1)), until="name")
                name = Words(self.label("overfitting", "overfitting"), color="mistake", limit=2)
                self.play(Show(stack(chart.head, name, align=0.82)))
        self.clear_stage()

        strips, chart = self.strips_and_chart(self.study.run("separable", d=DIMENSIONS).rows)
        self.play(Show(*strips.frames, strips, chart), chart.grow("bayes", run_time=0.6))
        with self.say("clean", "Are separable classes safe from useless features?"):
            self.sweep(strips, chart, "perceptron", "training")
        self.verdict(chart, "perceptron", 1, self.say("unsafe", "No. Their risk climbs."))
        self.conclude(3, self.dimension_claim(), Draw(chart.between("bayes", "perceptron", -1)))

    def show_noise(self, data: Dataset) -> None:
        """Plot one sample twice: by its first two features, and by its last two."""
        titles = (
            self.label("signal", "only feature 1 can carry a signal"),
            self.label("noise", "the others are pure noise"),
        )
        plots, views = [], []
        for box, pair, title in zip(TWINS, ([0, 1], [data.d - 2, data.d - 1]), titles, strict=True):
            top, rest = box.rows(0.5, 5.5, gap=0)
            names = tuple(self.label("feature", "feature {k}", k=k + 1) for k in pair)
            plots.append(plot := Plot(Dataset(data.X[:, pair], data.y, names), rest))
            views.append(View(plot, plot.dots, stack(top, Words(title, SMALL + 2))))
        with self.say(
            "ask",
            "Next, keep {n} points, but give each more features. [signal] Only the first can "
            "carry a signal. [noise] The rest are pure noise.",
            n=data.n,
        ):
            self.play(Show(*views, lag=0.7, run_time=2), Show(Legend(data)))
            self.cue("signal")
            self.play(cast_shadows(plots[0], 0), until="noise")
            self.play(cast_shadows(plots[1], 0), until=END)
        self.clear_stage()

    def line_up(self, rows: Rows, line: Speaking) -> LineUp:
        """Show each learner's lines and risk, at the cue that bears its name."""
        excuses = [
            self.label("fails", "no line in {k} of {of} trials", k=row.not_separable, of=REPEATS)
            for row in rows
        ]
        words = self.label("risk", "risk"), self.name_of("bayes")
        view = LineUp(rows, [self.name_of(row.model) for row in rows], excuses, words)
        with line:
            self.play(Show(view))
            for i, row in enumerate(rows):
                self.cue(row.model)
                self.play(view.reveal(i))
        return view

    @chapter("Two new learners")
    def margins(self) -> None:
        clean = self.study.run("separable", *RIVALS, n=MARGIN_SIZES[-1]).rows
        few = [sample_of(replace(row, n=20)) for row in (clean[0], self.base)]
        hard = Preview(TWINS[0], few[0], None, self.name_of("hard-svm"), "margin")
        soft = Preview(TWINS[1], few[1], self.settings.C, self.name_of("svm"), "slack")
        with self.say(
            "street",
            "Last, meet two support vector machines, from later lectures. [hard] The hard margin "
            "picks the line with the widest empty street.",
        ):
            self.play(Show(hard, soft, lag=0.7), Show(Legend(self.data)), run_time=2)
            self.cue("hard")
            self.play(Draw(hard.street.line), Show(hard.title))
            self.play(hard.street.widen(), until=END)
        with self.say(
            "strays", "The soft margin lets points stray into the street, [pay] but charges for it."
        ):
            self.play(soft.street.widen(2), Show(soft.title))
            self.cue("pay")
            self.play(Draw(soft.slacks, run_time=1.2))
        self.clear_stage()
        same = self.say(
            "same",
            "Give the same separable samples, of {n} points, [perceptron] to the perceptron, "
            "[hard-svm] the hard margin, [svm] and the soft margin.",
            n=clean[0].n,
        )
        view = self.line_up(clean, same)
        if Estimate.of(clean[1].risks).below(Estimate.of(clean[0].risks)):
            line = self.say(
                "safer", "The hard margin keeps away from both classes, and beats the perceptron."
            )
        else:
            line = self.say("even", "Here the hard margin has no clear lead over the perceptron.")
        with line:
            self.play(view.stress(1))

    @chapter("Which one survives overlap?")
    def overlap(self) -> None:
        most = MARGIN_SIZES[-1]
        stages = [*map(self.study.streets, MARGIN_SIZES), self.study.streets(most, self.settings.C)]
        counts = [REPEATS - lines.count(None) for _, lines in stages]
        models = ["hard-svm"] * len(MARGIN_SIZES) + ["svm"]
        captions = [
            self.label(
                "caption",
                "{name}, {n} points: a street in {k} of {of} trials",
                name=self.name_of(model),
                n=n,
                k=k,
                of=REPEATS,
            )
            for model, n, k in zip(models, (*MARGIN_SIZES, most), counts, strict=True)
        ]
        gallery = Gallery(STAGE, stages, captions)
        with self.say(
            "few",
            "Now the clouds. Here are {repeats} samples, of just {n} points. [streets] Each gets "
            "a hard margin, or a cross if no line separates it.",
            repeats=REPEATS,
            n=MARGIN_SIZES[0],
        ):
            self.play(Show(gallery.frames, Legend(self.data)))
            self.play(Show(gallery.dots), until="streets")
            self.play(Show(gallery.streets, gallery.caption, run_time=1.5))
            self.play(Draw(gallery.crosses), until=END)
        with self.say("more", "Now take larger samples. A single stray point can close a street."):
            self.play(gallery.follow(range(len(MARGIN_SIZES)), 10), until=END)
        if k := counts[-2]:
            line = self.say(
                "some", "With {n} points, {k:# street is|# streets are} open.", n=most, k=k
            )
        else:
            line = self.say("none", "With {n} points, not one hard margin is left.", n=most)
        with line:
            self.play(Draw(gallery.crosses), until=END)
        with self.say("always", "But the soft margin [soft] always has an answer."):
            self.play(Hide(gallery.crosses, gallery.streets, gallery.caption), until="soft")
            gallery.show(len(MARGIN_SIZES))
            self.play(Show(gallery.streets, gallery.caption, run_time=1.5))
        self.wait(1)
        self.clear_stage()
        same = self.say(
            "same",
            "Compare all three on these samples: [perceptron] the perceptron, [hard-svm] the hard "
            "margin, [svm] and the soft margin.",
        )
        self.conclude(4, self.overlap_claim(), self.line_up(self.study.rivals, same).stress(2))

    @chapter("The idea")
    def idea(self) -> None:
        sizes = [self.label("points", "{n} points", n=n) for n in SIZES]
        counts = [self.label("features", "{d} features", d=d) for d in DIMENSIONS]
        bars = {
            "flattery": [(self.name_of("training"), "muted"), (self.name_of("test"), "mistake")],
            "size": [(sizes[0], "averaged"), (sizes[-1], "averaged")],
            "dimension": [(counts[0], "weight"), (counts[-1], "weight")],
            "overlap": [(self.name_of("perceptron"), "weight"), (self.name_of("svm"), "slack")],
        }
        claims = [
            self.flattery_claim(),
            self.size_claim(),
            self.dimension_claim(),
            self.overlap_claim(),
        ]
        pairs = [
            [(*bar, value) for bar, value in zip(pair, self.study.contrast(key), strict=True)]
            for key, pair in bars.items()
        ]
        recap = Recap(claims, pairs, self.base.bayes_risk, self.name_of("bayes"))
        risks = recap.risks
        with self.say("four", "Here are our four findings, measured on the clouds."):
            self.play(Show(*recap))
            self.play(*(risks.grow(i) for i in range(len(risks.bars))), until=END)
        for k, claim in enumerate(claims):
            with self.say("recap", "{claim}.", claim=claim):
                pair = (Pulse(bar[2], size=1.25) for bar in risks.bars[2 * k : 2 * k + 2])
                self.play(Show(recap.claims[k]), *pair)
        with self.say(
            "close",
            "So judge a learner on fresh points, over many trials, [best] and against the best "
            "that any rule could do.",
        ):
            idea = self.label("idea", "Test on fresh points, many times, against the best possible")
            self.play(Swap(self.heading, conclusion(idea)))
            self.play(*(Pulse(bar[1], size=1.8) for bar in risks.bars), until="best")
            self.play(Draw(risks.floor[0]), Pulse(risks.floor[1]), until=END)
        self.wait(1)
