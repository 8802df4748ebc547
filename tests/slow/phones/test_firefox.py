"""One pass in a second engine. Playwright cannot drive a stock Firefox, so this speaks WebDriver BiDi."""

import base64
import json
import os
import re
import subprocess

import pytest

from tests.slow.phones.browser import LAYOUT_FAULTS, PHONE, installed, shot_path
from tests.slow.phones.table import Served, eventually

OFFLINE = ("network.dns.disabled", True), ("network.captive-portal-service.enabled", False)


class Firefox:
    def __init__(self, table, address):
        self._run = table.run
        self._socket = table.run(table.http.ws_connect(f"{address}/session"))
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        self.call(
            "browsingContext.setViewport", context=self.tab, viewport={"width": PHONE[0], "height": PHONE[1]}
        )

    def call(self, method, **params):
        self._run(self._socket.send_json({"id": 1, "method": method, "params": params}))
        answer = self._run(self._socket.receive_json())
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, expression):
        text = f"JSON.stringify(({expression}) ?? null)"
        outcome = self.call(
            "script.evaluate", expression=text, target={"context": self.tab}, awaitPromise=False
        )
        return json.loads(outcome["result"]["value"])

    def find(self, text, selector="*"):
        """Waits until the page is still and has that text, and gives where it is."""
        return eventually(
            lambda: self.evaluate(f"""[...document.querySelectorAll(
                "body[data-link=online]:not(.telling) {selector}")]
                .findLast((each) => each.textContent.includes({json.dumps(text)}))
                ?.getBoundingClientRect()""")
        )

    def tap(self, text, selector="button:not([aria-disabled=true])"):
        box = self.find(text, selector)
        move = {"type": "pointerMove", "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.call(
            "input.performActions",
            context=self.tab,
            actions=[{"type": "pointer", "id": "mouse", "actions": actions}],
        )

    def look(self, name):
        if path := shot_path(name):
            path.write_bytes(
                base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.tab)["data"])
            )
        assert self.evaluate(f"({LAYOUT_FAULTS})()") == []


@pytest.fixture
def debugging_address(tmp_path):
    prefs = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in OFFLINE)
    (tmp_path / "user.js").write_text("".join(prefs))
    log = tmp_path / "log"
    flags = ("--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port=0")
    with (
        log.open("w") as output,
        subprocess.Popen(
            [installed("firefox-esr", "firefox"), *flags],
            stdout=output,
            stderr=output,
            env={**os.environ, "HOME": str(tmp_path)},
        ) as process,
    ):
        try:
            yield eventually(lambda: re.search(r"ws://127\.0\.0\.1:\d+(?=\n)", log.read_text()))[0]
        finally:
            process.kill()


def test_firefox_joins_plays_gobomb_to_its_result_and_makes_a_move_in_race(debugging_address):
    with Served() as table:
        page = Firefox(table, debugging_address)
        table.start("gobomb", 2, explosions=1)
        page.call("browsingContext.navigate", context=page.tab, url=table.phones.status.link, wait="complete")
        page.tap("Ana")
        page.tap("Burn 2")
        page.find("Your card is in")
        page.look("gobomb-firefox")
        page.call("browsingContext.reload", context=page.tab, wait="complete")
        page.find("Burn 2", "[aria-pressed=true]")
        table.play("2 play left1")
        page.tap("Your tokens")
        for key in ("4", "OK"):
            page.tap(key, "dialog button")
        page.tap("Reveal my total")
        eventually(lambda: table.moves[-1] == "1 score 4")
        table.play("2 score 1")
        page.find("Bo wins", "h1")
        table.start("race", 4)
        page.tap("Funds")
        page.find("take 2 gold", ".card")
        page.look("race-firefox")
