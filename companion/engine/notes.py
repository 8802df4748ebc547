"""A game's notes: what is stored with it besides its moves, such as seals and tokens' values."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from companion.core.parts.secrets import BlindChoice, Token, secrets_of
from companion.core.rules import AnyPosition, Move
from companion.engine.state import Guest, LiveGame
from companion.storage.model import PlayedMove, Seat

HINTS, REMATCH_OF, NEXT_GAME, CHANGED_MOVES = "hints", "rematch of", "next game", "changed moves"
SEATED = "seated"
"""The number of the move by which the table last seated a latecomer."""
SECRET, DRAWS_SHOWN = "secret", "draws shown"
"""What the table's draws come from, and how many of them people have seen."""
FORGOTTEN = "forgotten"
"""Stands for a seal that was dropped after a card was face up, so that no other takes its place."""
HIGHEST_TOKEN = 99

NoteChanges = dict[str, str | None]


def private_prefix(seat: int) -> str:
    """Begins the key of each note that only that seat's person may know."""
    return f"private {seat} "


def fingerprint(moves: Iterable[Move]) -> str:
    return f"{zlib.crc32(chr(10).join(map(str, moves)).encode()):08x}"


def blind_choice(live: LiveGame, position: AnyPosition | None = None) -> BlindChoice | None:
    secrets = secrets_of(live.game)
    return secrets.blind_choice(position or live.position) if secrets else None


def seal_key(position: AnyPosition, choice: BlindChoice) -> str:
    """Names a person's seal after the moves before its round, so that it outlives undo and redo."""
    before = position.moves()[: choice.round_began]
    return f"{private_prefix(choice.seat)}seal {choice.round_began} {fingerprint(before)}"


def seal_note(live: LiveGame, position: AnyPosition | None = None) -> str | None:
    position = position or live.position
    if not any(" seal " in key for key in live.notes) or (choice := blind_choice(live, position)) is None:
        return None
    return live.notes.get(seal_key(position, choice))


def seal(live: LiveGame, position: AnyPosition | None = None) -> Move | None:
    """Finds what a person has sealed in this round. One that the rules would refuse counts as none."""
    note, secrets = seal_note(live, position), secrets_of(live.game)
    if note is None or note == FORGOTTEN or secrets is None:
        return None
    move, due = Move.from_spelling(note), secrets.when_due((position or live.position).state)
    return move if live.game.rules.check(due, move) is None else None


def card_is_up(live: LiveGame, choice: BlindChoice) -> bool:
    """Says whether anybody has played since a blind choice, which then stands."""
    secrets, since = secrets_of(live.game), live.entries[choice.since : live.number]
    return any(
        not (move.is_correction or (secrets and secrets.makes(live.state, move))) for move, _by in since
    )


def shows_blind_choice(live: LiveGame, before: AnyPosition, move: Move) -> BlindChoice | None:
    """Gives the blind choice that this move shows, if it shows one."""
    if move.is_correction or move.seat != live.game.rules.turn(before.state):
        return None
    choice = blind_choice(live, before)
    return choice if choice and choice.seat == move.seat else None


def seal_as_shown(live: LiveGame, before: AnyPosition, move: Move) -> NoteChanges:
    """Makes a seal agree with the move that was shown in its place."""
    choice = shows_blind_choice(live, before, move) if seal(live, before) else None
    return {seal_key(before, choice): str(move)} if choice else {}


def stand_in_seal_key(live: LiveGame, choice: BlindChoice) -> str:
    """Names a stand-in's seal after the moves that led to it, so that no undo or restart changes it."""
    return f"sealed {choice.since} {fingerprint(entry.move for entry in live.entries[: choice.since])}"


def stand_in_seal(live: LiveGame, choice: BlindChoice) -> Move | None:
    """Finds a stand-in's sealed move, which the person before it may have laid."""
    if laid := seal(live):
        return laid
    note = live.notes.get(stand_in_seal_key(live, choice))
    move = None if note is None else Move.from_spelling(note)
    if move is None or move.seat != choice.seat:
        return None
    return None if live.turn == choice.seat and live.game.rules.check(live.state, move) else move


def token_key(seat: int, token_id: str) -> str:
    return f"{private_prefix(seat)}token {token_id}"


def tokens(live: LiveGame, seat: int) -> tuple[Token, ...]:
    """Gives a seat's tokens, with the values that its person has noted."""
    secrets = secrets_of(live.game)
    held = secrets.tokens(live.position, seat) if secrets else ()
    noted = ((token, live.notes.get(token_key(seat, token.id), "")) for token in held)
    return tuple(token._replace(value=int(note)) if note.isdecimal() else token for token, note in noted)


def noted_total(live: LiveGame, seat: int) -> int | None:
    """Adds a seat's tokens up, if it has some and all are noted."""
    held = tokens(live, seat)
    values = [token.value for token in held if token.value is not None]
    return sum(values) if held and len(values) == len(held) else None


def without_returned_tokens(live: LiveGame) -> NoteChanges:
    """Drops the values of tokens whose drawing has been undone."""
    held = {token_key(seat, token.id) for seat in live.setup.seats for token in tokens(live, seat)}
    return {key: None for key in live.notes if " token " in key and key not in held}


def owner_key(seat: int) -> str:
    """Names the note that says which phone a seat's secrets came from."""
    return f"{private_prefix(seat)}owner"


def owner_mark(key: str | None) -> str:
    """Stands for a phone's key, which no backup may hold."""
    return sha256((key or "").encode()).hexdigest()[:16]


