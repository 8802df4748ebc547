from companion.core.parts.view import Wait
from companion.core.rules import Move
from companion.games.gobomb import pieces, rules
from tests.games.gobomb.playing import DECK, NAMES, after, scene

ROUND = "2 play left1, 3 play right1, 1 reveal left2"
BLAST = "2 play burn2, 3 play left1, 1 reveal burn1"


def said(lines):
    return [" | ".join(filter(None, (line.lead, line.text, line.total))) for line in lines]


def steps(script, players=3, **house):
    return said(pieces.steps(scene(after(script, players, **house))))


def test_a_round_moves_boomy_and_the_timer_and_puts_the_cards_aside():
    assert steps("2 play left1") == []
    assert steps(ROUND) == ["Boomy to Cy · Timer to 3", "Put played cards aside | 4 in hand"]
    assert steps(f"set cards 2, {ROUND}")[-1] == "Everyone: take your cards back | 5 in hand"


def test_a_count_of_tokens_cannot_be_read_as_a_tokens_value():
    assert steps(f"2 set explosions 1, {BLAST}")[:2] == [
        "Boom! | Bo: draw an explosion token | that makes 2",
        "Cy: draw a shrapnel token | that makes 1",
    ]


def test_blow_up_boxes_a_time_card_even_when_the_timer_ends_where_it_began():
    assert "Timer to 3, higher cards to the box" in steps(f"set timer 3, {BLAST}", mode="blow-up")[1]


def test_what_stays_in_the_box_is_never_ordered():
    told = " ".join(steps(f"fuse 3, {BLAST}", fuse="hidden", tokens="dealt"))
    assert "That fuse was 3 long" in told
    assert "Timer" not in told
    assert "draw" not in told


def test_totals_state_what_should_be_there_and_no_change():
    spots = [(2, "explosions"), (2, "shrapnel"), pieces.TIMER, pieces.BOOMY]
    assert said(pieces.totals(spots, scene(after(BLAST)))) == [
        "Bo should have 1 explosion token, 0 shrapnel tokens",
        "Bo should have Boomy · Timer at 4",
    ]


def test_a_wrong_entry_leaves_the_real_cards_alone():
    assert pieces.layout(after("2 play left1").state, False) == pieces.layout(after().state, False)


def test_a_round_waits_for_the_holders_card_and_then_prompts_the_next_player():
    assert pieces.wait(scene(after())) == Wait("Ana’s card is down", 1)
    assert pieces.prompt(scene(after(), waiting=True)).text == "Ana: lay a card face down"
    assert pieces.prompt(scene(after())).text == "Bo: lay a card face up"
    assert pieces.wait(scene(after("2 late", clock=8))) is None


def test_a_stand_in_that_holds_boomy_is_held_back_only_by_an_explosion():
    assert pieces.wait(scene(after(ROUND), stand_ins=(3,))) is None
    assert pieces.wait(scene(after(BLAST), stand_ins=(2,))) == Wait("Go on")


def test_a_player_with_no_token_is_said_to_have_won_while_the_others_score():
    prompt = pieces.prompt(scene(after(BLAST, explosions=1)))
    assert said([prompt]) == ["Bo: turn your tokens over | Ana has no token and cannot be beaten"]


def test_a_tie_break_is_told_with_the_win():
    assert steps(f"{BLAST}, 2 score 0, 3 score 1", explosions=1) == [
        "Ana wins! | The tie goes to the fewest tokens"
    ]


def test_changes_show_for_the_whole_of_the_next_round():
    position = after(f"{BLAST}, 3 play copy, 1 play copy")
    assert pieces.baseline(position, 3).state.explosions == 0
    assert pieces.baseline(position.after(rules, Move(2, "reveal", ("copy",))), 3).state.explosions == 1


def test_a_card_that_a_wrong_entry_got_refused_stands_after_the_remedy():
    position, card = after(f"{ROUND}, 1 play copy", deck=DECK), Move(2, "play", ("left1",))
    remedy = pieces.remedy(position.state, card)
    for move in (*remedy.moves, card):
        position = position.after(rules, move)
    assert (remedy.label, position.state.row, position.state.cards) == (
        "It is in my hand",
        ("copy", "left1"),
        4,
    )
    assert pieces.remedy(position.state, Move(3, "reveal", ("burn1",))) is None


def test_every_correction_has_a_dial():
    boomy, *steppers = pieces.controls(after("2 set shrapnel 1").state, 2, NAMES)
    assert (boomy.on, str(boomy.move)) == (False, "2 set boomy")
    assert [(dial.value, str(dial.down), str(dial.up)) for dial in steppers] == [
        ("0", "2 set explosions -1", "2 set explosions 1"),
        ("1", "2 set shrapnel 0", "2 set shrapnel 2"),
        ("4", "set timer 3", "set timer 5"),
        ("5", "set cards 4", "set cards 6"),
    ]


def test_what_the_house_rules_leave_out_has_none():
    state = after("fuse 4", mode="blow-up", fuse="hidden").state
    assert [dial.label for dial in pieces.controls(state, 1, NAMES)] == ["Holds Boomy", "Cards in hand"]
