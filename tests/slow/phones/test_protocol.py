"""The public messages, as docs/reference/contract.md has them."""

import json
import re

import pytest

from companion.clients.phones import room
from companion.engine.commands import REDO, REMATCH, UNDO, Claim, OpenLobby, Pause, PutAside, Sit, StartLesson
from tests.cli.terminal import boomtable
from tests.slow.phones.table import DECK, SCORING, Served
from tests.storage.evenings import full_disk


def test_a_view_is_the_position_of_replay_with_only_the_seats_own_moves(table):
    table.start("race", 2, ["1 funds"])
    replayed = json.loads(boomtable("replay", "--json", "-", typed=table.engine.record()).out)
    watcher, ana, bo = table.phone(), table.phone(1), table.phone(2)
    assert set(watcher.view) == {"type", "revision", "seat", "position", "cues"}
    assert (watcher.view["seat"], watcher.view["cues"]) == (None, [])
    assert ana.position == replayed
    assert watcher.position == bo.position == {**replayed, "legal": []}
    assert watcher.sync() == []


def test_everyone_hears_each_change_with_its_cues_and_a_new_revision(table):
    watcher = table.phone()
    assert watcher.position is None
    table.start("race", 2)
    ana = table.phone(1)
    assert ana.do("move", "1 fire 2") is None
    assert ana.do("undo") is None
    table.engine.request(PutAside())
    watcher.sync()
    assert [view["position"] and view["position"]["moves"] for view in watcher.heard] == [None, 0, 1, 0, None]
    assert [view["cues"] for view in watcher.heard] == [[], [], ["cannon"], [], []]
    revisions = [view["revision"] for view in watcher.heard]
    assert revisions == sorted(set(revisions))


def test_a_refusal_gives_the_first_reason_that_holds(table):
    table.start("race", 3, stand_ins={3: "easy"})
    watcher, ana, bo = table.phone(), table.phone(1), table.phone(2)
    now = ana.view["revision"]
    table.engine.request(Pause(True))
    assert watcher.do("move", "1 dance", now - 1) == "unreadable"
    assert watcher.do("move", "1 funds", now - 1) == "not-yours"
    assert bo.do("move", "1 funds", now - 1) == "not-yours"
    assert watcher.do("sit", seat=1) == "taken"
    assert ana.do("move", "1 tax", now - 1) == ana.do("move", "1 set gold 9", now) == "paused"
    table.engine.request(Pause(False))
    assert ana.do("move", "1 tax", now - 1) == ana.do("move", "1 funds", now + 1) == "stale"
    for move in ("1 tax", "1 set gold 9", "1 leave"):
        assert ana.do("move", move) == "illegal"
    assert bo.do("move", "2 funds") == ana.do("undo") == ana.do("seal", "1 funds") == "illegal"
    assert watcher.do("sit", seat=3) == watcher.do("sit", seat=9) == "illegal"
    assert table.moves == []


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 4000, '{"type": "sit", "seat": true}', '{"type": []}', '{"type": "ping"}', b"{}"],
    ids=lambda text: repr(text[:30]),
)
def test_an_unreadable_message_is_refused_in_the_clients_language(table, text):
    phone = table.phone(language="pt-BR")
    phone.send_raw(text)
    answer = phone.next()
    assert answer["reason"] == "unreadable"
    assert "deve" in answer["why"]


def test_a_socket_has_one_seat_and_a_seat_taken_in_mid_game_is_announced(table):
    table.start("race", 3)
    ana = table.phone(1)
    assert (ana.do("sit", seat=1), ana.do("sit", seat=2)) == ("taken", "illegal")
    assert table.news == []
    table.play("1 funds")
    table.phone(2).sync()
    assert table.news == ["A phone has taken Bo’s seat."]


def test_undo_takes_back_only_ones_own_move_with_the_stand_ins_answers(table):
    table.start("race", 3, ["1 funds"], stand_ins={2: "easy"})
    ana, cy = table.phone(1), table.phone(3)
    ana.do("move", "1 build")
    while ana.position["turn"] != 3:
        ana.next()
    assert cy.do("undo", revision=0) == "not-yours"
    assert ana.do("undo", revision=0) == "stale"
    assert ana.do("undo") is None
    assert table.moves == ["1 funds"]
    table.play("1 set gold 5")
    assert ana.do("undo") == "not-yours"


def test_totals_are_entered_side_by_side_and_stay_secret_until_the_end(table):
    table.start("gobomb", 3, SCORING, explosions=1)
    bo, cy = table.phone(2), table.phone(3)
    first = bo.view["revision"]
    assert bo.do("move", "2 score 3", first) is None
    cy.sync()
    assert [player["score"] for player in bo.position["players"]] == [None, 3, None]
    assert [player["score"] for player in cy.position["players"]] == [None, None, None]
    assert bo.do("undo") is None
    assert cy.do("move", "3 score 1", first) == "stale"
    since_the_undo = bo.view["revision"]
    assert bo.do("move", "2 score 3", since_the_undo) is cy.do("move", "3 score 1", since_the_undo) is None
    assert [player["score"] for player in cy.position["players"]] == [0, 3, 1]


