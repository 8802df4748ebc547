"""The default wiring on gpiozero's mock pins, as the person at the box sees it."""

from contextlib import contextmanager

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.wiring import parse_wiring

WIRING = parse_wiring("")


class MockPins:
    def __init__(self, factory):
        self.pin = factory.pin

    def push(self, button):
        self.pin(WIRING.buttons.pins[button - 1]).drive_low()

    def release(self, button):
        self.pin(WIRING.buttons.pins[button - 1]).drive_high()

    @property
    def lights(self):
        return {light: round(self.pin(pin).state * 255) for light, pin in enumerate(WIRING.lights.pins, 1)}

    @property
    def tone(self):
        buzzer = self.pin(WIRING.buzzer.pins[0])
        return buzzer.frequency if buzzer.state else 0


@contextmanager
def mock_pins():
    """While this lasts, `--panel gpio` gets these pins."""
    factory = Device.pin_factory = MockFactory(pin_class=MockPWMPin)
    try:
        yield MockPins(factory)
    finally:
        factory.reset()
        Device.pin_factory = None
