"""From a `--panel` value to a panel. Drivers are imported only when they are chosen."""

from pathlib import Path

from hardware.mock import MockPanel, NoPanel
from hardware.panel import WIRING_FILE, Panel, PanelError, Problem

SERIAL_PREFIX = "serial:"


def is_panel_choice(text: str) -> bool:
    names_a_port = text.startswith(SERIAL_PREFIX) and text != SERIAL_PREFIX
    return names_a_port or text in ("auto", "none", "mock", "gpio", "serial")


def choose_panel(choice: str, data: Path) -> tuple[Panel, Problem | None]:
    """The panel, not yet opened. When GPIO cannot be had, the mock stands in and the problem says why."""
    if not is_panel_choice(choice):
        raise ValueError(f"not a panel: {choice!r}")
    if choice == "none":
        return NoPanel(), None
    if choice == "mock":
        return MockPanel(), None
    if choice == "gpio":
        return _gpio_or_mock(data)

    from hardware.auto import AutoPanel
    from hardware.serial_panel import SerialPanel

    if choice != "auto":
        return SerialPanel(choice.partition(":")[2] or None), None
    fallback, problem = _gpio_or_mock(data) if (data / WIRING_FILE).exists() else (MockPanel(), None)
    return AutoPanel(SerialPanel(), fallback), problem


def _gpio_or_mock(data: Path) -> tuple[Panel, Problem | None]:
    from hardware.gpio import GpioPanel
    from hardware.wiring import read_wiring

    try:
        return GpioPanel(read_wiring(data), data), None
    except PanelError as error:
        return MockPanel(), error.problem
