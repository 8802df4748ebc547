"""Puts games on the table and takes them off: new ones, stored ones, rematches, lessons and the demo."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from companion.bots import LEVELS
from companion.core.game import Game
from companion.core.language import _
from companion.core.names import name_key
from companion.core.parts.guide import guide_of
from companion.core.rules import Move, Refused
from companion.core.setup import Setup
from companion.engine import line, moves, notes
from companion.engine.commands import refuse
from companion.engine.saving import World, as_saved
from companion.engine.state import Cause, Guest, LiveGame, Lobby, Opening, Purpose, State, guests_in
from companion.engine.view.game import next_starter, seats_that_left
from companion.engine.view.lobby import box_rules, remembered_rules, setup_of
from companion.storage.model import PlayedMove, Seat, plain_seats

DEMO_CAST = ("Ana", "Bo", "Cy", "Di")
REGULARS = "regulars"
"""The setting that has the id of the saved player who last sat at each button."""


def game_called(key: str, world: World) -> Game:
    return world.archive.games.get(key) or refuse(_("There is no such game."))


def new_game(
    state: State,
    setup: Setup,
    seats: tuple[Seat, ...] | None,
    world: World,
    *,
    made: Sequence[Move] = (),
    noted: Mapping[str, str] | None = None,
) -> State:
    """Begins a stored game, leaving any other where it stands."""
    game, game_id, noted = game_called(setup.game, world), world.random_id("game"), noted or {}
    entries, setup = tuple(map(PlayedMove, made)), setup._replace(date=setup.date or world.date)
    try:
        position = line.replay(game, game.opening(setup), entries)
    except Refused as refused:
        refuse(game.words.refusal(refused.reason, setup.names))
    live = LiveGame(game, game_id, setup, seats or plain_seats(len(setup.players)), position, entries, noted)
    opening = Opening.RESUMED if made else Opening.REMATCH if notes.REMATCH_OF in noted else Opening.NEW
    return moves.open_game(
        replace(state, writes=replace(state.writes, current=game_id)), live, opening, world
    )


def resume(state: State, game_id: str | None, world: World) -> State:
    wanted = game_id or world.archive.current()
    if wanted is None or (loaded := world.archive.load(wanted)) is None:
        return refuse(_("That game is no longer in the history.")) if game_id else state
    saved, end = loaded
    position, game = line.back_to(end, saved.progress.cursor), world.archive.games[saved.setup.game]
    live = LiveGame(game, wanted, saved.setup, saved.seats, position, saved.entries, saved.notes)
    live = replace(live, elapsed=saved.progress.elapsed)
    writes = state.writes if wanted == world.archive.current() else replace(state.writes, current=wanted)
    return moves.open_game(replace(state, stored=as_saved(live), writes=writes), live, Opening.RESUMED, world)


def put_aside(state: State, fate: str = "keep", game_id: str | None = None) -> State:
    live, writes = state.live, state.writes
    on_table = live is not None and game_id in (None, live.id)
    game_id = live.id if live and on_table else game_id
    if fate != "keep":
        writes = replace(writes, abandoned=game_id) if fate == "abandon" else replace(writes, deleted=game_id)
    if not on_table and game_id is not None:
        return replace(state, writes=writes)
    writes = replace(writes, current=None) if game_id else writes
    revision = state.revision + 1
    return replace(
        state, live=None, lobby=None, paused=False, revision=revision, cause=Cause.NOTED, writes=writes
    )


def rematch(state: State, world: World) -> State:
    """Starts again with whoever is still at the table, and whoever has waited for this."""
    end = state.game
    if end.id is None:
        refuse(_("Only a real game has a rematch."))
    guests, first = _next_players(end)
    noted = {notes.REMATCH_OF: end.id} | {key: note for key, note in end.notes.items() if key == notes.HINTS}
    setup = setup_of(end.game, end.setup.house_rules, guests, first)._replace(colours=())
    return new_game(state, setup, tuple(guest.seat for guest in guests), world, noted=noted)


def change_seats(state: State, world: World) -> State:
    """Opens joining with a rematch's players already seated."""
    end = state.game
    guests, first = _next_players(end)
    placed = _by_place(guests, state.settings.button_order)
    lobby = replace(
        new_lobby(state, end.game, world),
        house_rules=end.setup.house_rules,
        guests=placed,
        first=list(placed)[first - 1],
        hints=end.notes.get(notes.HINTS) == "yes",
    )
    return replace(state, lobby=lobby)


