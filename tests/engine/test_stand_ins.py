from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.bots import EASY, STRONG
from companion.engine.commands import GO_ON, REDO, Pause, Resume, Rewind, Sit
from companion.engine.timers import PAUSE
from companion.storage.model import HUMAN
from tests.bots.support import WatchedThinker
from tests.harness import Evening

LONG = 60


def begin(evening, game, *controllers, moves=(), **house_rules):
    """Starts a game whose pieces are set up, with a thinker that can be watched."""
    evening.engine.thinker = evening.thinker = WatchedThinker()
    stand_ins = {seat: level for seat, level in enumerate(controllers, 1) if level != HUMAN}
    evening.start(game, len(controllers), moves, stand_ins, **house_rules)
    evening.choose(GO_ON)


def hint(evening):
    answers = []
    evening.engine.hint(answers.append)
    evening.settle()
    return getattr(answers[0], "text", None) or answers[0].why


def seconds_until_a_move(evening):
    began, moves = evening.clock.now, evening.moves
    while evening.moves == moves and evening.clock.now < began + LONG:
        evening.wait(0.1, step=0.1)
    return evening.clock.now - began


def test_a_stand_in_takes_its_turn_and_hands_the_table_back(evening):
    begin(evening, "race", HUMAN, EASY)
    evening.play("1 funds", "1 build")
    evening.wait(LONG, step=0.5)
    assert [entry.by_stand_in for entry in evening.live.entries] == [False, False, True, True]
    assert evening.live.turn == 1


def test_it_waits_for_the_beats_and_then_a_pause_at_the_chosen_pace(evening):
    def wait_after_a_shot(pace):
        evening.change(pace=pace)
        begin(evening, "race", HUMAN, EASY)
        evening.play("1 funds", "1 fire 2")
        beats = evening.live.ends - evening.clock.now
        waited = seconds_until_a_move(evening)
        assert waited > beats + PAUSE
        return waited

    assert wait_after_a_shot("slow") == pytest.approx(2.2 * wait_after_a_shot("usual"), abs=0.3)


def test_a_person_cannot_play_for_a_stand_in(evening):
    begin(evening, "race", EASY, HUMAN)
    assert evening.attempt("1 funds").why == "Ana is a stand-in, and plays by itself."


def test_an_answer_that_comes_after_an_undo_is_dropped(evening):
    begin(evening, "race", HUMAN, STRONG)
    evening.thinker.slow = True
    evening.play("1 funds", "1 build")
    evening.undo()
    evening.thinker.answer()
    evening.wait(LONG, step=0.5)
    assert evening.moves == ["1 funds"]


def test_a_correction_during_the_pause_makes_it_think_again(evening):
    begin(evening, "race", STRONG, HUMAN, moves=["1 set agents engineer general treasurer", "1 set gold 20"])
    evening.play("1 set gold 0")
    evening.wait(LONG, step=0.5)
    assert not evening.live.winners
    assert evening.live.turn == 2


def test_a_person_who_takes_the_seat_back_is_not_played_for(evening):
    begin(evening, "race", EASY, HUMAN)
    evening.send(Sit(1, controller=HUMAN))
    evening.wait(LONG, step=0.5)
    assert evening.moves == []


def test_it_waits_while_the_table_is_out_of_view(evening):
    begin(evening, "race", EASY, HUMAN)
    evening.send(Pause(True))
    evening.wait(LONG, step=0.5)
    assert evening.moves == []
    evening.send(Pause(False))
    assert PAUSE < seconds_until_a_move(evening) < LONG


def test_undo_goes_back_to_the_last_move_of_a_person(evening):
    begin(evening, "race", HUMAN, EASY, STRONG)
    evening.play("1 funds", "1 build")
    evening.wait(LONG, step=0.5)
    evening.undo()
    evening.wait(LONG, step=0.5)
    assert evening.moves == ["1 funds"]
    assert not evening.game.wait


def test_after_a_rewind_to_its_turn_it_waits_to_be_told_even_across_a_restart(tmp_path):
    with Evening(tmp_path) as evening:
        begin(evening, "race", EASY, HUMAN)
        evening.wait(LONG, step=0.5)
        evening.send(Rewind(0, evening.revision))
        evening.wait(LONG, step=0.5)
        assert (evening.moves, bool(evening.game.wait)) == ([], True)
    with Evening(tmp_path) as evening:
        evening.send(Resume())
        evening.wait(LONG, step=0.5)
        assert (evening.moves, bool(evening.game.wait)) == ([], True)
        evening.choose(GO_ON)
        evening.wait(LONG, step=0.5)
        assert (len(evening.moves), bool(evening.game.wait)) == (2, False)


def test_a_resumed_game_goes_on_once_the_table_has_been_checked(tmp_path):
    with Evening(tmp_path) as evening:
        begin(evening, "race", EASY, HUMAN)
    with Evening(tmp_path) as evening:
        evening.send(Resume())
        evening.wait(LONG, step=0.5)
        assert evening.moves == []
        evening.press(2)
        evening.wait(LONG, step=0.5)
        assert evening.live.turn == 2


