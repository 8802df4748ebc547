"""panel.toml: which parts are on which of the Pi's pins."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from hardware.panel import BUTTONS, WIRING_FILE, Cause, PanelError, Problem

HEADER_PINS = range(28)
LARGEST_FILE = 64 * 1024

DEFAULT_TEXT = """\
# The buttons, lights and buzzer on this Raspberry Pi's header.
# Pins are GPIO (BCM) numbers, not positions on the header. Start Boomtable again after a change.
# Delete a whole section if the box has no such parts.

[buttons]
# Up to six, button 1 first.
pins = [5, 6, 13, 19, 26, 16]
# "low": a press joins the pin to ground. "high": a press joins it to 3.3 V. Never to 5 V.
active = "low"

[lights]
# Up to six, in the same order as the buttons. A lamp needs a driver such as a ULN2803.
pins = [17, 27, 22, 23, 24, 25]
# "high": lit when the pin is at 3.3 V, as with a ULN2803. "low": lit when it is at ground.
active = "high"

[buzzer]
# "passive" plays notes, "active" has one note of its own, and with "none" a speaker is used.
kind = "passive"
pin = 18
# "high" with an NPN transistor. "low" with a module that sounds when its input is at ground.
active = "high"
"""


class Part(NamedTuple):
    """One section of the file: alike parts, by their pins."""

    key: str
    pins: tuple[int, ...]
    active_high: bool


class Wiring(NamedTuple):
    buttons: Part
    lights: Part
    buzzer: Part
    passive_buzzer: bool


def create_default(data: Path) -> Path:
    """Write the commented file, unless there is one already."""
    path = data / WIRING_FILE
    if not path.exists():
        data.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_text(DEFAULT_TEXT, encoding="utf-8")
        draft.replace(path)
    return path


def read_wiring(data: Path) -> Wiring:
    """The data folder's wiring, or the default one if it has no file. Raises PanelError."""
    try:
        with (data / WIRING_FILE).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        content = b""
    except OSError as error:
        raise _fault(Cause.UNREADABLE, WIRING_FILE, error.strerror or error) from error
    if len(content) > LARGEST_FILE:
        raise _fault(Cause.NOT_TOML, WIRING_FILE, f"> {LARGEST_FILE // 1024} KiB")
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    return parse_wiring(content.decode(encoding, errors="replace"))


def parse_wiring(text: str) -> Wiring:
    """A missing key takes its default, a missing section means no such parts, and no sections means all."""
    defaults = tomllib.loads(DEFAULT_TEXT)
    try:
        given = tomllib.loads(text) or defaults
    except (ValueError, RecursionError) as error:
        raise _fault(Cause.NOT_TOML, WIRING_FILE, error) from error
    _check_keys(given, defaults)
    absent = {"pins": [], "kind": "none"}
    buttons, lights, buzzer = (values | given.get(name, absent) for name, values in defaults.items())
    kind = _one_of("buzzer.kind", buzzer["kind"], ("passive", "active", "none"))
    buzzer_pins = (
        () if kind == "none" else (_pin("buzzer.pin", buzzer["pin"], example=defaults["buzzer"]["pin"]),)
    )
    wiring = Wiring(
        _row("buttons", buttons, example=defaults["buttons"]["pins"]),
        _row("lights", lights, example=defaults["lights"]["pins"]),
        Part("buzzer.pin", buzzer_pins, _is_active_high("buzzer", buzzer)),
        passive_buzzer=kind == "passive",
    )
    _check_no_pin_twice(wiring.buttons, wiring.lights, wiring.buzzer)
    return wiring


def _check_keys(given: dict[str, Any], defaults: dict[str, Any]) -> None:
    for name, section in given.items():
        if name not in defaults:
            full_keys = [f"{known}.{key}" for known in defaults for key in defaults[known]]
            raise _fault(Cause.UNKNOWN_KEY, name, _nearest(name, [*defaults, *full_keys]))
        if not isinstance(section, dict):
            raise _fault(Cause.BAD_VALUE, name, f"[{name}]")
        for key in section:
            if key not in defaults[name]:
                nearest = _nearest(key, list(defaults[name]))
                raise _fault(Cause.UNKNOWN_KEY, f"{name}.{key}", nearest and f"{name}.{nearest}")


def _nearest(word: str, known: list[str]) -> str:
    return "".join(get_close_matches(word.lower(), known, n=1))


def _row(name: str, section: dict[str, Any], example: list[int]) -> Part:
    key, pins = f"{name}.pins", section["pins"]
    if not isinstance(pins, list) or len(pins) > len(BUTTONS):
        raise _fault(Cause.BAD_VALUE, key, example)
    return Part(key, tuple(_pin(key, pin, example) for pin in pins), _is_active_high(name, section))


def _pin(key: str, value: object, example: object) -> int:
    # TOML's hexadecimal numbers can be too long even to print.
    if type(value) is not int or value.bit_length() > 64:
        raise _fault(Cause.BAD_VALUE, key, example)
    if value not in HEADER_PINS:
        raise _fault(Cause.NO_SUCH_PIN, key, pin_name(value))
    return value


def _is_active_high(name: str, section: dict[str, Any]) -> bool:
    return _one_of(f"{name}.active", section["active"], ("high", "low")) == "high"


def _one_of(key: str, value: object, words: tuple[str, ...]) -> str:
    if isinstance(value, str) and value.lower() in words:
        return value.lower()
    raise _fault(Cause.BAD_VALUE, key, " / ".join(f'"{word}"' for word in words))


def _check_no_pin_twice(*parts: Part) -> None:
    used = set()
    for part in parts:
        for pin in part.pins:
            if pin in used:
                raise _fault(Cause.PIN_TWICE, part.key, pin_name(pin))
            used.add(pin)


def pin_name(pin: int) -> str:
    return f"GPIO{pin}"


def _fault(cause: Cause, key: str, detail: object) -> PanelError:
    return PanelError(Problem(cause, key, str(detail)))
