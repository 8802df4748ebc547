import numpy as np
import pytest

from kv import theme
from tests.appliance.pictures import mask, still_picture
from tests.appliance.route import walk
from tests.appliance.virtual_pi import PANEL

PORTRAIT = (480, 800)
TO_TOUCH_CHECK = ("Settings", "Machine", "Hardware test", "Touch check")


@pytest.mark.parametrize("multitouch", [True, False], ids=["multi", "single"])
@pytest.mark.parametrize(("panel", "rotation"), [(PANEL, 0), (PANEL, 180), (PORTRAIT, 90), (PORTRAIT, 270)])
def test_taps_land_in_every_corner(pi, rotation, multitouch):
    """The finger goes where the screenshot has the target, and only a hit moves the target on."""
    pi.plug_touchscreen(multitouch)
    pi.lay_table(flags=f"--rotate {rotation}")
    walk(pi, *TO_TOUCH_CHECK, rotation=rotation)
    corners = set()
    for _ in range(4):
        rows, columns = np.nonzero(mask(still_picture(pi), theme.GOLD))
        across, down = columns.mean() / pi.size[0], rows.mean() / pi.size[1]
        assert min(abs(across - 0.5), abs(down - 0.5)) > 0.35
        corners.add((across > 0.5, down > 0.5))
        pi.do("tap", across, down)
    finished = still_picture(pi)
    assert (len(corners), mask(finished, theme.GOLD).any(), mask(finished, theme.MINT).any()) == (
        4,
        False,
        True,
    )


@pytest.mark.parametrize("panel", [(3840, 2160)])
def test_a_4k_television_is_drawn_at_1080p(pi):
    pi.lay_table()
    assert pi.shell("head -qn 1 /sys/class/drm/card*-*/modes") == "3840x2160"
    pi.wait(5)
    picture = pi.screenshot("television")
    assert picture.size == (1920, 1080)
    assert mask(picture, theme.GOLD)[:, 1500:].any()
