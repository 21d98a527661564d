"""An SVM exercise: guess the support vectors, solve their equations, and check the guess."""

import math

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    Draw,
    Formula,
    Hide,
    Highlight,
    Outline,
    Parameter,
    Pulse,
    Show,
    Street,
    Swap,
    View,
    quoted,
    stack,
)
from linclass.errors import LinclassError
from linclass.learn import Kernel, NotSeparable
from linclass.learn.exact_svm import exact_svm
from linclass.learn.kernels import PARAMETERS
from linclass.learn.loading import refuse_others
from linclass.learn.rationals import Matrix
from linclass.lecture import END, chapter
from linclass.lessons.shared.arithmetic import ORDINALS, plain, signed, source
from linclass.lessons.shared.exercise import TABLE_SETTINGS, load_table, open_figure, present_table
from linclass.lessons.shared.worksheet import SHEET, Written, point_table
from linclass.lessons.svm_by_hand import views
from linclass.lessons.svm_by_hand.equation_marks import StepArrows, marks_for
from linclass.lessons.svm_by_hand.facts import (
    EXERCISE,
    MOST_SPOKEN,
    Facts,
    Guess,
    listed,
    margin_of,
)
from linclass.lessons.svm_by_hand.views import (
    BELOW,
    TOP,
    WORK,
    Checks,
    DrawnSVM,
    Equations,
    support_rings,
)


