"""The same table again, after a game has ended."""

from collections.abc import Sequence

from companion.core.language import _
from companion.core.setup import nameless
from companion.engine.lobby.plan import Guest, Plan
from companion.parts.story import stories_of
from companion.store.model import Seat
from companion.view.snapshot import Snapshot


def next_starter(end: Snapshot) -> tuple[int, str]:
    """The seat, and why: by the game's own rule, or else whoever started this time."""
    stories = stories_of(end.game)
    ruled = stories.next_starter(end.position, end.names) if stories else None
    if ruled is not None:
        return ruled
    return end.setup.first, _("{name} starts, as before.").format(name=end.names[end.setup.first])


def rematch(end: Snapshot, button_order: Sequence[int]) -> Plan:
    places = _places(end.seats, button_order)
    guests = {
        place: Guest("" if name == nameless(number) else name, seat)
        for number, place, name, seat in zip(
            end.setup.seats, places, end.setup.players, end.seats, strict=True
        )
    }
    first = places[next_starter(end)[0] - 1]
    return Plan(end.game, dict(end.setup.house_rules), guests, first, end.offers_hints)


def _places(seats: Sequence[Seat], button_order: Sequence[int]) -> list[int]:
    """Everyone is at their button's place, if that keeps them in the same order."""
    place_of: dict[int | None, int] = {button: place for place, button in enumerate(button_order, 1)}
    places: list[int] = []
    for seat in seats:
        places.append(max(place_of.get(seat.button, 0), places[-1] + 1 if places else 1))
    return places if places[-1] <= len(button_order) else list(range(1, len(seats) + 1))
