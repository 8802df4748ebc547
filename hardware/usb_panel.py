"""Buzz! handsets, arcade encoders and gamepads, which may come and go. See docs/build/buttons.md."""

import atexit
import json
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from hardware import hid
from hardware.hid import HANDSETS, SWITCHES_A_HANDSET, Change, Controller, ReportReader
from hardware.panel import BUTTONS, Cause, Listing, PanelListener, Problem, Status, let_go
from hardware.timer import Clock, Timer, report

LAYOUTS_FILE = "usb-buttons.json"
LARGEST_FILE = 64 * 1024
SEARCH_SECONDS = 1.0
READ_SECONDS = 0.5  # a read cannot be interrupted, so closing takes up to this long
# Wireless handsets send nothing until they have been written to, and sleep if the writing stops.
KEEP_ALIVE_SECONDS = 10.0


class Layout(NamedTuple):
    """Which button each of a device's switches is."""

    model: str
    port: str
    buttons: dict[int, int]


def read_layouts(data: Path) -> list[Layout]:
    """Returns what was taught. A damaged file is as none: its devices ask to be taught again."""
    try:
        with (data / LAYOUTS_FILE).open("rb") as file:
            return [_layout(**each) for each in json.loads(file.read(LARGEST_FILE))]
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        return []


def _layout(model: str, port: str, buttons: dict[str, int]) -> Layout:
    if not all(type(button) is int and button in BUTTONS for button in buttons.values()):
        raise ValueError("no such button")
    return Layout(model, port, {int(switch): button for switch, button in buttons.items()})


def _write_layouts(data: Path, layouts: list[Layout]) -> None:
    data.mkdir(parents=True, exist_ok=True)
    draft = data / f"{LAYOUTS_FILE}.new"
    draft.write_text(json.dumps([layout._asdict() for layout in layouts], indent=2), encoding="utf-8")
    draft.replace(data / LAYOUTS_FILE)


def is_known(controller: Controller, layouts: Iterable[Layout]) -> bool:
    return controller.model in (*hid.BUZZ_MODELS, *hid.ENCODER_MODELS, *(layout.model for layout in layouts))


class _Device:
    """An open controller. Writing to one can block, so a Buzz! set's lamps have a thread of their own."""

    def __init__(self, controller: Controller, lights: dict[int, int], clock: Clock) -> None:
        self.controller = controller
        self.layout = Layout(controller.model, controller.port, {})
        self.lamps = Timer("lamps", self._write_lamps, clock)
        self.wanted = True
        self._lights = lights
        self._clock = clock
        self._written = (b"", 0.0)
        self._writing = threading.Lock()
        self._handle: Any = hid.hidapi().device()
        self._handle.open_path(controller.path.encode())
        try:
            formats = (
                hid.BUZZ_FORMATS
                if controller.is_buzz
                else hid.report_formats(bytes(self._handle.get_report_descriptor()))
            )
        except OSError:
            self._handle.close()
            raise
        self.reader = ReportReader(formats, clock())
        if controller.is_buzz:
            self.lamps.start()

    def read(self) -> bytes:
        return bytes(self._handle.read(hid.LONGEST_REPORT, round(1000 * READ_SECONDS)))

    def buttons_of(self, switches: Iterable[int]) -> list[int]:
        return [self.layout.buttons[switch] for switch in sorted(switches) if switch in self.layout.buttons]

    def keys_of(self, switches: Iterable[int]) -> list[tuple[int, int]]:
        """Returns (button, key) for each handset on which just one of these switches is a colour key."""
        keys = []
        for handset in HANDSETS if self.controller.is_buzz else ():
            offsets = [switch - handset for switch in switches if 0 < switch - handset < SWITCHES_A_HANDSET]
            if len(offsets) == 1 and handset in self.layout.buttons:
                keys.append((self.layout.buttons[handset], SWITCHES_A_HANDSET - offsets[0]))
        return keys

    def darken(self) -> None:
        """Puts the lamps out for good."""
        self._lights = {}
        self.lamps.close()
        if self.controller.is_buzz:
            self._write_lamps()

    def close(self) -> None:
        """Only the thread that reads may call this: hidapi frees what a read is using."""
        self.darken()
        with self._writing:
            self._handle.close()
            self._handle = None

    def _write_lamps(self) -> float:
        with self._writing:
            buttons, (last, due) = self.layout.buttons, self._written
            lamps = hid.lamp_report(
                [self._lights.get(buttons.get(handset, 0), 0) > 0 for handset in HANDSETS]
            )
            if self._handle and (lamps != last or self._clock() >= due):
                # Some old sets refuse this, and their buttons work all the same.
                with suppress(OSError):
                    self._handle.write(lamps)
                self._written = lamps, self._clock() + KEEP_ALIVE_SECONDS
            return self._written[1]


