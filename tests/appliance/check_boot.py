import pytest
from PIL import Image

from tests.appliance.pictures import changed_share, still_picture
from tests.appliance.route import home_picture


@pytest.mark.arm64
def test_it_boots_to_the_home_screen_through_drm(pi):
    shown = still_picture(pi)
    pi.screenshot("home")
    with Image.open(home_picture(pi.size)) as expected:
        assert changed_share(shown, expected.convert("RGB")) < 0.01
    assert any(name.startswith("/dev/dri/card") for name in pi.open_files())
    assert (pi.service("NRestarts"), pi.shell("systemctl --failed --plain --no-legend")) == ("0", "")
    print(pi.as_owner("boomtable doctor"))


def test_with_phones_off_nothing_listens(pi):
    assert pi.service("ActiveState") == "active"
    assert pi.listeners() == ""
