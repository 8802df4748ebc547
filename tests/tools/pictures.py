"""Takes the docs' pictures from the real screen, the animated one from the demo: `make pictures`."""

import io
from pathlib import Path

from PIL import Image

from companion.engine.commands import StartDemo
from companion.games import GAMES
from companion.games.gobomb.cues import EXPLOSION
from companion.games.race.cues import PLUNDER
from tests.slow.phones.browser import PHONE, Page
from tests.slow.phones.engines import chromium
from tests.slow.phones.table import Served
from tests.slow.screen.driver import Driver
from tests.slow.screen.scenes.race import MID_GAME, spelled
from tests.slow.screen.tour import all_scenes
from tests.slow.screen.window import SIZE

IMAGES = Path(__file__).parents[2] / "docs/images"
STILLS = {"race": "4", "gobomb": "four"}
"""Each game's stop in its scenes."""

HIGHLIGHTS = {"race": PLUNDER, "gobomb": EXPLOSION}
LEAD_IN_SECONDS = 6
FRAME_SECONDS = 0.06
SEED = 1


def grab(ui):
    return (
        Image.frombytes("RGBA", SIZE, ui.pixels()).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    )


def take_still(key):
    for _module, scene in all_scenes([key]):
        with Driver() as ui:
            for stop in scene(ui):
                if stop == STILLS[key]:
                    ui.settle()
                    grab(ui).save(IMAGES / f"{key}.png", optimize=True)


def take_phone():
    """Bo's page, in the middle of a turn of Race."""
    with Served() as table, chromium() as open_tab:
        table.start("race", 4, spelled(MID_GAME)[:-1])
        page = Page(open_tab(PHONE, device_scale_factor=2), table.link).sit("Bo")
        page.tap("Fire at Cy").shows("hand 2 gold").aim("Funds")
        picture = Image.open(io.BytesIO(page.tab.picture())).convert("RGB")
    picture.quantize(255, Image.Quantize.MAXCOVERAGE).save(IMAGES / "phone.png", optimize=True)


def film_demo(key, start=None):
    """The frames from `start` to just after the highlight, and when that came. The seed repeats the game."""
    frames, highlight = [], None
    with Driver(seed=SEED) as ui:
        ui.send(StartDemo((key,), repeat=False))
        while highlight is None or ui.clock.now < highlight.ends + 1.5:
            ui.wait(FRAME_SECONDS)
            now = ui.live
            assert not now.winners, "this seed has no highlight"
            if highlight is None and any(beat.cue is HIGHLIGHTS[key] for beat in now.beats):
                highlight = now
            if start is not None and ui.clock.now >= start:
                frames.append(grab(ui))
    return frames, highlight.since


def main():
    take_phone()
    frames = []
    for key in GAMES:
        take_still(key)
        frames += film_demo(key, film_demo(key)[1] - LEAD_IN_SECONDS)[0]
    samples = Image.new("RGB", (SIZE[0], SIZE[1] * 12))
    for index in range(12):
        samples.paste(frames[index * (len(frames) - 1) // 11], (0, SIZE[1] * index))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "demo.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    main()
