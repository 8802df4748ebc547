"""Questions about the line of moves: who made each, and how far undo and redo reach."""

from collections.abc import Iterable

from companion.core.game import Game
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import pieces_of
from companion.core.rules import AnyPosition, Move
from companion.engine import notes
from companion.engine.state import LiveGame
from companion.storage.model import PlayedMove


def replay(game: Game, position: AnyPosition, entries: Iterable[PlayedMove]) -> AnyPosition:
    for entry in entries:
        position = position.after(game.rules, entry.move)
    return position


def back_to(position: AnyPosition, number: int) -> AnyPosition:
    while position.number > number and position.before is not None:
        position = position.before
    return position


def since(position: AnyPosition, number: int) -> list[AnyPosition]:
    """Lists the position after each move since that many, oldest first."""
    later = []
    while position.number > number and position.before is not None:
        later.append(position)
        position = position.before
    return later[::-1]


def is_total(game: Game, move: Move) -> bool:
    secrets = secrets_of(game)
    return secrets is not None and move.verb == secrets.TOTAL


def is_the_tables(game: Game, state: object, move: Move) -> bool:
    """Says whether only the table makes such a move, as it does a draw."""
    secrets = secrets_of(game)
    return secrets is not None and secrets.makes(state, move)


def by_the_table(game: Game, position: AnyPosition) -> bool:
    return position.move is not None and is_the_tables(game, position.state, position.move)


def before_table_moves(game: Game, position: AnyPosition) -> AnyPosition:
    while position.before is not None and by_the_table(game, position):
        position = position.before
    return position


def at_turn_start(game: Game, position: AnyPosition) -> bool:
    """Says whether nobody has played since a whole turn or round ended."""
    pieces = pieces_of(game)
    while position.before is not None and position.move is not None:
        if pieces is None or pieces.ends_turn(position):
            break
        if not (position.move.is_correction or by_the_table(game, position)):
            return False
        position = position.before
    return True


def last_by_a_person(live: LiveGame) -> AnyPosition | None:
    position = live.position
    while position.before is not None:
        if not (live.entries[position.number - 1].by_stand_in or by_the_table(live.game, position)):
            return position
        position = position.before
    return None


def before_stand_ins_run(live: LiveGame, seat: int) -> int:
    """Counts the moves before the stand-ins' unbroken run that has this seat's last move, if it is in one."""
    number = live.number
    while number and live.entries[number - 1].move.seat != seat:
        number -= 1
    if not (number and live.entries[number - 1].by_stand_in):
        return live.number
    while number and live.entries[number - 1].by_stand_in:
        number -= 1
    return number


def undo_target(live: LiveGame) -> AnyPosition | None:
    """Finds the position after the move that undo takes back: a person's last, or else a stand-in's."""
    if (position := last_by_a_person(live)) is not None:
        return _with_what_set_it_off(live, position)
    position = before_table_moves(live.game, live.position)
    return position if position.number else None


def undoers(live: LiveGame) -> tuple[int, ...] | None:
    """Gives the seats whose own move undo would take back, or None if no person has moved."""
    if (last := last_by_a_person(live)) is None:
        return None
    moves = (last.move, _with_what_set_it_off(live, last).move)
    return tuple(move.seat for move in moves if move and move.seat and not move.is_correction)


def redo_target(live: LiveGame) -> int:
    """Counts the moves in force after a redo: the next one, and all that followed it by itself."""
    position = replay(live.game, live.position, live.entries[live.number : live.number + 1])
    for entry in live.entries[position.number :]:
        following = position.after(live.game.rules, entry.move)
        sealed = notes.seal(live, position) == entry.move
        if not (entry.by_stand_in or sealed or by_the_table(live.game, following)):
            break
        position = following
    return position.number


def rematch_to_undo(live: LiveGame) -> str | None:
    """Gives the id of the game whose result undo returns to, while no person has moved in its rematch."""
    untouched = live.number == len(live.entries) and not live.winners and last_by_a_person(live) is None
    return live.notes.get(notes.REMATCH_OF) if untouched else None


def arrival_to_undo(live: LiveGame) -> int | None:
    """Gives the seat of a latecomer whom the table has just seated, with no move undone since."""
    last = last_by_a_person(live) if live.number == len(live.entries) else None
    if last is None or last.move is None or str(last.number) != live.notes.get(notes.SEATED):
        return None
    is_new = last.move.verb == "join" and all(move.seat != last.move.seat for move in last.moves()[:-1])
    return last.move.seat if is_new and last.move.seat in live.setup.arrives else None


def own_total(live: LiveGame, seat: int) -> AnyPosition | None:
    """Finds the position after a seat's total, while others are still to enter theirs."""
    position = live.position
    while position.before and position.move and is_total(live.game, position.move):
        if position.move.seat == seat:
            return None if live.winners else position
        position = position.before
    return None


def last_reveal(live: LiveGame) -> AnyPosition | None:
    """Finds the position after the latest move that showed a blind choice."""
    position = live.position
    while secrets_of(live.game) and position.before is not None and position.move is not None:
        if notes.shows_blind_choice(live, position.before, position.move):
            return position
        position = position.before
    return None


def _with_what_set_it_off(live: LiveGame, position: AnyPosition) -> AnyPosition:
    """Goes back from a sealed move to the person's move that set it off, which is one step with it."""
    before = position.before
    if before is None or notes.seal(live, before) != position.move:
        return position
    choice = notes.blind_choice(live, before)
    while choice and (before := position.before) and before.number > choice.since:
        entry = live.entries[before.number - 1]
        if entry.move.is_correction:
            break
        position = before
        if not (entry.by_stand_in or by_the_table(live.game, before)):
            break
    return position
