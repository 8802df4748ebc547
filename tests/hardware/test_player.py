import threading

import pytest

from hardware.player import Pattern, PatternPlayer, Step
from tests.hardware.recording import RecordingPanel
from tests.hardware.support import FakeClock, eventually

CLICK = Pattern(0, (Step(0.02, 2000, {1: 255}, "click"), Step(0.08, 0, {1: 255})))
TICKS = Pattern(2, (Step(0.05, 800, {2: 255}, "ticks"), Step(0.2), Step(0.05, 900, {2: 255}), Step(0.2)))
HEARTBEAT = (Step(0.1, 0, {3: 255}), Step(0.4, 0, {3: 20}))


def note(rank, hz, seconds):
    return Pattern(rank, (Step(seconds, hz, effect=f"{hz} Hz"),))


class Stage:
    def __init__(self):
        self.clock = FakeClock()
        self.began = self.clock.now
        self.panel = RecordingPanel(self.clock)
        self.player = PatternPlayer(self.panel, self.clock)
        self.player.speaker = self
        self.spoken = []

    def play(self, effect):
        self.spoken.append(effect)

    def stop(self):
        self.spoken.append("stop")

    def wait(self, seconds):
        self.clock.run(seconds, self.player.tick)

    def changes(self, what, number=0):
        """(milliseconds, value) for the tone or one light."""
        own = [event for event in self.panel.history if (event.what, event.number) == (what, number)]
        return [(round((event.time - self.began) * 1000), event.value) for event in own]


@pytest.fixture
def stage():
    return Stage()


def test_a_moves_cues_play_in_order_and_then_nothing_is_due(stage):
    stage.player.play([TICKS, note(0, 300, 0.1)])
    stage.wait(5)
    assert stage.changes("tone") == [(0, 800), (50, 0), (250, 900), (300, 0), (500, 300), (600, 0)]
    assert stage.player.tick() is None


def test_a_late_step_does_not_delay_the_next(stage):
    stage.player.play([TICKS])
    stage.clock.now += 0.09
    stage.wait(1)
    assert stage.changes("tone") == [(0, 800), (90, 0), (250, 900), (300, 0)]


@pytest.mark.parametrize("rank", [1, 2])
def test_a_cue_cuts_short_one_of_its_own_rank_or_below(stage, rank):
    stage.player.play([note(1, 100, 2), note(0, 150, 2)])
    stage.wait(0.5)
    stage.player.play([note(rank, 200, 0.1)])
    stage.wait(5)
    assert stage.changes("tone") == [(0, 100), (500, 200), (600, 0)]
    assert stage.spoken == ["100 Hz", "stop", "200 Hz"]


def test_a_lower_cue_follows_a_higher_one_that_ends_soon(stage):
    stage.player.play([note(3, 100, 1), note(0, 150, 1)])
    stage.wait(0.5)
    stage.player.play([note(0, 200, 0.1)])
    stage.wait(5)
    assert stage.changes("tone") == [(0, 100), (1000, 200), (1100, 0)]
    assert stage.spoken == ["100 Hz", "200 Hz"]


def test_a_lower_cue_that_would_come_too_late_is_dropped(stage):
    stage.player.play([note(3, 100, 3)])
    stage.player.play([note(0, 200, 0.1)])
    stage.wait(5)
    assert stage.changes("tone") == [(0, 100), (3000, 0)]


def test_a_higher_cue_that_is_still_queued_is_not_lost(stage):
    stage.player.play([note(0, 100, 1), note(3, 150, 0.5)])
    stage.wait(0.2)
    stage.player.play([note(1, 200, 0.1)])
    stage.wait(5)
    assert stage.changes("tone") == [(0, 100), (200, 150), (700, 200), (800, 0)]


def test_an_answer_shows_before_the_call_returns(stage):
    stage.player.answer(CLICK)
    assert (stage.panel.lights[1], stage.panel.tone) == (255, 2000)


def test_an_answer_under_a_higher_cue_is_seen_but_not_heard(stage):
    stage.player.play([TICKS])
    stage.wait(0.1)
    stage.player.answer(CLICK)
    stage.wait(1)
    assert stage.spoken == ["ticks"]
    assert stage.changes("light", 1) == [(100, 255), (200, 0)]
    assert stage.changes("tone") == [(0, 800), (50, 0), (250, 900), (300, 0)]


def test_a_cue_straight_after_a_click_keeps_both_whole(stage):
    stage.player.answer(CLICK)
    stage.player.play([TICKS])
    stage.wait(1)
    assert stage.changes("tone") == [(0, 2000), (20, 800), (70, 0), (270, 900), (320, 0)]
    assert stage.spoken == ["click", "ticks"]


def test_two_presses_at_once_are_both_answered(stage):
    stage.player.answer(CLICK)
    stage.player.answer(Pattern(0, (Step(0.1, 0, {5: 40}),)))
    assert (stage.panel.lights[1], stage.panel.lights[5]) == (255, 40)


def test_a_steady_light_needs_no_wake_up_and_outlasts_a_cue(stage):
    stage.player.stand((Step(1, 0, {2: 100, 4: 100}),))
    assert stage.player.tick() is None
    stage.player.play([TICKS])
    stage.wait(1)
    assert stage.changes("light", 2) == [(0, 100), (0, 255), (50, 100), (250, 255), (300, 100)]
    assert stage.changes("light", 4) == [(0, 100)]


def test_a_heartbeat_keeps_time_when_set_again_and_for_hours(stage):
    stage.player.stand(HEARTBEAT)
    stage.wait(0.3)
    stage.player.stand(tuple(Step(*step) for step in HEARTBEAT))
    stage.wait(0.4)
    stage.clock.now += 7200
    stage.wait(0.35)
    assert stage.changes("light", 3) == [(0, 255), (100, 20), (500, 255), (600, 20), (7_201_000, 255)]