class SVMByHand(DataLecture):
    title = "An SVM by hand"
    summary = "Guess the support vectors, solve for w, b and α in fractions, and prove the guess."
    defaults = {"data": EXERCISE, "standardize": False, "C": math.inf} | TABLE_SETTINGS
    defaults |= dict.fromkeys(("kernel", *PARAMETERS["poly"]))
    key_moment = ("solve.reveal",)
    poster = "check.proved"

    def prepare(self) -> None:
        settings, name = self.settings, self.settings.kernel or "linear"
        refuse_others(
            settings.given("model"), ("C", "kernel", *PARAMETERS[name]), f"--kernel {name}"
        )
        table = load_table(self, "max-margin or soft-margin" if name == "linear" else "kernel-svm")
        try:
            kernel = Kernel.of(settings, table.X)
            svm = exact_svm(table.X, table.y, C=settings.C or math.inf, kernel=kernel)
        except NotSeparable as error:
            curve = " Or use --kernel poly --coef0 1." * (name == "linear")
            raise LinclassError(error.cause, error.remedy + curve, "C") from None
        self.records["svm"], self.facts = svm, Facts(svm)

    @chapter("The exercise")
    def exercise(self) -> None:
        facts, svm = self.facts, self.facts.svm
        table = present_table(self, svm.X, svm.y)
        score, goal, limit, price, kernel = views.statement(facts, self.label("score", "score"))
        with self.say(
            "task",
            "We want the widest margin, with no solver to help. [goal] That means the smallest "
            "weights [limit] for which every label times its score is at least one.",
        ):
            self.play(Swap(table, score))
            self.play(Show(goal), at="goal")
            self.play(Show(limit), at="limit")
        if svm.C:
            with self.say(
                "soft",
                "A point may fall short by a slack, ξ, at a price of C for each unit. "
                "C is {price}.",
                price=plain(svm.C),
            ):
                self.play(Show(price), Show(Highlight(limit)))
        if not facts.linear:
            with self.say(
                "kernel",
                "We never need the features φ, only their dot products: this polynomial kernel.",
            ):
                self.play(Show(kernel))

    @chapter("Guess the support vectors")
    def guess(self) -> None:
        facts, svm = self.facts, self.facts.svm
        open_figure(self)
        table = point_table(svm.X, svm.y, self.label("point", "point"))
        summed, positive = views.weight_sum(facts.linear), Formula("alpha_i > 0")
        stack(SHEET, summed, positive, gap=0.8)
        self.add(summed)
        with self.say(
            "plan",
            "The best weights are a sum of the points, each times its label and a multiplier, α. "
            "[only] The points with a positive multiplier are the [term] support vectors.",
        ):
            self.play(self.plot.dots.swell(range(len(svm.y))))
            self.play(Show(positive), at="only")
            self.play(self.define("support", "support vectors", positive, "multiplier"), at="term")
        with self.ask("which", "Which points would you pick as the support vectors?"):
            self.play(Swap(View(summed, positive), table))
        lights = [Highlight(table.rows[i], color="multiplier", margin=0.05) for i in svm.support]
        strips = views.strips_on(self.plot, svm)
        with self.say(
            "pick",
            "{strip?Imagine an empty strip between the classes, and turn it until it is widest|"
            "Look at where the classes come closest}. [rings] We choose points {some} and "
            "{last}, and we will check that guess later.",
            strip=bool(strips),
            **listed(svm.support),
        ):
            if strips:
                turn = Parameter(strips.reach(-1))
                self.play(Show(Street(self.plot).following(turn, strips.at)))
                self.play(turn.to(strips.reach(1), 3))
                self.play(turn.to(0))
            self.play(Show(support_rings(self.plot, svm.support), *lights), at="rings")
            self.play(self.plot.dots.swell(svm.support))
        sheet = View(table, *lights)
        if svm.bound:
            capped = stack(SHEET, Formula("alpha_i = C", f"= {svm.C}"))
            with self.say(
                "bound",
                "We also guess that {several?points {some} and {last} press|point {last} presses} "
                "as hard as the price allows, with α equal to C.",
                several=len(svm.bound) > 1,
                **listed(svm.bound),
            ):
                self.play(Swap(sheet, sheet := capped), self.plot.dots.swell(svm.bound, 1.5))
        if facts.free and not facts.pinned and facts.gram:
            self.show_gram(facts.gram, sheet)

    def show_gram(self, gram: Matrix, sheet: View) -> None:
        facts, svm = self.facts, self.facts.svm
        entry, table = stack(TOP, Written(facts.gram_entry)), views.gram_table(svm.support, gram)
        with self.say(
            "gram",
            "{linear?Their margin equations alone cannot fix w, so we find α first. |}"
            "We need the {linear?dot product|kernel} of [one] each pair of support vectors. "
            "[all] This table of them is the [term] Gram matrix.",
            linear=facts.linear,
        ):
            self.play(Swap(sheet, View(table.head, *table.column(0)[1:])))
            self.play(Show(entry, table.cells[1][2], Highlight(table.cells[1][2])), at="one")
            rest = (each for row in table.rows for each in row[1:] if each is not table.cells[1][2])
            self.play(Show(*rest, lag=0.3), at="all", until="term")
            self.play(self.define("gram", "Gram matrix", table))

    @chapter("Solve their equations")
    def solve(self) -> None:
        facts, svm = self.facts, self.facts.svm
        self.numbers = open_figure(self)
        self.add(support_rings(self.plot, svm.support))
        self.add(sheet := views.margin_rule(facts) if facts.free else views.conditions(svm))
        sheet = View(sheet, self.solve_margin() if facts.free else self.bound_bias())
        result = views.classifier(svm)
        expansion = None if facts.pinned else facts.expansion
        summed = views.weight_sum(facts.linear)
        lines = [summed, *([Written(expansion)] if expansion else [])] * (not facts.pinned)
        margin = [Written(facts.margin)] if facts.margin else []
        stack(SHEET, *lines, result, *margin)
        if lines:
            with self.say(
                "weights",
                "For the weights, add up the {linear?|features of the }support vectors, each times "
                "its label and its multiplier.{linear?| {short?Multiplied out, the score is this "
                "polynomial|The kernel gives us every score}.}",
                linear=facts.linear,
                short=bool(expansion),
            ):
                self.play(Swap(sheet, summed))
                self.play(Show(*lines[1:]), run_time=1.5)
        with self.say(
            "reveal",
            "So {linear?the weights are {weights}, and |}the bias is {bias}. [draw] "
            "{flat?With the weights at zero, every point gets the same score|"
            "That is our candidate for the classifier}.",
            linear=facts.linear,
            weights=plain(svm.w or ()),
            bias=plain(svm.b),
            flat=svm.margin is None,
        ):
            self.play(Show(result) if lines else Swap(sheet, result))
            self.play(DrawnSVM(self.plot, svm).appear(), at="draw")
            self.play(self.plot.dots.swell(svm.support))
        measure = views.margin_span(self.plot, svm)
        if margin:
            with self.say(
                "margin",
                "The distance from the boundary to a score of one{linear?|, in feature space,} is "
                "the [term] margin. It equals one over the length of the weight vector. "
                "{summed?The multipliers add up to that length squared. |}"
                "[value] Here it is <{margin}|{said}>.",
                summed=facts.norm_from_alphas,
                margin=plain(svm.margin or 0),
                said=facts.spoken_margin,
                linear=facts.linear,
            ):
                self.play(Show(margin[0].start, *measure[:1]))
                self.play(self.define("margin", "margin", margin[0].start, "margin"), at="term")
                self.play(Show(margin[0].result, *measure[1:]), at="value")
        if facts.pinned:
            self.play(Hide(result, *margin, *measure))
            self.solve_multipliers()

    def solve_margin(self) -> View:
        facts, plot = self.facts, self.plot
        equations = Equations(facts.system)
        with self.say(
            "equations",
            "A support vector{soft? with α below C|} lies on the margin's edge, so its score "
            "equals its label. [rows] That gives one equation for each.",
            soft=bool(facts.svm.C),
        ):
            self.cue("rows")
            names = [quoted(self.label("from", "point {point}", point=i + 1)) for i in facts.free]
            notes = equations.notes(names)
            for i, *row in zip(facts.free, equations.names, equations.rows, notes, strict=False):
                self.play(Show(*row), plot.dots.swell([i]))
        if not facts.pinned:
            with self.say(
                "balance",
                "The last equation says that the multipliers of the two classes balance."
                "{known? The multipliers that equal C are known, and have gone to the right.|}",
                known=bool(facts.svm.bound),
            ):
                self.play(Show(equations.names[-1], equations.rows[-1]))
        marks = self.eliminate(equations, notes)
        if len(marks):
            self.play(Swap(marks, self.numbers))
        return View(*equations.names, *equations.rows)

    def bound_bias(self) -> View:
        limits = stack(BELOW, Written(self.facts.bias_range))
        with self.say(
            "no-equations",
            "Every α is zero or C, so no point has to lie on the margin. [range] The inequalities "
            "only bound b. {one?Here they leave just one value|So b is not unique: "
            "we take the middle}.",
            one=self.facts.svm.b_unique,
        ):
            self.play(self.plot.dots.swell(self.facts.svm.bound))
            self.play(Show(limits), at="range")
        return limits

    def solve_multipliers(self) -> None:
        svm, equations = self.facts.svm, Equations(self.facts.alpha_system)
        rule = Formula("sum alpha_i y_i x_i = w", "wide sum alpha_i y_i = 0", size=BODY)
        stack(TOP, rule)
        with self.say(
            "multipliers",
            "Now for the multipliers. The support vectors, each times its label and its "
            "multiplier, add up to the weights. [features] That gives one equation for each "
            "feature. [balance] And the multipliers of the two classes must balance."
            "{known? Those equal to C have gone to the right.|}",
            known=bool(svm.bound),
        ):
            rows = [View(*pair) for pair in zip(equations.names, equations.rows, strict=True)]
            self.play(Show(rule[0]))
            self.play(Show(*rows[:-1], lag=1, run_time=1.5), at="features")
            self.play(Show(rule[1], rows[-1]), at="balance")
        self.eliminate(equations, View())
        *values, last = (plain(svm.alpha[i]) for i in self.facts.free)
        with self.say(
            "alphas",
            "In the order of their points, these multipliers are {values} and {last}.",
            last=last,
            values=", ".join(values),
        ):
            self.play(Hide(*equations.names))
            self.play(Draw(Outline(*equations.rows)), self.plot.dots.swell(self.facts.free))

    def eliminate(self, equations: Equations, notes: View) -> View:
        """Solve the equations on screen, which have these notes. Return their marks on the plot."""
        system = equations.system
        if len(marks := marks_for(self.plot, self.facts, system)):
            self.play(Swap(self.numbers, marks.early))
        for step in system.steps:
            light = View(Highlight(equations.rows[step.pivot]), marks.light(step))
            with self.say(
                "eliminate",
                "{first?Start with|Next,} {bias?the bias|the {nth} {weight?weight|multiplier}}. "
                "{alone?The {place} equation gives its value{others?, which we substitute|}|"
                "{others?Use the {place} equation to remove it from the others|"
                "Divide the {place} equation by its coefficient}}.",
                **system.spoken(step),
            ):
                self.play(Show(light), Swap(notes, notes := equations.notes(step.notes)))
            self.wait(0.5)
            self.play(Hide(light, notes))  # they cite the rows that are about to change
            self.play(equations.become(step.rows), *marks.follow(step.rows), run_time=1.6)
            self.wait(0.8)
            if isinstance(marks, StepArrows) and step is marks.first:
                self.explain_steps(equations, marks)
            notes = View()
        if len(notes):
            self.play(Hide(notes))
        if equations.shown != system.solved:
            with self.say("solved", "Eliminating the unknowns one by one gives these values."):
                self.play(equations.become(system.solved), *marks.follow(system.solved), until=END)
            self.wait(2)
        if isinstance(marks, StepArrows):
            with self.say(
                "units", "So a weight is the change in score, for a step of one along its axis."
            ):
                self.play(*(Pulse(equations.rows[r], size=1.3) for r in marks.arrows))
        return marks

    def explain_steps(self, equations: Equations, marks: StepArrows) -> None:
        with self.say(
            "steps",
            "With the bias gone, an equation describes [step] a step from one support vector to "
            "another. [right] Its right side is the change in score, along that step.",
        ):
            self.cue("step")
            for r, arrow in marks.arrows.items():
                self.play(arrow.grow(1.2), Pulse(equations.names[r], size=1.6))
            sides = View(*(Highlight(equations.rows[r][-1]) for r in marks.arrows))
            self.play(Show(sides), at="right")
        self.play(Hide(sides))

    @chapter("Check every point")
    def check(self) -> None:
        facts, svm = self.facts, self.facts.svm
        open_figure(self)
        rules, table = views.conditions(svm), Checks(svm, self.label("point", "point"))
        self.add(DrawnSVM(self.plot, svm), support_rings(self.plot, svm.support))
        self.add(table.heads, *table.columns(0, 2))
        with self.say(
            "conditions",
            "Was the guess right? No multiplier may be negative{soft?, or above C|}. [zero] Where "
            "it is zero, the label times the score must be at least one. [free] {soft?Between zero "
            "and C|Where it is positive}, exactly one.{soft? At C, at most one.|} Together with "
            "the equations that we solved, these are the [term] KKT conditions for an optimum.",
            soft=bool(svm.C),
        ):
            self.play(Show(*rules[:2]), Pulse(*table.columns(1, 2), size=1.08))
            self.play(Show(rules[2]), at="zero")
            self.play(Show(*rules[3:], lag=1), at="free")
            self.play(self.define("kkt", "KKT conditions", rules), at="term")
        work = View()
        if not facts.linear:
            with self.say(
                "kernel-score",
                "For a score, add up multiplier times label times kernel, and then add b.",
            ):
                self.play(Show(work := stack(WORK, views.kernel_score())))
        for i in range(len(svm.y))[:MOST_SPOKEN]:
            with self.say(
                "row",
                "{same?So does the {place} point|The {place} point gives "
                "{tight?exactly one, and lies on the edge|{margin}, "
                "{short?which a multiplier at C allows|and lies outside the margin}}}.",
                **facts.spoken_check(i),
            ):
                work = self.check_row(i, table, work)
                self.wait(1.8)
        if others := range(MOST_SPOKEN, len(svm.y)):
            with self.say("others", "We check what is left in the same way."):
                for i in others:
                    work = self.check_row(i, table, work)
        with self.say(
            "proved",
            "Every point passes, and the two classes balance. Since the problem is convex, "
            "that proves our answer is optimal.",
        ):
            self.play(Swap(work, work := stack(WORK, Written(facts.balance))))
            self.play(Show(*map(Highlight, table.columns(3, 4)), lag=0.3))
        self.remark(work)

    def check_row(self, i: int, table: Checks, before: View) -> View:
        """Write out one point's test in place of the working before, and return the new one."""
        line = stack(WORK, Written(margin_of(self.facts.svm, i)))
        light = self.plot.dots.spotlight(i)
        self.play(Swap(before, line), light.close_in(), run_time=0.6)
        self.play(Show(*table.rows[i][2:], lag=0.6, run_time=0.8))
        return View(line, light)

    def remark(self, work: View) -> None:
        facts, svm, dots = self.facts, self.facts.svm, self.plot.dots
        if facts.slack:
            row, working = facts.slack
            with self.say(
                "slack",
                "The {place} point falls short of one by {slack}. That is its [term] slack.",
                slack=plain(svm.slack[row]),
                point=row + 1,
                place=ORDINALS[row],
            ):
                self.play(Swap(work, work := stack(WORK, Written(working))), dots.swell([row]))
                self.play(self.define("slack", "slack", work, "slack"), at="term")
        if facts.spare:
            with self.say(
                "spare",
                "{several?Points {some} and {last} lie|Point {last} lies} on the margin too, "
                "with α at zero. A point can touch the margin without being needed.",
                several=len(facts.spare) > 1,
                **listed(facts.spare),
            ):
                self.play(dots.swell(facts.spare, 2))
        if svm.other_alpha:
            with self.say(
                "other",
                "Here α is not unique. These multipliers pass too, and give the same classifier.",
            ):
                self.play(Swap(work, stack(WORK, Written(facts.other_alpha))))
                self.wait(3)

    @chapter("What if the guess is wrong?")
    def wrong_guess(self) -> None:
        open_figure(self)
        self.add(views.conditions(self.facts.svm))
        shown = View()
        for guess in self.facts.wrong_guesses:
            shown = self.refute(guess, shown)
        if not self.facts.wrong_guesses:
            with self.say(
                "none",
                "A wrong guess gives itself away. A point that was left out falls inside the "
                "margin, or a multiplier leaves its range.",
            ):
                self.play(DrawnSVM(self.plot, self.facts.svm).appear())

    def refute(self, guess: Guess, before: View) -> View:
        plot, svm, row = self.plot, guess.svm, guess.failing[0]
        table = Checks(svm, self.label("point", "point"), guess.failing)
        if len(before):
            self.play(Hide(before))
        solution, rings = DrawnSVM(plot, svm, marked=False), support_rings(plot, guess.chosen)
        result, evidence = stack(WORK, views.classifier(svm)), stack(WORK, Written(guess.evidence))
        with self.say(
            "suppose",
            "{again?Or suppose|Suppose} we had picked points {some} and {last}. "
            "[solve] Their equations, with those for the multipliers, give this classifier.",
            again=len(before) > 0,
            **listed(guess.chosen),
        ):
            self.play(Show(rings, table.heads, *table.columns(0, 1)))
            self.play(solution.appear(), Show(result, *table.columns(1, 3)), at="solve")
        with self.ask(
            "spot",
            "If only points {some} and {last} are support vectors, where does the check fail?",
            **listed(guess.chosen),
        ):
            self.play(plot.dots.swell(guess.chosen))
        light = View(plot.dots.spotlight(row), Highlight(table.rows[row], color="mistake"))
        with self.say(
            "intruder",
            "At the {place} point. Its label times its score is less than one. "
            "So add that point to the guess, and solve again.",
            margin=plain(svm.functional_margins[row]),
            point=row + 1,
            place=ORDINALS[row],
        ).when(guess.intruders) or self.say(
            "multiplier",
            "At the {place} point. Its multiplier is {negative?negative. So drop that point from "
            "the guess|more than C. So fix it at C}, and solve again.",
            alpha=plain(svm.alpha[row]),
            negative=bool(guess.negative),
            point=row + 1,
            place=ORDINALS[row],
        ):
            self.play(Show(light, solution.wrong, *table.columns(3, 4)), Swap(result, evidence))
        return View(solution, solution.wrong, rings, table, evidence, light)

    @chapter("A new point")
    def classify(self) -> None:
        facts, svm, point = self.facts, self.facts.svm, self.facts.newcomer
        open_figure(self)
        result, verdict = views.classifier(svm), Written(facts.verdict)
        if not facts.linear:
            result = views.kernel_score()
        given = Formula(
            f"{quoted(self.label('new', 'new point:'))} quad x = {source(point)}", size=BODY
        )
        stack(SHEET, result, given, verdict, gap=0.7)
        self.add(DrawnSVM(self.plot, svm), result)
        marker, score = views.new_point(self.plot, point), svm.decide(point)
        with self.ask(
            "class", "Which class does our SVM give the new point {point}?", point=plain(point)
        ):
            self.play(Show(marker, given))
            self.play(Pulse(marker, size=1.8))
        with self.say(
            "verdict",
            "Its score is [score] {score}. [sign] {decided?Only the sign matters, so the class is "
            "{label}|A score of zero names neither class}.",
            score=plain(score),
            decided=score != 0,
            label=signed(1 if score > 0 else -1),
        ):
            self.play(Show(verdict.start))
            self.play(Show(verdict.result), at="score")
            self.play(Swap(marker, views.new_point(self.plot, point, float(score))), at="sign")
        with self.say(
            "close", "So first guess the support vectors, then solve, and let the check decide."
        ):
            self.play(self.headline(self.label("idea", "Guess, solve, check.")))
            self.play(Show(support_rings(self.plot, svm.support)))
            self.play(self.plot.dots.swell(svm.support, 2))
        self.wait(1)
