"""Moves that are chosen unseen, and tokens' values: both are kept with the game until they are shown."""

from companion.core.language import _
from companion.core.move import Move
from companion.core.parts.secrets import BlindChoice, secrets_of
from companion.engine.commands import ForgetSecrets, NoteToken, Refusal, Seal
from companion.engine.table import Table
from companion.engine.view.card import awaited
from companion.engine.view.changed_moves import change_to_undo
from companion.engine.view.moment import why_not_seal
from companion.engine.view.private_notes import (
    fingerprint,
    own_seal,
    own_tokens,
    prefix,
    round_key,
    token_key,
)
from companion.engine.view.snapshot import Snapshot
from companion.storage.model import PlayedMove

HIGHEST_TOKEN = 99


def blind_choice(now: Snapshot) -> BlindChoice | None:
    secrets = secrets_of(now.game)
    return secrets.blind_choice(now.position) if secrets else None


def seal_key(now: Snapshot, choice: BlindChoice) -> str:
    """Names the note after the moves that led to the choice, so the same moves always find the same seal."""
    return f"sealed {choice.since} {fingerprint(entry.move for entry in now.entries[: choice.since])}"


def sealed_move(now: Snapshot, choice: BlindChoice) -> Move | None:
    """Finds a stand-in's sealed move. One that the rules would refuse counts as none."""
    if laid_by_a_person := own_seal(now.game, now.position, now.notes):
        return laid_by_a_person
    note = now.notes.get(seal_key(now, choice))
    move = None if note is None else Move.from_spelling(note)
    if move is None or move.seat != choice.seat:
        return None
    return None if now.turn == choice.seat and now.game.rules.check(now.state, move) is not None else move


def keep_secret(table: Table, command: Seal | NoteToken | ForgetSecrets) -> Refusal | None:
    """Changes a seat's private notes, and tells nobody."""
    now = table.game
    match command:
        case Seal(move):
            choice = blind_choice(now)
            if (why := why_not_seal(now, move)) or choice is None:
                return Refusal("illegal", why, move.seat)
            table.note(round_key(now.position, choice), str(move))
        case NoteToken(seat, token_id, value):
            held = (token.id for token in own_tokens(now.game, now.position, now.notes, seat))
            if token_id not in held or not 0 <= value <= HIGHEST_TOKEN:
                return Refusal("illegal", _("You have no such token."), seat)
            table.note(token_key(seat, token_id), str(value))
        case ForgetSecrets(seat):
            for key in now.notes:
                if key.startswith(prefix(seat)):
                    table.note(key, None)
    return None


def go_on_from_seal(table: Table) -> None:
    """Stops stand-ins waiting for a card that has been sealed, and shows it if it is due."""
    now = table.game
    if now.is_stand_in(now.turn) and (now.waiting or awaited(now)):
        while awaited(table.game):
            table.clear_card()
        table.mark(waiting=False)
    elif move := _due(now):
        table.play(PlayedMove(move))


def show_seal(table: Table, *, redone: bool) -> None:
    """Plays a person's sealed move once it is due. Where moves are undone, only a redo goes on to it."""
    now = table.game
    if (move := _due(now)) is None:
        return
    # Playing it would put a change that has just been made, and the moves that it dropped, past undoing.
    if (change := change_to_undo(now)) and change.cursor == now.position.number and change.dropped:
        return
    if now.position.number == len(now.entries):
        table.play(PlayedMove(move))
    elif redone and now.entries[now.position.number].move == move:
        table.redo()


def _due(now: Snapshot) -> Move | None:
    choice = blind_choice(now)
    if choice is None or choice.seat != now.turn or now.is_stand_in(choice.seat):
        return None
    return own_seal(now.game, now.position, now.notes)
