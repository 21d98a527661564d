"""Parts, the search, the glossary and the self-check questions."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sample_site import MARKUP, SAID

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"]}
BEFORE_THE_ANSWER = "first/index.html#t=49"


@pytest.fixture
def roots(sample_roots):
    return sample_roots


def test_the_index_has_its_parts_and_the_author_as_written(visit):
    page = visit("index.html")
    assert page.locator("h2, h3").all_inner_texts() == [
        *("Basics", "First", "Second"),
        *(MARKUP, "Released"),
    ]
    assert page.inner_text(".author") == "McDermott lab"


@pytest.mark.parametrize("root", ["disk", "no ranges"])
def test_a_search_leads_to_the_moment_and_back(visit, root):
    page = visit("index.html", root)
    page.fill("#query", "slack")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("6 moments in 3 lectures.")
    page.fill("#query", "kkt")
    expect(page.locator("#results h2")).to_have_text(["Second", "First", "Released"])
    page.locator("#results section").nth(1).locator("a").click()
    page.wait_for_function("Math.abs(document.querySelector('video')?.currentTime - 110) < 0.1")
    page.go_back()
    expect(page.locator("#results mark").first).to_have_text("KKT")


def test_words_typed_before_the_script_arrives_are_searched_for(visit):
    page = visit("search.html", "host")
    page.route("**/search.js", lambda route: (page.fill("#query", "slack"), route.continue_()))
    page.reload()
    expect(page.locator("#count")).to_have_text("6 moments in 3 lectures.")


def test_a_search_finds_words_as_students_type_them(visit):
    page = visit("search.html")
    found = {"alpha": 110, "α": 110, "regularisation": 210, "EMILE": 210, "c": 210, "edges": 20}
    found |= {"misclass": 40, " half,  slack ": 40, MARKUP: 50}
    for typed, second in found.items():
        page.fill("#query", typed)
        (text,) = page.locator("#results section").last.locator("a").all_text_contents()
        assert text.endswith(SAID[second]), typed
    page.fill("#query", "lack (.*")
    expect(page.locator("#count")).to_contain_text("Nothing found")


def test_the_glossary_gathers_each_term_and_leads_to_its_line(visit):
    page = visit("glossary.html")
    assert page.locator("dt").all_inner_texts() == [MARKUP, "KKT", "slack"]
    slack = page.locator(".glossary div").last
    expect(slack.locator("dd")).to_have_text(
        [f"{SAID[20]} First, 0:20", f"{SAID[40]} Second, 0:40"]
    )
    slack.locator("a").first.click()
    expect(page.locator("#transcript [aria-current=true]")).to_contain_text(SAID[20])


def test_a_question_holds_the_video_until_the_student_goes_on(visit):
    page = visit(BEFORE_THE_ANSWER, width=640, height=360)
    page.click("text=Play from")
    expect(page.locator("#question")).to_be_focused()
    expect(page.locator("#question")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#asked")).to_have_text(SAID[40])
    expect(page.locator(".answer")).to_be_hidden()
    assert page.evaluate("video.paused && video.currentTime < 50")
    page.click("text=Show the answer")
    assert page.inner_text(".answer") == SAID[50]
    page.click("text=Continue")
    page.wait_for_function("video.currentTime > 50.2")
    expect(page.locator("#question")).to_be_hidden()


def test_questions_can_be_turned_off_and_a_jump_asks_none(visit, roots):
    page = visit("first/index.html", "host")
    page.click("#play")
    page.click("#chapters >> text=Chapter 1")
    page.wait_for_function("video.currentTime > 100.5")
    page.click("#questions")
    page.goto(roots["host"] + "first/embed.html#t=49")
    page.click("text=Play from")
    page.wait_for_function("video.currentTime > 50.2")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
@pytest.mark.parametrize("path", ["search.html?q=slack", "glossary.html", BEFORE_THE_ANSWER])
def test_the_aids_are_accessible_and_fit_the_screen(visit, path, width, scheme):
    page = visit(path, "host", width=width, color_scheme=scheme)
    if path == BEFORE_THE_ANSWER:
        page.click("text=Play from")
        page.click("text=Show the answer")
    found = Axe().run(page, options=WCAG)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
