"""The well-known data sets that `--data` takes by name, and whom to credit for each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class KnownData:
    """`credit` is short enough for a legend. `pair` is what a two-class model takes unless told."""

    summary: str
    label: str
    credit: str
    citation: str
    pair: tuple[str, str] | None = None


DATASETS = {
    "iris": KnownData(
        "150 flowers of 3 species, by 4 measurements",
        "species",
        "Fisher, 1936",
        "Edgar Anderson's irises, from R. A. Fisher, “The use of multiple measurements in "
        "taxonomic problems”, 1936. The copy is scikit-learn's.",
        ("setosa", "versicolor"),
    ),
    "penguins": KnownData(
        "342 penguins of 3 species, by 4 measurements",
        "species",
        "Gorman et al., 2014",
        "Palmer penguins, measured by Kristen Gorman and Palmer Station LTER (Gorman, Williams "
        "and Fraser, 2014), and packaged by Allison Horst, Alison Hill and Kristen Gorman. CC0.",
        ("Adelie", "Gentoo"),
    ),
    "breast-cancer": KnownData(
        "569 tumors, benign or malignant, by 30 measurements of cell nuclei",
        "diagnosis",
        "Wolberg et al., 1995",
        "Breast Cancer Wisconsin (Diagnostic), by William Wolberg, Nick Street and Olvi "
        "Mangasarian, 1995. UCI Machine Learning Repository, CC BY 4.0. The copy is "
        "scikit-learn's.",
    ),
    "digits": KnownData(
        "1,797 handwritten digits, each of 8 by 8 pixels",
        "digit",
        "Alpaydin, 1998",
        "Optical Recognition of Handwritten Digits, by Ethem Alpaydin and Cenk Kaynak, 1998. "
        "UCI Machine Learning Repository, CC BY 4.0. The copy, of its test set, is scikit-learn's.",
        ("0", "1"),
    ),
    "diabetes": KnownData(
        "442 patients, by 10 measurements, and their illness a year later",
        "progression",
        "Efron et al., 2004",
        "The diabetes study in Bradley Efron, Trevor Hastie, Iain Johnstone and Robert "
        "Tibshirani, “Least angle regression”, 2004. The copy is scikit-learn's.",
    ),
}


def is_known(data: Any) -> bool:
    """Say whether a value of `--data` means one of these. A file of that very name comes first."""
    return isinstance(data, str) and data in DATASETS and not Path(data).is_file()


def citation(credit: str) -> str:
    """Return the full form of a data set's credit."""
    return next((each.citation for each in DATASETS.values() if each.credit == credit), credit)
