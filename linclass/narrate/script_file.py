"""Read a script file, and report all its mistakes before any rendering."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from linclass.core.source import Text, wording
from linclass.core.tomlfile import read_versioned
from linclass.errors import refuse, suggest
from linclass.narrate.format_1 import newer_lines
from linclass.narrate.template import TemplateError, cues, placeholders
from linclass.narrate.texts import AFTER_SUFFIX, list_texts

VERSION = 2
_SETTINGS = ("version", "language", "decimal_mark", "pronunciations")


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _setting_faults(language: Any, mark: Any, pronunciations: Any) -> Iterator[str]:
    if language is not None and not re.fullmatch(r"[a-zA-Z]{2,3}([-_]\w+)*", str(language)):
        yield f'language: it must be a tag such as "de" or "pt-BR", not {language!r}.'
    if mark not in (".", ","):
        yield f'decimal_mark: it must be "." or ",", not {mark!r}.'
    if not isinstance(pronunciations, dict):
        yield 'pronunciations: it must be a table, with entries such as Vapnik = "vahp-nick".'
        return
    for written, said in _flatten(pronunciations):
        if not written.strip() or not isinstance(said, str):
            yield f'pronunciations.{written}: it must be like Vapnik = "vahp-nick".'


def _unknown(key: str, texts: Mapping[str, Text]) -> str:
    """Offer the nearest key. An entry that is merely under the wrong heading is the likeliest."""
    last = key.rpartition(".")[2]
    if last in _SETTINGS[:3]:
        return f"there is no such key. Put {last} at the top of the file, above every [heading]."
    namesakes = [known for known in texts if known.rpartition(".")[2] == last]
    choices = namesakes if len(namesakes) == 1 else [*texts, *_SETTINGS]
    hint = f"Did you mean '{choices[0]}'?" if len(choices) == 1 else suggest(key, choices)
    return f"there is no such key. {hint}"


def _wording_faults(template: Any, text: Text | None) -> Iterator[str]:
    """Check an entry, and its placeholders and cues too if the text that it rewords is known."""
    if template is False and (text is None or text.kind == "line"):
        return
    if not isinstance(template, str):
        only = " Only a spoken line can be dropped." if template is False else ""
        yield f"it must be text in quotes.{only}"
        return
    try:
        names, marks = placeholders(template), cues(template)
    except TemplateError as error:
        yield f"{error}."
        return
    if text is None:
        return
    for name in names:
        if name not in text.values:
            yield f"there is no placeholder {{{name}}}. {suggest(name, text.values)}"
    for mark in marks:
        if mark not in (known := cues(text.template)):
            yield f"there is no cue [{mark}]. {suggest(mark, known)}"


def _addition_faults(template: Any, line: Text, entries: Mapping[str, Any]) -> Iterator[str]:
    if line.kind != "line":
        yield f"{line.key} is not spoken, and a sentence can follow only a spoken line."
    elif entries.get(line.key, not line.optional) is False:
        yield f"it would follow {line.key}, which is left out. Put it after another line."
    else:
        yield from _wording_faults(template, Text(line.key, "addition", "", line.values))


def _faults(key: str, entries: Mapping[str, Any], texts: Mapping[str, Text]) -> Iterator[str]:
    if key in texts:
        yield from _wording_faults(entries[key], texts[key])
    elif line := texts.get(key.removesuffix(AFTER_SUFFIX)):
        yield from _addition_faults(entries[key], line, entries)
    else:
        yield _unknown(key, texts)


def _unchecked(entries: Mapping[str, Any], texts: Mapping[str, Text], lecture: type) -> list[str]:
    """Return the unknown keys that code without source, as typed at a prompt, may yet use."""
    unread = {name for name, chapter in wording(lecture).items() if not chapter.whole}
    unknown = (key for key in entries if not {key, key.removesuffix(AFTER_SUFFIX)} & texts.keys())
    return [key for key in unknown if key.partition(".")[0] in unread]


def read(path: str, lecture: type) -> dict[str, Any]:
    """Return the fields of a `Script`."""
    table, version = read_versioned(Path(path), VERSION)
    language, mark = table.pop("language", None), table.pop("decimal_mark", ".")
    pronunciations = table.pop("pronunciations", {})
    entries, texts = dict(_flatten(table)), list_texts(lecture)
    unchecked = _unchecked(entries, texts, lecture)
    faults = list(_setting_faults(language, mark, pronunciations))
    for key, times in Counter(key for key, _ in _flatten(table)).items():
        if times > 1:
            faults.append(f"{key}: it is given twice. Keep one.")
        elif key in unchecked:
            faults += [f"{key}: {fault}" for fault in _wording_faults(entries[key], None)]
        else:
            faults += [f"{key}: {fault}" for fault in _faults(key, entries, texts)]
    refuse(f"{path}: {fault}" for fault in faults)
    newer = newer_lines(lecture) if version == 1 else []
    return _changes(entries, texts) | {
        "pronunciations": {word.strip(): said for word, said in _flatten(pronunciations)},
        "language": language and language.replace("_", "-"),
        "decimal_mark": mark,
        "newer": tuple(key for key in newer if key in texts and key not in entries),
        "unchecked": tuple(unchecked),
    }


def _changes(entries: Mapping[str, Any], texts: Mapping[str, Text]) -> dict[str, Any]:
    """Sort entries by what they do. An unchecked one may prove to be a line, or a label."""
    lines, shown, added, given = {}, {}, {}, []
    for key, words in entries.items():
        text = texts.get(key)
        if words is False:
            continue
        if text is None and key.endswith(AFTER_SUFFIX):
            added[key] = words.strip()
        elif text is None:
            lines[key] = shown[key] = words
        elif words != text.template:
            (lines if text.kind == "line" else shown)[key] = words
        if key in lines or (text and text.kind == "line"):
            given.append(key)
    return {
        "lines": lines,
        "shown": shown,
        "added": {key: words for key, words in added.items() if words},
        "dropped": tuple(key for key, words in entries.items() if words is False),
        "given": tuple(given),
        "restored": tuple(key for key in given if key not in texts or texts[key].optional),
    }
