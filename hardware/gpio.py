"""Buttons, lights and a buzzer wired straight to a Raspberry Pi's header. See docs/build/button-box.md."""

import atexit
import os
import threading
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hardware.panel import DEVICES, FULL, Cause, PanelError, PanelListener, Problem, Status, clamp_level
from hardware.timer import report
from hardware.wiring import Part, Wiring, pin_name

# lgpio holds back an edge until it has lasted this long: enough to drop a spike picked up by a seat's
# cable, too little to feel. Contact bounce is left to Gestures.
SPIKE_SECONDS = 0.002
LOWEST_HZ, HIGHEST_HZ = 20, 10_000
DIMMEST = 0.01  # gpiozero hands lgpio a whole percentage
# lgpio applies a new level at the end of the running cycle, so this also bounds a light's delay.
PWM_HZ = 200


class SoftwarePwm:
    """A driver of gpiozero's PWM outputs that starts and stops them in an order which lgpio survives.

    Off and full are plain levels, since PWM keeps writing a steady line. When lgpio 0.2 drops the newest
    PWM, it loses the others' timing, and now and then its thread spins for ever. So the newest goes on, at
    its steady level, for as long as it has company.
    """

    def __init__(self) -> None:
        self._running: dict[Any, float] = {}
        """The share of each output that has PWM, the oldest first."""

    def drive(self, output: Any, share: float, hz: int = PWM_HZ) -> None:
        if output in self._running or 0 < share < 1:
            self._running[output] = share
            frequency = hz if 0 < share < 1 else PWM_HZ
            if output.frequency != frequency:
                output.frequency = frequency
        output.value = share
        for each, level in list(self._running.items()):
            if level in (0, 1) and (len(self._running) == 1 or each is not next(reversed(self._running))):
                del self._running[each]
                each.frequency = None
                each.value = level  # PWM that is stopped leaves the pin as it happened to be


class GpioPanel:
    """Claims its pins when made, or raises PanelError. `data` is where lgpio may make its pipe."""

    def __init__(self, wiring: Wiring, data: Path) -> None:
        self._passive_buzzer = wiring.passive_buzzer
        self._lock = threading.RLock()
        self._listener: PanelListener | None = None
        self._devices: list[Any] = []
        self._lights: dict[int, Any] = {}
        self._buzzer: Any = None
        self._pwm = SoftwarePwm()
        self._own_factory: Any = None
        try:
            self._claim_all(wiring, data)
        except BaseException:
            self.close()
            raise
        atexit.register(self.close)
        pins = {button: pin_name(pin) for button, pin in enumerate(wiring.buttons.pins, 1)}
        self.status = Status("gpio", True, tuple(pins), pins=pins, buzzer=self._buzzer is not None)

    def open(self, listener: PanelListener) -> None:
        self._listener = listener
        for button, device in self._buttons.items():
            was_down = device.is_active
            if was_down:
                listener.held(button)
            device.when_deactivated = partial(self._edge, button, False)
            if was_down and not device.is_active:
                self._edge(button, False)
            device.when_activated = partial(self._edge, button, True)

    def set_light(self, light: int, level: int) -> None:
        with self._lock:
            if light in self._lights:
                share = max(DIMMEST, clamp_level(level) / FULL) if level > 0 else 0
                self._pwm.drive(self._lights[light], share)

    def set_tone(self, hz: int) -> None:
        with self._lock:
            if self._buzzer is None:
                return
            if not self._passive_buzzer:
                self._buzzer.value = hz > 0
            else:
                self._pwm.drive(self._buzzer, 0.5 if hz > 0 else 0, max(LOWEST_HZ, min(HIGHEST_HZ, hz)))

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._lock:
            # One pin's failure must not leave the others lit.
            for switch_off in [partial(self.set_light, light) for light in self._lights] + [self.set_tone]:
                with suppress(Exception):
                    switch_off(0)
            devices = [*self._devices, *filter(None, [self._own_factory])]
            self._devices, self._lights, self._buzzer = [], {}, None
            self._listener = self._own_factory = None
        for device in devices:
            with suppress(Exception):
                device.close()

    def _claim_all(self, wiring: Wiring, data: Path) -> None:
        try:
            import gpiozero

            factory = gpiozero.Device.pin_factory
            if factory is None and os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower() == "lgpio":
                factory = self._own_factory = _lgpio_factory(data)
            elif factory is None:
                gpiozero.Device.ensure_pin_factory()
        except Exception as error:
            raise PanelError(_diagnose(error, "", "")) from error
        pwm = partial(gpiozero.PWMOutputDevice, frequency=None, pin_factory=factory)
        buzzer = pwm if wiring.passive_buzzer else partial(gpiozero.DigitalOutputDevice, pin_factory=factory)
        button = partial(gpiozero.DigitalInputDevice, bounce_time=SPIKE_SECONDS, pin_factory=factory)
        self._buttons = self._claim(wiring.buttons, button, pull_up=not wiring.buttons.active_high)
        self._lights = self._claim(wiring.lights, pwm, active_high=wiring.lights.active_high)
        self._buzzer = self._claim(wiring.buzzer, buzzer, active_high=wiring.buzzer.active_high).get(1)

    def _claim(self, part: Part, make: Any, **options: bool) -> dict[int, Any]:
        claimed = {}
        for number, pin in enumerate(part.pins, 1):
            try:
                claimed[number] = make(pin, **options)
            except Exception as error:
                raise PanelError(_diagnose(error, part.key, pin_name(pin))) from error
            self._devices.append(claimed[number])
        return claimed

    def _edge(self, button: int, down: bool) -> None:
        try:
            if listener := self._listener:
                listener.edge(button, down)
        except Exception as error:
            # lgpio has one thread for every button, and an exception would end it.
            report(error)


def _import_lgpio(data: Path) -> None:
    """Importing lgpio makes a pipe in the working directory. Once it is open, it needs no name."""
    data.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=data.resolve(), prefix=".lgpio") as folder, chdir(folder):
        import lgpio  # noqa: F401


def _lgpio_factory(data: Path) -> Any:
    """Asked for by name: gpiozero's own search hides why lgpio failed, and ends on pins that cannot dim."""
    _import_lgpio(data)
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(_header_chip())


def _header_chip() -> int | None:
    """The chip behind the header, by its label. gpiozero assumes 0 or 4, but a Pi 5's number can be any."""
    import lgpio

    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in DEVICES.glob("gpiochip[0-9]*")):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                if lgpio.gpio_get_chip_info(handle)[3].startswith("pinctrl-"):
                    return number
            finally:
                lgpio.gpiochip_close(handle)
    return None


def _diagnose(error: Exception, key: str, pin: str) -> Problem:
    """lgpio has one exception class, so its faults are told apart by their words."""
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if "GPIOPinInUse" in kinds or "GPIO busy" in str(error):
        return Problem(Cause.PIN_BUSY, key, pin)
    if "PinInvalidPin" in kinds or "bad GPIO number" in str(error):
        return Problem(Cause.NO_SUCH_PIN, key, pin)
    if "PinFixedPull" in kinds:
        return Problem(Cause.BAD_VALUE, "buttons.active", '"low"')
    if isinstance(error, PermissionError):
        return Problem(Cause.NO_PERMISSION, key, str(error.filename or pin))
    if "can not open gpiochip" in str(error):
        for chip in sorted(DEVICES.glob("gpiochip*")):
            if not os.access(chip, os.R_OK | os.W_OK):
                return Problem(Cause.NO_PERMISSION, key, str(chip))
    return Problem(Cause.NO_GPIO, key, str(error) or type(error).__name__)
