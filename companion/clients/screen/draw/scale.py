"""The one scale. Everything is measured for 800×480, and a wider window has room to spare."""

DESIGN_SIZE = (800, 480)

_factor = 1.0


def fit(width: float, height: float) -> None:
    global _factor
    _factor = max(0.1, min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1]))


def px(units: float) -> float:
    """Converts design units to the window's pixels."""
    return units * _factor


def units(pixels: float) -> float:
    return pixels / _factor
