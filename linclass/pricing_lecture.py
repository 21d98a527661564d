"""What the lectures on multipliers and slack have in common."""

from linclass.data_lecture import DataLecture
from linclass.draw.plot.crowd import Crowd
from linclass.lessons.shared.crowd import describe_crowd


class PricingLecture(DataLecture):
    """A lecture in which each point's constraint has a price, and the plot marks who pays."""

    def describe_crowd(self, dots: Crowd) -> None:
        describe_crowd(self, dots)

    def cost_names(self, first: str) -> tuple[str, str, str]:
        """Return the names of the objective's two terms, given the first, and of their sum."""
        return first, self.label("slack", "slack bill"), self.label("total", "total")
