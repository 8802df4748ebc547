import numpy as np
import pytest

from kv import theme
from tests.appliance.pictures import changed_share, mask, still_picture
from tests.appliance.route import walk
from tests.appliance.virtual_pi import PANEL, PORTRAIT, SERVICE

TO_TOUCH_CHECK = ("Settings", "Machine", "Hardware test", "Touch check")


@pytest.mark.parametrize(
    ("panel", "rotation", "kind"),
    [
        (PANEL, 0, "multi"),
        (PANEL, 180, "single"),
        (PORTRAIT, 90, "multi"),
        (PORTRAIT, 270, "single"),
    ],
    ids=str,
)
def test_taps_land_in_every_corner(pi, rotation, kind):
    """The finger goes where the screenshot has the target, and only a hit moves the target on."""
    pi.plug_touchscreen(kind == "multi")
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


def test_a_still_screen_sleeps_until_a_touchscreen_or_mouse_that_came_late_wakes_it(pi):
    def wakes(*action):
        """How often a second the screen's thread wakes, in the moment after the action."""
        still_picture(pi)
        return pi.do("wakes_after", int(pi.service("MainPID")), *action)

    pi.do("unplug")
    pi.lay_table()
    first_run = pi.service("InvocationID")
    pi.do("plug_touchscreen", True)
    pi.until(lambda: pi.service("InvocationID") != first_run, "the table to start again")
    pi.shell(f"systemctl start {SERVICE}")
    pi.do("plug_mouse")
    pi.wait(3)
    still = wakes(3, "sleep", 0)
    # A loop that only polls would not see all three so soon.
    tapped = min(wakes(0.2, "tap", 0.5, 0.005) for _ in range(3))
    nudged = min(wakes(0.2, "nudge_mouse") for _ in range(3))
    print(f"Wakes a second: {still:.0f} when still, {tapped:.0f} after a tap, {nudged:.0f} after the mouse")
    assert still < 10 < 25 < min(tapped, nudged)
    before = pi.screenshot()
    walk(pi, "Settings")
    assert changed_share(before, pi.screenshot()) > 0.1
