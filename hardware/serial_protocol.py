"""The host's side of the serial protocol, with no port and no thread."""

import re
import threading
from typing import NamedTuple, Protocol

from hardware.gestures import HOLD_SECONDS
from hardware.panel import BUTTONS, KEYS, Cause, PanelListener, Problem, Status, clamp_level, let_go
from hardware.timer import ROUNDING, Clock

VERSION = 1
LONGEST_LINE = 64
HELLO_SECONDS = 1.0
PING_SECONDS = 0.5
LOST_SECONDS = 2.0
# A box that dies with a button down never says UP. So a hold waits for a sign of life this long after DOWN.
PROOF_SECONDS = HOLD_SECONDS - 0.1

# One pattern over a whole chunk skips babble at the speed of C.
_LINE = re.compile(rb"^((?:DOWN|UP|HELD|(?:BOX|KEY) \d{1,9}) \d{1,9}|PONG)\r?$", re.MULTILINE)


class Message(NamedTuple):
    word: str
    first: int = 0  # the button; for BOX, its version
    second: int = 0  # the key; for BOX, how many buttons there are


class LineReader:
    """Finds the lines that it understands in bytes that come in any pieces."""

    def __init__(self) -> None:
        self.unfinished = b""

    def feed(self, chunk: bytes) -> list[Message]:
        whole, _, rest = (self.unfinished + chunk).rpartition(b"\n")
        # Cut like this, an overlong line is still too long to be understood when its end comes.
        self.unfinished = rest[: LONGEST_LINE + 1]
        lines = (line.decode().split() for line in _LINE.findall(whole))
        return [Message(word, *map(int, numbers)) for word, *numbers in lines]


class Outbox:
    """Lines not yet sent. Only the latest about each subject is kept, so a deaf box cannot make it grow."""

    def __init__(self) -> None:
        self._lines: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def put(self, subject: str, value: int | None) -> None:
        self._lines[subject] = f"{subject}\n" if value is None else f"{subject} {value}\n"

    def take(self) -> bytes:
        lines, self._lines = self._lines, {}
        return "".join(lines.values()).encode("ascii")


class Send(Protocol):
    def __call__(self, subject: str, value: int | None = None) -> None: ...


