"""Handwritten digits: what linear classifiers and kernels are for."""

from linclass.draw import Draw, Fade, Hide, Parameter, Pulse, Show, Swap, Tween, View
from linclass.lecture import Lecture, chapter
from linclass.lessons.digits.facts import (
    EIGHT,
    HOOKED,
    OPENING,
    SPECIMENS,
    THREE,
    Facts,
    load_digits,
)
from linclass.lessons.digits.images import lattice
from linclass.lessons.digits.ten_classes import Ballot, Likeness, Misreadings, Sorter, Templates
from linclass.lessons.digits.views import (
    LARGE_DIGIT,
    RAISED_DIGIT,
    Lineup,
    Product,
    Strip,
    Swarm,
    Training,
    credit,
    pixel_values,
    wall,
)


class Digits(Lecture):
    title = "Teaching a machine to read"
    summary = "A handwritten digit is a point with 64 coordinates, and an SVM learns to read it."
    key_moment = ("weights.left", "weights.sum")
    poster = "distance.support"

    def prepare(self) -> None:
        self.data = data = load_digits()
        self.facts = Facts(data, self.settings.cache)
        self.records |= {"perceptron": self.facts.pair.run, "svm": self.facts.pair.svm}

    @chapter("A picture is a point")
    def pixels(self) -> None:
        digits, pixels = wall(self.data.X), self.data.X[OPENING]
        question = self.label("question", "How would you tell a machine what a 3 looks like?")
        self.add(digits, self.credit())
        with self.say(
            "open",
            "You can read these at a glance. A machine that sorts the mail has to read them "
            "as well. [ask] But try writing down the rule for a three. "
            "We will let the machine find its own, from {train:,} examples.",
            train=self.facts.train.n,
        ):
            self.play(self.headline(question), at="ask")
        strip, values = Strip.alone(pixels), pixel_values(pixels)
        large = strip.digit.show(digits.layout[OPENING])
        with self.say(
            "grid",
            "Look closely. Each digit is [grid] eight pixels by eight, and each pixel is "
            "[numbers] a number: zero for blank paper, and up to sixteen for solid ink.",
        ):
            self.play(Hide(digits, run_time=0.9), large.move(LARGE_DIGIT), until="grid")
            self.play(Show(lines := lattice(LARGE_DIGIT)))
            self.play(Show(*values, lag=0.1, run_time=2), at="numbers")
        with self.say(
            "unroll",
            "Now lay the rows end to end. This is the digit's feature vector: "
            "the list of 64 numbers that is all the machine will ever see.",
        ):
            self.play(Hide(values, lines))
            self.play(large.move(RAISED_DIGIT, 0.8))
            self.play(strip.unroll(3))
            self.play(Show(strip.cells, vector := strip.formula(pixels)))
            self.play(self.define("vector", "feature vector", vector[0]))
        with self.say(
            "points",
            "Two numbers make a point in a plane. In the same way, each picture is a point in 64 "
            "dimensions. We cannot see that space, but a linear classifier still works there.",
        ):
            others = Strip.stacked([pixels, *map(self.facts.specimen, (THREE, EIGHT, 0))])
            blank = View(*(View(other.digit, other.cells) for other in others))
            self.play(Swap(View(strip, vector), blank))
            for other in others:
                self.play(other.unroll(2))

    @chapter("The weights are a picture too")
    def weights(self) -> None:
        pair = self.facts.pair
        names = (
            self.label("digit", "the latest mistake"),
            self.label("weights", "the weights, w"),
            self.label("updates", "updates"),
            self.label("wrong", "wrong, of {n}", n=pair.data.n),
            self.label("update", "update"),
        )
        run = Training(pair, names).show(0)
        key = run.key(self.label("three", "three: y = −1"), self.label("eight", "eight: y = +1"))
        self.add(run.board, run.history, self.credit())
        with self.say(
            "blank",
            "Start with just [key] threes against eights. The perceptron has one weight for each "
            "pixel, so [board] w is an image too. At first it is blank.",
        ):
            self.play(Show(key), at="key")
            self.play(Pulse(run.board[-1]), Show(run.tally), at="board")
        with self.say(
            "subtract",
            "It gets this three wrong, so it [go] subtracts the whole picture from w, "
            "and one from the bias. Any ink in those pixels is now evidence for a three.",
        ):
            self.play(Show(run.source, run.rule))
            self.play(run.run_to(0, 1, 3), at="go")
        with self.say(
            "add",
            "Next it fails on an eight, and [go] adds it. Where the two pictures overlap, "
            "they cancel. What is left is their difference.",
        ):
            self.play(run.run_to(1, 1.1, 0.2))
            self.play(run.run_to(1.1, 2, 3), at="go")
        with self.ask("side", "Which side of w will come to favor eights: the left or the right?"):
            self.play(run.run_to(2, 4, 4))
        with self.say(
            "left",
            "Watch the machine add up its mistakes, one after another. [left] It is the left, "
            "where an eight closes its loops and a three stays open. Nobody told the machine that.",
        ):
            self.play(run.run_to(4, pair.updates, 6))
            self.play(Draw(run.left_side()), at="left")
        with self.say(
            "sum",
            "After {updates} updates, it reads all {n} correctly. "
            "And w is exactly [sum] these eights, minus these threes.",
            updates=pair.updates,
            n=pair.data.n,
        ):
            self.play(Fade(run.source, to=0.5))
            self.play(Fade(run.listed[-1], to=0.2), at="sum")
            self.wait(0.5)
            self.play(Fade(run.listed[-1], to=1), Fade(run.listed[1], to=0.2))
            self.wait(0.5)
            self.play(Fade(run.listed[1], to=1))

    @chapter("Reading a new digit")
    def reading(self) -> None:
        facts, name = self.facts, self.label("product", "pixel by pixel")
        eight = Product(facts.pair, facts.specimen(EIGHT), name, self.label("eight", "an eight"))
        three = Product(facts.pair, facts.specimen(THREE), name, self.label("three", "a three"))
        self.add(eight.board, eight.digit, self.credit())
        with self.say(
            "template",
            "Here is a digit that the machine has never seen. The weights are a [term] template: "
            "a picture to match it against. "
            "[go] Lay one on the other, and multiply, pixel by pixel.",
        ):
            self.play(self.define("template", "template", eight.board[2], "weight"), at="term")
            self.play(eight.multiply(), at="go")
        with self.say(
            "eight",
            "Add up the evidence for eight, [against] take away the evidence for three, and "
            "include the bias. [so] The score is positive, so it reads an eight.",
        ):
            self.play(Show(eight.total[:2]))
            self.play(Show(eight.total[2:4]), at="against")
            self.play(Show(eight.total[4], eight.verdict), at="so")
        with self.say("three", "For this one, the negative evidence wins. It is a three."):
            self.play(Swap(eight, three.digit))
            self.play(three.multiply(2))
            self.play(Show(three.total, three.verdict))

    @chapter("Seeing in 64 dimensions")
    def distance(self) -> None:
        pair, share = self.facts.pair, Parameter()
        swarm = Swarm(pair, self.label("axis", "signed distance from the hyperplane"))
        self.add(swarm.digits, self.credit())
        with self.say(
            "view",
            "[go] The score is zero on a hyperplane, which we see here edge on. Place each "
            "three and eight at its [term] signed distance from it: its score, divided by the "
            "length of w. The height only keeps them apart.",
        ):
            self.play(swarm.move(swarm.at(0)), Show(swarm.axes, swarm.street.line), at="go")
            self.play(self.define("signed", "signed distance", swarm.axes.ticks[-2]), at="term")
        swarm.following(share)
        with self.say(
            "widen",
            "The perceptron's hyperplane barely squeezes through. [go] The SVM turns it, "
            "in all 64 dimensions, until the margin is as wide as it can be: "
            "{times:.0f} times wider.",
            times=pair.margin(1) / pair.margin(0),
        ):
            self.play(Show(swarm.street.band, swarm.street.edges))
            self.play(share.to(1, 5), swarm.close_in(5), at="go")
        with self.ask(
            "who", "Which digits hold the margin in place: the clear ones, or the unclear ones?"
        ):
            pass
        with self.say(
            "support",
            "The unclear ones. These {count} digits on the margin are the [term] support vectors: "
            "they alone decide the hyperplane.",
            count=len(pair.svm.support),
        ):
            self.play(Draw(marks := swarm.marks(pair.svm.support), run_time=2))
            self.play(swarm.keep_only(pair.svm.support))
            self.play(self.define("support", "support vectors", marks, "multiplier"), at="term")
        lineup = Lineup(swarm, self.label("far", "farthest"), self.label("near", "support vectors"))
        with self.say(
            "lineup",
            "Compare them with the digits farthest from the boundary. Those are plain. "
            "[near] Among the support vectors are the ones that you might hesitate over, too.",
        ):
            self.play(Hide(marks, swarm.axes, swarm.street))
            self.play(swarm.move(lineup.layout, 2))
            self.play(Show(lineup.titles))
            self.play(Pulse(lineup.titles[1]), at="near")

    @chapter("All ten digits")
    def ten(self) -> None:
        facts, row = self.facts, SPECIMENS[5]
        templates, ballot = Templates(facts), Ballot(facts, row)
        self.add(templates, self.credit())
        with self.say(
            "pairs",
            "For ten digits, train an SVM for every pair. That is called [term] one-versus-one, "
            "and it makes {count} templates. [ours] This one tells eights from threes.",
            count=len(facts.duels),
        ):
            self.play(self.define("pairs", "one-versus-one", templates.frame(3, 2)), at="term")
            large = templates.enlarged(EIGHT, THREE, self.label("ours", "8 against 3"))
            ours = templates.frame(EIGHT, THREE)
            self.play(Draw(ours), Show(large), at="ours")
        with self.say(
            "vote",
            "Show them a new digit, and [vote] each gives one vote. "
            "[wins] Five wins all {votes} of its contests, so the answer is five.",
            votes=int(facts.votes(row).max()),
        ):
            self.play(Hide(ours, large), Show(ballot.digit))
            self.play(Show(*ballot.bars, lag=0.3, run_time=1.4), at="vote")
            self.play(Draw(voters := templates.voters(row, 5), run_time=2), at="wins")
        sorter = Sorter(facts, "linear")
        pouring = sorter.pour()
        with self.say(
            "sort",
            "Now the test: {n} digits that no model has learned from. [go] Drop each one into "
            "the bin that the vote chooses, as a sorting office would.",
            n=facts.test.n,
        ):
            self.play(Swap(View(templates, ballot, voters), View(sorter.easy, sorter.doubtful)))
            self.play(*pouring, at="go")
            self.play(Show(sorter.bins))
        with self.say(
            "linear",
            "That is {accuracy:.0%} right, from templates alone. "
            "[wrong] But {wrong} are in the wrong bin.",
            **self.result("linear"),
        ):
            self.play(Show(sorter.marks("linear")), self.verdict("linear"), at="wrong")

    @chapter("A kernel compares examples")
    def kernel(self) -> None:
        facts, row = self.facts, HOOKED
        name = self.label("support", "some of the {n} support vectors", n=len(facts.support))
        likeness = Likeness(facts, row, name)
        flat, curved = (int(facts.read(model)[row]) for model in ("linear", "kernel"))
        wrong, right = likeness.answers(
            self.label("flat", "templates read {read}", read=flat),
            self.label("curved", "the kernel reads {read}", read=curved),
        )
        self.add(likeness.digit, self.credit())
        with self.say(
            "shapes",
            "People write one digit in many ways, and a template has just one shape. "
            "[this] Our templates mistake this {truth} for a {read}.",
            truth=int(facts.test.codes[row]),
            read=flat,
        ):
            self.play(likeness.styles.appear(2.5))
            self.play(Pulse(likeness.digit, size=1.06), Show(wrong), at="this")
        with self.say(
            "similar",
            "So compare it with examples instead. The RBF kernel measures how alike two "
            "pictures are: [near] one if they are the same, [far] "
            "and nearer to zero the more they differ.",
        ):
            self.play(Swap(likeness.styles, View(likeness.support, likeness.formula)))
            self.play(Show(*likeness.bars, lag=0.6, run_time=2))
            self.play(self.define("kernel", "RBF kernel", likeness.formula[0]))
            self.play(Pulse(likeness.bars[0][1], size=1.5), at="near")
            self.play(Pulse(likeness.bars[-1][1], size=1.5), at="far")
        with self.say(
            "rescued",
            "Each score is now a weighted sum of these similarities. "
            "[read] And this time, the machine correctly reads a {read}.",
            read=curved,
        ):
            self.play(Show(right), at="read")

    @chapter("What it still gets wrong")
    def mistakes(self) -> None:
        sorter = Sorter(self.facts, "linear")
        self.add(sorter, marks := sorter.marks("linear"), self.credit())
        with self.say(
            "better",
            "Sort the same test digits again, [go] with the kernel. The mistakes fall from "
            "{before} to [after] {wrong}{clear?, a clear gain|, though that could be luck}.",
            before=self.result("linear")["wrong"],
            clear=self.facts.kernel_helps,
            **self.result("kernel"),
        ):
            self.play(Hide(marks), sorter.resort("kernel"), at="go")
            self.play(Show(marks := sorter.marks("kernel")), self.verdict("kernel"), at="after")
        gallery = Misreadings(sorter)
        captions = gallery.captions()
        with self.say("all", "Here are all the digits that the machine still gets wrong."):
            self.play(Hide(marks, sorter.bins, sorter.easy))
            self.play(sorter.doubtful.move(gallery.layout(), 2))
        with self.ask("guess", "Which of the ten digits does the machine misread most often?"):
            pass
        digit, taken_for = self.facts.hardest
        with self.say(
            "meant",
            "The {truth}, which makes {count} of the mistakes, most often by passing for {read}. "
            "[rest] Some of these are hard for anyone. Others are easy for you: "
            "you know about strokes, and it knows only pixels.",
            truth=digit,
            count=int((gallery.truth == digit).sum()),
            read=taken_for,
        ):
            self.play(Draw(frames := gallery.frames_of(digit)), Show(*captions))
            self.play(Hide(frames), at="rest")
        self.close(View(sorter.doubtful, *captions))

    def close(self, gallery: View) -> None:
        idea = self.label("idea", "Anything that can be written as numbers can be a point.")
        with self.say(
            "close",
            "Nobody wrote a rule for a three. A picture became a point, and learning became "
            "geometry. [idea] The same goes for a sound, a message, or a medical test.",
        ):
            self.play(Hide(gallery))
            self.play(wall(self.facts.test.X).appear(3))
            self.play(self.headline(idea), at="idea")
        self.wait(1)

    def result(self, model: str) -> dict[str, float]:
        return {"wrong": len(self.facts.misread(model)), "accuracy": self.facts.accuracy(model)}

    def verdict(self, model: str) -> Tween:
        return self.headline(
            self.label(
                "verdict",
                "{wrong} of {n} wrong: {accuracy:.1%} right",
                n=self.facts.test.n,
                **self.result(model),
            )
        )

    def credit(self) -> View:
        return credit(self.label("credit", "data: {credit}", credit=self.data.credit))
