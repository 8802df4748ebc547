import pytest

from companion.system.display import Backlight
from tests.system.fake_pi import FakePi


@pytest.mark.parametrize(("fraction", "level"), [(1, 31), (0.5, 16), (0.001, 1), (0, 0), (-1, 0), (7, 31)])
def test_a_fraction_becomes_one_of_the_lamps_steps(pi, fraction, level):
    lamp = pi.backlight(31)
    Backlight(pi.root).set(fraction)
    assert int(lamp.read_text()) == level


def test_an_hdmi_screen_has_none(pi):
    assert not Backlight(pi.root).available


def test_a_laptops_backlight_is_left_alone(tmp_path):
    lamp = FakePi(tmp_path, model="").backlight(255)
    Backlight(tmp_path).set(0.1)
    assert int(lamp.read_text()) == 255


def test_a_failed_write_does_not_stop_the_next(pi):
    lamp = pi.backlight(255)
    backlight = Backlight(pi.root)
    lamp.unlink()
    lamp.mkdir()
    backlight.set(0.5)
    lamp.rmdir()
    backlight.set(0.2)
    assert int(lamp.read_text()) == 51
