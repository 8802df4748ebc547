"""All that happens by itself as time passes: the clock, stand-ins' moves, lessons' replies and the demo."""

from dataclasses import replace
from typing import NamedTuple

from companion.bots import ThinkingTask
from companion.core.parts import needed
from companion.core.parts.guide import Retry
from companion.core.parts.secrets import secrets_of
from companion.core.parts.standin import standin_of
from companion.core.rules import Move
from companion.engine import games, moves, notes, seats
from companion.engine.commands import Thought, refuse_as_stale
from companion.engine.saving import World
from companion.engine.state import Countdown, LiveGame, Mode, Opening, Purpose, State
from companion.engine.view.offers import offers_of
from companion.storage.model import PlayedMove

# Seconds, at the usual pace. A stand-in thinks during its pause, so that the thinking never shows.
PAUSE, PAUSE_BETWEEN_PLAYERS, PAUSE_FOR_PIECES = 1.0, 1.8, 3.5
LESSON_PAUSE, LESSON_SKIP, WORDS_A_SECOND = 1.3, 0.4, 3.5
CHORE_SECONDS, RESULT_SECONDS = 2.0, 8.0


class Timer(NamedTuple):
    """The second at which a `Tick` is wanted. One that is `after_speech` lets the voice finish first."""

    at: float
    after_speech: bool = False


class Thinking(NamedTuple):
    """A stand-in's choice that is wanted as a `Thought`. `about` is the same while the same one is."""

    about: tuple[int, int, str]
    task: ThinkingTask


class _Automatic(NamedTuple):
    """What happens by itself at that second. No `step` means the demo's next game."""

    at: float
    step: Move | Retry | None


def next_timer(state: State) -> Timer | None:
    timers = [Timer(seats.expiry(question)) for question in state.questions if question.verdict == "waiting"]
    if deadline := _deadline(state):
        timers.append(Timer(deadline))
    if automatic := _automatic(state):
        timers.append(Timer(automatic.at, after_speech=not state.options.hurry))
    return min(timers, default=None)


def tick(state: State, world: World) -> State:
    deadline, automatic = _deadline(state), _automatic(state)
    if deadline and deadline <= world.clock and (countdown := state.game.countdown) and countdown.move:
        return moves.play(state, [PlayedMove(countdown.move)], world)
    if automatic is None or automatic.at > world.clock:
        return state
    if automatic.step is None:
        return games.next_demo(state, world)
    if isinstance(automatic.step, Retry):
        return moves.jump(state, automatic.step.moves, world)
    # A lesson's rival moves as a stand-in does, so that undo goes back to the learner's last move.
    return moves.play(state, [PlayedMove(automatic.step, by_stand_in=True)], world)


def thinking(state: State, world: World) -> Thinking | None:
    live = state.live
    if live is None or (seat := _seat_to_think(live)) is None:
        return None
    level, seconds = live.seats[seat - 1].controller, state.options.thinking_seconds
    task = thinking_task(live, seat, level, seconds, int(world.random_id("thought"), 16))
    return Thinking((state.revision, seat, level), task)


def thinking_task(live: LiveGame, seat: int, level: str, seconds: float, seed: int) -> ThinkingTask:
    knowledge = needed(standin_of(live.game)).view(live.position, seat)
    return ThinkingTask(f"{live.game.package}.standin", knowledge, level, seconds, seed)


def thought(state: State, command: Thought) -> State:
    live, move = state.game, command.move
    if command.revision != state.revision or move.seat is None or move.seat != _seat_to_think(live):
        refuse_as_stale()
    if (choice := notes.blind_choice(live)) and choice.seat == move.seat:
        return replace(state, live=live.noting({notes.stand_in_seal_key(live, choice): str(move)}))
    return state.with_game(planned=move)


