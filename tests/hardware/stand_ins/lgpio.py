"""As much of lgpio as gpiozero's own driver uses, with the real one's limits, errors and litter."""

from pathlib import Path
from types import SimpleNamespace

Path(".lgd-nfy0").touch()

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
OUTPUT = 2

board = SimpleNamespace(allowed=True, open=False, busy=set(), modes={}, pwm={}, debounce={}, callbacks={})


class error(Exception):  # noqa: N801
    pass


def gpiochip_open(chip):
    if not board.allowed:
        raise error("can not open gpiochip")
    board.open = True
    return 1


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


def gpio_set_debounce_micros(handle, gpio, micros):
    board.debounce[gpio] = micros


def tx_pwm(handle, gpio, hz, percent):
    if hz and not 0.1 <= hz <= 10_000:
        raise error("bad PWM frequency")
    board.pwm[gpio] = (hz, percent)


def callback(handle, gpio, edges, function):
    board.callbacks[gpio] = function
    return SimpleNamespace(cancel=lambda: board.callbacks.pop(gpio))
