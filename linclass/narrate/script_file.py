"""Read a script file, and report all its mistakes before any rendering."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from linclass.core.tomlfile import read_toml
from linclass.errors import refuse, suggest
from linclass.narrate.source import Text, list_texts
from linclass.narrate.template import TemplateError, cues, placeholders

VERSION = 1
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


def _wording_faults(template: Any, text: Text) -> Iterator[str]:
    if not isinstance(template, str):
        yield "it must be text in quotes."
        return
    try:
        names, marks = placeholders(template), cues(template)
    except TemplateError as error:
        yield f"{error}."
        return
    for name in names:
        if name not in text.values:
            yield f"there is no placeholder {{{name}}}. {suggest(name, text.values)}"
    for mark in marks:
        if mark not in (known := cues(text.template)):
            yield f"there is no cue [{mark}]. {suggest(mark, known)}"


def _faults(entries: list[tuple[str, Any]], texts: Mapping[str, Text]) -> Iterator[str]:
    seen = set()
    for key, template in entries:
        if key not in texts:
            yield f"{key}: {_unknown(key, texts)}"
        elif key in seen:
            yield f"{key}: it is given twice. Keep one."
        else:
            yield from (f"{key}: {fault}" for fault in _wording_faults(template, texts[key]))
        seen.add(key)


def read(path: str, lecture: type) -> dict[str, Any]:
    """Return the fields of a `Script`. Entries that change nothing are left out."""
    table, texts = read_toml(Path(path), VERSION), list_texts(lecture)
    language, mark = table.pop("language", None), table.pop("decimal_mark", ".")
    pronunciations = table.pop("pronunciations", {})
    entries = list(_flatten(table))
    faults = [*_setting_faults(language, mark, pronunciations), *_faults(entries, texts)]
    refuse(f"{path}: {fault}" for fault in faults)
    changed = {key: words for key, words in entries if words != texts[key].template}
    return {
        "lines": {key: words for key, words in changed.items() if texts[key].kind == "line"},
        "shown": {key: words for key, words in changed.items() if texts[key].kind != "line"},
        "pronunciations": {word.strip(): said for word, said in _flatten(pronunciations)},
        "language": language and language.replace("_", "-"),
        "decimal_mark": mark,
    }
