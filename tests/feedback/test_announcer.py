"""What is said, and when."""

import re
from random import Random

import pytest

from companion.core.language import LANGUAGES, speak
from companion.core.move import Move
from companion.feedback.clips import silence
from companion.feedback.speech.announcer import Announcer
from companion.games import GAMES
from companion.parts.calls import TAKES_TURN, calls_of
from companion.parts.cues import cues_of
from tests.games.every_game import random_game, random_setup
from tests.hardware.support import FakeClock

CLIP_SECONDS = 0.5


class Caller:
    """An announcer whose clips hold their own text, so that what it says can be read."""

    def __init__(self, key, players=3, moves="", **house_rules):
        self.clock, self.ready, self.said = FakeClock(), set(), []
        self.announcer = Announcer(self, self, self.clock)
        self.game = GAMES[key]
        self.setup = self.game.setup(("Ana", "Bo", "Cy", "Dai")[:players], house_rules)
        self.announcer.prepare_game(self.game)
        self.announcer.prepare_names(self.setup.names)
        self.position = self.game.opening(self.setup)
        for move in filter(None, moves.split(", ")):
            self.position = self.position.after(self.game.rules, Move.from_spelling(move))

    def prepare(self, texts):
        self.ready.update(texts)

    def samples(self, text):
        return text.encode().ljust(len(silence(CLIP_SECONDS)), b"\0") if text in self.ready else None

    def say(self, samples):
        self.said.append(" ".join(filter(None, samples.decode().split("\0"))))

    def hush(self):
        self.said.append("(cut)")

    def play(self, move, wait=30):
        """What is said in the next `wait` seconds."""
        self.position = self.position.after(self.game.rules, Move.from_spelling(move))
        self.beats = cues_of(self.game).beats(self.position, None)
        self.said = []
        self.announcer.announce(self.game, self.position, self.setup.names, self.beats, self.clock.now)
        return self.wait(wait)

    def wait(self, seconds):
        self.clock.run(seconds, self.announcer.tick)
        return self.said


def test_highlights_name_the_shot_what_to_move_and_the_next_player():
    caller = Caller("race", moves="3 set wall 0, 3 set gold 5")
    assert caller.play("1 funds") == []
    assert caller.play("1 fire 3") == ["Ana. fires at Cy.", "Cy. hand over 2 gold.", "Bo."]


def test_a_players_second_action_waits_for_the_first_to_be_called():
    caller = Caller("race")
    caller.announcer.every_step = True
    assert caller.play("1 funds", wait=0.1) == []
    assert caller.play("1 build") == ["Ana. take 2 gold.", "Ana. add 2 blocks.", "Bo."]


def test_the_next_players_move_cuts_and_drops_the_last_turns_lines():
    caller = Caller("race", moves="1 funds")
    assert caller.play("1 fire 3", wait=0.6) == ["Ana. fires at Cy."]
    assert caller.play("2 funds") == ["(cut)"]


def test_an_explosion_is_called_only_once_the_screen_shows_it():
    caller = Caller("gobomb", moves="set timer 2, 2 play left1, 3 play burn1")
    assert caller.play("1 reveal left1", wait=0) == []
    assert caller.wait(sum(beat.seconds for beat in caller.beats) - 0.6) == []
    assert caller.wait(30) == ["Boom! Cy. takes an explosion. Ana. takes shrapnel.", "Ana."]


def test_a_total_is_never_spoken():
    caller = Caller("gobomb", moves="1 holds 0", entry="count", explosions=1)
    caller.announcer.every_step = True
    assert (caller.play("1 score 7"), caller.play("2 score 3")) == ([], ["Cy. wins!"])


def test_a_name_that_is_not_ready_gives_way_to_the_seat_and_a_phrase_that_is_not_is_left_out():
    caller = Caller("race", moves="1 funds")
    caller.ready -= {"Bo.", "fires at"}
    assert caller.play("1 fire 2") == ["Player 2. remove 2 blocks.", "Player 2."]


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_call_has_been_prepared_and_none_moves_what_the_screen_counts(key, language):
    game, dice = GAMES[key], Random(3)
    part = calls_of(game)
    games = [random_game(game, random_setup(game, dice), dice, 150, corrections=0.03) for _ in range(12)]
    speak(language)
    try:
        on_table, on_screen = (
            {
                call.sentence
                for last in games
                for position in last.line()
                for call in part.calls(position, counts)
            }
            for counts in (False, True)
        )
        assert (on_table | on_screen) - {TAKES_TURN, *part.sentences()} == set()
    finally:
        speak("en")
    moving = re.compile(r"gold|block[s.]|timer|ouro|bloco|Ponha o contador")
    assert any(map(moving.search, on_table))
    assert not any(map(moving.search, on_screen))
