"""Records and moves as people paste them give the clean result, or a message with the line and the cause."""

from random import Random

import pytest

from companion.core.language import LANGUAGES, speaking
from companion.games import GAMES
from companion.records.errors import Unreadable
from companion.records.notation import read_move
from companion.records.writing import write_record
from tests.games.every_game import EVERY_GAME, random_game, random_setup
from tests.records.reader import RACE, read, refusal

HEADER = "game: race\nplayers: Ana, Bo, Cy\nfirst: 2\nrule: start-gold = 25\nrule: free-pass = yes\n"
NAMES = ("Ana", "Ana Maria", "O’Neil", "李", "Copy", "2 Fast")
MOVES = "2 funds\n2 fire 3\n3 hire general\n"
CELLS = "game:,race,,\nplayers:,Ana,Bo,Cy\nfirst:,2,,\nrule:,start-gold,25,\nrule:,free-pass = yes,,\n,,,\n"
SHEET = CELLS + "Seat,Move,Target,\n2,funds,,\nBo,fire,Cy,\n3,hire,General,\n"

PASTED = {
    "numbered": HEADER + "1. Bo: Funds\n2) Bo fires at Cy\n(3) 3 hire general\n",
    "numbered bare": HEADER + "1 Bo funds\n2: 2 fire 3\nMove 3: Cy hires the General.\n",
    "bullets": "".join(f"• {line}\n" for line in (HEADER + MOVES).splitlines()),
    "ticked": HEADER + "- [x] Bo funds\n* 2 fire 3\n☑️ Cy - Hire - General\n",
    "seats with a colon": HEADER + "2: funds\n2-fire 3\nPlayer 3: hire general\n",
    "a chat": "".join(f"[01/03/2025, 20:15:07] Dan: {line}\n" for line in HEADER.splitlines())
    + "[20:16] Bo: funds\n1/3/25, 8:17 PM - Ana: Bo fires at Cy\n[20:18] Cy: 3 hire general\n",
    "fenced": f"```text\n{HEADER}{MOVES}```\n",
    "natural wording": "Friday\n**Game:** Race to the Boom\nPlayers are Ana, Bo and Cy.\nBo goes first\n"
    "House rules: Starting gold 25, free pass = Yes\n-----\nMoves:\n" + MOVES,
    "lists": "Game - Race\nPlayers:\n1. Ana\n2. Bo\n3. Cy\nFirst player: Player 2\nRules:\n"
    "- Starting gold: 25\n- Free pass: yes\n" + MOVES,
    "numbered players": HEADER.replace("players: Ana, Bo, Cy", "Player 1: Ana\nSeat 2 - Bo\nP3 = Cy") + MOVES,
    "numbered on a line": HEADER.replace("Ana, Bo, Cy", "1. Ana 2. Bo and 3. Cy") + MOVES,
    "and": HEADER.replace(", Cy", " and Cy") + MOVES,
    "a comma and and": HEADER.replace(", Cy", ", and Cy") + MOVES.replace("3 hire", "Cy hire"),
    "padded": HEADER.replace("Cy", "Cy,,") + MOVES,
    "ampersands": HEADER.replace(", ", " & ") + MOVES,
    "needed above the game": "Rules: start-gold = 25\n"
    + HEADER.replace("rule: start-gold = 25\n", "")
    + MOVES,
    "comma cells": SHEET,
    "semicolon cells": SHEET.replace(",", ";"),
    "tab cells": SHEET.replace(",", "\t"),
    "cells with no colons": SHEET.replace(":", ""),
    "an empty first column": "".join(f",{line}\n" for line in SHEET.splitlines()),
    "quoted cells": "".join('"' + line.replace(",", '","') + '"\n' for line in SHEET.splitlines()),
    "one column": HEADER.replace("players: Ana, Bo, Cy", '"players: Ana, Bo, Cy"') + MOVES,
    "a column of row numbers": CELLS + "1,2,funds\n2,2,fire,3\n3,Cy,hire,general\n",
    "invisible marks": "\u200e"
    + (HEADER + MOVES).replace("\n", "\u200b\n\ufeff").replace("Bo", "\u2068Bo\u2069"),
    "colours and full-width letters": f"\x1b[1;32m{HEADER}\x1b[0m" + MOVES.replace("fu", "\uff46\uff55"),
    "above the game": "Friday\nFirst player: Bo\nGame night\nStarting gold: 25\nPlayers: Ana, Bo and Cy\n"
    "game: race\nrule: free-pass = yes\n" + MOVES,
    "a title that names the game": "Game - Race to the Boom\nFriday\n" + HEADER + MOVES,
    "a title like a sheet's row": "Game, set and match\n" + HEADER + MOVES,
    "a title like a document": "%PDF-1.4 is not what this is\n" + HEADER + MOVES,
    "a long title and comment": "la " * 5000 + "\n" + "la\n" * 500 + HEADER + "#" * 5000 + "\n" + MOVES,
    "portuguese": HEADER + "Bo: Arrecadar\nBo atira em Cy\nCy contratar General\n",
}


