"""The colours and sizes. Sizes are pixels at 800×480."""

Colour = tuple[float, float, float, float]


def _rgb(code: int, alpha: float = 1.0) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, alpha


NIGHT = _rgb(0x14161F)  # the ground, wells, and ink on anything bright
PANEL = _rgb(0x232834)
RAISED = _rgb(0x2D3348)  # the panel whose turn it is
KEY = _rgb(0x39415A)
LINE = _rgb(0x4A526B)
SHADE = _rgb(0x08090D, 0.78)
CLEAR = _rgb(0, 0.0)

PAPER = _rgb(0xF5F0E6)
WHITE = _rgb(0xFFFFFF)
MUTED = _rgb(0xB4BACB)

GOLD = _rgb(0xFFC94A)
STONE = _rgb(0xDAB483)
FIRE = _rgb(0xFF7A4D)
EMBER = _rgb(0xBF3209)  # fire, as ink on paper
ICE = _rgb(0x9FD6FF)
MINT = _rgb(0x6FE0B5)

PLAYER_COLOURS = tuple(map(_rgb, (0x45A5E5, 0xF5E83F, 0x57E1A5, 0xE590BB, 0xFB8A39, 0xE7E9FF)))
COLOUR_KEYS = tuple(map(_rgb, (0x3D8BFF, 0xFF8A1F, 0x2FCB5A, 0xFFE030)))  # a handset's, from the top
PLAYER_SHAPES = ("circle", "triangle", "square", "star", "diamond", "heart")

TARGET = 48
SMALLEST_TEXT = 14
BOARD_TEXT = 18
RADIUS = 10
