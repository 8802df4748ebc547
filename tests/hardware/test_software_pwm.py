from random import Random

import pytest

from hardware.gpio import SoftwarePwm


class Output:
    """`running` is lgpio's list, the newest first."""

    def __init__(self, running):
        self._running, self._hz, self.value = running, None, 0

    @property
    def frequency(self):
        return self._hz

    @frequency.setter
    def frequency(self, hz):
        if hz and not self._hz:
            self._running.insert(0, self)
        elif self._hz and not hz:
            assert self._running == [self] or self._running[0] is not self, "this can hang lgpio"
            self._running.remove(self)
            self.value = "as it happened to be"
        self._hz = hz


@pytest.mark.parametrize("seed", range(5))
def test_the_newest_pwm_is_never_stopped_in_company_and_steady_outputs_need_none(seed):
    chance, running, pwm = Random(seed), [], SoftwarePwm()
    wanted = {Output(running): 0 for _ in range(4)}
    for _ in range(500):
        output, hz = chance.choice(list(wanted)), chance.choice((200, 880))
        wanted[output] = chance.choice((0, 1, 0.5))
        pwm.drive(output, wanted[output], hz)
        assert {each: each.value for each in wanted} == wanted
        assert wanted[output] != 0.5 or output.frequency == hz
        assert bool(running) == (0.5 in wanted.values())
