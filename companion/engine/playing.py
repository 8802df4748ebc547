"""Judges the commands of play: whose they are, whether they come too late, and what they mean."""

from dataclasses import replace

from companion.core.game import legal_moves
from companion.core.language import _
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import Offer, Stepper, final_offers, pieces_of
from companion.core.rules import Move
from companion.engine import games, latecomers, line, moves, notes
from companion.engine.commands import (
    CHANGE_SEATS,
    GO_ON,
    REDO,
    REMATCH,
    UNDO,
    ChangeMove,
    Choose,
    Correct,
    Play,
    Rewind,
    refuse,
    refuse_as_stale,
)
from companion.engine.saving import World
from companion.engine.state import LiveGame, Mode, State
from companion.engine.view.log import why_not_change
from companion.engine.view.offers import REPLACE, SEAL, TOKEN, offers_of, remedy_for, why_not, why_not_seal
from companion.storage.model import HUMAN, PlayedMove


def play(state: State, command: Play, world: World) -> State:
    move, seat = command.move, _sender(state, command.phone)
    if seat is not None and move.seat != seat:
        refuse(_("That is not your seat’s move."), "not-yours")
    if move.seat not in (None, *state.game.setup.seats):
        refuse(_("No person has that seat."))
    if seat is not None or not move.is_correction:
        _need_play(state, move.seat)
    if command.sealed:
        return _seal(state, move, command, world)
    _need_fresh(state, command.revision, move)
    if seat is not None and _mends_the_table(state.game, move):
        refuse(_("Corrections are made on the table’s screen."), seat=seat)
    if seat is not None and not command.insist:
        _need_agreeing_total(state.game, move)
    return attempt(state, move, world, insist=command.insist)


def choose(state: State, command: Choose, world: World) -> State:
    seat, live = _sender(state, command.phone), state.game
    if command.offer == UNDO:
        return _undo_on_request(state, seat, command.revision, world)
    if command.offer == REMATCH or (seat is None and command.offer in (CHANGE_SEATS, REDO)):
        return _between_moves(state, command, world)
    offers = offers_of(state)
    listed = [offer for each in offers.of_phone(seat) for offer in each] if seat else [*offers.tray()]
    listed += filter(None, [None if seat else offers.wait_offer()])
    offer = next((offer for offer in final_offers(listed) if offer.id == command.offer), None)
    if offer is None:
        if command.offer == GO_ON and command.revision == state.revision:
            refuse(_("The table is not waiting for anything."))
        refuse_as_stale(seat)
    if offer.takes_number and (command.number is None or command.number < 0):
        refuse(_("That needs a whole number."), "unreadable", seat)
    if seat and offer.id.startswith(TOKEN):
        return _note_token(state, seat, offer.id.removeprefix(TOKEN), command, world)
    _need_play(state, seat)
    move = (
        offer.move._replace(args=(command.number or 0,)) if offer.move and offer.takes_number else offer.move
    )
    if move and offer.question and not offer.why and not command.insist:
        refuse(offer.question, seat=move.seat, remedy=_("Play it anyway"))
    if move and seat and offer.id.startswith(REPLACE):
        _need_fresh(state, command.revision, move)
        if not command.insist:
            _need_agreeing_total(live, move)
        return _replace_move(state, int(offer.id.split()[1]), move, world)
    if move:
        sent = Play(move, command.revision, offer.id.startswith(SEAL), command.insist, phone=command.phone)
        return play(state, sent, world)
    _need_fresh(state, command.revision)
    if offer.why:
        refuse(offer.why, seat=seat)
    return take(state, offer, seat or offers.acting, world)


def take(state: State, offer: Offer, seat: int | None, world: World) -> State:
    """Carries out an offer that makes no move."""
    if offer.id == GO_ON:
        return go_on(state, world)
    if offer.id == REMATCH:
        return games.rematch(state, world)
    if offer.id == UNDO:
        return undo_move(state, world)
    return moves.take_up_draft(state, seat, offer.draft, (), world)


def go_on(state: State, world: World) -> State:
    return state.with_game(cleared=True, attended=True, idle_from=world.clock)


