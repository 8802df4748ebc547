"""Which sound card the table plays through, found by opening each in the table's own order."""

from functools import partial

from companion.core.language import _
from companion.system.commands import CommandFailed, python_command
from companion.system.folders import service_is_installed
from companion.system.health.finding import Finding, Level, Machine
from companion.system.sound_cards import SYSTEM_OUTPUT, cards_to_try


def check_sound(machine: Machine, picked: str = "") -> Finding:
    found = partial(Finding, _("Sound"))
    environ = {"SDL_AUDIODRIVER": "alsa"} if service_is_installed(machine.root) else machine.environ
    failures = []
    for card in cards_to_try(picked, environ, machine.root, machine.platform):
        try:
            # In a process of its own, since the table may have this one's mixer open.
            machine.run(python_command("companion.system.sound_mixer", card.id))
        except CommandFailed as failure:
            if card != SYSTEM_OUTPUT:
                failures.append(_("{card} does not open ({reason}).").format(card=card.name, reason=failure))
            continue
        if not failures:
            return found(Level.OK, f"{card.name}." if card.name else _("The system’s own output."))
        failures.append(_("{card} plays instead.").format(card=card.name))
        break
    if failures:
        fix = _("Close whatever is playing through it, and check that this user is in the group audio.")
        return found(Level.WARNING, " ".join(failures), fix)
    return found(
        Level.NOTE, _("No sound card was found."), _("Plug in a USB speaker for effects and a voice.")
    )
