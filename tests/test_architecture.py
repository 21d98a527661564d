"""The rules of docs/architecture.md, checked on the source and on code that breaks them."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

import manim
import pytest

import linclass
from linclass.core.code import imported_names, needed_files

ROOT = Path(__file__).parent.parent
CORE = {"core", "errors"}
KIT = CORE | {"manim", "learn", "draw"}
BASES = KIT | {"narrate", "lecture"}
RENDER = BASES | {"render"}
WRITERS = {"publish.outputs", "publish.gif", "publish.reel", "publish.webm"}
MAY_IMPORT = {
    "errors": set(),
    "core": CORE,
    "learn": CORE | {"learn"},
    "narrate": CORE | {"narrate"},
    "draw": KIT,
    "lecture": BASES,
    "lessons": KIT | {"lecture", "lessons.shared"},
    "scenes": KIT | {"lecture", "lessons.shared", "narrate.names"},
    "render": RENDER,
    "figures": KIT | {"render", "figures"} | WRITERS,
    "notes": RENDER | {"notes", "figures", "publish.outputs"},
    "publish": RENDER | {"publish", "figures", "notes"},
    "quiz": KIT | {"figures", "quiz", "publish.outputs", "publish.course_folder"},
    "cli": RENDER | {"publish", "figures", "notes", "quiz", "cli"},
    "__init__": CORE | {"learn", "lecture", "publish", "figures"},
    "__main__": {"cli"},
}
"""For each part, the parts that it may import. A lesson and its scene may import that lesson."""
COUNTED_AS = {
    "data_lecture": ["lecture"],
    "narrated_scene": ["lecture"],
}
WITHOUT_MANIM = ("core", "learn", "narrate")


def sources():
    paths = [path for folder in ("linclass", "scenes") for path in (ROOT / folder).rglob("*.py")]
    assert len(paths) > 100
    return {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in sorted(paths)}


SOURCES = sources()
EXPORTS = dict(imported_names(SOURCES[Path("linclass/__init__.py")], "linclass"))


def module_of(path):
    """Return a file's dotted name as it is installed, in pieces."""
    return ["linclass", *Path(path).with_suffix("").parts[Path(path).parts[0] == "linclass" :]]


def imports(path, tree):
    return [name for _, name in imported_names(tree, ".".join(module_of(path)[:-1]))]


def place_of(name):
    """Return the part that a dotted name is in, followed by the rest. None is for a library."""
    top, *inside = name.split(".")
    if top != "linclass":
        return [top, *inside] if top in ("manim", "scenes") else None
    part, *rest = inside or ["__init__"]
    exported = EXPORTS[part].split(".")[1] if part in linclass.__all__ else part
    return [*COUNTED_AS.get(exported, [exported]), *rest]


def without_annotations(tree):
    """Return what a module runs: what it imports only to check types does not count."""
    run = [
        each
        for each in tree.body
        if "TYPE_CHECKING" not in ast.dump(getattr(each, "test", ast.Pass()))
    ]
    return ast.Module(run, [])


def banned_imports(path, tree):
    part, *rest = place_of(".".join(module_of(path)))
    allowed = MAY_IMPORT[part] | (
        {f"lessons.{rest[0]}"} if part in ("lessons", "scenes") else set()
    )
    places = {name: place_of(name) for name in imports(path, without_annotations(tree))}
    return [
        name
        for name, place in places.items()
        if place and not {place[0], ".".join(place[:2])} & allowed
    ]


