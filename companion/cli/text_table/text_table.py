"""Carries out the lines typed at the text table."""

from collections.abc import Callable
from queue import SimpleQueue

from companion.cli.text_table import narration
from companion.cli.text_table.narrator import Narrator
from companion.core.language import N_, _
from companion.core.move import Move
from companion.core.names import folded
from companion.core.record.errors import Ambiguous, Unreadable, nearest, unknown_word
from companion.core.record.notation import usage
from companion.core.record.pasted.moves import MoveReader
from companion.engine.engine import Engine
from companion.view.snapshot import Snapshot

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
    """Needs a game on the engine's table."""

    def __init__(self, engine: Engine, narrator: Narrator) -> None:
        self._station = engine
        self._table = engine.table
        self._narrator = narrator
        self._commands: dict[str, Callable[[Snapshot], object]] = {
            "undo": self._undo,
            "redo": self._redo,
            "show": lambda now: narrator.say(*narration.standing(now)),
            "log": lambda now: narrator.say(*narration.log(now)),
            "help": lambda now: narrator.say(*_help(now)),
            "go": self._go,
        }

    def take(self, line: str) -> None:
        """Returns once the outcome is saved and printed."""
        if folded(line) == "hint":
            hints: SimpleQueue[str] = SimpleQueue()
            self._station.do(lambda: self._station.stand_ins.hint(hints.put))
            hint = hints.get()
            self._station.do(lambda: self._narrator.say(hint))
        else:
            self._station.do(lambda: self._carry_out(line))
        self._narrator.wait()

    def _carry_out(self, line: str) -> None:
        now = self._table.now
        assert now is not None
        if command := self._commands.get(folded(line)):
            command(now)
            return
        try:
            self._table.play(_read_typed(line, now))
        except Unreadable as fault:
            if isinstance(fault, Ambiguous) or not line.startswith("#"):
                self._table.rebuff(None, str(_with_commands_in_mind(fault, line, now)))

    def _undo(self, now: Snapshot) -> None:
        if not self._table.undo():
            self._narrator.say(_("There is nothing to undo."))

    def _redo(self, now: Snapshot) -> None:
        if not self._table.redo():
            self._narrator.say(_("There is nothing to redo."))

    def _go(self, now: Snapshot) -> None:
        if self._station.stand_ins.waiting:
            self._station.stand_ins.go_on()
        else:
            self._narrator.say(_("No stand-in is waiting."))


def _read_typed(line: str, now: Snapshot) -> Move:
    """A play needs no seat if it is clear whose it is. A correction could be anybody's."""
    rules = now.game.rules
    seats = rules.seats_in(now.state)
    reader = MoveReader(now.game, now.setup)
    try:
        return reader.read(line)
    except Ambiguous:
        raise
    except Unreadable:
        move = reader.read(line, now.turn or seats[0])
        able = [seat for seat in seats if rules.check(now.state, move._replace(seat=seat)) is None]
        if move.is_correction or (len(able) > 1 and now.turn not in able):
            raise
    return move._replace(seat=able[0]) if len(able) == 1 else move


def _with_commands_in_mind(fault: Unreadable, line: str, now: Snapshot) -> Unreadable:
    known = [*_WORDS, *now.setup.players, *(form.verb for form in now.game.rules.FORMS)]
    return unknown_word(line, known) if " " not in line and nearest(line, known) in _WORDS else fault


def _help(now: Snapshot) -> list[str]:
    plays, corrections = [], []
    for form in now.game.rules.FORMS:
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
