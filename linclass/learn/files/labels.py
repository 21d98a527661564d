"""A column of labels, as two classes or as many."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from linclass.errors import LinclassError, concerning, suggest
from linclass.learn.data import Floats
from linclass.learn.files.columns import rejoin
from linclass.learn.files.numbers import is_missing, parse
from linclass.learn.files.slips import likely_slip
from linclass.learn.files.table import Cell, CellTable, folded, quoted, spelt

Key = float | str

REST = "rest"
MOST_CLASSES = 30
_MINUS = {"-", "−", "–"}


def class_key(cell: Cell) -> Key:
    """Return what all spellings of one class share: its number, or its letters in one case."""
    number = parse(cell)
    if number and not number.unit and number.certain is not None and "/" not in str(cell):
        return number.certain
    return "-" if cell in _MINUS else folded(cell)


class Labels:
    """The classes in a column: numbers in rising order, and then words in alphabetical order."""

    def __init__(self, table: CellTable, column: int, wanted: Sequence[str] | None = None) -> None:
        self.table, self.column, self.wanted = table, column, wanted
        self.cells = [spelt(c) if isinstance(c, float) else c for c in table.columns[column]]
        self.keys = {cell: class_key(cell) for cell in set(self.cells)}
        # As labels, some marks of a missing value are meant: "none" beside "some", "-" beside "+".
        meant = {"none", *map(class_key, filter(None, wanted or ()))}
        meant |= {"-"} if "+" in self.keys else set()
        self.counts: Counter[Key] = Counter()
        self.names: dict[Key, str] = {}
        for cell, count in Counter(self.cells).most_common():
            if (key := self.keys[cell]) in meant or not is_missing(cell):
                self.counts[key] += count
                self.names.setdefault(key, _class_name(cell, key))
        if -1 in self.names and self.names.get(1) == "1":
            self.names[1] = "+1"
        self.order = sorted(self.names, key=lambda key: (isinstance(key, str), key != "-", key))

    def signs(self) -> tuple[Floats, tuple[str, ...]]:
        """Return −1 or +1 for each row (0 for another class, NaN for none), and the two names."""
        with concerning("classes"):
            negative, positive = self._choose(self.wanted)
        return self._coded({negative: -1.0, positive: 1.0})

    @property
    def merged(self) -> tuple[str, ...]:
        """The words that differ only in case, which may yet be classes, as genotypes are."""
        worded = {key for key in self.names if isinstance(key, str)}
        words = {spelt(cell) for cell, key in self.keys.items() if key in worded}
        spellings = Counter(word.casefold() for word in words)
        alike = sorted(word for word in words if spellings[word.casefold()] > 1)
        return tuple(sorted(alike, key=str.casefold))

    @property
    def several(self) -> bool:
        """Whether more than two classes are wanted or, if none are named, are there."""
        return len(self.order if self.wanted is None else self._named(self.wanted)) > 2

    def places(self) -> tuple[Floats, tuple[str, ...]]:
        """Return each row's class, counted from 1 (0 and NaN as for `signs`), and the names."""
        with concerning("classes"):
            keys = self._all() if self.wanted is None else self._distinct(self._named(self.wanted))
            if len(keys) > MOST_CLASSES:
                raise LinclassError(
                    f"There are {len(keys):,} classes in {self._where()}, and the limit is "
                    f"{MOST_CLASSES}.",
                    "Choose some with --classes, or another column with --label."
                    + self._other_labels(),
                )
            if REST in keys and REST not in self.names and len(keys) > len(self.names):
                raise LinclassError(f"No class is left for '{REST}'.", "Leave it out of --classes.")
        return self._coded({key: place for place, key in enumerate(keys, 1)})

    def _all(self) -> list[Key]:
        """Return every class, unless the column may hold measurements or a typing error."""
        numbers = [key for key in self.order if isinstance(key, float)]
        if len(numbers) > 10 or not all(number.is_integer() for number in numbers):
            error = self._not_two(measured=True)
            remedy = f"{error.remedy} If they are classes, name them with --classes."
            raise LinclassError(error.cause, remedy, error.setting)
        if len(self.order) <= MOST_CLASSES and (key := likely_slip(self.counts)) is not None:
            raise LinclassError(
                f"There are {len(self.order)} classes in {self._where()}: {self._listed()}."
                + self._ask_about(key),
                "Correct it, or name the classes to use with --classes." + self._other_labels(),
            )
        return self.order

    def _coded(self, chosen: dict[Key, float]) -> tuple[Floats, tuple[str, ...]]:
        rest = 0.0 if REST in self.names else chosen.get(REST, 0.0)
        code = {key: chosen.get(key, rest) for key in self.names}
        y = np.array([code.get(self.keys[cell], np.nan) for cell in self.cells])
        return y, tuple(self.names.get(key, REST) for key in chosen)

    def _choose(self, wanted: Sequence[str] | None) -> tuple[Key, Key]:
        if len(self.order) < 2 or (wanted is None and len(self.order) > 2):
            raise self._not_two()
        if wanted is None:
            return self.order[0], self.order[1]
        if len(names := self._named(wanted)) != 2:
            raise LinclassError(
                f"--classes takes two classes, the negative and the positive, not {len(names)}.",
                f"Choose two of {self._listed()}, or one and '{REST}'.",
            )
        negative, positive = self._distinct(names)
        return negative, positive

    def _named(self, wanted: Sequence[str]) -> Sequence[str]:
        return wanted if len(wanted) == 2 else rejoin(wanted, lambda n: class_key(n) in self.names)

    def _distinct(self, names: Sequence[str]) -> list[Key]:
        keys = list(map(self._find, names))
        for key, count in Counter(keys).items():
            if count > 1:
                raise LinclassError(
                    f"--classes names '{self.names.get(key, REST)}' twice.",
                    f"Choose among {self._listed()} and '{REST}', each once.",
                )
        return keys

    def _listed(self) -> str:
        return quoted(self.names[key] for key in self.order)

    def _find(self, wanted: str) -> Key:
        """Find a class by its name, or else by a word or the start of it that no other has."""
        if (key := class_key(wanted)) in self.names or key == REST:
            return key
        part = re.escape(folded(wanted))
        words = [key for key in self.order if isinstance(key, str) and part]
        rules: tuple[Callable[[str], object], ...] = (
            re.compile(rf"(?<![^\W_]){part}(?![^\W_])").search,
            re.compile(rf"{part}(?!\d)").match,
        )
        found = next(filter(None, (list(filter(rule, words)) for rule in rules)), [])
        if len(found) == 1:
            return found[0]
        if found:
            names = quoted(self.names[key] for key in found)
            raise LinclassError(
                f"'{wanted}' fits several classes: {names}.", "Give more of the name."
            )
        remedy = suggest(wanted, [self.names[key] for key in self.order[:1000]])
        raise LinclassError(
            f"There is no class '{wanted}' in {self._where()}.", remedy + self._other_labels()
        )

    def _where(self) -> str:
        return f"{self.table.title(self.column)} of {self.table.source}"

    def _not_two(self, measured: bool = False) -> LinclassError:
        count, setting = len(self.order), "label"
        cause = f"There are {count:,} classes in {self._where()}: {self._listed()}."
        if count < 2:
            found = f"only one class, {self._listed()}," if count else "no label"
            cause = f"There is {found} in {self._where()}."
            if self.merged:
                cause += f" Only their case tells {quoted(self.merged)} apart, and it is ignored."
            remedy = "Add rows of a second class, or choose another column with --label."
        elif measured or (count > 10 and all(isinstance(key, float) for key in self.order)):
            remedy = (
                "Choose the column of classes with --label, give a file of them with --labels, "
                "or predict this column with svr."
            )
        else:
            cause, setting = cause + self._stray(), "classes"
            remedy = (
                f"Choose two with --classes NEGATIVE,POSITIVE (one may be '{REST}'), "
                "or another column with --label."
            )
        return LinclassError(cause, remedy + self._other_labels(), setting)

    def _stray(self) -> str:
        """Point to the row of a class that is so rare that it may be a typing error."""
        (_, second), *rest = self.counts.most_common()[1:]
        key, count = rest[-1]
        if len(rest) > 3 or count > 1 or second == 1:
            return ""
        return self._ask_about(key)

    def _ask_about(self, key: Key) -> str:
        row = self.table.rows[
            next(i for i, cell in enumerate(self.cells) if self.keys[cell] == key)
        ]
        more = self.counts[key] - 1
        rows = f"Row {row} and {more:,} more have" if more else f"Only row {row} has"
        return f" {rows} {quoted([self.names[key]])}: is it a slip?"

    def _other_labels(self) -> str:
        """Point to the other columns that have few enough values to be labels, fewest first."""
        table = self.table
        counts = {
            column: len({cell for cell in cells[:2000] if not is_missing(cell)})
            for column, cells in enumerate(table.columns)
        }
        most = min(len(table.rows) / 3, max(3, min(30, len(self.order) / 2)))
        likely = [c for c in counts if c != self.column and 2 <= counts[c] <= most]
        titles = [table.title(column) for column in sorted(likely, key=counts.__getitem__)[:4]]
        return f" The labels may be in {' or '.join(titles)}." if titles else ""


def _class_name(cell: Cell, key: Key) -> str:
    """Keep a word as it is written. Write a number plainly, with a true minus sign."""
    if isinstance(key, str) or str(cell).isalpha():
        return spelt(cell)
    return spelt(key).replace("-", "−")
