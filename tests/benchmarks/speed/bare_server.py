"""Usage: python bare_server.py FILE. It commits each message as a row, and tells every socket."""

import socket
import sqlite3
import sys

from aiohttp import web

database = sqlite3.connect(sys.argv[1])
database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (move)")
sockets = []


async def converse(request):
    sockets.append(own := web.WebSocketResponse())
    await own.prepare(request)
    async for message in own:
        with database:
            database.execute("INSERT INTO moves VALUES (?)", (message.data,))
        for each in sockets:
            await each.send_str(message.data)
    return own


app = web.Application()
app.router.add_get("/ws", converse)
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
web.run_app(app, sock=listener, print=None)
