"""USB game controllers as hidapi shows them: finding them, and reading buttons out of their reports."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

BUZZ_MODELS = ("054c:0002", "054c:1000")
ENCODER_MODELS = ("0079:0006",)  # the "Zero Delay" board
CONTROLLER_USAGES = {(1, 4), (1, 5)}  # a joystick and a gamepad, on the generic desktop page
LONGEST_NAME = 40
LONGEST_REPORT = 1024

# A report descriptor's items, by their first byte less its size, from section 6.2.2 of the HID specification.
INPUT, PUSH, POP = 0x80, 0xA4, 0xB4
USAGE_PAGE, REPORT_SIZE, REPORT_ID, REPORT_COUNT = 0x04, 0x74, 0x84, 0x94
BUTTON_PAGE = 9
CONSTANT, VARIABLE = 1, 2


class Controller(NamedTuple):
    """A device that is plugged in. Few have a serial number, so two of a model differ only by `port`."""

    model: str
    port: str
    name: str
    path: str

    @property
    def is_buzz(self) -> bool:
        return self.model in BUZZ_MODELS


class ReportFormat(NamedTuple):
    """A report's length in bytes, and the bit that holds each of its switches, by the switch's number."""

    length: int
    switches: dict[int, int]


# A Buzz! set reports two axes, then each handset's red button and its yellow, green, orange and blue keys.
BUZZ_FORMATS = {0: ReportFormat(5, {switch: 16 + switch for switch in range(20)})}
SWITCHES_A_HANDSET = 5
HANDSETS = range(0, 20, SWITCHES_A_HANDSET)  # each one's red button


def hidapi() -> Any:
    """Returns the library. On Linux its `hid` module would take the device away from the kernel's driver."""
    return import_module("hidraw" if sys.platform == "linux" else "hid")


def find_controllers() -> list[Controller]:
    """Lists every joystick and gamepad without opening any: Buzz! sets first, then by port."""
    found = {}
    for entry in hidapi().enumerate():
        model, path = f"{entry['vendor_id']:04x}:{entry['product_id']:04x}", os.fsdecode(entry["path"])
        if model in BUZZ_MODELS or (entry["usage_page"], entry["usage"]) in CONTROLLER_USAGES:
            words = "".join(letter for letter in entry["product_string"] if letter.isprintable()).split()
            name = "Buzz!" if model in BUZZ_MODELS else " ".join(words)[:LONGEST_NAME] or model
            found[path] = Controller(model, _port(path), name, path)
    return sorted(found.values(), key=lambda each: (not each.is_buzz, each.port, each.path))


def _port(path: str) -> str:
    """Linux numbers its nodes in the order of plugging in. Elsewhere a path names the socket already."""
    device = Path("/sys/class/hidraw", Path(path).name, "device")
    return device.resolve().parent.name if path.startswith("/dev/hidraw") else path


def is_forbidden(controller: Controller) -> bool:
    return os.access(controller.path, os.F_OK) and not os.access(controller.path, os.R_OK | os.W_OK)


def lamp_report(lit: Sequence[bool]) -> bytes:
    """Returns what lights a Buzz! set's four lamps. hidapi wants the report's number, 0, in front."""
    return bytes([0, 0, *(0xFF * on for on in lit), 0, 0])


def report_formats(descriptor: bytes) -> dict[int, ReportFormat]:
    """Finds the buttons in a report descriptor, and leaves out axes and hats.

    Formats are keyed by their report's number, which is 0 on a device that numbers none.

    >>> two_axes, three_buttons = "0501 7508 9502 8102", "0509 7501 9503 8102"
    >>> report_formats(bytes.fromhex(two_axes + three_buttons))
    {0: ReportFormat(length=3, switches={0: 16, 1: 17, 2: 18})}
    """
    state, stack = Counter[int](), []
    ends: dict[int, int] = {}
    switches: dict[int, dict[int, int]] = {}
    for item, value in _items(descriptor):
        if item == PUSH:
            stack.append(state.copy())
        elif item == POP and stack:
            state = stack.pop()
        elif item != INPUT:
            state[item] = value
        else:
            report = state[REPORT_ID]
            start = ends.get(report, 8 if report else 0)
            end = ends[report] = start + state[REPORT_SIZE] * state[REPORT_COUNT]
            if end > 8 * LONGEST_REPORT:
                return {}
            if (state[USAGE_PAGE], state[REPORT_SIZE], value & (CONSTANT | VARIABLE)) == (
                BUTTON_PAGE,
                1,
                VARIABLE,
            ):
                first = sum(map(len, switches.values()))
                switches.setdefault(report, {}).update(enumerate(range(start, end), first))
    return {report: ReportFormat((ends[report] + 7) // 8, bits) for report, bits in switches.items()}


def _items(descriptor: bytes) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(descriptor):
        end = start + 1 + (0, 1, 2, 4)[descriptor[start] & 3]
        yield descriptor[start] & 0xFC, int.from_bytes(descriptor[start + 1 : end], "little")
        start = end


# Fingers do not move this many switches within one report, which is a hundredth of a second.
TOO_MANY_AT_ONCE = 4
DISTRUST_SECONDS = 0.5
# A device that streams reports has sent its first by now. One that reports only changes has not.
WAKING_SECONDS = 0.25
REOPEN_SECONDS = 0.05


class Change(NamedTuple):
    """What a report did to a device's switches."""

    pressed: frozenset[int]
    held: frozenset[int]  # closed, but not known to have been pressed
    released: frozenset[int]
    bounced: frozenset[int]  # those of `pressed` that had only just opened


class ReportReader:
    """A filter from one device's reports to its presses, which takes none from rubbish."""

    def __init__(self, formats: dict[int, ReportFormat], now: float) -> None:
        self.closed = frozenset[int]()
        self._formats = formats
        self._masks = {
            report: sum(1 << bit for bit in bits.values()) for report, (_, bits) in formats.items()
        }
        self._last_bits: dict[int, int] = {}
        self._opened_at: dict[int, float] = {}
        self._trusted_from = now + WAKING_SECONDS

    def read(self, report: bytes, now: float) -> Change | None:
        """Returns None for a report that changes no switch, as one of axis noise does."""
        number = 0 if 0 in self._formats else report[0]
        if number not in self._formats:
            return None
        length, switches = self._formats[number]
        # Windows pads every numbered report to the longest.
        if len(report) < length or (len(report) > length and not number):
            self._trusted_from = now + DISTRUST_SECONDS
            return Change(frozenset(), self.closed, frozenset(), frozenset())
        bits, last = int.from_bytes(report, "little") & self._masks[number], self._last_bits.get(number)
        if bits == last:
            return None
        self._last_bits[number] = bits
        before = self.closed
        self.closed = (before - switches.keys()) | {
            switch for switch, bit in switches.items() if bits >> bit & 1
        }
        pressed, released = self.closed - before, before - self.closed
        self._opened_at |= dict.fromkeys(released, now)
        if len(pressed | released) >= TOO_MANY_AT_ONCE:
            self._trusted_from = now + DISTRUST_SECONDS
        # Of two switches in a first report, one may have been down all along.
        if now < self._trusted_from or (last is None and len(pressed) > 1):
            return Change(frozenset(), self.closed | before, released, frozenset())
        bounced = {switch for switch in pressed if now < self._opened_at.get(switch, -1) + REOPEN_SECONDS}
        return Change(pressed, frozenset(), released, frozenset(bounced))