def test_a_person_totals_its_tokens(evening):
    begin(evening, "gobomb", EASY, STRONG, explosions=1)
    evening.wait(5 * LONG, step=0.5)
    assert evening.live.state.unscored == (1, 2)
    evening.play("1 score 3", "2 score 1")
    assert evening.live.winners == (2,)


CARDS = st.sampled_from(["left1", "left2", "right1", "burn1", "burn2", "copy"])
DETOURS = st.sampled_from(["undo", "redo", "restart", "level"])


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(seed=st.integers(), detours=st.lists(st.tuples(DETOURS, CARDS, CARDS), max_size=4))
def test_its_face_down_card_holds_whatever_is_undone_replayed_or_restarted(seed, detours):
    def finish_the_round(*cards):
        for seat, card in list(enumerate(cards, 2))[len(evening.moves) :]:
            evening.play(f"{seat} play {card}")
        evening.choose(GO_ON)
        evening.settle()
        return evening.moves[2]

    with TemporaryDirectory() as folder:
        evening = Evening(Path(folder), seed=seed, hurry=True)
        begin(evening, "gobomb", EASY, HUMAN, HUMAN)
        revealed = finish_the_round("left1", "burn1")
        for detour, *cards in detours:
            evening.send(Rewind(1, evening.revision))  # a rewind, to after the first card
            if detour == "restart":
                evening.close()
                evening = Evening(Path(folder), seed=seed + 1, hurry=True)
                evening.send(Resume())
            elif detour == "level":
                evening.send(Sit(1, controller=STRONG))
            else:
                evening.undo() if detour == "undo" else evening.choose(REDO)
            assert finish_the_round(*cards) == revealed
        evening.close()


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(first=CARDS, second=CARDS, laid_before=st.integers(0, 2))
def test_whenever_it_takes_over_as_holder_it_is_asked_the_same_blind_question(first, second, laid_before):
    def question(*moves):
        with Evening() as evening:
            begin(evening, "gobomb", STRONG, HUMAN, HUMAN, moves=moves)
            return evening.thinker.questions[0]

    assert question(*[f"2 play {first}", f"3 play {second}"][:laid_before]) == question()


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(seeds=st.tuples(st.integers(), st.integers()))
def test_neither_another_stand_in_nor_a_hint_learns_the_sealed_card(seeds):
    def views(seed):
        with Evening(seed=seed) as evening:
            begin(evening, "gobomb", EASY, HUMAN, STRONG)
            hint(evening)
            evening.play("2 play left1")
            return [question.view for question in evening.thinker.questions]

    assert [view.seat for view in views(seeds[0])] == [1, 2, 3]
    assert views(seeds[0]) == views(seeds[1])


@pytest.mark.parametrize("damage", ["", "1 reveal right2", "2 play left1", "nonsense"])
def test_a_damaged_seal_is_chosen_again(evening, damage):
    begin(evening, "gobomb", EASY, HUMAN)
    (key,) = evening.live.notes
    evening.engine.state = evening.engine.state.with_game(notes={key: damage})
    evening.play("2 play left1")
    seconds_until_a_move(evening)
    assert evening.moves[1].startswith("1 reveal")


def test_a_hint_gives_the_move_and_why_and_changes_nothing(evening):
    moves = ["3 set wall 0", "3 set agents general", "1 funds"]
    begin(evening, "race", HUMAN, HUMAN, HUMAN, moves=moves)
    assert hint(evening).endswith(". Cy is breached and holds the General that you need.")
    assert evening.moves == moves


def test_a_hint_that_comes_too_late_is_withheld(evening):
    begin(evening, "race", HUMAN, HUMAN)
    evening.thinker.slow = True
    hints = []
    evening.engine.hint(lambda answer: hints.append(answer.why))
    evening.play("1 funds")
    evening.thinker.answer()
    evening.settle()
    assert hints == ["The game has moved on since that hint was asked for."]


def test_where_there_is_no_hint_it_says_why(evening):
    assert hint(evening) == "There is no game on the table."
    begin(evening, "gobomb", HUMAN, HUMAN, entry="count")
    assert hint(evening) == "There are no hints with these house rules."
    begin(evening, "gobomb", HUMAN, EASY)
    assert hint(evening) == "Bo is a stand-in, and needs no hint."
    begin(evening, "gobomb", HUMAN, HUMAN, moves=["2 play burn2"], explosions=1)
    assert hint(evening) == "Ana has already chosen, and only has to show it."
    evening.play("1 reveal burn2")
    assert hint(evening) == "There is nothing to choose just now."
    evening.play("1 score 1", "2 score 2")
    assert hint(evening) == "The game is over."


def test_people_alone_never_start_the_thinking_process(evening):
    evening.engine.thinker = None
    evening.start("gobomb", 3)
    evening.play("2 play left1")
    assert evening.engine.thinker is None
