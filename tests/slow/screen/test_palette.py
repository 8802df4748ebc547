"""Contrast by WCAG 2, and the players' colours as people with each kind of dichromacy see them."""

import math
from itertools import combinations, product

import pytest

from kv import theme

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
"""Scaled so that white is 1, 1, 1."""

PLAINLY_DIFFERENT = 20
"""In CIE76 units, where 2.3 is just noticeable."""

INKS = (
    theme.PAPER,
    theme.MUTED,
    theme.GOLD,
    theme.STONE,
    theme.FIRE,
    theme.ICE,
    theme.MINT,
    *theme.PLAYER_COLOURS,
)


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def xyz(colour, sight):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour[:3]]
    return times(TO_XYZ, times(SIGHTS[sight], linear))


def lab(colour, sight):
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in xyz(colour, sight))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def test_every_ink_has_contrast_on_every_ground():
    for ink, ground in product(INKS, (theme.NIGHT, theme.PANEL, theme.RAISED)):
        assert (xyz(ink, "usual")[1] + 0.05) / (xyz(ground, "usual")[1] + 0.05) >= 4.5, (ink, ground)
    assert (xyz(theme.MUTED, "usual")[1] + 0.05) / (xyz(theme.KEY, "usual")[1] + 0.05) >= 4.5


@pytest.mark.parametrize("sight", SIGHTS)
def test_no_two_players_look_alike(sight):
    colours = [lab(colour, sight) for colour in theme.PLAYER_COLOURS]
    assert min(math.dist(*pair) for pair in combinations(colours, 2)) >= PLAINLY_DIFFERENT
