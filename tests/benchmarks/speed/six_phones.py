"""Usage: python six_phones.py ADDRESS CODE. Four pages take seats and two watch, until one is cut off."""

import asyncio
import sys

import aiohttp

PING_SECONDS = 1


async def listen(socket):
    async for _message in socket:
        pass


async def ping(socket):
    """As the page does."""
    while True:
        await socket.send_str('{"type":"ping"}')
        await asyncio.sleep(PING_SECONDS)


async def main(address, code):
    async with aiohttp.ClientSession() as session:
        sockets = [await session.ws_connect(f"{address}/ws") for _phone in range(6)]
        for seat, socket in enumerate(sockets, 1):
            await socket.send_json({"type": "hello", "code": code, "page": True})
            await socket.receive()
            if seat <= 4:
                await socket.send_json({"type": "sit", "seat": seat})
        print("connected", flush=True)
        tasks = [asyncio.create_task(listen(socket)) for socket in sockets]
        for socket in sockets:  # Real phones are not in step with each other.
            tasks.append(asyncio.create_task(ping(socket)))
            await asyncio.sleep(PING_SECONDS / len(sockets))
        await asyncio.wait(tasks, return_when="FIRST_COMPLETED")


asyncio.run(main(*sys.argv[1:]))