def test_stop_ends_every_cue_and_leaves_the_standing_lights(stage):
    stage.player.stand((Step(1, 0, {4: 100}),))
    stage.player.play([TICKS, TICKS])
    stage.player.stop()
    assert (stage.panel.tone, stage.panel.lights[2], stage.panel.lights[4]) == (0, 0, 100)
    assert (stage.player.tick(), stage.spoken[-1]) == (None, "stop")


def test_brightness_dims_the_panel_but_not_the_mirror_and_never_to_nothing(stage):
    seen = []
    stage.player.stand((Step(1, 0, {1: 200, 2: 1}),))
    stage.player.mirror = lambda *change: seen.append(change)
    stage.player.configure(0.25, mute=False, quiet=False)
    assert (stage.panel.lights[1], stage.panel.lights[2]) == (50, 1)
    stage.player.stand(())
    assert seen == [(1, 200), (2, 1), (1, 0), (2, 0)]


def test_mute_silences_at_once_and_keeps_the_lights(stage):
    stage.player.play([TICKS, TICKS])
    stage.player.configure(1, mute=True, quiet=False)
    stage.wait(2)
    assert stage.changes("tone") == [(0, 800), (0, 0)]
    assert (len(stage.changes("light", 2)), stage.spoken[1:]) == (8, ["stop"])


def test_quiet_drops_clicks_and_keeps_the_countdowns_rhythm_lower_and_shorter(stage):
    stage.player.configure(1, mute=False, quiet=True)
    stage.player.answer(CLICK)
    stage.player.play([TICKS])
    stage.wait(1)
    assert stage.changes("tone") == [(0, 400), (25, 0), (250, 450), (275, 0)]
    assert stage.spoken == ["ticks"]
    assert stage.changes("light", 2) == [(0, 255), (50, 0), (250, 255), (300, 0)]


def test_the_speaker_plays_beside_a_buzzer_even_for_a_step_of_no_length(stage):
    stage.player.play([note(0, 50, 0), note(0, 100, 1), note(0, 150, 0)])
    assert (stage.spoken, stage.panel.tone) == (["50 Hz", "100 Hz"], 100)
    stage.wait(2)
    assert stage.spoken[2:] == ["150 Hz"]


def test_a_background_follows_the_cues_once_and_is_not_restarted(stage):
    stage.player.play([note(0, 100, 1)])
    for seconds in (1.1, 5, 5):
        stage.player.set_background(TICKS._replace(rank=0))
        stage.wait(seconds)
    assert stage.changes("tone") == [(0, 100), (1000, 800), (1050, 0), (1250, 900), (1300, 0)]
    assert (stage.spoken, stage.player.tick()) == (["100 Hz", "ticks"], None)


@pytest.mark.parametrize("setting", ["mute", "quiet"])
def test_a_background_that_is_not_heard_needs_no_wake_up(stage, setting):
    stage.player.configure(1, **{"mute": False, "quiet": False, setting: True})
    stage.player.set_background(TICKS._replace(rank=0))
    assert (stage.player.tick(), stage.panel.tone, "ticks" in stage.spoken) == (None, 0, False)


@pytest.mark.parametrize("mute", [False, True])
def test_a_countdown_keeps_to_its_own_start_and_its_lights_outlast_mute(stage, mute):
    stage.player.configure(1, mute, quiet=False)
    for _ in range(5):
        stage.player.set_background(TICKS, stage.began - 0.1)
        stage.wait(0.1)
    assert stage.changes("light", 2) == [(150, 255), (200, 0)]
    assert stage.changes("tone") == ([] if mute else [(150, 900), (200, 0)])


def test_a_lamp_that_cannot_dim_is_on_or_off_at_any_brightness_and_answers_by_turning_over(stage):
    stage.panel.status = stage.panel.status._replace(dims=False)
    stage.player.configure(0.2, mute=False, quiet=False)
    stage.player.stand((Step(1, 0, {1: 70, 2: 50}),))
    stage.player.answer(Pattern(0, (Step(0.1, 0, {1: 110, 2: 50}),)))
    stage.wait(1)
    assert stage.changes("light", 1) == [(0, 51), (0, 0), (100, 51)]
    assert stage.changes("light", 2) == [(0, 51), (100, 0)]


def test_empty_patterns_and_steps_of_no_length_are_passed_over(stage):
    stage.player.stand((Step(0), Step(0)))
    stage.player.play([])
    stage.player.play([Pattern(0, ()), Pattern(0, (Step(0, 50), Step(0.1, 100)))])
    stage.wait(1)
    assert stage.changes("tone") == [(0, 100), (100, 0)]


def test_a_closed_player_stays_dark(stage):
    stage.player.stand(HEARTBEAT)
    stage.player.play([TICKS])
    stage.player.close()
    stage.player.answer(CLICK)
    assert (stage.panel.tone, set(stage.panel.lights.values())) == (0, {0})


def test_its_thread_survives_a_failing_mirror_and_turns_the_buzzer_off(stage, monkeypatch):
    reported = []
    monkeypatch.setattr(threading, "excepthook", reported.append)
    stage.player.play([TICKS])
    stage.player.mirror = lambda light, level: 1 / level
    stage.player.start()
    for seconds, tone in [(0.06, 0), (0.2, 900), (0.1, 0)]:
        stage.clock.now += seconds
        eventually(lambda tone=tone: stage.panel.tone == tone)
    stage.player.mirror = None
    stage.player.close()
    assert reported[0].exc_type is ZeroDivisionError
