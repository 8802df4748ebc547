"""Carries out the lines typed at the text table."""

from collections.abc import Callable
from functools import partial

from companion.cli.text_table import narration
from companion.cli.text_table.keyboard import tidied
from companion.cli.text_table.narrator import Narrator
from companion.core.game import Game
from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.names import folded
from companion.core.parts.view import final_offers
from companion.engine.commands import AskHint, GoOn, Hint, Play, ReadLog, Redo, Undo
from companion.engine.engine import Engine
from companion.engine.view.model import GameView, Viewer
from companion.records.errors import Ambiguous, Unreadable, nearest, unknown_word
from companion.records.notation import read_move, usage

QUIT = "quit"
_WORDS = {
    "undo": N_("take back the last move"),
    "redo": N_("make an undone move again"),
    "show": N_("say where the game stands"),
    "log": N_("list the moves so far"),
    "hint": N_("ask for a good move"),
    "go": N_("let a waiting stand-in play"),
    "help": N_("show this"),
    QUIT: N_("stop for now; the game is kept"),
}


class TextTable:
    """Plays the game on the engine's table by typed lines."""

    def __init__(self, engine: Engine, narrator: Narrator) -> None:
        self._engine = engine
        self._narrator = narrator

    def take(self, line: str) -> None:
        """Returns once the outcome is saved and printed."""
        view = self._narrator.view.game
        assert view is not None
        game, submit, say = self._engine.games[view.key], self._engine.submit, self._narrator.say
        match folded(tidied(line)):
            case "undo":
                submit(Undo(view.revision))
            case "redo":
                submit(Redo(view.revision))
            case "go":
                submit(GoOn())
            case "show":
                say(*narration.standing(game, view))
            case "help":
                say(*_help(game))
            case "log":
                lines = self._engine.request(ReadLog(range(1, view.moves + 1), Viewer()))
                say(*([f"{each.number}. {each.text}" for each in lines] or [_("No move has been made yet.")]))
            case "hint":
                hint = self._engine.request(AskHint(view.revision))
                say(hint.text if isinstance(hint, Hint) else hint.why)
            case _:
                self._play(line, game, view)
        self._narrator.wait()

    def _play(self, typed: str, game: Game, view: GameView) -> None:
        try:
            self._engine.submit(
                Play(_seated(partial(read_move, typed, game, view.setup), view), view.revision)
            )
        except Unreadable as fault:
            line = tidied(typed)
            if isinstance(fault, Ambiguous) or not line.startswith("#"):
                self._narrator.say(str(_with_commands_in_mind(fault, line, game, view)))


def _seated(read: Callable[[int | None], Move], view: GameView) -> Move:
    """Reads a move. A play needs no seat if it is clear whose it is. A correction could be anybody's."""
    try:
        return read(None)
    except Ambiguous:
        raise
    except Unreadable:
        move = read(view.turn or view.seats_in[0])
        able = [
            offer.move.seat
            for offer in final_offers(view.offers)
            if not offer.why
            and offer.move.verb == move.verb
            and (offer.takes_number or offer.move.args == move.args)
        ]
        if move.is_correction or (len(able) > 1 and view.turn not in able):
            raise
    return move._replace(seat=able[0]) if len(able) == 1 else move


def _with_commands_in_mind(fault: Unreadable, line: str, game: Game, view: GameView) -> Unreadable:
    known = [*_WORDS, *view.setup.players, *(form.verb for form in game.rules.FORMS)]
    return unknown_word(line, known) if " " not in line and nearest(line, known) in _WORDS else fault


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
