"""Three or more classes, from lines that know only two: against the rest, or against each other."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    STAGE,
    TINY,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
    Outline,
    Parameter,
    Pulse,
    Show,
    Swap,
    View,
    Words,
    quoted,
)
from linclass.draw.plot.markers import class_colors
from linclass.draw.plot.regions import Regions
from linclass.lecture import END, chapter
from linclass.lessons.multiclass.facts import (
    Facts,
    is_iris,
    lines_needed,
    many_classes,
    telling_columns,
)
from linclass.lessons.multiclass.panels import (
    Answers,
    ScoreBars,
    Totals,
    Votes,
    comparison_table,
    mistake_table,
    roster,
)
from linclass.lessons.multiclass.views import (
    PairLine,
    PointToClassify,
    Workload,
    graying,
    hatching,
    own_lines,
    pair_lines,
    tag,
)


class Multiclass(DataLecture):
    title = "More than two classes"
    summary = (
        "A line has only two sides. Several lines, by score or by vote, tell many classes apart."
    )
    defaults = {**DataLecture.defaults, "data": "iris", "C": 1.0}
    many_classes = True
    key_moment = ("scores.settle", "scores.borders")
    poster = "scores.borders"

    def prepare(self) -> None:
        self.classes = many_classes(self.load(prefer=telling_columns))
        class_colors(self.classes)  # refuses more classes than can be drawn
        whole, chosen = many_classes(self.all_columns), self.settings
        self.facts = Facts(self.classes, whole, self.columns, chosen.C or 1, chosen.standardize)
        self.records |= {"ovr": self.facts.ovr, "ovo": self.facts.ovo}

    @chapter("Only two sides", on_plot=True, panel=True)
    def question(self) -> None:
        plot, facts, angle = self.plot, self.facts, Parameter(0.1)
        line = Boundary(plot, sides=False).following(angle.map(facts.turned))
        key = Words(self.label("flowers", "solid petals, faint sepals, to scale"), TINY, "muted")
        classes = roster(self.panel.above(key), self.classes, facts.flowers)
        with self.say(
            "open",
            "Here are {n:,} {iris?flowers, from three species of iris|points, of {count} kinds}. "
            "[line] But a straight line has only two sides, however we turn it. "
            "How can straight lines tell {count} classes apart?",
            n=self.data.n,
            iris=is_iris(self.data),
            count=facts.count,
        ):
            self.play(
                plot.dots.appear(), Show(*classes, *[key] * (facts.flowers is not None), lag=0.4)
            )
            self.play(Draw(line), at="line")
            self.play(angle.to(3.4), until=END)
        with self.say(
            "classes",
            "The circles stand for {a}, [b] the triangles for {b}, [c] and the squares for {c}."
            "{more? The other classes have shapes of their own.|}",
            a=self.class_name(0),
            b=self.class_name(1),
            c=self.class_name(2),
            more=facts.count > 3,
        ):
            self.play(Hide(line))
            for own, cue in enumerate((None, "b", "c")):
                self.play(Pulse(classes[own][0]), plot.dots.swell(facts.members(own)), at=cue)
        with self.say(
            "term", "Choosing among three or more classes is [term] multiclass classification."
        ):
            self.play(Draw(frame := Outline(classes)))
            self.play(self.define("multiclass", "multiclass classification", frame), at="term")
        self.describe_data(plot)

    @chapter("One against the rest", on_plot=True, panel=True)
    def rest(self) -> None:
        plot, facts = self.plot, self.facts
        first, *middle, last = facts.by_ease
        lines, gray = own_lines(plot, facts.ovr), graying(plot, facts.count)
        wrong = plot.dots.rings(color="mistake")
        head = self.label("against", "against the rest"), self.label("mistakes", "mistakes")
        table = mistake_table(self.panel.box, self.classes, head, facts.rest_mistakes)

        def fit(own: int, run_time: float = 1) -> None:
            self.play(Draw(lines[own].line), Show(lines[own].sides), run_time=run_time)
            marks = wrong.change(facts.rest_wrong[own])
            self.play(marks, Show(table.rows[own][1]), run_time=0.6 * run_time)

        def turn(old: int, new: int | None, run_time: float = 0.6) -> None:
            away = Hide(lines[old].line, lines[old].sides)
            self.play(away, wrong.change([]), gray.to(facts.all_but(new)), run_time=run_time)

        with self.say(
            "merge",
            "Start with an easier question: is a point {name}, or not? "
            "[gray] Merge all the other classes into one, and only two classes remain.",
            name=self.class_name(first),
        ):
            names = (row[::2] for row in table.rows)
            self.play(Show(table.head, *names), plot.dots.swell(facts.members(first)))
            self.play(gray.to(facts.all_but(first), 1.2), at="gray")
        with self.say(
            "first",
            "Now an ordinary SVM can [fit] draw its line. It says yes on the shaded side, and no "
            "on the other.{refuses? Here it says no to every point.|} "
            "It makes {wrong?{count:# mistake|# mistakes}|no mistakes}.",
            refuses=facts.refuses_all(first),
            wrong=facts.rest_mistakes[first] > 0,
            count=facts.rest_mistakes[first],
        ):
            self.cue("fit")
            fit(first)
        with self.ask(
            "hardest",
            "Every class gets a line against the rest. Which line will make the most mistakes?",
        ):
            turn(first, None)
        hardest = {"name": self.class_name(last), "count": facts.rest_mistakes[last]}
        with (
            self.say(
                "worst",
                "The line for {name}, with {count:# mistake|# mistakes}."
                "{mixed? No straight line can cut this class off from the rest.|}"
                "{refuses? This one just says no to every point.|}",
                **hardest,
                mixed=facts.hardest_is_mixed,
                refuses=facts.refuses_all(last),
            ).when(facts.one_is_hardest)
            or self.say(
                "level",
                "It is a tie. The line for {name} makes {count:# mistake|# mistakes}, "
                "and so does another.",
                **hardest,
            ).when(facts.rest_mistakes[last] > 0)
            or self.say(
                "flawless", "None of them errs at all. Here is the line for {name}.", **hardest
            )
        ):
            self.play(gray.to(facts.all_but(last), 0.6))
            fit(last)
        with self.say(
            "others",
            "{several?The other classes get their lines|The remaining class gets its line} "
            "in the same way, from all the points.",
            several=len(middle) > 1,
        ):
            pace = 1 / len(middle) ** 0.5
            for old, new in zip([last, *middle], middle, strict=False):
                turn(old, new, 0.6 * pace)
                fit(new, pace)
        with self.say(
            "term",
            "Fitting one classifier for each class, against all the others, is called "
            "[term] one-versus-rest.",
        ):
            turn(middle[-1], None)
            self.play(Show(*(each.line for each in lines), lag=0.3))
            self.play(self.define("ovr", "one-versus-rest", table.head), at="term")
        if unseen := [row for row, line in zip(table.rows, lines, strict=True) if not line.in_view]:
            with self.say(
                "unseen",
                "{count:# classifier gives|# classifiers give} the same answer all over this plot, "
                "and so {count:shows|show} no line.",
                count=len(unseen),
            ):
                self.play(Show(*map(Highlight, unseen)))
        self.keep(*(each.line for each in lines))

    @chapter("Who claims this point?", on_plot=True, panel=True)
    def claims(self) -> None:
        plot, facts, place = self.plot, self.facts, Parameter(self.facts.plain_point)
        lines = own_lines(plot, facts.ovr)
        self.add(*(each.line for each in lines))
        title = Words(self.label("asked", "What does each line say?"))
        words = self.label("yes", "yes"), self.label("no", "no")
        answers = Answers(self.panel.below(title), self.classes, facts.ovr, *words).following(place)
        ring = PointToClassify(plot, facts.ovr).following(place).ring
        with self.say(
            "sides",
            "Each line [sides] claims one side for its class. "
            "[one] Where exactly one line says yes, we have our answer.",
        ):
            self.play(Show(title, *answers.keys))
            self.play(Show(*(each.sides for each in lines), lag=0.6), at="sides", until="one")
            claimed = Regions(plot, facts.settled(0), stroke=0)
            self.play(Hide(*(each.sides for each in lines)), Show(claimed, ring, answers.replies))
        nobody, several = facts.spot_in(facts.unclaimed), facts.spot_in(facts.contested)
        tags = View()
        if nobody:
            rows = facts.unclaimed(self.data.X)
            with self.say(
                "nobody",
                "But [here] in this region, all the lines say no. Nobody claims it"
                "{any?, though it holds {count:,} of our points|}.",
                any=bool(rows.any()),
                count=int(rows.sum()),
            ):
                if facts.is_small(nobody):
                    self.play(plot.move(window=Box.around(facts.around(nobody))))
                light = hatching(plot, facts.unclaimed)
                self.play(Show(light), place.to(nobody.point, 1.2), at="here")
                self.play(plot.dots.swell(rows))
            self.play(Hide(light), plot.overview(0.6))
            if not facts.is_small(nobody):
                tags.add(tag(plot, self.label("nobody", "nobody"), nobody.point))
        if several:
            tags.add(tag(plot, self.label("several", "several"), several.point))
            with self.say("several", "And [here] here, two or more lines say yes at once."):
                light = hatching(plot, facts.contested)
                self.play(Show(light), place.to(several.point, 1.2), at="here")
        with self.say(
            "ambiguous",
            "A place is [term] ambiguous if no class claims it, or if several do. "
            "Yes and no are not enough to decide it.",
        ):
            self.play(Hide(ring), Show(hatching(plot, facts.unclaimed), tags))
            self.play(self.define("ambiguous", "ambiguous", [place.value]), at="term")
        self.keep(*(each.line for each in lines))

    @chapter("The largest score wins", on_plot=True, panel=True)
    def scores(self) -> None:
        plot, facts, place = self.plot, self.facts, Parameter(self.facts.newcomer)
        lines = View(*(each.line for each in own_lines(plot, facts.ovr)))
        score = Formula("f_c (x) =", "w_c dot x + b_c", size=BODY)
        rule = Formula("hat(y) =", 'limits(op("argmax"))_c', "space f_c (x)", size=BODY)
        box = self.panel.between([score], [rule])
        bars = ScoreBars(box, self.classes, facts.ovr, facts.score_range).following(place)
        point = PointToClassify(plot, facts.ovr).following(place)
        self.add(lines)
        with self.say(
            "score",
            "But each line says more than yes or no. [new] For a new point, each class, c, has "
            "[score] a score, which grows toward that class's side of its line.",
        ):
            self.play(Show(point.ring), at="new")
            self.play(Show(score, bars.rows, lag=0.5), at="score")
        negative = bool(facts.unclaimed(facts.newcomer)[0])
        with self.ask(
            "which",
            "Every class gives this point a score{negative?, and none of them is positive|}. "
            "Which class should we choose?",
            negative=negative,
        ):
            self.play(Pulse(point.ring, size=1.5))
        with self.say(
            "largest",
            "The one with the largest score{negative?, even though its line says no|}. "
            "{clear?Here, that is|It is very close, but we take} {name}.",
            name=self.class_name(facts.winner(facts.ovr, facts.newcomer)),
            negative=negative,
            clear=bool(facts.has_clear_winner(facts.newcomer)[0]),
        ):
            self.play(Show(bars.lead, point.answer))
        with self.say(
            "argmax",
            "Choosing the class whose score is largest is called taking the [term] argmax. "
            "[go] It gives an answer wherever the point goes.",
        ):
            self.play(Show(rule))
            self.play(self.define("argmax", "argmax", rule[1]), at="term")
            self.cue("go")
            for stop in facts.tour:
                self.play(place.to(stop, 1.6))
        self.settle(lines, bars, place)

    def settle(self, lines: View, bars: ScoreBars, place: Parameter) -> None:
        plot, facts, share = self.plot, self.facts, Parameter()
        growing = Regions(plot, facts.settled(0), stroke=0).following(share, facts.settled)
        with self.say(
            "settle",
            "So let us hand every ambiguous place to its largest score. "
            "[grow] The regions spread until they meet.",
        ):
            self.play(Show(growing))
            self.play(share.to(1, 4), at="grow")
        borders = Regions(plot, facts.ovr, opacity=0)
        with self.say(
            "borders",
            "Each [borders] border lies where two scores are equal, so it is straight. "
            "[wrong] This rule makes {count:# mistake|# mistakes}.",
            count=facts.ovr.mistakes,
        ):
            self.play(Show(borders), Hide(lines), place.to(facts.crossing), at="borders")
            self.play(plot.dots.mistakes(facts.ovr).grow(), at="wrong")
        with self.say(
            "scales",
            "But the lines were fitted separately, so their scores need not share a scale.",
        ):
            self.play(Fade(borders, to=0.35), Show(lines))
            self.play(*(Pulse(value, size=1.4) for value in bars.values))

    @chapter("One against one", on_plot=True, panel=True)
    def pairs(self) -> None:
        plot, facts, place = self.plot, self.facts, Parameter(self.facts.voter)
        lines, wrong = pair_lines(plot, facts.ovo, facts.pairs), plot.dots.rings(color="mistake")
        votes = Votes(self.panel.box, self.classes, facts.ovo, facts.pairs).following(place)

        def fit(index: int) -> None:
            kept = plot.dots.keep_only(facts.members(*facts.pairs[index]), 0.8)
            self.play(kept, wrong.change([]), Hide(*lines[:index]), Draw(votes.links[index]))
            self.play(Draw(lines[index]), wrong.change(facts.pair_wrong(index)))

        with self.say(
            "two",
            "There is another way to ask an easier question. [two] Keep only the circles and the "
            "triangles, and fit a straight line between them.",
        ):
            self.play(Show(votes.nodes))
            self.cue("two")
            fit(0)
        with self.say("next", "Then take the next pair, [next] and the next."):
            fit(1)
            self.wait(0.6)
            self.cue("next")
            fit(2)
            self.wait(0.8)
        with self.say(
            "term",
            "Fitting one classifier for every pair of classes is called [term] one-versus-one. "
            "Here, that makes {count} lines.",
            count=len(lines),
        ):
            everyone = plot.dots.keep_only(facts.members(*range(facts.count)))
            others = Show(*lines[:2], *lines[3:], *votes.links[3:])
            self.play(everyone, wrong.change([]), others)
            self.play(self.define("ovo", "one-versus-one", votes.middle), at="term")
        self.vote(lines, votes, place)

    def vote(self, lines: list[PairLine], votes: Votes, place: Parameter) -> None:
        plot, facts = self.plot, self.facts
        point = PointToClassify(plot, facts.ovo).following(place)
        with self.say(
            "vote",
            "For a new point, [vote] each line casts one vote, for the class on that side. "
            "[wins] The class with the most votes is the answer. Here, that is {name}.",
            name=self.class_name(facts.winner(facts.ovo, facts.voter)),
        ):
            self.play(Show(point.ring))
            self.play(Hide(*votes.links), Show(votes.arrows, votes.tally, lag=0.6), at="vote")
            self.play(Show(point.answer), at="wins")
        with self.say(
            "strangers",
            "Every line has to vote, even on points of other classes. But a class that wins all "
            "its own contests comes first, since every rival has lost one.",
        ):
            for stop in facts.tour:
                self.play(place.to(stop, 2.2))
        if tie := facts.tie:
            diagram, name = (
                View(votes.nodes, votes.arrows, votes.tally),
                self.label("total", "total score"),
            )
            totals = Totals(self.panel.box, self.classes, facts.ovo, tie.point, name)
            with self.say(
                "tie",
                "Sometimes no class wins them all. [here] In this patch, the vote is tied. "
                "[add] So add the scores by which each leader won, and subtract those by which it "
                "lost. The highest total wins.",
            ):
                self.play(plot.move(window=Box.around(facts.around(tie))), Hide(point.answer))
                light = hatching(plot, facts.tied)
                self.play(place.to(tie.point, 1), Show(light), at="here")
                self.play(Swap(diagram, totals), at="add")
                self.play(Show(point.answer, totals.lead))
            self.play(Swap(View(totals, totals.lead), diagram), run_time=0.6)
            self.play(Hide(light), plot.overview(), place.to(facts.voter, 1.2))
        else:
            with self.say(
                "no-tie",
                "In a tie, add the scores by which each leader won, and subtract those by which it "
                "lost. The highest total wins.",
            ):
                self.play(Pulse(votes.tally, size=1.06))
        with self.say(
            "regions",
            "Here are [regions] the regions that the vote gives. "
            "[wrong] This rule makes {count:# mistake|# mistakes}.",
            count=facts.ovo.mistakes,
        ):
            self.play(Hide(*lines), Show(Regions(plot, facts.ovo)), at="regions")
            self.play(plot.dots.mistakes(facts.ovo).grow(), at="wrong")

    @chapter("What does each cost?")
    def cost(self) -> None:
        count, paired, noun = Parameter(3), Parameter(3), self.label("lines", "lines")
        left, right = STAGE.columns(1, 2.3, gap=0.7)
        rest = Workload(left, "ovr", self.label("ovr", "one-versus-rest"), noun).following(count)
        pairs = Workload(right, "ovo", self.label("ovo", "one-versus-one"), noun).following(paired)
        self.add(rest, pairs)
        with self.say(
            "three",
            "Each column is one line, with the classes that it learns from. "
            "For three classes, [both] both ways need three.",
        ):
            self.play(Pulse(rest.count), Pulse(pairs.count), at="both")
        with self.ask(
            "ten",
            "To read digits, one-versus-rest needs ten lines. "
            "How many lines does one-versus-one need for ten classes?",
        ):
            self.play(count.to(10, 3), Hide(pairs.count, pairs.picture, run_time=0.5))
        with self.say(
            "count",
            "It needs {lines}. [half] Each of the ten classes meets nine others, and that counts "
            "every pair twice.",
            lines=lines_needed(10),
        ):
            self.play(Show(pairs.count, pairs.picture, run_time=0.3))
            self.play(paired.to(10, 2.5))
            formula = pairs.after_count(Formula("k (k - 1) \\/ 2 = (10 times 9) \\/ 2", size=BODY))
            self.play(Show(formula), at="half")
        with self.say(
            "smaller",
            "But [all] on the left, each line learns from all the points. "
            "[two] On the right, it learns from just a fifth of them, on average.",
        ):
            for side, cue in ((rest, "all"), (pairs, "two")):
                self.play(Draw(Outline(side.first, color="ink", margin=0.02), run_time=1.5), at=cue)
        work = quoted(self.label("work", "work:"))
        slow = rest.for_count(Formula(work, "10 times n^2", size=BODY))
        quick = pairs.for_count(Formula(work, "45 times (n \\/ 5)^2 = 1.8 n^2", size=BODY))
        with self.say(
            "time",
            "With a kernel, the work grows about as [square] the square of the number of points. "
            "So the [small] many small problems are often quicker to solve.",
        ):
            self.play(Swap(rest.count, slow), at="square")
            self.play(Swap(View(pairs.count, formula), quick), at="small")

    @chapter("Back to our data", on_plot=True, panel=True)
    def compare(self) -> None:
        plot, facts, found = self.plot, self.facts, self.facts.comparison
        schemes = self.label("ovr", "one-versus-rest"), self.label("ovo", "one-versus-one")
        head = self.label("drawn", "as drawn"), self.label("every", "all {d}", d=self.all_columns.d)
        title = Words(self.label("mistakes", "mistakes on {n:,} training points", n=found.rows))
        table = comparison_table(self.panel.box, schemes, head, found)
        self.panel.arrange(title, table)
        rest, pairs = Regions(plot, facts.ovr), Regions(plot, facts.ovo)
        wrong = plot.dots.mistakes(facts.ovr)
        with self.say(
            "drawn",
            "{sampled?On a sample of our points|On our points}, one-versus-rest gets "
            "{first:,} wrong, [second] and one-versus-one gets {second:,} wrong.",
            sampled=found.rows < self.data.n,
            first=found.drawn[0],
            second=found.drawn[1],
        ):
            self.play(
                Show(rest, wrong, title, *table.cells[0][:2], table.head[-1], *table.rows[0][:2])
            )
            self.play(
                Swap(rest, pairs),
                wrong.change(facts.ovo.wrong),
                Show(*table.rows[1][:2]),
                at="second",
            )
        if found.every:
            with self.say(
                "every",
                "That is with only the features that we could draw. [all] Given all {d} features, "
                "those counts become {first:,} and {second:,}.",
                d=self.all_columns.d,
                first=found.every[0],
                second=found.every[1],
            ):
                self.play(Show(*table.column(2), lag=0.4), at="all")
        with self.say(
            "validate",
            "These are only training mistakes. To choose between the two, use validation points.",
        ):
            self.play(Show(light := Highlight(title)))
        with self.say(
            "close",
            "Either way, we choose among many classes by asking several questions that have two "
            "answers, and combining what they say.",
        ):
            idea = self.label("idea", "Many classes, from questions with two answers")
            self.play(self.headline(idea), Hide(light))
