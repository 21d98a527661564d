"""Write docs/reference.md and its pictures: python docs/reference/write.py"""

import inspect
import re
import runpy
import textwrap
from itertools import groupby
from pathlib import Path

from PIL import Image

from linclass import Settings, chapter, draw, learn
from linclass.data_lecture import DataLecture
from linclass.draw.faults import layout_faults
from linclass.render.renderer import FastRenderer
from linclass.render.session import session

HERE = Path(__file__).parent
EXAMPLES = runpy.run_path(str(HERE / "examples.py"))["EXAMPLES"]
SIZE = (512, 288)


class Taken(Exception):
    """The picture has been taken, so the chapter need not end."""


def picture_of(function):
    """Return an example's picture, and its faults of layout."""

    class Example(DataLecture):
        defaults = {**DataLecture.defaults, "data": "gaussian", "n": 30, "mean": 3, "seed": 4}

        @chapter("")
        def only(self):
            self.svm = learn.fit("svm", self.load())
            function(self)
            self.wait(0.1)
            raise Taken

        def play(self, *animations):
            self.wait(0.1)
            for each in animations:
                each.join(self)
            self.compile_animation_data(*animations)
            self.begin_animations()
            self.update_to_time(self.duration / 2)
            raise Taken

    with session(*SIZE, fps=30):
        renderer = FastRenderer()
        lecture = Example(Settings(voice="none", title_card=False), renderer=renderer)
        try:
            lecture.construct()
        except Taken:
            picture = Image.fromarray(renderer.still(lecture).copy()).convert("RGB")
    return picture, list(layout_faults(lecture.mobjects))


def signature(name, function):
    """Return a call as an author writes it: names and defaults, without types."""
    parameters = [
        each.replace(annotation=each.empty, default=_shown(each.default))
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    return f"`{name}{inspect.Signature(parameters)}`"


class _Source(str):
    __repr__ = str.__str__


def _shown(default):
    if isinstance(default, draw.Box | draw.Layer):
        names = (name for name in ("STAGE", "PLOT", "PANEL") if getattr(draw, name) == default)
        return _Source(next(names, None) or f"Layer.{default.name}")
    if hasattr(default, "shape"):
        return ()
    return _Source(default.__name__) if inspect.isfunction(default) else default


def prose(piece):
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.cleandoc(piece.__doc__ or ""))


def methods(piece):
    """Yield a class's public methods: its own, and those of bases that have no entry."""
    listed = {each for _, pieces, _ in EXAMPLES for each in pieces} - {piece}
    seen = {"redraw", "begin", "interpolate", "finish", "update_mobjects", "clean_up_from_scene"}
    for base in piece.__mro__:
        if base in listed or not base.__module__.startswith("linclass."):
            break
        for name, member in vars(base).items():
            function = getattr(member, "__func__", member)
            wanted = inspect.isfunction(function) and (function.__doc__ or name == "show")
            if wanted and not name.startswith("_") and name not in seen:
                seen.add(name)
                yield name, function


def entry(piece):
    yield f"**{signature(piece.__name__, piece)}**"
    if not hasattr(draw, piece.__name__):
        yield f"From `{piece.__module__}`."
    yield prose(piece)
    if inspect.isclass(piece):
        yield "\n".join(
            f"- {signature('.' + name, function)} {prose(function).partition(chr(10))[0]}".rstrip()
            for name, function in methods(piece)
        )


def page():
    blocks = [(HERE / "opening.md").read_text("utf-8").strip()]
    for section, examples in groupby(EXAMPLES, key=lambda example: example[0]):
        blocks.append(f"## {section}")
        for _, pieces, function in examples:
            names = ", ".join(piece.__name__ for piece in pieces)
            body = textwrap.dedent(inspect.getsource(function).split("(self):\n", 1)[1])
            blocks += [
                f"### {names}",
                f"![The example of {names}](reference/{function.__name__}.png)",
            ]
            blocks.append(f"```python\n{body}```")
            blocks += [block for piece in pieces for block in entry(piece) if block]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for old in HERE.glob("*.png"):
        old.unlink()
    for _, _, function in EXAMPLES:
        picture = picture_of(function)[0].quantize(128, dither=Image.Dither.NONE)
        picture.save(HERE / f"{function.__name__}.png", optimize=True)
    (HERE.parent / "reference.md").write_text(page(), encoding="utf-8")
