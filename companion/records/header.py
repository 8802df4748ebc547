"""One line of a header, in any wording: its key, and a game, a list of players, a date or house rules."""

import re
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from companion.core.game import Game, Games
from companion.core.language import N_, _
from companion.core.names import clean_name, excerpt, folded, single_spaced
from companion.core.setup import ChoiceRule, HandRule, HouseRule, NumberRule, Value
from companion.records.errors import Ambiguous, Unreadable, unknown_word
from companion.records.fitting import in_every_language, split_words, vocabulary_of, whole_number
from companion.records.text import BULLET, CELL, LONGEST_LINE, after, undecorated

FORMAT = 1

WORDINGS = {
    "game": r"(?:the )?game(?: name| played)?|jogo",
    "player": r"(?:player|seat|p|jogador)\s?#?(?P<seat>\d)|player|jogador",
    "players": r"(?:the )?players|player\(s\)|player names|names|who plays|who played|jogadores",
    "first": r"(?:first|1st|start|starting)(?: player| seat| to play| to move| turn)?|starts|starter"
    r"|goes first|who (?:starts|started|goes first|went first)|primeiro|começa",
    "arrives": r"arrives",
    "rule": r"(?:house[ -])?rule(?:s| \d)?|regras?(?: da casa)?",
    "date": r"date(?: played)?|played(?: on)?|when|data",
    "format": r"format",
}
"""The format's keys, and what people write for each."""
_SEPARATOR = r"[*_]?(?:\s*[:\uff1a=?]|\t|\s+[-–—]\s|\s(?:is|are|was|were)\b:?)[*_]?"
_STARTS = r"(?i)(.+?) (?:starts|started|begins|(?:goes|went|plays|moves|is) first|começa)\.?"
_MOVE_HEADINGS = frozenset({"move", "moves", "action", "actions", "log", "jogada", "jogadas"})
_OTHER_HEADINGS = frozenset(
    {"#", "no", "turn", "seat", "player", "name", "who", "the", "game", "target", "card"}
)
_PLACE = r"(?i)(?:^|(?<=[\s,;]))(?:(?:player|seat) ?(\d) ?[-:]|\(?(\d)[.):])\s*(?=[^\s\d,;])"
_LONGEST_DATE = 64
_MONTHS = N_("January February March April May June July August September October November December")
_NO_RULES = ("", "none", "default", "defaults", "standard", "usual")
_MOST_WORDS_IN_A_TITLE = 6


class Entry(NamedTuple):
    """A header line. `key` is the format's own, and `seat` is the number in “Player 2: Bo”."""

    key: str
    value: str
    seat: int | None = None


def key_of(text: str) -> str | None:
    """The key of a line that spells it as the format does."""
    key, colon, _value = text.partition(":")
    key = key.rstrip().lower()
    return key if colon and key in WORDINGS else None


def read_entry(text: str) -> Entry | None:
    """A header line in any wording, but for a house rule with no key.

    >>> read_entry("- Player 2: Bo"), read_entry("Bo goes first.").value
    (Entry(key='player', value='Bo', seat=2), 'Bo')
    """
    if key := key_of(text):
        return Entry(key, text.partition(":")[2].strip(" \t"))
    if len(text) > LONGEST_LINE:
        return None
    text = undecorated(text)
    if folded(text).strip("*_") in ("players", "rules", "house rules"):
        text += ":"
    for key, wording in WORDINGS.items():
        if found := re.fullmatch(rf"(?i)(?:\d+\t)?[*_]?(?:{wording}){_SEPARATOR}(?P<value>.*)", text):
            return Entry(key, found["value"].strip(" \t"), whole_number(found.groupdict().get("seat") or ""))
    starts = re.fullmatch(_STARTS, text.replace(CELL, " "))
    return Entry("first", starts[1]) if starts else None


