"""What keeps a stranger out, and a bad client from harming the table."""

import select
import socket
import time

import aiohttp
import pytest

from companion.clients.phones import server, sockets
from companion.engine.commands import REDO, UNDO
from tests.slow.phones.table import Served, eventually


@pytest.mark.parametrize(
    "first", ['{"type": "hello", "code": "0"}', '{"type": "hello"}', '{"type": "sit", "seat": 1}', b"", None]
)
def test_without_the_code_the_socket_is_closed_with_nothing_sent(table, monkeypatch, first):
    monkeypatch.setattr(sockets, "HELLO_SECONDS", 0.1 if first is None else 30)
    table.start("race", 2)
    stranger = table.connect()
    if first is not None:
        stranger.send_raw(first)
    assert stranger.closing()[0] == []


def test_http_serves_the_same_whatever_the_game_and_nothing_but_the_page(table):
    paths = ("/", "/setup.json", "/main.js", "/sounds/cannon.wav")
    before = [table.get(path)[::2] for path in paths]
    table.start("race", 2)
    assert [table.get(path)[::2] for path in paths] == before
    assert {status for status, _body in before} == {200}
    for path in ("/site.py", "/..%2fsite.py", "/sounds/..%2f__init__.py", "/download/", "/download/0"):
        assert table.get(path)[0] == 404
    policy = table.get("/")[1]["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert "*" not in policy


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://other.test"}, {"Origin": "null"}, {"Host": "other.test"}, {"Host": "a;b"}]
)
def test_a_foreign_origin_or_host_is_refused(table, headers):
    assert table.get("/", **headers)[0] == 403
    with pytest.raises(aiohttp.WSServerHandshakeError):
        table.connect(headers=headers)
    assert table.get("/", Origin=table.url)[0] == 200


def test_a_message_over_4_kib_closes_its_socket_with_the_reason(table):
    phone = table.phone()
    phone.send_raw(" " * 4096)
    assert phone.next()["reason"] == "unreadable"
    phone.send_raw(" " * 4097)
    assert phone.closing() == ([], 1009, "A message may have at most 4 KiB.")


def test_a_flood_closes_its_socket_and_the_game_goes_on(monkeypatch):
    monkeypatch.setattr(sockets, "SECOND", 600)
    with Served() as table:
        table.start("race", 2)
        ana, flood = table.phone(1), table.phone()
        for _ in range(20):
            flood.send(type="undo", revision=0)
            assert flood.next()["type"] == "refused"
        flood.send(type="undo", revision=0)
        assert flood.closing() == ([], 1008, "At most 20 messages a second may be sent.")
        assert ana.do("move", "1 funds") is None


def test_the_33rd_socket_is_turned_away_until_one_leaves(table):
    phones = [table.phone() for _ in range(32)]
    assert table.connect().closing() == ([], 1013, "The table already has 32 connections.")
    phones.pop().close()
    assert phones[0].sync() == []
    assert table.phone().view["seat"] is None


def test_a_client_that_never_reads_is_cut_off_while_the_others_miss_nothing(table, monkeypatch):
    monkeypatch.setattr(sockets, "MOST_UNSENT", 20_000)
    table.start("race", 2, ["1 funds"])
    ana, deaf = table.phone(1), table.phone(2, page=True)
    transport = deaf.socket._conn.transport
    table.loop.call_soon_threadsafe(transport.pause_reading)
    changes = 0
    while table.view.phones[1].here:
        for command in (UNDO, REDO):
            table.choose(command)
            changes += 1
            assert ana.next()["position"]["moves"] == (command == REDO)
        assert changes < 400, "what it has not read is piling up"


def test_silent_connections_make_way_for_a_phone(table, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 8)
    seated = table.phone()
    silent = [socket.create_connection(("127.0.0.1", table.port), 30) for _ in range(20)]
    assert table.get("/")[0] == 200
    table.phone()
    eventually(lambda: len(open_ones(silent)) < 10)
    assert seated.sync() == []
    for each in silent:
        each.close()


def open_ones(connections):
    return set(connections) - set(select.select(connections, [], [], 0)[0])


def test_a_tap_that_was_held_up_in_the_network_does_nothing(table):
    table.start("race", 2)
    ana = table.phone(1, page=True)
    assert ana.do("move", "1 funds", until=time.monotonic() - 0.1) == "stale"
    assert table.moves == []


def test_a_page_that_comes_back_ends_its_own_dead_sockets_and_keeps_its_seat_attended(table):
    table.start("race", 2)
    hello = {"page": True, "key": "a" * 32, "tab": "one"}
    table.phone(1, **hello)
    last = [table.phone(**hello) for _ in range(40)][-1]
    last.sync()
    assert (last.view["seat"], table.view.phones[0].here) == (1, True)


def test_a_silent_page_is_dropped_and_a_silent_program_is_not(table, monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.3)
    table.start("race", 2)
    program, page = table.phone(1), table.phone(2, page=True)
    eventually(lambda: [each.here for each in table.view.phones] == [True, False])
    assert (program.sync(), page.view["seat"]) == ([], 2)


class TestTheShortCode:
    def typed(self, table, code=None, **hello):
        screen = table.connect()
        screen.send(type="hello", code=code or table.phones.status.short_code, **{"page": True, **hello})
        return screen

    def test_it_shows_nothing_until_the_table_allows_it_and_never_gives_a_seat(self, table):
        table.start("race", 2)
        ana = table.phone(1)
        screen = self.typed(table, key=ana.key)
        assert screen.next() == {"type": "asking"}
        assert "asks to watch" in table.answer(True)
        watch_pass = screen.next()["code"]
        assert watch_pass != table.code
        assert screen.next()["seat"] is None
        for screen in (screen, table.phone(code=watch_pass, page=True, key=ana.key)):  # noqa: B020
            assert screen.view["seat"] is None
            for kind in ("sit", "claim", "download"):
                screen.send(type=kind, seat=2, number=2, what="record")
                assert screen.until("refused")["reason"] == "unreadable"
        assert ([each.held for each in table.view.phones], table.view.question) == ([True, False], None)
        table.phones.renew_code().result()
        assert self.typed(table, watch_pass).closing() == ([], 4401, "")

    def test_a_no_shuts_that_screen_out_and_it_cannot_ask_again_at_once(self, table):
        screen = self.typed(table)
        table.answer(False)
        assert screen.closing()[:2] == self.typed(table).closing()[:2] == (['{"type":"asking"}'], 4403)
        assert table.view.question is None

    def test_after_five_wrong_tries_even_the_right_one_waits_but_players_do_not(self, table):
        wrong = f"{(int(table.phones.status.short_code) + 1) % 10**4:04}"
        assert self.typed(table, page=False).closing()[1] == 4401
        assert [self.typed(table, wrong).closing()[1] for _ in range(6)] == [4401] * 5 + [4429]
        assert self.typed(table).closing() == ([], 4429, "")
        assert table.phone().view["seat"] is None
