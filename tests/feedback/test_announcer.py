"""What is said, and when."""

import re
from random import Random

import pytest

from companion.core.language import LANGUAGES, speaking
from companion.core.parts.cues import TAKES_TURN, cues_of
from companion.core.rules import Move
from companion.engine.commands import ChangeMove, ChangeSettings, NewGame, OpenLobby, Pause, StartLesson
from companion.engine.view.model import TOUCHSCREEN
from companion.engine.view.projection import view
from companion.feedback.announcer import Announcer
from companion.feedback.clips import silence
from companion.feedback.synthesiser import BRISK
from companion.games import GAMES
from tests.games.every_game import random_game, random_setup
from tests.harness import Evening

CLIP_SECONDS = 0.5


class Caller(Evening):
    """A table with a voice whose clips hold their own text, so that what it says can be read."""

    def __init__(self, key, moves="", settings=(), **house_rules):
        self.ready, self.said, self.timed = set(), [], []
        super().__init__()
        self.announcer = Announcer(self, self, GAMES, self.clock)
        self.engine.speech_left = self.announcer.seconds_left
        self.engine.subscribe(self.follow)
        self.send(ChangeSettings(dict(settings)))
        self.start(key, 3, filter(None, moves.split(", ")), **house_rules)
        self.opening = self.listen(10)

    def follow(self, state):
        self.announcer.follow(view(state, TOUCHSCREEN))

    def tick(self):
        super().tick()
        self.announcer.tick()

    def prepare(self, texts):
        self.ready.update(texts)

    def samples(self, text):
        return text.encode().ljust(len(silence(CLIP_SECONDS)), b"\0") if text in self.ready else None

    def say(self, samples):
        self.said.append(" ".join(filter(None, samples.decode().split("\0"))))
        self.timed.append((self.clock(), self.said[-1]))

    def hush(self):
        self.said.append("(cut)")

    def call(self, move, wait=30):
        self.play(move)
        return self.listen(wait)

    def listen(self, seconds):
        """What has been said since the last look, once this much time has passed."""
        self.clock.run(seconds, self.announcer.tick)
        said, self.said = self.said, []
        return said


def test_a_game_begins_with_who_starts_but_a_resumed_one_in_silence():
    assert (Caller("race").opening, Caller("race", "1 funds").opening) == (["Ana."], [])


def test_a_game_that_waits_for_the_window_is_not_called():
    caller = Caller("race")
    caller.send(Pause(True))
    caller.engine.subscribe(caller.follow)
    caller.settle()
    assert caller.listen(10) == []


@pytest.mark.parametrize(
    ("stop", "then"),
    [
        (Caller.undo, ["Undone.", "Cy. should have 4 blocks."]),
        (
            lambda caller: caller.send(ChangeMove(1, Move.from_spelling("1 funds"), caller.revision)),
            ["Put right.", "Ana. should have 2 gold.", "Cy. should have 4 blocks."],
        ),
        (lambda caller: caller.change(mute=True), []),
    ],
)
def test_undo_a_changed_move_and_mute_stop_the_voice_and_it_reads_the_cards_totals(stop, then):
    caller = Caller("race")
    assert caller.call("1 fire 3", wait=0.6) == ["Ana. fires at Cy."]
    stop(caller)
    assert caller.listen(30) == ["(cut)", *then]


def test_a_total_waits_a_while_for_its_clip_and_no_longer():
    for seconds, said in ((3, ["Ana. should have 0 gold."]), (10, [])):
        caller = Caller("race", "1 funds")
        caller.prepare = lambda texts: None
        caller.undo()
        assert caller.listen(seconds) == ["Undone."]
        caller.ready.add("should have 0 gold.")
        assert (caller.listen(30), caller.announcer.seconds_left()) == (said, 0)


def test_with_counting_on_the_screen_nobody_is_told_to_move_blocks():
    assert Caller("race", settings={"count_on": "screen"}).call("1 fire 3") == ["Ana. fires at Cy."]


def test_a_name_is_made_as_its_player_joins():
    caller = Caller("race")
    caller.send(OpenLobby("gobomb"))
    for button in range(1, 5):
        assert "Pink." not in caller.ready
        caller.press(button)
    assert "Pink." in caller.ready


def test_a_stand_in_lets_the_voice_finish():
    caller = Caller("race", settings={"voice": "steps"})
    caller.start("race", 3, stand_ins=dict.fromkeys((1, 2, 3), "easy"))
    caller.listen(0)
    said = []
    for _ in range(400):
        if caller.game.wait and not caller.announcer.seconds_left():
            caller.choose(caller.game.wait.id)
        caller.settle()
        said += caller.listen(0.1)
    assert len(said) > 8
    assert "(cut)" not in said


