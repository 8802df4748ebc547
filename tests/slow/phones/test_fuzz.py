"""Seeded messages, well formed and not, from several clients at once."""

import json
from random import Random

import pytest

from companion.clients.phones.messages import PAGE
from companion.engine.commands import OpenLobby, Pause, PutAside
from tests.cli.terminal import boomtable

REASONS = {"unreadable", "not-yours", "taken", "paused", "stale", "illegal"}
ODD = (
    *(None, True, -1, 0, 7, 2**63, 10**400, 1.5, float("nan"), [], [[1]], {}, {"type": "sit"}),
    *("", " ", "\0", "\ud800", "1 funds\n2 funds", "<b>{0}</b>", "%s", "٣ funds", "x" * 3000, "1 score 1e9"),
)
MOVES = ("funds", "fire 2", "hire general", "reveal copy", "play left1", "score 3", "set gold 9", "leave")
MESSAGES = 300


def plausible(chance, phone):
    position = phone.position or {"legal": []}
    offers = [key for name in ("offers", "tokens") for key in phone.view.get("own", {}).get(name, ())]
    kind = chance.choice([*PAGE, "hello", *["sit"] * 3, *["move"] * 16])
    return {
        "type": kind,
        "seat": chance.randint(0, 4),
        "move": chance.choice([*position["legal"] * 3, f"{chance.randint(1, 3)} {chance.choice(MOVES)}"]),
        "revision": phone.view["revision"] - (chance.random() < 0.1),
        "number": chance.randint(-1, 7),
        **{flag: chance.random() < 0.5 for flag in ("place", "free", "insist")},
        "name": chance.choice(("Ana", "Zoë", "", "a, b")),
        "offer": chance.choice([*(key["id"] for key in offers), "undo", "redo", "rematch", "go-on"]),
        "what": "record",
        "until": None,
    }


def spoiled(chance, message):
    for key in chance.sample(sorted(message), chance.choice((0, 0, 1, 2))):
        message[key] = chance.choice(ODD)
    data = json.dumps(message)[:4000]
    cut = chance.randrange(len(data))
    return chance.choice([data] * 17 + [data[:cut], data[:cut] + data[cut + 1 :], data.encode()])


@pytest.mark.parametrize(("seed", "game"), [(0, "race"), (1, "gobomb"), (2, "gobomb")])
def test_a_refused_message_changes_nothing_and_a_phone_moves_only_its_own_seat(table, seed, game):
    chance, reasons, made = Random(seed), set(), 0
    table.start(game, 3)
    phones = [table.phone(1), table.phone(2, page=True), table.phone(3, page=True), table.phone(page=True)]
    for number in range(MESSAGES):
        if number == 0.7 * MESSAGES:
            assert boomtable("replay", "-", typed=table.engine.record()).status == 0
            table.engine.request(PutAside())
        elif number == 0.75 * MESSAGES:
            table.engine.request(OpenLobby(game))
        table.engine.request(Pause(chance.random() < 0.25))
        phone = chance.choice(phones)
        phone.sync()
        before = phone.view
        phone.send_raw(spoiled(chance, plausible(chance, phone)))
        refusals = [answer for answer in phone.sync() if answer["type"] == "refused"]
        reasons |= {refusal["reason"] for refusal in refusals}
        if refusals:
            assert (len(refusals), phone.view) == (1, before)
        elif before["position"] and phone.position["moves"] > before["position"]["moves"]:
            made += 1
            assert table.moves[before["position"]["moves"]].startswith(f"{before['seat']} ")
    assert made > 5
    assert {"unreadable", "not-yours", "paused", "illegal"} <= reasons <= REASONS
