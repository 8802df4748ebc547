"""The rules reference, for the cards in this box. docs/play/gobomb.md is held to it by a test."""

from collections.abc import Mapping

from companion.core.house_rules import Value
from companion.core.language import _
from companion.core.parts.guide import Point, Source, Topic
from companion.core.setup import Setup, nameless_players
from companion.games.gobomb.rules import start
from companion.games.gobomb.state import House
from companion.games.gobomb.words import card_effect, card_title


def topics(house_rules: Mapping[str, Value], count_on_screen: bool) -> tuple[Topic, ...]:
    house = start(Setup("", nameless_players(2), house_rules)).house
    points_game = () if house.blow_up else (_explosions(house), _winning(house))
    return _idea(), _round(house), _cards(house), *points_game, _blow_up(house, count_on_screen)


def _idea() -> Topic:
    points = (
        Point(_("Boomy goes from hand to hand while the timer burns down. Do not hold him at 0.")),
        Point(_("The game is for 2 to 6 players."), Source.RECONSTRUCTED),
        Point(_("The timer starts at one more than the number of players.")),
        Point(_("Everyone has the same five cards. Whoever last heard an explosion takes Boomy.")),
        Point(_("Left is clockwise. Players who are out are always skipped.")),
    )
    return Topic(_("The idea"), "boomy", points)


def _round(house: House) -> Topic:
    points = [
        Point(_("The holder lays a card face down. Going left, the others each lay one face up.")),
        Point(_("The holder reveals. The fuse burns 1, the holder’s card acts, then the rest in order.")),
        Point(_("The timer stops at 0, but the whole row still acts. Only then does Boomy explode.")),
        Point(_("Played cards stay out until hands are down to one. Then everyone takes theirs back.")),
        Point(_("Whoever now holds Boomy leads the next round.")),
    ]
    if house.counting:
        points.append(
            Point(_("Resolve the row yourselves, and enter who has Boomy and the timer."), Source.HOUSE)
        )
    if house.clock:
        text = _("A face-up card has {seconds} seconds. After the row, Boomy jumps to whoever was last late.")
        points.append(Point(text.format(seconds=house.clock), Source.HOUSE))
    if house.hidden_fuse:
        text = _("The timer is a fuse of secret length: from one less than the players to three more.")
        points.append(Point(text, Source.HOUSE))
    return Topic(_("A round"), "timer", tuple(points))


def _cards(house: House) -> Topic:
    points = []
    for card in house.offered:
        copies = house.deck.count(card) if house.deck else 1
        title = card_title(card) if copies == 1 else f"{card_title(card)} ×{copies}"
        source = Source.PRINTED if house.deck else Source.RECONSTRUCTED
        points.append(Point(card_effect(card, house.copy), source, card, title))
    if house.deck is None:
        unknown = _("A hand has five of these. Say which with “Check your box”, in the house rules.")
        points.append(Point(unknown, Source.RECONSTRUCTED))
    return Topic(_("The cards"), "cards", tuple(points))


def _explosions(house: House) -> Topic:
    points = (
        Point(_("The holder draws an explosion token, and the player on their left a shrapnel token.")),
        Point(_("The table deals the tokens: explosions of 2 to 6, and shrapnel of 1 to 3."), Source.HOUSE)
        if house.dealt
        else Point(_("The numbers on tokens stay secret until the end.")),
        Point(_("The holder keeps Boomy. The timer goes back to one more than the players in the game.")),
        _hands(house),
    )
    return Topic(_("Explosions"), "burst", points)


def _hands(house: House) -> Point:
    if house.fresh_hands:
        return Point(_("Everyone takes their cards back after an explosion too."), Source.HOUSE)
    return Point(_("An explosion does not bring cards back."), Source.RULING)


def _winning(house: House) -> Topic:
    end = _("After explosion number {count}, everyone adds up their tokens. The lowest total wins.")
    points = (
        Point(end.format(count=house.explosions), Source.PRINTED if house.explosions == 5 else Source.HOUSE),
        Point(_("A tie goes to the fewest tokens. Players who are still tied share the win.")),
    )
    return Topic(_("Winning"), "trophy", points)


def _blow_up(house: House, count_on_screen: bool) -> Topic:
    if count_on_screen:
        timer = _("The timer starts lower each time.")
    else:
        timer = _("The highest time card leaves the game, so the timer starts lower each time.")
    points = (
        *([Point(_("You are playing Blow-up, and not for points."), Source.HOUSE)] if house.blow_up else []),
        Point(_("This mode has no tokens. When Boomy explodes his holder is out, and hands him left.")),
        Point(timer),
        *([_hands(house)] if house.blow_up else []),
        Point(_("The last player in wins.")),
    )
    return Topic(_("Blow-up"), "boomy-spent", points)
