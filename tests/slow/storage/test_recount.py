"""The standings equal a plain recount, after imports, renames, merges and corrections in any order."""

import io
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from companion.core.names import BadName
from companion.games import GAMES
from companion.records.reading import read_record
from companion.storage.history import TONIGHT, correct_date, correct_seat, games_in
from companion.storage.importing import Imported, import_records
from companion.storage.model import Seat
from companion.storage.players import add_player, change_player, remove_player, saved_players
from companion.storage.standings import standings
from companion.storage.store import Store
from tests.storage.evenings import commit, won_by

SPELLINGS = {"Ana": "ana", "ANA": "ana", "İpek": "ipek", "ipek": "ipek", "Bo": "bo", "Cy": "cy", "Dai": "dai"}
NAMES = st.sampled_from(list(SPELLINGS))
TABLES = st.lists(NAMES, min_size=2, max_size=2, unique_by=SPELLINGS.get)
DAYS = st.dates(date(2025, 12, 30), date(2026, 1, 2))
ENDINGS = {
    "race": "{winner} set agents engineer general strategist treasurer\n",
    "gobomb": "rule: entry = count\nrule: explosions = 1\n"
    "{loser} holds 0\n{loser} score 5\n{winner} score 1\n",
}


@dataclass
class Sitter:
    """`merged` has, for each saved player whose merge took this seat in, how deep that merge is."""

    person: str
    merged: dict = field(default_factory=dict)


@dataclass
class Played:
    kind: str
    day: date
    sitters: list
    winner: int
    text: str = ""


