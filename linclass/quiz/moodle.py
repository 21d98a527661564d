"""Moodle XML: a category for each question, which holds its variants."""

import base64
from xml.etree.ElementTree import Comment, Element

from linclass.core.notation import Notation
from linclass.quiz.bank import Quiz
from linclass.quiz.elements import document, tag
from linclass.quiz.markup import for_web
from linclass.quiz.question import QuizQuestion
from linclass.quiz.seed import stamp

_PICTURE = "figure.png"


def _html(name: str, text: str, *more: Element, **attributes: str) -> Element:
    return tag(name, tag("text", text), *more, format="html", **attributes)


def _question(name: str, question: QuizQuestion, notation: Notation) -> Element:
    web = for_web(question, notation, f"@@PLUGINFILE@@/{_PICTURE}")
    encoded = base64.b64encode(web.picture).decode()
    answers = (
        _html("answer", text, _html("feedback", why), fraction=str(100 * (at == question.right)))
        for at, (text, why) in enumerate(web.options)
    )
    return tag(
        "question",
        tag("name", tag("text", name)),
        _html(
            "questiontext",
            web.text,
            tag("file", encoded, name=_PICTURE, path="/", encoding="base64"),
        ),
        _html("generalfeedback", web.solution),
        tag("defaultgrade", "1"),
        tag("single", "true"),
        tag("shuffleanswers", "true"),
        tag("answernumbering", "ABCD"),
        *answers,
        type="multichoice",
    )


def to_moodle(quiz: Quiz) -> bytes:
    root = tag("quiz")
    root.append(Comment(stamp(quiz.seed)))
    # A lone slash starts a subcategory. Moodle trims each name, and reads two slashes as one.
    folder = quiz.title.replace("/", "//")
    folder = " " * folder.startswith("/") + folder + " " * folder.endswith("/")
    for number, (name, variants) in enumerate(quiz.questions.items(), 1):
        path = f"$course$/top/{folder}/{number}. {name}"
        root.append(tag("question", tag("category", tag("text", path)), type="category"))
        for variant, question in enumerate(variants, 1):
            root.append(_question(f"{name}, variant {variant}", question, quiz.notation))
    return document(root)
