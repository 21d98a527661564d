"""What is said when there are too many points to mark them all."""

from linclass.draw.plot.crowd import Crowd
from linclass.draw.plot.points import Points
from linclass.lecture import END, Lecture


def describe_crowd(lecture: Lecture, dots: Points) -> None:
    """Say so, if only a sample of the points will be marked."""
    if isinstance(dots, Crowd) and not dots.sample.all():
        with lecture.say(
            "sample",
            "All {n:,} points count, [few] but we enlarge and mark only a sample.",
            n=len(dots.X),
        ):
            lecture.play(dots.swell(dots.sample), at="few", until=END)
