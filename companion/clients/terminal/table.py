"""What the text table does with typed lines: the answers before a game, and then moves and other words."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import TypeVar

from companion.clients.terminal.narrator import Narrator, open_offers
from companion.core.game import Game
from companion.core.language import N_, _
from companion.core.names import BadName, folded
from companion.core.rules import Move
from companion.core.setup import Setup, nameless_players
from companion.engine import commands
from companion.engine.commands import Answer, Arrive, Choose, Claim, Play, Refusal
from companion.engine.engine import Engine, Hint
from companion.engine.view.log import log_lines
from companion.engine.view.model import GameView
from companion.records.errors import Ambiguous, Unreadable, nearest, unknown_word
from companion.records.header import check_player_count, read_entry, read_game, read_names
from companion.records.notation import read_move, read_seat, too_long, usage
from companion.records.text import LONGEST_LINE, tidied

Reply = TypeVar("Reply")

QUIT = "quit"
_KEYS = {"undo": commands.UNDO, "redo": commands.REDO, "go": commands.GO_ON, "rematch": commands.REMATCH}
_WORDS = {
    "undo": N_("take back the last move"),
    "redo": N_("make an undone move again"),
    "show": N_("say where the game stands"),
    "log": N_("list the moves so far"),
    "hint": N_("ask for a good move"),
    "go": N_("say that what the table waits for is done"),
    "insist": N_("play a refused card that really is in the hand"),
    "arrive": N_("seat a latecomer, as in “arrive Dai after Bo”"),
    "free": N_("take a seat from its phone, as in “free Bo”"),
    "allow": N_("say yes to the table’s question"),
    "refuse": N_("say no to it"),
    "rematch": N_("play again"),
    "help": N_("show this"),
    QUIT: N_("stop for now; the game is kept"),
}


def plain(line: str) -> str:
    """A typed line without invisible marks and extra spaces."""
    return tidied(line).strip(" \t")


class TextTable:
    """A player of the engine's game by typed lines."""

    def __init__(self, engine: Engine, narrator: Narrator) -> None:
        self._engine = engine
        self._narrator = narrator
        self._say = narrator.say
        self._refused: Play | None = None

    def ask_setup(self, key: str | None, lines: Iterator[str]) -> Setup | None:
        """Asks for a game and its players. Returns None if the lines run out first."""
        games = self._engine.games
        offered = ", ".join(f"{game.key} ({game.title})" for game in games.values())
        which = _("Which game? {games}").format(games=offered)
        game = games[key] if key else self._ask(which, "game", lambda text: read_game(text, games), lines)
        if game is None:
            return None
        who = _("Who plays? Give {fewest} to {most} names clockwise, with commas between, or just how many.")
        who = who.format(fewest=game.players[0], most=game.players[-1])
        players = self._ask(who, "players", lambda text: _read_players(text, game), lines)
        return game.setup(players) if players else None

    def take(self, typed: str) -> None:
        """Carries out a line, and returns once the outcome is saved and printed."""
        game, line = self._narrator.view.game, plain(typed)
        assert game is not None
        try:
            if folded(line) in _WORDS:
                self._obey(folded(line), "", game)
            else:
                self._play(line, game)
        except Unreadable as fault:
            self._say(str(fault))
        self._narrator.wait()

    def _ask(
        self, question: str, key: str, read: Callable[[str], Reply], lines: Iterator[str]
    ) -> Reply | None:
        """An answer may repeat the `key` that a record has for it."""
        self._say(question)
        for line in map(plain, lines):
            try:
                if len(line) > LONGEST_LINE:
                    raise too_long()
                entry = read_entry(line)
                return read(entry.value if entry and entry.key == key and entry.value else line)
            except (Unreadable, BadName) as fault:
                self._say(str(fault), question)
        return None

    def _obey(self, word: str, rest: str, game: GameView) -> None:
        submit, question = self._engine.submit, self._narrator.view.question
        match word:
            case "show":
                self._narrator.show(game)
            case "help":
                self._say(*_help(self._engine.games[game.key]))
            case "log":
                log = log_lines(self._engine.state, range(1, game.moves + 1))
                self._say(
                    *[f"{each.number}. {each.text}" for each in log] or [_("No move has been made yet.")]
                )
            case "hint":
                found: Future[Hint | Refusal] = Future()
                self._engine.hint(found.set_result)
                self._narrator.wait()
                self._say(hint.text if isinstance(hint := found.result(), Hint) else hint.why)
            case "insist" if self._refused:
                self._send(replace(self._refused, insist=True))
            case "allow" | "refuse" if question:
                submit(Answer(question.id, allow=word == "allow"))
            case "insist" | "allow" | "refuse":
                self._say(_("Nothing is waiting for that."))
            case "arrive" | "free" if not rest:
                self._say(f"{word}: {_(_WORDS[word])}")
            case "arrive":
                name, *neighbour = re.split(r"(?i) after ", rest, maxsplit=1)
                after = read_seat(neighbour[0], game.setup.players) if neighbour else len(game.seats)
                submit(Arrive(after, name))
            case "free":
                self._free(read_seat(rest, game.setup.players), game)
            case _:
                submit(Choose(_KEYS[word], game.revision))

    def _free(self, seat: int, game: GameView) -> None:
        self._engine.request(Claim(seat))
        self._say(_("No phone has {name}’s seat now.").format(name=game.names[seat]))

    def _play(self, line: str, game: GameView) -> None:
        rules = self._engine.games[game.key]
        try:
            self._send(Play(_read_typed(line, rules, game), game.revision))
        except Ambiguous:
            raise
        except Unreadable:
            word, _space, rest = line.partition(" ")
            known = [*_WORDS, *game.setup.players, *(form.verb for form in rules.rules.FORMS)]
            if folded(word) in ("arrive", "free") and len(line) <= LONGEST_LINE:
                self._obey(folded(word), rest, game)
            elif not rest and not line.startswith("#") and nearest(word, known) in _WORDS:
                raise unknown_word(word, known) from None
            elif not line.startswith("#"):
                raise

    def _send(self, command: Play) -> None:
        refusal = self._engine.request(command)
        self._refused = command if refusal and refusal.remedy else None
        if refusal:
            self._narrator.refuse(refusal)


