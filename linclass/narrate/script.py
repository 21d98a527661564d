"""A script file: a lecturer's own words for a lecture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from linclass.core.digest import digest
from linclass.narrate.numerals import Numerals
from linclass.narrate.source import LABEL_SUFFIX


@dataclass(frozen=True)
class Script:
    """The changes that a script file makes. `lines` are spoken; `shown` are titles and labels."""

    lines: Mapping[str, str] = field(default_factory=dict)
    shown: Mapping[str, str] = field(default_factory=dict)
    pronunciations: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    decimal_mark: str = "."
    path: str | None = None
    lecture: type | None = None

    @classmethod
    def load(cls, path: str | None, lecture: type) -> "Script":
        """Read a script and check it against the lecture's source. None changes nothing."""
        if path is None:
            return cls(lecture=lecture)
        from linclass.narrate.script_file import read

        return cls(**read(str(path), lecture), path=str(path), lecture=lecture)

    def line(self, key: str, template: str) -> str:
        """Return this script's template for a line, or else the lecture's own."""
        return self.lines.get(key, template)

    def label(self, key: str, template: str) -> str:
        """Return this script's template for a title or label, or else the lecture's own."""
        return self.shown.get(key, self.shown.get(key + LABEL_SUFFIX, template))

    @property
    def numerals(self) -> Numerals:
        return Numerals.of(self.language or "en", self.decimal_mark)

    def pictures(self, chapter: str | None = None) -> str:
        """Identify the part that is drawn, in one chapter or in all. Lines play no part in it."""
        shown = {
            key: text
            for key, text in self.shown.items()
            if key != "summary"
            and (chapter is None or key.endswith("title") or key.startswith(f"{chapter}."))
        }
        return digest(shown, self.numerals.point, self.numerals.group)

    @property
    def fingerprint(self) -> str:
        """Identify every change that the script makes."""
        tables = (self.lines, self.shown, self.pronunciations)
        return digest(*map(dict, tables), self.language, self.decimal_mark)
