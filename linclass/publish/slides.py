"""A PowerPoint deck for teaching live: a clip on each slide, and its narration in the notes."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu, Pt

from linclass.publish.clips import cut_clip, save_still
from linclass.publish.manifest import LineEntry, Manifest, Video
from linclass.publish.site.pages import fill

CLIP_SECONDS = 20
"""A slide takes lines until it is this long, which is about one thought."""

WIDTH, HEIGHT = Emu(12_192_000), Emu(6_858_000)
TITLE_LAYOUT, TITLE_ONLY_LAYOUT = 0, 5


@dataclass(frozen=True)
class Part:
    """What one slide shows. `still` is the frame that stands for it."""

    title: str
    start_frame: int
    end_frame: int
    still: int
    notes: str


def parts(manifest: Manifest) -> Iterator[Part]:
    """Divide the whole video into slides, cutting only where a chapter or a line starts."""
    for chapter in manifest["chapters"]:
        lines = [line for line in manifest["lines"] if line["chapter"] == chapter["name"]]
        groups = _thoughts(lines, chapter["end"]) or [[]]
        later = [group[0]["start_frame"] for group in groups[1:]]
        cuts = [chapter["start_frame"], *later, chapter["end_frame"]]
        for number, group in enumerate(groups):
            start, end = cuts[number : number + 2]
            count = f" ({number + 1} of {len(groups)})" if len(groups) > 1 else ""
            still = group[-1]["end_frame"] - 1 if group else (start + end) // 2
            notes = "\n".join(line["text"] for line in group)
            yield Part(chapter["title"] + count, start, end, still, notes)


def _thoughts(lines: list[LineEntry], end: float) -> list[list[LineEntry]]:
    groups: list[list[LineEntry]] = []
    for line in lines:
        full = bool(groups) and line["start"] - groups[-1][0]["start"] >= CLIP_SECONDS
        if not groups or (full and end - line["start"] >= CLIP_SECONDS / 3):
            groups.append([])
        groups[-1].append(line)
    return groups


def write_deck(video: Video, path: Path) -> None:
    """Write the deck for a finished MP4. Each clip fills its slide and plays at the next click."""
    deck = Presentation()
    deck.slide_width, deck.slide_height = WIDTH, HEIGHT
    del deck.element.sldSz.attrib["type"]  # the template's, which says 4:3
    _widen_layouts(deck)
    properties = deck.core_properties
    properties.title = video.title[:255]
    properties.author = properties.comments = ""
    properties.last_modified_by = "linclass"
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        clip, still = Path(scratch, "clip.mp4"), Path(scratch, "still.png")
        save_still(video, 0, still)
        _add_title_slide(deck, video.manifest, _background(still))
        for part in parts(video.manifest):
            cut_clip(video, part.start_frame, part.end_frame, clip)
            save_still(video, part.still, still)
            _add_clip_slide(deck, part, clip, still, video.manifest["fps"])
    _list_notes_master(deck)
    deck.save(str(path))


def _list_notes_master(deck: Any) -> None:
    """python-pptx makes a notes master and does not list it, for which Keynote refuses the deck."""
    if not deck.element.xpath("p:notesMasterIdLst"):
        link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
        entry = f'<p:notesMasterId r:id="{link}"/>'
        listed = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>"
        deck.element.sldMasterIdLst.addnext(parse_xml(listed))


def _widen_layouts(deck: Any) -> None:
    """Stretch the library's 4:3 template, so that slides added by hand fit too."""
    for layout in (deck.slide_master, *deck.slide_layouts):
        for shape in layout.placeholders:
            if shape.element.x is not None:  # the others inherit their place from the master
                shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3


def _background(still: Path) -> RGBColor:
    """Return the commonest color of a frame, which is the theme's background."""
    with Image.open(still) as image:
        sample = image.convert("RGB").resize((32, 18), Image.Resampling.NEAREST)
    color: Any = max(sample.getcolors(32 * 18) or [])[1]
    return RGBColor(*color)


def _add_title_slide(deck: Any, manifest: Manifest, background: RGBColor) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_LAYOUT])
    slide.background.fill.solid()
    slide.background.fill.fore_color.rgb = background
    red, green, blue = background
    ink = "1C2129" if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "F2F1ED"
    texts = (manifest["title"], 48), (manifest["summary"], 22)
    for shape, (text, size) in zip(slide.placeholders, texts, strict=True):
        shape.text = text
        for run in (run for paragraph in shape.text_frame.paragraphs for run in paragraph.runs):
            run.font.size, run.font.color.rgb = Pt(size), RGBColor.from_string(ink)


def _add_clip_slide(deck: Any, part: Part, clip: Path, still: Path, fps: int) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY_LAYOUT])
    slide.shapes.title.text = part.title  # behind the clip, for the outline and screen readers
    movie = slide.shapes.add_movie(str(clip), 0, 0, WIDTH, HEIGHT, str(still), "video/mp4")
    movie.name = f"Clip: {slide.shapes.title.text}"
    slide.notes_slide.notes_text_frame.text = part.notes
    movie.element.nvPicPr.cNvPr.set("descr", slide.notes_slide.notes_text_frame.text)
    _play_on_next_click(slide, movie, (part.end_frame - part.start_frame) / fps)


def _play_on_next_click(slide: Any, movie: Any, seconds: float) -> None:
    """Put the clip in the slide's click sequence, which is all that a presenter's remote sees."""
    timing = fill("slide_timing.xml", shape=movie.shape_id, milliseconds=round(1000 * seconds))
    (plain,) = slide.element.xpath("p:timing")
    slide.element.replace(plain, parse_xml(timing))
