"""Every chapter name, script key, cue and value of the release still works, lecture by lecture."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from linclass.core import catalog
from linclass.narrate import Script

LISTINGS = sorted(Path(__file__).with_name("scripts").glob("*.toml"))
ENTRY = re.compile(r'(?:^# (?P<note>.*)\n)?^(?P<key>[\w-]+) = (?P<words>".*")$', re.MULTILINE)

pytestmark = pytest.mark.parametrize("listing", LISTINGS, ids=lambda path: path.stem)


def entries(listing):
    """Yield each key, whether it is spoken, and new words with all its cues and values."""
    top, *tables = re.split(r"^\[([\w-]+)\]$", listing.read_text("utf-8"), flags=re.MULTILINE)
    for chapter, text in [("", top), *zip(tables[::2], tables[1::2], strict=True)]:
        for entry in ENTRY.finditer(text):
            note = entry["note"] or ""
            spoken = bool(chapter) and entry["key"] != "title" and "On screen." not in note
            cues = re.findall(r"(?<!\[)\[[\w-]+\]", entry["words"])
            words = " and ".join(["Other words", *cues, *re.findall(r"\{\w+\}", note), "so on."])
            yield f"{chapter}.{entry['key']}".lstrip("."), spoken, words


def test_every_chapter_keeps_its_name(listing):
    tables = tomllib.loads(listing.read_text("utf-8"))
    released = {name for name, value in tables.items() if isinstance(value, dict)}
    chapters = {each.name for each in catalog.find(listing.stem).chapters()}
    assert released - chapters == {"pronunciations"}


def test_the_whole_listing_loads(listing):
    assert Script.load(str(listing), catalog.find(listing.stem)).path == str(listing)


def test_every_entry_can_be_reworded_with_its_cues_and_values(listing, tmp_path):
    reworded = list(entries(listing))
    assert len(reworded) == len(re.findall(r'(?m)^[^#\n]+ = "', listing.read_text("utf-8")))
    path = tmp_path / listing.name
    path.write_text("".join(f"{key} = {json.dumps(words)}\n" for key, _, words in reworded))
    script = Script.load(str(path), catalog.find(listing.stem))
    unused = [
        key
        for key, spoken, words in reworded
        if (script.line if spoken else script.label)(key, "") != words
    ]
    assert not unused, "a spoken line must stay spoken, and a label stay on screen"
