"""A lecture's cache key covers the code that it can reach, and no other."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from linclass import Settings
from linclass.core import code
from linclass.render.job import Job, published
from linclass.render.lecture_ref import lecture_ref

FILES = {
    "__init__.py": "",
    "kit/__init__.py": "from .dial import Dial\nfrom .table import Table\nfrom . import ink\nink",
    "kit/dial.py": "def late():\n    from ..deep import needle",
    "kit/table.py": "import numpy",
    "kit/ink.py": "",
    "kit/fonts/a.otf": "",
    "lazy/__init__.py": "if TYPE_CHECKING:\n    from linclass.lazy.fit import *",
    "lazy/fit.py": "",
    "lazy/load.py": "def broken(",
    "deep.py": "import linclass.kit.dial",
}
KIT = {"__init__.py", "kit/__init__.py", "kit/ink.py", "kit/fonts/a.otf"}


@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("linclass.kit.Table", KIT | {"kit/table.py"}),
        ("linclass.kit.table.Table", KIT | {"kit/table.py"}),
        ("linclass.kit.Dial", KIT | {"kit/dial.py", "deep.py"}),
        ("linclass.kit", KIT | {"kit/table.py", "kit/dial.py", "deep.py"}),
        ("linclass.lazy.anything", {"__init__.py", "lazy/__init__.py", "lazy/fit.py"}),
        ("linclass.lazy.load", {"__init__.py", "lazy/__init__.py", "lazy/load.py"}),
        ("numpy.kit", set()),
    ],
)
def test_imports_are_followed_name_by_name(tmp_path, monkeypatch, name, needed):
    for path, text in FILES.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    assert code.needed_files([name]) == needed


def key(lecture, **given):
    settings = Settings(voice="none", **given)
    return Job.of(lecture_ref(lecture), settings, settings.picture)


def test_an_edit_reaches_only_the_lectures_that_can_run_it(tmp_path, monkeypatch):
    package = shutil.copytree(code.PACKAGE, tmp_path / "copy", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(code, "PACKAGE", package)

    def touched_by(path):
        def keys():
            found = {name: key(name).whole for name in ("perceptron", "duality")}
            return found | {"files": code.code_digest("linclass.publish.video")}

        before = keys()
        with (package / path).open("a") as file:
            file.write("\n# edited\n")
        return {name for name, after in keys().items() if after != before[name]}

    assert touched_by("lessons/duality/__init__.py") == {"duality"}
    assert touched_by("lessons/perceptron/table.csv") == {"perceptron"}
    assert touched_by("draw/new_piece.py") == touched_by("cli/render.py") == set()
    assert touched_by("publish/companions.py") == {"files"}
    assert touched_by("render/encoder.py") == {"perceptron", "duality", "files"}
    assert touched_by("learn/solver/solve.py") >= {"duality"}


def test_every_name_that_is_imported_late_is_followed():
    program = """
import sys, linclass.learn as learn
[getattr(learn, name) for name in dir(learn)]
print(*(m.__file__ for name, m in sys.modules.items() if name.startswith("linclass")), sep="\\n")
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    needed = {code.PACKAGE / path for path in code.needed_files(["linclass.learn.fit"])}
    assert len(loaded) > 10 and {Path(path).resolve() for path in loaded} <= needed


def test_a_file_of_labels_is_a_protected_input_whose_folder_is_private(tmp_path):
    (labels := tmp_path / "labels.txt").write_text("a\nb")
    job = key("perceptron", labels=labels)
    assert labels in job.inputs and published(job.settings)["labels"] == "labels.txt"