class History(RuleBasedStateMachine):
    """The recount knows only who sat where, by the name that they have now."""

    def __init__(self):
        super().__init__()
        self.store = Store(GAMES)
        self.games = {}
        self.merges = {}
        self.minute = 0

    def stamp(self, day):
        self.minute += 1
        return f"{day}T12:{self.minute:02}"

    def sitters(self, person):
        return [sitter for game in self.games.values() for sitter in game.sitters if sitter.person == person]

    def pick(self, data, among):
        return data.draw(st.sampled_from(list(among)))

    @rule(names=TABLES, winner=st.integers(1, 2), day=DAYS)
    def play(self, names, winner, day):
        saved = {SPELLINGS[player.name]: player.id for player in saved_players(self.store)}
        seats = [Seat(0, 0, player=saved.get(SPELLINGS[name])) for name in names]
        game_id = won_by(self.store, winner, *names, seats=seats, date=self.stamp(day))
        self.games[game_id] = Played("race", day, [Sitter(SPELLINGS[name]) for name in names], winner)

    @rule(names=TABLES, winner=st.integers(1, 2), day=DAYS, kind=st.sampled_from(list(ENDINGS)))
    def import_a_record(self, names, winner, day, kind):
        text = f"game: {kind}\nplayers: {', '.join(names)}\ndate: {self.stamp(day)}\n"
        text += ENDINGS[kind].format(winner=winner, loser=3 - winner)
        assert self.imported(text) == [Imported.ADDED]
        (game_id,) = {row.id for row in self.store.contents.history()} - set(self.games)
        self.games[game_id] = Played(kind, day, [Sitter(SPELLINGS[name]) for name in names], winner, text)

    def imported(self, text):
        return import_records(self.store, [read_record(io.BytesIO(text.encode()), GAMES)])

    @rule()
    def import_again(self):
        for game in self.games.values():
            assert not game.text or self.imported(game.text) == [Imported.ALREADY_THERE]

    @rule(name=NAMES)
    def add(self, name):
        if SPELLINGS[name] not in [SPELLINGS[player.name] for player in saved_players(self.store)]:
            add_player(self.store, name, 0, 0)

    @precondition(lambda self: saved_players(self.store))
    @rule(data=st.data())
    def remove(self, data):
        remove_player(self.store, self.pick(data, saved_players(self.store)).id)

    @precondition(lambda self: saved_players(self.store))
    @rule(data=st.data(), name=NAMES)
    def rename(self, data, name):
        player = self.pick(data, saved_players(self.store))
        old, new = SPELLINGS[player.name], SPELLINGS[name]
        try:
            change_player(self.store, player._replace(name=name), may_merge=True)
        except BadName:
            assert new in [SPELLINGS[other.name] for other in saved_players(self.store)]
            return
        if old == new:
            return
        own, merges = self.sitters(old), self.merges.setdefault(player.id, [])
        for sitter in own:
            sitter.person = None
        while new in [before for before, _other in merges]:
            _before, other = merges.pop()
            for sitter in own:
                if sitter.merged.get(player.id) == len(merges):
                    sitter.person, sitter.merged[player.id] = other, None
        if joining := self.sitters(new):
            for sitter in joining:
                sitter.merged[player.id] = len(merges)
            merges.append((old, new))
        for sitter in own:
            sitter.person = sitter.person or new

    @precondition(lambda self: self.games)
    @rule(data=st.data(), day=DAYS)
    def correct_a_date(self, data, day):
        game_id = self.pick(data, self.games)
        correct_date(self.store, game_id, day)
        self.games[game_id].day = day

    @precondition(lambda self: self.games)
    @rule(data=st.data(), seat=st.integers(1, 2), name=NAMES | st.just(""))
    def correct_a_seat(self, data, seat, name):
        game_id = self.pick(data, self.games)
        correct_seat(self.store, game_id, seat, name)
        sitters, person = self.games[game_id].sitters, SPELLINGS.get(name, "")
        if person and sitters[2 - seat].person == person != sitters[seat - 1].person:
            sitters[2 - seat] = Sitter(sitters[seat - 1].person)
        sitters[seat - 1] = Sitter(person)

    @precondition(lambda self: self.games)
    @rule(data=st.data())
    def delete(self, data):
        commit(self.store, deleted=(game_id := self.pick(data, self.games)))
        del self.games[game_id]

    @invariant()
    def the_standings_are_the_recount(self):
        in_order = [self.games[row.id] for row in self.store.contents.history()]
        for kind, since in ((None, None), ("gobomb", None), (None, "2026-01-01"), ("race", "2026-01-01")):
            games = [
                game for game in in_order if kind in (None, game.kind) and str(game.day) >= (since or "")
            ]
            found = {
                SPELLINGS[row.name]: (
                    *row[2:6],
                    {SPELLINGS[rival.name]: rival[1:] for rival in row.rivalries},
                )
                for row in standings(self.store, kind, since)
            }
            assert found == recount(games)


def recount(games):
    results = [
        ({sitter.person for sitter in game.sitters} - {""}, game.sitters[game.winner - 1].person)
        for game in games
    ]
    table = {}
    for person in set().union(*(people for people, _winner in results)):
        own = [(people, winner) for people, winner in results if person in people]
        runs = [len(list(run)) * won for won, run in groupby(winner == person for _people, winner in own)]
        rivals = {}
        for rival in set().union(*(people for people, _winner in own)) - {person}:
            winners = [winner for people, winner in own if rival in people]
            rivals[rival] = (len(winners), winners.count(person), winners.count(rival))
        table[person] = (len(own), sum(runs), runs[-1], max(runs), rivals)
    return table


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=15, stateful_step_count=30, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("hours_ago", "tonight"), [([], 0), ([7], 0), ([30, 5], 1), ([17, 10, 5, 1], 3), ([1, -48], 1)]
)
def test_tonight_reaches_back_to_a_gap_of_six_hours(store, hours_ago, tonight):
    now = 1_800_000_000
    for hours in hours_ago:
        store.clock = lambda hours=hours: now - hours * 3600
        won_by(store, 1, date="2020-01-01")  # a game counts on the night when it is finished
    store.clock = lambda: now
    assert len(games_in(store, since=TONIGHT)) == tonight
