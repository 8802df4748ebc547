"""Changes to the live game's position: opening it, making moves, jumping, and rewriting earlier moves."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.core.parts.cues import Beat, cues_of
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import pieces_of
from companion.core.rules import AnyPosition, Move, Refused
from companion.engine import line, notes
from companion.engine.saving import World
from companion.engine.state import Cause, Jump, LiveGame, Opening, State
from companion.engine.view.card import layout
from companion.engine.view.names import coloured
from companion.engine.view.veil import Veil
from companion.storage.model import PlayedMove

LONGEST_THINK = 600.0
"""A longer gap between moves is a break, and adds only this many seconds to the game's length."""


def open_game(state: State, live: LiveGame, opening: Opening, world: World) -> State:
    """Puts a game on the table, in place of any other and of joining."""
    if state.options.colours:
        live = replace(live, setup=coloured(live.setup, live.seats))
    live = _with_moves_due(live, world) if live.number == len(live.entries) else live
    last_played = line.before_table_moves(live.game, live.position).number
    live = replace(
        live,
        opening=opening,
        moved_from=last_played - 1 if last_played else live.number,
        steps_from=live.number,
        moved_at=world.clock,
        taken_back_at=state.revision + 1,
        attended=opening is not Opening.RESUMED,
    )
    return _advanced(replace(state, lobby=None, paused=False), live, Cause.OPENED, world)


def play(
    state: State, entries: Sequence[PlayedMove], world: World, *, by_button: bool = False, amend: bool = False
) -> State:
    """Makes legal moves, and then those that follow by themselves. `amend` replaces the last move."""
    old, move = state.game, entries[-1].move
    live = replace(old, position=line.back_to(old.position, old.number - amend))
    start = live.number
    if start < len(live.entries):
        live = live.noting(notes.without_returned_tokens(live))
    live = _with_card_cleared(live, move)
    for entry in entries:
        before, live = live.position, _with_move(live, entry)
        if entry.move.is_correction:
            live = _unsure_since(live, old.position if amend else before, state)
    live = _with_moves_due(live, world)
    elapsed = old.elapsed + min(world.clock - old.moved_at, LONGEST_THINK)
    live = replace(live, elapsed=elapsed, moved_at=world.clock, moved_from=start, jump=None, attended=True)
    state = _advanced(state, live, Cause.MOVED, world, _beats(old, live, start))
    same_turn = old.turn is not None and live.turn == old.turn and not move.is_correction
    kept: dict[str, object] = {"turn_id": old.turn_id} if same_turn else {}
    if _is_aside(old, move) and not live.winners:
        kept |= _being_chosen(old)
    elif by_button and same_turn:
        kept["button_run"] = _button_run(old, move.seat, state.revision - 1)
    return state.with_game(**kept)


def _being_chosen(live: LiveGame) -> dict[str, object]:
    fields = ("highlights", "queried", "cleared", "draft", "draft_seat", "fresh_from", "button_run")
    return {name: getattr(live, name) for name in fields}


def _is_aside(live: LiveGame, move: Move) -> bool:
    """Says whether a move leaves what is being chosen alone, as the clock's and others' totals do."""
    if line.is_total(live.game, move) and live.draft is not None:
        return move.seat != live.draft_seat
    return line.is_the_tables(live.game, live.state, move)


def _with_card_cleared(live: LiveGame, move: Move) -> LiveGame:
    """Takes off the card whatever this next move outdates."""
    is_mending = live.unsure_turns > 0 or move.is_correction
    told = live.entries[live.steps_from : live.number]
    in_mid_turn = not (move.is_correction or line.at_turn_start(live.game, live.position))
    continues = in_mid_turn and any(live.turn and entry.move.seat == live.turn for entry in told)
    return replace(
        live,
        opening=live.opening if live.opening is Opening.RESUMED and is_mending else None,
        unsure=live.unsure if is_mending else frozenset(),
        steps_from=live.steps_from if continues else live.number,
    )


def take_up_draft(
    state: State, seat: int | None, draft: object, beats: Sequence[Beat], world: World
) -> State:
    """Holds a seat's move in the making. Beginning or ending one raises the revision, as undo changes."""
    old = state.game
    revision = state.revision + ((draft is None) != (old.draft is None))
    return replace(state, revision=revision, cause=Cause.DRAFTED).with_game(
        draft=draft,
        draft_seat=seat,
        highlights=(),
        beats=_paced(state, beats),
        since=world.clock,
        fresh_from=revision if revision != state.revision else old.fresh_from,
        button_run=_button_run(old, seat, state.revision),
    )


