"""The template language of lines and labels. Parsing never sees a value, so none becomes markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias


class TemplateError(ValueError):
    """A template is not well formed. The caller knows which file and key to name."""


@dataclass(frozen=True)
class Value:
    """`{name}` or `{name:.2f}`."""

    name: str
    spec: str = ""


@dataclass(frozen=True)
class Plural:
    """`{name:# point|# points}`."""

    name: str
    one: "Nodes"
    many: "Nodes"


@dataclass(frozen=True)
class Choice:
    """`{name?if true|if false}`."""

    name: str
    yes: "Nodes"
    no: "Nodes"


@dataclass(frozen=True)
class Cue:
    """`[name]`."""

    name: str


@dataclass(frozen=True)
class Forms:
    """`<caption|spoken>`."""

    caption: "Nodes"
    spoken: "Nodes"


Node: TypeAlias = str | Value | Plural | Choice | Cue | Forms
Nodes: TypeAlias = tuple[Node, ...]

_SPEC = re.compile(r"\+?,?(d|(\.1?\d)?[feg%]|\.1?\d)?")
_VALUE = re.compile(r"\{\s*([^\W\d]\w*)\s*(?::([^{}|]*))?\}")
_PLURAL = re.compile(r"\{\s*([^\W\d]\w*)\s*:")
_CHOICE = re.compile(r"\{\s*([^\W\d]\w*)\s*\?")
_CUE = re.compile(r"\[([\w-]+)\]")
_FORMS = re.compile(r"<(?=[^\s<>|][^<>]*\|[^<>]*>)")
_DOUBLED = ("{{", "}}", "[[", "]]", "<<", ">>")
_DEEPEST = 8


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def nodes(self, stops: str = "", count: str = "", depth: int = 0) -> Nodes:
        """Read up to one of `stops`. Within a plural, `count` is the name that # stands for."""
        if depth > _DEEPEST:
            raise TemplateError("its braces are nested too deeply")
        found: list[Node] = []
        while self.at < len(self.text) and self.text[self.at] not in stops:
            node = self._node(count, depth)
            if isinstance(node, str) and found and isinstance(found[-1], str):
                found[-1] += node
            else:
                found.append(node)
        return tuple(found)

    def _node(self, count: str, depth: int) -> Node:
        char = self.text[self.at]
        if self.text.startswith(_DOUBLED, self.at):
            self.at += 2
            return char
        if found := self._take(_VALUE):
            return _value(found[1], found[2] or "")
        if found := self._take(_PLURAL):
            return Plural(found[1], *self._pair("{n:# point|# points}", found[1], depth))
        if found := self._take(_CHOICE):
            return Choice(found[1], *self._pair("{wider?grows|shrinks}", count, depth))
        if found := self._take(_CUE):
            return Cue(found[1])
        if self._take(_FORMS):
            return Forms(*self._pair("<caption|spoken>", count, depth))
        if char in "{}[]":
            kind = "a placeholder such as {name}" if char in "{}" else "a cue such as [name]"
            near = self.text[self.at : self.at + 20]
            raise TemplateError(f"'{near}' is not {kind}. Write {char * 2} for a plain {char}")
        self.at += 1
        return Value(count) if char == "#" and count else char

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _pair(self, shape: str, count: str, depth: int) -> tuple[Nodes, Nodes]:
        """Read two forms and their closing bracket. `shape` is an example of the whole."""
        halves, closer = [], shape[-1]
        for stop in "|" + closer:
            halves.append(self.nodes("|" + closer, count, depth + 1))
            if not self.text.startswith(stop, self.at):
                raise TemplateError(f"it needs two forms and a closing {closer}, as in {shape}")
            self.at += 1
        return halves[0], halves[1]


def _value(name: str, spec: str) -> Value:
    if not _SPEC.fullmatch(spec):
        raise TemplateError(
            f"'{spec}' is no number format. Try {{{name}:.2f}}, {{{name}:.0%}} or {{{name}:d}}; "
            f"a plural has two forms, as in {{{name}:# point|# points}}"
        )
    return Value(name, spec)


@lru_cache(maxsize=4096)
def parse(template: str) -> Nodes:
    """Return the parts of a template, or raise `TemplateError`."""
    return _Parser(template).nodes()


def _walk(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, Plural):
            yield from _walk(node.one + node.many)
        elif isinstance(node, Choice):
            yield from _walk(node.yes + node.no)
        elif isinstance(node, Forms):
            yield from _walk(node.caption + node.spoken)


def placeholders(template: str) -> tuple[str, ...]:
    """Return the names of the values that a template uses, in order."""
    used = (n.name for n in _walk(parse(template)) if isinstance(n, Value | Plural | Choice))
    return tuple(dict.fromkeys(used))


def cues(template: str) -> tuple[str, ...]:
    """Return the names of a template's cues, in order."""
    return tuple(dict.fromkeys(n.name for n in _walk(parse(template)) if isinstance(n, Cue)))
