"""Checking a stored game against the rules, and making the best of one that fails."""

from typing import NamedTuple

from companion.core.game import Game, Games
from companion.core.house_rules import ChoiceRule, HouseRule, NumberRule, Value, defaults
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.store import rows
from companion.store.model import SavedGame
from companion.store.rows import GameRows, Heading


class Replayed(NamedTuple):
    """As much of a game as the rules accept. `end` is after its last move, undone ones included."""

    saved: SavedGame
    end: AnyPosition
    heading: Heading
    lost_moves: int


def replay(found: GameRows | None, games: Games) -> Replayed | None:
    """None if not even the set-up can be used."""
    if found is None or (game := games.get(found.heading.game)) is None:
        return None
    try:
        saved = rows.to_game(found)
        setup = _checked(saved.setup, game)
    except ValueError:
        return None
    line = [game.opening(setup)]
    for entry in saved.entries:
        try:
            line.append(line[-1].after(game.rules, entry.move))
        except Exception:  # a garbled move need not even have a shape that the rules know
            break
    good = len(line) - 1
    cursor = min(saved.progress.cursor, good)
    progress = saved.progress._replace(cursor=cursor, winners=game.rules.winners(line[cursor].state))
    lost = max(len(found.moves), saved.progress.cursor) - good
    saved = saved._replace(setup=setup, entries=saved.entries[:good], progress=progress)
    return Replayed(saved, line[-1], found.heading, lost)


def mend(found: GameRows, spare: GameRows | None, games: Games) -> Replayed | None:
    """The most that can be had from a game's rows, and from its copy in the automatic backup."""
    own = replay(found, games)
    if spare is None or (own and not own.lost_moves):
        return own
    same_age = spare.heading.revision == found.heading.revision
    backed_up = replay(spare, games)
    if backed_up and same_age and not backed_up.lost_moves:
        return backed_up
    patched = found._replace(seats=spare.seats, moves=_patched_moves(found, spare))
    setup = {field: getattr(spare.heading, field) for field in ("game", "house_rules", "first", "date")}
    options = [own, replay(patched._replace(heading=found.heading._replace(**setup)), games)]
    if backed_up and (own is None or backed_up.saved.entries[: own.end.number] == own.saved.entries):
        wanted = max(len(found.moves), found.heading.cursor if isinstance(found.heading.cursor, int) else 0)
        options.append(backed_up._replace(lost_moves=max(wanted - backed_up.end.number, 0)))
    return max(filter(None, options), key=lambda option: option.end.number, default=None)


def _patched_moves(found: GameRows, spare: GameRows) -> list[rows.Row]:
    """An older copy lends one move at most: with more differences it may be a line that was undone."""
    own = {row[0]: row for row in found.moves if isinstance(row[0], int)}
    differing = [row for row in spare.moves[: max(own, default=0)] if own.get(row[0]) != row]
    if len(differing) != 1 or not isinstance(differing[0][0], int):
        return found.moves
    own[differing[0][0]] = differing[0]
    return [own[number] for number in sorted(own)]


def _checked(setup: Setup, game: Game) -> Setup:
    """A house rule that came after the game was stored has its default."""
    declared = game.rules.HOUSE_RULES
    values = {**defaults(declared), **setup.house_rules}
    allowed = len(values) == len(declared) and all(_allows(rule, values[rule.name]) for rule in declared)
    if not allowed or len(setup.players) not in game.players:
        raise rows.Garbled
    return setup._replace(house_rules=values)


def _allows(rule: HouseRule, value: Value) -> bool:
    if isinstance(rule, NumberRule):
        return isinstance(value, int) and rule.lowest <= value <= rule.highest
    if isinstance(rule, ChoiceRule):
        return value in rule.choices
    if isinstance(value, tuple):
        return len(value) == rule.size and all(card in rule.cards for card in value)
    return value == rule.default
