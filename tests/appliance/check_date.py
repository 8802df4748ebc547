import pytest

from tests.appliance.route import walk

CLOCK_FILE = "/var/lib/systemd/timesync/clock"
TO_DATE = ("Settings", "Machine", "Date and time")


@pytest.mark.arm64
def test_a_date_that_is_set_back_holds_and_network_time_stays_on(pi):
    def year(of=""):
        return int(pi.shell(f"date {of} +%Y"))

    pi.plug_touchscreen()
    pi.shell(f"date --set 2031-06-15; touch {CLOCK_FILE}")
    pi.lay_table()
    walk(pi, *TO_DATE, "year down", "Set the clock")
    pi.until(lambda: year() == 2030, "the new date")
    pi.until(lambda: pi.do("shell", "systemctl is-active systemd-timesyncd")[0] == 0, "network time")
    assert (year(), year(f"--reference {CLOCK_FILE}")) == (2030, 2030)
    assert pi.shell("timedatectl show --value --property=NTP") == "yes"
