from companion.core.parts.secrets import Audience
from companion.games.gobomb import view
from companion.games.gobomb.state import Fuse
from companion.games.gobomb.view import FACE_DOWN, Tally
from tests.games.gobomb.playing import DECK, after, scene, veiled

SCORING = "1 holds 0, 1 holds 0"


def board(position, seat=None, **given):
    return view.board(scene(position, seat, **given))


def stops(position, seat, **given):
    """As for a button, which is told only what everybody knows."""
    offers = view.offers(scene(position, **given)._replace(seat=seat))
    return sorted((each for each in offers if each.stop and not each.why), key=lambda each: each.stop.rank)


def test_a_seat_sees_its_own_hand_and_no_other():
    deck = ("left1", "left1", "right1", "burn2", "copy")
    position = after("2 play left1, 3 play copy, 1 reveal right1, 1 play burn2", deck=deck)
    hands = [[held.card for held in place.hand if not held.played] for place in board(position, 2).seats]
    assert hands == [[], ["left1", "right1", "burn2", "copy"], []]
    assert not any(place.hand for place in board(position).seats)


def test_an_unknown_hand_is_not_shown_and_has_no_card_dimmed():
    position = after("2 play left1, 1 reveal left1, set cards 4", 2, deck=DECK)
    assert board(position, 2).seats[1].hand == ()
    assert not any(offer.muted for offer in view.offers(scene(position, 2)))
    assert [offer.id for offer in view.offers(scene(position.before, 2)) if offer.muted] == ["left1"]


def test_the_row_says_what_each_card_did():
    row = board(after("set timer 3, 2 play burn2, 3 play copy, 1 reveal right1")).last_round
    assert [(card.seat, card.did) for card in row] == [
        (None, "timer 2"),
        (1, "Boomy to Cy"),
        (2, "timer 0"),
        (3, "Boomy to Bo"),
    ]


def test_copies_alone_have_no_effect():
    row = board(after("2 play copy, 3 play copy, 1 reveal copy")).last_round
    assert [card.did for card in row[1:]] == ["no effect"] * 3


def test_the_last_round_outlasts_the_next_draw_and_has_no_timer():
    shown = board(after("fuse 2, 2 play burn2, 3 play left1, 1 reveal left1, fuse 6", fuse="hidden"))
    assert [card.did for card in shown.last_round] == ["burns 1", "Boomy to Bo", "burns 2", "Boomy to Cy"]
    assert (shown.timer, shown.fuse, shown.before.holder, shown.holder) == (None, Fuse(2, 6), 1, 3)


def test_the_holders_card_is_down_once_the_wait_is_over():
    assert [board(after(), waiting=waiting).seats[0].card for waiting in (True, False)] == ["", FACE_DOWN]


def test_boomy_will_jump_only_to_the_last_who_was_late():
    seats = board(after("2 late, 2 play copy, 3 late", clock=8)).seats
    assert [place.late for place in seats] == [False, False, True]


def test_an_entered_total_is_known_only_to_its_player():
    position = after("1 holds 0, 1 score 4", entry="count", explosions=1)
    assert [board(position, seat).seats[0].total for seat in (1, 2, None)] == [4, None, None]
    assert board(position).seats[0].entered


def test_the_stops_are_the_cards_as_the_tray_has_them_played_ones_too():
    position = after("2 play left1, 1 reveal left1", 2, deck=DECK)
    assert [str(offer.move) for offer in stops(position, 2)] == [f"2 play {card}" for card in DECK]
    assert not view.starts_highlighted(position.state)


def test_the_holder_reveals():
    assert str(stops(after("2 play copy, 3 play copy"), 1)[5].move) == "1 reveal copy"


def test_a_handsets_keys_play_the_first_four_cards_and_its_button_starts_with_the_rest():
    keyed = [(offer.id, offer.colour_key) for offer in stops(after(), 2, handset=True)]
    assert keyed == [("burn2", 0), ("copy", 0), ("left1", 1), ("left2", 2), ("right1", 3), ("burn1", 4)]


def test_seats_without_a_phone_score_one_at_a_time_in_order():
    position = after(SCORING, entry="count", explosions=2)
    assert [view.acting(scene(position, phones=phones)) for phones in ((), (1,), (1, 2))] == [1, 2, None]
    assert view.acting(scene(position, phones=(2,), draft=Tally(2))) == 2
    assert stops(position, 2) == []
    assert [offer.draft for offer in stops(position, 2, phones=(1, 2))] == [Tally(2)]


def test_tokens_are_entered_one_by_one_and_the_last_one_plays_the_total():
    position, draft = after(SCORING, entry="count", explosions=2), None
    assert [offer.stop.word for offer in stops(position, 1)] == [*"0123456789", "10 more"]
    for word in ("7", "Back", "10 more", "2", "10 more", "Back", "3"):
        chosen = next(offer for offer in stops(position, 1, draft=draft) if offer.stop.word == word)
        draft = chosen.draft
    assert (str(chosen.move), draft) == ("1 score 15", None)


def test_no_stop_leads_past_the_highest_total():
    offers = stops(after(SCORING, entry="count", explosions=2), 1, draft=Tally(1, (5,), 90))
    assert [offer.stop.word for offer in offers] == [*"01234", "Back"]


def test_nobody_is_asked_for_a_dealt_total():
    assert view.offers(scene(after("1 holds 0", entry="count", explosions=1, tokens="dealt"))) == ()


def test_a_fuse_whose_explosion_was_undone_is_shown_openly():
    position = veiled(after("fuse 5", fuse="hidden"), Audience(draws_shown=1))
    shown = view.board(scene(after())._replace(position=position))
    assert (shown.fuse, shown.timer_help) == (Fuse(5, 5), "The fuse is 5 long, and has burned 0.")


def pressed(state, seat, times, draft=None, now=0.0):
    for _ in range(times):
        draft = view.count(state, seat, draft, now).draft
    return draft


def held(state, seat, draft):
    return str(view.count(state, seat, draft, 0.0).move)


def test_only_a_seat_in_a_counted_round_counts():
    assert view.count(after().state, 2, None, 0.0) is None
    assert view.count(after("3 leave", entry="count").state, 3, None, 0.0) is None
    assert view.count(after("1 holds 0", entry="count", explosions=1).state, 1, None, 0.0) is None


def test_each_press_ticks_the_count_down_as_far_as_zero():
    state = after(entry="count").state
    assert view.count(state, 3, None, 0.0).move is None
    assert held(state, 3, pressed(state, 3, 2)) == "3 holds 2"
    assert held(state, 3, pressed(state, 3, 9)) == "3 holds 0"
    assert [beat.left for beat in view.count(state, 3, pressed(state, 3, 3), 0.0).beats] == [0]
    assert view.count(state, 3, pressed(state, 3, 4), 0.0).beats == ()


def test_a_count_belongs_to_its_presser_until_two_seconds_of_quiet():
    state = after(entry="count").state
    count = pressed(state, 3, 2, now=10.0)
    assert [view.count(state, seat, count, 10.0).not_before for seat in (1, 3)] == [12.0, 0.0]
    assert view.count(state, 1, count, 12.0).move is None
    assert held(state, 1, pressed(state, 1, 1, count, now=12.0)) == "1 holds 3"