class Conversation:
    """The host's state, which keeps the lights from one connection to the next.

    Lights and tone may be set from any thread. All else is called from the one that reads the port, and
    the listener is never called under the lock, so it may set a light.
    """

    def __init__(self, clock: Clock, port: str) -> None:
        self.status = Status("serial", connected=False, port=port)
        self.listener: PanelListener | None = None
        self._clock = clock
        self._lock = threading.RLock()
        self._outputs = {f"LED {light}": 0 for light in BUTTONS} | {"TONE": 0}
        self._fitted: list[str] = []  # the outputs of the box that is connected
        self._send: Send | None = None
        self._reader = LineReader()
        self._down: set[int] = set()
        self._unproven: dict[int, float] = {}  # from when a line proves that each button is still down
        self._asked = 0.0  # when the box was last asked for such a proof
        self._has_keys = False
        self._port = port
        self._heard = self._next_call = 0.0
        self._finished = False

    def set_light(self, light: int, level: int) -> None:
        self._set(f"LED {light}", clamp_level(level))

    def set_tone(self, hz: int) -> None:
        self._set("TONE", max(0, hz))

    def finish(self) -> None:
        """Leave the box dark, and say no more to it or to the listener."""
        with self._lock:
            self._darken()
            self._finished, self._send, self.listener = True, None, None

    def begin(self, port: str, send: Send) -> None:
        """A port has been opened."""
        with self._lock:
            self._send = None if self._finished else send
        self._port, self._reader = port, LineReader()
        self._heard = self._next_call = self._clock()

    def end(self) -> None:
        """The port has gone, or is being left."""
        if self.status.connected:
            self._lose()
        with self._lock:
            self._send = None

    def report(self, problem: Problem) -> None:
        """Say why there is no box. That one was lost stays the news while it is merely absent."""
        was_lost = self.status.problem and self.status.problem.cause is Cause.BOX_LOST
        if not (was_lost and problem.cause in (Cause.NO_BOX, Cause.NO_ANSWER)):
            self._announce(Status("serial", connected=False, port=problem.key, problem=problem))

    def tick(self) -> float:
        """Greet, ping or give up as is due, and return when something next will be."""
        now = self._clock()
        self._notice_silence(now)
        connected = self.status.connected
        if now + ROUNDING >= self._next_call:
            if connected:
                self._say("PING")
            else:
                self._say("HELLO", VERSION)
            interval = PING_SECONDS if connected else HELLO_SECONDS
            on_time = self._next_call + interval
            self._next_call = on_time if on_time > now else now + interval
        if connected:
            return min(self._next_call, self._heard + LOST_SECONDS, *self._ask_for_proof(now))
        if now + ROUNDING >= self._heard + HELLO_SECONDS:
            self.report(Problem(Cause.NO_ANSWER, self._port))
        return self._next_call

    def hear(self, chunk: bytes) -> int:
        """Act on bytes from the box, and return how many lines were understood."""
        now = self._clock()
        # After the host has been suspended, the presses that waited in the port are stale.
        self._notice_silence(now)
        messages, greeted = self._reader.feed(chunk), False
        for message in messages:
            if message.word == "BOX":
                self._greeted(message.second, now)
                greeted = True
            elif self.status.connected:
                self._heard = now
                self._button(message, now)
        if greeted:
            self._send_everything()
        return len(messages)

    def _ask_for_proof(self, now: float) -> list[float]:
        """Pings if a button is about to become a hold, and returns when the others will be."""
        if any(self._asked < due <= now + ROUNDING for due in self._unproven.values()):
            self._asked = now + ROUNDING
            self._say("PING")
        return [due for due in self._unproven.values() if due > self._asked]

    def _button(self, message: Message, now: float) -> None:
        word, button, key = message
        listener = self.listener
        if listener is None:
            return
        if word in ("UP", "HELD"):
            self._unproven.pop(button, None)  # a release that was delayed on its way proves no hold
        for proven in [each for each, due in self._unproven.items() if due <= now + ROUNDING]:
            del self._unproven[proven]
            listener.defer_hold(proven, False)
        if button not in self.status.buttons:
            return
        if word == "KEY" and key in KEYS:
            self._has_keys = True
            self._announce(self.status._replace(keys=self.status.buttons))
            listener.key(button, key)
        elif word == "UP" and button in self._down:
            self._down.discard(button)
            listener.edge(button, False)
        elif word == "HELD":
            self._down.add(button)
            listener.held(button)
        elif word == "DOWN" and button not in self._down:
            self._down.add(button)
            self._unproven[button] = now + PROOF_SECONDS
            listener.edge(button, True)
            listener.defer_hold(button, True)

    def _greeted(self, count: int, now: float) -> None:
        buttons = BUTTONS[:count]
        self._heard = now
        if not self.status.connected:
            self._next_call = now + PING_SECONDS
        with self._lock:
            self._fitted = [*(f"LED {light}" for light in buttons), "TONE"]
        self._let_go()
        keys = buttons if self._has_keys else ()
        self._announce(Status("serial", True, buttons, port=self._port, keys=keys, buzzer=True))

    def _send_everything(self) -> None:
        with self._lock:
            for subject in self._fitted:
                self._say(subject, self._outputs[subject])

    def _notice_silence(self, now: float) -> None:
        if self.status.connected and now + ROUNDING >= self._heard + LOST_SECONDS:
            self._lose()
            self._next_call = now

    def _lose(self) -> None:
        # A box that can hear but not speak is kept awake by the greetings, and would go on sounding.
        self._darken()
        self._let_go()
        self.report(Problem(Cause.BOX_LOST, self._port))

    def _let_go(self) -> None:
        down, self._down, self._unproven = self._down, set(), {}
        if listener := self.listener:
            let_go(listener, down)

    def _darken(self) -> None:
        with self._lock:
            for subject in self._fitted:
                self._say(subject, 0)
            self._fitted = []

    def _set(self, subject: str, value: int) -> None:
        with self._lock:
            if subject in self._outputs:
                self._outputs[subject] = value
            if subject in self._fitted:
                self._say(subject, value)

    def _say(self, subject: str, value: int | None = None) -> None:
        with self._lock:
            if self._send:
                self._send(subject, value)

    def _announce(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            if listener := self.listener:
                listener.status_changed(status)
