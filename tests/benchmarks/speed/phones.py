"""From one phone's move until six have it, with the table's screen on."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import aiohttp

from companion.games import GAMES
from tests.benchmarks.speed.programs import Product
from tests.benchmarks.speed.report import p95_row
from tests.benchmarks.speed.scenes import PLAYERS

MOVES = 120
PHONES = 6


def phones(bench):
    """A phone's move until six phones have it, against a bare aiohttp server."""
    for game in GAMES.values():
        call = [sys.executable, Path(__file__).with_name("bare_server.py"), bench.folder / f"{game.key}.db"]
        with (
            Product(bench, bench.saved_game(game)) as product,
            subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as bare,
        ):
            try:
                address = bare.stdout.readline().strip()
                ours, theirs = asyncio.run(_take_turns(bench, game, product.with_voice().at(0), address))
            finally:
                bare.kill()
        yield p95_row(f"{game.title}: a phone’s move until all six phones have it", ours, theirs, 2)


async def _take_turns(bench, game, product, bare_address):
    """Four pages have seats and two watch. Each is sent all that a real page is."""
    chance, ours, theirs = Random(1), [], []
    address, code = product.phones_link()
    async with aiohttp.ClientSession() as session:
        bare = [await session.ws_connect(f"{bare_address}/ws") for _ in range(PHONES)]
        pages = [await session.ws_connect(f"{address}/ws") for _ in range(PHONES)]
        for seat, page in enumerate(pages, 1):
            await page.send_json({"type": "hello", "code": code, "page": True})
            if seat <= len(PLAYERS):
                await page.send_json({"type": "sit", "seat": seat})
                while (await page.receive_json())["type"] != "seated":
                    pass
        views = []
        for _ in bench.times(MOVES):
            product.next_turn(game)
            views = [await _latest_view(page) or views[index] for index, page in enumerate(pages)]
            seat, view = next((view["seat"], view) for view in views if view["position"]["legal"])
            move = {
                "type": "move",
                "move": chance.choice(view["position"]["legal"]),
                "revision": view["revision"],
            }
            for samples, sockets in ((theirs, bare), (ours, pages)):
                time.sleep(0.02)
                start = time.perf_counter()
                await sockets[seat - 1].send_json(move)
                frames = [await each.receive() for each in sockets]
                samples.append(time.perf_counter() - start)
            views = [frame.json() for frame in frames]
            assert {each["position"]["moves"] for each in views} == {view["position"]["moves"] + 1}
    return ours, theirs


async def _latest_view(page):
    """Reads all that has been sent. The refusal of an empty message marks the end."""
    view = None
    await page.send_str("")
    while (message := await page.receive_json())["type"] != "refused":
        view = message if message["type"] == "view" else view
    return view
