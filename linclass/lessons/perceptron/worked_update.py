"""The passage that works one update in full: the failed test, the flip, the slide and the sum."""

from linclass.draw import (
    ORIGIN,
    Arrow,
    Fade,
    Formula,
    Hide,
    Learner,
    Pulse,
    Show,
    Swap,
    Table,
    View,
    class_color,
)
from linclass.lecture import END, Lecture
from linclass.lessons.perceptron.facts import WorkedUpdate
from linclass.lessons.perceptron.views import RuleFormulas


def take_mistake(
    lecture: Lecture, learner: Learner, update: WorkedUpdate, test: View, law: Formula
) -> Arrow:
    """Show a point's failed test and, the first time, the rule. Return the arrow to the point."""
    plot, rule = learner.plot, RuleFormulas(learner.run)
    step = Arrow(plot, ORIGIN, update.x, class_color(update.y), rule.step, thickness=0.045)
    step.tagged(-1).clear_of(plot.dots).giving_way_to(learner.arrow)
    if update.t:
        with lecture.say(
            "next",
            "That leaves {wrong:# mistake|# mistakes}. [stop] Take the next.",
            wrong=learner.mistakes,
        ):
            lecture.play(Show(test), step.grow(named=False), at="stop")
        return step
    with lecture.say(
        "first",
        "Take the first mistake. [rule] The whole learning rule is this: add the point, "
        "times its label, to w{bias?, and the label to b|}.",
        bias=rule.bias,
    ).when(not rule.rated) or lecture.say(
        "first-rated",
        "Take the first mistake. [rule] Add the point, times its label, to w"
        "{bias?, and the label to b|}. We scale each step by η, here {rate:g}.",
        bias=rule.bias,
        rate=learner.run.learning_rate,
    ):
        lecture.play(Show(test), step.grow(named=update.y > 0 and not rule.rated))
        lecture.play(Show(law), at="rule")
    return step


def add_step(
    lecture: Lecture, learner: Learner, update: WorkedUpdate, step: Arrow, test: View, column: Table
) -> None:
    """Flip the point's arrow if its label says so, and add it to w."""
    old, new, advance = update.old.w, update.new.w, learner.advance(update.t + 1, 2)
    if not update.x.any():
        with lecture.say(
            "origin-bias",
            "This point is the origin, so w stays. But b {up?rises|falls} to {b:g}, "
            "and every score with it.",
            b=update.new.b,
            up=update.y > 0,
        ).when(learner.run.bias) or lecture.say(
            "origin", "This point is the origin, so adding it leaves w as it is."
        ):
            lecture.play(Swap(View(test, step), column))
            lecture.play(advance, until=END)
        return
    tail, tip = learner.zoom * old, learner.zoom * new
    if update.y < 0:
        with lecture.say("flip", "Its label is minus one, so the arrow flips."):
            lecture.play(step.go_to(ORIGIN, tip - tail, 1.6), Show(step.tag))
    terms = Swap(test, View(column.head, column.rows[0]))
    if old.any():
        with lecture.say("slide", "Slide it to the tip of w."):
            lecture.play(step.go_to(tail, tip, 1.5), terms, Fade(step.tag, to=1, run_time=1.2))
    else:
        lecture.play(step.go_to(tail, tip, 0.6), terms)
    with (
        lecture.say("cancel", "The sum is zero, so there is no boundary.").when(not new.any())
        or lecture.say("born", "This is our new w.").when(not old.any())
        or lecture.say("turn", "The sum is the new w, and the boundary swings.").when(update.turns)
        or lecture.say("sum", "The sum is the new w.")
    ):
        spent = Hide(step.tag) if old.any() else Hide(step, run_time=2)
        lecture.play(advance, Show(column.rows[1]), spent)
    lecture.play(Hide(step, run_time=0.2))
    if new.any() and not learner.boundary.in_view:
        with lecture.say("unseen", "For now, no boundary crosses the plot."):
            lecture.play(Pulse(learner.arrow))
