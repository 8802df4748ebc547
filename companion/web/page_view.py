"""What the page is sent beyond the contract's keys: all of it worded, and none of it public."""

from typing import Any

from companion.core.game import Game
from companion.parts.guide import guide_of
from companion.view.model import LobbyView, Mode, as_json
from companion.view.moment import Moment
from companion.web.status import PhoneSeat


def page_view(
    moment: Moment,
    language: str,
    seat: int | None,
    lobby: LobbyView | None,
    place: int | None,
    phones: tuple[PhoneSeat, ...],
) -> dict[str, Any]:
    game = None if lobby else moment.game(seat)
    return {
        "language": language,
        "paused": moment.mode is Mode.PAUSED,
        "unsaved": moment.unsaved,
        "game": as_json(game and game.board),
        "own": as_json(seat and moment.own(seat)),
    }


def rules_view(game: Game) -> dict[str, Any]:
    guide = guide_of(game)
    return {"title": game.title, "topics": as_json(guide.topics() if guide else ())}
