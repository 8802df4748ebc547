"""What the group has chosen, remembered from one evening to the next."""

from collections.abc import Mapping
from typing import Any, NamedTuple

PACES = {"usual": 1.0, "easy": 1.5, "slow": 2.2}


class Settings(NamedTuple):
    """The volume and brightnesses are percentages, and `turn_clock` is seconds, or 0 for none.

    `button_order` is the buttons clockwise round the table. A `rotation` of -1 turns to landscape.
    `count_on` is `table` or `screen`, as the flag has it.
    `voice` is `off`, `highlights` or `steps`. An empty `sound_card` means the best one.
    """

    language: str = "en"
    light_brightness: int = 100
    screen_brightness: int = 100
    mute: bool = False
    quiet: bool = False
    volume: int = 80
    sound_card: str = ""
    voice: str = "highlights"
    pace: str = "usual"
    reduced_motion: bool = False
    no_flashing: bool = False
    table_flat: bool = False
    memory_aid: bool = False
    turn_clock: int = 0
    count_on: str = "table"
    rotation: int = -1
    button_order: tuple[int, ...] = (1, 2, 3, 4, 5, 6)

    @property
    def slowness(self) -> float:
        return PACES.get(self.pace, 1.0)


def read_settings(stored: Mapping[str, Any]) -> Settings:
    """A stored value of the wrong kind counts as not chosen."""
    chosen: dict[str, Any] = {}
    for key, default in Settings._field_defaults.items():
        value = stored.get(key)
        if isinstance(value, list):
            value = tuple(value)
        if type(value) is type(default):
            chosen[key] = value
    return Settings(**chosen)
