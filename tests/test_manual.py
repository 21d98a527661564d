"""The manual's links lead somewhere, and its command lines parse. Nothing is rendered."""

import re
import shlex
from itertools import pairwise, takewhile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from linclass.cli import linclass

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or []]


def anchors(page):
    """Return the anchors that GitHub gives a page's headings."""
    titles = (
        "".join(span.content for span in title.children)
        for opening, title in pairwise(blocks(page))
        if opening.type == "heading_open"
    )
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    broken = []
    for span in spans(page):
        address = span.attrs.get("href") or span.attrs.get("src")
        if not address or (link := urlsplit(address)).scheme:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        if not target.exists() or (link.fragment and unquote(link.fragment) not in anchors(target)):
            broken.append(address)
    return broken


def command_lines(page):
    """Return the arguments of each `linclass` or `./run` in a block of code."""
    code = "".join(b.content for b in blocks(page) if b.type in ("fence", "code_block"))
    lines = re.findall(r"^(?:\S*\blinclass|\./run) (?!test\b)(.+)", code.replace("\\\n", ""), re.M)
    return [list(takewhile(">".__ne__, shlex.split(line, comments=True))) for line in lines]


def parse(words):
    name, command, arguments = linclass.resolve_command(click.Context(linclass), words)
    command.make_context(name, arguments)


@every_page
def test_links_and_anchors_lead_somewhere(page):
    assert broken_links(page) == []


@every_page
def test_command_lines_parse(page):
    for words in command_lines(page):
        parse(words)


@every_page
def test_options_named_in_prose_exist(page):
    commands = [linclass.get_command(None, name) for name in linclass.list_commands(None)]
    options = [option for command in commands for option in command.params]
    known = {flag for option in options for flag in option.opts + option.secondary_opts}
    code = [span.content for span in spans(page) if span.type == "code_inline"]
    ours = " ".join(text for text in code if text.startswith(("-", "linclass ")))
    assert set(re.findall(r"--[a-z][\w-]*", ours)) <= known | {"--help"}


def test_a_faulty_page_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `fit` command\n\n[a](#the-fit-command) [b](page.md#gone) ![c](gone.png)\n\n"
        "    ./run fit svm \\\n        --exact > out.txt  # a comment\n"
    )
    assert broken_links(page) == ["page.md#gone", "gone.png"]
    assert command_lines(page) == [["fit", "svm", "--exact"]]
    with pytest.raises(click.NoSuchOption):
        parse(*command_lines(page))
