"""Model selection: choosing C and γ by cross-validation, and testing the choice once."""

from linclass.data_lecture import DataLecture
from linclass.draw import (
    BODY,
    SMALL,
    Draw,
    Hide,
    Highlight,
    Legend,
    Parameter,
    Pulse,
    Show,
    Street,
    Swap,
    View,
    class_color,
    stack,
)
from linclass.draw.plot.data_plot import readable
from linclass.learn import load_data
from linclass.lecture import chapter
from linclass.lessons.model_selection.facts import (
    FOLDS,
    LOOSEST,
    STIFFEST,
    USUAL,
    Cell,
    Facts,
    Outcome,
    is_breast_cancer,
    sampled,
)
from linclass.lessons.model_selection.rows import (
    TEST,
    WORKING,
    Layouts,
    Lock,
    Rows,
    Statistic,
    Tray,
    Turns,
    footnote,
    row_card,
)
from linclass.lessons.model_selection.views import (
    BESIDE,
    ConfusionMatrix,
    ErrorGrid,
    ScoreAxes,
    Spreads,
    notes,
)
from linclass.narrate.names import Name


class ModelSelection(DataLecture):
    title = "Choosing a model honestly"
    summary = "Cross-validation chooses C and γ on real data, and a test set judges them once."
    defaults = {
        **{name: None for name in (*DataLecture.defaults, "d") if name != "standardize"},
        "data": "breast-cancer",
    }
    key_moment = ("folds.rotate", "folds.total")
    poster = "grid.best"

    def prepare(self) -> None:
        self.all_columns = load_data(self.settings)
        self.data = sampled(self.all_columns, self.seed)
        self.facts = Facts(self.data, self.seed, self.settings.cache)
        self.layouts, self.records["selection"] = Layouts(self.facts), self.facts.summary

    @chapter("Three sets of rows")
    def split(self) -> None:
        data, layouts, legend = self.data, self.layouts, Legend(self.data)
        rows, names = Rows(data.y, layouts.whole), [readable(name) for name in data.features[:4]]
        more = self.label("more", "and {count:,} more", count=data.d - len(names))
        card = row_card(data, names, more, layouts.whole[-1])
        question = self.label("question", "Which SVM should label the next row?")
        self.add(rows, legend)
        with self.say(
            "open",
            "Here are {n} {tumors?breast tumors|examples}. [card] Each marker is one row of a "
            "table, with "
            "{tumors?{d:# measurement|# measurements} and a diagnosis|"
            "{d:# feature|# features} and a label}. "
            "[ask] Which SVM should label the next row? And how often will it be wrong?",
            n=data.n,
            d=data.d,
            tumors=is_breast_cancer(data),
        ):
            self.play(Show(card), at="card")
            self.play(Show(foot := footnote(question)), at="ask")
        self.describe_rows(rows, legend, foot)
        with self.say(
            "test",
            "Before anything else, [go] deal a quarter of each class aside, at random. [lock] Lock "
            "them away. This is the [term] test set. It has no say in any choice, "
            "and it judges the final model once.",
        ):
            self.play(Hide(card))
            self.play(rows.move(layouts.split), Show(test := self.test_tray()), at="go")
            self.play(Show(Lock()), at="lock")
            self.play(self.define("test", "test set", test), at="term")
        self.validate(rows)

    def describe_rows(self, rows: Rows, legend: Legend, foot: View) -> None:
        data, whole = self.data, self.all_columns
        with self.say(
            "classes",
            "Circles are {positive}, [minus] and triangles are {negative}.",
            positive=self.name_of(1),
            negative=self.name_of(-1),
        ):
            self.play(Hide(foot), Pulse(legend.positive, size=1.08), rows.swell(1))
            self.play(Pulse(legend.negative, size=1.08), rows.swell(-1), at="minus")
        if data.n < whole.n or data.skipped:
            kept = self.label("kept", "{n} of {all:,} rows", n=data.n, all=whole.n + data.skipped)
            with self.say(
                "sample",
                "{skipped?We skip {rows:# row|# rows} with a missing value. |}"
                "{sampled?To keep the search short, these are a random sample of all {all:,}.|}",
                skipped=bool(data.skipped),
                rows=data.skipped,
                sampled=data.n < whole.n,
                all=whole.n,
            ):
                self.play(Show(foot := footnote(kept)))
            self.play(Hide(foot))

    def validate(self, rows: Rows) -> None:
        layouts, tried = self.layouts, self.facts.first_try
        training, held = self.working_trays()
        seen = {"wrong": int(tried.training.sum()), "rows": len(tried.training)}
        unseen = {"wrong": int(tried.validation.sum()), "rows": len(tried.validation)}
        with self.say(
            "three",
            "Split the rest again. The model learns from the [train] training set. "
            "The [term] validation set is held back from learning, to compare settings on.",
        ):
            self.play(rows.move(layouts.held), Show(training, held), until="train")
            self.play(Pulse(training.title))
            self.play(self.define("validation", "validation set", held), at="term")
        with self.ask(
            "trust",
            "With a very large C and γ, an SVM with the RBF kernel makes "
            "{wrong:# mistake|# mistakes} in training. Will it do as well on the validation rows?",
            **seen,
        ):
            self.play(Show(self.setting_note(LOOSEST)))
            self.play(rows.mark(layouts.first_try(tried.training)))
            self.play(Show(training.caption(self.tally(**seen))))
        with self.say(
            "memorized",
            "No. It gets {wrong} of the {rows} wrong. "
            "A model can memorize its training rows, so only other rows can judge it.",
            **unseen,
        ).when(tried.clear_gap) or self.say(
            "unclear",
            "It gets {wrong} of the {rows} wrong, which is not clearly worse. "
            "But a model can memorize its training rows, so only other rows could tell us.",
            **unseen,
        ):
            self.play(rows.mark(layouts.first_try(tried.training, tried.validation)))
            self.play(Show(held.caption(self.tally(**unseen))))

    @chapter("Columns in unlike units")
    def scaling(self) -> None:
        scaled = Parameter()
        spreads = Spreads(self.facts, self.label("share", "share of squared distance"))
        spreads.following(scaled)
        raw = spreads.caption(self.label("raw", "distance from the mean, in its own units"))
        standard = spreads.caption(self.label("standard", "the same, in standard deviations"))
        self.add(spreads.picture, raw, Legend(self.data))
        with self.say(
            "ruler",
            "Here {d:is the only column|are {every?the|{shown} of the} # columns}, on one ruler. "
            "The RBF kernel sees only the distance between rows, which adds up every column.",
            shown=len(spreads.names),
            every=len(spreads.names) == self.data.d,
            d=self.data.d,
        ):
            for name in spreads.names:
                self.play(Pulse(name, size=1.12, run_time=0.6))
        if self.data.d > 1:
            self.compare_columns(spreads)
        with self.say(
            "standardize",
            "So we [term] standardize: subtract each column's mean, [go] and divide by its "
            "standard deviation. Now every column that varies has an equal say, "
            "whatever its units.",
        ):
            self.play(self.define("standardize", "standardize", raw), at="term")
            self.play(scaled.to(1, 4), Hide(raw), at="go")
            self.play(Show(standard))

    def compare_columns(self, spreads: Spreads) -> None:
        facts = self.facts
        with self.ask("say", "Which column has the most say in the distance between two rows?"):
            pass
        with self.say(
            "widest",
            "The one with the widest spread. [name] Here, that is the column named {name}. "
            "[share] On average it makes up {share:.0%} of the squared distance. [narrow] "
            "{lopsided?Narrow columns count for little, however useful they are."
            "|A mere change of units could make that nearly all.}",
            name=Name(self.widest, "at the top"),
            share=facts.top_share,
            lopsided=facts.lopsided,
        ):
            self.play(Show(light := Highlight(spreads.names[0])), at="name")
            self.play(Show(spreads.shares), at="share")
            self.play(Pulse(spreads.figures[0], size=1.3))
            if facts.lopsided:
                self.play(Swap(light, light := Highlight(spreads.names[-1])), at="narrow")
                self.play(Pulse(spreads.figures[-1], size=1.3))
        self.play(Hide(light))

    @chapter("Every row takes a turn")
    def folds(self) -> None:
        facts, layouts, turn = self.facts, self.layouts, Parameter()
        rows, missed = Rows(self.data.y, layouts.split), facts.grid.missed[USUAL]
        names = self.label("training-tray", "training"), self.label("validation-tray", "validation")
        turns = Turns(layouts.fold_boxes, *names).following(turn)
        mean = Statistic(self.label("mean", "training mean of {name}:", name=self.widest))
        mean.following(turn, lambda now: facts.training_mean(round(now)))
        setting, tallies = self.setting_note(USUAL), View()

        def judge(fold: int) -> None:
            held = facts.held_out(fold)
            count = turns.held[fold].caption(self.tally(held.mistakes, len(held.y)), SMALL - 4)
            self.play(rows.mark(layouts.among_all(missed, last=fold)), Show(count))
            tallies.add(count)

        self.add(rows, self.test_tray(), Lock(), Legend(self.data))
        with self.say(
            "deal",
            "One small validation set can be lucky. [go] So deal the rows into {folds} folds, "
            "each with its share of both classes."
            "{fewer? The rarer class is too small for more.|}",
            folds=facts.folds,
            fewer=facts.folds < FOLDS,
        ):
            self.play(rows.move(layouts.folds, 2.5), at="go")
        with self.say(
            "first",
            "Pick a setting. Train on all the folds but one, [count] and count the mistakes on "
            "the one held out.",
        ):
            self.play(Show(turns, setting))
            self.cue("count")
            judge(0)
        with self.say(
            "leak",
            "Standardizing is part of training, so [mean] its means and deviations come from the "
            "training folds alone. Then there is [term] no leakage. The rows that judge a "
            "model never shape it.",
        ):
            self.play(Swap(setting, mean), at="mean")
            self.play(self.define("leakage", "no leakage", mean.figure), at="term")
        with self.say(
            "rotate",
            "Now hold out the next fold, and start again: new scaling, and a new model. "
            "[on] Go on until every row has had its turn.",
        ):
            for fold in range(1, facts.folds):
                self.play(turn.to(fold, 0.9), at="on" if fold == 2 else None)
                judge(fold)
                self.wait(0.4)
        self.add_up(rows, mean, tallies)

    def add_up(self, rows: Rows, foot: View, tallies: View) -> None:
        facts, usual = self.facts, self.facts.grid.missed[USUAL]
        counts = {"wrong": int(usual.sum()), "rows": facts.working.n, "error": facts.error(USUAL)}
        total = footnote(self.label("total", "in all, {wrong} of {rows} = {error:.1%}", **counts))
        with self.say(
            "total",
            "This is called [term] cross-validation. Each row is judged by a model that never saw "
            "it. This setting makes {wrong:# mistake|# mistakes} in all, an error of {error:.1%}.",
            **counts,
        ):
            self.play(Swap(foot, total))
            self.play(self.define("cross", "cross-validation", total), at="term")
        counts = {"raw": int(facts.raw_missed.sum()), "scaled": int(usual.sum())}
        both = self.label("both", "mistakes: {scaled} standardized, {raw} on raw columns", **counts)
        with self.say(
            "raw",
            "On the raw columns, with γ adjusted to match, [raw] it would make "
            "{raw:# mistake|# mistakes}. Scaling {helps?clearly helps|brings no clear gain}.",
            helps=facts.scaling_helps,
            **counts,
        ):
            marks = rows.mark(self.layouts.among_all(facts.raw_missed))
            self.play(marks, Hide(tallies), Swap(total, footnote(both)), at="raw")

    @chapter("A grid of C and γ")
    def grid(self) -> None:
        facts, filled, best = self.facts, Parameter(), self.facts.grid.best
        grid = ErrorGrid(facts.grid).following(filled, lambda share: (share, USUAL))
        count = len(grid.cells)
        work = {"count": count, "folds": facts.folds, "fits": count * facts.folds}
        title, cost, choice, close = notes(
            self.label("error", "cross-validation error"),
            self.label("fits", "{count} settings × {folds} folds = {fits} fits", **work),
            self.label("choice", "best: C = {C:g}, γ = {gamma:g}", **facts.setting(best)),
            self.label("close", "{count} not ruled out", count=len(facts.contenders) - 1),
        )
        stack(BESIDE, title, cost, choice, close, gap=0.7, down=0.35)
        self.add(grid, title, frame := grid.frames([USUAL]))
        with self.say(
            "axes",
            "Each square is one setting. [across] The price of slack, C, grows to the right. "
            "[up] And γ, which narrows the kernel, grows upward.",
        ):
            self.play(Pulse(grid.prices[0], size=1.6), at="across")
            self.play(Pulse(grid.gammas[0], size=1.6), at="up")
        with self.say(
            "search", "A [term] grid search runs cross-validation for every pair of C and γ."
        ):
            self.play(Show(cost), Hide(frame))
            self.play(self.define("search", "grid search", cost), filled.to(1, 5), at="term")
        self.corners(grid)
        with self.say(
            "best",
            "We take [best] a setting with the lowest error, {error:.1%}. "
            "{others?[close] But with so few rows and so many settings, we cannot rule out "
            "{others:# other|# others}. The exact winner is partly luck.|"
            "[close] It clearly beats all the others.}"
            "{edge? It lies on the edge, so a wider grid might do better.|}",
            error=facts.error(best),
            others=len(facts.contenders) - 1,
            edge=facts.on_edge,
        ):
            self.play(Draw(grid.frames([best], "parameter", 8)), Show(choice), at="best")
            self.play(
                Show(grid.frames(set(facts.contenders) - {best}, stroke=2), close), at="close"
            )
        with self.ask("fair", "Can we expect the lowest error in the grid to hold on new rows?"):
            self.play(Pulse(grid.cells[best][1], size=1.3))
        with self.say(
            "optimistic",
            "Not quite. The lowest of {count} noisy scores tends to be too low. "
            "These rows chose the winner, so they cannot also judge it.",
            count=count,
        ):
            self.play(Pulse(choice, size=1.08))

    def corners(self, grid: ErrorGrid) -> None:
        facts = self.facts
        with self.say(
            "corners",
            "With the smallest C and γ, {under?the model is too stiff, and it underfits|the error "
            "is {stiff:.0%}}. [loose] With the largest, {over?the model is too flexible, and it "
            "overfits|the error is {loose:.0%}}.",
            stiff=facts.error(STIFFEST),
            loose=facts.error(LOOSEST),
            under=facts.underfits,
            over=facts.overfits,
        ):
            self.play(Draw(stiff := grid.frames([STIFFEST])))
            self.play(Hide(stiff), Draw(loose := grid.frames([LOOSEST])), at="loose")
        self.play(Hide(loose))
        if len(flat := facts.plateau) > 2:
            common = self.name_of(-facts.rare)
            words = self.label("always", "held out: all called {name}", name=common)
            note = stack(BESIDE, *notes(words), down=0.7)
            with self.say(
                "plateau",
                "Why do [flat] {count} squares show the very same error? [why] These models call "
                "every held-out row {common}. So {error:.0%} is just the share of the other class.",
                count=len(flat),
                common=common,
                error=facts.error(flat[0]),
            ):
                self.play(Draw(frames := grid.frames(flat, class_color(-facts.rare))), at="flat")
                self.play(Show(note), at="why")
            self.play(Hide(frames, note))

    @chapter("One look at the test set")
    def test(self) -> None:
        facts, split, outcome = self.facts, self.layouts.split, self.facts.outcome
        rows = Rows(facts.test.y, split[facts.in_test])
        working = Rows(facts.working.y, split[~facts.in_test])
        trays = View(Tray(WORKING, self.label("training-tray", "training")), self.test_tray())
        across = self.label("score", "score f(x), from all the features")
        axes = ScoreAxes(facts.test_view, across, self.label("up", "height only spreads the rows"))
        self.add(rows, working, trays, lock := Lock(), Legend(self.data))
        with self.say(
            "refit",
            "Train the winner once more, on all the rows that we have used. "
            "[open] Only now do we unlock the test set.",
            rows=facts.working.n,
        ):
            self.play(Show(setting := self.setting_note(facts.grid.best)))
            self.play(Hide(lock, run_time=1), at="open")
        with self.say(
            "scores",
            "Place each test row by its score. [line] The boundary is at zero. "
            "[wrong] The model gets {wrong} of the {rows} wrong.",
            wrong=outcome.mistakes,
            rows=facts.test.n,
        ):
            self.play(Hide(working, trays, setting))
            self.play(rows.move(axes.layout), Show(axes))
            self.play(Show(Street(axes, (1, 0))), at="line")
            self.play(rows.mark(outcome.wrong), at="wrong")
        low, high = outcome.interval
        figures = {"error": 1 - outcome.accuracy, "low": low, "high": high}
        result = self.label("result", "Test error {error:.1%} ({low:.1%} to {high:.1%})", **figures)
        with self.say(
            "report",
            "We report {error:.1%}, with a 95% confidence interval from {low:.1%} to {high:.1%}. "
            "If we now went back to tune, this would no longer be a test.",
            **figures,
        ):
            self.play(self.headline(result))

    @chapter("Which mistakes?")
    def confusion(self) -> None:
        facts, outcome, rare = self.facts, self.facts.outcome, self.facts.rare
        heads = self.label("truth", "true class"), self.label("answer", "the model says")
        matrix = ConfusionMatrix(rare, self.name_of, *heads)
        axes = ScoreAxes(facts.test_view, "", "")
        rows, counts = Rows(outcome.y, axes.layout).ring(outcome.wrong), matrix.counts(outcome)
        accuracy, recall = self.measures(outcome)
        self.add(rows, Legend(self.data))
        with self.say(
            "matrix",
            "Now group the test rows. [term] A confusion matrix counts the rows by their "
            "true class, and by the model's answer.",
        ):
            self.play(rows.move(matrix.layout(outcome)), Show(matrix), until="term")
            self.play(
                Show(counts), self.define("matrix", "confusion matrix", matrix.frames[rare, -rare])
            )
        with self.say(
            "accuracy",
            "The diagonal holds the right answers. Their share is the [term] accuracy: "
            "{accuracy:.1%}.",
            accuracy=outcome.accuracy,
        ):
            self.play(Pulse(counts[0], size=1.5), Pulse(counts[3], size=1.5), Show(accuracy))
            self.play(first := self.define("accuracy", "accuracy", accuracy, stay=True), at="term")
        with self.say(
            "recall",
            "The share of one class that the model finds is its [term] recall. "
            "For {name}, that is {found} out of {members}, or {recall:.1%}.",
            name=self.name_of(rare),
            found=outcome.count(rare, rare),
            members=outcome.members(rare),
            recall=outcome.recall(rare),
        ):
            self.play(Show(matrix.band(rare), recall))
            self.play(second := self.define("recall", "recall", recall, stay=True), at="term")
        self.imagine(matrix, View(rows, counts, accuracy, recall), View(first.term, second.term))

    def imagine(self, matrix: ConfusionMatrix, real: View, cards: View) -> None:
        lazy, rare = self.facts.one_in_a_hundred, self.facts.rare
        rows = Rows(lazy.y, matrix.layout(lazy)).ring(lazy.wrong)
        note = stack(BESIDE, *notes(self.label("imagined", "an imagined model")), down=1)
        figures = View(matrix.counts(lazy), *self.measures(lazy))
        with self.ask(
            "lazy",
            "Imagine that only one row in a hundred were {rare}. "
            "How accurate is a model that always names the common class?",
            rare=self.name_of(rare),
        ):
            self.play(Hide(cards), Swap(real, View(rows, note)))
        with self.say(
            "misleads",
            "Ninety-nine percent, and yet it finds nothing. Its recall is zero. "
            "When a class is rare, accuracy by itself is misleading.",
        ):
            self.play(Show(figures, cards))
            self.play(rows.swell(rare))

    @chapter("The idea")
    def idea(self) -> None:
        (training, held), test = self.working_trays(), self.test_tray()
        learn = training.caption(self.label("learn", "learn"), BODY, "ink")
        choose = held.caption(self.label("choose", "choose"), BODY, "ink")
        look = test.caption(self.label("look", "look once"), BODY, "ink")
        idea = footnote(self.label("idea", "Rows that make a choice cannot also judge it."))
        self.add(Rows(self.data.y, self.layouts.held), Legend(self.data))
        with self.say(
            "close",
            "So learn from the training rows, [choose] choose on the validation rows, "
            "[test] and look at the test rows once. [idea] Rows that make a choice cannot also "
            "judge it.",
        ):
            self.play(Show(training, learn))
            self.play(Show(held, choose), at="choose")
            self.play(Show(test, look), at="test")
            self.play(Show(idea), at="idea")
        self.wait(1.5)

    def measures(self, outcome: Outcome) -> View:
        rare, rows = self.facts.rare, len(outcome.y)
        parts = (rows - outcome.mistakes, rows), (outcome.count(rare, rare), outcome.members(rare))
        shares = (
            self.label("fraction", "{part} / {n} = {share:.1%}", part=part, n=n, share=part / n)
            for part, n in parts
        )
        return stack(BESIDE, *notes(*shares, size=BODY), gap=1.7, down=0.7)

    def name_of(self, label: float) -> str:
        spoken = "the positive class" if label > 0 else "the negative class"
        return Name(self.class_name(int(label > 0)), spoken)

    @property
    def widest(self) -> str:
        return readable(self.data.features[self.facts.by_spread[0]])

    def working_trays(self) -> tuple[Tray, Tray]:
        return (
            Tray(self.layouts.training, self.label("training-tray", "training")),
            Tray(self.layouts.validation, self.label("validation-tray", "validation"), lit=True),
        )

    def test_tray(self) -> Tray:
        return Tray(TEST, self.label("test-tray", "test"))

    def tally(self, wrong: int, rows: int) -> str:
        return self.label("tally", "{wrong} of {rows} wrong", wrong=wrong, rows=rows)

    def setting_note(self, cell: Cell) -> View:
        words = self.label("setting", "C = {C:g},  γ = {gamma:g}", **self.facts.setting(cell))
        return footnote(words, "parameter")
