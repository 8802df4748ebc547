import threading
from hashlib import md5
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from companion.feedback import voice_download as download
from tests.cli.terminal import boomtable

VOICE = "en_US-john-medium.onnx"
MODEL = bytes(range(256)) * 4096


class Hub(BaseHTTPRequestHandler):
    """Has only the English voice."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if f"/rhasspy/piper-voices/resolve/{self.server.revision}/en/en_US/john/medium/" not in self.path:
            self.send_error(404)
            return
        if len(self.server.asked) <= self.server.busy:
            self.send_error(503)
            return
        body = b"{}" if self.path.endswith(".json") else self.server.model
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.send_header("Content-Type", self.server.kind)
        self.end_headers()
        self.wfile.write(body[: self.server.most])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.most, server.kind = [], None, "application/octet-stream"
        server.revision, server.busy, server.model = download.REVISION, 0, MODEL
        monkeypatch.setattr(download, "RETRY_SECONDS", 0)
        for name, body in {VOICE: MODEL, f"{VOICE}.json": b"{}"}.items():
            monkeypatch.setitem(download.FILES, name, (len(body), md5(body).hexdigest()))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_the_voice_is_fetched_once_with_a_progress_bar(hub, tmp_path):
    first, second = (boomtable("fetch-voice", "--data", tmp_path) for _ in range(2))
    assert (first.status, second.status, second.err, len(hub.asked)) == (0, 0, "", 2)
    assert " 50% " in first.err
    assert "#] 100% " in first.err
    assert (tmp_path / "voices/en_US-john-medium.onnx").read_bytes() == MODEL


@pytest.mark.parametrize("trouble", [{"busy": 1}, {"revision": "main"}])
def test_a_busy_hub_or_a_mirror_replaces_a_voice_that_is_rubbish(hub, tmp_path, trouble):
    vars(hub).update(trouble)
    (tmp_path / "voices").mkdir()
    (tmp_path / "voices" / VOICE).write_bytes(b"0123456789")
    assert boomtable("fetch-voice", "--data", tmp_path).status == 0
    assert (tmp_path / "voices" / VOICE).read_bytes() == MODEL


def test_it_goes_on_after_a_voice_that_is_not_there(hub, tmp_path):
    ran = boomtable("fetch-voice", "pt_BR", "en", "--data", tmp_path)
    assert ran.status == 1
    assert "pt_BR-cadu-medium could not be fetched: HTTP Error 404" in ran.err
    assert "en_US-john-medium is in" in ran.out


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ({"most": 999}, "cut short"),
        ({"kind": "text/html"}, "web page"),
        ({"model": MODEL[::-1]}, "checksum"),
        ({"busy": 9}, "503"),
    ],
)
def test_a_bad_download_leaves_no_voice(hub, tmp_path, fault, why):
    vars(hub).update(fault)
    ran = boomtable("fetch-voice", "--data", tmp_path)
    assert (ran.status, why in ran.err) == (1, True)
    assert [path for path in tmp_path.glob("voices/*") if path.suffix != ".json"] == []


def test_an_unknown_language_is_a_wrong_call(hub, tmp_path):
    ran = boomtable("fetch-voice", "../fr", "--data", tmp_path)
    assert (ran.status, "use one of en, pt_BR" in ran.err, hub.asked) == (2, True, [])
