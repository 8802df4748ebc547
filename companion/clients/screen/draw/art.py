"""The vectors of `kv/art/`, drawn by SDL at the very size that they are shown at."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from kivy.core.image import _img_sdl2
from kivy.graphics.texture import Texture


@lru_cache(maxsize=300)
def picture(name: str, pixels: int) -> Any:
    """Renders a piece of art as a square texture."""
    return _render(_source(name), pixels)


@lru_cache(maxsize=100)
def corners(radius: int, outline: int, turned: bool) -> Any:
    """Renders a rounded square, filled or outlined, whose middle stretches to make any plate."""
    side = 2 * radius + 4
    inset = outline / 2
    paint = f'fill="none" stroke="#fff" stroke-width="{outline}"' if outline else 'fill="#fff"'
    box = f'x="{inset}" y="{inset}" width="{side - outline}" height="{side - outline}"'
    texture = _render(
        f'<svg viewBox="0 0 {side} {side}"><rect {box} rx="{radius - inset}" {paint}/></svg>', side
    )
    if not turned:
        # It lies on whole pixels, so smoothing would change nothing, and with no GPU it is slow.
        texture.min_filter = texture.mag_filter = "nearest"
    return texture


@cache
def is_coloured(name: str) -> bool:
    """Says whether art has colours of its own. White art takes any tint."""
    return any(code.lower() not in ("fff", "ffffff") for code in re.findall(r'[":]#(\w+)', _source(name)))


@cache
def _source(name: str) -> str:
    return files("kv").joinpath("art", f"{name}.svg").read_text("utf-8")


def _render(svg: str, pixels: int) -> Any:
    sized = svg.replace("<svg", f'<svg width="{pixels}" height="{pixels}"', 1)
    width, height, layout, data, _ = _img_sdl2.load_from_memory(sized.encode())
    texture = Texture.create(size=(width, height), colorfmt=layout)
    texture.blit_buffer(data, colorfmt=layout)
    texture.flip_vertical()
    return texture
