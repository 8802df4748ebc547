"""Why a move is refused, as a sentence."""

from typing import Any

from companion.core.language import N_, _
from companion.core.move import Reason
from companion.core.setup import Names
from companion.games.race.rules import reasons
from companion.games.race.rules.state import PRICES
from companion.games.race.words.terms import ability_title, action_title, agent_title

_SENTENCES: dict[type, str] = {
    reasons.NotAMove: N_("“{spelling}” is not a move in this game."),
    reasons.GameOver: N_("The game is over: {name} has won."),
    reasons.NoSuchSeat: N_("There is no seat {seat}: seats go from 1 to {players}."),
    reasons.OutOfGame: N_("{name} has left the game."),
    reasons.NotYourTurn: N_("It is {name}’s turn."),
    reasons.AlreadyDone: N_("{action} is done for this turn: the two actions must differ."),
    reasons.OnlyShots: N_("This is {name}’s volley turn: only shots are allowed."),
    reasons.OneBuildATurn: N_("{name} has built this turn. Super Fortification counts as Build."),
    reasons.JustFortified: N_("{name} used Super Fortification last turn, so cannot build in this one."),
    reasons.TooFewToDefend: N_("A compass needs {needed} or more players in the game."),
    reasons.AimedAtSelf: N_("{name} must choose another player."),
    reasons.NotANeighbour: N_("{name} is too far away: a cannon reaches only the two neighbours."),
    reasons.UnderGuard: N_("Nobody can fire at {name} while the General stands guard."),
    reasons.CompassInTheWay: N_("{name}’s compass stops the shot, so no agent can be captured."),
    reasons.NotDefenceless: N_("To lose an agent, {name} must have no wall and no gold before the shot."),
    reasons.CannotCaptureToWin: N_("By your house rule, {name} must hire the fourth agent, not capture it."),
    reasons.AlreadyHeld: N_("{name} already has the {agent}."),
    reasons.NotHeld: N_("{name} does not have the {agent}."),
    reasons.TooPoor: N_("The {agent} costs {price} gold, and {name} has {gold}."),
    reasons.OneAbilityATurn: N_("{name} has used an ability this turn, and one is the limit."),
    reasons.JustGuarded: N_("After Stalwart Guard, {name} has one action and no ability."),
    reasons.FirstActionOnly: N_("{ability} must be the first action of a turn."),
    reasons.MustAct: N_("{name} can still act. Passing is only for when no action is left."),
    reasons.NobodyStanding: N_("{name} has no standing agent to withdraw."),
    reasons.TooLateToWithdraw: N_("Too late to withdraw: {name} has already acted this turn."),
    reasons.WallOutOfRange: N_("A wall has 0 to {highest} blocks."),
    reasons.GoldOutOfRange: N_("Gold can be set from 0 to {highest}."),
    reasons.AgentTwice: N_("Nobody can have the {agent} twice."),
    reasons.TooFewToLeave: N_("Only {players} players are left, so nobody can leave."),
}
_SEAT_FIELDS = ("seat", "target", "turn", "winner")


def refusal(reason: Reason, names: Names) -> str:
    """A sentence can use the reason's own fields, and those that follow from its seat, agent or verb."""
    named_tuple: Any = reason
    fields = named_tuple._asdict()
    for field in _SEAT_FIELDS:
        if field in fields:
            fields["name"] = names.get(fields[field])
    if agent := fields.get("agent"):
        fields.update(agent=agent_title(agent), ability=ability_title(agent), price=PRICES[agent])
    if verb := fields.get("verb"):
        fields["action"] = action_title(verb)
    return _(_SENTENCES[type(reason)]).format(**fields)
