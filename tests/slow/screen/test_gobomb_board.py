from importlib.resources import files
from itertools import pairwise

import pytest

from companion.clients.screen.draw.painted import Art
from companion.core.rules import Move
from companion.engine.commands import GO_ON, Arrive, Plan, Play
from companion.games.gobomb.screen.animation import Blast
from companion.games.gobomb.screen.panels import AWAITED, ENTERED
from companion.games.gobomb.state import LIKELY_HAND, LIVE_FUSE, Fuse
from companion.games.gobomb.view import FACE_DOWN

ROUND = ["2 play left1", "3 play burn2", "1 reveal left1"]
TWO_BLASTS = ["1 holds 0", "2 holds 0"]


def panel(ui, seat):
    return ui.screen.board.panels[seat]


def timer(ui):
    return ui.screen.board.dial.timer


def holders(ui):
    return [seat for seat, place in ui.screen.board.panels.items() if place.boomy]


def lit(ui):
    return [seat for seat, place in ui.screen.board.panels.items() if place.lit]


def slots(ui):
    return [place.slot for place in ui.screen.board.panels.values()]


def tap_keys(ui, *keys):
    for key in keys:
        ui.tap(ui.find(key, within=ui.screen.tray))


def say_that_the_card_is_down(ui):
    if ui.game.wait:
        tap_keys(ui, ui.game.wait.label)


def start_scoring(ui):
    ui.start("gobomb", 3, TWO_BLASTS, entry="count", explosions=2)


def test_the_example_game_is_played_to_its_winner_by_touch(ui):
    record = files("companion.games.gobomb").joinpath("examples", "gobomb.txt").read_text("utf-8")
    moves = record.partition("\n\n")[2].splitlines()
    ui.start("gobomb", 4)
    for move in moves:
        seat, verb, detail = move.split()
        if verb == "score":
            tap_keys(ui, detail, *"0" * (sum(panel(ui, int(seat)).tokens) - 1))
        else:
            say_that_the_card_is_down(ui)
            tap_keys(ui, detail)
    assert ui.moves == moves
    assert (ui.where, ui.game.winners) == ("result", (2,))


@pytest.mark.parametrize("flat", [False, True])
def test_a_counted_blow_up_of_six_is_played_by_touch(ui, flat):
    ui.change(table_flat=flat)
    ui.start("gobomb", 6, mode="blow-up", entry="count")
    rounds = [(2, 5), (2, 0), (6, 0), (1, 0), (3, 0), (4, 0)]
    for seat, left in rounds:
        ui.tap(panel(ui, seat) if flat else f"{seat} holds")
        ui.tap(f"{seat} holds {left}")
    assert ui.moves == [f"{seat} holds {left}" for seat, left in rounds]
    assert (ui.where, ui.game.winners) == ("result", (5,))


def test_presses_count_down_on_screen_until_a_touch_takes_over(ui):
    ui.start("gobomb", 3, entry="count")
    ui.play("1 holds 3")
    ui.press(3)
    assert (holders(ui), timer(ui)) == ([3], 2)
    ui.rest()
    assert "Enter 2" in ui.texts()
    ui.tap(panel(ui, 2))
    assert "Bo has Boomy. What is the timer at?" in ui.texts()
    ui.tap("2 holds 1")
    assert (ui.moves[1:], holders(ui), timer(ui)) == (["2 holds 1"], [2], 1)


