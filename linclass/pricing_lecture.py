"""What the lectures on multipliers and slack have in common."""

from linclass.data_lecture import DataLecture
from linclass.draw.plot.crowd import Crowd
from linclass.lecture import END


class PricingLecture(DataLecture):
    """A lecture in which each point's constraint has a price, and the plot marks who pays."""

    def describe_crowd(self, dots: Crowd) -> None:
        """Say so, if only a sample of the points will be marked."""
        if not dots.sample.all():
            with self.say(
                "sample",
                "All {n:,} points count, [few] but we enlarge and mark only a sample.",
                n=len(dots.X),
            ):
                self.cue("few")
                self.play(dots.swell(dots.sample), until=END)

    def cost_names(self, first: str) -> tuple[str, str, str]:
        """Return the names of the objective's two terms, given the first, and of their sum."""
        return first, self.label("slack", "slack bill"), self.label("total", "total")
