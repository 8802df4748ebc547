"""What the text table asks before a new game."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from companion.cli.output import say
from companion.core.game import Game, Games
from companion.core.language import _
from companion.core.names import BadName
from companion.core.setup import Setup, nameless_players
from companion.records.errors import Unreadable
from companion.records.header import read_entry
from companion.records.values import check_player_count, read_game, read_names

Answer = TypeVar("Answer")


def ask_setup(games: Games, key: str | None, lines: Iterator[str]) -> Setup | None:
    """Asks for a game and its players. Returns None if the lines run out first."""
    offered = ", ".join(f"{game.key} ({game.title})" for game in games.values())
    question = _("Which game? {games}").format(games=offered)
    game = (
        games[key] if key else _ask(question, lambda line: read_game(answer_for("game", line), games), lines)
    )
    if game is None:
        return None
    question = _("Who plays? Give {fewest} to {most} names clockwise, with commas between, or just how many.")
    question = question.format(fewest=game.players[0], most=game.players[-1])
    players = _ask(question, lambda line: _read_players(line, game), lines)
    return game.setup(players) if players else None


def _ask(question: str, read: Callable[[str], Answer], lines: Iterator[str]) -> Answer | None:
    say(question)
    for line in lines:
        try:
            return read(line)
        except (Unreadable, BadName) as fault:
            say(str(fault), question)
    return None


def answer_for(key: str, text: str) -> str:
    """An answer to a question, without the key that it may repeat."""
    entry = read_entry(text)
    return entry.value if entry and entry.key == key and entry.value else text


def _read_players(line: str, game: Game) -> tuple[str, ...]:
    line = answer_for("players", line)
    if count := re.fullmatch(r"(?i)(\d{1,9})(?: (?:players?|people|jogadores))?\.?", line):
        check_player_count(game, int(count[1]))
        return nameless_players(int(count[1]))
    if len(names := read_names(line)) == 1:
        names = read_names(line.replace(" ", ","))
    check_player_count(game, len(names))
    return tuple(names)