def test_the_holder_is_lit_and_her_tap_only_says_that_her_card_is_down(ui):
    ui.start("gobomb", 3)
    assert (slots(ui), lit(ui)) == ([AWAITED, "", ""], [1])
    assert {"Ana has Boomy", "Ana’s card is down"} <= set(ui.texts())
    assert "Left 1" not in ui.texts()
    say_that_the_card_is_down(ui)
    assert (ui.moves, slots(ui), lit(ui)) == ([], [FACE_DOWN, "", ""], [2])
    assert "Bo, play a card" in ui.texts()
    ui.tap("left1")
    assert (slots(ui), lit(ui)) == ([FACE_DOWN, "left1", ""], [3])


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_round_is_shown_card_by_card_and_the_ending_last(ui, reduced_motion):
    ui.change(reduced_motion=reduced_motion)
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.tap(ROUND[2], rest=False)
    seen, said, flew = [], [], False
    while not any(ui.widgets(Blast)):
        assert (panel(ui, 3).tokens, panel(ui, 1).tokens) == ((0, 0), (0, 0))
        assert not any("draw" in text or "BOOM" in text for text in ui.texts())
        assert "Explosion 1 of 5" in ui.texts()
        flew |= any(ui.widgets(Art))
        seen += [(seat, timer(ui)) for seat in holders(ui)]
        said += filter(None, [ui.card])
        ui.wait(0.03)
    assert list(dict.fromkeys(seen)) == [(1, 3), (1, 2), (2, 2), (3, 2), (3, 1), (3, 0)]
    acts = ["The fuse burns.", "Ana’s Left 1 acts.", "Bo’s Left 1 acts.", "Cy’s Burn 2 acts."]
    assert list(dict.fromkeys(said)) == acts
    assert flew != reduced_motion


@pytest.mark.parametrize("no_flashing", [False, True])
def test_an_explosion_flashes_only_if_it_may(ui, no_flashing):
    ui.change(no_flashing=no_flashing)
    ui.start("gobomb", 3, entry="count")
    ui.attempt("1 holds 0")
    while not (blasts := list(ui.widgets(Blast))):
        ui.wait(0.2)
    assert bool(blasts[0].glare) != no_flashing


def test_after_an_explosion_the_changes_stand_by_the_numbers_and_the_timer_is_biggest(ui):
    ui.start("gobomb", 3, ["set timer 3", "set cards 2", *ROUND[:2]])
    ui.tap(ROUND[2])
    assert [ui.texts(panel(ui, seat)).count("+1") for seat in (1, 2, 3)] == [1, 0, 1]
    assert (panel(ui, 3).tokens, panel(ui, 1).tokens, timer(ui), holders(ui)) == ((1, 0), (0, 1), 4, [3])
    assert "Cy: draw an explosion token" in ui.card
    assert ui.texts(ui.screen.headline) == ["Everyone: take your cards back"]
    writings = [writing for widget in ui.widgets() for writing in widget.writings]
    assert max(writings, key=lambda writing: writing.size).text == "4"


def test_an_undo_rings_what_differs(ui):
    ui.start("gobomb", 3, ["set timer 3", *ROUND[:2]])
    ui.play(ROUND[2])
    ui.tap("undo")
    assert [panel(ui, seat).rings for seat in (1, 2, 3)] == [("shrapnel", "boomy"), (), ("explosions",)]
    assert ui.screen.board.dial.ringed
    assert "take back" not in ui.card


def test_a_round_plays_on_through_a_view_that_only_notes_something(ui):
    ui.start("gobomb", 3, ROUND[:2])
    ui.tap(ROUND[2], rest=False)
    ui.do(Plan, hints=True)
    ui.rest()
    assert (holders(ui), timer(ui)) == ([3], 1)


def test_the_last_rounds_cards_stay_dimmed_until_the_next_card(ui):
    ui.start("gobomb", 3, ["2 play copy", "3 play burn2"])
    ui.tap("1 reveal left1")
    assert (slots(ui), panel(ui, 2).spent) == (["left1", "copy", AWAITED], True)
    ui.play("1 play burn1")
    assert slots(ui) == ["burn1", "", FACE_DOWN]


def test_a_reveal_that_follows_the_last_card_at_once_shows_the_whole_row(ui):
    ui.start("gobomb", 3, ["set timer 3", ROUND[0]])
    for move in ROUND[1:]:
        ui.engine.submit(Play(Move.from_spelling(move), ui.revision))
        ui.engine.worker.run_due()
    ui.settle()
    assert (slots(ui), holders(ui), timer(ui)) == (["left1", "left1", "burn2"], [1], 3)


