"""A running table that serves phones on loopback, and a client that speaks the contract."""

import asyncio
import threading
import time
from random import Random

import aiohttp

from companion.clients.phones.phones import Address, Phones
from companion.core.rules import Move
from companion.engine.commands import Answer, Choose, NewGame, Play, Resume
from companion.engine.engine import Engine, Options
from companion.engine.view.model import Viewer
from companion.engine.view.projection import view
from companion.games import GAMES
from companion.storage.folder import FolderStore
from companion.storage.model import seats_with
from companion.storage.store import Store
from tests.harness import NAMES, InlineThinker

PATIENCE = 30
DECK = ("left1", "left2", "right1", "burn2", "copy")
SCORING = ("2 play burn2", "3 play burn2", "1 reveal left1")
"""With one explosion to a game of three, Bo and Cy then have totals to enter."""


def eventually(found):
    """Waits for something that another thread brings about, and gives it."""
    deadline = time.monotonic() + PATIENCE
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


class Hurried:
    """The real clock, which can be put forward."""

    ahead = 0.0

    def __call__(self):
        return time.monotonic() + self.ahead


class Loop:
    """An event loop on a thread of its own, with an HTTP client."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.http = self.run(_session())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.run(self.http.close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    def run(self, awaitable):
        async def wait():
            return await awaitable

        return asyncio.run_coroutine_threadsafe(wait(), self.loop).result(PATIENCE)


class Served(Loop):
    """An error on any of the table's threads fails the test. `news` has the table's notices."""

    def __init__(self, folder=None, port=0, clock=None, games=GAMES):
        self.clock, self.errors, self.news = clock or Hurried(), [], []
        store = FolderStore(folder, games) if folder else Store(games)
        options = Options(hurry=True, thinking_seconds=0.0)
        self.engine = Engine(store, self.clock, options, chance=None if folder else Random(0))
        self.engine.thinker = InlineThinker()
        self.engine.worker.on_error = self.errors.append
        self.engine.worker.start()
        self.engine.request(Resume())
        self.engine.subscribe(lambda state: state.notice and self.news.append(view(state, Viewer()).notice))
        self.phones = Phones(self.engine, Address("127.0.0.1", port))
        self.phones.open().result()
        super().__init__()

    def __exit__(self, *exception):
        self.run(self.http.close())
        self.phones.__exit__()
        super().__exit__()
        self.engine.close()
        for error in self.errors:
            raise error

    @property
    def url(self):
        return self.phones.status.link.partition("/#")[0]

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def code(self):
        return self.phones.status.link.partition("#")[2]

    @property
    def link(self):
        return self.phones.status.link

    @property
    def live(self):
        self.engine.worker.wait()
        return self.engine.state.live

    @property
    def view(self):
        self.engine.worker.wait()
        return view(self.engine.state, Viewer())

    @property
    def moves(self):
        return [str(move) for move in self.live.position.moves()]

    @property
    def revision(self):
        self.engine.worker.wait()
        return self.engine.state.revision

    def start(self, game, players, moves=(), stand_ins=None, **house_rules):
        names = NAMES[:players] if isinstance(players, int) else players
        rules = {name.replace("_", "-"): value for name, value in house_rules.items()}
        setup, seats = self.engine.games[game].setup(names, rules), seats_with(len(names), stand_ins or {})
        self.do(NewGame(setup, seats, tuple(map(Move.from_spelling, moves))))

    def do(self, command):
        """Sends a command from the table's own screen, which may not be refused."""
        refusal = self.engine.request(command)
        assert refusal is None, refusal

    def choose(self, offer):
        self.do(Choose(offer, self.revision))

    def play(self, *moves):
        for move in moves:
            self.do(Play(Move.from_spelling(move), self.revision))

    def answer(self, allow):
        """Waits for a question, answers it, and gives its words."""
        question = eventually(lambda: self.view.question)
        self.do(Answer(question.id, allow))
        return question.text

    def get(self, path, **headers):
        async def fetch():
            async with self.http.get(self.url + path, headers=headers) as response:
                return response.status, response.headers, await response.read()

        return self.run(fetch())

    def connect(self, **options):
        return Phone(self, self.run(self.http.ws_connect(f"{self.url}/ws", **options)))

    def phone(self, seat=None, **hello):
        """One that has said hello, and has taken the seat."""
        phone = self.connect()
        phone.send(**{"type": "hello", "code": self.code, **hello})
        assert phone.next()["type"] == "view"
        if seat is not None:
            phone.sit(seat)
        return phone


class Phone:
    """`heard` is every message that it has read, and `view` the last view."""

    def __init__(self, served, socket):
        self._served = served
        self._run = served.run
        self.socket = socket
        self.heard = []
        self.view = self.key = None

    @property
    def position(self):
        return self.view["position"]

    @property
    def own(self):
        return self.view["own"]

    def send(self, **message):
        self._run(self.socket.send_json(message))

    def send_raw(self, data):
        self._run(self.socket.send_bytes(data) if isinstance(data, bytes) else self.socket.send_str(data))

    def next(self):
        frame = self._run(self.socket.receive())
        assert frame.type is aiohttp.WSMsgType.TEXT, frame
        self.heard.append(message := frame.json())
        if message["type"] == "view":
            self.view = message
        self.key = message.get("key", self.key)
        return message

    def until(self, kind):
        while (message := self.next())["type"] != kind:
            pass
        return message

    def until_moves(self, count):
        while self.position["moves"] != count:
            assert self.next()["type"] != "refused", self.heard[-1]

    def sync(self):
        """Reads all that has been sent so far. The refusals of two bad messages mark the end."""
        before, keys = len(self.heard), []
        self._served.engine.worker.wait()
        self.send(type="undo")
        self.send(type="sit")
        while keys[-2:] != ["revision", "seat"]:
            if "why" in (message := self.next()):
                keys.append(message["why"].partition("“")[2].partition("”")[0])
        for index in [at for at, message in enumerate(self.heard) if "why" in message][:-3:-1]:
            del self.heard[index]
        return self.heard[before:]

    def sit(self, seat):
        self.send(type="sit", seat=seat)
        assert self.until("seated")["seat"] == seat
        assert self.next()["seat"] == seat

    def do(self, kind, move=None, revision=None, **more):
        """Sends a message aimed at the latest view. Gives the reason of its refusal, if there is one."""
        if revision is None:
            self.sync()
        more |= {} if move is None else {"move": move}
        self.send(type=kind, revision=self.view["revision"] if revision is None else revision, **more)
        return next((message["reason"] for message in self.sync() if message["type"] == "refused"), None)

    def closing(self):
        """The messages that come before the socket is closed, then its close code and reason."""
        texts = []
        while (frame := self._run(self.socket.receive())).type is aiohttp.WSMsgType.TEXT:
            texts.append(frame.data)
        return texts, frame.data, frame.extra

    def close(self):
        self._run(self.socket.close())


async def _session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