def attempt(
    state: State,
    move: Move,
    world: World,
    *,
    insist: bool = False,
    by_button: bool = False,
    amend: bool = False,
) -> State:
    """Makes a person's move, or refuses it. With `insist`, the corrections that it needs are made first."""
    live, first = state.game, tuple[Move, ...]()
    if live.lesson and (move.is_correction or live.lesson.reply(live.position) is not None):
        refuse(_("The others play by themselves here. Watch for a moment."), seat=move.seat)
    if why := why_not(live, live.state, move):
        remedy = remedy_for(live, live.state, move)
        if not (insist and remedy):
            refuse(why, seat=move.seat, remedy=remedy.label if remedy else "")
        first = remedy.moves
    return moves.play(state, [*map(PlayedMove, (*first, move))], world, by_button=by_button, amend=amend)


def undo_move(state: State, world: World) -> State:
    target = line.undo_target(state.game) or refuse(_("There is nothing to undo."))
    return moves.jump(state, target.number - 1, world)


def rewind(state: State, command: Rewind, world: World) -> State:
    live = state.game
    _need_exact(state, command.revision)
    unmoved = command.moves == live.number or not 0 <= command.moves <= len(live.entries)
    return state if unmoved else moves.jump(state, command.moves, world)


def change_move(state: State, command: ChangeMove, world: World) -> State:
    live = state.game
    _need_exact(state, command.revision)
    if why := why_not_change(live, command.number, insert=command.insert):
        refuse(why)
    if command.insert and command.move is None:
        return state
    return _replace_move(state, command.number, command.move, world, insert=command.insert)


def correct(state: State, command: Correct, world: World) -> State:
    """Plays a step of Match the table. Steps of one stepper in a row make one move."""
    live, part, seen = state.game, pieces_of(state.game.game), offers_of(state).scene.position.state
    is_in = command.seat in live.game.rules.seats_in(live.state)
    controls = part.controls(seen, command.seat, live.names) if part and is_in else []
    control = next((control for control in controls if control.id == command.control), None)
    if control is None or command.step not in control.moves:
        refuse_as_stale()
    move, before = control.moves[command.step], live.position.before
    again = isinstance(control, Stepper) and live.last_step == (command.seat, control.id, state.revision)
    amend = again and before is not None and live.game.rules.check(before.state, move) is None
    state = attempt(state, move, world, amend=amend)
    is_last = state.game.position.move == move
    return state.with_game(last_step=(command.seat, control.id, state.revision) if is_last else None)


def _sender(state: State, phone: str | None) -> int | None:
    """Gives the seat of the phone that sent a command, or None for the table."""
    return None if phone is None else state.seat_of(phone) or refuse(_("Take a seat first."), "not-yours")


def _mends_the_table(live: LiveGame, move: Move) -> bool:
    """Says whether a move is a correction, or like a missed round is accepted though it is not in `legal`."""
    is_play = line.is_total(live.game, move) or move in legal_moves(live.game, live.state)
    return move.is_correction or not (is_play or why_not(live, live.state, move))


def _need_play(state: State, seat: int | None) -> None:
    if state.mode is not Mode.PLAYING:
        refuse(_("The game is paused."), "paused", seat)


def _need_exact(state: State, revision: int) -> None:
    if revision != state.revision:
        refuse_as_stale()


def _need_fresh(state: State, revision: int, move: Move | None = None) -> None:
    """Refuses a stale command. Totals go side by side, so only an undo or another game outdates one."""
    live, is_total = state.game, move and line.is_total(state.game.game, move)
    if not (live.taken_back_at if is_total else live.fresh_from) <= revision <= state.revision:
        refuse_as_stale(move.seat if move else None)


def _need_agreeing_total(live: LiveGame, move: Move) -> None:
    if move.seat and line.is_total(live.game, move):
        total = notes.noted_total(live, move.seat)
        if total is not None and move.args != (total,):
            why = _("The values that you noted add up to {total}.").format(total=total)
            refuse(why, seat=move.seat, remedy=_("Enter {number} anyway").format(number=move.args[0]))


