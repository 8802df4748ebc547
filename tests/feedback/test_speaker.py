"""How the speaker finds a card and keeps one."""

import pytest

from companion.feedback import speaker as speaker_module
from companion.feedback.speaker import Speaker
from companion.system.audio import CannotOpen, Card
from tests.hardware.support import FakeClock, eventually


class Room:
    """Cards that come and go, the best first, and what each has played."""

    def __init__(self):
        self.cards, self.busy, self.heard, self.open = [], set(), [], []
        self.looks = 0
        self.clock = FakeClock()
        self.speaker = Speaker(self.find_cards, self.open_mixer, self.clock)

    def find_cards(self, picked):
        self.looks += 1
        return [Card(card, card) for card in sorted(self.cards, key=lambda card: card != picked)]

    def open_mixer(self, card):
        if card.id in self.busy:
            raise CannotOpen("busy")
        self.open.append(FakeMixer(self, card.id))
        return self.open[-1]

    def plays_on(self, after):
        """The card that an effect comes out of, this many seconds later."""
        self.clock.now += after
        self.heard.clear()
        self.speaker.play("click")
        self.settle()
        return next(iter(self.heard), None)

    def settle(self):
        done = []
        self.speaker._jobs.put(lambda: done.append(True))
        eventually(lambda: done)


class FakeMixer:
    def __init__(self, room, card):
        self.room, self.card, self.is_lost = room, card, False

    def play(self, channel, samples):
        self.room.heard.append(self.card)

    def is_playing(self, channel):
        return False

    def set_gain(self, gain):
        pass

    def halt(self, channel):
        pass

    def close(self):
        self.room.open.remove(self)


@pytest.fixture
def room():
    room = Room()
    yield room
    room.speaker.close()
    assert room.open == []


@pytest.mark.parametrize("at_first", [None, "jack"])
def test_a_speaker_that_is_plugged_in_late_is_used(room, at_first):
    room.cards = [at_first] if at_first else []
    assert room.plays_on(0) == at_first
    room.cards.insert(0, "usb")
    assert room.plays_on(2) == "usb"


def test_the_next_card_serves_only_while_the_best_is_busy(room):
    room.cards, room.busy = ["usb", "jack"], {"usb"}
    assert room.plays_on(0) == "jack"
    room.busy = set()
    assert room.plays_on(2) == "usb"


def test_a_speaker_that_was_pulled_out_and_put_back_is_opened_again(room):
    room.cards = ["usb"]
    room.plays_on(0)
    (first,) = room.open
    first.is_lost = True
    assert room.plays_on(0.1) == "usb"
    assert first not in room.open


def test_a_card_that_stops_taking_samples_is_opened_again(room):
    room.cards = ["usb"]
    room.plays_on(0)
    (first,) = room.open
    first.is_playing = lambda channel: True
    room.plays_on(1)
    assert room.open == [first]
    assert room.plays_on(2) == "usb"
    assert first not in room.open


def test_a_card_that_is_picked_plays_at_once(room):
    room.cards = ["usb", "jack"]
    room.plays_on(0)
    room.speaker.configure(1, "jack")
    assert room.plays_on(0) == "jack"


def test_the_card_is_closed_when_idle_and_opens_for_the_next_sound(room, monkeypatch):
    monkeypatch.setattr(speaker_module, "IDLE_SECONDS", 0.01)
    room.cards = ["usb"]
    for _ in range(2):
        assert room.plays_on(8) == "usb"
        eventually(lambda: not room.open)


def test_during_a_game_the_card_opens_before_the_first_sound_and_outlasts_silence(room, monkeypatch):
    monkeypatch.setattr(speaker_module, "IDLE_SECONDS", 0.01)
    room.cards = ["hdmi"]
    room.speaker.keep_open(True)
    room.settle()
    (first,) = room.open
    room.clock.now += 600
    room.looks = 0
    eventually(lambda: room.looks)
    assert (room.plays_on(0), room.open) == ("hdmi", [first])
    room.speaker.keep_open(False)
    eventually(lambda: not room.open)


def test_a_muted_game_holds_no_card(room):
    room.cards = ["hdmi"]
    for volume, held in [(0, 0), (1, 1)]:
        room.speaker.configure(volume, "")
        room.speaker.keep_open(True)
        room.settle()
        assert len(room.open) == held
