"""An SVM exercise: guess the support vectors, solve their equations, and check the guess."""

import math

from linclass.core.prose import in_notation
from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    Draw,
    Formula,
    Hide,
    Highlight,
    Outline,
    Pulse,
    Show,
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
from linclass.lessons.shared.arithmetic import plain, signed, source
from linclass.lessons.shared.exercise import TABLE_SETTINGS, load_table, open_figure, present_table
from linclass.lessons.shared.worksheet import SHEET, Written, point_table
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
    Equations,
    Solution,
    classifier,
    conditions,
    gram_table,
    kernel_score,
    margin_span,
    new_point,
    support_rings,
    weight_sum,
)

PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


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
        score = Formula(
            "f(x) = w dot x + b" if facts.linear else "f(x) = w dot phi(x) + b", size=BODY
        )
        goal = Formula("min quad 1/2 norm(w)^2" + " + C sum xi_i" * bool(svm.C), size=BODY)
        limit = Formula("y_i f(x_i) >= 1" + " - xi_i, quad xi_i >= 0" * bool(svm.C), size=BODY)
        price = Formula(f"C = {svm.C or 0}", size=BODY)
        kernel = Formula("K(x_i, x_j) =", facts.kernel_of("x_i dot x_j"), size=BODY)
        stack(SHEET, score, goal, limit, *[price] * bool(svm.C), *[kernel] * (not facts.linear))
        with self.say(
            "task",
            "We want the widest margin, with no solver to help. [goal] So w must be short, [limit] "
            "while for each point, the label times the score, f, is at least one.",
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
        summed, positive = weight_sum(facts.linear), Formula("alpha_i > 0")
        stack(SHEET, summed, positive, gap=0.8)
        self.add(summed)
        with self.say(
            "plan",
            "The best w is built from the points, each with a multiplier, α. [only] The points "
            "with a positive multiplier are the [term] support vectors. They hold the margin.",
        ):
            self.play(self.plot.dots.swell(range(len(svm.y))))
            self.play(Show(positive), at="only")
            self.play(self.define("support", "support vectors", positive, "multiplier"), at="term")
        with self.ask("which", "Which points would you pick as the support vectors?"):
            self.play(Swap(View(summed, positive), table))
        lights = [Highlight(table.rows[i], color="multiplier", margin=0.05) for i in svm.support]
        with self.say(
            "pick",
            "Picture the widest strip between the classes. We pick points [rings] {some} and "
            "{last}. We will check this guess later.",
            **listed(svm.support),
        ):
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
        entry, table = stack(TOP, Written(facts.gram_entry)), gram_table(svm.support, gram)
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
        open_figure(self)
        self.add(support_rings(self.plot, svm.support))
        pair = "x_j dot x_i" if facts.linear else "K(x_j, x_i)"
        rule = ("w dot x_i" if facts.pinned else f"sum_j alpha_j y_j {pair}") + " + b = y_i"
        self.add(sheet := stack(TOP, Formula(rule, size=BODY)) if facts.free else conditions(svm))
        sheet = View(sheet, self.solve_margin() if facts.free else self.bound_bias())
        result = classifier(svm)
        expansion = None if facts.pinned else facts.expansion
        summed = weight_sum(facts.linear)
        lines = [summed, *([Written(expansion)] if expansion else [])] * (not facts.pinned)
        margin = [Written(facts.margin)] if facts.margin else []
        stack(SHEET, *lines, result, *margin)
        if lines:
            with self.say(
                "weights",
                "Now w is the sum of multiplier times label times "
                "{linear?point. Here that is {weights}|features.{short? Multiplied out, "
                "the score is this polynomial| The kernel gives us every score}}.",
                linear=facts.linear,
                short=bool(expansion),
                weights=plain(svm.w or ()),
            ):
                self.play(Swap(sheet, summed))
                self.play(Show(*lines[1:]), run_time=1.5)
        with self.say(
            "reveal",
            "So {linear?w is {weights}, and |}b is {bias}. [draw] {flat?With w at zero, "
            "every point gets the same score|That is our candidate for the classifier}.",
            linear=facts.linear,
            weights=plain(svm.w or ()),
            bias=plain(svm.b),
            flat=svm.margin is None,
        ):
            self.play(Show(result) if lines else Swap(sheet, result))
            self.play(Solution(self.plot, svm).appear(), at="draw")
            self.play(self.plot.dots.swell(svm.support))
        measure = margin_span(self.plot, svm)
        if margin:
            with self.say(
                "margin",
                "The distance from the boundary to a score of one{linear?|, in feature space,} is "
                "the [term] margin: one over the length of w. {summed?The multipliers add up to "
                "that length squared. |}[value] The margin is <{margin}|{said}>.",
                summed=facts.norm_from_alphas,
                margin=plain(svm.margin or 0),
                said=facts.spoken_margin,
                linear=facts.linear,
            ):
                self.play(Show(margin[0].start, *measure[:1]))
                self.play(self.define("margin", "margin", margin[0], "margin"), at="term")
                self.play(Show(margin[0].result, *measure[1:]), at="value")
        if facts.pinned:
            self.play(Hide(result, *margin, *measure))
            self.solve_multipliers()

    def solve_margin(self) -> View:
        facts, plot = self.facts, self.plot
        equations = Equations(facts.system)
        with self.say(
            "equations",
            "A support vector{soft? with α below C|} lies on the margin, so its score equals its "
            "label. [rows] That gives one equation for each.",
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
                "The last says that multiplier times label adds up to zero."
                "{known? The multipliers that equal C are known, and have gone to the right.|}",
                known=bool(facts.svm.bound),
            ):
                self.play(Show(equations.names[-1], equations.rows[-1]))
        return self.eliminate(equations, notes)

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
            "Next, α. The sum of multiplier times label times point is w: [features] one equation "
            "for each feature. [balance] And multiplier times label adds up to zero."
            "{known? Those equal to C have gone to the right.|}",
            known=bool(svm.bound),
        ):
            rows = [View(*pair) for pair in zip(equations.names, equations.rows, strict=True)]
            self.play(Show(rule[0]))
            self.play(Show(*rows[:-1], lag=1, run_time=1.5), at="features")
            self.play(Show(rule[1], rows[-1]), at="balance")
        solved = self.eliminate(equations, View())
        *values, last = (plain(svm.alpha[i]) for i in self.facts.free)
        with self.say(
            "alphas",
            "In the order of their points, these multipliers are {values} and {last}.",
            last=last,
            values=", ".join(values),
        ):
            self.play(Draw(Outline(solved, margin=0.12)), self.plot.dots.swell(self.facts.free))

    def eliminate(self, equations: Equations, notes: View) -> View:
        """Solve the equations on screen, which have these notes. Return all that is left there."""
        system = equations.system
        for step in system.steps:
            light = Highlight(equations.rows[step.pivot])
            with self.say(
                "eliminate",
                "{others?{first?Use the {place} equation to remove {unknown} from the others|"
                "The {place} equation removes {unknown}}|"
                "Divide the {place} equation by the coefficient of {unknown}}.",
                others=step.clears,
                first=step is system.steps[0],
                unknown=in_notation(system.unknown(step), self.notation),
                place=PLACES[step.pivot],
                number=step.pivot + 1,
            ):
                self.play(Show(light), Swap(notes, notes := equations.notes(step.notes)))
                self.play(Hide(light), equations.become(step.rows), at=END, run_time=2)
                self.wait(0.8)
        self.play(Hide(notes))
        if equations.shown != system.solved:
            with self.say("solved", "Eliminating the unknowns one by one gives these values."):
                self.play(equations.become(system.solved), until=END)
            self.wait(2)
        return View(*equations.names, *equations.rows)

    @chapter("Check every point")
    def check(self) -> None:
        facts, svm = self.facts, self.facts.svm
        open_figure(self)
        rules, table = conditions(svm), Checks(svm, self.label("point", "point"))
        self.add(Solution(self.plot, svm), support_rings(self.plot, svm.support))
        self.add(table.heads, *table.columns(0, 2))
        with self.say(
            "conditions",
            "Was the guess right? No multiplier may be negative{soft?, or above C|}. [zero] Where "
            "it is zero, label times score must be at least one. [free] {soft?Between zero and C|"
            "Where it is positive}, exactly one.{soft? At C, at most one.|} With our two sums, "
            "these are the [term] KKT conditions: the test of an optimal answer.",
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
                self.play(Show(work := stack(WORK, kernel_score())))
        for i, margin in enumerate(svm.functional_margins[:MOST_SPOKEN]):
            with self.say(
                "row",
                "Point number {point} gives {tight?exactly one|{margin}, "
                "{short?which α at C allows|which is more than enough}}.",
                point=i + 1,
                margin=plain(margin),
                tight=margin == 1,
                short=margin < 1,
            ):
                work = self.check_row(i, table, work)
                self.wait(1.8)
        if others := range(MOST_SPOKEN, len(svm.y)):
            with self.say("others", "We check what is left in the same way."):
                for i in others:
                    work = self.check_row(i, table, work)
        with self.say(
            "proved",
            "Every point passes, and multiplier times label adds up to zero. For this convex "
            "problem, that proves our answer is optimal.",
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
                "Point {point} falls short of one by {slack}. That shortfall is its [term] slack.",
                point=row + 1,
                slack=plain(svm.slack[row]),
            ):
                self.play(Swap(work, work := stack(WORK, Written(working))), dots.swell([row]))
                self.play(self.define("slack", "slack", work, "slack"), at="term")
        if facts.spare:
            with self.say(
                "spare",
                "{several?Points {some} and {last} lie|Point {last} lies} on the "
                "margin too, with α "
                "at zero. A point can touch the margin without being needed.",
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
        self.add(conditions(self.facts.svm))
        shown = View()
        for guess in self.facts.wrong_guesses:
            shown = self.refute(guess, shown)
        if not self.facts.wrong_guesses:
            with self.say(
                "none",
                "A wrong guess gives itself away. "
                "A point that was left out falls inside the margin, "
                "or a multiplier leaves its range.",
            ):
                self.play(Solution(self.plot, self.facts.svm).appear())

    def refute(self, guess: Guess, before: View) -> View:
        plot, svm, row = self.plot, guess.svm, guess.failing[0]
        table = Checks(svm, self.label("point", "point"), guess.failing)
        if len(before):
            self.play(Hide(before))
        solution, rings = Solution(plot, svm, marked=False), support_rings(plot, guess.chosen)
        result, evidence = stack(WORK, classifier(svm)), stack(WORK, Written(guess.evidence))
        with self.say(
            "suppose",
            "{again?Or suppose|Suppose} we had picked points {some} and {last}. "
            "[solve] Their equations can also be solved.",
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
            "At point {point}. The label times the score is only {margin}, and it must be at least "
            "one. So add it to the guess, and solve again.",
            point=row + 1,
            margin=plain(svm.functional_margins[row]),
        ).when(guess.intruders) or self.say(
            "multiplier",
            "At point {point}. The multiplier there is {alpha}, which is {negative?negative. "
            "So drop that point|more than C. So fix it at C}, and solve again.",
            point=row + 1,
            alpha=plain(svm.alpha[row]),
            negative=bool(guess.negative),
        ):
            self.play(Show(light, solution.wrong, *table.columns(3, 4)), Swap(result, evidence))
        return View(solution, solution.wrong, rings, table, evidence, light)

    @chapter("A new point")
    def classify(self) -> None:
        facts, svm, point = self.facts, self.facts.svm, self.facts.newcomer
        open_figure(self)
        result, verdict = classifier(svm), Written(facts.verdict)
        if not facts.linear:
            result = kernel_score()
        given = Formula(
            f"{quoted(self.label('new', 'new point:'))} quad x = {source(point)}", size=BODY
        )
        stack(SHEET, result, given, verdict, gap=0.7)
        self.add(Solution(self.plot, svm), result)
        marker, score = new_point(self.plot, point), svm.decide(point)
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
            self.play(Swap(marker, new_point(self.plot, point, float(score))), at="sign")
        with self.say(
            "close", "So first guess the support vectors, then solve, and let the check decide."
        ):
            self.play(self.headline(self.label("idea", "Guess, solve, check.")))
            self.play(
                Show(support_rings(self.plot, svm.support)), self.plot.dots.swell(svm.support, 2)
            )
        self.wait(1)