def is_heading(text: str) -> bool:
    """Whether it is such as “Moves:”, a sheet's column titles, or a ruled line."""
    words = set(map(folded, split_words(undecorated(text))))
    is_titles = words <= _MOVE_HEADINGS | _OTHER_HEADINGS and not words.isdisjoint(_MOVE_HEADINGS)
    return is_titles or bool(re.fullmatch(r"[-–—=_*~ ]{3,}", text))


def is_date(text: str) -> bool:
    with suppress(Unreadable):
        return any(map(str.isdecimal, text)) and bool(read_date(text))
    return False


def letters(text: str) -> str:
    """A key for comparing words whatever their case, spacing and punctuation."""
    return "".join(filter(str.isalnum, folded(text)))


def find_game(text: str, games: Games) -> Game | None:
    """The game with that key or full name."""
    return next(
        (game for game in games.values() if letters(text) in map(letters, (game.key, game.title))), None
    )


def read_game(text: str, games: Games) -> Game:
    """Raises `Unreadable`."""
    if game := find_game(text, games):
        return game
    raise unknown_word(text, [*games, *(game.title for game in games.values())])


def check_player_count(game: Game, count: int) -> None:
    """Raises `Unreadable`."""
    if count not in game.players:
        sentence = _("{game} is for {fewest} to {most} players, not {count}.")
        fewest, most = game.players[0], game.players[-1]
        raise Unreadable(sentence.format(game=game.title, fewest=fewest, most=most, count=count))


def read_names(text: str) -> list[str]:
    """The names in a list as people write one. Raises `BadName`.

    >>> read_names("1. Ana Maria 2. Bo"), read_names("Ana, Bo & Cy."), read_names("Lee, Ana; Bo")
    (['Ana Maria', 'Bo'], ['Ana', 'Bo', 'Cy'], ['Lee, Ana', 'Bo'])
    """
    *others, last = _items(_unquoted(text))
    # A capital E is an initial, unless all is in capitals.
    names = [*others, *filter(None, re.split(rf"(?:^|\s)(?:(?i:and)|[e&+{'E' * text.isupper()}])\s", last))]
    names = [_unquoted(after(rf"{BULLET}(?<=\s)", name.strip(" \t"))) for name in names]
    if names and re.fullmatch(r"[^\W\d]{2,}\.", names[-1]):
        names[-1] = names[-1][:-1]
    return [clean_name(name) for name in names]


def _items(text: str) -> list[str]:
    places = [int(place[1] or place[2]) for place in re.finditer(_PLACE, text)]
    if len(places) > 1 and places == list(range(1, len(places) + 1)) and re.match(_PLACE, text):
        items = (item.strip(" ,;\t") for item in re.split(_PLACE, text)[3::3])
        return [re.sub(r"(?i),? (?:and|e|&)$", "", item) for item in items]
    if CELL in text and not re.search(r"[,;]\t|\t[,;]", text):
        return text.split(CELL)
    text = text.rstrip(",; ")
    return text.split(";" if ";" in text else ",")


def _unquoted(text: str) -> str:
    return text[1:-1] if text.startswith(('"', "“")) and re.fullmatch(r'.[^"“”]+["”]', text) else text


def read_date(text: str) -> str:
    """A day, and its time if it has one, in ISO 8601. Raises `Unreadable`.

    >>> read_date("2025-03-01t20:15z"), read_date("March 1st, 2025"), read_date("14 de março de 2025")
    ('2025-03-01T20:15Z', '2025-03-01', '2025-03-14')
    """
    from datetime import datetime

    date = single_spaced(text).upper()
    if len(date) <= _LONGEST_DATE and date.isprintable():
        if set(date) <= set("0123456789-+:.,TWZ "):
            with suppress(ValueError):
                datetime.fromisoformat(date)
                return date
        if written := _written_date(single_spaced(text)):
            return written
    raise Unreadable(_("“{text}” is not a date such as 2025-12-31.").format(text=excerpt(text)))


