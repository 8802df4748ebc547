"""A button box on a USB or serial port, which may come and go."""

import atexit
import threading
import time
from typing import TYPE_CHECKING

from hardware.panel import Cause, Listing, PanelError, PanelListener, Problem, Status
from hardware.serial_protocol import HELLO_SECONDS, Conversation
from hardware.timer import Clock, report

if TYPE_CHECKING:
    from hardware.link import Link

SEARCH_SECONDS = 1.0
CLOSING_SECONDS = 0.5

# A babbling box may take only so much of the interpreter from the screen. Work is counted in bytes.
RATION_SECONDS = 0.1
RATION = 64 * 1024
COST_OF_A_READ = 256
COST_OF_A_LINE = 64


def _likely_ports() -> list[str]:
    from hardware import link  # pyserial loads here, off the thread that is starting the program

    return link.likely_ports()


class SerialPanel:
    """Talks to `port`, or with none to whichever likely USB port answers. One thread does all the waiting."""

    def __init__(self, port: str | None = None, clock: Clock = time.monotonic) -> None:
        self._port = port
        self._clock = clock
        self._conversation = Conversation(clock, port or "")
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="box", daemon=True)
        self._link: Link | None = None
        self._likely_ports = Listing(_likely_ports)
        self._last_tried: dict[str, float] = {}
        self._spent, self._ration_ends = 0, 0.0

    @property
    def status(self) -> Status:
        return self._conversation.status

    def open(self, listener: PanelListener) -> None:
        self._conversation.listener = listener
        atexit.register(self.close)
        self._thread.start()

    def set_light(self, light: int, level: int) -> None:
        self._conversation.set_light(light, level)

    def set_tone(self, hz: int) -> None:
        self._conversation.set_tone(hz)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._conversation.finish()
        self._closing.set()
        if (link := self._link) and self._thread is not threading.current_thread():
            link.interrupt()
            self._thread.join(CLOSING_SECONDS)

    def _run(self) -> None:
        while not self._closing.is_set():
            began = self._clock()
            try:
                self._try_each_port()
            except Exception as error:
                report(error)
            self._closing.wait(max(0.0, min(SEARCH_SECONDS, began + SEARCH_SECONDS - self._clock())))

    def _candidates(self) -> list[str]:
        """The newly plugged first, then the longest untried, so that another Pico cannot hide the box."""
        try:
            names = [self._port] if self._port else self._likely_ports()
        except (OSError, TypeError, ValueError):  # pyserial's listing trips over a device being unplugged
            names = []
        self._last_tried = {name: self._last_tried.get(name, float("-inf")) for name in names}
        return sorted(names, key=self._last_tried.__getitem__)

    def _try_each_port(self) -> None:
        from hardware.link import open_link

        problem = Problem(Cause.NO_BOX)
        for name in self._candidates():
            if self._closing.is_set():
                return
            try:
                link = self._link = open_link(name)
            except PanelError as error:
                problem = error.problem
                continue
            self._last_tried[name] = self._clock()
            try:
                self._conversation.begin(name, link.send)
                self._talk(link, name)
            finally:
                self._hang_up(link)
            return
        self._conversation.report(problem)

    def _talk(self, link: "Link", name: str) -> None:
        """Returns when the port has gone, or is silent while another may be the box."""
        patience = self._clock() + HELLO_SECONDS
        while not self._closing.is_set():
            deadline = self._conversation.tick()
            if not self.status.connected and self._clock() >= patience:
                if self._candidates()[:1] != [name]:
                    return
                patience += HELLO_SECONDS * (1 + (self._clock() - patience) // HELLO_SECONDS)
            try:
                chunk = link.read(max(0.0, deadline - self._clock()))
            except Exception:  # an unplugged port raises several unrelated kinds
                return
            lines = self._conversation.hear(chunk)
            self._spend(COST_OF_A_READ + len(chunk) + COST_OF_A_LINE * lines)

    def _hang_up(self, link: "Link") -> None:
        try:
            self._conversation.end()
        finally:
            link.close()
            self._link = None

    def _spend(self, work: int) -> None:
        now = self._clock()
        if now >= self._ration_ends:
            self._spent, self._ration_ends = 0, now + RATION_SECONDS
        self._spent += work
        if self._spent > RATION:
            self._closing.wait(self._ration_ends - now)
