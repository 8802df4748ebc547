"""Lists of stored games, the most recent first, and corrections to a past one."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from companion.core.game import Game
from companion.core.names import clean_name, name_key
from companion.core.rules import AnyPosition
from companion.core.setup import Setup, defaults, nameless
from companion.storage import matching, rows
from companion.storage.model import Progress, SavedGame, Seat
from companion.storage.players import Roster, without_merged_seats
from companion.storage.rows import GameRow, fault_in, replays, with_scores
from companion.storage.store import Store

MOST_REPLAYED = 50
"""How many games at the head of a list are run through the rules, to mark those that fail."""
TONIGHT = "tonight"
"""The period since the last gap of `EVENING_GAP` seconds without a game. Any other is an ISO 8601 date."""
EVENING_GAP = 6 * 3600
MODE = "mode"
"""The house rule that chooses between a game's ways to win."""


class Summary(NamedTuple):
    """A game as it is listed. `setup` has the players as they are called now, and `scores` is by seat."""

    id: str
    setup: Setup
    seats: tuple[Seat, ...]
    progress: Progress
    abandoned: bool
    scores: tuple[int | None, ...]
    does_not_replay: bool = False


class GroupGame(NamedTuple):
    """A group's last game. `seats_then[0]` is the seat that today's seat 1 had in `saved`, and so on."""

    saved: SavedGame
    seats_then: tuple[int, ...]
    end: AnyPosition


def games_in(store: Store, game: str | None = None, since: str | None = None) -> list[GameRow]:
    """Returns the games of one kind or all, oldest first. `since` is `TONIGHT`, or a date."""
    found = store.contents.history()
    if since == TONIGHT:
        found = _tonight(found, store.clock())
    elif since:
        found = _since(found, since)
    return [row for row in found if row.game == game] if game else found


def _since(history: list[GameRow], since: str) -> list[GameRow]:
    """A day is compared with the day that a game shows, whatever its time zone."""
    if not matching.has_time(since):
        day = datetime.fromisoformat(since).date()
        return [row for row in history if (when := matching.moment(row.date)) and when.date() >= day]
    first = matching.timestamp(since) or 0.0
    return [row for row in history if (time := matching.timestamp(row.date)) is not None and time >= first]


def _tonight(history: list[GameRow], now: float) -> list[GameRow]:
    spans = []
    for row in history:
        if (began := row.ended - row.elapsed if row.ended else matching.timestamp(row.date)) is not None:
            spans.append((began + row.elapsed, began, row.id))
    ids, edge = set(), now
    for ended, began, game_id in sorted(spans, reverse=True):
        if edge - ended >= EVENING_GAP:
            break
        if began < now + EVENING_GAP:  # a later one was dated by another clock
            ids.add(game_id)
            edge = min(edge, began)
    return [row for row in history if row.id in ids]


def all_games(store: Store, game: str | None = None, since: str | None = None) -> list[Summary]:
    return _summaries(store, _listed(store, game, since))


def unfinished_games(store: Store, offset: int = 0, limit: int | None = None) -> list[Summary]:
    return _summaries(store, [row for row in _listed(store) if row.is_unfinished][offset:][:limit])


def past_games(store: Store, offset: int = 0, limit: int | None = None) -> list[Summary]:
    """Returns a page of those finished or abandoned."""
    return _summaries(store, [row for row in _listed(store) if not row.is_unfinished][offset:][:limit])


def count_unfinished_games(store: Store) -> int:
    return sum(row.is_unfinished for row in _listed(store))


def count_past_games(store: Store) -> int:
    return sum(not row.is_unfinished for row in _listed(store))


def summary_of(store: Store, game_id: str) -> Summary | None:
    row = store.row(game_id)
    return _summary(store, Roster(store), row) if row and row.game in store.games else None


def replay_faults(store: Store) -> list[str]:
    """Runs every game through the rules, and says of each that fails where and why."""
    return list(filter(None, (fault_in(row, store.games) for row in _listed(store))))


def rule_words(game: Game, setup: Setup) -> list[str]:
    """Words a game's mode, if it has modes, and then each house rule that is not as printed."""
    words, changed = game.words, game.changed_rules(setup.house_rules)
    mode = changed.pop(MODE, setup.house_rules.get(MODE))
    rules = [
        f"{words.house_rule(name)[0]}: {words.house_value(name, value)}" for name, value in changed.items()
    ]
    return rules if mode is None else [words.house_value(MODE, mode), *rules]


