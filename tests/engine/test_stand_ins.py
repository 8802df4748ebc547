from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots import EASY, STRONG
from companion.core.move import Move
from companion.engine.autoplay.stand_ins import PAUSE
from companion.engine.commands import AskHint, GoOn, Pause, Play
from companion.storage.model import HUMAN
from tests.engine.company import Company

LONG = 60


@pytest.fixture
def company():
    with Company() as company:
        yield company


def seconds_until_a_move(company):
    began, moves = company.clock.now, company.moves
    while company.moves == moves and company.clock.now < began + LONG:
        company.pass_time(0.1)
    return company.clock.now - began


def test_a_stand_in_takes_its_turn_and_hands_the_table_back(company):
    company.begin("race", HUMAN, EASY)
    company.play("1 funds", "1 build")
    company.pass_time(LONG)
    assert [entry.by_stand_in for entry in company.table.now.entries] == [False, False, True, True]
    assert company.table.now.turn == 1


def test_it_waits_for_the_beats_and_then_a_pause_at_the_chosen_pace(company):
    def wait_after_a_shot(pace):
        company.change(pace=pace)
        company.begin("race", HUMAN, EASY)
        company.play("1 funds", "1 fire 2")
        beats = company.table.now.ends - company.clock.now
        waited = seconds_until_a_move(company)
        assert waited > beats + PAUSE
        return waited

    assert wait_after_a_shot("slow") == pytest.approx(2.2 * wait_after_a_shot("usual"), abs=0.3)


def test_a_person_cannot_play_for_a_stand_in(company):
    company.begin("race", EASY, HUMAN)
    assert company.aim(Play, Move(1, "funds")).why == "Ana is a stand-in, and plays by itself."


def test_an_answer_that_comes_after_an_undo_is_dropped(company):
    company.begin("race", HUMAN, STRONG)
    company.thinker.slow = True
    company.play("1 funds", "1 build")
    company.table.undo()
    company.thinker.answer()
    company.pass_time(LONG)
    assert company.moves == ["1 funds"]


def test_a_correction_during_the_pause_makes_it_think_again(company):
    company.begin("race", STRONG, HUMAN, moves=["1 set agents engineer general treasurer", "1 set gold 20"])
    company.play("1 set gold 0")
    company.pass_time(LONG)
    assert not company.table.now.winners
    assert company.table.now.turn == 2


def test_a_person_who_takes_the_seat_back_is_not_played_for(company):
    company.begin("race", EASY, HUMAN)
    company.hand_over(HUMAN, HUMAN)
    company.pass_time(LONG)
    assert company.moves == []


def test_it_waits_while_the_table_is_out_of_view(company):
    company.begin("race", EASY, HUMAN)
    company.send(Pause(True))
    company.pass_time(LONG)
    assert company.moves == []
    company.send(Pause(False))
    assert PAUSE < seconds_until_a_move(company) < LONG


def test_undo_goes_back_to_the_last_move_of_a_person(company):
    company.begin("race", HUMAN, EASY, STRONG)
    company.play("1 funds", "1 build")
    company.pass_time(LONG)
    company.table.undo()
    company.pass_time(LONG)
    assert company.moves == ["1 funds"]
    assert not company.view.game.waiting


def test_after_a_rewind_to_its_turn_it_waits_to_be_told_even_across_a_restart(tmp_path):
    with Company(tmp_path) as company:
        company.begin("race", EASY, HUMAN)
        company.pass_time(LONG)
        company.table.jump(0)
        company.pass_time(LONG)
        assert (company.moves, company.view.game.waiting) == ([], True)
    with Company(tmp_path) as company:
        company.table.resume()
        company.pass_time(LONG)
        assert (company.moves, company.view.game.waiting) == ([], True)
        company.send(GoOn())
        company.pass_time(LONG)
        assert (len(company.moves), company.view.game.waiting) == (2, False)


def test_a_resumed_game_goes_on_by_itself(tmp_path):
    with Company(tmp_path) as company:
        company.begin("race", EASY, HUMAN)
    with Company(tmp_path) as company:
        company.table.resume()
        company.pass_time(LONG)
        assert company.table.now.turn == 2


def test_a_person_totals_its_tokens(company):
    company.begin("gobomb", EASY, STRONG, explosions=1)
    company.pass_time(5 * LONG)
    assert company.table.now.state.unscored == (1, 2)
    company.play("1 score 3", "2 score 1")
    assert company.table.now.winners == (2,)