def with_clock(state: State, clock: float) -> State:
    """Sets, stops or starts the countdown, which is the game's time limit or else the turn clock."""
    if (live := state.live) is None:
        return state
    wanted, countdown = _countdown_wanted(state, live), live.countdown
    if wanted is None or countdown is None or wanted[:4] != countdown[:4]:
        countdown = wanted
    if countdown is not None:
        setting_up = live.opening in (Opening.NEW, Opening.REMATCH)
        runs = (
            state.mode is Mode.PLAYING
            and live.attended
            and (live.cleared or not (countdown.move and setting_up))
            and state.question is None
            and live.seats[countdown.seat - 1].button not in state.lost_buttons
            and state.seat_keys.get(countdown.seat) not in state.dropped
            and offers_of(state).unmet_wait is None
        )
        starts = max(clock, live.ends) if runs else None
        if countdown.runs_from is None:
            countdown = countdown._replace(runs_from=starts)
        elif starts is None or starts > max(clock, countdown.runs_from):
            left = max(0.0, countdown.left - max(0.0, clock - countdown.runs_from))
            countdown = countdown._replace(left=left, runs_from=starts)
    return state if countdown == live.countdown else state.with_game(countdown=countdown)


def _countdown_wanted(state: State, live: LiveGame) -> Countdown | None:
    secrets, seat, seconds, move = secrets_of(live.game), live.turn, float(state.settings.turn_clock), None
    if secrets and (limit := secrets.time_limit(live.state)):
        seat, seconds, move = limit.seat, limit.seconds * state.settings.slowness, limit.move
    elif live.purpose is not Purpose.PLAY:
        return None
    plays_itself = live.is_stand_in(seat) or (live.lesson and live.lesson.reply(live.position))
    if seat is None or plays_itself or not seconds:
        return None
    return Countdown(live.turn_id, seat, seconds, move, seconds)


def _deadline(state: State) -> float | None:
    countdown = state.live and state.live.countdown
    if not countdown or countdown.move is None or countdown.runs_from is None:
        return None
    return max(countdown.runs_from + countdown.left, countdown.held_until)


def _seat_to_think(live: LiveGame) -> int | None:
    """A stand-in makes its blind choice before anyone else moves."""
    if live.turn is None or not live.stand_ins or standin_of(live.game) is None:
        return None
    choice = notes.blind_choice(live)
    if choice and live.is_stand_in(choice.seat) and notes.stand_in_seal(live, choice) is None:
        return choice.seat
    return live.turn if live.is_stand_in(live.turn) and _stand_in_move(live) is None else None


def _stand_in_move(live: LiveGame) -> Move | None:
    choice = notes.blind_choice(live)
    return notes.stand_in_seal(live, choice) if choice and choice.seat == live.turn else live.planned


def _automatic(state: State) -> _Automatic | None:
    live = state.live
    if live is None or state.mode is not Mode.PLAYING or not (live.stand_ins or live.lesson):
        return None
    offers, last = offers_of(state), live.position.move

    def after(pause: float, step: Move | Retry | None) -> _Automatic:
        pause = max(live.ends, live.idle_from) + pause * state.settings.slowness
        return _Automatic(0.0 if state.options.hurry else pause, step)

    if offers.unmet_wait is not None:
        return None
    if live.lesson is not None and offers.coaching is not None:
        if (reply := live.lesson.reply(live.position)) is None:
            return None
        before, on_screen = live.position.before, state.settings.count_on == "screen"
        is_read = live.cleared or (
            before and live.lesson.coach(before, False, on_screen).text == offers.coaching.text
        )
        reading = 0.0 if is_read else len(offers.coaching.text.split()) / WORDS_A_SECOND
        brisk = live.cleared or (last is not None and last.is_correction)
        return after(max(LESSON_SKIP if brisk else LESSON_PAUSE, reading), reply)
    if live.purpose is Purpose.DEMO and live.turn is None:
        chore = None if live.winners else needed(standin_of(live.game)).chore(live.state)
        return after(CHORE_SECONDS if chore else RESULT_SECONDS, chore)
    if not live.is_stand_in(live.turn) or (move := _stand_in_move(live)) is None:
        return None
    if live.cleared or (last is not None and last.seat == live.turn):
        return after(PAUSE, move)
    return after(PAUSE_FOR_PIECES if offers.game_wait else PAUSE_BETWEEN_PLAYERS, move)
