"""The player and the transcript."""

import pytest
from playwright.sync_api import expect
from sample_site import CAPTION

from linclass.draw.style import CAPTIONS, FRAME
from linclass.publish.site.exports import embed_snippet

LECTURE, EMBED = "first/index.html", "first/embed.html"
WINDOWS = [(1280, 800), (390, 844), (320, 568), (844, 390), (640, 360)]  # the last: 200% zoom
SCROLLED = "document.getElementById('transcript').scrollTop"


@pytest.fixture
def roots(sample_roots):
    return sample_roots


def reaches(page, seconds, paused):
    page.wait_for_function(
        f"""video.currentTime >= {seconds - 0.01} && video.currentTime < {seconds + 8}
        && video.paused === {str(paused).lower()} && !video.seeking && video.readyState >= 2"""
    )


@pytest.mark.parametrize("root", ["disk", "host", "no ranges"])
def test_a_chapter_plays_even_before_play_is_pressed(visit, root):
    page = visit(LECTURE, root)
    page.click("#chapters >> text=Chapter 2")
    reaches(page, 200, paused=False)
    expect(page.locator("#chapters [aria-current=true]")).to_contain_text("Chapter 2")


def test_a_full_size_video_seeks_without_range_requests(browser, roots):
    with browser.new_context() as context:  # `visit` watches requests, which turns the cache off
        page = context.new_page()
        with page.expect_request(lambda request: request.resource_type == "fetch") as whole:
            page.goto(roots["no ranges"] + "second/index.html")
        # Chromium holds a cached request for 20 s behind the video's own.
        assert whole.value.header_value("cache-control") == "no-cache"
        page.click("#chapters >> text=Chapter 2")
        reaches(page, 200, paused=False)


def test_the_embed_seeks_by_address_bar_and_key_without_range_requests(visit):
    page = visit(f"{EMBED}#t=1:35", "no ranges")
    reaches(page, 95, paused=True)
    page.click("#position")
    reaches(page, 148, paused=True)
    before = page.evaluate("video.currentTime")
    page.keyboard.press("ArrowRight")
    reaches(page, before + 5, paused=True)


def test_times_are_read_as_people_write_them(visit):
    page = visit(EMBED)
    times = {"95": 95, "95.5": 95.5, "1:35": 95, "1:01:35": 3695, "1m35s": 95, "1h": 3600, "0": 0}
    times |= dict.fromkeys(["", "-5", "soon", "1:", "1e3"])
    assert {text: page.evaluate("text => readClock(text)", text) for text in times} == times


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_the_player_fits_the_window_with_the_caption_in_its_strip(visit, width, height):
    page = visit(LECTURE, width=width, height=height, has_touch=True)
    page.locator("#transcript button").nth(1).tap()
    reaches(page, 10, paused=False)
    page.tap("#play")
    reaches(page, 10, paused=True)
    assert page.text_content("#caption") == CAPTION
    player, picture, bar = (page.locator(s).bounding_box() for s in ("#player", "video", ".bar"))
    words = page.evaluate("""() => {
        const range = document.createRange();
        range.selectNodeContents(document.getElementById("caption"));
        return range.getBoundingClientRect().toJSON();
    }""")
    strip = picture["y"] + picture["height"] * (1 - CAPTIONS.height / FRAME.height)
    assert strip - 1 <= words["top"] < words["bottom"] <= bar["y"] + 1
    assert player["y"] >= -1 and player["y"] + player["height"] <= height + 1
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [360, 1100])
def test_the_embed_takes_the_width_of_its_page_and_needs_no_scrolling(visit, roots, width):
    page = visit("glossary.html", "host", width=width)
    snippet = embed_snippet(roots["host"] + EMBED, "First")
    page.evaluate("html => document.body.outerHTML = `<div>${html}</div>`", snippet)
    inside = page.frame_locator("iframe")
    expect(inside.locator("#full-screen")).to_be_in_viewport(ratio=1)
    assert inside.locator("video").bounding_box()["height"] > 0.95 * width * 9 / 16
    assert inside.locator("html").evaluate("page => page.scrollHeight <= innerHeight")


