"""Boomtable's USB button box, in MicroPython for a Raspberry Pi Pico. Copy it to the board as main.py.

It debounces the buttons and obeys the host, which plays every pattern. See docs/reference/serial-protocol.md.
"""

import select
import sys
from time import ticks_diff, ticks_ms  # type: ignore[attr-defined]

from machine import PWM, Pin
from micropython import kbd_intr

BUTTON_PINS = (2, 3, 4, 5, 6, 7)
LIGHT_PINS = (8, 9, 10, 11, 12, 13)
# Pins 2n and 2n+1 share one PWM frequency, so the buzzer's partner, 14, must not be a light.
BUZZER_PIN = 15

VERSION = 1
LONGEST_LINE = 64
DARK_MS = 2000
PRESS_MS = 2  # a contact counts as closed once it has been for this long,
RELEASE_MS = 10  # and as open after this long
LIGHT_HZ = 1000
LOWEST_HZ, HIGHEST_HZ = 20, 20000
CTRL_C = 3


def say(line: str) -> None:
    sys.stdout.buffer.write((line + "\n").encode())


class Button:
    def __init__(self, number: int, pin: int) -> None:
        self.number = number
        self.pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        self.down = self.closed = not self.pin.value()
        self.since = ticks_ms()

    def has_changed(self, now: int) -> bool:
        closed = not self.pin.value()
        if closed != self.closed:
            self.closed, self.since = closed, now
        if closed == self.down or ticks_diff(now, self.since) < (PRESS_MS if closed else RELEASE_MS):
            return False
        self.down = closed
        return True


class Box:
    def __init__(self) -> None:
        self.lights = [PWM(Pin(pin), freq=LIGHT_HZ, duty_u16=0) for pin in LIGHT_PINS]
        self.buzzer = PWM(Pin(BUZZER_PIN), freq=LIGHT_HZ, duty_u16=0)
        self.buttons = [Button(index + 1, pin) for index, pin in enumerate(BUTTON_PINS)]
        self.port = select.poll()
        self.port.register(sys.stdin, select.POLLIN)
        self.line = b""
        self.awake = False
        self.heard = ticks_ms()

    def run(self) -> None:
        self.introduce()
        while True:
            self.listen()
            now = ticks_ms()
            for button in self.buttons:
                # While dark, a press would wait in the USB buffer and reach the next host as a phantom.
                if button.has_changed(now) and self.awake:
                    say(("DOWN " if button.down else "UP ") + str(button.number))
            if self.awake and ticks_diff(now, self.heard) >= DARK_MS:
                self.go_dark()

    def introduce(self) -> None:
        say(f"BOX {VERSION} {len(self.buttons)}")
        for button in self.buttons:
            if button.down:
                say(f"HELD {button.number}")

    def listen(self) -> None:
        """Wait a millisecond and read a line at most, so that the buttons are still watched."""
        for count in range(LONGEST_LINE):
            if not self.port.poll(0 if count else 1):
                return
            byte = sys.stdin.buffer.read(1)
            if byte == b"\n":
                line, self.line = self.line, b""
                self.hear(line[:-1] if line.endswith(b"\r") else line)
            elif len(self.line) < LONGEST_LINE + 2:
                self.line += byte

    def hear(self, line: bytes) -> None:
        words = line.split(b" ")
        if len(line) > LONGEST_LINE or not all(word.isdigit() for word in words[1:]):
            return
        command, numbers = (words[0], len(words) - 1), [int(word) for word in words[1:]]
        if command == (b"HELLO", 1):
            self.awake = False  # a greeting is answered just as waking is
            self.wake()
        elif command == (b"PING", 0):
            self.wake()
            say("PONG")
        elif command == (b"LED", 2) and 1 <= numbers[0] <= len(self.lights) and numbers[1] <= 255:
            self.wake()
            self.lights[numbers[0] - 1].duty_u16(numbers[1] * 257)
        elif command == (b"TONE", 1):
            self.wake()
            self.sound(numbers[0])

    def sound(self, hz: int) -> None:
        if hz:
            self.buzzer.freq(max(LOWEST_HZ, min(HIGHEST_HZ, hz)))
        self.buzzer.duty_u16(32768 if hz else 0)

    def wake(self) -> None:
        self.heard = ticks_ms()
        if not self.awake:
            self.awake = True
            kbd_intr(-1)  # a stray byte must not stop the box in mid-game
            self.introduce()

    def go_dark(self) -> None:
        self.awake = False
        kbd_intr(CTRL_C)  # which is how mpremote gets in to update this file
        for light in self.lights:
            light.duty_u16(0)
        self.sound(0)


def main() -> None:
    box = Box()
    try:
        box.run()
    finally:
        box.go_dark()


if __name__ == "__main__":
    main()
