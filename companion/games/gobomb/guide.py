"""All that teaches Go Bomb!: its presets, its set-up, the question about the box, and the rules reference.

docs/play/gobomb.md is held to the reference by a test.
"""

from collections.abc import Mapping

from companion.core.language import _
from companion.core.parts.guide import (
    BoxQuestion,
    Lesson,
    Option,
    Piece,
    Point,
    Preset,
    Source,
    Spread,
    Topic,
)
from companion.core.setup import Setup, Value, nameless_players
from companion.games.gobomb.lessons import FirstLesson, LiveFuseLesson
from companion.games.gobomb.rules import start
from companion.games.gobomb.state import CARDS, COPY, LIKELY_HAND, LIVE_FUSE, House
from companion.games.gobomb.words import card_effect, card_title

CARD_SECONDS, QUICK_CARD_SECONDS = 10, 7
"""A guess at the time for a card, with its share of moving the pieces: without a clock, and with one."""


def lessons() -> tuple[Lesson, ...]:
    return FirstLesson(), LiveFuseLesson()


def blurb() -> str:
    return _("Pass Boomy on before the timer reaches 0.")


def credit() -> str:
    return _("Go Bomb! is a game from For Fun Games.")


def who_starts() -> str:
    return _("Who last heard an explosion?")


def presets() -> tuple[Preset, ...]:
    printed = (19, 31, 43, 55, 67)
    live = _("Our own variant: a hidden fuse, and Boomy jumps to whoever is too slow.")
    dealt = _("The printed game, but the table deals the tokens and adds them up.")
    return (
        Preset(_("As printed"), {}, _minutes(printed)),
        Preset(_("Live fuse"), LIVE_FUSE, _minutes(printed, QUICK_CARD_SECONDS), live),
        Preset(_("Quick"), {"explosions": 3}, _minutes((11, 20, 25, 33, 39)), _("Three explosions.")),
        Preset(_("Dealt tokens"), {"tokens": "dealt"}, _minutes(printed), dealt),
        Preset(_("Blow-up"), {"mode": "blow-up"}, _minutes((3, 9, 16, 26, 37)), _("The last one in wins.")),
    )


def _minutes(cards: tuple[int, ...], seconds: int = CARD_SECONDS) -> dict[int, int]:
    """`cards` is how many stand-ins play in a game, from two players up."""
    return {players: max(1, round(count * seconds / 60)) for players, count in enumerate(cards, 2)}


def spread(setup: Setup, count_on_screen: bool) -> Spread:
    state = start(setup)
    if count_on_screen or state.house.hidden_fuse:
        middle = [Piece("fuse", "", _("The fuse card"))]
        note = _("{name} takes Boomy. The time cards stay in the box: the screen is the timer.")
    else:
        middle = [
            Piece("timer", f"{state.timer}…0", _("Time cards, {timer} on top").format(timer=state.timer)),
            Piece("fuse", "", _("The fuse card, to their right")),
        ]
        note = _("{name} takes Boomy. Any higher time cards stay in the box.")
    if state.house.real_tokens:
        middle.append(Piece("burst", "×5", _("Explosions, numbers down")))
        middle.append(Piece("shrapnel", "×5", _("Shrapnel, numbers down")))
    elif not state.house.blow_up:
        note += " " + _("The tokens stay in the box.")
    return Spread(
        tuple(middle),
        (Piece("cards", "×5", _("Cards of one colour")),),
        note.format(name=setup.names[state.boomy]),
    )


def box_questions() -> tuple[BoxQuestion, ...]:
    cards = tuple(Option(card, (card,), card_title(card)) for card in CARDS)
    copies = tuple(
        Option(rule, ("left1", "burn2", COPY, "equals", model), card_effect(COPY, rule))
        for rule, model in (("first", "left1"), ("previous", "burn2"))
    )
    return (
        BoxQuestion("deck", _("Which five cards are in one hand?"), cards, LIKELY_HAND),
        BoxQuestion("copy", _("What does your Copy card do?"), copies, "first", about=COPY),
    )


def topics(house_rules: Mapping[str, Value], count_on_screen: bool) -> tuple[Topic, ...]:
    house = start(Setup("", nameless_players(2), house_rules)).house
    points_game = () if house.blow_up else (_explosions(house), _winning(house))
    return (
        _idea(house),
        _round(house),
        _cards(house),
        *points_game,
        _blow_up(house, count_on_screen or house.hidden_fuse),
    )


def _idea(house: House) -> Topic:
    points = (
        Point(_("Boomy goes from hand to hand while the timer burns down. Do not hold him at 0.")),
        Point(_("The game is for 2 to 6 players."), Source.RECONSTRUCTED),
        Point(
            _("The timer is a fuse of secret length: one less than the players, to three more."), Source.HOUSE
        )
        if house.hidden_fuse
        else Point(_("The timer starts at one more than the number of players.")),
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
        Point(_("The holder keeps Boomy, and a new fuse is lit."))
        if house.hidden_fuse
        else Point(
            _("The holder keeps Boomy. The timer goes back to one more than the players in the game.")
        ),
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
