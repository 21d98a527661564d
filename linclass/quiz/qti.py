"""A QTI 1.2 package for Canvas: a group for each question, from which one variant is picked."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from linclass.quiz.bank import Quiz
from linclass.quiz.elements import document, tag
from linclass.quiz.markup import WebQuestion, for_web
from linclass.quiz.seed import stamp

_FILES = "%24IMS-CC-FILEBASE%24"


def _material(text: str) -> Element:
    return tag("material", tag("mattext", text, texttype="text/html"))


def _metadata(**fields: str) -> Element:
    pairs = ((tag("fieldlabel", name), tag("fieldentry", value)) for name, value in fields.items())
    return tag("qtimetadata", *(tag("qtimetadatafield", *pair) for pair in pairs))


def _rules(choices: list[str], right: int) -> Iterator[Element]:
    """Yield the rules that show the solution, show the choice's feedback, and give the mark."""

    def rule(test: Element, effect: Element, more: str = "Yes") -> Element:
        return tag("respcondition", tag("conditionvar", test), effect, **{"continue": more})

    def chose(choice: str) -> Element:
        return tag("varequal", choice, respident="response1")

    def show(name: str) -> Element:
        return tag("displayfeedback", feedbacktype="Response", linkrefid=f"{name}_fb")

    yield rule(tag("other"), show("general"))
    yield from (rule(chose(choice), show(choice)) for choice in choices)
    yield rule(chose(choices[right]), tag("setvar", "100", action="Set", varname="SCORE"), "No")


def _item(ident: str, title: str, web: WebQuestion, right: int) -> Element:
    choices = [f"{ident}_{at}" for at in range(len(web.options))]
    options = dict(zip(choices, web.options, strict=True))
    labels = (tag("response_label", _material(text), ident=c) for c, (text, _) in options.items())
    feedback = {"general": web.solution} | {c: why for c, (_, why) in options.items()}
    score = tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    about = _metadata(
        question_type="multiple_choice_question",
        points_possible="1",
        original_answer_ids=",".join(choices),
        assessment_question_identifierref=f"{ident}_question",
    )
    response = tag(
        "response_lid", tag("render_choice", *labels), ident="response1", rcardinality="Single"
    )
    return tag(
        "item",
        tag("itemmetadata", about),
        tag("presentation", _material(web.text), response),
        tag("resprocessing", tag("outcomes", score), *_rules(choices, right)),
        *(
            tag("itemfeedback", tag("flow_mat", _material(text)), ident=f"{name}_fb")
            for name, text in feedback.items()
        ),
        ident=ident,
        title=title,
    )


def _group(ident: str, title: str, items: list[Element]) -> Element:
    points = tag("selection_extension", tag("points_per_item", "1"))
    pick = tag("selection_ordering", tag("selection", tag("selection_number", "1"), points))
    return tag("section", pick, *items, ident=ident, title=title)


def _settings(ident: str, quiz: Quiz) -> Element:
    """Canvas's own file. The quiz arrives unpublished."""
    return tag(
        "quiz",
        tag("title", quiz.title),
        tag("description"),
        tag("shuffle_answers", "true"),
        tag("quiz_type", "assignment"),
        tag("points_possible", str(len(quiz.questions))),
        tag("allowed_attempts", "1"),
        tag("available", "false"),
        identifier=ident,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _manifest(ident: str, questions: str, settings: str, pictures: list[str]) -> Element:
    def resource(name: str, kind: str, path: str, *more: Element) -> Element:
        return tag("resource", tag("file", href=path), *more, identifier=name, type=kind, href=path)

    meta, own = f"{ident}_meta", "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resources = tag(
        "resources",
        resource(ident, "imsqti_xmlv1p2", questions, tag("dependency", identifierref=meta)),
        resource(meta, own, settings),
        *(resource(f"{ident}_figure{k}", "webcontent", path) for k, path in enumerate(pictures)),
    )
    return tag(
        "manifest",
        tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
        tag("organizations"),
        resources,
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def to_qti(quiz: Quiz) -> bytes:
    # Canvas overwrites what it has imported under the same name, so another quiz needs another.
    ident = f"{quiz.lecture}_{quiz.code}"
    groups, pictures = [], {}
    for number, (name, variants) in enumerate(quiz.questions.items(), 1):
        items = []
        for variant, question in enumerate(variants, 1):
            path = f"images/{ident}_{number}_{variant}.png"
            web = for_web(question, quiz.notation, f"{_FILES}/{path}")
            pictures[path] = web.picture
            title = f"{name}, variant {variant}"
            items.append(_item(f"{ident}_{number}_{variant}", title, web, question.right))
        groups.append(_group(f"{ident}_{number}", name, items))
    section = tag("section", *groups, ident="root_section")
    test = tag("assessment", _metadata(cc_maxattempts="1"), section, ident=ident, title=quiz.title)
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    roots = {
        "imsmanifest.xml": _manifest(ident, questions, settings, list(pictures)),
        questions: tag(
            "questestinterop", test, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
        ),
        settings: _settings(ident, quiz),
    }
    files = {path: document(root) for path, root in roots.items()} | pictures
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.comment = stamp(quiz.seed).encode()
        for path, data in files.items():
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)
    return file.getvalue()
