from unittest.mock import patch

from companion.clients.phones.status import DownloadRequest, PhoneSeat, Status
from companion.system.network import Hotspot

LINK = "http://192.168.100.200:8266/#" + "0123456789abcdef" * 2
HOTSPOT = Hotspot("Boomtable-7F3A", "kq7m-x2pd-9whn")


def show(ui, **status):
    ui.app.phones.status = Status(**status)
    ui.screen.phones_changed()
    ui.settle()


def codes_and_seats(ui):
    ui.start("gobomb", 6)
    seats = tuple(
        PhoneSeat(number, name, seat, number < 5, number < 3)
        for number, (name, seat) in enumerate(zip(ui.names, ui.table.now.seats, strict=True), 1)
    )
    ui.go("menu")
    yield "menu"
    ui.tap("phone")
    yield "off"
    show(ui, on=True, link=LINK, local_only=True)
    yield "no-network"
    with patch("companion.clients.screen.screens.menu.phones.installed_hotspot", lambda: HOTSPOT):
        show(ui, on=True, link=LINK, seats=seats[:3])
        yield "on"
        show(ui, on=True, link=LINK, seats=seats, hotspot=True)
        yield "hotspot"
    ui.tap("('free', 1)")
    yield "free"
    ui.app.phones.on_download(
        DownloadRequest("A phone asks for a backup of all games and settings, with their secrets.", id)
    )
    yield "download"