def written(record):
    return write_record(record.game, record.setup, record.position.moves())


@pytest.mark.parametrize("pasted", PASTED.values(), ids=list(PASTED))
def test_it_is_the_same_game(pasted):
    assert written(read(pasted)) == written(read(HEADER + MOVES))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", EVERY_GAME.values(), ids=list(EVERY_GAME))
def test_the_game_log_is_a_record_whatever_the_tables_language(game, language):
    for seed in range(8):
        dice = Random(seed)
        setup = random_setup(game, dice)
        setup = setup._replace(players=NAMES[: len(setup.players)])
        end = random_game(game, setup, dice, 40, corrections=0.3)
        with speaking(language):
            log = [f"{n}. {game.words.move(move, setup.names)}\n" for n, move in enumerate(end.moves(), 1)]
        with speaking(dice.choice(list(LANGUAGES))):
            assert read(write_record(game, setup, []) + "".join(log)).position.state == end.state


def test_house_rules_and_cards_go_by_their_titles():
    rules = "Mode: Blow-up\nRules: Copy acts as Card before; deck = Left 1, Copy, Burn 2, Burn 1, right-2\n"
    record = read(f"Game: Go Bomb!\nPlayers: Ana, Bo, Cy\nDate: 1st March 2025\n{rules}Bo play Burn 1")
    chosen = record.setup.house_rules
    assert (chosen["mode"], chosen["copy"], record.setup.date) == ("blow-up", "previous", "2025-03-01")
    assert chosen["deck"] == ("left1", "copy", "burn2", "burn1", "right2")
    assert str(record.position.move) == "2 play burn1"


@pytest.mark.parametrize(
    ("record", "players"),
    [
        ("game:,race\nplayer:,Ana\nplayer:,Bo\n", ("Ana", "Bo")),
        ('game: race,,\nplayer:,"Lee, Ana",\nplayer: Bo,,\n', ("Lee, Ana", "Bo")),
        ("game: race\nplayer: ,Ana\nplayer: Bo,\n", (",Ana", "Bo,")),
        ("game: race\nplayer: Ana\nplayer: Mum & Dad\n- Mum & Dad: set gold 1", ("Ana", "Mum & Dad")),
        ("# Names: Ana, Cy\ngame: race\nplayers: Ana, Bo\n- Ana funds", ("Ana", "Bo")),
        ("game: race\nplayers: Ana, Bo and Cy", ("Ana", "Bo", "Cy")),
        ("game: race\nplayers: Ana, Bo and Cy\n1 fire 2", ("Ana", "Bo", "Cy")),
        ("game: race\nplayers: Ana, Bo, & Cy", ("Ana", "Bo", "Cy")),
        ("game: race\nplayers: Ana, Bo e Cy", ("Ana", "Bo", "Cy")),
        ("game: race\nplayers: Ana, John E Smith", ("Ana", "John E Smith")),
        ("game: race\nplayers: 1. Ana, 2. Bo", ("Ana", "Bo")),
        ("\u200bplayer: Dai\n" + RACE, ("Dai", "Ana", "Bo", "Cy")),
        ("game: race\nplayer: Müller\nplayer: €$\n", ("Müller", "€$")),
        ("game: race\nPlayer 1: Ana\nPlayer 2: Bo\nPlayer 1: funds", ("Ana", "Bo")),
        ("game: race\nplayers: Start, 👩‍🚀\nStart: funds", ("Start", "👩‍🚀")),
        ("game: race\nplayers: Conceição, O’Neil".encode("cp1252"), ("Conceição", "O’Neil")),
        ("game: race\nplayers: O’Neil, Bo\n• 1 funds".encode("cp1252"), ("O’Neil", "Bo")),
        ("game: race\nplayers: JOSÉ’S, Zoë".encode("cp1252"), ("JOSÉ’S", "Zoë")),
    ],
)
def test_names_come_out_whole(record, players):
    assert read(record).setup.players == players