def without_secrets_of(live: LiveGame, seat: int) -> NoteChanges:
    changes: NoteChanges = {key: None for key in live.notes if key.startswith(private_prefix(seat))}
    choice = blind_choice(live) if seal_note(live) else None
    if choice and choice.seat == seat and card_is_up(live, choice):
        changes[seal_key(live.position, choice)] = FORGOTTEN
    return changes


def carried_over(live: LiveGame, position: AnyPosition) -> NoteChanges:
    """Keeps a seal and the tokens' values when the moves behind them are rewritten to reach `position`."""
    if (secrets := secrets_of(live.game)) is None:
        return {}
    carried: NoteChanges = {}
    former = live.position
    was, choice = secrets.blind_choice(former), secrets.blind_choice(position)
    if was and choice and _round_of(former, was) == _round_of(position, choice):
        carried[seal_key(position, choice)] = live.notes.get(seal_key(former, was))
    for seat in live.setup.seats:
        for held, token in _kept(secrets.tokens(former, seat), secrets.tokens(position, seat)):
            carried[token_key(seat, token.id)] = live.notes.get(token_key(seat, held.id))
    return carried


def _round_of(position: AnyPosition, choice: BlindChoice) -> tuple[int, int]:
    """Tells a round by its holder and by how many plays came before it."""
    plays = (move for move in position.moves()[: choice.round_began] if move.seat)
    return choice.seat, sum(not move.is_correction for move in plays)


def _kept(before: tuple[Token, ...], after: tuple[Token, ...]) -> Iterator[tuple[Token, Token]]:
    """Pairs the tokens of each kind whose number is unchanged, since those stay in their owner's hand."""
    for art in {token.art for token in after}:
        held, now = ([token for token in each if token.art == art] for each in (before, after))
        if len(held) == len(now):
            yield from zip(held, now, strict=True)


def next_game_guests(live: LiveGame) -> list[tuple[int, Guest]]:
    """Lists those who wait for the rematch, each with the seat that they sit after."""
    waiting = json.loads(live.notes.get(NEXT_GAME, "[]"))
    return [(after, Guest(name, Seat(*seat))) for after, (name, seat) in waiting]


def renumbered(live: LiveGame, seats: Mapping[int, int], spell: Callable[[Move], Move]) -> dict[str, str]:
    """Gives the notes once each seat has its new number in `seats`, and `spell` has rewritten each move."""
    moves, noted = live.position.moves(), {}
    for key, note in live.notes.items():
        words = key.split(" ")
        if key in (CHANGED_MOVES, SEATED) or (words[0] == "private" and int(words[1]) not in seats):
            continue
        if words[0] == "private":
            words[1] = str(seats[int(words[1])])
        if {"seal", "sealed"} & set(words):
            if fingerprint(before := moves[: int(words[-2])]) != words[-1]:
                continue
            words[-1] = fingerprint(map(spell, before))
        is_move = {"seal", "sealed"} & set(words) and note != FORGOTTEN
        noted[" ".join(words)] = str(spell(Move.from_spelling(note))) if is_move else note
    if waiting := next_game_guests(live):
        moved = [(seats.get(after) or seats[after - 1], guest) for after, guest in waiting]
        noted[NEXT_GAME] = json.dumps(moved)
    return noted


class ChangedMove(NamedTuple):
    """A change to move `number`, kept for undo. `former` has that move and all that followed, as they were.

    So many later moves were `dropped`. `cursor` and `former_cursor` count the moves in force after and
    before, and `line` is the `line_of` the moves that the change left.
    """

    number: int
    removed: bool
    dropped: int
    cursor: int
    former_cursor: int
    line: str
    former: tuple[PlayedMove, ...]


def line_of(entries: Sequence[PlayedMove]) -> str:
    """Identifies a game's moves up to a person's last, so that it outlasts the stand-ins' answers."""
    length = len(entries)
    while length and entries[length - 1].by_stand_in:
        length -= 1
    return f"{length} {fingerprint(entry.move for entry in entries[:length])}"


def standing_changes(live: LiveGame) -> list[ChangedMove]:
    """Gives the changes that undo can take back, oldest first. A person's next move ends that."""
    changes = [
        ChangedMove._make((*numbers, tuple(PlayedMove(Move.from_spelling(move), by) for move, by in former)))
        for *numbers, former in json.loads(live.notes.get(CHANGED_MOVES, "[]"))
    ]
    return changes if changes and changes[-1].line == line_of(live.entries) else []


def dropped_moves(changes: Sequence[ChangedMove]) -> tuple[PlayedMove, ...]:
    """Gives the moves that a run of changes has left with no place in the game."""
    dropped: tuple[PlayedMove, ...] = ()
    for change in changes:
        later = (*change.former, *dropped)
        dropped = later[len(later) - change.dropped :]
    return dropped


def change_to_undo(live: LiveGame) -> ChangedMove | None:
    """Finds the change that undo would take back, in place of a move."""
    changes = standing_changes(live)
    if not changes or live.draft is not None or live.number < changes[-1].cursor:
        return None
    since = live.entries[changes[-1].cursor : live.number]
    return changes[-1] if all(entry.by_stand_in for entry in since) else None


def changes_note(changes: Sequence[ChangedMove]) -> NoteChanges:
    spelled = [(*change[:-1], [(str(move), by) for move, by in change.former]) for change in changes]
    return {CHANGED_MOVES: json.dumps(spelled) if changes else None}
