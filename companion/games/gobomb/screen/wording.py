"""Fits the instruction card to the board, so that in the usual course of play it covers nothing."""

from companion.clients.screen.draw.pen import text_width
from companion.core.language import _
from companion.engine.view.model import GameView, Instruction, InstructionCard
from companion.games.gobomb.state import OVER, PLAYING
from companion.games.gobomb.view import BoardView
from kv import theme

BETWEEN = "  ·  "
LINE_WIDTH = 700


def compact_card(view: GameView, buttons: str, chosen: int | None) -> InstructionCard:
    """Puts the steps on one line. Beside the prompt stands what a press and a hold would do."""
    board: BoardView = view.board
    prompt = view.card.prompt
    if prompt and board.counting and board.phase == PLAYING:
        if chosen:
            text = _("{name} has Boomy") if board.counted else _("{name} has Boomy. Now tap the timer")
            prompt = Instruction(text.format(name=view.names[chosen]))
        else:
            prompt = prompt._replace(total=_("then tap who gets Boomy"))
    if prompt and buttons and (board.highlight or not prompt.total):
        prompt = prompt._replace(total=buttons)
    return view.card._replace(steps=_on_one_line(view.card.steps), prompt=prompt)


def aftermath_card(view: GameView) -> InstructionCard:
    """Leaves out what the aftermath says large, and says how to go on."""
    board: BoardView = view.board
    said = {(hit.art, (hit.seat,)) for hit in board.hits}
    steps = _on_one_line(tuple(step for step in view.card.steps if (step.art, step.seats) not in said))
    if board.phase == OVER:
        return InstructionCard(steps=steps)
    onward = _("Tap or press to go on")
    if len(steps) == 1 and text_width(steps[0].text, 22, bold=True) + text_width(onward, 22) <= LINE_WIDTH:
        return InstructionCard(steps=(Instruction(steps[0].text, onward),))
    return InstructionCard(steps=(*steps, Instruction(onward)))


def _on_one_line(steps: tuple[Instruction, ...]) -> tuple[Instruction, ...]:
    line = BETWEEN.join(step.text for step in steps)
    plain = not any(step.total or step.done for step in steps)
    fits = text_width(line, theme.BOARD_TEXT, bold=True) <= LINE_WIDTH
    return (Instruction(line),) if steps and plain and fits else steps
