"""From a press, a colour key or a tap to the light and to the frame."""

import time
from collections import defaultdict
from contextlib import ExitStack
from random import Random

from companion.games import GAMES
from hardware.gestures import SETTLE_SECONDS
from tests.benchmarks.speed.programs import CLICK, Baseline, Product
from tests.benchmarks.speed.report import kivy_rows, megabytes, p95, p95_row
from tests.benchmarks.speed.scenes import RACE

TURNS = 50
PRESSES = 40
FINGER_SECONDS = 0.07
SLOW_COMMIT = 0.1
STALE_ANSWER_SECONDS = 0.4
"""A press during a commit is then refused as stale, which also turns its lamp over for a while."""


class Player:
    """Plays by real presses and taps. `samples` holds the delays that it saw, by kind."""

    def __init__(self, program):
        self.program = program
        self.samples = defaultdict(list)
        self._choices, self._pauses = Random(1), Random(2)

    def choose_spot(self, sight):
        return self._choices.choice(sorted(sight.taps.values()))

    def choose_key(self, sight):
        return self._choices.choice(sorted(sight.colour_keys))

    def step(self, button):
        box, pressed = self.program.box, []

        def press():
            pressed.append(box.push(button))
            time.sleep(FINGER_SECONDS + self._pauses.uniform(0, 1 / 60))
            return box.release(button)

        self.program.wait_until_answered(button)
        self._time_frame("step", press)
        self.samples["light"].append(self.program.light_delay(button, *pressed, (CLICK,)))

    def colour_key(self, button, key):
        self._time_frame("key", lambda: self.program.box.press_key(button, key))

    def tap(self, spot):
        server = self.program.server
        server.point(self.program.place, *spot)
        self._time_frame("tap", lambda: server.touch(down=True))
        server.touch(down=False)
        time.sleep(FINGER_SECONDS)

    def press(self, button, levels):
        """Times the light alone."""
        self._pause()
        pressed = self.program.box.push(button)
        time.sleep(FINGER_SECONDS)
        self.program.box.release(button)
        self.samples["light"].append(self.program.light_delay(button, pressed, levels))

    def _time_frame(self, kind, act):
        self.program.call("watch")
        self._pause()
        moment = act()
        time.sleep(FINGER_SECONDS)
        began, ended = self.program.call("first_change")
        # A frame that was under way already is no answer to the input.
        if began > moment:
            self.samples[kind].append(ended - moment)

    def _pause(self):
        """So that inputs fall evenly across the program's frames."""
        time.sleep(self._pauses.uniform(0.01, 0.01 + 2 / 60))


def _players(stack, bench, game, handsets=False):
    """Starts the product, the stock app and the tuned one, and gives each a player."""
    product = stack.enter_context(Product(bench, bench.saved_game(game), handsets)).with_phones()
    baselines = [stack.enter_context(Baseline(bench, tuned)) for tuned in (False, True)]
    return [Player(program.at(place)) for place, program in enumerate((product, *baselines))]


def _p95_rows(title, players, kind, *targets, less=0.0):
    figures = [p95(player.samples[kind]) - less for player in players]
    return kivy_rows(f"{title}, p95 of {len(players[0].samples[kind])}", figures, *targets)


def inputs(bench):
    """Presses, colour keys and taps to the light and the first changed frame, and memory in a game."""
    for game in GAMES.values():
        with ExitStack() as stack:
            ours, *theirs = players = _players(stack, bench, game)
            for _ in bench.times(TURNS):
                _step_and_key(game, ours, theirs)
                _tap(game, ours, theirs)
            memory = [player.program.resident_megabytes() for player in players]
        title = game.title
        yield from kivy_rows(f"{title}: resident memory", memory, 1.15, spell=megabytes)
        yield from _p95_rows(f"{title}: press to light", players, "light", 0.2)
        yield from _p95_rows(f"{title}: release to the highlight’s frame", players, "step", 1, 4)
        less = f"{title}: the same less the 20 ms that each lets a contact settle"
        yield from _p95_rows(less, players, "step", 1, 4, less=SETTLE_SECONDS)
        yield from _p95_rows(f"{title}: colour key to the saved move’s frame", players, "key", 1, 4)
        yield from _p95_rows(f"{title}: tap to the key’s frame", players, "tap", 1)


def _step_and_key(game, ours, theirs):
    product = ours.program
    while not (before := product.next_turn(game)).colour_keys:
        product.call("play", min(before.taps, key=str))
    for baseline in theirs:
        baseline.step(before.turn)
    product.call("rest")
    ours.step(before.turn)
    key = ours.choose_key(before)
    for baseline in theirs:
        baseline.colour_key(before.turn, key)
    product.call("rest")
    ours.colour_key(before.turn, key)
    product.wait_for(lambda after: after.moves != before.moves)


def _tap(game, ours, theirs):
    before = ours.program.next_turn(game)
    spot = ours.choose_spot(before)
    for baseline in theirs:
        baseline.tap(spot)
    ours.program.call("rest")
    ours.tap(spot)
    ours.program.wait_for(lambda after: after.moves != before.moves)


def handsets(bench):
    """A Buzz! handset's press to its lamp, also while a move takes 100 ms to save."""
    with ExitStack() as stack:
        ours, *theirs = players = _players(stack, bench, RACE, handsets=True)
        product, turn = ours.program, ours.program.next_turn(RACE).turn
        for _ in bench.times(PRESSES):
            for baseline in theirs:
                baseline.press(turn, None)
            ours.press(turn, (0,))  # A lamp that cannot dim answers by turning over.
        yield from _p95_rows("A handset’s press to its lamp", players, "light", 0.2)
        ours.samples.clear()
        for _ in bench.times(PRESSES // 2):
            time.sleep(STALE_ANSWER_SECONDS)
            before = product.next_turn(RACE)
            product.call("play_slowly", min(before.taps, key=str), SLOW_COMMIT)
            ours.press(before.turn, (0,))
        stock = theirs[0].samples["light"]
        yield p95_row(
            "The same during a 100 ms commit, against stock Kivy", ours.samples["light"], stock, 0.2
        )
