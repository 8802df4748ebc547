"""Turning phones and the hotspot on and off, with a made-up network."""

import socket
from contextlib import contextmanager

import pytest

from companion.clients.phones import server
from companion.clients.phones.phones import Phones
from companion.core import Failure
from companion.engine.engine import Engine
from companion.games import GAMES
from companion.storage.folder import FolderStore
from companion.system import network
from tests.slow.phones.table import eventually

HOME = "192.168.1.20"


class Radio:
    on = False
    fault = ""

    def start(self):
        if self.fault:
            raise Failure(self.fault)
        self.on = True

    def stop(self):
        self.on = False


@pytest.fixture
def radio(monkeypatch, loopback_only):
    radio = Radio()
    monkeypatch.setattr(server, "ADDRESS_SECONDS", 0.02)
    for name, fake in {
        "start_hotspot": radio.start,
        "stop_hotspot": radio.stop,
        "hotspot_is_on": lambda: radio.on,
        "installed_hotspot": lambda: network.Hotspot("Boomtable", "password"),
        "local_address": lambda: network.HOTSPOT_ADDRESS if radio.on else HOME,
    }.items():
        monkeypatch.setattr(network, name, fake)
    return radio


@contextmanager
def powered(folder):
    with Engine(FolderStore(folder, GAMES)) as engine, Phones(engine) as phones:
        phones.open().result()
        yield phones


def settles_at(phones, address):
    eventually(lambda: phones.status.link.startswith(f"http://{address}:") and not phones.status.switching)


def test_phones_are_off_until_switched_on_and_either_choice_is_remembered(tmp_path, radio):
    with powered(tmp_path) as phones:
        assert (phones.status.on, phones.status.link) == (False, "")
        phones.switch(True).result()
        code = phones.status.link.partition("#")[2]
    with powered(tmp_path) as phones:
        assert phones.status.link.endswith(f"/#{code}")
        port = int(phones.status.link.partition("/#")[0].rpartition(":")[2])
        phones.switch(False).result()
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
    with powered(tmp_path) as phones:
        assert not phones.status.on


def test_the_link_follows_the_hotspot_which_comes_back_after_a_power_cut(tmp_path, radio):
    with powered(tmp_path) as phones:
        phones.switch(True).result()
        settles_at(phones, HOME)
        phones.switch_hotspot(True)
        settles_at(phones, network.HOTSPOT_ADDRESS)
    radio.on = False
    with powered(tmp_path) as phones:
        settles_at(phones, network.HOTSPOT_ADDRESS)
        phones.switch_hotspot(False)
        settles_at(phones, HOME)
        phones.switch_hotspot(True)
        settles_at(phones, network.HOTSPOT_ADDRESS)
        phones.switch(False)
        eventually(lambda: not radio.on)


def test_a_hotspot_that_fails_says_why_and_phones_stay_on(tmp_path, radio):
    radio.fault = "Wi-Fi is switched off."
    with powered(tmp_path) as phones:
        phones.switch(True).result()
        phones.switch_hotspot(True)
        settles_at(phones, HOME)
        assert (phones.status.hotspot, phones.status.problem) == (False, radio.fault)
