"""Two games that differ only in one seat's secrets send everyone else the same.

Among three players Left 2 and Right 1 do the same, so swapping them changes a hand and nothing else.
"""

import json
from random import Random

import pytest

from companion.core.rules import Move
from companion.engine.commands import REDO, UNDO, Choose, Pause
from companion.engine.view.offers import SEAL
from companion.games import GAMES
from tests.slow.phones.table import DECK, NAMES, Served

GAME = GAMES["gobomb"]
SWAPPED = {"left2": "right1", "right1": "left2"}
STEPS = 16


def opening(chance, rules, to_the_end):
    """Gives some whole rounds, a seat that then has a secret to keep, and whether scoring has begun."""
    position = GAME.opening(GAME.setup(NAMES[:3], rules))
    rounds = 99 if to_the_end else chance.randint(1, 7)
    while position.number < 3 * rounds and (legal := GAME.rules.legal(position.state)):
        position = position.after(GAME.rules, chance.choice(legal))
    scoring = position.state.phase == "scoring"
    return position.moves(), position.state.unscored[0] if scoring else position.state.boomy, scoring


def all_that_is_sent(seed, twin):
    """Gives what the secret's keeper was sent, and what each of the others was."""
    chance, private = Random(seed), Random(f"{seed} {twin}")
    rules = {"deck": chance.choice((DECK, "any")), "explosions": chance.randint(3, 5)}
    moves, seat, scoring = opening(chance, rules, to_the_end=seed % 3 == 0)
    if twin and not scoring:  # The last round is still on show while totals are entered.
        moves = [swapped(move) if move.seat == seat else move for move in moves]
    with Served(clock=lambda: 0.0) as table:
        table.start("gobomb", 3, map(str, moves), **rules)
        first = table.revision
        keeper = table.phone(seat, page=True)
        keep_secrets(keeper, private, twin)
        if not scoring:
            table.play(f"set timer {keeper.position['timer'] % 4 + 1}")
        floor = len(table.moves) - scoring
        left, right = (other for other in (1, 2, 3) if other != seat)
        seated = [table.phone(left, page=True), table.phone(right, page=True, language="pt-BR")]
        others = [*seated, table.phone(key=seated[0].key), table.phone(), table.phone(page=True)]
        for _ in range(STEPS):
            act_in_public(table, chance, others, seat, floor)
            keep_secrets(keeper, private, twin)
        for phone in others:
            phone.sync()
    return [without_ids(phone, first) for phone in (keeper, *others)]


def without_ids(phone, first_revision):
    heard = [
        each | {"revision": each.get("revision", first_revision) - first_revision} for each in phone.heard
    ]
    return json.dumps(heard).replace(phone.key or "\0", "KEY").split('{"type"')


def swapped(move):
    return Move(move.seat, move.verb, tuple(SWAPPED.get(card, card) for card in move.args))


def keep_secrets(keeper, private, twin):
    keeper.sync()
    own = keeper.own
    if entered := next((key for key in own["repairs"] if key.get("takes_number")), None):
        # That a total has been changed is public, so it changes in both games.
        keeper.do("enter", offer=entered["id"], number=int(entered["detail"]) + 1 + twin, insist=True)
        return
    for token in own["tokens"]:
        keeper.do("enter", offer=token["id"], number=2 * private.randrange(3) + twin)
    if seals := [key["id"] for key in own["offers"] if key["id"].startswith(SEAL) and "why" not in key]:
        keeper.do("choose", offer=private.choice(seals), insist=True)
    elif total := next((key for key in own["offers"] if key.get("takes_number")), None):
        keeper.do("enter", offer=total["id"], number=2 * private.randrange(9) + twin, insist=True)


def act_in_public(table, chance, others, keeper, floor):
    """Does anything that stops short of the reveal, prying included."""
    phone = chance.choice(others)
    phone.sync()
    position, seat, card = phone.position, phone.view["seat"], chance.choice(DECK)
    can_undo = position["moves"] > floor
    match chance.randrange(8):
        case 0 | 1 | 2 if position["legal"] and not position["row"]:
            phone.do("move", chance.choice(position["legal"]))
        case 0 | 1 if position["phase"] == "scoring" and len(table.live.state.unscored) > 1:
            phone.do("move", f"{seat or 1} score 4")
        case 2 | 3 if can_undo:
            phone.do("undo")
        case 4:
            table.engine.request(Pause(chance.random() < 0.3))
        case 5 if can_undo:
            for command in (UNDO, REDO):
                table.engine.request(Choose(command, table.revision))
        case 6:
            phone.do("sit", seat=keeper)
            phone.do("enter", offer="token explosions 0 3", number=1)
            phone.do("rules")
        case _:
            for kind in ("seal", "move"):
                phone.do(kind, f"{chance.choice((keeper, seat or keeper))} reveal {card}")


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_a_seal_tokens_and_a_total_change_nothing_that_others_are_sent(seed, no_rate_limit):
    (keeper, *others), (twin_keeper, *twin_others) = (all_that_is_sent(seed, twin) for twin in (0, 1))
    assert keeper != twin_keeper
    assert others == twin_others
