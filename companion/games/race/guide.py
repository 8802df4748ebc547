"""What teaches Race to the Boom: its modes, its set-up, and the rules, which docs/play/race.md repeats."""

from collections.abc import Mapping

from companion.core.language import _
from companion.core.parts.guide import BoxQuestion, Lesson, Piece, Point, Preset, Source, Spread, Topic
from companion.core.setup import Setup, Value
from companion.games.race import lesson
from companion.games.race.rules.state import AGENTS, FEWEST_TO_DEFEND, START_WALL
from companion.games.race.words import agent_title


def blurb() -> str:
    return _("Save gold, shell your neighbours, and be first to hold all four agents.")


def credit() -> str:
    return _("A game by Christopher Pioli")


def who_starts() -> str:
    return _("The table chooses.")


def lessons() -> tuple[Lesson, ...]:
    return (lesson,)


def presets() -> tuple[Preset, ...]:
    """The minutes are the turns that stand-ins take, at a guess of 15 seconds each."""
    return (
        Preset(_("As printed"), {}, {2: 18, 3: 22, 4: 28}, _("Everyone begins with no gold.")),
        Preset(_("Quick"), {"start-gold": 25}, {2: 8, 3: 11, 4: 15}, _("Everyone begins with 25 gold.")),
    )


def spread(setup: Setup, count_on_screen: bool) -> Spread:
    players, gold = len(setup.players) - len(setup.arrives), setup.house_rules["start-gold"]
    middle = [Piece(agent, f"×{players}", agent_title(agent)) for agent in AGENTS]
    each = [Piece("leader", "", _("Leader"))]
    if count_on_screen:
        note = _("Both sacks stay in the box: the screen counts gold and walls.")
    else:
        middle[:0] = Piece("coin", "", _("Purple sack")), Piece("wall", "", _("Grey sack"))
        each.append(Piece("wall", f"×{START_WALL}", _("Wall")))
        each += [Piece("coin", f"×{gold}", _("Gold"))] if gold else []
        if players < FEWEST_TO_DEFEND:
            note = _("Walls go in front of leaders. Two players need no compasses.")
        else:
            note = _("Your wall goes in front of your leader, and your compass behind.")
    if players >= FEWEST_TO_DEFEND:
        each.append(Piece("compass", "", _("Compass")))
    return Spread(tuple(middle), tuple(each), note)


def box_questions() -> tuple[BoxQuestion, ...]:
    return ()


def topics(house_rules: Mapping[str, Value], count_on_screen: bool) -> tuple[Topic, ...]:
    basics = _goal(house_rules, count_on_screen), _turn(house_rules), _firing(house_rules), _compass()
    return *basics, _hiring(count_on_screen), *_agents(), _standing(), _starting()


def _topic(title: str, art: str, *points: str | Point) -> Topic:
    return Topic(title, art, tuple(Point(point) if isinstance(point, str) else point for point in points))


def _ruling(text: str) -> Point:
    return Point(text, Source.RULING)


def _house(text: str) -> Point:
    return Point(text, Source.HOUSE)


def _goal(house_rules: Mapping[str, Value], count_on_screen: bool) -> Topic:
    gold = house_rules["start-gold"]
    rich = _(
        "You start with 4 blocks in your wall, {gold} gold and no agents. A wall holds 6 blocks at most."
    )
    return _topic(
        _("The goal"),
        "trophy",
        _("The moment you hold all four agents, you build the bomb and win, even in mid-turn."),
        _ruling(_("An agent that you captured counts the same as one that you hired.")),
        _house(rich.format(gold=gold))
        if gold
        else _("You start with 4 blocks in your wall, no gold and no agents. A wall holds 6 blocks at most."),
        _("The screen counts gold and blocks, and they never run out.")
        if count_on_screen
        else _ruling(_("There is always more gold, and there are always more blocks, in the sacks.")),
    )