def jump(state: State, number: int, world: World) -> State:
    """Goes to the position after that many moves. Later ones are kept until another is made."""
    old, secrets = state.game, secrets_of(state.game.game)
    position = line.back_to(line.replay(old.game, old.position, old.entries[old.number : number]), number)
    while secrets and position.number < len(old.entries) and secrets.due(position, Random):
        position = line.replay(old.game, position, [old.entries[position.number]])
    return _jumped(state, replace(old, position=position), Jump(old.number), world)


def change_move(state: State, number: int, move: Move | None, world: World, *, insert: bool = False) -> State:
    """Puts a legal move in place of an earlier one, or before it, and keeps all later ones that stay legal.

    Moves that an earlier change dropped get another chance, so a forgotten turn can go in move by move.
    """
    old, changes = state.game, notes.standing_changes(state.game)
    former, dropped = old.entries[number - 1 :], notes.dropped_moves(changes)
    later = [*enumerate((*former, *dropped), number)][not insert :]
    live = replace(old, position=line.back_to(old.position, number - 1), entries=old.entries[: number - 1])
    live = _with_move(live, PlayedMove(move)) if move else live
    veil, is_total = Veil(old), move is not None and line.is_total(old.game, move)
    cursor, kept = None, 0
    for then, entry in later:
        if then == old.number + 1 <= len(old.entries):
            cursor = _with_draws_due(live, world).number
        is_tables = line.is_the_tables(live.game, live.state, entry.move)
        was_due = is_tables and _draw_due(old, line.back_to(old.position, then - 1), world)
        live = live if was_due else _with_draws_due(live, world)
        # Whether a secret move is still legal could give it away. Totals do not bear on each other.
        if not (is_tables or is_total) and veil.hides(entry.move, then):
            break
        try:
            # A draw stands only for the same question. Other tokens, say, are dealt another total.
            if not was_due or was_due == _draw_due(live, live.position, world):
                live = _with_move(live, entry)
        except Refused:
            if not is_tables:
                break
        kept += 1
    live = _with_draws_due(live, world)
    cursor = live.number if cursor is None else cursor
    change = notes.ChangedMove(
        number, move is None, len(later) - kept, cursor, old.number, notes.line_of(live.entries), former
    )
    state = _rewritten(state, live, cursor, [*changes, change], world)
    if is_total and not state.game.winners:
        return state.with_game(taken_back_at=old.taken_back_at, **_being_chosen(old))
    # A sealed move would put the moves that were dropped past undoing.
    return state if change.dropped else show_seal(state, world)


def undo_change(state: State, world: World) -> State:
    old = state.game
    *earlier, last = notes.standing_changes(old)
    live = replace(old, position=line.back_to(old.position, last.number - 1))
    live = replace(live, entries=old.entries[: last.number - 1])
    for entry in last.former:
        live = _with_move(live, entry)
    return _rewritten(state, live, last.former_cursor, earlier, world)


def show_seal(state: State, world: World) -> State:
    """Plays a person's sealed move if it is due, unless undone moves lie ahead."""
    live = state.game
    move = _seal_due(live) if live.number == len(live.entries) else None
    return play(state, [PlayedMove(move)], world) if move else state


def _rewritten(
    state: State, live: LiveGame, cursor: int, changes: Sequence[notes.ChangedMove], world: World
) -> State:
    old, position = state.game, line.back_to(live.position, cursor)
    live = replace(live, position=position).noting(
        notes.carried_over(old, position) | notes.changes_note(changes)
    )
    return _jumped(state, live, Jump(old.number, rewrote=True), world)


def _jumped(state: State, live: LiveGame, how: Jump, world: World) -> State:
    old = state.game
    live = replace(
        _unsure_since(live, old.position, state),
        jump=how,
        moved_from=live.number,
        steps_from=live.number,
        opening=old.opening and Opening.RESUMED,
        locked=(0.0, 0.0),
        attended=False,
        taken_back_at=state.revision + 1 if how.rewrote or live.number < old.number else old.taken_back_at,
    )
    state, choice = _advanced(state, live, Cause.JUMPED, world), notes.blind_choice(old)
    # Taking a face-up card back leaves the blind one lying where it is.
    stands = choice and choice == notes.blind_choice(live) and notes.card_is_up(old, choice)
    return state.with_game(cleared=True) if stands and not live.is_stand_in(live.turn) else state


