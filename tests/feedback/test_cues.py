from itertools import pairwise

import pytest

from companion.core.parts.cues import CLICK, REFUSAL, Beat, every_cue
from companion.feedback.cue_player import EVERY_LIGHT, beat_pattern, sample
from companion.games import GAMES
from companion.games.race.cues import BREACH, CAPTURE, PLUNDER

SWING = 60


def flashes(levels):
    """The sample at which each flash starts: a rise of `SWING` after a fall of as much."""
    starts, rising, extreme = [], True, levels[0]
    for index, level in enumerate(levels):
        if abs(level - extreme) >= SWING and (level > extreme) != rising:
            rising = not rising
            starts += [index] * rising
        extreme = max(extreme, level) if rising else min(extreme, level)
    return starts


def test_every_cue_has_a_sound_of_its_own():
    tunes = {beat_pattern(Beat(None, 2, cue, (1, 2)), EVERY_LIGHT).notes for cue in every_cue(GAMES.values())}
    assert len(tunes) == len(every_cue(GAMES.values()))
    assert () not in tunes


def test_the_falling_runs_are_longer_for_each_worse_loss():
    runs = [[hertz for _, hertz in cue.pattern.tune] for cue in (BREACH, PLUNDER, CAPTURE)]
    assert all(run == sorted(run, reverse=True) for run in runs)
    assert all(len(shorter) < len(longer) for shorter, longer in pairwise(runs))


def test_a_stopped_shot_holds_the_targets_light_steady(evening):
    evening.start("race", 3, ["1 defend 2", "1 funds"])
    evening.play("2 fire 1")
    evening.wait(0.55)
    assert set(evening.levels(1)) == {255}
    assert min(evening.tones()) > 2000


def test_the_heartbeat_quickens_as_the_count_falls(evening):
    beats = []
    for timer in (7, 1):
        evening.start("gobomb", 3, [f"set timer {timer}"])
        evening.wait(6)
        beats.append(len(flashes(evening.levels(1))))
    assert 0 < beats[0] < beats[1]


def test_the_light_hops_seat_by_seat_and_tells_no_ending(evening):
    evening.start("gobomb", 4, ["2 play left1", "3 play left1", "4 play burn1"])
    evening.play("1 reveal left1")
    evening.wait(evening.game.ends - evening.clock.now - 0.05)
    lit = [[light for light, level in lights.items() if level] for _, lights in evening.seen]
    assert list(dict.fromkeys(lights[0] for lights in lit if lights)) == [1, 2, 3, 4]
    assert max(map(len, lit)) == 1


def test_the_win_chases_round_and_ends_on_the_winner(evening):
    evening.start("race", 3)
    evening.play("2 set agents general treasurer engineer strategist")
    evening.wait(4)
    assert all(len(flashes([0, 255, 0, *evening.levels(light)])) >= 2 for light in (1, 3))
    assert evening.lit == [2]


def test_a_stop_sounds_at_each_press_and_lights_its_target_until_the_next(evening, effects):
    evening.start("race", 3)
    shown = []
    for _ in range(3):
        effects.clear()
        evening.press(1)
        evening.wait(2)
        shown.append((effects[-1], evening.lit))
    assert shown == [("stop-left", [1, 2]), ("stop-right", [1, 3]), ("stop-plain", [1])]


@pytest.mark.parametrize("cue", every_cue(GAMES.values()), ids=lambda cue: cue.name)
def test_every_cue_shows_on_lamps_that_cannot_dim(evening, cue):
    evening.panel.status = evening.panel.status._replace(dims=False)
    if cue in (CLICK, REFUSAL):
        evening.buttons.cues.answer(1, accepted=cue is CLICK)
    else:
        evening.buttons.cues.sound(sample(cue, (1, 2)))
    evening.wait(3.5, step=0.05)
    assert set(evening.levels(1)) == {0, 255}
    assert not cue.pattern.second or set(evening.levels(2)) == {0, 255}
