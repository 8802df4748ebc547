"""From a press or a tap to the light and to the frame, with a quick disk and with a slow one."""

import math
import time
from collections import defaultdict
from random import Random

from companion.clients.screen.shell import DOUBLE_TAP_SECONDS, SAME_SPOT
from companion.games import GAMES
from tests.benchmarks.speed.programs import CLICK, Baseline, Product, sleep_until
from tests.benchmarks.speed.report import megabytes, p95_row, ratio_row
from tests.benchmarks.speed.scenes import PLAYERS

TURNS = 80
BURSTS = 24
MOVES_A_BURST = 3
FINGER_SECONDS = 0.07
SLOW_COMMIT = 0.1
MOVE_SECONDS = 0.24


class Player:
    """Plays by real presses and taps. `samples` holds the delays that it saw, by kind."""

    def __init__(self, program, game):
        self.program = program
        self.samples = defaultdict(list)
        self._game = game
        self._choices, self._pauses = Random(1), Random(2)
        self._last_tap = (-100, -100), 0.0

    def next_turn(self):
        """A still screen, on which someone has a move to make."""
        sight = self.program.settle()
        if sight.screen == "table" and sight.turn:
            return sight
        self.program.call("lay", self._game.setup(PLAYERS))
        return self.next_turn()

    def choose(self, sight):
        """Where to tap, clear of the last tap if that would make it a double one."""
        last, moment = self._last_tap
        spots = [spot for _move, spot in sorted(sight.keys.items(), key=str)]
        if far := [spot for spot in spots if math.dist(spot, last) > SAME_SPOT]:
            return self._choices.choice(far)
        sleep_until(moment + DOUBLE_TAP_SECONDS + FINGER_SECONDS)
        return spots[0]

    def timed_press(self, button):
        program = self.program
        program.wait_until_answered(button)
        pressed = self._timed("press", lambda: program.box.push(button))
        program.box.release(button)
        self.samples["light"].append(program.light_delay(button, pressed, (CLICK,)))

    def timed_tap(self, spot):
        self.program.server.point(self.program.place, *spot)
        self._timed("tap", lambda: self.program.server.touch(down=True))
        self._lift(spot)
        time.sleep(FINGER_SECONDS)

    def burst(self):
        """Quick moves, so that each is saved during the last one's animation, with presses meanwhile."""
        program, start = self.program, time.monotonic()
        for _ in range(MOVES_A_BURST):
            program.call("forget_explosion")
            sight = program.look()
            if not sight.keys:
                break
            # The player across the table is out of turn before the move and after it. 5 and 6 have no seat.
            spot, buttons = self.choose(sight), ((sight.turn + 1) % len(PLAYERS) + 1, 5, 6)
            for button in buttons:
                program.wait_until_answered(button)
            program.server.point(program.place, *spot)
            program.server.touch(down=True)
            time.sleep(FINGER_SECONDS / 2)
            lifted = self._lift(spot)
            self._press_during_commit(buttons, lifted)
            sleep_until(lifted + MOVE_SECONDS)
        self.samples["frame"] += program.frame_times(start)

    def _press_during_commit(self, buttons, start):
        box, pressed = self.program.box, {}
        for index, button in enumerate(buttons):
            sleep_until(start + SLOW_COMMIT * (index + self._pauses.uniform(0.2, 1)) / len(buttons))
            pressed[button] = box.push(button)
        time.sleep(FINGER_SECONDS)
        for button, moment in pressed.items():
            box.release(button)
            self.samples["light"].append(self.program.light_delay(button, moment))

    def _timed(self, kind, act):
        program = self.program
        program.call("watch")
        # So that inputs fall evenly across the program's frames.
        time.sleep(self._pauses.uniform(0.01, 0.06))
        moment = act()
        time.sleep(FINGER_SECONDS)
        began, ended = program.call("first_change")
        # A frame that was under way already is no answer to the input.
        if began > moment:
            self.samples[kind].append(ended - moment)
        return moment

    def _lift(self, spot):
        self._last_tap = spot, self.program.server.touch(down=False)
        return self._last_tap[1]


def inputs(bench):
    """Press and tap to the light and the first changed frame, and memory in a game."""
    return _inputs(bench, "", frame_target=1.1, memory_target=1.2)


def everything_on(bench):
    """The same with six phones, a speaker and the voice."""
    return _inputs(bench, ", everything on", frame_target=1.25, memory_target=1.5)


def _inputs(bench, extras, frame_target, memory_target):
    for game in GAMES.values():
        with (
            Product(bench, bench.saved_game(game), everything=bool(extras)) as product,
            Baseline(bench) as baseline,
            Baseline(bench, tuned=True) as lean,
        ):
            programs = product, baseline, lean
            ours, *theirs = players = [
                Player(program.at(place), game) for place, program in enumerate(programs)
            ]
            for _ in bench.times(TURNS):
                _press_once(ours, theirs)
                _tap_once(ours, theirs)
            own, stock, tuned = (program.resident_megabytes() for program in programs)
        yield ratio_row(f"{game.title}{extras}: resident memory", own, stock, memory_target, megabytes, tuned)
        for kind, measure, target in (
            ("light", "press to the answering light", 0.2),
            ("press", "press to the first changed frame", frame_target),
            ("tap", "tap to the first changed frame", frame_target),
        ):
            own, stock, tuned = (player.samples[kind] for player in players)
            yield p95_row(f"{game.title}{extras}: {measure}", own, stock, target, tuned)


def _press_once(ours, theirs):
    while not (before := ours.next_turn()).prompt:
        ours.program.call("play", min(before.keys, key=str))
    for baseline in theirs:
        baseline.timed_press(before.turn)
    ours.program.call("rest")
    ours.timed_press(before.turn)
    ours.program.wait_for(lambda after: after.moves > before.moves or after.drafting)


def _tap_once(ours, theirs):
    before = ours.next_turn()
    spot = ours.choose(before)
    for baseline in theirs:
        baseline.timed_tap(spot)
    ours.program.call("rest")
    ours.timed_tap(spot)
    ours.program.wait_for(lambda after: after.moves > before.moves or after.keys != before.keys)


def slow_disk(bench):
    """The light and frame times with 100 ms added to every commit."""
    for game in GAMES.values():
        with Product(bench, bench.saved_game(game)) as one, Product(bench, bench.saved_game(game)) as other:
            slow, quick = Player(one.at(0), game), Player(other.at(1), game)
            one.call("slow_commits", SLOW_COMMIT)
            for _ in bench.times(BURSTS):
                for player in (slow, quick):
                    while not player.next_turn().keys:  # an explosion's aftermath hides them
                        player.program.call("lay", game.setup(PLAYERS))
                    player.burst()
                    player.program.call("end_performance")
        for kind, measure in (("light", "answering light"), ("frame", "frame time")):
            title = f"{game.title}, slow commits: {measure}"
            yield p95_row(title, slow.samples[kind], quick.samples[kind], 1.2)
