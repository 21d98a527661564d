"""List a lecture's lines and labels, on every branch, from its source and without running it."""

import ast
import dis
import inspect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import CodeType, FunctionType
from typing import Any

from linclass.errors import LinclassError
from linclass.narrate.template import TemplateError, placeholders

LABEL_SUFFIX = "-label"  # tells a label from a line of the same key
_KINDS = {"say": "line", "label": "label"}


@dataclass(frozen=True)
class Text:
    """Something that a script can reword.

    `kind` is "line", "label" or "title", and `values` names the placeholders that it may use.
    """

    key: str
    kind: str
    template: str
    values: tuple[str, ...] = ()


@cache
def _definition(function: FunctionType) -> ast.FunctionDef | None:
    """Return a function's syntax tree, if its source can be had."""
    try:
        source = inspect.getsource(function)
        # Unlike dedent, a block round an indented method leaves its multi-line strings alone.
        tree = ast.parse(f"if True:\n{source}" if source[0].isspace() else source)
    except (OSError, SyntaxError):
        return None
    found = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    return next((node for node in found if node.name == function.__code__.co_name), None)


def _function(member: Any) -> FunctionType | None:
    """Return the plain function behind a method or property, unless it is Manim's own."""
    if isinstance(member, property):
        member = member.fget
    elif isinstance(member, cached_property):
        member = member.func
    member = inspect.unwrap(member) if hasattr(member, "__wrapped__") else member
    ours = isinstance(member, FunctionType) and str(member.__module__).split(".")[0] != "manim"
    return member if ours else None


def _in_order(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield nodes and all within them, as they are written."""
    for node in nodes:
        yield node
        yield from _in_order(ast.iter_child_nodes(node))


def _receiver(function: FunctionType, call: ast.Call, name: str) -> str | None:
    """Return the parameter of a function to which a call passes the variable `name`."""
    code = function.__code__
    passed = [
        *zip(code.co_varnames[: code.co_argcount], call.args, strict=False),
        *((keyword.arg, keyword.value) for keyword in call.keywords),
    ]
    return next((to for to, value in passed if getattr(value, "id", None) == name), None)


class _Reader:
    """Follows one chapter through its lecture's methods, and functions that get the lecture."""

    def __init__(self, lecture: type, chapter: str) -> None:
        self.lecture, self.chapter = lecture, chapter
        self.seen: set[FunctionType] = set()

    def read(self, member: Any, this: str = "") -> Iterator[Text]:
        """Yield the texts that a function reaches. The lecture is `this`, or its first argument."""
        function = _function(member)
        if function is None or function in self.seen:
            return
        self.seen.add(function)
        if (definition := _definition(function)) is None:
            yield from self._read_compiled(function, function.__code__)
            return
        this = this or next((each.arg for each in definition.args.args), "")
        for node in _in_order(definition.body):
            match node:
                case ast.Call(
                    ast.Attribute(ast.Name(name), "say" | "label" as verb),
                    [ast.Constant(str(key)), ast.Constant(str(template))],
                ) if name == this:
                    yield self._text(verb, key, template, [k.arg for k in node.keywords if k.arg])
                case ast.Attribute(ast.Name(name), attribute) if name == this:
                    yield from self.read(_inherited(self.lecture.__mro__, attribute))
                case ast.Attribute(ast.Call(ast.Name("super")), attribute):
                    yield from self.read(_inherited(self._above(function), attribute))
                case ast.Call(ast.Name(name)):
                    helper = _function(function.__globals__.get(name))
                    if helper and (receiver := _receiver(helper, node, this)):
                        yield from self.read(helper, receiver)

    def _read_compiled(self, function: FunctionType, code: CodeType) -> Iterator[Text]:
        """Find the same calls in byte code: a notebook's class reaches a worker with no source."""
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for index, step in enumerate(steps):
            name = step.argval
            if isinstance(name, CodeType):
                yield from self._read_compiled(function, name)
            elif step.opname == "LOAD_GLOBAL":
                helper = _function(function.__globals__.get(name))
                if helper and (helper.__module__ == function.__module__ or _speaks(helper)):
                    yield from self.read(helper)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR"):
                following = steps[index + 1 : index + 3]
                match [each.argval for each in following if each.opname == "LOAD_CONST"]:
                    case [str(key), str(template)] if name in _KINDS:
                        yield self._text(name, key, template, [])
                    case _:
                        above = self._above(function) if name == function.__name__ else None
                        yield from self.read(_inherited(above or self.lecture.__mro__, name))

    def _above(self, function: FunctionType) -> tuple[type, ...]:
        bases = self.lecture.__mro__
        owns = [_function(vars(base).get(function.__name__)) is function for base in bases]
        return bases[owns.index(True) + 1 :] if any(owns) else ()

    def _text(self, verb: str, key: str, template: str, given: list[str]) -> Text:
        key = f"{self.chapter}.{key}"
        try:
            values = dict.fromkeys([*placeholders(template), *given])
        except TemplateError as error:
            raise LinclassError(f"{self.lecture.__name__}: {key}: {error}.") from None
        return Text(key, _KINDS[verb], template, tuple(values))


def _speaks(function: FunctionType) -> bool:
    return "say" in function.__code__.co_names


def _inherited(bases: tuple[type, ...], name: str) -> Any:
    found = (vars(base)[name] for base in bases if name in vars(base))
    member = next(found, None)
    return None if name in _KINDS or isinstance(member, staticmethod) else member


def _merge(first: Text, second: Text) -> Text:
    if (first.kind, first.template) != (second.kind, second.template):
        raise LinclassError(f"The key '{first.key}' names two different texts. Give each its own.")
    shared = tuple(name for name in first.values if name in second.values)
    return replace(first, values=shared)


def list_texts(lecture: Any) -> dict[str, Text]:
    """Return all that a script can reword in a lecture class, by key, in the order written."""
    texts = {key: Text(key, "title", getattr(lecture, key, "")) for key in ("title", "summary")}
    for chapter in lecture.chapters():
        method = getattr(lecture, chapter.method)
        title = Text(f"{chapter.name}.title", "title", chapter.title)
        found = [title, *_Reader(lecture, chapter.name).read(method)]
        spoken = {text.key for text in found if text.kind == "line"}
        for text in found:
            if text.kind == "label" and text.key in spoken:
                text = replace(text, key=text.key + LABEL_SUFFIX)
            texts[text.key] = _merge(texts.get(text.key, text), text)
    return texts
