"""Turns the phones' server and the hotspot on and off. It imports aiohttp only once they are on."""

import errno
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from companion.clients.phones.status import DownloadRequest, Status
from companion.core.language import _, speaking
from companion.engine.engine import Engine
from companion.storage.store import Store
from companion.system import network

if TYPE_CHECKING:
    from companion.clients.phones.server import Server

USUAL_PORT = 8266
REVISIONS_A_RUN = 10**9
# The store's private values. None is in a backup, so restoring one never turns phones on.
ON, CODE, RUNS, HOTSPOT = "phones on", "phones code", "phones runs", "phones hotspot"

Found = TypeVar("Found")


class Address(NamedTuple):
    """An empty host is all of the machine's addresses, and port 0 is any that is free."""

    host: str = ""
    port: int = USUAL_PORT


class Phones:
    """`flag` is the address of `--phones`. No method waits: the work is done in order, on a spare thread.

    The listeners may be called on any thread. `on_link` hears the link whenever the server starts to listen.
    """

    def __init__(self, engine: Engine, flag: Address | None = None) -> None:
        self.status = Status()
        self.on_status: list[Callable[[Status], object]] = []
        self.on_link: list[Callable[[str], object]] = []
        self.on_news: list[Callable[[str], object]] = []
        self.on_download: Callable[[DownloadRequest], object] | None = None
        self._engine = engine
        self._flagged = flag is not None
        self._address = flag or Address()
        self._server: Server | None = None
        self._code = ""
        self._lock = threading.RLock()
        self._work = ThreadPoolExecutor(1, "phones-switch")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._later(self._stop)
        self._work.shutdown()

    def open(self) -> Future[None]:
        """Starts whatever the flag or the remembered settings ask for."""
        return self._later(self._open)

    def switch(self, on: bool) -> Future[None]:
        """The choice is remembered."""
        self._tell(on=on, problem="")
        if not on and self.status.hotspot:
            self.switch_hotspot(False)

        def switch() -> None:
            self._remember(ON, "yes" if on else None)
            (self._start if on else self._stop)()

        return self._later(switch)

    def renew_code(self) -> Future[None]:
        def renew() -> None:
            self._new_code()
            if self._server is not None:
                self._server.renew(self._code)
                self._follow_address()

        return self._later(renew)

    def free(self, number: int) -> Future[None]:
        """Takes a seat from its phone. While people join, the number is a place's."""
        return self._later(lambda: self._server.free(number) if self._server else None)

    def switch_hotspot(self, on: bool) -> None:
        """The choice is remembered. NetworkManager can take half a minute, so it has a thread to itself."""

        def switch() -> None:
            with speaking(self._engine.preferences.now.language):
                try:
                    (network.start_hotspot if on else network.stop_hotspot)()
                except network.HotspotError as error:
                    self._complain(str(error))
            now_on = network.hotspot_is_on()
            self._engine.ask(lambda store: store.set_private(HOTSPOT, "yes" if on and now_on else None), id)
            self._tell(hotspot=now_on, switching=False)
            if on and now_on and not self.status.on:  # Phones were turned off meanwhile.
                self.switch_hotspot(False)

        if not self.status.switching:
            self._tell(switching=True, problem="")
            threading.Thread(target=switch, name="hotspot", daemon=True).start()

    def _open(self) -> None:
        if self._flagged or self._recall(ON):
            self._start()
            if self._recall(HOTSPOT) and network.installed_hotspot():
                self.switch_hotspot(True)

    def _start(self) -> None:
        from companion.clients.phones.room import KEYS
        from companion.clients.phones.server import Listeners, Secrets, Server, listen

        if self._server is not None:
            return
        host, port = self._address
        try:
            listener = listen(host, port)
        except (OSError, UnicodeError) as error:
            self._tell(on=False)
            self._complain(_why_not_listening(self._address, error))
            return
        self._code = self._recall(CODE) or self._new_code()
        runs = self._recall(RUNS) or ""
        run = int(runs) if runs.isdecimal() else 0
        self._remember(RUNS, str(run + 1))
        secrets = Secrets(self._code, self._recall(KEYS), run * REVISIONS_A_RUN)
        listeners = Listeners(
            lambda seats: self._tell(seats=seats), self._news, self._ask, self._follow_address
        )
        self._server = Server(self._engine, listener, host, secrets, listeners)
        self._tell(on=True)
        self._follow_address()
        for hear in self.on_link:
            hear(self.status.link)

    def _stop(self) -> None:
        server, self._server = self._server, None
        if server is not None:
            server.close()
            self._tell(on=False, link="", seats=())

    def _new_code(self) -> str:
        from companion.clients.phones.claims import new_secret

        self._code = new_secret()
        self._remember(CODE, self._code)
        return self._code

    def _follow_address(self) -> None:
        with self._lock:
            if (server := self._server) is not None:
                named = "" if self._address.host in ("0.0.0.0", "::") else self._address.host
                host = named or network.local_address() or "127.0.0.1"
                link = f"http://{f'[{host}]' if ':' in host else host}:{server.port}/#{self._code}"
                self._tell(link=link, local_only=host in ("127.0.0.1", "::1", "localhost"))

    def _ask(self, request: DownloadRequest) -> bool:
        if self.on_download is not None:
            self.on_download(request)
        return self.on_download is not None

    def _news(self, sentence: str) -> None:
        for hear in self.on_news:
            hear(sentence)

    def _complain(self, sentence: str) -> None:
        self._tell(problem=sentence)
        self._news(sentence)

    def _tell(self, **changes: Any) -> None:
        with self._lock:
            before, self.status = self.status, self.status._replace(**changes)
            if self.status != before:
                for hear in self.on_status:
                    hear(self.status)

    def _recall(self, key: str) -> str | None:
        return self._in_store(lambda store: store.private(key))

    def _remember(self, key: str, value: str | None) -> None:
        self._in_store(lambda store: store.set_private(key, value))

    def _in_store(self, question: Callable[[Store], Found]) -> Found:
        answer: Future[Found] = Future()
        self._engine.ask(question, answer.set_result)
        return answer.result()

    def _later(self, job: Callable[[], object]) -> Future[None]:
        def run() -> None:
            with speaking(self._engine.preferences.now.language):
                try:
                    job()
                except Exception as error:
                    self._engine.worker.report(error)

        return self._work.submit(run)


def _why_not_listening(address: Address, error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return _("Phones are off: another program is using port {port}.").format(port=address.port)
    cause = os.strerror(number) if number and number > 0 else _("no such address")
    where = f"{address.host}:{address.port}" if address.host else address.port
    return _("Phones are off: the table cannot listen on {address} ({cause}).").format(
        address=where, cause=cause
    )
