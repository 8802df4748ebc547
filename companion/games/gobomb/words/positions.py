"""A position in words. Hands and earlier rounds are never told: remembering them is part of the game."""

from companion.core.language import _, ngettext
from companion.core.setup import Names
from companion.games.gobomb.rules import State, turn, winners
from companion.games.gobomb.rules.state import HIDDEN_SCORE, OVER, PLAYING, SCORING
from companion.games.gobomb.words.cards import card_title
from companion.games.gobomb.words.moves import victory


def prompt(state: State, names: Names) -> str:
    if state.phase == OVER:
        return victory(winners(state), names)
    if state.phase == SCORING:
        return _("Add up your tokens")
    seat = turn(state)
    if seat is None:
        return _("Who ends up with Boomy?")
    if not state.row:
        return _("{name} has Boomy").format(name=names[state.boomy])
    sentence = _("{name}, reveal your card") if seat == state.boomy else _("{name}, play a card")
    return sentence.format(name=names[seat])


def progress(state: State) -> str:
    """How far the game has come."""
    if state.house.blow_up:
        return ngettext("{count} player left", "{count} players left", len(state.ring)).format(
            count=len(state.ring)
        )
    length = state.house.explosions
    return _("Explosion {number} of {length}").format(number=min(state.explosions + 1, length), length=length)


def picture(state: State, names: Names) -> list[str]:
    players = [f"{seat} {describe_seat(state, seat, names)}" for seat in state.seats]
    if state.phase != PLAYING:
        return players
    table = _("{progress}. The timer is at {timer}. Hands began this round with {cards} cards.")
    return [table.format(progress=progress(state), timer=state.timer, cards=state.cards), *players]


def describe_seat(state: State, seat: int, names: Names) -> str:
    player, facts = state.player(seat), []
    if seat not in state.ring:
        facts.append(_("out"))
    if seat == state.boomy and state.phase == PLAYING:
        facts.append(_("holds Boomy") if state.house.counting else _("holds Boomy, a card face down"))
    if seat in state.laid:
        facts.append(_("played {card}").format(card=card_title(state.laid[seat])))
    if not state.house.blow_up:
        blasts = ngettext("{count} explosion", "{count} explosions", player.explosions)
        shards = ngettext("{count} shrapnel", "{count} shrapnel", player.shrapnel)
        facts += [blasts.format(count=player.explosions), shards.format(count=player.shrapnel)]
    if player.score == HIDDEN_SCORE:
        facts.append(_("total entered"))
    elif player.score is not None:
        facts.append(_("total {total}").format(total=player.score))
    return f"{names[seat]}: {', '.join(facts) or _('still in')}"
