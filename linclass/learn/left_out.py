"""What a reader left out of a user's table, and the words in which every command says so."""

from collections.abc import Sequence
from dataclasses import dataclass

from linclass.errors import warn


@dataclass(frozen=True)
class LeftOut:
    """Rows by their numbers in the source, and columns by name.

    It tells of data that the user did not choose to show, so no record or manifest holds it.
    """

    incomplete: tuple[int, ...] = ()  # rows that lack a feature or the label
    notes: tuple[int, ...] = ()  # titles, comments, units, totals and repeats of the header
    other_classes: tuple[int, ...] = ()
    ids: tuple[str, ...] = ()
    dates: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    fractions: tuple[str, ...] = ()  # columns that were kept, though they might be dates
    merged: tuple[str, ...] = ()  # labels that are one class, though their case differs
    pair: tuple[str, ...] = ()  # the two classes that were taken, since none were named
    namesake: bool = False  # a file was read, and not the well-known data set of its name

    def sentences(self) -> list[str]:
        """Return one sentence for each kind of thing that was left out."""
        rows = {
            "Skipped {} with a missing value": self.incomplete,
            "Left out {} of titles, notes or totals": self.notes,
            "Left out {} of other classes": self.other_classes,
        }
        named = {
            "Left out as not numbers": self.text,
            "Left out as dates": self.dates,
            "Left out as row IDs": self.ids,
            "Read as fractions, though they could be dates": self.fractions,
            "Read as one class wherever only the case differs": self.merged,
        }
        namesake = "Read the file of this name here, and not the built-in data set."
        pair = f"Took the classes {' and '.join(self.pair)}. Choose others with --classes."
        return [
            *[namesake] * self.namesake,
            *[pair] * bool(self.pair),
            *(_about_rows(words, numbers) for words, numbers in rows.items() if numbers),
            *(f"{words}: {_first(names)}." for words, names in named.items() if names),
        ]

    def announce(self, source: str) -> None:
        """Log the sentences as warnings, which Python prints on standard error by default."""
        warn(f"{source}: {sentence}" for sentence in self.sentences())


def _about_rows(words: str, numbers: Sequence[int]) -> str:
    noun = "row" if len(numbers) == 1 else "rows"
    return f"{words.format(f'{len(numbers):,} {noun}')}: {noun} {_first(numbers)}."


def _first(items: Sequence[int | str], most: int = 10) -> str:
    return ", ".join([*map(repr, items[:most]), *["…"] * (len(items) > most)])
