"""The messages of the phones' protocol: the commands that a client's stand for, and a view as JSON.

A program gets the contract's keys. The page also gets `shared` and `own`, which are not public.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from companion.core.game import Games
from companion.core.language import _
from companion.core.parts.guide import Source, guide_of
from companion.core.parts.view import Instruction, Offer
from companion.core.setup import defaults
from companion.engine import commands
from companion.engine.commands import refuse
from companion.engine.view.model import GameView, LobbyView, OwnView, View, as_json
from companion.feedback.clips import effect_of
from companion.records.errors import Unreadable
from companion.records.notation import read_move
from companion.storage.model import HUMAN, Seat
from kv import theme

Message = dict[str, Any]
Shapes = Mapping[str, Mapping[str, type]]
"""For each type of message, the keys that it needs."""

PING = '{"type":"ping"}'
"""The page's heartbeat. It is answered out of turn, so that a slow commit does not look like a lost link."""
HELLO: Shapes = {"hello": {"code": str}}
PUBLIC: Shapes = {
    "sit": {"seat": int},
    "move": {"move": str, "revision": int},
    "seal": {"move": str, "revision": int},
    "undo": {"revision": int},
}
WATCHER: Shapes = {"rules": {}}
PAGE: Shapes = {
    **PUBLIC,
    **WATCHER,
    "choose": {"offer": str, "revision": int},
    "enter": {"offer": str, "revision": int, "number": int},
    "claim": {"number": int},
    "name": {"name": str},
    "stand": {},
    "start": {},
    "download": {"what": str},
}

spelled = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_message(text: str | None, shapes: Shapes) -> Message:
    """Checks a message's shape. None stands for one that is not text. Raises `Unreadable`."""
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Unreadable(_("A message must be a JSON object, sent as text."))
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in shapes:
        raise Unreadable(_("A message’s type must be one of: {types}.").format(types=", ".join(shapes)))
    for key, wanted in shapes[kind].items():
        if type(message.get(key)) is not wanted:
            needs = _("“{key}” must be a whole number.") if wanted is int else _("“{key}” must be text.")
            raise Unreadable(needs.format(key=key))
    return message


def command_of(message: Message, phone: str, game: GameView | None, games: Games) -> commands.Command:
    """Translates a message for the engine. Raises `Unreadable` or `CommandRefused`."""
    insist, place, free = (message.get(flag) is True for flag in ("insist", "place", "free"))
    match message:
        case {"type": "sit", "seat": seat}:
            return commands.Claim(seat, phone=phone)
        case {"type": "move" | "seal" as kind, "move": text, "revision": revision}:
            if game is None:
                refuse(_("Take a seat first."), "not-yours")
            move = read_move(text, games[game.key], game.setup)
            return commands.Play(move, revision, sealed=kind == "seal", phone=phone)
        case {"type": "undo", "revision": revision}:
            return commands.Choose(commands.UNDO, revision, phone=phone)
        case {"type": "choose", "offer": offer, "revision": revision}:
            return commands.Choose(offer, revision, None, insist, phone=phone)
        case {"type": "enter", "offer": offer, "revision": revision, "number": number}:
            return commands.Choose(offer, revision, number, insist, phone=phone)
        case {"type": "claim", "number": number}:
            return commands.Claim(number, place, ask=True, free=free, phone=phone)
        case {"type": "name", "name": name}:
            return commands.Sit(name=name, ask=True, phone=phone)
        case {"type": "stand"}:
            return commands.Leave(phone=phone)
        case {"type": "start"}:
            return commands.Start(phone=phone)
        case {"type": "download", "what": "backup" | "history" | "record" as what}:
            return commands.Ask(what, phone=phone)
    raise Unreadable(_("There is no such download."))


def refused(refusal: commands.Refusal) -> Message:
    remedy = {"remedy": refusal.remedy} if refusal.remedy else {}
    return {"type": "refused", "reason": refusal.kind, "why": refusal.why, **remedy}


def public_part(view: View, own: OwnView) -> Message:
    """Gives the contract's keys of a view, but for `cues`."""
    message = {"type": "view", "revision": view.revision, "seat": own.seat, "position": own.position}
    return message if view.saved else {**message, "saved": False}


def passing_part(view: View, *, page: bool) -> Message:
    """Gives what the change set off, which is told only once."""
    beats = view.game.beats if view.game else ()
    cues = {"cues": [beat.cue.name for beat in beats if beat.cue]}
    if not page:
        return cues
    return {**cues, "beats": [{**as_json(beat), "sound": effect_of(beat)} for beat in beats]}


