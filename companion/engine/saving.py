"""The engine's side of the store: the first state, what `decide` may read, and what a command writes."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from companion.core.rules import AnyPosition
from companion.core.setup import Setup
from companion.engine.state import LiveGame, Options, Person, State
from companion.storage import history
from companion.storage.model import Changes, Progress, SavedGame, SavedPlayer, Seat, read_settings
from companion.storage.players import saved_players
from companion.storage.store import Store

KEYS, REVISIONS = "phones keys", "revisions"
"""The private values that hold the claims, and a revision above all that have been used."""
REVISIONS_A_RUN = 10**7


class Archive:
    """The games on offer, and the stored games and players, for reading only."""

    def __init__(self, store: Store) -> None:
        self.games = store.games
        self._store = store

    def current(self) -> str | None:
        return self._store.current()

    def load(self, game_id: str) -> tuple[SavedGame, AnyPosition] | None:
        """Gives a game, and the position after its last move, undone or not."""
        with suppress(KeyError):
            return self._store.load_with_end(game_id)
        return None

    def players(self) -> list[SavedPlayer]:
        return saved_players(self._store)

    def last_game(self, players: range) -> history.Summary | None:
        return history.last_game_for(self._store, players)

    def last_game_of_group(self, setup: Setup, seats: Sequence[Seat]) -> history.GroupGame | None:
        return history.last_game_of_group(self._store, setup, seats)


class World(NamedTuple):
    """All that `decide` knows besides the state: monotonic seconds, the date, chance and the archive."""

    clock: float
    date: str
    entropy: int
    archive: Archive

    def random_id(self, purpose: str) -> str:
        """Gives 128 random bits, from which those for another purpose cannot be told."""
        return sha256(f"{self.entropy} {purpose}".encode()).hexdigest()[:32]


def first_state(
    store: Store, options: Options, overrides: Mapping[str, Any], seed: int, date: float
) -> State:
    """Reads the state at launch, and reserves this run's revisions.

    They start above the stored mark and the date, by a random step. So a run that cannot read the mark, or
    cannot write it, still repeats none.
    """
    mark = store.private(REVISIONS) or ""
    revision = max(int(mark) if mark.isdecimal() else 0, int(date * 10**6)) + seed % (100 * REVISIONS_A_RUN)
    store.commit(Changes(private={REVISIONS: str(revision + REVISIONS_A_RUN)}))
    remembered, claims = store.settings(), {}
    with suppress(ValueError, TypeError, AttributeError):
        claims = {key: Person(*person) for key, person in json.loads(store.private(KEYS) or "{}").items()}
    settings = read_settings(remembered)._replace(**overrides)
    return State(settings, options, remembered, revision, claims=claims, saved=not store.unsaved)


def as_saved(live: LiveGame | None) -> SavedGame | None:
    if live is None or live.id is None:
        return None
    progress = Progress(live.number, live.elapsed, live.winners)
    return SavedGame(live.id, live.setup._replace(colours=()), live.seats, live.entries, progress, live.notes)


def with_writes(before: State, after: State) -> State:
    """Adds to a command's `writes` all that differs from the store."""
    game = as_saved(after.live)
    writes = replace(
        after.writes,
        game=game if game != after.stored else None,
        settings={key: new for key, new in after.remembered.items() if before.remembered.get(key) != new},
        private={} if before.claims == after.claims else {KEYS: json.dumps(after.claims)},
    )
    return replace(after, stored=game, writes=writes)
