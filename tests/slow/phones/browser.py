"""The page in a real browser, and a link to the table that can be cut."""

import asyncio
import os
import re
import shutil
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.slow.phones.table import PATIENCE

PHONE, SMALL, SIDEWAYS, TABLET, TELEVISION = (390, 736), (320, 568), (736, 340), (768, 1024), (1920, 1080)
QUIET = ("--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
LAYOUT_FAULTS = """() => [
    ...(document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : []),
    ...[...document.querySelectorAll("button")].filter((key) => key.offsetWidth).filter((key) =>
        Math.min(key.offsetWidth, key.offsetHeight) < 48 || key.scrollWidth > key.offsetWidth + 1
        || !(key.innerText.trim() || key.getAttribute("aria-label"))).map((key) => key.outerHTML),
]"""
"""Finds whatever runs off the side, and keys that are too small or have no name."""
expect.set_options(timeout=PATIENCE * 1000)


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"This test needs a browser. On Debian: sudo apt-get install {names[0]}"
    return path


@contextmanager
def launch_chromium():
    path = installed("chromium", "chromium-browser", "google-chrome")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=QUIET) as browser,
    ):
        yield browser


def shot_path(name):
    """Where to leave a screenshot, if PHONE_SHOTS names a folder."""
    folder = os.environ.get("PHONE_SHOTS")
    return Path(folder) / f"{name}.png" if folder else None


class Wifi:
    """A relay on loopback. While it is `down` it holds every byte back, as a lost signal does."""

    def __init__(self, table):
        self._table = table
        self._up = asyncio.Event()
        self._up.set()
        self._server = table.run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self._relays = []
        self.link = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/#{table.code}"

    def switch(self, up):
        self._table.loop.call_soon_threadsafe(self._up.set if up else self._up.clear)

    def close(self):
        async def close():
            self._server.close()
            for relay in self._relays:
                relay.cancel()
            await asyncio.gather(*self._relays, return_exceptions=True)

        self._table.run(close())

    async def _relay(self, reader, writer):
        from_table, to_table = await asyncio.open_connection("127.0.0.1", self._table.port)
        self._relays += map(
            asyncio.create_task, (self._pass(reader, to_table), self._pass(from_table, writer))
        )

    async def _pass(self, reader, writer):
        with suppress(ConnectionError), closing(writer):
            while data := await reader.read(65536):
                await self._up.wait()
                writer.write(data)


class Page:
    """A phone of its own. `faults` gathers the page's errors, a breach of its content policy included."""

    def __init__(self, browser, link, size=PHONE, **options):
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.tab = self.context.new_page()
        self.tab.set_default_timeout(PATIENCE * 1000)
        self.faults, self._last_move = [], None
        self.tab.on("pageerror", lambda error: self.faults.append(str(error)))
        self.tab.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        self.tab.goto(link)

    def key(self, name):
        return self.tab.get_by_role("button", name=re.compile(re.escape(name))).first

    def move_key(self, move):
        return self.tab.locator(f'[data-move="{move}"]').first

    def tap(self, name):
        self.key(name).click()

    def sit(self, name):
        self.tap(name)
        expect(self.tab.locator(".picker")).to_have_count(0)
        return self

    def shows(self, text):
        expect(self.tab.locator("#app, #toast, dialog[open]").filter(has_text=text).first).to_be_visible()

    def link_is(self, state):
        expect(self.tab.locator("body")).to_have_attribute("data-link", state)

    def catch_up(self, revision):
        """Waits for that view, and skips the telling of it."""
        self.link_is("online")
        expect(self.tab.locator("main")).to_have_attribute("data-revision", str(revision))
        self.tab.locator("h1").dispatch_event("pointerdown")

    def play(self, table, move):
        """Taps the move's key. A tap that the page says was lost, as on a starved machine, is repeated."""
        for _ in range(3):
            before = table.revision
            self.catch_up(before)
            # A second tap on one key is dropped if it comes at once.
            self.tab.wait_for_timeout(300 * (move == self._last_move))
            self._last_move = move
            self.move_key(move).click()
            moved_on = self.tab.locator(f'main:not([data-revision="{before}"]), #toast:not(:empty)')
            moved_on.first.wait_for()
            if table.revision != before:
                return
            expect(self.tab.locator("#toast")).to_be_empty()
        raise AssertionError(f"{move} was not played")

    def type_number(self, number):
        for label in (*str(number), "OK"):
            self.tab.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()

    def resize(self, size):
        self.tab.set_viewport_size({"width": size[0], "height": size[1]})

    def look(self, name):
        if path := shot_path(name):
            self.tab.screenshot(path=path)
        faults = self.tab.evaluate(LAYOUT_FAULTS) + self.faults
        assert not faults, (name, faults)
