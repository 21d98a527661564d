import linecache
import re
import sys
import tomllib
from pathlib import Path

import pytest

from linclass import chapter
from linclass.core import catalog
from linclass.errors import LinclassError
from linclass.narrate import Narrator, Script, format_1
from linclass.narrate.listing import listing
from linclass.narrate.texts import list_texts
from linclass.render.lecture_ref import lecture_ref

KEYS = [
    "title", "summary", "the-update.title", "the-update.mistake", "the-update.axis",
    "the-update.more", "the-update.done", "the-update.never", "the-update.bye", "end.title",
    "end.bye",
]  # fmt: skip
GERMAN = 'version = 1\nlanguage = "de"\n[the-update]\ndone = """Größe\n{size:.2f}."""\n'


def test_every_branch_helper_and_base_class_is_listed_in_order(demo):
    texts = list_texts(demo)
    assert list(texts) == KEYS
    assert texts["the-update.mistake"].values == ("n", "m")


def annotate(plot, *, scene):
    plot.label("x", "An axis has labels too.")
    return plot.the_update, scene.label("note", "A note")


def test_a_helper_is_followed_only_through_the_argument_that_is_the_lecture(demo):
    class Annotated(demo):
        @chapter("The end")
        def end(self):
            annotate(self.plot, scene=self)

    assert [key for key in list_texts(Annotated) if "end." in key] == ["end.title", "end.note"]


passages = sys.modules[__name__]


@pytest.fixture
def edition(demo):
    class Edition(demo):
        @chapter("The end")
        def end(self):
            with self.say("wide", "Wide.").when(self.done) or self.say("thin", "Thin."):
                self.define("margin", "margin", color="margin")
            with self.say("cut", "Cut {n}.", n=1).when(self.done).optional():
                passages.annotate(self.plot, scene=self)
            self.ask("which", "Which of {n}?", n=2, m=3)

    return Edition


def test_questions_terms_conditions_and_passages_are_listed(edition):
    texts = [text for key, text in list_texts(edition).items() if key.startswith("end.")]
    assert [(text.key[4:], text.kind, text.values, text.optional) for text in texts[1:]] == [
        ("wide", "line", (), False),
        ("thin", "line", (), False),
        ("margin", "label", (), False),
        ("cut", "line", ("n",), True),
        ("note", "label", (), False),
        ("which", "line", ("n", "m"), False),
    ]


def test_an_optional_line_comes_back_with_any_entry(edition, tmp_path):
    def load(content):
        (tmp_path / "s.toml").write_text(content, "utf-8")
        return Script.load(str(tmp_path / "s.toml"), edition)

    plain, restored = load(listing(edition)), load(listing(edition).replace("# cut =", "cut ="))
    assert not plain.gives("end.cut") and restored.gives("end.cut") and plain.gives("end.wide")
    assert plain.pictures("end") != restored.pictures("end")
    assert plain.pictures("the-update") == restored.pictures("the-update")
    with pytest.raises(LinclassError, match="which is left out"):
        load('end.cut-after = "More."')


def test_a_line_is_dropped_or_followed_in_its_own_chapter_alone(script):
    plain, dropped = Script(), script("end.bye = false")
    assert dropped.drops("end.bye") and not dropped.drops("the-update.bye")
    assert not dropped.gives("end.bye")
    first, second = (script(f'the-update.mistake-after = "{w} {{m}}."') for w in ("Just", "Only"))
    assert first.after("the-update.mistake") == "Just {m}." and first.after("end.bye") == ""
    assert dropped.pictures("end") != plain.pictures("end") == first.pictures("end")
    assert plain.pictures("the-update") != first.pictures("the-update")
    assert first.pictures() == second.pictures() and first.sound("end") == second.sound("end")
    assert first.sound("the-update") != second.sound("the-update")
    assert len({each.fingerprint for each in (plain, dropped, first, second)}) == 4


def typed(source, name):
    names = {"__name__": "typed"}
    exec(compile(source, name, "exec"), names)
    return names["Demo"]


