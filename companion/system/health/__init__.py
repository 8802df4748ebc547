"""Whether the table can run on this machine: the report of `boomtable doctor`, and of the menu."""

from pathlib import Path

from companion.system.health.data import check_data
from companion.system.health.devices import check_display, check_touch
from companion.system.health.finding import Finding, Level, Machine
from companion.system.health.hotspot import check_hotspot
from companion.system.health.panel import check_box, check_gpio
from companion.system.health.service import check_service, service_properties
from companion.system.health.sound import check_sound
from hardware.panel import Status

__all__ = ["Finding", "Level", "check_machine"]


def check_machine(
    data: Path,
    panel: Status | None = None,
    choice: str = "auto",
    machine: Machine | None = None,
    sound_card: str = "",
) -> list[Finding]:
    """One finding for each subject, in the language now spoken. It runs a few system tools.

    A running table passes its panel's status, because it holds the port and the pins. Without one they are
    tried here, as `choice` (the value of `--panel`) asks, unless the service has them.
    """
    machine = machine or Machine()
    service = service_properties(machine)
    in_service_hands = service.get("ActiveState") in ("active", "activating")
    return [
        check_display(machine, drawn=panel is not None or service.get("ActiveState") == "active"),
        check_touch(machine),
        check_gpio(data, panel, choice, in_service_hands),
        check_box(panel, choice, in_service_hands),
        check_sound(machine, sound_card),
        check_data(data),
        check_service(machine, service),
        check_hotspot(machine),
    ]
