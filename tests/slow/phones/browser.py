"""The page as a player uses it, in any browser, and a link to the table that can be slowed or cut."""

import asyncio
import json
import os
import re
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from tests.cli.terminal import ROOT
from tests.slow.phones.table import PATIENCE

PHONE, SMALL, SIDEWAYS = (390, 736), (320, 460), (568, 320)
TABLET, SMALL_TELEVISION, TELEVISION = (768, 1024), (1280, 720), (1920, 1080)
ZOOMED_TELEVISION = (960, 540)
PROBE = Path(__file__).with_name("probe.js").read_text()
# axe reads the page's own text colour, even where the browser has forced another.
AXE_RUN = """axe.run({
    resultTypes: ["violations"],
    rules: {"color-contrast": {enabled: !matchMedia("(forced-colors: active)").matches}},
}).then((all) => all.violations)"""


@cache
def axe_source():
    version = re.search(r"AXE_VERSION := (\S+)", (ROOT / "Makefile").read_text())[1]
    return (ROOT / f".venv/axe-{version}/node_modules/axe-core/axe.min.js").read_text()


class Page:
    """A phone or a television. `meanwhile` is called while it waits, for a table that has no thread."""

    def __init__(self, tab, link, meanwhile=lambda: None):
        self.tab, self._meanwhile, self._faults = tab, meanwhile, []
        tab.go(link)

    @property
    def faults(self):
        """All that was wrong with it: its layout whenever it was looked at, and its scripts' errors."""
        return [*self._faults, *self.tab.errors]

    def probe(self, method, *arguments):
        call = f"probe.{method}(...{json.dumps(arguments)})"
        found = self.tab.run(f"window.probe ? {call} : 'absent'")
        return self.tab.run(f"(() => {{ {PROBE}; return {call}; }})()") if found == "absent" else found

    def until(self, found, wanted="something"):
        deadline = time.monotonic() + PATIENCE
        while self._meanwhile() or not (value := found()):
            assert time.monotonic() < deadline, (wanted, self.now, self.tab.errors)
            time.sleep(0.08)
        return value

    @property
    def now(self):
        """What can be read on it, or on the sheet that is open."""
        return SimpleNamespace(**self.probe("read"))

    def shows(self, *texts, where="text"):
        self.until(lambda: (said := getattr(self.now, where)) and all(text in said for text in texts), texts)
        return self

    def lacks(self, text):
        self.until(lambda: text not in self.now.text, f"no {text}")

    def aim(self, words, role="button"):
        return self.until(lambda: self.probe("aim", role, words), f"the {role} {words}")

    def tap(self, *keys, role="button"):
        """A key that changes under the finger drops the tap, and is then tapped again."""
        for words in keys:
            while True:
                self.tab.click(*self.aim(words, role))
                if self.probe("wasTapped"):
                    break
        return self

    def enter(self, number):
        return self.tap(*str(number), "OK")

    def type(self, text):
        self.aim("", "textbox")
        self.tab.page.get_by_role("textbox").fill(text)
        return self

    def sit(self, name):
        self.tap(name).until(lambda: self.tab.run("Boolean(document.querySelector('.seated'))"), "a seat")
        return self

    def look(self, name, *, fits=True, axe=False):
        """Notes the layout's faults, and keeps a screenshot if PHONE_SHOTS names a folder."""
        if folder := os.environ.get("PHONE_SHOTS"):
            Path(folder, f"{name}.png").write_bytes(self.tab.picture())
        faults = self.probe("faults", fits)
        if axe:
            if not self.tab.run("Boolean(window.axe)"):
                self.tab.run(axe_source())
            found = self.tab.run(AXE_RUN)
            faults += [(each["id"], [node["html"][:120] for node in each["nodes"]]) for each in found]
        self._faults += [f"{name}: {fault}" for fault in faults]


class Wifi:
    """A relay on loopback. While it is down it holds every byte back, as a lost signal does."""

    def __init__(self, table, round_trip=0.0):
        self._table, self.round_trip = table, round_trip
        self.passes_sockets = True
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
        for source, sink in ((reader, to_table), (from_table, writer)):
            under_way = asyncio.Queue()
            self._relays += map(
                asyncio.create_task, (self._take(source, under_way), self._give(under_way, sink))
            )

    async def _take(self, reader, under_way):
        with suppress(ConnectionError):
            while (data := await reader.read(65536)) and (self.passes_sockets or b"GET /ws" not in data):
                under_way.put_nowait((time.monotonic() + self.round_trip / 2, data))
        under_way.put_nowait(None)

    async def _give(self, under_way, writer):
        with closing(writer):
            while packet := await under_way.get():
                await asyncio.sleep(packet[0] - time.monotonic())
                await self._up.wait()
                writer.write(packet[1])
