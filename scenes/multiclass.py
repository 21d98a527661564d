"""Three or more classes, from lines that know only two: against the rest, or against each other."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    STAGE,
    Boundary,
    Box,
    Draw,
    Fade,
    Formula,
    Hide,
    Highlight,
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
from linclass.lessons.multiclass.views import (
    NewPoint,
    PairLine,
    ScoreBars,
    Votes,
    Workload,
    comparison_table,
    graying,
    hatching,
    mistake_table,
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

    @chapter("Only two sides", on_plot=True)
    def question(self) -> None:
        plot, facts, angle = self.plot, self.facts, Parameter(0.1)
        line = Boundary(plot, sides=False).following(angle.map(facts.turned))
        with self.say(
            "iris",
            "These are 150 irises, of three species. [line] A line, however we turn it, has "
            "only two sides. How can lines tell us the species of a new flower?",
        ).when(is_iris(self.data)) or self.say(
            "open",
            "Here are {n:,} points, of {count} kinds. [line] A line, however we turn it, has "
            "only two sides. How can lines tell {count} kinds apart?",
            n=self.data.n,
            count=facts.count,
        ):
            self.play(plot.dots.appear())
            self.play(Draw(line), at="line")
            self.play(angle.to(3.4), until=END)
        with self.say(
            "classes",
            "Circles are {a}, [b] triangles are {b}, [c] and squares are {c}."
            "{more? The other classes have shapes of their own.|}",
            a=self.class_name(0),
            b=self.class_name(1),
            c=self.class_name(2),
            more=facts.count > 3,
        ):
            self.play(Hide(line))
            for own, cue in enumerate((None, "b", "c")):
                key = Pulse(plot.legend.keys[own], size=1.06)
                self.play(key, plot.dots.swell(facts.members(own)), at=cue)
        with self.say(
            "term",
            "Choosing one of three or more classes is called [term] multiclass classification.",
        ):
            name = self.define("multiclass", "multiclass classification", plot.legend.keys[1])
            self.play(name, at="term")
        self.describe_data(plot)

    @chapter("One against the rest", on_plot=True)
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
            self.play(marks, Show(table.rows[own]), run_time=0.6 * run_time)

        def turn(old: int, new: int | None, run_time: float = 0.6) -> None:
            away = Hide(lines[old].line, lines[old].sides)
            self.play(away, wrong.change([]), gray.to(facts.all_but(new)), run_time=run_time)

        with self.say(
            "merge",
            "Start with an easier question: is this point {name}, or not? "
            "[gray] Lump all the other classes together, and just two are left.",
            name=self.class_name(first),
        ):
            self.play(plot.dots.swell(facts.members(first)))
            self.play(gray.to(facts.all_but(first), 1.2), at="gray")
        with self.say(
            "first",
            "Now an ordinary SVM can [fit] draw a line. On its tinted side it says yes, and on the "
            "other no.{refuses? Here it says no to every point.|} "
            "It makes {wrong?{count:# mistake|# mistakes}|no mistakes}.",
            refuses=facts.refuses_all(first),
            wrong=facts.rest_mistakes[first] > 0,
            count=facts.rest_mistakes[first],
        ):
            self.play(Show(table.head), at="fit")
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

    @chapter("Who claims this point?", on_plot=True)
    def claims(self) -> None:
        plot, facts = self.plot, self.facts
        lines = own_lines(plot, facts.ovr)
        self.add(*(each.line for each in lines))
        claimed = Regions(plot, facts.settled(0), stroke=0)
        with self.say(
            "sides",
            "Each line [sides] claims one side for its class. "
            "[one] Where exactly one line says yes, we have our answer.",
        ):
            self.play(Show(*(each.sides for each in lines), lag=0.6), at="sides", until="one")
            self.play(Hide(*(each.sides for each in lines)), Show(claimed))
        nobody, several = facts.spot_in(facts.unclaimed), facts.spot_in(facts.contested)
        if nobody:
            rows = facts.points_in(facts.unclaimed)
            small = facts.is_small(nobody)
            with self.say(
                "nobody",
                "But [here] in this region, every line says no. Nobody claims it"
                "{any?, though it holds {count:,} of our points|}.",
                any=bool(rows.any()),
                count=int(rows.sum()),
            ):
                if small:
                    self.play(plot.move(window=Box.around(facts.around(nobody))))
                name = tag(plot, self.label("nobody", "nobody"), nobody.point)
                self.play(Show(light := hatching(plot, facts.unclaimed), name), at="here")
                self.play(plot.dots.swell(rows))
            self.play(Hide(light), *([Hide(name), plot.overview()] if small else []))
        if several:
            name = tag(plot, self.label("several", "several"), several.point)
            with self.say("several", "And [here] here, two or more lines say yes at once."):
                self.play(Show(hatching(plot, facts.contested), name), at="here")
        with self.say(
            "ambiguous",
            "A place that no class claims, or that several claim, is [term] ambiguous. "
            "Yes and no are not enough to decide it.",
        ):
            if nobody:
                self.play(Show(hatching(plot, facts.unclaimed)))
            spot = several or nobody
            place = spot.point if spot else facts.newcomer
            self.play(self.define("ambiguous", "ambiguous", [place]), at="term")
        self.keep(*(each.line for each in lines))

    @chapter("The largest score wins", on_plot=True, panel=True)
    def scores(self) -> None:
        plot, facts, place = self.plot, self.facts, Parameter(self.facts.newcomer)
        lines = View(*(each.line for each in own_lines(plot, facts.ovr)))
        score = Formula("f_c (x) =", "w_c dot x + b_c", size=BODY)
        rule = Formula("hat(y) =", 'limits(op("argmax"))_c', "space f_c (x)", size=BODY)
        box = self.panel.between([score], [rule])
        bars = ScoreBars(box, self.classes, facts.ovr, facts.score_range).following(place)
        point = NewPoint(plot, facts.ovr).following(place)
        self.add(lines)
        with self.say(
            "score",
            "But each line says more than yes or no. [new] For a new point, "
            "it gives [score] a score, "
            "which grows toward its own side. Each class, c, has one.",
        ):
            self.play(Show(point.ring), at="new")
            self.play(Show(score, bars.rows, lag=0.5), at="score")
        (a, x), (b, y), (c, z) = facts.contenders
        with self.ask(
            "which",
            "A point scores {x:.1f} for {a}, {y:.1f} for {b}, and {z:.1f} for {c}. "
            "Which class should it get?",
            a=self.class_name(a), b=self.class_name(b), c=self.class_name(c), x=x, y=y, z=z,
        ):  # fmt: skip
            self.play(Pulse(point.ring, size=1.5))
        winner = self.class_name(facts.winner(facts.ovr, facts.newcomer))
        with self.say(
            "largest",
            "We choose {name}: its score is the largest{negative?, though it is negative|}.",
            name=winner,
            negative=max(x, y, z) < 0,
        ).when(facts.has_clear_winner(facts.newcomer)[0]) or self.say(
            "close", "It is very close, but {name} comes first.", name=winner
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
        self.settle(lines, point)

    def settle(self, lines: View, point: NewPoint) -> None:
        plot, facts, share = self.plot, self.facts, Parameter()
        growing = Regions(plot, facts.settled(0), stroke=0).following(share, facts.settled)
        with self.say(
            "settle",
            "So let us hand every ambiguous place to its largest score. "
            "[grow] The regions spread until they meet.",
        ):
            self.play(self.panel.clear(), Hide(point))
            self.play(Show(growing))
            self.play(share.to(1, 4), at="grow")
        borders = Regions(plot, facts.ovr, opacity=0)
        with self.say(
            "borders",
            "Each [borders] border lies where two scores are equal, so it is straight. "
            "[wrong] This rule gets {count:,} of the {n:,} points wrong.",
            count=facts.ovr.mistakes,
            n=self.data.n,
        ):
            self.play(Show(borders), Hide(lines), at="borders", run_time=1.2)
            self.play(plot.dots.mistakes(facts.ovr).grow(), at="wrong")
        with self.say(
            "scales",
            "But the lines were fitted separately, so their scores need not share a scale.",
        ):
            self.play(Fade(borders, to=0.35), Show(lines))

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
            "There is another way to get two classes. [two] Keep only {a} and {b}, "
            "and fit a line between them.",
            a=self.class_name(0),
            b=self.class_name(1),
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
            self.play(self.define("ovo", "one-versus-one", votes.nodes), at="term")
        self.vote(lines, votes, place)

    def vote(self, lines: list[PairLine], votes: Votes, place: Parameter) -> None:
        plot, facts = self.plot, self.facts
        point = NewPoint(plot, facts.ovo).following(place)
        with self.say(
            "vote",
            "For a new point, [vote] each line casts one vote, for the class on that side. "
            "[wins] The most votes win: here {name}, with {count:# vote|# votes}.",
            name=self.class_name(facts.winner(facts.ovo, facts.voter)),
            count=facts.votes_at(facts.voter),
        ):
            self.play(Show(point.ring))
            self.play(Hide(*votes.links), Show(votes.arrows, votes.tally, lag=0.6), at="vote")
            self.play(Show(point.answer), at="wins")
        with self.say(
            "strangers",
            "Lines vote even on points of other classes. But a class that wins all its own "
            "contests cannot lose, since every rival has lost one.",
        ):
            for stop in facts.tour:
                self.play(place.to(stop, 2.2))
        if tie := facts.tie:
            with self.say(
                "tie",
                "Sometimes no class wins them all. [here] In this patch, the vote is tied. "
                "[add] Then we add up the scores from the lines of each tied class. "
                "The largest sum wins.",
            ):
                self.play(plot.move(window=Box.around(facts.around(tie))), Hide(point.answer))
                self.play(
                    place.to(tie.point, 1), Show(light := hatching(plot, facts.tied)), at="here"
                )
                self.play(Show(point.answer), at="add")
            self.play(Hide(light, point))
        else:
            with self.say(
                "no-tie",
                "In a tie, we add up the scores from the lines of each tied class. "
                "The largest sum wins.",
            ):
                self.play(Pulse(votes.tally, size=1.06))
            self.play(Hide(point))
        with self.say(
            "regions",
            "Here are [regions] the regions that the vote gives. "
            "[wrong] It gets {count:,} of the {n:,} points wrong.",
            count=facts.ovo.mistakes,
            n=self.data.n,
        ):
            self.play(self.panel.clear())
            self.play(plot.overview())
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
            self.play(count.to(10, 3), Hide(pairs.count))
        with self.say(
            "count",
            "It needs {lines}. [half] Each of k classes meets k minus one others, and that counts "
            "every pair twice.",
            lines=lines_needed(10),
        ):
            self.play(Show(pairs.count, run_time=0.3))
            self.play(paired.to(10, 2.5))
            formula = pairs.after_count(Formula("k (k - 1) \\/ 2 = (10 times 9) \\/ 2", size=BODY))
            self.play(Show(formula), at="half")
        with self.say(
            "smaller",
            "But [all] on the left, each line learns from all the points. "
            "[two] On the right, from a fifth of them, on average.",
        ):
            self.play(Show(Highlight(rest.first, margin=0.02)), at="all")
            self.play(Show(Highlight(pairs.first, margin=0.02)), at="two")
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
            "{sampled?On a sample of our points|On our points}, one-versus-rest makes "
            "{first:# mistake|# mistakes}, [second] and one-versus-one makes {second:,}.",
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
                "That is with only what we could draw. [all] Given all {d} features, "
                "they make {first:,} and {second:,}.",
                d=self.all_columns.d,
                first=found.every[0],
                second=found.every[1],
            ):
                self.play(Show(*table.column(2), lag=0.4), at="all")
        with self.say(
            "validate",
            "These are only training mistakes. To choose between the two, use validation points.",
        ):
            self.play(Show(Highlight(title)))
        idea = self.label("idea", "Many classes, from questions with two answers")
        with self.say(
            "close",
            "Either way, we choose among many classes by asking several questions that have two "
            "answers, and combining what they say.",
        ):
            self.play(self.panel.clear())
            self.play(self.headline(idea))