def _between_moves(state: State, command: Choose, world: World) -> State:
    live = state.game
    if command.offer != REDO and not live.winners:
        refuse(_("The game is not over yet."))
    if command.offer == REDO or command.phone:
        _need_play(state, None)
    _need_exact(state, command.revision)
    if command.offer == REDO:
        if live.number == len(live.entries):
            refuse(_("There is nothing to redo."))
        return moves.jump(state, line.redo_target(live), world)
    return games.rematch(state, world) if command.offer == REMATCH else games.change_seats(state, world)


def _undo_on_request(state: State, seat: int | None, revision: int, world: World) -> State:
    """Takes back a seat's own move, or for the table any move, draft, change or arrival."""
    live, undoers = state.game, line.undoers(state.game)
    if seat is not None and undoers is not None and seat not in undoers:
        refuse(_("The last move was not yours."), "not-yours", seat)
    change, last = notes.change_to_undo(live), live.position.move
    if seat is not None or not (change or (last and last.is_correction)):
        _need_play(state, seat)
    _need_exact(state, revision)
    if seat is None and live.draft is not None:
        return moves.jump(state, live.number, world)
    if seat is None and change:
        return moves.undo_change(state, world)
    if seat is None and (latecomer := line.arrival_to_undo(live)):
        return latecomers.unseat(state, latecomer, world)
    if earlier := line.rematch_to_undo(live):
        return games.resume(games.put_aside(state, "delete"), earlier, world)
    if seat is not None and undoers is None:
        refuse(_("There is nothing to undo."))
    return undo_move(state, world)


def _replace_move(
    state: State, number: int, move: Move | None, world: World, *, insert: bool = False
) -> State:
    live = state.game
    if move is not None:
        if move.seat not in (None, *live.setup.seats):
            refuse(_("No person has that seat."))
        as_person = replace(live, seats=tuple(seat._replace(controller=HUMAN) for seat in live.seats))
        if why := why_not(as_person, line.back_to(live.position, number - 1).state, move):
            refuse(why, seat=move.seat)
        if not insert and move == live.entries[number - 1].move:
            return state
    return moves.change_move(state, number, move, world, insert=insert)


def _seal(state: State, move: Move, command: Play, world: World) -> State:
    live, secrets = state.game, secrets_of(state.game.game)
    then = [began for first, began in live.rounds if first <= command.revision <= state.revision]
    if not then or then[-1] != live.rounds[-1][1]:
        refuse_as_stale(move.seat)
    if why := why_not_seal(live, move):
        due = secrets.when_due(live.state) if secrets else live.state
        remedy = remedy_for(live, due, move) if why == why_not(live, due, move) else None
        if not (command.insist and remedy):
            refuse(why, seat=move.seat, remedy=remedy.label if remedy else "")
        state = moves.play(state, [*map(PlayedMove, remedy.moves)], world)
        live = state.game
    choice = notes.blind_choice(live) or refuse_as_stale(move.seat)
    state = _noting(state, choice.seat, notes.seal_key(live.position, choice), str(move))
    if live.turn == choice.seat:
        return moves.play(state, [PlayedMove(move)], world)
    return state if notes.seal(live) else go_on(state, world)


def _note_token(state: State, seat: int, token: str, command: Choose, world: World) -> State:
    """Notes a token's value. A total that is already in follows the values."""
    if (value := command.number or 0) > notes.HIGHEST_TOKEN:
        refuse(_("A token is worth {most} at most.").format(most=notes.HIGHEST_TOKEN), seat=seat)
    state = _noting(state, seat, notes.token_key(seat, token), str(value))
    entered, total = line.own_total(state.game, seat), notes.noted_total(state.game, seat)
    if entered is None or entered.move is None or total is None:
        return state
    return _replace_move(state, entered.number, entered.move._replace(args=(total,)), world)


def _noting(state: State, seat: int, key: str, secret: str) -> State:
    owner = notes.owner_mark(state.seat_keys.get(seat))
    return replace(state, live=state.game.noting({key: secret, notes.owner_key(seat): owner}))
