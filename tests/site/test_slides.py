import io
import random
from itertools import accumulate, pairwise

import av
from PIL import Image
from pptx import Presentation

from linclass.publish.slides import parts


def test_the_deck_holds_the_whole_lecture(built):
    deck, manifest = Presentation(built.site / "perceptron/perceptron.pptx"), built.manifest
    first, *slides = deck.slides
    assert [shape.text for shape in first.shapes] == [manifest["title"], manifest["summary"]]
    notes = [slide.notes_slide.notes_text_frame.text for slide in slides]
    assert "\n".join(notes) == "\n".join(line["text"] for line in manifest["lines"])
    for slide, part in zip(slides, parts(manifest), strict=True):
        title, movie = slide.shapes
        assert title.text.startswith(manifest["chapters"][0]["title"])
        assert (movie.width, movie.height) == (deck.slide_width, deck.slide_height)
        assert Image.open(io.BytesIO(movie.poster_frame.blob)).size == (854, 480)
        media = slide.part.related_part(movie.element.xpath(".//a:videoFile/@r:link")[0])
        with av.open(io.BytesIO(media.blob)) as clip:
            seconds = (part.end_frame - part.start_frame) / manifest["fps"]
            assert abs(clip.duration / av.time_base - seconds) < 0.1
            assert next(clip.decode(video=0)).time == 0


def test_the_notes_master_is_listed_where_the_schema_wants_it(built):
    deck = Presentation(built.site / "perceptron/perceptron.pptx")
    order = [child.tag.partition("}")[2] for child in deck.element]
    assert order[:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.notes_master.part
    assert not deck.element.xpath("p:sldSz/@type")


def test_a_remote_plays_each_clip(built):
    _, *slides = Presentation(built.site / "perceptron/perceptron.pptx").slides
    click = "p:timing//p:cTn[@nodeType='mainSeq']//p:cTn[@nodeType='clickEffect']"
    assert slides
    for slide in slides:
        played = slide.element.xpath(f"{click}//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid")
        assert played == [str(slide.shapes[1].shape_id)]
        steps = slide.element.xpath("p:timing//p:cTn/@id")
        assert len(set(steps)) == len(steps)


def test_slides_cover_every_frame_and_cut_only_between_lines():
    def span(start, end):
        return {"start": start, "end": end, "start_frame": start, "end_frame": end}

    chance = random.Random(0)
    for count in range(30):
        cuts = list(accumulate((chance.randint(1, 15) for _ in range(count)), initial=2))
        lines = [span(*each) | {"chapter": "a", "text": "x"} for each in pairwise(cuts)]
        chapter = span(0, cuts[-1] + 1) | {"name": "a", "title": "A"}
        found = list(parts({"chapters": [chapter], "lines": lines}))
        assert (found[0].start_frame, found[-1].end_frame) == (0, chapter["end_frame"])
        assert all(a.end_frame == b.start_frame in cuts for a, b in pairwise(found))
        assert all(each.start_frame <= each.still < each.end_frame for each in found)
        assert max(each.end_frame - each.start_frame for each in found) < 45
        assert sum(each.notes.count("x") for each in found) == count
