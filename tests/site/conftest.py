"""One tiny course, built once by the real command, and a real browser to read it with."""

import json
import os
import re
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from sample_site import write_sample_site

COURSE = """\
version = 1
title = "<script>alert(1)</script> & {{ 7 * 7 }}"
author = "Département <b>maths</b>"
downloads = ["gif", "slides", "data", "record"]
quality = "l"
voice = "none"
rate = 2
chapter = "question"

[[lectures]]
lecture = "perceptron"

[[lectures]]
lecture = "perceptron"
name = "oiseaux-été"
title = "</title><img src=x onerror=alert(1)> \\"birds\\""
data = "data/birds.csv"
features = ["bill", "=mass"]
label = "kind"
"""


@pytest.fixture(scope="session")
def built(tmp_path_factory, run_linclass):
    home = tmp_path_factory.mktemp("a lecturer's home")
    (home / "data").mkdir()
    points = np.random.default_rng(0).uniform(-1, 1, (12, 2)).round(2).tolist()
    rows = [
        f"student{row},{x + (3 if row % 2 else -3):.2f},{y},{'<i>gull</i>' if row % 2 else '=1+1'}"
        for row, (x, y) in enumerate(points)
    ]
    (home / "data/birds.csv").write_text("\n".join(["who,bill,=mass,kind", *rows]))
    (home / "course.toml").write_text(COURSE, encoding="utf-8")
    site = tmp_path_factory.mktemp("www") / "courses" / "ml 101"
    done = run_linclass("build", home / "course.toml", "-o", site, "-j", 1)
    manifest = json.loads((site / "perceptron/perceptron.json").read_bytes())
    return SimpleNamespace(
        home=home, file=home / "course.toml", site=site, done=done, manifest=manifest
    )


class Plain(SimpleHTTPRequestHandler):
    """Python's own server, which ignores ranges. Scripts come late, as on a slow network, so a
    test that follows a link and does not wait for the page fails on every machine."""

    def send_head(self):
        if self.path.endswith(".js"):
            time.sleep(0.1)
        return super().send_head()

    def log_message(self, *_):
        pass


class Ranged(Plain):
    """A server that honours ranges, as real hosts do."""

    def do_GET(self):
        if not (asked := re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))):
            return super().do_GET()
        with open(self.translate_path(self.path), "rb") as file:  # noqa: PTH123
            whole, start = file.read(), int(asked[1])
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {start}-{len(whole) - 1}/{len(whole)}")
        self.send_header("Content-Length", str(len(whole) - start))
        self.end_headers()
        return self.wfile.write(whole[start:])


@contextmanager
def serving(handler, site):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=site.parents[1]))
    server.handle_error = lambda *_: None  # a browser hangs up once it has enough of a video
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    with server:
        yield f"http://127.0.0.1:{server.server_port}/courses/ml%20101/"
        server.shutdown()


@contextmanager
def addresses(site):
    with serving(Ranged, site) as host, serving(Plain, site) as plain:
        yield {"disk": site.as_uri() + "/", "host": host, "no ranges": plain}


@pytest.fixture(scope="session")
def roots(built):
    with addresses(built.site) as found:
        yield found


@pytest.fixture(scope="session")
def sample_roots(tmp_path_factory):
    """A made-up course of full length and size. A module reads it by overriding `roots`."""
    site = tmp_path_factory.mktemp("sample") / "courses" / "ml 101"
    write_sample_site(site)
    with addresses(site) as found:
        yield found


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("The site is tested in Chromium, and there is no chromium on PATH.")
    assert program, "CI must have chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, roots):
    """Open a page. The test fails on a console error, a dialog or an outside request."""
    faults, pages = [], []

    def open_page(path, root="disk", width=1280, height=800, **options):
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        pages.append(page)

        def guard(route):
            faults.append(route.request.url)
            route.abort()

        page.route(re.compile(f"^(?!{re.escape(roots[root])}|blob:|data:)"), guard)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(roots[root] + path)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
