import pytest

from companion.core.rules import Move
from companion.games.race import rules, words
from companion.games.race.rules.events import Why
from tests.games.race.play import DEFENCELESS, NAMES, after, example_game

GUARDED = "1 set agents general; 1 guard"
VOLLEY = "1 set agents strategist; 1 volley; 1 set turn"
THREE = "1 set agents engineer treasurer strategist"
HOUSE = {"capture-to-win": "no"}
REFUSALS = [
    ("", "1 dance", "“1 dance” is not a move"),
    (f"{THREE} general", "2 funds", "Ana has won"),
    ("", "1 fire 9", "no seat 9"),
    ("2 leave", "1 defend 2", "Bo is not in the game"),
    ("", "2 join", "Bo is already in"),
    ("", "9 join", "no seat 9"),
    ("", "2 funds", "It is Ana’s turn"),
    ("1 fire 2", "1 fire 4", "Fire is done"),
    (VOLLEY, "1 funds", "only shots"),
    (f"{THREE}; 1 build", "1 fortify", "counts as Build"),
    (f"{THREE}; 1 fortify; 1 set turn", "1 build", "last turn"),
    ("3 leave; 4 leave", "1 defend 2", "3 or more"),
    ("", "1 fire 1", "another player"),
    ("", "1 fire 3", "Cy is too far"),
    (GUARDED, "2 fire 1", "at Ana while the General"),
    (f"{DEFENCELESS}; 2 set compass 1", "1 fire 2 take general", "Bo’s compass"),
    ("2 set agents general", "1 fire 2 take general", "Bo must have no wall"),
    (f"{DEFENCELESS}; {THREE}", "1 fire 2 take general", "house rule"),
    (THREE, "1 hire engineer", "Ana already has the Engineer"),
    ("", "1 tax", "Ana does not have the Treasurer"),
    ("1 funds", "1 hire general", "costs 25 gold, and Ana has 2"),
    (f"{THREE}; 1 volley", "1 fortify", "one is the limit"),
    (f"{GUARDED}; 1 set turn", "1 guard", "one action and no ability"),
    (f"{THREE}; 1 funds", "1 tax", "Fast Taxation must be the first"),
    ("", "1 pass", "Ana can still act"),
    ("", "2 withdraw", "Bo has no standing agent"),
    (f"{VOLLEY}; 1 fire 2", "1 withdraw", "Too late"),
    ("", "1 set wall 7", "0 to 6"),
    ("", "1 set gold 1000", "0 to 999"),
    ("", "1 set agents general general", "General twice"),
    ("3 leave; 4 leave", "1 leave", "Only 2 players"),
]


def reason_for(line, move):
    return rules.check(after(line, house=HOUSE).state, Move.from_spelling(move))


@pytest.mark.parametrize(("line", "move", "said"), REFUSALS)
def test_a_refusal_names_its_cause(line, move, said):
    assert said in words.refusal(reason_for(line, move), NAMES)


def test_every_reason_is_tried_above():
    assert {reason_for(line, move).why for line, move, _ in REFUSALS} == set(Why)


@pytest.mark.parametrize(
    "move",
    ["funds", "1 funds 2", "1 fire", "1 fire bo", "1 hire spy", "1 set agents", "1 set agents none general"],
)
def test_a_misshapen_move_is_refused(move):
    assert reason_for("", move).why is Why.NOT_A_MOVE


@pytest.mark.parametrize(
    ("line", "title", "outcome"),
    [
        ("1 fire 2", "Ana fires at Bo", ["Bo’s wall falls to 2."]),
        ("2 set wall 2; 1 fire 2", "Ana fires at Bo", ["Bo’s wall is breached."]),
        ("2 set compass 1; 1 fire 2", "Ana fires at Bo", ["Bo’s compass stops the shot."]),
        (f"{THREE}; 1 tax", "Ana uses Fast Taxation", ["Ana now has 6 gold."]),
        (
            f"{VOLLEY}; 1 withdraw",
            "Ana withdraws",
            ["Ana’s Strategist steps back.", "Ana’s volley is cancelled."],
        ),
        (THREE, "Ana’s agents set to Engineer, Treasurer and Strategist", ["Ana is one agent from winning."]),
        ("1 set agents none", "Ana’s agents set to none", []),
        ("1 set compass 3", "Ana’s compass set against Cy", []),
        ("3 leave; 3 join", "Cy joins the game", ["The circle opens for Cy."]),
        ("3 set turn", "Turn given to Cy", []),
    ],
)
def test_a_move_and_its_outcome(line, title, outcome):
    position = after(line)
    assert (words.move(position.move, NAMES), words.outcome(position, NAMES)) == (title, outcome)


def test_the_position_reads_aloud():
    assert words.picture(after(f"{GUARDED}; 2 defend 3; 4 leave; 1 set turn").state, NAMES) == [
        "1 Ana: wall 4, gold 0, General, General standing",
        "2 Bo: wall 4, gold 0, no agents, compass against Cy",
        "3 Cy: wall 4, gold 0, no agents",
        "4 Dai: not in the game",
        "Ana: 1 action left, no ability",
    ]


def test_the_prompt():
    prompts = [words.prompt(end.state, NAMES) for end in (after(), after(VOLLEY), example_game())]
    assert prompts == ["Ana’s turn", "Ana’s volley", "Dai wins"]


def test_a_name_is_never_a_format_string():
    names = dict.fromkeys(NAMES, "{0} %s {name}")
    for position in example_game().line()[1:]:
        told = [words.move(position.move, names), *words.outcome(position, names)]
        assert all(names[1] in text for text in told)
