"""However a record was saved or typed, it is the same game."""

import codecs

import pytest

from companion.games import GAMES
from companion.records.writing import write_record
from tests.core.test_names import AWKWARD_NAMES
from tests.records.reader import RACE, read

PLAYERS = "player: Ana Maria\nplayer: Zoë\nplayer: O’Neil\n"
MOVES = "2 funds\n2 fire 3\n3 build\n3 defend 1\n1 set agents general engineer\n"
CLEAN = f"game: race\n{PLAYERS}first: 2\nrule: start-gold = 10\nrule: free-pass = yes\n\n{MOVES}"
WRITTEN = f"""game: race
format: 1
{PLAYERS}first: 2
rule: start-gold = 10
rule: funds = 2
rule: free-pass = yes
rule: capture-to-win = yes

{MOVES}"""

FORMS = {
    "clean": CLEAN,
    "written": WRITTEN,
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16 little-endian": codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 little-endian, no mark": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian, no mark, a title": ("金曜日\n" + CLEAN).encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "crlf converted twice": CLEAN.replace("\n", "\r\r\n"),
    "line separators": CLEAN.replace("\n", "\u2028"),
    "no last line end": CLEAN.rstrip(),
    "empty lines": CLEAN.replace("\n", "\n \t\n\n"),
    "comments": CLEAN.replace("\n", "\n  # game: 1 funds\n"),
    "capitals": CLEAN.upper().replace(PLAYERS.upper(), PLAYERS.replace("player", "Player")),
    "tabs": CLEAN.replace(" ", "\t"),
    "non-breaking spaces": CLEAN.replace(" ", "\u00a0"),
    "extra spaces": CLEAN.replace(" ", "   ").replace(":", " :").replace("\n", " \n  "),
    "no spaces": CLEAN.replace(": ", ":").replace(" = ", "="),
    "a title": "Friday: game night\n=====\n" + CLEAN,
    "the full name": CLEAN.replace("race", "Race to the Boom"),
    "the game last": CLEAN.replace("game: race\n", "").replace("\n\n", "\ngame: race\n"),
    "players with commas": CLEAN.replace(PLAYERS, "players: Ana Maria,Zoë , O’Neil\n"),
    "players with semicolons": CLEAN.replace(PLAYERS, "players: Ana Maria; Zoë; O’Neil;\n"),
    "first by name": CLEAN.replace("first: 2", "first: ZOË"),
    "moves by name": CLEAN.replace("2 fire 3", "zoe\u0308 fire O’Neil").replace(
        "defend 1", "defend ana  maria"
    ),
}


@pytest.mark.parametrize("saved", FORMS.values(), ids=list(FORMS))
def test_it_is_the_same_game(saved):
    record = read(saved)
    assert write_record(record.game, record.setup, record.position.moves()) == WRITTEN


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_comes_back_unchanged(name):
    setup = GAMES["race"].setup((name, "Bo"))
    assert read(write_record(GAMES["race"], setup, [])).setup == setup


def test_a_player_with_no_name_is_written_by_seat():
    assert "player: Player 2\n" in write_record(GAMES["race"], GAMES["race"].setup(("Ana", "")), [])


@pytest.mark.parametrize("title", ["Go Bomb!", "go bomb", "GOBOMB"])
def test_a_game_goes_by_its_full_name(title):
    assert read(f"game: {title}\nplayers: Ana, Bo").game.key == "gobomb"


def test_a_semicolon_lets_names_have_commas():
    assert read("game: race\nplayers: Lee, Ana; Bo").setup.players == ("Lee, Ana", "Bo")


def test_a_deck_is_five_cards():
    record = read("game: gobomb\nplayers: Ana, Bo\nrule: Deck = COPY copy left1\tburn2 right2")
    assert record.setup.house_rules["deck"] == ("copy", "copy", "left1", "burn2", "right2")


@pytest.mark.parametrize("date", ["2025-03-01", "20250301", "2025-03-01T20:15:00Z", "2025-03-01 20:15+01:00"])
def test_a_date_is_kept(date):
    assert read(f"{RACE}date: {date.lower()}").setup.date == date


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("14 de março de 2025", "2025-03-14"),
        ("sábado, 1º de março de 2025", "2025-03-01"),
        ("Saturday, March 1st, 2025", "2025-03-01"),
        ("14-Mar-25", "2025-03-14"),
        ("25/12/2025", "2025-12-25"),
        ("12/25/2025", "2025-12-25"),
        ("03/03/2025", "2025-03-03"),
        ("2025/3/4", "2025-03-04"),
        ("3/14/2025 8:15 PM", "2025-03-14T20:15:00"),
    ],
)
def test_a_written_date_is_read_if_it_is_one_day(written, date):
    assert read(f"{RACE}date: {written}").setup.date == date


def test_a_comment_says_which_seats_were_stand_ins():
    record = read(RACE)
    assert read(write_record(record.game, record.setup, [], {2: "easy"})).stand_ins == {2: "easy"}
