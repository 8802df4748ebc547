"""The words of a header: games, numbers, dates and the values of house rules."""

from companion.core.game import Game, Games
from companion.core.house_rules import ChoiceRule, HandRule, HouseRule, NumberRule, Value
from companion.core.language import _
from companion.core.names import excerpt, folded, single_spaced
from companion.records.errors import Unreadable, unknown_word

_MOST_DIGITS = 9
_DATE_CHARACTERS = frozenset("0123456789-+:.,TWZ ")


def whole_number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) <= _MOST_DIGITS else None


def read_game(text: str, games: Games) -> Game:
    """By its key or its full name, whatever the punctuation. Raises `Unreadable`."""
    for game in games.values():
        if letters(text) in (letters(game.key), letters(game.title)):
            return game
    raise unknown_word(text, [*games, *(game.title for game in games.values())])


def read_date(text: str) -> str:
    """Raises `Unreadable`."""
    from datetime import datetime

    date = text.upper()
    try:
        datetime.fromisoformat(date)
    except ValueError:
        pass
    else:
        if _DATE_CHARACTERS.issuperset(date):
            return date
    raise Unreadable(_("“{text}” is not a date such as 2025-12-31.").format(text=excerpt(text)))


def read_value(rule: HouseRule, text: str) -> Value:
    """Raises `Unreadable`.

    >>> read_value(ChoiceRule("free-pass", "no", ("no", "yes")), " Yes")
    'yes'
    """
    value = folded(single_spaced(text))
    if isinstance(rule, NumberRule):
        return _read_number(rule, value)
    if isinstance(rule, ChoiceRule):
        return _one_of(rule.choices, value)
    return _read_hand(rule, value)


def _read_number(rule: NumberRule, text: str) -> int:
    number = whole_number(text)
    if number is None or number not in rule.choices:
        sentence = _("“{rule}” is a whole number from {lowest} to {highest}.")
        if not rule.lowest <= rule.default <= rule.highest:
            sentence = _("“{rule}” is {default}, or a whole number from {lowest} to {highest}.")
        raise Unreadable(sentence.format(rule=rule.name, **rule._asdict()))
    return number


def _read_hand(rule: HandRule, text: str) -> Value:
    words = text.split()
    if len(words) == 1 and text not in rule.cards:
        return _one_of((rule.default,), text)
    if len(words) != rule.size:
        sentence = _("“{rule}” is “{default}”, or exactly {size} of: {cards}.")
        cards = ", ".join(rule.cards)
        raise Unreadable(sentence.format(rule=rule.name, default=rule.default, size=rule.size, cards=cards))
    return tuple(_one_of(rule.cards, word) for word in words)


def _one_of(choices: tuple[str, ...], word: str) -> str:
    if word not in choices:
        raise unknown_word(word, choices)
    return word


def letters(text: str) -> str:
    """For comparing words whatever their case, spacing and punctuation."""
    return "".join(filter(str.isalnum, folded(text)))
