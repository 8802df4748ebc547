"""Turns the phones' server and the hotspot on and off. It imports aiohttp only once they are on."""

import errno
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from companion.core import Failure
from companion.core.language import _, speaking
from companion.engine.engine import Engine
from companion.engine.view.model import Viewer
from companion.engine.view.projection import view
from companion.storage.model import Changes
from companion.system import network

if TYPE_CHECKING:
    from companion.clients.phones.server import Server

USUAL_PORT = 8266
# The store's private values. None is in a backup, so restoring one never turns phones on.
ON, CODE, HOTSPOT = "phones on", "phones code", "phones hotspot"


class Address(NamedTuple):
    """An empty host is all of the machine's addresses, and port 0 is any that is free."""

    host: str = ""
    port: int = USUAL_PORT


class Status(NamedTuple):
    """How phones can reach the table. `link` is empty until the server listens, and may be `local_only`.

    A television types `short_code`. `hotspot` says whether that is on, unless it is `switching`. `problem` is
    the last thing that went wrong.
    """

    on: bool = False
    link: str = ""
    short_code: str = ""
    local_only: bool = False
    problem: str = ""
    hotspot: bool = False
    switching: bool = False

    @property
    def how_to_watch(self) -> str:
        address = self.link.partition("/#")[0].removeprefix("http://")
        sentence = _("To watch on a television, open {address} and type {code}")
        return sentence.format(address=address, code=self.short_code)


class Phones:
    """The switch for the server. No method waits: the work is done in order, on a spare thread.

    `flag` is the address of `--phones`. The listeners may be called on any thread. `on_link` hears the link
    whenever the server starts to listen, and `on_news` what has gone wrong.
    """

    def __init__(self, engine: Engine, flag: Address | None = None) -> None:
        self.status = Status()
        self.on_status: list[Callable[[Status], object]] = []
        self.on_link: list[Callable[[str], object]] = []
        self.on_news: list[Callable[[str], object]] = []
        self._engine = engine
        self._flagged = flag is not None
        self._address = flag or Address()
        self._server: Server | None = None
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
        """Starts or stops the server, and saves that setting."""
        self._tell(on=on, problem="")
        if not on and self.status.hotspot:
            self.switch_hotspot(False)

        def switch() -> None:
            self._remember(ON, "yes" if on else None)
            (self._start if on else self._stop)()

        return self._later(switch)

    def renew_code(self) -> Future[None]:
        def renew() -> None:
            code = self._new_code()
            if self._server is not None:
                self._server.renew(code)
                self._follow_address()

        return self._later(renew)

    def switch_hotspot(self, on: bool) -> None:
        """Starts or stops the hotspot, and saves that setting. It can take half a minute, so has a thread."""

        def switch() -> None:
            with speaking(self._language()):
                try:
                    (network.start_hotspot if on else network.stop_hotspot)()
                except Failure as error:
                    self._complain(str(error))
            now_on = network.hotspot_is_on()
            self._remember(HOTSPOT, "yes" if on and now_on else None)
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
        from companion.clients.phones.server import Server, listen

        if self._server is not None:
            return
        host, port = self._address
        try:
            listener = listen(host, port)
        except (OSError, UnicodeError) as error:
            self._tell(on=False)
            self._complain(_why_not_listening(self._address, error))
            return
        code = self._recall(CODE) or self._new_code()
        self._server = Server(self._engine, listener, host, code, self._follow_address)
        self._tell(on=True)
        self._follow_address()
        for hear in self.on_link:
            hear(self.status.link)

    def _stop(self) -> None:
        server, self._server = self._server, None
        if server is not None:
            server.close()
            self._tell(on=False, link="", short_code="")

    def _new_code(self) -> str:
        from companion.clients.phones.room import new_secret

        self._remember(CODE, code := new_secret())
        return code

    def _follow_address(self) -> None:
        with self._lock:
            if (server := self._server) is not None:
                named = "" if self._address.host in ("0.0.0.0", "::") else self._address.host
                host = named or network.local_address() or "127.0.0.1"
                link = f"http://{f'[{host}]' if ':' in host else host}:{server.port}/#{server.codes.full}"
                local_only = host in ("127.0.0.1", "::1", "localhost")
                self._tell(link=link, short_code=server.codes.short, local_only=local_only)

    def _complain(self, sentence: str) -> None:
        self._tell(problem=sentence)
        for hear in self.on_news:
            hear(sentence)

    def _tell(self, **changes: Any) -> None:
        with self._lock:
            before, self.status = self.status, self.status._replace(**changes)
            if self.status != before:
                for hear in self.on_status:
                    hear(self.status)

    def _language(self) -> str:
        return view(self._engine.state, Viewer()).settings.language

    def _recall(self, key: str) -> str | None:
        return self._engine.ask(lambda store: store.private(key)).result()

    def _remember(self, key: str, value: str | None) -> None:
        """Later questions to the store come after it, so it need not be waited for."""
        self._engine.ask(lambda store: store.commit(Changes(private={key: value})))

    def _later(self, job: Callable[[], object]) -> Future[None]:
        def run() -> None:
            with speaking(self._language()):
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
