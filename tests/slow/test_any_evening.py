"""Six people with phones do anything at all, while the table fails and restarts. Five promises hold."""

import json
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from typing import get_args
from unittest.mock import patch

import pytest

from companion.bots import EASY
from companion.core.names import name_key
from companion.core.parts.view import final_offers
from companion.engine import commands as c
from companion.engine import decide, notes, saving, seats
from companion.engine.engine import Engine
from companion.engine.state import Person
from companion.engine.view.log import alternatives
from companion.engine.view.model import TOUCHSCREEN, Viewer
from companion.engine.view.projection import view
from companion.games import GAMES
from companion.storage.model import HUMAN
from tests.games.every_game import spellable
from tests.harness import NAMES, Evening, InlineThinker

KEYS = [f"key-{number}" for number in range(6)]
HOUSE_RULES = [
    {"explosions": 2},
    {"explosions": 3, "deck": ("left1", "left2", "right1", "burn2", "copy")},
    {"fuse": "hidden", "clock": 8, "tokens": "dealt"},
    {"mode": "blow-up"},
]


class AnyEvening(Evening):
    """Keeps its own account of who each phone is and what it has told the table, to check the views by."""

    def __init__(self, seed, folder=None):
        self.dice, self.kinds, self.games_seen = Random(seed), set(), []
        self.who, self.told = {}, defaultdict(set)
        super().__init__(folder, seed=seed)
        self._listen()

    def _listen(self):
        self.errors, self.published = [], []
        self.engine.worker.on_error = self.errors.append
        self.engine.subscribe(self.published.append)
        self.engine.thinker, perform = InlineThinker(), self.engine._perform
        self.engine._perform = lambda command, *rest: (self.kinds.add(type(command)), perform(command, *rest))
        self.settle()

    def power_cut(self):
        if self._folder:
            self.close()
            self._open()
        else:
            self.engine = Engine(self.store, self.clock, self._options, chance=self._chance)
        self._listen()

    def step(self):
        chance = self.dice.random()
        if chance < 0.015:
            self.power_cut()
            self.check(c.Resume())
        elif chance < 0.06:
            self.clock.now += self.dice.choice([3, 10, 70])
            self.settle()
        else:
            self.check(self.any_command(), fails=chance > 0.97)
        assert self.errors == []

    def check(self, command, fails=False):
        before, answers, count = self.engine.state, [], len(self.published)
        with ExitStack() as faults:
            if fails:
                faults.enter_context(self.dice.choice(self.faults())(side_effect=OSError("injected")))
            # Only this command runs, and not the timers and thoughts that it sets off.
            try:
                self.engine._perform(command, answers.append, None)
            except OSError as error:
                assert str(error) == "injected"  # noqa: PT017
        assert len(answers) == 1, "every command is answered"
        if answers[0] is not None:
            assert answers[0].why
            assert self.engine.state is before, "a refusal changes nothing"
            assert len(self.published) == count, "a refusal changes nothing"
        assert len(self.published) <= count + 1
        self.check_store()
        if self.engine.state is not before:
            self.check_claims(before, command)
            self.check_secrets(before, command)
        self.settle()

    def faults(self):
        cues = [game.optional_module("cues") for game in GAMES.values()]
        targets = [(self.store, "commit"), (decide, "with_writes"), *((each, "beats") for each in cues)]
        return [lambda target=target, **how: patch.object(*target, **how) for target in targets]

    def check_store(self):
        state, promise = self.engine.state, "the stored state is the published one"
        if state.live and state.live.id:
            stored, live = self.store.load_with_end(state.live.id)[0], state.live
            assert (stored.entries, stored.progress.cursor) == (live.entries, live.number), promise
            assert (stored.setup.players, stored.seats) == (live.setup.players, live.seats), promise
            assert dict(stored.notes) == dict(live.notes), promise
            self.games_seen += [live.id] * (live.id not in self.games_seen)
        claims = json.loads(self.store.private(saving.KEYS) or "{}")
        assert claims == {key: list(person) for key, person in state.claims.items()}, promise
        assert self.store.settings() == json.loads(json.dumps(state.remembered)), promise

    def check_claims(self, before, command):
        state = self.engine.state
        allowed = [
            each.asker for each in {*state.questions} - {*before.questions} if each.verdict == "allowed"
        ]
        for key in KEYS:
            number = before.place_of(key) if before.lobby else before.seat_of(key)
            gets_a_name = isinstance(command, c.Sit) and number and command.number == number
            if key in (command.phone, *allowed) or (gets_a_name and not self.who[key][0]):
                person = state.claims.get(key)
                self.who[key] = person and (person.name, "" if person.name else person.guest)
            held = [state.game.guests[seat]] if (seat := state.seat_of(key)) else []
            held += [state.lobby.guests[place]] if (place := state.place_of(key)) else []
            for name, its in held:
                identity = (name_key(name), "" if name else its.guest)
                assert identity == self.who.get(key), f"a claim never passes to another person: {command}"

    def check_secrets(self, before, command):
        state, promise = self.engine.state, "a secret never reaches another person"
        if command.phone and state.live:
            self.told[command.phone, state.live.id] |= {
                note.split()[-1]
                for key, note in state.live.notes.items()
                if isinstance(command, c.Play | c.Choose) and before.live.notes.get(key) != note
            }
        if state.live is None or not any(" seal " in key or " token " in key for key in state.live.notes):
            return
        for key in (None, *self.dice.sample(KEYS, 2), *state.seat_keys.values()):
            viewer = Viewer(key) if key else TOUCHSCREEN
            shown = view(state, viewer)
            if key:
                own = {token.detail for token in shown.own.tokens if token.detail}
                assert own <= self.told[key, state.live.id], promise
                assert self.told[key, state.live.id] or not any(o.chosen for o in shown.own.offers), promise
            if self.dice.random() < 0.3:
                assert view(with_other_secrets(state, state.seat_of(key)), viewer) == shown, promise

    def any_command(self):
        dice, state = self.dice, self.engine.state
        if dice.random() < (0.85 if state.lobby else 0.22 if state.live and state.live.id else 1):
            return (
                self.about_seats()
                if dice.random() < 0.85 and (state.live or state.lobby)
                else self.about_games()
            )
        return self.about_play() if state.live else c.Choose(c.UNDO, 0)

    def about_games(self):
        dice, key = self.dice, self.dice.choice(["gobomb"] * 4 + ["race"])
        rules = dice.choice(HOUSE_RULES) if key == "gobomb" else {"start-gold": 70}
        players = [
            dice.choice([name, f"Player {seat}"]) for seat, name in enumerate(dice.sample(NAMES, 3), 1)
        ]
        stored = dice.choice([None, *self.games_seen[-3:]])
        return dice.choice(
            [
                *[c.NewGame(GAMES[key].setup(tuple(players), rules)), c.OpenLobby(key), c.Resume(stored)] * 4,
                c.OpenLobby(None),
                c.StartLesson(key),
                c.StartDemo((key,), repeat=False),
                c.PutAside(dice.choice(["keep", "abandon", "delete"]), stored),
                c.ChangeSettings(
                    dice.choice([{"turn_clock": 15}, {"count_on": "screen"}, {"button_order": (2, 1)}])
                ),
            ]
        )

    def about_seats(self):
        dice, state, key = self.dice, self.engine.state, self.dice.choice(KEYS)
        number, name, ask = dice.randint(1, 4), dice.choice([*NAMES, "ana", ""]), dice.random() < 0.5
        joining = [
            c.Claim(None, True, phone=key),
            c.Start(dice.random() < 0.7, phone=dice.choice([key, None])),
            c.Plan(dice.choice([None, *HOUSE_RULES]), ask, ask, as_last_time=dice.random() < 0.3),
            c.Leave(number),
            c.Button(number, dice.choice(list(c.Gesture)), self.revision, self.clock.now),
        ]
        return dice.choice(
            [
                *[c.Claim(number, bool(state.lobby), ask, phone=key)] * 5,
                *[c.Answer(state.question.id if state.question else "", dice.random() < 0.8)] * 3,
                *joining * 2 * bool(state.lobby),
                c.Claim(number, bool(state.lobby)),
                c.Sit(number, name),
                c.Sit(name=name, ask=ask, phone=key),
                c.Sit(number, controller=dice.choice([HUMAN, HUMAN, EASY])),
                c.Leave(phone=key),
                c.Arrive(number, name, returns=dice.random() < 0.2),
                c.Connect(ask, phone=dice.choice([key, None])),
                c.Ask("backup", phone=key),
                c.Pause(not state.paused and dice.random() < 0.3),
            ]
        )

    def about_play(self):
        dice, state, live = self.dice, self.engine.state, self.live
        revision, chance = self.revision - (dice.random() < 0.05), dice.random()
        if state.paused and chance < 0.5:
            return c.Pause(False)
        if chance < 0.45 and state.seat_keys:
            key = dice.choice(list(state.seat_keys.values()))
            own = view(state, Viewer(key)).own
            offers = [each for each in final_offers((*own.offers, *own.tokens, *own.repairs)) if not each.why]
            offer = dice.choice([*(each.id for each in offers), c.UNDO])
            return c.Choose(offer, revision, dice.randrange(100), dice.random() < 0.7, phone=key)
        if chance < 0.75 and (legal := live.game.rules.legal(live.state)):
            return c.Play(dice.choice(legal), revision, phone=dice.choice([None] * 8 + KEYS[:1]))
        number = dice.randint(max(0, live.number - 4), live.number + 1)
        other = [each.move for each in alternatives(state, number)] or [None]
        return dice.choice(
            [
                *[c.Button(dice.randint(1, 5), dice.choice(list(c.Gesture)), revision, self.clock.now, 1)]
                * 5,
                *(
                    c.Choose(offer, revision)
                    for offer in (c.UNDO, c.REDO, c.GO_ON, c.REMATCH, c.CHANGE_SEATS)
                ),
                c.Rewind(number, revision),
                c.ChangeMove(number, dice.choice(other), revision, dice.random() < 0.2),
                c.Correct(dice.randint(1, 3), dice.choice(["timer", "gold"]), "down"),
                c.Play(dice.choice(spellable(live.game, live.setup.seats)), revision, insist=True),
            ]
        )


