"""The sound cards that can play, and the order in which to try them."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.system.display import has_desktop
from companion.system.sysfs import ROOT, read

USB, OTHER, HDMI, JACK = range(4)

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.+)$", re.MULTILINE)
_PLAYBACK = re.compile(r"^(\d+)-\d+: .* playback \d+", re.MULTILINE)
_PI_HDMI = re.compile(r"vc4hdmi(\d?)")


class Card(NamedTuple):
    """`id` is ALSA's name for the card, which unlike its number is the same after a restart."""

    id: str
    name: str
    kind: int = OTHER


SYSTEM_OUTPUT = Card("", "")
"""Whatever a desktop, or ALSA's own configuration, plays through."""


def cards_to_try(
    picked: str = "", environ: Mapping[str, str] = os.environ, root: Path = ROOT, platform: str = sys.platform
) -> list[Card]:
    """The picked card if it is there, then USB, a sound board, HDMI with a screen on it, and the jack."""
    driver = environ.get("SDL_AUDIODRIVER", "").lower()
    through_alsa = driver == "alsa" if driver else not has_desktop(environ, platform)
    listed = _CARD.findall(read(root / "proc/asound/cards")) if through_alsa else []
    if not listed:
        return [SYSTEM_OUTPUT]
    can_play = set(map(int, _PLAYBACK.findall(read(root / "proc/asound/pcm"))))
    cards = [
        Card(card_id, name.strip(), _kind(card_id, module))
        for number, card_id, module, name in listed
        if int(number) in can_play and not _is_empty_hdmi_port(card_id, root)
    ]
    return sorted(cards, key=lambda card: (card.id != picked, card.kind))


def _kind(card_id: str, module: str) -> int:
    if module == "USB-Audio":
        return USB
    if "hdmi" in f"{card_id} {module}".lower():
        return HDMI
    return JACK if module.startswith("bcm2835") else OTHER


def _is_empty_hdmi_port(card_id: str, root: Path) -> bool:
    if not (port := _PI_HDMI.fullmatch(card_id)):
        return False
    statuses = root.glob(f"sys/class/drm/card*-HDMI-A-{int(port[1] or 0) + 1}/status")
    return "connected" not in map(read, statuses)