def _written_date(text: str) -> str | None:
    from dateparser import parse

    options = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    both = (
        parse(text.replace("º", ""), languages=["en", "pt"], settings={**options, "DATE_ORDER": order})
        for order in ("DMY", "MDY")
    )
    readings = sorted({when.isoformat().removesuffix("T00:00:00") for when in both if when})
    if len(readings) > 1:
        sentence = _("“{text}” could be in {month} or {other_month}. Write {date} or {other_date}.")
        month, other_month = (_(_MONTHS).split()[int(date[5:7]) - 1] for date in readings)
        date, other = readings
        words = {"month": month, "other_month": other_month, "date": date, "other_date": other}
        raise Ambiguous(sentence.format(text=excerpt(text), **words))
    # The library would take the month of 2025-13-01 for a day.
    year_first = re.match(r"\d{4}\W(\d+)", text)
    return next((date for date in readings if not year_first or int(year_first[1]) == int(date[5:7])), None)


def read_rules(text: str, game: Game) -> list[tuple[str, Value]]:
    """The names and values of the house rules on a line, by name or by title. Raises `Unreadable`."""
    name, _equals, value = text.partition("=")
    for rule in game.rules.HOUSE_RULES:
        if rule.name == name.strip():
            with suppress(Unreadable):
                return [(rule.name, read_value(rule, value))]
    items: list[str] = []
    for piece in [] if letters(text) in _NO_RULES else re.split(r"([,;\t]| and )", text):
        if not items or _starts_a_rule(piece, items[-1], game):
            items.append(piece)
        else:
            items[-1] += piece
    return [_read_rule(item, game) for item in items]


@cache
def rule_titles(game: Game) -> dict[str, HouseRule]:
    """The house rules, by the letters of their names and of their titles in every language."""
    titles = {
        letters(title): rule
        for rule in game.rules.HOUSE_RULES
        for title, _about in in_every_language(partial(game.words.house_rule, rule.name))
    }
    return titles | {letters(rule.name): rule for rule in game.rules.HOUSE_RULES}


def _starts_a_rule(piece: str, before: str, game: Game) -> bool:
    rule, _value = _rule_and_value(before, game)
    # A rule's name may also be a card of the hand before it.
    named = letters(piece) in rule_titles(game) and not isinstance(rule, HandRule)
    return bool(rule and (named or "=" in piece or _rule_and_value(piece, game)[0]))


def _rule_and_value(text: str, game: Game) -> tuple[HouseRule | None, str]:
    for gap in reversed(list(re.finditer(r"\s[-–—]\s|[\s:=]+", text))[:_MOST_WORDS_IN_A_TITLE]):
        rule = rule_titles(game).get(letters(text[: gap.start()]))
        if rule and (value := text[gap.end() :].removesuffix(" and ").strip(" ,;\t").removesuffix(".")):
            return rule, value
    return None, ""


def _read_rule(text: str, game: Game) -> tuple[str, Value]:
    rule, value = _rule_and_value(text, game)
    if rule is None:
        name, *rest = re.split(r"[=\t]", text, maxsplit=1)
        if name.strip() and "".join(rest).strip():
            raise unknown_word(name.strip(), [rule.name for rule in game.rules.HOUSE_RULES])
        raise Unreadable(_("Write a house rule as “rule: NAME = VALUE”."))
    if not isinstance(rule, NumberRule):
        for choice in rule.choices if isinstance(rule, ChoiceRule) else (rule.default,):
            titles = in_every_language(partial(game.words.house_value, rule.name, choice))
            if letters(value) in map(letters, (choice, *titles)):
                return rule.name, choice
    if isinstance(rule, HandRule):
        value = " ".join(vocabulary_of(game).words(value))
    return rule.name, read_value(rule, value)


def read_value(rule: HouseRule, text: str) -> Value:
    """A house rule's value as a record spells it. Raises `Unreadable`.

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
