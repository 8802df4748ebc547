"""What the page is sent beyond the contract's keys: all of it worded and decided, and none of it public."""

from collections.abc import Mapping
from typing import Any

from companion.clients.phones.status import PhoneSeat
from companion.core.game import Game
from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.parts.guide import Source, guide_of
from companion.core.parts.pieces import Instruction
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import Offer
from companion.engine.view.model import GameView, LobbyView, Mode, as_json
from companion.engine.view.moment import Moment, OwnView
from companion.feedback.effects import effect_of
from companion.storage.model import HUMAN, Seat
from companion.storage.settings import Settings
from kv import theme

Json = dict[str, Any]


def shared_page(moment: Moment, game: GameView | None, phones: tuple[PhoneSeat, ...]) -> Json:
    """Gives what every page is sent while nobody is joining."""
    if game is None or moment.company is None:
        return {}
    return {
        "seats": [{**_player(each.number, each.name, each.seat), "held": each.held} for each in phones],
        "sounds": [(effect_of(beat), beat.seconds) for beat in moment.beats],
        "game": {
            "key": game.key,
            "title": moment.company.game.title,
            "players": [_player(number, name, game.seats[number - 1]) for number, name in game.names.items()],
            "turn": game.turn,
            "board": as_json(game.board),
            "beats": as_json(game.beats),
            "picture": game.picture,
            "told": game.told,
            "result": _result(game),
        },
    }


def own_page(moment: Moment, game: GameView | None, seat: int | None) -> Json:
    """Gives what a seat's page, or a watcher's, is sent besides. `game` is the view that everyone shares."""
    if game is None or moment.company is None:
        return {"title": "Boomtable"}
    own = moment.own(seat)
    keys = [key for offer in own.offers for key in _keys(offer, own)]
    title, urgent = _title(moment.company.game, game, seat, own)
    if moment.mode is Mode.PAUSED:
        keys, title, urgent = [{**key, "why": _("The game is paused.")} for key in keys], _("Paused"), False
    return {
        "title": title,
        "urgent": urgent,
        "me": _player(seat, game.names[seat], game.seats[seat - 1]) if seat else None,
        "game": {
            "card": _card(game, seat, own),
            "keys": keys,
            "tokens": as_json(own.tokens),
            "undo": _undo(game, own),
        },
    }


def lobby_page(game: Game, lobby: LobbyView, place: int | None, phones: tuple[PhoneSeat, ...]) -> Json:
    held = {each.number for each in phones if each.held}
    places = [
        {
            **_player(each.number, each.name, each.seat),
            "named": each.named,
            "held": each.number in held,
            "stand_in": each.seat.controller != HUMAN,
        }
        for each in lobby.places
    ]
    me = next((each for each in places if each["seat"] == place), None)
    return {"title": game.title, "me": me, "lobby": {"places": places, "why_not_start": lobby.why_not_start}}


def rules_view(game: Game, house_rules: Mapping[str, Value], settings: Settings) -> Json:
    guide = guide_of(game)
    marks = {Source.RULING: _("Ruling"), Source.HOUSE: _("House rule")}
    topics = [
        {
            "title": topic.title,
            "art": topic.art,
            "points": [(point.title, point.text, marks.get(point.source, "")) for point in topic.points],
        }
        for topic in (guide.topics(house_rules, settings.count_on == "screen") if guide else ())
    ]
    return {"title": game.title, "topics": topics}


def _player(number: int, name: str, seat: Seat) -> Json:
    shape = theme.PLAYER_SHAPES[seat.shape % len(theme.PLAYER_SHAPES)]
    return {"seat": number, "name": name, "colour": seat.colour % len(theme.PLAYER_COLOURS), "shape": shape}


def _title(kind: Game, game: GameView, seat: int | None, own: OwnView) -> tuple[str, bool]:
    """Gives the headline, and whether the table is waiting for this seat."""
    secrets = secrets_of(kind)
    if secrets is not None and (own.seals or own.sealed):
        return secrets.blind_title(), own.sealed is None
    if seat is not None and seat == game.turn:
        return _("Your turn"), True
    return game.headline, any(offer.takes_number for offer in own.offers)


def _keys(offer: Offer, own: OwnView) -> list[Json]:
    key: Json = {name: value for name, value in zip(offer._fields, offer, strict=True) if value}
    key |= {"move": str(offer.move), "send": "move", "verb": offer.move.verb}
    if offer.choices:
        key["choices"] = [choice for each in offer.choices for choice in _keys(each, own)]
    if offer.takes_number:
        typed = {**key, "label": _("Type my total"), "target": None}
        values = [token.value for token in own.tokens if token.value is not None]
        if len(values) < len(own.tokens):
            return [typed]
        total = {"id": "total", "move": f"{offer.move} {sum(values)}", "takes_number": False}
        return [{**typed, **total, "label": _("Reveal my total"), "art": "eye"}, {**typed, "muted": True}]
    if offer.why and offer.move in own.seals:
        key |= {"send": "seal", "why": "", "chosen": offer.move == own.sealed}
    elif offer.why and own.sealed is not None and offer.move.verb == own.sealed.verb and len(own.seals) == 1:
        key["why"] = _("A card is face up, so yours cannot be changed.")
    return [key]


def _card(game: GameView, seat: int | None, own: OwnView) -> Json:
    """A seat is shown its own steps, and those that fall to nobody in particular."""

    def is_mine(step: Instruction) -> bool:
        people = set(step.seats) - set(game.stand_ins)
        return seat is None or seat in people or not people

    steps = [step for step in game.card.steps if is_mine(step) and not step.done]
    if own.sealed is not None:
        steps.append(Instruction(_("Your card is in"), _("It turns over by itself after the last one")))
    elif own.seals and game.turn != seat:
        steps.append(
            Instruction(_("Lay a card face down, and tap it"), _("Only you see it until it turns over"))
        )
    elif game.card.prompt is not None and is_mine(game.card.prompt):
        steps.append(game.card.prompt)
    done = {"send": "done", "label": _("Done"), "waits_for": game.card.waits_for}
    key = {"send": "go", "label": _("Go on")} if game.waiting else done
    return {
        "outcome": game.card.outcome,
        "steps": as_json(steps),
        "key": key if seat and (game.waiting or game.card.waits) else None,
    }


def _undo(game: GameView, own: OwnView) -> Json:
    if own.undo:
        return {"label": _("Undo: {move}").format(move=own.undo), "why": ""}
    return {
        "label": _("Undo"),
        "why": _("The last move was not yours.") if game.undo else _("There is nothing to undo."),
    }


def _result(game: GameView) -> Json | None:
    if game.result is None:
        return None
    story = game.result.story
    return {
        "winners": game.winners,
        "standings": story.standings if story else [(seat, "") for seat in game.winners],
        "honours": as_json(story.honours if story else ()),
        "starter": game.result.starter,
    }
