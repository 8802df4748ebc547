from pathlib import Path
from unittest.mock import Mock, patch

from companion.core.language import _
from companion.feedback.voices import ESPEAK, Voice
from companion.system.audio import HDMI, JACK, USB, Card
from companion.system.computer import Finding, Level
from companion.system.panels import problem_fix, problem_sentence
from hardware.panel import Cause, Problem, Status
from tests.slow.screen.machine import THREE_ON_GPIO, finish_background

PROBLEM = Problem(Cause.PIN_BUSY, "buttons.pins", "GPIO13")


def groups(ui):
    ui.change(memory_aid=True, quiet=True)
    ui.go("settings")
    yield "screen"
    for art, group in (("cards", "play"), ("speaker", "cues"), ("power", "machine")):
        ui.tap(art)
        yield group
    ui.screen.ask_to_power_off()
    yield "power-off"
    ui.go("about")
    yield "about"
    ui.go("date")
    yield "date"


def sound(ui):
    cards = [Card("a", "UACDemoV1.0", USB), Card("b", "vc4-hdmi-0", HDMI), Card("c", "vc4-hdmi-1", HDMI)]
    for moment, found in (("silent", []), ("cards", [*cards, Card("d", "bcm2835 Headphones", JACK)])):
        with patch("companion.clients.screen.screens.settings.cards_to_try", return_value=found):
            ui.go("sound")
            yield f"sound-{moment}"
        ui.buttons.sound = Mock(**{"voice.return_value": Voice(ESPEAK, "")})


def hardware(ui):
    ui.buttons.problem = PROBLEM
    ui.go("hardware")
    yield "hardware-mock"
    names = dict.fromkeys((1, 2, 3, 4), "Buzz!") | {5: "Generic USB Joystick"}
    ui.panel.status = Status("usb", True, tuple(names), names, keys=(1, 2, 3, 4), untaught=("USB Gamepad",))
    ui.key_press(3, 2)
    yield "hardware-usb"
    ui.panel.status = THREE_ON_GPIO
    ui.panel.push(2)
    ui.wait(11, step=1)
    yield "hardware-stuck"
    ui.tap("restart")
    ui.press(3)
    yield "hardware-clockwise"
    ui.go("touch_check")
    ui.screen.ids.targets.hits = 1
    ui.tap((30, 50))
    yield "touch-check"


def doctor(ui):
    seen, fix = problem_sentence(PROBLEM), problem_fix(PROBLEM)
    levels = [*Level, Level.OK, Level.WARNING, Level.OK, Level.NOTE]
    report = [Finding(_("Button box"), level, seen, fix if level > Level.NOTE else "") for level in levels]
    with patch("companion.system.health.check_machine", return_value=report):
        ui.go("doctor", folder=Path("data"))
        finish_background(ui)
    yield "doctor"
