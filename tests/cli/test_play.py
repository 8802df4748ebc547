from contextlib import closing

import pytest

from companion.games import GAMES
from companion.storage.folder import FolderStore
from companion.storage.model import Seat
from tests.cli.terminal import Seated, boomtable
from tests.games.every_game import EVERY_GAME
from tests.records.reader import RACE
from tests.storage.evenings import commit, create


@pytest.fixture
def table(tmp_path):
    return Seated(tmp_path)


def test_a_move_tells_what_happened_what_to_move_and_the_cue(table):
    told = table.play("race Ana Bo", "fire Bo").partition("Ana fires at Bo\n")[2].splitlines()
    assert told[:3] == ["Bo’s wall falls to 2.", "* Bo: remove 2 blocks (Bo 2)", "Cue: cannon hit"]
    assert told[-2:] == ["Ana’s turn", "Moves: funds, build"]


def test_an_instruction_is_given_once(table):
    assert table.play("race Ana Bo", "funds", "fire 2").count("* Ana: take 2 gold") == 1


def test_the_third_game_is_played_saved_undone_and_exported(table):
    assert "Bo takes 1\n  Straws: 3" in table.play("straws Ana Bo", "take 3", "Bo take 1")
    out = table.play("", "undo", "take 2", "take 2")
    assert "Undone: Bo takes 1\n  Straws: 4" in out
    assert out.endswith("Won by Ana\n")
    assert table.moves() == ["1 take 3", "2 take 2", "1 take 2"]


def test_redo_and_the_log_last_across_a_restart(table):
    table.play("race Ana Bo", "funds", "build", "undo")
    out = table.play("", "REDO", "redo", "log")
    assert out.endswith("There is nothing to redo.\n1. Ana raises funds\n2. Ana builds\n")


def test_a_new_game_starts_although_one_is_unfinished(table):
    table.play("race Ana Bo", "funds")
    assert "nothing to undo" in table.play("race Cy Dai", "undo")
    assert table.record().setup.players == ("Cy", "Dai")


def test_a_refused_line_does_not_end_it(table):
    out = table.play(
        "race Ana Bo", "2 funds", "udno", "fnuds", "\x1b[2J", "x" * 3_000_000, "", "# note", "funds"
    )
    assert "Did you mean “undo”?" in out
    assert "Did you mean “funds”?" in out
    assert "\x1b" not in out
    assert (out.count("is not known here"), out.count("at most 1,000 characters")) == (3, 1)
    assert table.moves() == ["1 funds"]


def test_bytes_that_are_not_text_are_only_an_unknown_word(table):
    ran = boomtable("play", "race", "Ana", "Bo", *table.flags, typed=b"\xef\xbb\xbffunds\r\n\xff\0\rbuild")
    assert "is not known here" in ran.out
    assert table.moves() == ["1 funds", "1 build"]


def test_quit_reads_no_further(table):
    table.play("race Ana Bo", "funds", "Quit", "build")
    assert table.moves() == ["1 funds"]


def test_the_seat_is_needed_unless_it_is_clear(table):
    out = table.open(RACE + "1 set agents general\n1 guard\n", "leave", "withdraw")
    assert out.count("Say who moves") == 1
    assert table.moves()[2:] == ["1 withdraw"]


def test_scores_are_asked_for_and_the_last_needs_no_seat(table):
    record = "game: gobomb\nplayers: Ana, Bo\nrule: entry = count\nrule: explosions = 1\n"
    out = table.open(record, "holds 0", "Bo holds 0", "score 3", "Bo score 3", "score 12")
    assert "Moves: 1 holds 0|1|2, 2 holds 0|1|2\n" in out
    assert "Cue: hop, countdown ×3, explosion\n" in out
    assert "Moves: 1 score NUMBER, 2 score NUMBER\n" in out
    assert table.moves() == ["2 holds 0", "2 score 3", "1 score 12"]


def test_the_list_of_moves_does_not_give_a_hand_away(table):
    record = "game: gobomb\nplayers: Ana, Bo\nrule: deck = left1 left2 right1 burn2 copy\n"
    offers = [
        line for line in table.open(record, "play left1", "reveal copy").splitlines() if "Moves" in line
    ]
    assert len(offers) == 3
    assert all(offer.endswith(" left1|left2|right1|burn2|copy") for offer in offers)


