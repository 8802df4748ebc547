import numpy as np
import pytest

from kv import theme
from tests.appliance.pictures import mask, still_picture
from tests.appliance.route import walk
from tests.appliance.virtual_pi import DATA, PANEL, PORTRAIT, SERVICE, TELEVISION

TO_TOUCH_CHECK = ("Settings", "Machine", "Hardware test", "Touch check")


@pytest.mark.parametrize(
    ("panel", "rotation", "kind"),
    [(PANEL, 0, "multi"), (PANEL, 0, "single"), (PANEL, 180, "multi"), (PORTRAIT, 90, "multi"), (PORTRAIT, 270, "single")],
    ids=str,
)
def test_taps_land_in_every_corner_of_a_touchscreen_that_comes_late(pi, rotation, kind):
    """The finger goes where the screenshot has the target, and only a hit moves the target on."""
    pi.shell(f"systemctl start {SERVICE}; rm -f {DATA}/*.db* {DATA}/*.toml")
    pi.set_flags(f"--rotate {rotation}")
    first_run = pi.service("InvocationID")
    pi.do("plug_touchscreen", kind == "multi")
    pi.until(lambda: pi.service("InvocationID") != first_run, "the table to start again")
    pi.shell(f"systemctl start {SERVICE}")
    still_picture(pi)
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


@pytest.mark.parametrize("panel", [TELEVISION], ids=str)
def test_a_4k_television_is_drawn_at_1080p(pi):
    assert pi.shell("head -qn 1 /sys/class/drm/card*-*/modes") == "3840x2160"
    pi.wait(2)
    picture = pi.screenshot("television")
    assert picture.size == (1920, 1080)
    assert mask(picture, theme.NIGHT)[:, 1500:].any()