@pytest.mark.parametrize(
    ("record", "line", "why"),
    [
        ("Strating gold = 10\n" + RACE, 1, "Did you mean “start-gold”? If this line is a title, put #"),
        ("playr: Dai\n" + RACE, 1, "Did you mean “player”?"),
        ("player Dai\n" + RACE, 1, "colon after “player”"),
        ("Friday\nfirst Bo\n" + RACE, 2, "colon after “first”"),
        ("Dai goes first\n" + RACE, 1, "“Dai”"),
        ("Ana funds\n" + RACE, 1, "A move belongs below"),
        ("Names: Ana, Bo\ngame: race\nplayers: Ana, Bo", 3, "already given on line 1"),
        ("player: Ana\nBo\nplayer: Cy\ngame: race", 2, "“game:” line above"),
        (RACE + "#1 Ana funds\n#2 Ana build", 5, "Put a space after the #"),
        (RACE + "player: #x\n#x funds", 6, "either a comment or a move"),
    ],
)
def test_a_line_in_doubt_is_refused(record, line, why):
    error = refusal(record)
    assert (error.line, why in error.why) == (line, True), error


@pytest.mark.parametrize(
    "record",
    [
        "Game night\nFirst game of the year\nDate night: Friday\nWhen: after tea\n=====\n" + RACE,
        "Played: 03/04/2025\n" + RACE,
        RACE + "#1 fan of this game\n# 1 funds\n# 1. funds\n#Ana funds",
    ],
)
def test_an_ordinary_title_or_comment_changes_nothing(record):
    assert written(read(record)) == written(read(RACE))


def move(text, players=("Ana", "Bo", "Cy"), game="race", default_seat=None):
    return str(read_move(text, GAMES[game], GAMES[game].setup(players), default_seat))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("- Fire at Cy.", "2 fire 3"),
        ("uses Fast Taxation", "2 tax"),
        ("captures Cy's General", "2 fire 3 take general"),
        ("7. funds", "2 funds"),
        ("2. funds", "2 funds"),
        ("3, withdraw", "3 withdraw"),
    ],
)
def test_a_typed_move_may_leave_out_the_seat(typed, meant):
    assert move(typed, default_seat=2) == meant


@pytest.mark.parametrize(
    "typed", ["3. withdraw", "E funds", "#1 funds", "Dan: funds", "funds?", "set gold -1"]
)
def test_a_typed_line_in_doubt_is_never_given_to_the_player_to_act(typed):
    with pytest.raises(Unreadable):
        move(typed, default_seat=2)


@pytest.mark.parametrize(
    ("players", "typed", "meant"),
    [
        (("O’Neil", "Bo"), "O'Neil: funds", "1 funds"),
        (("The", "At"), "At: fire The", "2 fire 1"),
        (("Ana", "2. Fast"), "2. Fast: funds", "2 funds"),
        (("Ana", "Bo’s"), "Ana fires at Bo’s", "1 fire 2"),
    ],
)
def test_an_odd_name_still_finds_its_seat(players, typed, meant):
    assert move(typed, players) == meant


@pytest.mark.parametrize(
    ("game", "players", "typed", "why"),
    [
        ("gobomb", ("Ana", "Bo"), "Bo play brun1", "Did you mean “burn1”"),
        ("gobomb", ("Ana", "Bo"), "Bo play Burn 3", "Use one of"),
        ("gobomb", ("Ana", "Bo"), "Bo play lfet 2", "Use one of"),
        ("gobomb", ("Ana", "Bo"), "Bo play right3", "Use one of"),
        ("gobomb", ("Ana", "Bo"), "Bo: Burn 1", "done with “Burn 1”: play, reveal"),
        ("race", ("Ana", "Bo"), "Dan funds", "Use one of: Ana, Bo"),
        ("race", ("Dan", "Dana"), "Dani funds", "Use one of"),
        ("race", ("Ana", "Ana Maria"), "Anna Maria funds", "Use one of"),
        ("race", ("Ana Maria", "Mario"), "Maria funds", "Use one of"),
        ("race", ("Ana", "Bo"), "3. Ana captures Bob’s General", "Did you mean “Bo”"),
        ("race", ("Player 2", "Player 1"), "Player 1: funds", "can be read as"),
    ],
)
def test_a_suggestion_is_never_the_wrong_card_or_seat(game, players, typed, why):
    with pytest.raises(Unreadable, match=why):
        move(typed, players, game)