def test_a_remembered_deck_applies_to_neither_a_named_game_nor_an_opened_record(table):
    with closing(FolderStore(table.folder, GAMES)) as store:
        commit(store, settings={"rules gobomb": {"deck": "left1 left2 right1 burn2 copy"}})
    table.play("gobomb Ana Bo")
    assert table.record().setup.house_rules["deck"] == "any"
    table.open("game: gobomb\nplayers: Cy, Dai\n")
    assert table.record().setup.house_rules["deck"] == "any"


def test_opening_a_record_replays_no_cue(table):
    out = table.open(RACE + "1 fire 2\n")
    assert "After 1 move. Last: Ana fires at Bo" in out
    assert "Cue" not in out


def test_a_refused_record_opens_nothing(table):
    status, out, err = boomtable("play", "--open", "-", *table.flags, typed=RACE + "2 funds")
    assert (status, out) == (1, "")
    assert err.startswith("-:5: ")


@pytest.mark.parametrize(
    ("call", "answers", "players"),
    [
        ("", ["chess", "Race to the Boom", "Ana", "Ana Maria, Bo"], ("Ana Maria", "Bo")),
        ("race", ["Ana Bo"], ("Ana", "Bo")),
        ("race", ["9", "2"], ("Player 1", "Player 2")),
    ],
)
def test_it_asks_until_it_knows(table, call, answers, players):
    table.play(call, *answers, "funds")
    assert (table.record().setup.players, table.moves()) == (players, ["1 funds"])


def test_with_no_answer_it_starts_nothing(table):
    assert table.play().startswith("Which game?")
    assert boomtable("export", "--data", table.folder).status == 1


def test_help_show_and_hint(table):
    out = table.play("straws Ana Bo", "help", "show", "hint", "go")
    assert "  take NUMBER\nTo match the real table:\n  set heap NUMBER\n" in out
    assert out.endswith(
        "Moves: take 1|2|3\nThis game has no hints.\nThe table is not waiting for anything.\n"
    )


def test_a_hint_is_answered_before_the_next_line(table):
    told = table.open(RACE + "1 set gold 20\n1 set agents general strategist treasurer\n", "hint", "go")
    assert told.splitlines()[-2].startswith("Ana hires the Engineer. ")


def test_play_goes_on_with_a_warning_when_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    flags = Seated(tmp_path / "file" / "data").flags
    status, out, err = boomtable("play", "race", "Ana", "Bo", *flags, typed="funds\nbuild")
    assert (status, out.count("Not saved"), err) == (1, 3, "The last moves could not be saved.\n")


def test_piped_lines_wait_for_a_stand_in(table):
    store = FolderStore(table.folder, EVERY_GAME)
    setup = EVERY_GAME["race"].setup(("Ana", "Robot"))
    create(store, setup, (Seat(0, 0, 1), Seat(1, 1, None, "easy")))
    store.close()
    table.play("", "funds", "build", "funds", "build")
    assert [move[0] for move in table.moves()] == list("11221122")
    assert table.play("", "undo", "log").count("Undone: Robot") == 2


@pytest.mark.parametrize(
    "typed",
    ["Ana, Bo and Cy", "Players: Ana & Bo & Cy.", "1. Ana 2. Bo 3. Cy", "\u200eAna\tBo\tCy", "Ana Bo Cy"],
)
def test_the_players_prompt_takes_a_list_as_people_write_it(table, typed):
    table.play("", "Game: Race", typed, "funds")
    assert table.record().setup.players == ("Ana", "Bo", "Cy")


def test_pasted_moves_are_played_and_a_numbered_comment_is_pointed_out(table):
    out = table.play("race Ana Bo", "1. Ana: Funds", "#2 Ana build", "- Ana fires at Bo", "2\tbuild")
    assert table.moves() == ["1 funds", "1 fire 2", "2 build"]
    assert "Put a space after the #" in out


def test_a_name_that_looks_like_a_seat_is_the_name(table):
    table.open("game: race\nplayers: Player 2, Bo\n", "PLAYER\t2\tfire\tBo")
    assert table.moves() == ["1 fire 2"]


def test_names_that_differ_only_invisibly_are_not_guessed_at(table):
    assert "Use seat numbers" in table.open("game: race\nplayer: A\u200cb\nplayer: Ab\n", "A\u200cb funds")
    assert table.moves() == []


def test_with_phones_it_says_how_a_television_can_watch(table):
    out = table.play("race Ana Bo --phones 127.0.0.1:0")
    assert (out.count("To watch on a television, open 127.0.0.1:"), out.count("\nphones: http://")) == (1, 1)
