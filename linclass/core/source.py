"""Read a lecture's source without running it: its contents, its words, and each chapter's code."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from linclass.core.digest import digest

_KINDS = {"say": "line", "ask": "line", "label": "label", "define": "label"}


@dataclass(frozen=True)
class Text:
    """Something that a script can reword.

    `kind` is "line", "label" or "title", and `values` names the placeholders that it may use.
    An `optional` line is said only if a script has an entry for it.
    """

    key: str
    kind: str
    template: str
    values: tuple[str, ...] = ()
    optional: bool = False


@dataclass(frozen=True)
class Wording:
    """A chapter's texts, on every branch. It is not `whole` if some of its code has no source."""

    texts: tuple[Text, ...]
    whole: bool


def contents(path: Path, class_name: str) -> tuple[str, dict[str, str]]:
    """Return a lecture's title, and its chapters' titles by name, without importing its file."""
    title, chapters = class_name, {}
    for definition in ast.parse(path.read_bytes()).body:
        if not (isinstance(definition, ast.ClassDef) and definition.name == class_name):
            continue
        for node in definition.body:
            match node:
                case ast.Assign([ast.Name("title")], ast.Constant(str(text))):
                    title = text
                case ast.FunctionDef(name) if heading := _heading(node):
                    chapters[name.replace("_", "-")] = ast.literal_eval(heading)
    return title, chapters


def chapter_code(sources: Iterable[bytes], methods: Sequence[str]) -> dict[str, tuple[str, str]]:
    """Return, by method, digests of the code that a chapter can run: with its words, and without.

    Comments and layout do not count, nor do the bodies of chapters that it cannot reach.
    """
    trees = [ast.parse(source) for source in sources]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    named = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    named |= {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
    own: dict[str, list[ast.stmt]] = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and _heading(node) and node.name not in named:
            own[node.name] += node.body
            node.body = []

    def digests() -> list[str]:
        shared = digest(*map(ast.dump, trees))
        return [digest(shared, *map(ast.dump, own[method])) for method in methods]

    with_words = digests()
    for node in nodes:
        match node:
            case ast.Call(
                ast.Attribute(ast.Name("self" | "lecture"), verb), [_, ast.Constant() as words, *_]
            ) if _KINDS.get(verb) == "line":
                words.value = ""
    return dict(zip(methods, zip(with_words, digests(), strict=True), strict=True))


def wording(lecture: Any) -> dict[str, Wording]:
    """Return the texts of each chapter of a lecture class, by the chapter's name.

    A notebook's source stays in its own process, so its class arrives with `sent_wording`.
    """
    if "sent_wording" in vars(lecture):
        return lecture.sent_wording
    chapters = {}
    for chapter in lecture.chapters():
        reader = _Reader(lecture)
        texts = tuple(reader.read(getattr(lecture, chapter.method)))
        chapters[chapter.name] = Wording(texts, reader.whole)
    return chapters


class _Reader:
    """Follows one chapter through its lecture's methods, and functions that get the lecture."""

    def __init__(self, lecture: type) -> None:
        self.lecture, self.whole = lecture, True
        self.seen: set[FunctionType] = set()

    def read(self, member: Any, this: str = "") -> Iterator[Text]:
        """Yield the texts that a function reaches. The lecture is `this`, or its first argument."""
        function = _function(member)
        if function is None or function in self.seen:
            return
        self.seen.add(function)
        if (definition := _definition(function)) is None:
            self.whole = self.whole and function.__name__ == "<lambda>"
            return
        this = this or next(iter(function.__code__.co_varnames), "")
        nodes = list(_in_order(definition.body))
        optional = {call for node in nodes for call in _made_optional(node)}
        for node in nodes:
            match node:
                case ast.Call(
                    ast.Attribute(ast.Name(name), verb),
                    [ast.Constant(str(key)), ast.Constant(str(template)), *_],
                ) if name == this and verb in _KINDS:
                    given = [each.arg for each in node.keywords if each.arg and verb != "define"]
                    yield Text(key, _KINDS[verb], template, tuple(given), node in optional)
                case ast.Attribute(ast.Name(name), attribute) if name == this:
                    yield from self.read(_inherited(self.lecture.__mro__, attribute))
                case ast.Attribute(ast.Call(ast.Name("super")), attribute):
                    yield from self.read(_inherited(self._above(function), attribute))
                case ast.Call(called):
                    helper = _function(_global(function, called))
                    if helper and (receiver := _receiver(helper, node, this)):
                        yield from self.read(helper, receiver)

    def _above(self, function: FunctionType) -> tuple[type, ...]:
        bases = self.lecture.__mro__
        owns = [_function(vars(base).get(function.__name__)) is function for base in bases]
        return bases[owns.index(True) + 1 :] if any(owns) else ()


def _heading(function: ast.FunctionDef) -> ast.expr | None:
    """Return the title in a method's `@chapter(…)`, if it has one."""
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(ast.Name("chapter"), [title, *_]):
                return title
    return None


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


def _made_optional(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the calls that lead up to `.optional`, as in `say(…).when(…).optional()`."""
    if isinstance(node, ast.Attribute) and node.attr == "optional":
        while isinstance(node, ast.Attribute) and isinstance(node.value, ast.Call):
            yield node.value
            node = node.value.func


def _global(function: FunctionType, name: ast.expr) -> Any:
    """Return what `helper` or `module.helper` means within a function."""
    match name:
        case ast.Name(identifier):
            return function.__globals__.get(identifier)
        case ast.Attribute(owner, attribute):
            module = _global(function, owner)
            return vars(module).get(attribute) if isinstance(module, ModuleType) else None
    return None


def _receiver(function: FunctionType, call: ast.Call, name: str) -> str | None:
    """Return the parameter of a function to which a call passes the variable `name`."""
    code = function.__code__
    passed = [
        *zip(code.co_varnames[: code.co_argcount], call.args, strict=False),
        *((keyword.arg, keyword.value) for keyword in call.keywords),
    ]
    return next((to for to, value in passed if getattr(value, "id", None) == name), None)


def _inherited(bases: tuple[type, ...], name: str) -> Any:
    member = next((vars(base)[name] for base in bases if name in vars(base)), None)
    return None if isinstance(member, staticmethod) else member
