import base64
import io
from urllib.parse import quote

import av
import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

LECTURE, BIRDS = "perceptron/index.html", "oiseaux-été/index.html"
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"]}
VIDEO = "document.querySelector('video')"
FRAME = """video => {
    const canvas = Object.assign(document.createElement("canvas"), {width: 854, height: 480});
    canvas.getContext("2d").drawImage(video, 0, 0);
    return canvas.toDataURL().split(",")[1];
}"""


def wait_for_seek(page, seconds):
    there = f"Math.abs({VIDEO}.currentTime - {seconds}) < 0.04"
    page.wait_for_function(f"{there} && !{VIDEO}.seeking && {VIDEO}.readyState >= 2")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (320, "dark")])
@pytest.mark.parametrize(
    "path",
    ["index.html", BIRDS, "perceptron/embed.html", "explore/svm.html", "explore/perceptron.html"],
)
def test_every_page_is_accessible_and_fits_the_screen(visit, path, width, scheme):
    page = visit(path, "host", width=width, color_scheme=scheme)
    for summary in page.locator("summary").all():
        summary.click()
    found = Axe().run(page, options=WCAG)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("root", ["disk", "host", "no ranges"])
def test_the_transcript_seeks_and_the_video_plays_with_captions(visit, built, root):
    page, line = visit(LECTURE, root), built.manifest["lines"][-1]
    assert page.evaluate(f"{VIDEO}.paused")
    button = page.locator("#transcript button").last
    button.click()
    expect(button).to_have_attribute("aria-current", "true")
    page.wait_for_function(f"{VIDEO}.currentTime > {line['start'] + 0.3}")
    shown = page.wait_for_function("document.getElementById('caption').textContent").json_value()
    assert shown in [caption["text"] for caption in line["captions"]]


def test_seeking_shows_the_right_frame_in_motion_and_in_a_hold(visit, built):
    with av.open(built.site / "perceptron/perceptron.mp4") as source:
        frames = {f.time: f.to_ndarray(format="rgb24")[::4, ::4] for f in source.decode(video=0)}
    times, stored = np.array(list(frames)), np.array(list(frames.values()), dtype=np.int32)
    assert len(times) < built.manifest["frames"]
    motion = np.abs(np.diff(stored, axis=0)).sum(axis=(1, 2, 3))
    holds = np.flatnonzero(np.diff(times) > 0.3)
    page = visit(LECTURE, "host")
    for at in [*holds[:: -max(1, len(holds) // 3)], *np.argsort(motion, kind="stable")[-3:]]:
        moment = times[at + 1] - 0.02  # just before the next stored frame
        page.evaluate(f"location.hash = 't={moment}'")
        wait_for_seek(page, moment)
        page.wait_for_function(f"Math.abs({VIDEO}.currentTime - {moment}) < 0.001")
        png = base64.b64decode(page.locator("video").evaluate(FRAME))
        seen = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))[::4, ::4]
        errors = np.square(stored - seen).mean(axis=(1, 2, 3))
        assert errors[at] < errors.min() + 0.5, moment
        assert at in holds or errors[at + 1] > errors[at] + 0.5


def test_markup_stays_text_from_page_to_page(visit):
    page = visit("index.html", "host")
    expect(page.locator("h1")).to_have_text("<script>alert(1)</script> & {{ 7 * 7 }}")
    page.locator(".card").first.click()
    page.wait_for_url(f"**/{LECTURE}")
    page.click("[rel=next]")
    page.wait_for_url(f"**/{quote(BIRDS)}")
    title = '</title><img src=x onerror=alert(1)> "birds"'
    expect(page.locator("h1")).to_have_text(title)
    expect(page.locator("#transcript")).to_contain_text("<i>gull</i>")
    cues = f"[...{VIDEO}.textTracks[0].cues].map(cue => cue.getCueAsHTML().textContent).join()"
    assert "<i>gull</i>" in page.evaluate(cues)
    assert page.locator("b, i, img").count() == 0
    frame = page.evaluate("""() => {
        const pasted = new DOMParser().parseFromString(embed.value, "text/html").body;
        return [...pasted.childNodes].map(node => [node.title, node.getAttribute("src")]);
    }""")
    assert frame == [[title, "https://YOUR-SITE/oiseaux-%C3%A9t%C3%A9/embed.html"]]


def test_the_embed_code_can_be_copied(visit):
    page = visit(LECTURE, "host", permissions=["clipboard-read", "clipboard-write"])
    page.click("text=Embed in Canvas")
    page.click("[data-copy=embed]")
    expect(page.locator("[data-copy=embed] + [role=status]")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#embed")
