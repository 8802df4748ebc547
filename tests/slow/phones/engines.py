"""Three real browsers behind one small interface: a tab can `go`, `run` a script, `click`, and be pictured.

Playwright drives only Chromium as Debian builds it. Firefox speaks WebDriver BiDi, and WebKit WebDriver.
"""

import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import sync_playwright

from tests.slow.phones.table import PATIENCE, Loop, eventually

CHROMIUM_FLAGS = ("--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "layout.frame_rate": 20,
}


def installed(package, *commands):
    path = next(filter(None, map(shutil.which, commands or [package])), None)
    assert path, f"This test needs a browser. On Debian: sudo apt-get install {package}"
    return path


@contextmanager
def running(command, **environment):
    """Runs a program with a home of its own, and gives that folder. Its output is in `log` there."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        words, variables = command(Path(home)), {**os.environ, "HOME": home, "TMPDIR": home, **environment}
        with (
            Path(home, "log").open("w") as log,
            subprocess.Popen(words, stdout=log, stderr=log, env=variables, start_new_session=True) as process,
        ):
            try:
                yield Path(home)
            finally:
                os.killpg(process.pid, signal.SIGTERM)


def clicking(x, y):
    steps = [{"type": "pointerMove", "x": x, "y": y}, *({"type": kind, "button": 0} for kind in POINTER)]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


POINTER = ("pointerDown", "pointerUp")


class ChromiumTab:
    """It has a browser's storage to itself, unless it is `beside` another. `errors` has the page's own."""

    def __init__(self, browser, size, beside=None, **options):
        self.context = beside.context if beside else browser.new_context(**options)
        self.page, self.errors = self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: "Policy" in line.text and self.errors.append(line.text))
        self.go, self.run, self.click = self.page.goto, self.page.evaluate, self.page.mouse.click
        self.picture, self.close = self.page.screenshot, self.context.close
        self.resize(size)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})


@contextmanager
def chromium():
    """Gives the function that opens a tab."""
    path = installed("chromium", "chromium", "chromium-browser", "google-chrome")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS) as browser,
    ):
        yield lambda size, **options: ChromiumTab(browser, size, **options)


class FirefoxTab:
    errors = ()

    def __init__(self, call, size):
        self._call, self._user = call, call("browser.createUserContext")
        self._own = call("browsingContext.create", type="window", **self._user)["context"]
        call("browsingContext.setViewport", context=self._own, viewport={"width": size[0], "height": size[1]})

    def go(self, link):
        self._call("browsingContext.navigate", context=self._own, url=link, wait="complete")

    def run(self, script):
        text = f"Promise.resolve({script}).then((value) => JSON.stringify(value ?? null))"
        outcome = self._call(
            "script.evaluate", expression=text, target={"context": self._own}, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", context=self._own, actions=clicking(x, y))

    def picture(self):
        return base64.b64decode(self._call("browsingContext.captureScreenshot", context=self._own)["data"])

    def close(self):
        self._call("browser.removeUserContext", **self._user)


@contextmanager
def firefox():
    def command(home):
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in FIREFOX_PREFERENCES.items()
        )
        (home / "user.js").write_text("".join(lines))
        path = installed("firefox-esr", "firefox-esr", "firefox")
        return [path, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]

    with running(command) as home, Loop() as loop:
        address = eventually(lambda: re.search(r"ws://127\.0\.0\.1:\d+(?=\n)", (home / "log").read_text()))[0]
        link = loop.run(loop.http.ws_connect(f"{address}/session", max_msg_size=0))

        def call(method, **params):
            loop.run(link.send_json({"id": 1, "method": method, "params": params}))
            answer = loop.run(link.receive_json())
            assert answer["type"] == "success", answer
            return answer["result"]

        call("session.new", capabilities={})
        yield lambda size: FirefoxTab(call, size)


class WebKitTab:
    """The one window of a session."""

    errors = ()

    def __init__(self, address, size):
        self._address = f"{address}/session"
        self._address += "/" + self._call("", capabilities={})["sessionId"]
        self._call("/window/rect", width=size[0], height=size[1] + 40)

    def _call(self, path, method="POST", **body):
        request = Request(
            self._address + path, json.dumps(body).encode() if method == "POST" else None, method=method
        )
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return json.load(answer)["value"]

    def go(self, link):
        self._call("/url", url=link)

    def run(self, script):
        return self._call("/execute/sync", script=f"return ({script}) ?? null", args=[])

    def click(self, x, y):
        self._call("/actions", actions=clicking(x, y))

    def picture(self):
        return base64.b64decode(self._call("/screenshot", "GET"))

    def close(self):
        self._call("", "DELETE")


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp"]
    driver = [installed("webkit2gtk-driver", "WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]

    def is_listening():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True

    with running(lambda _home: screen) as home:
        display = eventually(lambda: re.search(r"^\d+(?=\n)", (home / "log").read_text(), re.MULTILINE))[0]
        with running(lambda _home: driver, DISPLAY=f":{display}", WEBKIT_DISABLE_COMPOSITING_MODE="1"):
            eventually(is_listening)
            yield lambda size: WebKitTab(f"http://127.0.0.1:{port}", size)