def last_game_for(store: Store, players: range) -> Summary | None:
    """Returns the last game of any kind that had such a number of players."""
    fitting = (row for row in _listed(store) if len(rows.named_seats(row.seats)) in players)
    return next((_summary(store, Roster(store), row) for row in fitting), None)


def last_game_of_group(store: Store, setup: Setup, seats: Sequence[Seat]) -> GroupGame | None:
    """Returns the last game of this kind that exactly these people finished, however they sat."""
    roster = Roster(store)
    named = enumerate(zip(setup.players, seats, strict=True), 1)
    group = [roster.person(number, name, seat) for number, (name, seat) in named]
    if "" in group or len(wanted := set(group)) < len(group):
        return None
    for row in reversed(store.contents.history()):
        if row.winners and row.game == setup.game:
            people = roster.people(row)
            if len(people) == len(group) and wanted == set(people):
                with suppress(KeyError):
                    saved, end = store.load_with_end(row.id)
                    if saved.progress.winners:
                        return GroupGame(saved, tuple(people.index(person) + 1 for person in group), end)
                break
    return None


def correct_date(store: Store, game_id: str, day: date) -> None:
    """Moves a game to another day, at the same time of day. Only an imported one changes its place."""
    if (row := store.contents.game(game_id)) is None:
        return
    was = matching.moment(row.date) if matching.has_time(row.date) else None
    spelled = (was.replace(day.year, day.month, day.day) if was else day).isoformat()
    changed = [_corrected(store, row)._replace(date=spelled, ended=None)]
    if row.origin and not row.elapsed:
        others = [other for other in store.contents.history() if other is not row]
        changed = matching.placed(changed, others, by_date=True)
    store.write(changed)


def correct_seat(store: Store, game_id: str, number: int, typed: str) -> None:
    """Says who sat in a seat, or with no name that it was a guest. Raises `BadName`.

    Somebody who had another seat in that game changes places with whoever had this one.
    """
    if (row := store.contents.game(game_id)) is None:
        return
    roster, seats = Roster(store), dict(enumerate(rows.named_seats(row.seats), 1))
    name = clean_name(typed) if typed else nameless(number)
    player, people = roster.saved.get(name_key(name)), roster.people(row)
    sitters: dict[int, tuple[str, str | None]] = {
        number: (player.name, player.id) if player else (name, None)
    }
    if name_key(name) in people and (other := people.index(name_key(name)) + 1) != number:
        leaver, seat = seats[number]
        sitters[other] = (leaver, seat.player) if people[number - 1] else (nameless(other), None)
    for changed, (name, player_id) in sitters.items():
        seats[changed] = name, seats[changed][1]._replace(player=player_id)
    players = without_merged_seats(store, game_id, sitters)
    store.write([_corrected(store, row)._replace(seats=rows.spell_seats(seats.values())), *players])


def _corrected(store: Store, row: GameRow) -> GameRow:
    """Returns a game that is still known by the record that it has had until now."""
    digest = matching.digest_of(row, store.games)
    return row if digest in matching.links(row) else row._replace(aliases=f"{row.aliases} {digest}".strip())


def _listed(store: Store, game: str | None = None, since: str | None = None) -> Iterator[GameRow]:
    """Yields `games_in`, the latest first. A game that this installation lacks is left out."""
    return (row for row in reversed(games_in(store, game, since)) if row.game in store.games)


def _summaries(store: Store, listed: Iterable[GameRow]) -> list[Summary]:
    roster = Roster(store)
    return [
        _summary(store, roster, row, fails=index < MOST_REPLAYED and not replays(row, store.games))
        for index, row in enumerate(listed)
    ]


def _summary(store: Store, roster: Roster, row: GameRow, fails: bool = False) -> Summary:
    named, setup = rows.named_seats(row.seats), rows.to_setup(row)
    setup = setup._replace(
        players=tuple(roster.name(name, seat.player) for name, seat in named),
        house_rules={**defaults(store.games[row.game].rules.HOUSE_RULES), **setup.house_rules},
    )
    spelled = with_scores(row, store.games).scores
    scores = tuple(json.loads(spelled)) if spelled else (None,) * len(named)
    seats = tuple(seat for _name, seat in named)
    abandoned = bool(row.abandoned and not row.winners)
    return Summary(row.id, setup, seats, rows.to_progress(row), abandoned, scores, fails)