def test_every_module_imports_only_what_its_part_may():
    assert {
        str(path): found for path, tree in SOURCES.items() if (found := banned_imports(path, tree))
    } == {}


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("linclass/errors.py", "from linclass.core.settings import flag"),
        ("linclass/core/a.py", "from linclass.learn import fit"),
        ("linclass/learn/a.py", "def late():\n import manim"),
        ("linclass/learn/a.py", "from linclass import draw"),
        ("linclass/learn/a.py", "from linclass import Lecture"),
        ("linclass/learn/a.py", "from ..data_lecture import DataLecture"),
        ("linclass/learn/a.py", "from linclass.lessons.shared import evidence"),
        ("linclass/narrate/a.py", "from linclass.learn import fit"),
        ("linclass/draw/a.py", "from linclass.render.clock import exact_wait"),
        ("linclass/draw/plot/a.py", "from ...lessons.shared import bands"),
        ("linclass/lecture.py", "def late():\n from linclass.cli.options import parse_options"),
        ("linclass/data_lecture.py", "from linclass.render import workers"),
        ("linclass/data_lecture.py", "from linclass.lessons.shared import bands"),
        ("linclass/lessons/svr/views.py", "from ..duality.facts import Facts"),
        ("linclass/lessons/shared/a.py", "import linclass.lessons.svr.facts"),
        ("linclass/lessons/svr/views.py", "from linclass.scenes import svr"),
        ("scenes/svr.py", "from .perceptron import Perceptron"),
        ("scenes/svr.py", "from linclass.lessons.duality import facts"),
        ("scenes/svr.py", "from linclass.render import clock"),
        ("linclass/render/a.py", "from linclass.publish import video"),
        ("linclass/publish/a.py", "from linclass.cli import report"),
        ("linclass/publish/site/a.py", "from linclass.quiz import bank"),
        ("linclass/cli/a.py", "from linclass.lessons.svr import facts"),
        ("linclass/__init__.py", "from linclass import cli"),
        ("linclass/__main__.py", "import manim"),
    ],
)
def test_a_banned_import_would_be_seen(path, code):
    assert banned_imports(path, ast.parse(code))


def test_a_new_part_needs_a_rule():
    with pytest.raises(KeyError):
        banned_imports("linclass/utilities.py", ast.parse(""))


def manim_users(module):
    """Return the files that import Manim, even late, among all that a module can reach."""
    paths = [Path("linclass", path) for path in needed_files([module]) if path.endswith(".py")]
    return [
        path
        for path in paths
        if any(name.split(".")[0] == "manim" for name in imports(path, SOURCES[path]))
    ]


def test_the_facts_of_a_lesson_reach_no_manim():
    facts = [".".join(module_of(path)) for path in SOURCES if path.name == "facts.py"]
    assert len(facts) > 3 and [module for module in facts if manim_users(module)] == []


def test_manim_would_be_seen_behind_another_module():
    assert Path("linclass/draw/shape.py") in manim_users("linclass.lecture")


def loads_manim(modules):
    program = f"import sys, {', '.join(modules)}; print('manim' in sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "True"


def test_importing_what_needs_no_manim_loads_none():
    modules = [module_of(path) for path in SOURCES if path.name != "__init__.py"]
    chosen = [each for each in modules if each[1] in (*WITHOUT_MANIM, "cli") or each[-1] == "facts"]
    assert not loads_manim([*map(".".join, chosen), "linclass.publish.video"])
    assert loads_manim(["linclass.draw"])


def defined_names(trees):
    nodes = [node for tree in trees for node in ast.walk(tree)]
    stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
    names = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return names | {getattr(node, "attr", None) or getattr(node, "id", None) for node in stored}


def manim_internals(tree, ours):
    """Return the uses of Manim's submodules, of its renderer, and of private names not ours."""
    imported = [name.split(".") for _, name in imported_names(tree, "linclass.a.b")]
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


@cache
def private_names():
    bases = (manim.Mobject, manim.Animation, manim.Scene, manim.Camera)
    kinds = [
        each for each in vars(manim).values() if isinstance(each, type) and issubclass(each, bases)
    ]
    names = {name for kind in kinds for name in dir(kind) if name.startswith("_")}
    return {name for name in names if not name.endswith("__")}


def private_overrides(tree):
    """Return the members of subclasses that have the name of a private one of Manim's."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and node.bases]
    members = [member for each in classes for member in each.body]
    names = {member.name for member in members if isinstance(member, ast.FunctionDef)}
    names |= defined_names(
        member for member in members if isinstance(member, ast.Assign | ast.AnnAssign)
    )
    return names & private_names()


OUTSIDE_RENDER = {path: tree for path, tree in SOURCES.items() if "render" not in path.parent.parts}


def test_only_render_reaches_inside_manim():
    ours = defined_names(OUTSIDE_RENDER.values())
    for path, tree in OUTSIDE_RENDER.items():
        assert not manim_internals(tree, ours), path


def test_only_render_overrides_a_private_method_of_manim():
    assert {
        str(path): found
        for path, tree in OUTSIDE_RENDER.items()
        if (found := private_overrides(tree))
    } == {}


@pytest.mark.parametrize("member", ["def _setup_scene(self, scene): ...", "_setup_scene = None"])
def test_an_override_would_be_seen(member):
    assert private_overrides(ast.parse(f"class Step(Tween):\n {member}")) == {"_setup_scene"}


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