def shared_part(view: View, language: str) -> Message:
    """Gives what every page of one language is sent."""
    held = {each.number: {"held": each.held} for each in view.phones}
    shared: Message = {"language": language, "calm": view.settings.reduced_motion}
    if view.lobby is not None:
        return {**shared, "lobby": _lobby(view.lobby, held)}
    return shared if view.game is None else {**shared, "game": _game(view.game, held)}


def own_part(own: OwnView) -> Message:
    """Gives what only one page is sent."""
    return {
        "place": own.place,
        "title": own.title,
        "urgent": own.urgent,
        "steps": _lines(own.steps),
        "offers": _keys(own.offers),
        "tokens": _keys(own.tokens),
        "repairs": _keys(own.repairs),
        "undo": own.undo and _key(own.undo),
        "leaving": own.leaving,
        "question": own.question and {"verdict": own.question.verdict},
    }


def rules_message(view: View, games: Games) -> Message:
    """Gives the rules of the game on the table as it is played there, or else those of every game."""
    if shown := view.lobby or view.game:
        played = {shown.key: shown.setup.house_rules}
    else:
        played = {key: defaults(game.rules.HOUSE_RULES) for key, game in games.items()}
    marks = {Source.RULING: _("Ruling"), Source.HOUSE: _("House rule")}

    def topics(key: str) -> list[Message]:
        guide = guide_of(games[key])
        return [
            {
                "title": topic.title,
                "art": topic.art,
                "points": [(point.title, point.text, marks.get(point.source, "")) for point in topic.points],
            }
            for topic in (guide.topics(played[key], view.settings.count_on == "screen") if guide else ())
        ]

    return {"type": "rules", "games": [{"title": games[key].title, "topics": topics(key)} for key in played]}


def _player(number: int, name: str, seat: Seat) -> Message:
    return {
        "seat": number,
        "name": name,
        "nameless": bool(seat.guest),
        "stand_in": seat.controller != HUMAN,
        "colour": seat.colour % len(theme.PLAYER_COLOURS),
        "shape": theme.PLAYER_SHAPES[seat.shape % len(theme.PLAYER_SHAPES)],
    }


def _lobby(lobby: LobbyView, held: Mapping[int, Message]) -> Message:
    places = [_player(each.number, each.name, each.seat) | held.get(each.number, {}) for each in lobby.places]
    why = _("First answer the question on the table’s screen.") if lobby.box_asked else lobby.why_not_start
    return {"places": places, "why_not_start": why}


def _game(game: GameView, held: Mapping[int, Message]) -> Message:
    return {
        "key": game.key,
        "id": game.id,
        "title": game.title,
        "players": [
            _player(seat, name, game.seats[seat - 1]) | held.get(seat, {})
            for seat, name in game.names.items()
        ],
        "acting": game.acting,
        "board": as_json(game.board),
        "picture": game.picture,
        "told": game.told,
        "changes": game.changes,
        "rings": game.card.rings,
        "since": game.since,
        "clock": game.clock and game.clock._asdict(),
        "result": _result(game),
    }


def _result(game: GameView) -> Message | None:
    if game.result is None:
        return None
    story = game.result.story
    return {
        "winners": game.winners,
        "standings": story.standings if story else [(seat, "") for seat in game.winners],
        "honours": as_json(story.honours if story else ()),
        "chart": as_json(story and story.chart),
        "starter": game.result.starter,
        "bg_stats": game.result.bg_stats,
    }


def _lines(steps: Iterable[Instruction]) -> list[Message]:
    return [{"text": step.text, "total": step.total, "art": step.art} for step in steps]


def _keys(offers: Iterable[Offer]) -> list[Message]:
    return [_key(offer) for offer in offers]


def _key(offer: Offer) -> Message:
    """Gives what the page draws of an offer, without its empty fields."""
    key = {
        "id": offer.id,
        "verb": offer.move and offer.move.verb,
        "label": offer.label,
        "detail": offer.detail,
        "art": offer.art,
        "target": offer.target,
        "muted": offer.muted,
        "why": offer.why,
        "chosen": offer.chosen,
        "question": offer.question,
        "takes_number": offer.takes_number,
        "choices": offer.choices and _keys(offer.choices),
    }
    return {name: value for name, value in key.items() if value}