def test_a_key_holds_its_seat_across_a_restart_and_no_revision_comes_twice(tmp_path, no_rate_limit):
    with Served(tmp_path) as table:
        table.start("race", 2)
        ana = table.phone(1)
        ana.do("move", "1 funds")
        code = table.code
    assert re.fullmatch("[0-9a-f]{32}", code)
    assert re.fullmatch("[0-9a-f]{32}", ana.key)
    with Served(tmp_path) as table:
        assert table.code == code
        assert table.phone(key="wrong").do("sit", seat=1) == "taken"
        back = table.phone(key=ana.key)
        assert (back.view["seat"], back.position["moves"]) == (1, 1)
        assert back.view["revision"] > ana.view["revision"]
        assert back.do("move", "1 build", ana.view["revision"]) == "stale"
    assert boomtable("backup", tmp_path / "copy", "--data", tmp_path).status == 0
    assert not any(secret.encode() in (tmp_path / "copy").read_bytes() for secret in (code, ana.key))


def test_a_key_follows_its_person_and_nobody_else(table):
    table.start("gobomb", ("Ana", "Bo", "Ana"))
    bo, other_ana = table.phone(2), table.phone(3)
    for names, seats in {
        ("BO", "Ana", "Ana"): (1, 3),
        ("Cy", "Dai", "Player 3"): (None, None),
        ("Ana", "Cy", "Bo"): (3, None),
    }.items():
        table.start("race", names)
        bo.sync(), other_ana.sync()
        assert (bo.view["seat"], other_ana.view["seat"]) == seats
    table.engine.request(Sit(3, controller="easy"))
    assert bo.do("move", "3 funds") == "not-yours"
    table.engine.request(StartLesson("race"))
    assert bo.do("sit", seat=1) == "illegal"


def test_a_nameless_player_keeps_their_seat_in_a_rematch(table):
    table.start("gobomb", ("Player 1", "Player 2"), ["2 play burn2", "1 reveal burn1"], mode="blow-up")
    phone = table.phone(2)
    table.choose(REMATCH)
    phone.sync()
    assert (phone.view["seat"], phone.position["moves"]) == (2, 0)


def test_a_seat_that_is_given_a_name_in_mid_game_keeps_its_phone(table):
    table.start("race", ("Player 1", "Player 2"))
    phone = table.phone(1)
    table.engine.request(Sit(1, "Zoë"))
    assert phone.do("move", "1 funds") is None
    assert phone.position["players"][0]["name"] == "Zoë"


def test_a_freed_seat_is_lost_to_its_key_and_a_new_code_shuts_everyone_out(table):
    table.start("race", 2)
    ana = table.phone(1)
    table.do(Claim(1))
    assert ana.next()["seat"] is None
    assert table.phone(key=ana.key).view["seat"] is None
    table.phone(1)
    old = table.code
    table.phones.renew_code().result()
    assert ana.closing()[1] == 4401
    late = table.connect()
    late.send(type="hello", code=old)
    assert late.closing() == ([], 4401, "")
    assert table.phone().position["moves"] == 0


def test_a_key_that_the_table_never_gave_is_not_handed_back(table):
    table.start("race", 2)
    assert table.phone(1, key="0" * 32).key != "0" * 32


def test_a_view_says_so_while_moves_are_only_in_memory(tmp_path, no_rate_limit):
    with Served(tmp_path / "data") as table:
        table.start("race", 2)
        ana = table.phone(1)
        with full_disk():
            assert ana.do("move", "1 funds") is None
            assert ana.view["saved"] is False
        assert "saved" not in ana.next()


def test_the_page_has_its_place_at_once_and_can_name_itself_after_the_start(table):
    table.engine.request(OpenLobby("race"))
    first, second = table.phone(page=True), table.phone(page=True)
    assert first.do("claim", number=4, place=True) is first.do("name", name=" Zoë ") is None
    assert first.do("start") == "illegal"
    assert second.do("claim", number=2, place=True) is first.do("start") is None
    assert second.do("name", name="\x1b") == "illegal"
    assert second.do("name", name="Bo") is None
    assert (first.view["seat"], second.view["seat"]) == (2, 1)
    assert [player["name"] for player in second.position["players"]] == ["Bo", "Zoë"]


def test_phones_that_tap_the_same_free_place_each_get_one_until_none_is_left(table):
    table.engine.request(OpenLobby("race"))
    phones = [table.phone(page=True) for _ in range(4)]
    table.do(Sit(1))
    for phone in phones[:3]:
        assert phone.do("claim", number=1, place=True, free=True) is None
    assert [phone.own["place"] for phone in phones[:3]] == [2, 3, 4]
    assert phones[3].do("claim", number=1, place=True, free=True) == "taken"