def test_undo_in_mid_hop_puts_everything_back(ui):
    ui.start("gobomb", 3, ROUND[:2])
    before = timer(ui), slots(ui)
    ui.tap(ROUND[2], rest=False)
    ui.wait(0.8, step=0.05)
    ui.undo()
    assert ((timer(ui), slots(ui)), holders(ui)) == (before, [1])


def test_a_double_tap_is_not_the_next_players_card(ui):
    ui.start("gobomb", 3)
    say_that_the_card_is_down(ui)
    key = ui.find("burn1")
    ui.tap(key, rest=False)
    ui.wait(0.2)
    ui.tap(key.to_window(*key.center))
    assert ui.moves == ["2 play burn1"]


def test_played_cards_are_secret_without_the_memory_aid(ui):
    ui.start("gobomb", 3, ROUND, deck=LIKELY_HAND)
    say_that_the_card_is_down(ui)
    key = ui.find("left1")
    assert (key.why, key.muted, panel(ui, 1).hand) == ("", False, ())
    ui.change(memory_aid=True)
    assert ui.find("left1").why
    assert [held.card for held in panel(ui, 1).hand if held.played] == ["left1"]


def test_a_refused_card_is_played_with_one_more_tap(ui):
    ui.start("gobomb", 3, ROUND, deck=LIKELY_HAND)
    say_that_the_card_is_down(ui)
    ui.tap("left1")
    assert (ui.moves, ui.message) == (ROUND, "Ana has already played Left 1.")
    ui.tap("It is in my hand")
    assert ui.moves[3:] == ["set cards 4", "1 play left1"]


def test_rounds_that_nobody_entered_are_caught_up_in_two_taps_each_up_to_the_last_explosion(ui):
    ui.start("gobomb", 3, ["2 play copy"], explosions=1)
    ui.tap(panel(ui, 1))
    ui.tap("Cancel")
    for seat, left in ((3, 2), (2, 0)):
        ui.tap(panel(ui, seat))
        tap_keys(ui, str(left))
    assert (ui.moves[1:], ui.game.board.phase) == (["3 holds 2", "2 holds 0"], "scoring")


def test_a_latecomer_gets_a_panel_in_their_place(ui):
    ui.start("gobomb", 3, ["2 play copy"])
    ui.do(Arrive, 1, "Gus")
    ui.rest()
    assert [place.name for place in ui.screen.board.panels.values()] == ["Ana", "Gus", "Bo", "Cy"]
    assert (slots(ui), timer(ui)) == ([AWAITED, "", "", ""], 4)


def test_token_values_are_added_up_and_the_total_is_hidden_once_entered(ui):
    start_scoring(ui)
    tap_keys(ui, "Back")
    assert ui.message == "Enter a token’s number first."
    ui.tap(panel(ui, 2))
    tap_keys(ui, "9", "Back", "+10", "3")
    assert {"Bo", "13", "= 13"} <= set(ui.texts(ui.screen.board.tally))
    tap_keys(ui, "4")
    assert (ui.moves[-1], panel(ui, 2).slot, lit(ui)) == ("2 score 17", ENTERED, [1])
    assert not any("17" in text for text in ui.texts())


def test_a_total_from_elsewhere_leaves_the_one_being_typed(ui):
    start_scoring(ui)
    ui.tap(panel(ui, 2))
    tap_keys(ui, "4")
    ui.play("3 score 5")
    tap_keys(ui, "2")
    assert ui.moves[-1] == "2 score 6"


def test_when_all_have_phones_the_tray_offers_their_names(ui):
    start_scoring(ui)
    for seat in (1, 2, 3):
        ui.phone(seat)
    ui.rest()
    tap_keys(ui, "Cy", "5")
    assert ui.moves[-1] == "3 score 5"


def totals_as_they_come(ui):
    seen = []
    while ui.where == "table":
        if ui.screen.board.totals.parent:
            seen.append(tuple(row.total for row in ui.screen.board.totals.rows if row))
        ui.wait(0.2)
    return list(dict.fromkeys(seen))


