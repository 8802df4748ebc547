"""What the text table says about each view."""

from itertools import groupby

from companion.core.game import Game
from companion.core.house_rules import spell
from companion.core.language import _, listed, ngettext
from companion.core.move import Move
from companion.core.parts.cues import TICK
from companion.core.parts.view import final_offers
from companion.engine.view.model import AimView, Cause, GameView
from companion.records.notation import usage


def narrate(game: Game, view: GameView) -> list[str]:
    """Says what happened, what to do with the pieces, which cues fired, and where the game stands."""
    if view.cause is Cause.DRAFTED:
        return [*_cues(view), *_holds(view)]
    if view.cause is Cause.NOTED:
        return []
    told = _opening(game, view) if view.cause is Cause.OPENED else ["", *view.told]
    return [*told, *_pieces(view), *_cues(view), *standing(game, view)]


def standing(game: Game, view: GameView) -> list[str]:
    lines = [*(f"  {line}" for line in view.picture), view.headline]
    if view.turn not in view.stand_ins and (moves := _offers(game, view)):
        lines.append(_("Moves: {moves}").format(moves=", ".join(moves)))
    return lines


def stop_line(view: GameView, aim: AimView) -> str:
    return f"{view.names[aim.seat]}: {aim.text}."


def _opening(game: Game, view: GameView) -> list[str]:
    lines = [_("{game}, with {players}.").format(game=game.title, players=listed([*view.names.values()]))]
    changed = [
        f"{rule.name} = {spell(view.setup.house_rules[rule.name])}"
        for rule in game.rules.HOUSE_RULES
        if view.setup.house_rules[rule.name] != rule.default
    ]
    if changed:
        lines.append(_("House rules: {rules}").format(rules=", ".join(changed)))
    if view.moves:
        text = ngettext("After {count} move. Last: {move}", "After {count} moves. Last: {move}", view.moves)
        lines.append(text.format(count=view.moves, move=view.told[0]))
    return lines


def _pieces(view: GameView) -> list[str]:
    return [f"* {step.text}" for step in (*view.card.steps, view.card.prompt) if step]


def _cues(view: GameView) -> list[str]:
    told = []
    for cue, run in groupby((beat for beat in view.beats if beat.cue), lambda beat: beat.cue):
        assert cue is not None
        beats, title = list(run), _(cue.title)
        if cue is TICK:
            told.append(" ".join([title, *(str(beat.left) for beat in beats)]))
        else:
            told.append(title if len(beats) == 1 else f"{title} ×{len(beats)}")
    return [_("Cue: {cues}").format(cues=", ".join(told))] if told else []


def _holds(view: GameView) -> list[str]:
    text = _("{name}, hold your button for: {action}")
    return [
        text.format(name=view.names[seat], action=own.hold) for seat, own in view.buttons.items() if own.hold
    ]


def _offers(game: Game, view: GameView) -> list[str]:
    """Spells the open offers as they are typed, with `|` between choices for the last word."""
    endings: dict[str, list[str]] = {}
    for offer in final_offers(view.offers):
        move = offer.move
        if offer.why:
            continue
        if offer.takes_number:
            form = next(form for form in game.rules.FORMS if form.verb == move.verb)
            endings[f"{move.seat} {usage(form)}"] = []
        else:
            stem = Move(None if move.seat == view.turn else move.seat, move.verb, move.args[:-1])
            endings.setdefault(f"{stem}" + " " * bool(move.args), []).extend(map(str, move.args[-1:]))
    return [
        stem + "|".join(sorted(words) if "".join(words).isdecimal() else words)
        for stem, words in endings.items()
    ]
