"""Starts and stops lgpio's software PWM, in an order that its thread survives."""

from typing import Any

# lgpio applies a new level at the end of the running cycle, so this also bounds a light's delay.
PWM_HZ = 200


class SoftwarePwm:
    """Drives gpiozero's PWM outputs. Off and full are plain levels, since PWM keeps writing a steady line.

    When lgpio 0.2 drops the newest PWM, it loses the others' timing, and now and then its thread spins for
    ever. So the newest goes on, at its steady level, for as long as it has company.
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
