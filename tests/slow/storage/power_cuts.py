"""Plays game after game at the text table, kills it at random moments, and checks what was kept.

`python -m tests.slow.storage.power_cuts FOLDER KILLS [SEED]`. It is a program of its own so that it can fork
safely: most tables are forked with their modules already loaded, and one in twenty is a new interpreter.
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from companion.cli.main import main
from companion.games import GAMES
from companion.storage.files import ASIDE
from companion.storage.folder import FolderStore
from companion.storage.history import all_games
from companion.storage.store import Store
from tests.cli.terminal import PROGRAM, boomtable
from tests.games.every_game import accepted

LINES = 30
LONGEST_GAME = 120
NAMES = ("Ana", "Bo", "Cy")


def plan(game, moves, cursor, dice):
    """Lines to type, and the stored moves and cursor before the first and after each."""
    setup = game.setup(NAMES)
    line = [game.opening(setup)]
    for move in moves:
        line.append(line[-1].after(game.rules, move))
    lines, states = [], [(moves, cursor)]
    while len(lines) < LINES and not game.rules.winners(line[cursor].state):
        if cursor and dice.random() < 0.1:
            lines.append("undo")
            cursor -= 1
        elif cursor < len(moves) and dice.random() < 0.5:
            lines.append("redo")
            cursor += 1
        else:
            moves = (*moves[:cursor], any_play(game, setup, line[cursor].state, dice))
            line[cursor + 1 :] = [line[cursor].after(game.rules, moves[-1])]
            lines.append(str(moves[-1]))
            cursor += 1
        states.append((moves, cursor))
    return lines, states


def any_play(game, setup, state, dice):
    """Scores are not among the legal moves."""
    plays = game.rules.legal(state) or accepted(game, setup, state)
    return dice.choice([move for move in plays if not move.is_correction])


def run_and_kill(argv, lines, dice, fresh):
    """All that it printed, and whether it was killed before it could end by itself."""
    (stdin, typing), (reading, stdout) = os.pipe(), os.pipe()
    os.write(typing, "".join(f"{line}\n" for line in lines).encode())
    os.close(typing)
    if not (child := os.fork()):
        os.dup2(stdin, 0)
        os.dup2(stdout, 1)
        if fresh:
            os.execv(PROGRAM[0], [*PROGRAM, *argv])
        sys.stdin, sys.stdout = os.fdopen(0), os.fdopen(1, "w")
        os._exit(main(argv))
    os.close(stdin)
    os.close(stdout)
    with os.fdopen(reading, "rb") as output:
        seen = b""
        # A fifth die while opening the data, the rest among the moves or while closing it.
        if dice.random() < 0.2:
            time.sleep(dice.uniform(0, 0.02))
        else:
            outcomes = dice.randint(0, len(lines))
            while (b"Type a move" not in seen or seen.count(b"\n\n") < outcomes) and (more := output.read1()):
                seen += more
            time.sleep(dice.uniform(0, 0.003))
        os.kill(child, signal.SIGKILL)
        seen += output.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL), seen
    return seen.decode(), status != 0


def state_of(store, game_id):
    saved = store.load(game_id)
    return tuple(entry.move for entry in saved.entries), saved.progress.cursor


def one_evening(folder, kept, current, dice, tally):
    """The game to go on with, if any. `kept` has each game's last checked state."""
    game, (moves, cursor) = (current[1], kept[current[0]]) if current else (pick_game(dice), ((), 0))
    lines, states = plan(game, moves, cursor, dice)
    argv = ["play", *([] if current else [game.key, *NAMES]), "--data", str(folder), "--panel", "mock"]
    printed, killed = run_and_kill(argv, lines, dice, fresh=dice.random() < 0.05)
    shown = printed.count("\n\n")
    tally.update(kills=killed, shown=shown)
    with closing(Store.read_only_copy(folder, GAMES)) as store:
        game_id = store.last_played()
        if not current and (game_id is None or game_id in kept):
            assert not printed, printed
            return None
        kept[game_id] = state_of(store, game_id)
        assert kept[game_id] in states[shown : shown + 2], printed
        assert not store.notices, store.notices
        tally.update(in_flight=kept[game_id] != states[shown])
        going_on = store.current() and kept[game_id][1] < LONGEST_GAME
        return (game_id, game) if going_on else None


def pick_game(dice):
    return dice.choice(list(GAMES.values()))


def load_modules():
    with tempfile.TemporaryDirectory() as folder:
        for key in GAMES:
            boomtable("play", key, *NAMES, "--data", folder, "--panel", "mock", typed="1 leave\nundo\n")


def cut_the_power(folder, kills, seed):
    load_modules()
    dice, kept, current, tally = random.Random(seed), {}, None, Counter()
    while tally["kills"] < kills:
        current = one_evening(folder, kept, current, dice, tally)
    assert not (folder / ASIDE).exists()
    with closing(FolderStore(folder, GAMES)) as store:
        assert {game.id: state_of(store, game.id) for game in all_games(store)} == kept
    print(
        f"{tally['kills']} kills over {len(kept)} games: all {tally['shown']} outcomes shown were kept,"
        f" and {tally['in_flight']} more that were in flight."
    )


if __name__ == "__main__":
    cut_the_power(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 0)
