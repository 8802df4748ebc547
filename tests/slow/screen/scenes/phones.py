from unittest.mock import patch

from companion.clients.phones.phones import Status
from companion.core.language import _
from companion.engine.commands import Ask, Connect
from companion.system.network import Hotspot

LINK = "http://192.168.100.200:8266/#" + "0123456789abcdef" * 2
HOTSPOT = Hotspot("Boomtable-7F3A", "kq7m-x2pd-9whn")


def show(ui, **status):
    ui.app.phones.status = Status(short_code="4821", **status)
    ui.screen.phones_changed()
    ui.settle()


def codes_and_seats(ui):
    ui.start("gobomb", 6)
    phones = [ui.phone(seat) for seat in range(1, 5)]
    for phone in phones[2:]:
        phone.do(Connect, False)
    ui.go("menu")
    yield "menu"
    ui.tap("phone")
    yield "off"
    show(ui, on=True, link=LINK, local_only=True)
    yield "no-network"
    with patch("companion.clients.screen.screens.phones.installed_hotspot", lambda: HOTSPOT):
        show(ui, on=True, link=LINK)
        yield "on"
        show(ui, on=True, link=LINK, hotspot=True)
        yield "hotspot"
    ui.tap("('free', 1)")
    yield "free"
    ui.tap(_("Keep it"))
    phones[0].do(Ask, "backup")
    yield "download"
