"""What notes say about their data. A file's name, and the columns not used, stay private."""

from collections.abc import Iterator

from linclass.core.datasets import citation
from linclass.draw.plot.data_plot import readable
from linclass.learn import Dataset


def about_data(data: Dataset) -> str:
    """Return one sentence on what the example is made of."""
    if data.generated:
        return f"The example is a synthetic data set of {data.n:,} points."
    names = [readable(name) for name in data.features if name]
    features = " and ".join(names) if len(names) < 4 else f"{len(names)} features"
    return f"The example has {data.n:,} points, described by {features}."


def small_print(data: Dataset) -> Iterator[str]:
    """Yield sentences on how the data was prepared, and its credit."""
    if len(classes := data.classes or ()) == 2 and classes[1] not in ("1", "+1"):
        yield f"The class {classes[1]} has the label +1, and {classes[0]} has −1."
    if data.skipped:
        yield f"Rows with a missing value are left out ({data.skipped:,} in all)."
    if data.scaling is not None:
        yield (
            "The model sees standardized features, so its weights and distances refer to those, "
            "while a plot’s axes keep the original units."
        )
    if data.credit:
        yield f"Data: {citation(data.credit).rstrip('.')}."