def _turn(house_rules: Mapping[str, Value]) -> Topic:
    gold = house_rules["funds"]
    funds = _("Funds gives {gold} gold. Build adds 2 blocks to your wall.").format(gold=gold)
    return _topic(
        _("A turn"),
        "turn",
        _("Take two different actions: Funds, Build, Defend, Fire or Hire. Play passes to the left."),
        _("You cannot fire twice or hire twice, even at different targets."),
        funds if gold == 2 else _house(funds),
        _ruling(_("You may Build on a full wall. It adds nothing.")),
        _house(_("You may pass at any point of your turn."))
        if house_rules["free-pass"] == "yes"
        else _ruling(
            _("You may pass only when you have no action to take, or at any point of a volley turn.")
        ),
    )


def _firing(house_rules: Mapping[str, Value]) -> Topic:
    return _topic(
        _("Firing"),
        "cannon",
        _("Fire at the neighbour on your left or right. The shot knocks 2 blocks off their wall."),
        _("For each block that is not there to be knocked off, take 1 of their gold, if they have any."),
        _ruling(_("A wall of 1, which only a correction can leave, loses its block and 1 gold.")),
        _("If they have no wall and no gold, you may capture an agent you lack. They can rehire it.")
        if house_rules["capture-to-win"] == "yes"
        else _house(
            _("If they have no wall and no gold, you may capture an agent you lack, but never your fourth.")
        ),
        _ruling(_("For a capture, both the wall and the gold must be gone before the shot.")),
    )


def _compass() -> Topic:
    return _topic(
        _("Defending"),
        "compass",
        _("With 3 or more players, Defend points your compass at one of them until your next turn starts."),
        _("Every shot of theirs at you is wasted: it takes no blocks, no gold and no agent."),
        _ruling(_("You may point it at any other player, even one who is too far away to fire at you.")),
    )


def _hiring(count_on_screen: bool) -> Topic:
    return _topic(
        _("Agents"),
        "coin",
        _("To hire an agent, pay its price. You can spend gold that you raised in the same turn."),
        _ruling(_("You cannot hire an agent that you already hold.")),
        _("You can use one ability a turn, of an agent that you hold, even one that has just joined you."),
        _("To use it, say the ability’s name. Only an agent that stands moves in front of your leader.")
        if count_on_screen
        else _("To use it, move the agent in front of your leader and say the ability’s name."),
        _ruling(_("Using an ability is one of your two actions.")),
    )


def _agents() -> tuple[Topic, ...]:
    return (
        _topic(
            agent_title("engineer"),
            "engineer",
            _("Costs 20 gold. Super Fortification adds 4 blocks, and counts as this turn’s Build."),
            _("In your next turn you can neither Build nor use it, even if you lose the Engineer."),
        ),
        _topic(
            agent_title("treasurer"),
            "treasurer",
            _("Costs 25 gold. Fast Taxation gives 6 gold."),
            _("It must be your first action, and it ends your turn. You can use it every turn."),
        ),
        _topic(
            agent_title("general"),
            "general",
            _("Costs 25 gold. With Stalwart Guard the General stands, and nobody can fire at you."),
            _("First action only, and it ends your turn. Your next has one action and no ability."),
            _ruling(_("That next turn stays short even if you withdraw the General.")),
        ),
        _topic(
            agent_title("strategist"),
            "strategist",
            _("Costs 20 gold. With Volley Save, which must be your first action, the Strategist stands."),
            _ruling(_("You still take your second action.")),
            _("Your next turn is a volley: up to two shots, at either neighbour, and nothing else."),
            _("If the Strategist is withdrawn or captured first, you have an ordinary turn instead."),
        ),
    )


def _standing() -> Topic:
    return _topic(
        _("Standing agents"),
        "undo",
        _("A standing General or Strategist steps back at the end of your next turn."),
        _("You can withdraw it sooner, on anyone’s turn. That costs no action, and gives none back."),
        _ruling(_("You can withdraw from the moment it stands until you take an action in your next turn.")),
    )


def _starting() -> Topic:
    return _topic(
        _("Who starts"),
        "people",
        _("Whoever had the fewest agents last game starts; in a tie, whoever got their last one latest."),
        _ruling(_("The agents are counted as that game ended.")),
        _ruling(_("If it is still a tie, the first of them to the winner’s left starts.")),
        _("In a first game, choose."),
    )
