"""A perceptron exercise, worked visit by visit in exact fractions."""

from itertools import pairwise
from typing import Any

from linclass.core.settings import Settings
from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    SMALL,
    Draw,
    Formula,
    Hide,
    Highlight,
    Outline,
    Plot,
    Pulse,
    Show,
    Swap,
    Tween,
    View,
    quoted,
    stack,
)
from linclass.learn.exact_perceptron import exact_perceptron
from linclass.lecture import END, chapter
from linclass.lessons.perceptron_by_hand.facts import (
    EXERCISE,
    EXERCISE_START,
    QUICK_VISIT,
    Facts,
    Stretch,
)
from linclass.lessons.perceptron_by_hand.figure import Separator, UpdateArrow, dashed_boundary
from linclass.lessons.perceptron_by_hand.views import (
    ANSWER,
    RESULTS,
    WORK,
    TraceTable,
    VisitWork,
    final_scores,
    rule,
    update_table,
    weights,
)
from linclass.lessons.shared.arithmetic import plain
from linclass.lessons.shared.exercise import TABLE_SETTINGS, load_table, open_figure, present_table
from linclass.lessons.shared.worksheet import SHEET

OPTIONS = ("bias", "w0", "b0", "learning_rate", "max_epochs")


class PerceptronByHand(DataLecture):
    title = "The perceptron by hand"
    summary = "A problem sheet's exercise, worked one visit at a time in exact fractions."
    defaults = {"data": EXERCISE, "standardize": False} | TABLE_SETTINGS | dict.fromkeys(OPTIONS)
    key_moment = ("answer.replay",)
    poster = "answer.check"

    @classmethod
    def defaults_for(cls, settings: Settings) -> dict[str, Any]:
        """Only the lecture's own exercise comes with a start and a learning rate."""
        return cls.defaults | (EXERCISE_START if settings.data is None else {})

    def prepare(self) -> None:
        table, given = load_table(self, "perceptron"), self.settings.given("model")
        self.records["perceptron"] = run = exact_perceptron(table.X, table.y, **given)
        self.facts = Facts(run)
        other = self.facts.backward if run.converged else None
        self.boundaries = [run.before(0), (run.w, run.b), *([other] if other else [])]

    @chapter("The exercise")
    def exercise(self) -> None:
        facts, run = self.facts, self.facts.run
        table = present_table(self, run.X, run.y, self.boundaries)
        with self.say("task", "Can the perceptron tell the classes apart? We need only a pencil."):
            self.play(self.plot.dots.swell(range(facts.n), 1.5))
        start, separator = weights(facts, run.before(0)), self.separator_before(0)
        scoring, test, update = rule(facts, self.label("score", "score"))
        rate = Formula(f"eta = {run.learning_rate}", size=BODY)
        stack(SHEET, start, scoring, test, update, rate, gap=0.7)
        with self.say(
            "start",
            "We start from the weights {weights}, with {biased?a bias of {bias}|no bias}. [score] "
            "To score a point, take its dot product with the weights{biased?, and add the bias|}.",
            weights=plain(run.w0),
            bias=plain(run.b0),
            biased=run.bias,
        ):
            self.play(Swap(table, start))
            self.play(separator.arrow.grow() if separator.arrow else Pulse(start, size=1.08))
            self.play(Show(scoring), at="score")
        with self.say(
            "boundary",
            "The decision boundary is where the score is zero."
            "{arrow? The arrow of the weights points toward the positive side.|}",
            arrow=bool(separator.arrow),
        ).when(any(run.w0)) or self.say("flat", "So far, every point has the same score."):
            self.play(Show(*separator.surfaces, run_time=1.2))
        with self.say(
            "test",
            "Now multiply the score by the label. If the result is negative, or zero, the point is "
            "called a [term] mistake.{some? We mark each one with a ring.|}",
            some=bool(facts.mistakes(run.before(0))),
        ):
            self.play(Show(test))
            self.play(self.define("mistake", "mistake", test, "mistake"), at="term")
            self.play(Show(separator.wrong), self.plot.dots.swell(facts.mistakes(run.before(0))))
        with self.say(
            "update",
            "After a mistake, we add the point, times its label, times a step size, to the weights."
            "{biased? The bias takes one step, in the direction of the label.|} [rate] "
            "The step size, η, is called the [term] learning rate. In this exercise it is {rate}.",
            biased=run.bias,
            rate=plain(run.learning_rate),
        ):
            self.play(Show(update))
            self.play(Show(rate), at="rate")
            self.play(self.define("rate", "learning rate", rate), at="term")

    @chapter("The first epoch")
    def first_epoch(self) -> None:
        self.open_sheet(0)
        with self.say(
            "epoch",
            "We visit the points in order, and keep a row for each visit. "
            "One pass through all the points is an [term] epoch.",
        ):
            self.play(Pulse(self.trace.rows[0][2], size=1.15))
            self.play(self.define("epoch", "epoch", self.trace.head[0]), at="term")
        for stretch in self.facts.stretches(first_epoch=True):
            self.work_through(stretch)

    @chapter("When do we stop?")
    def later_epochs(self) -> None:
        facts, run = self.facts, self.facts.run
        self.open_sheet(facts.n)
        updates = facts.updates_in(range(facts.n))
        with self.ask(
            "done",
            "After an epoch with {updates:# update|# updates}, is every point sure to be right?",
            updates=updates,
        ):
            self.play(self.plot.dots.swell(range(facts.n)))
        with self.say(
            "unsure", "No. An update that helps one point can harm another. So we go around again."
        ).when(updates) or self.say("sure", "Yes. Every point passed, with the same weights."):
            self.play(self.plot.dots.swell(facts.mistakes(run.before(facts.n)), 2))
            self.play(Pulse(self.trace.rows[-1][2], size=1.15))
        for stretch in facts.stretches(first_epoch=False):
            self.work_through(stretch)
        self.play(Hide(self.work))
        if run.cycle:
            self.show_cycle()
            return
        result = stack(WORK, weights(facts, (run.w, run.b)))
        with self.say(
            "clean",
            "The weights did not change, so they never will. After a whole epoch with no mistake, "
            "we say that the perceptron has [term] converged.",
            epoch=run.epochs,
        ).when(run.converged) or self.say(
            "capped",
            "We stop at our limit of {epoch:# epoch|# epochs}, with no clean one. "
            "[term] That alone does not tell us whether more would succeed.",
            epoch=run.epochs,
        ):
            self.play(Show(result), Draw(frame := Outline(result)))
            if run.converged:
                self.play(self.define("converged", "converged", frame), at="term")

    def show_cycle(self) -> None:
        facts = self.facts
        (first, _), (again, _) = facts.loop
        starts = [
            weights(facts, state, self.label("begins", "epoch {epoch} begins:", epoch=epoch), SMALL)
            for epoch, state in facts.loop
        ]
        stack(WORK, *starts, gap=0.3, down=0.2)
        with self.say(
            "cycle",
            "Epoch {again} begins with exactly the weights [first] that epoch {first} began with. "
            "So the same steps repeat forever. That is a [term] cycle.",
            first=first,
            again=again,
        ):
            self.play(Show(starts[1]))
            self.play(Show(starts[0]), at="first")
            self.play(self.define("cycle", "cycle", starts[1], "mistake"), at="term")

    @chapter("The answer")
    def answer(self) -> None:
        facts, run = self.facts, self.facts.run
        open_figure(self, self.boundaries)
        result = stack(ANSWER, weights(facts, (run.w, run.b)))
        history = update_table(facts, self.label("update", "update"))
        table = final_scores(facts, self.label("point", "point"))
        self.add(separator := self.separator_before(0), history.head, history.rows[0])
        with self.say(
            "replay",
            "Here is the whole run again. It made {updates:# update|# updates} in "
            "{epochs:# epoch|# epochs}. [end] "
            "The final weights are {weights}{biased?, with a bias of {bias}|}.",
            updates=len(run.updates),
            epochs=run.epochs,
            weights=plain(run.w),
            bias=plain(run.b),
            biased=run.bias,
        ):
            legs = list(pairwise(facts.milestones.values()))
            for leg, row in zip(legs, history.rows[1:], strict=True):
                self.play(separator.through(leg), Show(row), run_time=max(4 / len(legs), 0.7))
            self.play(self.plot.dots.swell(range(facts.n)))
            self.play(Show(result), at="end")
        with self.say(
            "check",
            "Always check the answer. [rows] Multiply each label by its score. [verdict] "
            "{clean?Every product is positive|{wrong:# point is|# points are} still wrong}.",
            clean=not facts.wrong,
            wrong=len(facts.wrong),
        ):
            self.play(Swap(history, table.head))
            self.play(Show(*table.rows, lag=0.5), at="rows", until="verdict")
            self.play(Show(light := Highlight(*table.column(3))), self.plot.dots.swell(facts.wrong))
        self.conclude(View(table, light))

    def conclude(self, table: View) -> None:
        facts, run = self.facts, self.facts.run
        every = quoted(self.label("every", "for every point"))
        goal = stack(RESULTS, Formula(f"y ({facts.score_name}) > 0 quad", every, size=BODY))
        with (
            self.say(
                "separable",
                "Classes that a flat boundary can split like this are [term] linearly separable.",
            ).when(not facts.wrong)
            or self.say(
                "inseparable",
                "If a flat boundary{biased?| through the origin} could split the classes, the "
                "perceptron would converge. So they are not [term] linearly separable"
                "{biased?| without a bias}.",
                biased=run.bias,
            ).when(run.cycle)
            or self.say(
                "undecided",
                "More epochs would end with no mistakes only if a flat boundary can split the "
                "classes, that is, if they are [term] linearly separable.",
            )
        ):
            self.play(Swap(table, goal))
            if facts.wrong and run.cycle:
                term = self.define("inseparable", "not linearly separable", goal)
            else:
                term = self.define("separable", "linearly separable", goal)
            self.play(term, at="term")
        if run.converged and isinstance(self.plot, Plot) and facts.backward:
            other = dashed_boundary(self.plot, facts.backward)
            name = self.label("reverse", "reverse order:")
            with self.say(
                "backward",
                "But our answer is not the only one. Visit the points in reverse order, [other] "
                "and the run ends at this dashed boundary.",
            ):
                found = stack(RESULTS, weights(facts, facts.backward, name, SMALL))
                self.play(Swap(goal, goal := found), Draw(other, run_time=1.5), at="other")
            self.wait(1)
        method = stack(RESULTS, *rule(facts, self.label("score", "score")), gap=0.7)
        with self.say(
            "close",
            "That is the whole method. [score] Work out the score, [test] test its sign against "
            "the label, [update] and update only on a mistake.",
        ):
            self.play(Hide(goal), self.headline(self.label("idea", "Score, test, update.")))
            for line, cue in zip(method, ("score", "test", "update"), strict=True):
                self.play(Show(line), at=cue)
        self.wait(1)

    def separator_before(self, t: int) -> Separator:
        return Separator(self.plot, self.facts, self.facts.run.before(t))

    def open_sheet(self, t: int) -> None:
        """Open a chapter as visit t is about to begin."""
        open_figure(self, self.boundaries)
        epoch, point = self.label("epoch-head", "epoch"), self.label("point", "point")
        score = self.label("score", "score")
        self.trace = TraceTable(self.facts, t, epoch, point, score)
        self.separator, self.work = self.separator_before(t), stack(WORK, *rule(self.facts, score))
        self.add(self.separator, self.work, self.trace.head, *self.trace.rows)

    def begin_visit(self, t: int, run_time: float = 0.5) -> tuple[VisitWork, View]:
        """Clear the working and light up the point. Return the visit's working and its row."""
        work, light = VisitWork(self.facts, t), self.plot.dots.spotlight(self.visited(t))
        row = self.trace.begin_row(t)
        self.play(Hide(self.work), light.close_in(), row, run_time=run_time)
        self.work = View(work, light)
        return work, self.trace.rows[-1]

    def visited(self, t: int) -> int:
        return self.facts.run.trace[t].index

    def move_boundary(self, t: int) -> Tween:
        return self.separator.through(self.facts.states(range(t, t + 1)))

    def work_through(self, stretch: Stretch) -> None:
        facts, visits = self.facts, stretch.visits
        t, updates = visits[0], facts.updates_in(visits)
        epoch, opening = facts.run.trace[t].epoch, t % facts.n == 0
        if stretch.pace == "slow":
            self.explain_visit(t)
        elif stretch.pace == "skipped":
            with self.say(
                "skip",
                "We skip ahead. The run goes on for {epochs:# more epoch|# more epochs}, "
                "with {updates:# update|# updates}.",
                epochs=len(visits) // facts.n,
                updates=updates,
            ):
                self.play(Hide(self.work, *self.trace.emptied()))
                self.work = stack(WORK, weights(facts, facts.run.before(visits[-1] + 1)))
                self.play(self.separator.through(facts.states(visits), 5), Show(self.work))
        elif stretch.pace == "quick":
            with self.say(
                "quick",
                "{whole?On to epoch {epoch}, where|Faster now. In the rest of epoch {epoch},} "
                "{some?we make {updates:# update|# updates}|every point passes the test}.",
                whole=opening,
                epoch=epoch,
                updates=updates,
                some=updates > 0,
            ):
                for t in visits:
                    work, row = self.begin_visit(t, 0.2 * QUICK_VISIT)
                    self.play(Show(work, *row[1:]), run_time=0.2 * QUICK_VISIT)
                    self.play(self.move_boundary(t), run_time=0.6 * QUICK_VISIT)
        else:
            self.tell_visit(t, epoch if opening else 0, asked=stretch.pace == "asked")

    def explain_visit(self, t: int) -> None:
        values, update = self.facts.spoken(t), self.facts.run.trace[t].update
        if not t:
            with self.ask(
                "first",
                "The weights are {old}{biased?, and the bias is {old_bias}|}. "
                "What is the score of the point {features}?",
                **values,
            ):
                work, row = self.begin_visit(t)
                self.play(Show(work.score[0]))
        with self.say(
            "score",
            "For the {place} point, [sum] multiply each weight by its feature, and add"
            "{biased? them to the bias| up}. [result] The score is {score}.",
            **values,
        ):
            if t:
                work, row = self.begin_visit(t)
                self.play(Show(work.score[0]))
            self.play(Show(*work.score.start[1:], lag=0.6), at="sum", until="result")
            self.play(Show(work.score.result, row[1]))
        with self.say(
            "wrong",
            "Its label is {positive?positive|negative}, but its score is not. "
            "So this point is a mistake.",
            **values,
        ).when(update) or self.say(
            "right",
            "Its label has the same sign. So this point is correct, and nothing changes.",
            **values,
        ):
            self.play(Show(work.test))
            self.play(self.plot.dots.swell([self.visited(t)]) if update else Show(row[2]))
        if not update:
            return
        step = UpdateArrow(self.separator, t)
        with self.say(
            "step",
            "Take the point, scale it by the learning rate, and {positive?add it to|subtract it "
            "from} the weights. [new] {biased?The bias goes {positive?up|down} by the learning "
            "rate. |}Write the result at the end of the row.",
            **values,
        ):
            self.play(Show(*work.changes[0], lag=0.6), step.form(), until="new")
            self.play(Show(*work.changes[1:], row[2], lag=1), until=END)
        with self.say(
            "moves",
            "Now update the picture. [moved] {fixed?Our point is on the correct side|"
            "Our point is still a mistake. One update is not always enough}.",
            **values,
        ):
            self.play(self.move_boundary(t), run_time=2.5)
            self.play(Hide(step), self.plot.dots.swell([self.visited(t)]), at="moved")

    def tell_visit(self, t: int, epoch: int, asked: bool) -> None:
        """Work a visit in a sentence or two. `epoch` is 0 unless the visit begins one."""
        values, visit = self.facts.spoken(t), self.facts.run.trace[t]
        with self.say(
            "visit",
            "{opening?Now we begin epoch {epoch}. |}The {place} point [score] "
            "{tie?scores exactly zero|has a {above?positive|negative} score}, [test] "
            "{tie?and that counts as a mistake|{update?but its label is "
            "{positive?positive|negative}|{again?just like|which agrees with} its label}}.",
            opening=epoch > 0,
            epoch=epoch,
            again=visit.epoch > 1,
            tie=visit.score == 0,
            above=visit.score > 0,
            **values,
        ):
            work, row = self.begin_visit(t)
            self.play(Show(work.score.start, run_time=0.4))
            self.play(Show(work.score.result, row[1], run_time=0.4), at="score")
            self.play(Show(work.test, *[row[2]] * (not visit.update)), at="test")
        self.wait(0.8)
        if not visit.update:
            return
        if asked:
            with self.ask(
                "next",
                "Your turn. After this mistake, what are the new weights?",
                old=values["old"],  # the notes ask with the numbers
                features=values["features"],
                label=values["label"],
                rate=values["rate"],
            ):
                self.play(Show(work.changes[0].start))
        with self.say(
            "new",
            "{asked?We|So we} {positive?add|subtract} the point, times the learning rate."
            "{asked? The new weights are {weights}.|}",
            asked=asked,
            **values,
        ):
            step = UpdateArrow(self.separator, t)
            self.play(Show(work.changes[0].result if asked else work.changes[0]), step.form())
            self.play(Show(*work.changes[1:], row[2]), self.move_boundary(t), run_time=2)
            self.play(Hide(step))