CARDS = st.sampled_from(["left1", "left2", "right1", "burn1", "burn2", "copy"])
DETOURS = st.sampled_from(["undo", "redo", "restart", "level"])


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(), detours=st.lists(st.tuples(DETOURS, CARDS, CARDS), max_size=4))
def test_its_face_down_card_holds_whatever_is_undone_replayed_or_restarted(seed, detours):
    def finish_the_round(*cards):
        for seat, card in list(enumerate(cards, 2))[len(company.moves) :]:
            company.play(f"{seat} play {card}")
        company.send(GoOn())
        company.pass_time(0)
        return company.moves[2]

    with TemporaryDirectory() as folder:
        company = Company(Path(folder), seed)
        company.stand_ins.hurry = True
        company.begin("gobomb", EASY, HUMAN, HUMAN)
        revealed = finish_the_round("left1", "burn1")
        for detour, *cards in detours:
            company.table.jump(1)  # a rewind, to after the first card
            if detour == "restart":
                company.close()
                company = Company(Path(folder), seed + 1)
                company.stand_ins.hurry = True
                company.table.resume()
            elif detour == "level":
                company.hand_over(STRONG, HUMAN, HUMAN)
            else:
                getattr(company.table, detour)()
            assert finish_the_round(*cards) == revealed
        company.close()


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(first=CARDS, second=CARDS, laid_before=st.integers(0, 2))
def test_whenever_it_takes_over_as_holder_it_is_asked_the_same_blind_question(first, second, laid_before):
    def question(*moves):
        with Company() as company:
            company.begin("gobomb", STRONG, HUMAN, HUMAN, moves=moves)
            return company.thinker.questions[0]

    assert question(*[f"2 play {first}", f"3 play {second}"][:laid_before]) == question()


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(seeds=st.tuples(st.integers(), st.integers()))
def test_neither_another_stand_in_nor_a_hint_learns_the_sealed_card(seeds):
    def views(seed):
        with Company(seed=seed) as company:
            company.begin("gobomb", EASY, HUMAN, STRONG)
            company.hint()
            company.play("2 play left1")
            return [question.view for question in company.thinker.questions]

    assert [view.seat for view in views(seeds[0])] == [1, 2, 3]
    assert views(seeds[0]) == views(seeds[1])


@pytest.mark.parametrize("damage", ["", "1 reveal right2", "2 play left1", "nonsense"])
def test_a_damaged_seal_is_chosen_again(company, damage):
    company.begin("gobomb", EASY, HUMAN)
    (key,) = company.table.now.notes
    company.table.note(key, damage)
    company.play("2 play left1")
    seconds_until_a_move(company)
    assert company.moves[1].startswith("1 reveal")


def test_a_hint_gives_the_move_and_why_and_changes_nothing(company):
    moves = ["3 set wall 0", "3 set agents general", "1 funds"]
    company.begin("race", HUMAN, HUMAN, HUMAN, moves=moves)
    assert company.hint().endswith(". Cy is breached and holds the General that you need.")
    assert company.moves == moves


def test_a_hint_that_comes_too_late_is_withheld(company):
    company.begin("race", HUMAN, HUMAN)
    company.thinker.slow = True
    hints = []
    company.engine.submit(AskHint(company.table.now.revision), lambda answer: hints.append(answer.why))
    company.play("1 funds")
    company.thinker.answer()
    company.pass_time(0)
    assert hints == ["The game has moved on since that hint was asked for."]


def test_where_there_is_no_hint_it_says_why(company):
    assert company.hint() == "There is no game on the table."
    company.begin("gobomb", HUMAN, HUMAN, entry="count")
    assert company.hint() == "There are no hints with these house rules."
    company.begin("gobomb", HUMAN, EASY)
    assert company.hint() == "Bo is a stand-in, and needs no hint."
    company.begin("gobomb", HUMAN, HUMAN, moves=["2 play burn2"], explosions=1)
    assert company.hint() == "Ana has already chosen, and only has to show it."
    company.play("1 reveal burn2")
    assert company.hint() == "There is nothing to choose just now."
    company.play("1 score 1", "2 score 2")
    assert company.hint() == "The game is over."


def test_people_alone_never_start_the_thinking_process(evening):
    evening.start("gobomb", 3)
    evening.play("2 play left1")
    assert evening.engine.stand_ins.thinker is None
