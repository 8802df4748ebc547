"""`decide`: the one pure step from a state and a command to the next state, or to a refusal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, assert_never

from companion.core.language import _
from companion.engine import buttons, commands, games, joining, latecomers, moves, playing, seats, timers
from companion.engine.commands import Command, CommandRefused, Refusal, refuse
from companion.engine.saving import World, with_writes
from companion.engine.state import Opening, State
from companion.engine.view.projection import live_buttons
from companion.storage.model import Seat, Settings, read_settings

_OPEN_TO_PHONES = (
    commands.Play
    | commands.Choose
    | commands.Sit
    | commands.Leave
    | commands.Claim
    | commands.Connect
    | commands.Ask
    | commands.Start
)


class Decision(NamedTuple):
    """The next state, with its `writes`, and what is to happen later. No `state` means no change."""

    state: State | None
    timer: timers.Timer | None
    thinking: timers.Thinking | None


def decide(state: State, command: Command, world: World) -> Decision | Refusal:
    """Judges a command and works out all that follows from it. It has no effects."""
    before = state.settled()
    try:
        if not isinstance(command, Command):
            refuse(_("The table does not know that command."), "unreadable")
        if command.phone is not None and not isinstance(command, _OPEN_TO_PHONES):
            refuse(_("That is done on the table’s screen."), "not-yours")
        after = _carry_out(before, command, world)
    except CommandRefused as refused:
        sounded = isinstance(command, commands.Button) and command.button not in live_buttons(before)
        return replace(refused.refusal, sounded=sounded)
    after = seats.expire_questions(seats.keep_secrets_with_their_owners(after), world.clock)
    after = timers.with_clock(after, world.clock)
    timer, thinking = timers.next_timer(after), timers.thinking(after, world)
    if after is before:
        return Decision(None, timer, thinking)
    return Decision(replace(with_writes(before, after), by_phone=command.phone is not None), timer, thinking)


def _carry_out(state: State, command: Command, world: World) -> State:  # noqa: C901
    match command:
        case commands.Play():
            return playing.play(state, command, world)
        case commands.Choose():
            return playing.choose(state, command, world)
        case commands.Button():
            return buttons.button(state, command, world)
        case commands.Rewind():
            return playing.rewind(state, command, world)
        case commands.ChangeMove():
            return playing.change_move(state, command, world)
        case commands.Correct():
            return playing.correct(state, command, world)
        case commands.Sit():
            after = seats.sit(state, command, world)
            return moves.show_seal(after, world) if command.controller and after.lobby is None else after
        case commands.Leave():
            return seats.leave(state, command, world)
        case commands.Arrive():
            return latecomers.arrive(state, command, world)
        case commands.Claim():
            return seats.claim(state, command, world)
        case commands.Connect():
            return seats.connect(state, command)
        case commands.Ask():
            return seats.ask(state, command, world)
        case commands.Answer(question, allow):
            return seats.answer(state, question, allow, world)
        case commands.OpenLobby(key):
            return replace(
                state, lobby=games.new_lobby(state, games.game_called(key, world), world) if key else None
            )
        case commands.Plan():
            return joining.plan(state, command, world)
        case commands.Start(skip_box, phone=phone):
            if phone is not None and state.place_of(phone) is None:
                refuse(_("Take a seat first."), "not-yours")
            return joining.start(state, skip_box and phone is None, world)
        case commands.NewGame(setup, players, made):
            return games.new_game(state, setup, players, world, made=made)
        case commands.Resume(game_id):
            return games.resume(state, game_id, world)
        case commands.StartLesson(key, number):
            return games.start_lesson(state, key, number, world)
        case commands.StartDemo(keys, repeat):
            return games.next_demo(replace(state, playlist=keys, repeats=repeat), world)
        case commands.PutAside(fate, game_id):
            return games.put_aside(state, fate, game_id)
        case commands.Pause(paused):
            if paused == state.paused:
                return state
            return replace(state.with_game(idle_from=world.clock) if state.live else state, paused=paused)
        case commands.ChangeSettings(changes):
            return _change_settings(state, changes)
        case commands.Tick():
            return timers.tick(state, world)
        case commands.Thought():
            return timers.thought(state, command)
    assert_never(command)


def _change_settings(state: State, changes: Mapping[str, Any]) -> State:
    changes, old = dict(changes), state.settings
    if (pressed := changes.get("button_order")) is not None:
        order = changes["button_order"] = tuple(dict.fromkeys((*pressed, *old.button_order)))
        if state.live is not None:
            state = state.with_game(seats=_rebuttoned(state.live.seats, pressed, order))
    checked = read_settings(changes)
    if any(key not in Settings._fields or getattr(checked, key) != value for key, value in changes.items()):
        refuse(_("There is no such setting."))
    state = replace(state, settings=old._replace(**changes), remembered={**state.remembered, **changes})
    if state.live is not None and state.settings.count_on != old.count_on:
        return state.with_game(opening=Opening.RESUMED, steps_from=state.live.number, unsure=frozenset())
    return state


def _rebuttoned(players: Sequence[Seat], pressed: Sequence[int], order: Sequence[int]) -> tuple[Seat, ...]:
    """Gives the seats with their buttons running clockwise, as few as possible having changed.

    One press for each seat says which buttons are in use. Otherwise the same ones stay in use.
    """
    held = [seat.button for seat in players if seat.button in order]
    ring = list(pressed) if len(pressed) == len(held) else [button for button in order if button in held]
    turns = [ring[start:] + ring[:start] for start in range(len(ring))]
    best = max(turns, key=lambda turn: sum(a == b for a, b in zip(turn, held, strict=False)), default=[])
    given = dict(zip(held, best, strict=False))
    return tuple(seat._replace(button=given.get(seat.button, seat.button)) for seat in players)