def test_a_notebooks_class_takes_its_words_to_the_worker(lecture_file, demo, monkeypatch):
    source = lecture_file.read_text("utf-8")
    with monkeypatch.context() as notebook:
        notebook.setitem(linecache.cache, "<cell>", (0, None, source.splitlines(True), "<cell>"))
        sent = lecture_ref(typed(source, "<cell>"))
    assert list_texts(typed(source, "<cell>")) != list_texts(demo) == list_texts(sent.load())


def test_a_class_without_source_takes_a_script_too(lecture_file, tmp_path):
    lecture, path = typed(lecture_file.read_text("utf-8"), "<stdin>"), tmp_path / "s.toml"
    path.write_text('[the-update]\nmistake = "Just {m}."\naxis = "Shown"\ndone = false')
    narrator = Narrator("none", 1, Script.load(str(path), lecture))
    assert narrator.speak("the-update.mistake", "", {"m": 1}).text == "Just 1."
    assert narrator.label("the-update.axis", "", {}) == "Shown"
    assert narrator.script.drops("the-update.done") and "no source" in narrator.notices[0]
    path.write_text('the-updat.mistake = "x"\nend.bye = "{"')
    with pytest.raises(LinclassError, match=r"(?s)no such key.*not a placeholder"):
        Script.load(str(path), lecture)


def test_one_key_for_two_texts_is_refused(demo):
    class Clash(demo):
        def legend(self):
            self.say("bye", "Other words")

    with pytest.raises(LinclassError, match=r"'the-update\.bye' names two different texts"):
        list_texts(Clash)


def test_a_label_may_share_the_key_of_a_line(demo, tmp_path):
    class Shared(demo):
        def legend(self):
            self.label("bye", "Other words")

    (tmp_path / "s.toml").write_text('[the-update]\nbye = "Said."\nbye-label = "Shown"')
    narrator = Narrator("none", 1, Script.load(str(tmp_path / "s.toml"), Shared))
    assert narrator.speak("the-update.bye", "", {}).text == "Said."
    assert narrator.label("the-update.bye", "", {}) == "Shown"


@pytest.mark.parametrize("name", catalog.LECTURES)
def test_every_lecture_has_a_script_that_reads_back_unchanged(name, tmp_path):
    lecture = catalog.find(name)
    (tmp_path / "s.toml").write_text(listing(lecture), "utf-8")
    assert Script.load(str(tmp_path / "s.toml"), lecture).fingerprint == Script().fingerprint
    assert {*lecture.key_moment, lecture.poster} <= list_texts(lecture).keys()


def test_the_command_prints_a_script_that_changes_nothing(run_linclass, lecture_file, script):
    printed = run_linclass("script", lecture_file, "Demo", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert tomllib.loads(printed)["the-update"]["done"] == "Now ‖w‖ is {size}."
    assert "# Values: {n} {m}\nmistake = " in printed
    assert script(printed).fingerprint == Script().fingerprint


def test_the_command_never_overwrites_a_script(lecture_file, tmp_path):
    from linclass.cli.script import command

    arguments = [str(lecture_file), "Demo", "-o", str(tmp_path / "s.toml")]
    command.main(arguments, standalone_mode=False)
    assert tomllib.loads((tmp_path / "s.toml").read_text("utf-8"))["title"] == "A demo"
    with pytest.raises(LinclassError, match="exists"):
        command.main(arguments, standalone_mode=False)


def test_the_ascii_listing_means_the_same(demo):
    plain = listing(demo, ascii_only=True)
    assert plain.isascii() and tomllib.loads(plain) == tomllib.loads(listing(demo))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(script, encoding):
    loaded = script(GERMAN.replace("\n", "\r\n").encode(encoding))
    speech = Narrator("none", 1, loaded).speak("the-update.done", "{size}", {"size": 2})
    assert speech.text == "Größe 2.00."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[the-update]\nmistak = ""', "mistak: there is no such key. Did you mean 'the-update.mis"),
        ('[end]\nnever = ""', "Did you mean 'the-update.never'?"),
        ('[end]\nlanguage = "de"', "at the top of the file"),
        ('the-update.done = "{sise}"', "no placeholder {sise}. Did you mean 'size'?"),
        ('the-update.mistake = "[ad] x"', "no cue [ad]. Did you mean 'add'?"),
        ('the-update.done = "{size"', "the-update.done: '{size' is not a placeholder"),
        ('the-update.done = "{size.real}"', "not a placeholder"),
        ('the-update.done = "{size:.2q}"', "'.2q' is no number format"),
        ("", "is empty"),
        ("the-update.axis = false", "Only a spoken line can be dropped"),
        ("end.bye = true", "it must be text"),
        ('end.bye-after = "{n}"', "bye-after: there is no placeholder {n}"),
        ('the-update.mistake-after = "[add] More."', "there is no cue [add]"),
        ('the-update.axis-after = "More."', "the-update.axis is not spoken"),
        ('end.bye = false\nend.bye-after = "More."', "end.bye, which is left out"),
        ('end.by-after = "More."', "there is no such key"),
        ("title = 3", "title: it must be text"),
        ('end.bye = "a"\n"end.bye" = "b"', "given twice"),
        ("version = 3\nnew = 1", "'version' is 3"),
        ('decimal_mark = ";"', "decimal_mark: "),
        ('language = "German"', "language: "),
        ("[pronunciations]\nxi = 1", "pronunciations.xi: "),
        ("title = “curly”", "line 1"),
    ],
)  # fmt: skip
def test_a_mistake_is_reported_with_file_and_key(script, content, message):
    with pytest.raises(LinclassError, match=r"mine\.toml") as caught:
        script(content)
    assert message in str(caught.value)