def new_lobby(state: State, game: Game, world: World) -> Lobby:
    players, remembered = world.archive.players(), state.remembered.get(REGULARS)
    by_id, by_name = {each.id: each for each in players}, {name_key(each.name): each for each in players}
    pairs = remembered.items() if isinstance(remembered, dict) else ()
    regulars = {int(button): by_id[who] for button, who in pairs if button.isdecimal() and who in by_id}
    last = world.archive.last_game(game.players)
    guests = list(guests_in(last.setup, last.seats).values()) if last else []
    for name, seat in guests:
        if seat.button and (player := by_id.get(seat.player or "") or by_name.get(name_key(name))):
            regulars = {seat.button: player} | regulars
    last_time = _by_place(guests, state.settings.button_order)
    return Lobby(
        game, remembered_rules(state, game), last_time=last_time, regulars=regulars, claims=state.claims
    )


def start_lesson(state: State, key: str, number: int, world: World) -> State:
    """Starts a lesson, which is not stored. A game that was on the table can be resumed afterwards."""
    game = game_called(key, world)
    lessons = guide.lessons() if (guide := guide_of(game)) else ()
    lesson = lessons[number] if 0 <= number < len(lessons) else refuse(_("There is no such lesson."))
    rules = lesson.house_rules(box_rules(game, remembered_rules(state, game)))
    setup = game.setup(lesson.PLAYERS, rules)._replace(first=lesson.FIRST)
    plain = zip(plain_seats(len(lesson.PLAYERS)), state.settings.button_order, strict=False)
    seats = tuple(seat._replace(button=button) for seat, button in plain)
    live = LiveGame(game, None, setup, seats, game.opening(setup), (), {notes.SECRET: lesson.SECRET})
    return moves.open_game(state, replace(live, purpose=Purpose.LESSON, lesson=lesson), Opening.NEW, world)


def demo_cast(game: Game) -> tuple[str, ...]:
    return DEMO_CAST[: max(game.players)]


def next_demo(state: State, world: World) -> State:
    """Has stand-ins play the playlist's next game by its Quick preset, or clears the table."""
    if not state.playlist:
        return put_aside(state)
    key, *rest = state.playlist
    game = game_called(key, world)
    setup = game.setup(demo_cast(game), game.quick)
    levelled = zip(plain_seats(len(setup.players)), cycle(LEVELS))
    seats = tuple(seat._replace(controller=level) for seat, level in levelled)
    live = LiveGame(game, None, setup, seats, game.opening(setup), (), {}, purpose=Purpose.DEMO)
    state = replace(state, playlist=(*rest, key) if state.repeats else tuple(rest))
    return moves.open_game(state, live, Opening.NEW, world)


def _next_players(end: LiveGame) -> tuple[list[Guest], int]:
    """Gives a rematch's players clockwise, and the seat that starts it."""
    left, waiting, starter = seats_that_left(end), notes.next_game_guests(end), next_starter(end)[0]
    guests, first = list[Guest](), 1
    for seat, guest in end.guests.items():
        if seat not in left:
            guests.append(guest)
            first = len(guests) if seat == starter else first
        guests += [newcomer for after, newcomer in waiting if after == seat]
    return guests[: end.game.players[-1]], min(first, end.game.players[-1])


def _by_place(guests: Sequence[Guest], button_order: Sequence[int]) -> dict[int, Guest]:
    """Puts an earlier game's players at their buttons' places, and anyone without a button in between."""
    place_of: dict[int | None, int] = {button: place for place, button in enumerate(button_order, 1)}
    places = [place_of.get(guest.seat.button, 0) for guest in guests]
    if not all(places) or len(set(places)) < len(places):
        places.clear()
        for guest in guests:
            places.append(max(place_of.get(guest.seat.button, 0), places[-1] + 1 if places else 1))
        if places[-1] > len(button_order):
            places = list(range(1, len(guests) + 1))
    buttons = dict(enumerate(button_order, 1))
    return {
        place: guest.with_seat(button=buttons.get(place)) for place, guest in zip(places, guests, strict=True)
    }