class UsbPanel:
    """Every USB controller that is known or has been taught, as one set of buttons.

    A device with nothing taught takes the lowest free numbers, and has the same again if it is replugged.
    One thread searches, and one more reads each device.
    """

    def __init__(self, data: Path, clock: Clock = time.monotonic) -> None:
        self.status = Status("usb", connected=False)
        self._data = data
        self._clock = clock
        self._lock = threading.RLock()  # held while the listener is called, so `set_light` never takes it
        self._listener: PanelListener | None = None
        self._search = Timer("usb", self._look, clock)
        self._listing = Listing(hid.find_controllers)
        self._taught = read_layouts(data)
        self._layouts = list(self._taught)
        self._devices: dict[str, _Device] = {}
        self._lights: dict[int, int] = {}
        self._readers: list[threading.Thread] = []
        self._teaching = False
        self._untaught: list[Controller] = []
        self._lost: Problem | None = None
        self._shut_out: Problem | None = None

    def open(self, listener: PanelListener) -> None:
        self._listener = listener
        atexit.register(self.close)
        self._search.start()

    def set_light(self, light: int, level: int) -> None:
        self._lights[light] = level
        for device in self._devices.copy().values():
            device.lamps.wake()

    def set_tone(self, hz: int) -> None:
        """None of these devices has a buzzer."""

    def close(self) -> None:
        atexit.unregister(self.close)
        self._search.close()
        with self._lock:
            self._listener = None
            devices, self._devices = self._devices, {}
        for device in devices.values():
            device.wanted = False
            device.darken()
        # hidapi closes every device as Python exits, which one that is being read would not survive.
        for reader in self._readers:
            reader.join(2 * READ_SECONDS)

    def begin_teaching(self) -> None:
        """Makes the next switch that is pressed, on any controller, button 1, the one after 2, and so on."""
        with self._lock:
            self._teaching = True
            self._forget_numbers()
            self._announce()
        self._search.wake()

    def end_teaching(self, *, keep: bool) -> None:
        """Keeps what was pressed, or goes back to the numbers of before. Raises OSError if not saved."""
        with self._lock:
            if not self._teaching:
                return
            self._teaching = False
            taught = [device.layout for device in self._devices.values() if keep and device.layout.buttons]
            if taught:
                present = {device.controller.model for device in self._devices.values()}
                self._taught = taught + [layout for layout in self._taught if layout.model not in present]
                self._layouts = list(self._taught)
            self._forget_numbers()
            self._number_devices()
            self._announce()
        self._search.wake()
        if taught:
            _write_layouts(self._data, self._taught)

    def _look(self) -> float:
        controllers = self._listing()
        with self._lock:
            self._shut_out = None
            self._untaught = [each for each in controllers if not is_known(each, self._taught)]
            for controller in controllers:
                wanted = self._teaching or controller not in self._untaught
                if self._listener and wanted and controller.path not in self._devices:
                    self._attach(controller)
            self._number_devices()
            self._announce()
        return self._clock() + SEARCH_SECONDS

    def _attach(self, controller: Controller) -> None:
        try:
            device = _Device(controller, self._lights, self._clock)
        except OSError:
            if hid.is_forbidden(controller):
                self._shut_out = Problem(Cause.USB_FORBIDDEN, controller.name, controller.path)
            return
        self._devices[controller.path], self._lost = device, None
        reader = threading.Thread(target=self._read, args=(device,), name="controller", daemon=True)
        reader.start()
        self._readers = [reader, *(other for other in self._readers if other.is_alive())]

    def _number_devices(self) -> None:
        """Gives each device that has no buttons its own layout, or else its model's, or else a new one."""
        if self._teaching:
            return
        for same_port in (True, False):
            for device in self._unnumbered():
                used = [other.layout for other in self._devices.values()]
                model, port = device.controller[:2]
                spare = [each for each in self._layouts if each.model == model and each not in used]
                self._give(device, next((each for each in spare if each.port == port or not same_port), None))
        for device in self._unnumbered():
            self._give(device, self._default_layout(device.controller))
            if not is_known(device.controller, self._taught):
                device.wanted = False
                del self._devices[device.controller.path]

    def _default_layout(self, controller: Controller) -> Layout | None:
        """A second pad of a model that was taught has the same switch as the first."""
        if controller.is_buzz:
            switches: Iterable[int] = HANDSETS
        elif controller.model in hid.ENCODER_MODELS:
            switches = range(len(BUTTONS))
        else:
            switches = next((each.buttons for each in self._taught if each.model == controller.model), ())
        free = [button for button in BUTTONS if button not in self._numbers()] or BUTTONS
        if not (buttons := dict(zip(switches, free, strict=False))):
            return None
        self._layouts.append(Layout(controller.model, controller.port, buttons))
        return self._layouts[-1]

    def _give(self, device: _Device, layout: Layout | None) -> None:
        if layout and self._listener:
            device.layout = layout
            device.lamps.wake()
            for button in device.buttons_of(device.reader.closed):
                self._listener.held(button)

    def _unnumbered(self) -> list[_Device]:
        return [device for device in self._devices.values() if not device.layout.buttons]

    def _numbers(self) -> set[int]:
        return {button for device in self._devices.values() for button in device.layout.buttons.values()}

    def _forget_numbers(self) -> None:
        for device in self._devices.values():
            self._let_go(device)
            device.layout = Layout(device.controller.model, device.controller.port, {})
            device.lamps.wake()

    def _let_go(self, device: _Device) -> None:
        if self._listener:
            let_go(self._listener, device.buttons_of(device.reader.closed))

    def _read(self, device: _Device) -> None:
        with suppress(OSError):  # which is how an unplugged device ends
            while device.wanted:
                if sent := device.read():
                    self._hear(device, sent)
        device.close()
        with self._lock:
            if device.wanted:
                self._let_go(device)
                del self._devices[device.controller.path]
                if device.layout.buttons:
                    self._lost = Problem(Cause.USB_LOST, device.controller.name)
                self._announce()

    def _hear(self, device: _Device, sent: bytes) -> None:
        try:
            with self._lock:
                if (change := device.reader.read(sent, self._clock())) and self._listener and device.wanted:
                    if self._teaching:
                        self._learn(device, change.pressed)
                    _tell(self._listener, device, change)
        except Exception as error:
            report(error)  # a listener's fault must not end the device

    def _learn(self, device: _Device, pressed: frozenset[int]) -> None:
        for switch in sorted(pressed - device.layout.buttons.keys()):
            taken = len(self._numbers())
            if taken < len(BUTTONS) and (switch in HANDSETS or not device.controller.is_buzz):
                device.layout.buttons[switch] = BUTTONS[taken]
                self._announce()

    def _announce(self) -> None:
        devices = self._devices.values()
        names = {button: each.controller.name for each in devices for button in each.layout.buttons.values()}
        keys = {
            button for each in devices if each.controller.is_buzz for button in each.layout.buttons.values()
        }
        status = Status(
            "usb",
            connected=bool(devices),
            buttons=tuple(sorted(names)),
            pins=names,
            problem=self._lost or self._shut_out or (None if devices else Problem(Cause.NO_USB)),
            keys=tuple(sorted(keys)),
            dims=not keys,
            untaught=tuple(each.name for each in self._untaught if not is_known(each, self._taught)),
        )
        if status != self.status and self._listener:
            self.status = status
            self._listener.status_changed(status)


def _tell(listener: PanelListener, device: _Device, change: Change) -> None:
    for button in device.buttons_of(change.held):
        listener.held(button)
    for button in device.buttons_of(change.released):
        listener.edge(button, False)
    for button in device.buttons_of(change.pressed):
        listener.edge(button, True)
    for button, key in device.keys_of(change.pressed - change.bounced):
        listener.key(button, key)