@pytest.mark.parametrize("key", GAMES)
def test_a_lessons_rivals_let_the_voice_finish(key):
    caller = Caller(key, settings={"voice": "steps"})
    caller.send(StartLesson(key))
    said = []
    for _ in range(1500):
        game = caller.game
        if game.wait:
            caller.choose(game.wait.id)
        elif game.lesson.coaching.suggested and not caller.announcer.seconds_left():
            caller.play(str(next(iter(game.lesson.coaching.suggested))))
        caller.settle()
        said += caller.listen(0.1)
    assert len(said) > 8
    assert "(cut)" not in said


@pytest.mark.parametrize(
    ("language", "players", "line"),
    [
        ("en", ("Player 1", "李"), "Blue. fires at Yellow."),
        ("pt_BR", ("Player 1", "李"), "Azul. atira em Amarelo."),
        ("en", ("Yellow", "李"), "Yellow. fires at Player 2."),
        ("en", ("Maria-Madalena Wolkowska", "Wolfeschlegelstein"), "Maria. fires at Wolfeschlegelstein."),
    ],
)
def test_a_player_is_called_as_on_the_screen_or_else_by_colour(language, players, line):
    caller = Caller("race", settings={"language": language})
    caller.send(NewGame(GAMES["race"].setup((*players, "Cy"))))
    caller.listen(10)
    assert caller.call("1 fire 2")[0] == line


def test_highlights_name_the_shot_what_to_move_and_the_next_player():
    caller = Caller("race", moves="3 set wall 0, 3 set gold 5")
    assert caller.call("1 funds") == []
    assert caller.call("1 fire 3") == ["Ana. fires at Cy.", "Cy. hand over 2 gold.", "Bo."]


def test_a_players_second_action_waits_for_the_first_to_be_called():
    caller = Caller("race", settings={"voice": "steps"})
    assert caller.call("1 funds", wait=0.1) == []
    assert caller.call("1 build") == ["Ana. take 2 gold.", "Ana. add 2 blocks.", "Bo."]


def test_the_next_players_move_cuts_and_drops_the_last_turns_lines():
    caller = Caller("race", moves="1 funds")
    assert caller.call("1 fire 3", wait=0.6) == ["Ana. fires at Cy."]
    assert caller.call("2 funds") == ["(cut)"]


def test_an_explosion_is_called_only_once_the_screen_shows_it():
    caller = Caller("gobomb", moves="set timer 2, 2 play left1, 3 play burn1")
    assert caller.call("1 reveal left1", wait=0) == []
    assert caller.listen(caller.view.game.ends - caller.clock.now - 0.6) == []
    assert caller.listen(30) == [
        "Boom! Cy. takes an explosion. Ana. takes shrapnel.",
        "Cy. lay your face-down card.",
    ]


def test_a_total_is_never_spoken():
    caller = Caller("gobomb", moves="1 holds 0", entry="count", explosions=1, settings={"voice": "steps"})
    assert (caller.call("1 score 7"), caller.call("2 score 3")) == ([], ["Cy. wins!"])


def test_a_name_that_is_not_ready_gives_way_to_the_colour_and_a_phrase_that_is_not_is_left_out():
    caller = Caller("race", moves="1 funds")
    caller.ready -= {"Bo.", "fires at"}
    assert caller.call("1 fire 2") == ["Yellow. remove 2 blocks.", "Yellow."]


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_call_has_been_prepared_and_none_moves_what_the_screen_counts(key, language):
    game, dice = GAMES[key], Random(3)
    part = cues_of(game)
    games = [random_game(game, random_setup(game, dice), dice, 150, corrections=0.03) for _ in range(12)]
    with speaking(language):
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
    moving = re.compile(r"gold|block[s.]|timer|ouro|bloco|Ponha o contador")
    assert any(map(moving.search, on_table))
    assert not any(map(moving.search, on_screen))


def test_the_siren_and_its_call_come_when_a_nation_can_really_win():
    caller = Caller("race", "1 set agents engineer general, 1 set gold 20")
    assert caller.call("1 hire strategist") == ["Ana. hires the Strategist.", "Ana. needs one more agent."]
    assert "siren" not in [beat.effect for beat in caller.view.game.beats]
    assert caller.call("1 set gold 23") == []
    assert caller.call("1 build") == ["Ana. can win!", "Bo."]
    assert caller.view.game.beats[-1].effect == "siren"
    assert caller.call("2 funds") == []


@pytest.mark.parametrize("key", GAMES)
def test_each_stop_gets_its_word_and_the_next_press_cuts_it_short(key):
    caller = Caller(key)
    seat, words = caller.game.turn, []
    for _ in range(5):
        caller.press(seat)
        words += ["(cut)", f"{BRISK}{caller.game.highlights[0].word}."]
    assert caller.listen(5) == words[1:]
    assert len(set(words)) > 4
