"""The host's side of the serial protocol, with no port and no thread."""

import threading
from typing import Protocol

from hardware.lines import VERSION, LineReader, Message
from hardware.panel import BUTTONS, Cause, PanelListener, Problem, Status, clamp_level, let_go
from hardware.timer import ROUNDING, Clock

HELLO_SECONDS = 1.0
PING_SECONDS = 0.5
LOST_SECONDS = 2.0


class Send(Protocol):
    def __call__(self, subject: str, value: int | None = None) -> None: ...


class Conversation:
    """Remembers the lights from one connection to the next.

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
        self._doubted: int | None = None  # the button whose DOWN was the last line heard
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
            return min(self._next_call, self._heard + LOST_SECONDS)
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
                self._greeted(message.number, now)
                greeted = True
            elif self.status.connected:
                self._heard = now
                self._button(message)
        if greeted:
            self._send_everything()
        return len(messages)

    def _button(self, message: Message) -> None:
        word, button = message
        listener = self.listener
        if listener is None:
            return
        doubted, self._doubted = self._doubted, None
        if doubted is not None:
            listener.defer_hold(doubted, False)
        if button not in self.status.buttons:
            return
        if word == "UP":
            if button in self._down:
                self._down.discard(button)
                listener.edge(button, False)
        elif word == "HELD":
            self._down.add(button)
            listener.held(button)
        elif button not in self._down:
            self._down.add(button)
            self._doubted = button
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
        self._announce(Status("serial", True, buttons, port=self._port, buzzer=True))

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
        down, self._down, self._doubted = self._down, set(), None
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
