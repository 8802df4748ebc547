"""An input acts on what the person saw, once, or is answered. These run real threads and a slow disk."""

import threading
import time
from contextlib import contextmanager
from random import Random

import pytest

from companion.clients.buttons.arcade import Arcade
from companion.core.move import Move
from companion.core.parts.view import final_offers
from companion.engine.commands import NewGame, Play, Press, Refusal, Undo
from companion.engine.engine import Engine
from companion.engine.view.model import TOUCHSCREEN
from companion.games import GAMES
from companion.storage.store import Store
from hardware.mock import MockPanel

COMMIT_SECONDS = 0.1


class SlowTable:
    """Each save takes 100 ms, and none ends while `stalled`. Grips are used directly, so no test is timed."""

    def __init__(self, game, players, moves=(), **house_rules):
        store, self._free = Store.in_memory(GAMES), threading.Event()
        save = store.save
        store.save = lambda *what: (time.sleep(COMMIT_SECONDS), self._free.wait(), save(*what))
        self._free.set()
        self.engine = Engine(store, GAMES)
        self.presses = Arcade(self.engine, MockPanel()).presses
        self.refusals, self.errors = [], []
        self.engine.on_refusal.append(self.refusals.append)
        self.engine.worker.on_error = self.errors.append
        self.engine.subscribe(lambda view: setattr(self, "seen", view.game), TOUCHSCREEN)
        setup = GAMES[game].setup(("Ana", "Bo", "Cy")[:players], house_rules)
        self.engine.submit(NewGame(setup, moves=tuple(map(Move.from_spelling, moves))))

    def __enter__(self):
        self.engine.__enter__().worker.wait()
        return self

    def __exit__(self, *exception):
        self.engine.close()
        assert self.errors == []

    @contextmanager
    def stalled(self):
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()
        self.engine.worker.wait()

    @property
    def record(self):
        self.engine.worker.wait()
        saved = self.engine.store.load(self.seen.id)
        return [str(entry.move) for entry in saved.entries[: saved.progress.cursor]]


def test_a_hold_and_a_tap_that_enter_the_same_count_explode_once():
    with SlowTable("gobomb", 2, ["1 holds 1"], entry="count") as table:
        table.presses.down(1).press()
        table.engine.worker.wait()
        with table.stalled():
            table.presses.down(1).hold()
            table.engine.submit(Play(Move(1, "holds", (0,)), table.seen.revision))
        assert table.record == ["1 holds 1", "1 holds 0"]
        assert [refusal.kind for refusal in table.refusals] == ["stale"]


def test_undo_never_takes_back_a_move_that_it_did_not_name():
    with SlowTable("race", 2, ["1 funds", "1 fire 2"]) as table:
        with table.stalled():
            table.presses.down(2).press()
            assert table.seen.undo == "Ana fires at Bo"
            table.engine.submit(Undo(table.seen.revision))
        assert table.record == ["1 funds", "1 fire 2", "2 funds"]
        assert [refusal.kind for refusal in table.refusals] == ["stale"]


def test_a_hold_straight_after_ones_own_press_is_played():
    with SlowTable("race", 2, **{"free-pass": "yes"}) as table:
        with table.stalled():
            table.presses.down(1).press()
            table.presses.down(1).hold()
        assert (table.record, table.refusals) == (["1 funds", "1 pass"], [])


def test_a_hold_that_its_own_press_has_made_illegal_says_why():
    with SlowTable("race", 2, ["1 set agents treasurer"]) as table:
        with table.stalled():
            table.presses.down(1).press()
            table.presses.down(1).hold()
        assert table.record[1:] == ["1 funds"]
        assert [refusal.kind for refusal in table.refusals] == ["illegal"]


@pytest.mark.parametrize(("game", "seed"), [("race", 1), ("race", 2), ("gobomb", 3)])
def test_the_record_holds_each_accepted_inputs_intended_move_and_no_other(game, seed):
    dice, answers = Random(seed), []

    def send(command, intended):
        table.engine.submit(command, lambda answer: answers.append((intended, answer)))

    with SlowTable(game, 3) as table:
        for _input in range(70):
            seen, kind = table.seen, dice.choice(("tap", "tap", "press", "undo"))
            button = seen.buttons.get(seen.turn)
            if kind == "undo":
                send(Undo(seen.revision), ("undo", seen.moves, seen.last_move))
            elif kind == "press" and button.press_move:
                send(Press(seen.turn, seen.revision), ("press", seen.turn_id, button.press_move))
            else:
                move = dice.choice([offer.move for offer in final_offers(seen.offers) if not offer.why])
                send(Play(move, seen.revision), ("tap", seen.moves, move))
            time.sleep(dice.choice((0, 0, 0.03, 0.07)))
        record = table.record

    expected, last_press = [], None
    for (kind, aimed_at, move), answer in answers:
        if isinstance(answer, Refusal):
            assert answer.why
        elif kind == "undo":
            assert (len(expected), expected.pop()) == (aimed_at, str(move))
        elif kind == "tap":
            assert len(expected) == aimed_at
            expected.append(str(move))
        else:
            # A second press in one turn, made before the first was shown, means Build.
            again = last_press == (aimed_at, move)
            expected.append(str(move._replace(verb="build") if again else move))
            last_press = aimed_at, move
    assert (len(answers), record) == (70, expected)
    assert {isinstance(answer, Refusal) for _intended, answer in answers} == {True, False}
