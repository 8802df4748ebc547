"""The hotspot. A table runs without it, so its faults are only warnings."""

from functools import partial

from companion.core.language import _
from companion.system.health.finding import Finding, Level, Machine
from companion.system.network import hotspot_is_on, hotspot_obstacle, installed_hotspot


def check_hotspot(machine: Machine) -> Finding:
    found = partial(Finding, _("Hotspot"))
    if obstacle := hotspot_obstacle(machine.run, machine.root):
        return found(Level.WARNING if obstacle.fix else Level.NOTE, *obstacle)
    hotspot = installed_hotspot(machine.root)
    if hotspot and hotspot_is_on(machine.run):
        return found(Level.OK, _("On, as {name}.").format(name=hotspot.name))
    return found(Level.NOTE, _("Set up, and off."))
