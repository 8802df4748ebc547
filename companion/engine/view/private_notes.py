"""What a person has told the table in private. It is kept in the game's notes, never in its moves."""

import zlib
from collections.abc import Iterable, Iterator, Mapping

from companion.core.game import Game
from companion.core.move import Move
from companion.core.parts.secrets import BlindChoice, Token, secrets_of
from companion.core.position import AnyPosition

Notes = Mapping[str, str]


def prefix(seat: int) -> str:
    """Begins the key of each of a seat's private notes."""
    return f"private {seat} "


def fingerprint(moves: Iterable[Move]) -> str:
    return f"{zlib.crc32(chr(10).join(map(str, moves)).encode()):08x}"


def round_key(position: AnyPosition, choice: BlindChoice) -> str:
    """Names a person's seal after the moves before its round, so that it outlives undo and redo."""
    before = position.moves()[: choice.round_began]
    return f"{prefix(choice.seat)}seal {choice.round_began} {fingerprint(before)}"


def own_seal(game: Game, position: AnyPosition, notes: Notes) -> Move | None:
    """Finds what a person has sealed in this round. One that the rules would refuse counts as none."""
    secrets = secrets_of(game)
    choice = secrets.blind_choice(position) if secrets and notes else None
    if secrets is None or choice is None or not any(key.startswith(prefix(choice.seat)) for key in notes):
        return None
    move = Move.from_spelling(notes.get(round_key(position, choice), ""))
    return None if game.rules.check(secrets.when_due(position.state), move) is not None else move


def token_key(seat: int, token_id: str) -> str:
    return f"{prefix(seat)}token {token_id}"


def own_tokens(game: Game, position: AnyPosition, notes: Notes, seat: int) -> tuple[Token, ...]:
    secrets = secrets_of(game)
    return tuple(
        token._replace(value=int(note))
        if (note := notes.get(token_key(seat, token.id), "")).isdecimal()
        else token
        for token in (secrets.tokens(position, seat) if secrets else ())
    )


def carried_over(
    game: Game, seats: Iterable[int], notes: Notes, former: AnyPosition, position: AnyPosition
) -> dict[str, str | None]:
    """Gives the notes that keep a seal and the tokens' values when the moves behind them are rewritten."""
    if (secrets := secrets_of(game)) is None:
        return {}
    carried: dict[str, str | None] = {}
    was, choice = secrets.blind_choice(former), secrets.blind_choice(position)
    if was and choice and _round_of(former, was) == _round_of(position, choice):
        carried[round_key(position, choice)] = notes.get(round_key(former, was))
    for seat in seats:
        for held, token in _kept(secrets.tokens(former, seat), secrets.tokens(position, seat)):
            carried[token_key(seat, token.id)] = notes.get(token_key(seat, held.id))
    return carried


def _round_of(position: AnyPosition, choice: BlindChoice) -> tuple[int, int]:
    """Tells a round by its holder and by how many plays came before it."""
    return choice.seat, sum(not move.is_correction for move in position.moves()[: choice.round_began])


def _kept(before: tuple[Token, ...], after: tuple[Token, ...]) -> Iterator[tuple[Token, Token]]:
    """Pairs the tokens of each kind whose number is unchanged, since those stay in their owner's hand."""
    for art in {token.art for token in after}:
        held, tokens = ([token for token in each if token.art == art] for each in (before, after))
        if len(held) == len(tokens):
            yield from zip(held, tokens, strict=True)
