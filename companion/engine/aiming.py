"""Steps a held button's highlight through its stops, and finds the one that was let go on."""

from dataclasses import dataclass
from itertools import count

from companion.core.language import _
from companion.core.parts import needed
from companion.core.parts.buttons import buttons_of
from companion.core.parts.view import final_offers
from companion.engine.admission import stale
from companion.engine.commands import EndAim, Play, Refusal, SeeStop
from companion.engine.table import Table
from companion.engine.view.aim import STEP_SECONDS
from companion.engine.view.game_view import game_view
from companion.engine.view.model import Viewer
from companion.engine.view.snapshot import Aim, Snapshot
from companion.engine.worker import Alarm, Worker
from companion.storage.settings import Preferences

LEAST_SHARE = 0.75
"""A stop that shows late still lasts this share of a step. Smaller delays do not bend the rhythm."""
LONGEST_LAG = 0.3
"""Once the lights have been a stop ahead of the screen for this long, nobody can tell which was meant."""


@dataclass
class _Step:
    aim: Aim
    due: float
    published: float
    seen: float | None = None


class Aiming:
    """One seat aims at a time. It runs on the table's thread.

    A release is judged by when the contact opened, however late it is heard. The highlight never leaves a
    stop that nobody has seen.
    """

    def __init__(self, table: Table, worker: Worker, preferences: Preferences) -> None:
        self._table = table
        self._clock = worker.clock
        self._preferences = preferences
        self._alarm = Alarm(worker)
        self._numbers = count(1)
        self._steps: list[_Step] = []
        self._holding: set[int] = set()
        """The seats that began an aim, and whose release is still to be answered."""

    def follow(self, now: Snapshot | None) -> None:
        """Ends the aim if its game has stopped running or moved on, or its seat has gone to a stand-in."""
        if self._steps and (now is None or now.aim is None or now.is_stand_in(now.aim.seat)):
            self._end()

    def start(self, now: Snapshot, seat: int) -> Refusal | None:
        settings = self._preferences.now
        hold = now.button_actions(seat, self._clock(), aiming=settings.aiming).hold
        if hold is None or not hold.aims:
            return stale(seat)
        if now.aim and now.aim.move and seat != now.turn:
            why = _("{name} is aiming. Hold again in a moment.").format(name=now.names[now.aim.seat])
            return Refusal("illegal", why, seat)
        # From the view that everyone shares, so that the stops tell no secret.
        offers = list(final_offers(game_view(now, Viewer(), settings).offers))
        stops = needed(buttons_of(now.game)).stops(now.state, seat, offers)
        self._alarm.cancel()
        self._steps = []
        self._holding.add(seat)
        self._show(Aim(next(self._numbers), seat, tuple(stops)), self._clock())
        return None

    def see(self, command: SeeStop) -> None:
        step = self._steps[-1] if self._steps else None
        if step is None or step.aim.number != command.number or step.seen is not None:
            return
        step.seen = command.moment
        if step.aim.move is not None:
            seconds = STEP_SECONDS * self._preferences.now.slowness
            due = max(step.due + seconds, step.seen + LEAST_SHARE * seconds)
            following = step.aim._replace(number=next(self._numbers), at=step.aim.at + 1)
            self._alarm.set(due - self._clock(), lambda: self._show(following, due))

    def end(self, command: EndAim) -> Play | Refusal | None:
        """Gives the move that was let go on, or why there is none. With None there is nothing to say."""
        seat, moment = command
        steps = [step for step in self._steps if step.aim.seat == seat]
        began = seat in self._holding
        self._holding.discard(seat)
        if steps:
            self._end()
        if moment is None or not began:
            return None
        if not steps:
            return stale(seat)
        seen = [step for step in steps if step.seen is not None and step.seen <= moment]
        if not seen or any(moment - step.published > LONGEST_LAG for step in steps[len(seen) :]):
            return Refusal(
                "illegal", _("That move had not shown yet, so nothing was played. Hold again."), seat
            )
        move = seen[-1].aim.move
        return None if move is None else Play(move, self._table.game.revision, by_button=True)

    def _show(self, aim: Aim, due: float) -> None:
        self._steps.append(_Step(aim, due, self._clock()))
        self._table.mark(aim=aim)

    def _end(self) -> None:
        self._alarm.cancel()
        self._steps = []
        if self._table.now is not None and self._table.now.aim is not None:
            self._table.mark(aim=None)
