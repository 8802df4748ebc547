"""phone.py LINK: a phone that opens the table's link, takes seat 1 and raises funds."""

import asyncio
import sys

import aiohttp


async def next_of(socket, kind):
    while (message := await socket.receive_json(timeout=30))["type"] != kind:
        assert message["type"] != "refused", message
    return message


async def play(page, code):
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        async with session.get(page) as response:
            assert "<html" in await response.text()
        async with session.ws_connect(f"{page}ws") as socket:
            await socket.send_json({"type": "hello", "code": code})
            await next_of(socket, "view")
            await socket.send_json({"type": "sit", "seat": 1})
            await next_of(socket, "seated")
            view = await next_of(socket, "view")
            await socket.send_json({"type": "move", "move": "1 funds", "revision": view["revision"]})
            while (await next_of(socket, "view"))["position"]["moves"] == 0:
                pass


asyncio.run(play(*sys.argv[1].split("#")))