def test_totals_are_revealed_from_worst_to_best(ui):
    start_scoring(ui)
    ui.play("1 score 14", "2 score 31")
    tap_keys(ui, "+10", "+10")
    ui.tap("3 score 22", rest=False)
    assert totals_as_they_come(ui) == [(), (31,), (22, 31), (14, 22, 31)]
    assert ui.where == "result"


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_dealt_totals_grow_token_by_token(ui, reduced_motion):
    ui.change(reduced_motion=reduced_motion)
    ui.start("gobomb", 3, TWO_BLASTS[:1], entry="count", explosions=2, tokens="dealt")
    ui.attempt(TWO_BLASTS[1])
    seen = totals_as_they_come(ui)
    assert (seen[0], seen[4]) == ((0, 0, 0), tuple(player.score for player in ui.state.players))
    assert all(sum(a != b for a, b in zip(*pair, strict=True)) == 1 for pair in pairwise(seen[:5]))


def test_the_clock_burns_down_inside_the_cord_and_boomy_leaps_to_the_late_player(ui):
    ui.start("gobomb", 3, ["fuse 6"], **LIVE_FUSE)
    clock = ui.screen.board.ids.clock
    assert (clock.opacity, ui.texts(ui.screen.board.dial)) == (0, ["2–6", "left"])
    ui.choose(GO_ON)
    ui.wait(2)
    assert (clock.opacity, clock.left) == (1, pytest.approx(6, abs=0.3))
    ui.wait(7)
    assert panel(ui, 2).late
    ui.play("2 play left1", "3 play left1")
    ui.tap("1 reveal left1", rest=False)
    sizes = []
    while ui.screen.animator.running:
        sizes += [boomy.width for boomy in ui.widgets(Art)]
        ui.wait(0.1)
    assert max(sizes) > 2 * min(sizes)
    assert (holders(ui), ui.screen.board.dial.fuse) == ([2], Fuse(2, 6, 1))


def test_no_frame_of_a_round_tells_two_fuses_apart_until_one_explodes(ui):
    def frames(length):
        ui.start("gobomb", 3, [f"fuse {length}", *ROUND[:2]], **LIVE_FUSE)
        ui.rest()
        ui.tap(ROUND[2], rest=False)
        seen = []
        while ui.screen.animator.running and not any(ui.widgets(Blast)):
            seen.append(
                (ui.texts(), ui.screen.headline.colour, ui.screen.board.dial.fuse, ui.screen.board.mood)
            )
            ui.wait(0.15)
        return seen

    holding, exploding = frames(6), frames(2)
    assert exploding == holding
    assert "?" in exploding[-1][0]
    while not ui.screen.board.dial.spent:
        ui.wait(0.2)
    assert (ui.texts(ui.screen.board.dial), ui.card) == (["2", "long"], "That fuse was 2 long.")


def test_a_long_press_explains_a_card_and_plays_nothing(ui):
    ui.start("gobomb", 3, ["2 play left1"], copy="previous")
    ui.tap("copy", hold=0.6)
    assert ui.moves == ["2 play left1"]
    assert ui.message.startswith("Copy: Acts as the nearest card before it")


def test_on_a_flat_table_the_words_turn_to_whoever_must_act_and_the_keys_stay(ui):
    ui.change(table_flat=True)
    ui.start("gobomb", 4, ["set timer 1"])
    turned = [ui.screen.card.turned]
    say_that_the_card_is_down(ui)
    place = ui.find("burn1").to_window(*ui.find("burn1").center)
    for _ in range(4):
        turned.append(ui.screen.card.turned)
        ui.tap(place, rest=len(turned) < 5)
    assert turned == [True, True, False, False, True]
    while not (blasts := list(ui.widgets(Blast))):
        ui.wait(0.2)
    assert blasts[0].parent.turned


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_panels_are_equal_and_lie_clockwise(ui, players):
    ui.start("gobomb", players)
    panels, (x, y) = ui.screen.board.panels.values(), ui.screen.board.ids.ring.center
    for (x1, y1), (x2, y2) in pairwise((place.center_x - x, place.center_y - y) for place in panels):
        assert x1 * y2 - y1 * x2 < 0
    assert len({(round(place.width), round(place.height)) for place in panels}) == 1
