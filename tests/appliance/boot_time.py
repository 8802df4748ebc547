"""Measures the virtual Pi's boot, in its own seconds from the kernel's start. Needs root."""

from tests.appliance import disks
from tests.appliance.virtual_pi import SERVICE, VirtualPi

# As on Raspberry Pi OS Trixie, cloud-init finds its settings on the card.
ADD_CLOUD_INIT = """
    apt-get -qq update
    apt-get -qq install --no-install-recommends cloud-init
    mkdir -p /var/lib/cloud/seed/nocloud
    echo 'instance-id: pi' >/var/lib/cloud/seed/nocloud/meta-data
    echo '#cloud-config' >/var/lib/cloud/seed/nocloud/user-data
    echo 'network: {config: disabled}' >/etc/cloud/cloud.cfg.d/99-no-network.cfg
"""
PROMPT_WAIT_SECONDS = 5


def seconds(pi, event, unit=""):
    return int(pi.shell(f"systemctl show --value --property={event}TimestampMonotonic {unit}")) / 1e6


def first_frame(pi):
    pi.power_on()
    assert pi.service("ActiveState") == "active"
    return seconds(pi, "ActiveEnter", SERVICE)


def login_prompt(pi):
    """The prompt is held back until the boot has finished, or for five seconds."""
    pi.power_on(kernel_settings=f"systemd.mask={SERVICE}")
    pi.shell("systemctl is-system-running --wait")
    return min(seconds(pi, "Finish"), seconds(pi, "ExecMainStart", "getty@tty1") + PROMPT_WAIT_SECONDS)


def main():
    card = disks.new_card()
    disks.image("run", card, ADD_CLOUD_INIT)
    with VirtualPi(card) as pi:
        pi.power_on().shell("systemctl is-system-running --wait || true")
        pi.power_off()
        print(f"First frame with cloud-init: {first_frame(pi):.1f} s", flush=True)
        pi.shell("touch /etc/cloud/cloud-init.disabled")
        pi.power_off()
        print(f"First frame without it: {first_frame(pi):.1f} s", flush=True)
        pi.power_off()
        print(f"Login prompt without it or the table: {login_prompt(pi):.1f} s")


if __name__ == "__main__":
    main()