def _read_players(text: str, game: Game) -> tuple[str, ...]:
    if count := re.fullmatch(r"(?i)(\d{1,9})(?: (?:players?|people|jogadores))?\.?", text):
        check_player_count(game, int(count[1]))
        return nameless_players(int(count[1]))
    if len(names := read_names(text)) == 1:
        names = read_names(text.replace(" ", ","))
    check_player_count(game, len(names))
    return tuple(names)


def _read_typed(line: str, rules: Game, game: GameView) -> Move:
    """Reads a move. A play needs no seat if it is clear whose it is. A correction could be anybody's."""
    try:
        return read_move(line, rules, game.setup)
    except Ambiguous:
        raise
    except Unreadable:
        move = read_move(line, rules, game.setup, game.turn or game.seats_in[0])
        able = [
            offered.seat
            for offered, takes_number in open_offers(rules, game)
            if offered.verb == move.verb and (takes_number or offered.args == move.args)
        ]
        if move.is_correction or (len(able) > 1 and game.turn not in able):
            raise
    return move._replace(seat=able[0]) if len(able) == 1 else move


def _help(game: Game) -> list[str]:
    plays, corrections = [], []
    for form in game.rules.FORMS:
        if Move(None, form.verb).is_correction:
            corrections.append(f"  {_('SEAT')} {usage(form)}" if form.seated else f"  {usage(form)}")
        else:
            plays.append(f"  {usage(form)}")
    return [
        _("Moves. Put a seat’s number or a name in front, unless it is clear who moves:"),
        *plays,
        _("To match the real table:"),
        *corrections,
        _("Other words:"),
        *(f"  {word}: {_(meaning)}" for word, meaning in _WORDS.items()),
        _("A line that starts with * says what to do with the real pieces."),
    ]
