"""A script file: a lecturer's own words for a lecture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from linclass.core.digest import digest
from linclass.errors import concerning
from linclass.narrate.numerals import Numerals
from linclass.narrate.texts import AFTER_SUFFIX, LABEL_SUFFIX


@dataclass(frozen=True)
class Script:
    """The changes that a script file makes, by key."""

    lines: Mapping[str, str] = field(default_factory=dict)
    shown: Mapping[str, str] = field(default_factory=dict)  # titles and labels
    pronunciations: Mapping[str, str] = field(default_factory=dict)
    language: str | None = None
    decimal_mark: str = "."
    path: str | None = None
    lecture: type | None = None
    added: Mapping[str, str] = field(default_factory=dict)  # sentences that follow lines
    dropped: tuple[str, ...] = ()
    given: tuple[str, ...] = ()  # the lines with an entry, even one that changes nothing
    restored: tuple[str, ...] = ()  # those of them that are optional
    newer: tuple[str, ...] = ()  # lines without an entry that came after the file's format
    unchecked: tuple[str, ...] = ()  # entries for code that has no source to check them against

    @classmethod
    @concerning("script")
    def load(cls, path: str | None, lecture: type) -> "Script":
        """Read a script and check it against the lecture's source. None changes nothing."""
        if path is None:
            return cls(lecture=lecture)
        from linclass.narrate.script_file import read

        return cls(**read(str(path), lecture), path=str(path), lecture=lecture)

    def line(self, key: str, template: str) -> str:
        """Return this script's template for a line, or else the lecture's own."""
        return self.lines.get(key, template)

    def gives(self, key: str) -> bool:
        """Tell whether the script has words for a line, be they the lecture's own."""
        return key in self.given or key in self.lines

    def drops(self, key: str) -> bool:
        """Tell whether a line is to be left out, together with its animation."""
        return key in self.dropped

    def after(self, key: str) -> str:
        """Return the template of the sentence that follows a line as `KEY-after`, or ""."""
        return self.added.get(key + AFTER_SUFFIX, "")

    def label(self, key: str, template: str) -> str:
        """Return this script's template for a title or label, or else the lecture's own."""
        return self.shown.get(key, self.shown.get(key + LABEL_SUFFIX, template))

    @property
    def numerals(self) -> Numerals:
        return Numerals.of(self.language or "en", self.decimal_mark)

    def pictures(self, chapter: str | None = None) -> str:
        """Identify the part that is drawn, in one chapter or in all.

        Which lines are played counts, but their words do not.
        """
        shown = {
            key: text
            for key, text in self.shown.items()
            if key != "summary" and (key.endswith("title") or _within(key, chapter))
        }
        played = [
            sorted(key for key in keys if _within(key, chapter))
            for keys in (self.added, self.dropped, self.restored)
        ]
        return digest(shown, played, self.numerals.point, self.numerals.group)

    def sound(self, chapter: str | None = None) -> str:
        """Identify the part that is said, in one chapter or in all."""
        said = {**dict.fromkeys(self.newer), **self.lines, **self.added}
        own = {key: text for key, text in said.items() if _within(key, chapter)}
        return digest(own, self.pronunciations, self.language, self.decimal_mark)

    @property
    def fingerprint(self) -> str:
        """Identify every change that the script makes."""
        return digest(self.pictures(), self.sound(), self.shown.get("summary"))


def _within(key: str, chapter: str | None) -> bool:
    return chapter is None or key.startswith(f"{chapter}.")
