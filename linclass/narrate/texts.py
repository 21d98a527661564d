"""The titles, lines and labels of a lecture, under the keys by which a script names them."""

from dataclasses import replace
from typing import Any

from linclass.core.source import Text, wording
from linclass.errors import LinclassError
from linclass.narrate.template import TemplateError, placeholders

LABEL_SUFFIX = "-label"  # tells a label from a line of the same key
AFTER_SUFFIX = "-after"  # makes the key of the sentence that a script adds after a line


def list_texts(lecture: Any) -> dict[str, Text]:
    """Return all that a script can reword in a lecture class, by key, in the order written."""
    texts = {key: Text(key, "title", getattr(lecture, key, "")) for key in ("title", "summary")}
    found = wording(lecture)
    for chapter in lecture.chapters():
        own = found[chapter.name].texts
        spoken = {text.key for text in own if text.kind == "line"}
        for text in (Text("title", "title", chapter.title), *own):
            suffix = LABEL_SUFFIX if text.kind == "label" and text.key in spoken else ""
            text = _keyed(text, f"{chapter.name}.{text.key}{suffix}", lecture.__name__)
            texts[text.key] = _merge(texts.get(text.key, text), text)
    return texts


def _keyed(text: Text, key: str, lecture: str) -> Text:
    """Give a text its full key, and the values that its template shows it to have."""
    try:
        used = () if text.kind == "title" else placeholders(text.template)
    except TemplateError as error:
        raise LinclassError(f"{lecture}: {key}: {error}.") from None
    return replace(text, key=key, values=tuple(dict.fromkeys(used + text.values)))


def _merge(first: Text, second: Text) -> Text:
    if (first.kind, first.template) != (second.kind, second.template):
        raise LinclassError(f"The key '{first.key}' names two different texts. Give each its own.")
    shared = tuple(name for name in first.values if name in second.values)
    return replace(first, values=shared, optional=first.optional or second.optional)
