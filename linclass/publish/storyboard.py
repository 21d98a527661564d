"""The storyboard: a still and the words for every line of a lecture, on one page."""

import base64
import io
from dataclasses import dataclass
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from jinja2 import Environment
from PIL import Image

from linclass.core.cache import open_store
from linclass.core.folders import cache_error
from linclass.core.settings import Settings
from linclass.lecture import Lecture
from linclass.publish.manifest import clock
from linclass.publish.outputs import check_targets, install
from linclass.render.stills import take_stills


@dataclass(frozen=True)
class Storyboard:
    """The page that was written, and each fault of layout with the key of its line."""

    path: Path
    faults: tuple[str, ...]


def write_storyboard(kind: type[Lecture], settings: Settings, path: Path) -> Storyboard:
    """Write the page, which needs no other file."""
    check_targets([path], [])
    lecture, stills = take_stills(kind, settings)
    label = lecture.narrator.label
    titles = {each.name: label(f"{each.name}.title", each.title, {}) for each in kind.chapters()}
    by_chapter = groupby(stills, lambda still: still.line.chapter)
    template = files(__package__).joinpath("storyboard.html").read_text(encoding="utf-8")
    page = (
        Environment(autoescape=True)
        .from_string(template)
        .render(
            title=label("title", kind.title, {}),
            language=lecture.narrator.language,
            colors=lecture.theme.colors,
            titles=titles,
            stills=stills,
            chapters={chapter: list(own) for chapter, own in by_chapter},
            address=_address,
            clock=lambda frame: clock(frame / lecture.fps),
            frames=lecture.frame,
        )
    )
    with open_store() as store:
        try:
            (draft := store.scratch()).write_text(page, encoding="utf-8")
        except OSError as error:
            raise cache_error(error) from error
        install({path: draft})
    faults = (f"{still.line.key}: {fault}" for still in stills for fault in still.faults)
    return Storyboard(path, tuple(faults))


def _address(picture: Image.Image) -> str:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=88, subsampling=0)
    return "data:image/jpeg;base64," + base64.b64encode(jpeg.getvalue()).decode()
