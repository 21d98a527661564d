"""Downloads of voices, from a hub of the tests' own."""

import logging
import socket
import ssl
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from huggingface_hub import constants

from linclass.errors import LinclassError
from linclass.narrate.voices import KOKORO, locate

VOICE = "en_US-john-medium"
PIPER_FILES = {f"{VOICE}.onnx": b"\x08", f"{VOICE}.onnx.json": b'{"espeak": {"voice": "en"}}'}
STYLES = np.linspace(0, 1, 510 * 256, dtype="<f4")
KOKORO_FILES = {"bf_emma.bin": STYLES.tobytes(), "tokenizer.json": b"{}", "model.onnx": b"\x08"}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        revision, *_, name = self.path.partition("/resolve/")[2].split("/")
        content = (PIPER_FILES | KOKORO_FILES).get(name)
        if self.server.only_main and revision != "main":
            return self.answer(404, {"X-Error-Code": "RevisionNotFound"})
        if content is None:
            return self.answer(404, {"X-Error-Code": "EntryNotFound"})
        commit = "0" * 40 if revision == "main" else revision
        tag = sha256(content).hexdigest()
        self.answer(200, {"X-Repo-Commit": commit, "ETag": tag, "Content-Length": len(content)})
        return content

    def do_GET(self):
        self.wfile.write(self.do_HEAD() or b"")

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


def use_port(monkeypatch, port):
    url = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url)
    monkeypatch.setattr(constants, "ENDPOINT", f"http://127.0.0.1:{port}")


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.only_main = False
        use_port(monkeypatch, server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def refusal(voice=VOICE):
    with pytest.raises(LinclassError, match="--voice none") as caught:
        locate(voice)
    assert caught.value.setting == "voice"
    return str(caught.value)


def test_the_default_voice_is_pinned_and_fetched_once_and_quietly(monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    files = locate(VOICE)
    assert "787e2bde51f316fdd6727dbe37b765f37c766413" in files.model.parts
    assert not [each for each in caplog.records if each.levelno == logging.INFO]
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert locate(VOICE) == files


def test_a_mirror_with_only_the_newest_revision_serves_that(hub):
    hub.only_main = True
    assert "0" * 40 in locate(VOICE).model.parts


def test_a_kokoro_voice_is_fetched_by_its_name():
    files = locate("bf_emma")
    assert files.language == "en-GB" and KOKORO.revision in files.model.parts
    assert (files.model.parents[1] / "voices/bf_emma.bin").is_file()
    assert np.array_equal(files.styles.ravel(), STYLES)


@pytest.mark.parametrize("voice", ["en_US-nobody-medium", "af_nobody"])
def test_a_mistyped_name_is_reported_before_any_model_is_fetched(tmp_path, voice):
    assert "no such voice" in refusal(voice)
    assert not list(tmp_path.glob("*/blobs/*"))


def test_offline_mode_is_named(monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    message = refusal()
    assert "HF_HUB_OFFLINE" in message and "no connection" not in message


def test_a_certificate_error_is_named(monkeypatch):
    def untrusted(*_, **__):
        raise ssl.SSLCertVerificationError(1, "certificate verify failed")

    monkeypatch.setattr(socket.socket, "connect", untrusted)
    message = refusal()
    assert "SSL_CERT_FILE" in message and "no connection" not in message


def test_a_hub_that_does_not_answer_is_not_retried(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("It waited to try again"))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_port(monkeypatch, deaf.getsockname()[1])
        assert "no connection" in refusal()
