"""How a perceptron's run ends, in words: it settles, it goes round a cycle, or it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager

from linclass.draw.plot.learner import Replay
from linclass.learn import PerceptronRecord
from linclass.lecture import END, Lecture


@contextmanager
def run_ending(lecture: Lecture, learner: Replay) -> Iterator[None]:
    """Say how the run ended while the block runs. The learner stands at its last update.

    If the weights came round to where they had been, that cycle is first said and played again.
    """
    run = learner.run
    total, wrong = len(run.indices), int(run.mistakes[-1])
    if isinstance(run, PerceptronRecord) and run.cycle:
        with lecture.say(
            "cycle",
            "The run is caught in a cycle. [again] Every {length:update|# updates}, the weights "
            "are back exactly where they were, and the same mistakes begin again.",
            length=run.cycle.length,
        ):
            again = learner.advance(total, 5, start=total - run.cycle.length)
            lecture.play(again, at="again", until=END)
    with (
        lecture.say(
            "done",
            "After {total:# update|# updates}, every point is on its own side, "
            "and nothing changes again.",
            total=total,
        ).when(not wrong)
        or lecture.say(
            "never",
            "It never settles, because no boundary of this kind fits every point. "
            "We stopped after {passes:# epoch|# epochs}.",
            passes=run.epochs,
            wrong=wrong,
        ).when(run.separable is False)
        or lecture.say(
            "capped",
            "We stopped after {passes:# epoch|# epochs}, with {wrong:# mistake|# mistakes} left. "
            "{separable?Yet these classes can be separated, so it only needs longer|"
            "It may just need longer}.",
            passes=run.epochs,
            wrong=wrong,
            separable=bool(run.separable),
        )
    ):
        yield
