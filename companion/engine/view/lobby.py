"""The view of joining: the places, who starts, what stands in the way, and the house-rules form."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from companion.core.game import Game
from companion.core.language import _
from companion.core.parts.guide import BoxQuestion, Option, Preset, guide_of, stories_of
from companion.core.parts.standin import standin_of
from companion.core.setup import HandRule, Setup, Value, defaults, nameless
from companion.engine.state import Guest, Lobby, State, people_among
from companion.engine.view.model import LobbyView, PlaceView
from companion.engine.view.names import brief_setup, coloured
from companion.records.errors import Unreadable
from companion.records.header import read_value
from companion.storage.model import HUMAN, LOOKS, Seat

PLACES = range(1, 7)
RuleChange = Mapping[str, Value]


def why_no_stand_ins(game: Game, house_rules: RuleChange) -> str:
    standin = standin_of(game)
    return (standin.objection(house_rules) or "") if standin else _("This game has no stand-ins.")


def why_no_hints(game: Game, house_rules: RuleChange) -> str:
    if "standin" not in game.parts:
        return _("This game has no hints.")
    return _("There are no hints with these house rules.") if why_no_stand_ins(game, house_rules) else ""


def why_full(game: Game) -> str:
    return _("This game has room for {most} players.").format(most=game.players[-1])


def why_not_join(lobby: Lobby, place: int | None) -> str:
    has_room = place in lobby.guests or (place in PLACES and len(lobby.guests) < lobby.game.players[-1])
    return "" if has_room else why_full(lobby.game)


def why_not_start(lobby: Lobby) -> str:
    if len(lobby.guests) < (fewest := lobby.game.players[0]):
        return _("At least {fewest} players must join first.").format(fewest=fewest)
    stand_ins = any(seat.controller != HUMAN for seat in lobby.seats)
    return why_no_stand_ins(lobby.game, lobby.house_rules) if stand_ins else ""


def box_rules(game: Game, rules: RuleChange) -> dict[str, Value]:
    """Picks the rules that say what is in the box, and not how the group likes to play."""
    guide = guide_of(game)
    return {question.rule: rules[question.rule] for question in (guide.box_questions() if guide else ())}


def remembered_rules(state: State, game: Game) -> dict[str, Value]:
    """Gives the house rules last chosen for a game. One that no longer reads is as printed."""
    stored, rules = state.remembered.get(f"rules {game.key}"), defaults(game.rules.HOUSE_RULES)
    for rule in game.rules.HOUSE_RULES:
        if isinstance(stored, dict) and rule.name in stored:
            with suppress(Unreadable):
                rules[rule.name] = read_value(rule, str(stored[rule.name]))
    return rules


def changed_rules(game: Game, rules: RuleChange) -> dict[str, Value]:
    """Picks the rules that the group has changed from the printed ones."""
    in_the_box = box_rules(game, rules)
    return {name: value for name, value in game.changed_rules(rules).items() if name not in in_the_box}


def shown_places(lobby: Lobby) -> list[int]:
    """Lists the places to show: as many as the game has seats, though any can be taken."""
    return sorted(sorted(PLACES, key=lambda place: place not in lobby.guests)[: lobby.game.players[-1]])


def free_place(lobby: Lobby) -> int | None:
    return next((place for place in shown_places(lobby) if place not in lobby.guests), None)


def next_place(state: State, lobby: Lobby) -> int | None:
    """Gives the place of whoever has waited longest for a name and has no phone, or else a free one."""
    waiting = (
        place for place, guest in lobby.guests.items() if not guest.name and place not in state.place_keys
    )
    return next(waiting, None) or free_place(lobby)


def unlike(seat: Seat, others: Iterable[Seat]) -> Seat:
    """Gives the seat a colour and shape that nobody else has: its own, or if it can, no free button's."""
    others = list(others)
    spare = [other.button - 1 for other in others if other.button]

    def free(wanted: int, taken: set[int]) -> int:
        looks = (look % LOOKS for look in (wanted, *spare, *range(wanted, wanted + LOOKS)))
        return next((look for look in looks if look not in taken), wanted)

    return seat._replace(
        colour=free(seat.colour, {other.colour for other in others}),
        shape=free(seat.shape, {other.shape for other in others}),
    )


def newcomer_seat(button: int | None, others: Iterable[Seat]) -> Seat:
    """Gives how someone would look who joined at that button."""
    look = ((button or 1) - 1) % LOOKS
    return unlike(Seat(look, look, button), others)


def button_at(state: State, place: int) -> int | None:
    return dict(zip(PLACES, state.settings.button_order, strict=False)).get(place)


def setup_of(game: Game, house_rules: RuleChange, guests: Iterable[Guest], first: int = 1) -> Setup:
    guests = list(guests)
    players = tuple(guest.name or nameless(seat) for seat, guest in enumerate(guests, 1))
    return coloured(Setup(game.key, players, dict(house_rules), first), [guest.seat for guest in guests])