def test_all_mistakes_are_reported_at_once(script):
    with pytest.raises(LinclassError) as caught:
        script('titel = "x"\nend.bye = "{n}"')
    assert len(str(caught.value).splitlines()) == 2


def test_a_missing_file_is_named(demo, tmp_path):
    with pytest.raises(LinclassError, match=r"Cannot read .*none\.toml"):
        Script.load(str(tmp_path / "none.toml"), demo)


def test_only_titles_labels_and_numerals_change_the_pictures(script):
    plain = Script()
    spoken = script('end.bye = "Bye."\n[pronunciations]\nBye = "buy"')
    assert spoken.pictures() == plain.pictures()
    assert Narrator("none", 1, spoken).fingerprint != Narrator("none").fingerprint
    labelled = script('the-update.axis = "{t} Fehler"')
    assert labelled.pictures("end") == plain.pictures("end")
    assert labelled.pictures("the-update") != plain.pictures("the-update")
    assert Narrator("none", 1, labelled).label("the-update.axis", "", {"t": 5}) == "5 Fehler"
    assert script('decimal_mark = ","').pictures("end") != plain.pictures("end")


@pytest.mark.parametrize("name", format_1.LINES)
def test_the_lines_of_format_1_are_those_of_the_released_scripts(name):
    listed = (Path(__file__).parents[1] / f"released/scripts/{name}.toml").read_text("utf-8")
    chapters = tomllib.loads(
        re.sub(r"(?m)^# On screen.*\n.*|^(title|summary|version) .*", "", listed)
    )
    assert format_1.known_lines(name) == {f"{c}.{key}" for c in chapters for key in chapters[c]}


@pytest.mark.parametrize(
    ("top", "silent"),
    [
        ('version = 1\nlanguage = "de"', True),
        ('language = "de"', True),
        ('version = 2\nlanguage = "de"', False),
        ('version = 1\nlanguage = "en-GB"', False),
        ('version = 1\nlanguage = "de"\nquestion.open = "Hallo."', False),
    ],
)
def test_an_old_translation_leaves_new_lines_silent(top, silent, tmp_path, monkeypatch):
    lecture = catalog.find("perceptron")
    known = list_texts(lecture).keys() - {"question.open"}
    monkeypatch.setattr(format_1, "known_lines", lambda name: known)
    (tmp_path / "s.toml").write_text(top)
    narrator = Narrator("none", 1, Script.load(str(tmp_path / "s.toml"), lecture))
    line = narrator.speak("question.open", "New [cue] words.", {})
    assert (line.text == "") == silent and "cue" in line.cues
    assert ["silent: question.open." in notice for notice in narrator.notices] == [True] * silent
    assert narrator.speak("question.old", "Old words.", {}).text == "Old words."
