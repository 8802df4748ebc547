"""Moves that are chosen unseen, and kept with the game until they are shown."""

import zlib

from companion.core.move import Move
from companion.parts.secrets import BlindChoice, secrets_of
from companion.view.snapshot import Snapshot


def blind_choice(now: Snapshot) -> BlindChoice | None:
    secrets = secrets_of(now.game)
    return secrets.blind_choice(now.position) if secrets else None


def seal_key(now: Snapshot, choice: BlindChoice) -> str:
    """Names the note after the moves that led to the choice, so the same moves always find the same seal."""
    moves = "\n".join(str(entry.move) for entry in now.entries[: choice.since])
    return f"sealed {choice.since} {zlib.crc32(moves.encode()):08x}"


def sealed_move(now: Snapshot, choice: BlindChoice) -> Move | None:
    """Finds the sealed move. One that the rules would refuse counts as none."""
    note = now.notes.get(seal_key(now, choice))
    move = None if note is None else Move.from_spelling(note)
    if move is None or move.seat != choice.seat:
        return None
    return None if now.turn == choice.seat and now.game.rules.check(now.state, move) is not None else move
