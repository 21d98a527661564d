"""The rules of docs/architecture.md, checked on the source and on code that breaks them."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

import manim
import pytest

ROOT = Path(__file__).parent.parent
ABOVE_DRAWING = ("linclass.render", "linclass.publish", "linclass.cli", "linclass.scenes", "scenes")
LECTURES = ("linclass.lecture", "linclass.data_lecture", "linclass.kernel_lecture")
BANNED = {
    "linclass/learn": ("manim", "linclass.draw", "linclass.narrate", *LECTURES, *ABOVE_DRAWING),
    "linclass/narrate": ("manim", "linclass.draw", "linclass.learn", *LECTURES, *ABOVE_DRAWING),
    "linclass/draw": ("linclass.narrate", *LECTURES, *ABOVE_DRAWING),
    "scenes": ABOVE_DRAWING,
}


def sources(*folders):
    paths = [path for folder in folders for path in sorted((ROOT / folder).rglob("*.py"))]
    assert len(paths) > 10
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in paths}


def imports(tree, package):
    """Yield the full name of all that a module imports, even inside a function."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def banned_imports(tree, package, banned):
    starts = tuple(f"{name}." for name in banned)
    return [name for name in imports(tree, package) if f"{name}.".startswith(starts)]


def defined_names(trees):
    nodes = [node for tree in trees for node in ast.walk(tree)]
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return names | {getattr(node, "attr", None) or getattr(node, "id", None) for node in stored}


def manim_internals(tree, ours):
    """Return the uses of Manim's submodules, of its renderer, and of private names not ours."""
    imported = [name.split(".") for name in imports(tree, "linclass")]
    inside = [
        ".".join(["manim", *parts])
        for top, *parts in imported
        if top == "manim"
        and parts not in ([], ["rate_functions"])  # which Manim's own examples use
        and (parts[0].startswith("_") or isinstance(getattr(manim, parts[0], None), ModuleType))
    ]
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    private = {name for name in used if name.startswith("_") and not name.endswith("__")}
    return inside + sorted(private - ours - {"_replace"} | used & {"renderer"})


@pytest.mark.parametrize("package", ["learn", "narrate"])
def test_importing_every_module_loads_no_manim(package):
    program = f"""
import importlib, pkgutil, sys, linclass.{package} as package
found = [each.name for each in pkgutil.walk_packages(package.__path__, "linclass.{package}.")]
for name in found:
    importlib.import_module(name)
print(len(found) > 10, "manim" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["True", "False"], done.stderr


@pytest.mark.parametrize("folder", BANNED)
def test_no_folder_imports_from_one_above_it(folder):
    for path, tree in sources(folder).items():
        assert not banned_imports(tree, ".".join(path.parent.parts), BANNED[folder]), path


@pytest.mark.parametrize(
    ("folder", "code"),
    [
        ("linclass/learn", "def late():\n import manim"),
        ("linclass/learn", "from linclass import draw"),
        ("linclass/learn", "from ..lecture import Lecture"),
        ("linclass/draw", "from linclass.render.clock import exact_wait"),
        ("scenes", "from .perceptron import Perceptron"),
    ],
)
def test_an_import_from_above_would_be_seen(folder, code):
    assert banned_imports(ast.parse(code), folder.replace("/", "."), BANNED[folder])


def test_only_render_reaches_inside_manim():
    trees = sources("linclass", "scenes")
    outside = {path: tree for path, tree in trees.items() if "render" not in path.parent.parts}
    ours = defined_names(outside.values())
    for path, tree in outside.items():
        assert not manim_internals(tree, ours), path


@pytest.mark.parametrize(
    "code",
    [
        "import manim.utils.bezier",
        "from manim.utils.bezier import interpolate",
        "from manim import utils",
        "from manim import _config",
        "self.renderer.camera",
        "mobject._gen_subpaths_from_points()",
    ],
)
def test_a_reach_inside_manim_would_be_seen(code):
    assert manim_internals(ast.parse(code), ours=set())