def with_other_secrets(state, seat):
    """The same table, had everyone but this seat noted other values and sealed another card."""
    live, sealed, changed = state.live, notes.seal(state.live), {}
    for key, note in live.notes.items():
        if " token " in key and not key.startswith(f"private {seat} "):
            changed[key] = str((int(note) + 1) % 100)
    if sealed and sealed.seat != seat and live.number == len(live.entries):
        due = live.game.rules.legal(live.game.optional_module("secrets").when_due(live.state))
        changed[notes.seal_key(live.position, notes.blind_choice(live))] = str(due[due.index(sealed) - 1])
    return replace(state, live=live.noting(changed))


def evenings(seeds, steps=400, folder=None):
    kinds = set()
    for seed in seeds:
        with AnyEvening(seed, folder and folder / str(seed)) as evening:
            for _ in range(steps):
                evening.step()
            kinds |= evening.kinds
    return kinds


def test_the_promises_hold_for_every_kind_of_command():
    assert evenings(range(16)) == set(get_args(c.Command))


def test_they_hold_on_a_real_disk(tmp_path):
    assert c.Play in evenings([100], folder=tmp_path)


def forgets_to_store_notes(before, after):
    written = saving.with_writes(before, after)
    same_moves = before.live and after.live and before.live.position is after.live.position
    return replace(written, writes=replace(written.writes, game=None)) if same_moves else written


@pytest.mark.parametrize(
    ("fault", "broken"),
    [
        (
            patch.object(decide, "with_writes", forgets_to_store_notes),
            "the stored state is the published one",
        ),
        (
            patch.object(seats, "keep_secrets_with_their_owners", lambda state: state),
            "a secret never reaches",
        ),
        (patch.object(Person, "is_same", lambda one, other: one.name == other.name), "a claim never passes"),
    ],
    ids=["store", "secret", "claim"],
)
def test_a_planted_fault_is_caught(fault, broken):
    with fault, pytest.raises(AssertionError, match=broken):
        evenings(range(40))
