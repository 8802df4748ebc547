"""The phones screen, with the real server behind it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest
import segno

from companion.clients.screen.widgets.qr_code import QrCode
from companion.system.network import Hotspot
from tests.slow.phones.table import eventually
from tests.slow.screen.scenes.phones import LINK, show
from tests.slow.screen.window import SIZE


def wait_for(ui, found):
    return eventually(lambda: ui.settle() or found())


def turn_on(ui):
    ui.tap("Phones")
    ui.tap("Turn phones on")
    return wait_for(ui, lambda: ui.screen.ids.link.content)


def from_a_phone(link, message, answer):
    """Sends one message from a page, and gives the future of the first message that is its `answer`."""

    async def converse():
        page, _hash, code = link.partition("#")
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{page}ws") as socket:
            await socket.send_json({"type": "hello", "code": code, "page": True})
            await socket.send_json(message)
            while not answer(heard := await socket.receive_json(timeout=30)):
                pass
            return heard

    return ThreadPoolExecutor(1).submit(asyncio.run, converse())


def file_in(message):
    return message.get("own", {}).get("file")


def test_from_joining_a_phone_takes_a_place_and_the_table_frees_it(ui):
    ui.join("race")
    link = turn_on(ui)
    claim = {"type": "claim", "number": 2, "place": True}
    wait_for(ui, from_a_phone(link, claim, lambda heard: heard["type"] == "done").done)
    wait_for(ui, lambda: "phone away" in ui.texts())
    ui.tap("Done")
    assert "Plays by phone" in ui.texts()
    ui.tap("Phones")
    ui.tap("Free it")
    ui.tap("Free the seat")
    wait_for(ui, lambda: "no phone" in ui.texts())


def test_from_the_menu_the_code_is_renewed_and_a_download_is_allowed(ui):
    ui.start("race", 2)
    ui.tap("menu")
    old = turn_on(ui)
    ui.tap("New code")
    ui.tap("New code")
    link = wait_for(ui, lambda: ui.screen.ids.link.content != old and ui.screen.ids.link.content)
    ui.tap("Back to the game")
    download = from_a_phone(link, {"type": "download", "what": "record"}, file_in)
    wait_for(ui, lambda: any("A phone with no seat asks" in text for text in ui.texts()))
    assert not download.done()
    ui.tap("Allow")
    wait_for(ui, download.done)
    assert file_in(download.result())["path"].startswith("/download/")


def drawn_modules(ui, code, count):
    """Reads a code back from the frame, at the middle of each module."""
    pixels, (width, height) = ui.pixels(), SIZE
    left, bottom = map(int, code.to_window(*code.pos))

    def is_black(x, y):
        return pixels[4 * (y * width + x) : 4 * (y * width + x) + 3] == bytes(3)

    xs, ys = range(left, left + int(code.width)), range(bottom, min(height, bottom + int(code.height)))
    black = [(x, y) for x in xs for y in ys if is_black(x, y)]
    first, last, top = black[0][0], black[-1][0], max(y for _x, y in black)
    step, spare = divmod(last + 1 - first, count)
    assert (spare, step >= 5) == (0, True)
    middles = range(step // 2, step * count, step)
    return [[is_black(first + across, top - down) for across in middles] for down in middles]


@pytest.mark.parametrize("hotspot", [False, True])
def test_the_codes_on_screen_hold_the_link_and_the_wifi_module_for_module(ui, monkeypatch, hotspot):
    wifi = Hotspot("Boomtable-7F3A", "kq7m-x2pd-9whn")
    monkeypatch.setattr("companion.clients.screen.screens.phones.installed_hotspot", lambda: wifi)
    ui.go("phones")
    show(ui, on=True, link=LINK, hotspot=hotspot)
    codes = sorted(ui.widgets(QrCode), key=lambda code: code.x)
    for code, content in zip(codes, [wifi.qr_text] * hotspot + [LINK], strict=True):
        matrix = [list(map(bool, row)) for row in segno.make_qr(content, error="l").matrix]
        assert drawn_modules(ui, code, len(matrix)) == matrix