class TestSeals:
    @pytest.fixture
    def phones(self, table):
        table.start("gobomb", 3)
        return [table.phone(seat) for seat in (1, 2, 3)]

    def test_a_seal_is_played_after_the_last_card_and_nobody_else_hears_of_it(self, table, phones):
        ana, bo, cy = phones
        revision = ana.view["revision"]
        assert ana.do("seal", "1 reveal left1") is ana.do("seal", "1 reveal left2") is None
        assert (ana.view["revision"], bo.sync()) == (revision, [])
        bo.do("move", "2 play copy")
        assert ana.do("seal", "1 reveal right1") == "illegal"
        cy.do("move", "3 play left1")
        assert table.moves == ["2 play copy", "3 play left1", "1 reveal left2"]

    @pytest.mark.parametrize("cards", [1, 2])
    def test_a_first_seal_is_taken_late_with_the_rounds_first_revision(self, table, phones, cards):
        revision = phones[0].view["revision"]
        row = ["2 play copy", "3 play left1"]
        table.play(*row[:cards])
        assert phones[0].do("seal", "1 reveal right1", revision) is None
        table.play(*row[cards:])
        assert table.moves == [*row, "1 reveal right1"]
        assert phones[0].do("seal", "1 reveal left1", revision) == "stale"

    def test_only_the_holders_card_is_sealed(self, table, phones):
        ana, bo, _cy = phones
        assert bo.do("seal", "1 reveal left1") == "not-yours"
        assert bo.do("seal", "2 reveal left1") == "illegal"
        for move in ("1 play left1", "1 reveal right2", "1 leave"):
            assert ana.do("seal", move) == "illegal"
        table.engine.request(Pause(True))
        assert ana.do("seal", "1 reveal left1") == "paused"

    @pytest.mark.parametrize("undoer", [0, 2])
    def test_the_last_card_and_the_reveal_are_one_step_and_the_seal_stays(self, table, phones, undoer):
        phones[0].do("seal", "1 reveal left2")
        table.play("2 play copy", "3 play left1")
        assert phones[1].do("undo") == "not-yours"
        assert phones[undoer].do("undo") is None
        assert table.moves == ["2 play copy"]
        table.choose(REDO)
        assert len(table.moves) == 3
        table.choose(UNDO)
        table.play("3 play right1")
        assert table.moves == ["2 play copy", "3 play right1", "1 reveal left2"]

    @pytest.mark.parametrize(
        ("correction", "kept"), [("set timer 6", True), ("1 set boomy", False), ("4 leave", False)]
    )
    def test_only_a_correction_that_restarts_the_round_drops_it(self, table, correction, kept):
        table.start("gobomb", 4)
        table.phone(1).do("seal", "1 reveal left2")
        table.play(correction, "2 play copy", "3 play left1", *["4 play left1"] * ("leave" not in correction))
        assert (table.moves[-1] == "1 reveal left2") is kept

    def test_a_stand_ins_last_card_is_undone_with_the_card_that_it_answered(self, table):
        table.start("gobomb", 3, ["set timer 7", "2 play left1"], stand_ins={3: "easy"}, deck=DECK)
        ana = table.phone(1)
        ana.until_moves(3)
        ana.do("seal", "1 reveal copy")
        assert table.moves[3] == "1 reveal copy"
        assert ana.do("undo") is None
        assert table.moves == ["set timer 7"]

    def test_a_seal_and_tokens_outlive_a_restart_but_pass_to_no_new_phone(self, tmp_path, no_rate_limit):
        with Served(tmp_path) as table:
            table.start("gobomb", 3, SCORING)
            bo = table.phone(2, page=True)
            (token,) = bo.own["tokens"]
            assert bo.do("enter", offer=token["id"], number=3) is bo.do("seal", "2 reveal left2") is None
            assert bo.do("enter", offer="token explosions 4 1", number=3) == "stale"
            table.choose(UNDO)
            table.choose(REDO)
        with Served(tmp_path) as table:
            assert kept(table.phone(key=bo.key, page=True)) == (["Left 2"], "3")
            table.do(Claim(2))
            assert kept(table.phone(2, page=True)) == ([], None)


def kept(phone):
    sealed = [key["label"] for key in phone.own["offers"] if key.get("chosen")]
    return sealed, phone.own["tokens"][0].get("detail")


def test_the_screen_has_its_own_move_first_unless_a_phone_speaks_up(table, monkeypatch):
    monkeypatch.setattr(room, "HEAD_START", 1000)
    table.start("race", 2)
    watcher = table.phone()
    table.play("1 funds")
    with pytest.raises(TimeoutError):
        table.run(watcher.socket.receive(timeout=0.1))
    assert [view["position"]["moves"] for view in watcher.sync()] == [1]
    table.play("1 build")
    assert table.phone().position["moves"] == 2
