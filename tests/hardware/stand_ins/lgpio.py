"""As much of lgpio as gpiozero's own driver uses, with the real one's limits, errors and litter."""

from pathlib import Path
from types import SimpleNamespace

Path(".lgd-nfy0").touch()

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
OUTPUT = 2

board = SimpleNamespace(allowed=True, open=False, busy=set(), modes={}, pwm={}, debounce={}, callbacks={})
board.labels, board.levels = {0: "pinctrl-bcm2711"}, {}


class error(Exception):  # noqa: N801
    pass


def gpiochip_open(chip):
    if not board.allowed or chip not in board.labels:
        raise error("can not open gpiochip")
    board.open = board.labels[chip]
    return chip


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", board.labels[handle]]


def gpiochip_close(handle):
    board.open = False


def gpio_claim_input(handle, gpio, flags=0):
    if gpio in board.busy:
        raise error("GPIO busy")
    board.modes[gpio] = flags


def gpio_claim_output(handle, gpio):
    board.modes[gpio] = OUTPUT


def gpio_claim_alert(handle, gpio, edges, flags):
    board.modes[gpio] = flags


def gpio_free(handle, gpio):
    del board.modes[gpio]


def gpio_get_mode(handle, gpio):
    return board.modes[gpio]


def gpio_read(handle, gpio):
    return board.modes[gpio] == SET_PULL_UP


def gpio_write(handle, gpio, level):
    board.levels[gpio] = level


def gpio_set_debounce_micros(handle, gpio, micros):
    board.debounce[gpio] = micros


def tx_pwm(handle, gpio, hz, percent):
    if hz and not 0.1 <= hz <= 10_000:
        raise error("bad PWM frequency")
    board.pwm[gpio] = (hz, percent)
    board.levels[gpio] = "any"


def callback(handle, gpio, edges, function):
    board.callbacks[gpio] = function
    return SimpleNamespace(cancel=lambda: board.callbacks.pop(gpio))