def planned_setup(lobby: Lobby) -> tuple[Setup, str]:
    """Gives the game as it would start, and the reason if the group's last game has chosen who starts."""
    places, stories, last = lobby.places, stories_of(lobby.game), lobby.group_game
    setup = setup_of(lobby.game, lobby.house_rules, (lobby.guests[place] for place in places))
    first, reason = 1, ""
    if stories and last:
        names_then = {then: setup.names[seat] for seat, then in enumerate(last.seats_then, 1)}
        if ruled := stories.next_starter(last.end, names_then):
            first, reason = last.seats_then.index(ruled[0]) + 1, ruled[1]
    if lobby.first in places and places.index(lobby.first) + 1 != first:
        first, reason = places.index(lobby.first) + 1, ""
    return setup._replace(first=first), reason


def lobby_view(state: State, lobby: Lobby) -> LobbyView:
    (setup, reason), game, guide = planned_setup(lobby), lobby.game, guide_of(lobby.game)
    names = dict(zip(lobby.places, setup.names.values(), strict=True))
    places = tuple(
        PlaceView(place, guest.seat, names[place], bool(guest.name))
        if (guest := lobby.guests.get(place))
        else PlaceView(place, newcomer_seat(button_at(state, place), lobby.seats), "", False)
        for place in shown_places(lobby)
    )
    rule = guide.who_starts() if guide and lobby.first is None else ""
    all_back = lobby.last_time.keys() <= lobby.guests.keys() and all(
        any(map(person.is_same, state.place_people.values()))
        for person in people_among(lobby.last_time).values()
    )
    last_time = setup_of(game, {}, (guest for _place, guest in sorted(lobby.last_time.items())))
    return LobbyView(
        key=game.key,
        title=game.title,
        places=places,
        setup=setup,
        seats=lobby.seats,
        house_rules=lobby.house_rules,
        hints=lobby.hints,
        next_place=next_place(state, lobby),
        why_first=reason or " ".join(filter(None, (rule, _("Tap to change.")))),
        why_full=why_not_join(lobby, next_place(state, lobby)),
        why_no_stand_in=why_no_stand_ins(game, lobby.house_rules),
        why_no_hints=why_no_hints(game, lobby.house_rules),
        why_not_start=why_not_start(lobby),
        last_time=() if all_back else tuple(brief_setup(last_time).names.values()),
        box_asked=lobby.box_asked,
    )


class HouseForm:
    """What the house-rules form needs to know: the presets, and what stands in the way of a change."""

    def __init__(self, game: Game, lobby: LobbyView) -> None:
        self.game = game
        self.lobby = lobby
        guide = guide_of(game)
        self.box_questions: tuple[BoxQuestion, ...] = guide.box_questions() if guide else ()
        self.presets: tuple[Preset, ...] = guide.presets() if guide else ()

    def as_printed(self) -> dict[str, Value]:
        """Gives the change that ends every house rule. What is in the box stays as it is."""
        printed = defaults(self.game.rules.HOUSE_RULES)
        return {name: printed[name] for name in changed_rules(self.game, self.lobby.house_rules)}

    def change_to(self, preset: Preset) -> dict[str, Value]:
        """Gives the change that a preset makes, with what its rules need. It leaves other rules alone."""
        rules = self.game.rules.HOUSE_RULES
        printed = defaults(rules)
        change = {name: preset.rules.get(name, printed[name]) for each in self.presets for name in each.rules}
        return change | dict(rule.needs for rule in rules if rule.needs and rule.name in preset.rules)

    def changed_besides_the_preset(self) -> int:
        chosen = next((each.rules for each in self.presets if self.holds(self.change_to(each))), {})
        return len(changed_rules(self.game, self.lobby.house_rules).keys() - chosen.keys())

    def holds(self, rules: RuleChange) -> bool:
        return all(self.lobby.house_rules[name] == value for name, value in rules.items())

    def blames(self, name: str, value: Value) -> str:
        """Says why that value, whatever else is chosen, rules stand-ins out."""
        return self._objection({**defaults(self.game.rules.HOUSE_RULES), name: value})

    def why_not(self, change: RuleChange) -> str:
        """Says why a change cannot go with another rule, or would shut out a stand-in who has joined."""
        joined = any(seat.controller != HUMAN for seat in self.lobby.seats)
        conflict = self.game.conflict({**self.lobby.house_rules, **change})
        return conflict or (self._objection(change) if joined and not self._objection({}) else "")

    def question_about(self, rule: HandRule) -> BoxQuestion:
        """Gives the guide's question, with its pictures, or else one in words alone."""
        words = self.game.words
        cards = tuple(Option(card, (), words.house_value(rule.name, card)) for card in rule.cards)
        plain = BoxQuestion(rule.name, words.house_rule(rule.name)[0], cards, ())
        return next((question for question in self.box_questions if question.rule == rule.name), plain)

    def _objection(self, change: RuleChange) -> str:
        rules = {**self.lobby.house_rules, **change}
        return why_no_stand_ins(self.game, rules) if "standin" in self.game.parts else ""