@pytest.mark.parametrize("moments", ["#transcript", "#chapters"])
def test_space_after_a_click_pauses_and_does_not_rewind(visit, moments):
    page = visit(LECTURE)
    page.click(f"{moments} >> text=1:40")
    reaches(page, 100.3, paused=False)
    page.keyboard.press("Space")
    reaches(page, 100.3, paused=True)
    page.keyboard.press("Space")
    reaches(page, 100.3, paused=False)


def test_the_transcript_is_one_tab_stop_and_still_follows_after_enter(visit):
    page = visit(LECTURE)
    page.focus("#follow")
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    reaches(page, 10, paused=False)
    page.evaluate("video.currentTime = 250")
    expect(page.locator("#transcript >> text=second 250")).to_be_in_viewport(ratio=1)
    expect(page.locator("#follow")).to_be_checked()
    page.keyboard.press("Tab")
    expect(page.locator("[data-copy=moment]")).to_be_focused()


def test_a_reader_who_scrolls_ahead_is_left_there(visit):
    page = visit(f"{LECTURE}#t=9", reduced_motion="reduce")
    reaches(page, 9, paused=True)
    page.hover("#transcript")
    page.mouse.wheel(0, 900)
    expect(page.locator("#follow")).not_to_be_checked()
    page.click("#play")
    expect(page.locator("#transcript [aria-current=true]")).to_contain_text("second 10,")
    assert page.evaluate(SCROLLED) > 800
    page.check("#follow")
    page.wait_for_function(f"{SCROLLED} < 200")


def test_a_reload_and_a_later_visit_resume_but_a_link_leads_to_its_moment(visit, roots):
    page = visit(f"{LECTURE}#t=60", "host")
    page.click("text=Play from 1:00")
    page.click("#transcript >> text=second 120")
    reaches(page, 121.2, paused=False)
    page.reload()
    reaches(page, 121, paused=True)
    page.click(".masthead > a")
    expect(page.locator(".card").first).to_contain_text("of 5:00")
    page.locator(".card").first.click()
    expect(page.locator("#start")).to_contain_text("Resume at 2:0")
    page.goto(f"{roots['host']}{EMBED}#t=30")
    reaches(page, 30, paused=True)
    page.click("text=Start over")
    reaches(page, 0, paused=False)


def test_speed_and_captions_are_kept_for_the_next_lecture(visit, roots):
    page = visit(LECTURE, "no ranges")
    page.select_option("#speed", label="1.5×")
    page.click("#captions")
    page.goto(f"{roots['no ranges']}{EMBED}#t=12")
    reaches(page, 12, paused=True)
    assert page.evaluate("video.playbackRate") == 1.5
    expect(page.locator("#caption")).to_be_hidden()


def test_the_player_works_where_storage_is_refused(visit):
    page = visit("index.html")
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.locator(".card").first.click()
    page.wait_for_url(f"**/{LECTURE}")
    page.click("#chapters >> text=Chapter 1")
    reaches(page, 100.3, paused=False)


def test_a_link_to_the_present_moment_can_be_copied(visit, roots):
    page = visit(f"{LECTURE}#t=95.4", "host", permissions=["clipboard-read", "clipboard-write"])
    reaches(page, 95, paused=True)
    page.click("text=Copy a link to this moment")
    expect(page.locator(".moment [role=status]")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == f"{roots['host']}{LECTURE}#t=1:35"


@pytest.mark.parametrize("root", ["disk", "no ranges"])
def test_a_missing_video_is_reported(browser, roots, root):
    with browser.new_context() as context:  # `visit` would fail on the browser's own report
        page = context.new_page()
        page.goto(roots[root] + "released/index.html")
        expect(page.get_by_role("alert")).to_contain_text("released.mp4 is missing")
        expect(page.locator("#questions, #self-check")).to_have_count(0)