def _unsure_since(live: LiveGame, former: AnyPosition, state: State) -> LiveGame:
    """Adds the spots that differ from a former position to those whose totals are shown."""
    then, now = (layout(live, position, state.settings) for position in (former, live.position))
    unsure = live.unsure | {spot for spot, amount in now.items() if then.get(spot) != amount}
    return replace(live, unsure=unsure, unsure_turns=1 if line.at_turn_start(live.game, live.position) else 2)


def _with_move(live: LiveGame, entry: PlayedMove) -> LiveGame:
    before, pieces = live.position, pieces_of(live.game)
    position = before.after(live.game.rules, entry.move)
    return replace(
        live.noting(notes.seal_as_shown(live, before, entry.move)),
        position=position,
        entries=(*live.entries[: before.number], entry),
        unsure_turns=live.unsure_turns - bool(pieces and pieces.ends_turn(position)),
    )


def _with_moves_due(live: LiveGame, world: World) -> LiveGame:
    live = _with_draws_due(live, world)
    return _with_draws_due(_with_move(live, PlayedMove(move)), world) if (move := _seal_due(live)) else live


def _with_draws_due(live: LiveGame, world: World) -> LiveGame:
    while move := _draw_due(live, live.position, world):
        live = _with_move(live.noting({notes.SECRET: _secret(live, world)}), PlayedMove(move))
    return live


def _draw_due(live: LiveGame, position: AnyPosition, world: World) -> Move | None:
    secrets = secrets_of(live.game)
    return secrets.due(position, lambda name: Random(f"{_secret(live, world)} {name}")) if secrets else None


def _secret(live: LiveGame, world: World) -> str:
    return live.notes.get(notes.SECRET) or world.random_id(notes.SECRET)


def _seal_due(live: LiveGame) -> Move | None:
    move = notes.seal(live)
    return move if move and move.seat == live.turn and not live.is_stand_in(move.seat) else None


def _beats(old: LiveGame, live: LiveGame, start: int) -> list[Beat]:
    """Scripts the moves since `start`, as everybody may know them."""
    cues, veil = cues_of(live.game), Veil(live)
    seen = map(veil.position, line.since(live.position, start))
    return [beat for position in seen for beat in cues.beats(position, old.draft)] if cues else []


def _paced(state: State, beats: Sequence[Beat]) -> tuple[Beat, ...]:
    return tuple(beat._replace(seconds=beat.seconds * state.settings.slowness) for beat in beats)


def _button_run(old: LiveGame, seat: int | None, revision: int) -> tuple[int, int] | None:
    run = old.button_run
    return None if seat is None else run if run and run[0] == seat else (seat, revision)


def _advanced(state: State, live: LiveGame, cause: Cause, world: World, beats: Sequence[Beat] = ()) -> State:
    """Gives the state a new position and revision, and drops all that was being chosen in the old one."""
    revision, beats, locked, start = state.revision + 1, _paced(state, beats), live.locked, world.clock
    for beat in beats:
        if beat.cue and beat.cue.locks_buttons:
            locked = (start, start + beat.seconds)
        start += beat.seconds
    secrets, choice = secrets_of(live.game), notes.blind_choice(live)
    if secrets and (shown := secrets.draws_shown(live.position)) > int(live.notes.get(notes.DRAWS_SHOWN, 0)):
        live = live.noting({notes.DRAWS_SHOWN: str(shown)})
    first = choice and line.back_to(live.position, choice.round_began)
    began = choice and first and (choice.seat, first.number, first.state)
    is_new_round = not live.rounds or live.rounds[-1][1] != began
    live = replace(
        live,
        beats=beats,
        since=world.clock,
        locked=locked,
        cleared=False,
        draft=None,
        draft_seat=None,
        highlights=(),
        queried=None,
        planned=None,
        turn_id=revision,
        fresh_from=revision,
        button_run=None,
        rounds=(*live.rounds[-63:], (revision, began)) if is_new_round else live.rounds,
    )
    return replace(state, live=live, revision=revision, cause=cause)
