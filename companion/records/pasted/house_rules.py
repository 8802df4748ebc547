"""House rules as the screen titles them, and several to a line."""

import re
from functools import lru_cache, partial

from companion.core.game import Game
from companion.core.house_rules import ChoiceRule, HandRule, HouseRule
from companion.records.pasted.lines import CELL, undecorated
from companion.records.pasted.vocabulary import Vocabulary, in_every_language
from companion.records.values import letters

_NONE = ("", "none", "default", "defaults", "standard", "usual")
_MOST_WORDS_IN_A_TITLE = 6


@lru_cache(maxsize=8)
def rule_titles(game: Game) -> dict[str, HouseRule]:
    """By the letters of each rule's name and titles."""
    return {
        letters(title): rule
        for rule in game.rules.HOUSE_RULES
        for title in (
            rule.name,
            *(said[0] for said in in_every_language(partial(game.words.house_rule, rule.name))),
        )
    }


def is_rule(text: str, game: Game) -> bool:
    """Whether a line with no key sets a rule, as “Starting gold: 10” does."""
    name, *value = re.split(r"[:=\t]| [-–—] ", undecorated(text), maxsplit=1)
    return bool(value) and letters(name) in rule_titles(game)


def spelled_rules(text: str, game: Game) -> list[str]:
    """Each as `NAME = VALUE`. What is no rule is left as it is, to be refused."""
    if letters(text) in _NONE:
        return []
    items: list[str] = []
    for piece in re.split(r"([,;\t]| and )", text):
        if not items or _starts_a_rule(piece, items[-1], game):
            items.append(piece)
        else:
            items[-1] += piece
    return [_spelled(item, game) for item in items]


def _starts_a_rule(piece: str, before: str, game: Game) -> bool:
    """A rule's name may also be a card of the hand before it."""
    found = _split(before, game)
    if found is None:
        return False
    named = letters(piece) in rule_titles(game) and not isinstance(found[0], HandRule)
    return named or "=" in piece or _split(piece, game) is not None


def _split(text: str, game: Game) -> tuple[HouseRule, str] | None:
    gaps = list(re.finditer(r"\s[-–—]\s|[\s:=]+", text))[:_MOST_WORDS_IN_A_TITLE]
    for gap in reversed(gaps):
        rule = rule_titles(game).get(letters(text[: gap.start()]))
        if rule and (value := text[gap.end() :].removesuffix(" and ").strip(" ,;\t").removesuffix(".")):
            return rule, value
    return None


def _spelled(text: str, game: Game) -> str:
    found = _split(text, game)
    if found is None:
        return text.replace(CELL, " = ", 1).strip()
    rule, value = found
    if isinstance(rule, ChoiceRule | HandRule):
        for choice in rule.choices if isinstance(rule, ChoiceRule) else (rule.default,):
            titles = in_every_language(partial(game.words.house_value, rule.name, choice))
            if letters(value) in map(letters, (choice, *titles)):
                return f"{rule.name} = {choice}"
    if isinstance(rule, HandRule):
        value = " ".join(Vocabulary(game).words(value))
    return f"{rule.name} = {value}"
