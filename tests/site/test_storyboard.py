"""The storyboard's page, in a browser."""

import pytest

from linclass import Lecture, Settings, chapter
from linclass.draw import Hide, Show, Words
from linclass.publish.storyboard import write_storyboard


class Labeled(Lecture):
    @chapter("The <first>")
    def first(self):
        late = Words(self.label("late", "<b>late</b>"))
        with self.say("one", "One."):
            self.play(Show(brief := Words(self.label("brief", "{n} in passing", n=2))))
            self.play(Hide(brief))
        with self.say("two", "Two."):
            self.play(Show(late))

    @chapter("Second")
    def second_part(self):
        with self.say("three", "Three."):
            self.play(Show(Words("<b>late</b>")))


@pytest.fixture(scope="module")
def roots(tmp_path_factory):
    board = write_storyboard(Labeled, Settings(), tmp_path_factory.mktemp("board") / "a.html")
    return {"disk": board.path.as_uri()}


def test_a_label_is_listed_by_its_key_where_it_is_seen(visit):
    labels = [each.locator("li").all_inner_texts() for each in visit("").locator("figure").all()]
    assert labels == [["first.brief 2 in passing"], ["first.late <b>late</b>"], []]


def test_a_link_leads_to_each_chapter(visit):
    page = visit("")
    assert page.locator("nav a").all_inner_texts() == ["The <first>", "Second"]
    page.get_by_role("link", name="Second").click()
    assert "second-part.three" in page.locator(":target").inner_text()


def test_a_still_is_enlarged_and_the_keys_step_through_them(visit):
    page = visit("")
    small, dialog = page.locator("main img").first, page.locator("dialog")
    small.click()
    assert dialog.locator("img").bounding_box()["width"] > 1.5 * small.bounding_box()["width"]
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    assert "second-part.three" in dialog.inner_text()
    dialog.locator("img").click()
    assert not dialog.is_visible()
